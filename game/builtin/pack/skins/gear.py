"""Armour stands, shields, vehicles and paintings."""

import numpy as np

from game.assets.resources import Pixels
from game.assets.shapes import gear
from game.assets.shapes.cube import PIXELS_PER_BLOCK
from game.assets.shapes.paintings import PAINTING_SIZES
from game.assets.shapes.shape import Shape
from game.builtin.pack.art.paint import darker, toned
from game.builtin.pack.art.palette import DARK_IRON, GOLD, GREY_STONE, IRON, STICK, WOODS, Wood
from game.builtin.pack.skins.canvas import FRONT, Skin
from game.builtin.pack.skins.furnishings import boards

_OAK = WOODS["oak"].timber
# A landscape's sky, sun and hills.
_MOODS = (
    (0x8CBCE8, 0xFFF4C0, 0x5C9848),
    (0xF0A060, 0xFFE8A0, 0x7C4868),
    (0x28305C, 0xE8ECF4, 0x305058),
    (0xD8E0D0, 0xE86848, 0xC8A058),
)


def armor_stand() -> Pixels:
    """Sticks on a stone slab."""
    skin = Skin(gear.ARMOR_STAND)
    skin.paint(_OAK, skin.on())
    for (
        limb
    ) in gear.ARMOR_STAND.parts:  # A skin leaves out mirrored cubes, but these have texels of their own.
        if (cube := limb.cubes[0]).mirror:
            u, v = map(int, cube.uv)
            skin.pixels[v : v + 14, u : u + 8] = skin.pixels[:14, 24:32]
    skin.paint(GREY_STONE, skin.on("base_plate"), 1.5)
    return skin.pixels


def shield() -> Pixels:
    """Upright boards with an iron rim and boss."""
    skin = Skin(gear.SHIELD)
    skin.paint(_OAK, skin.on(), boards(skin, skin.x, 3) - 1)
    boss = skin.on("plate", FRONT) & (np.hypot(skin.x, skin.y) < 2.2)
    skin.paint(IRON, skin.on("plate") & (skin.edge == 0) | boss, -2)
    return skin.pixels


def minecart() -> Pixels:
    """Riveted iron with a bright rim."""
    skin = Skin(gear.MINECART)
    rivets = (skin.edge == 1) & (skin.column % 3 == 1)
    skin.paint(0x787C84, skin.on(), 3.0 * rivets, 0.4)
    skin.paint(DARK_IRON, skin.on("bottom"))
    skin.paint(IRON, skin.on("wall") & (skin.y < -8), -2, 0.3)
    return skin.pixels


def boat(shape: Shape, wood: Wood) -> Pixels:
    """Boards from bow to stern."""
    skin = Skin(shape)
    skin.paint(wood.timber, skin.on(), boards(skin, skin.row + 1, 3), 0.45)
    skin.paint(STICK, skin.on("paddle"))
    skin.paint(0xB07C3E, skin.on("chest"))
    skin.paint(DARK_IRON, skin.on("chest") & (skin.edge == 0))
    skin.paint(GOLD, skin.on("chest_lock"))
    return skin.pixels


def painting(name: str) -> Pixels:
    """A framed landscape that its name decides."""
    rng = np.random.default_rng(list(name.encode()))
    width, height = (side * PIXELS_PER_BLOCK for side in PAINTING_SIZES[name])
    y, x = np.indices((height, width))
    sky, sun, hills = _MOODS[rng.integers(len(_MOODS))]
    pixels = toned(sky, 4 * y / height - 1)
    pixels[np.hypot(x - rng.uniform(0.2, 0.8) * width, y - 0.3 * height) < min(width, height) / 8, :3] = [
        *sun.to_bytes(3)
    ]
    for nearness in range(3):
        ridge = height * (
            0.5 + 0.15 * nearness + 0.08 * np.sin(x * rng.uniform(4, 9) / width + rng.uniform(0, 7))
        )
        pixels[y > ridge] = toned(darker(hills, 0.2 * nearness), rng.normal(0, 0.5, y.shape))[y > ridge]
    frame = np.minimum.reduce([x, y, width - 1 - x, height - 1 - y]) == 0
    pixels[frame] = toned(STICK, rng.normal(-1, 0.6, y.shape))[frame]
    return pixels


def painting_back() -> Pixels:
    """Bare boards."""
    rows, _ = np.indices((PIXELS_PER_BLOCK, PIXELS_PER_BLOCK))
    return toned(_OAK, -1.0 - 2 * (rows % 4 == 3))


def creeper_aura() -> Pixels:
    """Wavering arcs that tile."""
    y, x = np.indices((32, 64)) * (2 * np.pi / 32)
    arcs = np.cos(x + 2 * y + 1.3 * np.sin(2 * x) + 0.7 * np.sin(3 * y - x)).clip(0) ** 6
    return np.dstack([110 * arcs, 190 * arcs, 255 * arcs, 255 * (arcs > 0.08)]).astype(np.uint8)
