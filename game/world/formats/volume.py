"""A box of blocks as a file stores it: a palette, and an array of indices into it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.world.block_state import AIR_NAMES, BlockState
from game.world.blocks import with_defaults
from game.world.box import BlockPos, Box
from game.world.chunk import occupied_box
from game.world.formats.faults import FormatError
from game.world.formats.nbt import REMEMBERED_ENTRIES, PaletteEntry
from game.world.state_table import AIR_ID, MAX_STATES, StateTable
from game.world.upgrade import AMBIGUOUS_NAMES, FLATTENING, upgrade

VERSION_1_12_2, VERSION_1_13_2 = 1343, 1631
"""The data versions assumed of structures that state none."""

_SLAB = 1 << 15
"""Blocks handled at a time: numpy widens indices to eight bytes each, and these still fit the cache."""


@dataclass(slots=True)
class Volume:
    """The states are spelled as the file spells them; those from before the flattening, as today."""

    origin: BlockPos
    palette: list[BlockState]
    indices: NDArray[np.uint8] | NDArray[np.uint16]
    """Indexed [y, z, x]."""

    def __post_init__(self) -> None:
        if len(self.palette) >= MAX_STATES:
            raise FormatError(
                f"a palette of {len(self.palette):,} states is past the limit of {MAX_STATES - 1:,}"
            )
        if self.indices.size and (highest := int(self.indices.max())) >= len(self.palette):
            raise FormatError(f"a block has index {highest} in a palette of {len(self.palette)}")

    @property
    def box(self) -> Box:
        """All its blocks."""
        height, depth, width = self.indices.shape
        return Box.of_size(self.origin, (width, height, depth))

    def state_at(self, position: BlockPos) -> BlockState:
        """The state at a position inside `box`."""
        return self.palette[self.indices[Box(position, position).slices(self.origin)].item()]

    def count_states(self) -> Counter[BlockState]:
        """How many blocks there are of each state, air left out."""
        totals = np.zeros(len(self.palette), np.int64)
        indices = self.indices.reshape(-1)
        for start in range(0, len(indices), _SLAB):
            totals += np.bincount(indices[start : start + _SLAB], minlength=len(totals))
        counts: Counter[BlockState] = Counter()
        for state, total in zip(self.palette, totals.tolist(), strict=True):
            if total and state.name not in AIR_NAMES:
                counts[state] += total
        return counts

    def occupied_box(self) -> Box | None:
        """The smallest box around its blocks, or None if all is air."""
        is_block = np.array([state.name not in AIR_NAMES for state in self.palette])
        return occupied_box(is_block[self.indices], self.origin)

    def ids(self, states: StateTable, data_version: int | None = None) -> NDArray[np.uint16]:
        """Its blocks as ids in `states`."""
        version = None if is_before_flattening(data_version) else data_version
        table = states.ids_of(upgrade(s, version) if s.name in AMBIGUOUS_NAMES else s for s in self.palette)
        indices, ids = self.indices.reshape(-1), np.zeros(self.indices.size, np.uint16)
        for start in range(0, len(ids), _SLAB):
            slab = indices[start : start + _SLAB]
            # A large file is mostly air, whose pages then are never touched.
            if table[slab[0]] != AIR_ID or slab.min() != slab.max():
                table.take(slab, out=ids[start : start + _SLAB], mode="clip")
        return ids.reshape(self.indices.shape)


def is_before_flattening(data_version: int | None) -> bool:
    """Whether a file is from before 1.13. Those from before 1.9 have no data version."""
    return (data_version or 0) < FLATTENING


def read_state(entry: Any) -> BlockState:
    """A palette entry: `Name` and `Properties`, or from 26.3 `id` and `properties`, or a bare id."""
    return _remembered_state(entry) if isinstance(entry, PaletteEntry) else _read_state(entry)


def _read_state(entry: Any) -> BlockState:
    if isinstance(entry, str):
        return with_defaults(BlockState.parse(entry))
    if "Name" in entry:
        return _state(entry["Name"], entry.get("Properties"))
    return with_defaults(_state(entry["id"], entry.get("properties")))


_remembered_state = lru_cache(REMEMBERED_ENTRIES)(_read_state)


def _state(name: Any, properties: Any) -> BlockState:
    if not isinstance(name, str):
        raise FormatError("a block's name in the palette is not text")
    return BlockState.of(name, properties and {key: str(value) for key, value in properties.items()})
