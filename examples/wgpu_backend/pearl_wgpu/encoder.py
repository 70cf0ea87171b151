"""Writes, copies and reads. Each command is submitted at once, which keeps them all in call order."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import wgpu

from pearl.frontend.backend import Attachment, Bytes, CommandEncoderBackend, PassTargets, TextureRegion
from pearl_wgpu.render_pass import RenderPass
from pearl_wgpu.resources import Buffer


class Encoder(CommandEncoderBackend):
    def __init__(self, device: wgpu.GPUDevice) -> None:
        self.device, self.queue = device, device.queue

    @contextmanager
    def commands(self) -> Iterator[wgpu.GPUCommandEncoder]:
        commands = self.device.create_command_encoder()
        yield commands
        self.queue.submit([commands.finish()])

    def begin_pass(self, targets: PassTargets) -> RenderPass:
        if targets.area != (0, 0, targets.width, targets.height):
            # WebGPU clears whole attachments only, so a part is written instead.
            targets = targets._replace(
                colors=tuple(self.clear_area(each, targets) for each in targets.colors)
            )
        return RenderPass(self.device, targets)

    def clear_area(self, color: Attachment, targets: PassTargets) -> Attachment:
        if color.clear is not None:
            texel = np.array(color.clear[: color.format.channels])
            if color.format.is_normalized:
                texel = np.rint(texel.clip(0, 1) * 255)
            texels = np.tile(texel.astype(color.format.dtype), targets.area.width * targets.area.height)
            region = TextureRegion(color.view.texture, color.view.base_mip_level, 0, targets.area)
            self.write_texture(region, texels.view(np.uint8))
        return color._replace(clear=None)

    def write_buffer(self, buffer: Buffer, offset: int, data: Bytes) -> None:
        self.queue.write_buffer(buffer.native, offset, data)

    def copy_buffer(self, source: Buffer, source_offset: int, target: Buffer, offset: int, size: int) -> None:
        with self.commands() as commands:
            commands.copy_buffer_to_buffer(source.native, source_offset, target.native, offset, size)

    def read_buffer(self, buffer: Buffer, offset: int, size: int) -> Bytes:
        return np.array(self.queue.read_buffer(buffer.native, offset, size), np.uint8)

    def write_texture(self, region: TextureRegion, data: Bytes) -> None:
        self.queue.write_texture(place(region), data, {"bytes_per_row": row_size(region)}, extent(region))

    def read_texture(self, region: TextureRegion) -> Bytes:
        texels = self.queue.read_texture(place(region), {"bytes_per_row": row_size(region)}, extent(region))
        return np.array(texels, np.uint8)[: row_size(region) * region.rect.height]

    def copy_texture(self, source: TextureRegion, target: TextureRegion) -> None:
        with self.commands() as commands:
            commands.copy_texture_to_texture(place(source), place(target), extent(source))

    # WebGPU's own copies need rows of 256 bytes, and Pearl's rows are tight, so these two go through the CPU.

    def copy_buffer_to_texture(self, buffer: Buffer, offset: int, region: TextureRegion) -> None:
        size = row_size(region) * region.rect.height
        self.write_texture(region, self.read_buffer(buffer, offset, size + -size % 4))

    def copy_texture_to_buffer(self, region: TextureRegion, buffer: Buffer, offset: int) -> None:
        self.write_buffer(buffer, offset, self.read_texture(region))

    def submit(self) -> object:
        """wgpu-py cannot wait with a timeout, so the waiting is done here, and a fence has always signalled."""
        self.queue.submit([])
        self.queue.on_submitted_work_done_sync()
        return object()

    def wait(self, fence: object, timeout: float | None) -> bool:
        return True


def place(region: TextureRegion) -> dict[str, Any]:
    origin = region.rect.x, region.rect.y, region.face
    return {"texture": region.texture.native, "mip_level": region.mip_level, "origin": origin}


def extent(region: TextureRegion) -> tuple[int, int, int]:
    return region.rect.width, region.rect.height, 1


def row_size(region: TextureRegion) -> int:
    return int(region.rect.width * region.texture.spec.format.size)
