"""The window that a surface presents into: Pearl's own, or one that the program lends."""

import sys
from abc import ABC, abstractmethod
from contextlib import ExitStack

from pearl.api import (
    BackendCreationError,
    CreationFailure,
    NativeWindow,
    SurfaceWindow,
    WindowSpec,
    WindowSystem,
)
from pearl.backends.libraries import x11_window_exists


class Canvas(ABC):
    """What the real backends need of a window. `window` is what programs see of it."""

    native: NativeWindow
    window: SurfaceWindow

    @abstractmethod
    def configure(self, width: int, height: int) -> None:
        """Hear what size the program takes the window to have."""

    @abstractmethod
    def takes_frames(self) -> bool:
        """Whether there is anything to draw into now."""


class _OwnCanvas(Canvas):
    def __init__(self, spec: WindowSpec, cleanup: ExitStack) -> None:
        from pearl.window import Window, WindowError  # It imports glfw, which is slow.

        try:
            self.window = self._window = cleanup.enter_context(Window(spec))
        except WindowError as error:
            raise BackendCreationError(
                CreationFailure.PLATFORM_ERROR, str(error), "Or draw without a window."
            ) from error
        self.native = self._window.native
        # Wayland never asks a hidden window for its next frame, so presenting would wait for ever.
        self._never_shown = self.native.system is WindowSystem.WAYLAND and not spec.visible

    def configure(self, width: int, height: int) -> None:
        """Do nothing: the window itself is asked, since its size can change at any moment."""

    def takes_frames(self) -> bool:
        return not (self._never_shown or self._window.minimized)


class _LentCanvas(Canvas):
    """Only the window's owner knows its size, and whether it is minimised."""

    def __init__(self, native: NativeWindow) -> None:
        here = {"win32": [WindowSystem.WIN32], "darwin": [WindowSystem.COCOA]}.get(
            sys.platform, [WindowSystem.X11, WindowSystem.WAYLAND]
        )
        if native.system not in here:
            raise BackendCreationError(
                CreationFailure.PLATFORM_ERROR,
                f"There are no {native.system.name} windows on {sys.platform}.",
                f"Pass the handles of {' or '.join(each.name for each in here)}.",
            )
        if native.system is WindowSystem.X11:
            _check_x11_window(native)
        self.native = native
        self.window = self._size = _Size()

    def configure(self, width: int, height: int) -> None:
        self._size.framebuffer_size = width, height

    def takes_frames(self) -> bool:
        return True


def _check_x11_window(native: NativeWindow) -> None:
    """Mesa 22.3's EGL crashes on a window that is not there."""
    try:
        if not x11_window_exists(native):
            raise OSError("the X server has no such window")
    except OSError as error:
        raise BackendCreationError(
            CreationFailure.PLATFORM_ERROR,
            f"The window {native.handle:#x} is out of reach: {error}.",
            "Check the handle, and let its toolkit show the window first.",
        ) from error


class _Size:
    framebuffer_size = 0, 0


def open_canvas(window: WindowSpec | NativeWindow, cleanup: ExitStack) -> Canvas:
    """Open a window that closes with `cleanup`, or borrow one that does not."""
    return _LentCanvas(window) if isinstance(window, NativeWindow) else _OwnCanvas(window, cleanup)
