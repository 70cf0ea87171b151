"""glslang as Slang wraps it. The interface is undocumented, and all that Pearl knows of it is here."""

import ctypes
import functools
from collections.abc import Callable
from pathlib import Path

from pearl.api.shaders import ShaderStage

_STAGES = {ShaderStage.VERTEX: 1, ShaderStage.FRAGMENT: 5}
_Callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)


class _Request(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("source_path", ctypes.c_char_p),
        ("source_begin", ctypes.c_void_p),
        ("source_end", ctypes.c_void_p),
        ("on_diagnostic", _Callback),
        ("diagnostic_user_data", ctypes.c_void_p),
        ("on_output", _Callback),
        ("output_user_data", ctypes.c_void_p),
        ("stage", ctypes.c_int),
        ("action", ctypes.c_uint),
        ("optimization_level", ctypes.c_uint),
        ("debug_level", ctypes.c_uint),
        ("target_name", ctypes.c_char_p),
        ("spirv_version", ctypes.c_int * 3),
        ("entry_point", ctypes.c_char_p),
    )


def run(library: Path, text: bytes, stage: ShaderStage) -> tuple[bytes, bytes]:
    """The SPIR-V, which is empty if the text is refused, and the log."""
    log, spirv = bytearray(), bytearray()
    source = ctypes.create_string_buffer(text)
    request = _Request(
        size=ctypes.sizeof(_Request),
        source_path=b"0",
        source_begin=ctypes.addressof(source),
        source_end=ctypes.addressof(source) + len(text),
        on_diagnostic=_Callback(lambda data, size, _: log.extend(ctypes.string_at(data, size))),
        on_output=_Callback(lambda data, size, _: spirv.extend(ctypes.string_at(data, size))),
        stage=_STAGES[stage],
        spirv_version=(1, 0, 0),
        entry_point=b"main",
    )
    failed = _entry_point(library)(ctypes.byref(request))
    return b"" if failed else bytes(spirv), bytes(log)


@functools.cache
def _entry_point(library: Path) -> Callable[[object], int]:
    return ctypes.CDLL(str(library)).glslang_compile_1_2
