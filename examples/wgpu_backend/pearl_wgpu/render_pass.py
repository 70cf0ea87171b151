"""One pass. State is gathered as it comes, and handed to WebGPU when a draw needs it."""

from collections.abc import Sequence
from typing import Any

import wgpu

from pearl.api import IndexType, Rect
from pearl.frontend.backend import Attachment, RenderPassBackend
from pearl_wgpu.pipeline import Pipeline
from pearl_wgpu.resources import Buffer, View, round_up


class RenderPass(RenderPassBackend):
    def __init__(
        self,
        device: wgpu.GPUDevice,
        label: str,
        colors: Sequence[Attachment],
        depth: Attachment | None,
        area: Rect,
    ) -> None:
        self.device, self.depth_format = device, depth and depth.format
        self.samples = (depth or colors[0]).view.texture.native.sample_count
        self.commands = device.create_command_encoder()
        self.native = self.commands.begin_render_pass(
            label=label,
            color_attachments=[attachment(color, "") for color in colors],
            depth_stencil_attachment=depth and attachment(depth, "depth_"),
        )
        self.set_scissor(area)
        self.vertex_buffers: dict[int, tuple[wgpu.GPUBuffer, int, int]] = {}
        self.index_format: str | None = None

    def set_pipeline(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.resources: dict[int, Any] = {}
        self.unfilterable: dict[int, bool] = {}

    def bind_uniform_buffer(self, binding: int, buffer: Buffer, offset: int, size: int) -> None:
        self.bind_texel_buffer(binding, buffer, offset, round_up(size, 16))

    def move_uniform_buffer(self, binding: int, offset: int) -> None:
        self.resources[2 * binding]["offset"] = offset

    def bind_texel_buffer(self, binding: int, buffer: Buffer, offset: int, size: int) -> None:
        self.resources[2 * binding] = {"buffer": buffer.native, "offset": offset, "size": size}

    def bind_texture(self, binding: int, view: View, sampler: wgpu.GPUSampler) -> None:
        self.resources |= {2 * binding: view.sampled, 2 * binding + 1: sampler}
        self.unfilterable[binding] = not view.filterable

    def set_vertex_buffer(self, slot: int, buffer: Buffer, offset: int, size: int) -> None:
        self.vertex_buffers[slot] = buffer.native, offset, size

    def set_index_buffer(self, buffer: Buffer, offset: int, size: int, index_type: IndexType) -> None:
        self.index_format = f"uint{8 * index_type.size}"
        if size:
            self.native.set_index_buffer(buffer.native, self.index_format, offset, size)

    def set_scissor(self, rect: Rect) -> None:
        self.native.set_scissor_rect(*rect)

    def set_viewport(self, rect: Rect) -> None:
        self.native.set_viewport(*rect, 0, 1)

    def set_stencil_reference(self, reference: int) -> None:
        self.native.set_stencil_reference(reference)

    def ready(self) -> wgpu.GPURenderPassEncoder:
        """A new bind group for each draw is slow, and is the first thing that a serious backend would cache."""
        unfilterable = frozenset(binding for binding, is_so in self.unfilterable.items() if is_so)
        variant, layout = self.pipeline.variant(
            self.depth_format, self.samples, self.index_format, unfilterable
        )
        entries = [{"binding": number, "resource": each} for number, each in self.resources.items()]
        self.native.set_pipeline(variant)
        self.native.set_bind_group(0, self.device.create_bind_group(layout=layout, entries=entries))
        for number, slot in enumerate(self.pipeline.vertex_slots):
            self.native.set_vertex_buffer(number, *self.vertex_buffers[slot])
        return self.native

    def draw(self, vertex_count: int, instance_count: int, first_vertex: int, first_instance: int) -> None:
        self.ready().draw(vertex_count, instance_count, first_vertex, first_instance)

    def draw_indexed(
        self, index_count: int, instance_count: int, first_index: int, base_vertex: int, first_instance: int
    ) -> None:
        self.ready().draw_indexed(index_count, instance_count, first_index, base_vertex, first_instance)

    def draw_indirect(self, buffer: Buffer, offset: int, draw_count: int) -> None:
        native = self.ready()
        for number in range(draw_count):
            native.draw_indirect(buffer.native, offset + 16 * number)

    def draw_indexed_indirect(self, buffer: Buffer, offset: int, draw_count: int) -> None:
        native = self.ready()
        for number in range(draw_count):
            native.draw_indexed_indirect(buffer.native, offset + 20 * number)

    def end(self) -> None:
        self.native.end()
        self.device.queue.submit([self.commands.finish()])


def attachment(target: Attachment, prefix: str) -> dict[str, Any]:
    fields = {"view": target.view.attached, f"{prefix}load_op": "load", f"{prefix}store_op": "store"}
    if target.format.has_stencil:
        fields |= {"stencil_load_op": "load", "stencil_store_op": "store"}
    if target.clear is not None:
        value = target.clear[0] if target.format.is_depth else target.clear
        fields |= {f"{prefix}load_op": "clear", f"{prefix}clear_value": value}
    return fields
