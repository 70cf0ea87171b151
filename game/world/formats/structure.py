"""What a structure file holds, whatever its format, and the world that shows it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from game.world.biomes import BiomeTable
from game.world.box import Box, ChunkPos
from game.world.chunk import BIOME_CELL, Chunk, occupied_box
from game.world.connections import connect
from game.world.entity import BlockEntity, Entity
from game.world.formats.contents import Contents
from game.world.formats.faults import FormatError
from game.world.formats.legacy_blocks import apply_block_entities
from game.world.formats.limits import MAX_COORDINATE, MAX_VOLUME
from game.world.formats.volume import Volume
from game.world.state_table import AIR_ID, StateTable
from game.world.world import MAX_HEIGHT, World

_ENTITY_REACH = 16
"""Entities farther than this from a structure's box are strays, which the file should not have held."""


@dataclass(slots=True)
class Structure:
    """A structure file, read."""

    format: str
    box: Box
    """As it declares it, air included."""
    contents: Contents
    is_dated: bool
    """Whether the file states its data version. If not, that of `contents` is a guess."""
    biomes: NDArray[np.uint8] | None = None
    """Biome ids from the structure's minimum corner, indexed [y, z, x]. It may be one layer tall."""
    biome_table: BiomeTable = field(default_factory=BiomeTable)

    def modernize(self) -> None:
        """For a file from before 1.13: completes the blocks from their block entities and neighbours."""
        for index, volume in enumerate(self.contents.volumes):
            states = StateTable()
            volume.indices = volume.indices.astype(np.uint16)  # Block entities may lengthen the palette.
            apply_block_entities(volume, self.contents.block_entities)
            ids = connect(np.pad(volume.ids(states), 1), states)
            self.contents.volumes[index] = Volume(volume.origin, list(states), ids)

    def to_world(self, name: object, dimension: str) -> World:
        """A world just tall enough for the blocks, with a section to spare above. `name` is for warnings."""
        states = StateTable()
        source = _StructureSource(self, states, name)
        world = World(
            min_y=source.min_y, height=source.height, dimension=dimension, source=source, states=states
        )
        world.biomes = self.biome_table
        return world


class _StructureSource:
    """Cuts chunks out of the parts of a structure that are not air."""

    def __init__(self, structure: Structure, states: StateTable, name: object) -> None:
        contents = structure.contents
        self._biomes = structure.biomes
        parts = [
            part for volume in contents.volumes if (part := _trimmed(volume, states, contents.data_version))
        ]
        extent = reduce(Box.union, [box for box, _ in parts] or [Box(structure.box.low, structure.box.low)])
        self.min_y = extent.low[1] & -16
        self.height = (extent.high[1] - self.min_y + 32) & -16
        self._check_limits(extent, [box for box, _ in parts])
        self._parts: dict[ChunkPos, list[tuple[Box, NDArray[np.uint16]]]] = defaultdict(list)
        for part in parts:
            for position in _chunks_around(*part):
                self._parts[position].append(part)
        declared = structure.box.grown(_ENTITY_REACH)
        self._entities: dict[ChunkPos, list[Entity]] = defaultdict(list)
        for entity in contents.upgraded_entities(name):
            if entity.position in declared:
                self._entities[entity.chunk].append(entity)
        self._block_entities: dict[ChunkPos, list[BlockEntity]] = defaultdict(list)
        for block_entity in contents.upgraded_block_entities(name):
            x, _, z = block_entity.position
            self._block_entities[x >> 4, z >> 4].append(block_entity)
        self._positions = self._parts.keys() | self._entities.keys()
        self._check_chunk_count(len(self._positions))

    def positions(self) -> Collection[ChunkPos]:
        return self._positions

    def load(self, x: int, z: int, states: StateTable) -> Chunk | None:
        if (x, z) not in self._positions:
            return None
        chunk = Chunk.empty(x, z, self.min_y, self.height)
        for box, ids in self._parts.get((x, z), ()):
            if shared := box.intersection(chunk.box):
                piece = ids[shared.slices(box.low)]
                np.copyto(chunk.blocks[shared.slices(chunk.origin)], piece, where=piece != AIR_ID)
        chunk.entities = list(self._entities.get((x, z), ()))
        chunk.place_block_entities(self._block_entities.get((x, z), ()))
        if self._biomes is not None:
            starts = self.min_y, z << 4, x << 4
            centres = (
                np.clip(start + BIOME_CELL // 2 + BIOME_CELL * np.arange(cells), 0, stored - 1)
                for start, cells, stored in zip(starts, chunk.biomes.shape, self._biomes.shape, strict=True)
            )
            chunk.biomes[...] = self._biomes[np.ix_(*centres)]
        return chunk

    def _check_limits(self, extent: Box, boxes: list[Box]) -> None:
        if max(map(abs, extent.low + extent.high)) > MAX_COORDINATE:
            raise FormatError(f"it lies outside the world, from {extent.low} to {extent.high}")
        if self.height > MAX_HEIGHT:
            raise FormatError(f"it is {extent.size[1]} blocks tall, past the limit of {MAX_HEIGHT - 32}")
        self._check_chunk_count(sum(-(-box.size[0] // 16) * -(-box.size[2] // 16) for box in boxes))

    def _check_chunk_count(self, count: int) -> None:
        # Twice the limit, so that rounding up to whole chunks does not refuse what was declared within it.
        if count * 16 * 16 * self.height > 2 * MAX_VOLUME:
            raise FormatError(f"the chunks that it spans are past the limit of {MAX_VOLUME:,} blocks")


def _trimmed(
    volume: Volume, states: StateTable, data_version: int | None
) -> tuple[Box, NDArray[np.uint16]] | None:
    """The smallest box around the volume's blocks, and their ids."""
    ids = volume.ids(states, data_version)
    box = occupied_box(ids, volume.origin)
    if box is None:
        return None
    return box, ids if box == volume.box else ids[box.slices(volume.origin)].copy()


def _chunks_around(box: Box, ids: NDArray[np.uint16]) -> Iterator[ChunkPos]:
    """The chunks with a block in or beside them: a face is lit by the block in front of it."""
    plan = np.asarray(ids.max(axis=0))
    left, _, back = box.low
    for x, z in box.grown(1).chunks():
        column, row = (x << 4) - left, (z << 4) - back
        if plan[max(row - 1, 0) : row + 17, max(column - 1, 0) : column + 17].any():
            yield x, z
