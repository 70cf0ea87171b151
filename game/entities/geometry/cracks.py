"""The cracks on a block that is being broken, projected onto whatever shape it has."""

from typing import Any

import numpy as np

from game.camera import Camera
from game.entities.collector import FULL_BRIGHT, SubmitNodeCollector
from game.entities.geometry.context import GeometryContext, MultiBufferSource
from game.entities.geometry.models import ModelNode, entity_vertices
from game.entities.geometry.nodes import Kind, NodeCollector
from game.rendertypes.render_types import DESTROY_TYPES
from game.world.block_state import BlockState
from game.world.box import BlockPos
from pearl.toolkit import Pose

_ACROSS = np.array(((2, 1), (0, 2), (0, 1)))
"""The two axes that a face spans, by the axis that it faces along."""


class CrackCollector(NodeCollector, SubmitNodeCollector):
    """Draws the cracks of one block on its own model, and on the models that its block entity submits."""

    def __init__(
        self,
        buffers: MultiBufferSource,
        resources: GeometryContext,
        camera: Camera,
        position: BlockPos,
        stage: int,
    ) -> None:
        super().__init__(resources.meshes)
        self._buffers = buffers
        self._sheet = resources.sheet
        self._origin = np.subtract(position, camera.position)
        self._render_type = DESTROY_TYPES[min(max(stage, 0), len(DESTROY_TYPES) - 1)]

    def order(self, order: int) -> "CrackCollector":
        return self

    def add(self, kind: Kind, node: Any) -> None:
        if (
            kind in (Kind.MODEL, Kind.MODEL_PART)
            and node.render_type.sheet
            and not node.render_type.has_blending
        ):
            self._crack(node)

    def crack_block(self, state: BlockState) -> None:
        """Cover the block's own model."""
        x, y, z = self._origin.tolist()
        mesh = self._meshes.block(state).plain
        self._crack(ModelNode(self._render_type, mesh, None, Pose(tx=x, ty=y, tz=z), FULL_BRIGHT))

    def _crack(self, node: ModelNode) -> None:
        if node.model.vertex_count:
            vertices = entity_vertices([node], self._sheet)
            facing = np.abs(vertices["Normal"][:, :3].astype(int)).argmax(axis=1)
            vertices["UV0"] = -np.take_along_axis(
                vertices["Position"] - self._origin, _ACROSS[facing], axis=1
            )
            self._buffers.get_buffer(self._render_type).put_bulk(vertices)
