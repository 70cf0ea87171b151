"""Lines of text as flat quads, in font pixels."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_letters, digits, punctuation
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.assets.font import LINE_HEIGHT, Font
from game.assets.glyph_providers import Glyph
from game.entities.collector import Text
from game.entities.geometry.arrays import Floats, corners, rgba
from game.world.text import Style, styles_of

_BEHIND = -0.03
"""How far each thing under the letters lies behind the one above it."""
_AROUND = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)
_REMEMBERED_LINES = 8192
_SLANT = 0.25
_STRIKETHROUGH, _UNDERLINE = 3.5, 8.0
_ALPHA = 0xFF000000

Rectangle = tuple[float, float, float, float]


class Glyphs(NamedTuple):
    """Quads from back to front."""

    positions: Floats
    uvs: Floats
    colors: NDArray[np.uint8]


class _Mark(NamedTuple):
    """A glyph, or a stroke under it or through it."""

    page: str
    box: Rectangle
    uvs: Rectangle
    style: Style
    slanted: bool = False
    step: float = 1.0


class Typesetter:
    """Lays out lines, and remembers the latest. It adds the characters that no font has to `missing`."""

    def __init__(self, font: Font, missing: set[str]) -> None:
        self._font, self._missing = font, missing
        self._white = (*font.white_uv, *font.white_uv)
        # Text equals its plain words, so its styles are a part of each key.
        self._width = lru_cache(_REMEMBERED_LINES)(lambda text, _: font.width(text))
        self._glyphs = lru_cache(_REMEMBERED_LINES)(
            lambda text, _: (self._lay_out(text), font.lacking(text.text))
        )
        self._lookalikes = cache(self._find_lookalikes)

    def width(self, text: str) -> float:
        """As the font's."""
        return self._width(text, getattr(text, "styles", None))

    def glyphs(self, text: Text) -> dict[str, Glyphs]:
        """By the font's page."""
        glyphs, lacking = self._glyphs(text, getattr(text.text, "styles", None))
        self._missing |= lacking
        return glyphs

    def _lay_out(self, text: Text) -> dict[str, Glyphs]:
        marks = list(self._marks(text.text))
        rows: defaultdict[str, list[tuple[float, ...]]] = defaultdict(list)

        def add(mark: _Mark, color: int, x: float, y: float, depth: int) -> None:
            place = text.x + x * mark.step, text.y + y * mark.step, depth * _BEHIND
            rows[mark.page].append((*mark.box, *mark.uvs, *place, mark.slanted, color))

        if text.background:
            box = text.plate or (-1, -1, self.width(text.text), LINE_HEIGHT)
            add(_Mark("", box, self._white, Style()), text.background, 0, 0, 2)
        colors = [
            text.color if mark.style.color is None else text.color & _ALPHA | mark.style.color
            for mark in marks
        ]
        for mark, color in zip(marks, colors, strict=True):
            if text.outline:
                for x, y in _AROUND:
                    add(mark, text.outline, x, y, 1)
            elif text.drop_shadow:
                add(
                    mark,
                    _darkened(color) if mark.style.shadow_color is None else mark.style.shadow_color,
                    1,
                    1,
                    1,
                )
        for mark, color in zip(marks, colors, strict=True):
            add(mark, color, 0, 0, 0)
        return {page: _quads(np.array(each)) for page, each in rows.items()}

    def _marks(self, text: str) -> Iterator[_Mark]:
        font, pen = self._font, 0.0
        for index, (character, style) in enumerate(zip(text, styles_of(text), strict=True)):
            glyph = font.glyph(character, style)
            if style.obfuscated and glyph.width and (others := self._lookalikes(glyph.advance)):
                glyph = others[(ord(character) * 31 + index * 17 + 5) % len(others)]
            for left in (pen, pen + glyph.step)[: 1 + style.bold] if glyph.width else ():
                box = left, glyph.top, left + glyph.width, glyph.top + glyph.height
                yield _Mark(glyph.page, box, font.uvs(glyph), style, style.italic, glyph.step)
            start, pen = pen - (index == 0), pen + glyph.advance + glyph.step * style.bold
            for wanted, top in (style.strikethrough, _STRIKETHROUGH), (style.underlined, _UNDERLINE):
                if wanted:
                    yield _Mark("", (start, top, pen, top + 1), self._white, style)

    def _find_lookalikes(self, advance: float) -> list[Glyph]:
        """What obfuscated text shows in place of a glyph that is so wide."""
        glyphs = map(self._font.own_glyph, ascii_letters + digits + punctuation)
        return [glyph for glyph in glyphs if glyph.advance == advance]


def _darkened(color: int) -> int:
    """A quarter as bright."""
    return color & _ALPHA | (color & 0xFCFCFC) >> 2


def _quads(rows: NDArray[np.float64]) -> Glyphs:
    boxes, uvs, places, slanted, _ = np.split(rows.astype(np.float32), (4, 8, 11, 12), axis=1)
    flat = corners(boxes)
    flat[..., 0] += slanted * (1 - _SLANT * flat[..., 1])
    positions = places[:, np.newaxis].repeat(4, axis=1)
    positions[..., :2] += flat
    return Glyphs(positions, corners(uvs), rgba(rows[:, -1]))
