"""Flowers, crops, vines, corals and crystals."""

from __future__ import annotations

from game.assets.resources import Json
from game.assets.tints import NO_COLOR, block_tint
from game.builtin.pack.blocks.boxes import (
    WHOLE,
    Paint,
    box,
    crop,
    cross,
    post,
    sheet,
    tilted,
    tinted,
    unshaded,
)
from game.builtin.pack.blocks.design import YAW, BlockDesign, Shown, pointed, spun, turned
from game.builtin.pack.blocks.templates import flower_pot
from game.world.block_state import BlockState
from game.world.direction import Direction

_ROOT_CROP_STAGES = (0, 0, 1, 1, 2, 2, 2, 3)
_STAGES = {"carrots": _ROOT_CROP_STAGES, "potatoes": _ROOT_CROP_STAGES, "nether_wart": (0, 1, 1, 2)}
"""The picture for each age, where there are fewer pictures than ages."""
_ODD_NAMES = {
    "bamboo_sapling": "bamboo_stage0",
    "pitcher_plant_bottom": "pitcher_crop_bottom_stage_4",
    "pitcher_plant_top": "pitcher_crop_top_stage_4",
}


def _is_tinted(block: BlockDesign) -> bool:
    return block_tint(BlockState.of(block.name)) != NO_COLOR


def _paint(block: BlockDesign, texture: str) -> Paint:
    return tinted(texture) if _is_tinted(block) else texture


def _cross(block: BlockDesign, suffix: str = "") -> str:
    texture = _ODD_NAMES.get(block.name + suffix, block.name + suffix)
    return block.like(suffix, "tinted_cross" if _is_tinted(block) else "cross", cross=texture)


def _plant(block: BlockDesign) -> None:
    block.always(_cross(block))


def _tall_plant(block: BlockDesign) -> None:
    block.variants(lambda half: _cross(block, "_top" if half == "upper" else "_bottom"))


def _sunflower(block: BlockDesign) -> None:
    head = unshaded(box((9, 0, 0, 9, 16, 16), east="sunflower_front", west="sunflower_back"))
    upper = block.shape("_top", tilted(head, "z", 20), *cross("sunflower_top"))
    block.variants(lambda half: upper if half == "upper" else _cross(block, "_bottom"))


def _field_crop(block: BlockDesign) -> None:
    def pick(age: int) -> str:
        stage = f"_stage{_STAGES[block.name][age] if block.name in _STAGES else age}"
        return block.like(stage, "crop", crop=block.name + stage)

    block.variants(pick)


def _staged_plant(block: BlockDesign) -> None:
    block.variants(lambda age: _cross(block, f"_stage{age}"))


def _pitcher_crop(block: BlockDesign) -> None:
    def pick(age: int, half: str) -> str:
        if half == "upper":
            return (
                _cross(block, f"_top_stage_{age}")
                if age > 2
                else block.shape(f"_top_stage_{age}", particle="dirt")
            )
        bulb = box(post(10, -1, 5) if age else post(6, -1, 3), crop("pitcher_crop_side", 3, 10, 13, 16))
        return block.shape(
            f"_bottom_stage_{age}", bulb, *(cross(f"pitcher_crop_bottom_stage_{age}") if age else ())
        )

    block.variants(pick)


def _gourd_stem(block: BlockDesign) -> None:
    def pick(age: int) -> str:
        return block.shape(
            f"_stage{age}", *cross(tinted(crop(block.name, 0, 0, 16, 2 * age + 2)), 20, -1, 2 * age + 1)
        )

    block.variants(pick)


def _attached_stem(block: BlockDesign) -> None:
    model = block.shape("", sheet((0, -1, 8, 16, 15, 8), tinted(block.name)))
    block.variants(lambda facing: turned(model, facing, "west"))


def _cave_vines(block: BlockDesign) -> None:
    block.variants(lambda berries: _cross(block, "_lit" * berries))


def _hanging_moss(block: BlockDesign) -> None:
    block.variants(lambda tip: _cross(block, "_tip" * tip))


def _propagule(block: BlockDesign) -> None:
    model = _cross(block)
    block.variants(lambda hanging: pointed(model, "down" if hanging else "up"))


def _potted(block: BlockDesign) -> None:
    content = block.name.removeprefix("potted_")
    if content in ("cactus", "bamboo"):
        width, texture = (4, "cactus_side") if content == "cactus" else (2, "bamboo_stalk")
        block.always(block.shape("", *flower_pot(), box(post(width, 4, 16), texture)))
    elif content.endswith("azalea_bush"):
        crown = box(post(8, 8, 16), content.replace("_bush", "_leaves"))
        block.always(block.shape("", *flower_pot(), *cross("azalea_plant", 8, 4, 12), crown))
    elif block.name == "flower_pot":
        block.always(block.shape("", *flower_pot()))
    else:
        block.always(block.like("", "tinted_" * _is_tinted(block) + "flower_pot_cross", plant=content))


