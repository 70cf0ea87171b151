"""Whole blocks, and those that show no model."""

from __future__ import annotations

from game.assets.resources import Json
from game.builtin.pack.blocks.boxes import WHOLE, box, post, tinted, whole
from game.builtin.pack.blocks.design import BlockDesign, along, pointed, show, spun, turned
from game.builtin.pack.blocks.materials import faces_of
from game.world.direction import Direction

_PARTICLES = (
    ("water", "water_still"),
    ("bubble_column", "water_still"),
    ("lava", "lava_still"),
    ("ender_chest", "obsidian"),
    ("copper_chest", "copper_block"),
    ("statue", "copper_block"),
    ("skull", "bone_block_side"),
    ("head", "soul_sand"),
    ("pot", "terracotta"),
    ("conduit", "prismarine"),
)
"""By the ending of the name, for blocks without a model."""
_HIGHLIGHTS = {
    "lit": {"true": "_on"},
    "open": {"true": "_open"},
    "honey_level": {"5": "_honey"},
    "creaking_heart_state": {"dormant": "_dormant", "awake": "_awake"},
    "dusted": {str(n): f"_{n}" for n in range(4)},
    "age": {str(n): f"_{n}" for n in range(4)},
    "mode": {
        mode: f"_{mode}" for mode in ("load", "save", "corner", "data", "start", "log", "fail", "accept")
    },
}
"""The suffix that a property's value puts on a whole block's textures."""


def _cube_model(block: BlockDesign, state: str = "") -> str:
    """The simplest whole-block model that shows the block's textures."""
    side, top, bottom, front = faces_of(block.material, state)
    if front != side and {"facing", "orientation"} & block.properties.keys():
        return block.like(state, "orientable_with_bottom", side=side, top=top, bottom=bottom, front=front)
    if top != bottom:
        return block.like(state, "cube_bottom_top", side=side, top=top, bottom=bottom)
    return (
        block.like(state, "cube_all", all=side)
        if side == top
        else block.like(state, "cube_column", side=side, end=top)
    )


def cube(block: BlockDesign) -> None:
    """Any whole block: it is turned by its axis or facing, and one more property may change its textures."""
    turning = [name for name in ("axis", "facing", "orientation") if name in block.properties]
    highlighted = [name for name in _HIGHLIGHTS if name in block.properties]

    def pick(state: dict[str, str]) -> str | Json:
        model = _cube_model(block, "".join(_HIGHLIGHTS[name].get(state[name], "") for name in highlighted))
        if "axis" in state:
            return along(model, state["axis"])
        facing = state.get("facing") or state.get("orientation", "north").partition("_")[0]
        return pointed(model, facing) if block.name == "barrel" else turned(model, facing)

    block.variants_over(turning + highlighted, pick)


def _pillar(block: BlockDesign) -> None:
    side, end, _, _ = faces_of(block.material)
    upright = block.like("", "cube_column", side=side, end=end)
    lying = block.like("_horizontal", "cube_column_horizontal", side=side, end=end)
    block.variants(lambda axis: along(upright if axis == "y" else lying, axis))


def _bedded_rock(block: BlockDesign) -> None:
    """Rock, mirrored at random so that its layers stay level."""
    plain, reflected = _cube_model(block), block.like("_mirrored", "cube_mirrored_all", all=block.material)
    block.always([show(model, y=yaw) for yaw in (0, 180) for model in (plain, reflected)])


def _ground(block: BlockDesign) -> None:
    """Soil, turned at random."""
    block.always(spun(_cube_model(block)))


def _grassy(block: BlockDesign) -> None:
    """Soil with a top that snow can lie on."""
    if block.name == "grass_block":
        soil = box(WHOLE, "grass_block_side", up=tinted("grass_block_top"), down="dirt")
        bare = block.shape(
            "", soil, box(WHOLE, tinted("grass_block_side_overlay"), up=None, down=None), particle="dirt"
        )
    else:
        bare = _cube_model(block)
    covered = block.like("_snow", "cube_bottom_top", side="grass_block_snow", top="snow", bottom="dirt")
    block.variants(lambda snowy: covered if snowy else spun(bare))


