"""The null backend's encoder, which moves bytes at once."""

import time
from dataclasses import dataclass

import numpy as np

from pearl.api import Rect
from pearl.backends.null.recorder import Recorder
from pearl.backends.null.render_pass import NullRenderPass
from pearl.backends.null.resources import NullBuffer, NullResource, NullTexture
from pearl.frontend.backend import Attachment, Bytes, CommandEncoderBackend, PassTargets, TextureRegion


@dataclass(eq=False)
class _Timestamp(NullResource):
    nanoseconds: int


class NullEncoder(CommandEncoderBackend):
    """Records commands, and carries out all but draws. Clears are carried out only while recording."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def begin_pass(self, targets: PassTargets) -> NullRenderPass:
        self._recorder.add("begin_pass", targets)
        for attachment in (*targets.colors, targets.depth):
            # Filling a whole frame is the GPU's work, and would swamp a measurement of the CPU's.
            if attachment is not None and attachment.clear is not None and self._recorder.enabled:
                _texels(TextureRegion(attachment.view, 0, 0, targets.area))[:] = _clear_texel(attachment)
        return NullRenderPass(self._recorder)

    def write_buffer(self, buffer: NullBuffer, offset: int, data: Bytes) -> None:
        self._recorder.add("write_buffer", buffer, offset, len(data))
        buffer.memory[offset : offset + len(data)] = data

    def copy_buffer(
        self, source: NullBuffer, source_offset: int, target: NullBuffer, offset: int, size: int
    ) -> None:
        self._recorder.add("copy_buffer", source, source_offset, target, offset, size)
        target.memory[offset : offset + size] = source.memory[source_offset : source_offset + size]

    def read_buffer(self, buffer: NullBuffer, offset: int, size: int) -> Bytes:
        self._recorder.add("read_buffer", buffer, offset, size)
        return buffer.memory[offset : offset + size].copy()

    def write_texture(self, region: TextureRegion, data: Bytes) -> None:
        self._recorder.add("write_texture", region)
        texels = _texels(region)
        texels[:] = data.reshape(texels.shape)

    def copy_buffer_to_texture(self, buffer: NullBuffer, offset: int, region: TextureRegion) -> None:
        self._recorder.add("copy_buffer_to_texture", buffer, offset, region)
        texels = _texels(region)
        texels[:] = buffer.memory[offset : offset + texels.size].reshape(texels.shape)

    def copy_texture_to_buffer(self, region: TextureRegion, buffer: NullBuffer, offset: int) -> None:
        self._recorder.add("copy_texture_to_buffer", region, buffer, offset)
        texels = _texels(region)
        buffer.memory[offset : offset + texels.size] = texels.reshape(-1)

    def copy_texture(self, source: TextureRegion, target: TextureRegion) -> None:
        self._recorder.add("copy_texture", source, target)
        _texels(target)[:] = _texels(source)

    def read_texture(self, region: TextureRegion) -> Bytes:
        self._recorder.add("read_texture", region)
        return _texels(region).flatten()

    def generate_mipmaps(self, texture: NullTexture) -> None:
        self._recorder.add("generate_mipmaps", texture)

    def resolve(self, source: NullTexture, target: NullTexture) -> None:
        self._recorder.add("resolve", source, target)
        if self._recorder.enabled:
            target.levels[0][:] = source.levels[0]

    def clear_stencil(self, view: NullTexture, area: Rect, value: int) -> None:
        self._recorder.add("clear_stencil", view, area, value)

    def submit(self) -> NullResource:
        fence = NullResource("fence")
        self._recorder.add("submit", fence)
        return fence

    def wait(self, fence: NullResource, timeout: float | None) -> bool:
        self._recorder.add("wait", fence, timeout)
        return True

    def write_timestamp(self) -> _Timestamp:
        self._recorder.add("write_timestamp")
        return _Timestamp("timestamp", time.perf_counter_ns())

    def read_timestamp(self, timestamp: _Timestamp) -> int:
        return timestamp.nanoseconds

    def push_debug_group(self, label: str) -> None:
        self._recorder.add("push_debug_group", label)

    def pop_debug_group(self) -> None:
        self._recorder.add("pop_debug_group")


def _texels(region: TextureRegion) -> Bytes:
    x, y, width, height = region.rect
    level: Bytes = region.texture.levels[region.mip_level]
    return level[region.face, y : y + height, x : x + width]


def _clear_texel(attachment: Attachment) -> Bytes:
    format = attachment.format
    values = np.array(attachment.clear)[: format.channels]
    if format.is_srgb:
        light = values[:3].clip(0, 1)
        values[:3] = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    if format.is_normalized:
        values = np.rint(values.clip(0, 1) * 255)
    with np.errstate(over="ignore"):
        return values.astype(format.dtype).view(np.uint8)
