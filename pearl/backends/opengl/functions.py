"""OpenGL's entry points, in one table of signatures."""

import ctypes
from collections.abc import Callable
from types import MappingProxyType
from typing import Any

# `cffi.FFI` would import a whole C parser, at 80 ms; the one behind it reads plain types by itself.
from _cffi_backend import FFI  # type: ignore[import-not-found, import-untyped, unused-ignore]

ffi: Any = FFI()

# z is a size, or a pointer argument that holds an offset into a bound buffer.
_C_TYPES = MappingProxyType(
    {
        "v": "void",
        "b": "unsigned char",
        "i": "int",
        "u": "unsigned",
        "f": "float",
        "z": "intptr_t",
        "q": "uint64_t",
        "p": "void *",
        "s": "char *",
    }
)

# Each function's result, then its arguments.
_SIGNATURES = MappingProxyType(
    {
        "ActiveTexture": "v:u",
        "BindBuffer": "v:uu",
        "BindBufferRange": "v:uuuzz",
        "BindFramebuffer": "v:uu",
        "BindSampler": "v:uu",
        "BindTexture": "v:uu",
        "BindVertexArray": "v:u",
        "BlendEquationSeparate": "v:uu",
        "BlendEquationSeparatei": "v:uuu",
        "BlendFuncSeparate": "v:uuuu",
        "BlendFuncSeparatei": "v:uuuuu",
        "BlitFramebuffer": "v:iiiiiiiiuu",
        "BufferData": "v:uzpu",
        "BufferStorage": "v:uzpu",
        "BufferSubData": "v:uzzp",
        "ClearBufferfv": "v:uip",
        "ClearBufferiv": "v:uip",
        "ClearBufferuiv": "v:uip",
        "ClientWaitSync": "u:puq",
        "ClipControl": "v:uu",
        "ColorMaski": "v:ubbbb",
        "CopyBufferSubData": "v:uuzzz",
        "DeleteBuffers": "v:ip",
        "DeleteFramebuffers": "v:ip",
        "DeleteQueries": "v:ip",
        "DeleteSamplers": "v:ip",
        "DeleteSync": "v:p",
        "DeleteTextures": "v:ip",
        "DeleteVertexArrays": "v:ip",
        "DepthFunc": "v:u",
        "DepthMask": "v:b",
        "Disable": "v:u",
        "Disablei": "v:uu",
        "DrawArrays": "v:uii",
        "DrawArraysIndirect": "v:uz",
        "DrawArraysInstanced": "v:uiii",
        "DrawArraysInstancedBaseInstance": "v:uiiiu",
        "DrawBuffer": "v:u",
        "DrawBuffers": "v:ip",
        "DrawElementsBaseVertex": "v:uiuzi",
        "DrawElementsIndirect": "v:uuz",
        "DrawElementsInstancedBaseVertex": "v:uiuzii",
        "DrawElementsInstancedBaseVertexBaseInstance": "v:uiuziiu",
        "Enable": "v:u",
        "EnableVertexAttribArray": "v:u",
        "Enablei": "v:uu",
        "FenceSync": "p:uu",
        "Flush": "v:",
        "FramebufferTexture2D": "v:uuuui",
        "FramebufferTextureLayer": "v:uuuii",
        "GenBuffers": "v:ip",
        "GenFramebuffers": "v:ip",
        "GenQueries": "v:ip",
        "GenSamplers": "v:ip",
        "GenTextures": "v:ip",
        "GenVertexArrays": "v:ip",
        "GenerateMipmap": "v:u",
        "GetBufferSubData": "v:uzzp",
        "GetError": "u:",
        "GetGraphicsResetStatus": "u:",
        "GetGraphicsResetStatusARB": "u:",
        "GetIntegerv": "v:up",
        "GetQueryObjectui64v": "v:uup",
        "GetQueryiv": "v:uup",
        "GetTexImage": "v:uiuup",
        "GetTexLevelParameteriv": "v:uiup",
        "GetUniformBlockIndex": "u:us",
        "GetUniformLocation": "i:us",
        "MapBufferRange": "p:uzzu",
        "MultiDrawArrays": "v:uppi",
        "MultiDrawArraysIndirect": "v:uzii",
        "MultiDrawElementsBaseVertex": "v:upupip",
        "MultiDrawElementsIndirect": "v:uuzii",
        "ObjectLabel": "v:uuis",
        "PixelStorei": "v:ui",
        "PolygonMode": "v:uu",
        "PolygonOffset": "v:ff",
        "PopDebugGroup": "v:",
        "PrimitiveRestartIndex": "v:u",
        "ProvokingVertex": "v:u",
        "PushDebugGroup": "v:uuis",
        "QueryCounter": "v:uu",
        "ReadBuffer": "v:u",
        "ReadPixels": "v:iiiiuup",
        "SamplerParameteri": "v:uui",
        "Scissor": "v:iiii",
        "StencilFuncSeparate": "v:uuiu",
        "StencilMask": "v:u",
        "StencilOpSeparate": "v:uuuu",
        "TexBuffer": "v:uuu",
        "TexBufferRange": "v:uuuzz",
        "TexImage2D": "v:uiiiiiuup",
        "TexImage2DMultisample": "v:uiuiib",
        "TexImage3D": "v:uiiiiiiuup",
        "TexParameteri": "v:uui",
        "TexStorage2D": "v:uiuii",
        "TexStorage3D": "v:uiuiii",
        "TexSubImage2D": "v:uiiiiiuup",
        "TexSubImage3D": "v:uiiiiiiiuup",
        "TextureView": "v:uuuuuuuu",
        "Uniform1i": "v:ii",
        "UniformBlockBinding": "v:uuu",
        "UnmapBuffer": "b:u",
        "UseProgram": "v:u",
        "VertexAttribDivisor": "v:uu",
        "VertexAttribIPointer": "v:uiuiz",
        "VertexAttribPointer": "v:uiubiz",
        "Viewport": "v:iiii",
    }
)


