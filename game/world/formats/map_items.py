"""The pictures on the maps that players carry and frame, which a world keeps in files of their own."""

import logging
from pathlib import PurePosixPath

from game.errors import InputError
from game.world.formats import nbt
from game.world.formats.faults import FormatError, reading
from game.world.formats.limits import MAX_CHUNK_BYTES
from game.world.formats.storage import Storage
from game.world.settings import Marker, SavedMap

MAP_SIDE = 128

_FILES = ("data/minecraft/maps/{}.dat", "data/map_{}.dat")
"""From 26.1, and before."""


class MapFiles:
    """Reads a map when it is asked for. A server may have hundreds of thousands."""

    def __init__(self, storage: Storage, world: PurePosixPath) -> None:
        self._storage, self._world = storage, world
        self._names: dict[PurePosixPath, frozenset[str]] = {}

    def read(self, map_id: int) -> SavedMap | None:
        """None if the world lacks the map. A damaged one is skipped with a warning."""
        for path in (self._world / each.format(map_id) for each in _FILES):
            try:
                with reading(f"{self._storage.describe(path)} is skipped"):
                    if self._has(path):
                        return self._read(path)
            except InputError as error:
                logging.getLogger(__name__).warning("%s", error)
        return None

    def _has(self, path: PurePosixPath) -> bool:
        if path.parent not in self._names:
            self._names[path.parent] = frozenset(self._storage.names(path.parent))
        return path.name in self._names[path.parent]

    def _read(self, path: PurePosixPath) -> SavedMap:
        data = nbt.parse_file(self._storage.read(path, 0, MAX_CHUNK_BYTES), MAX_CHUNK_BYTES)["data"]
        colors = memoryview(data["colors"]).tobytes()
        if len(colors) != MAP_SIDE**2:
            raise FormatError(f"it has {len(colors):,} colours, and a map has {MAP_SIDE**2:,}")
        centre, scale = (int(data.get("xCenter", 0)), int(data.get("zCenter", 0))), int(data.get("scale", 0))
        markers = map(_marker, [*data.get("banners", ()), *data.get("frames", ())])
        return SavedMap(colors, centre, 1 << min(max(scale, 0), 4), tuple(markers))


def _marker(stored: nbt.Compound) -> Marker:
    """A banner's or a frame's. Their fields began with capitals before 1.20.5."""
    fields = {name.lower(): value for name, value in stored.items()}
    x, _, z = [fields["pos"][axis] for axis in "XYZ"] if isinstance(fields["pos"], dict) else fields["pos"]
    if "rotation" in fields:
        return Marker("frame", int(x), int(z), int(fields["rotation"]))
    return Marker(f"{fields.get('color', 'white')}_banner", int(x), int(z))
