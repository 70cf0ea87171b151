"""One GLFW window, whose callbacks become a list of events."""

import os
import sys
import warnings
from collections.abc import Mapping
from typing import Any, Self, cast

import glfw

from pearl.api import GpuDevice, NativeWindow, WindowSpec, WindowSystem
from pearl.window.errors import WindowError
from pearl.window.events import (
    Action,
    ButtonEvent,
    CloseEvent,
    CursorEvent,
    Event,
    FocusEvent,
    Key,
    KeyEvent,
    MinimizeEvent,
    Modifiers,
    MouseButton,
    ResizeEvent,
    ScrollEvent,
    TextEvent,
)

_MAX_SIDE = 16384


class Window:
    """A desktop window. A program gets its device's from `Window.of`, and uses it on the main thread.

    Backends construct it, with the GLFW `hints` that their context needs; by default it has no context.
    """

    def __init__(self, spec: WindowSpec, *, hints: Mapping[int, int] | None = None) -> None:
        self._handle = _open(spec, hints or {})
        self._events: list[Event] = []
        self._held: set[Key | MouseButton] = set()
        self._last_cursor: tuple[float, float] | None = None
        self._listen()

    @staticmethod
    def of(device: GpuDevice) -> "Window":
        """The window that a device was made with."""
        window = device.surface.window
        if not isinstance(window, Window):
            raise WindowError(f"This {device.info.backend_name} device did not make a desktop window.")
        return window

    @property
    def handle(self) -> Any:
        """GLFW's pointer to the window, for backends."""
        if self._handle is None:
            raise WindowError("The window is closed.")
        return self._handle

    @property
    def native(self) -> NativeWindow:
        """The window system's own handles."""
        handle, system = self.handle, cast(Any, glfw)  # Its stubs leave these functions untyped.
        if sys.platform == "win32":
            return NativeWindow(WindowSystem.WIN32, system.get_win32_window(handle))
        if sys.platform == "darwin":
            return NativeWindow(WindowSystem.COCOA, system.get_cocoa_window(handle))
        if glfw.get_platform() == glfw.PLATFORM_WAYLAND:
            return NativeWindow(
                WindowSystem.WAYLAND, system.get_wayland_window(handle), system.get_wayland_display()
            )
        return NativeWindow(WindowSystem.X11, system.get_x11_window(handle), system.get_x11_display())

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in screen units."""
        width, height = glfw.get_window_size(self.handle)
        return width, height

    @property
    def framebuffer_size(self) -> tuple[int, int]:
        """Width and height in pixels: the size to configure the surface with.

        Zero on some systems when minimised.
        """
        width, height = glfw.get_framebuffer_size(self.handle)
        return width, height

    @property
    def content_scale(self) -> float:
        """How much larger than usual things should be drawn: 2 on a typical high-DPI screen."""
        return float(glfw.get_window_content_scale(self.handle)[0])

    @property
    def minimized(self) -> bool:
        """Whether there is nothing to draw into."""
        return bool(glfw.get_window_attrib(self.handle, glfw.ICONIFIED)) or 0 in self.framebuffer_size

    @property
    def should_close(self) -> bool:
        """Whether the user, or `request_close`, has asked to close the window."""
        return bool(glfw.window_should_close(self.handle))

    @property
    def cursor(self) -> tuple[float, float]:
        """Where the cursor is, in framebuffer pixels from the top left."""
        return self._to_pixels(*glfw.get_cursor_pos(self.handle))

    @property
    def cursor_captured(self) -> bool:
        """Whether the cursor is hidden and held in the window, so that it can move without limit."""
        return bool(glfw.get_input_mode(self.handle, glfw.CURSOR) == glfw.CURSOR_DISABLED)

    @cursor_captured.setter
    def cursor_captured(self, captured: bool) -> None:
        glfw.set_input_mode(
            self.handle, glfw.CURSOR, glfw.CURSOR_DISABLED if captured else glfw.CURSOR_NORMAL
        )
        self._last_cursor = None  # The cursor jumps as it changes hands, which is no movement of the user's.

    @property
    def clipboard(self) -> str:
        """The text that was last copied, in any program. It is empty if that was not text."""
        with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
            copied = cast("bytes | None", glfw.get_clipboard_string(self.handle))  # Its stubs say str.
        return (copied or b"").decode(errors="replace")

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        glfw.set_clipboard_string(self.handle, _encodable(text))

    def is_down(self, control: Key | MouseButton) -> bool:
        """Whether a key or button was held at the last `poll_events`."""
        return control in self._held

    def poll_events(self, wait: float = 0.0) -> list[Event]:
        """The events since the last call, in order. Waits up to `wait` seconds when there are none."""
        if self.handle and wait > 0 and not self._events:
            glfw.wait_events_timeout(wait)
        else:
            glfw.poll_events()
        events, self._events = self._events, []
        return events

    def set_title(self, title: str) -> None:
        """Change the text of the title bar."""
        glfw.set_window_title(self.handle, _encodable(title))

    def resize(self, width: int, height: int) -> None:
        """Ask for a new size, in screen units. A `ResizeEvent` tells what was granted."""
        _check_size(width, height)
        glfw.set_window_size(self.handle, width, height)

    def request_close(self) -> None:
        """Make `should_close` true."""
        glfw.set_window_should_close(self.handle, True)

    def close(self) -> None:
        """Destroy the window. A device closes its own."""
        # GLFW itself stays up: other windows, Pearl's or not, may live in this process.
        if self._handle is not None:
            glfw.destroy_window(self._handle)
            self._handle = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _listen(self) -> None:
        handle = self._handle
        glfw.set_key_callback(handle, self._on_key)
        glfw.set_char_callback(handle, lambda _, code: self._events.append(TextEvent(chr(code))))
        glfw.set_mouse_button_callback(handle, self._on_button)
        glfw.set_cursor_pos_callback(handle, self._on_cursor)
        glfw.set_scroll_callback(handle, lambda _, dx, dy: self._events.append(ScrollEvent(dx, dy)))
        glfw.set_framebuffer_size_callback(handle, lambda _, *size: self._events.append(ResizeEvent(*size)))
        glfw.set_window_iconify_callback(
            handle, lambda _, state: self._events.append(MinimizeEvent(bool(state)))
        )
        glfw.set_window_focus_callback(handle, lambda _, state: self._events.append(FocusEvent(bool(state))))
        glfw.set_window_close_callback(handle, lambda _: self._events.append(CloseEvent()))

    def _on_key(self, _handle: object, key: int, _scancode: int, action: int, modifiers: int) -> None:
        self._track(Key(key), Action(action))
        self._events.append(KeyEvent(Key(key), Action(action), Modifiers(modifiers)))

    def _on_button(self, _handle: object, button: int, action: int, modifiers: int) -> None:
        self._track(MouseButton(button), Action(action))
        self._events.append(ButtonEvent(MouseButton(button), Action(action), Modifiers(modifiers)))

    def _track(self, control: Key | MouseButton, action: Action) -> None:
        if action is Action.RELEASE:
            self._held.discard(control)
        else:
            self._held.add(control)

    def _on_cursor(self, _handle: object, screen_x: float, screen_y: float) -> None:
        x, y = self._to_pixels(screen_x, screen_y)
        last_x, last_y = self._last_cursor or (x, y)
        self._last_cursor = x, y
        self._events.append(CursorEvent(x, y, x - last_x, y - last_y))

    def _to_pixels(self, x: float, y: float) -> tuple[float, float]:
        scale = self.framebuffer_size[0] / max(self.size[0], 1)
        return x * scale, y * scale


def _check_size(width: int, height: int) -> None:
    if not (0 < width <= _MAX_SIDE and 0 < height <= _MAX_SIDE):
        raise WindowError(f"A window's sides are from 1 to {_MAX_SIDE}, not {width}x{height}.")


def _open(spec: WindowSpec, hints: Mapping[int, int]) -> Any:
    _check_size(spec.width, spec.height)
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        if not glfw.init():
            raise WindowError(
                f"There is no display to open a window on ({_last_error()}). Run this in a desktop session."
            )
        glfw.default_window_hints()
        defaults = {
            glfw.CLIENT_API: glfw.NO_API,
            glfw.RESIZABLE: spec.resizable,
            glfw.VISIBLE: spec.visible,
            glfw.SCALE_TO_MONITOR: True,
        }
        for hint, value in (defaults | dict(hints)).items():
            glfw.window_hint(hint, value)
        handle = glfw.create_window(spec.width, spec.height, _encodable(spec.title), None, None)
        reason = None if handle else _last_error()
        glfw.default_window_hints()  # They are the whole process's, and would shape its next window too.
    if not handle:
        raise WindowError(f"The window did not open: {reason}")
    return handle


def _encodable(title: str) -> str:
    """A title made from a file's name may hold bytes that are not text."""
    return title.encode(errors="replace").decode()


def _last_error() -> str:
    return os.fsdecode(glfw.get_error()[1] or "no reason given")
