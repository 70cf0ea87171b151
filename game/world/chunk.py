"""A column of the world, 16 by 16 blocks and as tall as the world."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.world.box import BlockPos, Box, ChunkPos
from game.world.entity import BlockEntity, Entity
from game.world.facts import DRAWN_BLOCK_ENTITIES
from game.world.state_table import StateTable

Item = TypeVar("Item", bound=np.generic)

SKY_SHIFT = 4
"""A light byte is `sky << SKY_SHIFT | block`."""
BLOCK_LIGHT_MASK = 0x0F
OPEN_SKY = 15 << SKY_SHIFT
BIOME_CELL = 4
"""Biomes are stored for cubes of this many blocks a side."""


@dataclass(slots=True, eq=False)
class Chunk:
    """The arrays are C-contiguous and indexed [y - min_y, z, x]. Edits change them in place.

    In a world, the chunks of a void share read-only arrays of air and of daylight, until they are edited.
    """

    x: int
    z: int
    min_y: int
    blocks: NDArray[np.uint16]
    """Ids in the world's `StateTable`."""
    light: NDArray[np.uint8]
    biomes: NDArray[np.uint8]
    """Ids in the world's `BiomeTable`, of shape [height / 4, 4, 4]."""
    block_entities: dict[BlockPos, BlockEntity] = field(default_factory=dict)
    entities: list[Entity] = field(default_factory=list)
    lit: bool = False
    """Whether `light` is filled in. Where a source leaves it False, the world computes the light."""
    edited: bool = False
    """Whether it differs from what its source gives, so that it must not be forgotten."""
    is_complete: bool = False
    """Whether its source has called `complete_block_entities`, so that the world need not."""

    @classmethod
    def empty(cls, x: int, z: int, min_y: int, height: int) -> Chunk:
        """A chunk of air in the plains, not yet lit."""
        shape = height, 16, 16
        biomes = np.zeros([side // BIOME_CELL for side in shape], np.uint8)
        return cls(x, z, min_y, np.zeros(shape, np.uint16), np.zeros(shape, np.uint8), biomes)

    @property
    def origin(self) -> BlockPos:
        """The position of `blocks[0, 0, 0]`."""
        return self.x << 4, self.min_y, self.z << 4

    @property
    def box(self) -> Box:
        """All its blocks."""
        return Box.of_size(self.origin, (16, len(self.blocks), 16))

    @property
    def is_void(self) -> bool:
        """Whether its blocks are the shared array of air."""
        return not self.blocks.flags.writeable

    def occupied_sections(self) -> NDArray[np.bool_]:
        """For each section from the bottom up, whether it holds anything but air."""
        return np.asarray(self.blocks.reshape(-1, 16**3).max(axis=1) != 0)

    def place_block_entities(self, block_entities: Iterable[BlockEntity]) -> None:
        """Keeps those of `block_entities` that lie inside the chunk."""
        top = self.min_y + len(self.blocks)
        for block_entity in block_entities:
            x, y, z = block_entity.position
            if x >> 4 == self.x and z >> 4 == self.z and self.min_y <= y < top:
                self.block_entities[block_entity.position] = block_entity

    def complete_block_entities(self, states: StateTable) -> None:
        """Gives every chest, sign and the like the block entity that draws it, and drops any left behind."""
        stored = self.block_entities
        self.block_entities = {at: kept for at, kept in stored.items() if kept.id not in DRAWN_BLOCK_ENTITIES}
        for index in (
            () if self.is_void else np.flatnonzero(states.has_block_entity.take(self.blocks)).tolist()
        ):
            position = (
                (self.x << 4) + (index & 15),
                self.min_y + (index >> 8),
                (self.z << 4) + (index >> 4 & 15),
            )
            kind = states.facts(self.blocks.item(index)).block_entity
            data = stored[position].data if position in stored else {}
            self.block_entities[position] = BlockEntity(kind, position, data)


class ChunkSource(Protocol):
    """Reads or generates a world's chunks on demand."""

    def positions(self) -> Collection[ChunkPos] | None:
        """Every position that may have a chunk, or None for a world without end."""

    def load(self, x: int, z: int, states: StateTable) -> Chunk | None:
        """A new chunk of the world's height, or None where there is none.

        Several threads call this at once, and the answer must not depend on the order of the calls.
        """


@cache
def uniform(height: int, value: int, dtype: type[Item]) -> NDArray[Item]:
    """A chunk's array that has one value throughout, and is shared."""
    array = np.full((height, 16, 16), value, dtype)
    array.flags.writeable = False
    return array


def occupied_box(blocks: NDArray[np.uint16] | NDArray[np.bool_], origin: BlockPos) -> Box | None:
    """The smallest box around the non-zero elements of a [y, z, x] array that starts at `origin`."""
    ys = np.flatnonzero(blocks.any(axis=(1, 2)))
    if not len(ys):
        return None
    plan = np.asarray(blocks[ys[0] : ys[-1] + 1].any(axis=0))
    zs, xs = np.flatnonzero(plan.any(axis=1)), np.flatnonzero(plan.any(axis=0))
    x, y, z = origin
    return Box(
        (x + int(xs[0]), y + int(ys[0]), z + int(zs[0])), (x + int(xs[-1]), y + int(ys[-1]), z + int(zs[-1]))
    )
