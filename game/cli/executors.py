"""What `--jobs` and `--scheduler` run on."""

import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial

from game.cli.console import show_warnings
from game.errors import InputError
from game.pictures.worker_warnings import LIVE_LOGGER
from game.pictures.workers import Workers

CONNECT_SECONDS = 10


@contextmanager
def local_processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    """A pool whose workers end with this process, however it ends, and their number."""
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
