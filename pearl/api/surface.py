"""How a frame reaches a window: configure, then acquire, blit and present."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from numbers import Integral
from typing import Protocol

from pearl.api.arguments import instance, wrong_type
from pearl.api.resources import ViewLike


@dataclass(frozen=True, slots=True)
class WindowSpec:
    """The window that a device should be made with. Its size is in screen units, not pixels."""

    title: str = "Pearl"
    width: int = 854
    height: int = 480
    resizable: bool = True
    visible: bool = True

    def __post_init__(self) -> None:
        instance("WindowSpec", "title", self.title, str)
        for name, side in ("width", self.width), ("height", self.height):
            if not isinstance(side, Integral):
                raise wrong_type("WindowSpec", name, side, "an integer")


class WindowSystem(Enum):
    """Whose handles a `NativeWindow` holds."""

    X11 = "x11"
    WAYLAND = "wayland"
    WIN32 = "win32"
    COCOA = "cocoa"


@dataclass(frozen=True, slots=True)
class NativeWindow:
    """A window that another library made, and keeps open for longer than the device.

    Attributes:
        handle: An X11 window's id, or the address of a `wl_surface`, an `HWND`, an `NSView` or an `NSWindow`.
        display: The address of the `wl_display`, which Wayland needs, or of Xlib's `Display`, which is optional.
    """

    system: WindowSystem
    handle: int
    display: int = 0

    def __post_init__(self) -> None:
        call = "NativeWindow"
        instance(call, "system", self.system, WindowSystem)
        least_display = int(self.system is WindowSystem.WAYLAND)
        for name, value, least in ("handle", self.handle, 1), ("display", self.display, least_display):
            if not (isinstance(value, int) and least <= value < 1 << 64):
                raise wrong_type(
                    call, name, value, f"the {name} of an open {self.system.name} window, as an int"
                )


class SurfaceWindow(Protocol):
    """What a surface needs of its window. `pearl.window.Window` is the whole of one."""

    @property
    def framebuffer_size(self) -> tuple[int, int]:
        """The width and height in pixels."""


class PresentMode(Enum):
    """When a presented frame is shown. FIFO, which waits for the display, is always offered."""

    IMMEDIATE = auto()
    MAILBOX = auto()
    FIFO = auto()
    FIFO_RELAXED = auto()


@dataclass(frozen=True, slots=True)
class SurfaceConfiguration:
    """The size of a surface's frames, in pixels, and their pacing."""

    width: int
    height: int
    present_mode: PresentMode = PresentMode.FIFO


class GpuSurface(ABC):
    """A window's frames. The device closes it, and the window too if it made that."""

    window: SurfaceWindow
    present_modes: frozenset[PresentMode]
    configuration: SurfaceConfiguration | None

    @abstractmethod
    def configure(self, width: int, height: int, present_mode: PresentMode = PresentMode.FIFO) -> None:
        """Set the size and pacing: before the first frame, and again when the window changes size."""

    @abstractmethod
    def acquire_next_texture(self) -> bool:
        """Take the next frame. False means that there is none now, as when minimised: skip this frame."""

    @abstractmethod
    def blit_from_texture(self, source: ViewLike) -> None:
        """Stretch a sampled RGBA8_UNORM or RGBA8_SRGB texture over the frame: row 0 lowest, bytes unchanged."""

    @abstractmethod
    def present(self) -> None:
        """Show the frame."""
