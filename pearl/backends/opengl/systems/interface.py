"""What the backend needs of EGL, WGL or CGL. Each raises `OSError` for what it cannot make."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from pearl.api import NativeWindow

LEAST_VERSION = 330
# NVIDIA's and Intel's own drivers give just the version that is asked for, where Mesa gives its latest.
_VERSIONS = ((4, 6), (4, 1), (3, 3))


class Binding(NamedTuple):
    """A context on its drawables: the calls that make it the thread's current one, and that end that."""

    context: int
    bind: Callable[[], object]
    unbind: Callable[[], object]


UNBOUND = Binding(0, lambda: None, lambda: None)


class Request(NamedTuple):
    """A core context to ask for. A `robust` one reports a reset; a `lazy` one is not flushed as it is unbound."""

    major: int
    minor: int
    robust: bool
    lazy: bool


def best_context(create: Callable[[Request], int]) -> int:
    """The first context that `create` gives, asked from the most wanted to the least."""
    for version, robust, lazy in product(_VERSIONS, (True, False), (True, False)):
        if context := create(Request(*version, robust, lazy)):
            return context
    raise OSError("the driver refused every version from 3.3 on")


class NativeContext(ABC):
    """A context that is not current. The last three methods are for one with a window, while it is current."""

    binding: Binding

    @abstractmethod
    def load_opengl_function(self, name: str) -> int:
        """An entry point's address."""

    @abstractmethod
    def destroy(self) -> None:
        """Free the context, which is not current, and leave any window open."""

    @abstractmethod
    def attach(self, width: int, height: int) -> None:
        """Make the window, which has this size, the default framebuffer until the context is unbound."""

    @abstractmethod
    def set_swap_interval(self, interval: int) -> None:
        """Say how many refreshes a swap waits for."""

    @abstractmethod
    def swap(self) -> bool:
        """Show the attached window's back buffer, and say whether the window took it."""


class System(ABC):
    """`current()` is the context that the thread has of this system, or 0."""

    current: Callable[[], int]

    @abstractmethod
    def binding(self) -> Binding:
        """Whatever the thread has current now, whichever library made it."""

    @abstractmethod
    def adapters(self, window: NativeWindow | None) -> Iterator[Callable[[], NativeContext]]:
        """For each adapter that can be chosen, what makes a context on it. Call that with nothing current."""
