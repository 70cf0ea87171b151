"""Starting pytest on the suite, from any folder."""

from collections.abc import Sequence
from os import PathLike, fspath

import pytest

from pearl.conformance.stages import CASES
from pearl.frontend.backend import GpuBackend

BACKEND_OBJECTS = pytest.StashKey[list[GpuBackend]]()


class BackendObjects:
    """Carries the backends that have no name into the session."""

    def __init__(self, backends: list[GpuBackend]) -> None:
        self._backends = backends

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[BACKEND_OBJECTS] = self._backends


def run(
    *backends: str | GpuBackend, paths: Sequence[str | PathLike[str]] = (), options: Sequence[str] = ()
) -> int:
    """Run the suite on these backends, by default on all, and return pytest's exit code.

    `paths` are files or folders of cases to run in place of the suite, and `options` go to pytest.
    Cases run in a process of their own, unless a backend is an object: that stays in the caller's.
    """
    arguments = ["-p", "pearl.conformance", "-p", "no:cacheprovider", "--import-mode=importlib"]
    arguments += [f"--backend={backend}" for backend in backends if isinstance(backend, str)]
    # The suite's own settings, so that those of a project in the current folder have no say.
    where = [fspath(path) for path in paths] or ["-c", str(CASES / "pytest.ini"), str(CASES)]
    objects = [backend for backend in backends if not isinstance(backend, str)]
    arguments += ["--tally", "-rs", "--tb=short", "--no-isolate" if objects else "--isolate"]
    return int(pytest.main([*arguments, *options, *where], plugins=[BackendObjects(objects)]))
