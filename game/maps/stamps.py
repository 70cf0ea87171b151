"""Numbers that change when a chunk does, and when the packs do."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.assets.launcher import newest_installed_jar
from game.assets.pack_files import open_pack_files
from game.assets.skin_folders import SkinFolder, holds_skins
from game.builtin.scenes.catalogue import SCENES
from game.errors import InputError
from game.maps.ledger import Ledger
from game.maps.projection import Chunks
from game.progress import Progress
from game.world.box import Box, ChunkPos
from game.world.formats.region import Region
from game.world.formats.saved_dimension import SavedDimension
from game.world.packs import PackFiles
from game.world.world import World

STAMPED = np.dtype([("chunk", "<i4", (2,)), ("stamp", "<u8")])
Stamped = NDArray[np.void]

_CACHED_REGIONS = 256


class Survey:
    """The chunks of a world that lie in a box, region by region, with a stamp for each.

    A saved chunk's stamp follows its stored bytes and those of its entities. A region is only read for this if its
    files were written to since the ledger noted it. The chunks of any other source have stamps that stay.
    """

    def __init__(self, world: World, box: Box | None, ledger: Ledger, progress: Progress) -> None:
        self._ledger, self._box = ledger, box and box.grown(1)
        self._revisions: dict[ChunkPos, str] = {}
        self.in_region = lru_cache(_CACHED_REGIONS)(self._in_region)
        """The STAMPED rows of one of `regions`."""
        if isinstance(world.source, SavedDimension):
            self._read_save(world.source, progress)
        else:
            self._list(world.cropped(box.low, box.high) if box else world)

    @property
    def regions(self) -> Iterable[ChunkPos]:
        """Their coordinates."""
        return self._revisions

    def _read_save(self, save: SavedDimension, progress: Progress) -> None:
        regions = [
            each for each in save.regions.regions() if self._meets(np.array([each.position]), 512).any()
        ]
        for done, blocks in enumerate(regions, start=1):
            files = [blocks, *filter(None, [save.entity_regions.region_at(blocks.position)])]
            # Taken before the chunks are read, so that a save in between is seen by the next run.
            revision = self._revisions[blocks.position] = ", ".join(file.revision() for file in files)
            if self._ledger.region(blocks.position, revision) is None:
                rows = [(chunk, _stamp(chunk, _checksums(chunk, files))) for chunk in blocks.chunks()]
                self._ledger.note_region(blocks.position, revision, np.array(rows, STAMPED).tobytes())
            progress("Looking for changes", done, len(regions))

    def _list(self, world: World) -> None:
        regions = defaultdict(list)
        for x, z in world.chunk_positions() or ():
            regions[x >> 5, z >> 5].append(((x, z), _stamp((x, z), [])))
        for position, rows in regions.items():
            self._revisions[position] = "listed"
            self._ledger.note_region(position, "listed", np.array(rows, STAMPED).tobytes())

    def _in_region(self, position: ChunkPos) -> Stamped:
        rows = np.frombuffer(self._ledger.region(position, self._revisions[position]) or b"", STAMPED)
        return rows[self._meets(rows["chunk"], 16)]

    def _meets(self, squares: Chunks, side: int) -> NDArray[np.bool_]:
        """Whether each square of this many blocks a side has a part in the box."""
        if self._box is None:
            return np.ones(len(squares), np.bool_)
        low, high = np.floor_divide([self._box.low[::2], self._box.high[::2]], side)
        return np.asarray(((squares >= low) & (squares <= high)).all(axis=1))


def _checksums(chunk: ChunkPos, files: list[Region]) -> list[int]:
    return [file.checksum(chunk) for file in files if chunk in file]


def _stamp(chunk: ChunkPos, checksums: list[int]) -> int:
    """Well mixed, so that a sum of stamps changes with any of them."""
    return int.from_bytes(hashlib.blake2b(repr((chunk, checksums)).encode(), digest_size=8).digest())


def digest_of_inputs(source: str | None, world: World, packs: Iterable[str]) -> str:
    """Follows the contents of the packs, and all of the source but its saved chunks. None is a `World`."""
    digest = hashlib.sha256()
    for part in _parts(source, world, packs):
        digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()


def _parts(source: str | None, world: World, packs: Iterable[str]) -> Iterator[bytes]:
    if source is None:
        yield os.urandom(16)  # Nothing tells how it was edited.
    elif not world.is_saved:
        yield source.encode() if source in SCENES else _digest_of_file(Path(source))
    yield repr((world.dimension, world.settings.dimension_types)).encode()
    for files in world.settings.data_packs:
        yield from _contents(files)
    for pack in packs:
        path = newest_installed_jar() if pack == "installed" else Path(pack)
        with closing(SkinFolder(path) if holds_skins(path) else open_pack_files(path)) as files:
            yield from _contents(files) if path.is_dir() else [_digest_of_file(path)]


def _digest_of_file(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _contents(files: PackFiles) -> Iterator[bytes]:
    for path in sorted(files.paths()):
        if path == "pack.mcmeta" or not {"assets", "data"}.isdisjoint(path.split("/")[:2]):
            yield path.encode(errors="replace")
            try:
                yield files.read(path)
            except InputError:  # It is reported if the map needs it.
                yield b""
