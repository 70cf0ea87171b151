"""Things that always face the camera: thrown items, experience orbs, bobbers and the dragon's fireballs."""

import math
from bisect import bisect
from dataclasses import dataclass
from functools import cache

from game.assets.shapes.cube import flat
from game.assets.shapes.shape import ModelPart, Shape
from game.entities.assets import EntityAssets
from game.entities.collector import NO_OVERLAY, WHITE, SubmitNodeCollector
from game.entities.fields import Fields
from game.entities.items import ItemStack, ItemStackRenderState
from game.entities.model import Model
from game.entities.render_state import EntityRenderer, EntityRenderState
from game.rendertypes.render_type import RenderType
from game.rendertypes.render_types import entity_cutout_no_cull, item_entity_translucent_cull
from game.world.block_state import namespaced
from game.world.entity import Entity
from pearl.toolkit import PoseStack

_ORB_VALUES = (3, 7, 17, 37, 73, 149, 307, 617, 1237, 2477)
"""An orb takes the next icon from each of these on."""
_ORB_COLUMNS = 4
_OMINOUS_DEGREES_A_TICK = 40


def _face_camera(state: EntityRenderState, pose_stack: PoseStack) -> None:
    yaw, pitch = state.camera_rotation
    pose_stack.rotate_y(180 - yaw)
    pose_stack.rotate_x(-pitch)


@dataclass(slots=True, eq=False, kw_only=True)
class ThrownItemState(EntityRenderState):
    """An item in the air."""

    item: ItemStackRenderState | None


@dataclass(frozen=True)
class ThrownItemRenderer(EntityRenderer[ThrownItemState]):
    """The entity's own `Item`, or else `item`. One that `spins` does so instead of facing the camera."""

    item: str = ""
    size: float = 0.25
    scale: float = 1.0
    is_lit: bool = False
    spins: bool = False

    def extract(self, entity: Entity, resources: EntityAssets) -> ThrownItemState:
        stack = ItemStack.read(Fields(entity.data).get("Item", "item", "FireworksItem", "Potion"))
        stack = stack or ItemStack.read(Fields(self.item and namespaced(self.item)))
        item = ItemStackRenderState.resolve(stack, "ground", resources) if stack else None
        return ThrownItemState(width=self.size, height=self.size, is_lit=self.is_lit, item=item)

    def submit(self, state: ThrownItemState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        if state.item is None:
            return
        pose_stack.scale(self.scale, self.scale, self.scale)
        if self.spins:
            pose_stack.rotate_y(_OMINOUS_DEGREES_A_TICK * state.motion.age)
        else:
            _face_camera(state, pose_stack)
        state.item.submit(pose_stack, collector, state.light, state.outline_color)


@dataclass(slots=True, eq=False, kw_only=True)
class SpriteState(EntityRenderState):
    """One square of a texture."""

    model: Model
    render_type: RenderType


@cache
def _square(icon: int, columns: int) -> Shape:
    """A block wide, about its middle, showing one cell of a texture that has so many each way."""
    row, column = divmod(icon, columns)
    cell = flat((-8, -8, 0), 16, 16, (16 * column, 16 * row))
    return Shape([ModelPart("square", [cell])], (16 * columns, 16 * columns))


@dataclass(frozen=True)
class SpriteRenderer(EntityRenderer[SpriteState]):
    """A texture `scale` blocks wide, whose middle is `lift` blocks up the picture from the entity."""

    skin: str
    size: float
    scale: float
    lift: float = 0.0
    is_lit: bool = False

    def extract(self, entity: Entity, resources: EntityAssets) -> SpriteState:
        return self._state(_square(0, 1), entity_cutout_no_cull(resources.skin(self.skin)), resources)

    def submit(self, state: SpriteState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        _face_camera(state, pose_stack)
        pose_stack.translate(0, self.lift, 0)
        pose_stack.scale(self.scale, -self.scale, -self.scale)
        looks = state.render_type, state.light, NO_OVERLAY, self._color(state.motion.age)
        collector.submit_model_part(state.model, pose_stack, *looks, outline_color=state.outline_color)

    def _state(self, shape: Shape, render_type: RenderType, resources: EntityAssets) -> SpriteState:
        return SpriteState(
            width=self.size,
            height=self.size,
            is_lit=self.is_lit,
            model=resources.model(shape),
            render_type=resources.shared(render_type),
        )

    def _color(self, age: float) -> int:
        return WHITE


class OrbRenderer(SpriteRenderer):
    """An experience orb, which is larger the more it is worth, and shimmers from green to yellow."""

    def extract(self, entity: Entity, resources: EntityAssets) -> SpriteState:
        shape = _square(bisect(_ORB_VALUES, Fields(entity.data).get("Value").number()), _ORB_COLUMNS)
        return self._state(shape, item_entity_translucent_cull(resources.skin(self.skin)), resources)

    def _color(self, age: float) -> int:
        red, blue = (math.sin(age / 2 + shift) + 1 for shift in (0, 4 * math.pi / 3))
        return int.from_bytes((128, int(127.5 * red), 255, int(25.5 * blue)))
