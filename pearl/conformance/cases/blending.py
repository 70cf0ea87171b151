"""Colour output: every blend function, factor and operation, write masks, float and multiple targets."""

from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from pearl.api import (
    BlendFactor,
    BlendFunction,
    BlendOp,
    ColorAttachment,
    ColorTargetState,
    ColorWrite,
    GpuFormat,
    RenderPassDescriptor,
)
from pearl.conformance import Harness
from pearl.conformance.drawing import (
    BLOCK,
    BLUE,
    COVER_VERTEX,
    HIGH,
    LOW,
    RED,
    SAMPLER,
    WHITE,
    as_shader_reads,
    cover,
    cover_pipeline,
    glsl_prefix,
    noise,
    paint,
    picture,
    triangles,
    unit,
)
from pearl.conformance.harness import HEIGHT, WIDTH

RGBA8 = GpuFormat.RGBA8_UNORM
ONE, ZERO = BlendFactor.ONE, BlendFactor.ZERO
# Colour and alpha from the source s with alpha a, and the destination d.
NAMED = {
    "TRANSLUCENT": lambda s, a, d: (s * a + d * (1 - a), s + d * (1 - a)),
    "TRANSLUCENT_PREMULTIPLIED_ALPHA": lambda s, a, d: (s + d * (1 - a),) * 2,
    "ADDITIVE": lambda s, a, d: (s + d,) * 2,
    "MAX": lambda s, a, d: (np.maximum(s, d),) * 2,
    "LIGHTNING": lambda s, a, d: (s * a + d,) * 2,
    "OVERLAY": lambda s, a, d: (s * a + d, s),
    "GLINT": lambda s, a, d: (s * s + d, d),
    "ENTITY_OUTLINE_BLIT": lambda s, a, d: (s * a + d * (1 - a), d),
    "INVERT": lambda s, a, d: (s * (1 - d) + d * (1 - s), s),
}
SOURCE, DESTINATION = (noise(RGBA8, HEIGHT, WIDTH, seed=seed) for seed in (1, 2))


def expect_blend(gpu: Harness, state: ColorTargetState, color: NDArray[Any], alpha: NDArray[Any]) -> None:
    """Draw SOURCE over DESTINATION. The answer has the colour of one array and the alpha of another."""
    target = gpu.target()
    gpu.encoder.write_to_texture(target, DESTINATION)
    pipeline = cover_pipeline(
        gpu,
        "texelFetch(Image, texel, 0)",
        "uniform sampler2D Image;",
        {"Image": SAMPLER},
        color_targets=[state],
    )
    cover(gpu, target, pipeline, Image=(gpu.texture(SOURCE), gpu.sampler()))
    gpu.expect(target, np.dstack([color[..., :3], alpha[..., 3:]]).clip(0, 1) * 255, 1.5)


def weight(factor: BlendFactor) -> NDArray[Any]:
    s, d = SOURCE / 255, DESTINATION / 255
    if factor is BlendFactor.SRC_ALPHA_SATURATE:
        return np.where([True, True, True, False], np.minimum(s, 1 - d)[..., 3:], 1)
    plain: dict[str, NDArray[Any]] = {"ZERO": 0 * s, "ONE": 0 * s + 1, "SRC_COLOR": s, "DST_COLOR": d}
    plain |= {"SRC_ALPHA": s[..., 3:], "DST_ALPHA": d[..., 3:]}
    return plain[factor.name] if factor.name in plain else 1 - plain[factor.name.removeprefix("ONE_MINUS_")]


@pytest.mark.parametrize("name", NAMED)
def test_the_named_blend_functions(gpu: Harness, name: str) -> None:
    formula: Any = NAMED[name]
    expected = formula(SOURCE / 255, SOURCE[..., 3:] / 255, DESTINATION / 255)
    expect_blend(gpu, ColorTargetState(blend=getattr(BlendFunction, name)), *expected)


@pytest.mark.parametrize("factor", BlendFactor, ids=lambda each: each.name)
def test_every_source_factor(gpu: Harness, factor: BlendFactor) -> None:
    expected = SOURCE / 255 * weight(factor)
    expect_blend(gpu, ColorTargetState(blend=BlendFunction(factor, ZERO, factor, ZERO)), expected, expected)


