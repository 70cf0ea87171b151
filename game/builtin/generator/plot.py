"""The ground of one village: a slope above a lake, levelled where things are built."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np

from game.builtin.generator.blueprint import Blueprint, Material
from game.builtin.generator.noise import Field, smooth_noise, smoothstep
from game.world.entity import Entity, Route

SEA_LEVEL = 62
"""The y of the top block of water."""
RADIUS = 104
"""How far from its middle a village shapes the land."""

Point = tuple[int, int]
"""(x, z) from the middle of the village."""

_LAKE_CENTRE, _LAKE_RADII = (0, 36), (40, 28)


class Plot:
    """Collects a village. `height` and `weight` are indexed [z + RADIUS, x + RADIUS]."""

    def __init__(self, seed: int) -> None:
        span = range(-RADIUS, RADIUS + 1)
        z, x = np.meshgrid(np.array(span, np.float32), np.array(span, np.float32), indexing="ij")
        wobble = smooth_noise(seed, (span, span), (11, 11))
        lake = np.hypot((x - _LAKE_CENTRE[0]) / _LAKE_RADII[0], (z - _LAKE_CENTRE[1]) / _LAKE_RADII[1])
        inland = (lake - 1) * _LAKE_RADII[1] + 1.1 * wobble
        bank = np.clip(0.5 * inland, -7, 1.2) + 0.17 * np.clip(inland - 14, 0, None)
        self.height: Field = SEA_LEVEL + 0.7 + bank
        self.weight = smoothstep(RADIUS, 0.6 * RADIUS, np.hypot(x, z))
        """1 where the village alone decides the height, falling to 0 where the wild land does."""
        self.plan = Blueprint()
        self.entities: list[Entity] = []

    def ground(self, x: float, z: float) -> int:
        """The y of the top block of the ground."""
        return int(self.height[math.floor(z) + RADIUS, math.floor(x) + RADIUS])

    def level(self, at: Point, half_width: int, half_depth: int) -> None:
        """Flattens a rectangle at the height of its middle, and eases the ground around it."""
        span = np.arange(-RADIUS, RADIUS + 1, dtype=np.float32)
        outside = np.maximum(abs(span - at[0]) - half_width, abs(span[:, None] - at[1]) - half_depth)
        self.height += (self.ground(*at) + 0.5 - self.height) * smoothstep(4, 0, outside)

    def build(self, part: Blueprint, at: Point, turns: int = 0, y: int | None = None) -> None:
        """Stands `part` on the ground, or at the height `y`."""
        self.plan.add(part, (at[0], self.ground(*at) if y is None else y, at[1]), turns)

    def pave(self, points: Sequence[Point], radius: float, material: Material) -> None:
        """Surfaces the dry ground along a line."""
        near = range(-int(radius), int(radius) + 1)
        for (x, z), dx, dz in itertools.product(_along(points), near, near):
            if math.hypot(dx, dz) <= radius and (y := self.ground(x + dx, z + dz)) >= SEA_LEVEL:
                self.plan.set(x + dx, y, z + dz, material)

    def walk(self, points: Sequence[Point], speed: float, start: float) -> Route:
        """A route on the ground through `points` and back to the first."""
        steps = _along([*points, points[0]])[::2]
        return Route(tuple((x + 0.5, self.ground(x, z) + 1.0, z + 0.5) for x, z in steps), speed, start)


def _along(points: Sequence[Point]) -> list[Point]:
    """The blocks on the straight lines from each point to the next."""
    blocks = [points[0]]
    for (x0, z0), (x1, z1) in itertools.pairwise(points):
        count = max(abs(x1 - x0), abs(z1 - z0))
        blocks += [
            (round(x0 + (x1 - x0) * i / count), round(z0 + (z1 - z0) * i / count))
            for i in range(1, count + 1)
        ]
    return blocks
