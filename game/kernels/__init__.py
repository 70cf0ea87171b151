"""Compiled kernels: `@kernel` for what Python calls, `@helper` for what only kernels call.

numba compiles a kernel the first time that it is ever called. Later runs load the machine code from disk, and never
import numba. Kernels run without the GIL and without numba's reference counting, whose atomic counters make threads
that share a table fight over it. So a kernel cannot allocate or return an array: its caller passes in results and
scratch space. Nothing checks a kernel's indices, except under `make test-bounds`.
"""

import functools
import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")

_C_ORDER, _FORTRAN_ORDER, _ALIGNED, _WRITEABLE = 0x0001, 0x0002, 0x0100, 0x0400
"""The bits of numpy's `flags.num`."""


class Helper:
    """A function that is compiled into the kernels that name it. Called from Python, it is plain Python."""

    def __init__(self, function: Callable[..., Any]) -> None:
        functools.update_wrapper(self, function)
        self.function = function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    @functools.cached_property
    def _numba_type_(self) -> Any:
        """What numba asks of a global that a kernel names."""
        from game.kernels.compiler import helper_type

        return helper_type(self.function)


class Kernel(Helper):
    """A function that runs as machine code, made for the types of its arguments, which are all positional."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._lock = threading.Lock()
        self._entries: dict[object, Callable[[tuple[Any, ...]], Any]] = {}

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if kwargs:
            raise TypeError(f"The kernel {self.function.__name__} takes no keywords.")
        types = _types_of(args)
        entry = self._entries.get(types) or self._load(types, args)
        try:
            return entry(args)
        except IndexError as error:
            # Only under NUMBA_BOUNDSCHECK. The readers of files would pass an IndexError off as bad input.
            raise AssertionError(f"The kernel {self.function.__name__} overran an array.") from error

    def load_ahead(self, *args: Any) -> None:
        """Start to load the code for arguments like these. If it must be compiled, another process does that."""
        types = _types_of(args)
        if types not in self._entries and not self._lock.locked():
            threading.Thread(target=self._load, args=(types, args, True), name="kernel loader").start()

    def _load(
        self, types: object, args: tuple[Any, ...], apart: bool = False
    ) -> Callable[[tuple[Any, ...]], Any]:
        with self._lock:
            if types not in self._entries:
                from game.kernels.cache import machine_code
                from game.kernels.loader import load

                self._entries[types] = load(machine_code(self.function, types, args, apart=apart))
            return self._entries[types]


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function that Python calls, and keep its machine code on disk."""
    return Kernel(function)


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function into the kernels that call it."""
    return Helper(function)


def _types_of(value: object) -> object:
    """All that numba would specialise on. Machine code does not check its arguments, so this must miss nothing."""
    if isinstance(value, np.ndarray):
        # An array with one long axis is in both orders, and numba takes it as C.
        flags = value.flags.num
        order = flags & _C_ORDER or flags & _FORTRAN_ORDER
        return value.dtype, value.ndim, order, flags & (_ALIGNED | _WRITEABLE)
    if isinstance(value, tuple):
        return getattr(value, "_fields", None), *map(_types_of, value)
    return value.dtype if isinstance(value, np.generic) else type(value)
