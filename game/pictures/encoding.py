"""Turns pictures into the bytes of an image file."""

import io
from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from PIL import Image

from game.errors import InputError
from game.pictures.options import MAX_SIDE, Options
from game.pictures.png import encode_png

FRAME_MILLISECONDS = 50

_FORMATS = MappingProxyType(
    {".png": "PNG", ".apng": "PNG", ".webp": "WEBP", ".gif": "GIF", ".jpg": "JPEG", ".jpeg": "JPEG"}
)
_LONGEST_SIDES = MappingProxyType({"WEBP": 16_383, "JPEG": 65_500})
_SETTINGS: MappingProxyType[str, dict[str, Any]] = MappingProxyType(
    {
        "PNG": {"compress_level": 2},
        "WEBP": {"lossless": True},
        "GIF": {"disposal": 2},
        "JPEG": {"quality": 92, "subsampling": 0},
    }
)


def format_of(path: Path | str, options: Options) -> str:
    """The image format that a file, or a bare ending, asks for. Raises if it cannot hold the picture."""
    format = _FORMATS.get((path.suffix if isinstance(path, Path) else path).lower())
    if format is None:
        raise InputError(f"{path}: the name must end in one of {', '.join(_FORMATS)}")
    if format == "JPEG" and (options["transparent"] or options["orbit"]):
        raise InputError(f"{path}: a JPEG can be neither transparent nor animated. Use .png, .webp or .gif.")
    _check_size(options["size"], format, f"{path}: a")
    return format


def _check_size(size: tuple[int, int], format: str, opening: str) -> None:
    if max(size) > (longest := _LONGEST_SIDES.get(format, MAX_SIDE)):
        raise InputError(f"{opening} {format} is at most {longest:,} pixels a side. Use .png.")


def encode(frames: Sequence[Image.Image], format: str) -> bytes:
    """One RGB or RGBA picture, or a looping animation of several."""
    first, *rest = frames
    _check_size(first.size, format, "A")  # A size that follows from a scale is not known any sooner.
    if format == "PNG" and not rest:
        return encode_png(first)
    animation = {"save_all": True, "append_images": rest, "duration": FRAME_MILLISECONDS, "loop": 0}
    file = io.BytesIO()
    first.save(file, format, **_SETTINGS[format], **(animation if rest else {}))
    return file.getvalue()
