"""Running the cases in a second process, so that one which crashes or hangs costs nothing but itself.

The first process collects and reports, as pytest always does. A worker collects the same cases, runs them
and sends back each report. When it dies, the case that it was in fails, and a new worker takes the rest.
"""

import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
from collections import deque
from contextlib import suppress
from typing import Any, Literal, NamedTuple

import pytest

from pearl.frontend.backend import GpuBackend

_SECONDS_TO_EXIT = 10
# These three read what faulthandler writes.
_TIMEOUT_NOTICE = "Timeout ("
_INNERMOST_FRAME = re.compile(r'most recent call first\):\s+File ".*?([^/\\]+)", line (\d+) in (\S+)')
_NOISE = re.compile(
    r'^(  File ".*(_pytest|pluggy|runpy|conformance.worker).*|Extension modules: .*'
    r"| +\d+: ffi_call.*(\n +(\d+:|at ).*)*)\n?",  # A Rust backtrace goes on through the whole interpreter.
    re.MULTILINE,
)


class ProcessEndedError(Exception):
    """A case took its process with it."""


class Job(NamedTuple):
    """What a worker is to do. `backends` is a pickle of those that have no name."""

    arguments: list[str]
    backends: bytes
    cases: frozenset[tuple[str, str]]


def key_of(item: pytest.Item) -> tuple[str, str]:
    """What names a case in both processes. Files outside pytest's root may share their ids."""
    return str(item.path), item.nodeid


class Supervisor:
    """The plugin that hands the cases to workers."""

    def __init__(self, backends: list[GpuBackend]) -> None:
        try:
            self._backends = pickle.dumps(backends)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise pytest.UsageError(f"--isolate needs a backend that can be pickled: {error}") from None

    def pytest_runtestloop(self, session: pytest.Session) -> bool | None:
        options = session.config.option
        if options.collectonly or (session.testsfailed and not options.continue_on_collection_errors):
            return None
        waiting = deque(session.items)
        while waiting:
            arguments = list(session.config.invocation_params.args)
            worker = _Worker(Job(arguments, self._backends, frozenset(map(key_of, waiting))))
            try:
                _run_until_it_ends(worker, session, waiting)
            finally:
                worker.close(_SECONDS_TO_EXIT if not waiting else 0)
        return True


class _Worker:
    """One process, with a file that takes whatever it prints below Python."""

    def __init__(self, job: Job) -> None:
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `close` closes it.
        command = [sys.executable, "-P", "-m", "pearl.conformance.worker"]
        pipe, variables = subprocess.PIPE, os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self._log, env=variables)
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        self._messages = self._process.stdout
        with suppress(OSError), self._process.stdin as orders:  # An early end shows in `receive`.
            pickle.dump(job, orders)

    def receive(self) -> Any:
        """The next message. Once there are no more, raises with the way that the process ended."""
        try:
            return pickle.load(self._messages)
        except (EOFError, pickle.UnpicklingError):
            pass
        code = self._process.wait()
        self._log.seek(0)
        words = _NOISE.sub("", self._log.read().decode(errors="replace")).strip()
        raise ProcessEndedError(f"{_manner(code, words)}{_place(words)}\n{words}".strip())

    def close(self, patience: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self._process.kill()
        self._process.wait()
        self._messages.close()
        self._log.close()


def _manner(code: int, words: str) -> str:
    if _TIMEOUT_NOTICE in words:
        return "a hang"
    if code < 0:
        return f"a crash ({signal.strsignal(-code)})"
    return f"a crash (exit code {code})"


def _place(words: str) -> str:
    """Where the main thread was. It is the last that is listed."""
    return "".join(f" in {name}, {file}:{line}" for file, line, name in _INNERMOST_FRAME.findall(words)[-1:])


def _run_until_it_ends(worker: _Worker, session: pytest.Session, waiting: deque[pytest.Item]) -> None:
    items = {key_of(item): item for item in waiting}
    try:
        order = worker.receive()
    except ProcessEndedError as error:
        words = str(error).partition("\n")[2]
        raise pytest.UsageError(f"the cases' process did not start. Try --no-isolate.\n{words}") from None
    if set(order) != items.keys():
        raise pytest.UsageError("the cases have other names in a second process. Try --no-isolate.")
    for key in order:
        survived = _relay(worker, items[key])
        waiting.remove(items[key])
        if session.shouldfail:
            raise session.Failed(session.shouldfail)
        if session.shouldstop:
            raise session.Interrupted(session.shouldstop)
        if not survived:
            return


def _relay(worker: _Worker, item: pytest.Item) -> bool:
    """Report one case as if it had run here, and say whether the worker outlived it."""
    hook, config = item.ihook, item.config
    hook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    phases: list[str] = []
    try:
        while "teardown" not in phases:
            report = hook.pytest_report_from_serializable(config=config, data=worker.receive())
            if config.option.capture == "no" and report.when == "teardown":
                print(report.capstdout, report.capstderr, sep="", end="")
            hook.pytest_runtest_logreport(report=report)
            phases.append(report.when)
    except ProcessEndedError as error:
        if "call" in phases:
            _report_here(item, "teardown", error)
        else:
            _report_here(item, "call", error)
            _report_here(item, "teardown", None)
    hook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
    return "teardown" in phases


def _report_here(item: pytest.Item, when: Literal["call", "teardown"], error: Exception | None) -> None:
    def end() -> None:
        __tracebackhide__ = True
        if error:
            raise error.with_traceback(None)

    report = item.ihook.pytest_runtest_makereport(item=item, call=pytest.CallInfo.from_call(end, when))
    if error:
        report.longrepr = str(error)  # The traceback would be this module's.
    item.ihook.pytest_runtest_logreport(report=report)
