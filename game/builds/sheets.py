"""The sheet that each layer of a build guide is laid on: its camera, its grid and its numbers."""

import dataclasses
import itertools
import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFont

from game.camera import ISOMETRIC_PITCH, Camera
from game.errors import InputError
from game.pictures.framing import ISOMETRIC_YAW, NORTH_UP_YAW
from game.pictures.options import Options
from game.pictures.outline import corners
from game.world.box import Box

MAX_SHEET_SIDE = 16_384
GHOST_OPACITY = 0.3
PAPER, INK = (255, 255, 255, 255), (40, 44, 52, 255)
THIN_LINE, FIFTH_LINE, OUTLINE = (0, 0, 0, 48), (0, 0, 0, 120), (110, 114, 122, 255)

_USUAL_SCALE, _LEAST_SCALE, _USUAL_SIDE = 32, 4, 2048
_FONT_PIXELS = 13
_PADDING = 8
_HEADROOM = 2
"""Blocks from a layer's floor to the top of its picture: a banner or an armour stand is that tall."""


class Sheet:
    """Every layer of a box lies at the same place on it, since the camera rises with the layers."""

    def __init__(self, box: Box, options: Options) -> None:
        self._box = box
        self._is_from_above = not options["isometric"]
        yaw, pitch = (NORTH_UP_YAW, 90.0) if self._is_from_above else (ISOMETRIC_YAW, ISOMETRIC_PITCH)
        camera = Camera((0, 0, 0), yaw if options["yaw"] is None else options["yaw"], pitch, ortho_height=1)
        (west, y, north), (east, _, south) = box.low, np.add(box.high, 1)
        points = corners((west, y - 1, north), (east, y + _HEADROOM, south))
        spans = np.ptp(points @ camera.axes[:2].T, axis=0)
        self._scale = options["scale"] or min(max(_USUAL_SIDE // spans.max(), _LEAST_SCALE), _USUAL_SCALE)
        self._font = ImageFont.load_default(_FONT_PIXELS)
        self._label_width = max(self._font.getlength(str(each)) for each in (west, north, east, south))
        margin = math.ceil(self._label_width) + 2 * _PADDING
        width, height = (math.ceil(round(span * self._scale, 2)) + 2 * margin for span in spans)
        if max(width, height) > MAX_SHEET_SIDE:
            raise InputError(
                f"Each layer would be {width}x{height} pixels, past the limit of {MAX_SHEET_SIDE:,} a side. "
                "Ask for a smaller scale, or a crop."
            )
        self.size = width, height
        self.mark_side = max(round(self._scale / np.abs(camera.axes[0]).sum()), 1)
        """In pixels, that of the largest square which fits in a cell, however the view is turned."""
        self._camera = dataclasses.replace(
            camera.framing(points), ortho_height=height / self._scale, aspect=width / height
        )
        self._grid = self._draw_grid()

    def camera(self, y: int) -> Camera:
        """The one that shows the layer at this height."""
        x, height, z = self._camera.position
        return dataclasses.replace(self._camera, position=(x, height + y - self._box.low[1], z))

    def mark(self, layer: Image.Image, marks: Iterable[tuple[int, int, Image.Image]]) -> None:
        """Lay pictures of `mark_side` on a layer's, each in the cell at an x and z."""
        for x, z, picture in marks:
            left, top = np.rint(self._pixel((x + 0.5, z + 0.5)) - self.mark_side / 2).astype(int).tolist()
            layer.alpha_composite(picture, (left, top))

    def compose(self, layer: Image.Image | None, below: Image.Image | None) -> Image.Image:
        """The finished sheet, from the clear pictures of a layer and of the one below. None is an empty layer."""
        sheet = Image.new("RGBA", self.size, PAPER)
        if below:
            ghost = below.copy()
            ghost.putalpha(below.getchannel("A").point(lambda alpha: round(alpha * GHOST_OPACITY)))
            sheet.alpha_composite(ghost, (0, round(self._camera.axes[1, 1] * self._scale)))
        if layer:  # Or snow and white glass would be lost on the paper.
            sheet.paste(OUTLINE, mask=_rim(layer))
        # From the side, the grid is the floor that the blocks stand on.
        for part in (layer, self._grid) if self._is_from_above else (self._grid, layer):
            if part:
                sheet.alpha_composite(part)
        return sheet.convert("RGB")

    def _pixel(self, place: ArrayLike) -> NDArray[np.float64]:
        """Where a point (x, z) of the layer's floor lies on the sheet."""
        x, z = np.asarray(place)
        seen = self._camera.axes[:2] @ np.subtract((x, self._box.low[1], z), self._camera.position)
        return np.asarray(np.divide(self.size, 2) + seen * (self._scale, -self._scale))

    def _draw_grid(self) -> Image.Image:
        """Lines between the blocks, and each row's coordinate at its ends."""
        grid = Image.new("RGBA", self.size)
        pen = ImageDraw.Draw(grid)
        low, high = np.array(self._box.low[::2]), np.add(self._box.high[::2], 1)
        for along, across in (np.array((1, 0)), np.array((0, 1))), (np.array((0, 1)), np.array((1, 0))):
            first, last, ends = low @ along, high @ along, (low * across, high * across)
            for at in range(first, last + 1):
                if at % 5 == 0 or at in (first, last) or self._scale >= 2 * _LEAST_SCALE:
                    line = [tuple(np.floor(self._pixel(at * along + end) + 1e-3)) for end in ends]
                    pen.line(line, FIFTH_LINE if at % 5 == 0 or at in (first, last) else THIN_LINE)
            step, outward = (self._pixel(low + each) - self._pixel(low) for each in (along, across))
            room = np.array((self._label_width, _FONT_PIXELS)) + _PADDING / 2
            every = next(n for n in _round_numbers() if (np.abs(step) * n >= room).any())
            offset = outward / np.linalg.norm(outward) * (room / 2 + _PADDING / 2)
            for at, (end, side) in itertools.product(range(first, last), zip(ends, (-1, 1), strict=True)):
                is_hidden = not self._is_from_above and side * outward[1] < 0  # The blocks would cover it.
                if at % every == 0 and not is_hidden:
                    place = self._pixel((at + 0.5) * along + end) + side * offset
                    pen.text(tuple(place), str(at), INK, self._font, anchor="mm")
        return grid


def _rim(picture: Image.Image) -> Image.Image:
    """A mask of the clear pixels that lie beside one which is not."""
    shown = np.pad(np.asarray(picture.getchannel("A")) > 0, 1)
    beside = shown[:-2, 1:-1] | shown[2:, 1:-1] | shown[1:-1, :-2] | shown[1:-1, 2:]
    return Image.fromarray(beside & ~shown[1:-1, 1:-1])


def _round_numbers() -> Iterator[int]:
    return itertools.chain.from_iterable(
        (10**power, 2 * 10**power, 5 * 10**power) for power in itertools.count()
    )
