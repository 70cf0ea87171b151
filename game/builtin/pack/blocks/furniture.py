"""Workstations, vessels, cakes and eggs."""

from __future__ import annotations

from game.assets.resources import Json
from game.builtin.pack.blocks.boxes import (
    WHOLE,
    Bounds,
    Paint,
    box,
    crop,
    post,
    sheet,
    tilted,
    tinted,
    walls,
)
from game.builtin.pack.blocks.design import YAW, BlockDesign, mounted, turned
from game.builtin.pack.blocks.lights import CLUSTERS, candle_at
from game.builtin.pack.blocks.materials import cut_from

_FILLINGS: dict[str, Paint] = {
    "water_cauldron": tinted("water_still"),
    "lava_cauldron": "lava_still",
    "powder_snow_cauldron": "powder_snow",
}


def _anvil(block: BlockDesign) -> None:
    foot = (box(bounds, "anvil") for bounds in (post(12, 0, 3), (4, 3, 3, 12, 5, 13), (6, 5, 5, 10, 10, 11)))
    model = block.shape("", *foot, box((3, 10, 0, 13, 16, 16), "anvil", up=f"{block.name}_top"))
    block.variants(lambda facing: turned(model, facing, "south"))


def _cauldron(block: BlockDesign) -> None:
    iron = "cauldron_side"
    feet = [box((x, 0, z, x + 3, 3, z + 3), iron) for x in (0, 13) for z in (0, 13)]
    pot = [
        *feet,
        box(post(16, 3, 4), iron, "cauldron_inner"),
        *(box(wall, iron) for wall in walls(16, 2, 4, 16)),
    ]

    def filled(level: int) -> str:
        return block.shape(f"_level{level}", *pot, box(post(12, 4, 6 + 3 * level), up=_FILLINGS[block.name]))

    if "level" in block.properties:
        block.variants(filled)
    else:
        block.always(filled(3) if block.name in _FILLINGS else block.shape("", *pot))


def _composter(block: BlockDesign) -> None:
    block.part(
        block.shape("", *(box(bounds, "composter_side") for bounds in (post(16, 0, 2), *walls(16, 2, 2, 16))))
    )
    for level in range(1, 9):
        surface = box(
            post(12, 2, min(1 + 2 * level, 15)), up="composter_ready" if level == 8 else "composter_compost"
        )
        block.part(block.shape(f"_contents{level}", surface), level=str(level))


def _brewing_stand(block: BlockDesign) -> None:
    feet = (box((x, 0, z, x + 6, 2, z + 6), "brewing_stand_base") for x, z in ((9, 5), (1, 1), (1, 9)))
    block.part(block.shape("", box(post(2, 0, 14), "brewing_stand"), *feet))
    for slot, angle in enumerate((180, -50, 50)):
        for state, left, right, filled in (("bottle", 0, 8, "true"), ("empty", 16, 8, "false")):
            arm = tilted(sheet((0, 0, 8, 8, 16, 8), crop("brewing_stand", left, 0, right, 16)), "y", angle)
            block.part(block.shape(f"_{state}{slot}", arm), **{f"has_bottle_{slot}": filled})


def _enchanting_table(block: BlockDesign) -> None:
    block.always(
        block.shape(
            "", box(post(16, 0, 12), "enchanting_table_side", up="enchanting_table_top", down="obsidian")
        )
    )


def _portal_frame(block: BlockDesign) -> None:
    frame = box(post(16, 0, 13), "end_portal_frame_side", up="end_portal_frame_top", down="end_stone")
    empty, filled = (
        block.shape("", frame),
        block.shape("_filled", frame, box(post(8, 13, 16), "end_portal_frame_eye")),
    )
    block.variants(lambda eye, facing: turned(filled if eye else empty, facing, "south"))


def _grindstone(block: BlockDesign) -> None:
    wheel = box((4, 4, 2, 12, 16, 14), crop("grindstone_side", 0, 0, 12, 12))
    stand = [
        box(bounds, "dark_oak_log")
        for x in (2, 12)
        for bounds in ((x, 0, 6, x + 2, 7, 10), (x, 7, 5, x + 2, 13, 11))
    ]
    model = block.shape("", wheel, *stand)
    block.variants(lambda face, facing: mounted(model, face, facing))


def _stonecutter(block: BlockDesign) -> None:
    saw = sheet((1, 9, 8, 15, 16, 8), crop("stonecutter_saw", 1, 9, 15, 16))
    model = block.shape("", box(post(16, 0, 9), "stonecutter_side", "stonecutter_top"), saw)
    block.variants(lambda facing: turned(model, facing))


def _lectern(block: BlockDesign) -> None:
    desk = tilted(box((0.1, 12, 2, 15.9, 15, 15), "oak_planks"), "x", -22.5, (8, 12, 8))
    model = block.shape(
        "",
        box(post(16, 0, 2), "oak_planks"),
        box(post(8, 2, 13), "stripped_oak_log", north="bookshelf"),
        desk,
    )
    block.variants(lambda facing: turned(model, facing))


