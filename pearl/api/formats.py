"""How texels, vertex attributes and indices are laid out in memory."""

import re
from enum import Enum, auto

import numpy as np

_NUMPY_KINDS = {"UNORM": "u", "SNORM": "i", "UINT": "u", "SINT": "i", "FLOAT": "f"}


class GpuFormat(Enum):
    """Channels, bits a channel and kind of number, for textures and vertex attributes alike.

    `channels` counts them, `dtype` is one channel's numpy type, and `size` is the bytes of one element.
    Three-channel formats of 8 or 16 bits exist only to be refused in favour of `padded`.

    An `is_srgb` format is UNORM whose colour a shader reads and writes as linear light. Of a format that
    `has_stencil`, reads and samplers give the depth alone, which is what `size` and `dtype` describe.
    """

    R8_UNORM = auto()
    RG8_UNORM = auto()
    RGB8_UNORM = auto()
    RGBA8_UNORM = auto()
    R8_SNORM = auto()
    RG8_SNORM = auto()
    RGB8_SNORM = auto()
    RGBA8_SNORM = auto()
    R8_UINT = auto()
    RG8_UINT = auto()
    RGB8_UINT = auto()
    RGBA8_UINT = auto()
    R8_SINT = auto()
    RG8_SINT = auto()
    RGB8_SINT = auto()
    RGBA8_SINT = auto()
    R16_UNORM = auto()
    RG16_UNORM = auto()
    RGB16_UNORM = auto()
    RGBA16_UNORM = auto()
    R16_SNORM = auto()
    RG16_SNORM = auto()
    RGB16_SNORM = auto()
    RGBA16_SNORM = auto()
    R16_UINT = auto()
    RG16_UINT = auto()
    RGB16_UINT = auto()
    RGBA16_UINT = auto()
    R16_SINT = auto()
    RG16_SINT = auto()
    RGB16_SINT = auto()
    RGBA16_SINT = auto()
    R16_FLOAT = auto()
    RG16_FLOAT = auto()
    RGB16_FLOAT = auto()
    RGBA16_FLOAT = auto()
    R32_UINT = auto()
    RG32_UINT = auto()
    RGB32_UINT = auto()
    RGBA32_UINT = auto()
    R32_SINT = auto()
    RG32_SINT = auto()
    RGB32_SINT = auto()
    RGBA32_SINT = auto()
    R32_FLOAT = auto()
    RG32_FLOAT = auto()
    RGB32_FLOAT = auto()
    RGBA32_FLOAT = auto()
    D32_FLOAT = auto()
    D32_FLOAT_S8_UINT = auto()
    RGB8_SRGB = auto()
    RGBA8_SRGB = auto()

    def __init__(self, _value: int) -> None:
        letters, kind, *stencil = self.name.split("_")
        self.is_srgb, self.has_stencil = kind == "SRGB", bool(stencil)
        self.kind = "UNORM" if self.is_srgb else kind
        channels, bits, _ = re.split(r"(\d+)", letters)
        self.channels = len(channels)
        self.bits = int(bits)
        self.size = self.channels * self.bits // 8
        self.dtype: np.dtype[np.generic] = np.dtype(f"<{_NUMPY_KINDS[self.kind]}{self.bits // 8}")
        self.is_depth = channels == "D"
        self.is_integer = self.kind in ("UINT", "SINT")
        self.is_normalized = self.kind in ("UNORM", "SNORM")

    @property
    def padded(self) -> "GpuFormat":
        """The four-channel format with the same numbers."""
        return GpuFormat.RGBA8_SRGB if self.is_srgb else GpuFormat[f"RGBA{self.bits}_{self.kind}"]

    @property
    def feature(self) -> str | None:
        """The flag of `DeviceFeatures` that a texture of this format needs, if it needs one."""
        return "srgb_formats" if self.is_srgb else "stencil" if self.has_stencil else None

    @property
    def is_vertex_format(self) -> bool:
        """Whether a vertex attribute can have this format on every backend."""
        return not (self.is_depth or self.is_srgb) and (self.channels != 3 or self.bits == 32)

    @property
    def is_texture_format(self) -> bool:
        """Whether a texture can have this format on every device that has its `feature`."""
        return self.channels != 3 and not (self.bits == 16 and self.is_normalized)

    @property
    def is_renderable(self) -> bool:
        """Whether such a device can draw into it, and, but for depth and sRGB, read it as a texel buffer."""
        return self.is_texture_format and self.kind != "SNORM"


class IndexType(Enum):
    """The width of an index. `size` is in bytes."""

    SHORT = 2
    INT = 4

    def __init__(self, size: int) -> None:
        self.size = size
        self.dtype: np.dtype[np.unsignedinteger] = np.dtype(f"<u{size}")

    @staticmethod
    def least(vertex_count: int) -> "IndexType":
        """The narrowest type that can number so many vertices."""
        return IndexType.SHORT if vertex_count <= 0xFFFF else IndexType.INT


class PrimitiveTopology(Enum):
    """How vertices join into primitives.

    QUADS, LINES (quads that the vertex shader widens) and TRIANGLE_FAN reach the driver as lists of
    triangles, so they are drawn with the toolkit's sequential indices. In the two strips, and only there,
    the largest value of the index type starts a new strip.
    """

    LINES = auto()
    DEBUG_LINES = auto()
    DEBUG_LINE_STRIP = auto()
    POINTS = auto()
    TRIANGLES = auto()
    TRIANGLE_STRIP = auto()
    TRIANGLE_FAN = auto()
    QUADS = auto()

    @property
    def needs_indices(self) -> bool:
        """Whether only an index buffer can turn this topology into triangles."""
        return self in (PrimitiveTopology.LINES, PrimitiveTopology.TRIANGLE_FAN, PrimitiveTopology.QUADS)

    @property
    def is_strip(self) -> bool:
        """Whether each vertex continues the primitive before it."""
        return self in (PrimitiveTopology.DEBUG_LINE_STRIP, PrimitiveTopology.TRIANGLE_STRIP)
