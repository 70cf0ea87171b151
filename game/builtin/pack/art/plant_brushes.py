"""Brushes for what grows: turf, foliage, blades, stems and vines."""

from __future__ import annotations

import numpy as np

from game.assets.resources import Pixels
from game.builtin.pack.art.fields import (
    ALL,
    SIZE,
    Mask,
    X,
    Y,
    disc,
    line,
    noise,
    rect,
    scatter,
    shift,
    uniform,
)
from game.builtin.pack.art.paint import brush, put, relight

BUSH = disc(8, 11, 7.4, 1.1)
RIBS = np.array([-2, 0, 1, 0, -2.4, 0.6, 1.2, 0, -2.4, 0.6, 1.2, 0, -2.4, 0, 0.6, -1])[X]
"""The tones across a pumpkin or a cactus."""

_LEAF = rect(1, 0, 3, 1) | rect(0, 1, 4, 2) | rect(1, 2, 4, 3)
_NEEDLES = line(0, 2, 2, 0, 4, 2) | rect(2, 0, 3, 3)


@brush
def turf(canvas: Pixels, color: int) -> None:
    """Short growth seen from above: soft drifts, with the tips of blades picked out."""
    tips = uniform(color, SIZE, SIZE) < 0.13
    put(
        canvas,
        color,
        0.36 * noise(color, 1.1) + 0.25 * noise(color) + 0.9 * tips - 0.7 * shift(tips, 1, 1),
    )


@brush
def foliage(
    canvas: Pixels, color: int, where: Mask = ALL, *, needles: bool = False, gaps: float = -0.1
) -> None:
    """Two layers of leaves, the far one in shadow, with gaps between them: fewer as `gaps` falls."""
    leaf = _NEEDLES if needles else _LEAF
    put(canvas, color, -4 + 0.5 * noise(color), where & (noise(color, 0.6) > gaps))
    for depth, per_side in ((-2, 4), (0.6, 4)):
        shades = uniform((color, depth), per_side**2) * 2 - 1
        for shade, (x, y) in zip(shades, scatter((color, depth), per_side, 0.9).astype(int), strict=True):
            put(canvas, color, depth + shade + shift(1.2 - Y * 1.1, x, y), shift(leaf, x, y) & where)


@brush
def blossoms(canvas: Pixels, color: int, where: Mask = ALL, per_side: int = 2, heart: int = 0xF4D860) -> None:
    """Small four-petalled flowers."""
    for x, y in scatter(color, per_side).astype(int):
        if where[y, x]:
            put(canvas, color, (y - Y).clip(-1, 1), np.abs(X - x) + np.abs(Y - y) == 1)
            put(canvas, heart, 0, (x == X) & (y == Y))


@brush
def berries(canvas: Pixels, color: int, where: Mask = ALL, per_side: int = 3) -> None:
    """Round fruit."""
    for x, y in scatter(color, per_side).astype(int):
        if where[y, x]:
            put(canvas, color, 2 - 2 * (X - x + Y - y), rect(x, y, x + 2, y + 2))


@brush
def blades(
    canvas: Pixels, color: int, height: float, count: int = 9, lean: float = 2.5, tips: int | None = None
) -> None:
    """A tuft that fans out from the ground. With `tips`, each blade ends in an ear of that colour."""
    for index, (sway, growth, shade) in enumerate(uniform(color, count, 3)):
        side = (index * 7 % count + 0.5) / count * 2 - 1
        root, length = 7.5 + 6 * side, height * (0.62 + 0.38 * growth) * (1 - 0.25 * side**2)
        bend = lean * (0.6 * side + sway - 0.5)
        blade = line(root, 15, root + bend / 4, 15 - length * 0.55, root + bend, 16 - length)
        put(canvas, color, 2 * shade - 3.4 + 5 * (15 - Y) / min(length, SIZE), blade)
        if tips is not None:
            ear = blade & (16 - length + min(4.5, length / 2.5) > Y)
            put(canvas, tips, 1.2 - 1.4 * (Y % 2), ear)
            put(canvas, tips, -1.6, shift(ear, 1, 1) & (Y % 2 == 1) & (X > 0))


@brush
def stem(canvas: Pixels, color: int, top: int) -> None:
    """A flower's stem, from the row `top` down, with a leaf on each side."""
    put(canvas, color, -1.5, rect(7, top, 8, SIZE))
    put(canvas, color, (13 - Y) * 0.8, line(6, 14, 4, 12) | line(6, 13, 5, 12) | line(4, 11, 4, 11))
    put(canvas, color, (12 - Y) * 0.8, line(8, 13, 10, 11) | line(9, 13, 11, 11) | line(11, 10, 11, 10))


@brush
def frond(canvas: Pixels, color: int, top: int = 2, spread: float = 0.55) -> None:
    """A rib with leaflets that grow longer towards the ground."""
    for row in range(top + 2 - top % 3, SIZE + 2, 3):
        reach = min(1 + (row - top) * spread, 7)
        leaflets = line(7 - reach, row - reach / 2.5, 7, row, 7 + reach, row - reach / 2.5)
        put(canvas, color, -2, shift(leaflets, 0, 1) & (np.abs(X - 7) < reach - 1.5) & (Y > 0))
        put(canvas, color, np.abs(X - 7) / 3 - 0.5, leaflets)
    put(canvas, color, -2, rect(7, max(top, 0), 8, SIZE))


@brush
def strands(
    canvas: Pixels, color: int, columns: tuple[int, ...], length: int = SIZE, *, leafy: bool = True
) -> None:
    """Wavy vines that hang from the top. At full length they join the tile below."""
    for column in columns:
        path = column + np.rint(np.sin((Y + 3 * column) * np.pi / 8))
        within = (length if length == SIZE else length - column % 4) > Y
        put(canvas, color, 0.6 * noise(color) - 1.5, (path == X) & within)
        if leafy:
            beside = (X - path) * np.where((Y + column) % 8 < 4, 1, -1)
            row = (Y + column) % 4
            put(
                canvas,
                color,
                1.5 - 1.3 * row,
                within & (row < 3) & (beside >= 1 + (row == 2)) & (beside <= 2),
            )


@brush
def branches(canvas: Pixels, color: int, thick: bool = False) -> None:
    """A bare bush or, if thick, a coral."""
    limbs = line(7, 15, 7, 10, 4, 7, 2, 4) | line(7, 12, 10, 9, 11, 5, 13, 3) | line(7, 10, 8, 6, 7, 2)
    limbs |= line(4, 7, 5, 4) | line(10, 9, 13, 8) | line(6, 13, 3, 11, 1, 9)
    if thick:
        put(canvas, color, (8 - Y) / 4 - 2, shift(limbs, 1, 0))
    put(canvas, color, (9 - Y) / 4 + 0.5 * noise(color), limbs)


@brush
def spike(
    canvas: Pixels, color: int, top: int, top_width: float, foot_width: float, centre: float = 8
) -> None:
    """An upright, tapering shape that is lit from the left."""
    half = (top_width + (foot_width - top_width) * (Y - top) / max(15 - top, 1)) / 2
    across = X + 0.5 - centre
    put(canvas, color, -1.8 * across / np.maximum(half, 1), (top <= Y) & (np.abs(across) <= half))
    relight(canvas, 0.4 * noise(color, 0.4, 1.5))
