"""Chests, beds, signs and the other blocks that a block-entity renderer draws."""

import numpy as np

from game.assets.resources import Pixels
from game.assets.shapes import furniture
from game.assets.shapes.shape import Shape
from game.builtin.pack.art.fields import Field
from game.builtin.pack.art.paint import darker, toned
from game.builtin.pack.art.palette import DARK_IRON, GOLD, SOOT, WOODS, Wood
from game.builtin.pack.skins.canvas import AROUND, BACK, BOTTOM, FRONT, TOP, Skin

_CLAY = 0xA85E42
_LINEN = 0xECE8DE
_OAK = WOODS["oak"].timber


def boards(skin: Skin, across: Field, width: int) -> Field:
    """The tones of boards that lie side by side along `across`."""
    board = across // width
    return np.asarray(np.sin(board * 2.4) * 0.7 - 2.2 * (across % width < 1) + 0.4 * skin.noise(9, 3))


def chest(half: str, wood: int, bands: int, lock: int) -> Pixels:
    """Boards within a metal frame. The frame leaves out the side where two halves join."""
    skin = Skin(furniture.CHESTS[half])
    box = skin.on("bottom") | skin.on("lid", cube=0)
    skin.paint(wood, box, boards(skin, np.where(skin.on("", TOP, BOTTOM), skin.row, skin.y + 2), 4), 0.45)
    outward = {"single": abs(skin.x - 8) + 8, "left": skin.x, "right": 16 - skin.x}[half]
    seam = (half != "single") & (outward < 1) & (skin.row > 0) & (skin.rows_below > 0)
    skin.paint(bands, box & (skin.edge == 0) & ~seam, 0.5, 0.5)
    strap = box & (abs(outward - 11.5) < 0.5)
    skin.paint(bands, strap, 1 + 3 * (skin.row % 4 == 2), 0)
    skin.paint(lock, skin.on("lid", cube=1), 1 - 5 * (skin.row == 1), 0)
    return skin.pixels


def bed(color: int) -> Pixels:
    """A quilt with a turned-down sheet and a pillow, on an oak frame."""
    pixels = []
    for part, shape in furniture.BEDS.items():
        skin = Skin(shape)
        skin.paint(_OAK, skin.on(), -1)
        bedding = skin.on(part) & (skin.z < 4)
        quilting = ((skin.x + skin.y) % 8 < 1) | ((skin.x - skin.y) % 8 < 1)
        skin.paint(color, bedding, -1.3 * quilting * (skin.z == 0) - skin.z / 3, 0.3)
        if part == "head":
            pillow = (abs(skin.x - 8) < 6) & (abs(skin.y - 4) < 3)
            skin.paint(_LINEN, bedding & (skin.y < 11), np.where(pillow | (skin.y > 9), 0, -2.2), 0.2)
        pixels.append(skin.pixels)
    return np.maximum(*pixels)


def sign(wood: Wood) -> Pixels:
    """A plain board, so that text reads well, on a post with its bark on."""
    skin = Skin(furniture.SIGN)
    skin.paint(wood.timber, skin.on("board"), 0.7 - 1.6 * (skin.edge == 0) - 0.8 * (skin.row % 4 == 3), 0.3)
    skin.paint(wood.bark, skin.on("stick"), grain=1.2)
    return skin.pixels


def hanging_sign(wood: Wood) -> Pixels:
    """A board on chains, straight or slanting."""
    skin = Skin(Shape([*furniture.WALL_HANGING_SIGN.parts, furniture.ATTACHED_HANGING_SIGN.parts[-1]]))
    skin.paint(wood.timber, skin.on("board"), 0.7 - 2 * (skin.edge == 0), 0.3)
    skin.paint(wood.bark, skin.on("plank"), grain=1.2)
    links = skin.on("chain_") & ((skin.column == 1) == (skin.row % 3 != 1))
    slants = skin.on("chains") & (abs(abs(skin.x) - skin.row * 0.8 - 0.8) < 0.8)
    skin.paint(DARK_IRON, links | slants, 2 * (skin.row % 2), 0)
    return skin.pixels


def shulker_box(color: int) -> Pixels:
    """A ribbed shell. The lid's skirt is cut away where the base's teeth rise into it."""
    skin = Skin(furniture.SHULKER_BOX)
    rings = np.where(skin.on("", TOP, BOTTOM), skin.edge % 3 == 2, skin.row % 4 == 3)
    skin.paint(color, skin.on("lid"), 0.7 - 1.6 * rings, 0.35)
    skin.paint(color, skin.on("base"), -1.8 - 1.3 * rings, 0.35)
    teeth = abs(skin.column - 7.5) < 4
    skin.erase(skin.on("lid", *AROUND) & (skin.row >= 8) & teeth)
    skin.erase(skin.on("base", *AROUND) & (skin.row < 4) & ~teeth)
    dweller = Skin("shulker")
    head = dweller.on("head")
    dweller.paint(0xE0E0A0, head)
    dweller.sketch("head", FRONT, "k..k", 3, k=0x282430)
    skin.pixels[head] = dweller.pixels[head]
    return skin.pixels


