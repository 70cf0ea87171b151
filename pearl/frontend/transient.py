"""Scratch memory, cut from mapped blocks that come round again when the GPU has finished with them."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pearl.api import BufferUsage, Data, GpuBufferSlice, MappedView, TransientMemory, ValidationError
from pearl.api.arguments import aligned, as_bytes
from pearl.api.rules import ALIGNMENT, Rule
from pearl.frontend.arguments import integer, whole
from pearl.frontend.backend import Bytes, Handle
from pearl.frontend.buffers import FrontendBuffer, FrontendMappedView, check_allocation, new_shadow
from pearl.frontend.context import SUBMITS_IN_FLIGHT, Claim, Context

_LABEL = "transient memory"
_USAGE = ~(BufferUsage.MAP_READ | BufferUsage.COPY_DST | BufferUsage.HINT_CLIENT_STORAGE)
_BLOCK_SIZE = 1 << 20
_KEPT_BLOCK_SIZE = 1 << 16
_MOST_IDLE_SUBMITS = 60


class _Block(NamedTuple):
    handle: Handle
    memory: Bytes
    last_used: int
    claim: Claim


class _Lease(FrontendBuffer):
    """A block as one frame sees it. It closes at the submit, which is how a stale slice is caught."""

    def __init__(self, context: Context, block: _Block) -> None:
        super().__init__(context, _LABEL, _USAGE, len(block.memory), block.handle, block.memory, listed=False)
        self.block = block
        self.keeper: object = None

    def closed_error(self, call: str) -> ValidationError:
        return Rule.TRANSIENT_EXPIRED.error(call, submit=self.block.last_used + 1)

    def close(self) -> None:
        """Do nothing: other slices share the block."""


class KeptMemory:
    """Blocks that outlive their frame. They are given back at `close`, or when their last slice is dropped."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._leases: list[_Lease] = []
        self._claim = context.claim(self, [])

    def adopt(self, leases: list[_Lease]) -> None:
        """Take blocks over from the device."""
        for lease in leases:
            self._leases.append(lease)
            lease.keeper, claim = self, lease.block.claim
            self._claim.handles.append(claim.handles.pop())
            self._context.settle(claim)

    def close(self) -> None:
        """Expire the slices, and give the blocks back."""
        for lease in self._leases:
            lease.closed = True
        self._context.settle(self._claim)


class FrontendTransientMemory(TransientMemory):
    """A bump allocator over this frame's blocks."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._default_alignment = context.info.limits.min_uniform_offset_alignment
        self._frame = 0
        self._leases: list[_Lease] = []
        self._cursor = 0
        self._block_size = _BLOCK_SIZE
        self._resting: list[_Block] = []

    def upload(self, data: Data, alignment: int | None = None) -> GpuBufferSlice:
        raw = as_bytes("upload", data)
        lease, offset = self._take("upload", len(raw), alignment)
        if len(raw):
            lease.remember(offset, raw)
            self._context.backend.flush_mapped(lease.handle, offset, len(raw))
        return GpuBufferSlice(lease, offset, len(raw))

    def allocate(self, size: int, alignment: int | None = None) -> MappedView:
        size = whole("allocate", "size", size)
        lease, offset = self._take("allocate", size, alignment)
        return FrontendMappedView(lease, offset, lease.block.memory[offset : offset + size])

    def take(self, size: int) -> tuple[FrontendBuffer, int]:
        """Room for uniform blocks, for a pass that writes and flushes them itself."""
        return self._take("set_uniform", size, None)

    def _take(self, call: str, size: int, alignment: int | None) -> tuple[_Lease, int]:
        self._context.enter(call)
        check_allocation(self._context, call, _LABEL, size or 1)
        if alignment is None:
            offset = aligned(self._cursor, self._default_alignment)
        else:
            offset = aligned(self._cursor, math.lcm(integer(call, "alignment", alignment, 1), ALIGNMENT))
        if not self._leases or offset + size > self._leases[-1].size:
            self._leases.append(_Lease(self._context, self._find_block(size)))
            offset = 0
        self._cursor = offset + size
        return self._leases[-1], offset

    def _find_block(self, size: int) -> _Block:
        fitting = [
            (len(block.memory), place)
            for place, block in enumerate(self._resting)
            if len(block.memory) >= size and self._frame - block.last_used > SUBMITS_IN_FLIGHT
        ]
        if fitting:
            return self._resting.pop(min(fitting)[1])._replace(last_used=self._frame)
        # Powers of two let a request that grows a little each frame find its old block.
        roomy = min(1 << (size - 1).bit_length(), self._context.info.limits.max_memory_allocation_size)
        memory = new_shadow(_LABEL, max(roomy, self._block_size))
        handle = self._context.backend.create_mapped_buffer(_LABEL, _USAGE, memory)
        # The device itself holds it, since a slice may outlive the encoder.
        return _Block(handle, memory, self._frame, self._context.claim(self._context, [handle], len(memory)))

    @contextmanager
    def kept(self) -> Iterator[KeptMemory]:
        """Cut the slices of a `with` block from new blocks, which last until what it gives is closed."""
        this_frame, kept = (self._leases, self._resting, self._cursor), KeptMemory(self._context)
        self._leases, self._resting, self._block_size = [], [], _KEPT_BLOCK_SIZE
        try:
            yield kept
        finally:
            leases, self._block_size = self._leases, _BLOCK_SIZE
            self._leases, self._resting, self._cursor = this_frame
            kept.adopt(leases)

    def rotate(self, most_idle_submits: int = _MOST_IDLE_SUBMITS) -> None:
        """End a frame: its slices expire, and blocks that have long been idle are given back."""
        for lease in self._leases:
            lease.closed = True
        blocks = self._resting + [lease.block for lease in self._leases]
        self._frame += 1
        self._leases, self._resting = [], []
        for block in blocks:
            if self._frame - block.last_used > most_idle_submits:
                self._context.settle(block.claim)
            else:
                self._resting.append(block)

    def close(self) -> None:
        """Give back every block."""
        self.rotate(most_idle_submits=0)
