"""Writes, copies and reads. Each command is submitted at once, which keeps them all in call order."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import wgpu

from pearl.frontend.backend import (
    Attachment,
    Bytes,
    CommandEncoderBackend,
    PassTargets,
    TextureRegion,
    clear_by_drawing,
)
from pearl_wgpu.pipeline import Pipeline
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
            colors = tuple(self.clear_area(color, targets) for color in targets.colors)
            targets = targets._replace(
                colors=colors, depth=targets.depth and self.clear_area(targets.depth, targets)
            )
        return RenderPass(self.device, targets)

    def clear_area(self, attachment: Attachment, targets: PassTargets) -> Attachment:
        """WebGPU clears whole attachments only, so a part is drawn over, in a pass of its own."""
        kept = attachment._replace(clear=None)
        if attachment.clear is not None:
            pipeline, program, value = clear_by_drawing(kept.format, attachment.clear)
            colors, depth = ((), kept) if kept.format.is_depth else ((kept,), None)
            block = Buffer(self.device.create_buffer_with_data(data=value, usage="UNIFORM"))
            render_pass = RenderPass(self.device, targets._replace(colors=colors, depth=depth))
            render_pass.set_pipeline(Pipeline(self.device, pipeline, program))
            render_pass.bind_uniform_buffer(0, block, 0, len(value))
            render_pass.draw(3, 1, 0, 0)
            render_pass.end()
        return kept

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
