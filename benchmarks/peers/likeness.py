"""Checks that two tools drew the same thing, though each frames, lights and filters it in its own way."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

SIZE = 1024, 1024
LEAST_SPAN = 0.6
"""The share of the picture's width or height that the subject must fill."""
LEAST_OVERLAP = 0.97
LEAST_CORRELATION = 0.84
"""The hills score 0.87, and 0.82 or less without their leaves or their water, or by night."""
_GRID = 32, 32


def check_alike(ours: Path, theirs: Path) -> None:
    """Raise unless the subjects, each stretched to one square, have one outline and one pattern of colours."""
    (our_mask, our_colors), (their_mask, their_colors) = _subject(ours), _subject(theirs)
    both = our_mask & their_mask
    overlap = both.sum() / (our_mask | their_mask).sum()
    patterns = [(colors[both] - colors[both].mean(axis=0)).ravel() for colors in (our_colors, their_colors)]
    correlation = np.corrcoef(patterns)[0, 1]
    if not (overlap >= LEAST_OVERLAP and correlation >= LEAST_CORRELATION):
        raise AssertionError(
            f"{ours} and {theirs} show different things: their outlines overlap by {overlap:.2f}, "
            f"and their colours correlate by {correlation:.2f}."
        )


def _subject(path: Path) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Which cells of a grid over the subject it mostly fills, and its mean colour in each."""
    picture = Image.open(path).convert("RGB")
    pixels = np.asarray(picture)
    mask = Image.fromarray((pixels != pixels[0, 0]).any(axis=2))
    left, top, right, bottom = box = mask.getbbox() or (0, 0, 0, 0)
    if picture.size != SIZE or max(right - left, bottom - top) < LEAST_SPAN * SIZE[0]:
        raise AssertionError(f"{path} is {picture.size} pixels, and its subject lies in {box}.")
    picture.putalpha(mask)
    cells = np.asarray(picture.resize(_GRID, Image.Resampling.BOX, box), np.float64)
    return cells[..., 3] > 127, cells[..., :3]
