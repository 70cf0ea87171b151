"""Runs numba's machine code without numba, whose import would be a fifth of a short run's time.

The code needs only LLVM's linker, and the C functions in numba's `_helperlib` that unpack its arguments. Neither
that module nor the shape of the entry point is documented, so numba's version is pinned and all this is tested.
"""

import builtins
import ctypes
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import numpy as np
from llvmlite import binding as llvm

_HELPERS = "numba._helperlib"
_PREPARING = threading.Lock()
_EntryPoint = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)
"""A CPython function's (self, args, kwargs). It lets go of the GIL by itself once it has unpacked `args`."""


class MachineCode(NamedTuple):
    """An object file, with the names of its entry point and of the global for numba's environment."""

    entry_point: str
    environment: str
    object_file: bytes


def load(code: MachineCode) -> Callable[[tuple[Any, ...]], Any]:
    """Link the code into this process, as a function of the tuple of its arguments."""
    prepare_linker()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()
    # The entry point refuses to run with no environment, but only reads one for Python objects, which kernels lack.
    ctypes.c_void_p.from_address(engine.get_global_value_address(code.environment)).value = id(None)
    return partial(_call, _EntryPoint(engine.get_function_address(code.entry_point)), engine)


@cache
def toolchain() -> object:
    """All besides its source and numba's settings that a kernel's machine code depends on."""
    versions = (
        sys.version,
        (_numba_folder() / "_version.py").read_bytes(),
        llvmlite.__version__,
        np.__version__,
    )
    compiler = Path(__file__).with_name("compiler.py").read_bytes()  # It chooses numba's flags.
    return versions, compiler, llvm.get_process_triple(), llvm.get_host_cpu_name(), _cpu_features()


def _call(entry_point: Any, _engine_that_owns_it: object, args: tuple[Any, ...]) -> Any:
    return entry_point(None, args, None)


def _cpu_features() -> str:
    return str(llvm.get_host_cpu_features().flatten())


def _numba_folder() -> Path:
    spec = find_spec("numba")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'numba'")
    return Path(spec.origin).parent


def prepare_linker() -> None:
    """Call it before importing numba too, whose import it would disturb from another thread."""
    with _PREPARING:
        _prepare_linker()


@cache
def _prepare_linker() -> None:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    helpers = sys.modules.get(_HELPERS)
    if helpers is None and (spec := PathFinder.find_spec(_HELPERS, [str(_numba_folder())])):
        helpers = module_from_spec(spec)
        sys.modules.pop(_HELPERS, None)  # So that numba, if it is ever imported, finds it the usual way.
    for name, address in vars(helpers)["c_helpers"].items():
        llvm.add_symbol(f"numba_{name}", address)
    # Not every build of Python exports its data, so the linker is told where these are.
    llvm.add_symbol("_Py_NoneStruct", id(None))
    for name, value in vars(builtins).items():
        if isinstance(value, type) and issubclass(value, BaseException):
            llvm.add_symbol(f"PyExc_{name}", id(value))
