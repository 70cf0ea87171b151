"""The two halves of compiling a pipeline: the checks and SPIR-V on any thread, then the driver's part."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

from pearl.api import (
    Adaptation,
    BlendFactor,
    BlendFunction,
    BlendOp,
    BlockMember,
    ColorWrite,
    CompareOp,
    CompiledRenderPipeline,
    DepthStencilState,
    DeviceInfo,
    Glsl,
    GpuFormat,
    PolygonMode,
    PreparedPipeline,
    PrimitiveTopology,
    RenderPipeline,
    ShaderSource,
    StencilFace,
    StencilOp,
    StencilState,
    TextureShape,
    UniformBlock,
    UniformType,
)
from pearl.api.arguments import instance, instances, wrong_type
from pearl.api.rules import Rule
from pearl.frontend.arguments import INT_MAX, INT_MIN, integer, number
from pearl.frontend.context import Context, Resource
from pearl.frontend.shaders import build_program
from pearl.frontend.shaders.names import as_written
from pearl.frontend.shaders.plain import OPENGL_DEPTH_TEST, PlainOptions
from pearl.frontend.shaders.program import LooseBlock

_SHAPE_FEATURES = {TextureShape.ARRAY.value: "texture_arrays", TextureShape.VOLUME.value: "texture_3d"}


def describe_glsl(
    vertex: object,
    fragment: object,
    fields: Mapping[str, Any],
    per_instance: Iterable[str],
    zero_to_one: bool,
) -> tuple[RenderPipeline, PlainOptions]:
    """The arguments of `compile_glsl` as a pipeline, whose other fields are still to be inferred."""
    call, shaders = "compile_glsl", []
    for name, shader in (("vertex", vertex), ("fragment", fragment)):
        if not (
            isinstance(shader, Glsl) or (isinstance(shader, str) and any(sign in shader for sign in "{\n"))
        ):
            raise wrong_type(
                call, name, shader, "the text of a shader", "Read a file first, as by Path.read_text"
            )
        shaders.append(shader if isinstance(shader, Glsl) else Glsl(shader, f"{name} shader"))
    names = instances(
        call, "per_instance", [per_instance] if isinstance(per_instance, str) else per_instance, str
    )
    if names and "vertex_bindings" in fields:
        raise wrong_type(
            call, "per_instance", names, "empty beside vertex_bindings", "Set it on their formats"
        )
    settings = {"location": "glsl", "cull": False, **fields}
    if not settings.get("color_targets", True) and not settings.get("depth_stencil"):
        settings["depth_stencil"] = OPENGL_DEPTH_TEST
    pipeline = RenderPipeline(vertex_shader=shaders[0], fragment_shader=shaders[1], **settings)
    return pipeline, PlainOptions(fields.keys(), names, bool(zero_to_one))


class FrontendPreparedPipeline(PreparedPipeline):
    """A pipeline with its program. Any device can finish it, though its defines are those of the first."""

    loose_blocks: tuple[LooseBlock, ...] = ()

    def __init__(
        self,
        pipeline: object,
        shader_source: ShaderSource | None,
        info: DeviceInfo,
        *,
        plain: PlainOptions | None = None,
    ) -> None:
        self.pipeline = instance("compile_pipeline", "pipeline", pipeline, RenderPipeline)
        call = _call(self.pipeline)
        if shader_source is not None and not hasattr(shader_source, "get_shader"):
            raise wrong_type(call, "shader_source", shader_source, "a ShaderSource")
        _check_fields(call, self.pipeline)
        _check_states(call, self.pipeline)
        if plain is not None:
            from pearl.frontend.shaders.plain.inference import build_plain

            self.pipeline, self.program, self.loose_blocks = build_plain(self.pipeline, shader_source, plain)
            return
        built = self.pipeline
        if info.hints.is_explicit_depth_required:
            built = replace(built, defines={"RENDERPEARL_EXPLICIT_DEPTH_INVARIANCE": True, **built.defines})
        adapt = getattr(shader_source, "get_adaptation", None)
        if shader_source is not None and adapt and (adaptation := adapt(built)):
            from pearl.frontend.shaders.adaptation import build_adapted

            instance("get_adaptation", "the result", adaptation, Adaptation)
            self.program = build_adapted(built, shader_source, adaptation)
        else:
            self.program = build_program(built, shader_source)


class FrontendPipeline(Resource, CompiledRenderPipeline):
    """A backend's pipeline, with what a pass needs to know of it."""

    kind, maker = "pipeline", "compile_pipeline"

    def __init__(self, context: Context, prepared: FrontendPreparedPipeline) -> None:
        self.pipeline = pipeline = prepared.pipeline
        self._program, self.loose_blocks = prepared.program, prepared.loose_blocks
        loose = {block.binding for block in self.loose_blocks}
        self.bindings = {
            (name := as_written(binding.name)): binding
            if name == binding.name
            else replace(binding, name=name)
            for binding in prepared.program.bindings
            if binding.index not in loose
        }
        self.uniforms = MappingProxyType(
            {
                name: member.type
                for block in self.loose_blocks
                for name, member in block.layout.members.items()
            }
        )
        self.color_formats = tuple(target.format for target in pipeline.color_targets)
        self.needs_indices = pipeline.topology.needs_indices
        self.is_strip = pipeline.topology.is_strip
        call, limits = _call(pipeline), context.info.limits
        if "gl_PrimitiveID" in prepared.program.fragment.tokens:
            context.require(call, "primitive_id")
        if len(self.color_formats) > limits.max_color_attachments:
            raise Rule.PIPELINE_TARGET_COUNT.error(
                call, count=len(self.color_formats), limit=limits.max_color_attachments
            )
        blends = {target.blend for target in pipeline.color_targets if target.blend}
        if len(blends) > 1 and not context.info.features.independent_blend:
            raise Rule.PIPELINE_ONE_BLEND.error(call, count=len(blends))
        for feature in _features(prepared):
            context.require(call, feature)
        for index, target in enumerate(pipeline.color_targets):
            if target.blend and not _can_blend(context.info, target.format):
                raise Rule.PIPELINE_BLEND_FORMAT.error(call, index=index, format=target.format.name)
        for binding in prepared.program.bindings:
            what = "the loose uniforms" if binding.index in loose else f'the block "{binding.name}"'
            integer(call, f"the size of {what}", binding.size, 0, limits.max_uniform_buffer_size)
        super().__init__(
            context, pipeline.location, context.backend.create_pipeline(pipeline, prepared.program)
        )

    @cached_property
    def blocks(self) -> Mapping[str, UniformBlock]:  # type: ignore[override]
        declared = {**self._program.vertex.blocks, **self._program.fragment.blocks}
        return MappingProxyType({name: block for name, block in declared.items() if name in self.bindings})

    def find(self, name: str) -> list[tuple[int, BlockMember]]:
        """Where a loose uniform is in each of `loose_blocks` that has it, by that one's number."""
        found = (block.layout.find(name) for block in self.loose_blocks)
        return [(number, member) for number, member in enumerate(found) if member]


