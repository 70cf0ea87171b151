"""Textures of what grows on a farm."""

from __future__ import annotations

from game.builtin.pack.art.fields import (
    ALL,
    RING,
    X,
    Y,
    disc,
    line,
    mirrored,
    rect,
    rows,
)
from game.builtin.pack.art.paint import (
    Recipe,
    carved,
    lighter,
    lit,
    mix,
    raised,
    speckled,
)
from game.builtin.pack.art.palette import SOOT, TINTED
from game.builtin.pack.art.plant_brushes import (
    BUSH,
    RIBS,
    berries,
    blades,
    foliage,
    strands,
)
from game.builtin.pack.art.surfaces import bark, rings

_PUMPKIN = 0xDC821E
_PUMPKIN_SIDE = speckled(_PUMPKIN, strength=0.35, down=2) + lit(RIBS - 1.5 * rows(0, 15))
_GRIN = mirrored(
    rect(3, 5, 6, 7) | rect(4, 4, 5, 5) | rect(2, 9, 4, 11) | rect(3, 11, 8, 13) | rect(6, 10, 7, 11)
)


def _root_crop(name: str, leaves: int, root: int) -> dict[str, Recipe]:
    stages = {
        f"{name}_stage{n}": blades(leaves, 4 + 2.4 * n, 8, tips=lighter(leaves, 0.08)) for n in range(4)
    }
    stages[f"{name}_stage3"] += raised(root, (Y > 13) & (X % 5 > 1) & (X < 15))
    return stages


def _gourd_stem(name: str) -> dict[str, Recipe]:
    return {
        f"{name}_stem": strands(TINTED, (7,)),
        f"attached_{name}_stem": speckled(TINTED, line(7, 15, 8, 11, 6, 7, 3, 6, 0, 7) | rect(4, 4, 6, 6)),
    }


TEXTURES = {
    **{
        f"wheat_stage{n}": blades(
            mix(0x58A42C, 0xBCA044, (n / 7) ** 2),
            3 + 1.8 * n,
            6,
            1.5,
            mix(0x84B838, 0xE4C05C, n / 7) if n > 3 else None,
        )
        for n in range(8)
    },
    **_root_crop("carrots", 0x48982C, 0xEC8820),
    **_root_crop("potatoes", 0x54983C, 0xCCA458),
    **_root_crop("beetroots", 0x4C8C38, 0x982838),
    **{f"torchflower_crop_stage{n}": blades(0x3C845C, 6 + 4 * n, 4) for n in range(2)},
    **{f"pitcher_crop_bottom_stage_{n}": blades(0x3C8474, 7 * n, 6) for n in range(1, 5)},
    "pitcher_crop_top_stage_3": blades(0x3C8474, 7, 5),
    "pitcher_crop_top_stage_4": blades(0x3C8474, 9, 5) + raised(0x7C88D8, disc(8, 6, 3.4, 1.2)),
    "pitcher_crop_side": bark(0xB89860),
    **{
        f"sweet_berry_bush_stage{n}": foliage(0x346840, disc(8, 16 - 2 * n, 4 + 1.2 * n))
        + berries(0xC82438 if n > 2 else 0x94A448, BUSH & (n > 1), 4)
        for n in range(4)
    },
    **_gourd_stem("melon"),
    **_gourd_stem("pumpkin"),
    "pumpkin_side": _PUMPKIN_SIDE,
    "pumpkin_top": rings(_PUMPKIN) + raised(0x6C6428, RING > 5),
    "carved_pumpkin": _PUMPKIN_SIDE + raised(mix(SOOT, _PUMPKIN, 0.2), _GRIN, -2),
    "jack_o_lantern": _PUMPKIN_SIDE + raised(0xFFE474, _GRIN, -1),
    "melon_side": speckled(0x84AC30, down=1.5) + speckled(0x4C7C20, (X + Y // 3 % 2) % 4 == 0),
    "melon_top": rings(0x74A02C) + raised(0x6C6428, RING > 6),
    "hay_block_side": speckled(0xCCA838, ALL, 1.1, 0.3, 2.2) + raised(0x94482C, rows(3, 4, 11, 12), 1),
    "hay_block_top": speckled(0xC4A034, ALL, 1.2, 0.3, 0.3) + carved(RING == 0),
}
