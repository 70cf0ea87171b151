"""Issues a layer's draw list to a render pass, in one multi-draw for each buffer.

An indirect draw finds its section's position by its first instance. A device without those has only direct
multi-draws, in which nothing tells one range from the next, so there every vertex carries the position.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.terrain.draws import BASE_VERTEX, FIRST_INDEX, INDEX_COUNT, DrawList
from game.terrain.grid import SectionGrid
from game.terrain.storage import MeshStorage
from pearl.api import BufferUsage, DeviceInfo, GpuBuffer, IndexType, PrimitiveTopology, RenderPass
from pearl.toolkit import DefaultVertexFormat, RenderSystem, Std140Layout, UniformBlock


@dataclass(frozen=True, eq=False)
class TerrainUniform(UniformBlock):
    """What all terrain shares."""

    LAYOUT = Std140Layout(ModelViewMat="mat4", TextureSize="ivec2")

    model_view: ArrayLike
    texture_size: tuple[int, int]


def can_draw_indirectly(info: DeviceInfo) -> bool:
    """Whether one indirect call can draw many sections, each finding its position by its first instance."""
    features = info.features
    trusted = not info.hints.multi_draw_indirect_has_known_issues
    return features.multi_draw_indirect and features.non_zero_first_instance and trusted


class Painter:
    """Draws from one grid."""

    def __init__(self, system: RenderSystem, grid: SectionGrid, storage: MeshStorage) -> None:
        self._system = system
        self._grid = grid
        self._storage = storage
        self._instances: GpuBuffer | None = None
        self.place_sections()

    def place_sections(self) -> None:
        """Note where each slot's section lies. Call it when the grid has moved."""
        self.close()
        if can_draw_indirectly(self._system.device.info):
            instances = np.empty(self._grid.count, DefaultVertexFormat.CHUNK_INSTANCE.dtype)
            instances["ChunkPosition"], instances["ChunkVisibility"] = self._grid.origins, 1
            self._instances = self._system.device.create_buffer(
                "section positions", BufferUsage.VERTEX, data=instances.view(np.uint8)
            )

    def draw(self, render_pass: RenderPass, draws: DrawList, orders: Mapping[GpuBuffer, GpuBuffer]) -> None:
        """Draw with the pipeline and uniforms that the pass has. `orders` are a sorter's index buffers."""
        if self._instances:
            render_pass.set_vertex_buffer(1, self._instances)
        for number, listed, indices in draws.by_buffer:
            commands, buffer = listed, self._storage.buffers[number]
            render_pass.set_vertex_buffer(0, buffer)
            if draws.sorted:
                render_pass.set_index_buffer(orders[buffer], IndexType.INT)
            elif indices is not None:
                # OpenGL would have to copy a slice, since its indirect draws count from a buffer's start.
                place = self._system.encoder.transient_memory.upload(indices)
                render_pass.set_index_buffer(place.buffer, IndexType.INT)
                commands = listed.copy()
                commands[:, FIRST_INDEX] += place.offset // indices.itemsize
            else:
                quads = self._system.get_sequential_buffer(PrimitiveTopology.QUADS)
                quads.bind(render_pass, draws.most_vertices)
            if self._instances:
                self._draw_indirect(render_pass, commands)
            else:
                self._draw_direct(render_pass, commands)

    def close(self) -> None:
        """Release the buffer of positions."""
        if self._instances:
            self._instances.close()

    def _draw_indirect(self, render_pass: RenderPass, commands: NDArray[np.int32]) -> None:
        limit = self._system.device.info.limits.max_draw_indirect_draw_count
        for start in range(0, len(commands), limit):
            part = commands[start : start + limit]
            render_pass.draw_indexed_indirect(self._system.encoder.transient_memory.upload(part), len(part))

    def _draw_direct(self, render_pass: RenderPass, commands: NDArray[np.int32]) -> None:
        ranges = commands[:, [FIRST_INDEX, INDEX_COUNT, BASE_VERTEX]]
        if self._system.device.info.features.multi_draw_direct_separate:
            render_pass.multi_draw_indexed_separate(*ranges.T)
        else:
            for first, count, base in ranges.tolist():
                render_pass.draw_indexed(count, 1, first, base)
