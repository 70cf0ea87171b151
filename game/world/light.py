"""The light of chunks, as a pure function of the blocks in and around them.

Light travels less than a chunk sideways, so a chunk's light follows from its own blocks and its eight
neighbours'. That makes it the same in whatever order chunks arrive, and the same after an edit as in a
fresh world. An absent neighbour counts as air.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from game.world.box import Box, ChunkPos
from game.world.chunk import OPEN_SKY, SKY_SHIFT, Chunk
from game.world.direction import OFFSETS
from game.world.facts import MAX_LIGHT
from game.world.state_table import WALL_ID, StateTable

_BATCH_SIDE = 8
"""Chunks are lit together in squares of this many a side: larger ones waste less on margins."""


def around(positions: Iterable[ChunkPos]) -> set[ChunkPos]:
    """These chunks and their neighbours: all that their light depends on, and all that they can light."""
    return {(x + dx, z + dz) for x, z in positions for dx in (-1, 0, 1) for dz in (-1, 0, 1)}


def batches(positions: Iterable[ChunkPos]) -> list[list[ChunkPos]]:
    """The positions in groups that lie close enough to be lit together."""
    ordered = sorted(positions)
    groups = defaultdict(list)
    for x, z in ordered:
        groups[(x - ordered[0][0]) // _BATCH_SIDE, (z - ordered[0][1]) // _BATCH_SIDE].append((x, z))
    return list(groups.values())


def compute_light(
    targets: Sequence[Chunk], nearby: Sequence[Chunk], states: StateTable, has_sky: bool
) -> Iterator[NDArray[np.uint8]]:
    """A new light array for each of `targets`. `nearby` holds every chunk `around` them that has blocks."""
    box = _volume_box(targets, nearby)
    width, height, depth = box.size
    blocks = np.zeros((height, depth, width), np.uint16)
    for chunk in nearby:
        if shared := box.intersection(chunk.box):
            blocks[shared.slices(box.low)] = chunk.blocks[shared.slices(chunk.origin)]
    blocks[[0, -1]] = blocks[:, [0, -1]] = blocks[:, :, [0, -1]] = WALL_ID
    volume = _light_volume(blocks, states, has_sky)
    inside = box.grown(-1)
    for chunk in targets:
        light = np.full_like(chunk.light, OPEN_SKY if has_sky else 0)
        if shared := inside.intersection(chunk.box):
            light[shared.slices(chunk.origin)] = volume[shared.slices(box.low)]
        yield light


def _volume_box(targets: Sequence[Chunk], nearby: Sequence[Chunk]) -> Box:
    """The targets and as far as light reaches around them, with air on top and room for a wall."""
    box = reduce(Box.union, (chunk.box for chunk in targets))
    (x0, y0, z0), (x1, y1, z1) = box.low, box.high
    occupied = np.flatnonzero(np.any([chunk.occupied_sections() for chunk in nearby], axis=0))
    highest = y0 + 16 * int(occupied.max(initial=-1)) + 15
    top = min(highest + MAX_LIGHT, y1 + 1)
    # Beyond the reach of any block there is only daylight.
    land = reduce(Box.union, (chunk.box for chunk in nearby))
    x0, z0, x1, z1 = max(x0, land.low[0]), max(z0, land.low[2]), min(x1, land.high[0]), min(z1, land.high[2])
    return Box((x0 - MAX_LIGHT, y0 - 1, z0 - MAX_LIGHT), (x1 + MAX_LIGHT, top + 1, z1 + MAX_LIGHT))


def _light_volume(blocks: NDArray[np.uint16], states: StateTable, has_sky: bool) -> NDArray[np.uint8]:
    from game.world.light_kernels import flood, seed_lamps, seed_sky  # Brings in numba.

    _, depth, width = blocks.shape
    steps = np.array([(y * depth + z) * width + x for x, y, z in OFFSETS], np.int32)
    flat = blocks.reshape(-1)
    scene = flat, states.opacity, states.covered, steps
    sources, queue = np.empty(flat.size, np.int32), np.empty(2 * flat.size, np.int32)
    sky, lamps = np.zeros(flat.size, np.uint8), np.zeros(flat.size, np.uint8)
    if has_sky:
        flood(*scene, sky, sources[: seed_sky(*scene, sky, sources)], queue)
    flood(*scene, lamps, sources[: seed_lamps(flat, states.emission, lamps, sources)], queue)
    sky <<= SKY_SHIFT
    sky |= lamps
    return sky.reshape(blocks.shape)
