"""Sprites of every item that is no block: tools, weapons, armour, food, materials and curios."""

from __future__ import annotations

from game.assets.item_colors import EGG_COLORS
from game.builtin.pack.art.curios import CURIOS
from game.builtin.pack.art.fields import Mask, X, Y, disc, line, mirrored, rect, shift
from game.builtin.pack.art.paint import Recipe, carved, erased, fill, lighter, outlined, raised
from game.builtin.pack.art.palette import DIAMOND_BLUE, DYE_COLORS, FLAME, GOLD, IRON, LEAF, REDSTONE, STICK
from game.builtin.pack.art.plant_brushes import blades

_METALS = {"copper": 0xD07C54, "iron": IRON, "golden": GOLD, "diamond": DIAMOND_BLUE, "netherite": 0x5C5056}
_TOOL_MATERIALS = _METALS | {"wooden": 0xA8824C, "stone": 0x8C8C90}
_ARMOUR_MATERIALS = _METALS | {"leather": 0xC8C8C8, "chainmail": 0x98989C}
_STRING, _BONE = 0xE4E4E4, 0xE8E4D0


def _thick(*points: float) -> Mask:
    return line(*points) | shift(line(*points), 1, 0)


def _handle(length: int) -> Recipe:
    return fill(STICK, line(2, 13, 2 + length, 13 - length), 1.5 * (X % 2))


_TOOL_HEADS = {
    "pickaxe": _thick(5, 3, 7, 2, 10, 3, 12, 6, 12, 10) | rect(10, 4, 12, 6),
    "axe": disc(8.5, 4.5, 2.7) | rect(10, 5, 13, 7),
    "shovel": disc(11.5, 4.5, 2.6) | rect(11, 2, 14, 5),
    "hoe": _thick(6, 2, 9, 2, 11, 5),
}
_ARMOUR = {
    "helmet": disc(8, 8, 5) & (Y < 12) & ~rect(5, 8, 11, 16),
    "chestplate": mirrored(rect(1, 3, 6, 7) | rect(4, 5, 8, 14)),
    "leggings": mirrored(rect(4, 2, 8, 6) | rect(4, 6, 7, 14)),
    "boots": mirrored(rect(4, 4, 7, 12) | rect(2, 9, 5, 12)),
}
_INGOT = (Y > 5) & (Y < 12) & (X + Y > 10) & (X + Y < 23) & (X > 1) & (X < 14)
_GEM = (Y > 2) & (abs(X - 7.5) < Y) & (abs(X - 7.5) < 14 - Y) & (abs(X - 7.5) < 5)
_LUMP = disc(7, 9, 4.4) | disc(10, 7, 3.4)
_HEAP = (Y < 13) & (abs(X - 7.5) < Y - 4) & (abs(X - 7.5) < 6)
_BALL = disc(8, 8, 4.8)
_CUT = disc(9.5, 6.5, 4.2) | disc(6, 10, 3.4)
_FLETCHING = line(1, 12, 3, 10) | line(3, 14, 5, 12)
_DRAUGHT = disc(8, 10, 3.7)
_EGG = disc(8, 8, 4, 1.3)
_PAIL = (Y > 3) & (Y < 14) & (abs(X - 7.5) < 6 - Y / 5)


def _round(color: int, shape: Mask) -> Recipe:
    return fill(color, shape, (14 - X - Y) / 3.5 + 3 * (shape & rect(5, 6, 7, 8) & (X + Y < 13)))


def _apple(color: int) -> Recipe:
    return (
        _round(color, disc(6.5, 9, 4, 1.15) | disc(9.5, 9, 4, 1.15))
        + fill(STICK, line(8, 4, 8, 2))
        + fill(LEAF, line(9, 3, 10, 2))
    )


def _carrot(color: int) -> Recipe:
    return raised(color, _thick(2, 13, 9, 6) | _thick(4, 10, 8, 5) | _thick(6, 10, 9, 7)) + fill(
        LEAF, line(11, 1, 10, 5, 14, 4) | line(11, 4, 13, 2)
    )


