"""Textures of trees, flowers and whatever else grows wild."""

from __future__ import annotations

import numpy as np

from game.builtin.pack.art.fields import (
    RADIUS,
    RING,
    X,
    Y,
    columns,
    disc,
    line,
    mirrored,
    rect,
    rows,
)
from game.builtin.pack.art.paint import (
    Recipe,
    erased,
    fill,
    flipped,
    lighter,
    lit,
    raised,
    sketch,
    speckled,
)
from game.builtin.pack.art.palette import FLAME, LEAF, MOSS, STICK, TINTED, WOODS
from game.builtin.pack.art.plant_brushes import (
    BUSH,
    RIBS,
    berries,
    blades,
    blossoms,
    branches,
    foliage,
    frond,
    spike,
    stem,
    strands,
    turf,
)
from game.builtin.pack.art.surfaces import bark, cobbles, crystal, patches, pebbles, rings

_GOLDEN, _AZALEA, _AZALEA_PINK, _PALE, _CHERRY = 0xF4D040, 0x68882E, 0xD478DC, 0x8A9484, 0xF8B8CC
_SEA_GREEN, _CRIMSON, _WARPED = 0x3C8A34, 0xA02428, 0x18A08C
_CUP = "6.7.5 67765 56654 .554. ..3.."
_ROUND = ".676. 67765 66h54 56544 .443."
_DAISY = "..6.6.. .66666. 66hHh55 .6hhh5. 6555544 ..4.4.."
_PUFF = ".787. 78776 67665 .554."
_GLOBE = "..676.. .67576. 6757654 5665453 .54543. ..343.."
_STAR = "6.7.5 .676. 77h65 .654. 5.4.4"

_FLOWERS = {
    "dandelion": (_PUFF, 7, 0xF4CC2C, 0),
    "golden_dandelion": (_GLOBE, 5, 0xF4BC30, 0),
    "poppy": (_ROUND, 4, 0xD82C28, 0x341C20),
    "blue_orchid": (_STAR, 3, 0x38B0EC, 0xD8F0FC),
    "allium": (_GLOBE, 1, 0xB878E4, 0),
    "red_tulip": (_CUP, 3, 0xDA3428, 0),
    "orange_tulip": (_CUP, 3, 0xF08828, 0),
    "white_tulip": (_CUP, 3, 0xE4E8E8, 0),
    "pink_tulip": (_CUP, 3, 0xECA8D0, 0),
    "oxeye_daisy": (_DAISY, 2, 0xE8EAEA, 0xECBC2C),
    "cornflower": (_STAR, 3, 0x4C6CE4, 0x2C3490),
    "torchflower": (_CUP, 2, 0xF4A030, 0),
    "open_eyeblossom": (_DAISY, 3, 0x8C8490, 0xF88C20),
    "closed_eyeblossom": (_CUP, 4, 0x746A78, 0),
    "wither_rose": (_ROUND, 4, 0x302828, 0x101010),
}
"""Each flower's head, the row where it starts, and the colours of its petals and heart."""

_SAPLING_LEAVES = {
    "oak": LEAF,
    "spruce": 0x34603C,
    "birch": 0x7CA84C,
    "jungle": 0x38801C,
    "acacia": 0x7C9424,
    "dark_oak": 0x34742A,
    "cherry": _CHERRY,
    "pale_oak": _PALE,
}
_CORALS = {"tube": 0x3858D4, "brain": 0xD45CA0, "bubble": 0xA428A8, "fire": 0xB82C34, "horn": 0xDCC844}
_ALL_CORALS = _CORALS | {f"dead_{name}": 0x86807C + index for index, name in enumerate(_CORALS)}
_CROWN = disc(8, 6, 4.6) | disc(4.5, 9, 2.8) | disc(11.5, 9, 2.8)
_BUSH_TOP = disc(8, 12, 6.8, 1.5)
_FAN = disc(8, 14, 9, 1.3) & (np.abs(X - 7.5) < 1.1 * (17 - Y))


