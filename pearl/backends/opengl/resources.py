"""The backend's handles for buffers, and for marks among the commands."""

from collections.abc import Callable

import numpy as np

from pearl.api import BufferUsage, GpuOutOfMemoryError
from pearl.api.arguments import aligned
from pearl.backends.opengl.capabilities import BLOCK_ALIGNMENT
from pearl.backends.opengl.constants import (
    GL_BUFFER,
    GL_COPY_READ_BUFFER,
    GL_COPY_WRITE_BUFFER,
    GL_DYNAMIC_DRAW,
    GL_MAP_COHERENT_BIT,
    GL_MAP_PERSISTENT_BIT,
    GL_MAP_UNSYNCHRONIZED_BIT,
    GL_MAP_WRITE_BIT,
    GL_STATIC_DRAW,
    GL_STREAM_DRAW,
    GL_STREAM_READ,
    GL_SYNC_GPU_COMMANDS_COMPLETE,
    GL_TIMESTAMP,
)
from pearl.backends.opengl.functions import delete, ffi, generate
from pearl.backends.opengl.state import GlState
from pearl.frontend.backend import Bytes

_PERSISTENT = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT
_UNSYNCHRONIZED = GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT
_ZERO_BLOCK_SIZE = 1 << 18


def zeros(size: int) -> Bytes:
    """Main memory, whose lack is reported as the GPU's is."""
    try:
        return np.zeros(size, np.uint8)
    except MemoryError:
        raise GpuOutOfMemoryError(
            f"There is no memory for {size} bytes. Close something, or use less."
        ) from None


class GlBuffer:
    """A buffer. A mapped one mirrors `memory`, through `mapping` where the driver can keep one open."""

    def __init__(
        self, state: GlState, label: str, usage: BufferUsage, size: int, memory: Bytes | None = None
    ) -> None:
        gl = state.gl
        if BufferUsage.UNIFORM in usage:
            size = aligned(size, BLOCK_ALIGNMENT)  # The range bound for a block is rounded up so.
        self.size = size
        persistent = memory is not None and state.can.buffer_storage
        self.name = generate(gl.GenBuffers)
        self.memory = memoryview(b"") if memory is None else memory.data
        self.mapping: memoryview | None = None
        state.bind_buffer(GL_COPY_WRITE_BUFFER, self.name)
        if persistent:
            gl.BufferStorage(GL_COPY_WRITE_BUFFER, size, ffi.NULL, _PERSISTENT)
            if pointer := gl.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, size, _PERSISTENT):
                self.mapping = memoryview(ffi.buffer(pointer, size))
        else:
            gl.BufferData(GL_COPY_WRITE_BUFFER, size, ffi.NULL, _usage_hint(usage))
        check_allocation(state, self.release, f'making the {size} bytes of buffer "{label}"')
        state.label(GL_BUFFER, self.name, label)
        # One small block, used again and again, spares paging in as many zeros as the buffer has.
        block = zeros(min(size, _ZERO_BLOCK_SIZE)).data
        for offset in range(0, size, len(block)):
            self.write(state, offset, block[: size - offset])

    def write(self, state: GlState, offset: int, data: memoryview) -> None:
        """Replace bytes: those of a mapped buffer at once, and any other's in order with the commands around."""
        if self.mapping is not None:
            self.mapping[offset : offset + len(data)] = data
            return
        state.bind_buffer(GL_COPY_WRITE_BUFFER, self.name)
        gl, size = state.gl, len(data)
        if not self.memory:
            gl.BufferSubData(GL_COPY_WRITE_BUFFER, offset, size, ffi.from_buffer(data))
        # The program keeps clear of the bytes that the GPU reads, so the driver need not wait for it.
        elif pointer := gl.MapBufferRange(GL_COPY_WRITE_BUFFER, offset, size, _UNSYNCHRONIZED):
            ffi.memmove(pointer, data, size)
            gl.UnmapBuffer(GL_COPY_WRITE_BUFFER)
        else:
            state.check("mapping a buffer")

    def write_staged(self, state: GlState, offset: int, data: memoryview) -> None:
        """Replace bytes in order with the commands around, by a copy on the GPU, which nothing waits for."""
        state.bind_buffer(GL_COPY_READ_BUFFER, state.staging_buffer)
        state.gl.BufferData(GL_COPY_READ_BUFFER, len(data), ffi.from_buffer(data), GL_STREAM_DRAW)
        state.bind_buffer(GL_COPY_WRITE_BUFFER, self.name)
        state.gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, offset, len(data))
        state.gl.BufferData(GL_COPY_READ_BUFFER, 0, ffi.NULL, GL_STREAM_DRAW)

    def release(self, state: GlState) -> None:
        """Delete the buffer."""
        self.mapping = None
        delete(state.gl.DeleteBuffers, self.name)
        state.forget()


def _usage_hint(usage: BufferUsage) -> int:
    if BufferUsage.MAP_READ in usage:
        return GL_STREAM_READ
    if usage & (BufferUsage.MAP_WRITE | BufferUsage.HINT_CLIENT_STORAGE):
        return GL_STREAM_DRAW
    return GL_DYNAMIC_DRAW if BufferUsage.UNIFORM in usage else GL_STATIC_DRAW


def copy_bytes(
    state: GlState, source: GlBuffer, start: int, target: GlBuffer, offset: int, size: int
) -> None:
    """Copy between two buffers."""
    state.bind_buffer(GL_COPY_READ_BUFFER, source.name)
    state.bind_buffer(GL_COPY_WRITE_BUFFER, target.name)
    state.gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, start, offset, size)


def check_allocation(state: GlState, release: Callable[[GlState], None], doing: str) -> None:
    """Raise if the driver ran out of memory, after releasing the resource that was being made."""
    try:
        state.check(doing)
    except GpuOutOfMemoryError:
        release(state)
        raise


class GlFence:
    """A sync object that follows the commands so far."""

    def __init__(self, state: GlState) -> None:
        self.sync = state.gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)
        self.signalled = False

    def release(self, state: GlState) -> None:
        """Delete the sync object."""
        state.gl.DeleteSync(self.sync)
        self.sync = None


class GlTimestamp:
    """A query for the GPU's clock once the commands so far have finished."""

    def __init__(self, state: GlState) -> None:
        self.name = generate(state.gl.GenQueries)
        state.gl.QueryCounter(self.name, GL_TIMESTAMP)

    def release(self, state: GlState) -> None:
        """Delete the query."""
        delete(state.gl.DeleteQueries, self.name)
