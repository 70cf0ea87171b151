"""What `--jobs` and `--scheduler` run on."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial

import click

from game.cli.console import show_warnings
from game.cli.options import Function, Panelled
from game.errors import InputError

CONNECT_SECONDS = 10


def takes_workers(panel: str) -> Callable[[Function], Function]:
    """Give a command the two options, in this panel of its help."""
    option = partial(click.option, cls=Panelled, panel=panel)
    jobs = option("--jobs", type=click.IntRange(1), default=1, metavar="N", help="Processes to use.")
    scheduler = option("--scheduler", metavar="ADDRESS", help="A Dask scheduler to run on.")
    return lambda function: jobs(scheduler(function))


def executor_for(jobs: int, scheduler: str | None) -> AbstractContextManager[tuple[Executor | None, int]]:
    """What the two options ask for, and the number of its workers. None is this process."""
    if scheduler:
        return dask_cluster(scheduler)
    return local_processes(jobs) if jobs > 1 else nullcontext((None, 1))


@contextmanager
def local_processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    """A pool whose workers end with this process, however it ends, and their number."""
    from game.pictures.worker_warnings import LIVE_LOGGER
    from game.pictures.workers import Workers  # One process has no need of multiprocessing.

    # After Ctrl-C, multiprocessing's tracker removes the pool's semaphores, and would warn that it had to.
    sys.warnoptions.append("ignore:resource_tracker")
    with Workers(jobs, partial(show_warnings, [LIVE_LOGGER])) as pool:
        yield pool, jobs


@contextmanager
def dask_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster behind a scheduler, and the number of its workers' threads."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask. Install Pearl with its extra: pip install '.[dask]'"
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: no Dask scheduler answers there: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            print(f"pearl: {address} has no workers yet. Waiting for one.", file=sys.stderr)
        yield client.get_executor(pure=False), max(threads, 1)
