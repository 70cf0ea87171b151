"""What a pass and a bundle share. Bindings are gathered for a draw; then small changes go straight to wgpu."""

from collections.abc import Callable
from typing import NamedTuple

from pearl.api import GpuFormat, IndexType
from pearl.api.arguments import aligned
from pearl.api.rules import ALIGNMENT
from pearl.backends.vulkan import tables
from pearl.backends.vulkan.bind_groups import DYNAMIC_GROUP, FIXED_GROUP, BindGroups, BoundRange, BoundTexture
from pearl.backends.vulkan.native import NULL, Pointer, ffi, lib
from pearl.backends.vulkan.pipeline import Circumstances, Pipeline
from pearl.backends.vulkan.resources import BLOCK_ALIGNMENT, Buffer, Sampler, View
from pearl.frontend.backend import RenderPassBackend


class Commands(NamedTuple):
    """wgpu's functions for one kind of encoder."""

    set_pipeline: Callable[..., None]
    set_bind_group: Callable[..., None]
    set_vertex_buffer: Callable[..., None]
    set_index_buffer: Callable[..., None]
    draw: Callable[..., None]
    draw_indexed: Callable[..., None]

    @staticmethod
    def of(encoder: str) -> "Commands":
        """Those of `WGPU<encoder>`."""
        return Commands(
            *(getattr(lib, f"wgpu{encoder}{name.title().replace('_', '')}") for name in Commands._fields)
        )


class VulkanDrawing(RenderPassBackend):
    """While it is `_settled`, wgpu has all that it has."""

    __slots__ = (
        "_bind_groups",
        "_bound",
        "_commands",
        "_depth_format",
        "_dynamic_count",
        "_dynamic_group",
        "_index_type",
        "_native",
        "_offset_positions",
        "_offsets",
        "_pipeline",
        "_samples",
        "_settled",
        "_vertex_buffers",
    )

    _native: Pointer
    _pipeline: Pipeline
    _offset_positions: dict[int, int]
    _dynamic_group: Pointer
    _dynamic_count: int
    _offsets: Pointer

    def __init__(
        self, commands: Commands, bind_groups: BindGroups, depth_format: GpuFormat | None, samples: int
    ) -> None:
        self._commands, self._bind_groups = commands, bind_groups
        self._depth_format, self._samples = depth_format, samples
        self._bound: dict[int, BoundRange | BoundTexture] = {}
        self._vertex_buffers: dict[int, BoundRange] = {}
        self._index_type: IndexType | None = None
        self._settled = False

    def set_pipeline(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._offset_positions = pipeline.offset_positions
        self._dynamic_count = len(pipeline.dynamic)
        self._offsets = ffi.new("uint32_t[]", self._dynamic_count)
        self._bound.clear()
        self._settled = False

    def bind_uniform_buffer(self, binding: int, buffer: Buffer, offset: int, size: int) -> None:
        if binding in self._offset_positions:
            self._offsets[self._offset_positions[binding]] = offset
            offset = 0
        self._bound[binding] = buffer, offset, aligned(size, BLOCK_ALIGNMENT)
        self._settled = False

    def move_uniform_buffer(self, binding: int, offset: int) -> None:
        try:
            self._offsets[self._offset_positions[binding]] = offset
        except KeyError:
            self._move_fixed_block(binding, offset)
        if self._settled:
            self._commands.set_bind_group(
                self._native, DYNAMIC_GROUP, self._dynamic_group, self._dynamic_count, self._offsets
            )

    def bind_texel_buffer(self, binding: int, buffer: Buffer, offset: int, size: int) -> None:
        self._bound[binding] = buffer, offset, aligned(size)
        self._settled = False

    def bind_texture(self, binding: int, view: View, sampler: Sampler) -> None:
        self._bound[binding] = view, sampler
        self._settled = False

    def set_vertex_buffer(self, slot: int, buffer: Buffer, offset: int, size: int) -> None:
        self._vertex_buffers[slot] = buffer, offset, size
        if self._settled:
            self._send_vertex_buffer(slot)

    def set_index_buffer(self, buffer: Buffer, offset: int, size: int, index_type: IndexType) -> None:
        if size:  # wgpu aborts on an empty range, and no draw could use one.
            format = tables.INDEX_FORMATS[index_type]
            if lead := offset % ALIGNMENT:
                # wgpu zeroes a range as it is first bound, and aborts if that range is not aligned.
                self._commands.set_index_buffer(
                    self._native, buffer.native, format, offset - lead, size + lead
                )
            self._commands.set_index_buffer(self._native, buffer.native, format, offset, size)
        if index_type is not self._index_type:
            self._index_type = index_type
            self._settled = False

    def draw(self, vertex_count: int, instance_count: int, first_vertex: int, first_instance: int) -> None:
        if self._settled or self._settle():
            self._commands.draw(self._native, vertex_count, instance_count, first_vertex, first_instance)

    def draw_indexed(
        self, index_count: int, instance_count: int, first_index: int, base_vertex: int, first_instance: int
    ) -> None:
        if self._settled or self._settle():
            self._commands.draw_indexed(
                self._native, index_count, instance_count, first_index, base_vertex, first_instance
            )

    def _settle(self) -> bool:
        """Send the variant, groups and vertex buffers.

        False if a uniform is missing, as a lenient device allows.
        """
        pipeline, bound = self._pipeline, self._bound
        try:
            dynamic = tuple([bound[binding.index] for binding in pipeline.dynamic])
            fixed = tuple([bound[binding.index] for binding in pipeline.fixed])
        except KeyError:
            return False
        unfilterable = [
            binding.index
            for binding, (resource, *_) in zip(pipeline.fixed, fixed, strict=True)
            if isinstance(resource, View) and not resource.texture.filterable
        ]
        strip_indices = self._index_type if pipeline.is_strip else None
        variant = pipeline.variant(
            Circumstances(self._depth_format, self._samples, strip_indices, tuple(unfilterable))
        )
        self._commands.set_pipeline(self._native, variant.native)
        self._commands.set_bind_group(
            self._native, FIXED_GROUP, self._bind_groups.group(variant.fixed_layout, fixed), 0, NULL
        )
        self._dynamic_group = self._bind_groups.group(variant.dynamic_layout, dynamic)
        self._commands.set_bind_group(
            self._native, DYNAMIC_GROUP, self._dynamic_group, self._dynamic_count, self._offsets
        )
        for slot in self._vertex_buffers:
            self._send_vertex_buffer(slot)
        self._settled = True
        return True

    def _send_vertex_buffer(self, slot: int) -> None:
        buffer, offset, size = self._vertex_buffers[slot]
        if size and slot in self._pipeline.vertex_slots:
            self._commands.set_vertex_buffer(
                self._native, self._pipeline.vertex_slots[slot], buffer.native, offset, size
            )

    def _move_fixed_block(self, binding: int, offset: int) -> None:
        match self._bound[binding]:
            case buffer, _, size:
                self.bind_uniform_buffer(binding, buffer, offset, size)
