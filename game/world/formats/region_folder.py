"""A folder of region files, as a collection of chunks. Damage is skipped, with a warning."""

from __future__ import annotations

import itertools
import logging
import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TypeVar

from game.errors import InputError
from game.world.box import ChunkPos
from game.world.formats.faults import FormatError, reading
from game.world.formats.nbt import Compound
from game.world.formats.region import Region, region_position
from game.world.formats.storage import Storage
from game.world.middle import nearest_to_median

T = TypeVar("T")

_MAX_WARNINGS = 20
_CENTRAL_REGIONS = 16


def region_files(storage: Storage, folder: PurePosixPath) -> dict[ChunkPos, PurePosixPath]:
    """The region files in `folder`, which need not exist, by their coordinates."""
    return {at: folder / name for name in storage.names(folder) if (at := region_position(name))}


class RegionFolder(Collection[ChunkPos]):
    """The positions of its chunks. A region's header is read only once something is asked of that region."""

    def __init__(self, storage: Storage, files: Mapping[ChunkPos, PurePosixPath]) -> None:
        self._storage = storage
        self._files = files
        self._regions: dict[ChunkPos, Region | None] = {}
        self._warned: set[str] = set()
        self._lock = threading.RLock()

    def __contains__(self, chunk: object) -> bool:
        match chunk:
            case (int(x), int(z)):
                return (x, z) in (self.region_at((x >> 5, z >> 5)) or ())
        return False

    def __iter__(self) -> Iterator[ChunkPos]:
        return (chunk for region in self.regions() for chunk in sorted(region.chunks()))

    def __len__(self) -> int:
        return sum(len(region.chunks()) for region in self.regions())

    def regions(self) -> Iterator[Region]:
        """The regions that can be read, from the origin outwards."""
        outwards = sorted(self._files, key=lambda at: (max(abs(2 * at[0] + 1), abs(2 * at[1] + 1)), at))
        return (region for position in outwards if (region := self.region_at(position)))

    def central(self) -> list[ChunkPos]:
        """The chunks of the few regions that lie nearest to the middle of them all."""
        regions = filter(None, map(self.region_at, nearest_to_median(self._files)))
        listed = filter(None, (region.chunks() for region in regions))
        return [chunk for chunks in itertools.islice(listed, _CENTRAL_REGIONS) for chunk in chunks]

    def stored_size(self, chunk: ChunkPos) -> int:
        """How many bytes a listed chunk takes in its file."""
        region = self.region_at((chunk[0] >> 5, chunk[1] >> 5))
        with suppress(FormatError, OSError):  # Damage is reported when the chunk is read.
            return region.stored_size(chunk) if region else 0
        return 0

    def read(self, chunk: ChunkPos, interpret: Callable[[Compound, str], T]) -> T | None:
        """`interpret` of a chunk's root compound and its name. None if it is absent or damaged."""
        x, z = chunk
        region = self.region_at((x >> 5, z >> 5))
        if region is None or chunk not in region:
            return None
        where = f"{region.name}: chunk ({x}, {z}) at blocks x={x << 4}, z={z << 4}"
        try:
            with reading(f"{where} is skipped"):
                return interpret(region.read(chunk), where)
        except InputError as error:
            self.warn(str(error))
            return None

    def warn(self, message: str) -> None:
        """Gives each warning once, and only so many: a file that is cut off can lose a thousand chunks."""
        with self._lock:
            if message not in self._warned and len(self._warned) < _MAX_WARNINGS:
                self._warned.add(message)
                last = " (further damage is not listed)" if len(self._warned) == _MAX_WARNINGS else ""
                logging.getLogger(__name__).warning("%s%s", message, last)

    def region_at(self, position: ChunkPos) -> Region | None:
        """The region with these coordinates, if there is one that can be read."""
        with self._lock:
            if position in self._files and position not in self._regions:
                self._regions[position] = self._open(position)
            return self._regions.get(position)

    def _open(self, position: ChunkPos) -> Region | None:
        path = self._files[position]
        try:
            with reading(f"{self._storage.describe(path)} is skipped"):
                return Region(self._storage, path, position)
        except InputError as error:
            self.warn(str(error))
            return None
