"""Conduits: a closed shell, or in water and within a frame of prismarine, an eye in a whirling cage."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from game.assets.shapes import furniture
from game.entities.animation import Motions, Rig
from game.entities.collector import SubmitNodeCollector
from game.entities.drawable import BlockEntityRenderState, Drawable, PlacedModel, Site
from game.rendertypes import sheets
from game.rendertypes.render_types import BLOCK_ATLAS, entity_cutout_no_cull
from game.world.facts import Fluid
from pearl.toolkit import Pose, PoseStack

_FRAME_BLOCKS = ("prismarine", "prismarine_bricks", "dark_prismarine", "sea_lantern")
_WATER = np.array(list(product((-1, 0, 1), repeat=3)))
_FRAME = np.array([each for each in product(range(-2, 3), repeat=3) if 0 in each and 2 in map(abs, each)])
"""Three rings, of 42 blocks in all."""
_LEAST_FRAME = 16
_TWO_SIDED = entity_cutout_no_cull(BLOCK_ATLAS)
_MIDDLE = Pose(tx=0.5, ty=0.5, tz=0.5)


def _whirl(rig: Rig, motion: Motions) -> None:
    rig["cage"].y_rot, rig["cage"].x_rot = -0.0375 * motion.age, -0.019 * motion.age


class _Eye(NamedTuple):
    placed: PlacedModel

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        x, y, z = (-0.5 - axis for axis in state.position)
        pose_stack.mul_pose(_MIDDLE)
        pose_stack.rotate_y(math.degrees(math.atan2(x, z)))
        pose_stack.rotate_x(-math.degrees(math.atan2(y, math.hypot(x, z))))
        pose_stack.scale(2 / 3, -2 / 3, -2 / 3)
        self.placed.submit(state, pose_stack, collector)


def conduit(site: Site) -> list[Drawable]:
    """Its eye opens when the frame is whole."""
    if (frame := _frame_size(site)) < _LEAST_FRAME:
        return [site.place(furniture.CONDUIT, "entity/conduit/base", sheets.SOLID_BLOCK, Pose())]
    eye = "entity/conduit/open_eye" if frame == len(_FRAME) else "entity/conduit/closed_eye"
    return [
        site.place(furniture.CONDUIT_CAGE, "entity/conduit/cage", _TWO_SIDED, _MIDDLE, _whirl),
        site.place(furniture.CONDUIT_WIND, "entity/conduit/wind", _TWO_SIDED, _MIDDLE),
        _Eye(site.place(furniture.CONDUIT_EYE, eye, _TWO_SIDED, Pose())),
    ]


def _frame_size(site: Site) -> int:
    """0 where it is not in water."""
    if site.world is None:
        return 0
    states, at = site.world.states, site.world.blocks_at
    if any(states.facts(each).fluid != Fluid.WATER for each in set(at(_WATER + site.position).tolist())):
        return 0
    return sum(states[each].path in _FRAME_BLOCKS for each in at(_FRAME + site.position).tolist())
