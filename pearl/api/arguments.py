"""Checks of an argument's type, and of bulk data, which records, the frontend and the toolkit share."""

import reprlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pearl.api.errors import ValidationError
from pearl.api.rules import ALIGNMENT, Rule

T = TypeVar("T")

# What numpy makes of Python's numbers unless it is told otherwise. No format has 64 bits a channel.
_UNREADABLE = ("f8", "i8")
_USUAL = frozenset(map(np.dtype, ("f4", "u1", "u2", "u4", "i4")))
# In the buffer protocol. A buffer of anything else counts as raw bytes.
_NUMBER_CODES = frozenset("bBhHiIlLqQefd")


def wrong_type(
    call: str, name: str, value: object, expected: str, mend: str = "Check it, and the order of the arguments"
) -> ValidationError:
    """The error for an argument that is not what `expected` describes."""
    return Rule.ARGUMENT_TYPE.error(call, name=name, value=_describe(value), expected=expected, mend=mend)


def _describe(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype} with the shape {value.shape}"
    text = reprlib.repr(value)
    return f"of the type {type(value).__name__}" if "..." in text else text


def instance(call: str, name: str, value: object, kind: type[T]) -> T:
    """`value`, which must be a `kind`."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOaeio" else "a"
        raise wrong_type(call, name, value, f"{article} {kind.__name__}")
    return value


def items(call: str, name: str, value: Any, count: int | None = None) -> tuple[Any, ...]:
    """The items of `value`, of which there must be `count` if that is given."""
    if type(value) is tuple or (isinstance(value, Iterable) and getattr(value, "ndim", None) != 0):
        result = tuple(value)
        if count in (None, len(result)):
            return result
    raise wrong_type(call, name, value, "a sequence" if count is None else f"a sequence of {count}")


def instances(call: str, name: str, value: object, kind: type[T]) -> tuple[T, ...]:
    """The items of `value`, each of which must be a `kind`."""
    return tuple(instance(call, f"an item of {name}", item, kind) for item in items(call, name, value))


def as_array(value: Any) -> NDArray[Any]:
    """Numbers as an array whose C order is GLSL's order, in which a matrix comes column by column.

    numpy alone would read PyGLM's matrices row by row.
    """
    if isinstance(value, list | tuple) and value and _is_glm(value[0]):
        return np.array([as_array(item) for item in value])
    array = np.asarray(value)
    return np.frombuffer(value.to_bytes(), array.dtype) if array.ndim > 1 and _is_glm(value) else array


def _is_glm(value: object) -> bool:
    return type(value).__module__ in ("glm", "pyglm.glm")


def as_numbers(call: str, data: Any) -> NDArray[Any]:
    """An array or any other buffer, as an array of numbers that a GPU can read."""
    if not isinstance(data, np.ndarray):
        try:
            view = memoryview(data)
        except (TypeError, ValueError):
            mend = "Convert it, as with numpy.asarray(data, dtype)"
            raise wrong_type(call, "data", data, "a numpy array or bytes", mend) from None
        if view.format.lstrip("@=<>!") in _NUMBER_CODES:
            data = as_array(data if _is_glm(data) else view)
        else:
            data = np.frombuffer(view if view.c_contiguous else view.tobytes(), np.uint8)
    if data.dtype.hasobject or data.dtype.str[1:] in _UNREADABLE:
        raise _unreadable(call, data)
    return np.asarray(data)


def check_geometry(call: str, data: object) -> None:
    """Refuse vertices or indices that are records of 64-bit numbers. In a uniform block those may be meant."""
    if isinstance(data, np.ndarray) and _is_too_wide(data.dtype):
        raise _unreadable(call, data)


def _unreadable(call: str, data: NDArray[Any]) -> ValidationError:
    mend = "Give it the dtype that the shader reads, such as float32 or uint16"
    return wrong_type(call, "data", data, "of numbers that a GPU reads", mend)


@lru_cache(64)
def _is_too_wide(dtype: np.dtype[Any]) -> bool:
    """Beside its attributes, a record may carry numbers of 64 bits for the program's own use."""
    fields = _fields(dtype)
    kinds = {field.base.str[1:] for field in fields}
    if kinds <= {*_UNREADABLE, "c16"}:
        return bool(kinds)
    return kinds.isdisjoint(("f2", "f4")) and any(each.shape and each.base.char == "d" for each in fields)


def _fields(dtype: np.dtype[Any]) -> list[np.dtype[Any]]:
    record = dtype.base
    if record.names is None:
        return [dtype]
    return [field for name in record.names for field in _fields(record[name])]


def as_bytes(call: str, data: Any, *, packed: bool = True) -> NDArray[np.uint8]:
    """The bytes of an array or any other buffer, in C order, copied only if they are scattered or swapped.

    Where numbers may be `packed`, big-endian uint32 stays as it is: it is how 0xRRGGBBAA becomes a colour.
    """
    if type(data) is bytes:
        return np.frombuffer(data, np.uint8)
    numbers = data
    if type(data) is not np.ndarray or data.dtype not in _USUAL:
        numbers = as_numbers(call, data)
        numbers = numbers.astype(_native(numbers.dtype, packed), copy=False)
    return np.asarray(numbers).ravel().view(np.uint8)


@lru_cache(64)
def _native(dtype: np.dtype[Any], packed: bool) -> np.dtype[Any]:
    if dtype.fields is not None:
        fields = {name: (_native(field[0], packed), field[1]) for name, field in dtype.fields.items()}
        formats, offsets = [kind for kind, _ in fields.values()], [offset for _, offset in fields.values()]
        return np.dtype(
            {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": dtype.itemsize}
        )
    if dtype.subdtype is not None:
        return np.dtype((_native(dtype.base, packed), dtype.shape))
    return dtype if packed and dtype == ">u4" else dtype.newbyteorder("=")


def aligned(size: int, alignment: int = ALIGNMENT) -> int:
    """`size` rounded up to a multiple of `alignment`."""
    return size + -size % alignment
