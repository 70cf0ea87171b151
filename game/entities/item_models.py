"""Items that no model file describes: a shield, and the blocks that a block-entity renderer draws."""

from collections.abc import Sequence
from typing import NamedTuple

from game.assets.shapes.gear import SHIELD
from game.entities.assets import EntityAssets
from game.entities.collector import SubmitNodeCollector, Vector
from game.entities.drawable import BlockEntityKind, BlockEntityRenderState, Drawable, PlacedModel, Site
from game.entities.fields import Fields
from game.rendertypes import sheets
from game.world.block_state import BlockState
from game.world.facts import facts_of
from game.world.upgrade import upgrade
from pearl.toolkit import Pose, PoseStack


class _Moved(NamedTuple):
    drawable: Drawable
    pose: Pose

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        pose_stack.mul_pose(self.pose)
        self.drawable.submit(state, pose_stack, collector)


def block_drawables(block: BlockState, resources: EntityAssets) -> Sequence[Drawable]:
    """What draws a block that has no quads, such as a chest, away from any world. Nothing for the others."""
    kind: BlockEntityKind | None = resources.renderers.for_block_entity(facts_of(block).block_entity)
    if kind is None or resources.bakery.bake(block).parts:
        return ()
    return kind.render(Site(block, Fields({}), resources))


def item_drawables(item_id: str, resources: EntityAssets) -> Sequence[Drawable]:
    """As `block_drawables`, within the unit cube: both halves of a bed, and all of a banner."""
    block = upgrade(BlockState(item_id))
    if block.path.endswith("_bed"):
        foot, head = (
            BlockState.of(block.name, {"facing": "south", "part": part}) for part in ("foot", "head")
        )
        return [
            *_shrunk(block_drawables(foot, resources), 0.7, (0.5, 0.3, 1.0)),
            *_shrunk(block_drawables(head, resources), 0.7, (0.5, 0.3, 0.0)),
        ]
    drawables = block_drawables(block, resources)
    return _shrunk(drawables, 0.8, (0.5, 0.9, 0.5)) if block.path.endswith("_banner") else drawables


def _shrunk(drawables: Sequence[Drawable], scale: float, middle: Vector) -> list[Drawable]:
    """Scaled, with `middle` in the middle of the unit cube."""
    stack = PoseStack()
    stack.translate(0.5, 0.5, 0.5)
    stack.scale(scale, scale, scale)
    stack.translate(*(-axis for axis in middle))
    return [_Moved(drawable, stack.last()) for drawable in drawables]


def shield(context: str, resources: EntityAssets) -> PlacedModel:
    """A plain shield about the origin: along the arm in a hand, and elsewhere facing the viewer."""
    stack, outward = PoseStack(), -1 if context.endswith("lefthand") else 1
    if context.startswith("thirdperson"):
        stack.translate(0.125 * outward, -0.125, 0.25)
        stack.rotate_y(90 * outward)
    elif context.startswith("firstperson"):
        stack.translate(0, -0.3, -0.1)
        stack.rotate_y(180)
    else:
        scale = 0.35 if context == "ground" else 0.7
        stack.scale(scale, scale, scale)
        stack.rotate_y(180 if context == "fixed" else 0)
    stack.scale(1, -1, -1)
    skin = "entity/shield/shield_base_nopattern"
    return PlacedModel.of(resources, SHIELD, skin, sheets.SOLID_BLOCK, stack.last())
