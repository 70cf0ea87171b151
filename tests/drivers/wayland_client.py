"""Presents two colours as a Wayland client, and finds them, upright, on the X screen that weston draws to."""

import os
import sys

import glfw
import numpy as np
from PIL import ImageGrab

import pearl
from pearl.api import GpuFormat, TextureUsage, WindowSpec
from pearl.window import Window
from tests.support.on_screen import until

WIDTH, HEIGHT = 120, 80
BOTTOM, TOP = (61, 99, 141), (150, 44, 120)


def main(backend):
    texels = np.array([[(*BOTTOM, 255)], [(*TOP, 0)]], np.uint8)
    with (
        pearl.create_device(backend, window=WindowSpec("Test", WIDTH, HEIGHT), fallback=False) as device,
        device.create_texture(
            "two", TextureUsage.TEXTURE_BINDING, GpuFormat.RGBA8_UNORM, 1, 2, data=texels
        ) as texture,
    ):
        assert glfw.get_platform() == glfw.PLATFORM_WAYLAND
        surface, window = device.surface, Window.of(device)
        surface.configure(*window.framebuffer_size)

        def on_screen():
            window.poll_events()
            if surface.acquire_next_texture():
                surface.blit_from_texture(texture)
                surface.present()
            screen = np.asarray(ImageGrab.grab(xdisplay=os.environ["WESTON_DISPLAY"]))
            top, bottom = (np.argwhere((screen == color).all(axis=2))[:, 0] for color in (TOP, BOTTOM))
            return len(top) == len(bottom) == WIDTH * HEIGHT // 2 and top.max() < bottom.min()

        until(on_screen)


if __name__ == "__main__":
    main(sys.argv[1])
