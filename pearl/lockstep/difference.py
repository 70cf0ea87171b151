"""What "the same pixels" means: how two pictures differ, and how much of that two rasterisers may."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from pearl.api import GpuFormat

_LEVELS, _TOLERANCE = 2, 0.05
# Between llvmpipe and SwiftShader, up to 5% of a small picture's pixels differ, and at least 40% of those
# have the value of a neighbour.
_MOST_SCATTERED, _LEAST_DISPLACED = 0.1, 0.1
_MOST_ONE_SIDED, _FEW = 0.9, 20  # Mipmapped cutouts, such as redstone dust, lean by up to 0.8 on their own.
_FLOAT_SLACK = 4  # Float targets hold sums and quotients, in which rounding grows.
_AROUND = tuple(product(range(3), repeat=2))
_RED, _YELLOW = (255, 0, 0), (160, 160, 0)

_Mask = NDArray[np.bool_]


class Difference:
    """Compares two images, or arrays of [row, column, channel] with the top row first.

    A pixel differs if a channel is off by more than `levels` 255ths, and the pictures have `passed` if at most
    `tolerance` percent do. Given neither, they are 2 and 0.05, and what rasterisers disagree on is forgiven.
    `count` and `percent` leave out the pixels that are `forgiven`.
    """

    def __init__(
        self,
        first: ArrayLike | Image.Image,
        second: ArrayLike | Image.Image,
        levels: int | None = None,
        tolerance: float | None = None,
        *,
        format: GpuFormat = GpuFormat.RGBA8_UNORM,
    ) -> None:
        self.levels = _LEVELS if levels is None else levels
        self.tolerance = _TOLERANCE if tolerance is None else tolerance
        self._format = format
        self._first, self._second = (np.atleast_3d(np.asarray(each)) for each in (first, second))
        if self._first.shape != self._second.shape:
            raise ValueError(
                f"pictures of shapes {self._first.shape} and {self._second.shape} cannot be compared"
            )
        self._differs = np.asarray((self._first != self._second).any(axis=2))
        ones, others = self._numbers(self._first[self._differs]), self._numbers(self._second[self._differs])
        self.largest = float(np.abs(ones - others).max(initial=0))
        self._differs[self._differs.copy()] = self._signs(ones, others).any(axis=1)
        self._forgives = levels is None and tolerance is None
        self._counted = self._unforgiven() if self._forgives else self._differs
        self.count = int(np.count_nonzero(self._counted))
        self.forgiven = int(np.count_nonzero(self._differs)) - self.count
        self.percent = 100 * self.count / self._differs.size
        self.passed = self.percent <= self.tolerance

    def __str__(self) -> str:
        by = "" if self._format.is_integer else f" by more than {self.levels} levels"
        forgiven = f", besides {self.forgiven} that are forgiven as edges and texel borders" * bool(
            self.forgiven
        )
        return (
            f"{self.count} of {self._differs.size} pixels ({self.percent:.4f}%) differ{by}{forgiven}, "
            f"and none by more than {self.largest:g}. "
            f"That is {'within' if self.passed else 'past'} the tolerance of {self.tolerance:g}%."
        )

    def example(self) -> str | None:
        """One of the pixels that count, with its place in `images` and both its values."""
        if not self.count:
            return None
        row, column = np.argwhere(self._counted)[self.count // 2]
        ones, others = self._first[row, column], self._second[row, column]
        return f"{ones} and {others} at x={column}, {row} down from the top"

    def picture(self) -> Image.Image:
        """The first picture in dim grey, with the pixels that count in red, and the forgiven ones in yellow."""
        pixels = np.asarray(self._image(self._first).convert("L").convert("RGB")) // 3
        pixels[self._differs], pixels[self._counted] = _YELLOW, _RED
        return Image.fromarray(pixels)

    def images(self) -> dict[str, Image.Image]:
        """`first`, `second` and `difference`. Numbers other than bytes are stretched over their range."""
        first, second = self._image(self._first), self._image(self._second)
        return {"first": first, "second": second, "difference": self.picture()}

    def reconciled(self) -> NDArray[Any] | None:
        """The second picture with the first's value wherever theirs pass for the same, if that changes it.

        Not of floats: those are often depths, which a later pass must match with its own rasteriser's.
        """
        if not (self._forgives and self._first.dtype == np.uint8):
            return None
        texels = np.where(self._counted[..., np.newaxis], self._second, self._first)
        return None if np.array_equal(texels, self._second) else texels

    def _unforgiven(self) -> _Mask:
        """Rasterisers round differently, which moves a border by a pixel here and there, in either direction."""
        rows, columns = np.nonzero(self._differs)
        if not 0 < len(rows) <= _MOST_SCATTERED * self._differs.size:
            return self._differs
        patches = _patches(self._differs)
        if self._format.is_depth:
            # Small holes in cutouts, such as leaves, open sooner on one rasteriser than on another.
            return patches
        ones, others = (self._around(each, rows, columns) for each in (self._first, self._second))
        one, other = ones[len(_AROUND) // 2], others[len(_AROUND) // 2]
        displaced = self._is_among(one, others) & self._is_among(other, ones)
        # The rest are details finer than a pixel. A fault makes them all brighter or all darker.
        rest = self._signs(one, other)[~displaced & ~patches[rows, columns]]
        one_sided = np.abs(rest.sum(axis=0)).max() > max(_MOST_ONE_SIDED * len(rest), _FEW)
        return self._differs if one_sided or displaced.mean() < _LEAST_DISPLACED else patches

    def _around(self, texels: NDArray[Any], rows: NDArray[Any], columns: NDArray[Any]) -> NDArray[Any]:
        padded = np.pad(texels, ((1, 1), (1, 1), (0, 0)), "edge")
        return self._numbers(np.stack([padded[rows + y, columns + x] for y, x in _AROUND]))

    def _is_among(self, values: NDArray[Any], around: NDArray[Any]) -> NDArray[Any]:
        nearest = values.clip(around.min(axis=0), around.max(axis=0))
        return ~np.asarray(self._signs(values, nearest).any(axis=1))

    def _numbers(self, texels: NDArray[Any]) -> NDArray[Any]:
        """In a type that can hold their differences."""
        return texels.astype(np.int16) if texels.itemsize == 1 else np.nan_to_num(texels).astype(np.float64)

    def _signs(self, ones: NDArray[Any], others: NDArray[Any]) -> NDArray[np.int8]:
        """1 or -1 where a number is too far above or below the other, and otherwise 0."""
        allowance: Any = 0 if self._format.is_integer else self.levels
        if ones.dtype.kind == "f":
            # Reversed depth crowds near 0, so its levels are parts of the value itself.
            size = np.maximum(np.abs(ones), np.abs(others)) / 255
            allowance *= size if self._format.is_depth else size.clip(1 / 255) * _FLOAT_SLACK
        return np.asarray(ones - others > allowance, np.int8) - np.asarray(others - ones > allowance, np.int8)

    def _image(self, texels: NDArray[Any]) -> Image.Image:
        if texels.dtype != np.uint8:
            both = np.stack([self._first, self._second])[..., :3]
            low, high = (float(end(both, where=np.isfinite(both), initial=0)) for end in (np.min, np.max))
            texels = np.rint((self._numbers(texels).clip(low, high) - low) * (255 / (high - low or 1)))
        rgb = np.zeros((*texels.shape[:2], 3), np.uint8)
        rgb[..., : 3 if texels.shape[2] == 1 else texels.shape[2]] = texels[..., :3]
        return Image.fromarray(rgb)


def _patches(differs: _Mask) -> _Mask:
    """The pixels that are in some 3×3 square of differing ones, which no border's move explains."""

    def shifted(mask: _Mask) -> list[_Mask]:
        padded, (height, width) = np.pad(mask, 1), mask.shape
        return [padded[y : y + height, x : x + width] for y, x in _AROUND]

    return np.asarray(np.any(shifted(np.asarray(np.all(shifted(differs), axis=0))), axis=0))
