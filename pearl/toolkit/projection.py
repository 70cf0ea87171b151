"""Projection and view matrices in Pearl's clip space: depth 1 at the near plane and 0 at the far one.

Matrices are float32, for row vectors: `point @ model @ view @ projection`. Their bytes are a GLSL `mat4`
as they stand. The camera looks along -z with y up.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from pearl.toolkit.pose import Matrix


def perspective(fov: float, aspect: float, near: float, far: float) -> Matrix:
    """A perspective projection. `fov` is the vertical angle in degrees."""
    if not (0 < fov < 180 and aspect > 0 and 0 < near < far < np.inf):
        raise ValueError(
            "a perspective needs 0 < fov < 180, aspect > 0 and 0 < near < far < inf, "
            f"not {fov=}, {aspect=}, {near=}, {far=}"
        )
    zoom, depth = 1 / math.tan(math.radians(fov) / 2), near / (far - near)
    rows = [(zoom / aspect, 0, 0, 0), (0, zoom, 0, 0), (0, 0, depth, -1), (0, 0, far * depth, 0)]
    return np.array(rows, np.float32)


def orthographic(left: float, right: float, bottom: float, top: float, near: float, far: float) -> Matrix:
    """A parallel projection of a box. Swap `bottom` and `top` for a GUI whose y runs down."""
    if left == right or bottom == top or near == far:
        raise ValueError(
            f"an orthographic box needs a volume, not {right - left} × {top - bottom} × {far - near}"
        )
    width, height, depth = right - left, top - bottom, far - near
    matrix = np.diag([2 / width, 2 / height, 1 / depth, 1])
    matrix[3, :3] = -(right + left) / width, -(top + bottom) / height, far / depth
    return matrix.astype(np.float32)


def look_at(eye: ArrayLike, target: ArrayLike, up: ArrayLike = (0, 1, 0)) -> Matrix:
    """The view matrix of a camera at `eye` that faces `target`."""
    start, end, upward = np.array([eye, target, up], np.float64)
    right = np.cross(end - start, upward)
    if not right.any():
        raise ValueError("look_at needs a target away from the eye, and not straight along `up`")
    axes = np.column_stack([right, np.cross(right, end - start), start - end])
    matrix = np.eye(4)
    matrix[:3, :3] = axes / np.linalg.norm(axes, axis=0)
    matrix[3, :3] = -start @ matrix[:3, :3]
    return matrix.astype(np.float32)
