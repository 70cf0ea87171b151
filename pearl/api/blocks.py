"""A uniform block as the compiler laid it out, and values as its bytes."""

import re
import reprlib
import struct
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pearl.api.arguments import wrong_type
from pearl.api.rules import Rule

UniformValue: TypeAlias = ArrayLike | Iterable[Any]
"""A number, or numbers in a sequence, an array or a PyGLM value. A matrix is a sequence of its columns."""

_WORD, _VEC4 = 4, 4
_CODES = {"float": "f", "int": "i", "uint": "I", "bool": "I"}
_ELEMENT = re.compile(r"(?P<array>.+)\[(?P<index>[0-9]{1,9})\]")


@dataclass(frozen=True)
class BlockMember:
    """A value at `offset` bytes in a std140 block: `columns` of `rows` scalars, or an array of `count` such.

    `scalar` is "float", "int", "uint" or "bool".
    """

    offset: int
    scalar: str
    rows: int = 1
    columns: int = 1
    count: int | None = None
    row_major: bool = False

    @cached_property
    def type(self) -> str:
        """Its type as GLSL spells it, such as `vec3` or `mat4[2]`."""
        if self.columns > 1:
            element = f"mat{self.columns}" + f"x{self.rows}" * (self.rows != self.columns)
        else:
            element = f"{self.scalar[0].strip('f')}vec{self.rows}" if self.rows > 1 else self.scalar
        return element if self.count is None else f"{element}[{self.count}]"

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """The shape of the array that holds one element."""
        return tuple(side for side in (self.columns, self.rows) if side > 1)

    @cached_property
    def packing(self) -> struct.Struct:
        """How one element's scalars lie, in the order in which they are stored."""
        vectors, length = (self.rows, self.columns) if self.row_major else (self.columns, self.rows)
        padding = (_VEC4 - length) * _WORD if self.columns > 1 or self.count is not None else 0
        return struct.Struct("=" + f"{length}{_CODES[self.scalar]}{padding}x" * vectors)

    @property
    def dtype(self) -> np.dtype[Any]:
        """Its numpy type. The elements of an array and the columns of a matrix have four scalars each."""
        vectors = self.rows if self.row_major else self.columns
        grid = (self.count,) * (self.count is not None) + (vectors,) * (self.columns > 1)
        return np.dtype((_CODES[self.scalar], (*grid, _VEC4) if grid else self.shape))

    @cached_property
    def shortcut(self) -> Callable[[Any], bytes | None]:
        """`encode` for the usual forms of one element, which gives None for any other value. It is hot."""
        pack, shape, ndarray = self.packing.pack, self.shape, np.ndarray
        is_tight = self.packing.size == self.rows * self.columns * _WORD
        stored, size = (np.dtype(_CODES[self.scalar]), self.packing.size) if is_tight else (None, None)

        def encoded(value: Any) -> bytes | None:
            kind = type(value)
            try:
                if kind is ndarray:
                    if value.shape != shape:
                        return None
                    return value.tobytes() if value.dtype is stored else pack(*value.ravel().tolist())
                if kind is tuple or kind is list:
                    return pack(*value)
                if kind is bytes:
                    return value if len(value) == size else None
                if not shape:
                    return pack(value)
                if len(value) == shape[0]:  # PyGLM's vectors, and its matrices, which give their columns.
                    return pack(*(value.to_tuple() if len(shape) == 1 else sum(value.to_tuple(), ())))
            except (struct.error, OverflowError, AttributeError, TypeError):
                pass
            return None

        return (lambda _: None) if self.row_major else encoded

    def decode(self, data: bytes) -> NDArray[Any]:
        """The numbers that `encode` made these bytes of, in the order in which they are stored."""
        return np.ravel(list(self.packing.iter_unpack(data)))

    def encode(self, call: str, name: str, value: object) -> bytes:
        """The bytes at `offset`. An array takes fewer elements than it has, and `bytes` are 32-bit scalars."""
        if data := self.shortcut(value):
            return data
        given = numbers_of(call, value)
        with suppress(ValueError, OverflowError, struct.error):
            numbers = np.frombuffer(given, _CODES[self.scalar]) if isinstance(given, bytes) else given
            elements = numbers.reshape(-1, self.columns, self.rows)
            shapes = self.shape, (len(elements), *self.shape), (len(elements), self.columns * self.rows)
            is_shaped = numbers.ndim < 2 or numbers.shape in shapes
            if is_shaped and 0 < len(elements) <= (self.count or 1):
                elements = elements.swapaxes(1, 2) if self.row_major else elements
                rows = (elements != 0 if self.scalar == "bool" else elements).reshape(len(elements), -1)
                return b"".join([self.packing.pack(*row) for row in rows.tolist()])
        raise Rule.UNIFORM_VALUE.error(call, name=name, type=self.type, value=_describe(given))


def numbers_of(call: str, value: object) -> NDArray[Any] | bytes:
    """A copy of a `UniformValue` as an array, or its bytes if it is raw ones."""
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    with suppress(ValueError, TypeError, RecursionError):
        numbers = np.array(_nested(value))
        if numbers.dtype.kind in "biuf":
            return numbers
    raise wrong_type(call, "the value", value, "numbers, a buffer, a slice, a texture or a view")


def _nested(value: object) -> object:
    # PyGLM hands numpy a matrix by rows, but iterates over its columns.
    is_whole = isinstance(value, np.ndarray | str | Mapping) or not isinstance(value, Iterable)
    return value if is_whole else [_nested(part) for part in value]  # type: ignore[attr-defined]


def _describe(given: NDArray[Any] | bytes) -> str:
    if isinstance(given, bytes):
        return f"{len(given)} bytes"
    return str(given.tolist()) if given.size <= _VEC4 else f"{given.dtype} with the shape {given.shape}"


@dataclass(frozen=True)
class UniformBlock:
    """A block of `size` bytes. The members of a struct have OpenGL's names, such as `lights[0].color`."""

    name: str
    size: int
    members: Mapping[str, BlockMember]

    @cached_property
    def dtype(self) -> np.dtype[np.void]:
        """The block as a numpy record, for filling many at once."""
        fields = {name: (member.dtype, member.offset) for name, member in self.members.items()}
        formats, offsets = zip(*fields.values(), strict=True)
        return np.dtype(
            {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": self.size}
        )

    def find(self, name: str) -> BlockMember | None:
        """A member, or for a name like `weights[2]`, the part of an array from that element on."""
        if name in self.members or not (element := _ELEMENT.fullmatch(name)):
            return self.members.get(name)
        array, index = self.members.get(element["array"]), int(element["index"])
        if array is None or array.count is None or index >= array.count:
            return None
        return replace(array, offset=array.offset + index * array.packing.size, count=array.count - index)

    def pack(
        self, values: Mapping[str, UniformValue] = MappingProxyType({}), /, **more: UniformValue
    ) -> bytes:
        """The block's bytes, from values by name. What is left out is zero."""
        call, data = f'packing the block "{self.name}"', bytearray(self.size)
        for name, value in {**values, **more}.items():
            member = self.find(name)
            if member is None:
                raise Rule.UNIFORM_NAME.error(call, name=name, known=reprlib.repr(list(self.members)))
            encoded = member.encode(call, name, value)
            data[member.offset : member.offset + len(encoded)] = encoded
        return bytes(data)
