"""Armour stands: mobs that hold still, in the pose that their data gives."""

import math
from dataclasses import dataclass, replace
from functools import cache

from game.assets.shapes.gear import ARMOR_STAND
from game.assets.shapes.shape import Shape
from game.entities.animation import Motions, Rig
from game.entities.assets import EntityAssets
from game.entities.collector import SubmitNodeCollector, Vector
from game.entities.fields import Fields
from game.entities.mobs.equipment import Equipment
from game.entities.mobs.layer import MobLayer
from game.entities.mobs.renderer import MobRenderer, MobRenderState
from game.entities.render_state import EntityRenderer
from game.world.entity import Entity
from pearl.toolkit import PoseStack

_SKIN = "entity/armorstand/armorstand"
_STAND = MobRenderer(
    [MobLayer(ARMOR_STAND, _SKIN)],
    width=0.5,
    height=1.975,
    shadow_radius=0,
    baby=((0, 16, 0), 0.75),
    equipment=Equipment(),
)
# For each part: its field in `Pose`, and its angles in degrees where that is absent.
_POSED_PARTS = {
    "head": ("Head", (0, 0, 0)),
    "body": ("Body", (0, 0, 0)),
    "left_arm": ("LeftArm", (-10, 0, -10)),
    "right_arm": ("RightArm", (-15, 0, 10)),
    "left_leg": ("LeftLeg", (-1, 0, -1)),
    "right_leg": ("RightLeg", (1, 0, 1)),
}


@dataclass(frozen=True)
class _Posture:
    """An animation that compares by value, so that stands in one pose share their models."""

    angles: tuple[Vector, ...]

    def __call__(self, rig: Rig, _: Motions) -> None:
        for name, degrees in zip(_POSED_PARTS, self.angles, strict=True):
            part = rig[name]
            part.x_rot, part.y_rot, part.z_rot = map(math.radians, degrees)


@cache
def _wood(*, visible: bool, arms: bool, base_plate: bool) -> Shape:
    parts = ["head", "body", "left_leg", "right_leg"]
    parts += ["left_arm", "right_arm"] * arms + ["base_plate"] * base_plate
    return ARMOR_STAND.inflated(0, keep=parts if visible else ())


class ArmorStandRenderer(EntityRenderer[MobRenderState]):
    """One that is invisible still shows what it wears and holds."""

    def extract(self, entity: Entity, resources: EntityAssets) -> MobRenderState:
        data = Fields(entity.data)
        wood = _wood(
            visible=not data.get("Invisible").flag(),
            arms=data.get("ShowArms").flag(),
            base_plate=not data.get("NoBasePlate").flag(),
        )
        angles = (data.get("Pose").get(field).point() or rest for field, rest in _POSED_PARTS.values())
        stand = replace(_STAND, layers=[MobLayer(wood, _SKIN)], animation=_Posture(tuple(angles)))
        state = stand.extract(entity, resources)
        if data.get("Marker").flag():  # It has no hitbox, so its name is at its feet.
            state.reach += state.height
            state.width = state.height = state.eye_height = 0.0
        return state

    def submit(self, state: MobRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        _STAND.submit(state, pose_stack, collector)
