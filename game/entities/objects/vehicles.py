"""Minecarts with their loads, boats and rafts."""

from dataclasses import dataclass
from typing import NamedTuple

from game.assets.shapes import gear
from game.assets.shapes.cube import PIXELS_PER_BLOCK
from game.entities.assets import EntityAssets
from game.entities.collector import SubmitNodeCollector
from game.entities.drawable import BlockEntityRenderState, Drawable, PlacedModel
from game.entities.fields import Fields
from game.entities.item_models import block_drawables
from game.entities.objects.props import PropState
from game.entities.render_state import EntityRenderer, Observer
from game.rendertypes.render_types import WATER_MASK, entity_cutout_no_cull
from game.world.block_state import BlockState
from game.world.box import BlockPos
from game.world.entity import Entity
from game.world.world import World
from pearl.toolkit import Pose, PoseStack

_MIDDLE_HEIGHT = 0.375
_Y_DOWN = Pose.from_matrix(((-1, 0, 0, 0), (0, -1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)))
_LOAD_SCALE = 0.75
# By a rail's shape: the turn from east toward north, and the slope, of a cart on it.
_RAIL_ANGLES = {
    "east_west": (0, 0),
    "north_south": (90, 0),
    "south_east": (45, 0),
    "north_west": (45, 0),
    "south_west": (-45, 0),
    "north_east": (-45, 0),
    "ascending_east": (0, 45),
    "ascending_north": (90, 45),
    "ascending_west": (180, 45),
    "ascending_south": (270, 45),
}


class _Load(NamedTuple):
    """The block in a cart, `height` pixels above the rails."""

    block: BlockState
    drawables: tuple[Drawable, ...]
    height: float

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        pose_stack.scale(_LOAD_SCALE, _LOAD_SCALE, _LOAD_SCALE)
        pose_stack.translate(-0.5, self.height / PIXELS_PER_BLOCK - 0.5, 0.5)
        pose_stack.rotate_y(90)
        if self.drawables:
            state._replace(drawables=self.drawables).submit(pose_stack, collector)
        else:
            collector.submit_block(pose_stack, self.block, state.light, outline_color=state.outline_color)


@dataclass(slots=True, eq=False, kw_only=True)
class MinecartState(PropState):
    """A minecart. Files seldom have it turned along its rail, so the rail is looked at."""

    rail_angles: tuple[int, int] | None = None


@dataclass(frozen=True)
class MinecartRenderer(Observer[MinecartState]):
    """A cart that carries the block `load`, unless its data names another."""

    load: str = "air"
    load_height: int = 6

    def extract(self, entity: Entity, resources: EntityAssets) -> MinecartState:
        data = Fields(entity.data)
        block = data.get("DisplayState").block(f"minecraft:{self.load}")
        height = min(max(data.get("DisplayOffset").number(self.load_height), -64), 64)
        load = _Load(block, tuple(block_drawables(block, resources)), height)
        cart = PlacedModel.of(
            resources, gear.MINECART, "entity/minecart/minecart", entity_cutout_no_cull, _Y_DOWN
        )
        return MinecartState(width=0.98, height=0.7, shadow_radius=0.7, drawables=[load, cart])

    def observe(self, state: MinecartState, world: World, block: BlockPos) -> None:
        x, y, z = block
        rails = (each for below in (0, 1) if (each := world.get_block(x, y - below, z)).path.endswith("rail"))
        state.rail_angles = next((_RAIL_ANGLES.get(rail.get("shape")) for rail in rails), None)

    def submit(self, state: MinecartState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        turn, slope = state.rail_angles or (180 - state.yaw, 0)
        pose_stack.translate(0, _MIDDLE_HEIGHT, 0)
        pose_stack.rotate_y(turn)
        pose_stack.rotate_z(slope)
        state.submit(pose_stack, collector)


@dataclass(frozen=True)
class BoatRenderer(EntityRenderer[PropState]):
    """A boat, or in bamboo a raft. Before 1.21.2 all had one id, and the wood in their `Type`."""

    wood: str = "oak"
    has_chest: bool = False

    def extract(self, entity: Entity, resources: EntityAssets) -> PropState:
        stored = Fields(entity.data).get("Type").text()
        wood = stored if stored in gear.BOAT_WOODS else self.wood
        is_raft = wood == "bamboo"
        plain, with_chest = (gear.RAFT, gear.CHEST_RAFT) if is_raft else (gear.BOAT, gear.CHEST_BOAT)
        shape, folder = (with_chest, "chest_boat") if self.has_chest else (plain, "boat")
        drawables = [
            PlacedModel.of(resources, shape, f"entity/{folder}/{wood}", entity_cutout_no_cull, _Y_DOWN)
        ]
        if not is_raft:  # Late, or it would hide the legs of whoever sits in the boat too.
            drawables.append(PlacedModel(resources.model(gear.WATER_PATCH), _Y_DOWN, WATER_MASK, order=3))
        return PropState(width=1.375, height=0.5625, shadow_radius=0.8, drawables=drawables)

    def submit(self, state: PropState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        pose_stack.translate(0, _MIDDLE_HEIGHT, 0)
        pose_stack.rotate_y(90 - state.yaw)
        state.submit(pose_stack, collector)
