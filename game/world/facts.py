"""What packs do not say about a block state: its light, its fluid, and whether the game hides it."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from game.world.block_state import AIR_NAMES, BlockState
from game.world.blocks import Block, block_like, with_defaults
from game.world.light_shapes import covered_quarters

MAX_LIGHT = 15


class Fluid(IntEnum):
    """The fluid in a block, whether it is all of the block or stands around it."""

    NONE = 0
    WATER = 1
    LAVA = 2


class StateFacts(NamedTuple):
    """The facts about one block state. The defaults are those of a block that Pearl does not know."""

    emission: int = 0
    """The block light it gives, 0 to 15."""
    opacity: int = 1
    """The light it takes away: 0 (sky light falls through undimmed), 1, or 15 for all."""
    covered: int = 0
    """The parts of its faces that stop light although the block is not opaque; see `light_shapes`."""
    solid: bool = False
    """A full, opaque cube."""
    cube: bool = False
    """Fills its whole block, as glass and leaves do too."""
    hidden: bool = False
    """The game draws no model for it: air, barriers, light blocks, and fluids, which are drawn as fluids."""
    fluid: Fluid = Fluid.NONE
    fluid_level: int = 0
    """The `level` property: 0 is a source, 1 to 7 ever shallower, 8 and up falling."""
    block_entity: str = ""
    """The id of the block entity that draws all or part of it, if one does."""


_HIDDEN = AIR_NAMES | {
    f"minecraft:{name}"
    for name in ("barrier", "light", "structure_void", "moving_piston", "water", "lava", "bubble_column")
}
_ALWAYS_IN_WATER = frozenset({"water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass"})
_SUNKEN_CUBES = frozenset({"soul_sand", "mud"})  # Drawn whole, though entities sink into them.
_EMISSION_WHEN_LIT = (  # By the ending of the name; the first match counts.
    ("furnace", 13),
    ("smoker", 13),
    ("redstone_ore", 9),
    ("torch", 7),
    ("candle_cake", 3),
    ("soul_campfire", 10),
    ("exposed_copper_bulb", 12),
    ("weathered_copper_bulb", 8),
    ("oxidized_copper_bulb", 4),
)
_BLOCK_ENTITY_BY_ENDING = (
    ("_piston_head", ""),
    ("_moving_piston", "piston"),
    ("_shelf", "shelf"),
    ("_campfire", "campfire"),
    ("_vault", "vault"),
    ("_suspicious_sand", "brushable_block"),
    ("_suspicious_gravel", "brushable_block"),
    ("_trapped_chest", "trapped_chest"),
    ("_ender_chest", "ender_chest"),
    ("_chest", "chest"),
    ("_hanging_sign", "hanging_sign"),
    ("_sign", "sign"),
    ("_bed", "bed"),
    ("_banner", "banner"),
    ("_shulker_box", "shulker_box"),
    ("_skull", "skull"),
    ("_head", "skull"),
    ("_trial_spawner", "trial_spawner"),
    ("_spawner", "mob_spawner"),
    ("_bell", "bell"),
    ("_beacon", "beacon"),
    ("_conduit", "conduit"),
    ("_decorated_pot", "decorated_pot"),
    ("_enchanting_table", "enchanting_table"),
    ("_lectern", "lectern"),
    ("_end_portal", "end_portal"),
    ("_end_gateway", "end_gateway"),
    ("_copper_golem_statue", "copper_golem_statue"),
)
DRAWN_BLOCK_ENTITIES = frozenset(f"minecraft:{kind}" for _, kind in _BLOCK_ENTITY_BY_ENDING if kind)


def facts_of(state: BlockState) -> StateFacts:
    """The facts about a state that has today's name and all its properties."""
    block = block_like(state.name)
    fluid = _fluid(state)
    if block is None:
        return StateFacts(fluid=fluid)
    if block.name != state.name:
        return facts_of(with_defaults(BlockState(block.name, state.properties)))._replace(block_entity="")
    opacity = _opacity(block, state, fluid)
    solid = opacity == MAX_LIGHT and state.path != "tinted_glass"
    return StateFacts(
        emission=_emission(block, state),
        opacity=opacity,
        covered=0 if solid else covered_quarters(state),
        solid=solid,
        cube=solid or (block.cube and state.get("extended") != "true") or state.path in _SUNKEN_CUBES,
        hidden=state.name in _HIDDEN,
        fluid=fluid,
        fluid_level=int(state.get("level")) if state.path in ("water", "lava") else 0,
        block_entity=_block_entity(state),
    )


def _fluid(state: BlockState) -> Fluid:
    if state.path in _ALWAYS_IN_WATER or state.get("waterlogged") == "true":
        return Fluid.WATER
    return Fluid.LAVA if state.path == "lava" else Fluid.NONE


def _opacity(block: Block, state: BlockState, fluid: Fluid) -> int:
    if state.get("type") == "double" or state.get("layers") == "8":
        return MAX_LIGHT
    if state.get("extended") == "true":
        return 0
    if block.opacity == 1 and block.properties.get("waterlogged") == ("true", "false"):
        return int(fluid != Fluid.NONE)  # The table's figure is that of the water in the default state.
    return max(block.opacity, int(fluid != Fluid.NONE))


def _emission(block: Block, state: BlockState) -> int:
    if state.get("lit") == "false":
        return 0
    if state.get("lit") == "true":
        if candles := state.get("candles"):
            return 3 * int(candles)
        return next((level for ending, level in _EMISSION_WHEN_LIT if state.name.endswith(ending)), MAX_LIGHT)
    return _emission_without_switch(block, state)


def _emission_without_switch(block: Block, state: BlockState) -> int:
    match state.path:
        case "light":
            return int(state.get("level"))
        case "sea_pickle":
            return 3 + 3 * int(state.get("pickles")) if state.get("waterlogged") == "true" else 0
        case "respawn_anchor":
            return MAX_LIGHT * int(state.get("charges")) // 4
        case "cave_vines" | "cave_vines_plant":
            return 14 if state.get("berries") == "true" else 0
        case "glow_lichen":
            return 7
        case "trial_spawner":
            return {"inactive": 0, "cooldown": 0, "waiting_for_players": 4}.get(
                state.get("trial_spawner_state"), 8
            )
        case "vault":
            return 6 if state.get("vault_state") == "inactive" else 12
    return block.emission


def _block_entity(state: BlockState) -> str:
    words = f"_{state.path}"
    kind = next((kind for ending, kind in _BLOCK_ENTITY_BY_ENDING if words.endswith(ending)), "")
    return kind and f"minecraft:{kind}"
