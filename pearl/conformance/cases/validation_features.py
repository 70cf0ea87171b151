"""The rules of shaped textures, their data, samples, stencils, viewports and bundles."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pearl.api import (
    AddressMode,
    ColorTargetState,
    CompareOp,
    DepthStencilState,
    DrawBundle,
    GpuFormat,
    IndexType,
    RenderPass,
    StencilFace,
    StencilState,
    TextureUsage,
)
from pearl.api.rules import Rule
from pearl.conformance import Harness
from pearl.conformance.cases.bundles import QUAD
from pearl.conformance.cases.sampling import sampled
from pearl.conformance.drawing import (
    LOW,
    NOTHING,
    PATCHES,
    RED,
    SAMPLER,
    bundle_of,
    cover_pipeline,
    paint,
    paint_pipeline,
    quads,
    replayed,
    triangles,
)
from pearl.conformance.harness import HEIGHT, SAMPLED, WIDTH
from pearl.conformance.rule_case import RuleCase, breaks, null_harness

RGBA8, DEPTH, BOTH = GpuFormat.RGBA8_UNORM, GpuFormat.D32_FLOAT, GpuFormat.D32_FLOAT_S8_UINT
ATTACHED = TextureUsage.RENDER_ATTACHMENT
CUBE = TextureUsage.CUBEMAP_COMPATIBLE


def in_a_pass(gpu: Harness, command: Callable[[RenderPass], object], depth: GpuFormat = DEPTH) -> None:
    with gpu.encoder.render_pass("case pass", gpu.target(), gpu.target(depth)) as render_pass:
        command(render_pass)


def needs(feature: str, use: Callable[[Harness], object]) -> RuleCase:
    """The case that a use is refused without a feature."""

    @breaks(Rule.FEATURE_MISSING, feature)
    def case(gpu: Harness, broken: bool) -> None:
        use(null_harness(gpu, **{feature: not broken}))

    return case


test_srgb_is_a_feature = needs("srgb_formats", lambda gpu: gpu.target(GpuFormat.RGBA8_SRGB))
test_mipmaps_are_a_feature = needs(
    "mipmap_generation", lambda gpu: gpu.encoder.generate_mipmaps(gpu.target())
)
test_comparing_is_a_feature = needs("comparison_samplers", lambda gpu: gpu.sampler(compare=CompareOp.EQUAL))
test_samples_are_a_feature = needs("multisampling", lambda gpu: gpu.shaped(usage=ATTACHED, samples=4))
test_a_stencil_is_a_feature = needs("stencil", lambda gpu: gpu.target(BOTH))
test_arrays_are_a_feature = needs("texture_arrays", lambda gpu: gpu.shaped(layers=1))
test_volumes_are_a_feature = needs("texture_3d", lambda gpu: gpu.shaped(depth=1))
test_layer_views_are_a_feature = needs("layer_views", lambda gpu: gpu.view(gpu.shaped(layers=1), layer=0))
test_viewports_are_a_feature = needs(
    "viewport", lambda gpu: in_a_pass(gpu, lambda each: each.set_viewport(*LOW))
)
test_mirroring_is_a_feature = needs(
    "mirrored_addressing", lambda gpu: gpu.sampler(address_v=AddressMode.MIRRORED_REPEAT)
)


@breaks(Rule.TEXTURE_CUBE, "layer_views")
def test_a_cube_is_drawn_into_only_with_the_feature(gpu: Harness, broken: bool) -> None:
    null_harness(gpu, layer_views=not broken).shaped(usage=ATTACHED | CUBE, size=(4, 4))


@breaks(Rule.TEXTURE_SHAPE, "layers and depth")
def test_a_texture_has_one_shape(gpu: Harness, broken: bool) -> None:
    null_harness(gpu).shaped(layers=2, depth=2 if broken else None)


@breaks(Rule.TEXTURE_SHAPE, "third dimension", "RENDER_ATTACHMENT")
def test_a_volume_is_not_drawn_into(gpu: Harness, broken: bool) -> None:
    null_harness(gpu).shaped(usage=ATTACHED if broken else SAMPLED, depth=2)


@breaks(Rule.TEXTURE_SHAPE, "4 samples and mip levels")
def test_a_multisampled_texture_has_one_level(gpu: Harness, broken: bool) -> None:
    null_harness(gpu).shaped(usage=ATTACHED, samples=4, mip_levels=1 + broken)


@breaks(Rule.ARGUMENT_RANGE, "layer", "is 2", "to 1")
def test_a_volume_has_fewer_slices_at_each_level(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    gpu.encoder.read_texture(gpu.shaped(depth=4, mip_levels=2), mip_level=1, layer=1 + broken)


@breaks(Rule.TEXTURE_COPY_SAME)
def test_the_slices_of_a_level_are_one_image_to_a_copy(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    texture = gpu.shaped(depth=2) if broken else gpu.shaped(layers=2)
    gpu.encoder.copy_texture_to_texture(texture, texture, destination_layer=1)


@breaks(Rule.TEXTURE_MULTISAMPLED, "2 samples")
def test_there_are_four_samples(gpu: Harness, broken: bool) -> None:
    null_harness(gpu).shaped(usage=ATTACHED, samples=2 if broken else 4)


@breaks(Rule.TEXTURE_MULTISAMPLED, "COPY_SRC")
def test_samples_are_only_drawn_into(gpu: Harness, broken: bool) -> None:
    null_harness(gpu).shaped(usage=ATTACHED | TextureUsage.COPY_SRC if broken else ATTACHED, samples=4)


@breaks(Rule.TEXTURE_VIEW_LAYER, "3D")
def test_a_slice_has_no_view(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    gpu.view(gpu.shaped(depth=2) if broken else gpu.shaped(layers=2), layer=1)


@breaks(Rule.TEXTURE_DATA_TYPE, "uint16", "holds float16")
def test_integers_are_not_halves(gpu: Harness, broken: bool) -> None:
    gpu.texture(np.ones((2, 2, 4), np.uint16 if broken else np.float16), GpuFormat.RGBA16_FLOAT)


@breaks(Rule.TEXTURE_DATA_TYPE, "float32", "holds uint8")
def test_floats_are_not_packed_texels(gpu: Harness, broken: bool) -> None:
    gpu.shaped(data=np.ones((HEIGHT, WIDTH), np.float32 if broken else np.uint32))


@breaks(Rule.ARGUMENT_TYPE, "7 rows of 13 texels")
def test_rows_come_before_columns(gpu: Harness, broken: bool) -> None:
    gpu.shaped(GpuFormat.R8_UNORM, data=np.ones((WIDTH, HEIGHT) if broken else (HEIGHT, WIDTH), np.uint8))


@breaks(Rule.MIPMAP_FORMAT, "R8_UINT")
def test_integers_are_not_averaged(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    gpu.encoder.generate_mipmaps(
        gpu.target(GpuFormat.R8_UINT if broken else GpuFormat.R8_UNORM, mip_levels=2)
    )


@breaks(Rule.ATTACHMENT_LAYER, "2DArray")
def test_an_attachment_is_one_layer(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    array = gpu.shaped(usage=ATTACHED, layers=1)
    gpu.encoder.clear_color_texture(array if broken else gpu.view(array, layer=0), NOTHING)


@breaks(Rule.ATTACHMENT_SAMPLES, "1 samples", "has 4")
def test_attachments_have_equal_samples(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    color, depth = (
        gpu.shaped(usage=ATTACHED, samples=4),
        gpu.shaped(DEPTH, ATTACHED, samples=1 if broken else 4),
    )
    gpu.encoder.render_pass("unequal", color, depth).close()


@breaks(Rule.ATTACHMENT_RESOLVE, "RGBA8_UNORM with samples=4", "RGBA8_SRGB with samples=1")
def test_a_resolve_keeps_the_format(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    target = gpu.target(GpuFormat.RGBA8_SRGB if broken else RGBA8)
    gpu.encoder.render_pass("resolve", gpu.shaped(usage=ATTACHED, samples=4), resolve=target).close()


@breaks(Rule.ATTACHMENT_RESOLVE)
def test_only_samples_are_resolved(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    color = gpu.shaped(usage=ATTACHED, samples=1 if broken else 4)
    gpu.encoder.render_pass("resolve", color, resolve=gpu.target()).close()


@breaks(Rule.ATTACHMENT_FORMAT, "D32_FLOAT,", "a stencil")
def test_only_a_stencil_is_cleared_as_one(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    gpu.encoder.render_pass("clear", None, gpu.target(DEPTH if broken else BOTH), clear_stencil=0).close()


@breaks(Rule.DRAW_NO_STENCIL)
def test_a_stencil_state_has_a_stencil(gpu: Harness, broken: bool) -> None:
    gpu, state = null_harness(gpu), DepthStencilState(stencil=StencilState(StencilFace()))
    in_a_pass(
        gpu,
        lambda each: paint(gpu, each, triangles(*PATCHES), depth_stencil=state),
        DEPTH if broken else BOTH,
    )


@breaks(Rule.ARGUMENT_RANGE, "reference is 256")
def test_a_stencil_reference_is_a_byte(gpu: Harness, broken: bool) -> None:
    in_a_pass(null_harness(gpu), lambda each: each.set_stencil_reference(255 + broken))


@breaks(Rule.VIEWPORT_AREA, "13×7")
def test_a_viewport_lies_within_the_target(gpu: Harness, broken: bool) -> None:
    in_a_pass(null_harness(gpu), lambda each: each.set_viewport(broken, 0, WIDTH, HEIGHT))


@breaks(Rule.SAMPLER_COMPARISON, "is a shadow sampler", "without compare")
def test_a_shadow_sampler_compares(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    sampler = gpu.sampler(compare=None if broken else CompareOp.EQUAL)
    sampled(
        gpu, "vec4(texture(Image, vec3(0)))", gpu.target(DEPTH), sampler, "uniform sampler2DShadow Image;"
    )


@breaks(Rule.SAMPLER_COMPARISON, "is no shadow sampler", "with compare")
def test_no_other_sampler_compares(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    sampled(
        gpu,
        "texture(Image, vec2(0))",
        gpu.target(DEPTH),
        gpu.sampler(compare=CompareOp.EQUAL if broken else None),
    )


@breaks(Rule.UNIFORM_TYPE, "3D texture", "2D array texture")
def test_an_array_is_no_volume(gpu: Harness, broken: bool) -> None:
    gpu = null_harness(gpu)
    texture = gpu.shaped(layers=2) if broken else gpu.shaped(depth=2)
    sampled(gpu, "texture(Image, vec3(0))", texture, gpu.sampler(), "uniform sampler3D Image;")


@breaks(Rule.BUNDLE_COMMAND, "enable_scissor")
def test_a_bundle_has_no_scissor(gpu: Harness, broken: bool) -> None:
    bundle_of(gpu, lambda drawing: drawing.enable_scissor(*LOW) if broken else None)


@breaks(Rule.PIPELINE_ATTACHMENTS, "execute_bundle", "R8_UNORM")
def test_a_bundle_fits_its_pass(gpu: Harness, broken: bool) -> None:
    targets = [ColorTargetState(GpuFormat.R8_UNORM if broken else RGBA8)]
    replayed(
        gpu, bundle_of(gpu, lambda drawing: paint(gpu, drawing, triangles(*PATCHES), color_targets=targets))
    )


@breaks(Rule.DRAW_NO_DEPTH, "execute_bundle")
def test_a_bundle_that_tests_depth_has_some(gpu: Harness, broken: bool) -> None:
    bundle = bundle_of(
        gpu, lambda each: paint(gpu, each, triangles(*PATCHES), depth_stencil=DepthStencilState())
    )
    replayed(gpu, bundle, None if broken else gpu.target(DEPTH))


def indexed_bundle(gpu: Harness, indices: Any) -> DrawBundle:
    def draw(drawing: RenderPass) -> None:
        drawing.set_pipeline(paint_pipeline(gpu))
        drawing.set_vertex_buffer(0, gpu.buffer(quads((LOW, RED))))
        drawing.set_index_buffer(indices, IndexType.SHORT)
        drawing.draw_indexed(6)

    return bundle_of(gpu, draw)


@breaks(Rule.RESOURCE_CLOSED, "execute_bundle", "buffer")
def test_what_a_bundle_uses_stays_open(gpu: Harness, broken: bool) -> None:
    bundle = indexed_bundle(gpu, indices := gpu.buffer(QUAD))
    if broken:
        indices.close()
    replayed(gpu, bundle)


@breaks(Rule.DRAW_VERTEX_RANGE, "execute_bundle", "to 4")
def test_indices_that_change_under_a_bundle_are_checked_again(gpu: Harness, broken: bool) -> None:
    bundle = indexed_bundle(gpu, indices := gpu.buffer(QUAD))
    gpu.encoder.write_to_buffer(indices, np.array([0, 3 + broken], np.uint16))
    replayed(gpu, bundle)


@breaks(Rule.SAMPLED_ATTACHMENT, "execute_bundle")
def test_a_bundle_does_not_sample_what_its_pass_draws_into(gpu: Harness, broken: bool) -> None:
    image = gpu.target()

    def draw(drawing: RenderPass) -> None:
        drawing.set_pipeline(
            cover_pipeline(gpu, "texture(Image, vec2(0))", "uniform sampler2D Image;", {"Image": SAMPLER})
        )
        drawing.set_uniform("Image", image, gpu.sampler())
        drawing.draw(3)

    bundle = bundle_of(gpu, draw)
    with gpu.encoder.render_pass("replay", image if broken else gpu.target()) as render_pass:
        render_pass.execute_bundle(bundle)