def _path(block: BlockDesign) -> None:
    block.always(
        spun(block.shape("", box(post(16, 0, 15), "dirt_path_side", up="dirt_path_top", down="dirt")))
    )


def _farmland(block: BlockDesign) -> None:
    dry, moist = (
        block.shape(wet, box(post(16, 0, 15), "dirt", up=f"farmland{wet}")) for wet in ("", "_moist")
    )
    block.variants(lambda moisture: moist if moisture == 7 else dry)


def _snow(block: BlockDesign) -> None:
    block.variants(lambda layers: block.shape(f"_height{2 * layers}", box(post(16, 0, 2 * layers), "snow")))


def _leaves(block: BlockDesign) -> None:
    keeps_its_color = block.name.startswith(("cherry", "pale")) or "azalea" in block.name
    block.always(block.like("", "cube_all" if keeps_its_color else "leaves", all=block.name))


def _huge_mushroom(block: BlockDesign) -> None:
    skin = block.like("", "template_single_face", texture=block.name)
    flesh = block.like("_inside", "template_single_face", texture="mushroom_block_inside")
    block.like("_inventory", "cube_all", all=block.name)
    for side in (direction.label for direction in Direction):
        block.part(turned(skin, side, uvlock=True), **{side: "true"})
        block.part(turned(flesh, side), **{side: "false"})


def _glazed_terracotta(block: BlockDesign) -> None:
    model = block.like("", "cube_all", all=block.name)
    block.variants(lambda facing: turned(model, facing, "south"))


def _bulb(block: BlockDesign) -> None:
    def pick(lit: bool, powered: bool) -> str:
        state = "_lit" * lit + "_powered" * powered
        return block.like(state, "cube_all", all=block.material + state)

    block.variants(pick)


def _respawn_anchor(block: BlockDesign) -> None:
    def pick(charges: int) -> str:
        top = "respawn_anchor_top" if charges else "respawn_anchor_top_off"
        return block.like(
            f"_{charges}", "cube_bottom_top", side=f"respawn_anchor_side{charges}", top=top, bottom="obsidian"
        )

    block.variants(pick)


def arrowed(front: str, side: str, back: str, top: str | None = None) -> Json:
    """A whole block facing north, with the upper edge of each side's texture towards its front."""
    top = top or side
    return box(
        WHOLE,
        north=front,
        south=back,
        up=top,
        down=whole(top, 180),
        west=whole(side, 270),
        east=whole(side, 90),
    )


def _command_block(block: BlockDesign) -> None:
    model = block.shape("", arrowed(*(f"{block.name}_{face}" for face in ("front", "side", "back"))))
    block.variants(lambda facing: turned(model, facing))


def _jigsaw(block: BlockDesign) -> None:
    model = block.shape("", arrowed("jigsaw_top", "jigsaw_side", "jigsaw_side"))
    block.variants(lambda orientation: turned(model, orientation.partition("_")[0]))


def _no_model(block: BlockDesign) -> None:
    """Air, fluids, what the game hides, and what a block entity draws."""
    particle = next((texture for ending, texture in _PARTICLES if block.name.endswith(ending)), "oak_planks")
    block.always(block.shape("", particle=block.name if block.name.endswith("shulker_box") else particle))


FAMILIES = (
    (_pillar, "*_log *_pillar *_froglight hay_block"),
    (_bedded_rock, "stone infested_stone bedrock sculk"),
    (_ground, "dirt sand red_sand rooted_dirt netherrack *_concrete_powder"),
    (_grassy, "grass_block podzol mycelium"),
    (_path, "dirt_path"),
    (_farmland, "farmland"),
    (_snow, "snow"),
    (_leaves, "*_leaves"),
    (_huge_mushroom, "*_mushroom_block mushroom_stem"),
    (_glazed_terracotta, "*_glazed_terracotta"),
    (_bulb, "*copper_bulb"),
    (_respawn_anchor, "respawn_anchor"),
    (_command_block, "*command_block"),
    (_jigsaw, "jigsaw"),
    (
        _no_model,
        "air *_air water lava bubble_column barrier light structure_void moving_piston end_portal end_gateway",
    ),
    (_no_model, "*chest *_sign *_bed *_banner *shulker_box *_skull *_head *_statue conduit decorated_pot"),
)
