"""Textures that come in sets: one for each wood, each dye, or each age of copper."""

from __future__ import annotations

from collections.abc import Iterator

from game.builtin.pack.art.fields import (
    ALL,
    DIAMOND,
    POSTS,
    RADIUS,
    RAILS,
    RING,
    RUNGS,
    SLATS,
    Mask,
    X,
    Y,
    bevel,
    columns,
    grown,
    rect,
    rows,
)
from game.builtin.pack.art.paint import (
    Recipe,
    darker,
    erased,
    fill,
    framed,
    lighter,
    lit,
    mix,
    raised,
    sketch,
    speckled,
    transposed,
)
from game.builtin.pack.art.palette import (
    COPPERS,
    DARK_IRON,
    DYE_COLORS,
    FLAME,
    GOLD,
    IRON,
    REDSTONE,
    SOUL_FLAME,
    STICK,
    WOODS,
    Wood,
)
from game.builtin.pack.art.surfaces import (
    bark,
    bricks,
    glass,
    glazed,
    metal,
    ornament,
    patches,
    planks,
    rings,
    tiles,
    wool,
)

Textures = Iterator[tuple[str, Recipe]]

_COPPER_FLAME = 0x88E878
_FOUR_PANES = (RING > 2) & ~columns(7, 8) & ~rows(7, 8)
_WINDOWS = {
    "oak": _FOUR_PANES,
    "jungle": RADIUS < 4.2,
    "acacia": (RING > 2) & SLATS.T,
    "cherry": DIAMOND < 6,
    "bamboo": (RING > 2) & (X % 3 > 0) & (Y % 3 > 0),
}
_BIRCH_MARKS = (
    rect(1, 2, 5, 3) | rect(9, 5, 12, 6) | rect(13, 10, 16, 11) | rect(4, 9, 6, 10) | rect(6, 13, 10, 14)
)
_LANTERN = """
    .5665.
    .4444.
    566654
    4gGGg3
    4GwwG3
    4GwwG3
    4gGGg3
    4gggg3
    444433
    555554
    566654
    565554
    565554
    555554
    444444
"""


def _window(color: int, opening: Mask) -> Recipe:
    return fill(color, grown(opening), -2) + erased(opening)


def _door(name: str, color: int, leaf: Recipe, opening: Mask) -> Textures:
    """The hinges are on the left. Without an opening, a door has a panel in its place."""
    stiles, hinges = POSTS, rect(0, 4, 3, 6)
    upper = leaf + raised(color, stiles | (Y < 2) | (Y > 13), 1.3) + _window(color, opening)
    lower = leaf + raised(color, stiles | (Y < 1) | (Y > 13), 1.3)
    yield (
        f"{name}_door_top",
        upper + raised(DARK_IRON, hinges) + raised(darker(GOLD, 0.15), rect(12, 14, 14, 16)),
    )
    yield f"{name}_door_bottom", lower + raised(DARK_IRON, hinges[::-1])
    yield f"{name}_trapdoor", leaf + raised(color, RING < 2, 1.3) + _window(color, opening)


def _wood(name: str, wood: Wood) -> Textures:
    log = {"crimson": "crimson_stem", "warped": "warped_stem", "bamboo": "bamboo_block"}.get(
        name, f"{name}_log"
    )
    boards, bare = planks(wood.timber), speckled(wood.timber, ALL, 0.6, 0.4, 3)
    trunks = {
        "birch": speckled(wood.bark, ALL, 0.45, 1.6, 0.5) + speckled(0x4A443C, _BIRCH_MARKS, 1.5),
        "bamboo": planks(wood.bark) + transposed(),
        "crimson": bark(wood.bark) + patches(0xB42830, 0.1, 0.6),
        "warped": bark(wood.bark) + patches(0x1C9C90, 0.1, 0.6),
    }
    yield f"{name}_planks", boards
    yield log, trunks.get(name, bark(wood.bark))
    yield f"{log}_top", rings(wood.timber) + speckled(wood.bark, RING == 0, 1)
    yield f"stripped_{log}", bare
    yield f"stripped_{log}_top", rings(wood.timber) + lit(-1.0 * (RING == 0))
    leaf = bare + lit(-1.0 - 1.8 * (X % 4 == 1))
    yield from _door(name, wood.timber, leaf, _WINDOWS.get(name, ~ALL))


def _candle(name: str, color: int) -> Textures:
    wax = fill(color, rect(0, 6, 2, 16), 1.0 - 2 * X + (Y < 10))
    yield name, wax + fill(0x342C28, rect(0, 5, 1, 6))
    yield f"{name}_lit", wax + fill(lighter(color, 0.5), rect(0, 6, 2, 9)) + fill(FLAME, rect(0, 5, 1, 6))


