"""The validating pass's nine draws, and its replay of a bundle."""

from collections.abc import Iterable
from threading import get_ident

import numpy as np
from numpy.typing import ArrayLike

from pearl.api import BufferRange, BufferUsage, DrawBundle, IndexedDraw
from pearl.api.arguments import instance, items, wrong_type
from pearl.api.rules import Rule
from pearl.frontend.arguments import INT_MAX, INT_MIN, integer, integer_array
from pearl.frontend.backend import DRAW, DRAW_INDEXED
from pearl.frontend.buffers import Span, span_of
from pearl.frontend.bundles import FrontendBundle
from pearl.frontend.geometry import Column
from pearl.frontend.pass_state import PassState

_RECORD_FIELDS, _INDEXED_RECORD_FIELDS = 4, 5
_FIELD_SIZE = 4
_ZERO = 0


class FrontendRenderPass(PassState):
    """Checks each draw's numbers against the state, and hands it to the backend unless it is empty."""

    __slots__ = ()

    def draw(
        self, vertex_count: int, instance_count: int = 1, first_vertex: int = 0, first_instance: int = 0
    ) -> None:
        # This test is free of calls, and of chained comparisons, which cost more.
        if not (
            self._ready
            and type(vertex_count) is int
            and type(first_vertex) is int
            and type(instance_count) is int
            and first_instance is _ZERO
            and vertex_count > 0
            and first_vertex >= 0
            and instance_count > 0
            and first_vertex + vertex_count <= self._vertex_limit
            and instance_count <= self._instance_limit
            and get_ident() == self._owner
        ):
            call = "draw"
            self._prepare(call, indexed=False)
            vertex_count = integer(call, "vertex_count", vertex_count)
            first_vertex = integer(call, "first_vertex", first_vertex)
            instance_count, first_instance = self._instances(call, instance_count, first_instance)
            if not (vertex_count and instance_count):
                return
            last_vertex = first_vertex + vertex_count - 1
            self._geometry.vertices.check(call, Rule.DRAW_VERTEX_RANGE, first_vertex, last_vertex)
        self._draw_calls += 1
        if instance_count == 1 and not first_instance:
            note = self._note
            note((DRAW, vertex_count, first_vertex, 0))
        else:
            self._backlog.flush()
            self._backend.draw(vertex_count, instance_count, first_vertex, first_instance)

    def draw_indexed(
        self,
        index_count: int,
        instance_count: int = 1,
        first_index: int = 0,
        base_vertex: int = 0,
        first_instance: int = 0,
    ) -> None:
        call = "draw_indexed"
        if not (
            self._ready
            and self._geometry.index_span
            and type(index_count) is type(instance_count) is type(first_index) is int
            and type(base_vertex) is type(first_instance) is int
            and 0 <= first_index < first_index + index_count <= INT_MAX
            and 0 <= base_vertex <= INT_MAX
            and 0 < instance_count <= self._instance_limit
            and not first_instance
            and get_ident() == self._owner
        ):
            self._prepare(call, indexed=True)
            index_count = integer(call, "index_count", index_count)
            first_index = integer(call, "first_index", first_index)
            base_vertex = integer(call, "base_vertex", base_vertex, INT_MIN)
            instance_count, first_instance = self._instances(call, instance_count, first_instance)
            if not (index_count and instance_count):
                return
        if self._context.strict:
            self._geometry.check_indexed(call, index_count, first_index, base_vertex)
        self._draw_calls += 1
        if instance_count == 1 and not first_instance:
            self._note((DRAW_INDEXED, index_count, first_index, base_vertex))
        else:
            self._backlog.flush()
            self._backend.draw_indexed(index_count, instance_count, first_index, base_vertex, first_instance)

    def _instances(self, call: str, count: int, first: int) -> tuple[int, int]:
        count, first = integer(call, "instance_count", count), integer(call, "first_instance", first)
        if first:
            self._context.require(call, "non_zero_first_instance")
        if count:
            self._geometry.instances.check(call, Rule.DRAW_INSTANCE_RANGE, first, first + count - 1)
        return count, first

    def draw_multiple_indexed(self, draws: Iterable[IndexedDraw]) -> None:
        call = "draw_multiple_indexed"
        self._enter(call)
        vertices = indices = None
        for each in items(call, "draws", draws):
            draw = instance(call, "a draw", each, IndexedDraw)
            if draw.vertex_buffer is not None and (draw.slot, id(draw.vertex_buffer)) != vertices:
                self.set_vertex_buffer(draw.slot, draw.vertex_buffer)
                vertices = draw.slot, id(draw.vertex_buffer)
            if draw.index_buffer is not None and (draw.index_type, id(draw.index_buffer)) != indices:
                self.set_index_buffer(draw.index_buffer, draw.index_type)
                indices = draw.index_type, id(draw.index_buffer)
            if draw.uniforms is not None:
                if not hasattr(draw.uniforms, "items"):
                    raise wrong_type(call, "uniforms", draw.uniforms, "a mapping of names to slices")
                for name, value in draw.uniforms.items():
                    self.set_uniform(name, value)
            self.draw_indexed(draw.index_count, 1, draw.first_index, draw.base_vertex)

    def multi_draw(self, draws: ArrayLike) -> None:
        self._multi_draw("multi_draw", self._interleaved("multi_draw", draws, 2))

    def multi_draw_indexed(self, draws: ArrayLike) -> None:
        self._multi_draw("multi_draw_indexed", self._interleaved("multi_draw_indexed", draws, 3))

    def multi_draw_separate(self, first_vertices: ArrayLike, vertex_counts: ArrayLike) -> None:
        call = "multi_draw_separate"
        self._multi_draw(call, self._separate(call, first_vertices, vertex_counts))

    def multi_draw_indexed_separate(
        self, first_indices: ArrayLike, index_counts: ArrayLike, base_vertices: ArrayLike
    ) -> None:
        call = "multi_draw_indexed_separate"
        self._multi_draw(call, self._separate(call, first_indices, index_counts, base_vertices))

    def _interleaved(self, call: str, draws: ArrayLike, fields: int) -> Column:
        self._context.require(call, "multi_draw_direct_interleaved")
        rows = integer_array(call, "draws", draws, fields)
        limit = self._context.info.limits.max_multi_draw_direct_interleaved_draw_count
        integer(call, "the number of draws", len(rows), 0, limit)
        return rows.T

    def _separate(self, call: str, *arrays: ArrayLike) -> Column:
        self._context.require(call, "multi_draw_direct_separate")
        columns = [integer_array(call, "an array", array) for array in arrays]
        for column in columns:
            integer(call, "the length of an array", len(column), len(columns[0]), len(columns[0]))
        return np.stack(columns)

    def _multi_draw(self, call: str, columns: Column) -> None:
        """Draw from rows of firsts, counts and, if indexed, base vertices."""
        indexed = len(columns) == 3
        self._prepare(call, indexed=indexed)
        integer(call, "the least first or count", columns[:2].min(initial=0))
        integer(call, "the least number", columns.min(initial=0), INT_MIN)
        integer(call, "the greatest number", columns.max(initial=0))
        columns = columns[:, columns[1] > 0]
        if not columns.size:
            return
        firsts, counts = columns[:2]
        narrow = np.ascontiguousarray(columns, np.int32)
        if indexed:
            if self._context.strict:
                self._geometry.check_indexed_runs(call, counts, firsts, columns[2])
            self._backend.multi_draw_indexed(*narrow)
        else:
            self._geometry.vertices.check_runs(call, Rule.DRAW_VERTEX_RANGE, firsts, counts)
            self._backend.multi_draw(*narrow)
        self._draw_calls += 1

    def draw_indirect(self, commands: BufferRange, draw_count: int = 1) -> None:
        if records := self._records("draw_indirect", commands, draw_count, _RECORD_FIELDS):
            self._backend.draw_indirect(records.buffer.handle, records.offset, int(draw_count))

    def draw_indexed_indirect(self, commands: BufferRange, draw_count: int = 1) -> None:
        if records := self._records("draw_indexed_indirect", commands, draw_count, _INDEXED_RECORD_FIELDS):
            self._backend.draw_indexed_indirect(records.buffer.handle, records.offset, int(draw_count))

    def _records(self, call: str, commands: BufferRange, draw_count: int, fields: int) -> Span | None:
        """Check an indirect draw, and return its records unless they draw nothing."""
        context = self._context
        context.require(call, "draw_indirect")
        self._prepare(call, indexed=fields == _INDEXED_RECORD_FIELDS)
        if integer(call, "draw_count", draw_count) > 1:
            context.require(call, "multi_draw_indirect")
        draw_count = integer(
            call, "draw_count", draw_count, 0, context.info.limits.max_draw_indirect_draw_count
        )
        buffer, offset, room = span = span_of(context, call, commands, BufferUsage.INDIRECT_PARAMETERS)
        size = draw_count * fields * _FIELD_SIZE
        buffer.check_aligned(call, "offset", offset)
        buffer.check_fits(call, 0, size, room)
        if not size:
            return None
        if context.strict and not self._geometry.check_records(call, Span(buffer, offset, size), fields):
            return None
        self._draw_calls += 1
        return span

    def execute_bundle(self, bundle: DrawBundle) -> None:
        call = "execute_bundle"
        self._enter(call)
        recorded = self._context.own(call, bundle, FrontendBundle)
        recorded.check(call, self._attached)
        for pipeline in recorded.pipelines:
            self._check_colors(call, pipeline)
            self._check_depth(call, pipeline)
        if recorded.draw_calls:
            self.recheck()
            recorded.execute(self._backend)
            self._geometry.bind_again()
            self._draw_calls += recorded.draw_calls
