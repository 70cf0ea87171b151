"""Textures of soil, stone, ores and masonry."""

from __future__ import annotations

from collections.abc import Iterator

from game.builtin.pack.art.fields import ALL, RADIUS, RING, X, Y, bevel, disc, line, mirrored, noise, rect
from game.builtin.pack.art.paint import (
    Recipe,
    carved,
    darker,
    fill,
    framed,
    lighter,
    lit,
    raised,
    speckled,
    transposed,
    veiled,
)
from game.builtin.pack.art.palette import (
    COBBLESTONE,
    DIAMOND_BLUE,
    DIRT,
    GOLD,
    GREY_STONE,
    IRON,
    MOSS,
    OBSIDIAN,
    REDSTONE,
    SMOOTH_STONE,
    SNOW,
    STONE,
    TINTED,
)
from game.builtin.pack.art.plant_brushes import turf
from game.builtin.pack.art.surfaces import (
    GLINTS,
    bark,
    bricks,
    cobbles,
    cracked,
    crystal,
    fringe,
    metal,
    ore,
    ornament,
    patches,
    pebbles,
    polished,
    rings,
    rock,
    tiles,
)

_DEEPSLATE_GREY, _BLACKSTONE_GREY, _TUFF_GREY = 0x505058, 0x342E38, 0x6E7068
_NETHER_BRICK, _QUARTZ, _PURPUR, _RESIN, _PATH = 0x3C1E24, 0xE8E2DA, 0xA87CAA, 0xD8681E, 0xB69660

_DEEPSLATE = rock(_DEEPSLATE_GREY, 2.4, 0.5, relief=1.4)
_NETHERRACK = rock(0x74302E, 0.9, 0.8, relief=1.5)
_BLACKSTONE = rock(_BLACKSTONE_GREY, 1.2, relief=1.6)
_SAND = speckled(0xE0D0A2, strength=0.36, across=0.45, down=0.45)
_GRAVEL = cobbles(0x8A8482, 5, joints=0x726C6C) + pebbles(0xA89888, 3)
_ICE = rock(0x98BCF4, 2, 2, relief=0.6) + fill(0xD0E4FC, GLINTS)
_STONE_BRICKS = bricks(GREY_STONE, 16, 8)
_SOUL_SOIL = rock(0x524032, 1, 1.4, relief=1.3)

_ORES = {
    "coal": 0x2E2E34,
    "iron": 0xD8AC8C,
    "copper": 0xDA7A4C,
    "gold": GOLD,
    "redstone": REDSTONE,
    "lapis": 0x2854C0,
    "diamond": DIAMOND_BLUE,
    "emerald": 0x30CC68,
}

_SOIL = {
    "dirt": DIRT,
    "coarse_dirt": DIRT + patches(0x64482F, 0.25, 0.6) + pebbles(0x86807A, 3),
    "rooted_dirt": DIRT
    + fill(0xB8946C, line(1, 2, 5, 5, 4, 9) | line(10, 7, 12, 11, 15, 12) | line(9, 0, 11, 3)),
    "grass_block_top": turf(TINTED),
    "grass_block_side": DIRT + fringe(0x68A040),
    "grass_block_side_overlay": fringe(TINTED),
    "grass_block_snow": DIRT + fringe(SNOW),
    "dirt_path_top": speckled(_PATH, strength=0.55, across=0.8, down=0.8) + pebbles(0xC4AA7A),
    "dirt_path_side": DIRT + fringe(_PATH, 3.5),
    "farmland": speckled(0x8A6040) + lit(1.0 * (Y % 4 == 0) - 3.0 * (Y % 4 == 3)),
    "farmland_moist": speckled(0x644228) + lit(1.0 * (Y % 4 == 0) - 3.0 * (Y % 4 == 3)),
    "podzol_top": turf(0x664420) + patches(0x8A5E26, 0.2, 0.5),
    "podzol_side": DIRT + fringe(0x664420, 3),
    "mycelium_top": turf(0x74666E) + pebbles(0x9C8C9C, 3),
    "mycelium_side": DIRT + fringe(0x74666E),
    "moss_block": turf(MOSS),
    "pale_moss_block": turf(0x727A6E),
    "mud": rock(0x403C40, 1.6, 1.1),
    "packed_mud": speckled(0x926E52) + pebbles(0xB4946A, 3),
    "clay": rock(0xA2A8B6, 1.6, 1.2, relief=0.6),
    "sand": _SAND,
    "red_sand": speckled(0xC06A28, strength=0.55, across=0.4, down=0.3),
    "gravel": _GRAVEL,
    **{f"suspicious_sand_{n}": _SAND + patches(0xBCA674, 0.1 + n / 10, 0.7) for n in range(4)},
    **{f"suspicious_gravel_{n}": _GRAVEL + patches(0x625C5C, 0.1 + n / 10, 0.7) for n in range(4)},
    "snow": speckled(SNOW, strength=0.32, across=1.2, down=0.7),
    "powder_snow": speckled(SNOW, strength=0.42),
    "ice": _ICE + veiled(190),
    **{f"frosted_ice_{n}": _ICE + cracked(n + 1) + veiled(190) for n in range(4)},
    "packed_ice": _ICE,
    "blue_ice": rock(0x74A6F6, 2, 2, relief=0.7) + fill(0xA8CCFC, GLINTS),
    "soul_soil": _SOUL_SOIL,
    "soul_sand": _SOUL_SOIL + carved(mirrored(rect(2, 3, 3, 5) | rect(5, 3, 6, 5) | rect(3, 7, 5, 10))),
    "crimson_nylium": turf(0x8E2424),
    "crimson_nylium_side": _NETHERRACK + fringe(0x8E2424),
    "warped_nylium": turf(0x2C7C6C),
    "warped_nylium_side": _NETHERRACK + fringe(0x2C7C6C),
}

