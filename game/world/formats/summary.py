"""Counts what a world or a structure holds, with names as they are stored."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from game.progress import Progress, no_progress
from game.world.block_state import AIR, BlockState
from game.world.box import BlockPos, Box
from game.world.formats.contents import Contents
from game.world.formats.save import Save
from game.world.formats.source import read_source
from game.world.world import Viewpoint


@dataclass
class Summary:
    """Of a world, only the finished chunks of one dimension count. Air and riders do not."""

    format: str
    data_version: int | None = None
    """The level.dat's, or else the newest chunk's."""
    states: Counter[BlockState] = field(default_factory=Counter)
    block_entities: Counter[str] = field(default_factory=Counter)
    entities: Counter[str] = field(default_factory=Counter)
    at: list[BlockState] = field(default_factory=list)
    size: BlockPos | None = None
    """Of a structure, as it declares it."""
    chunks: int | None = None
    dimension: str | None = None
    dimensions: tuple[str, ...] = ()
    bounds: Box | None = None
    """The smallest box around the blocks."""
    spawn: Viewpoint | None = None
    player: Viewpoint | None = None
    """The feet. Like the spawn, it is None where it is in another dimension."""

    @property
    def blocks(self) -> Counter[str]:
        """The number of blocks of each id."""
        blocks: Counter[str] = Counter()
        for state, count in self.states.items():
            blocks[state.name] += count
        return blocks

    def add(self, contents: Contents) -> None:
        """Counts a structure, or one more chunk."""
        for volume in contents.volumes:
            self.states.update(volume.count_states())
            is_within = self.bounds and self.bounds.union(volume.box) == self.bounds
            if not is_within and (box := volume.occupied_box()):
                self.bounds = box.union(self.bounds or box)
        self.block_entities.update(block_entity.id for block_entity in contents.block_entities)
        self.entities.update(entity.id for entity in contents.entities)


def summarize(
    path: str | os.PathLike[str],
    at: Sequence[BlockPos] = (),
    dimension: str | None = None,
    progress: Progress = no_progress,
) -> Summary:
    """Counts everything in `path`, and looks up the state at each of the positions `at`."""
    source = read_source(path, dimension)
    if isinstance(source, Save):
        return _summarize_save(source, at, progress)
    summary = Summary(source.format, at=[source.contents.state_at(position) for position in at])
    summary.add(source.contents)
    summary.data_version = source.contents.data_version if source.is_dated else None
    summary.size = source.box.size
    return summary


def _summarize_save(save: Save, at: Sequence[BlockPos], progress: Progress) -> Summary:
    summary = Summary(save.format, dimension=save.chunks.dimension, dimensions=save.dimensions)
    summary.spawn = save.level.spawn.get(save.chunks.dimension)
    summary.player = save.level.player.get(save.chunks.dimension)
    summary.at = [AIR] * len(at)
    positions, finished, newest = list(save.chunks.positions()), 0, 0
    for done, position in enumerate(positions, start=1):
        if contents := save.chunks.contents(position):
            finished += 1
            summary.add(contents)
            newest = max(newest, contents.data_version or 0)
            for index, (x, y, z) in enumerate(at):
                if (x >> 4, z >> 4) == position:
                    summary.at[index] = contents.state_at((x, y, z))
        progress("Reading chunks", done, len(positions))
    summary.chunks = finished
    summary.data_version = save.level.data_version or newest or None
    return summary
