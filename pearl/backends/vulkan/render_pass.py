"""One pass: its target, and what bounds its draws."""

from collections.abc import Callable
from typing import Any

from pearl.api import Rect
from pearl.backends.vulkan import attachments
from pearl.backends.vulkan.bind_groups import DYNAMIC_GROUP, BindGroups
from pearl.backends.vulkan.bundles import compile_bundle
from pearl.backends.vulkan.drawing import Commands, VulkanDrawing
from pearl.backends.vulkan.native import Structs, lib, quick, word
from pearl.backends.vulkan.queue import Queue
from pearl.backends.vulkan.resources import Buffer
from pearl.frontend.backend import Bundle, PassTargets

_COMMANDS = Commands.of("RenderPassEncoder")
_quick_set_bind_group, _quick_draw = quick(_COMMANDS.set_bind_group), quick(_COMMANDS.draw)


class VulkanRenderPass(VulkanDrawing):
    """Its clears cover the whole of the attachments."""

    __slots__ = ("_group_arguments", "_queue", "_word")

    def __init__(self, queue: Queue, bind_groups: BindGroups, targets: PassTargets) -> None:
        first = next(each for each in (*targets.colors, targets.depth) if each is not None)
        depth_format = targets.depth.format if targets.depth else None
        super().__init__(_COMMANDS, bind_groups, depth_format, first.view.samples)
        self._queue = queue
        self._begin(targets)

    def _begin(self, targets: PassTargets) -> None:
        self._native = attachments.begin(self._queue, targets)
        self._word = word(self._native)
        self._settled = False
        self.set_scissor(targets.area)

    def _settle(self) -> bool:
        self._group_arguments: tuple[object, ...] = ()
        return super()._settle()

    def quick_move(self, binding: int) -> tuple[Callable[[int, int, None], None], int, None] | None:
        position = self._offset_positions.get(binding)
        return None if position is None else (self._move_dynamic, position, None)

    def _move_dynamic(self, position: int, offset: int, _: None) -> None:
        self._offsets[position] = offset
        if self._settled:
            if not self._group_arguments:
                group, count, offsets = map(word, (self._dynamic_group, self._dynamic_count, self._offsets))
                self._group_arguments = self._word, DYNAMIC_GROUP, group, count, offsets
            _quick_set_bind_group(*self._group_arguments)

    def quick_draw(self) -> tuple[Callable[[Any, int, int], None], Any]:
        return VulkanRenderPass._draw_one, self

    def _draw_one(self, first_vertex: int, vertex_count: int) -> None:
        if self._settled or self._settle():
            _quick_draw(self._word, vertex_count, 1, first_vertex, 0)

    def set_scissor(self, rect: Rect) -> None:
        lib.wgpuRenderPassEncoderSetScissorRect(self._native, *rect)

    def set_viewport(self, rect: Rect) -> None:
        lib.wgpuRenderPassEncoderSetViewport(self._native, *rect, 0.0, 1.0)

    def set_stencil_reference(self, reference: int) -> None:
        lib.wgpuRenderPassEncoderSetStencilReference(self._native, reference)

    def execute_bundle(self, bundle: Bundle) -> None:
        key = self._depth_format, self._samples
        if key not in bundle.compiled:
            bundle.compiled[key] = compile_bundle(self._queue.context, self._bind_groups, bundle, *key)
        # wgpu sends the stencil reference only along with a pipeline that reads it, and never in a bundle.
        for pipeline in bundle.compiled[key].stencil_pipelines:
            _COMMANDS.set_pipeline(self._native, pipeline)
        lib.wgpuRenderPassEncoderExecuteBundles(self._native, 1, [bundle.compiled[key].native])
        self._settled = False

    def draw_indirect(self, buffer: Buffer, offset: int, draw_count: int) -> None:
        if self._settled or self._settle():
            lib.wgpuRenderPassEncoderMultiDrawIndirect(self._native, buffer.native, offset, draw_count)

    def draw_indexed_indirect(self, buffer: Buffer, offset: int, draw_count: int) -> None:
        if self._settled or self._settle():
            lib.wgpuRenderPassEncoderMultiDrawIndexedIndirect(self._native, buffer.native, offset, draw_count)

    def push_debug_group(self, label: str) -> None:
        structs = Structs()
        lib.wgpuRenderPassEncoderPushDebugGroup(self._native, structs.text(label))

    def pop_debug_group(self) -> None:
        lib.wgpuRenderPassEncoderPopDebugGroup(self._native)

    def end(self) -> None:
        attachments.end(self._native)
