"""Wireframes: hitboxes, the outline of the hovered block, and chunk borders."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.assets.quads import Quads
from game.camera import Camera
from game.entities.collector import Hitboxes
from game.entities.geometry.arrays import place, rgba
from game.entities.geometry.context import GeometryContext, MultiBufferSource, Output
from game.rendertypes import render_types
from game.world.box import BlockPos
from pearl.toolkit import Pose

LINE_WIDTH = 2.5
VIEW_LINE_LENGTH = 2.0
OUTLINE_COLOR = 0x66000000
_RED, _YELLOW, _BLUE, _PALE_BLUE = 0x80FF0000, 0xFFFFFF00, 0xFF0000FF, 0xFF4040FF
_CHUNK = 16
_GRID_STEP = 2

_CUBE = tuple(product((False, True), repeat=3))
_EDGES = np.array([(a, b) for a in _CUBE for b in _CUBE if a < b and sum(map(bool.__ne__, a, b)) == 1])
"""[edge, end, axis]: whether that coordinate is the box's maximum."""


class Pen:
    """Adds lines to one batch."""

    def __init__(self, buffers: MultiBufferSource, resources: GeometryContext) -> None:
        self._consumer = buffers.get_buffer(render_types.LINES)
        self._width = LINE_WIDTH * resources.line_scale

    def draw(self, ends: NDArray[np.floating], colors: ArrayLike) -> None:
        """Lines from [line, end, xyz], with one colour for all or for each."""
        spans = ends[:, 1:] - ends[:, :1]
        directions = spans / np.maximum(np.linalg.norm(spans, axis=2, keepdims=True), 1e-12)
        self._consumer.add_vertices(
            Position=ends, Color=rgba(colors).reshape(-1, 1, 4), Normal=directions, LineWidth=self._width
        )


def box_edges(lows: ArrayLike, highs: ArrayLike) -> NDArray[np.floating]:
    """The twelve edges of each box, as [line, end, xyz]."""
    lows, highs = (np.reshape(each, (-1, 1, 1, 3)) for each in (lows, highs))
    return np.where(_EDGES, highs, lows).reshape(-1, 2, 3)


def write_hitboxes(out: Output, nodes: Sequence[tuple[Pose, Hitboxes]]) -> None:
    """Every box, and then every view line."""
    poses, hitboxes = zip(*nodes, strict=True)
    pen = Pen(out.buffers, out.resources)
    if boxes := [box for each in hitboxes for box in each.boxes]:
        lows, highs, colors = zip(*boxes, strict=True)
        counts = [len(_EDGES) * len(each.boxes) for each in hitboxes]
        pen.draw(place(box_edges(lows, highs), poses, counts), np.repeat(colors, len(_EDGES)))
    eyes = np.array([(0, each.eye_height, 0) for each in hitboxes])
    sights = eyes + VIEW_LINE_LENGTH * np.array([each.view for each in hitboxes])
    pen.draw(place(np.stack([eyes, sights], axis=1), poses), _BLUE)


def add_block_outline(pen: Pen, position: BlockPos, quads: Quads, camera: Camera) -> None:
    """The box around a block's model, or around its cell if it has no quads."""
    points = quads["position"].reshape(-1, 3).clip(0, 1) if len(quads) else np.array(_CUBE, np.float32)
    origin = np.subtract(position, camera.position)
    pen.draw(box_edges(origin + points.min(axis=0), origin + points.max(axis=0)), OUTLINE_COLOR)


def add_chunk_borders(pen: Pen, min_y: int, height: int, camera: Camera) -> None:
    """Red posts at the corners of nearby chunks, and a yellow grid with blue section lines on this one."""
    x, _, z = camera.block_position
    origin = np.subtract((x - x % _CHUNK, min_y, z - z % _CHUNK), camera.position)
    corners = list(product((0, _CHUNK), repeat=2))
    around = [each for each in product(range(-_CHUNK, 3 * _CHUNK, _CHUNK), repeat=2) if each not in corners]
    steps = range(_GRID_STEP, _CHUNK, _GRID_STEP)
    walls = [*product(steps, (0, _CHUNK)), *product((0, _CHUNK), steps)]
    # Fog is worked out at a line's ends, so a post is made of one line for each section.
    post = np.array([((0, y, 0), (0, y + _CHUNK, 0)) for y in range(0, height, _CHUNK)])
    for places, color in (around, _RED), (walls, _YELLOW), (corners, _PALE_BLUE):
        feet = np.insert(places, 1, 0, axis=1)[:, np.newaxis, np.newaxis]
        pen.draw((origin + feet + post).reshape(-1, 2, 3), color)

    floor_edges = _CHUNK * _EDGES[~_EDGES[:, :, 1].any(axis=1)]
    levels = np.arange(0, height + 1, _GRID_STEP)
    rings = origin + floor_edges + np.outer(levels, (0, 1, 0))[:, np.newaxis, np.newaxis]
    colors = np.where(levels % _CHUNK, _YELLOW, _PALE_BLUE).repeat(len(floor_edges))
    pen.draw(rings.reshape(-1, 2, 3), colors)
