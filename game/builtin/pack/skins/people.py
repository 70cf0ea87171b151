"""Players, zombies and their armour."""

import numpy as np

from game.assets.resources import Pixels
from game.builtin.pack.art.paint import darker, lighter
from game.builtin.pack.art.palette import GOLD
from game.builtin.pack.skins.canvas import AROUND, BACK, BOTTOM, FRONT, Skin

_EYE_WHITE = 0xF4F0E8
_LEATHER = 0x5A3C26


def _dressed(shape: str, flesh: int, hair: int, shirt: int, trousers: int) -> Skin:
    skin = Skin(shape)
    head, body, arms, legs = skin.on("head"), skin.on("body"), skin.on("arm"), skin.on("leg")
    skin.paint(flesh, head | arms, grain=0.45)
    hairline = np.interp(skin.z, (-4, -1, 1, 4), (-6.2, -5.5, -3, -1.2)) + 0.7 * skin.noise(hair)
    skin.paint(hair, head & (skin.y < hairline), grain=1.1)
    skin.paint(shirt, body | arms & (skin.y < 4), -skin.y / 9)
    skin.paint(shirt, arms & (abs(skin.y - 3.5) < 0.5), 2.5)
    skin.paint(trousers, legs | body & (skin.y > 10), -skin.y / 12)
    skin.paint(_LEATHER, legs & (skin.y > 9) | body & (abs(skin.y - 9.5) < 0.5))
    skin.paint(_LEATHER, legs & (skin.y > 11), -4)
    return skin


def player(shape: str, flesh: int, hair: int, shirt: int, scarf: int) -> Pixels:
    """A traveller with a scarf and a satchel's strap."""
    skin = _dressed(shape, flesh, hair, shirt, 0x40465A)
    skin.paint(_LEATHER, skin.on("body", FRONT, BACK) & (abs(skin.y - 5 - skin.x) < 0.8), 2)
    skin.paint(scarf, skin.on("jacket", *AROUND) & (skin.y < 2), skin.column % 2)
    skin.sketch("jacket", FRONT, ".....ss. .....ss. .....d..", 2, s=scarf, d=darker(scarf, 0.2))
    skin.sketch("body", FRONT, "gg", 9, g=GOLD)
    face = ".hh..hh. .we..ew. ...nn... ..m..m.. ...mm..."
    skin.sketch(
        "head", FRONT, face, 3, h=hair, w=_EYE_WHITE, e=0x2E5A48, n=darker(flesh, 0.1), m=darker(flesh, 0.28)
    )
    return skin.pixels


def zombie(shape: str, flesh: int, shirt: int, eyes: int) -> Pixels:
    """Sunken eyes, and clothes in rags."""
    skin = _dressed(shape, flesh, darker(flesh, 0.55), shirt, 0x4A4438)
    torn = skin.noise(7, 2.6) > 0.85
    skin.paint(flesh, (skin.on("body") | skin.on("arm") | skin.on("leg") & (skin.y < 9)) & torn, -1)
    skin.paint(flesh, skin.on("arm") & (skin.y > 8.5), -2.5)
    face = ".dd..dd. .ke..ek. ...dd... ..ktkk.. ...kkt.."
    skin.sketch("head", FRONT, face, 3, d=darker(flesh, 0.35), k=darker(flesh, 0.8), e=eyes, t=0xD8D0A8)
    return skin.pixels


def armor(color: int, *, leggings: bool, mail: bool = False) -> Pixels:
    """Plates with bright rims: the leggings, or the helmet, chestplate and boots."""
    skin = Skin("humanoid")
    y = skin.y
    if leggings:
        worn = skin.on("leg") & (y < 9) | skin.on("body", *AROUND) & (y > 8)
        rims = skin.on("leg") & (abs(y - 5.5) < 0.5) | skin.on("body") & (y < 9)
    else:
        brow = np.where(skin.z < -3.5, np.where(abs(skin.x) > 3, -2, -5), np.where(skin.z > 0, -1, -2))
        collar = (abs(skin.x) + y < 3) & (skin.z < 0)
        worn = skin.on("head") & (y < brow) | skin.on("body") & (y < 10) & ~collar
        worn |= skin.on("arm") & (y < 3) | skin.on("leg") & (y > 8)
        rims = skin.on("head") & ((y > brow - 1) | (abs(skin.x) < 1)) | skin.on("arm") & (y > 2)
        rims |= skin.on("body") & ((abs(skin.x) + y < 4.5) | (y > 9)) | skin.on("leg") & (y < 9)
        rims &= ~skin.on("", BOTTOM)
    skin.paint(color, worn, -1 - skin.row / 6, 0.4)
    if mail:
        skin.erase((skin.row + skin.column) % 2 == 1)
    skin.paint(lighter(color, 0.15), worn & rims, 0.8, 0.3)
    return skin.pixels
