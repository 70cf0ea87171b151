"""Players, villagers, the undead, and their armour."""

import numpy as np

from game.assets.resources import Pixels
from game.builtin.pack.art.paint import darker, lighter
from game.builtin.pack.art.palette import GOLD, SOOT
from game.builtin.pack.skins.canvas import AROUND, BACK, BOTTOM, FRONT, TOP, Skin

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


def rags(shape: str, color: int) -> Pixels:
    """A tattered cloak, or trailing weed."""
    skin = Skin(shape)
    hem = 5 + 4 * skin.noise(color, 1.6)
    skin.paint(color, (skin.on("body") | skin.on("arm")) & (skin.y < hem), -skin.y / 5, 1.2)
    skin.paint(color, skin.on("head") & (skin.y < np.where(skin.z < -3.5, -7, hem - 9)), grain=1.2)
    return skin.pixels


def skeleton(bone: int, eyes: int) -> Pixels:
    """Bones, with gaps between the ribs."""
    skin = Skin("skeleton")
    skin.paint(bone, skin.on() & ~skin.on("hat"), 0.5, 0.6)
    skin.paint(
        bone, skin.on("arm") & (abs(skin.y - 4) < 0.6) | skin.on("leg") & (abs(skin.y - 5.5) < 0.5), -3.5
    )
    body, spine = skin.on("body"), (abs(skin.x) < 1) & ((skin.z > 0) | (skin.y < 6))
    gaps = (skin.y < 10) & ((skin.row % 2 == 1) | (skin.y > 7)) & skin.on("body", *AROUND)
    skin.paint(bone, body & spine, -2)
    skin.erase(gaps & ~spine)
    face = ".kk..kk. .ke..ek. ...kk... s......s .k.kk.k."
    skin.sketch("head", FRONT, face, 2, k=darker(bone, 0.82), e=eyes, s=darker(bone, 0.3))
    skin.sketch("head", FRONT, "ssssssss", 7, s=darker(bone, 0.15))
    skin.sketch("head", TOP, "..s.. ..ss. ...s.", 4, s=darker(bone, 0.3))
    return skin.pixels


def villager() -> Pixels:
    """A farmer in a straw hat and an apron."""
    skin, flesh, robe, straw = Skin("villager"), 0xC8967A, 0x5E7A52, 0xD8B860
    skin.paint(flesh, skin.on("head") | skin.on("nose"), grain=0.35)
    skin.paint(flesh, skin.on("nose"), -1.2, 0)
    skin.paint(0x6A5444, skin.on("head", *AROUND) & (skin.z > 0) & (skin.y < -3))
    skin.paint(robe, skin.on("body") | skin.on("arms") | skin.on("robe") & (skin.y < 18), -skin.y / 12)
    skin.paint(0xD8CCB0, skin.on("robe", FRONT) & (abs(skin.x) < 3) & (skin.y > 8) & (skin.y < 17))
    skin.paint(_LEATHER, skin.on("leg") | skin.on("robe", *AROUND) & (skin.row == 9))
    skin.paint(flesh, skin.on("arms", cube=0) & (abs(skin.x) < 2))
    weave = (skin.row + skin.column) % 2
    brim = skin.on("brim", FRONT) & (np.hypot(skin.x, skin.y) < 7.8)
    skin.paint(straw, skin.on("hat") & (skin.y < -7) | brim, weave)
    skin.paint(0x9C3C30, skin.on("hat", *AROUND) & (skin.row == 2))
    skin.sketch("head", FRONT, ".bb..bb. .we..ew.", 5, b=0x4A382C, w=_EYE_WHITE, e=0x3A5A8C)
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


def copper_golem(copper: int) -> Pixels:
    """Riveted plates and two lamps for eyes."""
    skin = Skin("copper_golem")
    skin.paint(copper, skin.on(), np.where(skin.edge == 0, -1.5, 0.3))
    skin.paint(copper, skin.on("head", cube=3), 2.5)
    skin.paint(copper, (skin.on("arm") | skin.on("leg")) & (skin.row % 3 == 2), -2.5)
    skin.sketch("head", FRONT, "kk..kk ek..ke", 1, k=SOOT, e=0xFFD878)
    skin.sketch("body", FRONT, "dddd .... dddd", 1, d=darker(copper, 0.45))
    return skin.pixels


def pillager() -> Pixels:
    """An ashen face over a studded jerkin."""
    skin, flesh, cloth = Skin("pillager"), 0x9CA0A0, 0x4C3440
    skin.paint(flesh, skin.on("head") | skin.on("nose") | skin.on("arm"), grain=0.35)
    skin.paint(cloth, skin.on("body", cube=0) | skin.on("arm") & (skin.y < 6))
    skin.paint(0x34484C, skin.on("leg"), -skin.y / 6)
    jerkin = skin.on("body", cube=1) & (skin.y < 13)
    skin.paint(_LEATHER, jerkin, 3 * ((skin.row % 4 == 2) & (skin.column % 3 == 1)))
    skin.sketch("head", FRONT, "bb....bb .bb..bb. .we..ew.", 3, b=SOOT, w=_EYE_WHITE, e=0x38706C)
    return skin.pixels


def enderman(*, eyes_only: bool) -> Pixels:
    """Night-black, with violet eyes that shine."""
    skin = Skin("enderman")
    if not eyes_only:
        skin.paint(0x1C1824, skin.on(), grain=1.2)
    skin.sketch("head", FRONT, "v......v .wv..vw.", 3, v=0xA840D8, w=0xE8B8FF)
    return skin.pixels


def iron_golem() -> Pixels:
    """Riveted plates, with rust and moss."""
    skin, iron = Skin("iron_golem"), 0xC8C2BA
    skin.paint(iron, skin.on(), -2.0 * (skin.row % 10 == 9), 0.4)
    skin.paint(0xA87C58, skin.on() & (skin.noise(2, 3.5) > 1.05))
    skin.paint(0x5E8034, skin.on("body") & (skin.noise(5, 3) - skin.y / 8 > 0.7), grain=1.2)
    skin.paint(iron, skin.on("head", cube=1), -2)
    skin.sketch("head", FRONT, "dddddddd .ke..ek.", 4, d=darker(iron, 0.4), k=SOOT, e=0xE85830)
    return skin.pixels
