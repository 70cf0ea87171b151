"""A folder of players' skins, or the launcher's cache of them, as a pack of the textures `pearl:skin/<name>`."""

import io
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np

from game.assets.resources import Pixels, Resource
from game.errors import InputError

MAX_SKIN_BYTES = 4 << 20

_FOLDER = "assets/pearl/textures/skin/"
_CACHE_FOLDER = re.compile("[0-9a-f]{2}|xx")
_SIDE = 64
# Areas are the left, top, right and bottom on a skin of `_SIDE` texels.
_HAT = (32, 0, 64, 16)
_FLESH = ((0, 0, 32, 16), (0, 16, 64, 32), (16, 48, 48, 64))
_LIMBS = (((0, 16), (16, 48)), ((40, 16), (32, 48)))
"""Where the right leg and arm are laid out, and where the left ones are."""
_LIMB_SIDES = ((4, 0, 8, 4), (8, 0, 12, 4), (0, 4, 12, 16), (12, 4, 16, 16))
"""The areas of a limb that are each flipped as one."""


def holds_skins(path: Path) -> bool:
    """Whether it is a folder of PNG files, or of the cache's folders, with nothing of a pack's in it."""
    entries = [each for each in path.glob("*") if not each.name.startswith(".")]
    if any(each.is_dir() and not _CACHE_FOLDER.fullmatch(each.name) for each in entries):
        return False
    has_any = any(each.is_dir() or each.suffix.lower() == ".png" for each in entries)
    return has_any and not (path / "pack.mcmeta").exists()


class SkinFolder:
    """A skin's name is that of its file, in lower case and without dashes, so that a UUID has one spelling."""

    def __init__(self, folder: Path) -> None:
        self.name = str(folder)
        self._folder = folder

    @cached_property
    def _files(self) -> dict[str, Path]:
        files = (*self._folder.glob("??/*"), *self._folder.glob("*.[pP][nN][gG]"))
        return {f"{_FOLDER}{each.stem.lower().replace('-', '')}.png": each for each in files}

    def has(self, path: str) -> bool:
        return path.startswith(_FOLDER) and path in self._files

    def read(self, path: str) -> bytes:
        from PIL import Image

        file, encoded = self._files[path], io.BytesIO()
        try:
            if file.stat().st_size > MAX_SKIN_BYTES:
                raise InputError(f"{file}: a skin is limited to {MAX_SKIN_BYTES >> 20} MB")
            pixels = Resource(str(file), file.read_bytes()).image()
        except OSError as error:
            raise InputError(f"{file}: {error.strerror}") from None
        height, width, _ = pixels.shape
        if width % _SIDE or width not in (height, 2 * height):
            raise InputError(f"{file}: a skin is 64x64 or 64x32, or a multiple, not {width}x{height}")
        Image.fromarray(_as_worn(pixels)).save(encoded, "PNG", compress_level=0)
        return encoded.getvalue()

    def paths(self) -> Iterable[str]:
        return self._files

    def close(self) -> None:
        pass


def _as_worn(stored: Pixels) -> Pixels:
    """Square, and with no holes in the flesh. A skin from before 1.8 is half as high, and has no left limbs."""
    height, width, _ = stored.shape
    skin, scale = np.zeros((width, width, 4), np.uint8), width // _SIDE
    skin[:height] = stored

    def area(left: int, top: int, right: int, bottom: int, origin: tuple[int, int] = (0, 0)) -> Pixels:
        u, v = origin
        return skin[(v + top) * scale : (v + bottom) * scale, (u + left) * scale : (u + right) * scale]

    if height < width:
        for right_limb, left_limb in _LIMBS:
            for side in _LIMB_SIDES:
                area(*side, left_limb)[:] = area(*side, right_limb)[:, ::-1]
        if (area(*_HAT)[..., 3] >= 128).all():  # Many were saved with no alpha, and mean no hat.
            area(*_HAT)[:] = 0
    for flesh in _FLESH:
        area(*flesh)[..., 3] = 255
    return skin
