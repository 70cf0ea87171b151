"""The std140 layout of a uniform block: its offsets, its size, and its values as bytes."""

import re
import struct
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pearl.api.arguments import aligned, as_array

_WORD = 4
_VEC4 = 16
_SCALAR_CODES = MappingProxyType({"f": "f", "v": "f", "m": "f", "i": "i", "u": "I", "b": "I"})
_TYPE = r"(?:float|int|uint|bool|[iub]?vec(?P<length>[234])|mat(?P<side>[234]))(?:\[(?P<count>[1-9]\d*)\])?"


class _Member(NamedTuple):
    """A member as vectors of `length` scalars: one, or a `rows`-shaped grid of them padded to a vec4 each."""

    code: str
    length: int
    rows: tuple[int, ...]

    @classmethod
    def parse(cls, name: str, glsl_type: str) -> "_Member":
        match = re.fullmatch(_TYPE, glsl_type)
        if match is None:
            raise ValueError(
                f"{name}: {glsl_type!r} is not a std140 type such as float, ivec3, mat4 or vec4[8]"
            )
        rows = tuple(int(figure) for figure in (match["count"], match["side"]) if figure)
        return cls(_SCALAR_CODES[glsl_type[0]], int(match["length"] or match["side"] or 1), rows)

    @property
    def vectors(self) -> int:
        return int(np.prod(self.rows))

    @property
    def alignment(self) -> int:
        return _VEC4 if self.rows or self.length == 3 else self.length * _WORD

    @property
    def struct_format(self) -> str:
        padding = _VEC4 - self.length * _WORD if self.rows else 0
        return f"{self.length}{self.code}{padding}x" * self.vectors

    @property
    def numpy_format(self) -> tuple[str, tuple[int, ...]]:
        if self.rows:
            return self.code, (*self.rows, _VEC4 // _WORD)
        return self.code, (self.length,) if self.length > 1 else ()


class Std140Layout:
    """A uniform block, given as its members' GLSL types in order: `Std140Layout(Tint="vec4", Time="float")`.

    Attributes:
        offsets: Where each member starts, in bytes.
        size: The block's bytes, padded to a multiple of 16.
        dtype: The block as a numpy record, for filling many at once. The elements of an array and the
            columns of a matrix appear with their padding, as four scalars each.
    """

    def __init__(self, members: Mapping[str, str] = MappingProxyType({}), /, **more: str) -> None:
        parsed = {name: _Member.parse(name, kind) for name, kind in {**members, **more}.items()}
        offsets: dict[str, int] = {}
        packing = "="
        for name, member in parsed.items():
            end = struct.calcsize(packing)
            offsets[name] = aligned(end, member.alignment)
            packing += f"{offsets[name] - end}x{member.struct_format}"
        end = struct.calcsize(packing)
        self.offsets: Mapping[str, int] = MappingProxyType(offsets)
        self.size = aligned(end, _VEC4)
        self.dtype: np.dtype[np.void] = np.dtype(
            {
                "names": list(parsed),
                "formats": [member.numpy_format for member in parsed.values()],
                "offsets": list(offsets.values()),
                "itemsize": self.size,
            }
        )
        self._struct = struct.Struct(f"{packing}{self.size - end}x")
        self._scalar_counts = {name: member.vectors * member.length for name, member in parsed.items()}

    def pack(self, *values: ArrayLike, **named: ArrayLike) -> bytes:
        """The block's bytes, from a value for every member: in order, by name, or some of each."""
        names = list(self._scalar_counts)
        if len(values) > len(names) or named.keys() != set(names[len(values) :]):
            raise ValueError(
                f"the block has the members {', '.join(names)}, "
                f"but got {len(values)} values in order and {', '.join(named) or 'none'} by name"
            )
        named.update(zip(names, values, strict=False))
        scalars: list[object] = []
        for name, count in self._scalar_counts.items():
            flat = as_array(named[name]).ravel().tolist()
            if len(flat) != count:
                raise ValueError(f"{name} takes {count} numbers, not {len(flat)}")
            scalars += flat
        try:
            return self._struct.pack(*scalars)
        except (struct.error, OverflowError) as error:
            raise ValueError(f"a value does not suit its member's type ({error}): {named}") from None
