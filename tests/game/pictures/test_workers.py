import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

from game.errors import InputError
from game.pictures.workers import Workers, share_out
from tests.support.deadly import hang_at_exit, squares, use_kept


def outcomes(executor, jobs):
    numbered = list(enumerate(jobs))
    found = {}
    shares = (dict(numbered[first::3]) for first in range(3))
    for share, result in share_out(executor, 2, squares, lambda _: next(shares, {})):
        assert not found.keys() & share.keys()
        found |= result if isinstance(result, dict) else dict.fromkeys(share, type(result))
    return [found[index] for index in range(len(jobs))]


@pytest.mark.parametrize(
    "pool",
    [Workers, pytest.param(lambda n: ProcessPoolExecutor(n, multiprocessing.get_context("spawn")), id="own")],
)
def test_only_the_job_that_kills_a_worker_fails(pool):
    with pool(2) as executor:
        assert outcomes(executor, [1, 2, 3, 4, "die", 6, 7, 8]) == [
            1,
            4,
            9,
            16,
            BrokenProcessPool,
            36,
            49,
            64,
        ]


def test_workers_that_are_killed_by_chance_cost_nothing(tmp_path):
    """The first share has two jobs. One dies in it, and the other when it is tried by itself."""
    (once := tmp_path / "once").touch()
    (again := tmp_path / "again").touch()
    with Workers(1) as executor:
        assert outcomes(executor, [once, 2, 3, again]) == [0, 4, 9, 0]


def test_an_error_of_pearls_ends_the_whole_run():
    with Workers(1) as executor, pytest.raises(InputError, match="refused"):
        outcomes(executor, ["refuse", 2, 3])


def test_there_may_be_more_workers_than_windows_lets_one_pool_have():
    with Workers(64) as executor:
        assert executor.submit(os.getpid).result() != os.getpid()


def test_a_worker_that_hangs_as_it_ends_is_killed_and_other_children_are_not(monkeypatch):
    monkeypatch.setattr("game.pictures.workers.SECONDS_TO_END", 0.2)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as foreign:
        other = foreign.submit(os.getpid).result()
        with Workers(1) as own:
            hung = own.submit(hang_at_exit).result()
        assert hung not in [child.pid for child in multiprocessing.active_children()]
        assert foreign.submit(os.getpid).result() == other


def test_only_pearls_own_processes_keep_things_and_only_until_another_key_or_a_failure(tmp_path):
    tasks = [("a", False), ("a", False), ("b", False), ("b", True), ("b", False)]
    with Workers(1) as own, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as foreign:
        for executor, name in (own, "own"), (foreign, "foreign"):
            for key, fails in tasks:
                assert bool(executor.submit(use_kept, tmp_path / name, key, fails).exception()) == fails
    assert (tmp_path / "own").read_text() == "(aa)(bb)(b)"
    assert (tmp_path / "foreign").read_text() == "(a)(a)(b)(b)(b)"
