"""Finds which version of the game a pack's shaders were written for.

What a pack declares is a start and no more: real ones claim every format up to 1000, or give a data pack's.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from types import MappingProxyType
from typing import NamedTuple, Self

import pearl
from game.assets.pack_metadata import NEWEST_FORMAT, formats_of
from game.assets.packs import Pack
from game.assets.resources import Json, Resource
from game.errors import InputError
from pearl.api import Glsl, GlslOutline

SHADER_SUFFIXES = (".vsh", ".fsh", ".glsl")


class Version(IntEnum):
    """The versions of the game whose shaders differ, by their resource pack formats."""

    TOO_OLD = 0
    V1_21_6 = 63
    V1_21_9 = 69
    V1_21_11 = 75
    V26_1 = 84
    V26_2 = 88
    V26_3 = NEWEST_FORMAT

    def __str__(self) -> str:
        return self.name[1:].replace("_", ".")

    @classmethod
    def of(cls, format: int) -> "Version":
        """The newest that a pack of this format is for."""
        return list(cls)[bisect_right(list(cls), max(format, 0)) - 1]


class Renamed(NamedTuple):
    """A core shader's name until a version, in the pipelines whose locations end with `pipeline`."""

    name: str
    old_name: str
    until: Version
    pipeline: str = ""


RENAMED = (
    Renamed("clouds", "rendertype_clouds", Version.V26_3),
    Renamed("text", "rendertype_text_see_through", Version.V26_2, "text_see_through"),
    Renamed("text", "rendertype_text", Version.V26_2),
    Renamed("item", "rendertype_item_entity_translucent_cull", Version.V26_1),
    Renamed("block", "rendertype_translucent_moving_block", Version.V26_1, "translucent_block"),
)

_OLD_RELEASES = MappingProxyType(
    {7: "1.17", 8: "1.18", 9: "1.19", 12: "1.19.3", 13: "1.19.4", 15: "1.20", 18: "1.20.2", 22: "1.20.3"}
    | {32: "1.20.5", 34: "1.21", 42: "1.21.2", 46: "1.21.4", 55: "1.21.5"}
)
_BLOCK_INCLUDES = ("dynamictransforms.glsl", "chunksection.glsl", "globals.glsl")


@dataclass(frozen=True)
class PackShaders:
    """A pack's shader files, by their ids, and the version that they are for."""

    pack: Pack
    outlines: Mapping[str, GlslOutline]
    version: Version
    release: str
    """The version, as a message names it."""

    @classmethod
    def read(cls, pack: Pack) -> Self:
        """Outline every shader of a pack."""
        outlines = {}
        for id in pack.ids("shaders/"):
            with suppress(InputError):  # Whatever reads the file will say so.
                if id.endswith(SHADER_SUFFIXES) and (file := pack.find(id)):
                    outlines[id] = pearl.outline_glsl(Glsl(file.text(), file.source))
        formats, name = _declared(pack)
        version = _version(outlines, formats)
        if version is Version.TOO_OLD and not name:
            known = _OLD_RELEASES.get(formats[-1]) if formats else None
            name = known or "1.21.5 or earlier"
        return cls(pack, outlines, version, name or str(version))

    def mentions(self, word: str) -> bool:
        """Whether any of its files has the word, in its code or in a directive."""
        return _mention(self.outlines.values(), word)


def _declared(pack: Pack) -> tuple[range, str]:
    """The formats that a pack claims, if any, and the name of a client jar's version."""

    def read(name: str) -> Json:
        return Resource(name, pack.files.read(name)).json() if pack.files.has(name) else {}

    with suppress(InputError, AttributeError, LookupError, TypeError, ValueError):
        if jar := read("version.json"):
            format = jar.get("pack_version", 0)
            if isinstance(format, dict):
                format = format.get("resource_major", format.get("resource", 0))
            return range(format, format + bool(format)), str(jar["id"])
        formats = formats_of(read("pack.mcmeta")["pack"], "supported_formats")
        return range(formats.start, min(formats.stop, max(formats.start, NEWEST_FORMAT) + 1)), ""
    return range(0), ""


def _version(outlines: Mapping[str, GlslOutline], formats: range) -> Version:
    if formats and formats.start > Version.V26_2:
        return Version.V26_3
    files = outlines.values()
    directives = {each.name for file in files for each in file.directives}
    variables = [each for file in files for each in file.variables]
    kinds = {each.kind for each in variables}
    is_located = all(each.has_location for each in variables if each.kind in ("in", "out"))
    is_too_old = bool(formats) and formats[-1] < Version.V1_21_6
    has_marks_of_today = "include" in directives or any(each.has_location for each in variables)
    if "moj_import" not in directives and is_located and (has_marks_of_today or not is_too_old):
        return Version.V26_3
    has_blocks = "block" in kinds or any(_mention(files, name) for name in _BLOCK_INCLUDES)
    if not has_blocks and (is_too_old or "loose" in kinds):
        return Version.TOO_OLD
    return _older_version(outlines, formats or range(NEWEST_FORMAT))


def _older_version(outlines: Mapping[str, GlslOutline], formats: range) -> Version:
    """The newest version that the pack claims and that its files agree with."""

    def core(name: str) -> list[GlslOutline]:
        ids = (f"minecraft:shaders/core/{name}{suffix}" for suffix in SHADER_SUFFIXES)
        return [outlines[id] for id in ids if id in outlines]

    format = min(max(formats[-1], Version.V1_21_6), Version.V26_2)
    for each in RENAMED:
        if core(each.old_name) and not core(each.name) and formats.start < each.until:
            format = min(format, each.until - 1)
    terrain = core("terrain")
    if any(_mention(terrain, word) for word in ("chunksection.glsl", "ChunkSection", "ChunkPosition")):
        format = max(format, Version.V1_21_11)
    elif any(
        _mention(terrain, word) for word in ("dynamictransforms.glsl", "DynamicTransforms", "ModelOffset")
    ):
        format = min(format, Version.V1_21_11 - 1)
    if _mention(outlines.values(), "OutSize") and any(
        each.name == "Position" for id in outlines if "/post/" in id for each in outlines[id].variables
    ):
        format = min(format, Version.V1_21_9 - 1)
    return Version.of(format)


def _mention(files: Iterable[GlslOutline], word: str) -> bool:
    return any(word in file.words or any(word in each.text for each in file.directives) for file in files)
