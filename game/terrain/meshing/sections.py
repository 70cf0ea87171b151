"""The kernels that mesh whole sections from a snapshot of the world."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernels import helper, kernel
from game.terrain.meshing.fluids import mesh_fluid
from game.terrain.meshing.lighting import WHITE, tint_at
from game.terrain.meshing.models import mesh_quads, pick_variant
from game.terrain.meshing.randomness import first_long, plant_offset, position_seed
from game.terrain.meshing.records import (
    HAS_MODEL,
    HOLDS_FLUID,
    HOLDS_LAVA,
    OPAQUE,
    OVERHANGS,
    PADDED_SIZE,
    RANGE_COUNT,
    ROWS,
    SECTION_SIZE,
    STEP_X,
    STEP_Y,
    STEP_Z,
    MeshTables,
    Record,
    Records,
)

Position = tuple[int, int, int]

# One section to mesh: where it starts in the snapshot, then what came of it.
TASK = np.dtype(
    [
        ("x", "i8"),
        ("y", "i8"),
        ("z", "i8"),
        ("facings", "i8"),
        ("blocks", "u2", (ROWS,)),  # A mask of those to mesh.
        ("most_quads", "i8"),
        ("first_quad", "i8"),
        ("starts", "i4", (RANGE_COUNT + 1,)),  # Of each range, counted from `first_quad`; then the end.
    ]
)


class Snapshot(NamedTuple):
    """A copy of a box of whole sections, indexed [y, z, x], with a border one block thick."""

    blocks: NDArray[np.uint16]
    light: NDArray[np.uint8]
    biomes: NDArray[np.uint8]
    """A biome for each 4×4×4 blocks, with a border of one such cell on the four sides."""
    origin: Position
    """The world position of the first block inside the border."""


class Scratch(NamedTuple):
    """Working space for one section at a time."""

    cells: Records
    cursor: Records
    vertices: Records
    ranges: NDArray[np.uint8]
    owners: NDArray[np.uint16]


@kernel
def bound_quads(blocks: NDArray[np.uint16], most_quads: NDArray[np.int32], tasks: Records) -> None:
    """Note in each task how many quads it would have if none were hidden."""
    for index in range(len(tasks)):
        task = tasks[index]
        total = 0
        for y in range(task.y + 1, task.y + 1 + SECTION_SIZE):
            for z in range(task.z + 1, task.z + 1 + SECTION_SIZE):
                for x in range(SECTION_SIZE):
                    total += most_quads[blocks[y, z, task.x + 1 + x]]
        task.most_quads = total


@kernel
def mesh_sections(
    snapshot: Snapshot,
    tables: MeshTables,
    tasks: Records,
    scratch: Scratch,
    vertices: Records,
    owners: NDArray[np.uint16],
) -> None:
    """Mesh each task's section into `vertices`, one after the other, and note each quad's block in `owners`."""
    cells, cursor = scratch.cells, scratch.cursor[0]
    first_quad = 0
    for index in range(len(tasks)):
        task = tasks[index]
        gather_cells(snapshot.blocks, snapshot.light, tables.traits, task, cells)
        cursor.quads, cursor.facings = 0, task.facings
        for block in range(ROWS * SECTION_SIZE):
            if not task.blocks[block >> 4] >> (block & 15) & 1:
                continue
            x, z, y = block & 15, block >> 4 & 15, block >> 8
            cell = (x + 1) * STEP_X + (y + 1) * STEP_Y + (z + 1) * STEP_Z
            if not may_show(cells, cell):
                continue
            cursor.cell, traits, first = cell, cells[cell].traits, cursor.quads
            in_snapshot = task.x + x, task.y + y, task.z + z
            if traits & HOLDS_FLUID:
                fluid = tables.fluids[1 if traits & HOLDS_LAVA else 0]
                cursor.x, cursor.y, cursor.z = x, y, z
                cursor.tint = tint_at(
                    snapshot.biomes, tables.biome_colors, fluid.biome_tint, WHITE, in_snapshot
                )
                mesh_fluid(fluid, tables.states, cells, cursor, scratch.vertices, scratch.ranges)
            state = tables.states[cells[cursor.cell].state]
            cursor.tint = tint_at(
                snapshot.biomes, tables.biome_colors, state.biome_tint, state.color, in_snapshot
            )
            seed = place_model(state, snapshot.origin, in_snapshot, cursor)
            for part in range(state.first_part, state.end_part):
                variant = pick_variant(tables.parts[part], tables.variants, seed)
                mesh_quads(
                    variant, tables.quads, tables.states, cells, cursor, scratch.vertices, scratch.ranges
                )
            for quad in range(first, cursor.quads):
                scratch.owners[quad] = block
        task.first_quad = first_quad
        group_by_range(scratch, cursor.quads, task, vertices, owners)
        first_quad += cursor.quads


@helper
def gather_cells(
    blocks: NDArray[np.uint16],
    light: NDArray[np.uint8],
    traits: NDArray[np.uint16],
    task: Record,
    cells: Records,
) -> None:
    """Copy a section and its border to where neighbours are fixed steps apart and close in memory."""
    west, bottom, north = task.x, task.y, task.z
    for row in range(PADDED_SIZE * PADDED_SIZE):
        y, z = bottom + row // PADDED_SIZE, north + row % PADDED_SIZE
        row_states, row_light = blocks[y, z, west:], light[y, z, west:]
        for x in range(PADDED_SIZE):
            cell, state = cells[row * STEP_Z + x], row_states[x]
            cell.state, cell.traits, cell.light = state, traits[state], row_light[x]


@helper
def may_show(cells: Records, cell: int) -> bool:
    """False for air, and for a block deep in the ground or the sea, as most others are."""
    own = cells[cell].traits
    if not own & (HAS_MODEL | HOLDS_FLUID):
        return False
    shared = own & cells[cell - STEP_X].traits & cells[cell + STEP_X].traits
    shared &= cells[cell - STEP_Y].traits & cells[cell + STEP_Y].traits
    shared &= cells[cell - STEP_Z].traits & cells[cell + STEP_Z].traits
    if own & HAS_MODEL:
        return bool(shared & OPAQUE != OPAQUE or own & OVERHANGS)
    return not shared & HOLDS_FLUID


@helper
def place_model(state: Record, origin: Position, in_snapshot: Position, cursor: Record) -> int:
    """Move the cursor to where a block's model is drawn, and give the seed that picks its variants."""
    x, y, z = origin[0] + in_snapshot[0], origin[1] + in_snapshot[1], origin[2] + in_snapshot[2]
    offset = plant_offset(x, z, state.sway, state.sink) if state.sway else (0.0, 0.0, 0.0)
    cursor.x, cursor.y, cursor.z = (x & 15) + offset[0], (y & 15) + offset[1], (z & 15) + offset[2]
    seed = position_seed(x, y, z)
    return first_long(seed) if state.multipart else seed


@helper
def group_by_range(
    scratch: Scratch, count: int, task: Record, vertices: Records, owners: NDArray[np.uint16]
) -> None:
    """Copy a section's quads to their place, range by range, keeping their order within each."""
    starts, ranges = task.starts, scratch.ranges
    for quad in range(count):
        starts[ranges[quad]] += 1
    for index in range(RANGE_COUNT):
        starts[index + 1] += starts[index]
    for quad in range(count - 1, -1, -1):
        starts[ranges[quad]] -= 1
        place = task.first_quad + starts[ranges[quad]]
        owners[place] = scratch.owners[quad]
        for corner in range(4):
            vertices[4 * place + corner] = scratch.vertices[4 * quad + corner]
