"""Resource packs and data packs, stacked one over another.

A resource id here names a whole file, as in the game: `minecraft:textures/block/stone.png`.
The namespace may be left out.
"""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Literal, Self, TypeAlias, TypeVar

from game.assets.launcher import launcher_folders, newest_installed_jar, with_indexed_fonts
from game.assets.old_packs import with_todays_names
from game.assets.pack_files import open_pack_files
from game.assets.pack_layout import why_it_supplies_nothing
from game.assets.pack_metadata import NEWEST_FORMAT, IdPattern, active_overlays, id_pattern
from game.assets.resources import Json, Pixels, Resource, reference
from game.assets.skin_folders import SkinFolder, holds_skins
from game.errors import InputError
from game.world.packs import PackFiles

_log = logging.getLogger(__name__)

T = TypeVar("T")
Side: TypeAlias = Literal["assets", "data"]
"""The folder that makes a pack a resource pack, or a data pack. A jar has both."""


class Faults:
    """The broken files met so far. Each costs only itself, and is told of once."""

    def __init__(self, *, quiet: bool = False) -> None:
        self.messages: list[str] = []
        self._quiet = quiet
        self._lock = threading.Lock()

    @contextmanager
    def forgiven(self) -> Iterator[None]:
        """Ends the body, and no more, at an `InputError`."""
        try:
            yield
        except InputError as error:
            with self._lock:
                if str(error) not in self.messages:
                    self.messages.append(str(error))
                    if not self._quiet:
                        _log.warning("%s. The file is left out.", error)


def _open_files(path: str | PathLike[str], *, copy_zips: bool = False) -> PackFiles:
    location = newest_installed_jar() if path == "installed" else Path(path).expanduser()
    if holds_skins(location):
        return SkinFolder(location)
    return with_todays_names(with_indexed_fonts(open_pack_files(location, copy_zips=copy_zips), location))


class Pack:
    """One pack's resources, with its overlays applied."""

    def __init__(self, files: PackFiles, side: Side = "assets", faults: Faults | None = None) -> None:
        self.name = files.name
        self.files = files
        self.roots = [f"{side}/"]
        self._filters: list[IdPattern] = []
        if files.has("pack.mcmeta"):
            with (faults or Faults()).forgiven(), self._read("pack.mcmeta").parsing() as metadata:
                newest = NEWEST_FORMAT if side == "assets" else None
                self.roots[:0] = (f"{folder}/{side}/" for folder in active_overlays(metadata, newest))
                self._filters = [*map(id_pattern, metadata.get("filter", {}).get("block", ()))]

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        """Opens a folder, zip or jar, or the launcher's newest jar for the word `installed`."""
        return cls(_open_files(path))

    def has(self, resource_id: str) -> bool:
        """Whether this pack holds the resource."""
        return self._locate(resource_id) is not None

    def find(self, resource_id: str) -> Resource | None:
        """The resource, or None if this pack lacks it."""
        path = self._locate(resource_id)
        return None if path is None else self._read(path)

    def hides(self, resource_id: str) -> bool:
        """Whether this pack's `filter` takes the resource out of the packs below it."""
        return any(matches(resource_id) for matches in self._filters)

    def ids(self, folder: str = "") -> list[str]:
        """The sorted ids, in every namespace, whose path starts with `folder`, such as `shaders/`."""
        found = set()
        for path in self.files.paths():
            for root in filter(path.startswith, self.roots):
                namespace, _, rest = path.removeprefix(root).partition("/")
                if rest and rest.startswith(folder):
                    found.add(f"{namespace}:{rest}")
        return sorted(found)

    def _locate(self, resource_id: str) -> str | None:
        try:
            path = reference(resource_id).replace(":", "/")
        except ValueError as error:
            raise InputError(f"{self.name}: {error}") from None
        return next((root + path for root in self.roots if self.files.has(root + path)), None)

    def _read(self, path: str) -> Resource:
        return Resource(f"{self.name}/{path}", self.files.read(path))


class PackStack:
    """Packs in the order given, later over earlier, all over a base. Safe to read from threads."""

    def __init__(
        self, files: Iterable[PackFiles], base: PackFiles, faults: Faults, side: Side = "assets"
    ) -> None:
        self.faults = faults
        self.user_packs = tuple(Pack(each, side, faults) for each in files)[::-1]
        """The packs that were given, topmost first."""
        self.packs = (*self.user_packs, Pack(base, side, faults))
        """Every pack, topmost first."""
        self.pictures: dict[str, Pixels] = {}
        """By id, the textures that come from no pack, such as a world's maps."""

    @classmethod
    def open(
        cls,
        paths: Iterable[str | PathLike[str]],
        base: PackFiles,
        faults: Faults | None = None,
        *,
        copy_zips: bool = False,
    ) -> Self:
        """Opens the packs as `Pack.open` does, and warns of any that is of no use.

        `installed` brings the launcher's cache of players' skins too.
        """
        paths = list(paths)
        if "installed" in paths:
            caches = (folder / "assets/skins" for folder in launcher_folders())
            paths[:0] = [each for each in caches if holds_skins(each)]
        stack = cls((_open_files(path, copy_zips=copy_zips) for path in paths), base, faults or Faults())
        for pack in stack.user_packs:
            if reason := why_it_supplies_nothing(pack.files, pack.roots):
                _log.warning("%s supplies nothing: %s.", pack.name, reason)
        return stack

    def read(self, parse: Callable[[Resource], T], *resource_ids: str) -> T | None:
        """`parse` of the topmost file that is not broken, or None. A broken one is one that raises `InputError`.

        Several ids are one resource's names in different versions of the game, the preferred one first.
        """
        for pack, resource_id in self.holders(*resource_ids):
            with self.faults.forgiven():
                if resource := pack.find(resource_id):
                    return parse(resource)
        return None

    def holders(self, *resource_ids: str) -> Iterator[tuple[Pack, str]]:
        """Each pack that has any of the ids, topmost first, with the first of them that it has."""
        for pack in self.packs:
            if held := next(filter(pack.has, resource_ids), None):
                yield pack, held
            resource_ids = tuple(each for each in resource_ids if not pack.hides(each))

    def locate(self, *resource_ids: str) -> tuple[Pack, str] | None:
        """The first of `holders`."""
        return next(self.holders(*resource_ids), None)

    def find(self, *resource_ids: str) -> Resource | None:
        """The topmost file, whatever is in it. Prefer `read`, which goes on past a broken one."""
        return self.read(lambda resource: resource, *resource_ids)

    def find_all(self, resource_id: str) -> Iterator[Resource]:
        """The resource from each pack that has it, topmost first."""
        for pack, _ in self.holders(resource_id):
            with self.faults.forgiven():
                yield from filter(None, [pack.find(resource_id)])

    def json(self, *resource_ids: str) -> Json | None:
        """What `read` finds, as a JSON object."""
        return self.read(Resource.json, *resource_ids)

    def image(self, *resource_ids: str) -> Pixels | None:
        """What `read` finds, as RGBA texels."""
        return self.read(Resource.image, *resource_ids)

    def close(self) -> None:
        """Closes the packs' archives."""
        for pack in self.packs:
            pack.files.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
