"""A model's boxes, parsed from JSON, and the geometry of their faces."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.assets.quads import NO_CULLFACE, NO_TINT
from game.assets.resources import Json, integer
from game.world.direction import OFFSETS, Direction

Vector: TypeAlias = tuple[float, ...]
Matrix: TypeAlias = NDArray[np.float64]

FACE_NAMES = tuple(direction.label for direction in Direction)
NORMALS = np.array(OFFSETS, float)
TEXTURE_AXES = np.array(
    [
        [(1, 0, 0), (0, 0, -1)],
        [(1, 0, 0), (0, 0, 1)],
        [(-1, 0, 0), (0, -1, 0)],
        [(1, 0, 0), (0, -1, 0)],
        [(0, 0, 1), (0, -1, 0)],
        [(0, 0, -1), (0, -1, 0)],
    ],
    float,
)
"""For each face, the directions in which u and v grow."""
CORNERS = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)], float)
"""A face's four corners along its texture axes, counter-clockwise from the top left."""

_LARGEST_NUMBER = 1e6


class ElementFace(NamedTuple):
    """One side of a box. `uv` is in sixteenths; `turns` counts quarter turns of the texture."""

    direction: int
    texture: str
    uv: Vector
    turns: int
    cullface: int
    tint: int


class Element(NamedTuple):
    """A box in sixteenths of a block. `transform` turns and rescales it about `origin`."""

    start: Vector
    end: Vector
    faces: tuple[ElementFace, ...]
    origin: Vector
    transform: Matrix | None
    shade: bool
    emission: int


def flag(value: object) -> bool:
    """A JSON boolean, which people also write in quotes."""
    return str(value).lower() in ("true", "1")


def numbers(section: Json, key: str, count: int) -> Vector:
    """A JSON list of exactly `count` sane numbers."""
    values = section[key]
    if isinstance(values, list) and len(values) == count:
        with suppress(TypeError, ValueError):
            vector = tuple(map(float, values))
            if all(abs(value) < _LARGEST_NUMBER for value in vector):
                return vector
    raise ValueError(f"{key!r} must be a list of {count} numbers, not {values!r:.60}")


def rotation_matrix(x: float, y: float, z: float) -> Matrix:
    """For row vectors: right-handed turns in degrees about x, then y, then z."""
    matrix = np.identity(3)
    for axis, degrees in enumerate((x, y, z)):
        if degrees:
            cos, sin = (round(part(math.radians(degrees)), 12) for part in (math.cos, math.sin))
            turn, a, b = np.identity(3), (axis + 1) % 3, (axis + 2) % 3
            turn[a, a], turn[a, b], turn[b, a], turn[b, b] = cos, sin, -sin, cos
            matrix = matrix @ turn
    return matrix


def quaternion_matrix(parts: Sequence[float]) -> Matrix:
    """For row vectors, from (x, y, z, w) of any length. All zeros turn nothing."""
    x, y, z, w = np.divide(parts, math.hypot(*parts) or 1)
    cross = np.array([[0, z, -y], [-z, 0, x], [y, -x, 0]])
    matrix: Matrix = np.identity(3) + 2 * w * cross + 2 * cross @ cross
    return matrix


def parse_element(section: Json) -> Element:
    """Parses one entry of a model's `elements`."""
    start, end = numbers(section, "from", 3), numbers(section, "to", 3)
    rotation = section.get("rotation") or {}
    return Element(
        start,
        end,
        faces=tuple(_face(name, face, start, end) for name, face in section.get("faces", {}).items()),
        origin=numbers(rotation, "origin", 3) if "origin" in rotation else (8, 8, 8),
        transform=_transform(rotation) if rotation else None,
        # From 26.3 an unshaded element is one that is shaded as if it faced up.
        shade=flag(section.get("shade", True)) and section.get("shade_direction_override") != "up",
        emission=min(max(integer(section, "light_emission", 0), 0), 15),
    )


def _transform(rotation: Json) -> Matrix:
    """A rotation is one `axis` and an `angle` or, from 1.21.11, an angle for each of `x`, `y` and `z`."""
    angles = (
        {_one_of(rotation["axis"], ("x", "y", "z")): rotation["angle"]} if "axis" in rotation else rotation
    )
    matrix = rotation_matrix(*numbers({"angles": [angles.get(axis, 0) for axis in "xyz"]}, "angles", 3))
    if flag(rotation.get("rescale")):
        matrix /= np.abs(matrix).max(axis=1, keepdims=True)
    return matrix


def _face(name: str, section: Json, start: Vector, end: Vector) -> ElementFace:
    direction = FACE_NAMES.index(_one_of(name, FACE_NAMES))
    cullface = section.get("cullface")
    return ElementFace(
        direction,
        texture=section["texture"].removeprefix("#"),
        uv=numbers(section, "uv", 4) if "uv" in section else _projected_uv(direction, start, end),
        turns=integer(section, "rotation", 0) // 90 % 4,
        # The game ignores a cullface that it does not know, such as the "bottom" of its own older models.
        cullface=FACE_NAMES.index(cullface) if cullface in FACE_NAMES else NO_CULLFACE,
        tint=min(max(integer(section, "tintindex", NO_TINT), NO_TINT), 127),
    )


def _projected_uv(direction: int, start: Vector, end: Vector) -> Vector:
    """The part of a whole block's face that the box covers."""
    (x0, y0, z0), (x1, y1, z1) = start, end
    return (
        (x0, 16 - z1, x1, 16 - z0),
        (x0, z0, x1, z1),
        (16 - x1, 16 - y1, 16 - x0, 16 - y0),
        (x0, 16 - y1, x1, 16 - y0),
        (z0, 16 - y1, z1, 16 - y0),
        (16 - z1, 16 - y1, 16 - z0, 16 - y0),
    )[direction]


def _one_of(word: str, choices: tuple[str, ...]) -> str:
    if word.lower() not in choices:
        raise ValueError(f"{word!r} is not one of {', '.join(choices)}")
    return word.lower()
