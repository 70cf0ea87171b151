"""The two halves of compiling a pipeline: the checks and SPIR-V on any thread, then the driver's part."""

from pearl.api import (
    BlendFactor,
    BlendFunction,
    BlendOp,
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
    UniformType,
)
from pearl.api.arguments import instance, wrong_type
from pearl.api.rules import Rule
from pearl.frontend.arguments import INT_MAX, INT_MIN, integer, number
from pearl.frontend.context import Context, Resource
from pearl.frontend.shaders import build_program


class FrontendPreparedPipeline(PreparedPipeline):
    """A pipeline with its program. It belongs to no device."""

    def __init__(self, pipeline: object, shader_source: ShaderSource | None) -> None:
        self.pipeline = instance("compile_pipeline", "pipeline", pipeline, RenderPipeline)
        call = _call(self.pipeline)
        if shader_source is not None and not hasattr(shader_source, "get_shader"):
            raise wrong_type(call, "shader_source", shader_source, "a ShaderSource")
        _check_fields(call, self.pipeline)
        _check_states(call, self.pipeline)
        self.program = build_program(self.pipeline, shader_source)


class FrontendPipeline(Resource, CompiledRenderPipeline):
    """A backend's pipeline, with what a pass needs to know of it."""

    kind, maker = "pipeline", "compile_pipeline"

    def __init__(self, context: Context, prepared: FrontendPreparedPipeline) -> None:
        self.pipeline = pipeline = prepared.pipeline
        self.bindings = {binding.name: binding for binding in prepared.program.bindings}
        self.color_formats = tuple(target.format for target in pipeline.color_targets)
        self.needs_indices = pipeline.topology.needs_indices
        self.is_strip = pipeline.topology.is_strip
        call, limits = _call(pipeline), context.info.limits
        if pipeline.polygon_mode is PolygonMode.WIREFRAME:
            context.require(call, "wireframe_fill_mode")
        if "gl_PrimitiveID" in prepared.program.fragment.tokens:
            context.require(call, "primitive_id")
        if len(self.color_formats) > limits.max_color_attachments:
            raise Rule.PIPELINE_TARGET_COUNT.error(
                call, count=len(self.color_formats), limit=limits.max_color_attachments
            )
        for index, target in enumerate(pipeline.color_targets):
            if target.blend and not _can_blend(context.info, target.format):
                raise Rule.PIPELINE_BLEND_FORMAT.error(call, index=index, format=target.format.name)
        for name, binding in self.bindings.items():
            integer(call, f'the size of the block "{name}"', binding.size, 0, limits.max_uniform_buffer_size)
        super().__init__(
            context, pipeline.location, context.backend.create_pipeline(pipeline, prepared.program)
        )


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
        readable = isinstance(format, GpuFormat) and format.is_renderable and not format.is_depth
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
