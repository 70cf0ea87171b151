"""Farm animals, monsters, and the heads of those that Pearl draws no body for."""

import numpy as np

from game.assets.resources import Pixels
from game.assets.shapes import heads
from game.builtin.pack.art.paint import darker, lighter
from game.builtin.pack.art.palette import SOOT
from game.builtin.pack.skins.canvas import AROUND, BACK, BOTTOM, FRONT, LEFT, RIGHT, TOP, Skin

_WHITE = 0xF2EEE4
_HOOF = 0x3E342E
_PINK = 0xE0A09A


def _shod(skin: Skin, height: float) -> None:
    skin.paint(_HOOF, skin.on("leg") & (skin.y > height - 1))


def pig() -> Pixels:
    """A pink pig with dark spots."""
    skin, hide = Skin("pig"), 0xEDADA2
    skin.paint(hide, skin.on(), grain=0.35)
    skin.paint(0x8C6864, skin.on("body") & (skin.noise(3, 4.5) > 0.75), grain=0.4)
    skin.paint(0xE48C8C, skin.on("head", cube=1), 0.5, 0)
    _shod(skin, 6)
    ear = darker(hide, 0.17)
    skin.sketch("head", FRONT, "ee....ee e......e .k....k. .k....k. b......b", k=SOOT, e=ear, b=0xE89490)
    skin.sketch("head", TOP, "ee....ee ee....ee", 6, e=ear)
    skin.sketch("head", FRONT, "n..n", 1, 1, n=0x8C4448)
    skin.sketch("body", BOTTOM, ".ee. e..e ..e.", 1, e=darker(hide, 0.25))
    return skin.pixels


def cow() -> Pixels:
    """A red and white cow with a blaze."""
    skin, coat = Skin("cow"), 0x8E5232
    skin.paint(coat, skin.on(), grain=0.55)
    white = skin.on("body") & (skin.noise(11, 6) + 0.06 * -skin.z > 0.5) | skin.on("leg") & (
        skin.y > 7 + skin.noise(2)
    )
    blaze = skin.on("head", cube=0) & (abs(skin.x) < 1 + (skin.y > 0)) & (skin.z < -2)
    skin.paint(_WHITE, white | blaze, -0.5, 0.35)
    skin.paint(_PINK, skin.on("body", cube=1) | skin.on("head", cube=3), grain=0.3)
    skin.paint(0xE6DAB4, skin.on("head", cube=1), -skin.row)
    _shod(skin, 12)
    skin.sketch("head", FRONT, "wk....kw kk....kk", 2, k=SOOT, w=_WHITE)
    skin.sketch("head", FRONT, ".n..n.", 1, 3, n=0x70403E)
    return skin.pixels


def sheep() -> Pixels:
    """A shorn, dark-faced sheep."""
    skin, dark = Skin("sheep"), 0x5A4C46
    skin.paint(0xDCC8B8, skin.on(), grain=0.9)
    skin.paint(dark, skin.on("head") | skin.on("leg") & (skin.y > 4), grain=0.4)
    _shod(skin, 12)
    skin.sketch(
        "head", FRONT, "wwwwww .w..w. ek..ke ...... ..pp.. ..kk..", w=_WHITE, e=0xE8D8A0, k=SOOT, p=0xB8847E
    )
    return skin.pixels


def wool() -> Pixels:
    """White curls, for a dye to tint."""
    skin = Skin("sheep_wool")
    skin.paint(0xF6F6F4, skin.on(), np.minimum(skin.noise(5, 1.7), 0.4) * 1.2, 0.2)
    return skin.pixels


def chicken() -> Pixels:
    """A speckled brown hen."""
    skin, plumage, horn = Skin("chicken"), 0xC88A48, 0xF0BE48
    skin.paint(plumage, skin.on("head") | skin.on("body"), grain=1.1)
    skin.paint(plumage, skin.on("wing"), -2 - 2 * (skin.column % 2) * (skin.row > 1))
    skin.paint(
        0xCC3A30, skin.on("head", cube=2) | skin.on("head", cube=0) & (skin.y < -5) & (abs(skin.x) < 1)
    )
    shank = skin.on("leg", BACK) & (skin.column == 1)
    skin.paint(horn, skin.on("head", cube=1) | shank | skin.on("leg", BOTTOM), grain=0)
    skin.sketch("head", FRONT, "k..k", 1, k=SOOT)
    return skin.pixels


def creeper() -> Pixels:
    """Moss and lichen, with a carved scowl."""
    skin, moss = Skin("creeper"), 0x58A044
    skin.paint(moss, skin.on(), 1.6 * skin.noise(1, 2.5), 1.1)
    skin.paint(0xB4D888, skin.on() & (skin.noise(4, 1.4) > 1), grain=0.5)
    skin.paint(0x2E4428, skin.on("leg") & (skin.y > 4 + skin.column % 2))
    face = "kk....kk .kk..kk. .ke..ek. ........ ..kkkk.. .kk..kk."
    skin.sketch("head", FRONT, face, 1, k=0x14200F, e=0xE89C30)
    return skin.pixels


def creeper_aura() -> Pixels:
    """Wavering arcs that tile."""
    y, x = np.indices((32, 64)) * (2 * np.pi / 32)
    arcs = np.cos(x + 2 * y + 1.3 * np.sin(2 * x) + 0.7 * np.sin(3 * y - x)).clip(0) ** 6
    return np.dstack([110 * arcs, 190 * arcs, 255 * arcs, 255 * (arcs > 0.08)]).astype(np.uint8)


