"""Brushes for building materials: stone, masonry, wood, metal, cloth and glass."""

from __future__ import annotations

import numpy as np

from game.assets.resources import Pixels
from game.builtin.pack.art.fields import (
    ALL,
    DIAMOND,
    RADIUS,
    RING,
    RIVETS,
    SIZE,
    Field,
    Mask,
    X,
    Y,
    bevel,
    cells,
    line,
    noise,
    rect,
    scatter,
    shift,
    uniform,
)
from game.builtin.pack.art.paint import brush, darker, lighter, mix, put, relight

_NUGGETS = (
    rect(0, 0, 3, 2) | rect(1, 2, 3, 3),
    rect(0, 0, 2, 2),
    rect(1, 0, 3, 1) | rect(0, 1, 4, 2),
    rect(0, 0, 2, 1),
    rect(0, 0, 2, 2) | rect(1, 1, 3, 3),
)


@brush
def rock(canvas: Pixels, color: int, across: float = 1.9, down: float = 0.8, relief: float = 1) -> None:
    """Natural stone: shallow ledges that are lit from above."""
    ledges = np.rint(0.75 * noise(color, across, down)).clip(-1, 1)
    edges = ledges - shift(ledges, 0, 1)
    put(canvas, color, relief * (0.55 * ledges + 0.7 * edges + 0.3 * noise((color, "grit"), 0.6, 0.3)))


@brush
def cobbles(canvas: Pixels, color: int, per_side: int = 3, joints: int | None = None) -> None:
    """Rounded stones of uneven shade."""
    stones = cells(color, per_side)
    gaps = (stones != shift(stones, -1, 0)) | (stones != shift(stones, 0, -1))
    tone = (uniform((color, "shade"), per_side**2)[stones] - 0.4) * 2.2 + 0.35 * noise(color, 0.6)
    put(canvas, color, tone + _rounding(gaps, 1.5))
    put(canvas, joints or darker(color, 0.3), 0.6 * noise(color), gaps)


