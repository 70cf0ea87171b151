"""From a world's sections to their vertices: a quick copy on the caller's thread, then work for any thread."""

import functools
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.kernels import Kernel
from game.kernels.scratch import Workbench
from game.terrain.meshing.records import (
    ALL_FACINGS,
    CELL,
    CURSOR,
    FACING_COUNT,
    FULL_ROW,
    NO_BIOME,
    PADDED_SIZE,
    SECTION_SIZE,
    VERTEX,
    MeshTables,
    Records,
)
from game.terrain.meshing.sections import TASK, Scratch, Snapshot, bound_quads, mesh_sections
from game.terrain.meshing.tables import BlockTables
from game.world.chunk import BIOME_CELL, Chunk

JOB_SIZE = 2, 4, 2
"""In sections along x, y and z: enough work that the copy and the call cost little beside it."""
CELLS_ACROSS = SECTION_SIZE // BIOME_CELL


class SectionMesh(NamedTuple):
    """A section's quads, four VERTEX rows each, with positions relative to its lowest corner."""

    vertices: Records
    starts: NDArray[np.int32]
    """The first quad of each range, by layer and then by facing; last, the number of quads."""
    owners: NDArray[np.uint16]
    """For each quad, its block's number: `16 * row + x`."""

    def layers(self, first: int, last: int) -> Records:
        """The vertices of the layers from `first` to `last`."""
        return self.vertices[
            4 * self.starts[first * FACING_COUNT] : 4 * self.starts[(last + 1) * FACING_COUNT]
        ]


@dataclass(frozen=True)
class MeshJob:
    """Some sections that lie close together, ready to be meshed whatever becomes of their world."""

    snapshot: Snapshot
    tasks: Records
    tables: MeshTables
    bench: Workbench

    def run(self) -> list[SectionMesh]:
        """Each section's mesh. Nearly all of the time is spent without the GIL."""
        tasks = self.tasks.copy()
        bound_quads(self.snapshot.blocks, self.tables.most_quads, tasks)
        most_quads, array = tasks["most_quads"].tolist(), self.bench.array
        vertices = array("vertices", 4 * sum(most_quads), VERTEX)
        owners = array("owners", sum(most_quads), np.uint16)
        scratch = Scratch(
            cells=array("cells", PADDED_SIZE**3, CELL),
            cursor=np.zeros(1, CURSOR),
            vertices=array("unsorted", 4 * max(most_quads), VERTEX),
            ranges=array("ranges", max(most_quads), np.uint8),
            owners=array("unsorted owners", max(most_quads), np.uint16),
        )
        mesh_sections(self.snapshot, self.tables, tasks, scratch, vertices, owners)
        firsts = tasks["first_quad"]
        ends = firsts + tasks["starts"][:, -1]
        vertices = vertices[: 4 * ends[-1]].view(np.uint8).copy().view(VERTEX)  # Records copy slowly.
        return [
            SectionMesh(vertices[4 * first : 4 * end], starts, owners[first:end].copy())
            for first, end, starts in zip(firsts.tolist(), ends.tolist(), tasks["starts"], strict=True)
        ]


