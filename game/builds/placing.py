"""The items that a player spends to place a block or an entity."""

import re
from collections import Counter

from game.world.block_state import BlockState
from game.world.direction import Direction
from game.world.entity import Entity

_PLACED_WITH = r"""
    (.*)wall_(torch|sign|hanging_sign|banner|head|skull|fan)=\1\2  redstone_wire=redstone  tripwire=string
    potted_(.*azalea)_bush=flower_pot+\1  potted_(.+)=flower_pot+\1  (.*candle)_cake=cake+\1
    (water|lava|powder_snow)_cauldron=cauldron+\1_bucket  (water|lava|powder_snow)=\1_bucket
    bubble_column=water_bucket

    (wheat|beetroot)s?=\1_seeds  carrots=carrot  potatoes=potato  (?:attached_)?(melon|pumpkin)_stem=\1_seeds
    torchflower_crop=torchflower_seeds  pitcher_crop=pitcher_pod  cocoa=cocoa_beans  sweet_berry_bush=sweet_berries
    cave_vines(?:_plant)?=glow_berries  (kelp|twisting_vines|weeping_vines)_plant=\1  bamboo_sapling=bamboo
    big_dripleaf_stem=big_dripleaf  tall_seagrass=seagrass  farmland|dirt_path=dirt

    (?:cave|void)_air|piston_head|moving_piston|(?:soul_)?fire|(?:nether|end)_portal|end_gateway|frosted_ice=
"""
"""A pattern of the game's blocks, and their items. The first match counts, and any other block is its own item."""
_RULES = tuple(
    (re.compile(blocks), items) for blocks, items in (rule.split("=") for rule in _PLACED_WITH.split())
)
_AMOUNTS = ("candles", "pickles", "eggs", "layers", "flower_amount", "segment_amount")
_ONE_FOR_EACH_FACE = frozenset({"vine", "glow_lichen", "sculk_vein", "resin_clump"})
_PLACED_ENTITIES = re.compile(
    r"minecraft:(.*item_frame|painting|armor_stand|end_crystal|.*_boat|.*_raft|(?!spawner).*minecart)"
)
_STACK_SIZES = (
    (re.compile(r"minecraft:(cake|.*(_bed|shulker_box|_bucket|minecart|_boat|_raft))"), 1),
    (re.compile(r"minecraft:(armor_stand|.*_sign|.*_banner)"), 16),
)
_FULL_STACK = 64


def items_for_block(state: BlockState) -> Counter[str]:
    """It expects today's spelling. A mod's block is its own item, and is counted by the game's properties."""
    if state.get("half") == "upper" or (state.get("part") == "head" and state.name.endswith("_bed")):
        return Counter()
    if not state.name.startswith("minecraft:"):
        return Counter({state.name: 2 if state.get("type") == "double" else 1})
    if state.path in ("water", "lava") and state.get("level") != "0":
        return Counter()
    names = next(
        (found.expand(items) for rule, items in _RULES if (found := rule.fullmatch(state.path))), None
    )
    paths = [state.path] if names is None else filter(None, names.split("+"))
    items = Counter({f"minecraft:{path}": _amount(state) for path in paths})
    if state.get("eye") == "true":
        items["minecraft:ender_eye"] = 1
    return items


def _amount(state: BlockState) -> int:
    if state.path in _ONE_FOR_EACH_FACE:
        return max(sum(state.get(side.label) == "true" for side in Direction), 1)
    if state.get("type") == "double":
        return 2
    return next((int(value) for name in _AMOUNTS if (value := state.get(name)).isdecimal()), 1)


def item_for_entity(entity: Entity) -> str | None:
    """None for one that no item places, such as a mob."""
    if entity.id in ("minecraft:boat", "minecraft:chest_boat"):  # Before 1.21.2 the wood was not in the id.
        wood, kind = str(entity.data.get("Type", "oak")), entity.id.removeprefix("minecraft:")
        return f"minecraft:{wood}_{kind.replace('boat', 'raft') if wood == 'bamboo' else kind}"
    return entity.id if _PLACED_ENTITIES.fullmatch(entity.id) else None


def stack_size(item: str) -> int:
    """How many of an item that places something fit in one slot."""
    return next((size for pattern, size in _STACK_SIZES if pattern.fullmatch(item)), _FULL_STACK)
