"""The entities of one frame on the submit path."""

from itertools import takewhile

from game.entities.dispatcher import EntityRenderDispatcher
from game.entities.entity_path import EntityPath
from game.entities.geometry.context import GeometryContext
from game.features.dispatcher import FeatureRenderDispatcher
from game.rendertypes.buffer_source import BufferSource
from game.rendertypes.prepared import Batch
from pearl.api import RenderPass


class SubmitPath(EntityPath):
    """Does all its work in `prepare`. The halves only replay batches.

    Within each order, what does not blend comes first. The second half starts at the first batch that blends.
    """

    def __init__(self, resources: GeometryContext, dispatcher: EntityRenderDispatcher) -> None:
        super().__init__(resources, dispatcher)
        self._features = FeatureRenderDispatcher(resources)
        self._solid: list[Batch] = []
        self._rest: list[Batch] = []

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
        orders, self._outlines = self._features.prepare(
            frame.camera, frame.ticks, self._write_marks, sort=not frame.order_independent
        )
        batches = [batch for order in orders for batch in sorted(order, key=_blends)]
        self._solid = list(takewhile(lambda batch: not _blends(batch), batches))
        self._rest = batches[len(self._solid) :]
        profiler.pop()
        profiler.pop()

    def _write_marks(self, buffers: BufferSource) -> None:
        self._write_cracks(buffers)
        if self.frame.hovered is not None:
            self._write_hovered(buffers, self.frame.hovered)
        self._write_chunk_borders(buffers)

    def draw_solid(self, render_pass: RenderPass) -> None:
        self._draw_half(render_pass, "solidFeatures", self._solid)

    def draw_translucent(self, render_pass: RenderPass) -> None:
        self._draw_half(render_pass, "translucentFeatures", self._rest)

    def _draw_half(self, render_pass: RenderPass, section: str, batches: list[Batch]) -> None:
        with self._profiler.section(section):
            for batch in batches:
                self._draw(render_pass, batch)


def _blends(batch: Batch) -> bool:
    return batch.render_type.has_blending
