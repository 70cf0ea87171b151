"""The `transform` that Forge and NeoForge let a model have, which moves all of its geometry."""

from __future__ import annotations

from functools import reduce
from typing import Any, TypeAlias

import numpy as np

from game.assets.elements import Matrix, numbers, quaternion_matrix, rotation_matrix
from game.assets.resources import Json

Transforms: TypeAlias = tuple[tuple[float, ...], ...]
"""Those to apply, in order. Each is a 4x3 matrix for the row vector (x, y, z, 1), in blocks, row by row."""

_ORIGINS = {"corner": 0.0, "center": 0.5, "opposing-corner": 1.0}
_STILL = np.identity(4)[:, :3]


def parse_transform(value: Any, usual_origin: str) -> Transforms:
    """Empty if it moves nothing, as a name such as `forge:default-block`, which only poses the item."""
    match value:
        case {"matrix": list(rows)} | list(rows):
            matrix = np.array([numbers({"matrix": row}, "matrix", 4) for row in rows]).reshape(3, 4).T
        case dict(steps):
            matrix = _from_steps({"origin": usual_origin, "scale": 1, "translation": 0} | steps)
        case _:
            return ()
    return () if np.allclose(matrix, _STILL) else (tuple(matrix.ravel().tolist()),)


def transformed(corners: Matrix, transforms: Transforms) -> Matrix:
    """For points in blocks."""
    for matrix in np.reshape(transforms, (-1, 4, 3)):
        corners = corners @ matrix[:3] + matrix[3]
    return corners


def _from_steps(steps: Json) -> Matrix:
    if isinstance(steps["origin"], str):
        steps["origin"] = _ORIGINS[steps["origin"]]
    origin, scale, translation = (_vector(steps, key) for key in ("origin", "scale", "translation"))
    first = steps.get("right_rotation") or steps.get("post_rotation") or steps.get("post-rotation")
    turn = _rotation(first) @ np.diag(scale) @ _rotation(steps.get("rotation") or steps.get("left_rotation"))
    return np.vstack((turn, origin - origin @ turn + translation))


def _vector(steps: Json, key: str) -> Matrix:
    """One number stands for three alike."""
    return np.array(numbers(steps if isinstance(steps[key], list) else {key: [steps[key]] * 3}, key, 3))


def _rotation(value: Any) -> Matrix:
    """A quaternion, three angles, an axis with its angle, or a list of those, of which the last acts first."""
    match value:
        case None:
            return np.identity(3)
        case dict():
            return rotation_matrix(*numbers({"angles": [value.get(axis, 0) for axis in "xyz"]}, "angles", 3))
        case [dict(), *_]:
            return reduce(np.matmul, map(_rotation, reversed(value)))
        case [x, y, z]:
            return _rotation([{"x": x}, {"y": y}, {"z": z}])
        case _:
            return quaternion_matrix(numbers({"rotation": value}, "rotation", 4))
