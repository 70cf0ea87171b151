"""The ways in which files pack arrays of small integers."""

from __future__ import annotations

import logging

import numpy as np
from numpy.typing import NDArray

from game.world.formats.faults import FormatError

Indices = NDArray[np.uint16]

_MAX_BITS = 16
_SLAB = 1 << 18
"""Long arrays are unpacked this many elements at a time, since the temporaries are many times their size."""
_MORE = 0x80
_MAX_VARINT_BYTES = 3


def unpack_longs(longs: NDArray[np.uint64], count: int, palette_size: int, min_bits: int) -> Indices:
    """`count` indices into a palette. The array's length tells how they are packed.

    Since 1.16 an index never spans two longs; before, it does. Where the two ways
    give the same length they give the same bits. Some tools use more bits than the palette needs.
    """
    words = np.asarray(longs).astype("<u8", casting="equiv")
    for bits in range(max(min_bits, (palette_size - 1).bit_length()), _MAX_BITS + 1):
        if len(words) == -(-count // (64 // bits)):
            if bits == 4:  # As most sections have.
                return unpack_nibbles(words.tobytes(), count).astype(np.uint16)
            shifts = np.arange(64 // bits, dtype=np.uint64) * np.uint64(bits)
            shifted = (words[:, None] >> shifts).astype(np.uint16).reshape(-1)
            return np.asarray(shifted[:count] & np.uint16((1 << bits) - 1))
        if len(words) == -(-count * bits // 64):
            return unpack_spanning(words, count, bits)
    raise FormatError(f"{len(words)} longs cannot hold {count} indices into a palette of {palette_size}")


def unpack_spanning(longs: NDArray[np.uint64], count: int, bits: int) -> Indices:
    """`count` integers of `bits` bits each, laid end to end from the lowest bit of the first long."""
    if bits > _MAX_BITS or len(longs) * 64 < count * bits:
        raise FormatError(f"{len(longs)} longs cannot hold {count} indices of {bits} bits")
    stream = np.zeros(len(longs) + 1, "<u8")
    stream[:-1] = longs
    # A view of the four bytes that start at every byte: an index always lies within one such window.
    windows = np.ndarray(len(longs) * 8, "<u4", stream, strides=(1,))
    indices = np.empty(count, np.uint16)
    for start in range(0, count, _SLAB):
        first_bits = np.arange(start, min(start + _SLAB, count)) * bits
        indices[start : start + _SLAB] = windows[first_bits >> 3] >> (first_bits & 7) & (1 << bits) - 1
    return indices


def warn_of_excess(name: object, stored: int, count: int) -> None:
    """Block data may only be padded. But if the declared size is wrong, each row starts in the wrong place."""
    if stored > count:
        logging.getLogger(__name__).warning(
            "%s: its block data has %s blocks, but its declared size has %s. The rest is left out, "
            "and if the size is wrong the picture is sheared.",
            name,
            f"{stored:,}",
            f"{count:,}",
        )


def count_varints(data: bytes) -> int:
    """How many integers `unpack_varints` could take from the data."""
    stream = np.frombuffer(data, np.uint8)
    return sum(int((stream[at : at + _SLAB] < _MORE).sum()) for at in range(0, len(stream), _SLAB))


def unpack_varints(data: bytes, count: int) -> NDArray[np.uint8] | Indices:
    """`count` integers of seven bits a byte, lowest first, where a byte's top bit says that more follow."""
    stream = np.frombuffer(data, np.uint8)
    if len(stream) >= count and stream.max(initial=0) < _MORE:
        return stream[:count]
    indices = np.empty(min(count, len(stream)), np.uint16)
    at = done = 0
    while done < count:
        slab = stream[at : at + _SLAB]
        values, used = (slab, len(slab)) if slab.max(initial=0) < _MORE else _whole_varints(slab)
        if not used:
            raise FormatError(f"its block data ends after {done:,} of {count:,} blocks")
        indices[done : done + len(values)] = values[: count - done]
        at, done = at + used, done + len(values)
    return indices


def _whole_varints(slab: NDArray[np.uint8]) -> tuple[Indices, int]:
    """The integers that end within `slab`, and how many bytes they take."""
    more = slab >= _MORE
    values = slab[~more].astype(np.uint16)
    # Most take one byte, so only the longer ones are looked at again.
    ends = np.flatnonzero(more[:-1] & ~more[1:]) + 1
    places = ends - np.searchsorted(np.flatnonzero(more), ends)
    for back in range(1, _MAX_VARINT_BYTES):
        goes_on = (ends >= back) & more[ends - back]
        ends, places = ends[goes_on], places[goes_on]
        values[places] = values[places] << 7 | slab[ends - back] & _MORE - 1
    return values, len(slab) - int(more[::-1].argmin()) if len(values) else 0


def unpack_nibbles(data: bytes, count: int) -> NDArray[np.uint8]:
    """`count` four-bit values, the low half of each byte first."""
    packed = np.frombuffer(data, np.uint8)
    if 2 * len(packed) < count:
        raise FormatError(f"{len(packed)} bytes cannot hold {count} four-bit values")
    pairs = packed.astype("<u2")
    pairs |= pairs << 4
    pairs &= 0x0F0F
    return pairs.view(np.uint8)[:count]
