"""Beacon beams: whether a beacon has one, its colours through stained glass, and its geometry."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from game.assets.dyes import DYE_COLORS
from game.entities.collector import SubmitNodeCollector
from game.entities.drawable import BlockEntityRenderState, Drawable, Site
from game.entities.geometry.tubes import write_beam
from game.rendertypes.render_type import RenderType
from game.rendertypes.render_types import beacon_beam
from game.world.box import BlockPos
from game.world.facts import MAX_LIGHT
from game.world.world import World
from pearl.toolkit import PoseStack

BEAM_HEIGHT = 1024

_BASE_BLOCKS = frozenset(
    f"minecraft:{name}_block" for name in ("iron", "gold", "emerald", "diamond", "netherite")
)
_CORE_RADIUS, _GLOW_RADIUS, _GLOW_ALPHA = 0.1414, 0.25, 0.125

Color = tuple[float, ...]


class _Section(NamedTuple):
    """A stretch of one colour, between two heights above the beacon's floor."""

    core: RenderType
    glow: RenderType
    bottom: int
    top: int
    color: Color

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        scroll, heights = -0.2 * state.time % 1, (self.bottom, self.top)
        pose_stack.translate(0.5, 0, 0.5)
        with pose_stack:
            pose_stack.rotate_y(2.25 * state.time)
            core = partial(write_beam, _CORE_RADIUS, heights, (*self.color, 1.0), scroll, 2.5)
            collector.submit_custom_geometry(pose_stack, self.core, core)
        glow = partial(write_beam, _GLOW_RADIUS, heights, (*self.color, _GLOW_ALPHA), scroll, 1.0)
        collector.submit_custom_geometry(pose_stack, self.glow, glow)


def beacon(site: Site) -> list[Drawable]:
    """The beam of a beacon that has a base and a clear way up."""
    if site.world is None or not (
        site.data.get("Levels").number() > 0 or _has_base(site.world, site.position)
    ):
        return []
    changes = _color_changes(site.world, site.position)
    skin = site.resources.skin("entity/beacon/beacon_beam")
    core, glow = (site.resources.shared(beacon_beam(skin, translucent=each)) for each in (False, True))
    heights = pairwise([*changes, BEAM_HEIGHT])
    return [_Section(core, glow, bottom, top, changes[bottom]) for bottom, top in heights]


def _has_base(world: World, position: BlockPos) -> bool:
    x, y, z = position
    below = (world.get_block(x + dx, y - 1, z + dz) for dx, dz in product((-1, 0, 1), repeat=2))
    return all(block.name in _BASE_BLOCKS for block in below)


def _color_changes(world: World, position: BlockPos) -> dict[int, Color]:
    """The colour from each height up. The first glass sets it, and each later one is mixed in by half."""
    color: Color = (1.0, 1.0, 1.0)
    changes = {0: color}
    for height, state_id in _blocks_above(world, position):
        name = world.states[state_id].path
        dye = name.removesuffix("_pane").removesuffix("_stained_glass")
        if dye in DYE_COLORS:
            glass = [channel / 255 for channel in DYE_COLORS[dye].to_bytes(3)]
            under = color if len(changes) > 1 else glass
            changes[height] = color = tuple((a + b) / 2 for a, b in zip(under, glass, strict=True))
        elif world.states.opacity[state_id] >= MAX_LIGHT and name != "bedrock":
            return {}
    return changes


def _blocks_above(world: World, position: BlockPos) -> Iterator[tuple[int, int]]:
    """The height and state id of each block that is not air."""
    heights = np.arange(1, min(world.min_y + world.height - position[1], BEAM_HEIGHT))
    ids = world.blocks_at(np.add(position, np.outer(heights, (0, 1, 0))))
    return zip(heights[ids != 0].tolist(), ids[ids != 0].tolist(), strict=True)
