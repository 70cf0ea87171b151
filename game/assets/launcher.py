"""Finds the client jar that the game's launcher installed, and the fonts that it keeps outside the jar."""

from __future__ import annotations

import os
import re
import sys
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from game.assets.resources import Resource
from game.errors import InputError
from game.world.packs import PackFiles

_FONT_FILE = re.compile(r"[^/]+/(textures/)?font/.+")
_HASH = re.compile("[0-9a-f]{40}")


def launcher_folders() -> list[Path]:
    """Where the launcher keeps the game on this system."""
    home = Path.home()
    if sys.platform == "win32":
        return [Path(os.environ.get("APPDATA", home / "AppData/Roaming")) / ".minecraft"]
    if sys.platform == "darwin":
        return [home / "Library/Application Support/minecraft"]
    return [home / ".minecraft", home / ".var/app/com.mojang.Minecraft/.minecraft"]


def newest_installed_jar() -> Path:
    """The client jar of the newest version installed. Jars without assets are passed over."""
    folders = [folder / "versions" for folder in launcher_folders()]
    jars = [(age, jar) for folder in folders for jar in folder.glob("*/*.jar") if (age := _recency(jar))]
    if not jars:
        searched = " or ".join(map(str, folders))
        raise InputError(f"installed: no client jar in {searched}; start the game once, or give a jar's path")
    return max(jars)[1]


def with_indexed_fonts(files: PackFiles, jar: Path) -> PackFiles:
    """A jar in a launcher's `versions` folder, with the fonts of its asset index. Anything else is unchanged."""
    if jar.suffix == ".jar" and jar.parent.parent.name == "versions":
        with suppress(
            OSError, InputError
        ):  # The launcher has not fetched them. Missing glyphs are warned of.
            return _WithObjects(files, _indexed_fonts(jar))
    return files


def _indexed_fonts(jar: Path) -> dict[str, Path]:
    assets = jar.parents[2] / "assets"
    with _read(jar.with_suffix(".json")).parsing() as version:
        if "assetIndex" not in version:  # A mod loader's copy of the jar.
            parent = Path(version["inheritsFrom"]).name
            version.update(_read(jar.parents[1] / parent / f"{parent}.json").json())
        index = assets / "indexes" / Path(f"{version['assetIndex']['id']}.json").name
    with _read(index).parsing() as listed:
        hashes = {
            name: each["hash"] for name, each in listed["objects"].items() if _FONT_FILE.fullmatch(name)
        }
        files = {
            name: assets / "objects" / each[:2] / each
            for name, each in hashes.items()
            if _HASH.fullmatch(each)
        }
    return {f"assets/{name}": file for name, file in files.items() if file.is_file()}


def _read(file: Path) -> Resource:
    return Resource(str(file), file.read_bytes())


class _WithObjects:
    """A pack's files, with some of the launcher's objects over them."""

    def __init__(self, files: PackFiles, objects: dict[str, Path]) -> None:
        self.name, self._files, self._objects = files.name, files, objects

    def has(self, path: str) -> bool:
        return path in self._objects or self._files.has(path)

    def read(self, path: str) -> bytes:
        if path not in self._objects:
            return self._files.read(path)
        try:
            return self._objects[path].read_bytes()
        except OSError as error:
            raise InputError(f"{self._objects[path]}: {error.strerror}") from None

    def paths(self) -> Iterable[str]:
        return {*self._files.paths(), *self._objects}

    def close(self) -> None:
        self._files.close()


def _recency(jar: Path) -> tuple[int, float] | None:
    """Orders jars by their data version, which those before 1.14 do not state, and then by date."""
    try:
        with zipfile.ZipFile(jar) as archive:
            names = archive.namelist()
            if not any(name.startswith("assets/minecraft/textures/") for name in names):
                return None
            version = archive.read("version.json") if "version.json" in names else b"{}"
        with Resource(str(jar), version).parsing() as facts:
            return int(facts.get("world_version", 0)), jar.stat().st_mtime
    except (zipfile.BadZipFile, OSError, InputError):
        return None
