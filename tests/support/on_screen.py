"""Checks that need a display, run by `python -c` with DISPLAY set. Each fails by an assertion."""

import ctypes
import subprocess
import time

import glfw
import numpy as np
from PIL import ImageGrab

import pearl
from pearl.api import (
    BackendCreationError,
    GpuFormat,
    NativeWindow,
    PresentMode,
    TextureUsage,
    WindowSpec,
    WindowSystem,
)
from pearl.window import (
    Action,
    ButtonEvent,
    CursorEvent,
    Key,
    KeyEvent,
    MinimizeEvent,
    Modifiers,
    MouseButton,
    ResizeEvent,
    ScrollEvent,
    TextEvent,
    Window,
    WindowError,
)

PATIENCE = 20


def until(condition):
    """The display server answers in its own time."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the display never showed it"
        time.sleep(0.01)


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


def events_until(window, condition):
    events = []
    until(lambda: events.extend(window.poll_events(wait=0.01)) or any(map(condition, events)))
    return events


def set_property(window_id, name, type, value):
    """Set bytes or numbers on a window, or on the root, as a desktop would: Xvfb has none."""
    x11, word = ctypes.CDLL("libX11.so.6"), ctypes.c_ulong
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    target = word(window_id or x11.XDefaultRootWindow(display))
    atoms = (word(x11.XInternAtom(display, each.encode(), False)) for each in (name, type))
    bits, data = (8, value) if isinstance(value, bytes) else (32, (word * len(value))(*value))
    x11.XChangeProperty(display, target, *atoms, bits, 0, data, len(value))
    x11.XCloseDisplay(display)


def set_iconic(window, iconic):
    normal_state, iconic_state = 1, 3
    state = [iconic_state if iconic else normal_state, 0]
    set_property(glfw.get_x11_window(window.handle), "WM_STATE", "WM_STATE", state)
    events_until(window, lambda event: event == MinimizeEvent(iconic))
    assert window.minimized == iconic


def screen_of(window):
    (x, y), (width, height) = glfw.get_window_pos(window.handle), window.framebuffer_size
    return np.asarray(ImageGrab.grab((x, y, x + width, y + height)))


def show(device, window, picture, scale=1):
    """Present a picture until the screen has its very bytes, with row 0 at the bottom."""
    height, width, _ = picture.shape
    surface, expected = device.surface, picture[::-1, :, :3].repeat(scale, 0).repeat(scale, 1)
    format, usage = GpuFormat.RGBA8_UNORM, TextureUsage.TEXTURE_BINDING
    with device.create_texture("picture", usage, format, width, height, data=picture) as texture:

        def on_screen():
            window.poll_events()
            if surface.acquire_next_texture():
                surface.blit_from_texture(texture)
                surface.present()
            device.create_command_encoder().submit()
            return np.array_equal(screen_of(window), expected)

        until(on_screen)


def presentation(backend):
    random = np.random.default_rng(0)

    def noise(width, height):
        return random.integers(0, 256, (height, width, 4), np.uint8)

    with pearl.create_device(backend, window=WindowSpec("Test", 66, 38), fallback=False) as device:
        surface, window = device.surface, Window.of(device)
        assert window.framebuffer_size == (66, 38)
        assert {PresentMode.FIFO, PresentMode.IMMEDIATE} <= surface.present_modes
        for mode in surface.present_modes:
            surface.configure(66, 38, mode)
            show(device, window, noise(66, 38))
        show(device, window, noise(33, 19), scale=2)

        for size in ((121, 75), (31, 17)):
            xdotool("windowsize", glfw.get_x11_window(window.handle), *size)
            events_until(window, lambda event, size=size: event == ResizeEvent(*size))
            assert surface.acquire_next_texture()  # A frame before the program has heard of it does no harm.
            with device.create_texture(
                "black", TextureUsage.TEXTURE_BINDING, GpuFormat.RGBA8_UNORM, 1, 1
            ) as black:
                surface.blit_from_texture(black)
            surface.present()
            surface.configure(*window.framebuffer_size)
            show(device, window, noise(*size))

        set_iconic(window, True)
        assert not surface.acquire_next_texture()
        set_iconic(window, False)
        show(device, window, noise(31, 17))

        assert surface.acquire_next_texture()  # Closing must cope with a frame that was never presented.
        assert device.debug_messages() == []
    try:
        window.poll_events()
    except WindowError:
        return
    raise AssertionError("the device left its window open")


def lent_window(backend):
    """Devices come and go in a window that stays open, and one that has gone is refused."""
    picture = np.random.default_rng(0).integers(0, 256, (38, 66, 4), np.uint8)
    with Window(WindowSpec("Lent", 66, 38)) as window:
        with_display = window.native
        for native in with_display, NativeWindow(WindowSystem.X11, with_display.handle):
            with pearl.create_device(backend, window=native, fallback=False) as device:
                device.surface.configure(66, 38)
                show(device, window, picture := 255 - picture)
    try:
        pearl.create_device(backend, window=with_display, fallback=False)
    except BackendCreationError as error:
        print(error)


def high_dpi(backend):
    """A window on a screen of 192 dots an inch has twice the pixels that were asked for."""
    set_property(None, "RESOURCE_MANAGER", "STRING", b"Xft.dpi: 192\n")
    try:
        device = pearl.create_device(backend, window=WindowSpec("Test", 40, 30), fallback=False)
    finally:
        set_property(None, "RESOURCE_MANAGER", "STRING", b"")
    with device:
        window = Window.of(device)
        assert (window.content_scale, window.framebuffer_size) == (2, (80, 60))
        device.surface.configure(80, 60)
        show(device, window, np.random.default_rng(0).integers(0, 256, (60, 80, 4), np.uint8))


def keys_and_mouse():
    xdotool("mousemove", 600, 600)
    with Window(WindowSpec("世界 \udcff", 200, 100)) as window:
        id = glfw.get_x11_window(window.handle)
        xdotool("windowfocus", "--sync", id, "mousemove", "--window", id, 30, 20)
        events_until(window, lambda event: event == CursorEvent(30, 20, 0, 0))
        xdotool("mousemove_relative", 5, 7)
        events_until(window, lambda event: event == CursorEvent(35, 27, 5, 7))
        assert window.cursor == (35, 27)

        xdotool("keydown", "w", "key", "shift+F3")
        events_until(window, lambda event: event == KeyEvent(Key.F3, Action.PRESS, Modifiers.SHIFT))
        assert window.is_down(Key.W)
        xdotool("keyup", "w", "click", 3, "click", 4)
        events = events_until(window, lambda event: event == ScrollEvent(0, 1))
        assert [event for event in events if isinstance(event, ButtonEvent)] == [
            ButtonEvent(MouseButton.RIGHT, Action.PRESS),
            ButtonEvent(MouseButton.RIGHT, Action.RELEASE),
        ]
        assert not any(map(window.is_down, (Key.W, Key.F3, MouseButton.RIGHT)))

        xdotool("key", "shift+a", "Return", "Left", "shift+1", "z")
        events = events_until(window, lambda event: event == TextEvent("z"))
        assert [event.text for event in events if isinstance(event, TextEvent)] == ["A", "!", "z"]
        window.clipboard = "世界 é"
        assert window.clipboard == "世界 é"

        window.cursor_captured = True
        for _ in range(8):  # In all, far past the window's edge.
            window.poll_events(wait=0.02)
            xdotool("mousemove_relative", 40, 0)
            events_until(window, lambda event: isinstance(event, CursorEvent))
        assert window.cursor_captured
        assert window.cursor == (35 + 8 * 40, 27)

        assert not window.should_close
        window.request_close()
        assert window.should_close
