"""Does a map's jobs, in this process or on an executor's workers."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from typing import Any, NamedTuple, TypeVar
from uuid import UUID, uuid4

from game.builtin.scenes.scene import Scene
from game.maps.lanes import Lanes
from game.maps.painter import Made, MapDesign, PatchJob, PatchPainter, Report
from game.maps.projection import Tile
from game.maps.pyramid import shrink
from game.pictures.renderer import Renderer
from game.pictures.sources import open_scene
from game.pictures.worker_warnings import Message, Process, collected_for, log_new, this_process

MOST_PATCHES = 12
"""On a caller's executor, a task opens a device and the packs, and reads the chunks at its edges, for this many."""
MOST_OWN_PATCHES = 3
"""Pearl's own processes keep those from task to task, so there a task holds fewer tiles."""
MOST_SHRUNK = 32
TASKS_AHEAD = 2
"""For each worker. More would only wait, in memory."""

T = TypeVar("T")
V = TypeVar("V")


class Commission(NamedTuple):
    """All that a worker needs to draw any patch of a map."""

    source: str | None
    """None is a `World`, which no other process can open."""
    settings: Mapping[str, Any]
    design: MapDesign


class Crew:
    """Gives each job's result as it ends, and goes on past the jobs whose workers fail twice."""

    def __init__(self, commission: Commission, scene: Scene, executor: Executor | None, workers: int) -> None:
        self.reports: list[Report] = []
        self.failures: list[BaseException] = []
        self._commission, self._scene, self._executor, self._workers = commission, scene, executor, workers
        self._logged: set[Message] = set()

    def paint(
        self, patches: Sequence[Tile], job_of: Callable[[Tile], PatchJob]
    ) -> Generator[tuple[Tile, Made], None, None]:
        """Each patch with what was made of it."""
        if self._executor is None:
            if patches:
                with _painter(self._commission, self._scene) as painter:
                    yield from ((patch, painter.paint(job_of(patch))) for patch in patches)
                    self.reports.append(painter.report())
            return
        work = partial(_paint_share, commission=self._commission, run=uuid4(), caller=this_process())
        from game.pictures.workers import Workers  # One process has no need of multiprocessing.

        # With no task waiting, the next goes to the very process that has just finished.
        pace = (MOST_OWN_PATCHES, 1) if isinstance(self._executor, Workers) else (MOST_PATCHES, TASKS_AHEAD)
        for painted, report, warnings in self._share_out(self._executor, work, patches, job_of, *pace):
            log_new(warnings, self._logged)
            self.reports.append(report)
            yield from painted

    def shrink(
        self, tiles: Sequence[Tile], children: Callable[[Tile], dict[Tile, bytes]]
    ) -> Generator[Made, None, None]:
        """The files of some tiles of one lower level, a few at a time."""
        if self._executor is None or len(tiles) == 1:
            for start in range(0, len(tiles), MOST_SHRUNK):
                yield _shrink_share({tile: children(tile) for tile in tiles[start : start + MOST_SHRUNK]})
        else:
            yield from self._share_out(
                self._executor, _shrink_share, tiles, children, MOST_SHRUNK, TASKS_AHEAD
            )

    def _share_out(
        self,
        executor: Executor,
        work: Callable[[dict[Tile, V]], T],
        tiles: Sequence[Tile],
        job_of: Callable[[Tile], V],
        most: int,
        ahead: int,
    ) -> Iterator[T]:
        from game.pictures.workers import share_out

        lanes = Lanes(tiles, self._workers, most)

        def next_share(after: Iterable[Tile]) -> dict[Tile, V]:
            return {tile: job_of(tile) for tile in lanes.take(after)}

        with closing(share_out(executor, self._workers, work, next_share, ahead * self._workers)) as results:
            for _, result in results:
                if isinstance(result, BaseException):
                    self.failures.append(result)
                else:
                    yield result


@contextmanager
def _painter(commission: Commission, scene: Scene) -> Iterator[PatchPainter]:
    with Renderer(**commission.settings) as renderer:
        yield PatchPainter(renderer, scene, commission.design)


def _paint_share(
    jobs: dict[Tile, PatchJob], commission: Commission, run: UUID, caller: Process
) -> tuple[list[tuple[Tile, Made]], Report, list[Message]]:
    from game.pictures.workers import kept

    def opened() -> AbstractContextManager[PatchPainter]:
        assert commission.source is not None
        scene = open_scene(commission.source, commission.design.options["dimension"])
        warnings.clear()  # The caller has opened it too, and has said all this.
        return _painter(commission, scene)

    with collected_for(caller) as warnings, kept(run, opened) as painter:
        return [(patch, painter.paint(job)) for patch, job in jobs.items()], painter.report(), warnings


def _shrink_share(share: dict[Tile, dict[Tile, bytes]]) -> Made:
    return Made({tile: shrink(tile, children) for tile, children in share.items()})
