"""The null backend's device."""

from collections.abc import Sequence

import numpy as np

from pearl.api import (
    AddressMode,
    BufferUsage,
    CompareOp,
    DeviceInfo,
    RenderPipeline,
    SamplerState,
    TextureShape,
    WindowSpec,
)
from pearl.backends.null.encoder import NullEncoder
from pearl.backends.null.recorder import Recorder
from pearl.backends.null.resources import NullBuffer, NullResource, NullTexture
from pearl.backends.null.surface import NullSurface
from pearl.frontend.backend import Bytes, DeviceBackend, ShaderProgram, TextureSpec


class NullDevice(DeviceBackend):
    """Makes resources in main memory."""

    revision = 2

    def __init__(self, info: DeviceInfo, recorder: Recorder, window: WindowSpec | None) -> None:
        self.info = info
        self.recorder = recorder
        self.encoder = NullEncoder(recorder)
        self.surface = None if window is None else NullSurface(recorder, window)

    def create_buffer(self, label: str, usage: BufferUsage, size: int, data: Bytes | None) -> NullBuffer:
        self.recorder.add("create_buffer", label, usage, size)
        memory = np.zeros(size, np.uint8)
        if data is not None:
            memory[: len(data)] = data
        return NullBuffer(label, memory)

    def create_mapped_buffer(self, label: str, usage: BufferUsage, memory: Bytes) -> NullBuffer:
        self.recorder.add("create_mapped_buffer", label, usage, len(memory))
        return NullBuffer(label, memory)

    def flush_mapped(self, buffer: NullBuffer, offset: int, size: int) -> None:
        self.recorder.add("flush_mapped", buffer, offset, size)

    def create_texture(self, spec: TextureSpec, levels: Sequence[Bytes]) -> NullTexture:
        self.recorder.add("create_texture", spec)
        return self._texture(spec, levels, TextureShape.ARRAY)

    def create_shaped_texture(
        self, spec: TextureSpec, levels: Sequence[Bytes], shape: TextureShape, samples: int
    ) -> NullTexture:
        self.recorder.add("create_shaped_texture", spec, shape, samples)
        return self._texture(spec, levels, shape)

    def _texture(self, spec: TextureSpec, levels: Sequence[Bytes], shape: TextureShape) -> NullTexture:
        storage = [
            np.zeros((shape.mip_layers(spec.faces, n), *spec.mip_size(n)[::-1], spec.format.size), np.uint8)
            for n in range(spec.mip_levels)
        ]
        for level, data in zip(storage, levels, strict=False):
            level.reshape(-1)[:] = data
        return NullTexture(spec.label, storage)

    def create_texture_view(self, texture: NullTexture, base_mip_level: int, mip_levels: int) -> NullTexture:
        self.recorder.add("create_texture_view", texture, base_mip_level, mip_levels)
        return NullTexture(texture.label, texture.levels[base_mip_level : base_mip_level + mip_levels])

    def create_layer_view(
        self, texture: NullTexture, base_mip_level: int, mip_levels: int, layer: int
    ) -> NullTexture:
        self.recorder.add("create_layer_view", texture, base_mip_level, mip_levels, layer)
        levels = texture.levels[base_mip_level : base_mip_level + mip_levels]
        return NullTexture(texture.label, [level[layer : layer + 1] for level in levels])

    def create_full_sampler(
        self, state: SamplerState, address_w: AddressMode, compare: CompareOp | None
    ) -> NullResource:
        self.recorder.add("create_full_sampler", state, address_w, compare)
        return NullResource("sampler")

    def create_sampler(self, state: SamplerState) -> NullResource:
        self.recorder.add("create_sampler", state)
        return NullResource("sampler")

    def create_pipeline(self, pipeline: RenderPipeline, program: ShaderProgram) -> NullResource:
        self.recorder.add("create_pipeline", pipeline)
        return NullResource(pipeline.location)

    def release(self, handle: NullResource) -> None:
        self.recorder.add("release", handle)

    def debug_messages(self) -> list[str]:
        return []

    def close(self) -> None:
        self.recorder.add("close")
