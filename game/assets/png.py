"""Decodes a PNG as leniently as the game does, which ignores checksums and every chunk that is not the picture."""

from __future__ import annotations

import io
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CHUNK = struct.Struct(">I4s")
_HEADER = struct.Struct(">IIBBBBB")
_CHECKSUM_BYTES = 4
_MAX_CHUNKS = 1 << 17
_GREY, _RGB, _PALETTE = 0, 2, 3


class Header(NamedTuple):
    """The fields of the IHDR chunk."""

    width: int
    height: int
    depth: int
    color_type: int
    compression: int
    filter: int
    interlace: int


def read_header(data: bytes) -> Header:
    """Raises ValueError for anything but a PNG."""
    kind, body = next(_chunks(data), (b"", b""))
    if not data.startswith(_SIGNATURE) or kind != b"IHDR" or len(body) != _HEADER.size:
        raise ValueError("it does not start as one")
    return Header(*_HEADER.unpack(body))


def decode(data: bytes) -> NDArray[np.uint8]:
    """RGBA texels, whatever the colour type and depth. Raises what Pillow does for a damaged picture."""
    header, chunks = read_header(data), list(_chunks(data))
    colors = {kind: body for kind, body in chunks if kind in (b"PLTE", b"tRNS")}
    clear = colors.get(b"tRNS")
    if clear and header.color_type == _GREY and header.depth < 8:
        # Pillow scales such greys to 255, but not the one that is to be clear. A palette says the same.
        levels = np.arange(1 << header.depth)
        header = header._replace(color_type=_PALETTE)
        colors[b"PLTE"] = np.repeat(levels * 255 // levels[-1], 3).astype(np.uint8).tobytes()
        colors[b"tRNS"] = np.where(levels == int.from_bytes(clear), 0, 255).astype(np.uint8).tobytes()
    elif clear and header.color_type == _RGB and header.depth == 16:
        colors[b"tRNS"] = bytes(byte for high in clear[::2] for byte in (0, high))  # Pillow keeps high bytes.
    pixels = b"".join(body for kind, body in chunks if kind == b"IDAT")
    try:
        return _texels(header, colors, pixels)
    except OSError:
        # The compressed stream ends with a checksum of its own, which Pillow does not miss.
        return _texels(header, colors, pixels[:-_CHECKSUM_BYTES])


def _texels(header: Header, colors: dict[bytes, bytes], pixels: bytes) -> NDArray[np.uint8]:
    from PIL.PngImagePlugin import PngImageFile

    clean = (b"IHDR", _HEADER.pack(*header)), *sorted(colors.items()), (b"IDAT", pixels), (b"IEND", b"")
    image = PngImageFile(io.BytesIO(_SIGNATURE + b"".join(_packed(*chunk) for chunk in clean)))
    if image.mode != "I;16":
        return np.array(image.convert("RGBA"))
    # Pillow would clip 16-bit greys instead of scaling them.
    deep = np.asarray(image)
    grey, is_opaque = (deep >> 8).astype(np.uint8), deep != image.info.get("transparency", -1)
    return np.dstack((grey, grey, grey, is_opaque * np.uint8(255)))


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = len(_SIGNATURE)
    for _ in range(_MAX_CHUNKS):
        if at + _CHUNK.size > len(data):
            return
        length, kind = _CHUNK.unpack_from(data, at)
        if kind == b"IEND":
            return
        at += _CHUNK.size
        yield kind, data[at : at + length]
        at += length + _CHECKSUM_BYTES
    raise ValueError(f"it has more than the limit of {_MAX_CHUNKS:,} chunks")


def _packed(kind: bytes, body: bytes) -> bytes:
    return _CHUNK.pack(len(body), kind) + body + zlib.crc32(kind + body).to_bytes(_CHECKSUM_BYTES)
