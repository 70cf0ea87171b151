"""Particles, the shadow under an entity, and the glint of enchantment."""

from __future__ import annotations

from functools import partial

import numpy as np

from game.assets.resources import Pixels
from game.builtin.pack.art.fields import noise, shift
from game.builtin.pack.art.paint import Recipe, sketch, toned
from game.builtin.pack.art.palette import FLAME, SOUL_FLAME

_SIDE = 64
_FLAME = "...4.... ...44... ..455... ..4554.. .457w54. .45ww54. ..4554.. ...33..."
_SPARK = "........ ...4.... ...5.... .45754.. ...5.... ...4...."
_HEART = "........ .66.66.. 6866654. 6666654. .66554.. ..554... ...4...."
_BUBBLE = "........ ..6666.. .68...5. .6....5. .6....4. .5....4. ..4444.."
_NOTE = "....55.. ....555. ....5.5. ....5... ..555... .5555... ..55...."
_DROP = "........ ........ ........ ...65... ...54..."


def _shadow() -> Pixels:
    radius = np.hypot(*(np.mgrid[:_SIDE, :_SIDE] - (_SIDE - 1) / 2)) / (_SIDE / 2 - 1)
    return toned(0, np.zeros((_SIDE, _SIDE)), 255 * (6 * (1 - radius)).clip(0, 1))


def _glint() -> Pixels:
    streaks = noise("glint", 1.4, 14, _SIDE)
    slanted = np.concatenate([shift(streaks[row : row + 1], row, 0) for row in range(_SIDE)])
    return toned(0x5C2CA4, 6 * slanted - 2)


def _particle(recipe: Recipe) -> Pixels:
    """Particles are 8 texels wide."""
    return recipe()[:8, :8]


def _puff(size: int, color: int = 0xF0F0F0) -> Pixels:
    down, across = np.mgrid[:8, :8] - 3.5
    inside = np.hypot(across, down) + 0.3 * noise(size, 0.6, size=8) < 1.2 + 0.38 * size
    return toned(color, -(across + down) / 3 - 1, 255 * inside)


MISCELLANY = {"shadow": _shadow} | dict.fromkeys(
    ("enchanted_glint_item", "enchanted_glint_entity", "enchanted_glint_armor", "enchanted_item_glint"),
    _glint,
)
_SKETCHES = {
    "flame": sketch(_FLAME, 0, 0, FLAME, w=0xFFF8D8),
    "soul_fire_flame": sketch(_FLAME, 0, 0, SOUL_FLAME, w=0xF0FFFF),
    "critical_hit": sketch(_SPARK, 0, 0, 0xE8E8E8),
    "enchanted_hit": sketch(_SPARK, 0, 0, 0xE8E8E8),
    "glint": sketch(_SPARK, 0, 0, 0x58E060),
    "glow": sketch(_SPARK, 0, 0, 0xE8E8E8),
    "heart": sketch(_HEART, 0, 0, 0xD82830),
    "bubble": sketch(_BUBBLE, 0, 0, 0xA8CCF4),
    "note": sketch(_NOTE, 0, 0, 0xE8E8E8),
    "lava": sketch(_DROP, 0, 0, 0xF08422),
    **{f"drip_{stage}": sketch(_DROP, 0, 0, 0xE8E8E8) for stage in ("hang", "fall", "land")},
    **{f"splash_{n}": sketch(_DROP, n % 2, n // 2, 0x5C8CEC) for n in range(4)},
}
PARTICLES = {
    **{name: partial(_particle, recipe) for name, recipe in _SKETCHES.items()},
    **{f"generic_{size}": partial(_puff, size) for size in range(8)},
    **{f"big_smoke_{n}": partial(_puff, 7 - n // 2, 0x8C8884) for n in range(12)},
}
