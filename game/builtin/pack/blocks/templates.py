"""The parent models that families share and that other packs build on.

They have the game's names, texture variables and orientations, so a pack may use or replace any of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache

from game.assets.resources import Json
from game.builtin.pack.blocks.boxes import (
    WHOLE,
    box,
    crop,
    cross,
    post,
    sheet,
    tilted,
    tinted,
    unshaded,
    walls,
    whole,
)
from game.builtin.pack.blocks.design import model_of
from game.world.direction import Direction

_Templates = Iterator[tuple[str, list[Json]]]
_ANY = "#texture"


def _cubes() -> _Templates:
    yield "cube", [box(WHOLE, None, None, **{side.label: f"#{side.label}" for side in Direction})]
    yield "cube_all", [box(WHOLE, "#all")]
    yield "cube_mirrored_all", [box(WHOLE, crop("#all", 16, 0, 0, 16))]
    yield "leaves", [box(WHOLE, tinted("#all"))]
    yield "cube_column", [box(WHOLE, "#side", "#end")]
    yield "cube_column_horizontal", [box(WHOLE, "#side", "#end", up=whole("#end", 180))]
    yield "cube_top", [box(WHOLE, "#side", up="#top")]
    yield "cube_bottom_top", [box(WHOLE, "#side", up="#top", down="#bottom")]
    yield "orientable", [box(WHOLE, "#side", "#top", north="#front")]
    yield "orientable_with_bottom", [box(WHOLE, "#side", up="#top", down="#bottom", north="#front")]
    yield "orientable_vertical", [box(WHOLE, "#side", up="#front")]
    yield "template_single_face", [box(WHOLE, north=_ANY)]
    yield "carpet", [box(post(16, 0, 1), "#wool")]


def _steps() -> _Templates:
    lower = box(post(16, 0, 8), "#side", up="#top", down="#bottom")
    east, south_west, south_east = (
        box((x0, 8, z0, x1, 16, 16), "#side", "#top", down=None)
        for x0, z0, x1 in ((8, 0, 16), (0, 8, 8), (8, 8, 16))
    )
    yield "slab", [lower]
    yield "slab_top", [box(post(16, 8, 16), "#side", up="#top", down="#bottom")]
    yield "stairs", [lower, east]
    yield "inner_stairs", [lower, east, south_west]
    yield "outer_stairs", [lower, south_east]


def _fences() -> _Templates:
    heights = (6, 12)
    yield "fence_post", [box(post(4, 0, 16), _ANY)]
    yield "fence_side", [box((7, y, 0, 9, y + 3, 6), _ANY, south=None) for y in heights]
    posts = [box((6, 0, z, 10, 16, z + 4), _ANY) for z in (0, 12)]
    yield "fence_inventory", posts + [box((7, y, 4, 9, y + 3, 12), _ANY) for y in heights]
    yield "template_wall_post", [box(post(8, 0, 16), "#wall")]
    yield "template_wall_side", [box((5, 0, 0, 11, 14, 8), "#wall", south=None)]
    yield "template_wall_side_tall", [box((5, 0, 0, 11, 16, 8), "#wall", south=None)]
    yield "wall_inventory", [box(post(8, 0, 16), "#wall"), box((5, 0.01, 0, 11, 13, 16), "#wall")]


def _gates() -> _Templates:
    """They face south, and hang lower in a wall."""
    for name, y in (("template_fence_gate", 6), ("template_fence_gate_wall", 3)):
        posts = [box((x, y - 1, 7, x + 2, y + 10, 9), _ANY) for x in (0, 14)]
        bars = (y, y + 3), (y + 6, y + 9)
        closed = [box((2, low, 7, 14, high, 9), _ANY) for low, high in bars]
        yield name, [*posts, *closed, box((6, y + 3, 7, 10, y + 6, 9), _ANY)]
        wings = [box((x, low, 9, x + 2, high, 15), _ANY) for x in (0, 14) for low, high in bars]
        yield (
            f"{name}_open",
            [*posts, *wings, *(box((x, y + 3, 13, x + 2, y + 6, 15), _ANY) for x in (0, 14))],
        )


def _doors() -> _Templates:
    """A door faces east from the block's west edge."""
    for half in ("bottom", "top"):
        texture = f"#{half}"
        plain, reflected = whole(texture), crop(texture, 16, 0, 0, 16)
        edges = crop(texture, 0, 0, 2, 16)
        for pose in ("left", "right", "left_open", "right_open"):
            west, east = (plain, reflected) if pose in ("left", "right_open") else (reflected, plain)
            yield f"door_{half}_{pose}", [box((0, 0, 0, 3, 16, 16), edges, west=west, east=east)]
    rim, upright_rim = crop(_ANY, 0, 0, 16, 2), crop(_ANY, 0, 0, 2, 16)
    for kind in ("template_trapdoor", "template_orientable_trapdoor"):
        yield f"{kind}_bottom", [box(post(16, 0, 3), rim, _ANY)]
        yield f"{kind}_top", [box(post(16, 13, 16), rim, _ANY)]
        yield f"{kind}_open", [box((0, 0, 13, 16, 16, 16), _ANY, rim, west=upright_rim, east=upright_rim)]


def _panes() -> _Templates:
    yield "template_glass_pane_post", [box(post(2, 0, 16), None, "#edge")]
    yield "template_glass_pane_side", [box((7, 0, 0, 9, 16, 7), "#pane", "#edge", north="#edge", south=None)]
    yield (
        "template_glass_pane_side_alt",
        [box((7, 0, 9, 9, 16, 16), "#pane", "#edge", south="#edge", north=None)],
    )
    yield "template_glass_pane_noside", [box(post(2, 0, 16), north="#pane")]
    yield "template_glass_pane_noside_alt", [box(post(2, 0, 16), east="#pane")]


