"""The wgpu library's C interface, `webgpu.h`. All that Pearl knows of the wgpu package's insides is here.

The package itself is not imported: that takes 0.4 s, its calls cost three times as much, and it shares one
instance with the rest of the process. Pearl takes its library and its header, and caches the parsed header.
"""

import ast
import contextlib
import io
import marshal
import os
import re
import sys
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import _cffi_backend  # type: ignore[import-untyped]

from pearl import disk_cache
from pearl.api import BackendCreationError, CreationFailure
from pearl.frontend.packaged import packaged_file

Pointer: TypeAlias = Any
"""A cffi pointer: one of wgpu's objects, or a struct for it to read."""


def _parse(header: bytes) -> bytes:
    """The tables that cffi makes of a header. They are cached as data, so no code is run from the cache."""
    from cffi import FFI

    parser, module = FFI(), io.StringIO()
    # cffi takes a constant only as a plain number.
    parser.cdef(re.sub(r"= 1 << (\d+);", lambda shift: f"= {1 << int(shift[1])};", header.decode()))
    parser.set_source("webgpu", None)
    with contextlib.redirect_stdout(io.StringIO()):
        parser.emit_python_code(module)
    call = next(node for node in ast.walk(ast.parse(module.getvalue())) if isinstance(node, ast.Call))
    return marshal.dumps({table.arg: ast.literal_eval(table.value) for table in call.keywords})


def _load() -> tuple[Any, Any]:
    header_path = packaged_file("wgpu", "resources/combined_header.h")
    library_path = os.environ.get("WGPU_LIB_PATH") or packaged_file("wgpu", "resources/*wgpu_native*")
    mend = "Reinstall the Python package wgpu."
    if header_path is None or library_path is None:
        raise BackendCreationError(CreationFailure.PLATFORM_ERROR, "wgpu's library was not found.", mend)
    header = header_path.read_bytes()
    readers = f"{sys.version} {_cffi_backend.__version__}".encode()
    tables = marshal.loads(disk_cache.remember("wgpu", readers + header, lambda: _parse(header)))
    interface = _cffi_backend.FFI("webgpu", **tables)
    try:
        return interface, interface.dlopen(str(library_path))
    except OSError as error:
        raise BackendCreationError(
            CreationFailure.PLATFORM_ERROR, f"wgpu did not load: {error}.", mend
        ) from error


ffi, lib = _load()
NULL: Pointer = ffi.NULL


def address(pointer: Pointer) -> int:
    """A pointer or a function, as a number."""
    return int(ffi.cast("uintptr_t", pointer))


class Structs:
    """Builds the structs of a call, and keeps all that they point to alive for as long as it lives itself."""

    def __init__(self) -> None:
        self._kept: list[Pointer] = []

    def new(self, type: str, /, **fields: object) -> Pointer:
        """A pointer to the struct `WGPU<type>`. Fields that are left out are zero."""
        return self._keep(ffi.new(f"WGPU{type} *", fields))

    def array(self, type: str, items: Sequence[object]) -> Pointer:
        """An array of `WGPU<type>`."""
        return self._keep(ffi.new(f"WGPU{type}[]", items))

    def chained(self, type: str, /, **fields: object) -> Pointer:
        """An extension, to be another struct's `nextInChain`."""
        chain = {"sType": getattr(lib, f"WGPUSType_{type}")}
        return ffi.cast("WGPUChainedStruct *", self.new(type, chain=chain, **fields))

    def text(self, text: str) -> Mapping[str, object]:
        """A string view. wgpu aborts on bad UTF-8, and takes a NUL for the end of a label."""
        encoded = text.encode(errors="replace").replace(b"\0", b" ")
        return {"data": self._keep(ffi.new("char[]", encoded)), "length": len(encoded)}

    def _keep(self, pointer: Pointer) -> Pointer:
        self._kept.append(pointer)
        return pointer


def string(view: Pointer) -> str:
    """The text of a string view."""
    return str(ffi.string(view.data, view.length), errors="replace") if view.data else ""
