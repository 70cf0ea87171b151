"""The files of a saved world, in a folder or in a zip. They are only ever opened for reading."""

from __future__ import annotations

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import Protocol

from game.world.formats.compression import check_size
from game.world.formats.faults import FormatError
from game.world.formats.limits import MAX_FILE_BYTES

_CACHED_MEMBERS = 16
"""Enough for the block and entity files of the regions around one camera."""
_SMALL_READ = 1 << 16
_ENCRYPTED = 1
_WORLD_FOLDERS = ("region", "entities", "dimensions")
_PICTURES = (".png", ".apng", ".webp", ".gif", ".jpg", ".jpeg")
"""People save these beside what they draw, which is no reason to read it again."""


class Storage(Protocol):
    """Paths are relative. Any thread may call these."""

    def names(self, folder: PurePosixPath) -> list[str]:
        """The sorted names of the files and folders in `folder`. Empty if it is no folder."""

    def read(self, path: PurePosixPath, start: int, size: int) -> bytes:
        """Up to `size` bytes of a file."""

    def revision(self, path: PurePosixPath) -> str:
        """Something that changes with a file, and costs less than reading it."""

    def has_changed(self) -> bool:
        """Whether anything that was listed or read would now come out differently."""

    def location(self, path: PurePosixPath) -> PurePosixPath:
        """The path with all the folders around it, whose names tell which dimension it is in."""

    def describe(self, path: PurePosixPath) -> str:
        """The file as a message should name it."""


class FolderStorage:
    """Opens a file anew for each read, so the game may go on saving to it."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._listings: dict[PurePosixPath, list[str]] = {}
        self._revisions: dict[PurePosixPath, str] = {}

    def names(self, folder: PurePosixPath) -> list[str]:
        names = self._list(folder)
        self._listings.setdefault(folder, names)
        return names

    def _list(self, folder: PurePosixPath) -> list[str]:
        try:
            return sorted(entry.name for entry in (self._root / folder).iterdir())
        except (FileNotFoundError, NotADirectoryError):
            return []
        except PermissionError:
            if not folder.name or (folder.name in _WORLD_FOLDERS and self._list(folder.parent)):
                raise
            return []  # Such as the `lost+found` of a server's disk.

    def read(self, path: PurePosixPath, start: int, size: int) -> bytes:
        if path not in self._revisions:
            self._revisions[path] = self.revision(path)
        with (self._root / path).open("rb") as file:
            file.seek(start)
            return file.read(size)

    def revision(self, path: PurePosixPath) -> str:
        status = (self._root / path).stat()
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"

    def has_changed(self) -> bool:
        try:
            return any(self.revision(path) != old for path, old in self._revisions.copy().items()) or any(
                not name.lower().endswith(_PICTURES)
                for folder, old in self._listings.copy().items()
                for name in set(old).symmetric_difference(self._list(folder))
            )
        except OSError:
            return True

    def location(self, path: PurePosixPath) -> PurePosixPath:
        return PurePosixPath(self._root.resolve().as_posix()) / path

    def describe(self, path: PurePosixPath) -> str:
        return str(self._root / path)


class ZipStorage:
    """A zip cannot seek within a member, so the last few are kept decompressed."""

    def __init__(self, path: Path, contents: bytes | None = None) -> None:
        self._path = path
        with _zip_faults():
            self._archive = zipfile.ZipFile(path if contents is None else io.BytesIO(contents))
        self._members = {
            PurePosixPath(member.filename.replace("\\", "/").lstrip("/")): member
            for member in self._archive.infolist()
        }
        if not all(map(_is_plainly_packed, self._members.values())):
            raise FormatError("the zip has a password or an unusual compression. Unzip it first")
        self._folders: dict[PurePosixPath, set[str]] = defaultdict(set)
        for member in self._members:
            for entry in member, *member.parents:
                if entry.name:
                    self._folders[entry.parent].add(entry.name)
        self._unpacked = lru_cache(_CACHED_MEMBERS)(partial(_unpack, self._archive))

    def names(self, folder: PurePosixPath) -> list[str]:
        return sorted(self._folders.get(folder, ()))

    def read(self, path: PurePosixPath, start: int, size: int) -> bytes:
        if path not in self._members:
            raise FormatError(f"the zip has no {path}")
        member, end = self._members[path], start + size
        data = _unpack(self._archive, member, end) if end <= _SMALL_READ else self._unpacked(member)
        return data[start:end]

    def revision(self, path: PurePosixPath) -> str:
        return f"{self._members[path].file_size} {self._members[path].CRC}"

    def has_changed(self) -> bool:
        return False  # Its list of members was read once. Whoever opened it watches the zip itself.

    def location(self, path: PurePosixPath) -> PurePosixPath:
        return path

    def describe(self, path: PurePosixPath) -> str:
        return str(self._path / path)


def zip_within(storage: Storage, path: PurePosixPath) -> ZipStorage:
    """A zip that is one of a storage's files. It is held in memory."""
    contents = storage.read(path, 0, MAX_FILE_BYTES + 1)
    check_size(len(contents), MAX_FILE_BYTES)
    return ZipStorage(Path(storage.describe(path)), contents)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int = MAX_FILE_BYTES) -> bytes:
    check_size(member.file_size, MAX_FILE_BYTES)
    with _zip_faults(), archive.open(member) as file:
        return file.read(min(size, member.file_size))


def _is_plainly_packed(member: zipfile.ZipInfo) -> bool:
    """zipfile cannot bound what the other methods unpack to."""
    return (
        member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        and not member.flag_bits & _ENCRYPTED
    )


@contextmanager
def _zip_faults() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, EOFError, RuntimeError) as error:
        raise FormatError(f"the zip is cut off or damaged ({error})") from error
