"""Opens a saved world, in a folder or a zip, or one region file by itself."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from game.errors import InputError
from game.world.box import ChunkPos
from game.world.dimensions import OVERWORLD
from game.world.formats.anvil import body_of, holds_blocks
from game.world.formats.faults import MALFORMED, OTHER_ARCHIVE, FormatError, is_tar, reading
from game.world.formats.level_dat import Level, read_level
from game.world.formats.region import HEADER_BYTES, Region, looks_like_region, region_position
from game.world.formats.region_folder import RegionFolder, region_files
from game.world.formats.save_layout import dimension_of, find_world
from game.world.formats.saved_dimension import SavedDimension
from game.world.formats.storage import FolderStorage, Storage, ZipStorage
from game.world.world import World

_ZIP_MAGIC = b"PK"
_OTHER_ARCHIVES = (b"Rar!", b"7z\xbc\xaf", b"\xfd7zXZ", b"BZh", b"\x28\xb5\x2f\xfd")
_WEB_PAGE = (b"<!doctype html", b"<html")
_PROBED_CHUNKS = 5


@dataclass(frozen=True)
class Save:
    """One dimension of a saved world, or a lone region, opened but not yet read."""

    format: str
    level: Level
    chunks: SavedDimension
    dimensions: tuple[str, ...]
    """All that the world has."""
    storage: Storage

    def to_world(self) -> World:
        """A world that reads chunks as they are asked for."""
        world = self.chunks.to_world()
        world.is_saved, world.files_have_changed = True, self.storage.has_changed
        world.time, world.settings = self.level.time, self.level.settings
        world.viewpoint = self.level.viewpoint_in(world)
        return world


def open_save(path: Path, dimension: str | None) -> Save:
    """The world or the region at `path`, which is no structure file."""
    if path.is_dir():
        return _open_world(FolderStorage(path), dimension)
    with path.open("rb") as file:
        start = file.read(HEADER_BYTES)
    if start.startswith(_ZIP_MAGIC):
        return _open_world(ZipStorage(path), dimension)
    is_blank_or_cut = not any(start) or len(start) < HEADER_BYTES
    if looks_like_region(start) or (path.suffix.lower() == ".mca" and is_blank_or_cut):
        return _open_region(path, dimension)
    raise FormatError(_what_it_is_instead(start))


def _what_it_is_instead(start: bytes) -> str:
    if not any(start):
        return "it is empty, or all zeros"
    if start.startswith(_OTHER_ARCHIVES) or is_tar(start):
        return OTHER_ARCHIVE
    if start.lstrip().lower().startswith(_WEB_PAGE):
        return "it is a web page. Download the file that it offers"
    return "it is not a world, a region or a structure that Pearl knows"


def _open_world(storage: Storage, dimension: str | None) -> Save:
    world, folders = find_world(storage)
    level = read_level(storage, world)
    dimension = dimension or next(name for name in (*level.player, OVERWORLD, *folders) if name in folders)
    if dimension not in folders:
        raise FormatError(f"it has no dimension {dimension}, only {', '.join(sorted(folders))}")
    files = region_files(storage, folders[dimension])
    _refuse_if_all_damaged(storage, files)
    entities = RegionFolder(storage, region_files(storage, _entity_folder(folders[dimension])))
    chunks = SavedDimension(dimension, RegionFolder(storage, files), entities, level)
    return Save("world", level, chunks, tuple(sorted(folders)), storage)


def _refuse_if_all_damaged(storage: Storage, files: dict[ChunkPos, PurePosixPath]) -> None:
    """One error serves better than a blank picture after a warning for each chunk."""
    complaint = None
    for position, file in files.items():
        try:
            with reading(file):
                region = Region(storage, file, position)
                if region.chunks():
                    _probe(region)
                    return
        except InputError as error:
            complaint = complaint or error
    if complaint:
        raise complaint


def _open_region(path: Path, dimension: str | None) -> Save:
    storage, file = FolderStorage(path.parent), PurePosixPath(path.name)
    named = region_position(path.name)
    stored = _probe(Region(storage, file, named or (0, 0)))
    position = named or stored
    entity_files = region_files(storage, _entity_folder(file.parent))
    entities = RegionFolder(storage, {position: entity_files[position]} if position in entity_files else {})
    dimension = dimension or dimension_of(storage, file.parent)
    chunks = SavedDimension(dimension, RegionFolder(storage, {position: file}), entities, Level())
    return Save("region", Level(), chunks, (dimension,), storage)


def _entity_folder(region_folder: PurePosixPath) -> PurePosixPath:
    return region_folder.parent / "entities" if region_folder.name else PurePosixPath("../entities")


def _probe(region: Region) -> ChunkPos:
    """Where a region's chunks say that it lies. Refuses a file that has chunks, but none that can be read."""
    complaint = None
    chunks = region.chunks_in_file_order()
    for chunk in chunks[:2] + chunks[2 :: len(chunks) // _PROBED_CHUNKS + 1]:
        try:
            body = body_of(region.read(chunk))
            if holds_blocks(body):
                return int(body.get("xPos", chunk[0])) >> 5, int(body.get("zPos", chunk[1])) >> 5
            raise FormatError("they hold no blocks. Name a file from the folder `region`")
        except (FormatError, OSError, *MALFORMED) as error:
            complaint = error
    if complaint:
        raise FormatError(f"none of its chunks can be read: {complaint}")
    return region.position
