"""A bundle as one of wgpu's, made for each depth format and number of samples that it meets."""

from pearl.api import GpuFormat, Rect
from pearl.backends.vulkan import tables
from pearl.backends.vulkan.bind_groups import BindGroups
from pearl.backends.vulkan.context import Context
from pearl.backends.vulkan.drawing import Commands, VulkanDrawing
from pearl.backends.vulkan.native import NULL, Pointer, Structs, lib
from pearl.backends.vulkan.resources import Buffer, Resource
from pearl.frontend.backend import Bundle

_RECORD_SIZE, _INDEXED_RECORD_SIZE = 16, 20


class CompiledBundle(Resource):
    """wgpu's bundle, which keeps all that it uses alive, and those of its pipelines that have a stencil state."""

    stencil_pipelines: set[Pointer]


def compile_bundle(
    context: Context, bind_groups: BindGroups, bundle: Bundle, depth_format: GpuFormat | None, samples: int
) -> CompiledBundle:
    """Record the calls."""
    structs = Structs()
    descriptor = structs.new(
        "RenderBundleEncoderDescriptor",
        label=structs.text(bundle.label),
        colorFormatCount=len(bundle.color_formats),
        colorFormats=structs.array(
            "TextureFormat", [tables.texture_format(each) for each in bundle.color_formats]
        ),
        depthStencilFormat=tables.texture_format(depth_format) if depth_format else 0,
        sampleCount=samples,
    )
    native = lib.wgpuDeviceCreateRenderBundleEncoder(context.device, descriptor)
    try:
        with bind_groups.held():
            bundle.replay(drawing := _BundleDrawing(native, bind_groups, depth_format, samples))
            finished = lib.wgpuRenderBundleEncoderFinish(native, NULL)
    finally:
        lib.wgpuRenderBundleEncoderRelease(native)
    compiled = CompiledBundle(context, finished, lib.wgpuRenderBundleRelease, f'bundle "{bundle.label}"')
    compiled.stencil_pipelines = drawing.stencil_pipelines
    return compiled


class _BundleDrawing(VulkanDrawing):
    """A bundle has no multi-draw, so each indirect record is a draw of its own."""

    def __init__(
        self, native: Pointer, bind_groups: BindGroups, depth_format: GpuFormat | None, samples: int
    ) -> None:
        commands = Commands.of("RenderBundleEncoder")._replace(set_pipeline=self._set_variant)
        super().__init__(commands, bind_groups, depth_format, samples)
        self._native = native
        self.stencil_pipelines: set[Pointer] = set()

    def _set_variant(self, encoder: Pointer, variant: Pointer) -> None:
        lib.wgpuRenderBundleEncoderSetPipeline(encoder, variant)
        if self._pipeline.has_stencil:
            self.stencil_pipelines.add(variant)

    def draw_indirect(self, buffer: Buffer, offset: int, draw_count: int) -> None:
        if self._settled or self._settle():
            for index in range(draw_count):
                start = offset + index * _RECORD_SIZE
                lib.wgpuRenderBundleEncoderDrawIndirect(self._native, buffer.native, start)

    def draw_indexed_indirect(self, buffer: Buffer, offset: int, draw_count: int) -> None:
        if self._settled or self._settle():
            for index in range(draw_count):
                start = offset + index * _INDEXED_RECORD_SIZE
                lib.wgpuRenderBundleEncoderDrawIndexedIndirect(self._native, buffer.native, start)

    def set_scissor(self, rect: Rect) -> None:
        raise AssertionError("A bundle has no scissor.")

    def end(self) -> None:
        pass
