"""Where rain and snow fall: in columns of the world, from the sky down to the first block that stops them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.assets.bakery import ModelBakery
from game.camera import Camera
from game.world.biomes import Biome
from game.world.chunk import BIOME_CELL, Chunk
from game.world.direction import Direction
from game.world.world import World

RADIUS = 10
"""How far from the camera anything falls, along each axis."""
FREEZING = 0.15
COOLING_FROM = 80
COOLING_A_BLOCK = 0.00125
DEPTH_FROM_OUTSIDE = 6
"""How many columns a level line of sight through a framed world meets. More would hide the world."""

Integers = NDArray[np.int64]
Doubles = NDArray[np.float64]


class WetColumns(NamedTuple):
    """A row for each column in which something falls."""

    places: Integers
    """The block's x and z."""
    bottoms: Doubles
    tops: Doubles
    is_snow: NDArray[np.bool_]


def falling(world: World, bakery: ModelBakery, camera: Camera) -> WetColumns:
    """Those around the camera, or for a picture from outside a thin scattering over all that is loaded."""
    if camera.is_orthographic and (box := world.block_bounds()):
        width, _, depth = box.size
        count = round(min(DEPTH_FROM_OUTSIDE * math.hypot(width, depth), width * depth))
        cells = np.random.default_rng(0).choice(width * depth, count, replace=False)
        places = np.column_stack(np.divmod(cells, depth)) + box.low[::2]
        low, high, eye = box.low[1], box.high[1] + RADIUS, box.low[1]
    else:
        x, eye, z = camera.block_position
        places = np.mgrid[x - RADIUS : x + RADIUS + 1, z - RADIUS : z + RADIUS + 1].reshape(2, -1).T
        low, high = eye - RADIUS, eye + RADIUS

    registries = bakery.registries(world)
    bottoms, temperatures = np.full((2, len(places)), np.nan)
    keys = (places >> 4) @ (1 << 32, 1)
    for key in np.unique(keys).tolist():
        rows = np.flatnonzero(keys == key)
        x, z = (places[rows[0]] >> 4).tolist()
        if chunk := world.chunk(x, z):
            xs, zs = (places[rows] & 15).T
            bottoms[rows] = _ground(world, bakery, chunk, xs, zs, low)
            levels = (np.maximum(bottoms[rows], eye) - world.min_y).clip(0, world.height - 1).astype(int)
            ids = chunk.biomes[levels // BIOME_CELL, zs // BIOME_CELL, xs // BIOME_CELL]
            for id in np.unique(ids).tolist():
                temperatures[rows[ids == id]] = _warmth(registries.biome(world.biomes.names[id]))
        elif world.is_loaded(x, z):
            bottoms[rows] = low
            temperatures[rows] = _warmth(registries.biome(registries.dimension_type(world).biome))
    temperatures -= (np.maximum(bottoms, eye) - COOLING_FROM).clip(0) * COOLING_A_BLOCK
    kept = (bottoms < high) & ~np.isnan(temperatures)
    return WetColumns(
        places[kept], bottoms[kept], np.full(kept.sum(), float(high)), temperatures[kept] < FREEZING
    )


def _warmth(biome: Biome) -> float:
    return biome.temperature if biome.has_precipitation else math.nan


def _ground(world: World, bakery: ModelBakery, chunk: Chunk, xs: Integers, zs: Integers, low: int) -> Doubles:
    """The height at which the fall ends in some of a chunk's columns, which is `low` at the least."""
    start = max(low - chunk.min_y, 0)
    ids = chunk.blocks[start:, zs, xs]
    tops = np.full(len(world.states), -np.inf)
    for id in np.flatnonzero(np.bincount(ids.ravel())).tolist():
        tops[id] = _top(world, bakery, id)
    heights = tops.take(ids) + (chunk.min_y + start + np.arange(len(ids)))[:, np.newaxis]
    return np.asarray(heights.max(axis=0, initial=low))


def _top(world: World, bakery: ModelBakery, state_id: int) -> float:
    """How high in its block a state stops the fall. Air and plants have no face that looks up, and do not."""
    facts = world.states.facts(state_id)
    if facts.cube or facts.fluid or facts.block_entity:
        return 1.0
    if facts.hidden:
        return -math.inf
    quads = bakery.bake(world.states[state_id]).quads()
    return float(quads["position"][quads["face"] == Direction.UP, :, 1].max(initial=-np.inf))
