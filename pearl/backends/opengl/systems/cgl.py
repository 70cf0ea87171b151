"""macOS, which has OpenGL 4.1 and no robust contexts."""

from collections.abc import Callable, Iterator
from functools import partial

from pearl.api import NativeWindow
from pearl.backends.cocoa import Cocoa
from pearl.backends.libraries import Library, integers, pointers
from pearl.backends.opengl.systems.interface import UNBOUND, Binding, NativeContext, System

_PROFILE, _CORE_PROFILES = 99, (0x4100, 0x3200)
_DOUBLE_BUFFER, _COLOR_SIZE = 5, 8
_SWAP_INTERVAL = 222


class Cgl(System):
    """The system picks the adapter."""

    def __init__(self) -> None:
        self._cgl = Library(
            "/System/Library/Frameworks/OpenGL.framework/OpenGL",
            waiting=("CGLFlushDrawable",),
            CGLChoosePixelFormat="i:ppp",
            CGLCreateContext="i:ppp",
            CGLFlushDrawable="i:p",
            CGLGetCurrentContext="z:",
            CGLReleaseContext="v:p",
            CGLReleasePixelFormat="v:p",
            CGLSetCurrentContext="i:p",
            CGLSetParameter="i:pip",
        )
        self.current = self._cgl.CGLGetCurrentContext

    def binding(self) -> Binding:
        context = self.current()
        return _binding(self._cgl, context) if context else UNBOUND

    def adapters(self, window: NativeWindow | None) -> Iterator[Callable[[], NativeContext]]:
        yield partial(_CglContext, self._cgl, window)


def _binding(cgl: Library, context: int) -> Binding:
    return Binding(context, partial(cgl.CGLSetCurrentContext, context), partial(cgl.CGLSetCurrentContext, 0))


def _create(cgl: Library, *attributes: int) -> int:
    for profile in _CORE_PROFILES:
        format, context = pointers(1), pointers(1)
        cgl.CGLChoosePixelFormat(integers(_PROFILE, profile, *attributes, 0), format, integers(0))
        if format[0]:
            cgl.CGLCreateContext(format[0], None, context)
            cgl.CGLReleasePixelFormat(format[0])
        if context[0]:
            return int(context[0])
    raise OSError("the system has no core profile")


class _CglContext(NativeContext):
    """Only AppKit can join a context to a view, so one with a window is wrapped in an NSOpenGLContext."""

    def __init__(self, cgl: Library, window: NativeWindow | None) -> None:
        self._cgl = cgl
        context = _create(cgl) if window is None else _create(cgl, _DOUBLE_BUFFER, _COLOR_SIZE, 24)
        self.binding = _binding(cgl, context)
        self._wrapper, self._size = 0, (0, 0)
        if window is not None:
            self._cocoa = cocoa = Cocoa()
            blank = cocoa.send(cocoa.named("NSOpenGLContext"), "alloc")
            self._wrapper = cocoa.send(blank, "initWithCGLContextObj:", context)
            view = cocoa.view_of(window.handle)
            cocoa.send(view, "setWantsBestResolutionOpenGLSurface:", True)
            cocoa.send(self._wrapper, "setView:", view)

    def load_opengl_function(self, name: str) -> int:
        return self._cgl.address(name)

    def destroy(self) -> None:
        if self._wrapper:
            self._cocoa.send(self._wrapper, "clearDrawable")
            self._cocoa.send(self._wrapper, "release")
        self._cgl.CGLReleaseContext(self.binding.context)

    def attach(self, width: int, height: int) -> None:
        if self._size != (width, height):
            self._size = width, height
            self._cocoa.send(self._wrapper, "update")

    def set_swap_interval(self, interval: int) -> None:
        self._cgl.CGLSetParameter(self.binding.context, _SWAP_INTERVAL, integers(interval))

    def swap(self) -> bool:
        return not self._cgl.CGLFlushDrawable(self.binding.context)