def _bell(block: BlockDesign) -> None:
    """What the bell hangs from. Its block entity draws the bell itself."""
    beams: dict[str, tuple[str, Bounds, str]] = {
        "floor": ("_floor", (2, 13, 7, 14, 15, 9), "north"),
        "ceiling": ("_ceiling", post(2, 13, 16), "north"),
        "single_wall": ("_wall", (3, 13, 7, 16, 15, 9), "east"),
        "double_wall": ("_between_walls", (0, 13, 7, 16, 15, 9), "east"),
    }

    def pick(attachment: str, facing: str) -> Json:
        suffix, beam, drawn = beams[attachment]
        posts = [box((x, 0, 6, x + 2, 16, 10), "stone") for x in (0, 14) if attachment == "floor"]
        return turned(block.shape(suffix, box(beam, "dark_oak_planks"), *posts), facing, drawn)

    block.variants(pick)


def _shelf(block: BlockDesign) -> None:
    wood = cut_from(block.name, "_shelf").side
    pieces = (0, 0, 13, 16, 16, 16), (0, 0, 11, 16, 4, 13), (0, 12, 11, 16, 16, 13)
    model = block.shape("_whole", *(box(bounds, wood) for bounds in pieces))
    block.variants(lambda facing: turned(model, facing))


def _chiseled_bookshelf(block: BlockDesign) -> None:
    case = block.shape("", box(WHOLE, "chiseled_bookshelf_side", north=None))
    for facing in YAW:
        block.part(turned(case, facing), facing=facing)
        for slot in range(6):
            left, right = ((11, 16), (5, 11), (0, 5))[slot % 3]
            bounds = left, 8 * (slot < 3), 0, right, 8 + 8 * (slot < 3), 16
            for occupied, state in (("true", "_occupied"), ("false", "_empty")):
                front = block.shape(f"{state}_slot{slot}", box(bounds, north=block.name + state))
                block.part(turned(front, facing), facing=facing, **{f"slot_{slot}_occupied": occupied})


def _bitten_cake(bites: int) -> Json:
    return box(
        (1 + 2 * bites, 0, 1, 15, 8, 15), "cake_side", "cake_top", west="cake_inner" if bites else "cake_side"
    )


def _cake(block: BlockDesign) -> None:
    block.variants(lambda bites: block.shape(f"_slice{bites}" if bites else "", _bitten_cake(bites)))


def _candle_cake(block: BlockDesign) -> None:
    candle = block.name.removesuffix("_cake")
    block.variants(
        lambda lit: block.shape("_lit" * lit, _bitten_cake(0), *candle_at(candle + "_lit" * lit, 8, 8, 8))
    )


def _dragon_egg(block: BlockDesign) -> None:
    layers = (8, 0, 1), (12, 1, 3), (14, 3, 8), (12, 8, 11), (10, 11, 13), (6, 13, 15), (4, 15, 16)
    block.always(block.shape("", *(box(post(*layer), "dragon_egg") for layer in layers)))


def _turtle_egg(block: BlockDesign) -> None:
    def pick(eggs: int, hatch: int) -> str:
        shell = crop("turtle_egg" + ("", "_slightly_cracked", "_very_cracked")[hatch], 0, 0, 4, 7)
        places = zip(CLUSTERS[eggs - 1], (7, 5, 4, 5), strict=False)
        return block.shape(
            f"_{eggs}_{hatch}",
            *(box((x - 2, 0, z - 2, x + 2, height, z + 2), shell) for (x, z), height in places),
        )

    block.variants(pick)


def _sniffer_egg(block: BlockDesign) -> None:
    def pick(hatch: int) -> str:
        wear = f"_{('not', 'slightly', 'very')[hatch]}_cracked"
        return block.shape(wear, box((1, 0, 2, 15, 16, 14), crop(f"sniffer_egg{wear}_north", 0, 0, 14, 16)))

    block.variants(pick)


def _dried_ghast(block: BlockDesign) -> None:
    def pick(facing: str, hydration: int) -> Json:
        skin, face = (
            crop(f"dried_ghast_hydration_{hydration}_{side}", 0, 0, 10, 10) for side in ("top", "north")
        )
        tentacles = (box((x, 0, z, x + 3, 1, z + 2), skin) for x in (0, 13) for z in (5, 9))
        return turned(
            block.shape(f"_hydration_{hydration}", box(post(10, 0, 10), skin, north=face), *tentacles), facing
        )

    block.variants(pick)


def _heavy_core(block: BlockDesign) -> None:
    block.always(block.shape("", box(post(8, 0, 8), crop("heavy_core", 0, 0, 8, 8))))


FAMILIES = (
    (_anvil, "*anvil"),
    (_cauldron, "*cauldron"),
    (_composter, "composter"),
    (_brewing_stand, "brewing_stand"),
    (_enchanting_table, "enchanting_table"),
    (_portal_frame, "end_portal_frame"),
    (_grindstone, "grindstone"),
    (_stonecutter, "stonecutter"),
    (_lectern, "lectern"),
    (_bell, "bell"),
    (_shelf, "*_shelf"),
    (_chiseled_bookshelf, "chiseled_bookshelf"),
    (_cake, "cake"),
    (_candle_cake, "*candle_cake"),
    (_dragon_egg, "dragon_egg"),
    (_turtle_egg, "turtle_egg"),
    (_sniffer_egg, "sniffer_egg"),
    (_dried_ghast, "dried_ghast"),
    (_heavy_core, "heavy_core"),
)
