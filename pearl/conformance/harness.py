"""The `gpu` fixture: short ways to make what a case needs, all closed when the case ends."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any, TypeVar

from numpy.typing import ArrayLike, NDArray

import pearl
from pearl.api import (
    BindGroupLayout,
    BufferUsage,
    CompiledRenderPipeline,
    Data,
    Glsl,
    GpuBuffer,
    GpuDevice,
    GpuFormat,
    GpuSampler,
    GpuTexture,
    GpuTextureView,
    RenderPipeline,
    TextureUsage,
    UniformType,
)
from pearl.api.resources import Closeable
from pearl.conformance.comparison import expect
from pearl.frontend.backend import GpuBackend

_Owned = TypeVar("_Owned", bound=Closeable)

# Odd and lopsided, so that a flip, a swap of the axes or padded rows cannot go unseen.
WIDTH, HEIGHT = 13, 7
GLSL_HEADER = "#version 330\n#extension GL_ARB_separate_shader_objects : require\n"
READ_BY_GPU = (
    BufferUsage.COPY_SRC
    | BufferUsage.VERTEX
    | BufferUsage.INDEX
    | BufferUsage.UNIFORM
    | BufferUsage.UNIFORM_TEXEL_BUFFER
    | BufferUsage.INDIRECT_PARAMETERS
)
# Pearl mirrors a buffer that could hold indices, and fills it by a readback. This leaves copies to the GPU.
COPIED = BufferUsage.COPY_SRC | BufferUsage.COPY_DST
SAMPLED = TextureUsage.COPY_SRC | TextureUsage.COPY_DST | TextureUsage.TEXTURE_BINDING


class Harness(Closeable):
    """One case's use of a device. What its methods make is closed for the case."""

    def __init__(
        self, device: GpuDevice, backend: str | GpuBackend, adapter: str | int | None = None
    ) -> None:
        self.device = device
        self.encoder = device.create_command_encoder()
        self._backend = backend
        self._adapter = adapter
        self._owned = ExitStack()

    def own(self, resource: _Owned) -> _Owned:
        """Close `resource` when the case ends."""
        self._owned.callback(resource.close)
        return resource

    def another(self, **options: Any) -> "Harness":
        """The harness of a new device of the same backend, made with these options of `create_device`."""
        device = self.own(
            pearl.create_device(self._backend, fallback=False, adapter=self._adapter, **options)
        )
        return self.own(Harness(device, self._backend, self._adapter))

    def buffer(
        self, content: Data | int, usage: BufferUsage = READ_BY_GPU | BufferUsage.COPY_DST
    ) -> GpuBuffer:
        """A buffer with this data, or of this many zero bytes. By default it has every use but mapping."""
        if isinstance(content, int):
            return self.own(self.device.create_buffer("case buffer", usage, content))
        return self.own(self.device.create_buffer("case buffer", usage, data=content))

    def texture(
        self,
        texels: NDArray[Any] | list[NDArray[Any]],
        format: GpuFormat = GpuFormat.RGBA8_UNORM,
        usage: TextureUsage = SAMPLED,
    ) -> GpuTexture:
        """A texture from [row, column, channel], or a cube from six of those. A list gives mip levels."""
        levels = texels if isinstance(texels, list) else [texels]
        height, width = levels[0].shape[-3:-1]
        if levels[0].ndim == 4:
            usage |= TextureUsage.CUBEMAP_COMPATIBLE
        return self.own(
            self.device.create_texture(
                "case texture", usage, format, width, height, mip_levels=len(levels), data=levels
            )
        )

    def target(
        self,
        format: GpuFormat = GpuFormat.RGBA8_UNORM,
        size: tuple[int, int] = (WIDTH, HEIGHT),
        mip_levels: int = 1,
    ) -> GpuTexture:
        """A new texture to sample, copy and, if its format allows, draw into. By default it is 13×7."""
        usage = SAMPLED | TextureUsage.RENDER_ATTACHMENT if format.is_renderable else SAMPLED
        return self.own(
            self.device.create_texture("case target", usage, format, *size, mip_levels=mip_levels)
        )

    def shaped(
        self,
        format: GpuFormat = GpuFormat.RGBA8_UNORM,
        usage: TextureUsage = SAMPLED,
        size: tuple[int, int] = (WIDTH, HEIGHT),
        **options: Any,
    ) -> GpuTexture:
        """A texture with these options of `create_texture`, such as `layers` or `samples`."""
        return self.own(self.device.create_texture("case texture", usage, format, *size, **options))

    def view(self, texture: GpuTexture, **options: Any) -> GpuTextureView:
        """A view with these options of `create_texture_view`."""
        return self.own(self.device.create_texture_view(texture, **options))

    def sampler(self, **state: Any) -> GpuSampler:
        """A sampler with these arguments of `create_sampler`: by default nearest and clamped."""
        return self.own(self.device.create_sampler(**state))

    def pipeline(
        self,
        vertex: str,
        fragment: str,
        uniforms: Mapping[str, UniformType | GpuFormat] | None = None,
        **fields: Any,
    ) -> CompiledRenderPipeline:
        """Compile two shaders, given without their `#version`, with these fields of `RenderPipeline`."""
        pipeline = RenderPipeline(
            "case pipeline",
            Glsl(GLSL_HEADER + vertex, "case vertex shader"),
            Glsl(GLSL_HEADER + fragment, "case fragment shader"),
            bind_group_layouts=[BindGroupLayout.of(**uniforms or {})],
            **fields,
        )
        return self.own(self.device.compile_pipeline(pipeline))

    def expect(
        self,
        texture: GpuTexture,
        expected: ArrayLike,
        tolerance: float = 0.0,
        *,
        mip_level: int = 0,
        face: int = 0,
    ) -> None:
        """Read a texture back, and compare it with [row, column, channel] values, row 0 first."""
        __tracebackhide__ = True
        expect(self.encoder.read_texture(texture, mip_level=mip_level, face=face), expected, tolerance)

    def close(self) -> None:
        self._owned.close()
