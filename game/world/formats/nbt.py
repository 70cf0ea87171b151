"""Parses NBT, the game's binary format, into plain Python.

Compounds become dicts, lists and int arrays become lists, byte arrays become bytes, and long arrays
become numpy arrays of uint64. Pearl has its own parser because nbtlib, which makes an object of every tag,
takes several times as long, accepts cut-off input and has no limits.
"""

from __future__ import annotations

import re
import struct
from collections import defaultdict, deque
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from game.world.formats.compression import GZIP_MAGIC, inflate
from game.world.formats.faults import FormatError
from game.world.formats.limits import (
    MAX_BRANCHES,
    MAX_FIELDS,
    MAX_NESTING,
    MAX_STRINGS,
    MAX_TAGS,
    MAX_TEXT_BYTES,
    MIB,
)

Compound = dict[str, Any]

_END, _BYTE, _SHORT, _INT, _LONG, _FLOAT, _DOUBLE = range(7)
_BYTE_ARRAY, _STRING, _LIST, _COMPOUND, _INT_ARRAY, _LONG_ARRAY = range(7, 13)
_NUMBER_CODES = "xbhiqfd"
_NUMBER_SIZES = (0, 1, 2, 4, 8, 4, 8)
_READ_NUMBER = tuple(struct.Struct(f">{code}").unpack_from for code in _NUMBER_CODES)
_READ_POSITION = struct.Struct(">3i").unpack_from
_POSITION_BYTES = 12
_READ_COUNT = _READ_NUMBER[_INT]
_EACH_FIELD = range(MAX_FIELDS + 1)
_LIST_HEADER_BYTES = 5
_POSITION_HEADER = struct.pack(">Bi", _INT, 3)
_REMEMBERED_INVENTORIES = 8
"""For each length of list."""
_LARGEST_SHARED_INVENTORY = 1 << 16
_COMPRESSED = (GZIP_MAGIC, b"\x78\x01", b"\x78\x5e", b"\x78\x9c", b"\x78\xda")
_CUT_OFF = "it is cut off: the NBT data ends early"
_TOO_MANY_TAGS = f"its NBT holds more than the limit of {MAX_TAGS:,} tags"
_TEXT = rb"\x00[^\x00][ -~]{1,255}+"
_TEXT_FIELD = rb"\x08" + _TEXT + _TEXT
_LIKELY_ENTRY = re.compile(rb"(?:%b|\x0a%b(?:%b){0,16}+\x00){1,2}+\x00" % (_TEXT_FIELD, _TEXT, _TEXT_FIELD))
"""Guesses where a palette's entry ends, without heeding the lengths of its texts."""
REMEMBERED_ENTRIES = 1 << 13


class PaletteEntry(dict[str, Any]):
    """A compound that every palette with the same bytes shares. It must not be changed, and can be a key."""

    __hash__ = object.__hash__  # type: ignore[assignment]


def looks_like_nbt(start: bytes) -> bool:
    """Whether a file that starts with these bytes may be NBT, compressed or not."""
    return start.startswith((*_COMPRESSED, bytes([_COMPOUND, 0])))


def parse_file(data: bytes, limit: int) -> Compound:
    """The root compound of a file, which may be compressed, with at most `limit` bytes of contents."""
    return parse(inflate(data, limit) if data.startswith(_COMPRESSED) else data)


def parse(data: bytes) -> Compound:
    """The root compound of uncompressed NBT."""
    if data[:1] != bytes([_COMPOUND]):
        raise FormatError("it does not hold NBT data")
    try:
        return _Parser(data).compound(3 + (data[1] << 8 | data[2]), 1)[0]
    except (IndexError, struct.error):
        raise FormatError(_CUT_OFF) from None


@lru_cache(REMEMBERED_ENTRIES)
def _palette_entry(raw: bytes) -> PaletteEntry | None:
    """None unless the bytes are just one compound. Half of a chunk's tags are the same few entries."""
    with suppress(FormatError, IndexError, struct.error):
        compound, end = _Parser(raw).compound(0, 1)
        return PaletteEntry(compound) if end == len(raw) else None
    return None


class _Strings(dict[bytes, str]):
    """Decodes each distinct string once. Most of a file's strings are the same few names."""

    _size = 0

    def __missing__(self, raw: bytes) -> str:
        self._size += len(raw)
        if len(self) >= MAX_STRINGS or self._size > MAX_TEXT_BYTES:
            limit = f"{MAX_STRINGS:,} distinct strings or {MAX_TEXT_BYTES // MIB} MiB"
            raise FormatError(f"the text in its NBT is past the limit of {limit}")
        try:
            text = raw.decode()
        except UnicodeDecodeError:
            text = _decode_modified_utf8(raw)
        self[raw] = text
        return text


