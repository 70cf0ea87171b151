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
_UNREADABLE = frozenset({"f8", "i8", "c16"})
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
    if data.dtype.hasobject or _is_unreadable(data.dtype):
        mend = "Give it the dtype that the shader reads, such as float32 or uint16"
        raise wrong_type(call, "data", data, "of numbers that a GPU reads", mend)
    return np.asarray(data)


@lru_cache(64)
def _is_unreadable(dtype: np.dtype[Any]) -> bool:
    """Whether its numbers have 64 bits. Beside float32, a record may carry those for the program's own use."""
    kinds = _kinds(dtype)
    return bool(kinds) and (kinds <= _UNREADABLE or ("f8" in kinds and "f4" not in kinds))


def _kinds(dtype: np.dtype[Any]) -> set[str]:
    if dtype.names is None:
        return {dtype.str[1:]}
    return {kind for name in dtype.names for kind in _kinds(dtype[name].base)}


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
