"""A map's folder: telling it from any other, and keeping its tiles and its ledger in step."""

import io
import itertools
import json
import logging
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import Image

from game.errors import InputError
from game.files import write_file, write_json
from game.maps.ledger import MADE, Ledger, open_ledger
from game.maps.page import PAGE_FILES
from game.maps.painter import Made
from game.maps.projection import FULL_ZOOM, Tile

_log = logging.getLogger(__name__)

FORMAT, VERSION = "pearl map", 1
MANIFEST, LEDGER = "map.json", "ledger.sqlite"

_OURS = re.compile(r"tiles/\d+/-?\d+/-?\d+\.png|heights/-?\d+/-?\d+\.js")
_SCRATCH = ".pearl-*.part"
"""What a run that was killed outright may leave of a file."""


def check_folder(path: Path) -> None:
    """Refuse anything but a new folder, an empty one, or a map that this version can go on with."""
    if not os.path.lexists(path):
        return
    if not path.is_dir():
        raise InputError(f"{path}: this is no folder. Give a folder for the map.")
    manifest = None
    with suppress(FileNotFoundError, IsADirectoryError, ValueError):
        manifest = json.loads((path / MANIFEST).read_bytes())
    if isinstance(manifest, dict) and manifest.get("format") == FORMAT:
        if manifest.get("version") != VERSION:
            raise InputError(
                f"{path}: this map is of version {manifest.get('version')!r:.20}, and this Pearl knows only "
                f"version {VERSION}. Upgrade Pearl, or give another folder."
            )
    elif any(not (entry.name.startswith(".") or entry.name == "lost+found") for entry in path.iterdir()):
        raise InputError(
            f"{path}: it is not a Pearl map, and has other files in it. Give a new or empty folder."
        )


def check_beside(file: Path, folder: Path) -> None:
    """Refuse another output that would take the place of a map's folder, or of anything that Pearl keeps in it."""
    real, root = file.resolve(), folder.resolve()
    names = MANIFEST, LEDGER, *PAGE_FILES, "tiles", "heights"
    if real == root or (real.is_relative_to(root) and real.relative_to(root).parts[0].casefold() in names):
        raise InputError(f"{file}: this is part of the map. Give another name.")


@contextmanager
def open_folder(path: Path) -> Iterator["MapFolder"]:
    """One that `check_folder` has passed. It is marked as a map before anything else is put in it."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path}: the folder cannot be made: {error.strerror}") from None
    if not (path / MANIFEST).exists():
        write_manifest(path, {})
    with open_ledger(path / LEDGER) as ledger:
        yield MapFolder(path, ledger)


def write_manifest(path: Path, facts: Mapping[str, object]) -> None:
    """Write a folder's `map.json`."""
    write_json(path / MANIFEST, {"format": FORMAT, "version": VERSION, **facts})


class MapFolder:
    """However a run ends, the ledger never vouches for a wrong tile."""

    def __init__(self, path: Path, ledger: Ledger) -> None:
        self.path, self.ledger = path, ledger
        self.written = Counter[int]()
        """How many tiles of each level this run has written."""

    def start(self, layout: str, look: str) -> None:
        """Remove the tiles of a map with another layout, and note those that have gone missing."""
        if layout != self.ledger.fact("layout"):
            for file in self._files("[0-9-]*.*"):
                if _OURS.fullmatch(file.relative_to(self.path).as_posix()):
                    _remove(file)
        for file in self._files(_SCRATCH):
            _remove(file)
        self.ledger.start(layout, look)
        self.ledger.mark_due(
            [tile for tile in self.ledger.with_files() if not _has_bytes(self.tile_path(tile))]
        )

    def tile_path(self, tile: Tile) -> Path:
        """Where its file is, if it has one."""
        return self.path / "tiles/{}/{}/{}.png".format(*tile)

    def children(self, tile: Tile) -> dict[Tile, bytes]:
        """The files of the four tiles below one."""
        return {child: data for child in tile.below() if (data := _sound_png(self.tile_path(child)))}

    def store(self, made: Made, stamps: Mapping[Tile, int]) -> None:
        """Write or remove the tiles' files. `stamps` has those of the ones at full zoom."""
        self.ledger.mark_due(made.files)
        for tile, data in made.files.items():
            _put(self.tile_path(tile), data)
            self.written[tile.z] += data is not None
            if tile.z == FULL_ZOOM:
                _put(self.path / f"heights/{tile.x}/{tile.y}.js", made.heights.get(tile))
        self.ledger.note_made({tile: stamps.get(tile, MADE) for tile in made.files}, made.files)

    def remove_levels_before(self, z: int) -> None:
        """Their tiles stay due, for when the map has grown."""
        tiles = [*itertools.takewhile(lambda tile: tile.z < z, self.ledger.with_files())]
        self.store(Made(dict.fromkeys(tiles)), {})
        self.ledger.mark_due(tiles)
        for level in range(z):
            del self.written[level]

    def _files(self, pattern: str) -> Iterator[Path]:
        for folder in [*self.path.glob("tiles/*/*/"), *self.path.glob("heights/*/")]:
            yield from [*folder.glob(pattern)]


def _has_bytes(path: Path) -> bool:
    """A power cut may leave a file empty."""
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False


def _sound_png(path: Path) -> bytes | None:
    """A damaged tile is removed, so that the next run finds it missing."""
    if not path.exists():
        return None
    data = path.read_bytes()
    try:
        Image.open(io.BytesIO(data), formats=["PNG"]).verify()
    except (OSError, SyntaxError):
        _log.warning("%s is damaged. The next run draws it again.", path)
        _remove(path)
        return None
    return data


def _put(path: Path, data: bytes | None) -> None:
    if data:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, data)
    elif path.exists():
        _remove(path)


def _remove(file: Path) -> None:
    """With the two folders above it, if that leaves them empty."""
    file.unlink()
    with suppress(OSError):
        file.parent.rmdir()
        file.parent.parent.rmdir()
