"""The providers of a font's definition. Each reads its pictures only when one of its characters is drawn."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from game.assets.packs import PackStack
from game.assets.resources import Json, Pixels, Resource, reference, resource_in
from game.errors import InputError

MAX_SHEET_SIDE = 8192
MAX_UNIHEX_BYTES = 64 << 20

_BASELINE = 7
_LONGEST = 1e9
_HEX_HEIGHT, _HEX_WIDTH = 16, 32
_PAGE_SIDE = 16
"""A page of Unihex, or of the older Unicode font, has this many characters each way."""


class Glyph(NamedTuple):
    """A character's box, with its left edge at the pen, and its (left, top, right, bottom) in its page."""

    advance: float
    top: float = 0
    width: float = 0
    height: float = 0
    texels: tuple[int, int, int, int] = (0, 0, 0, 0)
    page: str = ""
    """A key of `PackStack.pictures`. Without one it is in the font's own image."""
    step: float = 1
    """How far its shadow and its bold copy are moved."""


Provider: TypeAlias = Callable[[str], Glyph | None]


def parse_provider(section: Json, packs: PackStack) -> Provider | None:
    """None for a type that Pearl does not read."""
    match section["type"].removeprefix("minecraft:"):
        case "space":
            return {key: Glyph(_length(advance)) for key, advance in section["advances"].items()}.get
        case "bitmap":
            return _Bitmap(section, packs)
        case "unihex":
            return _Unihex(section, packs)
        case "legacy_unicode":
            return _LegacyUnicode(section, packs)
    return None


def _length(stored: float) -> float:
    """Packs hide text by moving the pen without end."""
    return max(-_LONGEST, min(_LONGEST, float(stored)))


def _sheet(packs: PackStack, name: str) -> tuple[str, Pixels] | None:
    def decode(resource: Resource) -> Pixels:
        if max(resource.image_size()) > MAX_SHEET_SIDE:
            raise InputError(
                f"{resource.source}: a font's sheet is limited to {MAX_SHEET_SIDE} texels a side"
            )
        return resource.image()

    page = f"pearl:font/{name.replace(':', '/')}"
    if page not in packs.pictures:
        if (pixels := packs.read(decode, resource_in("textures", name, ""))) is None:
            return None
        packs.pictures[page] = pixels
    return page, packs.pictures[page]


class _Bitmap:
    def __init__(self, section: Json, packs: PackStack) -> None:
        self._packs, self._file = packs, reference(section["file"])
        # JSON writes a character past U+FFFF as two halves.
        self._rows = [
            row.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for row in section["chars"]
        ]
        self._columns = max(len(self._rows[0]), 1)
        self._height, self._top = _length(section.get("height", 8)), _BASELINE - _length(section["ascent"])

    def __call__(self, character: str) -> Glyph | None:
        row = next((number for number, each in enumerate(self._rows) if character in each), None)
        if row is None or character == "\0" or not (found := _sheet(self._packs, self._file)):
            return None
        page, sheet = found
        height, width = sheet.shape[0] // len(self._rows), sheet.shape[1] // self._columns
        if not (height and width):
            return None
        x, y, scale = self._rows[row].index(character) * width, row * height, self._height / height
        used = len(sheet[y : y + height, x : x + width, 3].any(axis=0).tobytes().rstrip(b"\0"))
        advance = int(used * scale + 0.5) + 1
        if scale <= 0:  # How packs move the pen backwards.
            return Glyph(advance)
        return Glyph(advance, self._top, used * scale, self._height, (x, y, x + used, y + height), page)