def _features(prepared: FrontendPreparedPipeline) -> Iterator[str]:
    """Those that a device needs for a pipeline."""
    pipeline = prepared.pipeline
    if pipeline.polygon_mode is PolygonMode.WIREFRAME:
        yield "wireframe_fill_mode"
    if pipeline.depth_stencil and pipeline.depth_stencil.stencil:
        yield "stencil"
    yield from (target.format.feature for target in pipeline.color_targets if target.format.feature)
    for binding in prepared.program.bindings:
        if binding.shadow:
            yield "comparison_samplers"
        if binding.shape in _SHAPE_FEATURES:
            yield _SHAPE_FEATURES[binding.shape]


def _call(pipeline: RenderPipeline) -> str:
    return f'compile_pipeline("{pipeline.location}")'


def _can_blend(info: DeviceInfo, format: GpuFormat) -> bool:
    return not format.is_integer and (format.bits < 32 or info.float32_blendable)


def _check_fields(call: str, pipeline: RenderPipeline) -> None:
    instance(call, "location", pipeline.location, str)
    instance(call, "topology", pipeline.topology, PrimitiveTopology)
    instance(call, "polygon_mode", pipeline.polygon_mode, PolygonMode)
    for shader in (pipeline.vertex_shader, pipeline.fragment_shader):
        if not isinstance(shader.text if isinstance(shader, Glsl) else shader, str):
            raise wrong_type(call, "a shader", shader, "an id or Glsl(text)")
        if isinstance(shader, str) and "{" in shader:
            raise wrong_type(call, "a shader", shader, "an id or Glsl(text)", "Wrap source text in Glsl(...)")
    for binding in pipeline.vertex_bindings:
        for value in (binding.stride, *(element.offset for element in binding.elements)):
            integer(call, "a stride or offset", value)
    for uniform in pipeline.uniforms:
        kind, format = instance(call, f'"{uniform.name}"', uniform.type, UniformType), uniform.format
        readable = (
            isinstance(format, GpuFormat) and format.is_renderable and not (format.is_depth or format.is_srgb)
        )
        if kind is UniformType.TEXEL_BUFFER and not readable:
            raise Rule.PIPELINE_TEXEL_FORMAT.error(
                call, name=uniform.name, format=getattr(format, "name", format)
            )


def _check_states(call: str, pipeline: RenderPipeline) -> None:
    for target in pipeline.color_targets:
        instance(call, "write_mask", target.write_mask, ColorWrite)
        if target.blend is not None:
            blend = instance(call, "blend", target.blend, BlendFunction)
            for factor in (blend.source_color, blend.dest_color, blend.source_alpha, blend.dest_alpha):
                instance(call, "a blend factor", factor, BlendFactor)
            for operation in (blend.color_op, blend.alpha_op):
                instance(call, "a blend operation", operation, BlendOp)
    if pipeline.depth_stencil is not None:
        depth = instance(call, "depth_stencil", pipeline.depth_stencil, DepthStencilState)
        instance(call, "compare", depth.compare, CompareOp)
        instance(call, "write", depth.write, bool)
        number(call, "bias_slope", depth.bias_slope, INT_MIN, INT_MAX)
        integer(call, "bias_constant", depth.bias_constant, INT_MIN)
        if depth.stencil is not None:
            _check_stencil(call, instance(call, "stencil", depth.stencil, StencilState))


def _check_stencil(call: str, stencil: StencilState) -> None:
    for name in ("read_mask", "write_mask"):
        integer(call, name, getattr(stencil, name), 0, 0xFF)
    for face in stencil.faces:
        instance(call, "compare", instance(call, "a stencil face", face, StencilFace).compare, CompareOp)
        for operation in (face.on_pass, face.on_fail, face.on_depth_fail):
            instance(call, "a stencil operation", operation, StencilOp)
