"""The path from a pipeline to its program: find, preprocess, compile, reflect, check."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pearl.api.errors import ShaderError
from pearl.api.pipeline import RenderPipeline
from pearl.api.shaders import Glsl, ShaderSource, ShaderStage
from pearl.frontend.shaders import checks, dialect, glslang
from pearl.frontend.shaders.edits import rewrite
from pearl.frontend.shaders.portable import portable
from pearl.frontend.shaders.preprocessor import named_glsl, preprocess
from pearl.frontend.shaders.program import CompiledStage, ShaderProgram
from pearl.frontend.shaders.reflection import reflect
from pearl.frontend.shaders.syntax import Code, Declaration
from pearl.frontend.shaders.text import ShaderText


def build_program(pipeline: RenderPipeline, source: ShaderSource | None = None) -> ShaderProgram:
    """Compile and check a pipeline's shaders, or raise `ShaderError`.

    It needs no device, and runs on any thread.
    """

    def stage_of(shader: str | Glsl, stage: ShaderStage) -> CompiledStage:
        text = preprocess(find_shader(pipeline, shader, stage, source), pipeline.defines, source)
        return build_stage(pipeline, text, stage)

    vertex, fragment = each(
        lambda: stage_of(pipeline.vertex_shader, ShaderStage.VERTEX),
        lambda: stage_of(pipeline.fragment_shader, ShaderStage.FRAGMENT),
    )
    return link(pipeline, vertex, fragment)


def link(pipeline: RenderPipeline, vertex: CompiledStage, fragment: CompiledStage) -> ShaderProgram:
    """Check two stages against their pipeline and each other."""
    bindings, attributes, *_ = each(
        lambda: checks.match_uniforms(pipeline, vertex, fragment),
        lambda: checks.match_attributes(pipeline, vertex),
        lambda: checks.match_varyings(vertex, fragment),
        lambda: checks.match_targets(pipeline, fragment),
    )
    return ShaderProgram(vertex, fragment, bindings, attributes)


def each(*steps: Callable[[], Any]) -> list[Any]:
    """Every step's result. If any fail, all their faults are raised."""
    results, faults = [], []
    for step in steps:
        try:
            results.append(step())
        except ShaderError as fault:
            faults.append(fault)
    raise_first(faults)
    return results


def raise_first(faults: Sequence[ShaderError]) -> None:
    """Raise the first of any faults, with the rest as its `others`."""
    if faults:
        faults[0].others = tuple(faults[1:])
        raise faults[0]


def find_shader(
    pipeline: RenderPipeline, shader: str | Glsl, stage: ShaderStage, source: ShaderSource | None
) -> Glsl:
    """One of a pipeline's shaders, with a name for errors to call it by."""
    file = shader if isinstance(shader, Glsl) else source and source.get_shader(shader, stage)
    role = f'{stage.value} shader of pipeline "{pipeline.location}"'
    if not file:
        mend = "" if source else ". Pass a ShaderSource that has this id, or the text itself as Glsl(text)."
        raise ShaderError(f"the {role} was not found{mend}", str(shader))
    return named_glsl("get_shader", file, role)


def build_stage(pipeline: RenderPipeline, text: ShaderText, stage: ShaderStage) -> CompiledStage:
    """Compile and reflect preprocessed text in the strict dialect."""
    dialect.check(text)
    code = portable(text, stage)
    slots = {uniform.name: (0, index) for index, uniform in enumerate(pipeline.uniforms)}
    module = compile_code(text, code, stage, slots)
    text = text.with_code(code)
    compiled = CompiledStage(**vars(text), stage=stage, spirv=module, reflection=reflect(module))
    checks.limit_arrays(compiled)
    return compiled


def compile_code(
    text: ShaderText, code: Code, stage: ShaderStage, slots: Mapping[str, tuple[int, int]], preamble: str = ""
) -> bytes:
    """The SPIR-V of a rewriting of `text`, whose uniforms get the (set, binding) that `slots` gives them."""

    def bound(uniform: Declaration) -> list[Declaration]:
        # A name that the layouts lack is reported after reflection, where the compiler has had its say.
        group, binding = slots.get(uniform.title, (0, len(slots)))
        return [uniform.with_layout(set=group, binding=binding)]

    text = text.with_code(rewrite(code, "uniform", bound))
    try:
        return glslang.compile_glsl(text.source(preamble), stage)
    except glslang.RefusedError as refusal:
        raise dialect.reworded(text.error(str(refusal))) from None
