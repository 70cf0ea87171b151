"""Finds the middle of a world, reading no more of a large one than of a small one."""

import itertools
import math
import statistics
from collections.abc import Collection, Iterable
from typing import Protocol, runtime_checkable

from game.world.box import ChunkPos
from game.world.world import World

NEAREST_TRIED = 64


@runtime_checkable
class SavedPositions(Protocol):
    """The chunk positions of a save, which are costly to go through."""

    def central(self) -> list[ChunkPos]:
        """Those in the few regions that lie nearest to the middle of them all."""

    def stored_size(self, chunk: ChunkPos) -> int:
        """How many bytes a chunk takes in its file."""


def are_more_than(positions: Iterable[ChunkPos], count: int) -> bool:
    """`len(positions) > count`, without reading every region's header."""
    return next(itertools.islice(positions, count, None), None) is not None


def nearest_to_median(positions: Collection[ChunkPos]) -> list[ChunkPos]:
    """The positions by their distance from the median along each axis."""
    median = [statistics.median_low(axis) for axis in zip(*positions, strict=True)]
    return sorted(sorted(positions), key=lambda position: math.dist(position, median))


def middle_of(world: World) -> ChunkPos:
    """A chunk with blocks near the middle of the world's chunks, or else the middle one.

    Where the middle of a save is void, chunks of an unusual size are tried next, since those of air are all alike.
    """
    positions = world.chunk_positions()
    saved = positions if isinstance(positions, SavedPositions) else None
    nearest = nearest_to_median((positions if saved is None else saved.central()) or [(0, 0)])
    found = next(filter(world.has_blocks_in, nearest[:NEAREST_TRIED]), None)
    if found is None:
        rest = nearest[NEAREST_TRIED:]
        if saved is not None and rest:
            sizes = {position: saved.stored_size(position) for position in rest}
            usual = statistics.median_low(sizes.values())
            rest.sort(key=lambda position: -abs(sizes[position] - usual))
        found = next(filter(world.has_blocks_in, rest), nearest[0])
    return found
