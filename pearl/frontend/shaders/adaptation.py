"""The path from a pipeline to its program, where the shader source has an `Adaptation` for it."""

from collections import Counter
from dataclasses import replace

from pearl.api import (
    Adaptation,
    AdaptedStage,
    RenderPipeline,
    ShaderSource,
    ShaderStage,
    UniformType,
)
from pearl.frontend.shaders import dialect
from pearl.frontend.shaders.adapters import adapted, as_globals, zero
from pearl.frontend.shaders.build import build_stage, each, find_shader, link, raise_first
from pearl.frontend.shaders.edits import rewrite, rewrite_expressions
from pearl.frontend.shaders.names import as_written, escaped
from pearl.frontend.shaders.plain import uniforms, varyings
from pearl.frontend.shaders.plain.spelling import respelled
from pearl.frontend.shaders.plain.usage import read_names
from pearl.frontend.shaders.preprocessor import preprocess
from pearl.frontend.shaders.program import CompiledStage, ShaderProgram
from pearl.frontend.shaders.reflection import ScalarKind
from pearl.frontend.shaders.syntax import Declaration
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import renamed, words
from pearl.frontend.shaders.types import shape_of


def build_adapted(pipeline: RenderPipeline, source: ShaderSource, adaptation: Adaptation) -> ShaderProgram:
    """As `build_program`."""
    relaxed = adaptation.relaxed

    def read(wanted: AdaptedStage, stage: ShaderStage) -> ShaderText:
        defines = {**pipeline.defines, **({"VULKAN": False} if relaxed else {}), **wanted.defines}
        file = find_shader(pipeline, wanted.shader, stage, source)
        text = preprocess(file, defines, source, plain=relaxed, imports=relaxed)
        if relaxed:
            dialect.limit_statements(text)
            text = respelled(_with_decimal_points(text), stage)
        else:
            dialect.check(text)
        if wanted.adapter:
            text = adapted(text, preprocess(wanted.adapter, defines, source), stage)
        return _with_what_is_bound(uniforms.without_unused(text), pipeline) if relaxed else text

    def strict(wanted: AdaptedStage, stage: ShaderStage) -> CompiledStage:
        return build_stage(pipeline, read(wanted, stage), stage)

    if not relaxed:
        stages = each(
            lambda: strict(adaptation.vertex, ShaderStage.VERTEX),
            lambda: strict(adaptation.fragment, ShaderStage.FRAGMENT),
        )
        return link(pipeline, *stages)
    texts = each(
        lambda: _with_inputs(read(adaptation.vertex, ShaderStage.VERTEX), pipeline),
        lambda: varyings.with_outputs(read(adaptation.fragment, ShaderStage.FRAGMENT)),
    )
    vertex, fragment, faults = varyings.joined(*texts)
    stages = each(
        lambda: build_stage(pipeline, vertex, ShaderStage.VERTEX),
        lambda: build_stage(pipeline, fragment, ShaderStage.FRAGMENT),
    )
    read_inputs = read_names(stages[1])
    raise_first([fault for name, fault in faults if name in read_inputs])
    return link(pipeline, *stages)


def _with_decimal_points(text: ShaderText) -> ShaderText:
    """NVIDIA's driver takes `1f` for `1.0`, so packs have it."""
    numbers = {
        each: f"{each[:-1]}.0" for each in set(text.tokens) if each[-1] in "fF" and each[:-1].isdecimal()
    }
    return text.with_code(rewrite_expressions(text.code, lambda tokens: renamed(tokens, numbers)))


def _with_what_is_bound(text: ShaderText, pipeline: RenderPipeline) -> ShaderText:
    """As in OpenGL, a uniform that nothing sets is zero, and such a sampler reads the first texture."""
    bound, mentions = {each.name for each in pipeline.uniforms}, Counter(text.tokens)
    samplers = (each.name for each in pipeline.uniforms if each.type is UniformType.COMBINED_IMAGE_SAMPLER)
    first, aliases = next(samplers, None), dict[str, str]()

    def change(uniform: Declaration) -> list[Declaration]:
        if first and uniform.type == "sampler2D" and (uniform.name == first or uniform.name not in bound):
            aliases[uniform.name] = first
            return [replace(uniform, name=first)] * (len(aliases) == 1)
        if uniform.title in bound or uniform.is_opaque:
            return [uniform]
        if uniform.members is not None:
            return as_globals(uniform, mentions, {})
        return [replace(uniform, qualifiers=(), layout=(), value=uniform.value or zero(uniform))]

    code = rewrite(text.code, "uniform", change)
    return text.with_code(rewrite_expressions(code, lambda tokens: renamed(tokens, aliases)))


def _with_inputs(text: ShaderText, pipeline: RenderPipeline) -> ShaderText:
    """As in OpenGL, an input that the formats lack is (0, 0, 0, 1). One of the wrong kind is converted."""
    formats = {each.name: each.format for binding in pipeline.vertex_bindings for each in binding.elements}

    def change(input: Declaration) -> list[Declaration]:
        format, shape = formats.get(as_written(input.name)), shape_of(input.type)
        input = input.with_layout(location=None)
        if shape is None:
            return [input]
        if format is None:
            return [replace(input, qualifiers=(), value=words(f"{input.type}(vec4(0, 0, 0, 1))"))]
        type = ScalarKind.of(format).vector(shape.rows)
        if type == input.type:
            return [input]
        real = replace(input, name=escaped(input.name), type=type)
        return [real, replace(input, qualifiers=(), value=words(f"{input.type}({real.name})"))]

    channels = {name: format.channels for name, format in formats.items()}
    return varyings.with_attributes(text.with_code(rewrite(text.code, "in", change)), channels)
