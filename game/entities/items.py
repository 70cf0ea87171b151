"""Item stacks as entities store them, and as they are drawn in a hand, a frame or on the ground."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from game.assets.dyes import opaque
from game.assets.item_colors import UNDYED_LEATHER
from game.assets.items import ItemLayer, ItemModel
from game.assets.quads import Layer, Quads
from game.entities.assets import EntityAssets
from game.entities.collector import NO_OVERLAY, WHITE, SubmitNodeCollector
from game.entities.drawable import BlockEntityRenderState, Drawable
from game.entities.fields import Fields
from game.entities.item_components import read_components
from game.entities.item_models import special_drawables
from game.entities.item_properties import StackProperties
from game.entities.transformation import read_transformation
from game.rendertypes import sheets
from game.rendertypes.render_type import RenderType
from game.world.blocks import all_blocks
from pearl.toolkit import Pose, PoseStack

_ALWAYS_GLINTING = frozenset(
    f"minecraft:{name}"
    for name in (
        *("debug_stick", "enchanted_book", "enchanted_golden_apple", "end_crystal"),
        *("experience_bottle", "nether_star", "written_book"),
    )
)
_NO_COMPONENTS = Fields(None)
_REMEMBERED_STACKS = 4096


class ItemStack(NamedTuple):
    """What shows of a stack. `dye` is the ARGB colour of leather, and white for all else."""

    id: str
    size: int = 1
    foil: bool = False
    dye: int = WHITE
    components: Fields = _NO_COMPONENTS

    @classmethod
    def read(cls, stored: Fields) -> ItemStack | None:
        """From a compound with a `tag` (before 1.20.5) or `components`, or from a bare id. None if empty."""
        name = stored.identifier() or stored.get("id").identifier()
        count = stored.get("count", "Count").integer(1)
        if name in ("", "minecraft:air") or count <= 0:
            return None
        found = read_components(stored)
        components = Fields(found) if found else _NO_COMPONENTS
        enchanted = name in _ALWAYS_GLINTING or any(
            components.get(each).value for each in ("enchantments", "lodestone_tracker")
        )
        color = components.get("dyed_color").integer(UNDYED_LEATHER)
        return cls(
            name,
            count,
            foil=components.get("enchantment_glint_override").flag(default=enchanted),
            dye=opaque(color) if name.startswith("minecraft:leather_") else WHITE,
            components=components,
        )

    def component(self, name: str) -> Fields:
        """A component such as `trim`, in today's form whichever version stored it."""
        return self.components.get(name)

    @property
    def dyed_color(self) -> int | None:
        """As 0xRRGGBB. None unless it has been dyed."""
        color = self.component("dyed_color").value
        return color & 0xFFFFFF if isinstance(color, int) else None


class ItemPiece(NamedTuple):
    """One model of an item: quads, or what a block-entity renderer draws for a chest, a head and the like."""

    offset: Pose | None
    """From the unit cube of the item's first piece to its own."""
    render_type: RenderType
    details: Sequence[Quads]
    tints: tuple[int, ...]
    drawables: Sequence[Drawable]


