"""A stage's GLSL, rewritten into what wgpu takes, as SPIR-V."""

from collections.abc import Mapping, Sequence

from pearl.api import ShaderStage, UniformType
from pearl.frontend.shaders import spirv
from pearl.frontend.shaders.build import compile_code
from pearl.frontend.shaders.edits import around_main, declared, demoted, unheeded
from pearl.frontend.shaders.program import Binding, CompiledStage
from pearl.frontend.shaders.syntax import Code, parse, snippet
from pearl.frontend.shaders.tokens import Tokens, at, find, renamed, replaced
from pearl.frontend.shaders.wgpu import texel_buffers, wide_matrices
from pearl.frontend.shaders.wgpu.repairs import repair
from pearl.frontend.shaders.wgpu.separate_built_ins import separate_built_ins
from pearl.frontend.shaders.wgpu.separate_samplers import separate_samplers
from pearl.frontend.shaders.wgpu.shadow_parameters import without_shadow_parameters
from pearl.frontend.shaders.wgpu.tables import without_tables

_INTEGER_SAMPLERS = ("isampler2D", "usampler2D")

# Functions that are called as `pearl_` and their name.
_STAND_INS = {
    # wgpu cannot read the instruction that glslang makes of this.
    "modf": "".join(
        f"{type} pearl_modf({type} x, out {type} whole) {{ whole = trunc(x); return x - whole; }}\n"
        for type in ("float", "vec2", "vec3", "vec4")
    ),
    # wgpu drops the offset.
    "texelFetchOffset": """
        ivec2 pearl_moved(ivec2 at, ivec2 by) { return at + by; }
        ivec3 pearl_moved(ivec3 at, ivec2 by) { return at + ivec3(by, 0); }
        ivec3 pearl_moved(ivec3 at, ivec3 by) { return at + by; }
        #define pearl_texelFetchOffset(s, at, lod, by) texelFetch(s, pearl_moved(at, by), lod)""",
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
    used = set(stage.tokens)
    stand_ins = sorted(_STAND_INS.keys() & used)
    tokens = renamed(stage.tokens, {name: f"pearl_{name}" for name in stand_ins}, calls=True)
    extensions, definitions = list[str](), [_STAND_INS[name] for name in stand_ins]
    buffers = [each for each in bindings if each.type is UniformType.TEXEL_BUFFER and each.name in used]
    if buffers:
        tokens = renamed(tokens, texel_buffers.TYPES)
        extensions += texel_buffers.EXTENSIONS
        definitions.append(texel_buffers.functions(buffers, slots))
    if not used.isdisjoint(_INTEGER_SAMPLERS):
        tokens = _with_integer_sampling(tokens)
        extensions.append("gpu_shader5")
        definitions.append("vec4 pearl_texture(sampler2D s, vec2 uv) { return texture(s, uv); }")
        definitions += [_INTEGER_SAMPLING.format(p=prefix) for prefix in "iu"]
    code = without_shadow_parameters(texel_buffers.as_numbers(without_tables(parse(tokens)), buffers))
    if "gl_FragDepth" in used and not has_depth:  # wgpu refuses a depth that has nowhere to go.
        code = unheeded(code, "gl_FragDepth")
    if not used.isdisjoint(wide_matrices.SIGNS):
        code = wide_matrices.widened(stage, code)
    preamble = "\n".join((*(f"#extension GL_ARB_{name} : enable" for name in extensions), *definitions))
    module = spirv.Module(compile_code(stage, _with_entry_point(code, stage), stage.stage, slots, preamble))
    separate_samplers(module)
    separate_built_ins(module)
    repair(module)
    return module.encode()


def _with_integer_sampling(tokens: Tokens) -> Tokens:
    names = {at(tokens, index + 1) for type in _INTEGER_SAMPLERS for index in find(tokens, type)}
    for index in list(find(tokens, "texture")):
        if at(tokens, index + 1) == "(" and at(tokens, index + 2) in names:
            tokens = replaced(tokens, index, index + 1, ("pearl_texture",))
    return tokens


def _with_entry_point(code: Code, stage: CompiledStage) -> Code:
    """Call the shader's `main` from one that flips clip y, and passes composite varyings as vectors."""
    before, after = [], []
    for direction, variables in (("in", stage.reflection.inputs), ("out", stage.reflection.outputs)):
        varyings = declared(code, direction)
        has_blocks = any(varying.members for varying in varyings)
        if not has_blocks and all(variable.name.isidentifier() for variable in variables):
            continue
        code = demoted(code, varyings)
        for variable in variables:
            name = f"pearl_{direction}{variable.location}"
            code += snippet(
                f"layout(location = {variable.location}) {variable.interpolation} {direction} "
                f"{variable.kind.vector(variable.components)} {name};"
            )
            if direction == "in":
                before.append(f"{variable.name} = {name};")
            else:
                after.append(f"{name} = {variable.name};")
    if stage.stage is ShaderStage.VERTEX:
        after.append("gl_Position.y = -gl_Position.y;")
    return around_main(code, before, after)
