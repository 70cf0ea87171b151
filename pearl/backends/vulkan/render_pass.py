"""One pass: its target, and what bounds its draws."""

import numpy as np
from numpy.typing import NDArray

from pearl.api import Rect
from pearl.backends.call_loop import LEAST_NUMBERS, Calls, by_kind
from pearl.backends.vulkan import attachments
from pearl.backends.vulkan.bind_groups import DYNAMIC_GROUP, BindGroups
from pearl.backends.vulkan.bundles import compile_bundle
from pearl.backends.vulkan.drawing import Commands, VulkanDrawing
from pearl.backends.vulkan.native import Structs, address, lib
from pearl.backends.vulkan.queue import Queue
from pearl.backends.vulkan.resources import Buffer
from pearl.frontend.backend import DRAW, MOVE, STEP_NUMBERS, Bundle, PassTargets

_COMMANDS = Commands.of("RenderPassEncoder")


class VulkanRenderPass(VulkanDrawing):
    """Its clears cover the whole of the attachments."""

    __slots__ = ("_queue",)

    def __init__(self, queue: Queue, bind_groups: BindGroups, targets: PassTargets) -> None:
        first = next(each for each in (*targets.colors, targets.depth) if each is not None)
        depth_format = targets.depth.format if targets.depth else None
        super().__init__(_COMMANDS, bind_groups, depth_format, first.view.samples)
        self._queue = queue
        self._begin(targets)

    def _begin(self, targets: PassTargets) -> None:
        self._native = attachments.begin(self._queue, targets)
        self._settled = False
        self.set_scissor(targets.area)

    def run_steps(self, steps: list[int]) -> None:
        if len(steps) < LEAST_NUMBERS or not (self._settled or self._settle()):
            super().run_steps(steps)
            return
        calls, encoder = Calls(len(steps) // STEP_NUMBERS), address(self._native)
        for kind, places, (numbers, starts, bases) in by_kind(steps):
            if kind == MOVE:
                if (offsets := self._offsets_after(numbers, starts)) is None:
                    super().run_steps(steps)
                    return
                rows = offsets.ctypes.data + offsets.strides[0] * np.arange(len(offsets))
                group = DYNAMIC_GROUP, address(self._dynamic_group), self._dynamic_count, rows
                calls.put(places, address(_COMMANDS.set_bind_group), encoder, *group)
            elif kind == DRAW:
                calls.put(places, address(_COMMANDS.draw), encoder, numbers, 1, starts, 0)
            else:
                calls.put(places, address(_COMMANDS.draw_indexed), encoder, numbers, 1, starts, bases, 0)
        calls.run()

    def _offsets_after(self, bindings: NDArray[np.int64], to: NDArray[np.int64]) -> NDArray[np.uint32] | None:
        """All the dynamic offsets after each move, of which the last are kept. None if a fixed block moves."""
        moved = np.flatnonzero(np.bincount(bindings)).tolist()
        if not self._offset_positions.keys() >= set(moved):
            return None
        offsets = np.full((len(to), self._dynamic_count), list(self._offsets), np.uint32)
        for binding in moved:
            places, position = np.flatnonzero(bindings == binding), self._offset_positions[binding]
            offsets[places[0] :, position] = to[places].repeat(np.diff(places, append=len(to)))
        self._offsets[0 : self._dynamic_count] = offsets[-1].tolist()
        return offsets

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
