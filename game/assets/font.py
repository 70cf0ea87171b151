"""Bitmap fonts from the packs' font definitions, gathered into one picture."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.assets.packs import PackStack
from game.assets.resources import Json, Pixels, qualify, reference, resource_in

_log = logging.getLogger(__name__)

LINE_HEIGHT = 9
"""In font pixels, as every length here is. A capital is 7 high, and y grows downwards from its top."""

_BASELINE = 7
_UNKNOWN = "\ufffd"
_STRIP = 8
_MAX_WIDTH, _MAX_HEIGHT = 4096, 8192
_MAX_REFERENCES = 64


class Glyph(NamedTuple):
    """A character's box, with its left edge at the pen, and its (left, top, right, bottom) in the picture."""

    advance: float
    top: float = 0
    width: float = 0
    height: float = 0
    texels: tuple[int, int, int, int] = (0, 0, 0, 0)


class Font:
    """A font's glyphs and the one picture that holds them. Characters that it lacks show as a box.

    Bitmap, space and reference providers are read; TrueType and Unihex ones are passed over.
    """

    def __init__(self, packs: PackStack, name: str = "default") -> None:
        self._packs = packs
        self._sheets = {"": _first_strip()}
        self._loaded: set[str] = set()
        self._glyphs: dict[str, Glyph] = {}
        self._load((qualify(name),))
        self._glyphs.setdefault(_UNKNOWN, Glyph(6, 0, 5, 8, (0, 0, 5, 8)))
        width = max(sheet.shape[1] for sheet in self._sheets.values())
        self.image: Pixels = np.concatenate(
            [np.pad(sheet, ((0, 0), (0, width - sheet.shape[1]), (0, 0))) for sheet in self._sheets.values()]
        )
        """RGBA, with v = 0 at row 0."""
        self.white_uv = (12 / width, 4 / len(self.image))
        """A point of solid white in the picture, for backgrounds and underlines."""

    def glyph(self, character: str) -> Glyph:
        """The glyph that draws a character."""
        return self._glyphs.get(character) or self._glyphs[_UNKNOWN]

    def width(self, text: str) -> float:
        """How far one line of text moves the pen."""
        return sum(self.glyph(character).advance for character in text)

    def layout(self, text: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """For each visible character of one line, its (left, top, right, bottom) and its (u0, v0, u1, v1)."""
        boxes, texels, pen = [], [], 0.0
        for glyph in map(self.glyph, text):
            if glyph.width:
                boxes.append((pen, glyph.top, pen + glyph.width, glyph.top + glyph.height))
                texels.append(glyph.texels)
            pen += glyph.advance
        size = np.array(self.image.shape[1::-1] * 2, np.float32)
        return np.array(boxes, np.float32).reshape(-1, 4), np.array(texels, np.float32).reshape(-1, 4) / size

    def _load(self, lineage: tuple[str, ...]) -> None:
        """Every pack's definition counts, and the first provider of a character wins."""
        self._loaded.add(lineage[-1])
        for resource in self._packs.find_all(resource_in("font", lineage[-1], ".json")):
            with self._packs.faults.forgiven(), resource.parsing() as document:
                for provider in document["providers"]:
                    # A filter names options, such as forcing the Unicode font, which are all off here.
                    if not any(provider.get("filter", {}).values()):
                        for character, glyph in self._provide(provider, lineage):
                            self._glyphs.setdefault(character, glyph)

    def _provide(self, provider: Json, lineage: tuple[str, ...]) -> Iterator[tuple[str, Glyph]]:
        match provider["type"]:
            case "space":
                yield from ((key, Glyph(float(advance))) for key, advance in provider["advances"].items())
            case "bitmap":
                file = resource_in("textures", reference(provider["file"]), "")
                if file in self._sheets or self._append(file):
                    yield from _bitmap_glyphs(provider, self._sheets[file], self._top_of(file))
            case "reference":
                name = reference(provider["id"])
                if name in lineage:
                    raise ValueError(f"the font refers to itself: {' -> '.join((*lineage, name))}")
                if len(self._loaded) > _MAX_REFERENCES:
                    raise ValueError(f"a font is limited to {_MAX_REFERENCES} references")
                if name not in self._loaded:
                    self._load((*lineage, name))

    def _append(self, file: str) -> bool:
        """Adds a sheet below the others, if it exists and fits."""
        sheet = self._packs.image(file)
        if sheet is None:
            return False
        if self._top_of(file) + len(sheet) > _MAX_HEIGHT or sheet.shape[1] > _MAX_WIDTH:
            _log.warning("%s is left out: a font must fit in %dx%d texels.", file, _MAX_WIDTH, _MAX_HEIGHT)
            return False
        self._sheets[file] = sheet
        return True

    def _top_of(self, file: str) -> int:
        return sum(len(self._sheets[above]) for above in takewhile(file.__ne__, self._sheets))


def _bitmap_glyphs(provider: Json, sheet: Pixels, sheet_top: int) -> Iterator[tuple[str, Glyph]]:
    rows: list[str] = provider["chars"]
    height, width = sheet.shape[0] // max(len(rows), 1), sheet.shape[1] // max(len(rows[0]), 1)
    if not (height and width):
        raise ValueError(f"{provider['file']} is too small for its characters")
    scale = float(provider.get("height", 8)) / height
    top = _BASELINE - float(provider["ascent"])
    for row, characters in enumerate(rows):
        inked = sheet[row * height : (row + 1) * height, :, 3].any(axis=0).tobytes()
        for column, character in enumerate(characters):
            if character != "\0":
                x, y = column * width, sheet_top + row * height
                used = len(inked[x : x + width].rstrip(b"\0"))
                texels = (x, y, x + used, y + height)
                yield character, Glyph(int(used * scale + 0.5) + 1, top, used * scale, height * scale, texels)


def _first_strip() -> Pixels:
    """The box for unknown characters, and a patch of white."""
    strip = np.zeros((_STRIP, 2 * _STRIP, 4), np.uint8)
    strip[:, :5] = strip[:, _STRIP:] = 255
    strip[1:-1, 1:4] = 0
    return strip