def _dyed(name: str, color: int) -> Textures:
    yield f"{name}_wool", wool(color)
    yield f"{name}_concrete", speckled(darker(color, 0.08), strength=0.24, across=1.2, down=1.2)
    yield f"{name}_concrete_powder", speckled(lighter(color, 0.1), strength=0.6, across=0.3, down=0.3)
    yield f"{name}_terracotta", speckled(darker(mix(color, 0xA8684C, 0.42), 0.12), strength=0.34, across=1.2)
    yield f"{name}_glazed_terracotta", glazed(color)
    yield f"{name}_stained_glass", glass(color, 110)
    yield f"{name}_stained_glass_pane_top", fill(color, alpha=200)
    yield f"{name}_shulker_box", raised(color)
    yield from _candle(f"{name}_candle", color)


def _lantern(color: int, flame: int) -> Recipe:
    handle = raised(color, rect(11, 1, 14, 12) & ~((X == 12) & (Y % 5 > 1)), 1)
    return sketch(_LANTERN, 0, 0, color, g=flame, w=lighter(flame, 0.75)) + handle


def _ironwork(name: str, color: int, chain: int) -> Textures:
    bars = (X % 5 == 2) | (X % 5 == 3)
    yield (
        f"{name}_bars",
        fill(color, (Y % 8 == 3), -3) + fill(color, bars, 1.0 - 3 * (X % 5 == 3) + (Y % 8 == 3)),
    )
    links = (X < 6) & ((Y + X // 3 * 4) % 8 < 6) & ~((X % 3 == 1) & ((Y + X // 3 * 4 - 1) % 8 < 4))
    yield f"{name}_chain", raised(chain, links)
    yield from _door(name, color, metal(color, rivets=False) + lit(-1.0 * ALL), _FOUR_PANES)


def _copper(age: str, color: int) -> Textures:
    patina = patches(
        mix(color, COPPERS["oxidized_"] if age == "exposed_" else COPPERS[""], 0.4), 0.15, 1, RING > 0
    )
    plate = metal(color) + patina
    yield f"{age}copper" if age else "copper_block", plate
    yield f"{age}cut_copper", tiles(color)
    yield f"{age}chiseled_copper", metal(color, rivets=False) + ornament(2)
    yield (
        f"{age}copper_grate",
        metal(color, rivets=False) + erased(SLATS.T & SLATS),
    )
    yield f"{age}copper_lantern", _lantern(color, _COPPER_FLAME)
    yield f"{age}lightning_rod", raised(color, rect(0, 0, 2, 16), 1) + raised(color, rect(0, 0, 4, 4))
    for state, glow in (("", darker(color, 0.5)), ("_lit", 0xFFD890)):
        bulb = plate + raised(glow, RING > 3, -1) + fill(color, (DIAMOND == 4) & (RING > 3))
        yield f"{age}copper_bulb{state}", bulb
        yield f"{age}copper_bulb{state}_powered", bulb + fill(REDSTONE, RING == 7)
    yield from _ironwork(f"{age}copper", color, color)


def _torch(flame: int, core: int = 0xFFF8D8) -> Recipe:
    return sketch("cc Ff 32 64 64 54 64 54 53 43", 7, 6, STICK, c=mix(flame, core, 0.7), f=flame)


TEXTURES = {
    **{name: recipe for wood in WOODS.items() for name, recipe in _wood(*wood)},
    **{name: recipe for dye in DYE_COLORS.items() for name, recipe in _dyed(*dye)},
    **{name: recipe for copper in COPPERS.items() for name, recipe in _copper(*copper)},
    **dict(_ironwork("iron", darker(IRON, 0.1), DARK_IRON)),
    **dict(_candle("candle", 0xE8CC9C)),
    "white_terracotta": speckled(0xE6D0BA, strength=0.3, across=1.2, down=1.2),  # Plaster, for houses.
    "bamboo_mosaic": bricks(WOODS["bamboo"].timber),
    "shulker_box": raised(0x946494),
    "glass": glass(0xC4E0E8, 0),
    "glass_pane_top": speckled(0xB4D4DC, strength=0.4),
    "tinted_glass": glass(0x342C3C, 170),
    "lantern": _lantern(DARK_IRON, FLAME),
    "soul_lantern": _lantern(DARK_IRON, SOUL_FLAME),
    "torch": _torch(FLAME),
    "soul_torch": _torch(SOUL_FLAME),
    "copper_torch": _torch(_COPPER_FLAME),
    "redstone_torch": _torch(REDSTONE, 0xFF8060),
    "redstone_torch_off": _torch(0x581410, 0x681C14),
    "lever": _torch(0x747478, 0x909094),
    "end_rod": fill(0xF8F0E4, rect(0, 0, 2, 16), -1.0 * X) + raised(0x9C8C9C, rect(2, 0, 6, 7)),
    "ladder": raised(STICK, RAILS, 1) + raised(WOODS["oak"].timber, RUNGS, 1.5),
    "scaffolding_top": planks(WOODS["bamboo"].timber) + framed(0xB09440, 2),
    "scaffolding_side": speckled(0xC4A84C, down=2) + lit(bevel(ALL) - 2 * (Y % 8 == 5)),
}
