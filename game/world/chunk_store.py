"""The chunks that a world has in memory: loading, lighting and forgetting them, from any thread."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from game.world.box import Box, ChunkPos, SectionPos
from game.world.chunk import OPEN_SKY, Chunk, ChunkSource, occupied_box, uniform
from game.world.light import around, batches, compute_light
from game.world.state_table import AIR_ID, StateTable

_LOAD_LOCKS = 251


class ChunkStore:
    """A chunk arrives in two steps: its blocks, then its light, which needs its neighbours' blocks."""

    def __init__(self, source: ChunkSource | None, states: StateTable, has_sky: bool) -> None:
        self._source = source
        self._states = states
        self._has_sky = has_sky
        self._chunks: dict[ChunkPos, Chunk | None] = {}
        self._edit_count = 0
        self.entity_changes = 0
        """How often a chunk with entities has come or gone."""
        self._lock = threading.Lock()
        # Workers on adjacent chunks want the same neighbours: one loads, and the others wait for it.
        self._load_locks = [threading.Lock() for _ in range(_LOAD_LOCKS)]

    def peek(self, position: ChunkPos) -> Chunk | None:
        """The chunk if it is in memory, lit or not."""
        return self._chunks.get(position)

    def is_ready(self, position: ChunkPos) -> bool:
        """Whether the chunk is lit, or known not to exist."""
        chunk = self._chunks.get(position)
        return chunk.lit if chunk else self._source is None or position in self._chunks

    def in_memory(self) -> list[Chunk]:
        """Every chunk in memory, in order of position."""
        with self._lock:
            return [chunk for _, chunk in sorted(self._chunks.items()) if chunk]

    def fetch(self, position: ChunkPos) -> Chunk | None:
        """The chunk, lit or not, from the source if need be."""
        chunk = self._chunks.get(position)
        if chunk or self._source is None:
            return chunk
        with self._load_locks[hash(position) % _LOAD_LOCKS]:
            with self._lock:
                if position in self._chunks:
                    return self._chunks[position]
            if chunk := self._source.load(*position, self._states):
                if not chunk.blocks.any():
                    chunk.blocks = uniform(len(chunk.blocks), AIR_ID, np.uint16)
                    chunk.light = self._kept(chunk, chunk.light) if chunk.lit else self._daylight(chunk)
                if not chunk.is_complete:
                    chunk.complete_block_entities(self._states)
            with self._lock:
                self._chunks[position] = chunk
                self.entity_changes += bool(chunk and chunk.entities)
            return chunk

    def borrow(self, position: ChunkPos) -> Chunk | None:
        """As `fetch`, but a chunk that was not in memory is not kept."""
        chunk = self._chunks.get(position)
        return self._source.load(*position, self._states) if self._source and not chunk else chunk

    def fetch_to_edit(self, position: ChunkPos, min_y: int, height: int) -> Chunk:
        """The chunk, made empty if there is none. It will never be forgotten."""
        chunk = self.fetch(position) or Chunk.empty(*position, min_y, height)
        if chunk.is_void or not chunk.edited:
            with self._lock:
                chunk.blocks, chunk.edited = np.require(chunk.blocks, requirements="W"), True
                self._chunks[position] = chunk
        return chunk

    def note_edit(self) -> None:
        """Called after blocks change, so that light being computed from the old ones is thrown away."""
        self._edit_count += 1

    def make_ready(self, batch: Sequence[ChunkPos]) -> None:
        """Loads and lights chunks that lie close together."""
        chunks = self._fetch_all(batch)
        while unlit := [chunk for chunk in chunks if not chunk.lit]:
            edit_count = self._edit_count
            for chunk, light in self._fresh_light(unlit):
                with self._lock:
                    if edit_count == self._edit_count and not chunk.lit:
                        chunk.light = self._kept(chunk, light)
                        chunk.lit = True

    def make_all_ready(self, work: Sequence[Sequence[ChunkPos]]) -> Iterator[Sequence[ChunkPos]]:
        """`make_ready` for each batch, which is then yielded. One thread lights while another reads."""
        pool = ThreadPoolExecutor(2, "chunks")
        try:
            done = pool.map(self.make_ready, work) if len(work) > 1 else map(self.make_ready, work)
            for batch, _ in zip(work, done, strict=True):
                yield batch
        finally:
            pool.shutdown(cancel_futures=True)

    def relight(self, edited: Iterable[ChunkPos]) -> set[SectionPos]:
        """Recomputes the light around edited chunks, and returns the sections that show a change."""
        changed: set[SectionPos] = set()
        for batch in batches(around(edited)):
            for chunk, light in self._fresh_light(self._fetch_all(batch)):
                with self._lock:
                    if chunk.lit and (box := occupied_box(light != chunk.light, chunk.origin)):
                        changed.update(_sections_showing(box, light, chunk))
                        chunk.edited = True
                    chunk.light = self._kept(chunk, light)
                    chunk.lit = True
        return changed

    def forget(self, unwanted: Callable[[int, int], bool]) -> None:
        """Drops the chunks at unwanted positions, unless they were edited."""
        with self._lock:
            for position, chunk in list(self._chunks.items()):
                if unwanted(*position) and not (chunk and chunk.edited):
                    del self._chunks[position]
                    self.entity_changes += bool(chunk and chunk.entities)

    def _daylight(self, chunk: Chunk) -> NDArray[np.uint8]:
        return uniform(len(chunk.blocks), OPEN_SKY if self._has_sky else 0, np.uint8)

    def _kept(self, chunk: Chunk, light: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """The array to keep for a chunk's light."""
        daylight = self._daylight(chunk)
        return daylight if chunk.is_void and (light is daylight or np.array_equal(light, daylight)) else light

    def _fetch_all(self, positions: Iterable[ChunkPos]) -> list[Chunk]:
        return [chunk for position in positions if (chunk := self.fetch(position))]

    def _fresh_light(self, chunks: list[Chunk]) -> Iterator[tuple[Chunk, NDArray[np.uint8]]]:
        nearby = self._fetch_all(around((chunk.x, chunk.z) for chunk in chunks))
        nearby = [chunk for chunk in nearby if not chunk.is_void]
        reached = around((chunk.x, chunk.z) for chunk in nearby)
        yield from ((chunk, self._daylight(chunk)) for chunk in chunks if (chunk.x, chunk.z) not in reached)
        if chunks := [chunk for chunk in chunks if (chunk.x, chunk.z) in reached]:
            yield from zip(chunks, compute_light(chunks, nearby, self._states, self._has_sky), strict=True)


def _sections_showing(changes: Box, light: NDArray[np.uint8], chunk: Chunk) -> Iterator[SectionPos]:
    """The sections within a block of where `light` differs from the chunk's, all of it inside `changes`."""
    for section_y in range(changes.low[1] >> 4, (changes.high[1] >> 4) + 1):
        section = Box.of_size((chunk.x << 4, section_y << 4, chunk.z << 4), (16, 16, 16))
        layers = section.slices(chunk.origin)
        if box := occupied_box(light[layers] != chunk.light[layers], section.low):
            yield from box.grown(1).sections()
