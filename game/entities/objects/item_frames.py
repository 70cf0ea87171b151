"""Item frames."""

from dataclasses import dataclass

from game.assets.quads import Quads
from game.entities.assets import EntityAssets
from game.entities.collector import FULL_BRIGHT, Hitbox, SubmitNodeCollector
from game.entities.fields import Fields
from game.entities.items import ItemStack, ItemStackRenderState
from game.entities.objects.maps import MapPicture
from game.entities.render_state import EntityRenderer, EntityRenderState
from game.rendertypes import sheets
from game.world.direction import Direction
from game.world.entity import Entity
from pearl.toolkit import Pose, PoseStack


@dataclass(slots=True, eq=False, kw_only=True)
class ItemFrameState(EntityRenderState):
    """An item frame. `pose` leads from the entity to the centre of its block, with z into the wall."""

    pose: Pose
    frame: Quads | None
    item: ItemStackRenderState | None
    item_turn: float
    map: MapPicture | None


_FRAME_CORNERS = ((-0.375, -0.375, 0.4375), (0.375, 0.375, 0.5))
_FRAME_ROTATIONS = {
    Direction.DOWN: (0, 90),
    Direction.SOUTH: (0, 0),
    Direction.UP: (0, -90),
    Direction.NORTH: (180, 0),
    Direction.WEST: (90, 0),
    Direction.EAST: (270, 0),
}


@dataclass(frozen=True)
class ItemFrameRenderer(EntityRenderer[ItemFrameState]):
    """A frame against the side of its block, looking toward its `Facing`."""

    model: str
    glows: bool = False

    def extract(self, entity: Entity, resources: EntityAssets) -> ItemFrameState:
        data = Fields(entity.data)
        stack = ItemStack.read(data.get("Item"))
        pose, steps = _frame_pose(entity), data.get("ItemRotation").integer()
        picture = MapPicture.of(stack, resources) if stack else None
        item = ItemStackRenderState.resolve(stack, "fixed", resources) if stack and not picture else None
        model = f"{self.model}_map" if picture else self.model
        return ItemFrameState(
            width=0.75,
            height=0.75,
            box=Hitbox.around(pose, *_FRAME_CORNERS),
            pose=pose,
            frame=None if data.get("Invisible").flag() else resources.block_model(model),
            item=item,
            map=picture,
            quad_counts=item.quad_counts() if item else (0, 0),
            item_turn=(90 if picture else 45) * (steps % 8),
        )

    def submit(self, state: ItemFrameState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        pose_stack.mul_pose(state.pose)
        if state.frame is not None:
            with pose_stack:
                pose_stack.translate(-0.5, -0.5, -0.5)
                collector.submit_block_model(
                    pose_stack,
                    sheets.SOLID_BLOCK,
                    state.frame,
                    state.light,
                    outline_color=state.outline_color,
                )
        pose_stack.translate(0, 0, 0.5 if state.frame is None else 0.4375)
        pose_stack.rotate_z(state.item_turn)
        light = FULL_BRIGHT if self.glows else state.light
        if state.map:
            state.map.submit(pose_stack, collector, light)
        elif state.item:
            pose_stack.scale(0.5, 0.5, 0.5)
            state.item.submit(pose_stack, collector, light, state.outline_color, state.detail)


def _frame_pose(entity: Entity) -> Pose:
    facing = Fields(entity.data).get("Facing").integer(Direction.SOUTH)
    yaw, pitch = _FRAME_ROTATIONS[Direction(facing % len(Direction))]
    stack = PoseStack()
    stack.translate(*(0.5 - axis % 1 for axis in entity.position))
    stack.rotate_x(pitch)
    stack.rotate_y(180 - yaw)
    return stack.last()
