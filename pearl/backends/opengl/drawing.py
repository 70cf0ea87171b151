"""What a pass and a bundle share: draws, and state that waits for the next one to reach the driver."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pearl.api import BufferUsage, IndexType
from pearl.api.arguments import aligned
from pearl.backends.opengl.capabilities import BLOCK_ALIGNMENT
from pearl.backends.opengl.constants import (
    GL_DRAW_INDIRECT_BUFFER,
    GL_TEXTURE_BUFFER,
    GL_UNIFORM_BUFFER,
)
from pearl.backends.opengl.functions import ffi
from pearl.backends.opengl.images import Images
from pearl.backends.opengl.pipeline import GlPipeline
from pearl.backends.opengl.resources import GlBuffer, copy_bytes
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.tables import NUMBER_TYPES
from pearl.backends.opengl.textures import GlSampler, GlTextureView
from pearl.backends.opengl.vertex_arrays import VertexArrays
from pearl.frontend.backend import RenderPassBackend

_DRAWS_WORTH_A_FLUSH = 24


@dataclass(slots=True)
class _BlockRange:
    point: int
    buffer: GlBuffer
    offset: int
    size: int


class GlDrawing(RenderPassBackend):
    """The pipeline and the geometry are only noted, until a draw finds the state `_stale`."""

    def __init__(self, state: GlState, images: Images, arrays: VertexArrays, stencil_reference: int) -> None:
        self._state, self._images, self._arrays = state, images, arrays
        self._gl = state.gl
        self._stencil_reference = stencil_reference
        self._pipeline: GlPipeline
        self._mode = 0
        self._blocks: dict[int, _BlockRange] = {}
        self._points: dict[int, _BlockRange] = {}
        self._sources: dict[int, tuple[GlBuffer, int]] = {}
        self._indices: GlBuffer | None = None
        self._index_start = self._index_bytes = self._index_type = 0
        # Before OpenGL 4.5 the restart index cuts a strip without indices too, so it starts out of reach.
        self._index_size = IndexType.INT.size
        self._stale = self._pipeline_stale = True
        self._scratch_buffers: list[GlBuffer] = []
        self._texel_textures: set[int] = set()

    def set_pipeline(self, pipeline: GlPipeline) -> None:
        self._state.use()
        self._pipeline, self._mode = pipeline, pipeline.mode
        self._stale = self._pipeline_stale = True

    def bind_uniform_buffer(self, binding: int, buffer: GlBuffer, offset: int, size: int) -> None:
        point, size = self._pipeline.units[binding], aligned(size, BLOCK_ALIGNMENT)
        block = _BlockRange(point, buffer, offset, size)
        if block != self._points.get(point):
            self._state.use().BindBufferRange(GL_UNIFORM_BUFFER, point, buffer.name, offset, size)
        self._blocks[binding] = self._points[point] = block

    def move_uniform_buffer(self, binding: int, offset: int) -> None:
        block = self._blocks[binding]
        if offset != block.offset:
            block.offset = offset
            self._gl.BindBufferRange(GL_UNIFORM_BUFFER, block.point, block.buffer.name, offset, block.size)

    def bind_texel_buffer(self, binding: int, buffer: GlBuffer, offset: int, size: int) -> None:
        state, gl, format = self._state, self._state.use(), self._pipeline.texel_formats[binding]
        unit = self._pipeline.units[binding]
        name = state.texel_textures[unit]
        self._texel_textures.add(name)
        state.edit_texture(GL_TEXTURE_BUFFER, name)
        if state.can.texel_buffer_range:
            gl.TexBufferRange(GL_TEXTURE_BUFFER, format, buffer.name, offset, size)
        else:
            whole = buffer if size == buffer.size else self._copy_to_scratch(buffer, offset, size)
            gl.TexBuffer(GL_TEXTURE_BUFFER, format, whole.name)
        state.bind_texture(unit, GL_TEXTURE_BUFFER, name)

    def _copy_to_scratch(self, buffer: GlBuffer, offset: int, size: int) -> GlBuffer:
        scratch = self._new_scratch("a slice at its own start", size)
        self._scratch_buffers.append(scratch)
        copy_bytes(self._state, buffer, offset, scratch, 0, size)
        return scratch

    def _new_scratch(self, label: str, size: int) -> GlBuffer:
        return GlBuffer(self._state, label, BufferUsage.COPY_DST, size)

    def bind_texture(self, binding: int, view: GlTextureView, sampler: GlSampler) -> None:
        state, unit = self._state, self._pipeline.units[binding]
        state.set_at(state.use().BindSampler, unit, sampler.name)
        state.bind_texture(unit, view.target, self._images.sampled_name(view))

    def set_vertex_buffer(self, slot: int, buffer: GlBuffer, offset: int, size: int) -> None:
        self._sources[slot] = buffer, offset
        self._stale = True

    def set_index_buffer(self, buffer: GlBuffer, offset: int, size: int, index_type: IndexType) -> None:
        self._indices, self._index_start, self._index_bytes = buffer, offset, size
        self._index_size, self._index_type = index_type.size, NUMBER_TYPES["u", index_type.size]
        self._stale = True

    def _apply_state(self) -> None:
        pipeline, state = self._pipeline, self._state
        state.use()
        if self._pipeline_stale:
            pipeline.apply(state, self._stencil_reference)
        self._arrays.bind(pipeline.layout, self._sources, self._indices)
        if pipeline.restarts:
            state.set(self._gl.PrimitiveRestartIndex, 256**self._index_size - 1)
        self._stale = self._pipeline_stale = False

    def draw(self, vertex_count: int, instance_count: int, first_vertex: int, first_instance: int) -> None:
        if self._stale:
            self._apply_state()
        if first_instance:
            self._gl.DrawArraysInstancedBaseInstance(
                self._mode, first_vertex, vertex_count, instance_count, first_instance
            )
        elif instance_count > 1:
            self._gl.DrawArraysInstanced(self._mode, first_vertex, vertex_count, instance_count)
        else:
            self._gl.DrawArrays(self._mode, first_vertex, vertex_count)

    def draw_indexed(
        self, index_count: int, instance_count: int, first_index: int, base_vertex: int, first_instance: int
    ) -> None:
        if self._stale:
            self._apply_state()
        mode, kind, start = self._mode, self._index_type, self._index_start + first_index * self._index_size
        if first_instance:
            self._gl.DrawElementsInstancedBaseVertexBaseInstance(
                mode, index_count, kind, start, instance_count, base_vertex, first_instance
            )
        elif instance_count > 1:
            self._gl.DrawElementsInstancedBaseVertex(
                mode, index_count, kind, start, instance_count, base_vertex
            )
        else:
            self._gl.DrawElementsBaseVertex(mode, index_count, kind, start, base_vertex)

    def multi_draw(self, firsts: NDArray[np.int32], counts: NDArray[np.int32]) -> None:
        if self._stale:
            self._apply_state()
        self._gl.MultiDrawArrays(self._mode, ffi.from_buffer(firsts), ffi.from_buffer(counts), len(counts))

    def multi_draw_indexed(
        self, firsts: NDArray[np.int32], counts: NDArray[np.int32], base_vertices: NDArray[np.int32]
    ) -> None:
        if self._stale:
            self._apply_state()
        starts = firsts.astype(np.intp) * self._index_size + self._index_start
        self._gl.MultiDrawElementsBaseVertex(
            self._mode,
            ffi.from_buffer(counts),
            self._index_type,
            ffi.from_buffer(starts),
            len(counts),
            ffi.from_buffer(base_vertices),
        )
        self._hand_over(len(counts))

    def _hand_over(self, draw_count: int) -> None:
        """llvmpipe shades vertices on the caller's thread, and its own threads fill no pixel until a flush."""
        if draw_count >= _DRAWS_WORTH_A_FLUSH and self._state.is_llvmpipe:
            self._gl.Flush()

    def draw_indirect(self, buffer: GlBuffer, offset: int, draw_count: int) -> None:
        if self._stale:
            self._apply_state()
        self._state.bind_buffer(GL_DRAW_INDIRECT_BUFFER, buffer.name)
        if draw_count > 1:
            self._gl.MultiDrawArraysIndirect(self._mode, offset, draw_count, 0)
        else:
            self._gl.DrawArraysIndirect(self._mode, offset)

    def draw_indexed_indirect(self, buffer: GlBuffer, offset: int, draw_count: int) -> None:
        if self._stale:
            self._apply_state()
        if self._index_start and self._indices is not None:
            moved = self._copy_to_scratch(self._indices, self._index_start, self._index_bytes)
            self._arrays.bind(self._pipeline.layout, self._sources, moved)
            self._stale = True
        self._state.bind_buffer(GL_DRAW_INDIRECT_BUFFER, buffer.name)
        if draw_count > 1:
            self._gl.MultiDrawElementsIndirect(self._mode, self._index_type, offset, draw_count, 0)
            self._hand_over(draw_count)
        else:
            self._gl.DrawElementsIndirect(self._mode, self._index_type, offset)
