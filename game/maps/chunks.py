"""Keeps a worker's chunks compressed, so that one which many pieces of a map need is read and lit once."""

import dataclasses
import math
import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import lz4.block
import numpy as np
from numpy.typing import NDArray

from game.world.box import ChunkPos
from game.world.chunk import BIOME_CELL, Chunk, Item
from game.world.light import around
from game.world.state_table import AIR_ID, StateTable
from game.world.world import World

MOST_BYTES = 48 << 20
_BYTES_A_CHUNK, _BYTES_AN_ENTITY = 3000, 2000
"""About what the objects take beside the compressed arrays."""
_NO_ARRAYS = {"blocks": np.zeros(0, np.uint16), "light": np.zeros(0, np.uint8)}


class _Packed(NamedTuple):
    shell: Chunk
    """All but its blocks and light."""
    blocks: bytes
    """Up to its highest section that holds any."""
    light: bytes
    top: float

    @property
    def size(self) -> int:
        things = len(self.shell.entities) + len(self.shell.block_entities)
        return len(self.blocks) + len(self.light) + _BYTES_A_CHUNK + things * _BYTES_AN_ENTITY


class ChunkCache:
    """The chunks of a world that were used last. Safe to use from threads."""

    def __init__(self, world: World, reaches_far: Callable[[str], bool]) -> None:
        self._world = world
        self._reaches_far = reaches_far
        self._packed: OrderedDict[ChunkPos, _Packed] = OrderedDict()
        self._absent: set[ChunkPos] = set()
        self._size = 0
        self._lock = threading.Lock()

    def tops(self, positions: Iterable[ChunkPos]) -> NDArray[np.float64]:
        """The height below which each chunk has all that it shows, or minus infinity if that is nothing."""
        return np.array([each.top if (each := self._get(at)) else -np.inf for at in positions])

    def has_things(self, position: ChunkPos) -> bool:
        """Whether a chunk has entities or block entities, which may reach far out of it."""
        packed = self._get(position)
        return bool(packed and (packed.shell.entities or packed.shell.block_entities))

    def world_of(self, positions: Collection[ChunkPos]) -> World:
        """A world of only these chunks and no more sky than their light needs, loaded and lit as the whole is."""
        unlit = [at for at in positions if (packed := self._get(at)) and not packed.shell.lit]
        top = self.tops({*positions, *around(unlit)}).max(initial=self._world.min_y)
        height = min(16 * math.ceil((top - self._world.min_y) / 16 + 1), self._world.height)
        world = self._world.copy_from(_CachedSource(self, positions, height), height)
        world.load()
        for chunk in world.loaded_chunks():
            if (packed := self._packed.get((chunk.x, chunk.z))) and not packed.shell.lit:
                shell = dataclasses.replace(packed.shell, lit=True)
                self._keep(packed._replace(shell=shell, light=lz4.block.compress(chunk.light)))
        return world

    def unpack(self, position: ChunkPos, height: int) -> Chunk | None:
        """A copy of so many of a chunk's layers."""
        if (packed := self._get(position)) is None:
            return None
        return dataclasses.replace(
            packed.shell,
            blocks=_layers(packed.blocks, height, np.uint16, AIR_ID),
            light=_layers(packed.light, height, np.uint8, self._world.outside_light),
            biomes=packed.shell.biomes[: height // BIOME_CELL],
        )

    def forget_absent(self) -> None:
        """Ask again for the chunks that were not there, so that their list does not grow without end."""
        self._absent.clear()

    def _get(self, position: ChunkPos) -> _Packed | None:
        with self._lock:
            if position in self._packed:
                self._packed.move_to_end(position)
                return self._packed[position]
        if position in self._absent or (chunk := self._world.borrow_chunk(position)) is None:
            self._absent.add(position)
            return None
        return self._keep(self._pack(chunk))

    def _pack(self, chunk: Chunk) -> _Packed:
        height = 16 * int(np.flatnonzero(chunk.occupied_sections()).max(initial=-1) + 1)
        filled = dataclasses.replace(chunk, blocks=chunk.blocks[:height], is_complete=True)
        filled.complete_block_entities(self._world.states)
        tops = [chunk.min_y + height if height else -np.inf, *(each.position[1] for each in chunk.entities)]
        if any(self._reaches_far(each.id) for each in filled.block_entities.values()):
            tops.append(np.inf)  # Such as a beacon.
        return _Packed(
            dataclasses.replace(filled, **_NO_ARRAYS),  # type: ignore[arg-type]
            lz4.block.compress(filled.blocks) if height else b"",
            lz4.block.compress(chunk.light) if chunk.lit else b"",
            min(max(tops), chunk.min_y + len(chunk.blocks)),
        )

    def _keep(self, packed: _Packed) -> _Packed:
        with self._lock:
            before = self._packed.pop((packed.shell.x, packed.shell.z), None)
            self._packed[packed.shell.x, packed.shell.z] = packed
            self._size += packed.size - (before.size if before else 0)
            while self._size > MOST_BYTES:
                self._size -= self._packed.popitem(last=False)[1].size
        return packed


def _layers(data: bytes, height: int, dtype: type[Item], above: int) -> NDArray[Item]:
    stored = np.frombuffer(lz4.block.decompress(data) if data else b"", dtype).reshape(-1, 16, 16)[:height]
    array = np.empty((height, 16, 16), dtype)
    array[: len(stored)], array[len(stored) :] = stored, above
    return array


@dataclass(frozen=True)
class _CachedSource:
    """Lists a few chunks, but also gives those around them, which their light is worked out from."""

    cache: ChunkCache
    listed: Collection[ChunkPos]
    height: int

    def positions(self) -> Collection[ChunkPos]:
        return self.listed

    def load(self, x: int, z: int, states: StateTable) -> Chunk | None:
        return self.cache.unpack((x, z), self.height)
