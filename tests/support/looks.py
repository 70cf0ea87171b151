"""Reference pictures: comparing with them, rewriting them, and the contact sheets that hold many at once.

Pearl drew these itself, so they only guard against change. Look at the difference before you rewrite one.
"""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

ROOT = Path(__file__).parents[2]
REFERENCES = ROOT / "tests/looks/pictures"
DIFFERENCES = ROOT / "build/looks"

LEVELS = 8
WINDOW, MOST_IN_A_WINDOW = 5, 6
"""Another driver moves single pixels along edges. A change of looks moves a patch of them."""

CELL, LABEL, COLUMNS = 96, 12, 12
BACKDROP = (168, 176, 184)


def changed_pixels(expected, actual):
    return np.abs(np.asarray(expected, int) - np.asarray(actual, int)).max(axis=2) > LEVELS


def looks_changed(expected, actual):
    if expected is None or expected.size != actual.size:
        return True
    windows = sliding_window_view(changed_pixels(expected, actual), (WINDOW, WINDOW))
    return windows.sum(axis=(2, 3)).max() > MOST_IN_A_WINDOW


class References:
    """Holds pictures to the stored ones. With `rewrite`, it replaces those that have changed."""

    def __init__(self, rewrite, folder=REFERENCES, differences=DIFFERENCES):
        self._rewrite, self._folder, self._differences = rewrite, folder, differences

    def check_picture(self, name, picture):
        path, picture = self._folder / f"{name}.png", picture.convert("RGB")
        expected = _opened(path) if path.exists() else None
        if looks_changed(expected, picture):
            self._report(name, {name: (expected, picture)})
            picture.save(path, optimize=True)

    def check_sheet(self, name, cells):
        """Cells are matched by name, so a new one does not disturb its neighbours."""
        path = self._folder / f"{name}.png"
        expected = _cells_of(_opened(path)) if path.exists() else {}
        blank = Image.new("RGB", (CELL, CELL), BACKDROP)
        pairs = {each: (expected.get(each), cells.get(each, blank)) for each in sorted({*cells, *expected})}
        if changed := {each: pair for each, pair in pairs.items() if looks_changed(*pair)}:
            self._report(name, changed)
            _save_sheet(cells, path)

    def _report(self, name, changed):
        self._differences.mkdir(parents=True, exist_ok=True)
        path = self._differences / f"{name}.png"
        Image.fromarray(np.vstack([_side_by_side(*pair) for pair in changed.values()])).save(path)
        if not self._rewrite:
            pytest.fail(
                f"Looks have changed: {', '.join(changed)}. {path} has the reference, the new picture and their "
                "difference. If the new one is right, run `make looks`.",
                pytrace=False,
            )


def _opened(path):
    with Image.open(path) as image:
        return image.convert("RGB")


def _side_by_side(expected, actual):
    expected = expected.resize(actual.size) if expected else Image.new("RGB", actual.size)
    marked = np.asarray(actual) // 4
    marked[changed_pixels(expected, actual)] = (255, 0, 255)
    return np.hstack((expected, actual, marked))


def _corner(index):
    return index % COLUMNS * CELL, index // COLUMNS * (CELL + LABEL)


def _save_sheet(cells, path):
    sheet = Image.new("RGB", (COLUMNS * CELL, -(-len(cells) // COLUMNS) * (CELL + LABEL)), BACKDROP)
    for index, (name, cell) in enumerate(cells.items()):
        labelled = Image.new("RGB", (CELL, CELL + LABEL), BACKDROP)
        labelled.paste(cell)
        ImageDraw.Draw(labelled).text((2, CELL - 1), name, "black")
        sheet.paste(labelled, _corner(index))
    names = PngInfo()
    names.add_text("cells", json.dumps(list(cells)))
    sheet.save(path, pnginfo=names, optimize=True)


def _cells_of(sheet):
    corners = {name: _corner(index) for index, name in enumerate(json.loads(sheet.info["cells"]))}
    return {name: sheet.crop((x, y, x + CELL, y + CELL)) for name, (x, y) in corners.items()}