def _fish(color: int) -> Recipe:
    return _round(color, disc(6.5, 8, 5, 0.6) | (X > 10) & (X < 15) & (abs(Y - 7.5) < X - 10.4)) + fill(
        0x202020, rect(3, 7, 4, 8)
    )


def _bottle(stopper: int) -> Recipe:
    """It is clear where a potion's layer shows through."""
    glass = fill(0xC4E0E8, disc(8, 10, 4.8) | rect(6, 3, 10, 7)) + raised(stopper, rect(7, 1, 9, 4))
    return glass + outlined() + erased(_DRAUGHT)


def _sword(color: int) -> Recipe:
    blade = fill(color, line(6, 9, 13, 2), 2) + fill(
        color, line(6, 8, 12, 2) | line(7, 9, 13, 3), 4.0 * (X + Y < 15) - 3
    )
    return _handle(3) + blade + fill(color, line(3, 8, 7, 12), -5)


_SHAPES = (
    (
        _INGOT,
        {
            "iron_ingot": IRON,
            "gold_ingot": GOLD,
            "copper_ingot": 0xD07C54,
            "netherite_ingot": 0x5C5056,
            "brick": 0xB05C40,
        },
    ),
    (_GEM, {"diamond": DIAMOND_BLUE, "emerald": 0x30CC68, "quartz": 0xE8E2DA, "amethyst_shard": 0xA87CDC}),
    (
        _LUMP,
        {
            "coal": 0x38383E,
            "charcoal": 0x40382E,
            "flint": 0x505054,
            "lapis_lazuli": 0x2854C0,
            "leather": 0xA85C30,
        },
    ),
    (
        _LUMP,
        {
            "raw_iron": 0xD8AC8C,
            "raw_gold": GOLD,
            "raw_copper": 0xD07C54,
            "potato": 0xD0A858,
            "baked_potato": 0xDC9C38,
        },
    ),
    (
        _HEAP,
        {
            "redstone": REDSTONE,
            "gunpowder": 0x707074,
            "sugar": 0xF0F0F0,
            "glowstone_dust": GOLD,
            "bone_meal": _BONE,
        },
    ),
    (_HEAP, {"blaze_powder": FLAME} | {f"{name}_dye": color for name, color in DYE_COLORS.items()}),
    (_BALL, {"ender_pearl": 0x1C7868, "ender_eye": 0x58A86C, "slime_ball": 0x78C460, "snowball": 0xE8F0F4}),
    (_BALL, {"cookie": 0xC88444, "clay_ball": 0xA2A8B6, "spider_eye": 0x9C2840, "beetroot": 0x982838}),
    (_EGG, {"egg": 0xE0CCA4}),
    (_CUT, {"beef": 0xC83C34, "cooked_beef": 0x7C4828, "porkchop": 0xF09090, "cooked_porkchop": 0xC8A068}),
    (_CUT, {"mutton": 0xCC4840, "cooked_mutton": 0x8C5434, "chicken": 0xECC0B0, "cooked_chicken": 0xC88848}),
    (_CUT, {"rotten_flesh": 0x986038}),
)
_MORE_COLORS = (
    (_INGOT, {"nether_brick": 0x4C2830, "resin_brick": 0xE87820}),
    (_GEM, {"prismarine_shard": 0x68B8A8, "echo_shard": 0x105060, "prismarine_crystals": 0xB8E0D0}),
    (_LUMP, {"netherite_scrap": 0x6C5048, "poisonous_potato": 0xB0B848, "rabbit_hide": 0xC8A478}),
    (
        _LUMP,
        {"ink_sac": 0x303040, "glow_ink_sac": 0x38C8B0, "phantom_membrane": 0xC8C0A8, "dried_kelp": 0x3C4828},
    ),
    (_LUMP, {"honeycomb": 0xF0B030, "fermented_spider_eye": 0xA85860, "pitcher_pod": 0x78A868}),
    (
        _BALL,
        {
            "magma_cream": 0xE08828,
            "fire_charge": 0x883818,
            "wind_charge": 0xB8C4F0,
            "firework_star": 0x686868,
        },
    ),
    (_BALL, {"chorus_fruit": 0x78547C, "popped_chorus_fruit": 0xA880AC, "heart_of_the_sea": 0x2888C0}),
    (_BALL, {"turtle_scute": 0x48B048, "armadillo_scute": 0xB87870, "pufferfish": 0xF0B828}),
    (_EGG, {"blue_egg": 0xA8C4D8, "brown_egg": 0xB07848}),
    (_CUT, {"rabbit": 0xE8B0A0, "cooked_rabbit": 0xC07C48, "rabbit_foot": 0xC8A478}),
    (
        disc(8, 9, 2.8),
        {"gold_nugget": GOLD, "iron_nugget": IRON, "copper_nugget": 0xD07C54, "ghast_tear": 0xD0ECEC},
    ),
)
_BUCKETS = {
    "powder_snow": 0xF0F4F8,
    "cod": 0xB8A480,
    "salmon": 0xB04C44,
    "pufferfish": 0xF0B828,
    "tropical_fish": 0xF07828,
    "axolotl": 0xF8B8DC,
    "tadpole": 0x6C5438,
}
_BOW = _thick(1, 13, 2, 8, 4, 4, 8, 2, 12, 1)
_DRAWN = {
    **{
        name: _round(color, shape)
        for shape, colors in _SHAPES + _MORE_COLORS
        for name, color in colors.items()
    },
    **CURIOS,
    **{
        f"{mob}_spawn_egg": _round(shell, disc(8, 8, 4.6, 1.3))
        + fill(spots, disc(6, 10, 1.5) | disc(10, 7, 1.3) | rect(7, 4, 9, 5) | rect(9, 11, 11, 13))
        for mob, (shell, spots) in EGG_COLORS.items()
    },
    **{
        f"{name}_bucket": _round(IRON, _PAIL)
        + fill(0x3F76E4, disc(8, 5.5, 4, 0.4))
        + raised(color, disc(8, 4.5, 3.2, 0.7))
        for name, color in _BUCKETS.items()
    },
    **{
        f"{material}_spear": _handle(9) + raised(color, _thick(10, 4, 13, 1) | _thick(10, 5, 13, 2))
        for material, color in _TOOL_MATERIALS.items()
    },
    "turtle_helmet": raised(0x48B048, _ARMOUR["helmet"]),
    "breeze_rod": raised(0x9890D8, _thick(2, 13, 12, 3)),
    "mace": _handle(6) + raised(0x787C88, rect(7, 2, 14, 9)),
    "brush": _handle(6) + raised(0xD8B888, _thick(8, 6, 11, 2) | _thick(9, 7, 13, 4) | _thick(9, 6, 12, 3)),
    "spectral_arrow": _handle(9) + raised(GOLD, rect(11, 2, 14, 5) | _FLETCHING),
    "tipped_arrow_base": _handle(8) + fill(_STRING, _FLETCHING),
    **{
        name: _handle(10) + fill(_STRING, line(13, 4, 13, 10)) + raised(bait, rect(11, 10, 14, 10 + length))
        for name, bait, length in (
            ("fishing_rod", IRON, 1),
            ("carrot_on_a_stick", 0xEC8820, 4),
            ("warped_fungus_on_a_stick", 0x20A088, 3),
        )
    },
    "cooked_cod": _fish(0xD8C098),
    "cooked_salmon": _fish(0xC87848),
    "tropical_fish": _fish(0xF07828) + fill(0xF8F8F8, rect(6, 5, 8, 11)),
    "glistering_melon_slice": raised(GOLD, disc(8, 5, 6.6) & (Y > 4))
    + fill(0xF06848, disc(8, 5, 5) & (Y > 4)),
    "recovery_compass": _round(0x105060, disc(8, 8, 6)) + fill(0x30D8E0, line(7, 8, 10, 5)),
    **{
        f"{material}_{tool}": _handle(9) + raised(color, head)
        for material, color in _TOOL_MATERIALS.items()
        for tool, head in _TOOL_HEADS.items()
    },
    **{f"{material}_sword": _sword(color) for material, color in _TOOL_MATERIALS.items()},
    **{
        f"{material}_{piece}": raised(color, shape)
        for material, color in _ARMOUR_MATERIALS.items()
        for piece, shape in _ARMOUR.items()
    },
    "stick": _handle(11),
    "blaze_rod": raised(FLAME, _thick(2, 13, 12, 3)),
    "bone": raised(_BONE, _thick(4, 11, 11, 4) | disc(4, 12, 1.8) | disc(13, 4, 1.8)),
    "arrow": _handle(9) + raised(IRON, rect(11, 2, 14, 5)) + fill(_STRING, _FLETCHING),
    "trident": fill(0x58A898, line(2, 13, 13, 2) | line(10, 1, 8, 4, 11, 7, 14, 5)),
    "feather": raised(_STRING, line(2, 13, 6, 9) | _thick(5, 9, 11, 3) | _thick(6, 10, 12, 4)),
    "string": fill(_STRING, line(3, 4, 8, 2, 12, 5, 5, 9, 7, 13, 12, 11)),
    "apple": _apple(0xD82C28),
    "golden_apple": _apple(GOLD),
    "carrot": _carrot(0xEC8820),
    "golden_carrot": _carrot(GOLD),
    "bread": _round(0xC08838, disc(8, 9, 6.5, 0.55))
    + fill(0xECCC84, line(4, 8, 5, 7) | line(7, 8, 8, 7) | line(10, 8, 11, 7)),
    "melon_slice": raised(0x5C9428, disc(8, 5, 6.6) & (Y > 4)) + fill(0xE04838, disc(8, 5, 5) & (Y > 4)),
    "cod": _fish(0xB8A480),
    "salmon": _fish(0xB04C44),
    "paper": raised(0xF0ECE0, rect(3, 2, 13, 14), 1),
    "book": raised(0x8C4C28, rect(3, 2, 13, 14))
    + fill(0xF0ECE0, rect(4, 12, 13, 13))
    + carved(rect(5, 2, 6, 12)),
    **{
        name: _round(IRON, _PAIL) + fill(content, disc(8, 5.5, 4, 0.4))
        for name, content in (
            ("bucket", 0x505058),
            ("water_bucket", 0x3F76E4),
            ("lava_bucket", 0xF08422),
            ("milk_bucket", 0xFFFFFF),
        )
    },
    "compass": _round(IRON, disc(8, 8, 6))
    + fill(0x34343C, disc(8, 8, 4.2))
    + fill(REDSTONE, line(7, 8, 10, 5)),
    "clock": _round(GOLD, disc(8, 8, 6)) + fill(lighter(0x3F76E4, 0.2), disc(8, 8, 4.2) & (Y < 8)),
}

