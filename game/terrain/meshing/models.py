"""Meshes one block from its model: picks variants, drops hidden quads and lights the rest."""

import numpy as np
from numpy.typing import NDArray

from game.kernels import helper
from game.terrain.meshing.lighting import WHITE, corner_lanes, flat_lanes, light_vertex
from game.terrain.meshing.randomness import first_int
from game.terrain.meshing.records import (
    AXIS_STEPS,
    FACE_AXES,
    FACING_COUNT,
    HAS_MODEL,
    MASK_WORDS,
    NO_DIRECTION,
    OPAQUE,
    STEPS,
    Record,
    Records,
)


@helper
def pick_variant(part: Record, variants: Records, seed: int) -> Record:
    """The variant of a part that a position's seed chooses."""
    index = part.first_variant
    if variants[index].weight < part.total_weight:
        roll = first_int(seed, part.total_weight)
        while roll >= variants[index].weight:
            roll -= variants[index].weight
            index += 1
    return variants[index]


@helper
def is_hidden(quad: Record, state: Record, neighbour: Record, states: Records) -> bool:
    """Whether the block on a quad's cullface covers all of it."""
    side = quad.cullface ^ 1
    if neighbour.traits >> side & 1:
        return True
    if not neighbour.traits & HAS_MODEL:
        return False
    other = states[neighbour.state]
    covered = other.outline if state.kin and state.kin == other.kin else other.cover
    exposed = False
    for word in range(MASK_WORDS):
        exposed |= quad.mask[word] & ~covered[side, word] != 0
    return not exposed


@helper
def light_smoothly(
    quad: Record, outer: bool, cells: Records, cursor: Record, tint: int, vertices: Records
) -> None:
    """Light the four corners of the quad's face, and each vertex by where it lies between them."""
    ahead = cursor.cell + STEPS[quad.face]
    centre = ahead if outer else cursor.cell
    light = cells[centre if cells[ahead].traits & OPAQUE == OPAQUE else ahead].light
    step_u, step_v = AXIS_STEPS[FACE_AXES[quad.face, 1]], AXIS_STEPS[FACE_AXES[quad.face, 2]]
    corners = (
        corner_lanes(cells, centre, -step_u, -step_v, light),
        corner_lanes(cells, centre, step_u, -step_v, light),
        corner_lanes(cells, centre, -step_u, step_v, light),
        corner_lanes(cells, centre, step_u, step_v, light),
    )
    for vertex in range(4):
        weighted = 0
        for corner in range(4):
            weighted += quad.weights[vertex, corner] * corners[corner]
        light_vertex(vertices[4 * cursor.quads + vertex], weighted, tint, quad.shade)


@helper
def light_flat(
    quad: Record, outer: bool, emission: int, cells: Records, cursor: Record, tint: int, vertices: Records
) -> None:
    """Give all four vertices the light of the cell that the quad looks into."""
    cell = cursor.cell
    if quad.cullface != NO_DIRECTION:
        cell += STEPS[quad.cullface]
    elif outer:
        cell += STEPS[quad.face]
    weighted = flat_lanes(cells[cell].light, emission)
    for vertex in range(4):
        light_vertex(vertices[4 * cursor.quads + vertex], weighted, tint, quad.shade)


@helper
def place_quad(quad: Record, cursor: Record, vertices: Records) -> None:
    """Write a quad's positions and texture coordinates."""
    for corner in range(4):
        vertex = vertices[4 * cursor.quads + corner]
        vertex.x = quad.positions[corner, 0] + cursor.x
        vertex.y = quad.positions[corner, 1] + cursor.y
        vertex.z = quad.positions[corner, 2] + cursor.z
        vertex.uv = quad.uvs[corner]


@helper
def mesh_quads(
    variant: Record,
    quads: Records,
    states: Records,
    cells: Records,
    cursor: Record,
    vertices: Records,
    ranges: NDArray[np.uint8],
) -> None:
    """Append those of a variant's quads that can be seen, for the block at the cursor."""
    state = states[cells[cursor.cell].state]
    for index in range(variant.first_quad, variant.end_quad):
        quad = quads[index]
        facing = NO_DIRECTION if state.sway else quad.facing
        if not cursor.facings >> facing & 1:
            continue
        if quad.cullface != NO_DIRECTION and is_hidden(
            quad, state, cells[cursor.cell + STEPS[quad.cullface]], states
        ):
            continue
        place_quad(quad, cursor, vertices)
        tint = cursor.tint if quad.tinted else WHITE
        emission = max(state.emission, quad.emission)
        outer = quad.flush or (state.cube and quad.facing != NO_DIRECTION)  # So lit from the next cell.
        if state.smooth and not emission:
            light_smoothly(quad, outer, cells, cursor, tint, vertices)
        else:
            light_flat(quad, outer, emission, cells, cursor, tint, vertices)
        if quad.normal_mark:
            for corner in range(4):
                vertices[4 * cursor.quads + corner].color -= quad.normal_mark
        ranges[cursor.quads] = quad.layer * FACING_COUNT + facing
        cursor.quads += 1
