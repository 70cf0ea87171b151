"""Comparing what a device gave with the computed answer, and showing where they differ."""

from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_MOST_LISTED = 8
_LEAST_IMAGE_SIDE = 256


def expect(actual: ArrayLike, expected: ArrayLike, tolerance: float = 0.0) -> None:
    """Fail unless each number of `actual` is within `tolerance` of `expected`, which is broadcast.

    Texels are [row, column, channel], row 0 first, and a failure on those also writes images.
    """
    __tracebackhide__ = True
    got = np.asarray(actual)
    wanted = np.broadcast_to(expected, got.shape)
    wrong = ~(np.abs(got.astype(np.float64) - wanted) <= tolerance)
    if wrong.any():
        raise MismatchError(np.atleast_1d(got), np.atleast_1d(wanted), np.atleast_1d(wrong), tolerance)


class MismatchError(AssertionError):
    """Some values are not what they should be."""

    def __init__(
        self, actual: NDArray[Any], expected: NDArray[Any], wrong: NDArray[np.bool_], tolerance: float
    ) -> None:
        self._actual, self._expected = actual, expected
        self.is_picture = actual.ndim == 3 and actual.shape[2] <= 4
        self._wrong = np.asarray(wrong.any(axis=2) if self.is_picture else wrong)
        places = [tuple(place) for place in np.argwhere(self._wrong).tolist()]
        noun = "texels" if self.is_picture else "values"
        lines = [f"{len(places)} of {self._wrong.size} {noun} are off by more than {tolerance}"]
        for place in places[:_MOST_LISTED]:
            where = f"x={place[1]}, y={place[0]}" if self.is_picture else str(list(place))
            lines.append(f"  at {where}: {actual[place].tolist()}, expected {expected[place].tolist()}")
        super().__init__("\n".join(lines))

    @cached_property
    def images(self) -> dict[str, bytes]:
        """The PNGs `expected`, `actual` and `difference`, upright and enlarged. Wrong texels are red."""
        from PIL import Image

        difference = np.where(self._wrong[..., np.newaxis], (255, 0, 0), 0).astype(np.uint8)
        images = {"expected": self._rgb(self._expected), "actual": self._rgb(self._actual)}
        zoom = max(1, _LEAST_IMAGE_SIDE // max(self._wrong.shape))
        files = {}
        for name, texels in {**images, "difference": difference}.items():
            Image.fromarray(texels[::-1].repeat(zoom, 0).repeat(zoom, 1)).save(file := BytesIO(), "PNG")
            files[name] = file.getvalue()
        return files

    def save_images(self, folder: Path) -> None:
        """Write `images` into a folder."""
        folder.mkdir(parents=True, exist_ok=True)
        for name, png in self.images.items():
            (folder / f"{name}.png").write_bytes(png)

    def _rgb(self, texels: NDArray[Any]) -> NDArray[np.uint8]:
        """Bytes as they are, and other numbers stretched over the range of the expected ones."""
        low, high = min(0.0, float(self._expected.min())), max(1.0, float(self._expected.max()))
        if self._actual.dtype == np.uint8:
            low, high = 0.0, 255.0
        levels = np.nan_to_num((texels[..., :3].astype(np.float64) - low) / (high - low))
        rgb = np.zeros((*texels.shape[:2], 3), np.uint8)
        rgb[..., : 3 if texels.shape[2] == 1 else texels.shape[2]] = np.rint(levels.clip(0, 1) * 255)
        return rgb
