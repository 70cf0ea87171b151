"""The renderer of living mobs: layers of one animated model, and what they wear and hold."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.assets.shapes.cube import PIXELS_PER_BLOCK
from game.assets.shapes.shape import FEET_Y
from game.entities.animation import Animation
from game.entities.assets import BabyProportions, EntityAssets
from game.entities.collector import SubmitNodeCollector, pack_overlay
from game.entities.fields import Fields
from game.entities.mobs.equipment import Equipment
from game.entities.mobs.layer import RENDER_TYPES, MobLayer
from game.entities.model import Model
from game.entities.render_state import EntityRenderer, EntityRenderState
from game.errors import InputError
from game.rendertypes.render_type import RenderType
from game.world.entity import Entity
from pearl.toolkit import PoseStack

# The extra thousandth keeps soles from sharing the ground's depth.
_MODEL_ORIGIN = FEET_Y / PIXELS_PER_BLOCK + 0.001


class _DrawnLayer(NamedTuple):
    model: Model
    render_type: RenderType
    color: int
    order: int


@dataclass(slots=True, eq=False, kw_only=True)
class MobRenderState(EntityRenderState):
    """A living mob's render state."""

    layers: Sequence[_DrawnLayer]
    scale: float
    overlay: int


@dataclass(frozen=True, eq=False)
class MobRenderer(EntityRenderer[MobRenderState]):
    """A mob made of layers that all move by one animation."""

    layers: Sequence[MobLayer] | Callable[[Fields, EntityAssets], Sequence[MobLayer]]
    """The body first. A function can choose them from the mob's data."""
    animation: Animation | None = None
    width: float = 0.6
    """Of an adult's hitbox, in blocks."""
    height: float = 1.8
    shadow_radius: float = 0.5
    scale: float = 1.0
    """Of the model alone."""
    baby: BabyProportions | None = None
    """How a baby's head is placed. Without it a baby is just half the size."""
    equipment: Equipment | None = None
    """For mobs of a player's build, which can wear armour and hold items: what one without data has."""
    action: Callable[[Fields], float] | None = None
    """The `action` of its motion. By default, 1 if it holds something in its main hand."""

    def __post_init__(self) -> None:
        if not (callable(self.layers) or (isinstance(self.layers, Sequence) and self.layers)):
            raise InputError("a MobRenderer needs a list of one MobLayer or more")

    def extract(self, entity: Entity, resources: EntityAssets) -> MobRenderState:
        data = Fields(entity.data)
        is_baby = data.get("IsBaby", "Small").flag() or data.get("Age").number() < 0
        is_hurt = data.get("HurtTime").number() > 0 or data.get("DeathTime").number() > 0
        size, baby = (0.5, self.baby) if is_baby else (1.0, None)
        equipment = Equipment() if self.equipment is None else Equipment.read(data, self.equipment)
        layers = self.layers(data, resources) if callable(self.layers) else self.layers
        drawn = [
            _DrawnLayer(
                resources.model(layer.shape, self.animation, baby),
                resources.shared(RENDER_TYPES[layer.render_type](resources.skin(layer.texture))),
                layer.color,
                layer.order,
            )
            for layer in (*layers, *equipment.armor_layers(resources))
        ]
        return MobRenderState(
            width=self.width * size,
            height=self.height * size,
            eye_height=0.87 * self.height * size,
            shadow_radius=self.shadow_radius * size,
            action=self.action(data) if self.action else float(equipment.mainhand is not None),
            attachments=equipment.attachments(drawn[0].model, resources),
            layers=drawn,
            scale=self.scale if baby else self.scale * size,
            overlay=pack_overlay(hurt=is_hurt),
        )

    def submit(self, state: MobRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        scale, light, outline = state.scale, state.light, state.outline_color
        pose_stack.rotate_y(180 - state.yaw)
        pose_stack.scale(-scale, -scale, scale)
        pose_stack.translate(0, -_MODEL_ORIGIN, 0)
        for model, render_type, color, order in state.layers:
            (collector.order(order) if order else collector).submit_model(
                model, state.motion, pose_stack, render_type, light, state.overlay, color, None, outline
            )
        if state.attachments:
            for attachment, pose in zip(state.attachments, state.attachment_poses, strict=True):
                with pose_stack:
                    pose_stack.mul_pose(pose)
                    attachment.item.submit_placed(pose_stack, collector, light, outline)
