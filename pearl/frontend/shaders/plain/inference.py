"""The path from two plain shaders to a pipeline and its program."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace

from pearl.api import (
    BindGroupLayout,
    ColorTargetState,
    ColorWrite,
    Glsl,
    GpuFormat,
    RenderPipeline,
    ShaderError,
    ShaderSource,
    ShaderStage,
    UniformDescription,
    UniformType,
    VertexFormat,
)
from pearl.frontend.shaders import dialect
from pearl.frontend.shaders.build import build_stage, each, find_shader, link, raise_first
from pearl.frontend.shaders.checks import limit_locations
from pearl.frontend.shaders.edits import around_main, declared
from pearl.frontend.shaders.names import as_written
from pearl.frontend.shaders.plain import OPENGL_DEPTH_TEST, PlainOptions, samplers, uniforms, varyings
from pearl.frontend.shaders.plain.constants import folded
from pearl.frontend.shaders.plain.spelling import respelled
from pearl.frontend.shaders.plain.usage import read_names, without_unread
from pearl.frontend.shaders.preprocessor import preprocess
from pearl.frontend.shaders.program import CompiledStage, LooseBlock, ShaderProgram
from pearl.frontend.shaders.reflection import ScalarKind, Variable
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import UnbalancedError

_MOST_LOOSE_BYTES = 1 << 16
_TO_ZERO_TO_ONE = "gl_Position.z = (gl_Position.z + gl_Position.w) * 0.5;"


def build_plain(
    pipeline: RenderPipeline, source: ShaderSource | None, options: PlainOptions
) -> tuple[RenderPipeline, ShaderProgram, tuple[LooseBlock, ...]]:
    """The pipeline with its fields filled in, its program, and the blocks that hold its loose uniforms."""
    defines = {"VULKAN": False, "RENDERPEARL_DEPTH_IS_ZERO_TO_ONE": options.depth_zero_to_one}

    def read(shader: str | Glsl, stage: ShaderStage) -> ShaderText:
        file = find_shader(pipeline, shader, stage, source)
        text = preprocess(file, {**defines, **pipeline.defines}, source, plain=True)
        return _on_its_own(text, stage)

    texts = each(
        lambda: read(pipeline.vertex_shader, ShaderStage.VERTEX),
        lambda: read(pipeline.fragment_shader, ShaderStage.FRAGMENT),
    )
    vertex, fragment, faults = varyings.joined(*uniforms.gathered(*texts))
    channels = {e.name: e.format.channels for format in pipeline.vertex_bindings for e in format.elements}
    vertex = varyings.with_attributes(vertex, channels if "vertex_bindings" in options.given else None)
    if not options.depth_zero_to_one:
        vertex = vertex.with_code(around_main(vertex.code, (), [_TO_ZERO_TO_ONE]))
    fragment = varyings.with_outputs(fragment)
    bound = replace(pipeline, bind_group_layouts=_layouts(pipeline, vertex, fragment))
    stages = each(
        lambda: build_stage(bound, vertex, ShaderStage.VERTEX),
        lambda: build_stage(bound, fragment, ShaderStage.FRAGMENT),
    )
    used = [read_names(stage) for stage in stages]
    raise_first([fault for name, fault in faults if name in used[1]])
    stages = list(map(without_unread, stages, used))
    inferred = _inferred(bound, options, *stages)
    program = link(inferred, *stages)
    return inferred, program, tuple(_loose_blocks(program))


def _on_its_own(text: ShaderText, stage: ShaderStage) -> ShaderText:
    """The steps that need not know the other stage."""
    dialect.limit_statements(text)
    text = folded(respelled(text, stage), stage)
    with suppress(UnbalancedError):  # The compiler says where.
        text = samplers.with_single_samplers(text)
    return uniforms.without_unused(text)


def _layouts(pipeline: RenderPipeline, *stages: ShaderText) -> list[BindGroupLayout]:
    """The given layouts, and one for the rest. Only the program knows a texel buffer's format."""
    found = {
        uniform.title: UniformType.COMBINED_IMAGE_SAMPLER if uniform.is_opaque else UniformType.UNIFORM_BUFFER
        for stage in stages
        for uniform in declared(stage.code, "uniform")
        if not (uniform.is_opaque and uniform.type.endswith("Buffer"))
    }
    given = {uniform.name for uniform in pipeline.uniforms}
    rest = tuple(UniformDescription(name, type) for name, type in found.items() if name not in given)
    return [*pipeline.bind_group_layouts, *[BindGroupLayout(rest)] * bool(rest)]


def _inferred(
    pipeline: RenderPipeline, options: PlainOptions, vertex: CompiledStage, fragment: CompiledStage
) -> RenderPipeline:
    limit_locations(vertex, fragment)
    formats, targets, depth = pipeline.vertex_bindings, pipeline.color_targets, pipeline.depth_stencil
    if "vertex_bindings" not in options.given:
        formats = _vertex_formats(vertex, options.per_instance)
    if "color_targets" not in options.given:
        outputs = {output.location: output for output in fragment.reflection.outputs}
        targets = [_target(outputs.get(location)) for location in range(max(outputs, default=-1) + 1)]
    depth = depth if targets or depth else OPENGL_DEPTH_TEST
    return replace(pipeline, vertex_bindings=formats, color_targets=targets, depth_stencil=depth)


def _vertex_formats(vertex: CompiledStage, per_instance: Collection[str]) -> list[VertexFormat]:
    groups: dict[bool, dict[str, GpuFormat]] = {False: {}, True: {}}
    unknown = set(per_instance)
    for input in sorted(vertex.reflection.inputs, key=lambda input: input.location):
        name = as_written(input.name)
        whole = name.partition("[")[0]
        groups[whole in per_instance][name] = GpuFormat[f"{'RGBA'[: input.components]}32_{input.kind.name}"]
        unknown.discard(whole)
    if unknown:
        raise ShaderError(f"per_instance names '{min(unknown)}', which is not an input.", vertex.name)
    return [VertexFormat.of(per_instance=per, **group) for per, group in groups.items() if group]


def _target(output: Variable | None) -> ColorTargetState:
    if output is None:
        return ColorTargetState(write_mask=ColorWrite.NONE)
    is_float = output.kind is ScalarKind.FLOAT
    return ColorTargetState(GpuFormat.RGBA8_UNORM if is_float else GpuFormat[f"RGBA32_{output.kind.name}"])


def _loose_blocks(program: ShaderProgram) -> Iterator[LooseBlock]:
    bindings = {binding.name: binding for binding in program.bindings}
    blocks, initial, types = [], dict[str, bytes](), dict[str, str]()
    for stage in (program.vertex, program.fragment):
        if binding := bindings.get(uniforms.BLOCK_NAMES[stage.stage]):
            if binding.size > _MOST_LOOSE_BYTES:
                message = (
                    f"the loose uniforms take {binding.size:,} bytes, and the most is {_MOST_LOOSE_BYTES:,}."
                )
                raise ShaderError(message, stage.name)
            block = stage.blocks[binding.name]
            members = {
                name: m for name, m in block.members.items() if not name.endswith(samplers.FILLER.name)
            }
            for name, member in members.items():
                if types.setdefault(name, member.type) != member.type:
                    message = f"'{name}' is a {member.type}, but a {types[name]} in {program.vertex.name}."
                    raise stage.error_about(name, message)
            blocks.append(replace(block, members=members))
            initial |= uniforms.initial_values(stage, block)
    for block in blocks:
        data = block.pack({name: value for name, value in initial.items() if name in block.members})
        yield LooseBlock(bindings[block.name].index, block, data)
