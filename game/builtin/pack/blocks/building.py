"""Stairs, slabs, fences, doors and the other shapes that houses are made of."""

from __future__ import annotations

from game.assets.resources import Json
from game.builtin.pack.blocks.boxes import box, crop, cross, post, sheet
from game.builtin.pack.blocks.design import YAW, BlockDesign, along, show, turned
from game.builtin.pack.blocks.materials import cut_from


def _stairs(block: BlockDesign) -> None:
    side, top, bottom, _ = cut_from(block.material, "_stairs")
    models = {
        kind: block.like(suffix, template, side=side, top=top, bottom=bottom)
        for kind, suffix, template in (
            ("straight", "", "stairs"),
            ("inner", "_inner", "inner_stairs"),
            ("outer", "_outer", "outer_stairs"),
        )
    }

    def pick(facing: str, half: str, shape: str) -> Json:
        kind, _, hand = shape.partition("_")
        # A corner is drawn on the right, and turning it upside down moves it to the left.
        corner = {("bottom", "left"): -90, ("top", "right"): 90}.get((half, hand), 0)
        return show(models[kind], 180 * (half == "top"), YAW[facing] - YAW["east"] + corner, uvlock=True)

    block.variants(pick)


def _slab(block: BlockDesign) -> None:
    side, top, bottom, _ = cut_from(block.material, "_slab")
    side = "smooth_stone_slab_side" if side == "smooth_stone" else side
    kinds = {"bottom": ("", "slab"), "top": ("_top", "slab_top"), "double": ("_double", "cube_bottom_top")}
    block.variants(lambda type: block.like(*kinds[type], side=side, top=top, bottom=bottom))


def _fence(block: BlockDesign) -> None:
    texture = cut_from(block.material, "_fence").side
    block.like("_inventory", "fence_inventory", texture=texture)
    block.part(block.like("_post", "fence_post", texture=texture))
    for side in YAW:
        block.part(
            turned(block.like("_side", "fence_side", texture=texture), side, uvlock=True), **{side: "true"}
        )


def _gate(block: BlockDesign) -> None:
    texture = cut_from(block.material, "_fence_gate").side

    def pick(facing: str, in_wall: bool, open: bool) -> Json:
        pose = "_wall" * in_wall + "_open" * open
        return turned(
            block.like(pose, f"template_fence_gate{pose}", texture=texture), facing, "south", uvlock=True
        )

    block.variants(pick)


def _wall(block: BlockDesign) -> None:
    texture = cut_from(block.material, "_wall").side
    block.like("_inventory", "wall_inventory", wall=texture)
    block.part(block.like("_post", "template_wall_post", wall=texture), up="true")
    for height, piece in (("low", "_side"), ("tall", "_side_tall")):
        model = block.like(piece, f"template_wall{piece}", wall=texture)
        for side in YAW:
            block.part(turned(model, side, uvlock=True), **{side: height})


def _door(block: BlockDesign) -> None:
    textures = {half: f"{block.material}_{half}" for half in ("bottom", "top")}

    def pick(facing: str, half: str, hinge: str, open: bool) -> Json:
        pose = f"_{'top' if half == 'upper' else 'bottom'}_{hinge}" + "_open" * open
        swing = open * (90 if hinge == "left" else -90)
        return show(block.like(pose, f"door{pose}", **textures), y=YAW[facing] - YAW["east"] + swing)

    block.variants(pick)


def _trapdoor(block: BlockDesign) -> None:
    def pick(facing: str, half: str, open: bool) -> Json:
        pose = "_open" if open else f"_{half}"
        return turned(block.like(pose, f"template_orientable_trapdoor{pose}", texture=block.material), facing)

    block.variants(pick)


def _sides_of_pane(block: BlockDesign, north: str, south: str) -> None:
    for side, model, yaw in (
        ("north", north, 0),
        ("east", north, 90),
        ("south", south, 0),
        ("west", south, 90),
    ):
        block.part(show(model, y=yaw), **{side: "true"})


def _pane(block: BlockDesign) -> None:
    glass = block.name.removesuffix("_pane")

    def piece(name: str) -> str:
        return block.like(
            name, f"template_glass_pane{name}", pane=glass, edge=f"{block.name}_top", particle=glass
        )

    block.part(piece("_post"))
    _sides_of_pane(block, piece("_side"), piece("_side_alt"))
    north, east = piece("_noside"), piece("_noside_alt")
    for side, model, yaw in (
        ("north", north, 0),
        ("east", east, 0),
        ("south", east, 90),
        ("west", north, 270),
    ):
        block.part(show(model, y=yaw), **{side: "false"})


def _bars(block: BlockDesign) -> None:
    texture = block.material
    bar = block.shape("_post", *cross(crop(texture, 7, 0, 9, 16), 2))
    block.part(bar, **dict.fromkeys(YAW, "false"))
    north = block.shape("_side", sheet((8, 0, 0, 8, 16, 8), crop(texture, 0, 0, 8, 16)))
    _sides_of_pane(
        block, north, block.shape("_side_alt", sheet((8, 0, 8, 8, 16, 16), crop(texture, 8, 0, 16, 16)))
    )


def _chain(block: BlockDesign) -> None:
    links = (cross(crop(block.material, 3 * n, 0, 3 * n + 3, 16), 3)[n] for n in range(2))
    model = block.shape("", *links)
    block.variants(lambda axis: along(model, axis))


def _carpet(block: BlockDesign) -> None:
    texture = "moss_block" if block.name == "moss_carpet" else block.name.replace("_carpet", "_wool")
    block.always(block.like("", "carpet", wool=texture))


def _ladder(block: BlockDesign) -> None:
    model = block.shape("", sheet((0, 0, 15, 16, 16, 15), "ladder"))
    block.variants(lambda facing: turned(model, facing))


def _scaffolding(block: BlockDesign) -> None:
    pole, rim = crop("scaffolding_side", 0, 0, 2, 16), crop("scaffolding_side", 0, 0, 16, 2)
    legs = [box((x, 0, z, x + 2, 14, z + 2), pole) for x in (0, 14) for z in (0, 14)]
    deck, footing = (
        box(post(16, 14, 16), rim, "scaffolding_top"),
        box(post(15, 0.01, 2), rim, "scaffolding_top"),
    )
    stable, hanging = block.shape("_stable", deck, *legs), block.shape("_unstable", deck, footing, *legs)
    block.variants(lambda bottom: hanging if bottom else stable)


FAMILIES = (
    (_stairs, "*_stairs"),
    (_slab, "*_slab"),
    (_fence, "*_fence"),
    (_gate, "*_fence_gate"),
    (_wall, "*_wall"),
    (_door, "*_door"),
    (_trapdoor, "*_trapdoor"),
    (_pane, "*_pane"),
    (_bars, "*_bars"),
    (_chain, "*_chain"),
    (_carpet, "*_carpet"),
    (_ladder, "ladder"),
    (_scaffolding, "scaffolding"),
)
