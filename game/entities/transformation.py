"""The `transformation` of a display entity, or of a node in an item definition."""

import math

import numpy as np
from numpy.typing import NDArray

from game.assets.elements import quaternion_matrix
from game.entities.fields import Fields
from pearl.toolkit import Pose

_LARGEST = 1e6


def read_transformation(stored: Fields) -> Pose:
    """From sixteen numbers, row by row, or from a right rotation, scale, left rotation and translation."""
    matrix = np.identity(4)
    if len(numbers := [each.number() for each in stored.elements()]) == matrix.size:
        matrix = np.reshape(numbers, (4, 4)).T / (numbers[-1] if abs(numbers[-1]) > 1 / _LARGEST else 1)
    else:
        scale = np.diag(stored.get("scale").point() or (1, 1, 1))
        matrix[:3, :3] = (
            _rotation(stored.get("right_rotation")) @ scale @ _rotation(stored.get("left_rotation"))
        )
        matrix[3, :3] = stored.get("translation").point() or 0
    return Pose.from_matrix(matrix.clip(-_LARGEST, _LARGEST))


def _rotation(stored: Fields) -> NDArray[np.float64]:
    """The row-vector matrix of a quaternion (x, y, z, w), or of an `angle` in radians about an `axis`."""
    parts = [each.number() for each in stored.elements()]
    if (axis := stored.get("axis").point()) and (length := math.hypot(*axis)):
        half = stored.get("angle").number() / 2
        parts = [*(each / length * math.sin(half) for each in axis), math.cos(half)]
    return quaternion_matrix(parts) if len(parts) == 4 else np.identity(3)