@pytest.mark.parametrize(
    "factor",
    [each for each in BlendFactor if each is not BlendFactor.SRC_ALPHA_SATURATE],
    ids=lambda each: each.name,
)
def test_every_destination_factor(gpu: Harness, factor: BlendFactor) -> None:
    expected = DESTINATION / 255 * weight(factor)
    expect_blend(gpu, ColorTargetState(blend=BlendFunction(ZERO, factor, ZERO, factor)), expected, expected)


@pytest.mark.parametrize("number", range(len(BlendOp)), ids=[each.name for each in BlendOp])
def test_every_operation_for_colour_and_another_for_alpha(gpu: Harness, number: int) -> None:
    s, d, factor = SOURCE / 255, DESTINATION / 255, BlendFactor.DST_ALPHA
    weighted = s * weight(factor)
    results = {
        BlendOp.ADD: weighted + d,
        BlendOp.SUBTRACT: weighted - d,
        BlendOp.REVERSE_SUBTRACT: d - weighted,
        BlendOp.MIN: np.minimum(s, d),
        BlendOp.MAX: np.maximum(s, d),
    }
    color_op, alpha_op = list(BlendOp)[number], list(BlendOp)[number - 1]
    blend = BlendFunction(factor, ONE, factor, ONE, color_op, alpha_op)
    expect_blend(gpu, ColorTargetState(blend=blend), results[color_op], results[alpha_op])


@pytest.mark.parametrize("mask", [ColorWrite(bits) for bits in range(16)], ids=lambda each: each.name)
def test_every_write_mask(gpu: Harness, mask: ColorWrite) -> None:
    channels = ColorWrite.RED, ColorWrite.GREEN, ColorWrite.BLUE, ColorWrite.ALPHA
    expected = np.where([channel in mask for channel in channels], SOURCE, DESTINATION) / 255
    expect_blend(gpu, ColorTargetState(write_mask=mask), expected, expected)


def test_blend_and_mask_end_with_their_pipeline(gpu: Harness) -> None:
    target, adding = gpu.target(), ColorTargetState(blend=BlendFunction.ADDITIVE, write_mask=ColorWrite.GREEN)
    with gpu.encoder.render_pass("two", target, clear_color=unit(BLUE)) as render_pass:
        paint(gpu, render_pass, triangles((LOW, RED)), color_targets=[adding])
        paint(gpu, render_pass, triangles((HIGH, RED)))
    gpu.expect(target, picture((LOW, np.add(BLUE, (0, RED[1], 0, 0)).tolist()), (HIGH, RED), background=BLUE))


def test_primitives_blend_in_order_and_once_along_a_shared_edge(gpu: Harness) -> None:
    target, state = gpu.target(), ColorTargetState(blend=BlendFunction.TRANSLUCENT)
    # The diagonal of a square runs through texel centres.
    square = HIGH._replace(width=HIGH.height)
    with gpu.encoder.render_pass("layers", target, clear_color=unit(WHITE)) as render_pass:
        layers = triangles((square, (255, 0, 0, 102)), (square, (0, 0, 255, 51)))
        paint(gpu, render_pass, layers, color_targets=[state])
    gpu.expect(target, picture((square, (204, 122.4, 173.4, 255)), background=WHITE), 1.5)


@pytest.mark.parametrize(
    ("blend", "expected"), [("ADDITIVE", (-1.5, 6, 1250, 2)), ("MAX", (0.5, 4, 1000, 1))]
)
@pytest.mark.parametrize(
    "format",
    [
        GpuFormat.RGBA16_FLOAT,
        pytest.param(GpuFormat.RGBA32_FLOAT, marks=pytest.mark.requires("float32_blendable")),
    ],
    ids=lambda each: each.name,
)
def test_float_targets_blend_unclamped(
    gpu: Harness, format: GpuFormat, blend: str, expected: list[float]
) -> None:
    target, state = gpu.target(format), ColorTargetState(format, getattr(BlendFunction, blend))
    gpu.encoder.clear_color_texture(target, (0.5, 4, 250, 1))
    cover(gpu, target, cover_pipeline(gpu, "vec4(-2, 2, 1000, 1)", color_targets=[state]))
    gpu.expect(target, expected)