def _half_size(page: str, code: int, cell: int, left: int, right: int, scale: float = 1) -> Glyph:
    """A glyph of a Unicode font, which is drawn at half size. `right` is its last column."""
    row, column = divmod(code % _PAGE_SIDE**2, _PAGE_SIDE)
    width = right - left + 1
    texels = column * cell + left, row * _HEX_HEIGHT, column * cell + right + 1, (row + 1) * _HEX_HEIGHT
    x0, y0, x1, y1 = (round(each * scale) for each in texels)
    return Glyph(width // 2 + 1, 0, width / 2, _HEX_HEIGHT / 2, (x0, y0, x1, y1), page, 0.5)


class _Unihex:
    def __init__(self, section: Json, packs: PackStack) -> None:
        self._packs, self._file = packs, reference(section["hex_file"])
        self._overrides = [
            (ord(each["from"]), ord(each["to"]), int(each["left"]), int(each["right"]))
            for each in section.get("size_overrides", [])
        ]
        self._page = cache(self._draw_page)

    def __call__(self, character: str) -> Glyph | None:
        code = ord(character)
        if (dots := self._dots.get(code)) is None:
            return None
        inked = np.flatnonzero(_bits(dots).any(axis=0)).tolist() or [0, len(dots) // 2]
        sizes = ((left, right) for first, last, left, right in self._overrides if first <= code <= last)
        left, right = (min(max(each, 0), _HEX_WIDTH - 1) for each in next(sizes, (inked[0], inked[-1])))
        return _half_size(self._page(code // _PAGE_SIDE**2), code, _HEX_WIDTH, left, max(left, right))

    @cached_property
    def _dots(self) -> dict[int, bytes]:
        return self._packs.read(parse_unihex, self._file) or {}

    def _draw_page(self, number: int) -> str:
        cells = np.zeros((_PAGE_SIDE**2, _HEX_HEIGHT, _HEX_WIDTH), np.uint8)
        for code, cell in enumerate(cells, number * len(cells)):
            if dots := self._dots.get(code):
                cell[:, : len(dots) // 2] = _bits(dots) * 255
        grid = cells.reshape(_PAGE_SIDE, _PAGE_SIDE, _HEX_HEIGHT, _HEX_WIDTH).swapaxes(1, 2)
        page = f"pearl:font/{self._file.replace(':', '/')}/{number}"
        self._packs.pictures[page] = grid.reshape(_PAGE_SIDE * _HEX_HEIGHT, -1, 1).repeat(4, axis=2)
        return page


def _bits(dots: bytes) -> Pixels:
    return np.unpackbits(np.frombuffer(dots, np.uint8)).reshape(_HEX_HEIGHT, -1)


def parse_unihex(resource: Resource) -> dict[int, bytes]:
    """The rows of dots of each code point, from the `.hex` files in a zip."""
    try:
        with zipfile.ZipFile(io.BytesIO(resource.data)) as archive:
            members = [
                each
                for each in archive.infolist()
                if each.filename.endswith(".hex") and "__MACOSX/" not in each.filename
            ]
            if sum(each.file_size for each in members) > MAX_UNIHEX_BYTES:
                raise ValueError(f"it is limited to {MAX_UNIHEX_BYTES >> 20} MB, unpacked")
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
                raise ValueError("zip it again with Deflate")
            texts = [archive.open(each).read(each.file_size).decode("utf-8-sig") for each in members]
        lines = (line.partition(":") for text in texts for line in text.split())
        found = {int(code, 16): bytes.fromhex(dots) for code, _, dots in lines}
        if not set(map(len, found.values())) <= {16, 32, 48, 64}:
            raise ValueError("a glyph must have 32, 64, 96 or 128 digits")
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"{resource.source}: not a readable Unihex font: {error}") from None
    return found


class _LegacyUnicode:
    """What the game had in Unihex's place before 1.20: pictures of 256 characters, and a table of their columns."""

    def __init__(self, section: Json, packs: PackStack) -> None:
        self._packs, self._template = packs, reference(section["template"])
        self._sizes_file = reference(section["sizes"])

    def __call__(self, character: str) -> Glyph | None:
        code = ord(character)
        size = int.from_bytes(self._sizes[code : code + 1])
        if not (size and (found := _sheet(self._packs, self._template.replace("%s", f"{code >> 8:02x}")))):
            return None
        scale = len(found[1]) / (_PAGE_SIDE * _HEX_HEIGHT)
        return _half_size(found[0], code, _HEX_HEIGHT, size >> 4, size & 15, scale)

    @cached_property
    def _sizes(self) -> bytes:
        return self._packs.read(lambda resource: resource.data, self._sizes_file) or b""
