"""Where the world lies on a map, and how the map is cut into tiles.

The map is one endless orthographic picture, whose pixel (0, 0) has the world's origin at its top left corner.
"""

import dataclasses
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.camera import Camera

TILE_SIDE = 256
FULL_ZOOM = 20
"""The level of the tiles that are drawn. It is fixed, so that a tile keeps its address as the world grows."""
OVERHANG = 16
"""How far, in blocks, a model or an entity may reach above or below its place."""
NUDGE = 1 / 64
"""In pixels. At an odd scale, samples would else lie just on texels' edges, and rounding would choose the side."""

Chunks = NDArray[np.int32]
"""A row of x and z for each."""


class Rect(NamedTuple):
    """Pixels of the map at full zoom. The right and bottom edges are not included."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self.right - self.left, self.bottom - self.top

    def halves(self) -> tuple["Rect", "Rect"]:
        """Its two halves, cut across the longer side."""
        width, height = self.size
        if width >= height:
            return self._replace(right=self.left + width // 2), self._replace(left=self.left + width // 2)
        return self._replace(bottom=self.top + height // 2), self._replace(top=self.top + height // 2)

    def within(self, other: "Rect") -> "Rect":
        """The part of it that is in another. Where they do not meet, a side is zero or less."""
        return Rect(*np.maximum(self[:2], other[:2]).tolist(), *np.minimum(self[2:], other[2:]).tolist())


class Tile(NamedTuple):
    """A tile's address. Each covers four of the next level."""

    z: int
    x: int
    y: int

    @property
    def rect(self) -> Rect:
        """What it covers."""
        side = TILE_SIDE << FULL_ZOOM - self.z
        return Rect(self.x * side, self.y * side, (self.x + 1) * side, (self.y + 1) * side)

    @property
    def parent(self) -> "Tile":
        """The one that covers it."""
        return Tile(self.z - 1, self.x >> 1, self.y >> 1)

    def below(self, levels: int = 1) -> Iterator["Tile"]:
        """Those that it covers so many levels down, row by row."""
        for row, column in np.ndindex(1 << levels, 1 << levels):
            yield Tile(self.z + levels, (self.x << levels) + column, (self.y << levels) + row)


@dataclass(frozen=True)
class Projection:
    """A view of a world whose blocks lie from the height `floor` to below `ceiling`."""

    yaw: float
    pitch: float
    scale: float
    floor: int
    ceiling: int
    margin: int
    """How far to the side a chunk counts as reaching."""
    shadow: tuple[int, int] = (0, 0)
    """How much farther its shadow may reach, along x and z."""

    @cached_property
    def matrix(self) -> NDArray[np.float64]:
        """Its rows take a position to a pixel's x and y. They are rounded, so that a right angle is one."""
        return np.asarray(self._lens.axes[:2].round(15) * [[self.scale], [-self.scale]])

    def footprints(self, chunks: Chunks, tops: ArrayLike | None = None) -> NDArray[np.float64]:
        """The left, top, right and bottom of the pixels that each chunk may bear on, if it is as high as `tops`."""
        low, high = np.empty((2, len(chunks), 3))
        low[:, ::2], low[:, 1] = (
            16.0 * chunks - self.margin + np.minimum(self.shadow, 0),
            self.floor - OVERHANG,
        )
        high[:, ::2] = 16.0 * chunks + 16 + self.margin + np.maximum(self.shadow, 0)
        high[:, 1] = np.add(self.ceiling if tops is None else tops, OVERHANG)
        middles, halves = (low + high) / 2 @ self.matrix.T, (high - low) / 2 @ np.abs(self.matrix.T)
        return np.hstack([middles - halves, middles + halves])

    def reach(self, rect: Rect, chunks: Chunks, tops: ArrayLike | None = None) -> NDArray[np.bool_]:
        """Whether each chunk's footprint meets a rectangle."""
        prints = self.footprints(chunks, tops)
        return np.asarray((prints[:, :2] < rect[2:]).all(axis=1) & (prints[:, 2:] > rect[:2]).all(axis=1))

    def camera(self, rect: Rect) -> Camera:
        """One that shows just this rectangle, with every chunk that reaches it between its near and far planes."""
        (width, height), (right, up, back) = rect.size, self._lens.axes
        rise, run = back[1], up[1]
        reach = self.margin + max(map(abs, self.shadow))
        slack = (2 * (reach + 16) + OVERHANG + max(width, height) / self.scale) / rise
        x, y = (rect.left + width / 2 + NUDGE) / self.scale, -(rect.top + height / 2 + NUDGE) / self.scale
        nearest = math.ceil((self.ceiling - y * run) / rise + slack)
        return dataclasses.replace(
            self._lens,
            position=tuple((x * right + y * up + nearest * back).tolist()),
            aspect=width / height,
            ortho_height=height / self.scale,
            far=(self.ceiling - self.floor) / rise + 2 * slack,
        )

    @cached_property
    def _lens(self) -> Camera:
        return Camera((0, 0, 0), self.yaw, self.pitch, near=0.0)
