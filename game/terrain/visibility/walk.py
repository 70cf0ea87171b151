"""The breadth-first walk from the camera through the faces that see each other.

A ray never turns back along an axis, so the walk only steps away from the pivot: the camera's section, or
a place just outside the grid on the side that the rays come from. Unlike the game's, it goes on from a
section by every face through which it was entered, not just the first, so it misses nothing that a ray
can reach. Where the grid has no column there is open air, from which any ray may come.
"""

import numpy as np
from numpy.typing import NDArray

from game.kernels import kernel
from game.terrain.area import NO_COLUMN, Area
from game.terrain.grid import Slots
from game.terrain.meshing.records import FACE_AXES, NORMALS, SECTION_SIZE, Records

Pivot = tuple[int, int, int]
"""In section coordinates."""

UNREACHED = np.iinfo(np.int32).max
ALL_FACES = 0b111111
NO_SLOT = -1


def steps_from(pivot: Pivot, origins: NDArray[np.int32]) -> NDArray[np.int64]:
    """How many steps from the pivot each section lies. A ray meets sections in the order of this number."""
    x, y, z = np.abs(origins // SECTION_SIZE - pivot).T
    return np.asarray(x + y + z, np.int64)


def nearest_first(slots: Slots, origins: NDArray[np.int32], pivot: Pivot) -> Slots:
    """Slots by their steps from the pivot, and then by position, so that no order depends on the grid's history."""
    places = origins[slots]
    return slots[np.lexsort((*places.T[::-1], steps_from(pivot, places)))]


def walk(area: Area, origins: NDArray[np.int32], surveys: Records, pivot: Pivot) -> NDArray[np.int32]:
    """By slot: when the walk came to each section, or UNREACHED."""
    connections, steps = surveys["connections"].copy(), steps_from(pivot, origins)
    onward = _neighbours(area, len(origins) // area.count)
    entered = steps == 0
    exits = np.where(entered, ALL_FACES, 0).astype(np.int64)
    for face, axis in enumerate(FACE_AXES[:, 0].tolist()):
        faces_pivot = (pivot[axis] - origins[:, axis] // SECTION_SIZE) * NORMALS[face, axis] > 0
        outer = faces_pivot & (onward[face] == NO_SLOT)
        exits[outer] |= connections[outer] >> 6 * face & ALL_FACES
        entered |= outer
        onward[face, faces_pivot] = NO_SLOT
    ranks = np.where(entered, 0, UNREACHED).astype(np.int32)
    seeds = nearest_first(np.flatnonzero(entered), origins, pivot)
    visits = spread_outwards(connections, onward, steps, seeds, exits, np.empty_like(steps), ranks)
    # A model may lean out of a hidden section into view, or out of the grid.
    ranks[surveys["overhangs"] & (ranks == UNREACHED) & _beside(area, ranks != UNREACHED)] = visits
    return ranks


def _neighbours(area: Area, layers: int) -> Slots:
    """[face, slot] -> the slot beyond that face, or NO_SLOT."""
    columns = area.around[:, 1 + NORMALS[:, 0], 1 + NORMALS[:, 2]].T[..., None]
    heights = np.arange(layers) + NORMALS[:, 1, None, None]
    exists = (columns != NO_COLUMN) & (heights >= 0) & (heights < layers)
    return np.ascontiguousarray(np.where(exists, columns * layers + heights, NO_SLOT).reshape(6, -1))


def _beside(area: Area, marks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The sections that touch a marked one or the outside, if only by a corner."""
    marks = np.pad(marks.reshape(area.count, -1), [(0, 0), (1, 1)], constant_values=True)
    return area.with_neighbours(marks[:, :-2] | marks[:, 1:-1] | marks[:, 2:], outside=True).ravel()


@kernel
def spread_outwards(
    connections: NDArray[np.int64],
    onward: Slots,
    steps: NDArray[np.int64],
    seeds: Slots,
    exits: NDArray[np.int64],
    queue: NDArray[np.int64],
    ranks: NDArray[np.int32],
) -> int:
    """Visit all that the seeds lead to, and give the number of visits.

    Seeds and queue are both in order of steps from the pivot, and are merged so. Thus all the ways into a
    section are known by the time it is visited.
    """
    next_seed = head = tail = 0
    while next_seed < len(seeds) or head < tail:
        if head == tail or (next_seed < len(seeds) and steps[seeds[next_seed]] <= steps[queue[head]]):
            at = seeds[next_seed]
            next_seed += 1
        else:
            at = queue[head]
            head += 1
        ranks[at] = next_seed + head - 1
        for face in range(6):
            to = onward[face, at]
            if exits[at] >> face & 1 and to != NO_SLOT:
                exits[to] |= connections[to] >> 6 * (face ^ 1) & ALL_FACES
                if ranks[to] == UNREACHED:
                    ranks[to] = 0
                    queue[tail] = to
                    tail += 1
    return next_seed + head
