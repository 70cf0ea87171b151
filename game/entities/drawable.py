"""What a block-entity renderer is given, and the things to draw that it gives back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from game.assets.shapes.cube import PIXELS_PER_BLOCK
from game.assets.shapes.shape import FEET_Y, Shape
from game.entities.animation import Animation, Motion
from game.entities.assets import EntityAssets
from game.entities.collector import FULL_BRIGHT, NO_OVERLAY, USUAL_REACH, WHITE, SubmitNodeCollector, Vector
from game.entities.fields import Fields
from game.entities.model import Model
from game.rendertypes.render_type import RenderType
from game.rendertypes.render_types import entity_cutout_no_cull
from game.world.block_state import BlockState
from game.world.box import BlockPos
from game.world.world import World
from pearl.toolkit import Pose, PoseStack

RenderTypeOrMaker = RenderType | Callable[[str], RenderType]
"""A sheet's type, or a function that makes a type from a skin's name."""

_YAWS = {"south": 0, "west": 90, "north": 180, "east": 270}
_ROTATION_STEPS = 16


class Drawable(Protocol):
    """One piece of a block entity."""

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        """Draw it in the pose's unit cube. The pose is restored afterwards."""


class BlockEntityRenderState(NamedTuple):
    """A block entity in one frame."""

    drawables: Sequence[Drawable]
    position: Vector = (0.0, 0.0, 0.0)
    """Of its block's lowest corner, relative to the camera."""
    light: int = FULL_BRIGHT
    time: float = 0.0
    hitboxes: bool = False
    outline_color: int = 0

    def submit(self, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        """Draw each piece in turn."""
        with pose_stack:
            pose_stack.translate(*self.position)
            corner = pose_stack.last()
            for drawable in self.drawables:
                drawable.submit(self, pose_stack, collector)
                pose_stack.set_pose(corner)


class PlacedModel(NamedTuple):
    """A model at a fixed place in its block. Its motion's `age` is the time plus `phase`."""

    model: Model
    pose: Pose
    render_type: RenderType
    sprite: str | None = None
    """Its skin, where the render type draws from a sheet."""
    color: int = WHITE
    phase: float = 0.0
    order: int = 0

    @classmethod
    def of(
        cls,
        resources: EntityAssets,
        shape: Shape,
        texture: str,
        render_type: RenderTypeOrMaker,
        pose: Pose,
        animation: Animation | None = None,
    ) -> PlacedModel:
        """A shape in a skin."""
        model, skin = resources.model(shape, animation), resources.skin(texture)
        if callable(render_type):
            return cls(model, pose, resources.shared(render_type(skin)))
        return cls(model, pose, render_type, skin)

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        pose_stack.mul_pose(self.pose)
        target = collector.order(self.order) if self.order else collector
        looks = self.render_type, state.light, NO_OVERLAY, self.color, self.sprite, state.outline_color
        if self.model.animation is None:
            target.submit_model_part(self.model, pose_stack, *looks)
        else:
            target.submit_model(self.model, Motion(state.time + self.phase), pose_stack, *looks)


class Site(NamedTuple):
    """A block entity with its block. One that is drawn as an item has no world."""

    block: BlockState
    data: Fields
    resources: EntityAssets
    position: BlockPos = (0, 0, 0)
    world: World | None = None

    @property
    def yaw(self) -> float:
        """Where the block's `facing` or `rotation` points, in degrees as for an entity."""
        rotation = self.block.get("rotation")
        if rotation.isdecimal():
            return int(rotation) * 360 / _ROTATION_STEPS
        return _YAWS.get(self.block.get("facing"), 0)

    def turned(self, height: float = 0.0) -> PoseStack:
        """A pose at `height` above the middle of the block's floor, with z along `yaw`."""
        stack = PoseStack()
        stack.translate(0.5, height, 0.5)
        stack.rotate_y(-self.yaw)
        return stack

    def place(
        self,
        shape: Shape,
        texture: str,
        render_type: RenderTypeOrMaker = entity_cutout_no_cull,
        pose: Pose | None = None,
        animation: Animation | None = None,
    ) -> PlacedModel:
        """A shape in a skin. Without a `pose` it stands on the floor as a mob would, looking along `yaw`."""
        if pose is None:
            stack = self.turned(FEET_Y / PIXELS_PER_BLOCK)
            stack.scale(1, -1, -1)
            pose = stack.last()
        x, y, z = self.position
        placed = PlacedModel.of(self.resources, shape, texture, render_type, pose, animation)
        return placed._replace(phase=(7 * x + 9 * y + 13 * z) % 100)


BlockEntityRenderer = Callable[[Site], Sequence[Drawable]]


class BlockEntityKind(NamedTuple):
    """A block entity's renderer, with when it must be called."""

    render: BlockEntityRenderer
    reach: float = USUAL_REACH
    """How far from the middle of its block it may draw, in blocks."""
    cached: bool = True
    """Whether it need only be called again when its own block or data changes, and not for every frame."""
