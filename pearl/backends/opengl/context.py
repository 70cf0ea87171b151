"""An OpenGL context that is current only while Pearl is at work, so that other libraries can share its thread.

A thread has one current context. Libraries such as GLFW and Qt remember which it is, and do not ask again.
So each call borrows the thread and puts back what it found, and a pass borrows it from its start to its end.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from types import SimpleNamespace
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import moderngl

from pearl.api import BackendCreationError, CreationFailure, DeviceLostError, NativeWindow
from pearl.backends.opengl.functions import Functions
from pearl.backends.opengl.systems.interface import LEAST_VERSION, UNBOUND, Binding, NativeContext, System

_MEND = (
    "Install a graphics driver with OpenGL 3.3 and EGL; on Debian or Ubuntu, "
    "`apt install libegl1 libgl1 libgl1-mesa-dri` gives one that needs no GPU."
    if sys.platform not in ("win32", "darwin")
    else "Install or update the graphics driver; Pearl needs OpenGL 3.3."
)


@dataclass
class _OpenPasses:
    """The contexts with a pass open on one thread, which may end in any order, and what the first found."""

    bindings: list[Binding] = field(default_factory=list)
    found: Binding = UNBOUND


class GlContext:
    """A context, and moderngl's view of it as `driver`."""

    def __init__(self, system: System, make: Callable[[], NativeContext]) -> None:
        self._system = system
        self._current = system.current
        self._passes: _OpenPasses = vars(threading.current_thread()).setdefault("pearl_passes", _OpenPasses())
        found = system.binding()
        found.unbind()
        try:
            self.native = make()
        finally:
            found.bind()
        self._binding = self.native.binding
        self._identity = self._binding.context
        self.gl = Functions(self.native.load_opengl_function)
        self.vendor = self.renderer = "OpenGL"
        try:
            with self.borrowed():
                self.driver = _moderngl_context(self.native)
                self.vendor, self.renderer = self.driver.info["GL_VENDOR"], self.driver.info["GL_RENDERER"]
        except (DeviceLostError, ValueError) as error:  # The second is moderngl's word for a low version.
            self.native.destroy()
            raise OSError("the driver's context is unusable, or too old") from error

    def take(self) -> Binding | None:
        """Make the context current. What it displaced, if it was not current already, is for `put_back`."""
        if self._current() == self._identity:
            return None
        found = self._system.binding()
        found.unbind()
        self._binding.bind()
        if self._current() != self._identity:
            found.bind()
            raise DeviceLostError(
                f'The context of "{self.renderer}" could not be made current. Close the device and create another.'
            )
        return found

    def put_back(self, found: Binding | None) -> None:
        """Leave the thread as `take` found it."""
        if found is not None:
            self._binding.unbind()
            found.bind()

    @contextmanager
    def borrowed(self) -> Iterator[Functions]:
        """Have the context current inside a `with` block."""
        found = self.take()
        try:
            yield self.gl
        finally:
            self.put_back(found)

    def begin_pass(self) -> None:
        """Keep the thread until `end_pass`, which spares each draw from asking whose it is."""
        self.use()
        self._passes.bindings.append(self._binding)

    def use(self) -> Functions:
        """In a pass, take the thread back from whoever has switched it since, and return the entry points."""
        if self._current() != self._identity:
            found, passes = self.take() or UNBOUND, self._passes
            if all(found.context != binding.context for binding in passes.bindings):
                passes.found = found
        return self.gl

    def end_pass(self) -> None:
        """Hand the thread to another device's open pass, or else to whoever had it."""
        passes = self._passes
        passes.bindings.remove(self._binding)
        if passes.bindings:
            self.put_back(passes.bindings[-1])
        else:
            found, passes.found = passes.found, UNBOUND
            self.put_back(found)

    def has(self, version: int, extension: str) -> bool:
        """Whether the context has something that became core in `version`."""
        return self.driver.version_code >= version or extension in self.driver.extensions

    def close(self) -> None:
        """Destroy the context."""
        self.driver.release()
        self.native.destroy()


class _HasContext(Protocol):
    context: GlContext


Owner = TypeVar("Owner", bound=_HasContext)
P = ParamSpec("P")
T = TypeVar("T")


def current(method: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """Have `self.context` current while a method runs."""

    @wraps(method)
    def borrowing(self: Owner, /, *arguments: P.args, **named: P.kwargs) -> T:
        found = self.context.take()
        try:
            return method(self, *arguments, **named)
        finally:
            self.context.put_back(found)

    return borrowing


def _moderngl_context(native: NativeContext) -> moderngl.Context:
    """moderngl's view of the current context, which does not become what `moderngl.get_context()` gives."""
    store: Any = moderngl._store  # type: ignore[attr-defined, unused-ignore]
    default = store.default_context
    # moderngl never lets go of its loader, so it gets one that can be emptied.
    loader = SimpleNamespace(load_opengl_function=native.load_opengl_function, release=lambda: None)
    context = moderngl.create_context(LEAST_VERSION, standalone=True, context=loader)  # type: ignore[arg-type]
    store.default_context = default
    del loader.load_opengl_function
    return context


def _system() -> System:
    if sys.platform == "win32":
        from pearl.backends.opengl.systems.wgl import Wgl as ThisSystem
    elif sys.platform == "darwin":
        from pearl.backends.opengl.systems.cgl import Cgl as ThisSystem
    else:
        from pearl.backends.opengl.systems.egl import Egl as ThisSystem
    return ThisSystem()


def contexts(window: NativeWindow | None) -> Iterator[GlContext]:
    """A context on each adapter that can give one; there is at least one, or an error."""
    failures: list[OSError] = []
    any_made = False
    try:
        system = _system()
        for make in system.adapters(window):
            try:
                yield GlContext(system, make)
                any_made = True
            except OSError as error:
                failures.append(error)
    except OSError as error:
        failures.append(error)
    if not any_made:
        problem = (
            f"No OpenGL 3.3 context could be made: {failures[0] if failures else 'no device was found'}."
        )
        raise BackendCreationError(CreationFailure.OPENGL_MISSING, problem, _MEND)
