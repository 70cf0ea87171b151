"""Holds back a pass's hot calls, for a backend that can make many at once."""

from collections.abc import Callable
from functools import partial

from pearl.frontend.backend import RenderPassBackend, Step, take_step


class Backlog:
    """`note` takes a checked step. `flush` must come before any other call to the backend's pass."""

    def __init__(self, backend: RenderPassBackend) -> None:
        self._backend = backend
        self.steps: list[int] = []
        # By its class, since a backend that wraps another by `__getattr__` must not be passed by.
        plain = RenderPassBackend.run_steps
        takes_many = getattr(type(backend), "run_steps", plain) is not plain
        self.note: Callable[[Step], None] = self.steps.extend if takes_many else partial(take_step, backend)

    def flush(self) -> None:
        """Hand over what is held."""
        if self.steps:
            try:
                self._backend.run_steps(self.steps)
            finally:
                self.steps.clear()
