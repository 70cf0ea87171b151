"""The square tube that beams and lightning are made of."""

from itertools import pairwise

import numpy as np

from pearl.toolkit import Pose, VertexConsumer

_AROUND = ((-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1))
TUBE = np.array(
    [[(x0, 1, z0), (x0, 0, z0), (x1, 0, z1), (x1, 1, z1)] for (x0, z0), (x1, z1) in pairwise(_AROUND)]
)
"""[quad, corner, xyz], of radius 1 and height 1, seen from outside."""


def write_beam(
    radius: float,
    heights: tuple[float, float],
    color: tuple[float, ...],
    scroll: float,
    repeats: float,
    pose: Pose,
    consumer: VertexConsumer,
) -> None:
    """A tube along y, whose texture `repeats` so many times a block."""
    bottom, top = heights
    low, high = scroll + bottom * repeats, scroll + top * repeats
    consumer.add_vertices(
        Position=pose.transform_positions(TUBE * (radius, top - bottom, radius) + (0, bottom, 0)),
        Color=color,
        UV0=((1, high), (1, low), (0, low), (0, high)),
        UV2=(0, 0),
        Normal=(0, 1, 0),
    )
