"""Stacks that lie on the ground."""

import math
import random
from dataclasses import dataclass

from game.entities.assets import EntityAssets
from game.entities.collector import SubmitNodeCollector, Vector
from game.entities.fields import Fields
from game.entities.items import ItemStack, ItemStackRenderState
from game.entities.render_state import EntityRenderer, EntityRenderState
from game.world.entity import Entity
from pearl.toolkit import PoseStack

_STACK_THRESHOLDS = (1, 16, 32, 48)
"""A dropped stack shows one more copy past each of these counts."""


@dataclass(slots=True, eq=False, kw_only=True)
class DroppedItemState(EntityRenderState):
    """A dropped stack, and where each of its copies lies."""

    item: ItemStackRenderState | None
    offsets: list[Vector]


class DroppedItemRenderer(EntityRenderer[DroppedItemState]):
    """A stack that bobs and turns."""

    def extract(self, entity: Entity, resources: EntityAssets) -> DroppedItemState:
        stack = ItemStack.read(Fields(entity.data).get("Item"))
        item = ItemStackRenderState.resolve(stack, "ground", resources) if stack else None
        offsets = _heap(stack, flat=item.flat) if stack and item else []
        return DroppedItemState(
            width=0.25,
            height=0.25,
            shadow_radius=0.15,
            quad_counts=item.quad_counts(len(offsets)) if item else (0, 0),
            item=item,
            offsets=offsets,
        )

    def submit(self, state: DroppedItemState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        if state.item is None:
            return
        age = state.motion.age
        pose_stack.translate(0, 0.1 * math.sin(age / 10) + (0.225 if state.item.flat else 0.1625), 0)
        pose_stack.rotate_y(math.degrees(age / 20))
        for offset in state.offsets:
            with pose_stack:
                pose_stack.translate(*offset)
                state.item.submit(pose_stack, collector, state.light, state.outline_color, state.detail)


def _heap(stack: ItemStack, *, flat: bool) -> list[Vector]:
    """Blocks are scattered; sprites lie one behind another."""
    copies = 1 + sum(stack.size > threshold for threshold in _STACK_THRESHOLDS)
    scatter = random.Random(stack.id)
    offsets = []
    for copy in range(copies):
        x, y, z = (scatter.uniform(-0.15, 0.15) if copy else 0.0 for _ in range(3))
        offsets.append((x / 2, y / 2, (copy - (copies - 1) / 2) * 3 / 64) if flat else (x, y, z))
    return offsets
