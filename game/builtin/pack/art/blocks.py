"""Every block texture, by its name under `textures/block/`."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from game.assets.resources import Pixels
from game.builtin.pack.art import (
    animated,
    building,
    crops,
    minerals,
    plants,
    rarities,
    redstone,
    workstations,
)

_DRAWN: Mapping[str, Callable[[], Pixels]] = {
    **minerals.TEXTURES,
    **plants.TEXTURES,
    **building.TEXTURES,
    **crops.TEXTURES,
    **workstations.TEXTURES,
    **redstone.TEXTURES,
    **rarities.TEXTURES,
    **animated.TEXTURES,
}
_REUSED = {
    "bee_nest_top": "bee_nest_bottom",
    "cake_side": "cake_bottom",
    "cauldron_side": "cauldron_top cauldron_bottom",
    "chiseled_bookshelf_side": "chiseled_bookshelf_top",
    "chiseled_quartz_block": "chiseled_quartz_block_top",
    "chiseled_tuff": "chiseled_tuff_top",
    "chiseled_tuff_bricks": "chiseled_tuff_bricks_top",
    "composter_side": "composter_top composter_bottom",
    "crafting_table_side": "crafting_table_front",
    "dispenser_front": "dispenser_front_vertical",
    "dropper_front": "dropper_front_vertical",
    "fletching_table_side": "fletching_table_front",
    "gold_block": "bell_side bell_top bell_bottom",
    "grindstone_side": "grindstone_round",
    "honey_block_side": "honey_block_top honey_block_bottom",
    "hopper_outside": "hopper_top",
    "mangrove_roots_side": "mangrove_roots_top",
    "muddy_mangrove_roots_side": "muddy_mangrove_roots_top",
    "oak_planks": "lectern_base lectern_front lectern_sides lectern_top loom_bottom",
    "obsidian": "enchanting_table_bottom respawn_anchor_bottom",
    "redstone_dust_line0": "redstone_dust_line1",
    "scaffolding_top": "scaffolding_bottom",
    "smithing_table_side": "smithing_table_front smithing_table_bottom",
    "stonecutter_top": "stonecutter_bottom",
    "target_side": "target_top",
}
"""Pictures that also serve under other names of the game's, which other packs' models may ask for."""

TEXTURES = {**_DRAWN, **{name: _DRAWN[drawn] for drawn, names in _REUSED.items() for name in names.split()}}
