"""What the game decides by a block's kind, and no pack says: which blocks sway, glow or merge."""

from game.world.block_state import BlockState

_SWAYING = """
    dandelion golden_dandelion poppy blue_orchid allium azure_bluet red_tulip orange_tulip white_tulip pink_tulip
    oxeye_daisy cornflower lily_of_the_valley wither_rose torchflower open_eyeblossom closed_eyeblossom
    sunflower lilac rose_bush peony pitcher_plant tall_grass large_fern tall_seagrass bamboo bamboo_sapling
    mangrove_propagule hanging_roots crimson_roots warped_roots nether_sprouts
"""
_OFFSETS = {
    **dict.fromkeys(_SWAYING.split(), (0.25, 0.0)),
    **dict.fromkeys(("short_grass", "fern", "short_dry_grass", "tall_dry_grass"), (0.25, 0.2)),
    "small_dripleaf": (0.25, 0.1),
    "pointed_dripstone": (0.125, 0.0),
}
_SEE_THROUGH = ("glass", ":ice", ":frosted_ice", ":slime_block", ":honey_block")
_MERGING = (*_SEE_THROUGH, "glass_pane", "_bars", "copper_grate")


def offset_limits(state: BlockState) -> tuple[float, float]:
    """How far the block may be moved at random, sideways and down."""
    return _OFFSETS.get(state.path, (0.0, 0.0))


def merges_with_its_kind(state: BlockState) -> bool:
    """Whether the faces between two such blocks are left out, as in a wall of glass. Leaves keep theirs.

    So do the cubes that stand in for a mod's fluid.
    """
    return state.name.endswith(_MERGING) or (
        not state.name.startswith("minecraft:") and [*dict(state.properties)] == ["level"]
    )


def lets_corners_be(state: BlockState) -> bool:
    """Whether it casts no ambient occlusion, although it may fill its block."""
    return state.name.endswith(("glass", "copper_grate", ":barrier"))


def shows_fluid_overlay(state: BlockState) -> bool:
    """Whether water beside it is drawn calm, and from outside only."""
    return state.name.endswith((*_SEE_THROUGH, "_leaves"))


def glows(state: BlockState) -> bool:
    """Whether it is drawn at full brightness, whatever light it gives."""
    return state.name == "minecraft:magma_block"
