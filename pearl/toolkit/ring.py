"""Mapped buffers used in turn, so that the CPU never writes what the GPU still reads."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from numpy.typing import NDArray

from pearl.api import BufferUsage, Data, GpuBufferSlice, GpuDevice, GpuFence, MappedView
from pearl.api.arguments import aligned, as_bytes
from pearl.api.resources import Closeable

# One for the frame being recorded, and one for each of the two submits that may be in flight.
_RING_LENGTH = 3
_REMEMBERED_RUNS = 24


@dataclass(slots=True)
class _Turn:
    view: MappedView | None = None
    fence: GpuFence | None = None

    def await_gpu(self) -> None:
        if self.fence is not None:
            self.fence.wait()
            self.fence.close()
            self.fence = None


class MappableRingBuffer(Closeable):
    """Three mapped buffers, of which one is current. Each is made when first needed."""

    def __init__(self, device: GpuDevice, label: str, usage: BufferUsage, size: int) -> None:
        self.size = size
        self._device = device
        self._label = label
        self._usage = usage | BufferUsage.MAP_WRITE
        self._turns = deque(_Turn() for _ in range(_RING_LENGTH))
        self._outgrown: list[MappedView] = []

    def current(self) -> MappedView:
        """The buffer that may be written now. Raising `size` gives a new and larger one."""
        turn = self._turns[0]
        if turn.view is None or turn.view.slice.size < self.size:
            larger = self._device.create_buffer(self._label, self._usage, self.size).map()
            if turn.view is not None:
                self._outgrown.append(turn.view)
            turn.view = larger
        return turn.view

    def rotate(self) -> None:
        """Go on to the next buffer once the GPU is done with it, and close those that were outgrown."""
        if self._turns[0].view is not None:
            self._turns[0].fence = self._device.create_command_encoder().create_fence()
        self._close_outgrown()
        self._turns.rotate(-1)
        self._turns[0].await_gpu()

    def close(self) -> None:
        for turn in self._turns:
            if turn.fence is not None:
                turn.fence.close()
            if turn.view is not None:
                self._outgrown.append(turn.view)
            turn.view = turn.fence = None
        self._close_outgrown()

    def _close_outgrown(self) -> None:
        while self._outgrown:
            view = self._outgrown.pop()
            view.close()
            view.slice.buffer.close()


class UniformRing(Closeable):
    """Hands out aligned uniform slices that hold their bytes until `end_frame`. It grows when full."""

    def __init__(self, device: GpuDevice, label: str = "uniform ring", size: int = 1 << 16) -> None:
        self._alignment = device.info.limits.min_uniform_offset_alignment
        self._ring = MappableRingBuffer(device, label, BufferUsage.UNIFORM, size)
        self._cursor = 0
        # A steady scene asks for the same slices each time a buffer comes round, and they are slow to make.
        self._split = lru_cache(_REMEMBERED_RUNS)(GpuBufferSlice.split)

    def write(self, data: Data) -> GpuBufferSlice:
        """A slice that holds one block's bytes. A pass may be open."""
        size = len(data if type(data) is bytes else as_bytes("write", data))
        view, offset = self._take(size)
        view.write(offset, data)
        return GpuBufferSlice(view.slice.buffer, offset, size)

    def write_many(self, blocks: NDArray[Any]) -> list[GpuBufferSlice]:
        """A slice for each row of `blocks`, such as an array of `Std140Layout.dtype`, all in one copy."""
        if not len(blocks):
            return []
        rows = as_bytes("write_many", blocks).reshape(len(blocks), -1)
        count, size = rows.shape
        stride = aligned(size, self._alignment)
        view, start = self._take(count * stride)
        end = start + count * stride
        view.data[start:end].reshape(count, stride)[:, :size] = rows
        view.flush(start, end - start)
        return self._split(view.slice.slice(start, end - start), size, stride).copy()

    def end_frame(self) -> None:
        """Let this frame's slices go. Call it with no pass open, before the frame's submit."""
        if self._cursor:
            self._ring.rotate()
            self._cursor = 0

    def close(self) -> None:
        self._ring.close()
        self._split.cache_clear()

    def _take(self, size: int) -> tuple[MappedView, int]:
        offset, size = self._cursor, aligned(size, self._alignment)
        if offset + size > self._ring.size:
            self._ring.size = max(2 * self._ring.size, size)
            self._split.cache_clear()
            offset = 0
        self._cursor = offset + size
        return self._ring.current(), offset
