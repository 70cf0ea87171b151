"""Takes the roof off a dimension that has one."""

import dataclasses
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from game.world.box import ChunkPos
from game.world.chunk import Chunk
from game.world.state_table import AIR_ID, StateTable
from game.world.world import World

_FLOOR_LAYERS = 16
"""Bedrock this low is the floor."""


@dataclass(frozen=True)
class RooflessSource:
    """A roof is a chunk's highest layer of mostly bedrock, all above it, and the rock that hangs from it.

    Rock with no gap in it is cut at half the roof's height, or it would become a shaft down to the floor.
    """

    whole: World

    def positions(self) -> Collection[ChunkPos] | None:
        """The whole world's."""
        return self.whole.chunk_positions()

    def load(self, x: int, z: int, states: StateTable) -> Chunk | None:
        """The whole world's chunk, less its roof, and unlit."""
        whole = self.whole.borrow_chunk((x, z))
        if whole is None:
            return None
        blocks = whole.blocks.copy()
        is_mostly_bedrock = (blocks == states.id_of("bedrock")).sum(axis=(1, 2)) > 16 * 16 / 2
        roof = int(np.flatnonzero(is_mostly_bedrock).max(initial=0))
        if roof < _FLOOR_LAYERS:
            return dataclasses.replace(whole, blocks=blocks, light=whole.light.copy())
        is_gap = blocks[roof::-1] == AIR_ID  # Not lava, which lies in pockets all through the rock.
        is_gap[0] = False
        heights = np.where(is_gap.any(axis=0), roof + 1 - is_gap.argmax(axis=0), (roof + 1) // 2)
        blocks[np.arange(len(blocks))[:, None, None] >= heights] = AIR_ID

        def is_kept(x: float, y: float, z: float) -> bool:
            return bool(y - whole.min_y < heights[int(z // 1) & 15, int(x // 1) & 15])

        return dataclasses.replace(
            whole,
            blocks=blocks,
            light=np.zeros_like(whole.light),
            lit=False,
            block_entities={at: each for at, each in whole.block_entities.items() if is_kept(*at)},
            entities=[each for each in whole.entities if is_kept(*each.position)],
        )
