"""Masks and noise over a 16×16 tile. All of it tiles, and the same seed always gives the same result."""

from __future__ import annotations

from functools import cache
from hashlib import shake_128
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]
Field: TypeAlias = NDArray[Any]
"""A number for each texel."""

SIZE = 16
Y, X = np.mgrid[:SIZE, :SIZE]
ALL: Mask = X >= 0
RING: Field = np.minimum(np.minimum(X, SIZE - 1 - X), np.minimum(Y, SIZE - 1 - Y))
"""How far each texel is from the tile's edge, 0 to 7."""
RADIUS: Field = np.hypot(X - 7.5, Y - 7.5)
DIAMOND: Field = np.abs(X - 7.5) + np.abs(Y - 7.5)
RIVETS: Mask = np.isin(X, (2, 13)) & np.isin(Y, (2, 13))


def uniform(seed: object, *shape: int) -> Field:
    """Numbers in 0..1. They come from a hash, since numpy's generators may change between releases."""
    digest = shake_128(repr(seed).encode()).digest(2 * int(np.prod(shape)))
    return np.asarray(np.frombuffer(digest, "<u2").reshape(shape) / 65536)


def noise(seed: object, across: float = 0.3, down: float | None = None, size: int = SIZE) -> Field:
    """Noise with mean 0 and deviation 1, blurred over so many texels each way."""
    blurred = _blur(across if down is None else down, size) @ uniform(seed, size, size) @ _blur(across, size)
    normalised: Field = (blurred - blurred.mean()) / blurred.std()
    return normalised


@cache
def _blur(radius: float, size: int) -> Field:
    offsets = (np.arange(size)[:, None] - np.arange(size) + size // 2) % size - size // 2
    weights: Field = np.exp(-0.5 * (offsets / radius) ** 2)
    return weights


def scatter(seed: object, per_side: int, jitter: float = 0.8) -> Field:
    """(x, y) points spread evenly but irregularly: one in each cell of a grid with staggered rows."""
    rows, columns = np.mgrid[:per_side, :per_side].reshape(2, -1)
    centres = np.stack([columns + rows % 2 / 2, rows], axis=1) + 0.5
    points: Field = (centres + (uniform(seed, per_side**2, 2) - 0.5) * jitter) * SIZE / per_side % SIZE
    return points


def cells(seed: object, per_side: int) -> Field:
    """For each texel, the number of the nearest scattered point."""
    offsets = (np.stack([X, Y], axis=-1)[:, :, None] - scatter(seed, per_side) + SIZE / 2) % SIZE - SIZE / 2
    nearest: Field = (offsets**2).sum(axis=-1).argmin(axis=-1)
    return nearest


def shift(field: Field, right: int, down: int) -> Field:
    """The field moved, wrapping around."""
    height, width = field.shape[:2]
    return field.take(np.arange(height) - down, 0, mode="wrap").take(np.arange(width) - right, 1, mode="wrap")


def rect(left: int, top: int, right: int, bottom: int) -> Mask:
    """A rectangle that ends before `right` and `bottom`."""
    mask = np.zeros((SIZE, SIZE), bool)
    mask[top:bottom, left:right] = True
    return mask


def rows(*numbers: int) -> Mask:
    """Whole rows."""
    mask = np.zeros((SIZE, SIZE), bool)
    mask[list(numbers)] = True
    return mask


def columns(*numbers: int) -> Mask:
    """Whole columns."""
    return rows(*numbers).T


def disc(x: float, y: float, radius: float, squash: float = 1) -> Mask:
    """An ellipse about a point, measured from the tile's corner. It is `squash` times as high as wide."""
    inside: Mask = np.hypot(X + 0.5 - x, (Y + 0.5 - y) / squash) <= radius
    return inside


def line(*points: float) -> Mask:
    """A line one texel thick through x, y, x, y..."""
    mask = np.zeros((SIZE, SIZE), bool)
    for (x0, y0), (x1, y1) in pairwise(zip(points[::2], points[1::2], strict=True)):
        steps = max(round(abs(x1 - x0)), round(abs(y1 - y0)), 1)
        for step in range(steps + 1):
            x, y = int(x0 + (x1 - x0) * step / steps + 0.5), int(y0 + (y1 - y0) * step / steps + 0.5)
            if 0 <= x < SIZE and 0 <= y < SIZE:
                mask[y, x] = True
    return mask


def mirrored(mask: Mask) -> Mask:
    """The mask together with its reflection from left to right."""
    return mask | mask[:, ::-1]


def neighbours(mask: Mask) -> tuple[Mask, Mask, Mask, Mask]:
    """Whether the texel above, to the left, below and to the right is set. Beyond the tile none is."""
    padded = np.zeros((SIZE + 2, SIZE + 2), bool)
    padded[1:-1, 1:-1] = mask
    return padded[:-2, 1:-1], padded[1:-1, :-2], padded[2:, 1:-1], padded[1:-1, 2:]


def grown(mask: Mask) -> Mask:
    """The mask with one more texel on each side."""
    above, left, below, right = neighbours(mask)
    return mask | above | left | below | right


def bevel(mask: Mask) -> Field:
    """1 along a shape's upper and left edges, which face the light, and -1 along the other two."""
    above, left, below, right = neighbours(mask)
    return np.where(mask, (below & right).astype(float) - (above & left), 0)


SLATS = rows(1, 2, 5, 6, 9, 10, 13, 14)
RUNGS = SLATS & ~columns(0, 15)
RAILS = columns(2, 3, 12, 13)
POSTS = columns(0, 1, 14, 15)
