"""Recipes: brush strokes that are kept as data until a texture is asked for.

A colour is 0xRRGGBB. A tone is a whole number of steps lighter or darker than it, with warm lights and cool
shadows, so each colour gives a small palette. A brush seeds its noise with its colour: the stone behind an
ore is the stone of the block beside it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Concatenate, ParamSpec

import numpy as np

from game.assets.resources import Pixels
from game.builtin.pack.art.fields import ALL, RING, SIZE, Field, Mask, bevel, grown, noise

_Arguments = ParamSpec("_Arguments")

_STEP = np.array([0.074, 0.070, 0.056])
"""The logarithm of one tone's factor for red, green and blue."""
_LIFT = 14
"""Added before a tone is applied and taken off after, so that near-black colours have tones too."""


class Recipe:
    """Strokes that are painted in order on a clear tile. Join recipes with `+`, and call one to paint it."""

    def __init__(self, *strokes: Callable[[Pixels], None]) -> None:
        self._strokes = strokes

    def __add__(self, later: Recipe) -> Recipe:
        return Recipe(*self._strokes, *later._strokes)

    def __call__(self) -> Pixels:
        canvas = np.zeros((SIZE, SIZE, 4), np.uint8)
        for stroke in self._strokes:
            stroke(canvas)
        return canvas


def brush(paint: Callable[Concatenate[Pixels, _Arguments], None]) -> Callable[_Arguments, Recipe]:
    """Makes a function that paints on a canvas into one that, given the other arguments, gives a recipe."""

    def recipe(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Recipe:
        return Recipe(lambda canvas: paint(canvas, *args, **kwargs))

    return recipe


def mix(first: int, second: int, amount: float) -> int:
    """The colour that lies `amount` of the way from the first to the second."""
    channels = zip(first.to_bytes(3), second.to_bytes(3), strict=True)
    return int.from_bytes(bytes(round(a + (b - a) * amount) for a, b in channels))


def lighter(color: int, amount: float) -> int:
    """The colour mixed with white."""
    return mix(color, 0xFFFFFF, amount)


def darker(color: int, amount: float) -> int:
    """The colour mixed with black."""
    return mix(color, 0, amount)


def toned(color: int, tone: Field, alpha: Field | float = 255) -> Pixels:
    """Texels of one colour, in the shape of `tone`."""
    pixels = np.empty((*tone.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = _apply_tone(np.array(list(color.to_bytes(3))), tone), alpha
    return pixels


def put(canvas: Pixels, color: int, tone: Field | float = 0, where: Mask = ALL, alpha: float = 255) -> None:
    """Paints a colour over the masked texels."""
    canvas[where] = toned(color, (tone * ALL)[where], alpha)


def relight(canvas: Pixels, tone: Field) -> None:
    """Makes what is painted lighter or darker."""
    canvas[..., :3] = _apply_tone(canvas[..., :3].astype(float), tone)


def _apply_tone(rgb: Field, tone: Field) -> Field:
    shifted: Field = (rgb + _LIFT) * np.exp(np.rint(tone)[..., None] * _STEP) - _LIFT
    return shifted.round().clip(0, 255)


@brush
def fill(canvas: Pixels, color: int, where: Mask = ALL, tone: Field | float = 0, alpha: float = 255) -> None:
    """Flat colour."""
    put(canvas, color, tone, where, alpha)


@brush
def speckled(
    canvas: Pixels,
    color: int,
    where: Mask = ALL,
    strength: float = 0.7,
    across: float = 0.5,
    down: float = 0.5,
) -> None:
    """Colour with a grain."""
    put(canvas, color, strength * noise(color, across, down), where)


@brush
def raised(canvas: Pixels, color: int, where: Mask = ALL, height: float = 2) -> None:
    """A shape that stands out or, with a negative height, is sunken."""
    put(canvas, color, height * bevel(where) + 0.35 * noise(color, 0.8), where)


@brush
def framed(canvas: Pixels, color: int, width: int = 1) -> None:
    """A border around the tile."""
    put(canvas, color, 1.5 * bevel(ALL) + 0.4 * noise(color, 0.8), width > RING)


@brush
def lit(canvas: Pixels, tone: Field) -> None:
    """Lightens or darkens what is there."""
    relight(canvas, tone)


@brush
def carved(canvas: Pixels, where: Mask) -> None:
    """Grooves, whose lower lips catch the light."""
    relight(canvas, -3.5 * where + 1.5 * (np.roll(where, 1, axis=0) & ~where))


@brush
def erased(canvas: Pixels, where: Mask) -> None:
    """Holes."""
    canvas[where] = 0


@brush
def veiled(canvas: Pixels, alpha: Field | int) -> None:
    """Makes what is there translucent."""
    canvas[..., 3] = np.minimum(canvas[..., 3], alpha)


@brush
def flipped(canvas: Pixels) -> None:
    """Turns what is there upside down."""
    canvas[:] = canvas[::-1].copy()


@brush
def transposed(canvas: Pixels) -> None:
    """Makes the rows of what is there into columns."""
    canvas[:] = canvas.swapaxes(0, 1).copy()


@brush
def outlined(canvas: Pixels) -> None:
    """Surrounds what is there with a dark shade of itself."""
    shape = canvas[..., 3] > 0
    for axis, step in ((0, 1), (1, 1), (0, -1), (1, -1)):
        beside = np.roll(canvas, step, axis)
        edge = grown(shape) & ~shape & np.roll(shape, step, axis)
        canvas[edge] = beside[edge] * np.array([0.38, 0.36, 0.42, 1])


@brush
def sketch(canvas: Pixels, /, rows: str, left: int, top: int, color: int, **others: int) -> None:
    """Pixel art, with white space between its rows.

    A dot is clear. The digits are tones of `color`, 5 being the colour itself. A letter is the colour of
    that name, and its capital a lighter tone of it.
    """
    grid = np.full((SIZE, SIZE), ".")
    for y, row in enumerate(rows.split(), top):
        grid[y, left : left + len(row)] = list(row)
    for mark in set(rows) - set(". \n"):
        if mark.isdigit():
            put(canvas, color, 1.5 * (int(mark) - 5), grid == mark)
        else:
            put(canvas, others[mark.lower()], 3 * mark.isupper(), grid == mark)
