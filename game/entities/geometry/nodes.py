"""Turns each of the fourteen submit calls into a node, which one path writes at once and the other stores."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any

from game.assets.quads import Layer, Quads
from game.entities.collector import (
    NO_OVERLAY,
    WHITE,
    BulkModel,
    Hitboxes,
    Leash,
    MovingBlock,
    NameTag,
    OrderedSubmitNodeCollector,
    ParticleGroup,
    ShadowPiece,
    Text,
)
from game.entities.geometry.meshes import MeshCache
from game.entities.geometry.models import ModelNode
from game.rendertypes import render_types, sheets
from game.rendertypes.render_type import RenderType
from game.world.block_state import BlockState
from pearl.toolkit import Pose, PoseStack, VertexConsumer

GeometryWriter = Callable[[Pose, VertexConsumer], None]


class Kind(Enum):
    """Which submit method made a node."""

    HITBOX = auto()
    SHADOW = auto()
    NAME_TAG = auto()
    TEXT = auto()
    FLAME = auto()
    LEASH = auto()
    MODEL = auto()
    MODEL_PART = auto()
    BLOCK = auto()
    MOVING_BLOCK = auto()
    BLOCK_MODEL = auto()
    ITEM = auto()
    CUSTOM_GEOMETRY = auto()
    PARTICLE_GROUP = auto()

    __hash__ = object.__hash__  # Enum's own is Python code, and a kind is looked up for every node.


class NodeCollector(OrderedSubmitNodeCollector):
    """A collector that only has to say what becomes of a node."""

    def __init__(self, meshes: MeshCache) -> None:
        self._meshes = meshes

    @abstractmethod
    def add(self, kind: Kind, node: Any) -> None:
        """Take a node, in the form that the kind's writer reads."""

    def submit_hitbox(self, pose_stack: PoseStack, hitboxes: Hitboxes) -> None:
        self.add(Kind.HITBOX, (pose_stack.last(), hitboxes))

    def submit_shadow(self, pose_stack: PoseStack, radius: float, pieces: Sequence[ShadowPiece]) -> None:
        if pieces and radius > 0:
            self.add(Kind.SHADOW, (pose_stack.last(), radius, pieces))

    def submit_name_tag(self, pose_stack: PoseStack, name_tag: NameTag) -> None:
        self.add(Kind.NAME_TAG, (pose_stack.last(), name_tag))

    def submit_text(self, pose_stack: PoseStack, text: Text) -> None:
        self.add(Kind.TEXT, (pose_stack.last(), text))

    def submit_flame(self, pose_stack: PoseStack, width: float, height: float) -> None:
        self.add(Kind.FLAME, (pose_stack.last(), width, height))

    def submit_leash(self, pose_stack: PoseStack, leash: Leash) -> None:
        self.add(Kind.LEASH, (pose_stack.last(), leash))

    def submit_model(
        self,
        model: BulkModel,
        state: object,
        pose_stack: PoseStack,
        render_type: RenderType,
        light: int,
        overlay: int = NO_OVERLAY,
        color: int = WHITE,
        sprite: str | None = None,
        outline_color: int = 0,
    ) -> None:
        node = ModelNode(
            render_type, model, state, pose_stack.last(), light, overlay, color, sprite, outline_color
        )
        self.add(Kind.MODEL, node)

    def submit_model_part(
        self,
        part: BulkModel,
        pose_stack: PoseStack,
        render_type: RenderType,
        light: int,
        overlay: int = NO_OVERLAY,
        color: int = WHITE,
        sprite: str | None = None,
        outline_color: int = 0,
    ) -> None:
        node = ModelNode(
            render_type, part, None, pose_stack.last(), light, overlay, color, sprite, outline_color
        )
        self.add(Kind.MODEL_PART, node)

    def submit_block(
        self,
        pose_stack: PoseStack,
        state: BlockState,
        light: int,
        overlay: int = NO_OVERLAY,
        outline_color: int = 0,
    ) -> None:
        block = self._meshes.block(state)
        sheet = sheets.TRANSLUCENT_CULL_BLOCK if block.layer is Layer.TRANSLUCENT else sheets.CUTOUT_BLOCK
        self.add(
            Kind.BLOCK,
            ModelNode(
                sheet, block.plain, None, pose_stack.last(), light, overlay, WHITE, None, outline_color
            ),
        )

    def submit_moving_block(self, pose_stack: PoseStack, block: MovingBlock) -> None:
        self.add(Kind.MOVING_BLOCK, (pose_stack.last(), block))

    def submit_block_model(
        self,
        pose_stack: PoseStack,
        render_type: RenderType,
        quads: Quads,
        light: int,
        overlay: int = NO_OVERLAY,
        tint: int = WHITE,
        outline_color: int = 0,
    ) -> None:
        mesh, pose = self._meshes.item(quads, (tint,)).textured, pose_stack.last()
        self.add(
            Kind.BLOCK_MODEL,
            ModelNode(render_type, mesh, None, pose, light, overlay, WHITE, None, outline_color),
        )

    def submit_item(
        self,
        pose_stack: PoseStack,
        render_type: RenderType,
        quads: Quads,
        light: int,
        overlay: int = NO_OVERLAY,
        tints: tuple[int, ...] = (),
        foil: bool = False,
        outline_color: int = 0,
    ) -> None:
        item, pose = self._meshes.item(quads, tints), pose_stack.last()
        is_direct = render_type != sheets.TRANSLUCENT_ITEM
        if foil and is_direct:  # First, as 1.16 asks for its buffers. Both paths draw it after the item.
            self.add(Kind.ITEM, ModelNode(render_types.GLINT_DIRECT, item.glint, None, pose, light))
        self.add(
            Kind.ITEM,
            ModelNode(render_type, item.textured, None, pose, light, overlay, WHITE, None, outline_color),
        )
        if foil and not is_direct:  # Last, to end the item's batch: this glint's ends before the fallback's.
            self.add(Kind.ITEM, ModelNode(render_types.GLINT, item.glint, None, pose, light))

    def submit_custom_geometry(
        self, pose_stack: PoseStack, render_type: RenderType, write: GeometryWriter
    ) -> None:
        self.add(Kind.CUSTOM_GEOMETRY, (pose_stack.last(), render_type, write))

    def submit_particle_group(self, group: ParticleGroup) -> None:
        if len(group.positions):
            self.add(Kind.PARTICLE_GROUP, group)
