"""The interface through which a level's frame drives either entity path, and the work that both share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from game.camera import Camera
from game.entities.collector import ParticleGroup, SubmitNodeCollector
from game.entities.decorations import submit_entity
from game.entities.dispatcher import EntityRenderDispatcher
from game.entities.geometry.context import GeometryContext, MultiBufferSource
from game.entities.geometry.cracks import CrackCollector
from game.entities.geometry.lines import Pen, add_block_outline, add_chunk_borders
from game.entities.render_state import EntityRenderState
from game.profiling.profiler import Profiler
from game.rendertypes.prepared import Batch, Variant
from game.world.block_state import AIR_NAMES
from game.world.box import BlockPos
from game.world.entity import BlockEntity, Entity
from game.world.world import World
from pearl.api import RenderPass, RenderPipeline
from pearl.toolkit import PoseStack

StandIn = Callable[[RenderPipeline], RenderPipeline | None]
"""Gives the pipeline that the two halves draw with in place of a batch's own, or None to leave the batch out."""


@dataclass(frozen=True)
class FeatureFrame:
    """All that one frame shows besides its terrain and sky."""

    world: World
    camera: Camera
    ticks: float = 0.0
    entities: Sequence[Entity] = ()
    block_entities: Sequence[BlockEntity] = ()
    """Those of the visible sections, in the order of the visibility walk."""
    particles: Sequence[ParticleGroup] = ()
    hovered: BlockPos | None = None
    breaking: Mapping[BlockPos, int] = field(default_factory=dict)
    """How far each block is broken, from 0 to 9."""
    hitboxes: bool = False
    shadows: bool = True
    chunk_borders: bool = False
    line_scale: float = 1.0
    """The target's pixels to one of the finished picture's, so that lines keep their width in that."""
    order_independent: bool = False
    """Whether what would be sorted is left for `draw_order_independent`."""
    stand_in: StandIn | None = None


class EntityPath(ABC):
    """Draws a level's entities, block entities and particles.

    Each frame, call `prepare` before any pass; then `draw_solid` and `draw_translucent`, in that order, in
    passes on the main target; then the other two where they are wanted. Passes need the default uniforms.
    """

    def __init__(self, resources: GeometryContext, dispatcher: EntityRenderDispatcher) -> None:
        self.resources = resources
        self.dispatcher = dispatcher
        self._order_independent: list[Batch] = []
        self._outlines: list[Batch] = []
        self._renderers_revision = 0
        self.divert: Callable[[Batch], bool] | None = None
        """Is shown each batch of the two halves, and says whether it has taken that to draw elsewhere."""

    def prepare(self, frame: FeatureFrame, profiler: Profiler) -> None:
        """Start a frame. No pass may be open."""
        self.frame, self._profiler = frame, profiler
        self._order_independent, self._outlines, self.divert = [], [], None
        self._take_new_renderers()
        self.resources.line_scale = frame.line_scale
        self.resources.sheet.begin_frame(frame.ticks)
        self._prepare()

    @abstractmethod
    def _prepare(self) -> None:
        """Do what can be done for `frame` before its passes."""

    @abstractmethod
    def draw_solid(self, render_pass: RenderPass) -> None:
        """Draw the first half, after the solid terrain. On the 1.16 path that is all but the particles."""

    @abstractmethod
    def draw_translucent(self, render_pass: RenderPass) -> None:
        """Draw the second half, before the translucent terrain."""

    @property
    @abstractmethod
    def has_outlines(self) -> bool:
        """Whether anything may glow in this frame. It is known after `prepare`."""

    def draw_order_independent(self, render_pass: RenderPass, variant: Variant) -> None:
        """Draw what the two halves left, with other pipelines. It can be called once for each stage."""
        for batch in self._order_independent:
            batch.draw(render_pass, lambda pipeline: variant(self.resources.translucent_part(pipeline)))

    def draw_outlines(self, render_pass: RenderPass) -> None:
        """Draw the flat silhouettes of all that glows, into a target of their own. It needs no depth."""
        for batch in self._outlines:
            batch.draw(render_pass)

    def _take_new_renderers(self) -> None:
        renderers = self.dispatcher.renderers
        if renderers.revision != self._renderers_revision:
            for name, pixels in renderers.textures.items():
                self.resources.textures.register(name, pixels)
            self.dispatcher.forget()
            self._renderers_revision = renderers.revision

    def _draw(self, render_pass: RenderPass, batch: Batch) -> None:
        if self.divert and self.divert(batch):
            return
        pipeline = batch.render_type.setup.pipeline
        # Layers on a surface, such as a banner's, blend but are not sorted: they must keep their order.
        if self.frame.order_independent and batch.render_type.sort_on_upload:
            pipeline = self.resources.opaque_part(pipeline)
            self._order_independent.append(batch)
        if chosen := (self.frame.stand_in(pipeline) if self.frame.stand_in else pipeline):
            batch.draw(render_pass, lambda _: chosen)

    def _extract_entities(self) -> list[EntityRenderState]:
        frame = self.frame
        return self.dispatcher.extract_entities(
            frame.world, frame.entities, frame.camera, frame.ticks, shadows=frame.shadows
        )

    def _submit_entities(self, states: Iterable[EntityRenderState], collector: SubmitNodeCollector) -> None:
        pose_stack, hitboxes = PoseStack(), self.frame.hitboxes
        for state in states:
            submit_entity(state, pose_stack, collector, hitbox=hitboxes)

    def _submit_block_entities(
        self, block_entities: Iterable[BlockEntity], collector: SubmitNodeCollector
    ) -> None:
        frame, pose_stack, extract = self.frame, PoseStack(), self.dispatcher.block_entities.extract
        for each in block_entities:
            if state := extract(frame.world, each, frame.camera, frame.ticks, hitboxes=frame.hitboxes):
                state.submit(pose_stack, collector)

    def _write_cracks(self, buffers: MultiBufferSource) -> None:
        frame = self.frame
        for position, stage in frame.breaking.items():
            collector = CrackCollector(buffers, self.resources, frame.camera, position, stage)
            collector.crack_block(frame.world.get_block(*position))
            self._submit_block_entities(
                (each for each in frame.block_entities if each.position == position), collector
            )

    def _write_hovered(self, buffers: MultiBufferSource, position: BlockPos) -> None:
        state = self.frame.world.get_block(*position)
        if state.name not in AIR_NAMES:
            quads = self.resources.meshes.block(state).quads
            add_block_outline(Pen(buffers, self.resources), position, quads, self.frame.camera)

    def _write_chunk_borders(self, buffers: MultiBufferSource) -> None:
        if self.frame.chunk_borders:
            world = self.frame.world
            add_chunk_borders(Pen(buffers, self.resources), world.min_y, world.height, self.frame.camera)
