"""Item stacks as entities store them, and as they are drawn in a hand, a frame or on the ground."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from game.assets.dyes import opaque
from game.assets.items import ItemModel
from game.assets.quads import Layer, Quads
from game.entities.assets import EntityAssets
from game.entities.collector import NO_OVERLAY, WHITE, SubmitNodeCollector
from game.entities.drawable import BlockEntityRenderState, Drawable
from game.entities.fields import Fields
from game.entities.item_models import item_drawables, shield
from game.rendertypes import sheets
from game.rendertypes.render_type import RenderType
from game.world.blocks import all_blocks
from pearl.toolkit import Pose, PoseStack

_UNDYED_LEATHER = 0xA06540
_ALWAYS_GLINTING = frozenset(
    f"minecraft:{name}"
    for name in (
        *("enchanted_book", "enchanted_golden_apple", "end_crystal"),
        *("experience_bottle", "nether_star", "written_book"),
    )
)


class ItemStack(NamedTuple):
    """What shows of a stack. `dye` is the ARGB colour of leather, and white for all else."""

    id: str
    size: int = 1
    foil: bool = False
    dye: int = WHITE

    @classmethod
    def read(cls, stored: Fields) -> ItemStack | None:
        """From a compound with a `tag` (before 1.20.5) or `components`, or from a bare id. None if empty."""
        name = stored.identifier() or stored.get("id").identifier()
        count = stored.get("count").integer(1)
        if name in ("", "minecraft:air") or count <= 0:
            return None
        extra = stored.get("components", "tag")
        enchantments = extra.get("minecraft:enchantments", "Enchantments", "ench")
        enchanted = bool((enchantments.get("levels") or enchantments).value) or name in _ALWAYS_GLINTING
        dyed = extra.get("minecraft:dyed_color", "display")
        color = (dyed.get("rgb", "color") or dyed).integer(_UNDYED_LEATHER)
        return cls(
            name,
            count,
            foil=extra.get("minecraft:enchantment_glint_override").flag(default=enchanted),
            dye=opaque(color) if name.startswith("minecraft:leather_") else WHITE,
        )


class ItemStackRenderState(NamedTuple):
    """An item ready to draw: quads, or what a block-entity renderer draws for a chest, a head and the like."""

    pose: Pose
    """How its model says to place it in the context that it was resolved for."""
    render_type: RenderType
    quads: Quads
    tints: tuple[int, ...]
    foil: bool
    flat: bool
    drawables: Sequence[Drawable]

    @classmethod
    def resolve(cls, stack: ItemStack, context: str, resources: EntityAssets) -> ItemStackRenderState:
        """`context` is a key of a model's `display`, such as `ground`, `gui` or `firstperson_righthand`."""
        model = resources.items.bake(stack.id)
        drawables: Sequence[Drawable]
        if stack.id == "minecraft:shield":
            pose, drawables = Pose(), [shield(context, resources)]
        else:
            pose = Pose.from_matrix(model.transform(context))
            drawables = () if model.flat else item_drawables(stack.id, resources)
        tints = _tints(model) if stack.dye == WHITE else (stack.dye,)
        return cls(pose, _sheet(stack.id, model), model.quads, tints, stack.foil, model.flat, drawables)

    def submit(
        self, pose_stack: PoseStack, collector: SubmitNodeCollector, light: int, outline_color: int = 0
    ) -> None:
        """Draw it about the pose's origin."""
        with pose_stack:
            pose_stack.mul_pose(self.pose)
            self.submit_placed(pose_stack, collector, light, outline_color)

    def submit_placed(
        self, pose_stack: PoseStack, collector: SubmitNodeCollector, light: int, outline_color: int = 0
    ) -> None:
        """Draw it in the pose's unit cube, for callers that have applied `pose` themselves."""
        if self.drawables:
            state = BlockEntityRenderState(self.drawables, light=light, outline_color=outline_color)
            state.submit(pose_stack, collector)
        else:
            collector.submit_item(
                pose_stack,
                self.render_type,
                self.quads,
                light,
                NO_OVERLAY,
                self.tints,
                self.foil,
                outline_color,
            )


def _tints(model: ItemModel) -> tuple[int, ...]:
    colors = dict(zip(model.quads["tint"].tolist(), model.colors[:, :3].tolist(), strict=True))
    count = max(colors, default=-1) + 1
    return tuple(
        opaque(int.from_bytes(colors[index])) if index in colors else WHITE for index in range(count)
    )


def _sheet(item_id: str, model: ItemModel) -> RenderType:
    """As in 1.16, where it decides what a dropped or held item flushes."""
    if item_id not in all_blocks():
        return sheets.TRANSLUCENT_CULL_BLOCK
    is_translucent = (model.quads["layer"] == Layer.TRANSLUCENT).any()
    return sheets.TRANSLUCENT_ITEM if is_translucent else sheets.CUTOUT_BLOCK
