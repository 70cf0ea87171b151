"""glslang through its own C interface, as `glslang_c_interface.h` declares it."""

import contextlib
import ctypes
import functools
import sys
from ctypes import c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from pearl.api.shaders import ShaderStage

_STAGES = {ShaderStage.VERTEX: 0, ShaderStage.FRAGMENT: 4}
_SOURCE_GLSL = _CLIENT_VULKAN = _TARGET_SPV = _NO_PROFILE = 1
_VULKAN_1_0, _SPV_1_0 = 1 << 22, 1 << 16
_SPV_AND_VULKAN_RULES = 1 << 3 | 1 << 4
_DIALECT = 100  # The version of GL_KHR_vulkan_glsl, and so the value of the macro VULKAN.

# By library, each function's result and then its parameters.
_FUNCTIONS: dict[str, dict[str, tuple[Any, ...]]] = {
    "glslang": {
        "initialize_process": (c_int,),
        "shader_create": (c_void_p, c_void_p),
        "shader_preprocess": (c_int, c_void_p, c_void_p),
        "shader_parse": (c_int, c_void_p, c_void_p),
        "shader_get_info_log": (c_char_p, c_void_p),
        "shader_delete": (None, c_void_p),
        "program_create": (c_void_p,),
        "program_add_shader": (None, c_void_p, c_void_p),
        "program_link": (c_int, c_void_p, c_int),
        "program_map_io": (c_int, c_void_p),
        "program_get_info_log": (c_char_p, c_void_p),
        "program_delete": (None, c_void_p),
    },
    "SPIRV": {
        "program_SPIRV_generate_with_options": (None, c_void_p, c_int, c_void_p),
        "program_SPIRV_get_size": (c_size_t, c_void_p),
        "program_SPIRV_get_ptr": (c_void_p, c_void_p),
    },
    "glslang-default-resource-limits": {"default_resource": (c_void_p,)},
}


class _Input(ctypes.Structure):
    _fields_ = (
        ("language", c_int),
        ("stage", c_int),
        ("client", c_int),
        ("client_version", c_int),
        ("target_language", c_int),
        ("target_language_version", c_int),
        ("code", c_char_p),
        ("default_version", c_int),
        ("default_profile", c_int),
        ("force_default_version_and_profile", c_int),
        ("forward_compatible", c_int),
        ("messages", c_int),
        ("resource", c_void_p),
        ("callbacks", c_void_p * 3),
        ("callbacks_ctx", c_void_p),
    )


class _SpvOptions(ctypes.Structure):
    _fields_ = (
        ("generate_debug_info", ctypes.c_bool),
        ("strip_debug_info", ctypes.c_bool),
        ("disable_optimizer", ctypes.c_bool),
        ("others", ctypes.c_bool * 6),
    )


def run(folder: Path, text: bytes, stage: ShaderStage) -> tuple[bytes, bytes]:
    """The SPIR-V, which is empty if the text is refused, and the log."""
    c = _load(folder)
    source = _Input(
        language=_SOURCE_GLSL,
        stage=_STAGES[stage],
        client=_CLIENT_VULKAN,
        client_version=_VULKAN_1_0,
        target_language=_TARGET_SPV,
        target_language_version=_SPV_1_0,
        code=text,
        default_version=_DIALECT,
        default_profile=_NO_PROFILE,
        messages=_SPV_AND_VULKAN_RULES,
        resource=c.default_resource(),
    )
    given = ctypes.byref(source)
    with contextlib.ExitStack() as cleanup:
        shader = c.shader_create(given)
        cleanup.callback(c.shader_delete, shader)
        if not (c.shader_preprocess(shader, given) and c.shader_parse(shader, given)):
            return b"", c.shader_get_info_log(shader)
        program = c.program_create()
        cleanup.callback(c.program_delete, program)
        c.program_add_shader(program, shader)
        if not (c.program_link(program, _SPV_AND_VULKAN_RULES) and c.program_map_io(program)):
            return b"", c.program_get_info_log(program)
        options = _SpvOptions(disable_optimizer=True)
        c.program_SPIRV_generate_with_options(program, source.stage, ctypes.byref(options))
        return ctypes.string_at(c.program_SPIRV_get_ptr(program), 4 * c.program_SPIRV_get_size(program)), b""


@functools.cache
def _load(folder: Path) -> SimpleNamespace:
    """The functions, without their prefix. Two threads may both get here: glslang counts its initialisations."""
    functions = SimpleNamespace()
    suffix = "dylib" if sys.platform == "darwin" else "so"
    for library_name, signatures in _FUNCTIONS.items():
        library = ctypes.CDLL(str(folder / f"lib{library_name}.{suffix}"))
        for name, signature in signatures.items():
            setattr(functions, name, ctypes.CFUNCTYPE(*signature)((f"glslang_{name}", library)))
    functions.initialize_process()
    return functions
