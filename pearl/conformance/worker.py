"""The process that runs the cases for `isolation`: a job comes on stdin, and reports leave on stdout."""

import faulthandler
import os
import pickle
import sys
from typing import BinaryIO

import pytest

from pearl.conformance.isolation import Job, key_of
from pearl.conformance.runner import BackendObjects

_STDOUT, _STDERR = 1, 2


class _Sender:
    """The plugin that runs a job's cases alone, against the clock."""

    config: pytest.Config

    def __init__(self, job: Job, channel: BinaryIO) -> None:
        self._job, self._channel = job, channel
        self._printed = ""

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        self.config = config
        items[:] = [item for item in items if key_of(item) in self._job.cases]

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._send([key_of(item) for item in session.items])

    def pytest_runtest_logstart(self) -> None:
        self._printed = ""
        if seconds := self.config.getoption("case_timeout"):
            # Its watchdog needs no GIL, so it also ends a call that is stuck in a driver.
            faulthandler.dump_traceback_later(seconds, exit=True, file=_STDERR)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._printed += _take_log()
        if self._printed:
            report.sections.append(("Captured stderr below Python", self._printed))
        self._send(self.config.hook.pytest_report_to_serializable(config=self.config, report=report))

    def _send(self, message: object) -> None:
        pickle.dump(message, self._channel)
        self._channel.flush()


def _take_log() -> str:
    """Empty the file behind stderr, so that what a crash leaves there is that case's alone."""
    with open(_STDERR, "r+b", buffering=0, closefd=False) as log:
        log.seek(0)
        text = log.read().decode(errors="replace")
        log.seek(0)
        log.truncate()
    return text


def main() -> None:
    """Do the job."""
    job: Job = pickle.load(sys.stdin.buffer)
    # pytest's own capture of what drivers print would be lost with the process, and so would its traceback.
    overrides = ["--capture=sys", "-p", "no:faulthandler", "--no-isolate", "--report="]
    faulthandler.enable(_STDERR, all_threads=False)
    with open(os.dup(_STDOUT), "wb") as channel, open(os.devnull, "w") as sys.stdout:  # noqa: PTH123
        os.dup2(_STDERR, _STDOUT)
        plugins = [BackendObjects(pickle.loads(job.backends)), _Sender(job, channel)]
        pytest.main([*job.arguments, *overrides], plugins)
    sys.stdout = sys.__stdout__


if __name__ == "__main__":
    main()
