"""Pearl's enums as wgpu's."""

from collections.abc import Mapping
from enum import Flag
from typing import TypeVar

from pearl.api import (
    AddressMode,
    BlendFactor,
    BlendOp,
    BufferUsage,
    CompareOp,
    DeviceType,
    FilterMode,
    GpuFormat,
    IndexType,
    PresentMode,
    PrimitiveTopology,
    StencilOp,
    TextureShape,
    TextureUsage,
)
from pearl.backends.vulkan.native import lib
from pearl.frontend.backend import ScalarKind

_Usage = TypeVar("_Usage", bound=Flag)

BUFFER_USAGES = {
    BufferUsage.VERTEX: lib.WGPUBufferUsage_Vertex,
    BufferUsage.INDEX: lib.WGPUBufferUsage_Index,
    BufferUsage.UNIFORM: lib.WGPUBufferUsage_Uniform,
    BufferUsage.UNIFORM_TEXEL_BUFFER: lib.WGPUBufferUsage_Storage,
    BufferUsage.INDIRECT_PARAMETERS: lib.WGPUBufferUsage_Indirect,
}
TEXTURE_USAGES = {
    TextureUsage.COPY_SRC: lib.WGPUTextureUsage_CopySrc,
    TextureUsage.COPY_DST: lib.WGPUTextureUsage_CopyDst,
    TextureUsage.RENDER_ATTACHMENT: lib.WGPUTextureUsage_RenderAttachment,
}
ADDRESS_MODES = {
    AddressMode.REPEAT: lib.WGPUAddressMode_Repeat,
    AddressMode.CLAMP_TO_EDGE: lib.WGPUAddressMode_ClampToEdge,
    AddressMode.MIRRORED_REPEAT: lib.WGPUAddressMode_MirrorRepeat,
}
VIEW_DIMENSIONS = {
    TextureShape.FLAT: lib.WGPUTextureViewDimension_2D,
    TextureShape.CUBE: lib.WGPUTextureViewDimension_Cube,
    TextureShape.ARRAY: lib.WGPUTextureViewDimension_2DArray,
    TextureShape.VOLUME: lib.WGPUTextureViewDimension_3D,
}
STENCIL_OPS = {
    operation: getattr(lib, f"WGPUStencilOperation_{operation.name.title().replace('_', '')}")
    for operation in StencilOp
}
FILTERS = {FilterMode.NEAREST: lib.WGPUFilterMode_Nearest, FilterMode.LINEAR: lib.WGPUFilterMode_Linear}
INDEX_FORMATS = {IndexType.SHORT: lib.WGPUIndexFormat_Uint16, IndexType.INT: lib.WGPUIndexFormat_Uint32}
SAMPLE_TYPES = {
    ScalarKind.FLOAT: lib.WGPUTextureSampleType_Float,
    ScalarKind.SINT: lib.WGPUTextureSampleType_Sint,
    ScalarKind.UINT: lib.WGPUTextureSampleType_Uint,
}
TOPOLOGIES = {
    PrimitiveTopology.POINTS: lib.WGPUPrimitiveTopology_PointList,
    PrimitiveTopology.DEBUG_LINES: lib.WGPUPrimitiveTopology_LineList,
    PrimitiveTopology.DEBUG_LINE_STRIP: lib.WGPUPrimitiveTopology_LineStrip,
    PrimitiveTopology.LINES: lib.WGPUPrimitiveTopology_TriangleList,
    PrimitiveTopology.TRIANGLES: lib.WGPUPrimitiveTopology_TriangleList,
    PrimitiveTopology.TRIANGLE_FAN: lib.WGPUPrimitiveTopology_TriangleList,
    PrimitiveTopology.QUADS: lib.WGPUPrimitiveTopology_TriangleList,
    PrimitiveTopology.TRIANGLE_STRIP: lib.WGPUPrimitiveTopology_TriangleStrip,
}
COMPARE_OPS = {
    CompareOp.NEVER_PASS: lib.WGPUCompareFunction_Never,
    CompareOp.LESS_THAN: lib.WGPUCompareFunction_Less,
    CompareOp.EQUAL: lib.WGPUCompareFunction_Equal,
    CompareOp.LESS_THAN_OR_EQUAL: lib.WGPUCompareFunction_LessEqual,
    CompareOp.GREATER_THAN: lib.WGPUCompareFunction_Greater,
    CompareOp.NOT_EQUAL: lib.WGPUCompareFunction_NotEqual,
    CompareOp.GREATER_THAN_OR_EQUAL: lib.WGPUCompareFunction_GreaterEqual,
    CompareOp.ALWAYS_PASS: lib.WGPUCompareFunction_Always,
}
BLEND_FACTORS = {
    BlendFactor.ZERO: lib.WGPUBlendFactor_Zero,
    BlendFactor.ONE: lib.WGPUBlendFactor_One,
    BlendFactor.SRC_COLOR: lib.WGPUBlendFactor_Src,
    BlendFactor.ONE_MINUS_SRC_COLOR: lib.WGPUBlendFactor_OneMinusSrc,
    BlendFactor.DST_COLOR: lib.WGPUBlendFactor_Dst,
    BlendFactor.ONE_MINUS_DST_COLOR: lib.WGPUBlendFactor_OneMinusDst,
    BlendFactor.SRC_ALPHA: lib.WGPUBlendFactor_SrcAlpha,
    BlendFactor.ONE_MINUS_SRC_ALPHA: lib.WGPUBlendFactor_OneMinusSrcAlpha,
    BlendFactor.DST_ALPHA: lib.WGPUBlendFactor_DstAlpha,
    BlendFactor.ONE_MINUS_DST_ALPHA: lib.WGPUBlendFactor_OneMinusDstAlpha,
    BlendFactor.SRC_ALPHA_SATURATE: lib.WGPUBlendFactor_SrcAlphaSaturated,
}
BLEND_OPS = {
    BlendOp.ADD: lib.WGPUBlendOperation_Add,
    BlendOp.SUBTRACT: lib.WGPUBlendOperation_Subtract,
    BlendOp.REVERSE_SUBTRACT: lib.WGPUBlendOperation_ReverseSubtract,
    BlendOp.MIN: lib.WGPUBlendOperation_Min,
    BlendOp.MAX: lib.WGPUBlendOperation_Max,
}
PRESENT_MODES = {
    PresentMode.IMMEDIATE: lib.WGPUPresentMode_Immediate,
    PresentMode.MAILBOX: lib.WGPUPresentMode_Mailbox,
    PresentMode.FIFO: lib.WGPUPresentMode_Fifo,
    PresentMode.FIFO_RELAXED: lib.WGPUPresentMode_FifoRelaxed,
}
DEVICE_TYPES = {
    lib.WGPUAdapterType_DiscreteGPU: DeviceType.DISCRETE,
    lib.WGPUAdapterType_IntegratedGPU: DeviceType.INTEGRATED,
    lib.WGPUAdapterType_CPU: DeviceType.CPU,
}


def usage_bits(usage: _Usage, table: Mapping[_Usage, int]) -> int:
    """wgpu's bits for those of the flags that have any."""
    return sum(bit for flag, bit in table.items() if flag in usage)


def texture_format(format: GpuFormat) -> int:
    """wgpu spells RGBA8_UNORM as RGBA8Unorm."""
    layout = "Depth32" if format.is_depth else format.name.partition("_")[0]
    suffix = "Srgb" if format.is_srgb else "Stencil8" if format.has_stencil else ""
    return int(getattr(lib, f"WGPUTextureFormat_{layout}{format.kind.title()}{suffix}"))


def vertex_format(format: GpuFormat) -> int:
    """wgpu spells RGBA8_UNORM as Unorm8x4."""
    count = f"x{format.channels}" if format.channels > 1 else ""
    return int(getattr(lib, f"WGPUVertexFormat_{format.kind.title()}{format.bits}{count}"))