_ROCKS = {
    "stone": STONE,
    "cobblestone": COBBLESTONE,
    "mossy_cobblestone": COBBLESTONE + patches(MOSS, 0.33),
    "granite": rock(0x9C6C58, 1, 0.8) + patches(0xB88C78, 0.12, 0.4),
    "diorite": rock(0xC6C6C6, 1, 0.8) + patches(0x96969A, 0.16, 0.5),
    "andesite": rock(0x8C8E8C, 1, 0.7) + patches(0xA4A6A2, 0.12, 0.5),
    "deepslate": _DEEPSLATE,
    "deepslate_top": rock(_DEEPSLATE_GREY, 1, 1, relief=1.2),
    "cobbled_deepslate": cobbles(0x56565E, 4),
    "tuff": rock(_TUFF_GREY, 1, 0.8) + pebbles(0x92948A, 3),
    "calcite": rock(0xDEE0DC, 1.2, 1, relief=0.6),
    "dripstone_block": rock(0x8A6E5E, 0.7, 2),
    "bedrock": rock(0x58585A, 1.2, 0.6, relief=4),
    "obsidian": OBSIDIAN,
    "crying_obsidian": OBSIDIAN + patches(0x8A24E4, 0.14, 0.6),
    "netherrack": _NETHERRACK,
    "blackstone": _BLACKSTONE,
    "blackstone_top": cobbles(_BLACKSTONE_GREY),
    "gilded_blackstone": _BLACKSTONE + ore(0xE0A030),
    "basalt_side": bark(0x54545A),
    "basalt_top": cobbles(0x58585E),
    "polished_basalt_side": speckled(0x5E5E62, down=4) + lit(1.5 * bevel(ALL)),
    "polished_basalt_top": rings(0x66666A),
    "smooth_basalt": rock(0x4A4A50, 1.2, 1.2),
    "magma": cobbles(0x5E2618, joints=0xF08422),
    "glowstone": crystal(0xE2AC5C, 4) + patches(0xFFF0B8, 0.2, 0.7),
    "end_stone": rock(0xDCDEA4, 1, 0.9, relief=0.8) + pebbles(0xC2BE88, 3),
    "amethyst_block": crystal(0x8A64C4),
    "budding_amethyst": crystal(0x8A64C4) + cracked(4),
    "prismarine": cobbles(0x66A49A, 4, joints=0x4C8484),
    "sea_lantern": raised(0x9CC4BC) + fill(0xD8EAE2, RING > 1, (RING - 4) / 2),
    "bone_block_side": speckled(0xE2DEC8, strength=0.4, down=3) + lit(-1.5 * (X % 4 == 3)),
    "bone_block_top": rings(0xDAD4BA),
    "ancient_debris_side": rock(0x62443C, 3, 0.6, relief=2),
    "ancient_debris_top": rings(0x644640) + cracked(),
    "nether_gold_ore": _NETHERRACK + ore(GOLD),
    "nether_quartz_ore": _NETHERRACK + ore(_QUARTZ),
    **{f"{name}_ore": STONE + ore(color) for name, color in _ORES.items()},
    **{f"deepslate_{name}_ore": _DEEPSLATE + ore(color) for name, color in _ORES.items()},
    **{f"raw_{name}_block": cobbles(darker(_ORES[name], 0.12), 4) for name in ("iron", "copper", "gold")},
    **{f"{name}_block": metal(_ORES[name]) for name in ("gold", "diamond", "emerald")},
    "iron_block": metal(IRON),
    "netherite_block": metal(0x484044),
    "coal_block": crystal(0x1C1C20),
    "lapis_block": polished(0x244A9C) + patches(0x4470CC, 0.14, 0.5, RING > 0),
    "redstone_block": polished(0xB41E12) + ornament(0),
    "resin_block": crystal(_RESIN),
    "resin_clump": patches(_RESIN, 0.35, 1.1),
    "sculk": speckled(0x10242C, strength=1.5, across=0.9) + pebbles(0x14A0AC, 3),
    "sculk_vein": patches(0x103C46, 0.35, 0.8) + pebbles(0x14A0AC),
    "reinforced_deepslate_side": _DEEPSLATE + raised(0xB0B4A0, mirrored(rect(0, 0, 3, 16))),
    "reinforced_deepslate_top": _DEEPSLATE + framed(0xB0B4A0, 3),
}

