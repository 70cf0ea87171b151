"""Decides which sections to mesh, and when, and brings their meshes back from the workers."""

import itertools
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.camera import Camera
from game.kernels.scratch import sparse_array
from game.progress import Progress
from game.terrain.grid import SectionGrid, Slots
from game.terrain.meshing.mesher import Mesher, SectionMesh, neighbourhoods
from game.terrain.meshing.records import ALL_FACINGS, FULL_ROW, ROWS, SECTION_SIZE
from game.terrain.storage import MeshStorage
from game.terrain.visibility.culler import Culler, VisibleSections

NEARBY_DISTANCE = 768**0.5
JOBS_A_WORKER = 3
"""More would keep the workers no busier, and would hold the nearest sections up behind older wishes."""
UPLOAD_BYTES_A_FRAME = 1 << 22
ALL_BLOCKS = ALL_FACINGS + 1
WHOLE = ALL_FACINGS | ALL_BLOCKS
"""Beside its facings, one bit says whether a mesh has every block."""


class RebuildMode(Enum):
    """Which sections a frame waits for. All others are meshed in the background, and appear when done."""

    THREADED = "threaded"
    """None."""
    PLAYER_AFFECTED = "player-affected"
    """The important ones: those edited near the camera."""
    NEARBY = "nearby"
    """The important ones, and any within 28 blocks of the camera."""


class Job(NamedTuple):
    """Sections that a worker has, or will have."""

    ticket: int
    slots: Slots
    meshes: Future[list[SectionMesh]]


