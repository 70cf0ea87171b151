"""Sprites of the rarer items. Most come in families, which share a shape and differ in colour or mark."""

from __future__ import annotations

from game.builtin.pack.art.fields import DIAMOND, Mask, X, Y, disc, line, mirrored, rect, uniform
from game.builtin.pack.art.paint import Recipe, carved, darker, erased, fill, mix, raised
from game.builtin.pack.art.palette import DIAMOND_BLUE, DYE_COLORS, GOLD, IRON, LEAF, REDSTONE, STICK

_PAPER, _LEATHER, _COPPER = 0xE8DCB8, 0xA86840, 0xD07C54
_BARDING = {"copper": _COPPER, "iron": IRON, "golden": GOLD, "diamond": DIAMOND_BLUE, "netherite": 0x5C5056}
_WOODS = {
    "oak": 0xB08C54,
    "spruce": 0x745434,
    "birch": 0xD0C080,
    "jungle": 0xA87450,
    "acacia": 0xB05C34,
    "cherry": 0xE4B4AC,
    "dark_oak": 0x4C3418,
    "pale_oak": 0xE4D8D4,
    "mangrove": 0x783830,
}
_DISCS = """13 cat blocks chirp creator creator_music_box far lava_chicken mall mellohi stal strad ward 11 wait
    otherside relic 5 pigstep precipice tears"""
_BANNER_PATTERNS = "flower creeper skull mojang globe piglin flow guster field_masoned bordure_indented"
_TRIMS = (
    "sentry dune coast wild ward eye vex tide snout rib spire wayfinder shaper silence raiser host flow bolt"
)
_SHERDS = """angler archer arms_up blade brewer burn danger explorer flow friend guster heart heartbreak howl miner
    mourner plenty prize scrape sheaf shelter skull snort"""

_SHEET = rect(2, 2, 14, 14)
_HULL = (Y > 7) & (Y < 13) & (abs(X - 7.5) < 15.5 - Y) & (X > 0) & (X < 15)
_CART = rect(2, 7, 14, 12)
_SPIRAL = line(8, 8, 6, 8, 6, 5, 10, 5, 10, 10, 5, 11)
_SEEDS = disc(5, 6, 1.2) | disc(10, 5, 1.2) | disc(8, 9, 1.2) | disc(4, 11, 1.2) | disc(12, 11, 1.2)
_BERRIES = disc(5, 10, 2.3) | disc(11, 11, 2.3) | disc(9, 6, 2)


def _emblem(name: str) -> Mask:
    """A small symmetric mark, which differs from name to name."""
    return mirrored(rect(5, 5, 8, 11) & (uniform(name, 16, 16) < 0.55))


def _hue(name: str) -> int:
    """A colour of its own."""
    return int.from_bytes(int(60 + 190 * each) for each in uniform(name, 3))


def _load(color: int) -> Recipe:
    return raised(color, rect(5, 3, 11, 9))


def _cart() -> Recipe:
    return raised(0x909098, _CART) + fill(0x404048, disc(5, 13, 1.5) | disc(11, 13, 1.5))


def _book(cover: int, band: int) -> Recipe:
    return (
        raised(cover, rect(3, 2, 13, 14))
        + fill(0xF0ECE0, rect(4, 12, 13, 13))
        + fill(band, rect(3, 6, 13, 8))
    )


def _bowl(content: int) -> Recipe:
    return raised(STICK, disc(8, 7, 6) & (Y > 6)) + fill(content, disc(8, 7.5, 5, 0.35))


def _bundle(color: int) -> Recipe:
    return raised(color, disc(8, 10, 5, 0.85) | rect(5, 2, 11, 6)) + fill(_PAPER, rect(5, 5, 11, 6))


def _key(color: int, jewel: int) -> Recipe:
    shape = disc(8, 5, 3.4) | rect(7, 7, 9, 14) | rect(9, 10, 11, 11) | rect(9, 12, 11, 14)
    return raised(color, shape) + fill(jewel, disc(8, 5, 1.4))


def _template(color: int, mark: Mask) -> Recipe:
    return raised(darker(color, 0.45), rect(3, 2, 13, 14)) + fill(DIAMOND_BLUE, mark)


