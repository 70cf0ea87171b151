"""FeatureRenderDispatcher: draws what was submitted, order by order and step by step."""

from collections.abc import Callable
from typing import NamedTuple

from game.camera import Camera
from game.entities.geometry.context import GeometryContext, Output
from game.entities.geometry.nodes import Kind
from game.entities.geometry.writers import WRITERS
from game.features.storage import SubmitNodeStorage
from game.rendertypes.buffer_source import BufferSource
from game.rendertypes.prepared import Batch
from pearl.api import RenderPass

STEPS = (
    (Kind.SHADOW,),
    (Kind.MODEL,),
    (Kind.MODEL_PART,),
    (Kind.FLAME,),
    (Kind.NAME_TAG,),
    (Kind.TEXT,),
    (Kind.HITBOX,),
    (Kind.LEASH,),
    (Kind.ITEM,),
    (Kind.MOVING_BLOCK, Kind.BLOCK, Kind.BLOCK_MODEL),
    (Kind.CUSTOM_GEOMETRY,),
    (Kind.PARTICLE_GROUP,),
)


class PreparedFeatures(NamedTuple):
    """Batches in the order to draw them, good until the frame is submitted."""

    orders: list[list[Batch]]
    """Those of each order, the lowest first."""
    outlines: list[Batch]

    @property
    def batches(self) -> list[Batch]:
        """Those of every order."""
        return [batch for order in self.orders for batch in order]


class FeatureRenderDispatcher:
    """Submit to `storage`, then draw. It may be used many times in a frame, with a pass open or not."""

    def __init__(self, resources: GeometryContext) -> None:
        self.resources = resources
        self.storage = SubmitNodeStorage(resources.meshes)
        self._buffers = BufferSource()
        self._outline_buffers = BufferSource()

    def prepare(
        self,
        camera: Camera,
        ticks: float = 0.0,
        afterwards: Callable[[BufferSource], object] | None = None,
        *,
        sort: bool = True,
    ) -> PreparedFeatures:
        """Upload all that was submitted, and then what `afterwards` writes. The storage is cleared."""
        orders = self.storage.take()
        uploader = self.resources.uploader(camera, ticks)
        uploader.sorts = sort
        prepared, upload = PreparedFeatures([], []), uploader.upload
        self._buffers.begin(lambda *batch: prepared.orders[-1].append(upload(*batch)))
        self._outline_buffers.begin(lambda *batch: prepared.outlines.append(upload(*batch)))

        out = Output(self._buffers, self._outline_buffers, self.resources, camera, sort)
        for nodes in orders:
            prepared.orders.append([])
            for step in STEPS:
                for kind in filter(nodes.get, step):
                    WRITERS[kind](out, nodes[kind])
            self._buffers.end_batch()
        if afterwards:
            prepared.orders.append([])
            afterwards(self._buffers)
        self._buffers.end_batch()
        self._outline_buffers.end_batch()
        return prepared

    def render_all_features(self, render_pass: RenderPass, camera: Camera, ticks: float = 0.0) -> None:
        """Draw all that was submitted into a pass that has the default uniforms. The storage is cleared."""
        for batch in self.prepare(camera, ticks).batches:
            batch.draw(render_pass)