class Functions:
    """`glName` as the attribute `Name`, loaded at its first use."""

    def __init__(self, load: Callable[[str], int]) -> None:
        self._load = load

    def address(self, name: str) -> int:
        """The function's address."""
        return self._load(f"gl{name}")

    def address_if_integral(self, name: str, most_arguments: int) -> int | None:
        """Its address, if it takes only a few integers and gives nothing."""
        result, arguments = _SIGNATURES[name].split(":")
        fits = result == "v" and set(arguments) <= set("biuz") and len(arguments) <= most_arguments
        return self.address(name) if fits else None

    def __getattr__(self, name: str) -> Any:
        result, arguments = _SIGNATURES[name].split(":")
        address = self.address(name)
        if result == "v" and arguments and set(arguments) <= set("biu"):
            # Plain ints need no converting, and then ctypes is the quicker. It can also keep the GIL, which
            # a busy worker thread would otherwise take at each of a frame's many small calls.
            function = ctypes.PYFUNCTYPE(None)(address)
        else:
            parameters = ", ".join(_C_TYPES[code] for code in arguments) or "void"
            function = ffi.cast(f"{_C_TYPES[result]} (*)({parameters})", address)
        setattr(self, name, function)
        return function


def generate(function: Any) -> int:
    """One new name from a `glGen...` function."""
    name = ffi.new("unsigned *")
    function(1, name)
    return int(name[0])


def delete(function: Any, name: int) -> None:
    """Give one name to a `glDelete...` function."""
    function(1, ffi.new("unsigned *", name))


def query(function: Any, *arguments: int) -> int:
    """The integer that a `glGet...iv` function writes after these arguments."""
    result = ffi.new("int *")
    function(*arguments, result)
    return int(result[0])