def _decode_modified_utf8(raw: bytes) -> str:
    """Java writes NUL as two bytes, and a character past U+FFFF as two surrogates."""
    try:
        halves = raw.replace(b"\xc0\x80", b"\0").decode(errors="surrogatepass")
    except UnicodeDecodeError:
        return raw.decode(errors="replace")
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _Parser:
    """Each method takes the offset of a payload, and returns its value and the offset after it."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._strings = _Strings()
        self._tags_left, self._branches_left = MAX_TAGS, MAX_BRANCHES
        self._inventories: dict[bytes, deque[tuple[bytes, list[Any]]]] = defaultdict(
            lambda: deque(maxlen=_REMEMBERED_INVENTORIES)
        )

    def compound(self, at: int, depth: int) -> tuple[Compound, int]:
        # Nearly all the time goes here, so the commonest tags are read in line.
        data, strings = self._data, self._strings
        result: Compound = {}
        for fields in _EACH_FIELD:
            if not (kind := data[at]):
                self._tags_left -= fields
                if self._tags_left < 0:
                    raise FormatError(_TOO_MANY_TAGS)
                return result, at + 1
            start = at + 3
            at = start + (data[at + 1] << 8 | data[at + 2])
            name = strings[data[start:at]]
            if kind == _STRING:
                start = at + 2
                at = start + (data[at] << 8 | data[at + 1])
                result[name] = strings[data[start:at]]
            elif kind <= _DOUBLE:
                (result[name],) = _READ_NUMBER[kind](data, at)
                at += _NUMBER_SIZES[kind]
            elif kind == _LIST and data[at : at + _LIST_HEADER_BYTES] == _POSITION_HEADER:
                result[name] = [*_READ_POSITION(data, at + _LIST_HEADER_BYTES)]
                at += _LIST_HEADER_BYTES + _POSITION_BYTES
            elif kind == _LIST and name in ("palette", "Palette") and depth < MAX_NESTING:
                result[name], at = self._list(data[at], at + 1, depth + 1, is_palette=True)
            elif kind == _LIST and name == "Items":
                result[name], at = self._inventory(at, depth + 1)
            else:
                result[name], at = self._payload(kind, at, depth + 1)
        raise FormatError(f"its NBT has a compound past the limit of {MAX_FIELDS:,} fields")

    def _payload(self, kind: int, at: int, depth: int) -> tuple[Any, int]:
        if depth > MAX_NESTING:
            raise FormatError(f"its NBT is nested deeper than the limit of {MAX_NESTING}")
        data = self._data
        if kind == _LIST:
            return self._list(data[at], at + 1, depth)
        if kind == _COMPOUND:
            self._branch(1)
            return self.compound(at, depth)
        if kind == _INT_ARRAY:
            return self._list(_INT, at, depth)
        if kind == _STRING:
            end = at + 2 + (data[at] << 8 | data[at + 1])
            return self._strings[data[at + 2 : end]], end
        if kind == _BYTE_ARRAY:
            count = self._count(at, 1)
            return data[at + 4 : at + 4 + count], at + 4 + count
        if kind == _LONG_ARRAY:
            self._branch(1)
            count = self._count(at, 8)
            return np.frombuffer(data, ">u8", count, at + 4), at + 4 + 8 * count
        raise FormatError(f"its NBT is damaged: there is no tag of type {kind}")

    def _inventory(self, at: int, depth: int) -> tuple[list[Any], int]:
        """A machine's thousands of containers hold the same few lists of items, which they then share."""
        recent = self._inventories[self._data[at : at + _LIST_HEADER_BYTES]]
        for raw, items in recent:
            if self._data.startswith(raw, at):
                return items, at + len(raw)
        items, end = self._payload(_LIST, at, depth)
        if end - at <= _LARGEST_SHARED_INVENTORY:
            recent.appendleft((self._data[at:end], items))
        return items, end

    def _list(self, kind: int, at: int, depth: int, *, is_palette: bool = False) -> tuple[list[Any], int]:
        (count,) = _READ_COUNT(self._data, at)
        if count <= 0:
            return [], at + 4
        if kind == _INT and count == 3:  # A block's position, which counts as one tag.
            return [*_READ_POSITION(self._data, at + 4)], at + 4 + _POSITION_BYTES
        at += 4
        if at + count > len(self._data):
            raise FormatError(_CUT_OFF)
        self._tags_left -= count
        if self._tags_left < 0:
            raise FormatError(_TOO_MANY_TAGS)
        if _END < kind <= _DOUBLE:
            numbers = struct.unpack_from(f">{count}{_NUMBER_CODES[kind]}", self._data, at)
            return list(numbers), at + count * _NUMBER_SIZES[kind]
        if kind in (_LIST, _COMPOUND):
            self._branch(count)
        elements: list[Any] = []
        if kind != _COMPOUND:
            for _ in range(count):
                element, at = self._payload(kind, at, depth + 1)
                elements.append(element)
            return elements, at
        for _ in range(count):
            if (
                is_palette
                and (guess := _LIKELY_ENTRY.match(self._data, at))
                and (entry := _palette_entry(guess[0]))
            ):
                elements.append(entry)
                at = guess.end()
                continue
            compound, at = self.compound(at, depth + 1)
            # Since 1.21.5, a list of mixed types wraps each plain element in a compound with one empty key.
            elements.append(compound[""] if "" in compound and len(compound) == 1 else compound)
        return elements, at

    def _branch(self, count: int) -> None:
        self._branches_left -= count
        if self._branches_left < 0:
            raise FormatError(f"its NBT holds more than the limit of {MAX_BRANCHES:,} compounds and lists")

    def _count(self, at: int, element_size: int) -> int:
        count: int = max(_READ_COUNT(self._data, at)[0], 0)
        if at + 4 + count * element_size > len(self._data):
            raise FormatError(_CUT_OFF)
        return count
