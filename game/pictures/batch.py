"""Many pictures: on one device, or spread over any `concurrent.futures` executor."""

import math
import os
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from PIL.Image import Image

from game.errors import InputError
from game.files import check_apart, expanded, write_file
from game.pictures.encoding import encode, format_of
from game.pictures.options import RenderOptions, parse_options, split_options
from game.pictures.renderer import Renderer, located_packs
from game.pictures.sources import located_source
from game.pictures.stats import Stats
from game.pictures.worker_warnings import Message, Process, collected_for, log_new, this_process
from game.progress import Progress, no_progress
from pearl.api import PearlError

MOST_PER_TASK = 16
"""Each task opens a device and the packs. That cost is shared by this many pictures at most."""
TASKS_PER_WORKER = 2
"""More than one, so that a worker with quick pictures takes on more of them."""


@dataclass(frozen=True)
class Outcome:
    """What became of one source: the `path` of its picture and its `stats`, or the `error` that stopped it."""

    source: str
    path: Path | None = None
    stats: Stats | None = None
    error: str | None = None


@dataclass(frozen=True)
class _Drawn:
    """What a task sends back for one source, so that only the caller needs to reach the output folder."""

    index: int
    data: bytes = b""
    stats: Stats | None = None
    error: str | None = None


def render_many(
    sources: Iterable[str | PathLike[str]],
    folder: str | PathLike[str],
    *,
    executor: Executor | None = None,
    workers: int = 4,
    ending: str = ".png",
    progress: Progress = no_progress,
    **options: Unpack[RenderOptions],
) -> list[Outcome]:
    """Write a picture of each source into `folder`, named after it, and go on past those that fail.

    The options are `render`'s. An executor's workers must be able to read the sources and the packs, and
    processes must be spawned, not forked. `workers` says how many it has, so that each gets a share.
    """
    if isinstance(sources, str | PathLike):
        raise InputError(f"sources is a list of them, as in [{os.fspath(sources)!r}].")
    names, folder = [os.fspath(source) for source in sources], expanded(folder)
    ending = "." + ending.removeprefix(".")
    settings, picture = split_options(options)
    format = format_of(ending, parse_options(picture))
    paths = [folder / f"{stem}{ending}" for stem in _distinct_stems(names)]
    check_apart(paths, [*names, *settings["pack"]])
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made a folder for the pictures: {error.strerror}") from None

    jobs, given = dict(enumerate(names)), settings | picture
    results = _spread(executor, workers, jobs, format, given) if executor else _draw_each(jobs, format, given)
    outcomes: dict[int, Outcome] = {}
    with closing(results):
        for drawn in results:
            outcomes[drawn.index] = _saved(drawn, names[drawn.index], paths[drawn.index])
            progress("Pictures", len(outcomes), len(names))
    return [outcomes[index] for index in jobs]


def _distinct_stems(names: Sequence[str]) -> Iterator[str]:
    """Each source's name without its ending, numbered where two would collide, on any file system."""
    taken: set[str] = set()
    for name in names:
        path = Path(os.path.realpath(name)) if Path(name).name in ("", "..") else Path(name)
        stem = candidate = path.name if os.path.isdir(path) else path.stem  # noqa: PTH112 - Path's may raise.
        number = 1
        while candidate.casefold() in taken:
            number += 1
            candidate = f"{stem}-{number}"
        taken.add(candidate.casefold())
        yield candidate


def _saved(drawn: _Drawn, source: str, path: Path) -> Outcome:
    if drawn.error is not None:
        return Outcome(source, error=drawn.error)
    try:
        write_file(path, drawn.data)
    except InputError as error:
        return Outcome(source, error=str(error))
    return Outcome(source, path, drawn.stats)


def _draw_each(
    jobs: Mapping[int, str], format: str, options: Mapping[str, Any]
) -> Generator[_Drawn, None, None]:
    """Each picture is encoded on another thread while the next is drawn."""
    settings, picture = split_options(options)
    encoding: list[Future[_Drawn]] = []
    with Renderer(**settings) as renderer, ThreadPoolExecutor(1, "pearl encoder") as encoder:
        for index, source in jobs.items():
            try:
                frames = renderer.render_frames(source, **picture)
            except Exception as error:  # Whatever one file causes, a long run must not lose the rest.
                yield _Drawn(index, error=str(error) if isinstance(error, PearlError) else repr(error))
            else:
                encoding.append(encoder.submit(_encoded, index, frames, format, renderer.stats))
            if len(encoding) > 1:
                yield encoding.pop(0).result()
        yield from (last.result() for last in encoding)


def _encoded(index: int, frames: Sequence[Image], format: str, stats: Stats) -> _Drawn:
    try:
        with stats.stage("encode"):
            return _Drawn(index, encode(frames, format), stats)
    except InputError as error:
        return _Drawn(index, error=str(error))


def _task(
    jobs: Mapping[int, str], format: str, options: Mapping[str, Any], caller: Process
) -> tuple[list[_Drawn], list[Message]]:
    with collected_for(caller) as warnings:
        return list(_draw_each(jobs, format, options)), warnings


def _spread(
    executor: Executor, workers: int, jobs: Mapping[int, str], format: str, options: Mapping[str, Any]
) -> Generator[_Drawn, None, None]:
    from game.pictures.workers import share_out  # One process has no need of multiprocessing.

    located = [(index, located_source(name)) for index, name in jobs.items()]
    options = {**options, "pack": located_packs(options["pack"])}
    count = max(min(len(jobs), TASKS_PER_WORKER * workers), math.ceil(len(jobs) / MOST_PER_TASK))
    shares = (dict(located[first::count]) for first in range(count))
    logged: set[Message] = set()  # Each task says the same of the device and the packs.
    work = partial(_task, format=format, options=options, caller=this_process())
    with closing(share_out(executor, workers, work, lambda _: next(shares, {}))) as results:
        for share, result in results:
            if isinstance(result, BaseException):
                cause = (
                    "it died, perhaps for lack of memory"
                    if isinstance(result, BrokenExecutor)
                    else repr(result)
                )
                yield from (_Drawn(index, error=f"its worker failed twice: {cause}") for index in share)
                continue
            drawn, warnings = result
            log_new(warnings, logged)
            yield from drawn