@pytest.mark.parametrize(
    "format",
    [each for each in GpuFormat if each.is_renderable and not (each.is_depth or each.feature)],
    ids=lambda each: each.name,
)
def test_every_colour_format_is_drawn_into(gpu: Harness, format: GpuFormat) -> None:
    target, stored = gpu.target(format), noise(format)
    values = as_shader_reads(stored, format)
    block = values.astype(f"{format.dtype.kind}4" if format.is_integer else np.float32)
    declaration = f"layout(std140) uniform Value {{ {glsl_prefix(format)}vec4 value; }};"
    cover(
        gpu,
        target,
        cover_pipeline(gpu, "value", declaration, {"Value": BLOCK}, format),
        Value=gpu.buffer(block),
    )
    gpu.expect(target, stored)


def test_bytes_are_stored_with_no_srgb_curve_and_clamped(gpu: Harness) -> None:
    target = gpu.target(size=(256, 1))
    cover(gpu, target, cover_pipeline(gpu, "vec4(texel.x / 255.0, -3, 7, 0.2)"))
    gpu.expect(target, [(level, 0, 255, 51) for level in range(256)])


@pytest.mark.parametrize("count", [2, 4, 8])
def test_each_output_goes_to_its_own_target(gpu: Harness, count: int) -> None:
    count = min(count, gpu.device.info.limits.max_color_attachments)
    targets = [gpu.target(GpuFormat.RG8_UNORM) for _ in range(count)]
    outputs = "".join(f"layout(location = {n}) out vec4 out{n};\n" for n in reversed(range(count)))
    writes = "".join(f"out{n} = vec4({n + 1}, {200 - n}, 0, 0) / 255.0;" for n in range(count))
    states = [ColorTargetState(GpuFormat.RG8_UNORM)] * count
    descriptor = RenderPassDescriptor("several", [ColorAttachment(target) for target in targets])
    with gpu.encoder.create_render_pass(descriptor) as render_pass:
        render_pass.set_pipeline(
            gpu.pipeline(COVER_VERTEX, f"{outputs}void main() {{ {writes} }}", color_targets=states)
        )
        render_pass.draw(3)
    for n, target in enumerate(targets):
        gpu.expect(target, (n + 1, 200 - n))


def test_targets_differ_in_format_blending_and_mask(gpu: Harness) -> None:
    states = [
        ColorTargetState(RGBA8, write_mask=ColorWrite.BLUE),
        ColorTargetState(GpuFormat.RGBA16_FLOAT, BlendFunction.ADDITIVE),
        ColorTargetState(GpuFormat.R32_UINT),
        ColorTargetState(GpuFormat.RG16_FLOAT),
    ]
    fragment = """
    layout(location = 0) out vec4 masked;
    layout(location = 1) out vec4 added;
    layout(location = 2) out uint id;
    layout(location = 3) out vec2 replaced;
    void main() { masked = vec4(0.2); added = vec4(1, 2, 3, 4); id = 4000000001u; replaced = vec2(5, 6); }"""
    targets = [gpu.target(state.format) for state in states]
    descriptor = RenderPassDescriptor("mixed", [ColorAttachment(target, (1, 1, 1, 1)) for target in targets])
    with gpu.encoder.create_render_pass(descriptor) as render_pass:
        render_pass.set_pipeline(gpu.pipeline(COVER_VERTEX, fragment, color_targets=states))
        render_pass.draw(3)
    for target, expected in zip(
        targets, [(255, 255, 51, 255), (2, 3, 4, 5), (4000000001,), (5, 6)], strict=True
    ):
        gpu.expect(target, expected)


@pytest.mark.requires("independent_blend")
def test_each_target_has_its_own_blend_function(gpu: Harness) -> None:
    blends = [BlendFunction.ADDITIVE, BlendFunction.MAX, None, BlendFunction.TRANSLUCENT_PREMULTIPLIED_ALPHA]
    fragment = """layout(location = 0) out vec4 colors[4];
    void main() { colors[0] = colors[1] = colors[2] = colors[3] = vec4(0.2); }"""
    pipeline = gpu.pipeline(
        COVER_VERTEX, fragment, color_targets=[ColorTargetState(blend=each) for each in blends]
    )
    targets = [gpu.target() for _ in blends]
    colors = [ColorAttachment(target, [0.4] * 4) for target in targets]
    with gpu.encoder.create_render_pass(RenderPassDescriptor("four", colors)) as render_pass:
        render_pass.set_pipeline(pipeline)
        render_pass.draw(3)
    for target, expected in zip(targets, (0.6, 0.4, 0.2, 0.2 + 0.4 * 0.8), strict=True):
        gpu.expect(target, expected * 255, 1)
