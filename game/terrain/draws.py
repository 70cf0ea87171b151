"""Turns the visible sections into a handful of draw calls."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernels import helper, kernel
from game.kernels.scratch import sparse_array
from game.terrain.grid import Slots
from game.terrain.meshing.records import FACING_COUNT, Records
from game.terrain.visibility.culler import VisibleSections
from pearl.toolkit.indices import QUAD_CORNERS

QUAD_INDICES = 6
INDEX_COUNT, INSTANCE_COUNT, FIRST_INDEX, BASE_VERTEX, SLOT = COMMAND_COLUMNS = range(5)
"""An indexed indirect command. Its first instance is the section's slot, where its position is kept."""
MOST_RUNS = (FACING_COUNT + 1) // 2
"""Adjacent ranges merge, so a section has the most commands when every other facing is drawn."""


class BufferCommands(NamedTuple):
    """Commands that draw from one buffer, named by `MeshStorage`'s number."""

    buffer: int
    commands: NDArray[np.int32]
    indices: NDArray[np.uint32] | None = None
    """Its own, where the commands pick some quads out of their runs."""


class DrawList(NamedTuple):
    """What one layer draws."""

    by_buffer: tuple[BufferCommands, ...] = ()
    sorted: bool = False
    """Whether it uses a sorter's index buffers, and not the shared indices of quads."""
    triangles: int = 0
    most_vertices: int = 0
    """Of any one command."""


def draw_list(places: Records, visible: VisibleSections, layer: int, *, sort: bool) -> DrawList:
    """The commands of a layer: from front to back in each buffer, or with `sort` all from back to front."""
    commands = np.empty((MOST_RUNS * len(visible.slots), len(COMMAND_COLUMNS)), np.int32)
    buffers = np.empty(len(commands), np.int16)
    count = write_commands(places, visible.slots, visible.facings, layer, sort, commands, buffers)
    if not count:
        return DrawList()
    order = np.arange(count)[::-1] if sort else buffers[:count].argsort(kind="stable")
    commands, buffers = commands.take(order, axis=0), buffers.take(order)
    edges = [0, *(np.flatnonzero(buffers[1:] != buffers[:-1]) + 1).tolist(), count]
    by_buffer = tuple(
        BufferCommands(buffers.item(start), commands[start:end]) for start, end in pairwise(edges)
    )
    indices = commands[:, INDEX_COUNT]
    return DrawList(by_buffer, sort, int(indices.sum()) // 3, int(indices.max()) // QUAD_INDICES * 4)


def without_hidden(
    draws: DrawList, visible: VisibleSections, owners: Mapping[int, NDArray[np.uint16]]
) -> DrawList:
    """An unsorted list, less the quads of the blocks that are hidden."""
    if visible.blocks is None or not draws.by_buffer:
        return draws
    mask_of = np.empty(visible.slots.max() + 1, np.intp)
    mask_of[visible.slots] = np.arange(len(visible.slots))
    by_buffer, index_count = [], 0
    for number, whole, _ in draws.by_buffer:
        commands, indices = whole.copy(), sparse_array(whole[:, INDEX_COUNT].sum(), np.uint32)
        if count := pick_quads(commands, owners[number], mask_of, visible.blocks, indices):
            by_buffer.append(BufferCommands(number, commands[commands[:, INDEX_COUNT] > 0], indices[:count]))
            index_count += count
    return draws._replace(by_buffer=tuple(by_buffer), triangles=index_count // 3)


@kernel
def pick_quads(
    commands: NDArray[np.int32],
    owners: NDArray[np.uint16],
    mask_of: Slots,
    masks: NDArray[np.uint16],
    indices: NDArray[np.uint32],
) -> int:
    """Point each command at the indices of those of its quads whose blocks are in its mask. Give their count."""
    count = 0
    for command in commands:
        mask, run = masks[mask_of[command[SLOT]]], owners[command[BASE_VERTEX] // 4 :]
        command[FIRST_INDEX] = count
        for quad in range(command[INDEX_COUNT] // QUAD_INDICES):
            if mask[run[quad] >> 4] >> (run[quad] & 15) & 1:
                for corner in range(QUAD_INDICES):
                    indices[count + corner] = 4 * quad + QUAD_CORNERS[corner]
                count += QUAD_INDICES
        command[INDEX_COUNT] = count - command[FIRST_INDEX]
    return count


@kernel
def write_commands(
    places: Records,
    slots: Slots,
    facings: NDArray[np.uint8],
    layer: int,
    sort: bool,
    commands: NDArray[np.int32],
    buffers: NDArray[np.int16],
) -> int:
    """Write a command for each run of quads to draw, and beside it its buffer. Give their count."""
    count = 0
    for index in range(len(slots)):
        place = places[slots[index]]
        starts = place.starts[layer]
        facing = 0
        while facing < FACING_COUNT:
            end = FACING_COUNT if sort else run_end(starts, facings[index], facing)
            if starts[end] > starts[facing]:
                command = commands[count]
                command[INDEX_COUNT], command[INSTANCE_COUNT] = (
                    QUAD_INDICES * (starts[end] - starts[facing]),
                    1,
                )
                command[FIRST_INDEX] = QUAD_INDICES * starts[facing] if sort else 0
                command[BASE_VERTEX], command[SLOT] = 4 * starts[facing], slots[index]
                buffers[count] = place.buffers[layer]
                count += 1
            facing = end + 1
    return count


@helper
def run_end(starts: NDArray[np.int32], facings: int, facing: int) -> int:
    """The first facing from this one on that has quads which are not to be drawn."""
    while facing < FACING_COUNT and (facings >> facing & 1 or starts[facing] == starts[facing + 1]):
        facing += 1
    return facing
