"""Gives a flat sprite the thickness of a sixteenth of a block, as the game does for items."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.assets.elements import Element, ElementFace, Vector
from game.assets.quads import NO_CULLFACE
from game.assets.sprites import Sprite
from game.world.direction import Direction

_BACK, _FRONT = 7.5, 8.5
OUTLINE_STEPS = (128, 16, 0)
"""The most steps along a side of an outline, for each level of detail. The last level has no rim."""
_INSET = 0.1
"""The part of a texel by which a rim's UVs keep clear of the invisible texels next to it."""


def extrude(sprite: Sprite, variable: str, tint: int, steps: int) -> Iterator[Element]:
    """A front, a back and a rim along the sprite's outline, all showing the texture `variable`."""

    def element(area: Vector, uvs: dict[Direction, Vector]) -> Element:
        left, top, right, bottom = area
        faces = tuple(ElementFace(side, variable, uv, 0, NO_CULLFACE, tint) for side, uv in uvs.items())
        return Element((left, 16 - bottom, _BACK), (right, 16 - top, _FRONT), faces, (8, 8, 8), None, True, 0)

    yield element((0, 0, 16, 16), {Direction.SOUTH: (0, 0, 16, 16), Direction.NORTH: (16, 0, 0, 16)})
    if not steps:
        return
    step = -(-max(sprite.frames.shape[1:3]) // steps)
    alpha = sprite.frames[:, ::step, ::step, 3]
    visible = np.pad(alpha.any(axis=0), 1)
    to_sixteenths = 16 / np.array(alpha.shape[:0:-1] * 2)
    for side in (Direction.UP, Direction.DOWN, Direction.WEST, Direction.EAST):
        x, y, _ = side.offset
        outline = (visible & ~np.roll(visible, (y, -x), axis=(0, 1)))[1:-1, 1:-1]
        areas = _runs(outline) if y else _runs(outline.T)[:, [1, 0, 3, 2]]
        uvs = (areas + _INSET * np.array([1, 1, -1, -1])) * to_sixteenths
        for area, uv in zip((areas * to_sixteenths).tolist(), uvs.tolist(), strict=True):
            yield element(tuple(area), {side: tuple(uv)})


def _runs(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    """(left, top, right, bottom) of each run of set texels in a row."""
    steps = np.diff(mask.astype(np.int8), axis=1, prepend=0, append=0)
    (rows, starts), (_, ends) = np.nonzero(steps > 0), np.nonzero(steps < 0)
    return np.stack([starts, rows, ends, rows + 1], axis=1)
