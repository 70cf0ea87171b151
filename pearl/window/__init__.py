"""A desktop window and its input, on GLFW."""

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from pearl.window.window import Window

__all__ = [
    "Action",
    "ButtonEvent",
    "CloseEvent",
    "CursorEvent",
    "Event",
    "FocusEvent",
    "Key",
    "KeyEvent",
    "MinimizeEvent",
    "Modifiers",
    "MouseButton",
    "ResizeEvent",
    "ScrollEvent",
    "TextEvent",
    "Window",
    "WindowError",
]


def __getattr__(name: str) -> object:
    # Importing glfw starts a subprocess to probe the library, which a headless program should not pay for.
    if name == "Window":
        from pearl.window.window import Window

        return Window
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
