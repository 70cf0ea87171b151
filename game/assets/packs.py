"""Resource packs, stacked one over another.

A resource id here names a whole file, as in the game: `minecraft:textures/block/stone.png`.
The namespace may be left out.
"""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Self

from game.assets.launcher import newest_installed_jar
from game.assets.old_packs import with_todays_names
from game.assets.overlays import active_overlays
from game.assets.pack_files import PackFiles, open_pack_files
from game.assets.resources import Json, Pixels, Resource, reference
from game.errors import InputError

_log = logging.getLogger(__name__)


class Pack:
    """One pack's resources, with its overlays applied."""

    def __init__(self, files: PackFiles) -> None:
        self.name = files.name
        self._files = files
        self._roots = [*(f"{folder}/assets/" for folder in self._overlays()), "assets/"]

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        """Opens a folder, zip or jar, or the launcher's newest jar for the word `installed`."""
        location = newest_installed_jar() if path == "installed" else Path(path).expanduser()
        return cls(with_todays_names(open_pack_files(location)))

    def has(self, resource_id: str) -> bool:
        """Whether this pack holds the resource."""
        return self._locate(resource_id) is not None

    def find(self, resource_id: str) -> Resource | None:
        """The resource, or None if this pack lacks it."""
        path = self._locate(resource_id)
        return None if path is None else self._read(path)

    def ids(self, folder: str = "") -> list[str]:
        """The sorted ids, in every namespace, whose path starts with `folder`, such as `shaders/`."""
        found = set()
        for path in self._files.paths():
            for root in filter(path.startswith, self._roots):
                namespace, _, rest = path.removeprefix(root).partition("/")
                if rest and rest.startswith(folder):
                    found.add(f"{namespace}:{rest}")
        return sorted(found)

    def close(self) -> None:
        """Closes the pack's archive, if it has one."""
        self._files.close()

    def _locate(self, resource_id: str) -> str | None:
        try:
            path = reference(resource_id).replace(":", "/")
        except ValueError as error:
            raise InputError(f"{self.name}: {error}") from None
        return next((root + path for root in self._roots if self._files.has(root + path)), None)

    def _read(self, path: str) -> Resource:
        return Resource(f"{self.name}/{path}", self._files.read(path))

    def _overlays(self) -> list[str]:
        if not self._files.has("pack.mcmeta"):
            return []
        try:
            with self._read("pack.mcmeta").parsing() as metadata:
                return active_overlays(metadata)
        except InputError as error:
            _log.warning("%s. The pack is used without overlays.", error)
            return []


class PackStack:
    """Packs in the order given, later over earlier, all over a base. Safe to read from threads."""

    def __init__(self, paths: Iterable[str | PathLike[str]], base: PackFiles) -> None:
        self.user_packs = tuple(Pack.open(path) for path in paths)[::-1]
        """The packs that were given, topmost first."""
        self.packs = (*self.user_packs, Pack(base))
        """Every pack, topmost first."""

    def find(self, *resource_ids: str) -> Resource | None:
        """The resource from the topmost pack that has it, or None.

        Several ids are one resource's names in different versions of the game, the preferred one first.
        """
        found = self.locate(*resource_ids)
        return found[0].find(found[1]) if found else None

    def locate(self, *resource_ids: str) -> tuple[Pack, str] | None:
        """The topmost pack that has any of the ids, and the first of them that it has."""
        return next(((pack, each) for pack in self.packs for each in resource_ids if pack.has(each)), None)

    def find_all(self, resource_id: str) -> Iterator[Resource]:
        """The resource from each pack that has it, topmost first."""
        return filter(None, (pack.find(resource_id) for pack in self.packs))

    def json(self, *resource_ids: str) -> Json | None:
        """What `find` finds, as a JSON object."""
        resource = self.find(*resource_ids)
        return resource.json() if resource else None

    def image(self, *resource_ids: str) -> Pixels | None:
        """What `find` finds, as RGBA texels."""
        resource = self.find(*resource_ids)
        return resource.image() if resource else None

    def close(self) -> None:
        """Closes the packs' archives."""
        for pack in self.packs:
            pack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
