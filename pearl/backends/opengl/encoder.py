"""The backend's encoder. OpenGL runs commands in call order, so each goes straight to the driver."""

import math
import time
from collections import deque

from pearl.api import DeviceInfo, Rect
from pearl.backends.opengl.constants import (
    GL_ALREADY_SIGNALED,
    GL_CONDITION_SATISFIED,
    GL_COPY_READ_BUFFER,
    GL_FRAMEBUFFER_SRGB,
    GL_PIXEL_PACK_BUFFER,
    GL_PIXEL_UNPACK_BUFFER,
    GL_QUERY_RESULT,
    GL_WAIT_FAILED,
)
from pearl.backends.opengl.context import current
from pearl.backends.opengl.functions import ffi
from pearl.backends.opengl.images import Image, Images
from pearl.backends.opengl.render_pass import GlRenderPass
from pearl.backends.opengl.resources import GlBuffer, GlFence, GlTimestamp, copy_bytes, zeros
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.textures import GlTexture, GlTextureView
from pearl.backends.opengl.vertex_arrays import VertexArrays
from pearl.frontend.backend import Bytes, CommandEncoderBackend, PassTargets, TextureRegion

# Waiting in slices lets Ctrl-C through.
_LONGEST_WAIT_SECONDS = 0.1


class GlEncoder(CommandEncoderBackend):
    """Writes, copies, reads and fences."""

    def __init__(self, state: GlState, images: Images, arrays: VertexArrays, info: DeviceInfo) -> None:
        self.context = state.context
        self._stages_writes = info.hints.write_to_buffer_is_slow or not info.features.persistent_mapping
        self._state, self._images, self._arrays = state, images, arrays
        self._unsignalled: deque[GlFence] = deque()

    def begin_pass(self, targets: PassTargets) -> GlRenderPass:
        self.context.begin_pass()
        try:
            return GlRenderPass(self._state, self._images, self._arrays, targets)
        except BaseException:
            self.context.end_pass()
            raise

    @current
    def write_buffer(self, buffer: GlBuffer, offset: int, data: Bytes) -> None:
        write = buffer.write_staged if self._stages_writes else buffer.write
        write(self._state, offset, data.data)

    @current
    def copy_buffer(
        self, source: GlBuffer, source_offset: int, target: GlBuffer, offset: int, size: int
    ) -> None:
        copy_bytes(self._state, source, source_offset, target, offset, size)

    @current
    def read_buffer(self, buffer: GlBuffer, offset: int, size: int) -> Bytes:
        gl, data = self._state.gl, zeros(size)
        self._state.bind_buffer(GL_COPY_READ_BUFFER, buffer.name)
        gl.GetBufferSubData(GL_COPY_READ_BUFFER, offset, size, ffi.from_buffer(data))
        self._state.check("reading a buffer")
        return data

    @current
    def write_texture(self, region: TextureRegion, data: Bytes) -> None:
        region.texture.write(self._state, *region[1:], ffi.from_buffer(data))

    @current
    def copy_buffer_to_texture(self, buffer: GlBuffer, offset: int, region: TextureRegion) -> None:
        gl = self._state.gl
        gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.name)
        region.texture.write(self._state, *region[1:], ffi.cast("void *", offset))
        gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0)

    @current
    def copy_texture_to_buffer(self, region: TextureRegion, buffer: GlBuffer, offset: int) -> None:
        gl = self._state.gl
        if region.texture.spec.format.is_renderable:
            gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer.name)
            self._images.read_into(region, ffi.cast("void *", offset))
            gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0)
        else:
            buffer.write(self._state, offset, self._images.read(region).data)

    @current
    def copy_texture(self, source: TextureRegion, target: TextureRegion) -> None:
        self._images.copy(source, target)

    @current
    def read_texture(self, region: TextureRegion) -> Bytes:
        texels = self._images.read(region)
        self._state.check("reading a texture")
        return texels

    @current
    def generate_mipmaps(self, texture: GlTexture) -> None:
        texture.version += 1
        self._state.toggle(GL_FRAMEBUFFER_SRGB, True)
        self._state.edit_texture(texture.target, texture.name)
        self._state.gl.GenerateMipmap(texture.target)

    @current
    def resolve(self, source: GlTextureView, target: GlTextureView) -> None:
        target.texture.version += 1
        whole = TextureRegion(source.texture, 0, 0, source.texture.rect(0))
        self._images.blit(whole, self._images.framebuffer(Image.of(target)), whole.rect, as_light=True)

    @current
    def clear_stencil(self, view: GlTextureView, area: Rect, value: int) -> None:
        self._images.clear_stencil(Image.of(view), area, value)

    @current
    def submit(self) -> GlFence:
        gl = self._state.gl
        self._state.check("carrying out commands")
        fence = GlFence(self._state)
        self._unsignalled.append(fence)
        gl.Flush()
        return fence

    @current
    def wait(self, fence: GlFence, timeout: float | None) -> bool:
        # zink in Mesa 22.3 signals a fence that follows no new command at once, ahead of those before it.
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        while not fence.signalled:
            oldest = self._unsignalled[0]
            if oldest.sync and not self._wait_until(oldest, deadline):
                return False
            self._unsignalled.popleft().signalled = True
        return True

    def _wait_until(self, fence: GlFence, deadline: float) -> bool:
        gl = self._state.gl
        while True:
            seconds = min(max(deadline - time.monotonic(), 0), _LONGEST_WAIT_SECONDS)
            result = gl.ClientWaitSync(fence.sync, 0, int(seconds * 1e9))
            if result == GL_WAIT_FAILED:
                raise self._state.lose()
            if result in (GL_ALREADY_SIGNALED, GL_CONDITION_SATISFIED):
                return True
            if not seconds:
                return False

    @current
    def write_timestamp(self) -> GlTimestamp:
        return GlTimestamp(self._state)

    @current
    def read_timestamp(self, timestamp: GlTimestamp) -> int:
        nanoseconds = ffi.new("uint64_t *")
        self._state.gl.GetQueryObjectui64v(timestamp.name, GL_QUERY_RESULT, nanoseconds)
        return int(nanoseconds[0])

    @current
    def push_debug_group(self, label: str) -> None:
        self._state.push_debug_group(label)

    @current
    def pop_debug_group(self) -> None:
        self._state.pop_debug_group()