_MASONRY = {
    "bricks": bricks(0xB25C42, mortar=0xB49C88),
    "mud_bricks": bricks(0x94704F),
    "mossy_stone_bricks": _STONE_BRICKS + patches(MOSS, 0.28),
    "smooth_stone": SMOOTH_STONE,
    "smooth_stone_slab_side": SMOOTH_STONE + carved(Y == 7),
    "polished_granite": polished(0xA06E5A),
    "polished_diorite": polished(0xCACACC),
    "polished_andesite": polished(0x8A8E8E),
    "polished_deepslate": polished(_DEEPSLATE_GREY),
    "polished_tuff": polished(_TUFF_GREY),
    "polished_blackstone": polished(0x3A3440),
    "tuff_bricks": bricks(_TUFF_GREY, 8, 8),
    "red_nether_bricks": bricks(0x58141A),
    "end_stone_bricks": bricks(0xDCDEA4, 16, 8),
    "prismarine_bricks": bricks(0x68B0A2, 8, 8),
    "dark_prismarine": tiles(0x386050, 4),
    "resin_bricks": bricks(_RESIN),
    "purpur_block": tiles(_PURPUR),
    "quartz_block_side": raised(_QUARTZ, height=0.9),
    "quartz_block_top": raised(_QUARTZ, height=0.9),
    "quartz_block_bottom": speckled(_QUARTZ, strength=0.3, across=2),
    "quartz_bricks": bricks(_QUARTZ, 16, 8, mortar=0xC8BEB0),
    "terracotta": speckled(0x9A6046, strength=0.36, across=1.2),
}
_CRACKABLE = {
    "stone_bricks": _STONE_BRICKS,
    "deepslate_bricks": bricks(_DEEPSLATE_GREY, 8, 8),
    "deepslate_tiles": tiles(0x3E3E44, 4),
    "nether_bricks": bricks(_NETHER_BRICK),
    "polished_blackstone_bricks": bricks(0x3A3440, 16, 8),
}
_CHISELED = {
    "stone_bricks": GREY_STONE,
    "deepslate": 0x44444A,
    "nether_bricks": _NETHER_BRICK,
    "polished_blackstone": 0x3A3440,
    "quartz_block": _QUARTZ,
    "resin_bricks": _RESIN,
    "tuff": _TUFF_GREY,
    "tuff_bricks": 0x686C64,
    "sandstone": 0xDCCC9A,
    "red_sandstone": 0xBA6628,
}


def _sandstone(name: str, color: int) -> Iterator[tuple[str, Recipe]]:
    smooth = speckled(color, strength=0.36, across=1, down=0.6)
    yield name, rock(color, 3, 0.6) + fill(color, Y < 3, 0.6) + lit(-2.0 * (Y == 3))
    yield f"{name}_top", smooth
    yield f"{name}_bottom", rock(color, 1.1, 1)
    yield f"cut_{name}", smooth + lit(1.2 * bevel(Y < 8) + 1.2 * bevel(Y > 7) - (Y % 8 == 7))


def _pillar(name: str, color: int) -> Iterator[tuple[str, Recipe]]:
    yield (
        name,
        fill(color, tone=0.7 * (Y % 4 == 0) - 1.6 * (Y % 4 == 3) + 0.3 * noise(color, 3)) + transposed(),
    )
    yield f"{name}_top", polished(color) + lit(-1.6 * ((RING == 2) | (RING == 5)))


def _froglight(name: str, color: int) -> Iterator[tuple[str, Recipe]]:
    glow = fill(color, tone=RING / 3 - 1.5 + 0.3 * noise(color, 1))
    yield f"{name}_froglight_side", glow + fill(lighter(color, 0.6), disc(8, 8, 4.5, 1.3))
    yield f"{name}_froglight_top", glow + fill(lighter(color, 0.6), RADIUS < 4.5)


TEXTURES = {
    **_SOIL,
    **_ROCKS,
    **_MASONRY,
    **_CRACKABLE,
    **{f"cracked_{name}": whole + cracked(3) for name, whole in _CRACKABLE.items()},
    **{
        f"chiseled_{name}": polished(color) + ornament(n) for n, (name, color) in enumerate(_CHISELED.items())
    },
    **dict(_sandstone("sandstone", _CHISELED["sandstone"])),
    **dict(_sandstone("red_sandstone", _CHISELED["red_sandstone"])),
    **dict(_pillar("quartz_pillar", _QUARTZ)),
    **dict(_pillar("purpur_pillar", _PURPUR)),
    **dict(_froglight("ochre", 0xF2DC98)),
    **dict(_froglight("verdant", 0xBCE2B4)),
    **dict(_froglight("pearlescent", 0xE6CCE0)),
}
