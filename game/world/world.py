"""A world: blocks, light and entities, whether built in memory, read from files or generated."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.errors import InputError
from game.progress import Progress, no_progress
from game.world.biomes import BiomeTable
from game.world.block_state import AIR, BlockState, namespaced
from game.world.box import BlockPos, Box, ChunkPos, SectionPos
from game.world.chunk import BLOCK_LIGHT_MASK, OPEN_SKY, SKY_SHIFT, Chunk, ChunkSource, occupied_box
from game.world.chunk_store import ChunkStore
from game.world.crop import CroppedSource, SlicedSource
from game.world.dimensions import END, NETHER, OVERWORLD
from game.world.entity import BlockEntity, Entity
from game.world.light import batches
from game.world.selection import SelectedSource, Selection
from game.world.settings import WorldSettings
from game.world.state_table import AIR_ID, StateTable

MAX_HEIGHT = 4096
_BEYOND_ALL = 2**40

_DIMENSIONS_BY_OTHER_NAME = {"dim0": OVERWORLD, "dim-1": NETHER, "nether": NETHER, "dim1": END, "end": END}

_Places = NDArray[np.int64]
EditListener = Callable[[set[SectionPos]], None]
"""Told which sections look different, by their blocks or by their light."""


def dimension_id(name: str | int) -> str:
    """The id for an id, a short name such as `nether`, a folder such as `DIM-1`, or an old number."""
    name = f"dim{name}" if str(name).removeprefix("-").isdecimal() else str(name).lower()
    return _DIMENSIONS_BY_OTHER_NAME.get(name) or namespaced(name)


def has_sky_light(dimension: str) -> bool:
    """False for the Nether and the End."""
    return dimension not in (NETHER, END)


class Viewpoint(NamedTuple):
    """Where a player's eyes are, and where they look, in degrees as on the game's debug screen."""

    position: tuple[float, float, float]
    yaw: float = 0.0
    pitch: float = 0.0


class World:
    """Blocks, light and entities between the heights `min_y` and `min_y + height`.

    Build one with `from_array`, `fill` and `set_block`. With a `source`, chunks are read or generated as
    they are needed. Any thread may load and read; one thread edits.
    """

    def __init__(
        self,
        *,
        min_y: int = -64,
        height: int = 384,
        dimension: str = OVERWORLD,
        source: ChunkSource | None = None,
        states: StateTable | None = None,
    ) -> None:
        if min_y % 16 or height % 16 or not 0 < height <= MAX_HEIGHT:
            raise InputError(
                f"a world of min_y {min_y} and height {height}: both must be multiples of 16, "
                f"and the height from 16 to {MAX_HEIGHT}"
            )
        self.min_y = min_y
        self.height = height
        self.dimension = dimension_id(dimension)
        self.states = states or StateTable()
        self.biomes = BiomeTable()
        self.settings = WorldSettings()
        self.viewpoint: Viewpoint | None = None
        """The player's, or else the spawn's, where the world has one."""
        self.time: int | None = None
        """The time of day in ticks, where the world has one."""
        self.is_saved = False
        """Whether it is a saved world or a region of one, rather than a structure or a made world."""
        self.files_have_changed: Callable[[], bool] = lambda: False
        """Whether the files that a saved world has read so far are no longer as they were."""
        self.listeners: list[EditListener] = []
        """Called by `settle`."""
        self._entity_edits = 0
        self.source = source
        self._store = ChunkStore(source, self.states, self.has_sky_light)
        self._edited_chunks: set[ChunkPos] = set()
        self._edited_sections: set[SectionPos] = set()

    @classmethod
    def from_array(
        cls, blocks: ArrayLike, palette: Sequence[BlockState | str], origin: BlockPos = (0, 0, 0)
    ) -> World:
        """A world just tall enough for `blocks`, with a section to spare above. See `fill`."""
        indices = _palette_indices(blocks, len(palette))
        min_y = origin[1] & -16
        world = cls(min_y=min_y, height=(origin[1] + indices.shape[1] - min_y + 31) & -16)
        world.fill(indices, palette, origin)
        return world

    @property
    def has_sky_light(self) -> bool:
        """False in the Nether and the End."""
        return has_sky_light(self.dimension)

    @property
    def outside_light(self) -> int:
        """The light byte above and below the world, and where there is no chunk."""
        return OPEN_SKY if self.has_sky_light else 0

    @property
    def entity_revision(self) -> int:
        """Grows whenever `entities()` changes, by an edit or as chunks come and go."""
        return self._entity_edits + self._store.entity_changes

    def get_block(self, x: int, y: int, z: int) -> BlockState:
        """The state at a position, with all its properties. Loads the chunk if need be."""
        chunk = self._store.fetch((x >> 4, z >> 4))
        if chunk is None or not 0 <= y - self.min_y < self.height:
            return AIR
        return self.states[chunk.blocks.item(y - self.min_y, z & 15, x & 15)]

    def get_light(self, x: int, y: int, z: int) -> tuple[int, int]:
        """The sky light and the block light at a position, each 0 to 15. Loads the chunk if need be."""
        self.settle()
        chunk = self.load_chunk(x >> 4, z >> 4)
        light = self.outside_light
        if chunk and 0 <= y - self.min_y < self.height:
            light = chunk.light.item(y - self.min_y, z & 15, x & 15)
        return light >> SKY_SHIFT, light & BLOCK_LIGHT_MASK

    def blocks_at(self, positions: NDArray[np.integer]) -> NDArray[np.uint16]:
        """The state id at each row (x, y, z). Never waits: a chunk that is not loaded is air."""
        ids = np.full(len(positions), AIR_ID, np.uint16)
        for chunk, rows, cells in self._by_chunk(positions):
            ids[rows] = chunk.blocks.take(cells)
        return ids

    def light_at(self, positions: NDArray[np.integer]) -> NDArray[np.uint8]:
        """The light byte at each row (x, y, z). Never waits: a chunk not yet loaded has `outside_light`."""
        light = np.full(len(positions), self.outside_light, np.uint8)
        for chunk, rows, cells in self._by_chunk(positions):
            light[rows] = chunk.light.take(cells)
        return light

    def get_block_entity(self, x: int, y: int, z: int) -> BlockEntity | None:
        """The block entity at a position. Loads the chunk if need be."""
        chunk = self._store.fetch((x >> 4, z >> 4))
        return chunk.block_entities.get((x, y, z)) if chunk else None

    def set_block(self, x: int, y: int, z: int, state: BlockState | str) -> None:
        """Places a block, such as `"oak_stairs[facing=east]"`. Missing properties take their defaults."""
        x, y, z = position = int(x), int(y), int(z)  # numpy's narrow integers would overflow below.
        box = self._checked(Box(position, position))
        state_id = self.states.id_of(state)
        chunk = self._chunk_to_edit((x >> 4, z >> 4))
        chunk.blocks[y - self.min_y, z & 15, x & 15] = state_id
        kind = self.states.facts(state_id).block_entity
        before = chunk.block_entities.pop(position, None)
        if kind:
            chunk.block_entities[position] = (
                before if before and before.id == kind else BlockEntity(kind, position)
            )
        self._note_edit(box)

    def fill(
        self, blocks: ArrayLike, palette: Sequence[BlockState | str], origin: BlockPos = (0, 0, 0)
    ) -> None:
        """Places `palette[blocks[x, y, z]]` at `origin + (x, y, z)`, for a whole array of integers."""
        indices = _palette_indices(blocks, len(palette))
        if not indices.size:
            return
        box = self._checked(Box.of_size(origin, indices.shape))
        ids = self.states.ids_of(palette)
        layers = indices.transpose(1, 2, 0)
        for position in box.chunks():
            chunk = self._chunk_to_edit(position)
            if part := box.intersection(chunk.box):
                chunk.blocks[part.slices(chunk.origin)] = ids.take(layers[part.slices(origin)])
                chunk.block_entities = {
                    at: kept for at, kept in chunk.block_entities.items() if at not in part
                }
                chunk.complete_block_entities(self.states)
        self._note_edit(box)

    def set_biome(self, biome: str) -> None:
        """Puts every chunk that is in memory now into one biome, such as `"swamp"`."""
        for chunk in self._store.in_memory():
            chunk.biomes[...] = self.biomes.ids_of([biome])
            chunk.edited = True
            self._edited_sections.update(chunk.box.sections())

    def add_entity(self, entity: Entity) -> None:
        """Places an entity."""
        self._chunk_to_edit(entity.chunk).entities.append(entity)
        self._entity_edits += 1

    def remove_entity(self, entity: Entity) -> None:
        """Takes an entity of this world out of it."""
        # It may have been moved since it was placed, so its position does not say which chunk holds it.
        holder = next((chunk for chunk in self._store.in_memory() if entity in chunk.entities), None)
        if holder is None:
            raise InputError(f"the {entity.id} at {entity.position} is not in this world")
        self._chunk_to_edit((holder.x, holder.z)).entities.remove(entity)
        self._entity_edits += 1

    def entities(self) -> list[Entity]:
        """The entities of the chunks in memory, chunk by chunk."""
        return [entity for chunk in self._store.in_memory() for entity in chunk.entities]

    def add_block_entity(self, block_entity: BlockEntity) -> None:
        """Places a block entity, in place of any at its position. Place its block first."""
        x, _, z = position = block_entity.position
        self._chunk_to_edit((x >> 4, z >> 4)).block_entities[position] = block_entity
        self._edited_sections.update(self._checked(Box(position, position)).sections())

    def settle(self) -> None:
        """Brings light up to date with the edits so far, if any, and tells the listeners."""
        if not (self._edited_sections or self._edited_chunks):
            return
        sections = self._edited_sections | self._store.relight(self._edited_chunks)
        self._edited_sections, self._edited_chunks = set(), set()
        heights = range(self.min_y >> 4, (self.min_y + self.height) >> 4)
        sections = {section for section in sections if section[1] in heights}
        for listener in tuple(self.listeners):
            listener(sections)

    def chunk(self, x: int, z: int) -> Chunk | None:
        """The chunk at these chunk coordinates, if it is loaded and lit. Never waits."""
        chunk = self._store.peek((x, z))
        return chunk if chunk and chunk.lit else None

    def is_loaded(self, x: int, z: int) -> bool:
        """Whether `chunk` has its final answer here, be that a chunk or None."""
        return self._store.is_ready((x, z))

    def borrow_chunk(self, position: ChunkPos) -> Chunk | None:
        """The chunk, lit or not. One that has to be read for this is not kept."""
        return self._store.borrow(position)

    def has_blocks_in(self, position: ChunkPos) -> bool:
        """Whether a chunk holds anything but air. One that has to be read for this is not lit or kept."""
        chunk = self._store.borrow(position)
        return bool(chunk and chunk.blocks.any())

    def load_chunk(self, x: int, z: int) -> Chunk | None:
        """Reads or generates a chunk and lights it, on the calling thread. None where there is none."""
        self._store.make_ready([(x, z)])
        return self.chunk(x, z)

    def load(self, positions: Iterable[ChunkPos] | None = None, progress: Progress = no_progress) -> None:
        """As `load_chunk` for many, and several times cheaper to light. By default, the whole world."""
        if positions is None:
            self.settle()
            positions = self.chunk_positions()
        if positions is None:
            raise InputError("a world without end cannot be loaded whole: crop it first")
        work = batches(position for position in positions if not self._store.is_ready(position))
        done, total = 0, sum(map(len, work))
        for batch in self._store.make_all_ready(work):
            done += len(batch)
            progress("Loading chunks", done, total)

    def read_chunks(self, progress: Progress = no_progress) -> Iterator[Chunk]:
        """Every chunk of a world that has an end, lit or not. Those that were not in memory are not kept."""
        yield from self._each_chunk(self._store.borrow, progress)

    def read_whole(self, progress: Progress = no_progress) -> World:
        """Brings every chunk into memory, but lights none, and gives the world itself."""
        for _ in self._each_chunk(self._store.fetch, progress):
            pass
        return self

    def _each_chunk(self, read: Callable[[ChunkPos], Chunk | None], progress: Progress) -> Iterator[Chunk]:
        positions = sorted(self.chunk_positions() or ())
        for done, position in enumerate(positions, start=1):
            yield from filter(None, [read(position)])
            progress("Reading chunks", done, len(positions))

    def forget_beyond(self, x: int, z: int, distance: int) -> None:
        """Frees the chunks more than `distance` from chunk (x, z) along an axis. Edited ones are kept."""
        self._store.forget(lambda far_x, far_z: max(abs(far_x - x), abs(far_z - z)) > distance)

    def chunk_positions(self) -> Collection[ChunkPos] | None:
        """Every position that may have a chunk, loaded or not. None for a world without end."""
        stored = self.source.positions() if self.source else ()
        if stored is None:
            return None
        made = {
            position for chunk in self._store.in_memory() if (position := (chunk.x, chunk.z)) not in stored
        }
        return made.union(stored) if made else stored  # A save's own collection reads headers only on demand.

    def loaded_chunks(self) -> list[Chunk]:
        """The chunks that are loaded and lit, in order of position."""
        return [chunk for chunk in self._store.in_memory() if chunk.lit]

    def block_bounds(self) -> Box | None:
        """The smallest box around the blocks in memory, or None if all is air. `load` first to see all."""
        boxes = [
            box for chunk in self._store.in_memory() if (box := occupied_box(chunk.blocks, chunk.origin))
        ]
        return reduce(Box.union, boxes) if boxes else None

    def cropped(self, corner: Sequence[int], opposite: Sequence[int]) -> World:
        """A new world with only what lies between two corners, both included, and lit afresh."""
        source = CroppedSource(Box.between(corner, opposite), self.chunk_positions(), self._store.borrow)
        return self.copy_from(source)

    def sliced(self, layers: range) -> World:
        """A new world with only what lies at these heights, lit afresh."""
        box = Box((-_BEYOND_ALL, layers[0], -_BEYOND_ALL), (_BEYOND_ALL, layers[-1], _BEYOND_ALL))
        return self.copy_from(SlicedSource(box, self.chunk_positions(), self._store.borrow))

    def selected(self, selection: Selection) -> World:
        """A new world with only the blocks and entities that the selection keeps, lit afresh."""
        return self.copy_from(SelectedSource(selection, self.chunk_positions(), self._store.borrow))

    def copy_from(self, source: ChunkSource, height: int | None = None) -> World:
        """A new world like this one, with the same ids for states and biomes, whose chunks come from `source`."""
        world = World(
            min_y=self.min_y,
            height=height or self.height,
            dimension=self.dimension,
            source=source,
            states=self.states,
        )
        world.time, world.is_saved = self.time, self.is_saved
        world.biomes, world.settings = self.biomes, self.settings
        return world

    def _by_chunk(self, positions: NDArray[np.integer]) -> Iterator[tuple[Chunk, _Places, _Places]]:
        """Each loaded chunk that holds some of the positions, with their rows and their flat indices in it."""
        xs, ys, zs = positions.astype(np.int64).T
        ys = ys - self.min_y
        cells = ys << 8 | (zs & 15) << 4 | xs & 15
        inside = np.flatnonzero((ys >= 0) & (ys < self.height))
        keys = (xs[inside] >> 4 << 32) + (zs[inside] >> 4)
        order = np.argsort(keys)
        for rows in np.split(inside[order], np.flatnonzero(np.diff(keys[order])) + 1):
            if len(rows) and (chunk := self.chunk(xs.item(rows[0]) >> 4, zs.item(rows[0]) >> 4)):
                yield chunk, rows, cells[rows]

    def _checked(self, box: Box) -> Box:
        if box.low[1] < self.min_y or box.high[1] >= self.min_y + self.height:
            y = box.low[1] if box.low[1] < self.min_y else box.high[1]
            raise InputError(
                f"y = {y} is outside this world, which runs from {self.min_y} to "
                f"{self.min_y + self.height - 1}. Make it with World(min_y=..., height=...)."
            )
        return box

    def _chunk_to_edit(self, position: ChunkPos) -> Chunk:
        chunk = self._store.fetch_to_edit(position, self.min_y, self.height)
        if not chunk.lit:
            self._edited_chunks.add(position)
        return chunk

    def _note_edit(self, box: Box) -> None:
        self._store.note_edit()
        self._edited_chunks.update(box.chunks())
        # A face takes its light from the block in front of it, so that block's chunk must exist too.
        reach = box.grown(1)
        for position in reach.chunks():
            self._chunk_to_edit(position)
        self._edited_sections.update(reach.sections())


def _palette_indices(blocks: ArrayLike, palette_size: int) -> NDArray[np.integer]:
    indices = np.asarray(blocks)
    if indices.ndim != 3 or indices.dtype.kind not in "biu":
        raise InputError(
            f"blocks must be integers indexed [x, y, z], not {indices.dtype} of shape {indices.shape}"
        )
    if indices.size and not 0 <= indices.min() <= indices.max() < palette_size:
        raise InputError(
            f"blocks holds indices from {indices.min()} to {indices.max()}, "
            f"but the palette has {palette_size} states"
        )
    return indices.view(np.uint8) if indices.dtype.kind == "b" else indices
