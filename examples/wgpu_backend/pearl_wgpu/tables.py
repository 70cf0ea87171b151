"""Pearl's enums in WebGPU's spelling."""

from enum import Enum

from pearl.api import AddressMode, BlendFactor, CompareOp, GpuFormat, PrimitiveTopology, TextureShape

# Every other topology reaches a backend as a list of triangles.
TOPOLOGIES = {
    PrimitiveTopology.POINTS: "point-list",
    PrimitiveTopology.DEBUG_LINES: "line-list",
    PrimitiveTopology.DEBUG_LINE_STRIP: "line-strip",
    PrimitiveTopology.TRIANGLE_STRIP: "triangle-strip",
}
IRREGULAR: dict[Enum, str] = {
    AddressMode.MIRRORED_REPEAT: "mirror-repeat",
    BlendFactor.SRC_COLOR: "src",
    BlendFactor.ONE_MINUS_SRC_COLOR: "one-minus-src",
    BlendFactor.DST_COLOR: "dst",
    BlendFactor.ONE_MINUS_DST_COLOR: "one-minus-dst",
    BlendFactor.SRC_ALPHA_SATURATE: "src-alpha-saturated",
    CompareOp.NEVER_PASS: "never",
    CompareOp.LESS_THAN: "less",
    CompareOp.LESS_THAN_OR_EQUAL: "less-equal",
    CompareOp.GREATER_THAN: "greater",
    CompareOp.GREATER_THAN_OR_EQUAL: "greater-equal",
    CompareOp.ALWAYS_PASS: "always",
    GpuFormat.D32_FLOAT: "depth32float",
    GpuFormat.D32_FLOAT_S8_UINT: "depth32float-stencil8",
    GpuFormat.RGBA8_SRGB: "rgba8unorm-srgb",
    TextureShape.FLAT: "2d",
    TextureShape.ARRAY: "2d-array",
    TextureShape.VOLUME: "3d",
}


def spelt(member: Enum) -> str:
    """CLAMP_TO_EDGE is clamp-to-edge."""
    return IRREGULAR.get(member) or member.name.lower().replace("_", "-")


def texture_format(format: GpuFormat) -> str:
    """RGBA8_UNORM is rgba8unorm."""
    return IRREGULAR.get(format) or format.name.lower().replace("_", "")


def vertex_format(format: GpuFormat) -> str:
    """RGBA8_UNORM is unorm8x4."""
    return f"{format.kind.lower()}{format.bits}" + (f"x{format.channels}" if format.channels > 1 else "")
