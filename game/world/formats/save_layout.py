"""Finds a world within a folder or zip, and its dimensions within the world."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from game.world.dimensions import OVERWORLD
from game.world.formats.faults import BEDROCK, FormatError
from game.world.formats.region import region_position
from game.world.formats.storage import Storage
from game.world.world import dimension_id

_NUMBERED_FOLDER = re.compile(r"DIM(-?\d+|_\w+)")
_ID = re.compile(r"[a-z0-9_./-]+")
_BUKKIT_ENDINGS = ("_nether", "_the_end")
_STRUCTURE_ENDINGS = (".schem", ".schematic", ".litematic", ".nbt")
_OTHER_REGIONS = {
    ".mcr": "its regions are in the format from before 1.2 (.mcr). Open it in the game first",
    ".linear": "its regions are in a server's own format (.linear). Convert them to .mca first",
}
_MAX_DEPTH = 4
_MAX_FOLDERS = 500

_Worlds = dict[PurePosixPath, dict[str, PurePosixPath]]
"""For each world's folder, the region folder of each of its dimensions."""


def find_world(storage: Storage) -> tuple[PurePosixPath, dict[str, PurePosixPath]]:
    """The world's folder, which other folders may be wrapped around, and each dimension's region folder."""
    folders, complaint = [PurePosixPath()], ""
    for _ in range(_MAX_DEPTH):
        if worlds := {folder: found for folder in folders if (found := _dimensions(storage, folder))}:
            return _one_world(worlds | _bukkit_siblings(storage, worlds))
        entries = [
            folder / name for folder in folders for name in storage.names(folder) if name != "__MACOSX"
        ]
        complaint = complaint or _held_instead(entries)
        folders = entries[:_MAX_FOLDERS]
    raise FormatError(complaint or "it holds no Java Edition world: there are no region files (.mca)")


def _held_instead(entries: list[PurePosixPath]) -> str:
    """What these files are, if people often take it for a world."""
    names = {entry.name for entry in entries}
    if "db" in names and names & {"level.dat", "levelname.txt"}:
        return BEDROCK
    if "pack.mcmeta" in names and "assets" in names:
        return "it is a resource pack, not a world. Give it with --pack"
    for entry in entries:
        if entry.suffix in _OTHER_REGIONS:
            return _OTHER_REGIONS[entry.suffix]
        if entry.suffix.lower() == ".zip":
            return f"it holds no world, but another zip that may: unpack {entry}, and name that"
        if entry.suffix in _STRUCTURE_ENDINGS:
            return f"it holds structure files, not a world. Name one of them, such as {entry}, unzipped"
    return ""


def dimension_of(storage: Storage, region_folder: PurePosixPath) -> str:
    """The dimension that a folder of regions belongs to, going by the folders between it and its world."""
    home = region_folder / ".." if storage.location(region_folder).name == "region" else region_folder
    home = PurePosixPath(posixpath.normpath(home))
    if "level.dat" in storage.names(home):
        return OVERWORLD
    parts = PurePosixPath(posixpath.normpath(storage.location(home))).parts
    if parts and _NUMBERED_FOLDER.fullmatch(parts[-1]):
        return dimension_id(parts[-1])
    for length in range(2, min(_MAX_DEPTH + 1, len(parts))):
        if parts[-length - 1] == "dimensions" and _ID.fullmatch("/".join(parts[-length:])):
            return f"{parts[-length]}:{'/'.join(parts[1 - length :])}"
    return OVERWORLD


def _bukkit_siblings(storage: Storage, worlds: Collection[PurePosixPath]) -> _Worlds:
    """Beside a `world` that was named itself may lie `world_nether` and `world_the_end`."""
    name = storage.location(PurePosixPath()).name
    folders = [PurePosixPath("..", name + ending) for ending in _BUKKIT_ENDINGS if PurePosixPath() in worlds]
    return {folder: found for folder in folders if (found := _dimensions(storage, folder))}


def _one_world(worlds: _Worlds) -> tuple[PurePosixPath, dict[str, PurePosixPath]]:
    """Bukkit servers keep each dimension in a folder of its own: `world`, `world_nether`, `world_the_end`."""
    first = min(worlds)
    names = first.name, *(first.name + ending for ending in _BUKKIT_ENDINGS)
    if first.name and not all(folder.name in names for folder in worlds):
        raise FormatError(f"it holds several worlds ({', '.join(map(str, worlds)):.200}): name one of them")
    folders = {dimension: folder for found in worlds.values() for dimension, folder in found.items()}
    return first, folders | {name: folder for name, folder in worlds[first].items() if name == OVERWORLD}


def _dimensions(storage: Storage, world: PurePosixPath) -> dict[str, PurePosixPath]:
    names = storage.names(world)
    folders = [world / name / "region" for name in names if _NUMBERED_FOLDER.fullmatch(name)]
    folders += [world / "region", *_region_folders(storage, world / "dimensions", _MAX_DEPTH)]
    if world.name not in ("entities", "poi"):
        folders.insert(0, world)
    return {
        dimension_of(storage, folder): folder
        for folder in folders
        if any(map(region_position, storage.names(folder)))
    }


def _region_folders(storage: Storage, folder: PurePosixPath, depth: int) -> Iterator[PurePosixPath]:
    names = storage.names(folder)
    if "region" in names:
        yield folder / "region"
    for name in names if depth else ():
        if name not in ("region", "entities", "poi", "data"):
            yield from _region_folders(storage, folder / name, depth - 1)
