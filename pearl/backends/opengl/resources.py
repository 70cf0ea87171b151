"""The backend's handles for buffers, textures, samplers and marks among the commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pearl.api import BufferUsage, GpuOutOfMemoryError, Rect, SamplerState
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
    GL_TEXTURE,
    GL_TEXTURE_2D,
    GL_TEXTURE_CUBE_MAP,
    GL_TEXTURE_CUBE_MAP_POSITIVE_X,
    GL_TEXTURE_MAG_FILTER,
    GL_TEXTURE_MAX_ANISOTROPY,
    GL_TEXTURE_MAX_LEVEL,
    GL_TEXTURE_MIN_FILTER,
    GL_TEXTURE_WRAP_S,
    GL_TEXTURE_WRAP_T,
    GL_TIMESTAMP,
)
from pearl.backends.opengl.functions import delete, ffi, generate
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.tables import ADDRESS_MODES, FILTERS, MIPMAP_FILTERS, texel_format
from pearl.frontend.backend import Bytes, TextureSpec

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
    """A buffer. A mapped one mirrors `memory`, through `mapping` where the driver can keep one open.

    moderngl owns the name, for the sake of `bind_range(point, offset, size)`: its compiled call costs a fifth
    of what cffi's does, and comes once a draw.
    """

    def __init__(
        self, state: GlState, label: str, usage: BufferUsage, size: int, memory: Bytes | None = None
    ) -> None:
        gl = state.gl
        if BufferUsage.UNIFORM in usage:
            size = aligned(size, BLOCK_ALIGNMENT)  # The range bound for a block is rounded up so.
        self.size = size
        persistent = memory is not None and state.can.buffer_storage
        self._buffer: Any = state.context.driver.buffer(reserve=BLOCK_ALIGNMENT)
        self.name: int = self._buffer.glo
        self.bind_range: Callable[[int, int, int], None] = self._buffer.mglo.bind_to_uniform_block
        self.memory = memoryview(b"") if memory is None else memory.data
        self.mapping: memoryview | None = None
        state.bind_buffer(GL_COPY_WRITE_BUFFER, self.name)
        if persistent:
            gl.BufferStorage(GL_COPY_WRITE_BUFFER, size, ffi.NULL, _PERSISTENT)
            if pointer := gl.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, size, _PERSISTENT):
                self.mapping = memoryview(ffi.buffer(pointer, size))
        else:
            gl.BufferData(GL_COPY_WRITE_BUFFER, size, ffi.NULL, _usage_hint(usage))
        _check_allocation(state, self, f'making the {size} bytes of buffer "{label}"')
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
        self._buffer.release()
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


class GlTexture:
    """A texture with all its levels. `version` counts its changes, for the views that are copies."""

    def __init__(self, state: GlState, spec: TextureSpec, levels: Sequence[Bytes]) -> None:
        gl = state.gl
        self.spec = spec
        self.format = texel_format(spec.format)
        self.target = GL_TEXTURE_2D if spec.faces == 1 else GL_TEXTURE_CUBE_MAP
        self.version = 0
        blank = zeros(self.level_bytes(min(len(levels), spec.mip_levels - 1)))
        self.name = generate(gl.GenTextures)
        state.edit_texture(self.target, self.name)
        self._allocate(state)
        _check_allocation(state, self, f'making the {spec.width}×{spec.height} texture "{spec.label}"')
        for level in range(spec.mip_levels):
            faces = levels[level].reshape(spec.faces, -1) if level < len(levels) else [blank] * spec.faces
            for face, data in enumerate(faces):
                self.write(state, level, face, self.rect(level), ffi.from_buffer(data))
        _check_allocation(state, self, f'filling the texture "{spec.label}"')
        state.label(GL_TEXTURE, self.name, spec.label)

    def _allocate(self, state: GlState) -> None:
        gl, spec, (internal, channels, number_type) = state.gl, self.spec, self.format
        if state.can.texture_view:  # Only immutable storage can be viewed.
            gl.TexStorage2D(self.target, spec.mip_levels, internal, spec.width, spec.height)
            return
        gl.TexParameteri(self.target, GL_TEXTURE_MAX_LEVEL, spec.mip_levels - 1)
        for level in range(spec.mip_levels):
            size = self.rect(level)[2:]
            for face in range(spec.faces):
                gl.TexImage2D(
                    self.face_target(face), level, internal, *size, 0, channels, number_type, ffi.NULL
                )

    def rect(self, level: int) -> Rect:
        """The whole of a level."""
        return Rect(0, 0, *self.spec.mip_size(level))

    def level_bytes(self, level: int) -> int:
        """The size of one face of a level."""
        _, _, width, height = self.rect(level)
        return width * height * self.spec.format.size

    def face_target(self, face: int) -> int:
        """The target that names one face."""
        return GL_TEXTURE_2D if self.spec.faces == 1 else GL_TEXTURE_CUBE_MAP_POSITIVE_X + face

    def write(self, state: GlState, level: int, face: int, rect: Rect, pointer: Any) -> None:
        """Replace texels from memory, or from an offset into the bound unpack buffer."""
        self.version += 1
        state.edit_texture(self.target, self.name)
        state.gl.TexSubImage2D(self.face_target(face), level, *rect, *self.format[1:], pointer)

    def release(self, state: GlState) -> None:
        """Delete the texture."""
        delete(state.gl.DeleteTextures, self.name)
        state.forget()


def _check_allocation(state: GlState, resource: GlBuffer | GlTexture, doing: str) -> None:
    try:
        state.check(doing)
    except GpuOutOfMemoryError:
        resource.release(state)
        raise


@dataclass(eq=False)
class GlTextureView:
    """Some levels of a texture. Part of one is sampled through `alias`, or else `copy`, made on demand."""

    texture: GlTexture
    base: int
    levels: int
    alias: int = 0
    copy: GlTexture | None = None
    copied_version: int = -1

    def release(self, state: GlState) -> None:
        """Delete the alias."""
        if self.alias:
            delete(state.gl.DeleteTextures, self.alias)
            state.forget()


class GlSampler:
    """A sampler object."""

    def __init__(self, state: GlState, sampling: SamplerState) -> None:
        self.name = generate(state.gl.GenSamplers)
        parameters = {
            GL_TEXTURE_WRAP_S: ADDRESS_MODES[sampling.address_u],
            GL_TEXTURE_WRAP_T: ADDRESS_MODES[sampling.address_v],
            GL_TEXTURE_MIN_FILTER: (MIPMAP_FILTERS if sampling.mipmaps else FILTERS)[sampling.min_filter],
            GL_TEXTURE_MAG_FILTER: FILTERS[sampling.mag_filter],
        }
        if sampling.max_anisotropy > 1:
            parameters[GL_TEXTURE_MAX_ANISOTROPY] = sampling.max_anisotropy
        for parameter, value in parameters.items():
            state.gl.SamplerParameteri(self.name, parameter, value)

    def release(self, state: GlState) -> None:
        """Delete the sampler."""
        delete(state.gl.DeleteSamplers, self.name)
        state.forget()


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
