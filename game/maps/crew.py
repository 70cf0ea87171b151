"""Does a map's jobs, in this process or on an executor's workers."""

import itertools
import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple, TypeVar

from game.builtin.scenes.scene import Scene
from game.maps.painter import Made, MapDesign, PatchJob, PatchPainter
from game.maps.projection import Tile
from game.maps.pyramid import shrink
from game.pictures.renderer import Renderer
from game.pictures.sources import open_scene
from game.pictures.stats import Stats
from game.pictures.worker_warnings import Message, Process, collected_for, log_new, this_process

MOST_PATCHES = 12
"""A task opens a device and the packs, and reads the chunks at its edges, for this many patches at most."""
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


class Report(NamedTuple):
    """What a painter has to say when it is done."""

    stats: Stats
    unmatched: list[str]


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
                yield from _paint(self._commission, self._scene, map(job_of, patches), self.reports)
            return
        work = partial(_paint_share, commission=self._commission, caller=this_process())
        for painted, reports, warnings in self._share_out(
            self._executor, work, patches, job_of, MOST_PATCHES
        ):
            log_new(warnings, self._logged)
            self.reports += reports
            yield from painted

    def shrink(
        self, tiles: Sequence[Tile], children: Callable[[Tile], dict[Tile, bytes]]
    ) -> Generator[Made, None, None]:
        """The files of some tiles of one lower level, a few at a time."""
        if self._executor is None or len(tiles) == 1:
            yield from map(_shrink_share, _shares(tiles, children, MOST_SHRUNK))
        else:
            yield from self._share_out(self._executor, _shrink_share, tiles, children, MOST_SHRUNK)

    def _share_out(
        self,
        executor: Executor,
        work: Callable[[dict[Tile, V]], T],
        tiles: Sequence[Tile],
        job_of: Callable[[Tile], V],
        most: int,
    ) -> Iterator[T]:
        from game.pictures.workers import share_out  # One process has no need of multiprocessing.

        shares = _shares(tiles, job_of, most, self._workers)
        with closing(
            share_out(executor, self._workers, work, shares, TASKS_AHEAD * self._workers + 1)
        ) as results:
            for _, result in results:
                if isinstance(result, BaseException):
                    self.failures.append(result)
                else:
                    yield result


def _shares(
    tiles: Sequence[Tile], job_of: Callable[[Tile], V], most: int, workers: int = 1
) -> Iterator[dict[Tile, V]]:
    """Runs of neighbours. They grow shorter toward the end, so that the workers finish together."""
    waiting, left = iter(tiles), len(tiles)
    least = min(most // 3, left // workers)  # A shorter run would mostly pay for its start.
    while left:
        count = min(most, left, max(least, math.ceil(left / (2 * workers - 1))))
        left -= count
        yield {tile: job_of(tile) for tile in itertools.islice(waiting, count)}


def _paint(
    commission: Commission, scene: Scene, jobs: Iterable[PatchJob], reports: list[Report]
) -> Iterator[tuple[Tile, Made]]:
    with Renderer(**commission.settings) as renderer:
        painter = PatchPainter(renderer, scene, commission.design)
        for job in jobs:
            yield job.patch, painter.paint(job)
        reports.append(Report(renderer.stats, painter.part.unmatched))


def _paint_share(
    jobs: dict[Tile, PatchJob], commission: Commission, caller: Process
) -> tuple[list[tuple[Tile, Made]], list[Report], list[Message]]:
    assert commission.source is not None
    with collected_for(caller):  # The caller has opened it too, and has said all this.
        scene = open_scene(commission.source, commission.design.options["dimension"])
    reports: list[Report] = []
    with collected_for(caller) as warnings:
        return list(_paint(commission, scene, jobs.values(), reports)), reports, warnings


def _shrink_share(share: dict[Tile, dict[Tile, bytes]]) -> Made:
    return Made({tile: shrink(tile, children) for tile, children in share.items()})
