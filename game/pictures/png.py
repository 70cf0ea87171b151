"""A still PNG, in an eighth of Pillow's time and about as many bytes.

Pillow tries every filter on every row, which costs nearly as much as drawing a structure.
One filter suits block art.
"""

import struct
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGB, _RGBA = 2, 6
_LESS_THE_PIXEL_TO_THE_LEFT = 1
_PIXELS_AT_ONCE = 1 << 16


def encode_png(picture: Image.Image) -> bytes:
    """The file of an RGB or RGBA picture."""
    width, height = picture.size
    header = struct.pack(">IIBB3x", width, height, 8, _RGBA if picture.mode == "RGBA" else _RGB)
    compressor = isal_zlib.compressobj(2)
    with ThreadPoolExecutor(1, "png") as second_core:
        each = second_core.map if width * height > _PIXELS_AT_ONCE else map
        parts = list(each(compressor.compress, _filtered_strips(picture)))
    data = (_chunk(b"IDAT", part) for part in (*parts, compressor.flush()) if part)
    return b"".join([_SIGNATURE, _chunk(b"IHDR", header), *data, _chunk(b"IEND", b"")])


def _filtered_strips(picture: Image.Image) -> Iterator[memoryview]:
    (width, height), channels = picture.size, len(picture.mode)
    step = -(-_PIXELS_AT_ONCE // width)
    for top in range(0, height, step):
        strip = picture if step >= height else picture.crop((0, top, width, min(top + step, height)))
        rows = np.asarray(strip).reshape(strip.height, -1)
        filtered = np.empty((len(rows), 1 + width * channels), np.uint8)
        filtered[:, 0], filtered[:, 1 : 1 + channels] = _LESS_THE_PIXEL_TO_THE_LEFT, rows[:, :channels]
        np.subtract(rows[:, channels:], rows[:, :-channels], out=filtered[:, 1 + channels :])
        yield filtered.data


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + isal_zlib.crc32(kind + data).to_bytes(4)
