"""The files of one pack, in a folder or in a zip or jar. Nothing is read until it is asked for."""

from __future__ import annotations

import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Collection, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from game.errors import InputError
from game.world.packs import PackFiles

MAX_FILE_BYTES = 128 << 20

_MARKS = ("assets", "pack.mcmeta", "fabric.mod.json", "META-INF")
"""What lies in a pack's root. A mod's jar may have only the last two, and `data`."""
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


def open_pack_files(path: Path, *, copy_zips: bool = False) -> PackFiles:
    """Opens a folder, zip or jar. With `copy_zips`, an archive is read from a copy, and so may be rewritten."""
    if path.is_dir():
        return FolderFiles(path)
    if not path.exists():
        raise InputError(f"{path}: no such pack; give a folder, a zip, a client jar or 'installed'")
    return ZipFiles(path, from_a_copy=copy_zips)


def _not_a_pack(path: Path, names: Iterable[str]) -> InputError:
    for name in sorted(names):
        if name.rpartition("/")[2] == "manifest.json":
            return InputError(f"{path}: a pack for Bedrock Edition; Pearl reads only Java Edition's")
        if name.endswith(".zip"):
            return InputError(f"{path}: not a resource pack, but it may hold one: give {name}, on its own")
    return InputError(
        f"{path}: not a resource pack or a data pack: it has no assets folder and no pack.mcmeta"
    )


def _check_size(source: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{source}: files in a pack are limited to {MAX_FILE_BYTES >> 20} MB")


class FolderFiles:
    """A pack unpacked in a folder, or in the one folder inside it."""

    def __init__(self, folder: Path) -> None:
        root = self._find_root(folder)
        self.name = str(root)
        self._root = root.resolve()
        self._real_folders: dict[str, Path] = {}  # Resolving each path whole would cost more than reading it.

    @staticmethod
    def _find_root(folder: Path) -> Path:
        for depth in ("", "*/"):
            roots = {mark.parent for name in _MARKS for mark in folder.glob(depth + name)}
            roots.discard(folder / "__MACOSX")
            if len(roots) == 1:
                return roots.pop()
        if (folder / "data").is_dir() and not (folder / "level.dat").exists():
            return folder
        raise _not_a_pack(folder, (entry.name for entry in folder.glob("*")))

    def has(self, path: str) -> bool:
        # Unlike Path.is_file, this gives False for a name too long for the file system.
        return os.path.isfile(f"{self._root}/{path}")  # noqa: PTH113

    def read(self, path: str) -> bytes:
        source = f"{self.name}/{path}"
        folder, _, name = path.rpartition("/")
        if folder not in self._real_folders:
            self._real_folders[folder] = (self._root / folder).resolve()
        file = self._real_folders[folder] / name
        if not (file.resolve() if file.is_symlink() else file).is_relative_to(self._root):
            raise InputError(f"{source}: a link to a file outside the pack")
        try:
            _check_size(source, file.stat().st_size)
            return file.read_bytes()
        except OSError as error:
            raise InputError(f"{source}: {error.strerror}") from None

    def paths(self) -> Iterable[str]:
        for folder, subfolders, names in os.walk(self._root):
            # Most callers stop at the first asset, and a repository's hidden folders are large.
            subfolders[:] = sorted((s for s in subfolders if s[0] != "."), key=lambda s: (s != "assets", s))
            inside = Path(folder).relative_to(self._root)
            yield from ((inside / name).as_posix() for name in names)

    def close(self) -> None:
        pass


class ZipFiles:
    """A pack in a zip or client jar, perhaps with folders around it."""

    def __init__(self, path: Path, *, from_a_copy: bool = False) -> None:
        self.name = str(path)
        self._opened = ExitStack()
        try:
            self._archive = self._opened.enter_context(
                zipfile.ZipFile(self._copy(path) if from_a_copy else path)
            )
        except _ZIP_ERRORS as error:
            self.close()
            raise InputError(f"{path}: not a readable zip or jar, or cut off ({error})") from None
        # Some Windows tools store backslashes.
        members = {info.filename.replace("\\", "/").lstrip("/"): info for info in self._archive.infolist()}
        root = self._find_root(members)
        if root is None:
            self.close()
            raise _not_a_pack(path, members)
        self._members = {
            name.removeprefix(root): info
            for name, info in members.items()
            if name.startswith(root) and not name.endswith("/")
        }

    def _copy(self, path: Path) -> IO[bytes]:
        copy = self._opened.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        with path.open("rb") as original:
            shutil.copyfileobj(original, copy)
        return copy

    @staticmethod
    def _find_root(names: Collection[str]) -> str | None:
        """The shallowest folder that holds one of the marks."""
        if not {name.partition("/")[0] for name in names}.isdisjoint(_MARKS):
            return ""
        roots = set()
        for name in names:
            for mark in _MARKS:
                end = f"/{name}/".find(f"/{mark}/")
                if end >= 0 and not name.startswith("__MACOSX/"):
                    roots.add(name[:end])
        return min(roots, key=lambda root: (root.count("/"), root), default=None)

    def has(self, path: str) -> bool:
        return path in self._members

    def read(self, path: str) -> bytes:
        source, info = f"{self.name}/{path}", self._members[path]
        _check_size(source, info.file_size)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The game reads no other, and zipfile cannot bound what they unpack to.
            raise InputError(f"{source}: its compression is not supported; zip the pack again with Deflate")
        try:
            with self._archive.open(info) as member:
                return member.read(info.file_size)  # A bounded read: the declared size may be a lie.
        except _ZIP_ERRORS as error:
            raise InputError(f"{source}: cannot be unpacked: {error}") from None

    def paths(self) -> Iterable[str]:
        return self._members

    def close(self) -> None:
        self._opened.close()
