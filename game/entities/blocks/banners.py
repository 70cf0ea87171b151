"""Banners, with their patterns."""

import numpy as np

from game.assets.dyes import DYE_COLORS, opaque
from game.assets.shapes import furniture
from game.entities.animation import Motions, Rig
from game.entities.drawable import Drawable, Site
from game.rendertypes import sheets

MAX_PATTERNS = 16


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
    for order, (pattern, dye) in enumerate(_patterns(site), start=1):
        if skin := site.resources.find_skin(f"entity/banner/{pattern}"):
            layer = site.place(furniture.BANNER_FLAG, skin, sheets.BANNER, pose, _wave)
            pieces.append(layer._replace(color=opaque(DYE_COLORS.get(dye, 0xFFFFFF)), order=order))
    return pieces


def _patterns(site: Site) -> list[tuple[str, str]]:
    """Each layer's pattern and dye, from the bottom up."""
    layers = [("base", site.block.path.removesuffix("_banner").removesuffix("_wall"))]
    for stored in site.data.get("patterns").elements()[:MAX_PATTERNS]:
        layers.append((stored.get("pattern").path(), stored.get("color").dye("white")))
    return layers
