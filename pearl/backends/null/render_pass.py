"""The null backend's pass, which only records."""

import numpy as np
from numpy.typing import NDArray

from pearl.api import IndexType, Rect
from pearl.backends.null.recorder import Recorder
from pearl.frontend.backend import Handle, RenderPassBackend


class NullRenderPass(RenderPassBackend):
    """Notes each call."""

    def __init__(self, recorder: Recorder) -> None:
        self._add = recorder.add

    def set_pipeline(self, pipeline: Handle) -> None:
        self._add("set_pipeline", pipeline)

    def bind_uniform_buffer(self, binding: int, buffer: Handle, offset: int, size: int) -> None:
        self._add("bind_uniform_buffer", binding, buffer, offset, size)

    def move_uniform_buffer(self, binding: int, offset: int) -> None:
        self._add("move_uniform_buffer", binding, offset)

    def bind_texel_buffer(self, binding: int, buffer: Handle, offset: int, size: int) -> None:
        self._add("bind_texel_buffer", binding, buffer, offset, size)

    def bind_texture(self, binding: int, view: Handle, sampler: Handle) -> None:
        self._add("bind_texture", binding, view, sampler)

    def set_vertex_buffer(self, slot: int, buffer: Handle, offset: int, size: int) -> None:
        self._add("set_vertex_buffer", slot, buffer, offset, size)

    def set_index_buffer(self, buffer: Handle, offset: int, size: int, index_type: IndexType) -> None:
        self._add("set_index_buffer", buffer, offset, size, index_type)

    def set_scissor(self, rect: Rect) -> None:
        self._add("set_scissor", rect)

    def set_viewport(self, rect: Rect) -> None:
        self._add("set_viewport", rect)

    def set_stencil_reference(self, reference: int) -> None:
        self._add("set_stencil_reference", reference)

    def draw(self, vertex_count: int, instance_count: int, first_vertex: int, first_instance: int) -> None:
        self._add("draw", vertex_count, instance_count, first_vertex, first_instance)

    def draw_indexed(
        self, index_count: int, instance_count: int, first_index: int, base_vertex: int, first_instance: int
    ) -> None:
        self._add("draw_indexed", index_count, instance_count, first_index, base_vertex, first_instance)

    def multi_draw(self, firsts: NDArray[np.int32], counts: NDArray[np.int32]) -> None:
        self._add("multi_draw", firsts, counts)

    def multi_draw_indexed(
        self, firsts: NDArray[np.int32], counts: NDArray[np.int32], base_vertices: NDArray[np.int32]
    ) -> None:
        self._add("multi_draw_indexed", firsts, counts, base_vertices)

    def draw_indirect(self, buffer: Handle, offset: int, draw_count: int) -> None:
        self._add("draw_indirect", buffer, offset, draw_count)

    def draw_indexed_indirect(self, buffer: Handle, offset: int, draw_count: int) -> None:
        self._add("draw_indexed_indirect", buffer, offset, draw_count)

    def push_debug_group(self, label: str) -> None:
        self._add("push_debug_group", label)

    def pop_debug_group(self) -> None:
        self._add("pop_debug_group")

    def end(self) -> None:
        self._add("end")
