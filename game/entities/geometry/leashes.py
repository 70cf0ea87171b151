"""Ropes: two crossed ribbons along a curve that sags."""

from collections.abc import Sequence

import numpy as np

from game.entities.collector import Leash
from game.entities.geometry.arrays import halves, place
from game.entities.geometry.context import Output
from game.rendertypes import render_types
from pearl.toolkit import Pose

SEGMENTS = 24
_HALF_WIDTH = 0.025
_UP = np.array((0, 1, 0))
_STRANDS = ((0.35, 0.28, 0.21, 1.0), (0.5, 0.4, 0.3, 1.0))
# For the four corners of a segment's quad: which of its ends, and which edge of the ribbon.
_CORNER_ENDS = np.array((0, 0, 1, 1))
_CORNER_EDGES = np.array((1, -1, -1, 1))


def write_leashes(out: Output, nodes: Sequence[tuple[Pose, Leash]]) -> None:
    """Arrays here are indexed by leash, ribbon, segment, corner and channel."""
    poses, leashes = zip(*nodes, strict=True)
    starts, ends, start_lights, end_lights = (np.array(column) for column in zip(*leashes, strict=True))
    along = ((np.arange(SEGMENTS)[:, np.newaxis] + _CORNER_ENDS) / SEGMENTS)[..., np.newaxis]
    per_leash = np.s_[:, np.newaxis, np.newaxis, np.newaxis]

    spans = ends - starts
    curves = spans[per_leash] * along
    rises = spans[:, 1:2][per_leash]
    curves[..., 1:2] = rises * np.where(rises > 0, along**2, 1 - (1 - along) ** 2)

    headings = np.arctan2(spans[:, 2], spans[:, 0])
    sideways = np.column_stack([-np.sin(headings), np.zeros_like(headings), np.cos(headings)])
    diagonals = _HALF_WIDTH * np.stack([_UP + sideways, _UP - sideways], axis=1)
    points = (
        starts[per_leash] + curves + diagonals[:, :, np.newaxis, np.newaxis] * _CORNER_EDGES[:, np.newaxis]
    )

    strands = (np.arange(2)[:, np.newaxis] + np.arange(SEGMENTS)) % 2
    out.buffers.get_buffer(render_types.LEASH).add_vertices(
        Position=place(points.reshape(len(poses), -1, 3), poses).reshape(points.shape),
        Color=np.array(_STRANDS)[strands][:, :, np.newaxis],
        UV2=np.rint(halves(start_lights)[per_leash] * (1 - along) + halves(end_lights)[per_leash] * along),
    )