@dataclass(frozen=True)
class Mesher:
    """Makes jobs from chunks whose sprites are in the tables' atlas. Where there is no chunk there is air."""

    chunk_at: Callable[[int, int], Chunk | None]
    outside_light: int
    tables: BlockTables
    bench: Workbench = field(default_factory=Workbench)

    def prepare(
        self, sections: NDArray[np.int32], facings: ArrayLike = ALL_FACINGS, blocks: ArrayLike = FULL_ROW
    ) -> MeshJob:
        """Copy what some sections need. For each, `facings` and the mask `blocks` say which quads to keep."""
        low = sections.min(axis=0)
        snapshot = self._snapshot(low.tolist(), (sections.max(axis=0) - low + 1).tolist())
        tasks = np.zeros(len(sections), TASK)
        tasks["x"], tasks["y"], tasks["z"] = (sections - low).T * SECTION_SIZE
        tasks["facings"], tasks["blocks"] = facings, blocks
        self.tables.bake()  # After the copy, so that the kernels find every state in it.
        return MeshJob(snapshot, tasks, self.tables.arrays, self.bench)

    def _snapshot(self, low: list[int], size: list[int]) -> Snapshot:
        """Copy the box of `size` sections that starts at section `low`."""
        (low_x, low_y, low_z), (width, height, depth) = low, size
        shape = [side * SECTION_SIZE + 2 for side in (height, depth, width)]
        blocks, light = np.zeros(shape, np.uint16), np.full(shape, self.outside_light, np.uint8)
        cells = height * CELLS_ACROSS, depth * CELLS_ACROSS + 2, width * CELLS_ACROSS + 2
        biomes = np.full(cells, NO_BIOME, np.uint8)
        for z, x in itertools.product(range(-1, depth + 1), range(-1, width + 1)):
            if chunk := self.chunk_at(low_x + x, low_z + z):
                y = chunk.min_y // SECTION_SIZE - low_y
                target, source = _overlap(blocks.shape, len(chunk.blocks), SECTION_SIZE, 1, y, z, x)
                blocks[target], light[target] = chunk.blocks[source], chunk.light[source]
                target, source = _overlap(cells, len(chunk.biomes), CELLS_ACROSS, 0, y, z, x)
                biomes[target] = chunk.biomes[source]
        origin = low_x * SECTION_SIZE, low_y * SECTION_SIZE, low_z * SECTION_SIZE
        return Snapshot(blocks, light, biomes, origin)


def load_mesher_ahead() -> None:
    """Get the largest kernel ready while a world is read and lit. A first run then compiles on two cores."""
    none: Callable[..., Records] = functools.partial(np.zeros, 0)
    cube: Callable[..., Records] = functools.partial(np.zeros, (0, 0, 0))
    snapshot = Snapshot(cube(np.uint16), cube(np.uint8), cube(np.uint8), (0, 0, 0))
    scratch = Scratch(none(CELL), none(CURSOR), none(VERTEX), none(np.uint8), none(np.uint16))
    arguments = snapshot, MeshTables.empty(), none(TASK), scratch, none(VERTEX), none(np.uint16)
    cast(Kernel, mesh_sections).load_ahead(*arguments)


def neighbourhoods(sections: NDArray[np.int32]) -> Iterator[NDArray[np.intp]]:
    """Split sections into groups that suit one job, as indices. Groups come in the order of their firsts."""
    tiles = (sections // JOB_SIZE).astype(np.int64)
    keys = tiles[:, 0] << 40 ^ (tiles[:, 1] & 0xFFFF) << 24 ^ tiles[:, 2] & 0xFFFFFF
    order = keys.argsort(kind="stable")
    edges = np.flatnonzero(np.diff(keys[order], prepend=-1 - keys[order[:1]]))
    ends = np.append(edges[1:], len(order))
    return (order[edges[group] : ends[group]] for group in order[edges].argsort())


@functools.lru_cache(maxsize=4096)
def _overlap(
    shape: tuple[int, ...], height: int, side: int, border_below: int, y: int, z: int, x: int
) -> tuple[tuple[slice, ...], tuple[slice, ...]]:
    """Where a snapshot's array meets that of a chunk (y, z, x) sections into it, in each one's indices."""
    in_snapshot, in_chunk = [], []
    offsets = y * side + border_below, z * side + 1, x * side + 1
    for outer, inner, offset in zip(shape, (height, side, side), offsets, strict=True):
        start, end = max(offset, 0), min(offset + inner, outer)
        in_snapshot.append(slice(start, end))
        in_chunk.append(slice(start - offset, end - offset))
    return tuple(in_snapshot), tuple(in_chunk)
