"""The colours of grass and foliage by climate."""

from __future__ import annotations

from functools import partial

import numpy as np

from game.assets.resources import Pixels

_SIDE = 64


def _colormap(lush: int, dry: int, cold: int) -> Pixels:
    """A blend between the three corners of the climate triangle."""
    hot_wet, hot_dry, frozen = (
        np.array(list(color.to_bytes(3) + b"\xff"), float) for color in (lush, dry, cold)
    )
    dryness, chill = np.mgrid[:_SIDE, :_SIDE][..., None] / (_SIDE - 1)
    dryness = np.maximum(dryness, chill)
    colors = hot_wet * (1 - dryness) + hot_dry * (dryness - chill) + frozen * chill
    return np.asarray(colors.round(), np.uint8)


TEXTURES = {
    "grass": partial(_colormap, 0x48CC3C, 0xBEBE4E, 0x7CB896),
    "foliage": partial(_colormap, 0x2CB81C, 0xA8B034, 0x60A47C),
    "dry_foliage": partial(_colormap, 0xA8662E, 0xB08848, 0x8E7458),
}
