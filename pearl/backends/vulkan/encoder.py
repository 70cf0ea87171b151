"""Commands outside passes, in call order."""

from pearl.api import Rect
from pearl.backends.vulkan import attachments, transfers
from pearl.backends.vulkan.bind_groups import BindGroups
from pearl.backends.vulkan.lost_index_offset import LostIndexOffsetPass, loses_index_offset
from pearl.backends.vulkan.native import ffi, lib
from pearl.backends.vulkan.queue import Fence, Queue
from pearl.backends.vulkan.render_pass import VulkanRenderPass
from pearl.backends.vulkan.resources import STAGING, Buffer, Texture, View
from pearl.backends.vulkan.timestamps import Timestamp
from pearl.backends.vulkan.utility import Mipmaps, PartialClears
from pearl.frontend.backend import Bytes, CommandEncoderBackend, PassTargets, TextureRegion


class VulkanCommandEncoder(CommandEncoderBackend):
    """wgpu's queue writes overtake recorded commands. So once there are any, a write is staged and copied."""

    def __init__(
        self, queue: Queue, bind_groups: BindGroups, partial_clears: PartialClears, mipmaps: Mipmaps
    ) -> None:
        self._queue = queue
        self._bind_groups = bind_groups
        self._partial_clears = partial_clears
        self._mipmaps = mipmaps
        self._pass_type = (
            LostIndexOffsetPass if loses_index_offset(queue.context.adapter.info) else VulkanRenderPass
        )

    def begin_pass(self, targets: PassTargets) -> VulkanRenderPass:
        if targets.area != (0, 0, targets.width, targets.height):
            targets = self._partial_clears.carry_out(targets)
        return self._pass_type(self._queue, self._bind_groups, targets)

    def write_buffer(self, buffer: Buffer, offset: int, data: Bytes) -> None:
        if self._queue.is_recording:
            with transfers.scratch(self._queue, STAGING, len(data), data) as staging:
                self.copy_buffer(staging, 0, buffer, offset, len(data))
        else:
            lib.wgpuQueueWriteBuffer(
                self._queue.native, buffer.native, offset, ffi.from_buffer(data), len(data)
            )
            self._queue.context.expect_valid("writing a buffer")

    def copy_buffer(self, source: Buffer, source_offset: int, target: Buffer, offset: int, size: int) -> None:
        lib.wgpuCommandEncoderCopyBufferToBuffer(
            self._queue.commands(), source.native, source_offset, target.native, offset, size
        )

    def read_buffer(self, buffer: Buffer, offset: int, size: int) -> Bytes:
        return transfers.read_buffer(self._queue, buffer, offset, size)

    def write_texture(self, region: TextureRegion, data: Bytes) -> None:
        write = transfers.write_texture if self._queue.is_recording else transfers.write_texture_early
        write(self._queue, region, data)

    def copy_buffer_to_texture(self, buffer: Buffer, offset: int, region: TextureRegion) -> None:
        transfers.from_buffer(self._queue, buffer, offset, region)

    def copy_texture_to_buffer(self, region: TextureRegion, buffer: Buffer, offset: int) -> None:
        transfers.to_buffer(self._queue, region, buffer, offset)

    def copy_texture(self, source: TextureRegion, target: TextureRegion) -> None:
        transfers.copy_texture(self._queue, source, target)

    def read_texture(self, region: TextureRegion) -> Bytes:
        return transfers.read_texture(self._queue, region)

    def generate_mipmaps(self, texture: Texture) -> None:
        self._mipmaps.generate(texture)

    def resolve(self, source: View, target: View) -> None:
        attachments.resolve(self._queue, source, target)

    def clear_stencil(self, view: View, area: Rect, value: int) -> None:
        targets = attachments.alone("clear stencil", view)
        if area == targets.area:
            attachments.clear_stencil(self._queue, targets, value)
        else:
            self._partial_clears.clear_stencil(targets._replace(area=area), value)

    def submit(self) -> Fence:
        return self._queue.submit()

    def wait(self, fence: Fence, timeout: float | None) -> bool:
        return self._queue.wait(fence, timeout)

    def write_timestamp(self) -> Timestamp:
        return Timestamp(self._queue)

    def read_timestamp(self, timestamp: Timestamp) -> int:
        return timestamp.nanoseconds(self._queue)

    def push_debug_group(self, label: str) -> None:
        self._queue.push_debug_group(label)

    def pop_debug_group(self) -> None:
        self._queue.pop_debug_group()
