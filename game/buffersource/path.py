"""The entities of one frame in the order of 1.16.1's level renderer, with its profiler sections."""

from collections.abc import Callable, Iterable

from game.buffersource.collector import ImmediateCollector
from game.buffersource.render_buffers import AFTER_BLOCK_ENTITIES, AFTER_DEBUG, AFTER_ENTITIES, FIXED_BUFFERS
from game.entities.collector import ParticleGroup
from game.entities.decorations import is_glowing
from game.entities.dispatcher import EntityRenderDispatcher
from game.entities.entity_path import EntityPath
from game.entities.geometry.context import GeometryContext, Output
from game.entities.geometry.particles import write_particles
from game.rendertypes.buffer_source import BufferSource
from game.rendertypes.prepared import Batch
from game.rendertypes.render_type import RenderType
from game.rendertypes.render_types import LINES
from pearl.api import RenderPass
from pearl.toolkit import MeshData


class BufferSourcePath(EntityPath):
    """Builds, uploads and draws while the pass is open, so each cost falls in the section that caused it.

    `on_upload` is told of each batch for the main target, just after it is uploaded and drawn.
    """

    def __init__(
        self,
        resources: GeometryContext,
        dispatcher: EntityRenderDispatcher,
        *,
        separate_fallback_state: bool = False,
        on_upload: Callable[[Batch], object] | None = None,
    ) -> None:
        super().__init__(resources, dispatcher)
        self._on_upload = on_upload
        self._buffers = BufferSource(FIXED_BUFFERS, separate_fallback_state=separate_fallback_state)
        self._crumbling = BufferSource()
        self._outline_buffers = BufferSource()
        self._particle_buffers = BufferSource()
        self._particles: list[ParticleGroup] = []

    @property
    def has_outlines(self) -> bool:
        return any("Passengers" in each.data or is_glowing(each) for each in self.frame.entities)

    def _prepare(self) -> None:
        self._uploader = self.resources.uploader(self.frame.camera, self.frame.ticks)
        self._uploader.sorts = not self.frame.order_independent
        for source in self._buffers, self._crumbling, self._particle_buffers:
            source.begin(self._upload)
        self._outline_buffers.begin(self._keep_outline)

    def draw_solid(self, render_pass: RenderPass) -> None:
        self._pass, frame, profiler = render_pass, self.frame, self._profiler
        collector = ImmediateCollector(self._output(self._buffers))
        self._particles = collector.particles

        profiler.push("entities")
        profiler.push("prepare")
        profiler.pop_push("entities")
        self._submit_entities(self._extract_entities(), collector)
        self._end_batches(AFTER_ENTITIES)

        profiler.pop_push("blockentities")
        self._submit_block_entities(frame.block_entities, collector)
        self._end_batches(AFTER_BLOCK_ENTITIES)
        self._outline_buffers.end_batch()

        profiler.pop_push("destroyProgress")
        self._write_cracks(self._crumbling)
        # The game's first bug, kept: it pops only once, so all that follows is `entities.unspecified`.
        profiler.pop()
        if frame.hovered is not None:
            # Its second: nothing leaves this section, so a hovered block moves all that follows into it.
            profiler.pop_push("outline")
            self._write_hovered(self._buffers, frame.hovered)
        self._write_chunk_borders(self._buffers)
        self._end_batches(AFTER_DEBUG)
        self._crumbling.end_batch()
        self._buffers.end_batch(LINES)
        self._buffers.end_batch()
        collector.write_late_texts()
        self._buffers.end_batch()
        profiler.pop()

    def draw_translucent(self, render_pass: RenderPass) -> None:
        self._pass = render_pass
        with self._profiler.section("particles"):
            write_particles(self._output(self._particle_buffers), [*self._particles, *self.frame.particles])
            self._particle_buffers.end_batch()

    def _output(self, buffers: BufferSource) -> Output:
        return Output(buffers, self._outline_buffers, self.resources, self.frame.camera)

    def _end_batches(self, render_types: Iterable[RenderType]) -> None:
        for render_type in render_types:
            self._buffers.end_batch(render_type)

    def _upload(self, render_type: RenderType, mesh: MeshData) -> None:
        batch = self._uploader.upload(render_type, mesh)
        self._draw(self._pass, batch)
        if self._on_upload:
            self._on_upload(batch)

    def _keep_outline(self, render_type: RenderType, mesh: MeshData) -> None:
        self._outlines.append(self._uploader.upload(render_type, mesh))
