"""The validating command encoder: passes, writes, copies and readbacks."""

import math
from typing import Any

from numpy.typing import NDArray

from pearl.api import (
    BufferRange,
    BufferUsage,
    CommandEncoder,
    Data,
    GpuFence,
    GpuTexture,
    GpuTimerQuery,
    Rect,
    RenderPass,
    RenderPassDescriptor,
    TextureShape,
    TextureUsage,
)
from pearl.api.arguments import aligned, instance, items
from pearl.api.rules import ALIGNMENT, Rule
from pearl.frontend.arguments import padded
from pearl.frontend.attachments import check_descriptor
from pearl.frontend.backend import Bytes
from pearl.frontend.buffers import Span, buffer_data, span_of
from pearl.frontend.context import Context
from pearl.frontend.debug_groups import DebugGroupStack
from pearl.frontend.render_pass import FrontendRenderPass
from pearl.frontend.sync import FrontendFence, FrontendTimerQuery
from pearl.frontend.texel_data import check_writable, texel_data
from pearl.frontend.textures import FrontendTexture
from pearl.frontend.transient import FrontendTransientMemory


class FrontendCommandEncoder(CommandEncoder):
    """Checks each command and hands it to the backend's encoder."""

    transient_memory: FrontendTransientMemory

    def __init__(self, context: Context) -> None:
        self._context = context
        self._backend = context.encoder
        self._groups = DebugGroupStack(context.encoder)
        self.transient_memory = FrontendTransientMemory(context)
        self.submit_count = 0

    def create_render_pass(self, descriptor: RenderPassDescriptor) -> RenderPass:
        self._context.enter_outside_pass("create_render_pass")
        attachments = check_descriptor(self._context, descriptor)
        return FrontendRenderPass(
            self._context,
            descriptor.label,
            attachments,
            attachments.begin(self._context),
            self.transient_memory.take,
        )

    def write_to_buffer(self, destination: BufferRange, data: Data) -> None:
        call = "write_to_buffer"
        self._context.enter_outside_pass(call)
        usage = span_of(self._context, call, destination).buffer.usage
        raw = buffer_data(call, usage, data)
        buffer, offset, _ = self._destination(call, destination, len(raw))
        if len(raw):
            self._backend.write_buffer(buffer.handle, offset, padded(raw))
            buffer.remember(offset, raw)

    def copy_to_buffer(self, source: BufferRange, destination: BufferRange) -> None:
        call = "copy_to_buffer"
        self._context.enter_outside_pass(call)
        origin, start, size = span_of(self._context, call, source, BufferUsage.COPY_SRC)
        origin.check_aligned(call, "offset", start)
        buffer, offset, _ = self._destination(call, destination, size)
        if origin is buffer:
            raise Rule.BUFFER_COPY_SAME.error(call, label=buffer.label)
        if size:
            self._backend.copy_buffer(origin.handle, start, buffer.handle, offset, aligned(size))
            if buffer.shadow is not None:
                known = origin.shadow
                buffer.remember(offset, origin.read(start, size) if known is None else known[start:][:size])

    def _destination(self, call: str, destination: BufferRange, size: int) -> Span:
        buffer, offset, room = span = span_of(self._context, call, destination, BufferUsage.COPY_DST)
        buffer.check_fits(call, 0, size, room)
        buffer.check_aligned(call, "offset", offset)
        if offset + size != buffer.size:  # Past its end a buffer has padding that takes the odd bytes.
            buffer.check_aligned(call, "size", size)
        return span

    def read_buffer(self, source: BufferRange) -> Bytes:
        call = "read_buffer"
        self._context.enter_outside_pass(call)
        buffer, offset, size = span_of(
            self._context, call, source, BufferUsage.COPY_SRC | BufferUsage.MAP_READ
        )
        return buffer.read(offset, size)

    def _texture(self, call: str, texture: GpuTexture) -> FrontendTexture:
        self._context.enter_outside_pass(call)
        return self._context.own(call, texture, FrontendTexture)

    def write_to_texture(
        self,
        texture: GpuTexture,
        data: Data,
        *,
        mip_level: int = 0,
        face: int = 0,
        layer: int = 0,
        region: Rect | None = None,
    ) -> None:
        call = "write_to_texture"
        target = self._texture(call, texture)
        part = target.region(call, TextureUsage.COPY_DST, mip_level, (face, layer), region)
        self._backend.write_texture(
            part, texel_data(call, target.spec, data, part.rect.width, part.rect.height)
        )
        target.filled.add(part.mip_level)

    def copy_buffer_to_texture(
        self,
        source: BufferRange,
        texture: GpuTexture,
        *,
        mip_level: int = 0,
        face: int = 0,
        layer: int = 0,
        region: Rect | None = None,
    ) -> None:
        call = "copy_buffer_to_texture"
        target = self._texture(call, texture)
        part = target.region(call, TextureUsage.COPY_DST, mip_level, (face, layer), region)
        check_writable(call, target.spec)
        buffer, offset, room = span_of(self._context, call, source, BufferUsage.COPY_SRC)
        buffer.check_fits(call, 0, target.bytes_in(part), room)
        buffer.check_aligned(call, "offset", offset, math.lcm(ALIGNMENT, target.format.size))
        self._backend.copy_buffer_to_texture(buffer.handle, offset, part)
        target.filled.add(part.mip_level)

    def copy_texture_to_buffer(
        self,
        texture: GpuTexture,
        destination: BufferRange,
        *,
        mip_level: int = 0,
        face: int = 0,
        layer: int = 0,
        region: Rect | None = None,
    ) -> None:
        call = "copy_texture_to_buffer"
        source = self._texture(call, texture)
        part = source.region(call, TextureUsage.COPY_SRC, mip_level, (face, layer), region)
        size = source.bytes_in(part)
        buffer, offset, _ = self._destination(call, destination, size)
        buffer.check_aligned(call, "offset", offset, source.format.size)
        if size % ALIGNMENT or buffer.shadow is not None:
            # No GPU copy can end on an odd byte, and a shadow needs the texels too.
            texels = self._backend.read_texture(part)
            self._backend.write_buffer(buffer.handle, offset, padded(texels))
            buffer.remember(offset, texels)
        else:
            self._backend.copy_texture_to_buffer(part, buffer.handle, offset)

    def copy_texture_to_texture(
        self,
        source: GpuTexture,
        destination: GpuTexture,
        *,
        region: Rect | None = None,
        to: tuple[int, int] = (0, 0),
        source_mip_level: int = 0,
        source_face: int = 0,
        source_layer: int = 0,
        destination_mip_level: int = 0,
        destination_face: int = 0,
        destination_layer: int = 0,
    ) -> None:
        call = "copy_texture_to_texture"
        origin, target = self._texture(call, source), self._texture(call, destination)
        if origin.format is not target.format:
            raise Rule.TEXTURE_COPY_FORMAT.error(
                call,
                label=origin.label,
                format=origin.format.name,
                other=target.label,
                other_format=target.format.name,
            )
        read = origin.region(
            call, TextureUsage.COPY_SRC, source_mip_level, (source_face, source_layer), region
        )
        place = (*items(call, "to", to, 2), read.rect.width, read.rect.height)
        written = target.region(
            call, TextureUsage.COPY_DST, destination_mip_level, (destination_face, destination_layer), place
        )
        one_image = read.face == written.face or origin.shape is TextureShape.VOLUME
        if origin is target and read.mip_level == written.mip_level and one_image:
            raise Rule.TEXTURE_COPY_SAME.error(
                call, label=origin.label, mip_level=read.mip_level, face=read.face
            )
        self._backend.copy_texture(read, written)
        target.filled.add(written.mip_level)

    def read_texture(
        self,
        texture: GpuTexture,
        *,
        mip_level: int = 0,
        face: int = 0,
        layer: int = 0,
        region: Rect | None = None,
    ) -> NDArray[Any]:
        call = "read_texture"
        source = self._texture(call, texture)
        part = source.region(call, TextureUsage.COPY_SRC, mip_level, (face, layer), region)
        texels = self._backend.read_texture(part).view(source.format.dtype)
        self._context.tidy()
        return texels.reshape(part.rect.height, part.rect.width, source.format.channels)

    def generate_mipmaps(self, texture: GpuTexture) -> None:
        call = "generate_mipmaps"
        target = self._texture(call, texture)
        self._context.require(call, "mipmap_generation")
        if not target.can_halve:
            raise Rule.MIPMAP_FORMAT.error(call, label=target.label, format=target.format.name)
        target.generate_mipmaps()

    def create_fence(self) -> GpuFence:
        self._context.enter_outside_pass("create_fence")
        return FrontendFence(self._context)

    def begin_timer(self, label: str) -> GpuTimerQuery:
        call = "begin_timer"
        self._context.enter_outside_pass(call)
        self._context.require(call, "timer_queries")
        return FrontendTimerQuery(self._context, instance(call, "label", label, str))

    def push_debug_group(self, label: str) -> None:
        self._context.enter_outside_pass("push_debug_group")
        self._groups.push(label)

    def pop_debug_group(self) -> None:
        self._context.enter_outside_pass("pop_debug_group")
        self._groups.pop()

    def submit(self) -> None:
        self._context.enter_outside_pass("submit")
        self._groups.check_balanced("submit")
        self._context.submit()
        self.transient_memory.rotate()
        self.submit_count += 1

    def close(self) -> None:
        """End whatever is still open, as the device closes."""
        if self._context.open_pass is not None:
            self._context.open_pass.end()
        self._groups.unwind()
        self.transient_memory.close()