class ItemStackRenderState(NamedTuple):
    """An item ready to draw."""

    pose: Pose
    """How its model says to place it in the context that it was resolved for."""
    pieces: Sequence[ItemPiece]
    foil: bool
    flat: bool
    note_missing: Callable[[], None] | None = None
    """Tells the assets that a piece has the missing model, each time that it is drawn."""

    @classmethod
    def resolve(cls, stack: ItemStack, context: str, resources: EntityAssets) -> ItemStackRenderState:
        """`context` is a key of a model's `display`, such as `ground`, `gui` or `firstperson_righthand`."""
        return resources.kept(_resolver)(stack, context)

    def quad_counts(self, copies: int = 1) -> tuple[int, int]:
        """In full detail, and in the next."""
        full, coarse = (sum(len(piece.details[level]) for piece in self.pieces) for level in (0, 1))
        return full * copies, coarse * copies

    def submit(
        self,
        pose_stack: PoseStack,
        collector: SubmitNodeCollector,
        light: int,
        outline_color: int = 0,
        detail: int = 0,
    ) -> None:
        """Draw it about the pose's origin. `detail` is an entity's render state's."""
        with pose_stack:
            pose_stack.mul_pose(self.pose)
            self.submit_placed(pose_stack, collector, light, outline_color, detail)

    def submit_placed(
        self,
        pose_stack: PoseStack,
        collector: SubmitNodeCollector,
        light: int,
        outline_color: int = 0,
        detail: int = 0,
    ) -> None:
        """Draw it in the pose's unit cube, for callers that have applied `pose` themselves."""
        if self.note_missing:
            self.note_missing()
        for offset, render_type, details, tints, drawables in self.pieces:
            placed = pose_stack
            if offset:
                placed = PoseStack(pose_stack.last())
                placed.mul_pose(offset)
            if drawables:
                state = BlockEntityRenderState(drawables, light=light, outline_color=outline_color)
                state.submit(placed, collector)
            else:
                collector.submit_item(
                    placed, render_type, details[detail], light, NO_OVERLAY, tints, self.foil, outline_color
                )


def _resolver(resources: EntityAssets) -> Callable[[ItemStack, str], ItemStackRenderState]:
    return lru_cache(_REMEMBERED_STACKS)(partial(_resolve, resources))


def _resolve(resources: EntityAssets, stack: ItemStack, context: str) -> ItemStackRenderState:
    properties = StackProperties(stack.id, stack.size, stack.components, context, resources)
    layers = list(_layers(stack, properties, resources))
    poses = [_pose(layer, context) for layer, _ in layers]
    # The pose of the first leads to the others, unless it has been scaled to nothing.
    is_led = len(poses) == 1 or (len(poses) > 1 and abs(np.linalg.det(poses[0].matrix)) > 1e-9)
    lead = poses[0] if is_led else Pose()
    pieces = [
        ItemPiece(
            None if pose == lead else Pose.from_matrix(pose.matrix @ np.linalg.inv(lead.matrix)),
            _sheet(stack.id, layer.model),
            layer.model.details,
            (*map(properties.tint, layer.tints), WHITE),  # Any further tint index takes the last.
            drawables,
        )
        for (layer, drawables), pose in zip(layers, poses, strict=True)
    ]
    missing = {layer.missing for layer, _ in layers if layer.missing}
    note = partial(resources.missing_items.update, missing) if missing else None
    return ItemStackRenderState(lead, pieces, stack.foil, all(layer.model.flat for layer, _ in layers), note)


def _layers(
    stack: ItemStack, properties: StackProperties, resources: EntityAssets
) -> Iterator[tuple[ItemLayer, Sequence[Drawable]]]:
    name = stack.component("item_model").identifier(stack.id)
    for layer in resources.items.layers(name, properties):
        if layer.special is None:
            yield layer, ()
        elif drawables := special_drawables(
            Fields(layer.special), stack.components, resources, foil=stack.foil
        ):
            yield layer, drawables
        else:
            yield resources.items.stand_in(name), ()


def _pose(layer: ItemLayer, context: str) -> Pose:
    stack = PoseStack(Pose.from_matrix(layer.model.transform(context)))
    for transformation in layer.transformations:
        stack.mul_pose(read_transformation(Fields(transformation)))
    return stack.last()


def _sheet(item_id: str, model: ItemModel) -> RenderType:
    """As in 1.16, where it decides what a dropped or held item flushes."""
    if item_id not in all_blocks():
        return sheets.TRANSLUCENT_CULL_BLOCK
    is_translucent = (model.quads["layer"] == Layer.TRANSLUCENT).any()
    return sheets.TRANSLUCENT_ITEM if is_translucent else sheets.CUTOUT_BLOCK
