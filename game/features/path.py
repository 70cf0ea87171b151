"""The entities of one frame on the submit path."""

from game.entities.dispatcher import EntityRenderDispatcher
from game.entities.entity_path import EntityPath
from game.entities.geometry.context import GeometryContext
from game.features.dispatcher import FeatureRenderDispatcher
from game.rendertypes.buffer_source import BufferSource
from game.rendertypes.prepared import Batch
from pearl.api import RenderPass


class SubmitPath(EntityPath):
    """Does all its work in `prepare`. The halves only replay batches, split by whether they blend."""

    def __init__(self, resources: GeometryContext, dispatcher: EntityRenderDispatcher) -> None:
        super().__init__(resources, dispatcher)
        self._features = FeatureRenderDispatcher(resources)
        self._batches: list[Batch] = []

    @property
    def has_outlines(self) -> bool:
        return bool(self._outlines)

    def _prepare(self) -> None:
        frame, profiler, storage = self.frame, self._profiler, self._features.storage
        storage.take()  # Whatever a failed frame left.
        profiler.push("entities")
        profiler.push("extract")
        states = self._extract_entities()
        profiler.pop_push("entities")
        self._submit_entities(states, storage)
        profiler.pop_push("blockentities")
        self._submit_block_entities(frame.block_entities, storage)
        for group in frame.particles:
            storage.submit_particle_group(group)
        profiler.pop_push("prepareFeatures")
        self._batches, self._outlines = self._features.prepare(
            frame.camera, frame.ticks, self._write_marks, sort=not frame.order_independent
        )
        profiler.pop()
        profiler.pop()

    def _write_marks(self, buffers: BufferSource) -> None:
        self._write_cracks(buffers)
        if self.frame.hovered is not None:
            self._write_hovered(buffers, self.frame.hovered)
        self._write_chunk_borders(buffers)

    def draw_solid(self, render_pass: RenderPass) -> None:
        self._draw_half(render_pass, "solidFeatures", blending=False)

    def draw_translucent(self, render_pass: RenderPass) -> None:
        self._draw_half(render_pass, "translucentFeatures", blending=True)

    def _draw_half(self, render_pass: RenderPass, section: str, *, blending: bool) -> None:
        with self._profiler.section(section):
            for batch in self._batches:
                if batch.render_type.has_blending is blending:
                    self._draw(render_pass, batch)
