"""The packs' fonts: which glyph draws a character, and how wide text is."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from game.assets.glyph_providers import MAX_SHEET_SIDE, Glyph, Provider, parse_provider
from game.assets.packs import PackStack
from game.assets.resources import Pixels, qualify, reference, resource_in, stays_inside
from game.world.text import PLAIN, Style, styles_of

LINE_HEIGHT = 9
"""In font pixels, as every length here is. A capital is 7 high, and y grows downwards from its top."""

_BOX = Glyph(6, 0, 5, 8, (0, 0, 5, 8))
_STRIP = 8
_COMMON = "Aa0.éλя"
"""The sheets that have these make up the font's own image, so that most text is one batch."""
_MAX_REFERENCES = 256


class Font:
    """The default font, and those that styles name. Characters that none has show as a box."""

    def __init__(self, packs: PackStack) -> None:
        self._packs = packs
        self.providers = cache(self._read_providers)
        self._glyph = cache(self._find_glyph)

    @cached_property
    def image(self) -> Pixels:
        """The commonest glyphs as RGBA, with v = 0 at row 0. The others are in pages of their own."""
        sheets = [_first_strip(), *(self._packs.pictures[page] for page in self._tops)]
        width = max(sheet.shape[1] for sheet in sheets)
        return np.concatenate(
            [np.pad(sheet, ((0, 0), (0, width - sheet.shape[1]), (0, 0))) for sheet in sheets]
        )

    @cached_property
    def white_uv(self) -> tuple[float, float]:
        """A point of solid white in the image, for backgrounds and underlines."""
        return 12 / self.image.shape[1], 4 / len(self.image)

    def glyph(self, character: str, style: Style = PLAIN) -> Glyph:
        """The glyph that draws a character."""
        return self._glyph(character, style.font)

    def own_glyph(self, character: str) -> Glyph:
        """As `glyph`, for those who draw from the image alone."""
        glyph = self._glyph(character, PLAIN.font)
        return _BOX if glyph.page else glyph

    def uvs(self, glyph: Glyph) -> tuple[float, float, float, float]:
        """(u0, v0, u1, v1) in the glyph's page."""
        height, width, _ = (self._packs.pictures[glyph.page] if glyph.page else self.image).shape
        left, top, right, bottom = glyph.texels
        return left / width, top / height, right / width, bottom / height

    def advances(self, text: str) -> list[float]:
        """How far each character moves the pen, in its style."""
        styles = styles_of(text)
        glyphs = map(self.glyph, text, styles)
        return [glyph.advance + glyph.step * style.bold for glyph, style in zip(glyphs, styles, strict=True)]

    def width(self, text: str) -> float:
        """How far one line of text moves the pen."""
        return sum(self.advances(text))

    def wrap(self, text: str, width: float) -> Iterator[str]:
        """Lines no wider than `width`, broken at newlines, else at spaces, else within a word."""
        start = 0
        for paragraph in text.split("\n"):
            yield from self._wrap_paragraph(text[start : start + len(paragraph)], width)
            start += len(paragraph) + 1

    def layout(self, text: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """For each visible `own_glyph` of one line, its (left, top, right, bottom) and its (u0, v0, u1, v1)."""
        boxes, uvs, pen = [], [], 0.0
        for glyph in map(self.own_glyph, text):
            if glyph.width:
                boxes.append((pen, glyph.top, pen + glyph.width, glyph.top + glyph.height))
                uvs.append(self.uvs(glyph))
            pen += glyph.advance
        return np.array(boxes, np.float32).reshape(-1, 4), np.array(uvs, np.float32).reshape(-1, 4)

    def lacking(self, text: str) -> set[str]:
        """The characters that show as a box."""
        return {
            each for each, style in zip(text, styles_of(text), strict=True) if self.glyph(each, style) is _BOX
        }

    def _wrap_paragraph(self, text: str, width: float) -> Iterator[str]:
        pens, start, space = [0.0, *accumulate(self.advances(text))], 0, -1
        for index, character in enumerate(text):
            if character == " ":
                space = index
            while index > start and pens[index + 1] - pens[start] > width:
                end = space if space >= start else index
                yield text[start:end]
                start = end + (end == space)
        if start < len(text) or not text:
            yield text[start:]

    @cached_property
    def _tops(self) -> dict[str, int]:
        """The first row of each page that is also in the image."""
        tops, top = {}, _STRIP
        for glyph in (self._provided(character, PLAIN.font) for character in _COMMON):
            if glyph and glyph.page and glyph.page not in tops:
                height = len(self._packs.pictures[glyph.page])
                if top + height <= MAX_SHEET_SIDE:
                    tops[glyph.page], top = top, top + height
        return tops

    def _find_glyph(self, character: str, font: str) -> Glyph:
        glyph = self._provided(character, font) or self._provided(character, PLAIN.font) or _BOX
        if glyph.page not in self._tops:
            return glyph
        (left, top, right, bottom), down = glyph.texels, self._tops[glyph.page]
        return glyph._replace(page="", texels=(left, top + down, right, bottom + down))

    def _provided(self, character: str, font: str) -> Glyph | None:
        return next(filter(None, (provide(character) for provide in self.providers(font))), None)

    def _read_providers(self, font: str) -> list[Provider]:
        """Every pack's definition counts, and the first provider of a character wins."""
        found: list[Provider] = []
        seen: set[str] = set()

        def read(*lineage: str) -> None:
            seen.add(lineage[-1])
            for resource in self._packs.find_all(resource_in("font", lineage[-1], ".json")):
                with self._packs.faults.forgiven(), resource.parsing() as document:
                    for section in document["providers"]:
                        # A filter names options, such as forcing the Unicode font, which are all off here.
                        if any(section.get("filter", {}).values()):
                            continue
                        if section["type"] == "reference":
                            follow(reference(section["id"]), lineage)
                        elif provider := parse_provider(section, self._packs):
                            found.append(provider)

        def follow(name: str, lineage: tuple[str, ...]) -> None:
            if name in lineage:
                raise ValueError(f"the font refers to itself: {' -> '.join((*lineage, name))}")
            if len(seen) > _MAX_REFERENCES:
                raise ValueError(f"a font is limited to {_MAX_REFERENCES} references")
            if name not in seen:
                read(*lineage, name)

        if stays_inside(font):
            read(qualify(font))
        return found


def _first_strip() -> Pixels:
    """The box for unknown characters, and a patch of white."""
    strip = np.zeros((_STRIP, 2 * _STRIP, 4), np.uint8)
    strip[:, :5] = strip[:, _STRIP:] = 255
    strip[1:-1, 1:4] = 0
    return strip
