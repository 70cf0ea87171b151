"""What a mob wears and holds: armour as layers, and items as attachments to its hands and head."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from game.assets.shapes.cube import PIXELS_PER_BLOCK
from game.entities.assets import EntityAssets
from game.entities.fields import Fields
from game.entities.items import ItemStack, ItemStackRenderState
from game.entities.mobs.armor import PIECES, asset_in, worn_layers
from game.entities.mobs.layer import MobLayer
from game.entities.model import Model
from game.entities.render_state import Attachment
from pearl.toolkit import PoseStack

_ARM_LENGTH = 10
"""From a player's shoulder to the hand, in pixels."""


class Equipment(NamedTuple):
    """The stack in each slot."""

    mainhand: ItemStack | None = None
    offhand: ItemStack | None = None
    feet: ItemStack | None = None
    legs: ItemStack | None = None
    chest: ItemStack | None = None
    head: ItemStack | None = None

    @classmethod
    def read(cls, data: Fields, default: Equipment) -> Equipment:
        """`default` is for a mob that was placed, and so has neither equipment nor a saved mob's health."""
        if not data.get("equipment", "Health"):
            return default
        return cls(*(ItemStack.read(data.get("equipment").get(slot)) for slot in cls._fields))

    def armor_layers(self, build: str, resources: EntityAssets) -> Iterator[MobLayer]:
        """The layers of each piece of armour. `build` names the shape that the pieces are grown from."""
        for slot in PIECES:
            if stack := getattr(self, slot):
                yield from worn_layers(slot, stack, build, resources)

    def attachments(
        self, model: Model, resources: EntityAssets, *, left_handed: bool = False
    ) -> list[Attachment]:
        """Whatever is on the head that is not a helmet, then what the hands hold."""
        found = []
        if self.head and "head" in model.indices and not asset_in("head", self.head):
            found.append(_on_head(self.head, model, resources))
        hands = (self.offhand, self.mainhand) if left_handed else (self.mainhand, self.offhand)
        for side, stack in zip(("right", "left"), hands, strict=True):
            if stack and f"{side}_arm" in model.indices:
                found.append(_in_hand(stack, side, model, resources))
        return found


def _in_hand(stack: ItemStack, side: str, model: Model, resources: EntityAssets) -> Attachment:
    item = ItemStackRenderState.resolve(stack, f"thirdperson_{side}hand", resources)
    arm = model.indices[f"{side}_arm"]
    ends = (
        (cube.origin[0] + cube.size[0] / 2, cube.origin[1] + cube.size[1])
        for cube in model.shape.walk()[arm].cubes
    )
    middle, length = next(ends, (-1 if side == "right" else 1, _ARM_LENGTH))
    size = min(max(length / _ARM_LENGTH, 0.5), 1)  # A small hand holds a small item.
    grip = PoseStack()
    grip.translate(middle / PIXELS_PER_BLOCK, min(length, _ARM_LENGTH) / PIXELS_PER_BLOCK, -0.125 * size)
    grip.scale(size, size, size)
    grip.rotate_x(-90)
    grip.rotate_y(180)
    grip.mul_pose(item.pose)
    return Attachment(model, arm, grip.last().matrix, item)


def _on_head(stack: ItemStack, model: Model, resources: EntityAssets) -> Attachment:
    item = ItemStackRenderState.resolve(stack, "head", resources)
    seat = PoseStack()
    if stack.id.endswith(("_skull", "_head")):
        seat.scale(1.1875, -1.1875, -1.1875)
        seat.translate(-0.5, 0, -0.5)
    else:
        seat.translate(0, -0.25, 0)
        seat.scale(-0.625, -0.625, 0.625)
        seat.mul_pose(item.pose)
    return Attachment(model, model.indices["head"], seat.last().matrix, item)
