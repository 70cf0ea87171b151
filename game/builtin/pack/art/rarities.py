"""Textures of what is found in dungeons, deep caves and the End."""

from __future__ import annotations

import numpy as np

from game.builtin.pack.art.fields import (
    DIAMOND,
    RADIUS,
    RING,
    X,
    Y,
    disc,
    line,
    mirrored,
    rect,
)
from game.builtin.pack.art.paint import (
    Recipe,
    carved,
    erased,
    fill,
    flipped,
    framed,
    lighter,
    lit,
    raised,
    speckled,
)
from game.builtin.pack.art.palette import (
    FLAME,
    OBSIDIAN,
    SOOT,
    SOUL_FLAME,
    WOODS,
)
from game.builtin.pack.art.plant_brushes import spike
from game.builtin.pack.art.surfaces import (
    bark,
    cracked,
    fringe,
    metal,
    ornament,
    patches,
    pebbles,
    polished,
    rings,
    rock,
    tiles,
)

_BONE, _SCULK = 0xCCD0B0, 0x0E3440


def _cage(color: int) -> Recipe:
    return raised(color) + lit(1.0 * (Y % 5 == 0)) + erased((X % 5 > 0) & (Y % 5 > 0))


TEXTURES = {
    "spawner": _cage(0x2C3C4C),
    "trial_spawner_side_inactive": _cage(0x44505C) + framed(0xA86848),
    "trial_spawner_top_inactive": metal(0x44505C) + ornament(2),
    "vault_side_off": _cage(0x3C4448) + framed(0x30363C, 3),
    "vault_front_off": metal(0x3C4448) + raised(FLAME, disc(8, 7, 2.2) | rect(7, 8, 9, 12), -2),
    "vault_top": metal(0x3C4448) + ornament(0),
    "heavy_core": tiles(0x585C68),
    "dragon_egg": speckled(0x14101C, strength=2) + pebbles(0x581C70, 3),
    "end_portal_frame_top": polished(0x48786C) + raised(0x14241E, RING > 3, -2),
    "end_portal_frame_side": rock(0xDCDEA4, 1, 0.9) + fringe(0x48786C, 7),
    "end_portal_frame_eye": fill(0x2C7864) + fill(0x88D080, RADIUS < 3.2) + fill(SOOT, rect(7, 6, 9, 10)),
    "respawn_anchor_top_off": OBSIDIAN + raised(SOOT, RING > 2, -3),
    "respawn_anchor_top": OBSIDIAN + speckled(0x8A24E4, RING > 2, 2, 1, 1),
    **{
        f"respawn_anchor_side{n}": OBSIDIAN
        + raised(SOOT, rect(3, 6, 13, 10), -3)
        + fill(FLAME, rect(4, 7, 4 + 2 * n, 9))
        for n in range(5)
    },
    "sculk_catalyst_top": speckled(_SCULK, strength=1.5) + pebbles(SOUL_FLAME),
    "sculk_catalyst_side": bark(_BONE) + fringe(_SCULK, 5),
    "sculk_sensor_top": rings(0x0C5460),
    "sculk_sensor_side": speckled(_SCULK, strength=1.5),
    "sculk_sensor_tendril_inactive": speckled(0x14889C, mirrored(line(5, 15, 4, 12, 5, 10, 3, 8))),
    "sculk_sensor_tendril_active": speckled(SOUL_FLAME, mirrored(line(5, 15, 4, 12, 5, 10, 3, 8))),
    "sculk_shrieker_side": speckled(_SCULK, Y > 7, 1.5) + raised(_BONE, (Y < 8) & (Y > X % 5) & (X % 5 < 3)),
    "sculk_shrieker_inner_top": speckled(_SCULK) + fill(SOUL_FLAME, np.abs(RADIUS - 3) < 0.6),
    **{
        f"creaking_heart{state}": bark(WOODS["pale_oak"].bark) + raised(glow, DIAMOND < 5, -2)
        for state, glow in (("", 0x38302C), ("_dormant", 0x7C4C30), ("_awake", 0xF88C20))
    },
    "creaking_heart_top": rings(0x6C5C54),
    **{
        f"turtle_egg{wear}": speckled(0xE8E4C8, strength=0.3) + pebbles(0x48AC8C, 4) + cracked(2 * n)
        for n, wear in enumerate(("", "_slightly_cracked", "_very_cracked"))
    },
    **{
        f"sniffer_egg_{wear}_cracked_north": speckled(0xA04434) + patches(0x388468, 0.3) + cracked(2 * n)
        for n, wear in enumerate(("not", "slightly", "very"))
    },
    **{f"dried_ghast_hydration_{n}_top": rock(lighter(0x8C8480, n / 5), 1, 1) for n in range(4)},
    **{
        f"dried_ghast_hydration_{n}_north": rock(lighter(0x8C8480, n / 5), 1, 1)
        + carved(rect(1, 4, 4, 5) | rect(6, 4, 9, 5) | rect(4, 7, 6, 8))
        for n in range(4)
    },
    **{
        name: spike(0x9C70D4, top + 3, 1, 4, 4.5)
        + spike(0xA87CDC, top + 2, 1, 4, 11.5)
        + spike(0xC098EC, top, 1, 6)
        for name, top in (
            ("small_amethyst_bud", 11),
            ("medium_amethyst_bud", 9),
            ("large_amethyst_bud", 6),
            ("amethyst_cluster", 2),
        )
    },
}

_DRIPSTONE = {
    "tip": (5, 1, 5),
    "tip_merge": (0, 2, 5),
    "frustum": (0, 5, 8),
    "middle": (0, 8, 9),
    "base": (0, 9, 13),
}
TEXTURES |= {f"pointed_dripstone_up_{part}": spike(0x8A6E5E, *shape) for part, shape in _DRIPSTONE.items()}
TEXTURES |= {
    f"pointed_dripstone_down_{part}": spike(0x8A6E5E, *shape) + flipped()
    for part, shape in _DRIPSTONE.items()
}