def _clinging(block: BlockDesign) -> None:
    """Vines and the like: a sheet on each side that they hold to, or on all sides where there is none."""
    model = block.shape("", sheet((0, 0, 0.5, 16, 16, 0.5), _paint(block, block.name)))
    sides = [direction.label for direction in Direction if direction.label in block.properties]
    for side in sides:
        block.part(turned(model, side), OR=[{side: "true"}, dict.fromkeys(sides, "false")])


def _moss_carpet(block: BlockDesign) -> None:
    bare = dict.fromkeys(YAW, "none")
    block.part(block.like("", "carpet", wool=block.name), OR=[{"bottom": "true"}, bare])
    for height, piece in (("low", "_side_small"), ("tall", "_side_tall")):
        model = block.shape(piece, sheet((0, 0, 0.2, 16, 16, 0.2), block.name + piece))
        for side in YAW:
            block.part(turned(model, side), **{side: height})


def _floating(block: BlockDesign) -> None:
    block.always(spun(block.shape("", sheet(post(16, 0.3, 0.3), _paint(block, block.name)))))


def _ground_cover(block: BlockDesign) -> None:
    """Petals and litter, which cover one more quarter of the block with each amount."""
    amount = "segment_amount" if block.name == "leaf_litter" else "flower_amount"
    for index, (x, z) in enumerate(((0, 0), (0, 8), (8, 8), (8, 0))):
        quarter = crop(block.name, x, z, x + 8, z + 8)
        paint, y = (tinted(quarter), 0.3) if block.name == "leaf_litter" else (quarter, 1 + index % 3 / 2)
        model = block.shape(f"_quarter{index + 1}", sheet((x, y, z, x + 8, y, z + 8), paint))
        for facing in YAW:
            block.part(turned(model, facing), facing=facing, **{amount: "|".join("1234"[index:])})


def _cactus(block: BlockDesign) -> None:
    ends = box(post(14, 0, 16), up="cactus_top", down="cactus_bottom")
    block.always(block.shape("", box(post(14, 0, 16), "cactus_side", up=None, down=None), ends))


def _bamboo(block: BlockDesign) -> None:
    for age in range(2):
        stalk = box(
            post(2 + age, 0, 16), crop("bamboo_stalk", 0, 0, 2 + age, 16), crop("bamboo_stalk", 13, 0, 16, 3)
        )
        block.part(block.shape(f"_age{age}", stalk), age=str(age))
    for size in ("small", "large"):
        block.part(block.shape(f"_{size}_leaves", *cross(f"bamboo_{size}_leaves", 16)), leaves=size)


def _cocoa(block: BlockDesign) -> None:
    def pick(age: int, facing: str) -> Json:
        texture, width, height = f"cocoa_stage{age}", 4 + 2 * age, 5 + 2 * age
        skin = crop(texture, 15 - width, 4, 15, 4 + height)
        pod = box(
            (8 - width / 2, 12 - height, 15 - width, 8 + width / 2, 12, 15),
            skin,
            crop(texture, 0, 0, width, width),
        )
        return turned(
            block.shape(f"_stage{age}", pod, box((7.5, 12, 13, 8.5, 14, 16), "jungle_log")), facing, "south"
        )

    block.variants(pick)


def _azalea(block: BlockDesign) -> None:
    crown = box(WHOLE, f"{block.name}_side", up=f"{block.name}_top", down=None)
    block.always(
        block.shape("", crown, box(post(16, 8, 15), down=f"{block.name}_top"), *cross("azalea_plant"))
    )


def _spore_blossom(block: BlockDesign) -> None:
    petals = [
        tilted(sheet((1, 15, 1, 15, 15, 15), block.name), axis, angle, (8, 15, 8))
        for axis, angle in (("x", 20), ("x", -20))
    ]
    block.always(
        block.shape(
            "", *petals, *cross(block.name, 10, 9, 15), sheet(post(16, 15.8, 15.8), "spore_blossom_base")
        )
    )


def _dripleaf(block: BlockDesign) -> None:
    def pick(facing: str, tilt: str) -> Json:
        droop = {"partial": -22.5, "full": -45}.get(tilt, 0)
        leaf = tilted(sheet(post(16, 15, 15), "big_dripleaf_top"), "x", droop, (8, 15, 16))
        return turned(
            block.shape(f"_{tilt}_tilt" * bool(droop), leaf, *cross("big_dripleaf_stem", 14, 0, 14)), facing
        )

    block.variants(pick)


