"""Clears, which heed the render area and nothing that earlier draws have set."""

import numpy as np
import pytest

from pearl.api import (
    BlendFunction,
    ColorAttachment,
    ColorTargetState,
    ColorWrite,
    CompareOp,
    DepthStencilState,
    GpuFormat,
    Rect,
    RenderPassDescriptor,
)
from pearl.conformance import Harness
from pearl.conformance.drawing import (
    BLUE,
    GREEN,
    HIGH,
    LOW,
    MIDDLE,
    NOTHING,
    RED,
    WHOLE,
    as_shader_reads,
    noise,
    paint,
    picture,
    triangles,
    unit,
)

DEPTH = GpuFormat.D32_FLOAT


@pytest.mark.parametrize("region", [WHOLE, MIDDLE], ids=["whole", "region"])
@pytest.mark.parametrize(
    "format",
    [each for each in GpuFormat if each.is_renderable and not (each.is_depth or each.feature)],
    ids=lambda each: each.name,
)
def test_every_colour_format_clears(gpu: Harness, format: GpuFormat, region: Rect) -> None:
    target, stored = gpu.target(format), noise(format)
    if format.is_integer and format.bits == 32:
        stored >>= 8  # Some drivers carry a clear colour as float32.
    gpu.encoder.clear_color_texture(target, as_shader_reads(stored, format).tolist(), region)
    gpu.expect(target, picture((region, stored.tolist()), background=[0] * format.channels))


@pytest.mark.parametrize("depth", [0.0, 1e-20, 0.25, 1.0])
def test_depth_clears(gpu: Harness, depth: float) -> None:
    target = gpu.target(DEPTH)
    gpu.encoder.clear_depth_texture(target, 0.5)
    gpu.encoder.clear_depth_texture(target, depth)
    gpu.expect(target, np.float32(depth))


def test_clearing_a_region_keeps_the_rest(gpu: Harness) -> None:
    color, depth = gpu.target(), gpu.target(DEPTH)
    for area, rgba, value in (WHOLE, RED, 0.75), (LOW, GREEN, 0.25), (HIGH, BLUE, 0.0):
        gpu.encoder.render_pass(
            "clear", color, depth, clear_color=unit(rgba), clear_depth=value, area=area
        ).close()
    gpu.expect(color, picture((LOW, GREEN), (HIGH, BLUE), background=RED))
    gpu.expect(depth, picture((LOW, [0.25]), (HIGH, [0.0]), background=[0.75]), 1e-6)


@pytest.mark.parametrize("area", [WHOLE, HIGH], ids=["whole", "region"])
@pytest.mark.stage("output")
def test_a_clear_ignores_the_last_draws_masks_blend_and_scissor(gpu: Harness, area: Rect) -> None:
    color, depth = gpu.target(), gpu.target(DEPTH)
    masked = ColorTargetState(blend=BlendFunction.ADDITIVE, write_mask=ColorWrite.NONE)
    unwritten = DepthStencilState(CompareOp.NEVER_PASS, write=False)
    with gpu.encoder.render_pass("masked", color, depth) as render_pass:
        render_pass.enable_scissor(*LOW)
        paint(gpu, render_pass, triangles((WHOLE, RED)), color_targets=[masked], depth_stencil=unwritten)
    gpu.encoder.render_pass("clear", color, depth, clear_color=unit(BLUE), clear_depth=0.5, area=area).close()
    gpu.expect(color, picture((area, BLUE)))
    gpu.expect(depth, picture((area, [0.5]), background=[0]), 1e-6)


@pytest.mark.parametrize("area", [WHOLE, HIGH], ids=["whole", "region"])
@pytest.mark.parametrize("cleared", ["colour", "depth"])
def test_one_attachment_clears_alone(gpu: Harness, cleared: str, area: Rect) -> None:
    color, depth = gpu.target(), gpu.target(DEPTH)
    gpu.encoder.render_pass("fill", color, depth, clear_color=unit(RED), clear_depth=0.75).close()
    if cleared == "colour":
        gpu.encoder.render_pass("clear", color, depth, clear_color=unit(BLUE), area=area).close()
    else:
        gpu.encoder.render_pass("clear", color, depth, clear_depth=0.25, area=area).close()
    gpu.expect(color, picture((area, BLUE if cleared == "colour" else RED), background=RED))
    gpu.expect(depth, picture((area, [0.25 if cleared == "depth" else 0.75]), background=[0.75]), 1e-6)


@pytest.mark.parametrize("area", [WHOLE, LOW], ids=["whole", "region"])
def test_each_colour_attachment_has_its_own_clear(gpu: Harness, area: Rect) -> None:
    first, kept, integers = gpu.target(), gpu.target(), gpu.target(GpuFormat.RG16_SINT)
    gpu.encoder.clear_color_texture(kept, unit(GREEN))
    colors = [
        ColorAttachment(first, unit(RED)),
        ColorAttachment(kept),
        ColorAttachment(integers, (-5, 300, 0, 0)),
    ]
    gpu.encoder.create_render_pass(RenderPassDescriptor("clears", colors, area=area)).close()
    gpu.expect(first, picture((area, RED)))
    gpu.expect(kept, GREEN)
    gpu.expect(integers, picture((area, (-5, 300)), background=(0, 0)))


@pytest.mark.stage("triangles")
def test_a_draw_follows_the_clear_of_its_region(gpu: Harness) -> None:
    target = gpu.target()
    with gpu.encoder.render_pass(
        "both", target, clear_color=unit(BLUE), area=Rect(0, 0, 8, 6)
    ) as render_pass:
        paint(gpu, render_pass, triangles((LOW, RED)))
    gpu.expect(target, picture((Rect(0, 0, 8, 6), BLUE), (LOW, RED)))


def test_a_clear_through_a_view_touches_one_level(gpu: Harness) -> None:
    target = gpu.target(mip_levels=3)
    gpu.encoder.clear_color_texture(gpu.own(gpu.device.create_texture_view(target, 1)), unit(RED))
    for level, expected in enumerate([NOTHING, RED, NOTHING]):
        gpu.expect(target, expected, mip_level=level)


@pytest.mark.stage("triangles")
def test_a_flat_colour_between_two_levels_is_not_dithered(gpu: Harness) -> None:
    cleared, drawn = gpu.target(), gpu.target()
    gpu.encoder.clear_color_texture(cleared, [100.3 / 255] * 4)
    fragment = "layout(location = 0) out vec4 result; void main() { result = vec4(100.3 / 255.0); }"
    with gpu.encoder.render_pass("flat", drawn) as render_pass:
        paint(gpu, render_pass, triangles((WHOLE, RED)), fragment=fragment)
    gpu.expect(cleared, 100)
    gpu.expect(drawn, 100)


@pytest.mark.parametrize("region", [WHOLE, LOW], ids=["whole", "region"])
def test_an_integer_that_no_float_holds_clears_exactly(gpu: Harness, region: Rect) -> None:
    target, value = gpu.target(GpuFormat.RGBA32_UINT), (2**24 + 1, 2**31 + 1, 2**32 - 1, 0)
    gpu.encoder.clear_color_texture(target, value, region)
    gpu.expect(target, picture((region, value)))
