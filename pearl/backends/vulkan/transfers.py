"""Bytes between textures, buffers and memory. Pearl's rows are tight, and wgpu copies rows of 256 bytes."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from pearl.api import Rect
from pearl.api.arguments import aligned
from pearl.backends.vulkan.native import Pointer, ffi, lib
from pearl.backends.vulkan.queue import Queue
from pearl.backends.vulkan.resources import COPYABLE, READABLE, STAGING, Buffer, readable_aspect
from pearl.frontend.backend import Bytes, TextureRegion

_ROW_ALIGNMENT = 256


@contextmanager
def scratch(queue: Queue, usage: int, size: int, data: Bytes | None = None) -> Iterator[Buffer]:
    """A buffer for the commands of a `with` block."""
    buffer = Buffer(queue.context, "staging", usage, size, data)
    try:
        yield buffer
    finally:
        buffer.release()


def read_buffer(queue: Queue, buffer: Buffer, offset: int, size: int) -> Bytes:
    """Submit, wait and return bytes."""
    with scratch(queue, READABLE, size) as staging:
        lib.wgpuCommandEncoderCopyBufferToBuffer(
            queue.commands(), buffer.native, offset, staging.native, 0, size
        )
        queue.wait(queue.submit(), None)
        return queue.read(staging, size)


def write_texture_early(queue: Queue, region: TextureRegion, data: Bytes) -> None:
    """Write texels ahead of every command that has not been submitted."""
    layout = ffi.new("WGPUTexelCopyBufferLayout *", (0, _row_size(region), region.rect.height))
    lib.wgpuQueueWriteTexture(
        queue.native, _place(region), ffi.from_buffer(data), len(data), layout, _extent(region)
    )
    queue.context.expect_valid(f'writing texture "{region.texture.spec.label}"')


def write_texture(queue: Queue, region: TextureRegion, data: Bytes) -> None:
    """Write texels among the commands."""
    padded = np.empty((region.rect.height, _padded_row_size(region)), np.uint8)
    padded[:, : _row_size(region)] = data.reshape(region.rect.height, -1)
    with scratch(queue, STAGING, padded.size, padded.ravel()) as staging:
        _from_padded(queue, staging, 0, region)


def read_texture(queue: Queue, region: TextureRegion) -> Bytes:
    """Submit, wait and return texels."""
    size = region.rect.height * _padded_row_size(region)
    with scratch(queue, READABLE, size) as staging:
        _to_padded(queue, region, staging, 0)
        queue.wait(queue.submit(), None)
        return queue.read(staging, size).reshape(region.rect.height, -1)[:, : _row_size(region)].ravel()


def from_buffer(queue: Queue, buffer: Buffer, offset: int, region: TextureRegion) -> None:
    """Copy tight rows into a colour texture."""
    for part, part_offset in _copyable_parts(region, offset):
        _from_padded(queue, buffer, part_offset, part)


def to_buffer(queue: Queue, region: TextureRegion, buffer: Buffer, offset: int) -> None:
    """Copy texels out as tight rows."""
    if not region.texture.spec.format.is_depth:
        for part, part_offset in _copyable_parts(region, offset):
            _to_padded(queue, part, buffer, part_offset)
        return
    # Depth is only copied whole, so its rows are closed up afterwards.
    tight, padded = _row_size(region), _padded_row_size(region)
    with scratch(queue, COPYABLE, region.rect.height * padded) as staging:
        _to_padded(queue, region, staging, 0)
        for row in range(region.rect.height):
            lib.wgpuCommandEncoderCopyBufferToBuffer(
                queue.commands(), staging.native, row * padded, buffer.native, offset + row * tight, tight
            )


def copy_texture(queue: Queue, source: TextureRegion, target: TextureRegion) -> None:
    """Copy between textures."""
    lib.wgpuCommandEncoderCopyTextureToTexture(
        queue.commands(), _place(source), _place(target), _extent(source)
    )


def _copyable_parts(region: TextureRegion, offset: int) -> Iterator[tuple[TextureRegion, int]]:
    """The region and its offset if its rows need no padding, and otherwise each row and its own."""
    size = _row_size(region)
    if size % _ROW_ALIGNMENT == 0:
        yield region, offset
        return
    x, y, width, height = region.rect
    for row in range(height):
        yield region._replace(rect=Rect(x, y + row, width, 1)), offset + row * size


def _from_padded(queue: Queue, buffer: Buffer, offset: int, region: TextureRegion) -> None:
    rows = _rows(buffer, offset, region)
    lib.wgpuCommandEncoderCopyBufferToTexture(queue.commands(), rows, _place(region), _extent(region))


def _to_padded(queue: Queue, region: TextureRegion, buffer: Buffer, offset: int) -> None:
    rows = _rows(buffer, offset, region)
    lib.wgpuCommandEncoderCopyTextureToBuffer(
        queue.commands(), _place(region, readable_aspect(region.texture.spec)), rows, _extent(region)
    )


def _rows(buffer: Buffer, offset: int, region: TextureRegion) -> Pointer:
    layout = (offset, _padded_row_size(region), region.rect.height)
    return ffi.new("WGPUTexelCopyBufferInfo *", (layout, buffer.native))


def _place(region: TextureRegion, aspect: int = lib.WGPUTextureAspect_All) -> Pointer:
    origin = (region.rect.x, region.rect.y, region.face)
    return ffi.new(
        "WGPUTexelCopyTextureInfo *",
        (region.texture.native, region.mip_level, origin, aspect),
    )


def _extent(region: TextureRegion) -> Pointer:
    return ffi.new("WGPUExtent3D *", (region.rect.width, region.rect.height, 1))


def _row_size(region: TextureRegion) -> int:
    return int(region.rect.width * region.texture.spec.format.size)


def _padded_row_size(region: TextureRegion) -> int:
    return aligned(_row_size(region), _ROW_ALIGNMENT)