def bell() -> Pixels:
    """Polished brass with a band."""
    skin = Skin(furniture.BELL)
    skin.paint(GOLD, skin.on(), 1.5 * (skin.column == 1) - 2 * (abs(skin.y + 3.5) < 0.5) - 1, 0.3)
    skin.paint(darker(GOLD, 0.6), skin.on("", TOP, cube=1) & (skin.edge > 0))
    return skin.pixels


def conduit() -> Pixels:
    """A shell around a blue heart."""
    skin = Skin(furniture.CONDUIT)
    skin.paint(0xB09A78, skin.on(), -3 * (skin.edge == 1), 1.2)
    skin.paint(0x48B8D8, skin.on() & (skin.edge == 2))
    return skin.pixels


def conduit_cage() -> Pixels:
    """The shell's corners, drawn apart."""
    skin = Skin(furniture.CONDUIT_CAGE)
    skin.paint(0xB09A78, skin.on() & (abs(skin.points).min(axis=-1) > 1) & (skin.edge < 2), grain=1.2)
    return skin.pixels


def conduit_eye(*, is_open: bool) -> Pixels:
    """A blue heart, with a gold iris or a shut lid."""
    skin = Skin(furniture.CONDUIT_EYE)
    out = np.hypot(skin.x, skin.y)
    skin.paint(0x48B8D8, skin.on() & (out < 4), 2 - out)
    skin.paint(GOLD if is_open else 0x205878, skin.on() & (out < 2.6) & (is_open | (abs(skin.y - 0.5) < 0.5)))
    skin.paint(SOOT, skin.on() & (out < 1) & is_open)
    return skin.pixels


def conduit_wind() -> Pixels:
    """A few streaks of a current."""
    skin = Skin(furniture.CONDUIT_WIND)
    skin.paint(0xB8E8F0, skin.on("", *AROUND) & (skin.row % 5 == 2) & ((skin.column + skin.row) % 16 < 5))
    return skin.pixels


def pot_base() -> Pixels:
    """The neck, shoulders and foot of a clay pot."""
    skin = Skin(furniture.POT)
    skin.paint(_CLAY, skin.on(), -0.8 * (skin.edge % 3 == 2), 0.4)
    skin.paint(
        darker(_CLAY, 0.65), skin.on("neck", TOP, BOTTOM, cube=0) & (skin.edge > 1) & ~skin.on("neck", cube=1)
    )
    return skin.pixels


def pot_side(emblem: str = "") -> Pixels:
    """Clay with two painted bands, and between them a symmetric figure that its name decides."""
    skin = Skin(furniture.POT_SIDES[0])
    skin.paint(_CLAY, skin.on(), grain=0.4)
    skin.paint(
        0xD8B080,
        skin.on() & (abs(skin.y - 8) > 5) & (abs(skin.y - 8) < 7),
        -3 * ((skin.row + skin.column) % 2),
    )
    if emblem:
        half = np.random.default_rng(list(emblem.encode())).random((8, 4)) < 0.5
        skin.pixels[4:12, 4:12][np.hstack([half, half[:, ::-1]])] = (*darker(_CLAY, 0.6).to_bytes(3), 255)
    return skin.pixels


def book() -> Pixels:
    """Written pages in a blue binding with gold corners."""
    skin = Skin(furniture.BOOK)
    covers = skin.on("lid") | skin.on("seam")
    skin.paint(0x3C4C8C, covers)
    skin.paint(GOLD, covers & (skin.edge == 0) & (abs(skin.y) > 3))
    skin.paint(0xF0E4C0, skin.on("page"), grain=0.2)
    writing = skin.on("page", FRONT, BACK) & (skin.edge > 0) & (skin.row % 2 == 1) & (skin.noise(8) > -0.5)
    skin.paint(0x8C7C68, writing)
    return skin.pixels


def banner_base() -> Pixels:
    """Bare cloth on its pole."""
    skin = Skin(Shape([*furniture.BANNER_POLE.parts, *furniture.BANNER_FLAG.parts], (64, 64)))
    skin.paint(_OAK, skin.on(), -1.5)
    skin.paint(_LINEN, skin.on("flag"))
    return skin.pixels


def beacon_beam() -> Pixels:
    """Soft streaks of white."""
    y, x = np.indices((16, 16)) * (2 * np.pi / 16)
    return toned(0xF4F8FA, 0.8 * np.sin(2 * x + np.sin(y)) + 0.5 * np.sin(y + 3 * x) - 0.6)


def end_portal() -> Pixels:
    """Stars in the dark."""
    rng = np.random.default_rng(0)
    pixels = np.full((256, 256, 4), (3, 3, 5, 255), np.uint8)
    stars = rng.random((256, 256)) < 0.012
    pixels[stars, :3] = rng.integers(70, 256, (stars.sum(), 1))
    return pixels
