"""Which colour a block's tinted quads take, and the colours of the biomes."""

from __future__ import annotations

import re
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.assets.packs import PackStack
from game.assets.resources import Pixels
from game.world.biomes import Biome
from game.world.block_state import BlockState
from game.world.blocks import all_blocks

WHITE = 0xFFFFFF


class TintKind(IntEnum):
    """Where a tint's colour comes from: the tint itself, or one of the biome's colours."""

    CONSTANT = 0
    GRASS = 1
    FOLIAGE = 2
    DRY_FOLIAGE = 3
    WATER = 4


class Tint(NamedTuple):
    """A kind, and as 0xRRGGBB the colour to use where it is constant or there is no biome."""

    kind: TintKind
    color: int


NO_COLOR = Tint(TintKind.CONSTANT, WHITE)
_GRASS = Tint(TintKind.GRASS, 0x7CBD6B)
_TINTED = (
    (_GRASS, "grass_block short_grass tall_grass fern large_fern potted_fern sugar_cane bush"),
    (_GRASS, "pink_petals wildflowers"),  # Only their stems have a tint index.
    (
        Tint(TintKind.FOLIAGE, 0x48B518),
        "oak_leaves jungle_leaves acacia_leaves dark_oak_leaves mangrove_leaves vine",
    ),
    (Tint(TintKind.DRY_FOLIAGE, 0x5C3C32), "leaf_litter"),
    (Tint(TintKind.WATER, 0x3F76E4), "water bubble_column water_cauldron"),
    (Tint(TintKind.CONSTANT, 0x619961), "spruce_leaves"),
    (Tint(TintKind.CONSTANT, 0x80A755), "birch_leaves"),
    (Tint(TintKind.CONSTANT, 0x208030), "lily_pad"),
    (Tint(TintKind.CONSTANT, 0xE0C71C), "attached_melon_stem attached_pumpkin_stem"),
)
_TINTS = {f"minecraft:{name}": tint for tint, names in _TINTED for name in names.split()}
_HINTS = {
    "minecraft:oak_leaves": "leaves leaf vine vines ivy hedge foliage frond fronds",
    "minecraft:water": "water cauldron sink basin well fountain",
}
"""A block that Pearl does not know is tinted like one of these if its name has such a word, and else like grass."""


def block_tint(state: BlockState) -> Tint:
    """The tint of those of the state's quads that have a tint index. It expects today's spelling."""
    match state.name:
        case "minecraft:redstone_wire":
            power = int(state.get("power", "0")) / 15
            red, green = 0.6 * power + (0.4 if power else 0.3), max(0.7 * power**2 - 0.5, 0)
            return Tint(TintKind.CONSTANT, int(red * 255) << 16 | int(green * 255) << 8)
        case "minecraft:melon_stem" | "minecraft:pumpkin_stem":
            age = int(state.get("age", "0"))
            return Tint(TintKind.CONSTANT, age * 32 << 16 | 255 - age * 8 << 8 | age * 4)
    if state.name in all_blocks():
        return _TINTS.get(state.name, NO_COLOR)
    words = set(re.split(r"[\W_]", state.path))
    return next(
        (_TINTS[like] for like, hints in _HINTS.items() if not words.isdisjoint(hints.split())), _GRASS
    )


def biome_tints(biome: Biome, grass: Pixels, foliage: Pixels, dry_foliage: Pixels) -> NDArray[np.uint8]:
    """[TintKind] -> RGB, by the three colour maps. The CONSTANT row is white."""
    tints = np.full((len(TintKind), 3), 255, np.uint8)
    for kind, color, colormap in (
        (TintKind.GRASS, biome.grass_color, grass),
        (TintKind.FOLIAGE, biome.foliage_color, foliage),
        (TintKind.DRY_FOLIAGE, biome.dry_foliage_color, dry_foliage),
    ):
        tints[kind] = (
            climate_color(colormap, biome.temperature, biome.downfall) if color is None else _rgb(color)
        )
    if biome.grass_mix:
        tints[TintKind.GRASS] = tints[TintKind.GRASS] // 2 + np.array(_rgb(biome.grass_mix)) // 2
    tints[TintKind.WATER] = _rgb(biome.water_color)
    return tints


def read_colormaps(packs: PackStack) -> list[Pixels]:
    """Those that `biome_tints` takes. One that a pack has filtered out is white."""
    images = (packs.image(f"textures/colormap/{name}.png") for name in ("grass", "foliage", "dry_foliage"))
    return [np.full((1, 1, 4), 255, np.uint8) if image is None else image for image in images]


def climate_color(colormap: Pixels, temperature: float, downfall: float) -> NDArray[np.uint8]:
    """A colour map's RGB for a climate. Heat grows leftwards, and heat times downfall upwards."""
    heat = min(max(temperature, 0), 1)
    wetness = min(max(downfall, 0), 1) * heat
    height, width, _ = colormap.shape
    return colormap[int((1 - wetness) * (height - 1)), int((1 - heat) * (width - 1)), :3]


def _rgb(color: int) -> tuple[int, ...]:
    return tuple(color.to_bytes(3))
