"""What numba would freeze into a kernel's machine code, found without importing numba.

It all comes out as plain values whose `repr` is whole and the same in every process. Whatever is missed here lets
the cache serve the old code after an edit.
"""

import os
from collections.abc import Callable, Mapping
from enum import Enum, EnumType
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from game.kernels import Helper

_SETTINGS_FILE = Path(".numba_config.yaml")
_NO_BEARING = ("NUMBA_CACHE_DIR", "NUMBA_DISABLE_JIT", "NUMBA_NUM_THREADS")
"""Often set for other code's sake, by clusters and coverage runs, and not worth compiling again for."""


def numba_settings() -> object:
    """Those of the environment, such as NUMBA_BOUNDSCHECK, and those of the file that numba looks for."""
    names = sorted(name for name in os.environ if name.startswith("NUMBA_") and name not in _NO_BEARING)
    in_file = _SETTINGS_FILE.read_bytes() if os.access(_SETTINGS_FILE, os.R_OK) else None
    return [(name, os.environ[name]) for name in names], in_file


def ingredients(function: Callable[..., Any]) -> object:
    """A function's code and every value that it names, and the same of its helpers."""
    return _Walk().function(function)


class _Walk:
    """Describes each function and module once, as they may name each other. After that a function is a number."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}

    def function(self, function: Callable[..., Any]) -> object:
        if function in self._numbers:
            return self._numbers[function]
        self._numbers[function] = len(self._numbers)
        code, names = function.__code__, _names(function.__code__)
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        own = self._value((code, function.__defaults__, *cells), names)
        return own, self._named(function.__globals__, names)

    def _module(self, module: ModuleType, names: frozenset[str]) -> object:
        if _is_toolchain(module) or (module, names) in self._numbers:
            return None
        self._numbers[module, names] = len(self._numbers)
        return self._named(vars(module), names)

    def _named(self, scope: Mapping[str, object], names: frozenset[str]) -> object:
        """Bytecode lists globals and attributes together, so each name is tried in each module that is named."""
        return [(name, self._value(scope[name], names)) for name in sorted(names & scope.keys())]

    def _value(self, value: Any, names: frozenset[str]) -> object:
        match value:
            case Enum():
                return value.name, self._value(type(value), names)
            case None | int() | float() | complex() | str() | bytes() | slice() | np.dtype():
                return value
            case Helper():
                return self.function(value.function)
            case tuple():
                return getattr(value, "_fields", None), [self._value(each, names) for each in value]
            case np.ndarray() | np.generic():
                return value.dtype, value.shape, value.tobytes()
            case CodeType():
                parameters = value.co_argcount, value.co_flags, value.co_varnames
                constants = self._value(value.co_consts, names)
                return value.co_code, value.co_exceptiontable, value.co_names, parameters, constants
            case frozenset():
                return sorted(map(repr, value))
            case ModuleType():
                return value.__name__, self._module(value, names)
            case EnumType():
                members: Mapping[str, Enum] = value.__members__
                return [(name, self._value(member.value, names)) for name, member in members.items()]
        # A class or a library's function, which numba knows by its name. A named tuple's class has more to it.
        name = getattr(value, "__module__", None), getattr(value, "__name__", type(value).__name__)
        return name, getattr(value, "_fields", None), getattr(value, "_field_defaults", None)


def _names(code: CodeType) -> frozenset[str]:
    """Those of the functions and comprehensions inside it too."""
    inner = (name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each))
    return frozenset([*code.co_names, *inner])


def _is_toolchain(module: ModuleType) -> bool:
    """Its version stands for its contents, which depend on what else has been imported."""
    return module.__name__.partition(".")[0] in ("numpy", "math")
