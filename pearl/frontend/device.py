"""The validating device, over one backend's."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from pearl.api import (
    AddressMode,
    BufferUsage,
    CommandEncoder,
    CompareOp,
    CompiledRenderPipeline,
    Data,
    DeviceLostError,
    DeviceStatistics,
    DrawBundle,
    FilterMode,
    Glsl,
    GpuBuffer,
    GpuDevice,
    GpuFormat,
    GpuResource,
    GpuSampler,
    GpuSurface,
    GpuTexture,
    GpuTextureView,
    PreparedPipeline,
    RenderPass,
    RenderPipeline,
    SamplerState,
    ShaderSource,
    TextureShape,
    TextureUsage,
)
from pearl.api.rules import Rule
from pearl.frontend.arguments import integer
from pearl.frontend.backend import DeviceBackend
from pearl.frontend.buffers import create_buffer
from pearl.frontend.bundle_recording import record_bundle
from pearl.frontend.context import Context
from pearl.frontend.encoder import FrontendCommandEncoder
from pearl.frontend.pipelines import FrontendPipeline, FrontendPreparedPipeline, describe_glsl
from pearl.frontend.samplers import FrontendSampler
from pearl.frontend.surface import FrontendSurface
from pearl.frontend.texture_creation import Extent, create_texture
from pearl.frontend.textures import FrontendTexture, FrontendTextureView


class FrontendDevice(GpuDevice):
    """Checks every call and hands it to `backend`. Without `strict`, the checks at draw time are left out."""

    def __init__(self, backend: DeviceBackend, *, strict: bool = True) -> None:
        self.backend = backend
        self.strict = strict
        self.closed = False
        self._context = Context(backend, strict)
        self.info = self._context.info
        self._encoder = FrontendCommandEncoder(self._context)
        self._surface = None if backend.surface is None else FrontendSurface(self._context, backend.surface)

    @property
    def surface(self) -> GpuSurface:
        if self._surface is None:
            raise Rule.SURFACE_MISSING.error("surface", label=self.info.name)
        return self._surface

    @property
    def statistics(self) -> DeviceStatistics:
        return DeviceStatistics(
            self._context.draw_calls, self._context.render_passes, self._encoder.submit_count
        )

    def live_resources(self) -> list[GpuResource]:
        return [*self._context.live]

    @property
    def last_dropped(self) -> str | None:
        """The latest resource that was dropped while open, and so is no longer among the live ones."""
        return self._context.last_dropped

    def debug_messages(self) -> list[str]:
        self._context.enter("debug_messages")
        return self.backend.debug_messages()

    def create_command_encoder(self) -> CommandEncoder:
        self._context.enter("create_command_encoder")
        return self._encoder

    def create_buffer(
        self, label: str, usage: BufferUsage, size: int | None = None, *, data: Data | None = None
    ) -> GpuBuffer:
        return create_buffer(self._context, label, usage, size, data)

    def create_texture(
        self,
        label: str,
        usage: TextureUsage,
        format: GpuFormat,
        width: int,
        height: int,
        *,
        mip_levels: int = 1,
        data: Data | Sequence[Data] | None = None,
        layers: int | None = None,
        depth: int | None = None,
        samples: int = 1,
    ) -> GpuTexture:
        extent = Extent(width, height, layers, depth, samples)
        return create_texture(self._context, label, usage, format, extent, mip_levels, data)

    def create_texture_view(
        self,
        texture: GpuTexture,
        base_mip_level: int = 0,
        mip_levels: int | None = None,
        *,
        face: int | None = None,
        layer: int | None = None,
    ) -> GpuTextureView:
        call = "create_texture_view"
        self._context.enter(call)
        viewed = self._context.own(call, texture, FrontendTexture)
        base = integer(call, f'base_mip_level in "{viewed.label}"', base_mip_level, 0, viewed.mip_levels - 1)
        rest = viewed.mip_levels - base
        count = (
            rest
            if mip_levels is None
            else integer(call, f'mip_levels in "{viewed.label}"', mip_levels, 1, rest)
        )
        if face is None and layer is None:
            return FrontendTextureView(viewed, base, count)
        self._context.require(call, "layer_views")
        if viewed.shape not in (TextureShape.CUBE, TextureShape.ARRAY):
            raise Rule.TEXTURE_VIEW_LAYER.error(call, label=viewed.label, shape=viewed.shape.value)
        return FrontendTextureView(viewed, base, count, viewed.layer_at(call, base, (face or 0, layer or 0)))

    def create_sampler(
        self,
        address_u: AddressMode = AddressMode.CLAMP_TO_EDGE,
        address_v: AddressMode = AddressMode.CLAMP_TO_EDGE,
        min_filter: FilterMode = FilterMode.NEAREST,
        mag_filter: FilterMode = FilterMode.NEAREST,
        *,
        mipmaps: bool = False,
        max_anisotropy: int = 1,
        address_w: AddressMode = AddressMode.CLAMP_TO_EDGE,
        compare: CompareOp | None = None,
    ) -> GpuSampler:
        state = SamplerState(address_u, address_v, min_filter, mag_filter, mipmaps, max_anisotropy)
        return FrontendSampler(self._context, state, address_w, compare)

    def create_draw_bundle(self, label: str, draw: Callable[[RenderPass], object]) -> DrawBundle:
        return record_bundle(self._context, self._encoder.transient_memory, label, draw)

    def prepare_pipeline(
        self, pipeline: RenderPipeline, shader_source: ShaderSource | None = None
    ) -> FrontendPreparedPipeline:
        return FrontendPreparedPipeline(pipeline, shader_source, self.info)

    def compile_pipeline(
        self, pipeline: RenderPipeline | PreparedPipeline, shader_source: ShaderSource | None = None
    ) -> CompiledRenderPipeline:
        self._context.enter("compile_pipeline")
        if not isinstance(pipeline, FrontendPreparedPipeline):
            pipeline = FrontendPreparedPipeline(pipeline, shader_source, self.info)
        return FrontendPipeline(self._context, pipeline)

    def compile_glsl(
        self,
        vertex: str | Glsl,
        fragment: str | Glsl,
        *,
        shader_source: ShaderSource | None = None,
        per_instance: Iterable[str] = (),
        depth_zero_to_one: bool = False,
        **fields: Any,
    ) -> CompiledRenderPipeline:
        self._context.enter("compile_glsl")
        pipeline, plain = describe_glsl(vertex, fragment, fields, per_instance, depth_zero_to_one)
        return FrontendPipeline(
            self._context, FrontendPreparedPipeline(pipeline, shader_source, self.info, plain=plain)
        )

    def close(self) -> None:
        if not self.closed:
            self._context.enter("close")
            self.closed = True
            with suppress(DeviceLostError):
                self._encoder.close()
            self._context.close()

    def __repr__(self) -> str:
        return f'<{"closed " if self.closed else ""}{self.info.backend_name} device "{self.info.name}">'