@brush
def bricks(canvas: Pixels, color: int, width: int = 8, height: int = 4, mortar: int | None = None) -> None:
    """Courses in running bond."""
    along = (X + Y // height % 2 * (width // 2)) % SIZE
    gaps = (along % width == width - 1) | (Y % height == height - 1)
    shades = uniform(color, SIZE, SIZE)[Y // height, along // width] - 0.5
    put(
        canvas,
        color,
        (2 if height < 8 else 1) * shades + 0.45 * noise(color, 1.2, 0.6) + _rounding(gaps, 1.2),
    )
    put(canvas, mortar or darker(color, 0.32), 0.5 * noise(color), gaps)


@brush
def tiles(canvas: Pixels, color: int, size: int = 8) -> None:
    """Square slabs."""
    gaps = (X % size == size - 1) | (Y % size == size - 1)
    shades = uniform(color, SIZE, SIZE)[Y // size, X // size] - 0.5
    put(canvas, color, np.where(gaps, -3.5, 1.4 * shades + 0.4 * noise(color, 1) + _rounding(gaps, 1.3)))


def _rounding(gaps: Mask, strength: float) -> Field:
    """Light just below and right of the gaps, and shadow just above them."""
    return strength * ((shift(gaps, 0, 1) | shift(gaps, 1, 0)) - 0.7 * shift(gaps, 0, -1))


@brush
def polished(canvas: Pixels, color: int) -> None:
    """One smooth slab with chamfered edges."""
    put(canvas, color, 0.5 * noise(color, 1.8, 0.9) + np.where(bevel(ALL) > 0, 1.4, 3 * bevel(ALL)))


@brush
def ornament(canvas: Pixels, seed: int) -> None:
    """A carved panel around one of a few figures."""
    figures = (
        (DIAMOND == 5) | (DIAMOND == 1),
        (np.abs(RADIUS - 3.4) < 0.55) | (RADIUS < 1),
        (RING == 5) | (RING == 7),
        ((X == Y) | (X + Y == SIZE - 1)) & (RING > 3) | (RING == 7),
    )
    grooves = (RING == 2) | figures[seed % len(figures)]
    relight(canvas, -3.2 * grooves + 1.3 * (shift(grooves, 1, 1) & ~grooves))


@brush
def cracked(canvas: Pixels, count: int = 2) -> None:
    """Up to four cracks."""
    paths = (
        (3, 0, 5, 3, 4, 5, 7, 7, 8, 10),
        (15, 8, 12, 10, 12, 12, 9, 15),
        (0, 11, 3, 12, 5, 10, 4, 15),
        (10, 0, 11, 3, 14, 4, 9, 6),
    )
    cracks = np.logical_or.reduce([~ALL, *(line(*path) for path in paths[:count])])
    relight(canvas, -4.5 * cracks + (shift(cracks, 1, 0) & ~cracks))


@brush
def patches(canvas: Pixels, color: int, share: float = 0.3, size: float = 1.2, where: Mask = ALL) -> None:
    """Blotches that cover a share of the tile: moss, rust, flecks."""
    field = noise((color, "patches"), size)
    covered = (field > np.sort(field, axis=None)[int((1 - share) * (field.size - 1))]) & where
    put(canvas, color, 0.6 * noise(color) + ~shift(covered, 0, 1) - 1.0 * ~shift(covered, 0, -1), covered)


@brush
def pebbles(canvas: Pixels, color: int, per_side: int = 2) -> None:
    """Small stones, each with its shadow."""
    for index, (x, y) in enumerate(scatter(color, per_side).astype(int)):
        pebble = shift(rect(0, 0, 1 + index % 2, 1), x, y)
        relight(canvas, -2.0 * shift(pebble, 0, 1))
        put(canvas, color, index % 3 - 1, pebble)


@brush
def ore(canvas: Pixels, color: int) -> None:
    """Nuggets set in what is there."""
    spots = ((2, 2), (10, 1), (6, 6), (12, 6), (2, 10), (9, 11), (1, 7), (6, 13), (13, 12))
    for index, (x, y) in enumerate(spots[: 6 + color % 3]):
        nugget = shift(_NUGGETS[(index + color) % 5 if index < 6 else 3], x, y)
        relight(canvas, -3.0 * (shift(nugget, 0, 1) & ~nugget))
        put(canvas, color, 2.2 * bevel(nugget), nugget)


@brush
def planks(canvas: Pixels, color: int) -> None:
    """Four boards with long grain and staggered ends."""
    board, across = Y // 4, Y % 4
    past_end = (X - np.array([11, 3, 14, 6])[board]) % SIZE
    tone = np.array([0.3, -0.4, 0.6, -0.1])[board] + 0.5 * noise(color, 2.6, 0.3) + 0.6 * (across == 0)
    tone = np.where(past_end == 0, -2.4, tone + 0.8 * (past_end == 1))
    put(canvas, color, np.where(across == 3, -3.4 + 0.45 * noise(color, 1.5), tone))


@brush
def bark(canvas: Pixels, color: int) -> None:
    """Ridges and furrows that run up the trunk."""
    furrows = (X + np.rint(0.6 * noise(color, 1.2, 2.2))) % 4 == 0
    furrows &= noise((color, "breaks"), 0.5, 1.2) > -0.9
    ridges = 0.7 * noise((color, "ridges"), 0.5, 1.8) + 1.3 * shift(furrows, 1, 0) + 0.3
    put(canvas, color, np.where(furrows, -3.2 + 0.4 * noise(color), ridges))


@brush
def rings(canvas: Pixels, color: int) -> None:
    """End grain."""
    distance = 0.55 * (7.5 - RING) + 0.45 * RADIUS + 0.12 * noise(color, 1.5)
    put(canvas, color, np.where(distance % 2.4 < 0.9, -1.7, 0.4) + 0.3 * noise(color, 0.8))


@brush
def metal(canvas: Pixels, color: int, *, rivets: bool = True) -> None:
    """A plate with a slanting sheen."""
    sheen = np.isin(X + Y, (7, 8, 9, 12, 21)) * (RING > 0)
    tone = (
        sheen - (X + Y - 15) / 16 + 0.2 * noise(color, 2, 0.4) + np.where(bevel(ALL) > 0, 1.5, 3 * bevel(ALL))
    )
    put(canvas, color, tone + rivets * (2.0 * RIVETS - 3.0 * shift(RIVETS, 1, 1)))


@brush
def crystal(canvas: Pixels, color: int, per_side: int = 3) -> None:
    """Facets with bright edges."""
    facets = cells(color, per_side)
    edges = (facets != shift(facets, 1, 0)) | (facets != shift(facets, 0, 1))
    put(canvas, color, (uniform(color, per_side**2)[facets] - 0.6) * 3.5 + 2 * edges)


@brush
def wool(canvas: Pixels, color: int) -> None:
    """Columns of knitted stitches."""
    stitch = (Y + np.array([0, 1, 1, 0])[X % 4]) % 4
    put(
        canvas,
        color,
        np.array([0.5, 0.1, -0.2, -0.9])[stitch] - 0.3 * (X % 4 == 3) + 0.25 * noise(color, 0.7),
    )


@brush
def glazed(canvas: Pixels, color: int) -> None:
    """A quarter of a rosette: four tiles, turned about one corner, make the whole."""
    radius, angle = np.hypot(X + 0.5, Y + 0.5), np.arctan2(Y + 0.5, X + 0.5)
    petals = radius + 1.3 * np.cos(angle * (8 + color % 3 * 4))
    accent = mix(color >> 8 | (color & 0xFF) << 16, 0xF0C040, 0.4)
    put(canvas, color, 0.4 * noise(color, 1.5))
    put(canvas, lighter(color, 0.8), 0, (np.abs(petals - 8) < 1.3) | (np.abs(radius - 17) < 0.7))
    put(canvas, darker(color, 0.35), 0, np.abs(radius - 13) < 0.8)
    put(canvas, accent, 0, (radius < 3.6) | (radius > 19))


GLINTS = line(3, 6, 6, 3) | line(3, 3, 3, 3) | line(11, 12, 12, 11)


@brush
def glass(canvas: Pixels, color: int, alpha: int) -> None:
    """A pane with a thin frame and a few glints. With an alpha of 0 nothing in it is half transparent."""
    put(canvas, color, alpha=alpha)
    put(canvas, lighter(color, 0.45), 0, GLINTS, min(alpha + 40, 255) if alpha else 255)
    put(canvas, color, 1.6 * bevel(ALL) - 1, RING == 0, min(alpha + 80, 255) if alpha else 255)


@brush
def fringe(canvas: Pixels, color: int, depth: float = 5) -> None:
    """Turf that hangs over a block's upper edge and casts a shadow."""
    hanging = depth + np.array([0, 1, 0, -1, 0, 0, 2, 1, -1, 0, 1, 0, -1, 1, 1, -1]) > Y
    relight(canvas, -3.0 * (shift(hanging, 0, 1) & ~hanging))
    put(canvas, color, 0.55 * noise(color, 0.4, 0.9) - 1.3 * ~shift(hanging, 0, -1) + 0.3, hanging)
