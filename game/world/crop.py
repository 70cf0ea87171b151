"""A source of chunks that shows one box of another world."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass

from game.errors import InputError
from game.world.box import Box, ChunkPos
from game.world.chunk import Chunk
from game.world.state_table import StateTable

MAX_LISTED_CHUNKS = 128 * 128


@dataclass(frozen=True)
class CroppedSource:
    """Air outside `box`. The chunks come unlit, so that daylight falls on the cut."""

    box: Box
    whole_positions: Collection[ChunkPos] | None
    fetch_whole: Callable[[ChunkPos], Chunk | None]

    def positions(self) -> Collection[ChunkPos] | None:
        """The whole world's chunks that touch the box, or the layer of air around it."""
        whole = self.whole_positions
        width, _, depth = self.box.size
        if (width // 16 + 1) * (depth // 16 + 1) <= MAX_LISTED_CHUNKS:
            return {at for at in self.box.grown(1).chunks() if whole is None or at in whole}
        if whole is None:
            raise InputError(
                f"a crop of {width} × {depth} blocks from a world without end is past the limit of "
                f"{MAX_LISTED_CHUNKS:,} chunks"
            )
        return {position for position in whole if self._reaches(*position)}

    def load(self, x: int, z: int, states: StateTable) -> Chunk | None:
        """The part of the whole world's chunk that is inside the box."""
        whole = self.fetch_whole((x, z)) if self._reaches(x, z) else None
        if whole is None:
            return None
        chunk = Chunk.empty(x, z, whole.min_y, len(whole.blocks))
        chunk.biomes[...] = whole.biomes
        if kept := self.box.intersection(whole.box):
            chunk.blocks[kept.slices(chunk.origin)] = whole.blocks[kept.slices(chunk.origin)]
        chunk.block_entities = {at: entity for at, entity in whole.block_entities.items() if at in self.box}
        chunk.entities = [entity for entity in whole.entities if entity.position in self.box]
        return chunk

    def _reaches(self, x: int, z: int) -> bool:
        (x0, _, z0), (x1, _, z1) = self.box.low, self.box.high
        return (x0 - 1) >> 4 <= x <= (x1 + 1) >> 4 and (z0 - 1) >> 4 <= z <= (z1 + 1) >> 4


class SlicedSource(CroppedSource):
    """For a box with no sides, which may be of a world without end."""

    def positions(self) -> Collection[ChunkPos] | None:
        """The whole world's."""
        return self.whole_positions