class SectionDispatcher:
    """Owns what each section's mesh lacks, for all views. A mesh is used only if its section holds its ticket."""

    def __init__(
        self, grid: SectionGrid, mesher: Mesher, storage: MeshStorage, pool: ThreadPoolExecutor, workers: int
    ) -> None:
        self._grid = grid
        self._mesher = mesher
        self._storage = storage
        self._pool = pool
        self._most_jobs = JOBS_A_WORKER * workers
        self._jobs: deque[Job] = deque()
        self._next_ticket = itertools.count(1)
        self._tickets = np.zeros(grid.count, np.int64)
        """The number of the job whose mesh each section waits for, or 0."""
        self._facings = np.zeros(grid.count, np.uint8)
        """Those that its latest job was asked for, or none if it has changed since."""
        self._blocks = sparse_array(grid.count * ROWS, np.uint16).reshape(-1, ROWS)
        """The mask of the blocks that it was asked for, unless that was ALL_BLOCKS."""
        self._outdated = np.zeros(grid.count, np.bool_)
        """Whether it has changed since the mesh that is being drawn."""
        self._meshed_before = np.zeros(grid.count, np.bool_)
        self._important = np.zeros(grid.count, np.bool_)

    @property
    def under_way(self) -> int:
        """How many sections are with the workers."""
        return sum(len(job.slots) for job in self._jobs)

    def are_whole(self, slots: Slots) -> bool:
        """Whether any of these has a mesh of all its blocks."""
        return bool((self._facings[slots] & ALL_BLOCKS).any())

    def are_outdated(self, slots: Slots) -> bool:
        """Whether any of these is drawn as it was before an edit."""
        return bool(self._outdated[slots].any())

    def mark_dirty(self, slots: Slots, *, important: bool | NDArray[np.bool_] = False) -> None:
        """Have sections meshed again. They keep their meshes until then."""
        self._facings[slots], self._outdated[slots] = 0, self._meshed_before[slots]
        self._important[slots] |= important

    def forget(self, slots: Slots) -> None:
        """Drop these sections' meshes, and any that are on their way."""
        self._important[slots] = False
        self._drop(slots)

    def update(self, culler: Culler, camera: Camera, mode: RebuildMode) -> int:
        """One frame's work for a view: mesh what is urgent, upload some of what is done, and start on the rest.

        Gives how many sections that the view could come to see are not yet with a worker.
        """
        stale = culler.candidates[self._facings[culler.candidates] != WHOLE]
        if not (len(stale) or self._jobs):
            return 0
        urgent = self._are_urgent(stale, camera, mode)
        for slots in self._batches(stale[urgent]):
            ticket = self._claim(slots, WHOLE)
            self._upload(ticket, slots, self._mesher.prepare(self._positions(slots)).run())
        self._cancel_outdated()
        self._upload_finished()
        rest = stale[~urgent & culler.worth_meshing[stale]]
        waiting = len(rest)
        if waiting and len(self._jobs) < self._most_jobs:
            in_view = np.isin(rest, culler.visible.slots)
            batches = self._batches(rest[in_view] if in_view.any() else rest)
            for slots in itertools.islice(batches, self._most_jobs - len(self._jobs)):
                self._start(slots, WHOLE)
                waiting -= len(slots)
        return waiting

    def finish(self, visible: VisibleSections, progress: Progress) -> None:
        """Mesh all that a view lacks. A first mesh has only the facings and blocks in view; a second, all."""
        while self._jobs:
            self._collect(self._jobs.popleft())
        wanted = visible.facings | np.uint8(ALL_BLOCKS if visible.blocks is None else 0)
        stale = wanted & ~self._facings[visible.slots] != 0
        if visible.blocks is not None:
            in_part = self._facings[visible.slots] & ALL_BLOCKS == 0
            stale[in_part] |= (visible.blocks[in_part] & ~self._blocks[visible.slots[in_part]]).any(axis=1)
            self._blocks[visible.slots[stale]] = visible.blocks[stale]
        facings = np.zeros(self._grid.count, np.uint8)
        facings[visible.slots] = np.where(self._meshed_before[visible.slots], WHOLE, wanted)
        done, total = 0, int(stale.sum())
        self._facings[visible.slots[stale]] = 0
        batches = self._batches(visible.slots[stale])
        while done < total:
            for slots in itertools.islice(batches, self._most_jobs - len(self._jobs)):
                self._start(slots, facings[slots])
            done += len(self._jobs[0].slots)
            self._collect(self._jobs.popleft())
            progress("Meshing", done, total)

    def cancel_all(self) -> None:
        """Give up every job."""
        while self._jobs:
            self._jobs.pop().meshes.cancel()

    def start_over(self) -> None:
        """Drop every mesh."""
        self.cancel_all()
        self._drop(np.arange(self._grid.count))

    def _drop(self, slots: Slots) -> None:
        self._tickets[slots], self._facings[slots], self._meshed_before[slots] = 0, 0, False
        self._outdated[slots] = False
        self._storage.release_all(slots)

    def _are_urgent(self, slots: Slots, camera: Camera, mode: RebuildMode) -> NDArray[np.bool_]:
        urgent: NDArray[np.bool_] = self._important[slots] & (mode is not RebuildMode.THREADED)
        if mode is RebuildMode.NEARBY:
            urgent |= self._grid.distances(slots, camera.position) < NEARBY_DISTANCE
        return urgent

    def _positions(self, slots: Slots) -> NDArray[np.int32]:
        return np.asarray(self._grid.origins[slots] // SECTION_SIZE)

    def _batches(self, slots: Slots) -> Iterator[Slots]:
        return (slots[members] for members in neighbourhoods(self._positions(slots)))

    def _claim(self, slots: Slots, facings: int | NDArray[np.uint8]) -> int:
        self._tickets[slots] = ticket = next(self._next_ticket)
        self._facings[slots], self._meshed_before[slots], self._important[slots] = facings, True, False
        return ticket

    def _start(self, slots: Slots, facings: int | NDArray[np.uint8]) -> None:
        is_whole = np.reshape(facings & ALL_BLOCKS != 0, (-1, 1))
        blocks = FULL_ROW if is_whole.all() else np.where(is_whole, FULL_ROW, self._blocks[slots])
        job = self._mesher.prepare(self._positions(slots), facings, blocks)
        self._jobs.append(Job(self._claim(slots, facings), slots, self._pool.submit(job.run)))

    def _cancel_outdated(self) -> None:
        """Drop the jobs whose sections have all left the grid, or gone to a later job."""
        for job in [job for job in self._jobs if (self._tickets[job.slots] != job.ticket).all()]:
            job.meshes.cancel()
            self._jobs.remove(job)

    def _upload_finished(self) -> None:
        uploaded = 0
        while self._jobs and self._jobs[0].meshes.done() and uploaded < UPLOAD_BYTES_A_FRAME:
            uploaded += self._collect(self._jobs.popleft())

    def _collect(self, job: Job) -> int:
        return self._upload(job.ticket, job.slots, job.meshes.result())

    def _upload(self, ticket: int, slots: Slots, meshes: list[SectionMesh]) -> int:
        """Store the meshes that are still wanted, and give their size in bytes."""
        size = 0
        for slot, mesh in zip(slots.tolist(), meshes, strict=True):
            if self._tickets[slot] == ticket:
                self._storage.store(slot, mesh)
                self._outdated[slot] &= not self._facings[slot]
                size += mesh.vertices.nbytes
        return size
