"""Which blocks and entities to keep, by id, and a source of chunks that shows only those."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Callable, Collection, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.world.block_state import BlockState
from game.world.box import ChunkPos
from game.world.chunk import Chunk
from game.world.state_table import AIR_ID, StateTable
from game.world.upgrade import upgrade

_WATER, _LAVA = "minecraft:water", "minecraft:lava"


class Selection:
    """Keeps what matches none of `hide` and, if there are any, one of `only`.

    In a pattern `*` is any text. One without a namespace matches in every namespace.
    """

    def __init__(self, hide: Sequence[str] = (), only: Sequence[str] = ()) -> None:
        self._hide, self._only = hide, only
        self._patterns = {pattern: _compiled(pattern) for pattern in (*hide, *only)}
        self._matched: set[str] = set()
        self.keeps: Callable[[str], bool] = cache(self._keeps)
        """Whether a namespaced id is kept."""

    @property
    def unmatched(self) -> list[str]:
        """The patterns that no id has matched so far, which may be misspelled."""
        return [pattern for pattern in self._patterns if pattern not in self._matched]

    def _keeps(self, id: str) -> bool:
        matched = {text for text, pattern in self._patterns.items() if pattern.fullmatch(id)}
        self._matched |= matched
        return matched.isdisjoint(self._hide) and not (self._only and matched.isdisjoint(self._only))


def _compiled(pattern: str) -> re.Pattern[str]:
    """It also matches today's name for an old one, since `pearl inspect` lists names as they are stored."""
    anywhere = pattern if ":" in pattern else f"*:{pattern}"
    today = upgrade(BlockState.of(pattern)).name
    return re.compile(f"{fnmatch.translate(anywhere)}|{re.escape(today)}")


class SelectedSource:
    """Air in place of what is not kept. The chunks come unlit, so that daylight falls where a roof was."""

    def __init__(
        self,
        selection: Selection,
        positions: Collection[ChunkPos] | None,
        fetch_whole: Callable[[ChunkPos], Chunk | None],
    ) -> None:
        self._keeps = selection.keeps
        self._positions = positions
        self._fetch_whole = fetch_whole
        self._shown = np.array([AIR_ID], np.uint16)

    def positions(self) -> Collection[ChunkPos] | None:
        """The whole world's."""
        return self._positions

    def load(self, x: int, z: int, states: StateTable) -> Chunk | None:
        """What is kept of the whole world's chunk."""
        whole = self._fetch_whole((x, z))
        if whole is None:
            return None
        chunk = Chunk.empty(x, z, whole.min_y, len(whole.blocks))
        chunk.biomes[...] = whole.biomes
        chunk.blocks[...] = self._shown_ids(states).take(whole.blocks)
        chunk.block_entities = {
            at: entity
            for at, entity in whole.block_entities.items()
            if self._keeps(states[whole.blocks.item(at[1] - whole.min_y, at[2] & 15, at[0] & 15)].name)
        }
        chunk.entities = [entity for entity in whole.entities if self._keeps(entity.id)]
        return chunk

    def _shown_ids(self, states: StateTable) -> NDArray[np.uint16]:
        """What stands for each state. The table grows as chunks are read, and on several threads."""
        shown = self._shown
        more = [self._shown_id(states, state_id) for state_id in range(len(shown), len(states))]
        self._shown = shown = np.append(shown, np.array(more, np.uint16))
        return shown

    def _shown_id(self, states: StateTable, state_id: int) -> int:
        """A block and the water in it are kept or left out each by its own id."""
        state = states[state_id]
        is_wet = bool(states.fluid[state_id]) and state.name not in (_WATER, _LAVA)
        stays_wet = is_wet and self._keeps(_WATER)
        if not self._keeps(state.name):
            return states.id_of(_WATER) if stays_wet else AIR_ID
        if state.get("waterlogged") == "true" and not stays_wet:
            return states.id_of(state.with_properties(waterlogged="false"))
        return state_id