_CHEST = _load(0xB88030) + fill(IRON, rect(7, 5, 9, 7))
_RAFT = raised(0xC8B850, rect(1, 9, 15, 12))

CURIOS = {
    **{
        f"{wood}_boat": raised(color, _HULL) + fill(STICK, line(7, 8, 12, 3))
        for wood, color in _WOODS.items()
    },
    **{f"{wood}_chest_boat": _CHEST + raised(color, _HULL) for wood, color in _WOODS.items()},
    "bamboo_raft": _RAFT,
    "bamboo_chest_raft": _CHEST + _RAFT,
    "minecart": _cart(),
    "chest_minecart": _CHEST + _cart(),
    **{
        f"{load}_minecart": _load(color) + _cart()
        for load, color in (
            ("furnace", 0x686868),
            ("tnt", REDSTONE),
            ("hopper", 0x404048),
            ("command_block", 0xC08868),
        )
    },
    "bundle": _bundle(_LEATHER),
    **{f"{dye}_bundle": _bundle(color) for dye, color in DYE_COLORS.items()},
    **{
        f"{dye}_harness": raised(color, rect(2, 4, 14, 12)) + raised(0xC4E0E8, mirrored(rect(3, 7, 7, 10)))
        for dye, color in DYE_COLORS.items()
    },
    **{
        f"{material}_horse_armor": raised(color, rect(2, 8, 12, 13) | rect(9, 3, 12, 9) | rect(11, 4, 15, 7))
        for material, color in (_BARDING | {"leather": 0xC8C8C8}).items()
    },
    **{
        f"{material}_nautilus_armor": raised(color, disc(8, 8, 6) & (Y < 12)) + carved(_SPIRAL)
        for material, color in _BARDING.items()
    },
    "wolf_armor": raised(0xB87870, rect(2, 5, 14, 10) | mirrored(rect(3, 9, 6, 13))),
    "saddle": raised(_LEATHER, disc(8, 7, 6, 0.5) | rect(6, 7, 10, 12)) + fill(IRON, rect(6, 12, 10, 14)),
    "elytra": raised(0x9090A8, mirrored((X > 1) & (X < 7) & (Y > 1) & (Y < 18 - X) & (Y < 15) & (X + Y > 5))),
    **{
        f"music_disc_{name}": raised(0x383840, disc(8, 8, 6.6, 0.75))
        + fill(_hue(name), disc(8, 8, 2.6, 0.75))
        for name in _DISCS.split()
    },
    "disc_fragment_5": raised(0x383840, disc(4, 12, 8) & (X > 3) & (Y < 12)),
    **{
        f"{name}_banner_pattern": raised(_PAPER, rect(2, 3, 14, 13), 1) + fill(0x504030, _emblem(name))
        for name in _BANNER_PATTERNS.split()
    },
    **{
        f"{name}_armor_trim_smithing_template": _template(_hue(name), _emblem(name))
        for name in _TRIMS.split()
    },
    "netherite_upgrade_smithing_template": _template(0xB04040, mirrored(line(7, 11, 7, 4, 5, 7))),
    **{
        f"{name}_pottery_sherd": raised(0xA85C44, _SHEET & (X + Y > 6) & (X - Y < 9) & (X + Y < 24))
        + fill(0x482820, _emblem(name))
        for name in _SHERDS.split()
    },
    "bowl": _bowl(darker(STICK, 0.4)),
    "mushroom_stew": _bowl(0xC89868),
    "rabbit_stew": _bowl(0xD08038),
    "beetroot_soup": _bowl(0x982838),
    "suspicious_stew": _bowl(0xA8A858),
    **{
        f"{plant}_seeds": raised(color, _SEEDS)
        for plant, color in (
            ("wheat", LEAF),
            ("pumpkin", _PAPER),
            ("melon", 0x504030),
            ("beetroot", 0xB89060),
            ("torchflower", 0x487848),
        )
    },
    "cocoa_beans": raised(0x784828, _BERRIES),
    "sweet_berries": fill(LEAF, line(5, 7, 8, 2, 11, 3)) + raised(0xC02838, _BERRIES),
    "glow_berries": fill(LEAF, line(5, 7, 8, 2, 11, 3)) + raised(0xF8B838, _BERRIES),
    "pumpkin_pie": raised(0xD8A860, disc(8, 9, 6.6, 0.6)) + fill(0xD87828, disc(8, 8, 5, 0.45)),
    "enchanted_book": _book(0x8C4C28, REDSTONE),
    "written_book": _book(0x8C4C28, GOLD),
    "knowledge_book": _book(0x388848, GOLD),
    "writable_book": _book(0x8C4C28, 0x8C4C28) + fill(0xF0F0F0, line(8, 9, 14, 2) | line(10, 6, 13, 2)),
    "map": raised(_PAPER, _SHEET, 1),
    "filled_map": raised(_PAPER, _SHEET, 1) + fill(mix(_PAPER, LEAF, 0.4), rect(4, 4, 12, 12)),
    "painting": raised(STICK, rect(1, 3, 15, 13))
    + fill(0x88B8E8, rect(2, 4, 14, 9))
    + fill(LEAF, rect(2, 9, 14, 12)),
    "item_frame": raised(0xB08C54, _SHEET) + raised(_LEATHER, rect(4, 4, 12, 12), -2),
    "glow_item_frame": raised(0xB08C54, _SHEET) + raised(0x58D8B8, rect(4, 4, 12, 12), -2),
    "armor_stand": raised(0xB08C54, rect(7, 1, 9, 13) | rect(3, 4, 13, 6) | rect(5, 9, 11, 10))
    + raised(0xA0A0A0, rect(3, 13, 13, 15)),
    "name_tag": raised(_PAPER, rect(4, 5, 15, 11) | disc(5, 8, 3)) + erased(rect(4, 7, 6, 9)),
    "lead": fill(0xB89060, (disc(9, 6, 4.6) & ~disc(9, 6, 3)) | line(6, 9, 5, 12, 2, 13)),
    "shears": raised(IRON, line(5, 8, 10, 2, 12, 2, 6, 9) | line(7, 10, 13, 5, 13, 7, 8, 11))
    + raised(_LEATHER, disc(5, 11, 2.4)),
    "flint_and_steel": raised(IRON, disc(6, 6, 4) & ~disc(7.5, 6, 2.4)) + raised(0x505054, disc(11, 11, 3)),
    "spyglass": raised(_COPPER, (abs(X + Y - 15) < 2) & (abs(X - Y) < 11))
    + raised(0xC8A8F0, disc(12.5, 3.5, 2)),
    "goat_horn": raised(0xC8C0A8, disc(8, 7, 6.4) & ~disc(6, 3, 6) & (X < 14)),
    "firework_rocket": raised(REDSTONE, rect(6, 4, 10, 12) | rect(7, 2, 9, 4))
    + fill(_PAPER, rect(6, 7, 10, 9) | rect(8, 12, 9, 15)),
    "nether_star": raised(0xE8F0E0, (abs(X - 7.5) * abs(Y - 7.5) < 4) & (DIAMOND < 8))
    + fill(GOLD, DIAMOND < 2),
    "end_crystal": raised(0xC8B8E8, DIAMOND < 7.5) + raised(0xD058C0, rect(5, 5, 11, 11)),
    "totem_of_undying": raised(GOLD, rect(5, 2, 11, 11) | rect(2, 7, 14, 9) | rect(6, 11, 10, 14))
    + fill(0x30CC68, mirrored(rect(6, 4, 7, 6))),
    "shulker_shell": raised(0x946794, rect(2, 4, 14, 12) & ~rect(6, 9, 10, 12)),
    "nautilus_shell": raised(0xE0CCB8, disc(8, 8, 5.6)) + carved(_SPIRAL),
    "bell": raised(GOLD, disc(8, 7, 4) | rect(4, 7, 12, 12) | rect(3, 11, 13, 13))
    + fill(STICK, rect(7, 1, 9, 3)),
    "barrier": fill(REDSTONE, disc(8, 8, 6.4) & ~(disc(8, 8, 4.6) & (abs(X + Y - 15) > 1))),
    "light": raised(0xF8E060, disc(8, 6, 4.4)) + raised(IRON, rect(6, 10, 10, 14)),
    "structure_void": fill(0x58C8D8, rect(4, 4, 12, 12) & ~rect(6, 6, 10, 10)),
    "trial_key": _key(_COPPER, 0xF8B838),
    "ominous_trial_key": _key(0x487068, 0x68D8F0),
}
