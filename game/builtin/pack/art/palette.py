"""The colours and materials that many textures share."""

from __future__ import annotations

from typing import NamedTuple

from game.builtin.pack.art.paint import framed, speckled
from game.builtin.pack.art.surfaces import cobbles, crystal, patches, pebbles, planks, polished, rock
from game.world.blocks import DYES


class Wood(NamedTuple):
    """A tree's colours."""

    timber: int
    bark: int


WOODS = {
    "oak": Wood(0xC29C64, 0x7C5E40),
    "spruce": Wood(0x8A643E, 0x523A26),
    "birch": Wood(0xDECC98, 0xE8E6DC),
    "jungle": Wood(0xAE7A56, 0x5E4A26),
    "acacia": Wood(0xB8643C, 0x6E675C),
    "dark_oak": Wood(0x583C26, 0x463422),
    "mangrove": Wood(0x803A34, 0x58422E),
    "cherry": Wood(0xE2B2AA, 0x54343E),
    "pale_oak": Wood(0xE2D8D2, 0x5E5650),
    "crimson": Wood(0x7A3852, 0x62222C),
    "warped": Wood(0x307872, 0x423454),
    "bamboo": Wood(0xCCB458, 0x82963C),
}
_DYE_COLORS = (
    *(0xE8EAE8, 0xEE8028, 0xBE4EB6, 0x4CB0DA, 0xF2C636, 0x7ABA2C, 0xEC98B2, 0x4A5056),
    *(0x989892, 0x208C96, 0x7E3AAE, 0x3C48A2, 0x7A5030, 0x587228, 0xAA302A, 0x202026),
)
DYE_COLORS = dict(zip(DYES, _DYE_COLORS, strict=True))
COPPERS = {"": 0xC47050, "exposed_": 0xA68468, "weathered_": 0x6E9C74, "oxidized_": 0x54A68A}

TINTED = 0xB6B6B4
"""The grey of what a biome's colour is multiplied into."""
OAK, DARK_OAK = WOODS["oak"].timber, WOODS["dark_oak"].timber
PAPER = 0xE8E0C8
HONEY = 0xF4AC28
LEAF = 0x4C8A34
STICK = 0x8A6638
IRON = 0xD4D6D8
DARK_IRON = 0x484A52
GOLD = 0xF2CC48
DIAMOND_BLUE = 0x62DEDA
REDSTONE = 0xD42418
SOOT = 0x1E1C20
FLAME = 0xFFB43C
SOUL_FLAME = 0x5CDCE8
MOSS = 0x5E8034
SNOW = 0xF0F6FA
GREY_STONE = 0x8E8D8C

STONE = rock(GREY_STONE)
COBBLESTONE = cobbles(0x949290)
DIRT = speckled(0x906A4A, strength=0.7, across=0.7, down=0.7) + pebbles(0xA88462, 3) + pebbles(0x8C8680, 1)
OAK_PLANKS = planks(OAK)
SMOOTH_STONE = polished(0xA2A2A4)
OBSIDIAN = crystal(0x1A1428) + patches(0x3C2A5C, 0.08, 0.7)
CASING = COBBLESTONE + framed(0x68686C)
"""The body of a furnace, a piston and the like."""
