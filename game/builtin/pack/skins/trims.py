"""Armour trims: patterns in the greys of a key, each material's palette, and the atlas that joins the two."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from game.assets.resources import Json, Pixels
from game.builtin.pack.art.fields import Field, Mask
from game.builtin.pack.art.paint import darker, toned
from game.builtin.pack.art.palette import COPPERS, DIAMOND_BLUE, GOLD, IRON
from game.builtin.pack.skins.canvas import AROUND, Skin
from game.builtin.pack.skins.people import armor

_GREYS = np.arange(224, -1, -32, dtype=np.uint8)
"""The key that the game's patterns are painted in too, so that either's patterns take either's palettes."""
_METALS = {"copper": COPPERS[""], "diamond": DIAMOND_BLUE, "gold": GOLD, "iron": IRON, "netherite": 0x54484E}
_MATERIALS = {
    **_METALS,
    **{f"{name}_darker": darker(color, 0.4) for name, color in _METALS.items()},
    "amethyst": 0xA068D8,
    "emerald": 0x28B858,
    "lapis": 0x3058B8,
    "quartz": 0xECE4DC,
    "redstone": 0xC82818,
    "resin": 0xF07818,
}
# Each is given the distance from the middle of a side, and from its top.
_PATTERNS: Mapping[str, Callable[[Field, Field], Mask]] = {
    "bolt": lambda x, y: abs(x - abs(y % 4 - 2) - 0.5) < 0.6,
    "coast": lambda x, y: (y + x // 2 % 2) % 7 == 2,
    "dune": lambda x, y: (y + x // 1) % 6 == 2,
    "eye": lambda x, y: abs(x + abs(y % 8 - 3) - 2.5) < 0.6,
    "flow": lambda x, y: abs(np.hypot(x, y % 8 - 3.5) - 2.6) < 0.6,
    "host": lambda x, y: (y % 8 == 1) | (x < 1) & (y % 8 < 5),
    "raiser": lambda x, y: (abs(x - 1.5) < 0.6) & (y % 4 < 3),
    "rib": lambda x, y: (y % 2 == 1) & (x > 1),
    "sentry": lambda x, y: (y % 8 == 2) | (x > 3),
    "shaper": lambda x, y: (y % 4 == 1) & (x < 2) | (y % 4 == 3) & (x > 2),
    "silence": lambda x, y: (x // 1 + y) % 3 > 0,
    "snout": lambda x, y: (x < 3) & (abs(y % 8 - 2) < 2) & ((y % 8 != 2) | (abs(x - 1.5) > 0.6)),
    "spire": lambda x, y: x < 0.6 + y % 6 / 3,
    "tide": lambda x, y: (y - x // 1 % 2) % 4 == 1,
    "vex": lambda x, y: (y - (3 - x) // 1) % 5 == 1,
    "ward": lambda x, y: (x < 1) | (y % 8 == 3),
    "wayfinder": lambda x, y: abs(x - abs(y % 8 - 3.5)) < 0.6,
    "wild": lambda x, y: (x // 1 * 2 + y) % 5 == 0,
}
_LAYERS = {"humanoid": False, "humanoid_leggings": True}


def _pattern(name: str, *, leggings: bool) -> Pixels:
    skin = Skin("humanoid")
    across = np.abs(skin.column - np.where(skin.on("head") | skin.on("body", *AROUND[1::2]), 3.5, 1.5))
    where = skin.on("", *AROUND) & (armor(IRON, leggings=leggings)[..., 3] > 0)
    where &= _PATTERNS[name](across, skin.row)
    skin.pixels[where] = _key()[0, (1 + (skin.row + skin.column) % 3).astype(int)[where]]
    return skin.pixels


def _key() -> Pixels:
    return np.column_stack([_GREYS, _GREYS, _GREYS, np.full_like(_GREYS, 255)])[np.newaxis]


def _atlas() -> Json:
    source = {
        "type": "paletted_permutations",
        "textures": [f"trims/entity/{layer}/{name}" for layer in _LAYERS for name in _PATTERNS],
        "palette_key": "trims/color_palettes/trim_palette",
        "permutations": {name: f"trims/color_palettes/{name}" for name in _MATERIALS},
    }
    return {"sources": [source]}


TEXTURES: Mapping[str, Callable[[], Pixels]] = {
    "color_palettes/trim_palette": _key,
    **{
        f"color_palettes/{name}": partial(toned, color, np.linspace(3, -7, len(_GREYS))[np.newaxis])
        for name, color in _MATERIALS.items()
    },
    **{
        f"entity/{layer}/{name}": partial(_pattern, name, leggings=leggings)
        for layer, leggings in _LAYERS.items()
        for name in _PATTERNS
    },
}
"""By path under `textures/trims/`."""
ATLAS: Mapping[str, Callable[[], Json]] = {"": _atlas}
