"""Linux: Pearl's contexts are EGL's, and other libraries' may be EGL's or GLX's."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from pearl.api import NativeWindow, WindowSystem
from pearl.backends.libraries import Library, function_at, integers, pointers, x11_display
from pearl.backends.opengl.systems.interface import (
    UNBOUND,
    Binding,
    NativeContext,
    Request,
    System,
    best_context,
)

_NONE = 0x3038
_DRAW, _READ = 0x3059, 0x305A
_OPENGL_API = 0x30A2
_PLATFORM_DEVICE, _PLATFORM_X11, _PLATFORM_WAYLAND = 0x313F, 0x31D5, 0x31D8
_BLUE_SIZE, _GREEN_SIZE, _RED_SIZE = 0x3022, 0x3023, 0x3024
_SURFACE_TYPE, _PBUFFER_BIT, _WINDOW_BIT = 0x3033, 0x1, 0x4
_RENDERABLE_TYPE, _OPENGL_BIT = 0x3040, 0x8
_MAJOR_VERSION, _MINOR_VERSION = 0x3098, 0x30FB
_PROFILE_MASK, _CORE_PROFILE_BIT = 0x30FD, 0x1
_RESET_NOTIFICATION_STRATEGY, _LOSE_CONTEXT_ON_RESET = 0x31BD, 0x31BF
_RELEASE_BEHAVIOR, _RELEASE_BEHAVIOR_NONE = 0x2097, 0
_MOST_DEVICES, _MOST_CONFIGS = 64, 1024


class Egl(System):
    """A thread can have a context of EGL or of GLX, never one of each: GLX ends the process over it."""

    def __init__(self) -> None:
        self._egl = Library(
            "libEGL.so.1",
            waiting=("eglInitialize", "eglCreateContext", "eglSwapBuffers"),
            eglBindAPI="i:i",
            eglChooseConfig="i:pppip",
            eglCreateContext="z:pppp",
            eglCreateWindowSurface="z:pppp",
            eglDestroyContext="i:pp",
            eglDestroySurface="i:pp",
            eglGetConfigAttrib="i:ppip",
            eglGetCurrentContext="z:",
            eglGetCurrentDisplay="z:",
            eglGetCurrentSurface="z:i",
            eglGetError="i:",
            eglGetProcAddress="z:p",
            eglInitialize="i:ppp",
            eglMakeCurrent="i:pppp",
            eglQueryAPI="i:",
            eglSwapBuffers="i:pp",
            eglSwapInterval="i:pi",
        )
        self._glx = _load_glx()
        self.current = self._egl.eglGetCurrentContext

    def binding(self) -> Binding:
        egl, glx = self._egl, self._glx
        if context := self.current():
            surfaces = egl.eglGetCurrentSurface(_DRAW), egl.eglGetCurrentSurface(_READ)
            return _binding(egl.eglMakeCurrent, egl.eglGetCurrentDisplay(), *surfaces, context)
        if glx and (context := glx.glXGetCurrentContext()):
            drawables = glx.glXGetCurrentDrawable(), glx.glXGetCurrentReadDrawable()
            return _binding(glx.glXMakeContextCurrent, glx.glXGetCurrentDisplay(), *drawables, context)
        return UNBOUND

    def adapters(self, window: NativeWindow | None) -> Iterator[Callable[[], NativeContext]]:
        if window is None:
            devices, count = pointers(_MOST_DEVICES), integers(0)
            _extension(self._egl, "eglQueryDevicesEXT", "i:ipp")(len(devices), devices, count)
            for device in devices[: count[0]]:
                yield partial(_EglContext, self._egl, _PLATFORM_DEVICE, device, None)
        elif window.system is WindowSystem.WAYLAND:
            yield partial(_EglContext, self._egl, _PLATFORM_WAYLAND, window.display, window)
        else:
            yield partial(_EglContext, self._egl, _PLATFORM_X11, x11_display(window), window)


def _load_glx() -> Library | None:
    """GLX, if the system has it. It is loaded now, since another library may start to use it at any time."""
    for path in "libGLX.so.0", "libGL.so.1":
        with suppress(OSError):
            return Library(
                path,
                glXGetCurrentContext="z:",
                glXGetCurrentDisplay="z:",
                glXGetCurrentDrawable="z:",
                glXGetCurrentReadDrawable="z:",
                glXMakeContextCurrent="i:pppp",
            )
    return None


def _binding(make_current: Any, display: int, draw: int, read: int, context: int) -> Binding:
    return Binding(
        context, partial(make_current, display, draw, read, context), partial(make_current, display, 0, 0, 0)
    )


def _extension(egl: Library, name: str, signature: str) -> Any:
    if not (address := egl.eglGetProcAddress(name.encode())):
        raise OSError(f"EGL has no {name}")
    return function_at(address, signature)


class _EglContext(NativeContext):
    """It is bound with no surface, since binding a window costs a round trip to the display's server."""

    def __init__(self, egl: Library, platform: int, connection: int, window: NativeWindow | None) -> None:
        self._egl = egl
        self._resize: Callable[[int, int], object] = lambda *_: None
        # It is never terminated: EGL gives the same display to every library that asks for it.
        self._display = _extension(egl, "eglGetPlatformDisplayEXT", "z:ipp")(platform, connection, None)
        if not egl.eglInitialize(self._display, None, None):
            raise OSError(f"EGL did not start (error {egl.eglGetError():#x})")
        with ExitStack() as cleanup:
            configs = self._configs(_PBUFFER_BIT if window is None else _WINDOW_BIT)
            config = configs[0] if window is None else self._open_surface(window, configs, cleanup)
            context = best_context(partial(self._create, config))
            cleanup.callback(egl.eglDestroyContext, self._display, context)
            self.binding = _binding(egl.eglMakeCurrent, self._display, 0, 0, context)
            self._cleanup = cleanup.pop_all()

    def _configs(self, surface_type: int) -> list[int]:
        """Those of 8 bits a channel, the plainest first. EGL would put deeper ones before them."""
        sizes = _RED_SIZE, 8, _GREEN_SIZE, 8, _BLUE_SIZE, 8
        wanted = integers(_SURFACE_TYPE, surface_type, _RENDERABLE_TYPE, _OPENGL_BIT, *sizes, _NONE)
        found, count, bits = pointers(_MOST_CONFIGS), integers(0), integers(0)
        self._egl.eglChooseConfig(self._display, wanted, found, len(found), count)
        configs = [
            config
            for config in found[: count[0]]
            if self._egl.eglGetConfigAttrib(self._display, config, _RED_SIZE, bits) and bits[0] == 8
        ]
        if not configs:
            raise OSError("the driver does not offer desktop OpenGL with 8 bits a channel")
        return configs

    def _open_surface(self, window: NativeWindow, configs: list[int], cleanup: ExitStack) -> int:
        """Make the window's surface, and return the first config that fits the window."""
        handle = window.handle
        if window.system is WindowSystem.WAYLAND:
            wayland = Library(
                "libwayland-egl.so.1",
                wl_egl_window_create="z:pii",
                wl_egl_window_destroy="v:p",
                wl_egl_window_resize="v:piiii",
            )
            handle = wayland.wl_egl_window_create(handle, 1, 1)
            cleanup.callback(wayland.wl_egl_window_destroy, handle)
            self._resize = lambda *size: wayland.wl_egl_window_resize(handle, *size, 0, 0)
        for config in configs:
            self._surface = self._egl.eglCreateWindowSurface(self._display, config, handle, None)
            if self._surface:
                cleanup.callback(self._egl.eglDestroySurface, self._display, self._surface)
                return config
        raise OSError(f"EGL cannot draw into the window {window.handle:#x}")

    def _create(self, config: int, request: Request) -> int:
        egl = self._egl
        attributes = integers(
            *(_MAJOR_VERSION, request.major, _MINOR_VERSION, request.minor, _PROFILE_MASK, _CORE_PROFILE_BIT),
            *((_RESET_NOTIFICATION_STRATEGY, _LOSE_CONTEXT_ON_RESET) if request.robust else ()),
            *((_RELEASE_BEHAVIOR, _RELEASE_BEHAVIOR_NONE) if request.lazy else ()),
            _NONE,
        )
        threads_api = egl.eglQueryAPI()
        egl.eglBindAPI(_OPENGL_API)
        context: int = egl.eglCreateContext(self._display, config, None, attributes)
        egl.eglBindAPI(threads_api)
        return context

    def load_opengl_function(self, name: str) -> int:
        return int(self._egl.eglGetProcAddress(name.encode()))

    def destroy(self) -> None:
        self._cleanup.close()

    def attach(self, width: int, height: int) -> None:
        self._resize(width, height)
        self._egl.eglMakeCurrent(self._display, self._surface, self._surface, self.binding.context)

    def set_swap_interval(self, interval: int) -> None:
        self._egl.eglSwapInterval(self._display, interval)

    def swap(self) -> bool:
        return bool(self._egl.eglSwapBuffers(self._display, self._surface))
