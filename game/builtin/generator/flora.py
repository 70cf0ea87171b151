"""Plants a tile: trees by biome, then grass, flowers and what grows in and beside water."""

from __future__ import annotations

from random import Random

import numpy as np
from numpy.typing import NDArray

from game.builtin.generator import trees
from game.builtin.generator.land import Land
from game.builtin.generator.noise import random_at
from game.builtin.generator.plot import SEA_LEVEL
from game.world.biomes import all_biomes
from game.world.box import Box
from game.world.state_table import AIR_ID, StateTable

_SHAPES_OF_EACH = 5
_TREES_A_BLOCK = 0.022
_MIXES = {
    "minecraft:plains": ("oak", "great oak", "bush", "birch", "boulder"),
    "minecraft:forest": ("oak", "oak", "oak", "great oak", "birch", "spruce"),
    "minecraft:birch_forest": ("birch", "birch", "birch", "oak", "bush"),
    "minecraft:cherry_grove": ("cherry", "bush", "birch"),
    "minecraft:taiga": ("spruce",) * 7 + ("boulder",),
}
_FLOWERS = ("poppy", "dandelion", "oxeye_daisy", "cornflower", "allium", "red_tulip", "azure_bluet")


class Flora:
    """Holds the shapes of one world's trees."""

    def __init__(self, seed: int, states: StateTable) -> None:
        self._states = states
        chance = Random(seed)
        self._shapes = {
            kind: [grow(chance).stamp(states) for _ in range(_SHAPES_OF_EACH)]
            for kind, grow in trees.KINDS.items()
        }

    def plant_trees(self, blocks: NDArray[np.uint16], box: Box, land: Land) -> None:
        """`land` reaches past `box`, so that a tree next door spreads into this tile too."""
        luck = random_at(land.seed * 64 + 30, land.zs, land.xs)
        odds = _TREES_A_BLOCK * (0.06 + land.woods) * (land.settled < 1) * ~(land.rocky | land.sandy)
        for row, column in np.argwhere(luck < odds).tolist():
            if mix := _MIXES.get(all_biomes()[land.biomes[row, column]].name):
                pick = int(luck[row, column] * (1 << 24))
                shape = self._shapes[mix[pick % len(mix)]][pick // len(mix) % _SHAPES_OF_EACH]
                at = land.xs[column], int(land.ground[row, column]), land.zs[row]
                shape.press(at, blocks, box, only_into_air=True)

    def plant_small(
        self, blocks: NDArray[np.uint16], land: Land, inner: tuple[slice, slice], chance: np.random.Generator
    ) -> None:
        """Only where the ground is still bare."""
        states, ground = self._states, land.ground[inner]
        z, x = np.meshgrid(*map(np.arange, ground.shape), indexing="ij")
        top, luck, beds = blocks[ground, z, x], chance.random(ground.shape), land.noise(11, 6)[inner]
        is_lawn = top == states.id_of("grass_block")
        depth = SEA_LEVEL - ground

        def grow(where: NDArray[np.bool_], y: NDArray[np.int16], into: str, *plant: str) -> None:
            where = where & (blocks[y, z, x] == states.id_of(into))
            for up, part in enumerate(plant):
                blocks[y[where] + up, z[where], x[where]] = states.id_of(part)

        hues = (land.noise(12, 16)[inner] * 2 + 1.5 * chance.random(ground.shape)).astype(int) % len(_FLOWERS)
        for hue, flower in enumerate(_FLOWERS):
            grow(
                is_lawn & (hues == hue) & (luck < np.where(beds > 0.6, 0.2, 0.015)), ground + 1, "air", flower
            )
        grow(is_lawn & (luck > 0.86), ground + 1, "air", "short_grass")
        has_room = is_lawn & (blocks[ground + 2, z, x] == AIR_ID)
        for plant, low in ("tall_grass", 0.5), ("rose_bush", 0.51), ("lilac", 0.52):
            grow(
                has_room & (beds > 0) & (abs(luck - low) < 0.003),
                ground + 1,
                "air",
                plant,
                f"{plant}[half=upper]",
            )
        is_shore = (top == states.id_of("sand")) & (depth == 0)
        grow(is_shore & (beds > 0.5) & (luck < 0.3), ground + 1, "air", "sugar_cane", "sugar_cane")
        grow((depth > 1) & (luck < 0.12), ground + 1, "water", "seagrass")
        surface = np.full_like(ground, SEA_LEVEL + 1)
        grow((depth > 0) & (depth < 5) & (beds > 0.2) & (luck > 0.9), surface, "air", "lily_pad")
