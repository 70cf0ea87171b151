"""Opens a world, a region or a structure. What a file is, is told from its contents, not from its name."""

from __future__ import annotations

import os
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from game.world.dimensions import OVERWORLD
from game.world.formats import nbt
from game.world.formats.compression import GZIP_MAGIC, check_size
from game.world.formats.faults import BEDROCK, OTHER_ARCHIVE, FormatError, is_tar, reading
from game.world.formats.limits import MAX_FILE_BYTES
from game.world.formats.litematic import read_litematic
from game.world.formats.schematic import read_schematic
from game.world.formats.sponge import read_sponge
from game.world.formats.structure import Structure
from game.world.formats.structure_nbt import read_structure_nbt
from game.world.world import World, dimension_id

if TYPE_CHECKING:
    from game.world.formats.save import Save

_START_BYTES = 1024
_GZIP = 16 + zlib.MAX_WBITS
_BEDROCK_STRUCTURE = b"\x0a\x00\x00\x03\x0e\x00format_version"


def open_source(path: str | os.PathLike[str], dimension: str | None = None) -> World:
    """The world in a folder, a zip, a region file or a structure file. Chunks are read when first needed.

    `dimension` defaults to the player's, and else to the overworld. A structure is drawn as if in it.
    """
    source = read_source(path, dimension)
    with reading(path):
        if isinstance(source, Structure):
            return source.to_world(path, dimension or OVERWORLD)
        return source.to_world()


def read_source(path: str | os.PathLike[str], dimension: str | None = None) -> Structure | Save:
    """What `path` holds, with its blocks as they are stored."""
    path = Path(path)
    with reading(path):
        if (root := _read_if_nbt(path)) is not None:
            if not isinstance(root.get("Data"), dict):
                return _read_structure(root, path)
            path = path.parent  # A level.dat stands for its world.
        from game.world.formats.save import open_save  # Half of the readers, which a structure never needs.

        return open_save(path, dimension and dimension_id(dimension))


def _read_if_nbt(path: Path) -> nbt.Compound | None:
    if path.is_dir():
        return None
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.read(_START_BYTES)
    if _is_bedrock(start, size):
        raise FormatError(BEDROCK)
    if not nbt.looks_like_nbt(start):
        return None
    if start.startswith(GZIP_MAGIC) and is_tar(zlib.decompressobj(_GZIP).decompress(start, _START_BYTES)):
        raise FormatError(OTHER_ARCHIVE)
    check_size(size, MAX_FILE_BYTES)
    return nbt.parse_file(path.read_bytes(), MAX_FILE_BYTES)


def _is_bedrock(start: bytes, size: int) -> bool:
    """Bedrock's NBT is little-endian, and its level.dat starts with a version and the length of the rest."""
    is_level_dat = start[8:11] == b"\x0a\0\0" and int.from_bytes(start[4:8], "little") == size - 8
    return is_level_dat or start.startswith(_BEDROCK_STRUCTURE)


def _read_structure(root: nbt.Compound, path: Path) -> Structure:
    root = root.get("Schematic", root)
    if "Regions" in root:
        return read_litematic(root, path)
    if "blocks" in root and "size" in root:
        return read_structure_nbt(root, path)
    if "Width" in root:
        is_numbered = isinstance(root.get("Blocks"), bytes)
        return read_schematic(root, path) if is_numbered else read_sponge(root, path)
    raise FormatError("it holds NBT data, but not a structure in a format that Pearl knows")
