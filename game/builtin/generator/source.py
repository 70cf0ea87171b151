"""The generator as a source of chunks."""

from __future__ import annotations

import itertools
import threading
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.builtin.generator import trees
from game.builtin.generator.blueprint import Stamp
from game.builtin.generator.flora import Flora
from game.builtin.generator.land import HEIGHT, Land
from game.builtin.generator.noise import generator_at
from game.builtin.generator.plot import RADIUS, Plot
from game.builtin.generator.underground import carve_caves, lay_ground, scatter_ores
from game.builtin.generator.village import lay_out
from game.world.box import Box
from game.world.chunk import BIOME_CELL, Chunk
from game.world.entity import Entity
from game.world.state_table import StateTable
from game.world.world import World

VILLAGE_SPACING = 512

_TILE = 64
"""Blocks are made this many a side at a time: for one chunk, numpy's overhead would outweigh the work."""
_MARGIN = trees.REACH + 2
_CACHED_TILES, _CACHED_VILLAGES = 24, 4
_VILLAGE_SCATTER = VILLAGE_SPACING // 2 - RADIUS - _MARGIN


class _Village(NamedTuple):
    plot: Plot
    stamp: Stamp


class _Tile(NamedTuple):
    blocks: NDArray[np.uint16]
    biomes: NDArray[np.uint8]
    entities: list[Entity]


def generated_world(seed: int) -> World:
    """A world without end. One of its villages lies around x = z = 0."""
    states = StateTable()
    return World(min_y=0, height=HEIGHT, source=Generator(seed, states), states=states)


class Generator:
    """Every chunk follows from the seed and its position alone."""

    def __init__(self, seed: int, states: StateTable) -> None:
        self._seed = seed
        self._states = states
        self._flora = Flora(seed, states)
        self._village = lru_cache(_CACHED_VILLAGES)(self._make_village)
        self._tile = lru_cache(_CACHED_TILES)(self._make_tile)
        # Threads want the same tile at the same time: one makes it, and the others wait for it.
        self._village_lock = threading.Lock()
        self._tile_locks = [[threading.Lock() for _ in range(4)] for _ in range(4)]

    def positions(self) -> None:
        """It has no end."""

    def load(self, x: int, z: int, states: StateTable) -> Chunk:
        """A chunk, cut from its tile."""
        (tile_x, left), (tile_z, near) = divmod(x << 4, _TILE), divmod(z << 4, _TILE)
        with self._tile_locks[tile_x % 4][tile_z % 4]:
            tile = self._tile(tile_x, tile_z)
        chunk = Chunk.empty(x, z, 0, HEIGHT)
        chunk.blocks[...] = tile.blocks[:, near : near + 16, left : left + 16]
        chunk.biomes[...] = tile.biomes[near : near + 16 : BIOME_CELL, left : left + 16 : BIOME_CELL]
        chunk.entities = [entity for entity in tile.entities if entity.chunk == (x, z)]
        return chunk

    def _make_tile(self, tile_x: int, tile_z: int) -> _Tile:
        box = Box.of_size((tile_x * _TILE, 0, tile_z * _TILE), (_TILE, HEIGHT, _TILE))
        (x0, _, z0), (x1, _, z1) = box.grown(_MARGIN).low, box.grown(_MARGIN).high
        villages = self._villages_in(box.grown(_MARGIN))
        land = Land(
            self._seed, range(z0, z1 + 1), range(x0, x1 + 1), [(x, z, v.plot) for x, z, v in villages]
        )
        inner = (slice(_MARGIN, -_MARGIN),) * 2
        chance = generator_at(self._seed, tile_x, tile_z)
        blocks = lay_ground(land, inner, self._states)
        scatter_ores(blocks, self._states, chance)
        carve_caves(blocks, land, inner, self._states, chance)
        entities = []
        for x, z, village in villages:
            village.stamp.press((x, 0, z), blocks, box, only_into_air=False)
            entities += [_moved(entity, x, z) for entity in village.plot.entities]
        self._flora.plant_trees(blocks, box, land)
        self._flora.plant_small(blocks, land, inner, chance)
        return _Tile(blocks, land.biomes[inner], entities)

    def _villages_in(self, box: Box) -> list[tuple[int, int, _Village]]:
        """Each square of a coarse grid has one village, somewhere near its middle."""
        found = []
        xs, zs = (
            {round(corner[axis] / VILLAGE_SPACING) for corner in (box.low, box.high)} for axis in (0, 2)
        )
        for cell in itertools.product(sorted(xs), sorted(zs)):
            chance = generator_at(self._seed + 1, *cell)
            scatter = chance.integers(-_VILLAGE_SCATTER, _VILLAGE_SCATTER, 2) * any(cell)
            x, z = (np.array(cell) * VILLAGE_SPACING + scatter).tolist()
            if box.intersection(Box((x, 0, z), (x, 0, z)).grown(RADIUS)):
                with self._village_lock:
                    found.append((x, z, self._village(int(chance.integers(1 << 30)))))
        return found

    def _make_village(self, seed: int) -> _Village:
        plot = lay_out(seed)
        return _Village(plot, plot.plan.stamp(self._states))


def _moved(entity: Entity, dx: int, dz: int) -> Entity:
    def move(point: tuple[float, float, float]) -> tuple[float, float, float]:
        return point[0] + dx, point[1], point[2] + dz

    route = entity.route and replace(entity.route, points=tuple(map(move, entity.route.points)))
    return replace(entity, position=move(entity.position), route=route)
