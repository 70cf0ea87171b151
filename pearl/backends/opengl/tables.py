"""Pearl's enums as OpenGL's numbers."""

from types import MappingProxyType
from typing import NamedTuple

from pearl.api import (
    AddressMode,
    BlendFactor,
    BlendOp,
    CompareOp,
    FilterMode,
    GpuFormat,
    PrimitiveTopology,
    StencilOp,
)

TOPOLOGIES = MappingProxyType(
    {
        PrimitiveTopology.POINTS: 0,
        PrimitiveTopology.DEBUG_LINES: 1,
        PrimitiveTopology.DEBUG_LINE_STRIP: 3,
        PrimitiveTopology.TRIANGLES: 4,
        PrimitiveTopology.TRIANGLE_FAN: 4,
        PrimitiveTopology.QUADS: 4,
        PrimitiveTopology.LINES: 4,
        PrimitiveTopology.TRIANGLE_STRIP: 5,
    }
)

COMPARE_OPS = MappingProxyType(
    {
        CompareOp.NEVER_PASS: 0x0200,
        CompareOp.LESS_THAN: 0x0201,
        CompareOp.EQUAL: 0x0202,
        CompareOp.LESS_THAN_OR_EQUAL: 0x0203,
        CompareOp.GREATER_THAN: 0x0204,
        CompareOp.NOT_EQUAL: 0x0205,
        CompareOp.GREATER_THAN_OR_EQUAL: 0x0206,
        CompareOp.ALWAYS_PASS: 0x0207,
    }
)

STENCIL_OPS = MappingProxyType(
    {
        StencilOp.KEEP: 0x1E00,
        StencilOp.ZERO: 0,
        StencilOp.REPLACE: 0x1E01,
        StencilOp.INVERT: 0x150A,
        StencilOp.INCREMENT_CLAMP: 0x1E02,
        StencilOp.DECREMENT_CLAMP: 0x1E03,
        StencilOp.INCREMENT_WRAP: 0x8507,
        StencilOp.DECREMENT_WRAP: 0x8508,
    }
)

BLEND_FACTORS = MappingProxyType(
    {
        BlendFactor.ZERO: 0,
        BlendFactor.ONE: 1,
        BlendFactor.SRC_COLOR: 0x0300,
        BlendFactor.ONE_MINUS_SRC_COLOR: 0x0301,
        BlendFactor.SRC_ALPHA: 0x0302,
        BlendFactor.ONE_MINUS_SRC_ALPHA: 0x0303,
        BlendFactor.DST_ALPHA: 0x0304,
        BlendFactor.ONE_MINUS_DST_ALPHA: 0x0305,
        BlendFactor.DST_COLOR: 0x0306,
        BlendFactor.ONE_MINUS_DST_COLOR: 0x0307,
        BlendFactor.SRC_ALPHA_SATURATE: 0x0308,
    }
)

BLEND_OPS = MappingProxyType(
    {
        BlendOp.ADD: 0x8006,
        BlendOp.MIN: 0x8007,
        BlendOp.MAX: 0x8008,
        BlendOp.SUBTRACT: 0x800A,
        BlendOp.REVERSE_SUBTRACT: 0x800B,
    }
)

ADDRESS_MODES = MappingProxyType(
    {AddressMode.REPEAT: 0x2901, AddressMode.CLAMP_TO_EDGE: 0x812F, AddressMode.MIRRORED_REPEAT: 0x8370}
)
FILTERS = MappingProxyType({FilterMode.NEAREST: 0x2600, FilterMode.LINEAR: 0x2601})
MIPMAP_FILTERS = MappingProxyType({FilterMode.NEAREST: 0x2702, FilterMode.LINEAR: 0x2703})

# By numpy's letter and size.
NUMBER_TYPES = MappingProxyType(
    {
        ("i", 1): 0x1400,
        ("u", 1): 0x1401,
        ("i", 2): 0x1402,
        ("u", 2): 0x1403,
        ("i", 4): 0x1404,
        ("u", 4): 0x1405,
        ("f", 4): 0x1406,
        ("f", 2): 0x140B,
    }
)

# Each row is for one, two and four channels.
_CHANNEL_COUNTS = (1, 2, 4)
_CHANNELS = (0x1903, 0x8227, 0x1908)
_INTEGER_CHANNELS = (0x8D94, 0x8228, 0x8D99)
_INTERNAL_FORMATS = MappingProxyType(
    {
        (8, "UNORM"): (0x8229, 0x822B, 0x8058),
        (8, "SNORM"): (0x8F94, 0x8F95, 0x8F97),
        (8, "SINT"): (0x8231, 0x8237, 0x8D8E),
        (8, "UINT"): (0x8232, 0x8238, 0x8D7C),
        (16, "SINT"): (0x8233, 0x8239, 0x8D88),
        (16, "UINT"): (0x8234, 0x823A, 0x8D76),
        (16, "FLOAT"): (0x822D, 0x822F, 0x881A),
        (32, "SINT"): (0x8235, 0x823B, 0x8D82),
        (32, "UINT"): (0x8236, 0x823C, 0x8D70),
        (32, "FLOAT"): (0x822E, 0x8230, 0x8814),
    }
)
_DEPTH_COMPONENT, _DEPTH_COMPONENT32F, _DEPTH32F_STENCIL8, _SRGB8_ALPHA8 = 0x1902, 0x8CAC, 0x8CAD, 0x8C43


class TexelFormat(NamedTuple):
    """How the driver stores texels, and the channels and number type in which they travel."""

    internal: int
    channels: int
    type: int


def number_type(format: GpuFormat) -> int:
    """The type of one channel."""
    return NUMBER_TYPES[format.dtype.kind, format.dtype.itemsize]


def texel_format(format: GpuFormat) -> TexelFormat:
    """The three numbers of a texture format."""
    if format.is_depth:
        internal = _DEPTH32F_STENCIL8 if format.has_stencil else _DEPTH_COMPONENT32F
        return TexelFormat(internal, _DEPTH_COMPONENT, number_type(format))
    column = _CHANNEL_COUNTS.index(format.channels)
    channels = _INTEGER_CHANNELS if format.is_integer else _CHANNELS
    internal = _SRGB8_ALPHA8 if format.is_srgb else _INTERNAL_FORMATS[format.bits, format.kind][column]
    return TexelFormat(internal, channels[column], number_type(format))
