"""A stage's GLSL, rewritten into what wgpu takes, as SPIR-V."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pearl.api import GpuFormat, ShaderStage, UniformType
from pearl.frontend.shaders.build import compile_text
from pearl.frontend.shaders.program import Binding, CompiledStage
from pearl.frontend.shaders.reflection import ScalarKind, Variable
from pearl.frontend.shaders.wgpu.repairs import repair
from pearl.frontend.shaders.wgpu.separate_samplers import separate_samplers

_PREFIXES = {ScalarKind.FLOAT: "", ScalarKind.SINT: "i", ScalarKind.UINT: "u"}
_QUALIFIER = r"(?:layout\s*\([^()]*\)|\b(?:flat|smooth|noperspective|centroid|invariant|in|out)\b)\s*"
_VARYING = re.compile(
    rf"(?P<qualifiers>(?:{_QUALIFIER})+)"
    r"(?:(?!gl_)\w+\s*\{(?P<members>[^{}]*)\}\s*(?P<instance>[^;]*)|(?P<plain>\w[^;(){}]*));"
)
_TEXEL_BUFFER = re.compile(
    r"(?:layout\s*\([^()]*\)\s*)*\buniform\s+(?:\w+p\s+)?([iu]?samplerBuffer)\s+(\w+)\s*;"
)
_INTEGER_SAMPLER = re.compile(r"\b[iu]sampler2D\s+(\w+)")
_UNNAMED_BLOCK = re.compile(r"\buniform\s+\w+\s*\{[^{}]*\}\s*;")
_TWO_ROW_MATRIX_LEFT = re.compile(r"\buniform\s+\w+\s*\{[^{}]*?\b(?:mat2|mat[234]x2)\b")
_TWO_ROW_MATRIX = re.compile(r"\b(?:mat2|mat([234])x2)\s+(\w+)\s*;")

_STAND_INS = {
    # wgpu cannot read the instruction that glslang makes of this.
    "modf": "".join(
        f"{type} pearl_modf({type} x, out {type} whole) {{ whole = trunc(x); return x - whole; }}\n"
        for type in ("float", "vec2", "vec3", "vec4")
    )
    + "#define modf pearl_modf",
    # wgpu drops the offset.
    "texelFetchOffset": "#define texelFetchOffset(s, at, lod, by) texelFetch(s, (at) + (by), lod)",
}
# wgpu samples only floats, but gathers integers. A gather at a texel's far corner has that texel as its w.
_INTEGER_SAMPLING = """
{p}vec4 pearl_texture({p}sampler2D s, vec2 uv) {{
    vec2 size = vec2(textureSize(s, 0)), at = (floor(uv * size) + 1.0) / size;
    return {p}vec4(textureGather(s, at, 0).w, textureGather(s, at, 1).w,
                   textureGather(s, at, 2).w, textureGather(s, at, 3).w);
}}"""


def lower(
    stage: CompiledStage,
    bindings: Sequence[Binding],
    slots: Mapping[str, tuple[int, int]],
    *,
    has_depth: bool,
) -> bytes:
    """The module for wgpu, with each uniform at the (group, binding) that `slots` gives its name."""
    declared = {resource.name for resource in stage.reflection.resources}
    texel_buffers = [
        each for each in bindings if each.type is UniformType.TEXEL_BUFFER and each.name in declared
    ]
    body, extensions = _with_wide_matrices(stage), []
    definitions = [_STAND_INS[word] for word in sorted(_STAND_INS.keys() & re.findall(r"\w+", stage.body))]
    if not has_depth:  # wgpu refuses a depth that has nowhere to go.
        definitions += ["float pearl_depth;", "#define gl_FragDepth pearl_depth"]
    if texel_buffers:
        body = _TEXEL_BUFFER.sub(r"const \1 \2 = pearl_\2;", body)
        extensions += ["shader_storage_buffer_object", "shader_image_load_store", "shading_language_packing"]
        definitions.append(_texel_buffer_functions(texel_buffers, slots))
    if integer_samplers := _INTEGER_SAMPLER.findall(body):
        body = re.sub(rf"\btexture(?=\s*\(\s*(?:{'|'.join(integer_samplers)})\s*,)", "pearl_texture", body)
        extensions.append("gpu_shader5")
        definitions.append("vec4 pearl_texture(sampler2D s, vec2 uv) { return texture(s, uv); }")
        definitions += [_INTEGER_SAMPLING.format(p=prefix) for prefix in "iu"]
    enabled = [f"#extension GL_ARB_{name} : enable" for name in extensions]
    preamble = "\n".join((*enabled, *definitions, "#define main pearl_main"))
    text = replace(stage, body=_with_entry_point(body, stage))
    return repair(separate_samplers(compile_text(text, stage.stage, slots, preamble)))


def _with_wide_matrices(stage: CompiledStage) -> str:
    body = _UNNAMED_BLOCK.sub(_widen_two_row_matrices, stage.body)
    if stuck := _TWO_ROW_MATRIX_LEFT.search(body):
        raise replace(stage, body=body).error_at(
            "on wgpu a two-row matrix in a block cannot be an array, row_major, or under an instance name.",
            stuck.end(),
        )
    return body


def _widen_two_row_matrices(block: re.Match[str]) -> str:
    """wgpu packs a mat2 tighter than std140 does. A mat2x4 has the right stride, and is cut down after."""
    if "row_major" in block[0]:
        return block[0]
    matrices = [(columns or 2, name) for columns, name in _TWO_ROW_MATRIX.findall(block[0])]
    widened = _TWO_ROW_MATRIX.sub(lambda member: f"mat{member[1] or 2}x4 pearl_{member[2]};", block[0])
    return widened + "".join(
        f" mat{columns}x2 {name} = mat{columns}x2(pearl_{name});" for columns, name in matrices
    )


def _with_entry_point(body: str, stage: CompiledStage) -> str:
    """Call the shader's `main` from one that flips clip y, and passes composite varyings as vectors."""
    declarations, before, after = [], [], []
    for direction, variables in (("in", stage.reflection.inputs), ("out", stage.reflection.outputs)):
        if not _has_composites(body, direction, variables):
            continue
        body = _demote(body, direction)
        for variable in variables:
            name = f"pearl_{direction}{variable.location}"
            layout = f"layout(location = {variable.location})"
            type = variable.kind.vector(variable.components)
            declarations.append(f"{layout} {variable.interpolation} {direction} {type} {name};")
            if direction == "in":
                before.append(f"{variable.name} = {name};")
            else:
                after.append(f"{name} = {variable.name};")
    if stage.stage is ShaderStage.VERTEX:
        after.append("gl_Position.y = -gl_Position.y;")
        if re.search(
            r"\bgl_PointSize\b", body
        ):  # Larger points are clipped differently from driver to driver.
            after.append("gl_PointSize = 1.0;")
    return "\n".join(
        (body, "#undef main", *declarations, "void main() {", *before, "pearl_main();", *after, "}")
    )


