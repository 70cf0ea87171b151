"""The books on enchanting tables and lecterns."""

from functools import partial
from math import pi, sin

import numpy as np

from game.assets.shapes.furniture import BOOK
from game.assets.shapes.shape import ModelPart, Shape
from game.entities.animation import Motions, Rig
from game.entities.drawable import Drawable, Site
from game.rendertypes import sheets

_SKIN = "entity/enchantment/enchanting_table_book"
_HOVERING_BOOK = Shape([ModelPart("book", rotation=(0, 0, np.radians(80)), children=BOOK.parts)])


def _open(rig: Rig, _: Motions, angle: float) -> None:
    """Each cover is `angle` from closed, and a loose page stands a little off each side."""
    rig["left_lid"].y_rot, rig["right_lid"].y_rot = pi + angle, -angle
    for name, share in (("left_pages", 1), ("right_pages", -1), ("left_page", 0.8), ("right_page", -0.8)):
        rig[name].y_rot, rig[name].x = share * angle, sin(angle)


_lie_open = partial(_open, angle=1.5)


def _hover(rig: Rig, motion: Motions) -> None:
    _open(rig, motion, 1.25)
    rig["left_page"].y_rot = np.sin(motion.age / 16)
    rig["book"].y = 0.16 * np.sin(motion.age / 10)


def enchanting_table(site: Site) -> list[Drawable]:
    """A book that hovers open, as it does for a player who stands to the south."""
    stack = site.turned(0.85)
    stack.rotate_y(-90)
    return [site.place(_HOVERING_BOOK, _SKIN, sheets.SOLID_BLOCK, stack.last(), _hover)]


def lectern(site: Site) -> list[Drawable]:
    """The open book, if there is one."""
    if site.block.get("has_book") != "true":
        return []
    stack = site.turned(1.0625)
    stack.rotate_y(-90)
    stack.rotate_z(67.5)
    stack.translate(0, -0.125, 0)
    return [site.place(BOOK, _SKIN, sheets.SOLID_BLOCK, stack.last(), _lie_open)]
