"""Joins up the fences, stairs and doors of chunks from before 1.13, across their borders too."""

from __future__ import annotations

from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from game.world.box import ChunkPos
from game.world.connections import connect
from game.world.formats.anvil import Names, read_chunk
from game.world.formats.legacy_blocks import apply_block_entities
from game.world.formats.region_folder import RegionFolder
from game.world.formats.stored_chunk import StoredChunk
from game.world.formats.volume import Volume
from game.world.state_table import StateTable

_OLD_HEIGHT = 256
_CACHED_CHUNKS = 96
"""Three rows of a region, so that a chunk is seldom read again as a neighbour."""


class OldChunks:
    """Reads each chunk's four neighbours from `regions`."""

    def __init__(self, regions: RegionFolder, names: Names) -> None:
        self._states = StateTable()
        self._neighbour = lru_cache(_CACHED_CHUNKS)(partial(_read_ids, regions, names, self._states))

    def join(self, stored: StoredChunk, position: ChunkPos) -> None:
        """Replaces the chunk's blocks by the same ones, joined to their neighbours."""
        x, z = position
        padded = np.pad(_ids(stored, self._states), 1)
        padded[1:-1, 0, 1:-1] = self._neighbour((x, z - 1))[:, -1]
        padded[1:-1, -1, 1:-1] = self._neighbour((x, z + 1))[:, 0]
        padded[1:-1, 1:-1, 0] = self._neighbour((x - 1, z))[:, :, -1]
        padded[1:-1, 1:-1, -1] = self._neighbour((x + 1, z))[:, :, 0]
        ids = connect(padded, self._states)
        others = [volume for volume in stored.contents.volumes if not _is_old_height(volume)]
        stored.contents.volumes = [*others, Volume((x << 4, 0, z << 4), list(self._states), ids)]


def _read_ids(
    regions: RegionFolder, names: Names, states: StateTable, position: ChunkPos
) -> NDArray[np.uint16]:
    ids = regions.read(position, lambda root, where: _ids(read_chunk(root, position, where, names), states))
    return _ids(None, states) if ids is None else ids


def _ids(stored: StoredChunk | None, states: StateTable) -> NDArray[np.uint16]:
    """The blocks from y 0 to 255, not yet joined."""
    ids = np.zeros((_OLD_HEIGHT, 16, 16), np.uint16)
    if stored is not None:
        for volume in filter(_is_old_height, stored.contents.volumes):
            if stored.is_numbered:
                apply_block_entities(volume, stored.contents.block_entities)
            y = volume.origin[1]
            ids[y : y + 16] = volume.ids(states, stored.contents.data_version)
    return ids


def _is_old_height(section: Volume) -> bool:
    return 0 <= section.origin[1] < _OLD_HEIGHT
