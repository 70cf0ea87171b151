"""What reaches the screen. These cases open a window, which must not be covered, and grab the screen."""

import time

import numpy as np
import pytest
from PIL import ImageGrab

from pearl.api import GpuFormat, WindowSpec
from pearl.conformance import Harness, expect

pytestmark = pytest.mark.window

# Middling levels, which an sRGB curve would move most. Row 0 is first.
TEXELS = np.array(
    [[(61, 99, 141), (17, 128, 203), (90, 31, 77)], [(150, 44, 120), (70, 160, 53), (128, 127, 9)]]
)
SECONDS_TO_APPEAR = 5


@pytest.mark.parametrize(
    ("alpha", "format"),
    [
        pytest.param(255, GpuFormat.RGBA8_UNORM, id="opaque"),
        pytest.param(0, GpuFormat.RGBA8_UNORM, id="clear"),
        pytest.param(255, GpuFormat.RGBA8_SRGB, id="srgb", marks=pytest.mark.requires("srgb_formats")),
    ],
)
def test_a_frame_is_shown_upright_with_its_bytes_unchanged(
    gpu: Harness, alpha: int, format: GpuFormat
) -> None:
    from pearl.window import Window

    shown = gpu.another(window=WindowSpec("conformance", 120, 80))
    surface, window = shown.device.surface, Window.of(shown.device)
    texture = shown.texture(np.dstack([TEXELS, np.full((2, 3), alpha)]).astype(np.uint8), format)
    width, height = window.framebuffer_size
    surface.configure(width, height)
    deadline, places = time.monotonic() + SECONDS_TO_APPEAR, np.empty((0, 2), int)
    while not len(places):
        assert time.monotonic() < deadline, f"the colour {TEXELS[1, 0]} never appeared on the screen"
        window.poll_events()
        if surface.acquire_next_texture():
            surface.blit_from_texture(texture)
            surface.present()
        screen = np.asarray(ImageGrab.grab().convert("RGB"))
        places = np.argwhere((screen == TEXELS[1, 0]).all(axis=2))
    top, left = places.min(axis=0)
    frame = screen[top : top + height, left : left + width][::-1]
    expect(frame[height // 4 :: height // 2, width // 6 :: width // 3], TEXELS)