def _spider_eyes(skin: Skin) -> None:
    skin.sketch("head", FRONT, ".d....d. d.e..e.d .re..er.", 2, d=0x9C2018, e=0xFF4830, r=0xC02818)


def spider(color: int, marking: int) -> Pixels:
    """Banded legs, and chevrons down the back."""
    skin = Skin("spider")
    skin.paint(color, skin.on(), grain=1.3)
    chevrons = ((skin.z + abs(skin.x)) % 4 < 1.2) & (abs(skin.x) < 4) & skin.on("body", TOP, BACK)
    skin.paint(marking, chevrons | skin.on("leg") & (skin.x % 5 < 1))
    skin.sketch("head", FRONT, "f..f f..f", 6, f=lighter(marking, 0.5))
    _spider_eyes(skin)
    return skin.pixels


def spider_eyes() -> Pixels:
    """The eyes alone, which shine."""
    skin = Skin("spider")
    _spider_eyes(skin)
    return skin.pixels


def silverfish() -> Pixels:
    """Overlapping steel plates, and bristles."""
    skin = Skin("silverfish")
    skin.paint(0x9AA2AC, skin.on("segment"), 1 - 1.2 * skin.z - 0.5 * skin.row)
    bristles = skin.on("tuft", FRONT) & (abs(skin.x) % 2 < 1) & (skin.row > abs(skin.x) / 2 + 1)
    skin.paint(0x666C78, bristles, 4 - skin.row)
    skin.sketch("segment_0", FRONT, "k.k", k=SOOT)
    return skin.pixels


def bat() -> Pixels:
    """Brown fur, and scalloped wings."""
    skin, fur = Skin("bat"), 0x6A4C3A
    skin.paint(fur, skin.on(), grain=1)
    wings = skin.on("wing") | skin.on("tip")
    skin.paint(0x463440, wings, 2.5 * ((skin.column % 3 == 0) | (skin.row == 0)), 0.3)
    skin.erase(skin.on("tip") & (skin.rows_below < abs(skin.x) * 0.6 + (skin.column % 3 != 0) - 1))
    for cube in (1, 2):
        ear = skin.on("head", cube=cube)
        skin.paint(0xB88478, ear & (skin.column == 1) & (skin.row > 1))
        skin.erase(ear & (skin.row == 0) & (skin.column != 1))
    skin.sketch("head", FRONT, "e..e .pp.", 1, e=0xF0D890, p=0xB88478)
    # The back of a wing is not drawn, but it is how this layout is told from the older one.
    skin.pixels[8:16, 22:28] = skin.pixels[8:16, 21:15:-1]
    return skin.pixels


def piglin_head() -> Pixels:
    """A boar's head with tusks and a gold earring."""
    skin, hide = Skin(heads.PIGLIN_HEAD), 0xD8987A
    skin.paint(hide, skin.on())
    skin.paint(0x6A4430, skin.on("head", TOP, BACK, cube=0) & (abs(skin.x) < 2), grain=1.4)
    skin.paint(0xE8A898, skin.on("head", cube=1), grain=0.2)
    skin.paint(_WHITE, skin.on("head", cube=2) | skin.on("head", cube=3))
    skin.paint(0xF2CC48, skin.on("left_ear", *AROUND) & (skin.row == 3))
    skin.sketch("head", FRONT, "dd....dd .wk..kw.", 2, d=darker(hide, 0.4), w=_WHITE, k=SOOT)
    skin.sketch("head", FRONT, "n..n", 1, 1, n=0x70403E)
    return skin.pixels


def dragon_head() -> Pixels:
    """Dark scales, pale horns and violet eyes."""
    skin = Skin(heads.DRAGON_HEAD)
    scales = (skin.column + skin.row // 2 * 2) % 4 + skin.row % 2
    skin.paint(0x2C2638, skin.on(), scales * 0.8 - 1)
    skin.paint(0xA8A0B0, skin.on("horns", cube=0))
    teeth = skin.on("head", FRONT, LEFT, RIGHT, cube=1) & (skin.rows_below == 0) & (skin.column % 2 == 0)
    skin.paint(_WHITE, teeth)
    skin.sketch("head", FRONT, "vv..........vv vwvv......vvwv .vvvv....vvvv.", 3, v=0xB848E8, w=0xF8E0FF)
    return skin.pixels


def wolf() -> Pixels:
    """A grey coat, darker along the back."""
    skin, coat = Skin("wolf"), 0xC4BEB6
    skin.paint(coat, skin.on(), grain=0.9)
    skin.paint(0x7E7A78, (skin.on("body") | skin.on("mane")) & (skin.z > 2), grain=1.2)
    skin.paint(0x5C5856, skin.on("head", cube=2) | skin.on("tail") & (skin.y > 6))
    skin.sketch("head", FRONT, "ek..ke", 2, k=SOOT, e=0xD8A838)
    skin.sketch("head", FRONT, ".k.", cube=1, k=SOOT)
    return skin.pixels


def squid(color: int, spots: int) -> Pixels:
    """A spotted mantle with a large eye on each side."""
    skin = Skin("squid")
    skin.paint(color, skin.on(), skin.y / 8)
    skin.paint(
        spots, skin.on("body") & (skin.noise(6, 1.8) > 0.9) | skin.on("tentacle", FRONT) & (skin.row % 3 == 0)
    )
    skin.sketch("body", FRONT, "www....www wkk....kkw wkk....kkw", 10, w=_WHITE, k=SOOT)
    return skin.pixels
