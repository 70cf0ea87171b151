"""The checks that data is a texture's texels: its kind of number, the order of its axes, and its size."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pearl.api import GpuFormat
from pearl.api.arguments import as_bytes, as_numbers, wrong_type
from pearl.api.rules import Rule
from pearl.frontend.backend import Bytes, TextureSpec


def check_writable(call: str, spec: TextureSpec) -> None:
    """Refuse to fill a depth texture from memory."""
    if spec.format.is_depth:
        raise Rule.DEPTH_WRITE.error(call, label=spec.label)


def texel_data(call: str, spec: TextureSpec, data: object, width: int, height: int, layers: int = 1) -> Bytes:
    """The bytes of `data`, which must be exactly the texels of so many layers of this size."""
    check_writable(call, spec)
    format, numbers = spec.format, as_numbers(call, data)
    packed = _is_packed(numbers.dtype, format)
    if not (packed or _is_channel(numbers.dtype, format)):
        raise Rule.TEXTURE_DATA_TYPE.error(
            call, dtype=numbers.dtype.name, label=spec.label, format=format.name, needed=format.dtype.name
        )
    if _axes_are_swapped(numbers, (layers, height, width), format.size // max(1, numbers.itemsize)):
        expected = f'{height} rows of {width} texels for "{spec.label}"'
        axes = "[layer, row, column, channel]" if layers > 1 else "[row, column, channel]"
        raise wrong_type(call, "data", numbers, expected, f"Index it by {axes}, or flatten it")
    if packed:
        numbers = numbers.view(numbers.dtype.newbyteorder("="))
    texels = width * height * layers
    raw, needed = as_bytes(call, numbers, packed=False), texels * format.size
    if len(raw) != needed:
        raise Rule.TEXTURE_DATA_SIZE.error(
            call, size=len(raw), texels=texels, label=spec.label, format=format.name, needed=needed
        )
    return raw


def _is_packed(dtype: np.dtype[Any], format: GpuFormat) -> bool:
    """Whether each number is the bytes of a whole texel of several channels, as 0xAABBGGRR is."""
    return dtype.kind in "iu" and format.channels > 1 and dtype.itemsize == format.size


def _is_channel(dtype: np.dtype[Any], format: GpuFormat) -> bool:
    """Whether each number is one channel or one raw byte. A record or a complex number holds several."""
    if dtype.names:
        return all(_is_channel(dtype[n].base, format) or _is_packed(dtype[n], format) for n in dtype.names)
    if dtype.itemsize == 1 or dtype.kind in "VS":
        return True
    size = dtype.itemsize // 2 if dtype.kind == "c" else dtype.itemsize
    return size == format.dtype.itemsize and (dtype.kind in "fc") == (format.kind == "FLOAT")


def _axes_are_swapped(numbers: NDArray[Any], extent: tuple[int, int, int], per_texel: int) -> bool:
    """Whether an array has the right axes in a wrong order. Axes that are merged or split do no harm."""
    given, wanted = ([side for side in shape if side > 1] for shape in (numbers.shape, (*extent, per_texel)))
    _, height, width = extent
    columns_of_bytes = [width, height * per_texel] if width != height and min(width, height) > 1 else None
    return given != wanted and (sorted(given) == sorted(wanted) or given == columns_of_bytes)