def _dripleaf_stem(block: BlockDesign) -> None:
    model = _cross(block)
    block.variants(lambda facing: turned(model, facing))


def _small_dripleaf(block: BlockDesign) -> None:
    leaf = crop("small_dripleaf_top", 0, 0, 8, 8)
    leaves = [sheet((x, y, z, x + 7, y, z + 7), leaf) for x, y, z in ((8, 3, 8), (1, 8, 1), (1, 12, 8))]
    upper = block.shape("_top", *leaves, *cross("small_dripleaf_stem_top", 10, 0, 13))
    lower = block.shape("_bottom", *cross("small_dripleaf_stem_bottom", 10))
    block.variants(lambda facing, half: turned(upper if half == "upper" else lower, facing))


def _chorus_plant(block: BlockDesign) -> None:
    block.part(block.shape("_core", box(post(8, 4, 12), "chorus_plant")))
    arm = block.shape("_side", box((4, 4, 0, 12, 12, 4), "chorus_plant", south=None))
    for side in (direction.label for direction in Direction):
        block.part(turned(arm, side, uvlock=True), **{side: "true"})


def _chorus_flower(block: BlockDesign) -> None:
    def pick(age: int) -> Shown:
        state = "_dead" * (age == 5)
        buds = post(12, 0, 16), (0, 2.1, 2.1, 16, 13.9, 13.9), (2.2, 2.2, 0, 13.8, 13.8, 16)
        return block.shape(state, *(box(bounds, block.name + state) for bounds in buds))

    block.variants(pick)


def _coral_fan(block: BlockDesign) -> None:
    if "facing" in block.properties:
        model = block.like("", "coral_wall_fan", fan=block.name.replace("_wall", ""))
        block.variants(lambda facing: turned(model, facing))
    else:
        block.always(block.like("", "coral_fan", fan=block.name))


def _crystal(block: BlockDesign) -> None:
    model = _cross(block)
    block.variants(lambda facing: pointed(model, facing))


def _dripstone(block: BlockDesign) -> None:
    block.variants(lambda thickness, vertical_direction: _cross(block, f"_{vertical_direction}_{thickness}"))


def _mangrove_roots(block: BlockDesign) -> None:
    inner = (sheet(bounds, "mangrove_roots_side") for bounds in ((8, 0, 0, 8, 16, 16), (0, 0, 8, 16, 16, 8)))
    block.always(block.shape("", box(WHOLE, "mangrove_roots_side"), *inner))


FAMILIES = (
    (_potted, "potted_* flower_pot"),
    (_mangrove_roots, "mangrove_roots"),
    (
        _plant,
        "*_sapling *_tulip *_mushroom *_fungus *_eyeblossom *_coral *dandelion *_dry_grass poppy allium",
    ),
    (
        _plant,
        "azure_bluet oxeye_daisy cornflower torchflower wither_rose lily_of_the_valley cactus_flower short_grass",
    ),
    (
        _plant,
        "fern bush dead_bush firefly_bush sugar_cane seagrass kelp kelp_plant cobweb nether_sprouts crimson_roots",
    ),
    (_plant, "warped_roots hanging_roots weeping_vines* twisting_vines* blue_orchid"),
    (_tall_plant, "tall_grass tall_seagrass large_fern lilac rose_bush peony pitcher_plant"),
    (_sunflower, "sunflower"),
    (_field_crop, "wheat carrots potatoes beetroots nether_wart"),
    (_staged_plant, "sweet_berry_bush torchflower_crop"),
    (_pitcher_crop, "pitcher_crop"),
    (_gourd_stem, "melon_stem pumpkin_stem"),
    (_attached_stem, "attached_*"),
    (_cave_vines, "cave_vines*"),
    (_hanging_moss, "pale_hanging_moss"),
    (_propagule, "mangrove_propagule"),
    (_clinging, "vine glow_lichen sculk_vein resin_clump"),
    (_moss_carpet, "pale_moss_carpet"),
    (_floating, "lily_pad frogspawn"),
    (_ground_cover, "pink_petals wildflowers leaf_litter"),
    (_cactus, "cactus"),
    (_bamboo, "bamboo"),
    (_cocoa, "cocoa"),
    (_azalea, "azalea flowering_azalea"),
    (_spore_blossom, "spore_blossom"),
    (_dripleaf, "big_dripleaf"),
    (_dripleaf_stem, "big_dripleaf_stem"),
    (_small_dripleaf, "small_dripleaf"),
    (_chorus_plant, "chorus_plant"),
    (_chorus_flower, "chorus_flower"),
    (_coral_fan, "*_fan"),
    (_crystal, "*_amethyst_bud amethyst_cluster"),
    (_dripstone, "pointed_dripstone"),
)
