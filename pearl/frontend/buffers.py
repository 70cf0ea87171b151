"""Buffers, their mapped views, and the checks of a range of one."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pearl.api import BufferUsage, Data, GpuBuffer, GpuBufferSlice, GpuOutOfMemoryError, IndexType, MappedView
from pearl.api.arguments import aligned, as_bytes, check_geometry, instance, wrong_type
from pearl.api.rules import ALIGNMENT, Rule
from pearl.frontend.arguments import driver_label, padded, whole
from pearl.frontend.backend import Bytes, Handle
from pearl.frontend.context import Context, Resource

_CHECKED_CONTENTS = BufferUsage.INDEX | BufferUsage.INDIRECT_PARAMETERS
_GEOMETRY, _UNIFORM = (BufferUsage.VERTEX | _CHECKED_CONTENTS).value, BufferUsage.UNIFORM.value
_MOST_REMEMBERED_BOUNDS = 1 << 16


class FrontendBuffer(Resource, GpuBuffer):
    """A buffer. `shadow` has its bytes if it is mapped for writing, or if strict draws must inspect them.

    Programs map the shadow and never the driver's memory, so an array that outlives its buffer is harmless.
    """

    kind, maker = "buffer", "create_buffer"

    def __init__(
        self,
        context: Context,
        label: str,
        usage: BufferUsage,
        size: int,
        handle: Handle,
        shadow: Bytes | None,
        *,
        listed: bool = True,
    ) -> None:
        self.usage = usage
        self.usage_bits = usage.value  # Flag's own operators take a microsecond.
        self.size = self.footprint = size
        super().__init__(context, label, handle, listed=listed)
        self.shadow = shadow
        self.version = next(context.versions)  # No two buffers, nor two states of one, share a number.
        self.known_bounds: dict[tuple[int, int, int, bool], tuple[int, int]] = {}

    def require(self, call: str, usage: BufferUsage) -> None:
        """Refuse a use unless the buffer has one of the bits of `usage`."""
        if not self.usage_bits & usage._value_:
            needed = " or ".join(str(bit.name) for bit in usage)
            raise Rule.BUFFER_USAGE.error(call, label=self.label, usage=self.usage.name, needed=needed)

    def check_aligned(self, call: str, name: str, value: int, alignment: int = ALIGNMENT) -> None:
        """Refuse an offset or size that `alignment` does not divide."""
        if value % alignment:
            raise Rule.BUFFER_ALIGNMENT.error(
                call, name=name, label=self.label, value=value, alignment=alignment
            )

    def check_fits(self, call: str, offset: int, size: int, limit: int) -> None:
        """Refuse a range that does not lie within `limit` bytes."""
        if offset < 0 or not 0 <= size <= limit - offset:
            raise Rule.BUFFER_RANGE.error(call, label=self.label, offset=offset, size=size, limit=limit)

    def remember(self, offset: int, data: Bytes) -> None:
        """Keep the shadow, if there is one, in step with a write."""
        if self.shadow is not None:
            self.shadow[offset : offset + len(data)] = data
            self.changed()

    def changed(self) -> None:
        """Forget what was learnt of the shadow's contents."""
        self.version = next(self.context.versions)
        self.known_bounds.clear()

    def index_bounds(self, offset: int, count: int, index_type: IndexType, restart: bool) -> tuple[int, int]:
        """The least and greatest of `count` indices at a byte offset, but for any that restart a strip."""
        key = offset, count, index_type.size, restart
        bounds = self.known_bounds.get(key)
        if bounds is None:
            assert self.shadow is not None
            indices = self.shadow[offset : offset + count * index_type.size].view(index_type.dtype)
            if restart:
                indices = indices[indices != np.iinfo(index_type.dtype).max]
            if len(self.known_bounds) >= _MOST_REMEMBERED_BOUNDS:
                self.known_bounds.clear()
            bounds = (int(indices.min()), int(indices.max())) if len(indices) else (0, 0)
            self.known_bounds[key] = bounds
        return bounds

    def read(self, offset: int, size: int) -> Bytes:
        """Wait for the GPU and return any range, aligned or not."""
        if size == 0:
            return np.empty(0, np.uint8)
        lead = offset % ALIGNMENT
        data = self.context.encoder.read_buffer(self.handle, offset - lead, aligned(lead + size))
        self.context.tidy()
        return data[lead : lead + size]

    def map(self, offset: int = 0, size: int | None = None) -> MappedView:
        call = "map"
        self.enter(call)
        self.require(call, BufferUsage.MAP_READ | BufferUsage.MAP_WRITE)
        offset = whole(call, "offset", offset)
        size = self.size - offset if size is None else whole(call, "size", size)
        self.check_fits(call, offset, size, self.size)
        if self.shadow is not None and BufferUsage.MAP_WRITE in self.usage:
            return FrontendMappedView(self, offset, self.shadow[offset : offset + size])
        self.context.enter_outside_pass(call)
        data = self.read(offset, size)
        data.flags.writeable = False
        return FrontendMappedView(self, offset, data)


