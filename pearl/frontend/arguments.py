"""Checks of numbers, rectangles and labels, which turn what a caller passed into what a backend may trust."""

import operator
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pearl.api import Rect
from pearl.api.arguments import instance, items, wrong_type
from pearl.api.rules import ALIGNMENT, Rule
from pearl.frontend.backend import Bytes

INT_MAX = 2**31 - 1
INT_MIN = -(2**31)
_LONGEST_LABEL = 200


def whole(call: str, name: str, value: Any) -> int:
    """`value` as a Python integer; numpy's integers count."""
    try:
        return int(operator.index(value))
    except TypeError:
        raise wrong_type(call, name, value, "an integer") from None


def integer(call: str, name: str, value: object, least: int = 0, most: int = INT_MAX) -> int:
    """`value` as a Python integer from `least` to `most`."""
    result = value if type(value) is int else whole(call, name, value)
    if not least <= result <= most:
        raise Rule.ARGUMENT_RANGE.error(call, name=name, value=result, least=least, most=most)
    return result


def number(call: str, name: str, value: Any, least: float, most: float) -> float:
    """`value` as a float from `least` to `most`, which NaN is not."""
    if type(value) not in (float, int) and not isinstance(value, Real):
        raise wrong_type(call, name, value, "a number")
    plain: Any = value.item() if isinstance(value, np.generic) else value
    if not least <= plain <= most:
        raise Rule.ARGUMENT_RANGE.error(call, name=name, value=value, least=least, most=most)
    return float(plain)


def rect(call: str, name: str, value: object, least_side: int = 1) -> Rect:
    """`value` as a rectangle of Python integers."""
    x, y, width, height = items(call, name, value, 4)
    return Rect(
        whole(call, f"{name}.x", x),
        whole(call, f"{name}.y", y),
        integer(call, f"{name}.width", width, least_side),
        integer(call, f"{name}.height", height, least_side),
    )


def contains(outer: Rect, inner: Rect) -> bool:
    """Whether `inner` lies within `outer`."""
    return (
        outer.x <= inner.x <= outer.x + outer.width - inner.width
        and outer.y <= inner.y <= outer.y + outer.height - inner.height
    )


def driver_label(call: str, label: object) -> str:
    """A label that any driver can take as a short C string."""
    text = instance(call, "label", label, str)[:_LONGEST_LABEL]
    return text if text.isprintable() else repr(text)[1:-1][:_LONGEST_LABEL]


def padded(data: Bytes) -> Bytes:
    """`data` with zeros up to the next multiple of four bytes."""
    return np.pad(data, (0, -len(data) % ALIGNMENT)) if len(data) % ALIGNMENT else data


def integer_array(call: str, name: str, value: Any, columns: int | None = None) -> NDArray[np.int64]:
    """`value` as a flat array of integers, or as rows of so many `columns`."""
    row_shape = () if columns is None else (columns,)
    expected = "a flat array of integers" if columns is None else f"rows of {columns} integers"
    try:
        array = np.asarray(value)
    except ValueError:
        raise wrong_type(call, name, value, expected) from None
    if array.size == 0:
        return np.empty((0, *row_shape), np.int64)
    if array.dtype.kind not in "iu" or array.ndim == 0 or array.shape[1:] != row_shape:
        raise wrong_type(call, name, value, expected)
    return array.astype(np.int64)
