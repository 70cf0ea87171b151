"""What the geometry of baked quads implies: how each is lit, what hides it, and what it hides.

Packs do not hold the shapes by which the game culls faces, so they are read off the models. That also
keeps holes out of packs that reshape a full block.
"""

from functools import reduce
from operator import and_, or_
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game.assets.quads import NO_CULLFACE, NO_TINT, Layer, Quads
from game.terrain.meshing.records import FACE_AXES, NO_DIRECTION, NORMALS, QUAD, WEIGHT_ONE, Records

TOLERANCE = 1e-4
MASK_SIDE = 16
FACE_BITS = MASK_SIDE**2
FULL_FACE = (1 << FACE_BITS) - 1
LIFT = (3 / 512, 1 / 512)
"""How far a translucent decal is raised, for each block that its middle lies along the face's two axes."""


class FaceMasks(NamedTuple):
    """Masks of all six faces, each set as one integer with FACE_BITS for a face."""

    walls: int = 0
    """Opaque quads on the block's boundary."""
    backing: int = 0
    """Opaque quads at any depth that face away from that side, and so are seen by a look towards it."""
    outline: int = 0
    """Any quads on the block's boundary."""
    overhang: float = 0.0
    """How far any quad leaves the block."""

    @property
    def cover(self) -> int:
        """What hides a neighbour. A wall without backing does not: it is see-through from behind."""
        return self.walls & self.backing

    @property
    def is_cube_with_holes(self) -> bool:
        """Whether it fills its six faces and no more, and is not opaque on them all."""
        return self.outline == (1 << 6 * FACE_BITS) - 1 != self.cover and not self.overhang

    @classmethod
    def of_all(cls, shapes: list[Self]) -> Self:
        """The shape of parts that are drawn together."""
        *masks, overhangs = zip(cls(), *shapes, strict=True)
        walls, backing, outline = (reduce(or_, each) for each in masks)
        return cls(walls, backing, outline, max(overhangs))

    @classmethod
    def of_any(cls, shapes: list[Self]) -> Self:
        """What can be relied on when one of these is drawn."""
        walls, backing, outline, overhangs = zip(*shapes, strict=True)
        return cls(reduce(and_, walls), reduce(and_, backing), reduce(and_, outline), max(overhangs))


def full_faces(masks: int) -> int:
    """A bit for each direction whose mask is full."""
    return sum(1 << face for face in range(6) if masks >> face * FACE_BITS & FULL_FACE == FULL_FACE)


def analyse(quads: Quads, owners: NDArray[np.intp], count: int) -> tuple[Records, list[FaceMasks]]:
    """The QUAD rows of `count` variants' quads, but for UVs and shade, and each variant's shape.

    `owners` says which variant each quad belongs to.
    """
    positions, faces = quads["position"], quads["face"]
    local = _in_face_axes(positions, faces)
    depths, flat = local[..., 0], local[..., 1:]
    square = np.ptp(depths, axis=1) < TOLERANCE
    flush = square & (np.abs(depths[:, 0] - faces % 2) < TOLERANCE)
    inside = (np.abs(positions - 0.5) < 0.5 + TOLERANCE).all(axis=(1, 2))

    rows = np.zeros(len(quads), QUAD)
    rows["positions"], rows["face"], rows["flush"] = positions, faces, flush
    rows["layer"], rows["emission"], rows["tinted"] = (
        quads["layer"],
        quads["emission"],
        quads["tint"] != NO_TINT,
    )
    rows["cullface"] = np.where(quads["cullface"] == NO_CULLFACE, NO_DIRECTION, quads["cullface"])
    rows["facing"] = np.where(square & inside, faces, NO_DIRECTION)
    # Decals such as redstone dust overlap in one plane, where rounding would pick which hides the other.
    decals = square & ~flush & ~quads["shade"] & (quads["layer"] == Layer.TRANSLUCENT)
    rows["positions"][decals] += (flat[decals].mean(axis=1) @ LIFT)[:, None, None] * NORMALS[
        faces[decals], None
    ]
    rows["weights"] = _corner_weights(flat)
    # A quad set back from its cullface, as inside a cauldron, shows through any gap in that face.
    needed = _masks(flat, slack=TOLERANCE - 1 / MASK_SIDE)
    needed[~flush | (rows["cullface"] != faces)] = (1 << MASK_SIDE) - 1
    rows["mask"] = needed.view(np.uint64)

    filled = _masks(flat, slack=-TOLERANCE) * (square & _is_rectangle(flat))[:, None]
    opaque = (quads["layer"] == Layer.SOLID) & (np.abs(depths[:, 0] - 0.5) < 0.5 + TOLERANCE)
    walls_backing_outline = (flush & opaque, faces), (opaque, faces ^ 1), (flush, faces)
    masks = [_union(filled[each], owners[each], sides[each], count) for each, sides in walls_backing_outline]
    beyond, overhangs = np.abs(rows["positions"] - 0.5).max(axis=(1, 2)) - 0.5, np.zeros(count)
    np.maximum.at(overhangs, owners, np.where(beyond < TOLERANCE, 0, beyond))
    return rows, [FaceMasks(*fields) for fields in zip(*masks, overhangs.tolist(), strict=True)]


def _in_face_axes(positions: NDArray[np.float32], faces: NDArray[np.uint8]) -> NDArray[np.float32]:
    """[quad, corner] -> (along the normal, along the face's first axis, along its second)."""
    return np.take_along_axis(positions, FACE_AXES[faces][:, None], axis=2)


def _corner_weights(flat: NDArray[np.float32]) -> NDArray[np.int16]:
    """[quad, vertex, corner of the face]: bilinear weights that sum to exactly WEIGHT_ONE."""
    u, v = np.moveaxis(flat.clip(0, 1), 2, 0)
    far_u, far_v, far_both = (np.rint(share * WEIGHT_ONE) for share in (u, v, u * v))
    far_both = far_both.clip(far_u + far_v - WEIGHT_ONE, np.minimum(far_u, far_v))
    weights = WEIGHT_ONE - far_u - far_v + far_both, far_u - far_both, far_v - far_both, far_both
    return np.stack(weights, axis=2).astype(np.int16)


def _is_rectangle(flat: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Whether each quad's edges run along the axes, so that it fills its bounds."""
    edges = np.abs(flat - np.roll(flat, 1, axis=1))
    return np.asarray((edges.min(axis=2) < TOLERANCE).all(axis=1))


def _masks(flat: NDArray[np.float32], slack: float) -> NDArray[np.uint16]:
    """[quad, row]: the squares within each quad's bounds, when these are moved in by `slack` all round."""
    edges = np.arange(MASK_SIDE + 1) / MASK_SIDE
    low, high = flat.min(axis=1)[..., None] + slack, flat.max(axis=1)[..., None] - slack
    columns, rows = np.moveaxis((edges[:-1] >= low) & (edges[1:] <= high), 1, 0)
    return np.asarray(rows * (columns @ (1 << np.arange(MASK_SIDE)))[:, None], np.uint16)


def _union(
    masks: NDArray[np.uint16], owners: NDArray[np.intp], faces: NDArray[np.uint8], count: int
) -> list[int]:
    merged = np.zeros((count, 6, MASK_SIDE), np.uint16)
    np.bitwise_or.at(merged, (owners, faces), masks)
    return [int.from_bytes(variant.tobytes(), "little") for variant in merged]
