"""A device: its parts, and the making and releasing of resources."""

import math
from collections.abc import Sequence
from contextlib import ExitStack, closing

import numpy as np

from pearl.api import (
    AddressMode,
    BackendCreationError,
    BufferUsage,
    CompareOp,
    CreationFailure,
    NativeWindow,
    Rect,
    RenderPipeline,
    SamplerState,
    TextureShape,
    WindowSpec,
)
from pearl.backends.vulkan import tables, transfers
from pearl.backends.vulkan.adapter import Adapter, find_adapters
from pearl.backends.vulkan.bind_groups import BindGroups
from pearl.backends.vulkan.context import Context
from pearl.backends.vulkan.encoder import VulkanCommandEncoder
from pearl.backends.vulkan.native import Pointer
from pearl.backends.vulkan.pipeline import Pipeline
from pearl.backends.vulkan.queue import Fence, Queue
from pearl.backends.vulkan.resources import COPYABLE, Buffer, MirroredBuffer, Resource, Sampler, Texture, View
from pearl.backends.vulkan.utility import Mipmaps, PartialClears
from pearl.frontend.backend import (
    Bytes,
    DeviceBackend,
    ShaderProgram,
    TextureRegion,
    TextureSpec,
    choose_adapter,
)


class VulkanDevice(DeviceBackend):
    """Each device has an instance of its own, so devices share nothing."""

    revision = 2

    def __init__(self, window: WindowSpec | NativeWindow | None, wanted: str | int | None) -> None:
        with ExitStack() as cleanup:
            instance, adapters = find_adapters(cleanup)
            self.surface = None
            if window is None:
                self._open(_choose(adapters, wanted), cleanup)
            else:
                self._open_with_window(instance, adapters, wanted, window, cleanup)
            self._cleanup = cleanup.pop_all()

    def _open(self, adapter: Adapter, cleanup: ExitStack) -> None:
        self.info = adapter.info
        self.context = cleanup.enter_context(closing(Context(adapter)))
        self.bind_groups = cleanup.enter_context(closing(BindGroups(self.context)))
        self._queue = cleanup.enter_context(closing(Queue(self.context)))
        partial_clears = cleanup.enter_context(closing(PartialClears(self._queue, self.bind_groups)))
        mipmaps = cleanup.enter_context(closing(Mipmaps(self._queue, self.bind_groups)))
        self.encoder = VulkanCommandEncoder(self._queue, self.bind_groups, partial_clears, mipmaps)

    def _open_with_window(
        self,
        instance: Pointer,
        adapters: list[Adapter],
        wanted: str | int | None,
        spec: WindowSpec | NativeWindow,
        cleanup: ExitStack,
    ) -> None:
        from pearl.backends.vulkan.surface import Screen, VulkanSurface  # A headless device needs neither.

        screen = Screen(instance, spec, cleanup)
        able = [adapter for adapter in adapters if screen.capabilities(adapter)]
        adapter = _choose(able if able and wanted is None else adapters, wanted)
        capabilities = screen.capabilities(adapter)
        if capabilities is None:
            raise BackendCreationError(
                CreationFailure.VULKAN_MISSING_EXTENSION,
                f"{adapter.info.name} cannot present to this display.",
                "Choose another adapter or backend, or draw without a window.",
            )
        self._open(adapter, cleanup)
        surface = VulkanSurface(screen, capabilities, self._queue, self.bind_groups)
        self.surface = cleanup.enter_context(closing(surface))

    def create_buffer(self, label: str, usage: BufferUsage, size: int, data: Bytes | None) -> Buffer:
        return Buffer(self.context, label, _buffer_usage(usage), size, data)

    def create_mapped_buffer(self, label: str, usage: BufferUsage, memory: Bytes) -> MirroredBuffer:
        return MirroredBuffer(self.context, label, _buffer_usage(usage), memory)

    def flush_mapped(self, buffer: MirroredBuffer, offset: int, size: int) -> None:
        if offset < buffer.dirty_start:
            buffer.dirty_start = offset
            self._queue.dirty_buffers.add(buffer)
        if offset + size > buffer.dirty_end:
            buffer.dirty_end = offset + size

    def create_texture(self, spec: TextureSpec, levels: Sequence[Bytes]) -> Texture:
        return self.create_shaped_texture(spec, levels, spec.plain_shape, 1)

    def create_shaped_texture(
        self, spec: TextureSpec, levels: Sequence[Bytes], shape: TextureShape, samples: int
    ) -> Texture:
        texture = Texture(self.context, spec, shape, samples)
        if shape is TextureShape.VOLUME:  # wgpu's own zeroing leaves some of a volume's slices undefined.
            sizes = [
                math.prod(spec.mip_size(n)) * shape.mip_layers(spec.faces, n) for n in range(spec.mip_levels)
            ]
            levels = [
                *levels,
                *(np.zeros(size * spec.format.size, np.uint8) for size in sizes[len(levels) :]),
            ]
        for level, data in enumerate(levels):
            rect = Rect(0, 0, *spec.mip_size(level))
            for face, face_data in enumerate(data.reshape(shape.mip_layers(spec.faces, level), -1)):
                transfers.write_texture_early(
                    self._queue, TextureRegion(texture, level, face, rect), face_data
                )
        return texture

    def create_texture_view(self, texture: Texture, base_mip_level: int, mip_levels: int) -> View:
        return View(self.context, texture, base_mip_level, mip_levels)

    def create_sampler(self, state: SamplerState) -> Sampler:
        return Sampler(self.context, state)

    def create_layer_view(self, texture: Texture, base_mip_level: int, mip_levels: int, layer: int) -> View:
        return View(self.context, texture, base_mip_level, mip_levels, layer)

    def create_full_sampler(
        self, state: SamplerState, address_w: AddressMode, compare: CompareOp | None
    ) -> Sampler:
        return Sampler(self.context, state, address_w, compare)

    def create_pipeline(self, pipeline: RenderPipeline, program: ShaderProgram) -> Pipeline:
        formats = [tables.texture_format(target.format) for target in pipeline.color_targets]
        return Pipeline(self.context, self.bind_groups, pipeline, program, formats)

    def release(self, handle: Resource | Pipeline | Fence) -> None:
        if isinstance(handle, MirroredBuffer):
            self._queue.dirty_buffers.discard(handle)
        if isinstance(handle, Resource):
            self.bind_groups.forget(handle)
        if not isinstance(handle, Fence):
            handle.release()

    def debug_messages(self) -> list[str]:
        self.context.expect_valid("working")
        messages, self.context.messages = self.context.messages, []
        return messages

    def close(self) -> None:
        self._cleanup.close()


def _choose(adapters: Sequence[Adapter], wanted: str | int | None) -> Adapter:
    return adapters[choose_adapter([(each.info.name, each.info.device_type) for each in adapters], wanted)]


def _buffer_usage(usage: BufferUsage) -> int:
    """Every buffer is copyable, since mapping and reading are copies here."""
    return int(COPYABLE | tables.usage_bits(usage, tables.BUFFER_USAGES))
