"""The data packs in a world's `datapacks` folder, be the world a folder or a zip."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from game.errors import InputError
from game.world.formats.faults import reading
from game.world.formats.limits import MAX_CHUNK_BYTES
from game.world.formats.storage import Storage, zip_within

_MAX_DEPTH = 16


class StoredPack:
    """A pack in a folder of a storage, as `PackFiles`."""

    def __init__(self, storage: Storage, root: PurePosixPath) -> None:
        self.name = storage.describe(root)
        self._storage = storage
        self._root = root

    def has(self, path: str) -> bool:
        file = self._root / path
        return file.name in self._storage.names(file.parent)

    def read(self, path: str) -> bytes:
        with reading(f"{self.name}/{path}"):
            return self._storage.read(self._root / path, 0, MAX_CHUNK_BYTES)

    def paths(self) -> Iterable[str]:
        return (file.relative_to(self._root).as_posix() for file in self._below(self._root, _MAX_DEPTH))

    def close(self) -> None:
        pass

    def _below(self, folder: PurePosixPath, depth: int) -> Iterator[PurePosixPath]:
        for name in self._storage.names(folder) if depth else ():
            yield from list(self._below(folder / name, depth - 1)) or [folder / name]


def open_data_packs(
    storage: Storage, folder: PurePosixPath, enabled: Sequence[str], disabled: Sequence[str]
) -> tuple[StoredPack, ...]:
    """In the order of level.dat's list. As in the game, one that neither list names is switched on, at the top."""
    present = {f"file/{name}": folder / name for name in storage.names(folder)}
    packs = []
    for key in dict.fromkeys([*enabled, *(key for key in present if key not in disabled)]):
        if path := present.get(key):
            try:
                with reading(f"{storage.describe(path)} is skipped"):
                    is_zip = path.suffix.lower() == ".zip" and not storage.names(path)
                    place = (zip_within(storage, path), PurePosixPath()) if is_zip else (storage, path)
                    packs.append(StoredPack(*place))
            except InputError as error:
                logging.getLogger(__name__).warning("%s", error)
    return tuple(pack for pack in packs if pack.has("pack.mcmeta"))
