"""The shape and the cover of the wild land, as maps indexed [z, x]."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.builtin.generator.noise import Field, smooth_noise, smoothstep
from game.builtin.generator.plot import RADIUS, SEA_LEVEL, Plot
from game.world.biomes import biome_id

HEIGHT = 176
"""Of the world, which starts at y = 0."""
TREE_LINE, SNOW_LINE = 106, 118
_PEAK = HEIGHT - 14


@dataclass(frozen=True)
class Land:
    """A rectangle of the world. `villages` are those that reach it, each with the (x, z) of its middle."""

    seed: int
    zs: range
    xs: range
    villages: Iterable[tuple[int, int, Plot]] = ()

    def noise(self, layer: int, scale: int) -> Field:
        """One of the land's independent fields of noise."""
        return smooth_noise(self.seed * 64 + layer, (self.zs, self.xs), (scale, scale))

    @cached_property
    def _shape(self) -> tuple[Field, Field]:
        detail = self.noise(0, 9)
        hills = 7 + 7 * self.noise(1, 90) + 3.2 * self.noise(2, 30) + 0.7 * detail
        ridges = 1 - 0.42 * abs(self.noise(3, 44)) - 0.13 * abs(self.noise(4, 17)) + 0.025 * detail
        height = SEA_LEVEL + hills + 76 * smoothstep(0.0, 2.0, self.noise(5, 130)) * np.maximum(ridges, 0.1)
        settled = np.zeros_like(height)
        for x, z, plot in self.villages:
            rows, columns = (
                np.clip(np.array(axis) - middle + RADIUS, 0, 2 * RADIUS)
                for axis, middle in ((self.zs, z), (self.xs, x))
            )
            weight = plot.weight[np.ix_(rows, columns)]
            height = height * (1 - weight) + plot.height[np.ix_(rows, columns)] * weight
            settled = np.maximum(settled, weight)
        return np.clip(height, 40, _PEAK), settled

    @cached_property
    def ground(self) -> NDArray[np.int16]:
        """The y of the top block of the ground."""
        return self._shape[0].astype(np.int16)

    @property
    def settled(self) -> Field:
        """1 inside a village, and 0 in the wild."""
        return self._shape[1]

    @cached_property
    def rocky(self) -> NDArray[np.bool_]:
        """Where it is too steep or too high for soil. Not exact in the outermost rows and columns."""
        slope = np.hypot(*np.gradient(self._shape[0]))
        return np.asarray((slope > 1.5) & (self.settled < 1) | (self.altitude > TREE_LINE + 6))

    @cached_property
    def altitude(self) -> Field:
        """The height, roughened so that the tree line and the snow line wander."""
        return self._shape[0] + 3 * self.noise(6, 7)

    @cached_property
    def sandy(self) -> NDArray[np.bool_]:
        """Beaches, and the ground under water."""
        return np.asarray(self._shape[0] < SEA_LEVEL + 1 + 0.5 * self.noise(7, 14) * (1 - self.settled))

    @cached_property
    def woods(self) -> Field:
        """How thickly trees stand, from 0 to 1. Hills and the edges of villages are always wooded."""
        wild = smoothstep(-0.9, 0.3, self.noise(8, 36) + smoothstep(78, 88, self.altitude))
        return np.maximum(wild, self.settled) * (self.settled < 1)

    @cached_property
    def biomes(self) -> NDArray[np.uint8]:
        """Biome ids."""
        mood = self.noise(9, 70)
        places = {
            "river": self.ground < SEA_LEVEL,
            "plains": (self.woods < 0.3) & (self.altitude < 88),
            "stony_peaks": self.altitude > TREE_LINE,
            "taiga": self.altitude >= 88,
            "cherry_grove": mood > 1.5,
            "birch_forest": mood < -0.8,
        }
        ids = [biome_id(name) for name in places]
        return np.select(list(places.values()), ids, biome_id("forest")).astype(np.uint8)
