"""A pass for lavapipe before Mesa 23.1.2, whose indirect draws ignore the offset of the index buffer.

That version's release notes list the mend: "lavapipe: handle index buffers with offsets for indirect draws".
"""

import re

import numpy as np

from pearl.api import DeviceInfo, IndexType, Rect
from pearl.backends.vulkan import transfers
from pearl.backends.vulkan.bind_groups import BindGroups
from pearl.backends.vulkan.queue import Queue
from pearl.backends.vulkan.render_pass import VulkanRenderPass
from pearl.backends.vulkan.resources import Buffer
from pearl.frontend.backend import Bundle, PassTargets

_RECORD = np.dtype(
    [("indices", "u4"), ("instances", "u4"), ("first", "u4"), ("base", "i4"), ("instance", "u4")]
)
_MENDED_IN = 23, 1, 2


def loses_index_offset(info: DeviceInfo) -> bool:
    """Whether a device needs this pass."""
    mesa = re.search(r"Mesa (\d+)\.(\d+)\.(\d+)", info.driver)
    return info.name.startswith("llvmpipe") and not (mesa and tuple(map(int, mesa.groups())) >= _MENDED_IN)


def _has_lost_offset(bundle: Bundle) -> bool:
    offset = 0
    for method, arguments in bundle.calls:
        if method == "set_index_buffer":
            offset = arguments[1]
        elif method == "draw_indexed_indirect" and offset:
            return True
    return False


class LostIndexOffsetPass(VulkanRenderPass):
    """Where there is an offset, it breaks off to read the records, resumes, and draws them one by one."""

    __slots__ = ("_groups", "_indices", "_reference", "_scissor", "_targets", "_viewport")

    def __init__(self, queue: Queue, bind_groups: BindGroups, targets: PassTargets) -> None:
        self._targets, self._viewport, self._reference = targets, Rect(0, 0, targets.width, targets.height), 0
        self._groups: list[str] = []
        super().__init__(queue, bind_groups, targets)

    def set_index_buffer(self, buffer: Buffer, offset: int, size: int, index_type: IndexType) -> None:
        self._indices = buffer, offset, size, index_type
        super().set_index_buffer(*self._indices)

    def set_scissor(self, rect: Rect) -> None:
        self._scissor = rect
        super().set_scissor(rect)

    def set_viewport(self, rect: Rect) -> None:
        self._viewport = rect
        super().set_viewport(rect)

    def set_stencil_reference(self, reference: int) -> None:
        self._reference = reference
        super().set_stencil_reference(reference)

    def execute_bundle(self, bundle: Bundle) -> None:
        if not bundle.compiled and _has_lost_offset(bundle):
            bundle.replay(self)
        else:
            super().execute_bundle(bundle)

    def push_debug_group(self, label: str) -> None:
        self._groups.append(label)
        super().push_debug_group(label)

    def pop_debug_group(self) -> None:
        self._groups.pop()
        super().pop_debug_group()

    def draw_indexed_indirect(self, buffer: Buffer, offset: int, draw_count: int) -> None:
        _, index_offset, *_ = self._indices
        if index_offset == 0:
            super().draw_indexed_indirect(buffer, offset, draw_count)
            return
        for _ in self._groups:
            super().pop_debug_group()
        self.end()
        try:
            records = transfers.read_buffer(self._queue, buffer, offset, draw_count * _RECORD.itemsize)
        finally:
            self._resume()
        for record in records.view(_RECORD).tolist():
            if all(record[:2]):
                self.draw_indexed(*record)

    def _resume(self) -> None:
        colors, depth = self._targets.colors, self._targets.depth
        kept = self._targets._replace(
            colors=tuple(color._replace(clear=None) for color in colors),
            depth=depth and depth._replace(clear=None),
            area=self._scissor,
        )
        self._begin(kept)
        super().set_viewport(self._viewport)
        super().set_stencil_reference(self._reference)
        super().set_index_buffer(*self._indices)
        for label in self._groups:
            super().push_debug_group(label)