def _flower(head: str, top: int, petals: int, heart: int) -> Recipe:
    return stem(LEAF, top + 3) + sketch(head, 7 - len(head.split()[0]) // 2, top, petals, h=heart)


def _mushroom(cap: int, spots: int) -> Recipe:
    return raised(0xD8CCB4, rect(7, 11, 9, 16)) + sketch(
        "..6765.. .6s665s. 5665s554 44444433", 4, 8, cap, s=spots
    )


def _flowering_bush(name: str, petals: int) -> dict[str, Recipe]:
    lower = disc(8, 4, 7, 1.4)
    return {
        f"{name}_bottom": blades(LEAF, 14, 4)
        + foliage(LEAF, lower)
        + blossoms(petals, Y < 9, 3, lighter(petals, 0.4)),
        f"{name}_top": foliage(LEAF, _BUSH_TOP) + blossoms(petals, _BUSH_TOP, 4, lighter(petals, 0.4)),
    }


_TREES = {
    **{
        f"{name}_leaves": foliage(0xC0C0BC + n)
        for n, name in enumerate(("oak", "jungle", "acacia", "dark_oak"))
    },
    "birch_leaves": foliage(0xD2DCC0),
    "mangrove_leaves": foliage(0xACACAC),
    "spruce_leaves": foliage(0xB0B8B0, needles=True),
    "cherry_leaves": foliage(_CHERRY, gaps=-1.1) + blossoms(0xFFE4F0, per_side=3),
    "pale_oak_leaves": foliage(_PALE),
    "azalea_leaves": foliage(_AZALEA),
    "flowering_azalea_leaves": foliage(_AZALEA) + blossoms(_AZALEA_PINK),
    **{
        f"{name}_sapling": raised(WOODS[name].bark, rect(7, 8, 9, 16)) + foliage(leaves, _CROWN)
        for name, leaves in _SAPLING_LEAVES.items()
    },
    "mangrove_propagule": raised(0x88A840, rect(7, 5, 9, 16)) + foliage(LEAF, disc(8, 4, 3.6)),
    "mangrove_roots_side": bark(0x5A462C) + erased(((X + Y) % 8 > 2) & ((X - Y) % 8 > 1)),
    "muddy_mangrove_roots_side": bark(0x5A462C) + speckled(0x403C40, ((X + Y) % 8 > 2) & ((X - Y) % 8 > 1)),
    "azalea_top": turf(_AZALEA),
    "azalea_side": foliage(_AZALEA, Y < 11),
    "azalea_plant": branches(STICK, thick=True),
    "flowering_azalea_top": turf(_AZALEA) + blossoms(_AZALEA_PINK),
    "flowering_azalea_side": foliage(_AZALEA, Y < 11) + blossoms(_AZALEA_PINK, Y < 9),
    "bamboo_stalk": fill(0x649824, tone=1.0 - X % 3 + 3 * (Y % 8 == 3) - 2 * (Y % 8 == 4)),
    "bamboo_stage0": spike(0x74902C, 5, 1, 4),
    "bamboo_small_leaves": speckled(LEAF, mirrored(line(6, 9, 3, 6) | line(5, 9, 2, 7))),
    "bamboo_large_leaves": speckled(LEAF, mirrored(((X - Y) % 6 < 2) & (X < 7) & (X + RING > 1) & (Y < 14))),
    **{f"cocoa_stage{n}": bark(color) for n, color in enumerate((0x84943C, 0xB88840, 0xA85C24))},
    "chorus_plant": cobbles(0x6C446C, 4),
    "chorus_flower": raised(0x98709C) + raised(0xDCC8DC, RING > 3),
    "chorus_flower_dead": raised(0x64405E) + raised(0x886486, RING > 3),
}

_WILD = {
    **{name: _flower(*parts) for name, parts in _FLOWERS.items()},
    "azure_bluet": blades(LEAF, 9, 5) + blossoms(0xE0E8F4, rect(2, 5, 14, 12), 4),
    "lily_of_the_valley": stem(LEAF, 4)
    + sketch("..ss... .s..s.. 76..76s 65..65. ....... .76.... .65....", 4, 3, 0xE4E8E8, s=LEAF),
    "cactus_flower": sketch("6..77..5 66.66.55 .56hh54. ..4444..", 4, 12, 0xE47898, h=_GOLDEN),
    **_flowering_bush("lilac", 0xC088CC),
    **_flowering_bush("rose_bush", 0xD02824),
    **_flowering_bush("peony", 0xE8B0E4),
    "sunflower_bottom": strands(LEAF, (7,)),
    "sunflower_top": stem(LEAF, 6),
    "sunflower_front": raised(_GOLDEN, RADIUS < 5.2 + (X + Y) % 2) + speckled(0x7C4C1C, RADIUS < 3, 1.4),
    "sunflower_back": raised(_GOLDEN, RADIUS < 5.2 + (X + Y) % 2) + raised(LEAF, RADIUS < 4),
    "short_grass": blades(TINTED, 12, 9),
    "tall_grass_bottom": blades(TINTED, 30, 10, 1.5),
    "tall_grass_top": blades(0xC6C6C4, 13, 9),
    "fern": frond(TINTED),
    "large_fern_bottom": frond(TINTED, -8),
    "large_fern_top": frond(TINTED, 2, 0.4),
    "bush": foliage(TINTED, BUSH),
    "firefly_bush": foliage(0x5C6430, BUSH) + pebbles(0xF8F090, 3),
    "dead_bush": branches(0x86602C),
    "short_dry_grass": blades(0xC4A868, 9),
    "tall_dry_grass": blades(0xC4A868, 15),
    "sugar_cane": fill(
        0xB4D0A0, columns(2, 3, 7, 8, 12, 13), 1.0 - 2 * (X % 5 == 3) - 3 * ((Y + X // 5 * 2) % 8 == 0)
    )
    + fill(0xA0C088, line(4, 7, 6, 4) | line(9, 13, 11, 10) | line(14, 4, 15, 2)),
    "vine": strands(TINTED, (2, 7, 12)),
    "lily_pad": raised(0xFCC8D0, (RADIUS < 7.2) & ~((Y > 8) & (np.abs(X - 7.5) < (Y - 7) / 3)))
    + lit(1.2 * (line(3, 3, 7, 7, 12, 3) | line(2, 9, 7, 7, 13, 9))),
    "pink_petals": blossoms(0xF4A8D0, RING > 0, 4),
    "wildflowers": blossoms(0xF4E070, RING > 0, 4, 0xE49C30) + blossoms(0xF0F0E8, RING > 0),
    "leaf_litter": patches(0xB8B8B8, 0.45, 0.7),
    "brown_mushroom": _mushroom(0xA07C5C, 0xB08C68),
    "red_mushroom": _mushroom(0xD4302C, 0xF4ECE4),
    "brown_mushroom_block": speckled(0x987254, strength=0.5, across=1),
    "red_mushroom_block": speckled(0xC4302C, strength=0.4)
    + raised(0xECE4DC, disc(4, 4, 2.2) | disc(12, 7, 1.8) | disc(6, 12, 2.2), 0.8),
    "mushroom_stem": speckled(0xCEC8BA, strength=0.5, down=2),
    "mushroom_block_inside": speckled(0xCCAC7C, strength=0.5),
    "cactus_side": speckled(0x5C8C30, strength=0.3)
    + lit(RIBS)
    + fill(0xE0DCA8, (X % 4 == 2) & ((Y + X // 2) % 4 == 0)),
    "cactus_top": rings(0x64943A),
    "cactus_bottom": rings(0x94A860),
    "glow_lichen": patches(0x789884, 0.4, 0.9) + pebbles(0xD0ECB8, 3),
    "hanging_roots": strands(0xA87858, (2, 5, 8, 11, 13), 11, leafy=False),
    "pale_hanging_moss": strands(_PALE, (3, 7, 12)),
    "pale_hanging_moss_tip": strands(_PALE, (3, 7, 12), 11),
    "pale_moss_carpet": turf(0x727A6E),
    "pale_moss_carpet_side_tall": patches(0x727A6E, 0.7),
    "pale_moss_carpet_side_small": patches(0x727A6E, 0.7, where=Y > 7),
    "spore_blossom": raised(0xD868A4, disc(8, 8, 5, 1.5)) + fill(0xF0A8CC, rect(7, 3, 9, 13)),
    "spore_blossom_base": foliage(_AZALEA, RADIUS < 7),
    "big_dripleaf_top": turf(0x74982E)
    + lit(2.0 * (np.abs(X - 7.5) < 1) + ((Y + np.abs(X - 7.5) // 1) % 5 == 0)),
    "big_dripleaf_stem": strands(0x648830, (7, 8), leafy=False),
    "small_dripleaf_top": raised(0x74982E, disc(4, 4, 4.2)),
    "small_dripleaf_stem_bottom": blades(0x648830, 28, 3, 1),
    "small_dripleaf_stem_top": blades(0x648830, 15, 3),
    "cobweb": fill(
        0xE4E8EC,
        (X == Y) | (X + Y == 15) | (X == 7) | (Y == 8) | (np.abs(RADIUS % 3.4 - 3) < 0.4) & (RADIUS < 7.5),
    ),
    **{
        f"cave_vines{part}{lit_or_not}": strands(MOSS, (5, 10), length) + fruit
        for part, length in (("", 14), ("_plant", 16))
        for lit_or_not, fruit in (("", Recipe()), ("_lit", berries(FLAME, rect(3, 0, 12, 13))))
    },
}

_SEA = {
    "seagrass": blades(_SEA_GREEN, 14, 6),
    "tall_seagrass_bottom": strands(_SEA_GREEN, (2, 5, 9, 13), leafy=False),
    "tall_seagrass_top": strands(_SEA_GREEN, (2, 5, 9, 13), 14, leafy=False) + flipped(),
    "kelp": strands(0x5A8C2C, (7, 8), 13) + flipped(),
    "kelp_plant": strands(0x5A8C2C, (7, 8)) + flipped(),
    "dried_kelp_side": bark(0x323E28) + raised(0xB4AC90, rows(7, 8), 1),
    "dried_kelp_top": rings(0x36422C),
    "sea_pickle": speckled(0x687430, down=1.5) + pebbles(0xB8E0A0),
    "sponge": speckled(0xCCC44C) + patches(0x9C9434, 0.2, 0.55),
    "wet_sponge": speckled(0xACB044) + patches(0x70842C, 0.2, 0.55),
    "frogspawn": berries(0x8C8478, RING > 0, 4),
    **{f"{name}_coral": branches(color, thick=True) for name, color in _ALL_CORALS.items()},
    **{f"{name}_coral_block": cobbles(color, 5) for name, color in _ALL_CORALS.items()},
    **{
        f"{name}_coral_fan": speckled(color, _FAN, 1.5, 0.3, 2) + erased((X % 3 == 0) & (Y < 8))
        for name, color in _ALL_CORALS.items()
    },
}

_NETHER = {
    "crimson_fungus": _mushroom(_CRIMSON, FLAME),
    "warped_fungus": _mushroom(_WARPED, FLAME),
    "crimson_roots": blades(_CRIMSON, 13, 6),
    "warped_roots": blades(_WARPED, 13, 6),
    "nether_sprouts": blades(_WARPED, 5),
    "nether_wart_block": cobbles(0x801414, 5),
    "warped_wart_block": cobbles(0x188480, 5),
    "shroomlight": crystal(0xF09848, 4) + patches(0xFFD898, 0.2, 0.8),
    "weeping_vines": strands(_CRIMSON, (7, 8), 12),
    "weeping_vines_plant": strands(_CRIMSON, (7, 8)),
    "twisting_vines": strands(_WARPED, (7, 8), 12) + flipped(),
    "twisting_vines_plant": strands(_WARPED, (7, 8)) + flipped(),
    **{f"nether_wart_stage{n}": blades(0x701820, 5 + 3 * n, 5, tips=_CRIMSON) for n in range(3)},
}

TEXTURES = _TREES | _WILD | _SEA | _NETHER
