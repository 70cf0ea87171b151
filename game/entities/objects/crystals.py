"""End crystals, with the beams that they can be told to cast."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.entities.animation import Motions, Rig
from game.entities.assets import EntityAssets
from game.entities.collector import SubmitNodeCollector, Vector
from game.entities.fields import Fields
from game.entities.geometry.tubes import write_beam
from game.entities.model import Model
from game.entities.render_state import EntityRenderer, EntityRenderState
from game.rendertypes.render_type import RenderType
from game.rendertypes.render_types import beacon_beam, entity_cutout_no_cull
from game.world.entity import Entity
from pearl.toolkit import PoseStack

LONGEST_BEAM = 512
_MIDDLE = 1.0
_BEAM_RADIUS = 0.35


def _whirl(rig: Rig, motion: Motions) -> None:
    swell = np.sin(motion.age / 5) / 2 + 0.5
    rig["outer_spin"].y += 3.2 * (swell**2 + swell)
    for name in "outer_spin", "inner_spin", "core_spin":
        rig[name].y_rot = np.radians(3 * motion.age)


@dataclass(slots=True, eq=False, kw_only=True)
class CrystalState(EntityRenderState):
    """A crystal. `beam` leads from its middle to its target."""

    model: Model
    render_type: RenderType
    beam: Vector | None
    beam_type: RenderType


class CrystalRenderer(EntityRenderer[CrystalState]):
    """A core that whirls within two cages, over a slab of bedrock."""

    def extract(self, entity: Entity, resources: EntityAssets) -> CrystalState:
        data, beam = Fields(entity.data), None
        hidden = () if data.get("ShowBottom").flag(default=True) else ("base",)
        shape = resources.shapes.without(resources.shapes.get("end_crystal"), hidden)
        if target := data.get("beam_target", "BeamTarget").point():
            x, y, z = (to + 0.5 - at for to, at in zip(target, entity.position, strict=True))
            # A structure keeps the target's place in the world that it came from.
            beam = (x, y - _MIDDLE, z) if math.hypot(x, y, z) <= LONGEST_BEAM else None
        skin, beam_skin = (resources.skin(f"entity/end_crystal/end_crystal{end}") for end in ("", "_beam"))
        return CrystalState(
            width=2,
            height=2,
            eye_height=1.7,
            shadow_radius=0.5,
            reach=2 + math.hypot(*beam or ()),
            model=resources.model(shape, _whirl),
            render_type=resources.shared(entity_cutout_no_cull(skin)),
            beam=beam,
            beam_type=resources.shared(beacon_beam(beam_skin, translucent=True)),
        )

    def submit(self, state: CrystalState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        with pose_stack:
            pose_stack.scale(2, 2, 2)
            looks = state.render_type, state.light
            collector.submit_model(
                state.model, state.motion, pose_stack, *looks, outline_color=state.outline_color
            )
        if state.beam:
            x, y, z = state.beam
            pose_stack.translate(0, _MIDDLE, 0)
            pose_stack.rotate_y(math.degrees(math.atan2(x, z)))
            pose_stack.rotate_x(math.degrees(math.atan2(math.hypot(x, z), y)))
            heights, scroll = (0, math.hypot(x, y, z)), -0.01 * state.motion.age % 1
            write = partial(write_beam, _BEAM_RADIUS, heights, (1.0, 1.0, 1.0, 1.0), scroll, 1 / 32)
            collector.submit_custom_geometry(pose_stack, state.beam_type, write)
