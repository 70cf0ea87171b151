"""Torches, lanterns, candles, fires and other things that shine."""

from __future__ import annotations

from game.assets.resources import Json
from game.builtin.pack.blocks.boxes import WHOLE, box, crop, cross, post, sheet, unshaded, walls
from game.builtin.pack.blocks.design import YAW, BlockDesign, pointed, show, turned

CLUSTERS = (
    ((8, 8),),
    ((5, 7), (11, 9)),
    ((5, 5), (11, 7), (7, 11)),
    ((5, 5), (11, 4), (4, 11), (11, 11)),
)
"""Where one to four small things stand on a block, as (x, z)."""
_COUNTS = ("one_candle", "two_candles", "three_candles", "four_candles")


def _torch(block: BlockDesign) -> None:
    on_wall = "facing" in block.properties

    def pick(state: dict[str, str]) -> Json:
        off = "_off" * (state.get("lit") == "false")
        model = block.like(
            off, "template_torch" + "_wall" * on_wall, torch=block.name.replace("wall_", "") + off
        )
        return turned(model, state.get("facing", "east"), "east")

    block.variants_over(list(block.properties), pick)


def _lantern(block: BlockDesign) -> None:
    standing = block.like("", "template_lantern", lantern=block.material)
    hung = block.like("_hanging", "template_hanging_lantern", lantern=block.material)
    block.variants(lambda hanging: hung if hanging else standing)


def candle_at(texture: str, x: float, y: float, z: float, height: int = 6) -> list[Json]:
    """A candle and its wick."""
    wax = box(
        (x - 1, y, z - 1, x + 1, y + height, z + 1),
        crop(texture, 0, 8, 2, 8 + height),
        crop(texture, 0, 6, 2, 8),
    )
    wick = box((x - 0.3, y + height, z - 0.3, x + 0.3, y + height + 1.5, z + 0.3), crop(texture, 0, 5, 1, 6))
    return [wax, unshaded(wick)]


def _candle(block: BlockDesign) -> None:
    def pick(candles: int, lit: bool) -> str:
        texture, places = block.name + "_lit" * lit, zip(CLUSTERS[candles - 1], (6, 5, 3, 4), strict=False)
        elements = (
            each
            for (x, z), height in places
            for each in candle_at(texture, 4 + x / 2 + (x - 8) / 8, 0, 4 + z / 2, height)
        )
        return block.shape(f"_{_COUNTS[candles - 1]}" + "_lit" * lit, *elements)

    block.variants(pick)


def _sea_pickle(block: BlockDesign) -> None:
    def pick(pickles: int) -> str:
        places = zip(CLUSTERS[pickles - 1], (6, 4, 6, 7), strict=False)
        skin = crop("sea_pickle", 4, 5, 8, 11)
        return block.shape(
            f"_{pickles}", *(box((x - 2, 0, z - 2, x + 2, height, z + 2), skin) for (x, z), height in places)
        )

    block.variants(pick)


def _end_rod(block: BlockDesign) -> None:
    foot = box(post(4, 0, 1), crop("end_rod", 2, 6, 6, 7), crop("end_rod", 2, 2, 6, 6))
    model = block.shape(
        "", unshaded(box(post(2, 1, 16), crop("end_rod", 0, 0, 2, 15), crop("end_rod", 0, 0, 2, 2))), foot
    )
    block.variants(lambda facing: pointed(model, facing))


def _lightning_rod(block: BlockDesign) -> None:
    texture = block.material
    model = block.shape(
        "", box(post(4, 12, 16), crop(texture, 0, 0, 4, 4)), box(post(2, 0, 12), crop(texture, 0, 4, 2, 16))
    )
    block.variants(lambda facing: pointed(model, facing))


def _campfire(block: BlockDesign) -> None:
    def logs(embers: str) -> list[Json]:
        length, end, lengthwise = (
            crop("campfire_log", 0, 0, 16, 4),
            crop("campfire_log", 0, 4, 4, 8),
            crop("campfire_log", 0, 0, 16, 4, 90),
        )
        lower = [box((x, 0, 0, x + 4, 4, 16), length, lengthwise, north=end, south=end) for x in (1, 11)]
        upper = [box((0, 3, z, 16, 7, z + 4), length, west=end, east=end) for z in (1, 11)]
        return [
            *lower,
            *upper,
            box((5, 0, 0, 11, 1, 16), crop(embers, 0, 15, 6, 16), crop(embers, 0, 8, 16, 14, 90)),
        ]

    burning = block.shape("", *logs(f"{block.name}_log_lit"), *cross(f"{block.name}_fire", 18, 1, 17))
    cold = block.shape("_off", *logs("campfire_log"))
    block.variants(lambda facing, lit: turned(burning if lit else cold, facing, "south"))


def _fire(block: BlockDesign) -> None:
    """Flames stand on the floor unless they cling to something beside or above them."""
    near, far = f"{block.name}_0", f"{block.name}_1"
    flames = (sheet(bounds, far) for bounds in walls(15, 0, 0, 19))
    sides = [side for side in (*YAW, "up") if side in block.properties]
    block.part(block.shape("_floor", *cross(near, 20, 0, 21), *flames), **dict.fromkeys(sides, "false"))
    for side in sides:
        block.part(
            turned(block.shape("_side", sheet((0, 0, 0.3, 16, 16, 0.3), near)), side), **{side: "true"}
        )


def _portal(block: BlockDesign) -> None:
    model = block.shape("", box((0, 0, 6, 16, 16, 10), north="nether_portal", south="nether_portal"))
    block.variants(lambda axis: show(model, y=90 * (axis == "z")))


def _beacon(block: BlockDesign) -> None:
    block.always(
        block.shape(
            "",
            box(WHOLE, "glass"),
            box(post(12, 0.1, 3), "obsidian"),
            unshaded(box(post(10, 3, 14), "beacon")),
        )
    )


FAMILIES = (
    (_torch, "torch *_torch"),
    (_lantern, "lantern soul_lantern *copper_lantern"),
    (_candle, "*candle"),
    (_sea_pickle, "sea_pickle"),
    (_end_rod, "end_rod"),
    (_lightning_rod, "*lightning_rod"),
    (_campfire, "*campfire"),
    (_fire, "fire soul_fire"),
    (_portal, "nether_portal"),
    (_beacon, "beacon"),
)
