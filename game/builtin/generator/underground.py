"""Fills a tile with rock and soil, then hollows out its caves and furnishes them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from game.builtin.generator.land import HEIGHT, SNOW_LINE, Land
from game.builtin.generator.noise import smooth_noise
from game.builtin.generator.plot import SEA_LEVEL
from game.world.state_table import AIR_ID, StateTable

Blocks = NDArray[np.uint16]

_DEEPSLATE_BELOW, _LAVA_BELOW, _CAVES_BELOW = 14, 8, 64
_CAVE_ROOF = 7
_ORES = (  # The block, the highest y, and veins a tile.
    ("coal_ore", 120, 260),
    ("iron_ore", 64, 150),
    ("copper_ore", 60, 90),
    ("gold_ore", 32, 40),
    ("lapis_ore", 30, 20),
    ("redstone_ore", 22, 30),
    ("diamond_ore", 18, 12),
)
_VEIN_BLOCKS = 7
_ON_FLOORS = (
    ("moss_carpet", 0.05),
    ("pointed_dripstone", 0.012),
    ("brown_mushroom", 0.004),
    ("amethyst_cluster", 0.002),
)
_ON_CEILINGS = (("pointed_dripstone[vertical_direction=down]", 0.025), ("cave_vines[berries=true]", 0.006))


def lay_ground(land: Land, inner: tuple[slice, slice], states: StateTable) -> Blocks:
    """Rock, soil and water for the `inner` part of the land."""
    ground, rocky, sandy = land.ground[inner], land.rocky[inner], land.sandy[inner]
    patches = land.noise(10, 5)[inner]
    stone, sand = states.id_of("stone"), states.id_of("sand")
    snowy = land.altitude[inner] > SNOW_LINE
    soil = np.select([snowy, rocky, sandy], [states.id_of("snow_block"), stone, sand], states.id_of("dirt"))
    covers = {
        "snow_block": snowy,
        "andesite": rocky & (patches > 0.7),
        "stone": rocky,
        "gravel": (ground < SEA_LEVEL - 2) & (patches > 0.4),
        "sand": sandy,
    }
    top = np.select(list(covers.values()), list(states.ids_of(covers)), states.id_of("grass_block"))
    ys = np.arange(HEIGHT, dtype=np.int16)[:, None, None]
    rock = np.where(ys < _DEEPSLATE_BELOW, states.id_of("deepslate"), stone).astype(np.uint16)
    open_space = np.where(ys <= SEA_LEVEL, states.id_of("water"), AIR_ID).astype(np.uint16)
    blocks = np.where(ys <= ground, rock, open_space)
    z, x = np.indices(ground.shape)
    for depth in range(4):
        blocks[ground - depth, z, x] = soil if depth else top
    blocks[0] = states.id_of("bedrock")
    return blocks


def scatter_ores(blocks: Blocks, states: StateTable, chance: np.random.Generator) -> None:
    """Small veins, each a short random walk through the stone."""
    limits = np.array(blocks.shape) - 1
    for ore, highest, veins in _ORES:
        starts = chance.integers((highest, *blocks.shape[1:]), size=(veins, 1, 3))
        walks = starts + np.cumsum(chance.integers(-1, 2, (veins, _VEIN_BLOCKS, 3)), axis=1) // 2
        places = tuple(np.clip(walks.reshape(-1, 3), 0, limits).T)
        for rock, vein in ("stone", ore), ("deepslate", f"deepslate_{ore}"):
            blocks[places] = np.where(
                blocks[places] == states.id_of(rock), states.id_of(vein), blocks[places]
            )


def carve_caves(
    blocks: Blocks, land: Land, inner: tuple[slice, slice], states: StateTable, chance: np.random.Generator
) -> None:
    """Tunnels run where two fields of noise are both near zero, and caverns open where one is high."""
    axes = range(_CAVES_BELOW), land.zs[inner[0]], land.xs[inner[1]]
    first, second = (smooth_noise(land.seed * 64 + layer, axes, (13, 22, 22)) for layer in (20, 21))
    ys = np.arange(_CAVES_BELOW)[:, None, None]
    hollow = (first * first + second * second < 0.035) | (first > 1.75)
    hollow &= (ys > 2) & (ys < np.minimum(land.ground[inner] - _CAVE_ROOF, _CAVES_BELOW - 1))
    low = blocks[:_CAVES_BELOW]
    is_stone = low == states.id_of("stone")
    low[is_stone & (second > 1.2)] = states.id_of("granite")
    low[is_stone & (second < -1.2)] = states.id_of("andesite")
    low[hollow] = AIR_ID
    low[:_LAVA_BELOW][hollow[:_LAVA_BELOW]] = states.id_of("lava")
    for step, growths in (1, _ON_FLOORS), (-1, _ON_CEILINGS):
        places = np.flatnonzero(hollow & ~np.roll(hollow, step, axis=0) & (low == AIR_ID))
        names, odds = zip(*growths, strict=True)
        low.flat[places] = chance.choice(
            states.ids_of((*names, "air")), len(places), p=(*odds, 1 - sum(odds))
        )
