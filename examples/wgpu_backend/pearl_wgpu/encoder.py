"""Writes, copies and reads. Each command is submitted at once, which keeps them all in call order."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import wgpu

from pearl.api import CompareOp, DepthStencilState, Rect, RenderPipeline, StencilFace, StencilOp, StencilState
from pearl.frontend.backend import (
    Attachment,
    Bytes,
    CommandEncoderBackend,
    PassTargets,
    ShaderProgram,
    TextureRegion,
    clear_by_drawing,
)
from pearl_wgpu.pipeline import Pipeline
from pearl_wgpu.render_pass import RenderPass
from pearl_wgpu.resources import Buffer, View

WRITE_STENCIL = DepthStencilState(
    CompareOp.ALWAYS_PASS, write=False, stencil=StencilState(StencilFace(on_pass=StencilOp.REPLACE))
)


class Encoder(CommandEncoderBackend):
    def __init__(self, device: wgpu.GPUDevice) -> None:
        self.device, self.queue = device, device.queue

    @contextmanager
    def commands(self) -> Iterator[wgpu.GPUCommandEncoder]:
        commands = self.device.create_command_encoder()
        yield commands
        self.queue.submit([commands.finish()])

    def begin_pass(self, targets: PassTargets) -> RenderPass:
        label, colors, depth, width, height, area = targets
        if area != (0, 0, width, height):
            colors = tuple(self.clear_area(color, area) for color in colors)
            depth = depth and self.clear_area(depth, area)
        return RenderPass(self.device, label, colors, depth, area)

    def clear_area(self, attachment: Attachment, area: Rect) -> Attachment:
        """WebGPU clears whole attachments only, so a part is drawn over, in a pass of its own."""
        kept = attachment._replace(clear=None)
        if attachment.clear is not None:
            self.cover(kept, area, *clear_by_drawing(kept.format, attachment.clear))
        return kept

    def clear_stencil(self, view: View, area: Rect, value: int) -> None:
        kept = Attachment(view, view.texture.spec.format, None)
        pipeline, program, data = clear_by_drawing(kept.format, [0])
        self.cover(kept, area, replace(pipeline, depth_stencil=WRITE_STENCIL), program, data, value)

    def cover(
        self,
        kept: Attachment,
        area: Rect,
        pipeline: RenderPipeline,
        program: ShaderProgram,
        data: Bytes,
        reference: int = 0,
    ) -> None:
        colors, depth = ((), kept) if kept.format.is_depth else ((kept,), None)
        block = Buffer(self.device.create_buffer_with_data(data=data, usage="UNIFORM"))
        render_pass = RenderPass(self.device, "clear", colors, depth, area)
        render_pass.set_pipeline(Pipeline(self.device, pipeline, program))
        render_pass.set_viewport(area)  # Lavapipe's scissor alone lets some samples through.
        render_pass.set_stencil_reference(reference)
        render_pass.bind_uniform_buffer(0, block, 0, len(data))
        render_pass.draw(3, 1, 0, 0)
        render_pass.end()

    def resolve(self, source: View, target: View) -> None:
        color = {
            "view": source.attached,
            "resolve_target": target.attached,
            "load_op": "load",
            "store_op": "store",
        }
        with self.commands() as commands:
            commands.begin_render_pass(color_attachments=[color]).end()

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
