"""Patterns: white masks over a banner's flag or a shield's face, for a dye to tint."""

from collections.abc import Callable, Mapping

import numpy as np

from game.assets.resources import Pixels
from game.assets.shapes.furniture import BANNER_FLAG
from game.assets.shapes.gear import SHIELD
from game.builtin.pack.art.fields import Field, Mask
from game.builtin.pack.skins.canvas import FRONT, Skin

Pattern = Callable[[Field, Field], Field | Mask]
"""How much of each texel is covered, given x from -10 to 10 rightwards and y from -20 to 20 downwards."""


def _emblem(rows: str) -> Pattern:
    """Pixel art in the middle of the flag, at twice the size."""

    def pattern(x: Field, y: Field) -> Mask:
        art = np.pad([[mark == "#" for mark in row] for row in rows.split()], 10)
        height, width = art.shape
        return np.asarray(art[((y + height) // 2).astype(int), ((x + width) // 2).astype(int)])

    return pattern


PATTERNS: Mapping[str, Pattern] = {
    "base": lambda x, y: np.ones_like(x),
    "border": lambda x, y: (abs(x) > 8) | (abs(y) > 18),
    "curly_border": lambda x, y: (
        (abs(x) > 7.5 + np.cos(y * 0.8) * 1.3) | (abs(y) > 17.5 + np.cos(x * 0.8) * 1.3)
    ),
    "bricks": lambda x, y: (y % 4 > 1) & ((x + y // 4 * 3) % 6 > 1),
    "circle": lambda x, y: np.hypot(x, y) < 5.5,
    "rhombus": lambda x, y: abs(x) / 7 + abs(y) / 12 < 1,
    "cross": lambda x, y: abs(abs(x) - abs(y) / 2) < 2,
    "straight_cross": lambda x, y: (abs(x) < 2) | (abs(y) < 2),
    "diagonal_left": lambda x, y: 2 * x + y < 0,
    "diagonal_right": lambda x, y: 2 * x - y > 0,
    "diagonal_up_left": lambda x, y: 2 * x - y < 0,
    "diagonal_up_right": lambda x, y: 2 * x + y > 0,
    "gradient": lambda x, y: 0.5 - y / 40,
    "gradient_up": lambda x, y: 0.5 + y / 40,
    "half_horizontal": lambda x, y: y < 0,
    "half_horizontal_bottom": lambda x, y: y > 0,
    "half_vertical": lambda x, y: x < 0,
    "half_vertical_right": lambda x, y: x > 0,
    "small_stripes": lambda x, y: abs(x % 5 - 2.5) < 1.2,
    "square_bottom_left": lambda x, y: (x < 0) & (y > 7),
    "square_bottom_right": lambda x, y: (x > 0) & (y > 7),
    "square_top_left": lambda x, y: (x < 0) & (y < -7),
    "square_top_right": lambda x, y: (x > 0) & (y < -7),
    "stripe_bottom": lambda x, y: y > 7,
    "stripe_top": lambda x, y: y < -7,
    "stripe_left": lambda x, y: x < -3,
    "stripe_right": lambda x, y: x > 3,
    "stripe_center": lambda x, y: abs(x) < 3,
    "stripe_middle": lambda x, y: abs(y) < 4,
    "stripe_downleft": lambda x, y: abs(x + y / 2) < 3.5,
    "stripe_downright": lambda x, y: abs(x - y / 2) < 3.5,
    "triangle_bottom": lambda x, y: y > 1.6 * abs(x) + 4,
    "triangle_top": lambda x, y: -y > 1.6 * abs(x) + 4,
    "triangles_bottom": lambda x, y: y > 15 + 1.5 * abs((x + 10) % (20 / 3) - 10 / 3),
    "triangles_top": lambda x, y: -y > 15 + 1.5 * abs((x + 10) % (20 / 3) - 10 / 3),
    "flower": lambda x, y: (
        (np.hypot(x, y) < 6 + 2 * np.cos(6 * np.arctan2(x, y))) & (abs(np.hypot(x, y) - 2.8) > 0.7)
    ),
    "flow": lambda x, y: (np.hypot(x, y) < 8.5) & (np.sin(1.5 * np.hypot(x, y) + np.arctan2(x, y)) > 0),
    "globe": lambda x, y: (np.hypot(x, y) < 7.5) & (abs(y) % 4 > 1) & (abs(abs(x) + y**2 / 20 - 3.5) > 0.6),
    "creeper": _emblem("##....## .##..##. .##..##. ........ ..####.. .##..##."),
    "skull": _emblem(".######. ######## #..##..# #..##..# ######## .######. .#.##.#."),
    "piglin": _emblem(".######. ######## #..##..# #..##..# ######## .######."),
    "guster": _emblem(".######. #.#..#.# ######## .######. ..####.. ...###.. ...#...."),
    "mojang": _emblem("....#... ...##... .######. ######## ######## ######## .##..##."),
}


def banner_pattern(pattern: Pattern) -> Pixels:
    """The pattern on cloth that hangs in soft folds."""
    skin = Skin(BANNER_FLAG)
    skin.paint(0xF4F4F4, skin.on(), 0.7 * np.sin(skin.x * 0.9 + skin.y * 0.06) - 0.6, 0.2)
    skin.pixels[..., 3] = skin.on() * 255 * pattern(skin.x, skin.y - 20).clip(0, 1)
    return skin.pixels


def shield_pattern(pattern: Pattern) -> Pixels:
    """The pattern at half the size, within the rim."""
    skin = Skin(SHIELD)
    face = skin.on("plate", FRONT) & (skin.edge > 0)
    skin.paint(0xF4F4F4, face, -0.6, 0.3)
    skin.pixels[..., 3] = face * 255 * pattern(2 * skin.x, 2 * skin.y).clip(0, 1)
    return skin.pixels
