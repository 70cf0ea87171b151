"""Blocks that a block-entity renderer draws. Chests, bells, conduits and pots have y pointing up."""

from math import pi

from game.assets.shapes.cube import Cube, flat
from game.assets.shapes.shape import ModelPart, Shape

_QUARTER = pi / 2


def _chest(x: float, width: float, lock_x: float, lock_width: float) -> Shape:
    lid = [Cube((x, 0, 0), (width, 5, 14), (0, 0)), Cube((lock_x, -2, 14), (lock_width, 4, 1), (0, 0))]
    bottom = Cube((x, 0, 1), (width, 10, 14), (0, 19))
    return Shape([ModelPart("bottom", [bottom]), ModelPart("lid", lid, (0, 9, 1))], (64, 64))


CHESTS = {"single": _chest(1, 14, 7, 2), "left": _chest(0, 15, 0, 1), "right": _chest(1, 15, 15, 1)}
"""By the block's `type`."""


def _bed_leg(name: str, x: float, z: float, v: int, quarters: int) -> ModelPart:
    return ModelPart(name, [Cube((x, 6, z), (3, 3, 3), (50, v))], rotation=(_QUARTER, 0, quarters * _QUARTER))


def _bed(name: str, v: int, *legs: ModelPart) -> Shape:
    return Shape([ModelPart(name, [Cube((0, 0, 0), (16, 16, 6), (0, v))]), *legs], (64, 64))


BEDS = {
    "head": _bed("head", 0, _bed_leg("left_leg", 0, 0, 6, 1), _bed_leg("right_leg", -16, 0, 18, 2)),
    "foot": _bed("foot", 22, _bed_leg("left_leg", 0, -16, 0, 0), _bed_leg("right_leg", -16, -16, 12, 3)),
}
"""By the block's `part`."""

_BAR = ModelPart("bar", [Cube((-10, -32, -1), (20, 2, 2), (0, 42))])
BANNER_BAR = Shape([_BAR], (64, 64))
BANNER_POLE = Shape([_BAR, ModelPart("pole", [Cube((-1, -30, -1), (2, 42, 2), (44, 0))])], (64, 64))
BANNER_FLAG = Shape([ModelPart("flag", [Cube((-10, 0, -2), (20, 40, 1), (0, 0))], (0, -32, 0))], (64, 64))

_BOARD = ModelPart("board", [Cube((-12, -14, -1), (24, 12, 2), (0, 0))])
WALL_SIGN = Shape([_BOARD])
SIGN = Shape([_BOARD, ModelPart("stick", [Cube((-1, -2, -1), (2, 14, 2), (0, 14))])])

_HANGING_BOARD = ModelPart("board", [Cube((-7, 0, -1), (14, 10, 2), (0, 12))])
_CHAINS = [
    ModelPart(f"{side}_chain_{link}", [flat((-1.5, 0, 0), 3, 6, (6 * link, 6))], (x, -6, 0), (0, turn, 0))
    for side, x in (("left", -5), ("right", 5))
    for link, turn in enumerate((-pi / 4, pi / 4))
]
HANGING_SIGN = Shape([_HANGING_BOARD, *_CHAINS])
ATTACHED_HANGING_SIGN = Shape([_HANGING_BOARD, ModelPart("chains", [flat((-6, -6, 0), 12, 6, (14, 6))])])
WALL_HANGING_SIGN = Shape([*HANGING_SIGN.parts, ModelPart("plank", [Cube((-8, -6, -2), (16, 2, 4), (0, 0))])])

SHULKER_BOX = Shape(
    [
        ModelPart("lid", [Cube((-8, -16, -8), (16, 12, 16), (0, 0))], (0, 24, 0)),
        ModelPart("base", [Cube((-8, -8, -8), (16, 8, 16), (0, 28))], (0, 24, 0)),
    ],
    (64, 64),
)

BELL = Shape(
    [
        ModelPart(
            "bell",
            [Cube((-3, -6, -3), (6, 7, 6), (0, 0)), Cube((-4, -8, -4), (8, 2, 8), (0, 13))],
            (8, 12, 8),
        )
    ],
    (32, 32),
)

CONDUIT = Shape([ModelPart("shell", [Cube((-3, -3, -3), (6, 6, 6), (0, 0))], (8, 8, 8))], (32, 16))
CONDUIT_CAGE = Shape([ModelPart("cage", [Cube((-4, -4, -4), (8, 8, 8), (0, 0))])], (32, 16))
CONDUIT_EYE = Shape([ModelPart("eye", [flat((-4, -4, 0), 8, 8, (0, 0))])], (16, 16))
_WIND = [Cube((-8, -8, -8), (16, 16, 16), (0, 0))]
CONDUIT_WIND = Shape([ModelPart("outer", _WIND), ModelPart("inner", _WIND, rotation=(0, pi, 0), scale=0.875)])

_POT_NECK = [Cube((4, 17, 4), (8, 3, 8), (0, 0), -0.1), Cube((5, 20, 5), (6, 1, 6), (0, 5), 0.2)]
_POT_END = Cube((0, 0, 0), (14, 0, 14), (-14, 13))
_POT_SIDE = flat((0, 0, 0), 14, 16, (1, 0))
POT = Shape(
    [
        ModelPart("neck", _POT_NECK, (0, 37, 16), (pi, 0, 0)),
        ModelPart("top", [_POT_END], (1, 16, 1)),
        ModelPart("bottom", [_POT_END], (1, 0, 1)),
    ],
    (32, 32),
)
POT_SIDES = (
    Shape([ModelPart("back", [_POT_SIDE], (15, 16, 1), (0, 0, pi))], (16, 16)),
    Shape([ModelPart("left", [_POT_SIDE], (1, 16, 1), (0, -_QUARTER, pi))], (16, 16)),
    Shape([ModelPart("right", [_POT_SIDE], (15, 16, 15), (0, _QUARTER, pi))], (16, 16)),
    Shape([ModelPart("front", [_POT_SIDE], (1, 16, 15), (pi, 0, 0))], (16, 16)),
)
"""In the order in which a pot stores its sherds."""

_PAGE = Cube((0, -4, 0), (5, 8, 0), (24, 10))
BOOK = Shape(
    [
        ModelPart("left_lid", [Cube((-6, -5, 0), (6, 10, 0), (0, 0))], (0, 0, -1)),
        ModelPart("right_lid", [Cube((0, -5, 0), (6, 10, 0), (16, 0))], (0, 0, 1)),
        ModelPart("seam", [Cube((-1, -5, 0), (2, 10, 0), (12, 0))], rotation=(0, _QUARTER, 0)),
        ModelPart("left_pages", [Cube((0, -4, -0.99), (5, 8, 1), (0, 10))]),
        ModelPart("right_pages", [Cube((0, -4, -0.01), (5, 8, 1), (12, 10))]),
        ModelPart("left_page", [_PAGE]),
        ModelPart("right_page", [_PAGE]),
    ]
)
