"""What a map's folder knows of itself between runs, in an SQLite file. Without it, all is drawn again."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from game.errors import InputError
from game.maps.projection import FULL_ZOOM, Tile
from game.world.box import ChunkPos

DUE = None
"""The stamp of a tile whose file may be anything."""
MADE = 1
"""That of a lower level's tile that is up to date with the four below it."""

_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA synchronous = NORMAL;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS tiles (z, x, y, stamp, has_file, PRIMARY KEY (z, x, y)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS regions (x, z, revision, stamps, PRIMARY KEY (x, z));
CREATE TABLE IF NOT EXISTS facts (name PRIMARY KEY, value);
COMMIT;
"""


class Ledger:
    """Holds each tile's stamp, which sums up the chunks that it was drawn from. Only one run may have it open."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.executescript(_SCHEMA)

    def fact(self, name: str) -> str | None:
        """What `start` was last given under this name."""
        rows = self._database.execute("SELECT value FROM facts WHERE name = ?", [name])
        return next((str(value) for (value,) in rows), None)

    def start(self, layout: str, look: str) -> None:
        """Forget the tiles if they lie elsewhere now, and make them all due if they are to look different."""
        with self._database as database:
            if layout != self.fact("layout"):
                database.execute("DELETE FROM tiles")
            elif look != self.fact("look"):
                database.execute("UPDATE tiles SET stamp = NULL")
            database.executemany("REPLACE INTO facts VALUES (?, ?)", [("layout", layout), ("look", look)])

    def region(self, position: ChunkPos, revision: str) -> bytes | None:
        """The stamps of a region's chunks, if they were noted for this revision of its files."""
        query = "SELECT stamps FROM regions WHERE x = ? AND z = ? AND revision = ?"
        return next((bytes(each) for (each,) in self._database.execute(query, [*position, revision])), None)

    def note_region(self, position: ChunkPos, revision: str, stamps: bytes) -> None:
        """They are stored with the next tiles."""
        self._database.execute("REPLACE INTO regions VALUES (?, ?, ?, ?)", [*position, revision, stamps])

    def stamps_in(self, patch: Tile) -> dict[Tile, int | None]:
        """Those of the tiles at full zoom that a patch covers."""
        levels = FULL_ZOOM - patch.z
        columns = range(patch.x << levels, patch.x + 1 << levels)
        rows = patch.y << levels, patch.y + 1 << levels
        query = "SELECT y, stamp FROM tiles WHERE z = ? AND x = ? AND y >= ? AND y < ?"
        return {
            Tile(FULL_ZOOM, x, y): stamp
            for x in columns
            for y, stamp in self._database.execute(query, [FULL_ZOOM, x, *rows])
        }

    def patches(self, z: int) -> set[Tile]:
        """The tiles of a level that cover any known tile at full zoom."""
        query = "SELECT DISTINCT x >> ?1, y >> ?1 FROM tiles WHERE z = ?2"
        return {Tile(z, x, y) for x, y in self._database.execute(query, [FULL_ZOOM - z, FULL_ZOOM])}

    def due(self, z: int) -> list[Tile]:
        """Those of a level that are to be made again."""
        return [
            *map(
                Tile._make,
                self._database.execute("SELECT z, x, y FROM tiles WHERE z = ? AND stamp IS NULL", [z]),
            )
        ]

    def with_files(self) -> Iterator[Tile]:
        """All that have a file, in order."""
        query = "SELECT z, x, y FROM tiles WHERE has_file ORDER BY z, x, y"
        return map(Tile._make, self._database.execute(query))

    def mark_due(self, tiles: Iterable[Tile]) -> None:
        """Call it before their files are touched. The tiles that cover them become due too."""
        marked, level = set[Tile](), set(tiles)
        while level:
            marked |= level
            level = {tile.parent for tile in level if tile.z} - marked
        with self._database as database:
            database.executemany(
                "INSERT INTO tiles VALUES (?, ?, ?, NULL, 0) ON CONFLICT DO UPDATE SET stamp = NULL", marked
            )

    def note_made(self, stamps: Mapping[Tile, int], with_files: Mapping[Tile, object]) -> None:
        """Call it once their files are written. A stamp of 0 is a tile that no chunk reaches any more."""
        with self._database as database:
            rows = [(*tile, stamp, bool(with_files[tile])) for tile, stamp in stamps.items()]
            database.executemany("REPLACE INTO tiles VALUES (?, ?, ?, ?, ?)", rows)


@contextmanager
def open_ledger(path: Path) -> Iterator[Ledger]:
    """Whatever goes wrong with the file, in the whole `with` block, is an `InputError`."""
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            yield Ledger(database)
            database.commit()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InputError(f"{path.parent}: another run is drawing this map") from None
        raise InputError(f"{path}: {error}. Without this file, the map is drawn anew.") from None
