"""The built-in pack's files. Those in `data/` are stored, and the rest are generated when they are read."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from os import PathLike
from typing import TypeAlias

from game.assets.packs import Faults, PackStack
from game.assets.resources import Json, Pixels

Maker: TypeAlias = Callable[[], Pixels | Json | bytes]

_ROOT = "assets/minecraft/"
_SHELVES = (
    ("blockstates/", ".json", "blocks.catalogue", "BLOCK_STATES"),
    ("models/block/", ".json", "blocks.catalogue", "MODELS"),
    ("models/item/", ".json", "item_models", "MODELS"),
    ("font/", ".json", "art.font", "DEFINITIONS"),
    ("textures/block/", ".png", "art.blocks", "TEXTURES"),
    ("textures/block/", ".png.mcmeta", "art.animated", "METADATA"),
    ("textures/colormap/", ".png", "art.colormaps", "TEXTURES"),
    ("textures/environment/", ".png", "art.sky", "TEXTURES"),
    ("textures/font/", ".png", "art.font", "TEXTURES"),
    ("textures/item/", ".png", "art.items", "TEXTURES"),
    ("textures/map/decorations/", ".png", "art.markers", "TEXTURES"),
    ("textures/misc/", ".png", "art.effects", "MISCELLANY"),
    ("textures/particle/", ".png", "art.effects", "PARTICLES"),
    ("textures/trims/", ".png", "skins.trims", "TEXTURES"),
    ("atlases/armor_trims", ".json", "skins.trims", "ATLAS"),
    ("pearl/", ".json", "stored", "FILES"),
    ("textures/", ".png", "skins.catalogue", "TEXTURES"),
    ("textures/entity/", ".png", "skins.recipes", "TEXTURES"),
)
"""Folder, suffix, and the module and table that make such files. A module is imported only when needed."""


def open_packs(
    paths: Iterable[str | PathLike[str]] = (), faults: Faults | None = None, *, copy_zips: bool = False
) -> PackStack:
    """The user's packs over the built-in one."""
    return PackStack.open(paths, BuiltinFiles(), faults, copy_zips=copy_zips)


class BuiltinFiles:
    """The built-in pack as `PackFiles`."""

    name = "built-in pack"

    def has(self, path: str) -> bool:
        return _maker(path) is not None

    def read(self, path: str) -> bytes:
        maker = _maker(path)
        if maker is None:
            raise FileNotFoundError(path)
        content = maker()
        if isinstance(content, bytes):
            return content
        return json.dumps(content).encode() if isinstance(content, dict) else _png(content)

    def paths(self) -> Iterable[str]:
        for folder, suffix, module, table in _SHELVES:
            yield from (f"{_ROOT}{folder}{name}{suffix}" for name in _table(module, table))

    def close(self) -> None:
        pass


def _maker(path: str) -> Maker | None:
    for folder, suffix, module, table in _SHELVES:
        if path.startswith(_ROOT + folder) and path.endswith(suffix):
            name = path.removeprefix(_ROOT + folder).removesuffix(suffix)
            if maker := _table(module, table).get(name):
                return maker
    return None


@cache
def _table(module: str, table: str) -> Mapping[str, Maker]:
    makers: Mapping[str, Maker] = getattr(import_module(f"{__package__}.{module}"), table)
    return makers


def _png(pixels: Pixels) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=0)
    return file.getvalue()
