"""The layout of one vertex buffer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pearl.api.arguments import aligned, instance, instances
from pearl.api.formats import GpuFormat
from pearl.api.rules import ALIGNMENT, MAX_VERTEX_STRIDE, Rule


@dataclass(frozen=True, slots=True)
class VertexFormatElement:
    """One attribute: the vertex shader's input of that name reads `format` at `offset` bytes."""

    name: str
    offset: int
    format: GpuFormat


@dataclass(frozen=True)
class VertexFormat:
    """Attributes that repeat every `stride` bytes, once a vertex or once an instance."""

    elements: tuple[VertexFormatElement, ...]
    stride: int
    per_instance: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "elements", instances("VertexFormat", "elements", self.elements, VertexFormatElement)
        )
        if self.stride % ALIGNMENT or not 0 < self.stride <= MAX_VERTEX_STRIDE:
            raise Rule.VERTEX_STRIDE.error("VertexFormat", stride=self.stride, limit=MAX_VERTEX_STRIDE)
        for element in self.elements:
            self._check(element)

    def _check(self, element: VertexFormatElement) -> None:
        name, offset = element.name, element.offset
        format = instance("VertexFormat", f'"{name}"', element.format, GpuFormat)
        if not format.is_vertex_format:
            padded = GpuFormat.RGBA8_UNORM if format.is_srgb else format.padded
            raise Rule.VERTEX_FORMAT.error("VertexFormat", name=name, format=format.name, padded=padded.name)
        alignment = min(ALIGNMENT, format.size)
        if offset % alignment or not 0 <= offset <= self.stride - format.size:
            raise Rule.VERTEX_ELEMENT_OFFSET.error(
                "VertexFormat",
                name=name,
                offset=offset,
                size=format.size,
                alignment=alignment,
                stride=self.stride,
            )

    @staticmethod
    def of(*, per_instance: bool = False, **attributes: GpuFormat) -> "VertexFormat":
        """Pack attributes in order, each on a four-byte boundary: `of(Position=GpuFormat.RGB32_FLOAT)`."""
        elements, offset = [], 0
        for name, format in attributes.items():
            elements.append(VertexFormatElement(name, offset, format))
            offset += aligned(instance("VertexFormat.of", f'"{name}"', format, GpuFormat).size)
        return VertexFormat(tuple(elements), offset, per_instance)

    @cached_property
    def dtype(self) -> np.dtype[np.void]:
        """The numpy record of one vertex. A one-channel attribute is a scalar field."""
        formats = (element.format for element in self.elements)
        return np.dtype(
            {
                "names": [element.name for element in self.elements],
                "formats": [(f.dtype, (f.channels,)) if f.channels > 1 else f.dtype for f in formats],
                "offsets": [element.offset for element in self.elements],
                "itemsize": self.stride,
            }
        )

    def __contains__(self, name: str) -> bool:
        return any(element.name == name for element in self.elements)
