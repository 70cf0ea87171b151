"""Storage buffers in place of texel buffers. A `samplerBuffer` becomes a number that says which is meant."""

from collections.abc import Mapping, Sequence

from pearl.api import GpuFormat
from pearl.frontend.shaders.edits import rewrite
from pearl.frontend.shaders.program import Binding
from pearl.frontend.shaders.reflection import ScalarKind
from pearl.frontend.shaders.syntax import Code, Declaration
from pearl.frontend.shaders.tokens import words

EXTENSIONS = ("shader_storage_buffer_object", "shader_image_load_store", "shading_language_packing")
TYPES = {"samplerBuffer": "mat4x2", "isamplerBuffer": "mat4x3", "usamplerBuffer": "mat3x4"}
"""Each holds its number as its first element. They differ, so that functions can be overloaded on them, and are
not structs, whose variables wgpu writes as invalid SPIR-V."""


def as_numbers(code: Code, buffers: Sequence[Binding]) -> Code:
    """The code, whose types are already `TYPES`, with a constant in place of each buffer's declaration."""
    numbers = {buffer.name: buffer.index for buffer in buffers}

    def numbered(uniform: Declaration) -> list[Declaration]:
        if uniform.title not in numbers:
            return [uniform]
        value = words(f"{uniform.type}({numbers[uniform.name]})")
        return [Declaration(uniform.type, uniform.name, ("const",), value=value, line=uniform.line)]

    return rewrite(code, "uniform", numbered)


def functions(buffers: Sequence[Binding], slots: Mapping[str, tuple[int, int]]) -> str:
    """The storage buffers, with the `textureSize` and `texelFetch` that read them."""
    lines = []
    for kind in ScalarKind:
        type, texel = TYPES[f"{kind.prefix}samplerBuffer"], kind.vector(4)
        sizes, fetches = [], []
        for buffer in buffers:
            if buffer.kind is kind and buffer.format:
                (group, binding), words = slots[buffer.name], f"pearl_words{buffer.index}"
                lines += [
                    f"layout(std430, set = {group}, binding = {binding}) readonly buffer {words}_block",
                    f"{{ uint {words}[]; }};",
                ]
                chosen = f"if (b[0][0] == {buffer.index}.0) return"
                sizes.append(f"{chosen} {words}.length() * 4 / {buffer.format.size};")
                fetches.append(f"{chosen} {texel}({_decode(words, buffer.format)});")
        lines += [f"int textureSize({type} b) {{", *sizes, "return 0; }"]
        lines += [
            f"{texel} texelFetch({type} b, int i) {{",
            f"if (i < 0 || i >= textureSize(b)) return {texel}(0);",
        ]
        lines += [*fetches, f"return {texel}(0); }}"]
    return "\n".join(lines)


def _decode(words: str, format: GpuFormat) -> str:
    """The four channels of texel `i`, as GLSL."""
    bits, per_word = format.bits, 32 // format.bits
    channels = ["0", "0", "0", "1"]
    for channel in range(format.channels):
        index = f"(i * {format.channels} + {channel})"
        at_top = f"({words}[{index} / {per_word}] << ({32 - bits} - {index} % {per_word} * {bits}))"
        unsigned = f"({at_top} >> {32 - bits})"
        channels[channel] = {
            "UINT": unsigned,
            "SINT": f"int({at_top}) >> {32 - bits}",
            "UNORM": f"float({unsigned}) / {2**bits - 1}.0",
            "SNORM": f"max(float(int({at_top}) >> {32 - bits}) / {2 ** (bits - 1) - 1}.0, -1.0)",
            "FLOAT": f"uintBitsToFloat({unsigned})" if bits == 32 else f"unpackHalf2x16({unsigned}).x",
        }[format.kind]
    return ", ".join(channels)
