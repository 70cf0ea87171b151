"""Tells whether an entity's data has been changed in place since it was read."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_DEPTH = 4
"""Deep enough for a sign's lines and an item's components, but not for the boxes in a chest."""


class _ArrayCopy:
    __array_ufunc__ = None  # So an array leaves the comparison to this class, and it is not made by element.

    def __init__(self, array: NDArray[Any]) -> None:
        self._bytes = array.tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, np.ndarray) and other.tobytes() == self._bytes


def snapshot(value: object, depth: int = _DEPTH) -> object:
    """A copy that stops being the same as `value` when that is changed in place."""
    if depth and isinstance(value, dict):
        return {name: snapshot(each, depth - 1) for name, each in value.items()}
    if depth and isinstance(value, list):
        return [snapshot(each, depth - 1) for each in value]
    return _ArrayCopy(value) if depth and isinstance(value, np.ndarray) else value


def is_same(now: object, then: object) -> bool:
    """Whether data equals its snapshot. Either may be inside lists and tuples."""
    try:
        return now == then
    except ValueError:  # An array has taken another value's place.
        return False
