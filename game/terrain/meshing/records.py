"""The flat records that the meshing kernels read and write, and the names of their packed bits."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Records: TypeAlias = NDArray[Any]
"""An array of one of the record types here, whose rows a kernel reads by attribute."""
Record: TypeAlias = Any
"""One row of `Records`, as a kernel sees it."""

SECTION_SIZE = 16
ROWS = SECTION_SIZE**2
"""A mask of a section's blocks has 16 bits for each row along x. A row's number is `16 * y + z`."""
FULL_ROW = (1 << SECTION_SIZE) - 1

# Directions as plain integers, for kernels. The opposite of a direction is `direction ^ 1`.
DOWN, UP, NORTH, SOUTH, WEST, EAST = range(6)
NO_DIRECTION = 6
NORMALS = np.array([(0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0)], np.int64)
FACE_AXES = np.array([(1, 0, 2), (1, 0, 2), (2, 0, 1), (2, 0, 1), (0, 2, 1), (0, 2, 1)], np.int64)
"""For each direction, the axis of its normal and the two that span its face. On a side the second is y."""

# A section's quads are ordered by range: by layer, and within a layer by the direction that they face.
SOLID, CUTOUT, TRANSLUCENT = range(3)
LAYER_COUNT = 3
FACING_COUNT = 7
RANGE_COUNT = LAYER_COUNT * FACING_COUNT
ALL_FACINGS = (1 << FACING_COUNT) - 1

# The traits of a block state. Bit `1 << direction` says that its whole face on that side is opaque.
OPAQUE = 0b111111
DIMS_CORNERS = 1 << 6
STOPS_FLUID = 1 << 7
SHOWS_FLUID_OVERLAY = 1 << 8
HOLDS_WATER = 1 << 9
HOLDS_LAVA = 1 << 10
HOLDS_FLUID = HOLDS_WATER | HOLDS_LAVA
HAS_MODEL = 1 << 11
OVERHANGS = 1 << 12
"""Some of its quads may leave its own cell."""
HIDES_SOMETHING = 1 << 13
"""Some part of some face is opaque, so that a neighbour's quads may be left out."""
FOLIAGE = 1 << 14
"""A cube with holes that close when it is drawn small enough."""

MASK_WORDS = 4
"""A face mask has a bit for each of 16×16 squares, in rows along the face's first axis."""
ROWS_PER_WORD = 4
WEIGHT_ONE = 256

VERTEX = np.dtype([("x", "f4"), ("y", "f4"), ("z", "f4"), ("color", "u4"), ("uv", "u4"), ("light", "u4")])

QUAD = np.dtype(
    [
        ("mask", "u8", (MASK_WORDS,)),  # What a neighbour must cover to hide it.
        ("positions", "f4", (4, 3)),
        ("uvs", "u4", (4,)),
        ("weights", "i2", (4, 4)),  # Of the face's four corners in each vertex's light, out of WEIGHT_ONE.
        ("shade", "f4"),
        (
            "normal_mark",
            "u4",
        ),  # Taken from its colours, where older packs' shaders look for a normal in alpha.
        ("face", "u1"),
        ("cullface", "u1"),
        ("layer", "u1"),
        ("facing", "u1"),  # NO_DIRECTION unless it is square to an axis and lies within its block.
        ("emission", "u1"),
        ("flush", "?"),  # Whether it lies on the block's boundary.
        ("tinted", "?"),
    ],
    align=True,
)

VARIANT = np.dtype([("weight", "i4"), ("first_quad", "i4"), ("end_quad", "i4")])
PART = np.dtype([("first_variant", "i8"), ("total_weight", "i8")])

NO_BIOME_TINT = -1
NO_BIOME = 255
"""The biome where there is no chunk. It takes no part in blending."""
STATE = np.dtype(
    [
        ("cover", "u8", (6, MASK_WORDS)),  # What is opaque of each face.
        ("outline", "u8", (6, MASK_WORDS)),  # What is drawn of each face, opaque or not.
        ("first_part", "i4"),
        ("end_part", "i4"),
        ("kin", "i4"),  # States with the same kin, but for 0, hide each other by their outlines.
        ("color", "u4"),  # 0xBBGGRR, for tinted quads unless the biome tints them.
        ("sway", "f4"),  # How far the random offset may move it sideways,
        ("sink", "f4"),  # and down.
        ("fluid_height", "f4"),
        ("overhang", "f4"),  # How far its quads may leave its own cell.
        ("closing_scale", "f4"),  # For FOLIAGE: the most pixels a block at which it has no holes.
        ("biome_tint", "i1"),  # Its column in `MeshTables.biome_colors`, or NO_BIOME_TINT.
        ("emission", "u1"),
        ("smooth", "?"),
        ("cube", "?"),
        ("multipart", "?"),
    ],
    align=True,
)

STILL, FLOWING, OVERLAY = range(3)
FLUID = np.dtype(
    [
        ("sprites", "f4", (3, 4)),  # For STILL, FLOWING and OVERLAY: u, v, width and height in UV units.
        ("shades", "f4", (6,)),
        ("layer", "u1"),
        ("biome_tint", "i1"),
        ("has_overlay", "?"),
    ],
    align=True,
)
MOST_FLUID_QUADS = 11

# A section is meshed from a copy of its cells with a border one cell thick.
CELL = np.dtype([("state", "u2"), ("traits", "u2"), ("light", "u1")], align=True)
PADDED_SIZE = SECTION_SIZE + 2
STEP_X, STEP_Z, STEP_Y = 1, PADDED_SIZE, PADDED_SIZE**2
AXIS_STEPS = np.array([STEP_X, STEP_Y, STEP_Z], np.int64)
STEPS = NORMALS @ AXIS_STEPS

CURSOR = np.dtype(
    [
        ("x", "f4"),  # Where the block at hand is drawn, within its section.
        ("y", "f4"),
        ("z", "f4"),
        ("tint", "u4"),
        ("cell", "i8"),
        ("quads", "i8"),  # How many the section has so far.
        ("facings", "i8"),  # A bit for each facing that is wanted.
    ]
)


class MeshTables(NamedTuple):
    """All that the kernels know of blocks. Rows never change once written, so workers share them."""

    traits: NDArray[np.uint16]
    most_quads: NDArray[np.int32]
    states: Records
    parts: Records
    variants: Records
    quads: Records
    fluids: Records
    """Water, then lava."""
    biome_colors: NDArray[np.uint32]
    """0xBBGGRR by biome and kind of tint."""

    @classmethod
    def empty(cls) -> "MeshTables":
        """With no rows."""
        rows = (np.zeros(0, kind) for kind in (np.uint16, np.int32, STATE, PART, VARIANT, QUAD, FLUID))
        return cls._make([*rows, np.zeros((0, 0), np.uint32)])
