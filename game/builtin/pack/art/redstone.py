"""Textures of rails, redstone parts and the blocks that map makers use."""

from __future__ import annotations

import numpy as np

from game.builtin.pack.art.fields import (
    DIAMOND,
    RADIUS,
    RAILS,
    RING,
    RUNGS,
    X,
    Y,
    mirrored,
    rect,
)
from game.builtin.pack.art.paint import (
    Recipe,
    carved,
    darker,
    fill,
    framed,
    raised,
    sketch,
    speckled,
    veiled,
)
from game.builtin.pack.art.palette import (
    CASING,
    DARK_IRON,
    DARK_OAK,
    GOLD,
    HONEY,
    IRON,
    OAK,
    OAK_PLANKS,
    PAPER,
    REDSTONE,
    SMOOTH_STONE,
    SOOT,
    STICK,
)
from game.builtin.pack.art.surfaces import (
    bricks,
    crystal,
    metal,
    ornament,
    planks,
    polished,
    tiles,
)

TEXTURES_OFF = 0x581410
_ARROW = sketch("..55.. .5555. 555555 ..44.. ..44..", 5, 5, 0xD8D8D8)


def _rail(name: str, color: int, *, switched: bool = True) -> dict[str, Recipe]:
    sleepers = raised(darker(STICK, 0.12), RUNGS, 1.2)
    track = sleepers + fill(color, RAILS, 1.0 - 3 * (X % 2))
    if not switched:
        return {name: track}
    return {
        name + state: track + fill(glow, rect(7, 5, 9, 11))
        for state, glow in (("", TEXTURES_OFF), ("_on", REDSTONE))
    }


def _command_block(name: str, color: int) -> dict[str, Recipe]:
    case = metal(color)
    panel = raised(SOOT, RING > 4, -2) + sketch("r.g. .y.r g.r.", 6, 6, color, r=REDSTONE, g=0x58D858, y=GOLD)
    return {
        f"{name}_front": case + carved(RING == 3) + panel,
        f"{name}_back": case + panel,
        f"{name}_side": case + _ARROW,
    }


_CURVE = np.hypot(16 - X - 0.5, 16 - Y - 0.5)
_SPOKES = np.arctan2(16 - Y, 16 - X) % (np.pi / 6)

TEXTURES = {
    **_rail("rail", 0xA8AAB0, switched=False),
    **_rail("powered_rail", GOLD),
    **_rail("detector_rail", 0xA8AAB0),
    **_rail("activator_rail", 0x94868A),
    "rail_corner": raised(darker(STICK, 0.12), (np.abs(_SPOKES - 0.26) * _CURVE < 1.1) & (_CURVE < 15.2), 1.2)
    + fill(0xA8AAB0, (np.abs(_CURVE - 13) < 1) | (np.abs(_CURVE - 3) < 1), 2.0 * (_CURVE % 2 > 1) - 1.5),
    "redstone_dust_dot": speckled(0xE8E8E8, RADIUS < 3, 1.2),
    "redstone_dust_line0": speckled(
        0xE8E8E8, rect(7, 0, 9, 16) | (X == 6) & (Y % 5 == 1) | (X == 9) & (Y % 5 == 3), 1.2
    ),
    "redstone_lamp": crystal(0x68402C) + framed(0x40281C) + fill(0x40281C, DIAMOND == 7),
    "redstone_lamp_on": fill(0xF8C878, tone=(7 - RADIUS) / 2)
    + framed(0x7C4C28)
    + fill(0xA86C34, DIAMOND == 7),
    **{
        name + state: SMOOTH_STONE + fill(glow, trace)
        for name, trace in (
            ("repeater", rect(7, 3, 9, 14)),
            ("comparator", rect(7, 3, 9, 12) | rect(4, 11, 12, 13)),
        )
        for state, glow in (("", TEXTURES_OFF), ("_on", REDSTONE))
    },
    "piston_top": OAK_PLANKS + framed(darker(OAK, 0.2)) + raised(IRON, DIAMOND > 12),
    "piston_top_sticky": OAK_PLANKS + framed(darker(OAK, 0.2)) + raised(0x78BC60, RADIUS < 5.5),
    "piston_side": CASING + raised(OAK, Y < 4) + carved(Y == 4),
    "piston_bottom": CASING,
    "piston_inner": CASING + raised(DARK_IRON, RING > 4, -2),
    "dispenser_front": CASING + raised(0xA0A0A4, RADIUS < 4.6) + fill(SOOT, RADIUS < 2.8),
    "dropper_front": CASING + raised(0xA0A0A4, RING > 3) + fill(SOOT, rect(6, 6, 10, 10)),
    "observer_front": polished(0x747478) + raised(SOOT, mirrored(rect(2, 4, 6, 6)) | rect(3, 10, 13, 12), -2),
    "observer_side": polished(0x58585C) + carved((Y % 4 == 1) & (RING > 1)),
    "observer_top": polished(0x68686C) + _ARROW,
    "observer_back": polished(0x58585C) + raised(TEXTURES_OFF, RING > 5),
    "observer_back_on": polished(0x58585C) + raised(REDSTONE, RING > 5),
    "crafter_top": metal(0x808084) + carved((RING > 2) & ((X % 3 == 0) | (Y % 3 == 0))),
    "crafter_north": CASING + raised(OAK, Y > 11) + raised(SOOT, rect(5, 6, 11, 10), -2),
    "crafter_east": CASING + raised(OAK, Y > 11) + raised(TEXTURES_OFF, rect(4, 5, 12, 7)),
    "daylight_detector_side": planks(DARK_OAK),
    "daylight_detector_top": tiles(0xD4C4A8, 5) + framed(DARK_OAK),
    "daylight_detector_inverted_top": tiles(0x7C90B4, 5) + framed(DARK_OAK),
    "tripwire": fill(0xC8C8C8),
    "target_side": speckled(PAPER) + speckled(0xD03830, (RADIUS % 4.4 < 2) & (RADIUS < 7)),
    "tnt_side": fill(0xD03C24, tone=1.0 - X % 4)
    + raised(PAPER, rect(0, 5, 16, 11), 1)
    + sketch("555.5..5.555 .5..55.5..5. .5..5.55..5. .5..5..5..5.", 2, 6, SOOT),
    "tnt_top": tiles(0xD03C24, 4) + raised(SOOT, RING > 6),
    "tnt_bottom": tiles(0xD03C24, 4),
    "slime_block": raised(0x78C460) + raised(0x5CA848, RING > 3) + veiled(190),
    "honey_block_side": raised(HONEY) + raised(0xE89018, RING > 2) + veiled(200),
    "honeycomb_block": bricks(0xE8A028, 4, 4, mortar=0xB86C14),
    **_command_block("command_block", 0xBC8460),
    **_command_block("repeating_command_block", 0x7860B8),
    **_command_block("chain_command_block", 0x80AC98),
    **{
        f"structure_block_{mode}": metal(0x5C4C60) + ornament(n)
        for n, mode in enumerate(("load", "save", "corner", "data"))
    },
    **{
        f"test_block_{mode}": metal(color) + ornament(1)
        for mode, color in (("start", 0x5898D0), ("log", 0xD0B850), ("fail", 0xC85048), ("accept", 0x60B458))
    },
    "test_instance_block": metal(0x847C78) + ornament(3),
    "jigsaw_side": metal(0x483C4C) + _ARROW,
    "jigsaw_top": metal(0x5C4C60) + ornament(2),
}
