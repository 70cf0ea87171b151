"""Turns a kernel into machine code, with numba."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numba
from numba import types

from game.kernels.loader import MachineCode

_jit = partial(numba.njit, nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)
_SETTINGS_LOCK = threading.Lock()


def compile_kernel(function: Callable[..., Any], args: tuple[Any, ...]) -> MachineCode:
    """The function, with all its helpers, for arguments of these types."""
    with _jit_enabled():
        dispatcher, signature = _jit(function), tuple(map(numba.typeof, args))
        dispatcher.compile(signature)
    result = dispatcher.overloads[signature]
    if result.library.has_dynamic_globals or result.environment.consts:
        raise TypeError(f"The kernel {function.__name__} names a large table or a Python object. Pass it in.")
    names = result.fndesc
    return MachineCode(names.llvm_cpython_wrapper_name, names.env_name, result.library._get_compiled_object())


def helper_type(function: Callable[..., Any]) -> Any:
    """numba's type for a helper. It gets 64-bit integers, or it would compile again for each literal and width."""
    dispatcher = _jit(no_cpython_wrapper=True)(function)
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kwargs: template(tuple(map(_widened, args)), kwargs)
    kind = dispatcher._numba_type_
    kind.kept_alive = dispatcher  # The type itself holds it only weakly.
    return kind


@contextmanager
def _jit_enabled() -> Iterator[None]:
    """NUMBA_DISABLE_JIT is left to the user's own code: in plain Python, kernels' narrow integers overflow."""
    with _SETTINGS_LOCK:
        numba.config.reload_config()  # Or numba would, in mid-compile, if the environment has changed.
        disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, 0
        try:
            yield
        finally:
            numba.config.DISABLE_JIT = disabled


def _widened(argument: Any) -> Any:
    argument = types.unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument.bitwidth < 64 else argument
