"""Textures of workstations and furniture."""

from __future__ import annotations

from game.builtin.pack.art.fields import (
    ALL,
    DIAMOND,
    POSTS,
    RING,
    X,
    Y,
    bevel,
    disc,
    line,
    mirrored,
    rect,
    rows,
)
from game.builtin.pack.art.paint import (
    Recipe,
    carved,
    darker,
    fill,
    framed,
    lit,
    raised,
    sketch,
    speckled,
    transposed,
)
from game.builtin.pack.art.palette import (
    CASING,
    COBBLESTONE,
    DARK_IRON,
    DARK_OAK,
    DIAMOND_BLUE,
    GREY_STONE,
    HONEY,
    IRON,
    OAK,
    OAK_PLANKS,
    OBSIDIAN,
    PAPER,
    SMOOTH_STONE,
    SOOT,
    SOUL_FLAME,
    STICK,
    WOODS,
)
from game.builtin.pack.art.surfaces import (
    bark,
    bricks,
    cracked,
    fringe,
    metal,
    ornament,
    patches,
    pebbles,
    planks,
    polished,
    rings,
    rock,
)

_SPRUCE, _BIRCH = WOODS["spruce"].timber, WOODS["birch"].timber
_CAST_IRON = speckled(DARK_IRON, strength=0.5, across=1.2) + lit(1.5 * bevel(ALL))
_HEARTH = rect(4, 8, 12, 14) | rect(5, 7, 11, 8)
_CABINET = planks(0x7C5238) + framed(0x483024)
_STAVES = planks(_SPRUCE) + transposed()
_HOOPS = rows(3, 4, 11, 12)

_BOOKS = """
    rr.b..gg.yb.rR
    rrpbByggpybnrR
    yrpbByyypYbnyy
    rrpbByggpybnrR
    rrpbByggpybnrR
    55555555555555
    77777777777777
    ..............
    .gg.r.bB..nyy.
    pggnrybBgrnyyb
    pyynrYyygrnYYb
    pggnrybBgrnyyb
    pggnrybBgrnyyb
"""
_EMPTY_SHELVES = OAK_PLANKS + fill(darker(OAK, 0.72), rect(1, 1, 15, 15)) + raised(OAK, rect(0, 7, 16, 9), 1)
_FULL_SHELVES = _EMPTY_SHELVES + sketch(
    _BOOKS, 1, 2, OAK, r=0x9C3430, b=0x38548C, g=0x4C7838, y=0xC8A448, p=PAPER, n=0x6C4428
)


def _oven(name: str, walls: Recipe, top: Recipe) -> dict[str, Recipe]:
    front = (
        walls
        + raised(0x9C9CA0, rect(3, 6, 13, 15))
        + fill(SOOT, _HEARTH)
        + raised(SOOT, rect(4, 3, 12, 5), -3)
    )
    fire = sketch("...5.... .5.55.5. 55565555 567w7765 67www776", 4, 9, 0xE87820, w=0xFFE890)
    return {
        f"{name}_side": walls,
        f"{name}_top": top,
        f"{name}_front": front,
        f"{name}_front_on": front + fire,
    }


def _workbench(name: str, wood: int, top: Recipe, tools: Recipe, side: str = "side") -> dict[str, Recipe]:
    body = planks(wood) + raised(darker(wood, 0.4), POSTS | (Y < 3), 1.5)
    return {f"{name}_top": top, f"{name}_{side}": body + tools}


def _hive(name: str, body: Recipe) -> dict[str, Recipe]:
    front = body + raised(SOOT, rect(5, 8, 11, 10), -2)
    honey = raised(HONEY, rect(5, 9, 11, 11) | rect(6, 11, 7, 14) | rect(9, 11, 10, 13))
    return {f"{name}_side": body, f"{name}_front": front, f"{name}_front_honey": front + honey}


def _campfire_log(embers: int) -> Recipe:
    ash = speckled(0x38363C, Y > 7, 1.5) + patches(embers, 0.25, 0.7, Y > 4)
    return bark(WOODS["oak"].bark) + transposed() + ash + raised(OAK, rect(0, 4, 4, 8))