def _has_composites(body: str, direction: str, variables: Sequence[Variable]) -> bool:
    is_block = re.search(rf"\b{direction}\s+(?!gl_)\w+\s*\{{", body)
    return bool(is_block) or not all(variable.name.isidentifier() for variable in variables)


def _demote(body: str, direction: str) -> str:
    """Turn the inputs, or the outputs, into plain globals."""

    def plain(varying: re.Match[str]) -> str:
        if not re.search(rf"\b{direction}\b", varying["qualifiers"]) or "gl_" in (varying["plain"] or ""):
            return varying[0]
        if varying["plain"]:
            return f"{varying['plain']};"
        members = re.sub(_QUALIFIER, "", varying["members"])
        return f"struct {{{members}}} {varying['instance']};" if varying["instance"] else members

    return _VARYING.sub(plain, body)


def _texel_buffer_functions(buffers: Sequence[Binding], slots: Mapping[str, tuple[int, int]]) -> str:
    """Storage buffers in place of texel buffers.

    A `samplerBuffer` becomes a number that says which is meant.
    """
    lines = []
    for kind, prefix in _PREFIXES.items():
        type, texel = f"pearl_{prefix}samplerBuffer", f"{prefix}vec4"
        lines += [f"struct {type} {{ int which; }};", f"#define {prefix}samplerBuffer {type}"]
        sizes, fetches = [], []
        for buffer in buffers:
            if buffer.kind is kind and buffer.format:
                (group, binding), words = slots[buffer.name], f"pearl_words{buffer.index}"
                lines += [
                    f"layout(std430, set = {group}, binding = {binding}) readonly buffer {words}_block",
                    f"{{ uint {words}[]; }};",
                    f"const {type} pearl_{buffer.name} = {type}({buffer.index});",
                ]
                chosen = f"if (b.which == {buffer.index}) return"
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
