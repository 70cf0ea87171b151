"""Projectiles, end crystals, and the other small things that are entities but do not live."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from game.assets.resources import Pixels
from game.builtin.pack.art.paint import toned
from game.builtin.pack.art.palette import DARK_IRON, GOLD, IRON, STICK
from game.builtin.pack.skins.canvas import FRONT, LEFT, RIGHT, TOP, Skin


def arrow(shaft: int, head: int, feathers: int) -> Pixels:
    """A shaft between a barbed head and its fletching."""
    skin = Skin("arrow")
    side, off = skin.on("shaft"), abs(skin.row - 2)
    skin.paint(shaft, side & (off == 0))
    skin.paint(feathers, side & (off > 0) & (abs(skin.column + off - 3.5) < 2), off)
    skin.paint(head, side & (skin.column > 11) & (2 * off <= 15 - skin.column), 1.5)
    skin.paint(feathers, skin.on("nock") & ((skin.row == 2) | (skin.column == 2)))
    return skin.pixels


def trident() -> Pixels:
    """Pale prongs on a banded, sea-green pole."""
    skin = Skin("trident")
    skin.paint(0x3C8C7C, skin.on(), -2.0 * (skin.y % 6 < 1))
    skin.paint(0xE0E8D8, skin.on("prongs") & (skin.y < 0), -skin.y / 3)
    return skin.pixels


def wind_charge() -> Pixels:
    """Streaks of air around a pale knot."""
    skin = Skin("wind_charge")
    skin.paint(0xC8D4F4, skin.on("core"), skin.noise(3, 2))
    streaks = (
        skin.on("wind") & ~skin.on("wind", TOP) & ((skin.column + 3 * skin.row) % 5 < 2) & (skin.row < 4)
    )
    skin.paint(0xE4ECFF, streaks)
    skin.pixels[..., 3] = skin.pixels[..., 3] // 4 * 3
    return skin.pixels


def spark() -> Pixels:
    """A shulker's bullet: cream plates with a violet eye."""
    skin = Skin("shulker_bullet")
    skin.paint(0xF4E8C0, skin.on(), grain=0.3)
    skin.paint(0xA070B0, skin.on() & (skin.edge == 2))
    return skin.pixels


def plain(shape: str, color: int, stripes: float = 0) -> Pixels:
    """One colour, with every other row darker by `stripes`."""
    skin = Skin(shape)
    skin.paint(color, skin.on(), -stripes * (skin.row % 2))
    return skin.pixels


def fangs() -> Pixels:
    """Grey jaws, with teeth where they meet."""
    skin = Skin("evoker_fangs")
    skin.paint(0x64605C, skin.on(), grain=1.2)
    skin.paint(0x7C3038, skin.on("jaw", RIGHT))
    lips = skin.on("jaw") & ~skin.on("jaw", RIGHT, LEFT) & (skin.x < 2)
    skin.paint(0xECE4C8, lips | skin.on("jaw", RIGHT) & (skin.edge == 0), -4.0 * (skin.row % 3 == 2))
    return skin.pixels


def end_crystal() -> Pixels:
    """A rose core in a frame of glass, at two texels to a pixel as in the game."""
    skin = Skin("end_crystal")
    skin.paint(0x48484C, skin.on("base"), 1.5 * skin.noise(4, 2))
    skin.paint(0xD8D0F4, skin.on("cage") & (skin.edge == 0), 1)
    skin.paint(0xE860C0, skin.on("core"), 2.0 * (skin.edge % 2) - 1)
    return skin.pixels.repeat(2, axis=0).repeat(2, axis=1)


def crystal_beam() -> Pixels:
    """Threads of light that wind along it."""
    y, x = np.indices((256, 16))
    pixels = toned(0xF0C8F8, np.sin(y / 3.0))
    pixels[..., 3] = np.where((x + y) % 8 < 3, 230, 40)
    return pixels


def _ball(radius: float, color: int, side: int = 16) -> Pixels:
    y, x = np.indices((side, side)) - (side - 1) / 2
    out = np.hypot(x, y) / radius
    pixels = toned(color, 4 - 8 * out**2 + 0.6 * np.sin(5 * np.arctan2(x, y)))
    pixels[out > 1] = 0
    return pixels


def orbs() -> Pixels:
    """Sixteen cells of pale orbs that grow, for the renderer to tint."""
    cells = [_ball(3.5 + 0.4 * min(icon, 10), 0xE8E8E8) for icon in range(16)]
    return np.vstack([np.hstack(cells[start : start + 4]) for start in range(0, 16, 4)])


def bobber() -> Pixels:
    """A red and white float over its hook."""
    pixels = np.zeros((8, 8, 4), np.uint8)
    colors = {"r": 0xD84038, "w": 0xF0ECE4, "i": DARK_IRON}
    for y, row in enumerate(("...rr", "..rrrr", "..wwww", "...ww", "....i", "..i.i", "...i")):
        for x, mark in enumerate(row):
            if mark in colors:
                pixels[y, x] = (*colors[mark].to_bytes(3), 255)
    return pixels


def elytra() -> Pixels:
    """A beetle's wing: veined, and narrowing toward the tip."""
    skin = Skin("elytra")
    wing = skin.on("wing") & ~skin.on("wing", FRONT) & (skin.x > -10 + np.maximum(skin.y - 8, 0) ** 2 / 22)
    skin.paint(0x8C8CA8, wing & (skin.z > 1) | skin.on("wing", TOP), skin.y / 8 - 2.0 * (skin.x % 3 < 1))
    return skin.pixels


SKINS: Mapping[str, Callable[[], Pixels]] = {
    "end_crystal/end_crystal": end_crystal,
    "end_crystal/end_crystal_beam": crystal_beam,
    "enderdragon/dragon_fireball": partial(_ball, 7.5, 0xA040D0),
    "equipment/wings/elytra": elytra,
    "experience/experience_orb": orbs,
    "fishing/fishing_hook": bobber,
    "illager/evoker_fangs": fangs,
    "lead_knot/lead_knot": partial(plain, "leash_knot", 0xB08C58, 3),
    "llama/llama_spit": partial(plain, "llama_spit", 0xE0F0EC),
    "projectiles/arrow": partial(arrow, STICK, IRON, 0xE8E4DC),
    "projectiles/arrow_spectral": partial(arrow, GOLD, 0xFFF0A0, 0xF8D868),
    "projectiles/arrow_tipped": partial(arrow, STICK, 0xC84858, 0xE8E4DC),
    "projectiles/wind_charge": wind_charge,
    "shulker/spark": spark,
    "trident/trident": trident,
}
"""By path under `textures/entity/`."""
