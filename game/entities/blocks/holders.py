"""Items that blocks show: on shelves and campfires, in vaults, and coming out of suspicious sand."""

from itertools import product
from typing import NamedTuple

from game.entities.collector import SubmitNodeCollector, pack_light
from game.entities.drawable import BlockEntityRenderState, Drawable, Site
from game.entities.fields import Fields
from game.entities.items import ItemStack, ItemStackRenderState
from game.world.box import BlockPos
from game.world.direction import Direction
from game.world.facts import facts_of
from game.world.world import World
from pearl.toolkit import Pose, PoseStack

_SHELF_SLOTS, _CAMPFIRE_SLOTS = 3, 4
_SLOT_SPACING = 5 / 16
_GRATE_HEIGHT = 0.449
_VAULT_DEGREES_A_TICK = 10
_UNIT_CUBE = tuple(product((0, 1), repeat=3))


class _Shown(NamedTuple):
    item: ItemStackRenderState
    pose: Pose
    spin: float = 0.0
    """Degrees a tick."""
    lit_from: tuple[World, BlockPos] | None = None

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        light = state.light
        if self.lit_from:
            world, position = self.lit_from
            light = pack_light(*world.get_light(*position)[::-1])
        pose_stack.mul_pose(self.pose)
        pose_stack.rotate_y(self.spin * state.time)
        self.item.submit(pose_stack, collector, light)


def _item(stored: Fields, context: str, site: Site) -> ItemStackRenderState | None:
    stack = ItemStack.read(stored)
    return ItemStackRenderState.resolve(stack, context, site.resources) if stack else None


def _slots(site: Site, count: int, context: str) -> dict[int, ItemStackRenderState]:
    """An item that names no `Slot` is in the one of its place in the list."""
    listed = site.data.get("Items").elements()[:count]
    items = {each.get("Slot").integer(place): _item(each, context, site) for place, each in enumerate(listed)}
    return {slot: item for slot, item in items.items() if item and 0 <= slot < count}


def _heights(item: ItemStackRenderState) -> tuple[float, float]:
    """Its lowest and highest point. What code draws is taken to fill its unit cube."""
    first = [piece.details[0] for piece in item.pieces[:1] if len(piece.details[0])]
    points = first[0]["position"] if first else _UNIT_CUBE
    heights = item.pose.transform_positions(points)[..., 1]
    return float(heights.min()), float(heights.max())


def shelf(site: Site) -> list[Drawable]:
    """Three items from left to right, in the middle of the shelf's height or standing on its board."""
    stands, shown = site.data.get("align_items_to_bottom").flag(), list[Drawable]()
    for slot, item in _slots(site, _SHELF_SLOTS, "on_shelf").items():
        bottom, top = _heights(item)
        stack = site.turned(0.25 if stands else 0.5)
        stack.translate((slot - 1) * _SLOT_SPACING, 0, -0.25)
        stack.scale(0.25, 0.25, 0.25)
        stack.translate(0, -bottom if stands else -(bottom + top) / 2, 0)
        shown.append(_Shown(item, stack.last()))
    return shown


def campfire(site: Site) -> list[Drawable]:
    """Food lying on the four corners."""
    shown: list[Drawable] = []
    for slot, item in _slots(site, _CAMPFIRE_SLOTS, "fixed").items():
        stack = site.turned(_GRATE_HEIGHT)
        stack.rotate_y(-90 * slot)
        stack.rotate_x(90)
        stack.translate(-_SLOT_SPACING, -_SLOT_SPACING, 0)
        stack.scale(0.375, 0.375, 0.375)
        shown.append(_Shown(item, stack.last()))
    return shown


def vault(site: Site) -> list[Drawable]:
    """The reward that turns in the cage."""
    item = _item(site.data.at("shared_data.display_item"), "ground", site)
    return [_Shown(item, site.turned(0.4).last(), _VAULT_DEGREES_A_TICK)] if item else []


def brushable_block(site: Site) -> list[Drawable]:
    """A find that brushing has begun to uncover. Files do not keep the side, so it is an open one."""
    dusted, item = site.block.get("dusted"), _item(site.data.get("item"), "fixed", site)
    if not (item and site.world and dusted in ("1", "2", "3")):
        return []
    x, y, z = site.position
    beside = {side: (x + side.offset[0], y + side.offset[1], z + side.offset[2]) for side in Direction}
    opacities = {side: facts_of(site.world.get_block(*at)).opacity for side, at in beside.items()}
    side = min(beside, key=lambda each: (opacities[each], each is not Direction.UP))
    if told := site.data.get("hit_direction"):
        side = Direction(told.integer() % len(Direction))
    stack = PoseStack()
    stack.translate(*(0.5 + (0.24 + 0.075 * int(dusted)) * step for step in side.offset))
    stack.rotate_y(176 if side.offset[0] else 86)
    stack.scale(0.5, 0.5, 0.5)
    return [_Shown(item, stack.last(), lit_from=(site.world, beside[side]))]
