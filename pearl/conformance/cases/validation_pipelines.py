"""The rules of vertex formats and pipelines."""

from typing import Any

from pearl.api import (
    BindGroupLayout,
    BlendFunction,
    ColorTargetState,
    DepthStencilState,
    GpuFormat,
    PolygonMode,
    RenderPipeline,
    VertexFormat,
    VertexFormatElement,
)
from pearl.api.rules import Rule
from pearl.conformance.drawing import BLOCK, COVER_VERTEX, SAMPLER, cover_pipeline
from pearl.conformance.harness import Harness
from pearl.conformance.rule_case import breaks, null_harness

FLOAT = GpuFormat.R32_FLOAT


def describe(**fields: Any) -> RenderPipeline:
    return RenderPipeline("described", "vertex", "fragment", **fields)


@breaks(Rule.VERTEX_STRIDE, "6 bytes")
def test_a_stride_is_a_multiple_of_four(gpu: Harness, broken: bool) -> None:
    VertexFormat((VertexFormatElement("A", 0, FLOAT),), 6 if broken else 8)


@breaks(Rule.VERTEX_STRIDE, "2052", "2048")
def test_a_stride_has_a_limit(gpu: Harness, broken: bool) -> None:
    VertexFormat((VertexFormatElement("A", 0, FLOAT),), 2052 if broken else 2048)


@breaks(Rule.VERTEX_FORMAT, '"Normal"', "Use RGBA8_SNORM")
def test_three_narrow_channels_are_no_attribute(gpu: Harness, broken: bool) -> None:
    VertexFormat.of(Normal=GpuFormat.RGB8_SNORM if broken else GpuFormat.RGBA8_SNORM)


@breaks(Rule.VERTEX_ELEMENT_OFFSET, "offset 8", "stride of 8")
def test_an_attribute_fits_its_stride(gpu: Harness, broken: bool) -> None:
    VertexFormat((VertexFormatElement("A", 8 if broken else 4, FLOAT),), 8)


@breaks(Rule.VERTEX_ELEMENT_OFFSET, "offset 2")
def test_an_attribute_is_aligned(gpu: Harness, broken: bool) -> None:
    VertexFormat((VertexFormatElement("A", 2 if broken else 4, FLOAT),), 8)


@breaks(Rule.PIPELINE_INCOMPLETE, "fragment_shader")
def test_a_builder_needs_both_shaders(gpu: Harness, broken: bool) -> None:
    builder = RenderPipeline.builder().with_vertex_shader("vertex")
    (builder if broken else builder.with_fragment_shader("fragment")).build("built")


@breaks(Rule.PIPELINE_TARGET_COUNT, "9 colour targets", "most is 8")
def test_a_pipeline_has_at_most_eight_targets(gpu: Harness, broken: bool) -> None:
    describe(color_targets=[ColorTargetState()] * (8 + broken))


@breaks(Rule.PIPELINE_TARGET_COUNT, "0 colour targets")
def test_a_pipeline_writes_something(gpu: Harness, broken: bool) -> None:
    describe(color_targets=[], depth_stencil=None if broken else DepthStencilState.DEFAULT)


@breaks(Rule.PIPELINE_TARGET_FORMAT, "D32_FLOAT")
def test_a_colour_target_is_of_colour(gpu: Harness, broken: bool) -> None:
    describe(color_targets=[ColorTargetState(GpuFormat.D32_FLOAT if broken else FLOAT)])


@breaks(Rule.PIPELINE_ONE_BLEND, "2 different")
def test_without_the_feature_blended_targets_share_one_function(gpu: Harness, broken: bool) -> None:
    blends = [BlendFunction.ADDITIVE, None, BlendFunction.GLINT if broken else BlendFunction.ADDITIVE]
    outputs = (
        "layout(location = 0) out vec4 colors[3]; void main() { colors = vec4[](vec4(0), vec4(0), vec4(0)); }"
    )
    targets = [ColorTargetState(blend=blend) for blend in blends]
    null_harness(gpu, independent_blend=False).pipeline(COVER_VERTEX, outputs, color_targets=targets)


@breaks(Rule.PIPELINE_ATTRIBUTE_COUNT, "17", "16")
def test_a_pipeline_has_at_most_sixteen_attributes(gpu: Harness, broken: bool) -> None:
    elements = tuple(VertexFormatElement(f"A{n}", 0, FLOAT) for n in range(16 + broken))
    describe(vertex_bindings=[VertexFormat(elements, 4)])


@breaks(Rule.PIPELINE_VERTEX_BUFFER_COUNT, "9", "8")
def test_a_pipeline_has_at_most_eight_vertex_buffers(gpu: Harness, broken: bool) -> None:
    describe(
        vertex_bindings=[
            VertexFormat((VertexFormatElement(f"A{n}", 0, FLOAT),), 4) for n in range(8 + broken)
        ]
    )


@breaks(Rule.PIPELINE_DUPLICATE_NAME, '"Fog"')
def test_a_uniform_has_one_type(gpu: Harness, broken: bool) -> None:
    again = BindGroupLayout.of(Fog=SAMPLER if broken else BLOCK)
    describe(bind_group_layouts=[BindGroupLayout.of(Fog=BLOCK), again])


@breaks(Rule.PIPELINE_DUPLICATE_NAME, '"A"')
def test_an_attribute_comes_from_one_buffer(gpu: Harness, broken: bool) -> None:
    second = VertexFormat.of(A=FLOAT) if broken else VertexFormat.of(B=FLOAT)
    describe(vertex_bindings=[VertexFormat.of(A=FLOAT), second])


@breaks(Rule.PIPELINE_BLEND_FORMAT, "R8_UINT")
def test_integers_do_not_blend(gpu: Harness, broken: bool) -> None:
    target = ColorTargetState(GpuFormat.R8_UINT, BlendFunction.ADDITIVE if broken else None)
    cover_pipeline(gpu, "uvec4(1)", format=target.format, color_targets=[target])


@breaks(Rule.PIPELINE_TEXEL_FORMAT, '"Texels"', "R8_SNORM")
def test_a_texel_buffer_has_a_format_that_all_can_read(gpu: Harness, broken: bool) -> None:
    format = GpuFormat.R8_SNORM if broken else GpuFormat.R8_UNORM
    cover_pipeline(gpu, "texelFetch(Texels, 0)", "uniform samplerBuffer Texels;", {"Texels": format})


@breaks(Rule.FEATURE_MISSING, "wireframe_fill_mode")
def test_wireframe_needs_its_feature(gpu: Harness, broken: bool) -> None:
    weak = null_harness(gpu, wireframe_fill_mode=not broken)
    cover_pipeline(weak, "vec4(1)", polygon_mode=PolygonMode.WIREFRAME)


@breaks(Rule.FEATURE_MISSING, "primitive_id")
def test_the_primitive_id_needs_its_feature(gpu: Harness, broken: bool) -> None:
    cover_pipeline(null_harness(gpu, primitive_id=not broken), "vec4(gl_PrimitiveID)")
