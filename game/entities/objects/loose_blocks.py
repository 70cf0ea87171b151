"""Blocks that are entities for now: falling ones and lit TNT."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.assets.tints import TintKind, block_tint
from game.entities.assets import EntityAssets
from game.entities.collector import MovingBlock, SubmitNodeCollector, pack_overlay
from game.entities.fields import Fields
from game.entities.render_state import EntityRenderer, EntityRenderState, Observer
from game.world.block_state import BlockState
from game.world.box import BlockPos
from game.world.chunk import BIOME_CELL
from game.world.entity import Entity
from game.world.world import World
from pearl.toolkit import PoseStack


@dataclass(slots=True, eq=False, kw_only=True)
class LooseBlockState(EntityRenderState):
    """A block that is an entity for now."""

    block: BlockState
    width: float = 0.98
    height: float = 0.98
    shadow_radius: float = 0.5
    biome_tint: Callable[[str], NDArray[np.uint8]] | None = None
    """Its RGB by a biome's name, if it takes a biome's colour."""
    tint: int | None = None


class FallingBlockRenderer(Observer[LooseBlockState]):
    """A block in mid-air, lit and tinted as terrain is."""

    def extract(self, entity: Entity, resources: EntityAssets) -> LooseBlockState:
        block = Fields(entity.data).get("BlockState").block("minecraft:sand")
        kind = block_tint(block).kind
        if kind is TintKind.CONSTANT:
            return LooseBlockState(block=block)
        return LooseBlockState(
            block=block, biome_tint=lambda name: resources.registries.biome_tints(name)[kind]
        )

    def observe(self, state: LooseBlockState, world: World, block: BlockPos) -> None:
        x, y, z = block
        if state.biome_tint and (chunk := world.chunk(x >> 4, z >> 4)):
            level = min(max(y - chunk.min_y, 0), len(chunk.blocks) - 1)
            biome = chunk.biomes[level // BIOME_CELL, z % 16 // BIOME_CELL, x % 16 // BIOME_CELL]
            state.tint = int.from_bytes(state.biome_tint(world.biomes.names[biome]).tobytes())

    def submit(self, state: LooseBlockState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        pose_stack.translate(-0.5, 0, -0.5)
        collector.submit_moving_block(pose_stack, MovingBlock(state.block, state.light, tint=state.tint))


class TntRenderer(EntityRenderer[LooseBlockState]):
    """Lit TNT, which flashes white every other five ticks."""

    def extract(self, entity: Entity, resources: EntityAssets) -> LooseBlockState:
        return LooseBlockState(block=Fields(entity.data).get("block_state").block("minecraft:tnt"))

    def submit(self, state: LooseBlockState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        pose_stack.translate(-0.5, 0, -0.5)
        overlay = pack_overlay(flash=state.motion.age // 5 % 2)
        collector.submit_block(pose_stack, state.block, state.light, overlay, state.outline_color)
