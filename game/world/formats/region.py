"""Region files (.mca): a header, then up to 32 by 32 chunks, each compressed by itself."""

from __future__ import annotations

import re
import struct
from pathlib import PurePosixPath

import numpy as np
from isal.isal_zlib import crc32
from numpy.typing import NDArray

from game.world.box import ChunkPos
from game.world.formats import nbt
from game.world.formats.compression import check_size, inflate, unpack_lz4
from game.world.formats.faults import MALFORMED, FormatError
from game.world.formats.limits import MAX_CHUNK_BYTES
from game.world.formats.storage import Storage

SECTOR = 4096
HEADER_BYTES = 2 * SECTOR

_NAME = re.compile(r"r\.(-?\d{1,7})\.(-?\d{1,7})\.mca", re.IGNORECASE)
_CHUNK_HEADER = struct.Struct(">IB")  # The length, which counts the next byte, and the compression.
_GZIP, _ZLIB, _PLAIN, _LZ4 = 1, 2, 3, 4
_MOST_READS = 20
_EXTERNAL = 0x80
"""Added to the compression of a chunk that is too large for the region, and has a .mcc file."""


def region_position(name: str) -> ChunkPos | None:
    """The region coordinates in a name such as `r.0.-1.mca`."""
    match = _NAME.fullmatch(name)
    return (int(match[1]), int(match[2])) if match else None


def looks_like_region(header: bytes) -> bool:
    """Whether a file's first bytes are a region's table: few other files pass."""
    if len(header) < HEADER_BYTES:
        return False
    entries = np.frombuffer(header, ">u4", SECTOR // 4)
    return bool(
        entries.any() and np.mean(entries >> 24 == 0) > 0.9
    )  # A region is far smaller than 65,536 sectors.


class Region:
    """One region file. An empty one, which the game often leaves behind, has no chunks."""

    def __init__(self, storage: Storage, path: PurePosixPath, position: ChunkPos) -> None:
        self.name = storage.describe(path)
        self.position = position
        self._storage = storage
        self._path = path
        header = storage.read(path, 0, HEADER_BYTES) or bytes(HEADER_BYTES)
        if len(header) < HEADER_BYTES:
            raise FormatError("it is cut off inside its header")
        self._locations, self._timestamps = np.frombuffer(header, ">u4").reshape(2, -1)

    def __contains__(self, chunk: ChunkPos) -> bool:
        return bool(self._locations[_slot(chunk)])

    def chunks(self) -> list[ChunkPos]:
        """The chunks that it lists, the most recently saved first."""
        return self._chunks_by(~self._timestamps)

    def chunks_in_file_order(self) -> list[ChunkPos]:
        """The chunks that it lists, those first that a file cut off would still have."""
        return self._chunks_by(self._locations)

    def read(self, chunk: ChunkPos) -> nbt.Compound:
        """The root compound of a chunk that it lists."""
        # Whenever the game saves a chunk it moves it, and may at once put another where it was. So anything
        # amiss is believed only if it is found twice, with the chunk listed at one place throughout.
        earlier, start = None, self._start_of(chunk)
        for _ in range(_MOST_READS):
            found: nbt.Compound | Exception
            try:
                found = self._read_at(start, chunk)
            except Exception as error:  # Half-written bytes can cause any.
                found = error
            else:
                if _says_it_is_at(found, chunk):
                    return found
            later = self._start_of(chunk)
            if earlier == start == later:
                if isinstance(found, Exception):
                    raise found
                return found  # A tool has moved it here.
            earlier, start = start, later
        raise FormatError("another program keeps moving it")

    def stored_size(self, chunk: ChunkPos) -> int:
        """How many bytes a chunk that it lists takes, compressed."""
        return int.from_bytes(
            self._storage.read(self._path, SECTOR * (self._locations.item(_slot(chunk)) >> 8), 4)
        )

    def revision(self) -> str:
        """Changes whenever the file is written to."""
        return f"{self._storage.revision(self._path)} {crc32(self._locations)} {crc32(self._timestamps)}"

    def checksum(self, chunk: ChunkPos) -> int:
        """Of the stored bytes of a chunk that it lists. Editors do not all keep the header's timestamps true."""
        try:
            data, _ = self._stored_at(SECTOR * (self._locations.item(_slot(chunk)) >> 8), chunk)
        except (FormatError, OSError):  # Damage is reported when the chunk is read.
            return 0
        return crc32(data[:-1])  # The last byte may be the next chunk's.

    def _start_of(self, chunk: ChunkPos) -> int:
        return SECTOR * int.from_bytes(self._storage.read(self._path, 4 * _slot(chunk), 3))

    def _read_at(self, start: int, chunk: ChunkPos) -> nbt.Compound:
        return nbt.parse(_decompress(*self._stored_at(start, chunk)))

    def _stored_at(self, start: int, chunk: ChunkPos) -> tuple[bytes, int]:
        """A chunk's bytes, and how they are compressed."""
        if start < HEADER_BYTES:
            raise FormatError("it points into the region's header")
        length, compression = _CHUNK_HEADER.unpack(self._read_exactly(start, _CHUNK_HEADER.size))
        if compression & _EXTERNAL:
            data = self._storage.read(
                self._path.with_name("c.{}.{}.mcc".format(*chunk)), 0, MAX_CHUNK_BYTES + 1
            )
            check_size(len(data), MAX_CHUNK_BYTES)
        else:
            check_size(length, MAX_CHUNK_BYTES)
            # Some writers leave the compression byte out of the length, so one byte more is read.
            data = self._storage.read(self._path, start + _CHUNK_HEADER.size, length)
        return data, compression & ~_EXTERNAL

    def _chunks_by(self, keys: NDArray[np.uint32]) -> list[ChunkPos]:
        slots = np.flatnonzero(self._locations)
        ordered = slots[np.argsort(keys[slots], kind="stable")].tolist()
        x, z = self.position
        return [(x << 5 | slot & 31, z << 5 | slot >> 5) for slot in ordered]

    def _read_exactly(self, start: int, size: int) -> bytes:
        data = self._storage.read(self._path, start, size)
        if len(data) < size:
            raise FormatError("the file is cut off before it")
        return data


def _slot(chunk: ChunkPos) -> int:
    return (chunk[1] & 31) << 5 | chunk[0] & 31


def _says_it_is_at(root: nbt.Compound, chunk: ChunkPos) -> bool:
    """Only the place within the region counts, since a region that was renamed takes its chunks along."""
    try:
        body = root.get("Level", root)
        x, z = body["Position"] if "Position" in body else (body["xPos"], body["zPos"])
        return _slot((int(x), int(z))) == _slot(chunk)
    except MALFORMED:
        return False


def _decompress(data: bytes, compression: int) -> bytes:
    if compression in (_GZIP, _ZLIB):
        return inflate(data, MAX_CHUNK_BYTES)
    if compression == _LZ4:
        return unpack_lz4(data, MAX_CHUNK_BYTES)
    if compression == _PLAIN:
        return data
    raise FormatError(f"its compression type {compression} is unknown")
