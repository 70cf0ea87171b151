"""Makes resources. WebGPU zeroes each new one, as Pearl asks."""

from collections.abc import Sequence
from functools import partial

import wgpu

from pearl.api import (
    AddressMode,
    BufferUsage,
    CompareOp,
    DeviceInfo,
    Rect,
    RenderPipeline,
    SamplerState,
    TextureShape,
    TextureUsage,
)
from pearl.frontend.backend import Bytes, DeviceBackend, Handle, ShaderProgram, TextureRegion, TextureSpec
from pearl_wgpu.encoder import Encoder
from pearl_wgpu.pipeline import Pipeline
from pearl_wgpu.resources import Buffer, Texture, View, round_up
from pearl_wgpu.tables import spelt, texture_format

ANY_BUFFER_USAGE = "COPY_SRC|COPY_DST|VERTEX|INDEX|UNIFORM|STORAGE|INDIRECT"


class Device(DeviceBackend):
    revision = 2
    encoder: Encoder

    def __init__(self, native: wgpu.GPUDevice, info: DeviceInfo) -> None:
        self.native = native
        self.info, self.encoder, self.surface = info, Encoder(native), None

    def create_buffer(self, label: str, usage: BufferUsage, size: int, data: Bytes | None) -> Buffer:
        # A uniform block is bound in whole vec4s, even at the buffer's end.
        buffer = Buffer(
            self.native.create_buffer(label=label, size=round_up(size, 16), usage=ANY_BUFFER_USAGE)
        )
        if BufferUsage.INDEX in usage:
            # Left to itself, wgpu zeroes a range at its first use, and aborts if that starts between words.
            with self.encoder.commands() as commands:
                commands.clear_buffer(buffer.native)
        if data is not None:
            self.encoder.write_buffer(buffer, 0, data)
        return buffer

    def create_mapped_buffer(self, label: str, usage: BufferUsage, memory: Bytes) -> Buffer:
        return self.create_buffer(label, usage, len(memory), None)._replace(memory=memory)

    def flush_mapped(self, buffer: Handle, offset: int, size: int) -> None:
        start, end = offset - offset % 4, round_up(offset + size, 4)
        self.encoder.write_buffer(buffer, start, buffer.memory[start:end])

    def create_texture(self, spec: TextureSpec, levels: Sequence[Bytes]) -> Texture:
        return self.create_shaped_texture(spec, levels, spec.plain_shape, 1)

    def create_shaped_texture(
        self, spec: TextureSpec, levels: Sequence[Bytes], shape: TextureShape, samples: int
    ) -> Texture:
        drawn_into = "|RENDER_ATTACHMENT" if TextureUsage.RENDER_ATTACHMENT in spec.usage else ""
        native = self.native.create_texture(
            label=spec.label,
            size=(spec.width, spec.height, spec.faces),
            dimension="3d" if shape is TextureShape.VOLUME else "2d",
            mip_level_count=spec.mip_levels,
            sample_count=samples,
            format=texture_format(spec.format),
            usage=f"COPY_SRC|COPY_DST|TEXTURE_BINDING{drawn_into}",
        )
        texture = Texture(native, spec, shape)
        for level, data in enumerate(levels):
            whole = Rect(0, 0, *spec.mip_size(level))
            for face, texels in enumerate(data.reshape(shape.mip_layers(spec.faces, level), -1)):
                self.encoder.write_texture(TextureRegion(texture, level, face, whole), texels)
        return texture

    def create_texture_view(self, texture: Texture, base_mip_level: int, mip_levels: int) -> View:
        return self.view(texture, mip_levels, base_mip_level=base_mip_level, dimension=spelt(texture.shape))

    def create_layer_view(self, texture: Texture, base_mip_level: int, mip_levels: int, layer: int) -> View:
        one_layer = {"dimension": "2d", "base_array_layer": layer, "array_layer_count": 1}
        return self.view(texture, mip_levels, base_mip_level=base_mip_level, **one_layer)

    def view(self, texture: Texture, mip_levels: int, **fields: object) -> View:
        """A sampler must not see the stencil, and an attachment must have a single level."""
        format, create = texture.spec.format, partial(texture.native.create_view, **fields)
        depth_alone = {"format": "depth32float", "aspect": "depth-only"} if format.has_stencil else {}
        sampled = create(mip_level_count=mip_levels, **depth_alone)
        too_wide = format.bits == 32 and not self.info.float32_filterable
        filterable = not (format.is_depth or format.is_integer or too_wide)
        return View(sampled, create(mip_level_count=1), texture, filterable)

    def create_sampler(self, state: SamplerState) -> wgpu.GPUSampler:
        return self.create_full_sampler(state, AddressMode.CLAMP_TO_EDGE, None)

    def create_full_sampler(
        self, state: SamplerState, address_w: AddressMode, compare: CompareOp | None
    ) -> wgpu.GPUSampler:
        return self.native.create_sampler(
            address_mode_u=spelt(state.address_u),
            address_mode_v=spelt(state.address_v),
            address_mode_w=spelt(address_w),
            compare=compare and spelt(compare),
            min_filter=spelt(state.min_filter),
            mag_filter=spelt(state.mag_filter),
            mipmap_filter="linear" if state.mipmaps else "nearest",
            lod_max_clamp=32 if state.mipmaps else 0.25,  # At 0, the minifying filter would never be used.
            max_anisotropy=state.max_anisotropy,
        )

    def create_pipeline(self, pipeline: RenderPipeline, program: ShaderProgram) -> Pipeline:
        return Pipeline(self.native, pipeline, program)

    def release(self, handle: Handle) -> None:
        """wgpu-py frees the small things when they are collected."""
        if isinstance(handle, Buffer | Texture):
            handle.native.destroy()

    def debug_messages(self) -> list[str]:
        """wgpu-py raises its complaints instead."""
        return []

    def close(self) -> None:
        self.native.destroy()
