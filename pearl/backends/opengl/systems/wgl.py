"""Windows, where even a headless context needs a window, and a modern context needs an old one first."""

import struct
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

from pearl.api import NativeWindow
from pearl.backends.libraries import Library, function_at, integers
from pearl.backends.opengl.systems.interface import (
    UNBOUND,
    Binding,
    NativeContext,
    Request,
    System,
    best_context,
)

_MAJOR_VERSION, _MINOR_VERSION = 0x2091, 0x2092
_PROFILE_MASK, _CORE_PROFILE_BIT = 0x9126, 0x1
_RESET_NOTIFICATION_STRATEGY, _LOSE_CONTEXT_ON_RESET = 0x8256, 0x8252
_RELEASE_BEHAVIOR, _RELEASE_BEHAVIOR_NONE = 0x2097, 0
_DOUBLEBUFFER, _DRAW_TO_WINDOW, _SUPPORT_OPENGL = 0x1, 0x4, 0x20
# A PIXELFORMATDESCRIPTOR: its size, version and flags, then RGBA in 24 bits, and nothing else.
_PIXEL_FORMAT = struct.pack("<HHIBB30x", 40, 1, _DOUBLEBUFFER | _DRAW_TO_WINDOW | _SUPPORT_OPENGL, 0, 24)


class Wgl(System):
    """The system picks the adapter."""

    def __init__(self) -> None:
        self._wgl = Library(
            "opengl32.dll",
            wglCreateContext="z:p",
            wglDeleteContext="i:p",
            wglGetCurrentContext="z:",
            wglGetCurrentDC="z:",
            wglGetProcAddress="z:p",
            wglMakeCurrent="i:pp",
        )
        self.current = self._wgl.wglGetCurrentContext

    def binding(self) -> Binding:
        context = self.current()
        return _binding(self._wgl, self._wgl.wglGetCurrentDC(), context) if context else UNBOUND

    def adapters(self, window: NativeWindow | None) -> Iterator[Callable[[], NativeContext]]:
        yield partial(_WglContext, self._wgl, window)


def _binding(wgl: Library, canvas: int, context: int) -> Binding:
    return Binding(context, partial(wgl.wglMakeCurrent, canvas, context), partial(wgl.wglMakeCurrent, 0, 0))


class _WglContext(NativeContext):
    """`_canvas` is what Windows calls the window's device context."""

    def __init__(self, wgl: Library, window: NativeWindow | None) -> None:
        self._wgl = wgl
        self._gdi = gdi = Library(
            "gdi32.dll",
            waiting=("SwapBuffers",),
            ChoosePixelFormat="i:pp",
            GetPixelFormat="i:p",
            SetPixelFormat="i:pip",
            SwapBuffers="i:p",
        )
        with ExitStack() as cleanup:
            self._canvas = canvas = _open_canvas(window, cleanup)
            if not gdi.GetPixelFormat(canvas):  # A window's format can be set only once.
                gdi.SetPixelFormat(canvas, gdi.ChoosePixelFormat(canvas, _PIXEL_FORMAT), _PIXEL_FORMAT)
            context = best_context(partial(self._create, self._modern_maker()))
            cleanup.callback(wgl.wglDeleteContext, context)
            self.binding = _binding(wgl, canvas, context)
            self._cleanup = cleanup.pop_all()

    def _modern_maker(self) -> Any:
        wgl = self._wgl
        old = wgl.wglCreateContext(self._canvas)
        wgl.wglMakeCurrent(self._canvas, old)
        address = wgl.wglGetProcAddress(b"wglCreateContextAttribsARB")
        wgl.wglMakeCurrent(0, 0)
        wgl.wglDeleteContext(old)
        if not address:
            raise OSError("the driver has no core profile")
        return function_at(address, "z:ppp")

    def _create(self, make: Any, request: Request) -> int:
        attributes = integers(
            *(_MAJOR_VERSION, request.major, _MINOR_VERSION, request.minor, _PROFILE_MASK, _CORE_PROFILE_BIT),
            *((_RESET_NOTIFICATION_STRATEGY, _LOSE_CONTEXT_ON_RESET) if request.robust else ()),
            *((_RELEASE_BEHAVIOR, _RELEASE_BEHAVIOR_NONE) if request.lazy else ()),
            0,
        )
        return int(make(self._canvas, None, attributes))

    def load_opengl_function(self, name: str) -> int:
        # The library itself has OpenGL 1.1, and the driver all that came after.
        return self._wgl.address(name) or int(self._wgl.wglGetProcAddress(name.encode()))

    def destroy(self) -> None:
        self._cleanup.close()

    def attach(self, width: int, height: int) -> None:
        """Do nothing: the context is always bound to its window."""

    def set_swap_interval(self, interval: int) -> None:
        if address := self.load_opengl_function("wglSwapIntervalEXT"):
            function_at(address, "i:i")(interval)

    def swap(self) -> bool:
        return bool(self._gdi.SwapBuffers(self._canvas))


def _open_canvas(window: NativeWindow | None, cleanup: ExitStack) -> int:
    user = Library(
        "user32.dll", CreateWindowExA="z:ippiiiiipppp", DestroyWindow="i:p", GetDC="z:p", ReleaseDC="i:pp"
    )
    if window is None:
        handle = user.CreateWindowExA(0, b"STATIC", b"Pearl", 0, 0, 0, 1, 1, None, None, None, None)
        cleanup.callback(user.DestroyWindow, handle)
    else:
        handle = window.handle
    canvas: int = handle and user.GetDC(handle)
    if not canvas:
        raise OSError(f"Windows cannot draw into the window {handle:#x}")
    cleanup.callback(user.ReleaseDC, handle, canvas)
    return canvas