def _switches() -> _Templates:
    yield "button", [box((5, 0, 6, 11, 2, 10), _ANY)]
    yield "button_pressed", [box((5, 0, 6, 11, 1, 10), _ANY)]
    yield "button_inventory", [box((5, 6, 6, 11, 10, 10), _ANY)]
    yield "pressure_plate_up", [box(post(14, 0, 1), _ANY)]
    yield "pressure_plate_down", [box(post(14, 0, 0.5), _ANY)]
    yield "rail_flat", [sheet(post(16, 1, 1), "#rail")]
    yield "rail_curved", [sheet(post(16, 1, 1), "#rail")]
    for name, angle in (("ne", 45), ("sw", -45)):
        yield (
            f"template_rail_raised_{name}",
            [tilted(sheet(post(16, 9, 9), "#rail"), "x", angle, (8, 9, 8), rescale=True)],
        )


def torch(texture: str, x: float, y: float, z: float, height: float = 10) -> Json:
    """A torch or lever handle whose foot has its middle at this point."""
    sides = crop(texture, 7, 6, 9, 6 + height)
    return unshaded(
        box(
            (x - 1, y, z - 1, x + 1, y + height, z + 1),
            sides,
            crop(texture, 7, 6, 9, 8),
            down=crop(texture, 7, 14, 9, 16),
        )
    )


def _lights() -> _Templates:
    yield "template_torch", [torch("#torch", 8, 0, 8)]
    yield "template_torch_wall", [tilted(torch("#torch", 0.25, 3.25, 8), "z", -22.5, (0.25, 3.25, 8))]
    for name, y, reach in (("template_lantern", 0, 2), ("template_hanging_lantern", 1, 6)):
        body = box(post(6, y, y + 7), crop("#lantern", 0, 2, 6, 9), crop("#lantern", 0, 9, 6, 15))
        cap = box(post(4, y + 7, y + 9), crop("#lantern", 1, 0, 5, 2), crop("#lantern", 1, 10, 5, 14))
        yield (
            name,
            [unshaded(body), cap, *cross(crop("#lantern", 11, 1, 14, 1 + reach), 3, y + 9, y + 9 + reach)],
        )


def flower_pot() -> list[Json]:
    """A pot with soil in it."""
    return [
        *(box(wall, crop("flower_pot", 5, 10, 11, 16), "flower_pot") for wall in walls(6, 1, 0, 6)),
        box(post(4, 0, 4), up="dirt", down="flower_pot"),
    ]


def _plants() -> _Templates:
    yield "cross", cross("#cross")
    yield "tinted_cross", cross(tinted("#cross"))
    rows = [bounds for at in (4, 12) for bounds in ((at, -1, 0, at, 15, 16), (0, -1, at, 16, 15, at))]
    yield "crop", [sheet(bounds, "#crop") for bounds in rows]
    yield "flower_pot_cross", flower_pot() + cross("#plant", 14, 4, 16)
    yield "tinted_flower_pot_cross", flower_pot() + cross(tinted("#plant"), 14, 4, 16)
    leaves = (
        (4, 0.5, -4, 12, 0.5, 8),
        (4, 0.5, 8, 12, 0.5, 20),
        (-4, 0.5, 4, 8, 0.5, 12),
        (8, 0.5, 4, 20, 0.5, 12),
    )
    poses = ("x", 30, 0), ("x", -30, 180), ("z", -30, 270), ("z", 30, 90)
    yield (
        "coral_fan",
        [
            tilted(
                unshaded(box(bounds, up=whole("#fan", turn), down=whole("#fan", (180 - turn) % 360))),
                axis,
                angle,
                (8, 0.5, 8),
            )
            for bounds, (axis, angle, turn) in zip(leaves, poses, strict=True)
        ],
    )
    yield (
        "coral_wall_fan",
        [tilted(sheet((0, 8, 2, 16, 8, 16), "#fan"), "x", angle, (8, 8, 16)) for angle in (25, -25)],
    )


_FAMILIES = _cubes, _steps, _fences, _gates, _doors, _panes, _switches, _lights, _plants
_BLOCK_DISPLAY = {
    "gui": {"rotation": [30, 225, 0], "scale": [0.625] * 3},
    "ground": {"translation": [0, 3, 0], "scale": [0.25] * 3},
    "fixed": {"scale": [0.5] * 3},
    "thirdperson_righthand": {"rotation": [75, 45, 0], "translation": [0, 2.5, 0], "scale": [0.375] * 3},
    "firstperson_righthand": {"rotation": [0, 45, 0], "scale": [0.4] * 3},
}
"""Where the game puts a block that is an item."""


def _item_frame(back: str, low: int, high: int, front: float) -> Json:
    rim = [
        *((low, y, front, high, y + 1, 16) for y in (low, high - 1)),
        *((x, low + 1, front, x + 1, high - 1, 16) for x in (low, high - 1)),
    ]
    panel = box((low + 1, low + 1, 15.5, high - 1, high - 1, 16), back)
    return model_of([panel, *(box(bounds, "birch_planks") for bounds in rim)])


@cache
def templates() -> Mapping[str, Json]:
    """The models under `models/block/` that belong to no one block."""
    return {
        "block": {"display": _BLOCK_DISPLAY},
        "thin_block": {"parent": "block/block"},
        **{name: _item_frame(name, 2, 14, 15) for name in ("item_frame", "glow_item_frame")},
        **{f"{name}_map": _item_frame(name, 0, 16, 15.01) for name in ("item_frame", "glow_item_frame")},
        **{name: model_of(elements) for family in _FAMILIES for name, elements in family()},
    }
