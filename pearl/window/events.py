"""What a window reports. The numbers of keys, buttons, actions and modifiers are GLFW's."""

from dataclasses import dataclass
from enum import Enum, Flag


class Key(Enum):
    """A key, by its place on a US keyboard whatever the layout."""

    UNKNOWN = -1
    SPACE = 32
    APOSTROPHE = 39
    COMMA, MINUS, PERIOD, SLASH = range(44, 48)
    DIGIT_0, DIGIT_1, DIGIT_2, DIGIT_3, DIGIT_4, DIGIT_5, DIGIT_6, DIGIT_7, DIGIT_8, DIGIT_9 = range(48, 58)
    SEMICOLON = 59
    EQUAL = 61
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z = range(65, 91)  # noqa: E741
    LEFT_BRACKET, BACKSLASH, RIGHT_BRACKET = range(91, 94)
    GRAVE_ACCENT = 96
    ESCAPE, ENTER, TAB, BACKSPACE, INSERT, DELETE = range(256, 262)
    RIGHT, LEFT, DOWN, UP, PAGE_UP, PAGE_DOWN, HOME, END = range(262, 270)
    CAPS_LOCK, SCROLL_LOCK, NUM_LOCK, PRINT_SCREEN, PAUSE = range(280, 285)
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12 = range(290, 302)
    KP_0, KP_1, KP_2, KP_3, KP_4, KP_5, KP_6, KP_7, KP_8, KP_9 = range(320, 330)
    KP_DECIMAL, KP_DIVIDE, KP_MULTIPLY, KP_SUBTRACT, KP_ADD, KP_ENTER, KP_EQUAL = range(330, 337)
    LEFT_SHIFT, LEFT_CONTROL, LEFT_ALT, LEFT_SUPER = range(340, 344)
    RIGHT_SHIFT, RIGHT_CONTROL, RIGHT_ALT, RIGHT_SUPER, MENU = range(344, 349)

    @classmethod
    def _missing_(cls, value: object) -> "Key":
        return cls.UNKNOWN

    @property
    def digit(self) -> int | None:
        """The digit on this key, in the top row or on the keypad."""
        return int(self.name[-1]) if self.name[:-1] in ("DIGIT_", "KP_") else None


class MouseButton(Enum):
    """A button of the mouse."""

    OTHER = -1
    LEFT, RIGHT, MIDDLE, BACK, FORWARD = range(5)

    @classmethod
    def _missing_(cls, value: object) -> "MouseButton":
        return cls.OTHER


class Action(Enum):
    """What happened to a key or a button. Only keys repeat."""

    RELEASE, PRESS, REPEAT = range(3)


class Modifiers(Flag):
    """The modifier keys that were held."""

    NONE = 0
    SHIFT = 1
    CONTROL = 2
    ALT = 4
    SUPER = 8


@dataclass(frozen=True, slots=True)
class KeyEvent:
    """A key went down, repeated or came up."""

    key: Key
    action: Action
    modifiers: Modifiers = Modifiers.NONE


@dataclass(frozen=True, slots=True)
class TextEvent:
    """A character was typed, as the layout, dead keys and the input method make it. Enter types none."""

    text: str


@dataclass(frozen=True, slots=True)
class ButtonEvent:
    """A mouse button went down or came up."""

    button: MouseButton
    action: Action
    modifiers: Modifiers = Modifiers.NONE


@dataclass(frozen=True, slots=True)
class CursorEvent:
    """The cursor moved by (dx, dy) to (x, y), in framebuffer pixels from the top left."""

    x: float
    y: float
    dx: float
    dy: float


@dataclass(frozen=True, slots=True)
class ScrollEvent:
    """The wheel turned, in notches. Away from the user is a positive dy."""

    dx: float
    dy: float


@dataclass(frozen=True, slots=True)
class ResizeEvent:
    """The framebuffer has a new size, in pixels."""

    width: int
    height: int


@dataclass(frozen=True, slots=True)
class MinimizeEvent:
    """The window was minimised or restored."""

    minimized: bool


@dataclass(frozen=True, slots=True)
class FocusEvent:
    """The window gained or lost the keyboard."""

    focused: bool


@dataclass(frozen=True, slots=True)
class CloseEvent:
    """The user asked to close the window."""


Event = (
    KeyEvent
    | TextEvent
    | ButtonEvent
    | CursorEvent
    | ScrollEvent
    | ResizeEvent
    | MinimizeEvent
    | FocusEvent
    | CloseEvent
)
