"""The light that is baked into a model's vertex colours."""

import numpy as np
from numpy.typing import NDArray

from game.assets.bakery import ModelBakery
from game.environment.atmosphere import Atmosphere
from game.environment.lightmap import LightmapInfo
from game.level.frame import Frame
from game.world.world import World

Lights = NDArray[np.uint8]
"""[sky light, block light] -> RGB, both in sixteenths of a level."""


def baked_lights(world: World, bakery: ModelBakery, frame: Frame) -> Lights:
    """The lightmap, blended between its levels as the shaders blend it."""
    registries = bakery.registries(world)
    atmosphere = Atmosphere.around(frame.camera, world, registries, frame.ticks, None, thick_fog=False)
    table = 255 * LightmapInfo.under(atmosphere, even=frame.even_light).colors().astype(np.float32)
    fine = _in_sixteenths(_in_sixteenths(table).swapaxes(0, 1)).swapaxes(0, 1)
    return np.rint(fine).astype(np.uint8, order="C")


def _in_sixteenths(table: NDArray[np.float32]) -> NDArray[np.float32]:
    """Along the first axis."""
    below, sixteenths = np.divmod(np.arange(16 * (len(table) - 1) + 1), 16)
    share = (sixteenths / 16).astype(np.float32)[:, None, None]
    return np.asarray(table[below] * (1 - share) + table.take(below + 1, axis=0, mode="clip") * share)