TEXTURES = {
    **_oven("furnace", CASING, CASING),
    **_oven(
        "smoker",
        COBBLESTONE + raised(WOODS["oak"].bark, POSTS | (Y < 2)),
        CASING + raised(SOOT, RING > 4, -2),
    ),
    **_oven("blast_furnace", bricks(0x6C6C70) + framed(DARK_IRON, 2), metal(0x58585C)),
    **_workbench(
        "crafting_table",
        OAK,
        raised(0xB4844C) + carved((RING > 2) & ((X % 3 == 0) | (Y % 3 == 0))) + framed(darker(OAK, 0.45), 2),
        sketch(
            "6666..ss. 5555..ss. .s....76. .s....765 .s....76. .s....765 ......76.",
            3,
            5,
            0xA8AAB0,
            s=0x5C3C20,
        ),
    ),
    **_workbench(
        "fletching_table",
        _BIRCH,
        polished(_BIRCH) + fill(STICK, line(4, 11, 11, 4)),
        fill(STICK, line(4, 12, 11, 5)) + fill(PAPER, rect(3, 11, 6, 14)),
    ),
    **_workbench(
        "smithing_table",
        0x6C3428,
        metal(0x3C3E4C),
        raised(IRON, rect(5, 6, 11, 9)) + fill(STICK, rect(7, 9, 9, 14)),
    ),
    **_workbench(
        "cartography_table",
        DARK_OAK,
        planks(DARK_OAK) + raised(PAPER, RING > 1, 1) + patches(0x78A8C8, 0.4, 1.6, RING > 2),
        raised(PAPER, rect(4, 5, 12, 12), 1),
        "side1",
    ),
    **_workbench("loom", OAK, OAK_PLANKS + raised(PAPER, rect(2, 5, 14, 9)), Recipe()),
    "loom_front": OAK_PLANKS
    + fill(SOOT, RING > 1)
    + fill(PAPER, (RING > 1) & (X % 2 == 0))
    + raised(0xAA302A, rect(2, 10, 14, 14)),
    "bookshelf": _FULL_SHELVES,
    "chiseled_bookshelf_empty": _EMPTY_SHELVES,
    "chiseled_bookshelf_occupied": _FULL_SHELVES,
    "chiseled_bookshelf_side": OAK_PLANKS + framed(OAK),
    "barrel_side": _STAVES + raised(DARK_IRON, _HOOPS),
    "barrel_bottom": planks(_SPRUCE) + framed(darker(_SPRUCE, 0.3), 2),
    "barrel_top": planks(_SPRUCE) + framed(darker(_SPRUCE, 0.3), 2) + raised(DARK_IRON, RING > 6),
    "barrel_top_open": raised(darker(_SPRUCE, 0.7)) + framed(darker(_SPRUCE, 0.3), 2),
    "composter_side": planks(0x906034) + framed(0x6C4424),
    "composter_compost": speckled(0x543C1C, strength=1.4) + pebbles(0x64782C, 3),
    "composter_ready": speckled(0x543C1C, strength=1.4) + patches(0xE0DCD0, 0.25, 0.5),
    "jukebox_side": _CABINET + carved((RING > 2) & (X % 2 == 0)),
    "jukebox_top": _CABINET + raised(SOOT, rect(3, 7, 13, 9), -2),
    "note_block": _CABINET + fill(SOOT, rect(8, 4, 9, 11) | rect(8, 4, 11, 6) | rect(5, 9, 9, 12)),
    "anvil": _CAST_IRON,
    **{
        f"{wear}anvil_top": metal(0x56585E, rivets=False) + cracked(2 * n)
        for n, wear in enumerate(("", "chipped_", "damaged_"))
    },
    "cauldron_side": _CAST_IRON + carved(Y == 2),
    "cauldron_inner": speckled(darker(DARK_IRON, 0.3)),
    "hopper_outside": _CAST_IRON,
    "hopper_inside": speckled(darker(DARK_IRON, 0.3)) + raised(SOOT, RING > 5, -2),
    "grindstone_side": rings(0x929294),
    "stonecutter_side": rock(GREY_STONE) + raised(_SPRUCE, POSTS | rows(7, 8)),
    "stonecutter_top": SMOOTH_STONE + carved(rect(1, 7, 15, 9)),
    "stonecutter_saw": fill(
        IRON, disc(8, 16, 6) | disc(8, 16, 7.2) & ((X + Y) % 2 == 0), -2.0 * disc(8, 16, 3)
    ),
    "brewing_stand_base": rock(0x747070),
    "brewing_stand": raised(0xE0B038, rect(7, 2, 9, 16))
    + fill(DARK_IRON, mirrored(line(6, 4, 3, 3, 3, 6)))
    + sketch(".ww. .ww. w66w 6555 5554 .44.", 1, 8, 0xD04868, w=0xC4E0E8),
    "enchanting_table_top": raised(0xA42830) + raised(DIAMOND_BLUE, DIAMOND > 11) + ornament(0),
    "enchanting_table_side": OBSIDIAN
    + fringe(0xA42830, 8)
    + raised(DIAMOND_BLUE, mirrored(rect(0, 4, 3, 7))),
    "lodestone_side": polished(0x88888C) + raised(DARK_IRON, rect(0, 6, 16, 10)),
    "lodestone_top": polished(0x98989C) + ornament(1),
    "beacon": fill(0x78E4DC, tone=RING / 2 - 1.5),
    "flower_pot": speckled(0x985038, strength=0.5) + lit(2.0 * (Y == 10) - 2.0 * (Y == 12)),
    "cake_top": speckled(0xF4ECE4, strength=0.3) + pebbles(0xDC2830, 3),
    "cake_side": speckled(0xB86830) + fringe(0xF4ECE4, 11),
    "cake_inner": speckled(0x84482C) + fill(0xF4ECE4, Y < 10) + fill(0xDC4850, Y == 12),
    "campfire_log": _campfire_log(0x505058),
    "campfire_log_lit": _campfire_log(0xF08422),
    "soul_campfire_log_lit": _campfire_log(SOUL_FLAME),
    **_hive("beehive", planks(0xBC9858) + framed(0x94703C)),
    **_hive("bee_nest", speckled(0xDCAC48, across=2) + lit(-3.0 * (Y % 4 == 3))),
    "beehive_end": planks(0xBC9858) + framed(0x94703C),
    "bee_nest_top": rings(0xDCAC48),
    "item_frame": speckled(0x8C5434) + lit(-1.0 * (RING < 4)),
    "glow_item_frame": speckled(0x58B49C) + lit(-1.0 * (RING < 4)),
}
