"""A pass's vertex and index buffers, and the checks that a draw reads nothing outside them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pearl.api import BufferUsage, IndexType
from pearl.api.arguments import instance
from pearl.api.rules import MAX_VERTEX_BUFFERS, Rule
from pearl.frontend.arguments import INT_MAX, integer
from pearl.frontend.backend import RenderPassBackend
from pearl.frontend.buffers import FrontendBuffer, Span, span_of
from pearl.frontend.context import Context
from pearl.frontend.pipelines import FrontendPipeline

Column = NDArray[np.int64]
_MOST_REMEMBERED_RECORDS, _LONGEST_REMEMBERED_RECORDS = 32, 1 << 19


class Room(NamedTuple):
    """How many vertices, instances or indices there are to read, and the buffer that allows no more."""

    limit: int
    label: str

    def check(self, call: str, rule: Rule, first: int, last: int) -> None:
        """Refuse a draw that reads from `first` to `last` unless they are all there."""
        if first < 0 or last >= self.limit:
            raise rule.error(call, first=first, last=last, label=self.label, limit=self.limit)

    def check_runs(self, call: str, rule: Rule, firsts: Column, counts: Column) -> None:
        """As `check`, for many runs at once."""
        worst = (firsts + counts).argmax()
        self.check(call, rule, int(firsts[worst]), int(firsts[worst] + counts[worst]) - 1)


_UNBOUNDED = Room(INT_MAX, "the numbering")


class Geometry:
    """The buffers of one pass. The rooms hold after `measure`, and are unbounded on a lax device."""

    def __init__(self, context: Context, backend: RenderPassBackend) -> None:
        self._context = context
        self._backend = backend
        self._slots: dict[int, Span] = {}
        self._index_usage = BufferUsage.INDEX if context.strict else None
        self._restart = False
        self._stale = True
        self.index_span: Span | None = None
        self._index_type = IndexType.SHORT
        self.vertices = self.instances = self.indices = _UNBOUNDED

    def set_vertex_buffer(self, slot: int, value: object) -> None:
        """Check and bind vertices."""
        call = "set_vertex_buffer"
        slot = integer(call, "slot", slot, 0, MAX_VERTEX_BUFFERS - 1)
        buffer, offset, size = span = span_of(self._context, call, value, BufferUsage.VERTEX)
        if self._slots.get(slot) != span:
            buffer.check_aligned(call, "offset", offset)
            self._slots[slot], self._stale = span, True
            if size:
                self._backend.set_vertex_buffer(slot, buffer.handle, offset, size)

    def set_index_buffer(self, value: object, index_type: IndexType) -> None:
        """Check and bind indices."""
        call = "set_index_buffer"
        instance(call, "index_type", index_type, IndexType)
        buffer, offset, _ = span = span_of(self._context, call, value, self._index_usage)
        if span != self.index_span or index_type is not self._index_type:
            buffer.check_aligned(call, "offset", offset, index_type.size)
            self.index_span, self._index_type, self._stale = span, index_type, True
            self._bind_indices(span)

    def _bind_indices(self, span: Span) -> None:
        if whole_indices := span.size - span.size % self._index_type.size:
            self._backend.set_index_buffer(span.buffer.handle, span.offset, whole_indices, self._index_type)

    def bind_again(self) -> None:
        """Give the backend the buffers that a bundle has displaced."""
        for slot, (buffer, offset, size) in self._slots.items():
            if size and not buffer.closed:
                self._backend.set_vertex_buffer(slot, buffer.handle, offset, size)
        if self.index_span is not None and not self.index_span.buffer.closed:
            self._bind_indices(self.index_span)

    @property
    def buffers(self) -> list[FrontendBuffer]:
        """All that are bound."""
        return [span.buffer for span in (*self._slots.values(), self.index_span) if span is not None]

    def forget(self) -> None:
        """Have the next draw measure again."""
        self._stale = True

    def measure(self, call: str, pipeline: FrontendPipeline) -> None:
        """Work out how much the bound buffers hold for this pipeline."""
        if not self._stale:
            return
        rooms = {False: _UNBOUNDED, True: _UNBOUNDED}
        for slot, format in enumerate(pipeline.pipeline.vertex_bindings):
            if slot not in self._slots:
                raise Rule.DRAW_NO_VERTEX_BUFFER.error(call, pipeline=pipeline.label, slot=slot)
            buffer, _, size = self._slots[slot]
            self._context.own(call, buffer, FrontendBuffer)
            per_instance = bool(format.per_instance)
            rooms[per_instance] = min(rooms[per_instance], Room(size // format.stride, buffer.label))
        self.vertices, self.instances = rooms[False], rooms[True]
        if self.index_span is not None:
            self.indices = Room(self.index_span.size // self._index_type.size, self.index_span.buffer.label)
        self._restart, self._stale = pipeline.is_strip, False

    def check_indexed(self, call: str, count: int, first: int, base_vertex: int) -> None:
        """Refuse an indexed draw whose indices, or the vertices that they name, are not all there."""
        least, greatest = self._index_bounds(call, first, count)
        self.vertices.check(call, Rule.DRAW_VERTEX_RANGE, base_vertex + least, base_vertex + greatest)

    def check_indexed_runs(self, call: str, counts: Column, firsts: Column, bases: Column) -> None:
        """As `check_indexed`, for many draws at once."""
        self.indices.check_runs(call, Rule.DRAW_INDEX_RANGE, firsts, counts)
        start = int(firsts.min())
        least, greatest = self._index_bounds(call, start, int((firsts + counts).max()) - start)
        # The bounds of all the indices together clear every draw but those near an end of the vertices.
        for suspect in np.flatnonzero((bases < -least) | (bases >= self.vertices.limit - greatest)):
            self.check_indexed(call, int(counts[suspect]), int(firsts[suspect]), int(bases[suspect]))

    def check_records(self, call: str, span: Span, fields: int) -> bool:
        """Check the indirect records that fill a span, and say whether any of them draws something."""
        assert span.buffer.shadow is not None
        records = span.buffer.shadow[span.offset : span.offset + span.size].tobytes()
        # A still scene sends the same records in each frame, and comparing them is quicker than checking them.
        known = self._context.sound_records
        key: tuple[int, ...] = (span.size, fields, self.vertices.limit, self.instances.limit)
        if (indices := self.index_span) is not None:
            if indices.buffer.closed:
                return self._check_columns(call, records, fields)
            key += indices.buffer.version, indices.offset, indices.size, self._index_type.size, self._restart
        if known.get(key) != records:
            if not self._check_columns(call, records, fields):
                return False
            if len(known) >= _MOST_REMEMBERED_RECORDS:
                known.clear()
            if span.size <= _LONGEST_REMEMBERED_RECORDS:
                known[key] = records
        return True

    def _check_columns(self, call: str, records: bytes, fields: int) -> bool:
        columns = np.frombuffer(records, np.uint32).reshape(-1, fields).T.astype(np.int64, order="C")
        if columns[-1].any():
            self._context.require(call, "non_zero_first_instance")
        if not columns[:2].all():
            columns = columns[:, columns[:2].all(axis=0)]
            if not columns.size:
                return False
        counts, instance_counts, firsts, *bases, first_instances = columns
        self.instances.check_runs(call, Rule.DRAW_INSTANCE_RANGE, first_instances, instance_counts)
        if bases:
            self.check_indexed_runs(call, counts, firsts, bases[0].astype(np.int32).astype(np.int64))
        else:
            self.vertices.check_runs(call, Rule.DRAW_VERTEX_RANGE, firsts, counts)
        return True

    def _index_bounds(self, call: str, first: int, count: int) -> tuple[int, int]:
        assert self.index_span is not None
        buffer, offset, _ = self.index_span
        if buffer.closed:
            raise buffer.closed_error(call)
        self.indices.check(call, Rule.DRAW_INDEX_RANGE, first, first + count - 1)
        return buffer.index_bounds(
            offset + first * self._index_type.size, count, self._index_type, self._restart
        )
