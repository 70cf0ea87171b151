"""Which textures a block's faces show. Most follow from its name."""

from __future__ import annotations

from typing import NamedTuple

from game.builtin.pack.art.blocks import TEXTURES
from game.world.blocks import all_blocks

_STEMS = {
    "snow_block": "snow",
    "magma_block": "magma",
    "dried_kelp_block": "dried_kelp",
    "smooth_quartz": "quartz_block_bottom",
    "smooth_sandstone": "sandstone_top",
    "smooth_red_sandstone": "red_sandstone_top",
    "carved_pumpkin": "pumpkin",
    "jack_o_lantern": "pumpkin",
    "dispenser": "furnace",
    "dropper": "furnace",
    "cartography_table": "cartography_table_side1",
    "crafter": "crafter_east",
    "trial_spawner": "trial_spawner_side_inactive",
    "vault": "vault_side_off",
}
"""Blocks whose textures are not named after them."""
_ENDS = {
    "bookshelf": "oak_planks",
    "cut_sandstone": "sandstone_top",
    "chiseled_sandstone": "sandstone_top",
    "cut_red_sandstone": "red_sandstone_top",
    "chiseled_red_sandstone": "red_sandstone_top",
    "trial_spawner": "trial_spawner_top_inactive",
}
_BOTTOMS = {
    "podzol": "dirt",
    "mycelium": "dirt",
    "crimson_nylium": "netherrack",
    "warped_nylium": "netherrack",
    "crafting_table": "oak_planks",
}
_CUT_FROM = {"petrified_oak": "oak_planks", "heavy_weighted": "iron_block", "light_weighted": "gold_block"}


class Faces(NamedTuple):
    """The textures of a whole block."""

    side: str
    top: str
    bottom: str
    front: str


def faces_of(block: str, state: str = "") -> Faces:
    """A block's textures. Where one exists with the suffix `state`, such as `_on`, it is preferred."""

    def first(*names: str) -> str:
        return next(each for name in names for each in (name + state, name) if each in TEXTURES)

    if block.endswith(("_wood", "_hyphae")):
        return Faces(*[block.replace("_wood", "_log").replace("_hyphae", "_stem")] * 4)
    stem = _STEMS.get(block, block)
    side = first(f"{stem}_side", stem)
    top = _ENDS.get(block) or first(f"{block}_top", f"{stem}_top", f"{stem}_end", stem, side)
    bottom = _BOTTOMS.get(block) or first(f"{stem}_bottom", top.removesuffix(state))
    return Faces(
        side, top, bottom, first(f"{block}_front", f"{block}_front_off", f"{block}_north", block, side)
    )


def cut_from(block: str, suffix: str) -> Faces:
    """The textures of the block that stairs, a fence or the like are made of."""
    stem = block.removesuffix(suffix)
    candidates = _CUT_FROM.get(stem), f"{stem}_planks", f"{stem}s", f"{stem}_block", stem
    return faces_of(next(name for name in candidates if name and f"minecraft:{name}" in all_blocks()))
