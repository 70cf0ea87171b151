"""Runs a viewer in its device's window."""

import time

from game.viewer.viewer import Viewer
from pearl.api import GpuDevice, GpuSurface, PresentMode, SurfaceConfiguration
from pearl.window import CursorEvent, FocusEvent, ResizeEvent, Window

IDLE_SECONDS = 0.1
COVERED_SECONDS = 0.03


def run_in_window(viewer: Viewer, device: GpuDevice, frames: int | None, *, vsync: bool) -> None:
    """Until the window is closed, or until it has shown so many frames."""
    window, surface, profiler = Window.of(device), device.surface, viewer.timing.profiler
    mode = _present_mode(surface, vsync)
    shown, last = 0, time.perf_counter()
    while not window.should_close and shown != frames:
        _pass_on_input(window, viewer)
        if window.minimized:
            continue
        size, now = window.framebuffer_size, time.perf_counter()
        if surface.configuration != SurfaceConfiguration(*size, mode):
            surface.configure(*size, mode)
        viewer.timing.note_frame(now - last)
        profiler.start_frame()
        with profiler.section("tick"):
            viewer.advance(now - last, window.is_down, size)
        viewer.draw(profiler)
        with profiler.section("updateDisplay"):
            acquired = surface.acquire_next_texture()
            if acquired:
                surface.blit_from_texture(viewer.target.color)
            viewer.end_frame()
            if acquired:
                surface.present()
        profiler.end_frame()
        if not acquired:  # The window is covered, and there is no refresh to wait for.
            time.sleep(COVERED_SECONDS)
        shown, last = shown + 1, now


def _pass_on_input(window: Window, viewer: Viewer) -> None:
    events = window.poll_events(wait=IDLE_SECONDS if window.minimized else 0)
    # X11 tells a window that opens under the pointer that it lost the focus, and then that it has it.
    focus = [event.focused for event in events if isinstance(event, FocusEvent)]
    if focus and not focus[-1]:
        viewer.pointer_free = True
    # A window that shrinks pushes its captured pointer along, which must not turn the camera.
    resized = any(isinstance(event, ResizeEvent) for event in events)
    for event in events:
        if not (resized and isinstance(event, CursorEvent)):
            viewer.handle(event)
    if viewer.copied:
        window.clipboard = viewer.copied
        print(viewer.copied, flush=True)  # On X11 the clipboard is emptied when the window closes.
        viewer.copied = None
    if window.cursor_captured == viewer.pointer_free:
        window.cursor_captured = not viewer.pointer_free


def _present_mode(surface: GpuSurface, vsync: bool) -> PresentMode:
    wanted = () if vsync else (PresentMode.IMMEDIATE, PresentMode.MAILBOX)
    return next((mode for mode in wanted if mode in surface.present_modes), PresentMode.FIFO)