TEXTURES = {
    **{name: recipe + outlined() for name, recipe in _DRAWN.items()},
    "bow": raised(STICK, _BOW) + outlined() + fill(_STRING, line(3, 13, 13, 3)),
    "potion_overlay": _round(0xF0F0F0, _DRAUGHT),
    "glass_bottle": _bottle(STICK),
    "potion": _bottle(STICK),
    "splash_potion": _bottle(IRON),
    "lingering_potion": _bottle(GOLD),
    **{
        name: _bottle(STICK) + _round(color, _DRAUGHT)
        for name, color in (
            ("experience_bottle", 0xB8E848),
            ("honey_bottle", 0xF0A020),
            ("dragon_breath", 0xE088C8),
            ("ominous_bottle", 0x385860),
        )
    },
    "crossbow": raised(0x604428, _BOW) + _handle(9) + outlined() + fill(_STRING, line(3, 13, 13, 3)),
    "tipped_arrow_head": raised(0xF0F0F0, rect(11, 2, 14, 5)) + outlined(),
    "firework_star_overlay": fill(0xF0F0F0, _BALL & (X % 3 == 0) & ((X + Y) % 2 == 0)),
    "filled_map_markings": fill(0xF0F0F0, line(4, 10, 6, 6, 9, 9, 11, 5)),
    "wheat": blades(0xBCA044, 15, 5, tips=0xE4C05C),
}