class FrontendMappedView(MappedView):
    """A window on a buffer's shadow, or a read-only copy of its bytes."""

    __slots__ = ("_buffer", "_closed", "_memory", "_offset", "data", "slice")

    def __init__(self, buffer: FrontendBuffer, offset: int, data: Bytes) -> None:
        self.slice = GpuBufferSlice(buffer, offset, len(data))
        self.data = data
        self._memory = data.data
        self._buffer = buffer
        self._offset = offset
        self._closed = False

    def write(self, offset: int, data: Data) -> None:
        source = data if type(data) is bytes else as_bytes("write", data).data
        size = len(source)
        offset = self._check("write", offset, size)
        self._memory[offset : offset + size] = source
        self._flush(offset, size)

    def flush(self, offset: int = 0, size: int | None = None) -> None:
        size = (
            len(self.data) - whole("flush", "offset", offset)
            if size is None
            else whole("flush", "size", size)
        )
        self._flush(self._check("flush", offset, size), size)

    def _check(self, call: str, offset: int, size: int) -> int:
        buffer = self._buffer
        buffer.enter(call)
        if self._closed:
            raise Rule.MAPPING_CLOSED.error(call, label=buffer.label)
        if self._memory.readonly:
            buffer.require(call, BufferUsage.MAP_WRITE)
        if type(offset) is not int:
            offset = whole(call, "offset", offset)
        buffer.check_fits(call, offset, size, len(self._memory))
        return offset

    def _flush(self, offset: int, size: int) -> None:
        if size:
            buffer = self._buffer
            buffer.changed()
            buffer.context.backend.flush_mapped(buffer.handle, self._offset + offset, size)

    def close(self) -> None:
        if not (self._closed or self._buffer.closed or self._memory.readonly):
            self._buffer.context.enter("close")
            self._flush(0, len(self._memory))
        self._closed = True


class Span(NamedTuple):
    """A slice that has been checked."""

    buffer: FrontendBuffer
    offset: int
    size: int


def span_of(context: Context, call: str, value: object, usage: BufferUsage | None = None) -> Span:
    """Check that `value` is an open buffer of this device, or a slice of one, with a bit of `usage`."""
    if isinstance(value, GpuBufferSlice):
        buffer, offset, size = context.own(call, value.buffer, FrontendBuffer), value.offset, value.size
        if not type(offset) is type(size) is int:
            offset, size = whole(call, "offset", offset), whole(call, "size", size)
        buffer.check_fits(call, offset, size, buffer.size)
    else:
        buffer = context.own(call, value, FrontendBuffer)
        offset, size = 0, buffer.size
    if usage is not None:
        buffer.require(call, usage)
    return Span(buffer, offset, size)


def buffer_data(call: str, usage: BufferUsage, data: object) -> Bytes:
    """The bytes of data for a buffer. Indices and indirect records are never packed colours."""
    if usage._value_ & _GEOMETRY and not usage._value_ & _UNIFORM:
        check_geometry(call, data)
    counts = usage._value_ & _CHECKED_CONTENTS._value_ and BufferUsage.VERTEX not in usage
    return as_bytes(call, data, packed=not counts)


def check_allocation(context: Context, call: str, label: str, size: int) -> None:
    """Refuse a size that the device cannot give to one resource."""
    limit = context.info.limits.max_memory_allocation_size
    if not 0 < size <= limit:
        raise Rule.ALLOCATION_SIZE.error(call, label=label, size=size, limit=limit)


def new_shadow(label: str, size: int) -> Bytes:
    """Zeroed memory for a buffer's bytes, padded as the backend's are."""
    try:
        return np.zeros(aligned(size), np.uint8)
    except MemoryError:
        raise GpuOutOfMemoryError(f'There is no memory for the {size} bytes of buffer "{label}".') from None


def create_buffer(
    context: Context, label: str, usage: BufferUsage, size: int | None, data: Data | None
) -> FrontendBuffer:
    """Check the arguments of `GpuDevice.create_buffer`, and make the buffer."""
    call = "create_buffer"
    context.enter(call)
    name = driver_label(call, label)
    mapped = BufferUsage.MAP_WRITE in instance(call, "usage", usage, BufferUsage)
    if mapped and BufferUsage.COPY_DST in usage:
        raise Rule.BUFFER_USAGE_MAPPED.error(call, label=label)
    if isinstance(size, (bytes, np.ndarray)):
        raise wrong_type(call, "size", size, "an integer", "Pass the contents as data=")
    initial = buffer_data(call, usage, b"" if data is None else data)
    size = len(initial) if size is None else whole(call, "size", size)
    check_allocation(context, call, label, size)
    if len(initial) > size:
        raise Rule.BUFFER_RANGE.error(call, label=label, offset=0, size=len(initial), limit=size)

    shadow = None
    if mapped or (context.strict and usage & _CHECKED_CONTENTS):
        shadow = new_shadow(label, size)
        shadow[: len(initial)] = initial
    if mapped and shadow is not None:
        handle = context.backend.create_mapped_buffer(name, usage, shadow)
        if len(initial):
            context.backend.flush_mapped(handle, 0, len(initial))
    else:
        handle = context.backend.create_buffer(
            name, usage, aligned(size), padded(initial) if len(initial) else None
        )
    return FrontendBuffer(context, label, usage, size, handle, shadow)
