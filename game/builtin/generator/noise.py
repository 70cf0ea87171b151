"""Random numbers that depend only on a seed and a place, so that any part of a world can be made first."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float32]

_AXIS_STEPS = (0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D)
_SPREAD_AFTER_SMOOTHING = 0.69
"""What smoothing along one axis leaves of the standard deviation."""


def random_at(seed: int, *axes: range) -> Field:
    """A number from 0 up to 1 at each point of a grid."""
    bits = np.full((), seed * 0x27D4EB2F & 0xFFFFFFFF, np.uint32)
    for axis, step in zip(axes, _AXIS_STEPS, strict=False):
        bits = bits[..., None] + np.arange(axis.start, axis.stop).astype(np.uint32) * np.uint32(step)
        bits = (bits ^ bits >> 15) * np.uint32(0x2C1B3C6D)
        bits = (bits ^ bits >> 12) * np.uint32(0x297A2D39)
    return ((bits ^ bits >> 15) >> 8).astype(np.float32) / np.float32(1 << 24)


def generator_at(seed: int, *place: int) -> np.random.Generator:
    """The random numbers that belong to one place."""
    return np.random.default_rng([number & 0xFFFFFFFF for number in (seed, *place)])


def smooth_noise(seed: int, axes: Sequence[range], scales: Sequence[int]) -> Field:
    """Rolling values on a grid, with a mean of 0 and a standard deviation near 1.

    Random values `scales` apart are joined by a cubic spline, one axis at a time.
    """
    knots = [range(axis[0] // scale, axis[-1] // scale + 4) for axis, scale in zip(axes, scales, strict=True)]
    field = (random_at(seed, *knots) - 0.5) * (12**0.5 / _SPREAD_AFTER_SMOOTHING ** len(axes))
    for dimension in reversed(range(len(axes))):
        cells, within = np.divmod(np.array(axes[dimension]), scales[dimension])
        t = (within / scales[dimension]).astype(np.float32).reshape(-1, *[1] * (len(axes) - dimension - 1))
        weights = (1 - t) ** 3, 3 * t**3 - 6 * t**2 + 4, 3 * (t + t**2 - t**3) + 1, t**3
        taps = (field.take(cells - cells[0] + tap, dimension) * (w / 6) for tap, w in enumerate(weights))
        field = sum(taps, start=next(taps))
    return field


def smoothstep(low: float, high: float, value: Field) -> Field:
    """0 at `low` and 1 at `high`, with a smooth ramp between. `low` may be the greater."""
    t = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t), np.float32)
