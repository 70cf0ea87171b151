"""Finds the cubes whose holes close when they are drawn small, as those of leaves do in the smaller mipmaps."""

import numpy as np

from game.assets.mipmaps import MIP_LEVELS, mip_chain
from game.assets.quads import BakedModel, Layer
from game.assets.sprites import Sprite, SpriteLibrary
from game.terrain.meshing.shapes import TOLERANCE

NEVER = 0.0
KEPT_ALPHA = 131
"""A little over the half that the cutout layer asks for, since filtering rounds."""
LEVEL_STEP = 1 / 16
LEVEL_SLACK = 3 / 8
"""Drivers round the level, and may hold back the blend into the next one by a quarter."""


def closing_scale(model: BakedModel, sprites: SpriteLibrary) -> float:
    """The most pixels a block at which a model that fills its six faces has no holes, or NEVER."""
    variants = [quads for part in model.parts for quads in part.alternatives]
    quads = np.concatenate(variants)
    is_plain = (
        all(len(each) == 6 for each in variants) and (np.ptp(quads["uv"], axis=1) > 1 - TOLERANCE).all()
    )
    if not is_plain or (quads["layer"] == Layer.TRANSLUCENT).any():
        return NEVER
    return min(_closing_scale(sprites[each]) for each in set(quads["sprite"].tolist()))


def _closing_scale(sprite: Sprite) -> float:
    _, height, width, _ = sprite.frames.shape
    if sprite.animation or (height | width) % (1 << MIP_LEVELS - 1):
        return NEVER
    least = [
        level[..., 3].min() for level in mip_chain(sprite.frames[:1], cutout=sprite.layer is Layer.CUTOUT)
    ]
    if least[-1] < KEPT_ALPHA:
        return NEVER
    levels = np.arange(0, MIP_LEVELS, LEVEL_STEP)
    last_open = levels[np.interp(levels, range(MIP_LEVELS), least) < KEPT_ALPHA].max(initial=0)
    return float(min(height, width) / 2 ** (last_open + LEVEL_STEP + LEVEL_SLACK))
