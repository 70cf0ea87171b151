"""Mobs' heads, as blocks and as headwear. Each stands on y = 0."""

from dataclasses import replace

from game.assets.shapes.cube import Cube
from game.assets.shapes.shape import ModelPart, Shape

_HEAD = Cube((-4, -8, -4), (8, 8, 8), (0, 0))
SKULL = Shape([ModelPart("head", [_HEAD])])
HUMANOID_HEAD = Shape([ModelPart("head", [_HEAD, replace(_HEAD, uv=(32, 0), inflate=0.25)])], (64, 64))

_PIGLIN_FACE = [
    Cube((-5, -8, -4), (10, 8, 8), (0, 0)),
    Cube((-2, -4, -5), (4, 4, 1), (31, 1)),
    Cube((2, -2, -5), (1, 2, 1), (2, 4)),
    Cube((-3, -2, -5), (1, 2, 1), (2, 0)),
]
PIGLIN_HEAD = Shape(
    [
        ModelPart("head", _PIGLIN_FACE),
        ModelPart("left_ear", [Cube((0, 0, -2), (1, 5, 4), (51, 6))], (4.5, -6, 0), (0, 0, -0.7)),
        ModelPart("right_ear", [Cube((-1, 0, -2), (1, 5, 4), (39, 6))], (-4.5, -6, 0), (0, 0, 0.7)),
    ],
    (64, 64),
)

_DRAGON_HORN = Cube((3, -12, -4), (2, 4, 6), (0, 0))
_DRAGON_NOSTRIL = Cube((3, -3, -22), (2, 2, 4), (112, 0))
_DRAGON_SKULL = [Cube((-8, -8, -10), (16, 16, 16), (112, 30)), Cube((-6, -1, -24), (12, 5, 16), (176, 44))]
_DRAGON_PARTS = [
    ModelPart("horns", [_DRAGON_HORN, _DRAGON_HORN.opposite(), _DRAGON_NOSTRIL, _DRAGON_NOSTRIL.opposite()]),
    ModelPart("jaw", [Cube((-6, 0, -16), (12, 4, 16), (176, 65))], (0, 4, -8), (0.2, 0, 0)),
]
DRAGON_HEAD = Shape(
    [ModelPart("head", _DRAGON_SKULL, (0, -5.99, 0), children=_DRAGON_PARTS, scale=0.75)], (256, 256)
)
