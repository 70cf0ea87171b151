"""Banners, with their patterns."""

import numpy as np

from game.assets.shapes import furniture
from game.entities.animation import Motions, Rig
from game.entities.drawable import Drawable, Site
from game.entities.variants import heraldry
from game.rendertypes import sheets


def _wave(rig: Rig, motion: Motions) -> None:
    rig["flag"].x_rot = np.pi * (0.01 * np.cos(motion.age * (2 * np.pi / 100)) - 0.0125)


def banner(site: Site) -> list[Drawable]:
    """The wood, the bare cloth, and over it the base colour and each pattern."""
    on_wall = site.block.path.endswith("_wall_banner")
    stack = site.turned(0.5)
    if on_wall:
        stack.translate(0, -2 / 3 - 0.3125, -0.4375)
    stack.scale(2 / 3, -2 / 3, -2 / 3)
    pose, bare = stack.last(), "entity/banner/banner_base"
    pieces: list[Drawable] = [
        site.place(
            furniture.BANNER_BAR if on_wall else furniture.BANNER_POLE, bare, sheets.SOLID_BLOCK, pose
        ),
        site.place(furniture.BANNER_FLAG, bare, sheets.SOLID_BLOCK, pose, _wave),
    ]
    base = site.block.path.removesuffix("_banner").removesuffix("_wall")
    layers = heraldry(base, site.data.get("patterns"), "entity/banner", site.resources)
    for order, (skin, color) in enumerate(layers, start=1):
        layer = site.place(furniture.BANNER_FLAG, skin, sheets.BANNER, pose, _wave)
        pieces.append(layer._replace(color=color, order=order))
    return pieces
