"""Tests sections against the camera's frustum, and finds which way their visible faces can point."""

import numpy as np
from numpy.typing import NDArray

from game.camera import Camera
from game.kernels import helper, kernel
from game.terrain.grid import Slots
from game.terrain.meshing.records import FACE_AXES, NO_DIRECTION, NORMALS, SECTION_SIZE

HALF = SECTION_SIZE / 2
REACH = HALF + 3
"""How far from a section's centre its quads can lie: a model's elements may stick out, and then be turned."""

EDGE_ON_BLOCKS = 1.0
EDGE_ON_COSINE = 0.02
"""Faces seen this nearly edge on are kept, since the rasteriser's rounding can turn them to the front."""


def in_frustum(origins: NDArray[np.int32], slots: Slots, camera: Camera) -> tuple[Slots, NDArray[np.uint8]]:
    """Those of the slots that are in view, in their order, and for each a bit for every facing to draw."""
    kept, facings = np.empty_like(slots), np.empty(len(slots), np.uint8)
    parallel = 0
    if camera.is_orthographic:
        parallel = int((NORMALS @ camera.forward < EDGE_ON_COSINE) @ (1 << np.arange(6)))
    eye = np.array(camera.position, np.float64)
    count = select_sections(
        origins, slots, eye, np.ascontiguousarray(camera.frustum_planes), parallel, kept, facings
    )
    return kept[:count], facings[:count]


@kernel
def select_sections(
    origins: NDArray[np.int32],
    slots: Slots,
    eye: NDArray[np.float64],
    planes: NDArray[np.float64],
    parallel: int,
    kept: Slots,
    facings: NDArray[np.uint8],
) -> int:
    """`in_frustum`, giving the count. `parallel` is the facings that parallel rays see, or 0 in perspective."""
    count = 0
    for index in range(len(slots)):
        origin = origins[slots[index]]
        centre = origin[0] + HALF - eye[0], origin[1] + HALF - eye[1], origin[2] + HALF - eye[2]
        if is_inside(centre, planes):
            kept[count] = slots[index]
            facings[count] = (parallel if parallel else facings_towards_eye(centre)) | 1 << NO_DIRECTION
            count += 1
    return count


@helper
def is_inside(centre: tuple[float, float, float], planes: NDArray[np.float64]) -> bool:
    """Whether no plane has all of the section behind it."""
    for plane in range(6):
        a, b, c = planes[plane, 0], planes[plane, 1], planes[plane, 2]
        distance = a * centre[0] + b * centre[1] + c * centre[2] + planes[plane, 3]
        if distance < -REACH * (abs(a) + abs(b) + abs(c)):
            return False
    return True


@helper
def facings_towards_eye(centre: tuple[float, float, float]) -> int:
    """A bit for each direction in which a face somewhere in the section would have the eye before it."""
    facings = 0
    for face in range(6):
        axis = FACE_AXES[face, 0]
        if centre[axis] * NORMALS[face, axis] < HALF + EDGE_ON_BLOCKS:
            facings |= 1 << face
    return facings
