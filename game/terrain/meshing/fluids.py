"""Meshes the water or lava in one block."""

import math

import numpy as np
from numpy.typing import NDArray

from game.kernels import helper
from game.terrain.meshing.fluid_surface import corner_height, flow
from game.terrain.meshing.lighting import flat_lanes, light_vertex
from game.terrain.meshing.records import (
    DOWN,
    FACING_COUNT,
    FLOWING,
    FULL_ROW,
    HIDES_SOMETHING,
    HOLDS_FLUID,
    NO_DIRECTION,
    NORMALS,
    OVERLAY,
    ROWS_PER_WORD,
    SHOWS_FLUID_OVERLAY,
    STEP_X,
    STEP_Y,
    STEP_Z,
    STEPS,
    STILL,
    UP,
    Record,
    Records,
)
from game.world.chunk import BLOCK_LIGHT_MASK, OPEN_SKY

Heights = tuple[float, float, float, float]
"""The surface's height at the corners: north-west, north-east, south-west, south-east."""

INSET = 0.001
"""Keeps a fluid's faces just inside its block, so that they do not fight with a neighbour's."""

# For each face, its vertices counter-clockwise from outside: x, whether at the surface, z.
FACE_CORNERS = np.array(
    [
        [(0, 0, 1), (0, 0, 0), (1, 0, 0), (1, 0, 1)],
        [(0, 1, 0), (0, 1, 1), (1, 1, 1), (1, 1, 0)],
        [(0, 1, 0), (1, 1, 0), (1, 0, 0), (0, 0, 0)],
        [(1, 1, 1), (0, 1, 1), (0, 0, 1), (1, 0, 1)],
        [(0, 1, 1), (0, 1, 0), (0, 0, 0), (0, 0, 1)],
        [(1, 1, 0), (1, 1, 1), (1, 0, 1), (1, 0, 0)],
    ],
    np.int64,
)


@helper
def covers(cell: Record, states: Records, side: int, height: float) -> bool:
    """Whether a block's face is opaque from its foot up to a height. A top or bottom must be so all over."""
    if cell.traits >> side & 1:
        return True
    if side <= UP or not cell.traits & HIDES_SOMETHING:
        return False
    cover = states[cell.state].cover
    covered = True
    for row in range(math.ceil(height * 16)):
        covered &= cover[side, row // ROWS_PER_WORD] >> 16 * (row % ROWS_PER_WORD) & FULL_ROW == FULL_ROW
    return covered


@helper
def is_exposed(cells: Records, states: Records, cell: int, face: int, heights: Heights) -> bool:
    """Whether neither the neighbour nor the waterlogged block itself hides a face of the fluid."""
    own, neighbour = cells[cell], cells[cell + STEPS[face]]
    height = 0.0
    for corner in range(4):
        height = max(height, heights[FACE_CORNERS[face, corner, 0] + 2 * FACE_CORNERS[face, corner, 2]])
    if face == UP:
        return height < 1 or not neighbour.traits >> DOWN & 1
    return not covers(own, states, face, height) and not covers(neighbour, states, face ^ 1, height)


@helper
def texture_point(face: int, corner: int, y: float, flow_x: float, flow_z: float) -> tuple[float, float]:
    """Where in its sprite a vertex lies. A flowing sprite is two blocks wide, and turns with the flow."""
    if face > UP:
        return 0.5 if corner in (1, 2) else 0.0, (1 - y) / 2
    x, z = FACE_CORNERS[face, corner, 0] - 0.5, FACE_CORNERS[face, corner, 2] - 0.5
    if flow_x == 0 and flow_z == 0:
        return x + 0.5, z + 0.5
    return 0.5 + (x * flow_z - z * flow_x) / 2, 0.5 + (x * flow_x + z * flow_z) / 2


@helper
def fluid_lanes(cells: Records, states: Records, cell: int, face: int) -> int:
    """A fluid's face is lit flat, by the brighter of two cells, one above the other."""
    lower = cell - STEP_Y if face == DOWN else cell
    one, other = cells[lower].light, cells[lower + STEP_Y].light
    light = max(one & BLOCK_LIGHT_MASK, other & BLOCK_LIGHT_MASK) | max(one & OPEN_SKY, other & OPEN_SKY)
    return flat_lanes(light, states[cells[cell].state].emission)


@helper
def write_face(
    fluid: Record,
    face: int,
    backwards: bool,
    sprite: int,
    heights: Heights,
    current: tuple[float, float],
    weighted: int,
    cursor: Record,
    vertices: Records,
) -> None:
    """Write the four vertices of one face, as seen from outside or, backwards, from within the fluid."""
    for index in range(4):
        corner = -index & 3 if backwards else index
        x, z = FACE_CORNERS[face, corner, 0], FACE_CORNERS[face, corner, 2]
        y = FACE_CORNERS[face, corner, 1] * heights[x + 2 * z]
        u, v = texture_point(face, corner, y, current[0], current[1])
        vertex = vertices[4 * cursor.quads + index]
        vertex.x = cursor.x + x - INSET * NORMALS[face, 0]
        vertex.y = cursor.y + (INSET if face == DOWN else y - INSET if 0 < y < 1 else y)
        vertex.z = cursor.z + z - INSET * NORMALS[face, 2]
        rect = fluid.sprites
        vertex.uv = (
            int(rect[sprite, 0] + u * rect[sprite, 2]) | int(rect[sprite, 1] + v * rect[sprite, 3]) << 16
        )
        light_vertex(vertex, weighted, cursor.tint, fluid.shades[face])


@helper
def mesh_fluid(
    fluid: Record,
    states: Records,
    cells: Records,
    cursor: Record,
    vertices: Records,
    ranges: NDArray[np.uint8],
) -> None:
    """Append the exposed faces of the fluid at the cursor."""
    cell = cursor.cell
    kind = cells[cell].traits & HOLDS_FLUID
    heights = (
        corner_height(cells, states, cell, -STEP_X, -STEP_Z, kind),
        corner_height(cells, states, cell, STEP_X, -STEP_Z, kind),
        corner_height(cells, states, cell, -STEP_X, STEP_Z, kind),
        corner_height(cells, states, cell, STEP_X, STEP_Z, kind),
    )
    level = heights[0] == heights[1] == heights[2] == heights[3]
    for face in range(6):
        neighbour = cells[cell + STEPS[face]]
        if neighbour.traits & kind or not is_exposed(cells, states, cell, face, heights):
            continue
        current = flow(cells, states, cell, kind) if face == UP else (0.0, 0.0)
        sprite = FLOWING if face > UP or current[0] or current[1] else STILL
        if face > UP and fluid.has_overlay and neighbour.traits & SHOWS_FLUID_OVERLAY:
            sprite = OVERLAY
        weighted = fluid_lanes(cells, states, cell, face)
        for side in range(1 if face == DOWN or sprite == OVERLAY else 2):
            facing = face ^ side if level or face != UP else NO_DIRECTION
            if cursor.facings >> facing & 1:
                write_face(fluid, face, side == 1, sprite, heights, current, weighted, cursor, vertices)
                ranges[cursor.quads] = fluid.layer * FACING_COUNT + facing
                cursor.quads += 1
