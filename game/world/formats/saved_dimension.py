"""One dimension of a saved world, as a source of chunks that reads only those it is asked for."""

from __future__ import annotations

import itertools
from collections.abc import Collection
from contextlib import suppress

from game.errors import InputError
from game.world.box import ChunkPos
from game.world.chunk import Chunk
from game.world.dimensions import OVERWORLD
from game.world.entity import Entity
from game.world.formats.anvil import Names, block_section_heights, read_chunk
from game.world.formats.contents import Contents
from game.world.formats.entity_tags import read_each, read_entity
from game.world.formats.faults import reading
from game.world.formats.level_dat import Level
from game.world.formats.nbt import Compound
from game.world.formats.old_chunks import OldChunks
from game.world.formats.region_folder import RegionFolder
from game.world.state_table import StateTable
from game.world.world import World, has_sky_light

_OLD_SECTIONS = (0, 15)
_DEEP_SECTIONS = (-4, 19)
_DEEPER_OVERWORLD = 2825
"""The data version, shortly before 1.18, from which the overworld runs from -64 to 319."""
_SAMPLED_REGIONS, _SAMPLED_CHUNKS = 4, 6


class SavedDimension:
    """Reads from `regions`, and from `entity_regions` where the world keeps its entities apart."""

    def __init__(
        self, dimension: str, regions: RegionFolder, entity_regions: RegionFolder, level: Level
    ) -> None:
        self.dimension = dimension
        self.regions = regions
        self.entity_regions = entity_regions
        self._min_y, self._height = self._find_heights(level.data_version)
        self._names = Names(level.block_names)
        self._old_chunks = OldChunks(regions, self._names)

    def to_world(self) -> World:
        """A world that reads its chunks from here."""
        world = World(min_y=self._min_y, height=self._height, dimension=self.dimension, source=self)
        world.biomes = self._names.biomes
        return world

    def positions(self) -> Collection[ChunkPos]:
        """The chunks that the regions list, finished or not."""
        return self.regions

    def load(self, x: int, z: int, states: StateTable) -> Chunk | None:
        """A finished chunk. One that is damaged is skipped with a warning."""

        def build(root: Compound, where: str) -> Chunk | None:
            stored = read_chunk(root, (x, z), where, self._names)
            if stored is None:
                return None
            if stored.lacks_connections:
                self._old_chunks.join(stored, (x, z))
            chunk = Chunk.empty(x, z, self._min_y, self._height)
            if not stored.fill(chunk, states, has_sky_light(self.dimension)):
                top = self._min_y + self._height - 1
                self.regions.warn(f"blocks outside the heights {self._min_y} to {top} are left out")
            chunk.place_block_entities(stored.contents.upgraded_block_entities(where))
            for holder in stored.contents, self._separate_entities((x, z)):
                chunk.entities += [e for e in holder.upgraded_entities(where) if _is_near(e, chunk)]
            return chunk

        return self.regions.read((x, z), build)

    def contents(self, position: ChunkPos) -> Contents | None:
        """What a finished chunk holds, as stored, with the entities from either place."""

        def read(root: Compound, where: str) -> Contents | None:
            stored = read_chunk(root, position, where, self._names)
            if stored is None:
                return None
            if stored.is_numbered:  # Its blocks have no stored names, so they are given as they are drawn.
                self._old_chunks.join(stored, position)
            stored.contents.entities += self._separate_entities(position).entities
            return stored.contents

        return self.regions.read(position, read)

    def _find_heights(self, data_version: int | None) -> tuple[int, int]:
        """No file is sure to state a dimension's height, so it is taken from a few chunks, new and old."""
        heights, versions = [*_OLD_SECTIONS], [data_version or 0]
        listed = ((region, chunks) for region in self.regions.regions() if (chunks := region.chunks()))
        for region, chunks in itertools.islice(listed, _SAMPLED_REGIONS):
            for chunk in {*chunks[:2], *chunks[:: -(-len(chunks) // _SAMPLED_CHUNKS)]}:
                with suppress(InputError), reading(region.name):  # Damage is reported when it is in range.
                    root = region.read(chunk)
                    heights += block_section_heights(root)
                    versions.append(int(root.get("DataVersion", 0)))
        if self.dimension == OVERWORLD and max(versions) >= _DEEPER_OVERWORLD:
            heights += _DEEP_SECTIONS
        return min(heights) << 4, (max(heights) - min(heights) + 1) << 4

    def _separate_entities(self, position: ChunkPos) -> Contents:
        def read(root: Compound, where: str) -> Contents:
            return Contents(
                int(root["DataVersion"]), [], [], read_each(root.get("Entities"), read_entity, where)
            )

        return self.entity_regions.read(position, read) or Contents(None, [], [], [])


def _is_near(entity: Entity, chunk: Chunk) -> bool:
    """False for the entities of a chunk that a tool has moved without them."""
    x, z = entity.chunk
    return abs(x - chunk.x) <= 1 and abs(z - chunk.z) <= 1
