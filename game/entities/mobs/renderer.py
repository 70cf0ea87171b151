"""The renderer of living mobs: layers of one animated model, and what they wear and hold."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from game.assets.dyes import DYE_COLORS, opaque
from game.assets.shapes.cube import PIXELS_PER_BLOCK
from game.assets.shapes.shape import FEET_Y
from game.entities.animation import Animation
from game.entities.assets import BabyProportions, EntityAssets
from game.entities.collector import SubmitNodeCollector, pack_overlay
from game.entities.fields import Fields
from game.entities.mobs import condition
from game.entities.mobs.carried import Carried
from game.entities.mobs.equipment import Equipment
from game.entities.mobs.layer import RENDER_TYPES, MobLayer
from game.entities.model import Model
from game.entities.render_state import EntityRenderer, EntityRenderState, Observer
from game.errors import InputError
from game.rendertypes.render_type import RenderType
from game.world.box import BlockPos
from game.world.entity import Entity
from game.world.world import World
from pearl.toolkit import Pose, PoseStack

# The extra thousandth keeps soles from sharing the ground's depth.
_MODEL_ORIGIN = FEET_Y / PIXELS_PER_BLOCK + 0.001
_EYE_LEVEL = 0.87
_FLESH = ("cutout", "translucent")
"""The render types that invisibility takes away. Eyes, auras and armour stay."""
_YAWS_IN_BED = {"north": 0, "east": 90, "south": 180, "west": 270}
_WOOLS = tuple(0xFFE6E6E6 if dye == "white" else opaque(color, 0.75) for dye, color in DYE_COLORS.items())
_TICKS_A_DYE = 25


class _DrawnLayer(NamedTuple):
    model: Model
    render_type: RenderType
    color: int
    order: int
    rainbow: bool


@dataclass(slots=True, eq=False, kw_only=True)
class MobRenderState(EntityRenderState):
    """A living mob's render state."""

    layers: Sequence[_DrawnLayer]
    pose: Pose | None
    """How it is moved from standing upright, as if it looked north. None for most."""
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
    _: KW_ONLY
    baby_scale: float = 0.5
    """Of a baby's model, where `baby` is not given."""
    armor: str = "humanoid"
    """The name of the shape that its armour is grown from. Empty if armour does not show on it."""
    carried: Sequence[Carried] = ()
    pose: Pose = Pose()  # noqa: RUF009
    """Moves and turns the whole of a mob that looks north, in blocks with y up."""
    is_lit: bool = False
    is_aimed: bool = False
    """Whether it points as a projectile's rotation says: its yaw runs the other way, and its pitch is up."""

    def __post_init__(self) -> None:
        if not (callable(self.layers) or (isinstance(self.layers, Sequence) and self.layers)):
            raise InputError("a MobRenderer needs a list of one MobLayer or more")

    def extract(self, entity: Entity, resources: EntityAssets) -> MobRenderState:
        data = Fields(entity.data)
        is_baby, is_invisible = condition.is_baby(data), condition.is_invisible(data)
        is_hurt = data.get("HurtTime").number() > 0 or data.get("DeathTime").number() > 0
        growth = condition.scale_attribute(data)
        size, baby = (0.5 * growth, self.baby) if is_baby else (growth, None)
        equipment = Equipment() if self.equipment is None else Equipment.read(data, self.equipment)
        layers = self.layers(data, resources) if callable(self.layers) else self.layers
        body = resources.model(layers[0].shape, self.animation, baby)
        drawn = [
            _DrawnLayer(
                resources.model(layer.shape, self.animation, baby),
                resources.shared(RENDER_TYPES[layer.render_type](resources.skin(layer.texture))),
                0 if is_invisible and layer.render_type in _FLESH else layer.color,
                layer.order,
                layer.rainbow and not is_invisible,
            )
            for layer in (*layers, *(equipment.armor_layers(self.armor, resources) if self.armor else ()))
        ]
        if not data.get("Glowing").flag():  # An invisible mob that glows keeps its outline.
            drawn = [layer for layer in drawn if layer.color]
        held = equipment.attachments(body, resources, left_handed=condition.is_left_handed(data))
        carried = (each.attachment(data, body, resources) for each in self.carried)

        pose = self._stance(data, self.height * size)
        pose.scale(growth, growth, growth)
        pose.mul_pose(self.pose)
        scale = self.scale * (self.baby_scale if is_baby and not baby else 1)
        return MobRenderState(
            width=self.width * size,
            height=self.height * size,
            eye_height=_EYE_LEVEL * self.height * size,
            shadow_radius=0 if is_invisible else self.shadow_radius * size,
            reach=max(1, scale * growth),
            action=self.action(data) if self.action else float(equipment.mainhand is not None),
            attachments=[*held, *filter(None, carried)],
            is_lit=self.is_lit,
            layers=drawn,
            pose=None if pose.last() == Pose() else pose.last(),
            scale=scale,
            overlay=pack_overlay(hurt=is_hurt),
        )

    def _stance(self, data: Fields, height: float) -> PoseStack:
        pose = PoseStack()
        if angle := condition.fall_angle(data):
            pose.rotate_z(angle)
        elif condition.is_upside_down(data):
            pose.translate(0, height + 0.1, 0)
            pose.rotate_z(180)
        return pose

    def submit(self, state: MobRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        scale, light, outline = state.scale, state.light, state.outline_color
        if self.is_aimed:
            pose_stack.rotate_y(180 + state.yaw)
            pose_stack.rotate_x(math.degrees(state.motion.head_pitch))
        else:
            pose_stack.rotate_y(180 - state.yaw)
        if state.pose:
            pose_stack.mul_pose(state.pose)
        pose_stack.scale(-scale, -scale, scale)
        pose_stack.translate(0, -_MODEL_ORIGIN, 0)
        for model, render_type, own_color, order, rainbow in state.layers:
            color = _rainbow(state.motion.age) if rainbow else own_color
            (collector.order(order) if order else collector).submit_model(
                model, state.motion, pose_stack, render_type, light, state.overlay, color, None, outline
            )
        if state.attachments:
            for attachment, pose in zip(state.attachments, state.attachment_poses, strict=True):
                with pose_stack:
                    pose_stack.mul_pose(pose)
                    attachment.item.submit_placed(pose_stack, collector, light, outline)


def _rainbow(age: float) -> int:
    step, share = divmod(age / _TICKS_A_DYE, 1)
    old, new = (_WOOLS[(int(step) + ahead) % len(_WOOLS)].to_bytes(4) for ahead in (0, 1))
    return int.from_bytes([round(a + (b - a) * share) for a, b in zip(old, new, strict=True)])


class SleeperRenderer(MobRenderer, Observer[MobRenderState]):
    """A mob on its back, with its head at its position, along the bed that it lies in."""

    def extract(self, entity: Entity, resources: EntityAssets) -> MobRenderState:
        state = super().extract(entity, resources)
        state.reach += state.height
        state.width = state.height = state.eye_height = 0.2
        state.shadow_radius = 0
        return state

    def _stance(self, data: Fields, height: float) -> PoseStack:
        pose = PoseStack()
        pose.translate(0, 0, 0.1 - _EYE_LEVEL * height)
        pose.rotate_x(90)
        return pose

    def observe(self, state: MobRenderState, world: World, block: BlockPos) -> None:
        state.yaw = _YAWS_IN_BED.get(world.get_block(*block).get("facing"), state.yaw)
