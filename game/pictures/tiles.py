"""Draws a picture of any size, in tiles where one target is not enough, and supersampled."""

import dataclasses
import itertools
from collections.abc import Callable

from PIL import Image

from game.camera import Camera
from game.errors import InputError
from game.pictures.options import Options
from game.progress import Progress
from pearl.toolkit import RenderTarget

TILE_SIDE = 4096
"""In samples. Larger tiles would cost memory and gain nothing."""


def tile_side(options: Options, max_texture_size: int, *, has_effects: bool) -> int:
    """The most pixels along a tile's side. A post effect may read any pixel, so it allows only one tile."""
    side = (max_texture_size if has_effects else min(TILE_SIDE, max_texture_size)) // options["supersample"]
    if has_effects and max(options["size"]) > side:
        raise InputError(
            f"A post effect needs the whole picture in one texture, which on this device is {side} pixels a "
            f"side at supersample {options['supersample']}. Ask for a smaller picture."
        )
    return side


def draw_in_tiles(
    draw: Callable[[Camera], None],
    target: RenderTarget,
    camera: Camera,
    options: Options,
    side: int,
    progress: Progress,
) -> Image.Image:
    """The camera's picture. `draw` fills `target`, which is resized for it, with premultiplied colours."""
    (width, height), samples = options["size"], options["supersample"]
    picture = Image.new("RGBA" if options["transparent"] else "RGB", options["size"], None)
    corners = list(itertools.product(range(0, height, side), range(0, width, side)))
    for done, (top, left) in enumerate(corners, 1):
        right, bottom = min(left + side, width), min(top + side, height)
        target.resize((right - left) * samples, (bottom - top) * samples)
        tile = 2 * left / width - 1, 1 - 2 * bottom / height, 2 * right / width - 1, 1 - 2 * top / height
        draw(dataclasses.replace(camera, tile=tile))
        # Averaging premultiplied colours keeps the background's black out of soft edges.
        mode = "RGBa" if options["transparent"] else "RGBX"
        bottom_up = target.read_pixels(upright=False)  # Pillow turns it over for nothing.
        part = Image.frombuffer(mode, target.size, bottom_up, "raw", mode, 0, -1)
        part = (part.reduce(samples) if samples > 1 else part).convert(picture.mode)
        if len(corners) == 1:
            return part
        picture.paste(part, (left, top))
        progress("Drawing tiles", done, len(corners))
    return picture
