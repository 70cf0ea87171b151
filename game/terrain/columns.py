"""The chunks behind a grid's sections: loads them on workers, surveys them, and lets them go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from game.kernels.scratch import sparse_array
from game.progress import Progress
from game.terrain.area import Area
from game.terrain.grid import SectionGrid, Slots, read_only
from game.terrain.meshing.records import FOLIAGE, HIDES_SOMETHING, ROWS, SECTION_SIZE
from game.terrain.meshing.tables import BlockTables
from game.terrain.survey import MASKS, SURVEY, UNSURVEYED, survey
from game.world.box import Box, ChunkPos
from game.world.chunk import Chunk
from game.world.entity import BlockEntity
from game.world.state_table import AIR_ID
from game.world.world import World

TILE = 4
"""Streamed chunks load in squares of this many a side, since lighting several at once is cheaper."""
LOADS_AT_ONCE = 2
"""Loading is largely Python, so more would only take the GIL from the frames."""
SURVEYS_A_FRAME = 48
FORGET_MARGIN = 3
"""Chunks this far beyond the area stay in memory: the light at its edge is computed from them."""


@dataclass(frozen=True, slots=True)
class Column:
    """A chunk, and what its survey found."""

    chunk: Chunk
    states: NDArray[np.intp]
    block_entities: dict[int, list[BlockEntity]]
    """By the y of their section's origin, in the game's order within each."""
    block_entity_ids: frozenset[str]


class Columns:
    """Owns what is known of each section's blocks. A method that takes in chunks gives the slots to mesh anew."""

    def __init__(
        self, world: World, grid: SectionGrid, tables: BlockTables, loader: ThreadPoolExecutor
    ) -> None:
        self.block_entity_ids: frozenset[str] = frozenset()
        """Those that occur in range."""
        self.revision = 0
        """Changes with anything that bears on which sections can be seen."""
        self._surveys = np.full(grid.count, UNSURVEYED, SURVEY)
        self.surveys = read_only(self._surveys)
        """A SURVEY row for each slot."""
        self._masks = sparse_array(grid.count * len(MASKS) * ROWS, np.uint16).reshape(-1, len(MASKS), ROWS)
        self.masks = read_only(self._masks)
        """[slot, mask, row], for the sections that hold blocks."""
        self.drawable = read_only(np.zeros(grid.count, np.bool_))
        """By slot: whether it holds anything, is in range, and has the chunks around it that meshing takes."""
        self._world = world
        self._grid = grid
        self._tables = tables
        self._loader = loader
        self._columns: dict[ChunkPos, Column] = {}
        self._settled: set[ChunkPos] = set()
        """The positions that were surveyed, or are known to have no chunk."""
        self._loading: dict[ChunkPos, Future[None]] = {}
        self._missing = self._find_missing()

    @property
    def is_busy(self) -> bool:
        """Whether chunks are still to come."""
        return bool(self._missing)

    def state_ids(self) -> NDArray[np.intp]:
        """Those that occur in any chunk."""
        return np.flatnonzero(
            np.bincount(np.concatenate([[AIR_ID], *(each.states for each in self._columns.values())]))
        )

    def chunk_at(self, x: int, z: int) -> Chunk | None:
        """A chunk that has arrived."""
        column = self._columns.get((x, z))
        return column.chunk if column else None

    def block_entities_at(self, x: int, y: int, z: int) -> list[BlockEntity]:
        """Those of the section with this origin."""
        return self._columns[x // SECTION_SIZE, z // SECTION_SIZE].block_entities[y]

    def block_entities_of(self, ids: frozenset[str]) -> list[BlockEntity]:
        """All in range that have one of these ids, by position."""
        columns = (each for each in self._columns.values() if ids & each.block_entity_ids) if ids else ()
        found = (each for column in columns for section in column.block_entities.values() for each in section)
        return sorted((each for each in found if each.id in ids), key=attrgetter("position"))

    def walls_in(self, box: Box) -> Iterator[NDArray[np.intp]]:
        """The positions of the box's blocks that may hide others, if only by part of a face, chunk by chunk."""
        for position in box.chunks():
            if (chunk := self.chunk_at(*position)) and (part := box.intersection(chunk.box)):
                states = chunk.blocks[part.slices(chunk.origin)]
                traits = self._tables.arrays.traits.take(states, mode="clip")
                if len(walls := np.argwhere(traits.transpose(2, 0, 1) & (HIDES_SOMETHING | FOLIAGE))):
                    yield walls + part.low

    def move(self, area: Area) -> Slots:
        """Take the grid to a new place, and give the slots of the chunks that it leaves, which are now empty."""
        gone = {position for position in self._settled if not area.needs(*position)}
        left = self._grid.slots_of(self._marks(gone))
        for position in gone & self._columns.keys():
            del self._columns[position]
        self._surveys[left] = UNSURVEYED
        self._settled -= gone
        self._grid.move(area)
        self._missing = self._find_missing()
        self._note_change()
        self._world.forget_beyond(*area.centre, (area.distance or 0) + 1 + FORGET_MARGIN)
        return left

    def survey_again(self, positions: Iterable[ChunkPos]) -> Slots:
        """Take in edits to these chunks."""
        return self._survey([position for position in positions if self._world.is_loaded(*position)])

    def stream(self) -> Slots:
        """Take in some of the chunks that have loaded, and ask for the nearest of the rest. Never waits."""
        for future in {future for future in self._loading.values() if future.done()}:
            self._loading = {
                position: other for position, other in self._loading.items() if other is not future
            }
            future.result()
        arrived, tiles = [], defaultdict(list)
        for x, z in self._missing:
            if self._world.is_loaded(x, z):
                arrived.append((x, z))
            elif (x, z) not in self._loading:
                tiles[x // TILE, z // TILE].append((x, z))
        for tile in list(tiles.values())[: LOADS_AT_ONCE - len(set(self._loading.values()))]:
            self._loading |= dict.fromkeys(tile, self._loader.submit(self._world.load, tile))
        return self._survey(arrived[:SURVEYS_A_FRAME])

    def load_all(self, progress: Progress) -> Slots:
        """Load and survey all that is missing."""
        self._world.load(self._missing, progress)
        return self._survey(self._missing)

    def _find_missing(self) -> list[ChunkPos]:
        """The positions that are needed and not settled, nearest to the area's middle first."""
        area = self._grid.area
        places = area.places[area.needed]
        places = places[np.lexsort((*places.T[::-1], ((places - area.centre) ** 2).sum(axis=1)))]
        return [(x, z) for x, z in places.tolist() if (x, z) not in self._settled]

    def _marks(self, positions: Iterable[ChunkPos]) -> NDArray[np.bool_]:
        """By column: whether its chunk is one of these."""
        area = self._grid.area
        marks = np.zeros(area.count, np.bool_)
        marks[[area.columns[position] for position in positions]] = True
        return marks

    def _survey(self, positions: list[ChunkPos]) -> Slots:
        if not positions:
            return np.zeros(0, np.intp)
        self._tables.bake()
        new = []
        for position in positions:
            if chunk := self._world.chunk(*position):
                if chunk is not self.chunk_at(*position):
                    new.append(position)
                self._columns[position] = self._survey_chunk(chunk)
        self._settled.update(positions)
        self._missing = [position for position in self._missing if position not in self._settled]
        self._note_change()
        # A new chunk changes the faces, light and tint along its neighbours' edges.
        return self._grid.slots_of(self._grid.area.with_neighbours(self._marks(new)))

    def _survey_chunk(self, chunk: Chunk) -> Column:
        if chunk.is_void and not chunk.block_entities:
            return Column(chunk, np.zeros(0, np.intp), {}, frozenset())
        slots = self._grid.column(chunk.x, chunk.z)
        sections = self._surveys[slots]
        states = survey(
            np.require(chunk.blocks, requirements="W"), self._tables.arrays, sections, self._masks[slots]
        )
        by_section: dict[int, list[BlockEntity]] = defaultdict(list)
        for position in sorted(chunk.block_entities, key=lambda position: position[::-1]):
            by_section[position[1] & -SECTION_SIZE].append(chunk.block_entities[position])
        heights = range(chunk.min_y, chunk.min_y + len(chunk.blocks), SECTION_SIZE)
        sections["has_block_entities"] = [y in by_section for y in heights]
        self._masks[slots][sections["has_block_entities"] & ~sections["occupied"]] = 0
        sections["occupied"] |= sections["has_block_entities"]
        return Column(
            chunk, states, dict(by_section), frozenset(each.id for each in chunk.block_entities.values())
        )

    def _note_change(self) -> None:
        """Work out again which sections have all that meshing them takes."""
        area = self._grid.area
        ready = area.drawn & ~area.with_neighbours(self._marks(self._missing))
        self.drawable = read_only(ready.repeat(self._grid.layers) & self._surveys["occupied"])
        self.revision += 1
        self.block_entity_ids = frozenset().union(*(each.block_entity_ids for each in self._columns.values()))
