"""Spreads work so that a worker's death costs only the job that caused it."""

import atexit
import math
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent import futures
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, TypeVar, cast

from pearl.api import PearlError

T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")

SECONDS_TO_END = 10
"""A worker with nothing left to do is killed after this. Under Wine, one has been seen to hang as it ended."""


class Workers(ThreadPoolExecutor):
    """Up to `count` processes, which end with this one, however it ends. Each first calls `prepare`.

    In one `ProcessPoolExecutor`, a process that dies takes all the other tasks with it, and Windows allows only
    61. So each process here is a pool of its own, tended by a thread, and is replaced if it dies.
    """

    def __init__(self, count: int, prepare: Callable[[], object] | None = None) -> None:
        super().__init__(count, "pearl worker")
        self._prepare = prepare
        self._own = threading.local()
        self._pools: list[ProcessPoolExecutor] = []
        self._process_ids: set[int] = set()

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return super().submit(self._run, partial(function, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait, cancel_futures=cancel_futures)
        if wait and self._pools:
            with ThreadPoolExecutor(len(self._pools)) as ending:
                futures.wait([ending.submit(pool.shutdown) for pool in self._pools], SECONDS_TO_END)
                for process in multiprocessing.active_children():
                    if process.pid in self._process_ids:
                        process.kill()

    def _run(self, task: Callable[[], T]) -> T:
        try:
            if not hasattr(self._own, "pool"):
                self._start_process()
            return cast(T, self._own.pool.submit(task).result())
        except BrokenProcessPool:
            del self._own.pool
            raise

    def _start_process(self) -> None:
        spawn = multiprocessing.get_context("spawn")  # A driver's threads do not survive a fork.
        self._own.pool = pool = ProcessPoolExecutor(1, spawn, _start, (self._prepare,))
        self._pools.append(pool)
        if sys.platform != "win32":
            # The process inherits this, and so is deaf to Ctrl-C even as Python starts.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        self._process_ids.add(pool.submit(os.getpid).result())


def share_out(
    executor: Executor,
    workers: int,
    work: Callable[[dict[K, V]], T],
    next_share: Callable[[dict[K, V]], dict[K, V]],
    ahead: float = math.inf,
) -> Generator[tuple[dict[K, V], T | BaseException], None, None]:
    """Each share of jobs with `work` of it, as they end. A share that fails is tried again, a job at a time.

    A job that fails twice by itself comes with its error: once may be chance. A `PearlError` is raised, since every
    share would fail alike. While fewer than `ahead` are under way, `next_share` is asked for another. It is
    given the share that has just ended, if any has, and gives an empty one when there are no more.
    """
    ended: SimpleQueue[Future[T]] = SimpleQueue()
    tasks: dict[Future[T], tuple[dict[K, V], Executor, bool]] = {}

    def start(share: dict[K, V], on: Executor, *, is_last_try: bool) -> None:
        try:
            task = on.submit(work, share)
        except BrokenExecutor:  # A caller's pool of processes takes no more once one of them has died.
            on, task = spare, spare.submit(work, share)
        tasks[task] = share, on, is_last_try
        task.add_done_callback(ended.put)

    def top_up(after: dict[K, V]) -> None:
        while len(tasks) < ahead and (fresh := next_share(after)):
            start(fresh, executor, is_last_try=False)
            after = {}

    with Workers(max(workers, 1)) as spare:
        try:
            top_up({})
            while tasks:
                task = ended.get()
                (share, on, is_last_try), error = tasks.pop(task), task.exception()
                if isinstance(error, PearlError):
                    raise error
                if error is None or is_last_try:
                    top_up(share)
                    yield share, error or task.result()
                elif isinstance(error, BrokenExecutor) and not isinstance(on, Workers):
                    start(share, spare, is_last_try=False)  # It may only have been waiting its turn.
                else:
                    for key, job in share.items():
                        start({key: job}, on, is_last_try=len(share) == 1)
        finally:
            for task in tasks:
                task.cancel()


@contextmanager
def kept(key: object, opened: Callable[[], AbstractContextManager[T]]) -> Iterator[T]:
    """What `opened` gives. A process of `Workers` keeps it for its next task with this key, unless this one fails.

    Any other executor's workers outlive the work, and must be left with nothing open.
    """
    shelf: _Shelf | None = getattr(threading.current_thread(), "pearl_shelf", None)
    if shelf is None:
        with opened() as value:
            yield value
        return
    try:
        if shelf.key != key:
            shelf.stack.close()
            shelf.value, shelf.key = shelf.stack.enter_context(opened()), key
        yield shelf.value
    except BaseException:
        shelf.key = shelf.value = None
        shelf.stack.close()
        raise


class _Shelf:
    def __init__(self) -> None:
        self.key: object = None
        self.value: Any = None
        self.stack = ExitStack()
        atexit.register(self.stack.close)


def _start(prepare: Callable[[], object] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    vars(threading.current_thread())["pearl_shelf"] = _Shelf()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(1)
