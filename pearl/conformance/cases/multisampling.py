"""Four samples a texel, and their resolve. Every driver puts two samples on each side of a texel's middle."""

from typing import Any

import numpy as np
import pytest
from numpy.typing import ArrayLike, NDArray

from pearl.api import (
    ColorAttachment,
    ColorTargetState,
    DepthStencilState,
    GpuFormat,
    GpuTexture,
    RenderPassDescriptor,
    TextureUsage,
)
from pearl.conformance import Harness
from pearl.conformance.cases.srgb import SRGB, encoded
from pearl.conformance.drawing import (
    BLUE,
    GREEN,
    LOW,
    NOTHING,
    PATCHES,
    RED,
    WHITE,
    WHOLE,
    Records,
    paint,
    picture,
    triangles,
    unit,
    vertices,
)
from pearl.conformance.harness import SAMPLED, WIDTH

pytestmark = pytest.mark.requires("multisampling")
RGBA8 = GpuFormat.RGBA8_UNORM


def multisampled(gpu: Harness, format: GpuFormat = RGBA8) -> GpuTexture:
    return gpu.shaped(format, TextureUsage.RENDER_ATTACHMENT, samples=4)


def up_to_the_middle_of_column_4(depth: float = 0.5) -> Records:
    return vertices([(4.5, -20), (4.5, 40), (-40, 3)], WHITE, depth)


def columns(left: ArrayLike, edge: ArrayLike, right: ArrayLike) -> NDArray[Any]:
    return np.array([left] * 4 + [edge] + [right] * (WIDTH - 5))


@pytest.mark.parametrize(
    ("format", "full", "half"),
    [
        (RGBA8, 255, [127.5] * 4),
        (GpuFormat.RGBA16_FLOAT, 1, [0.5] * 4),
        pytest.param(SRGB, 255, encoded([0.5] * 4), marks=pytest.mark.requires("srgb_formats")),
    ],
    ids=["unorm", "float", "srgb"],
)
def test_a_half_covered_texel_gets_half_the_light(
    gpu: Harness, format: GpuFormat, full: int, half: ArrayLike
) -> None:
    target = gpu.target(format)
    with gpu.encoder.render_pass("edge", multisampled(gpu, format), resolve=target) as render_pass:
        paint(gpu, render_pass, up_to_the_middle_of_column_4(), color_targets=[ColorTargetState(format)])
    gpu.expect(target, columns([full] * 4, half, NOTHING), full / 170)


def test_each_sample_has_its_own_depth_and_both_last_between_passes(gpu: Harness) -> None:
    color, depth, target = multisampled(gpu), multisampled(gpu, GpuFormat.D32_FLOAT), gpu.target()
    with gpu.encoder.render_pass("near", color, depth) as render_pass:
        paint(gpu, render_pass, up_to_the_middle_of_column_4(0.75), depth_stencil=DepthStencilState())
    with gpu.encoder.render_pass("far", color, depth, resolve=target) as render_pass:
        paint(gpu, render_pass, triangles((WHOLE, RED), depth=0.25), depth_stencil=DepthStencilState())
    gpu.expect(target, columns(WHITE, np.mean([WHITE, RED], axis=0), RED), 1)


def test_a_clear_keeps_to_the_area_but_the_resolve_covers_the_target(gpu: Harness) -> None:
    color, target = multisampled(gpu), gpu.target()
    gpu.encoder.clear_color_texture(target, unit(BLUE))
    gpu.encoder.render_pass("part", color, clear_color=unit(RED), area=LOW, resolve=target).close()
    gpu.expect(target, picture((LOW, RED)))


@pytest.mark.requires("layer_views", "texture_arrays")
def test_each_attachment_resolves_to_its_own_place(gpu: Harness) -> None:
    array = gpu.shaped(usage=SAMPLED | TextureUsage.RENDER_ATTACHMENT, layers=2)
    colors = [
        ColorAttachment(multisampled(gpu), unit(color), gpu.view(array, layer=layer))
        for layer, color in ((1, RED), (0, GREEN))
    ]
    gpu.encoder.create_render_pass(RenderPassDescriptor("two", colors)).close()
    gpu.expect(array, GREEN, face=0)
    gpu.expect(array, RED, face=1)


def test_one_bundle_serves_passes_with_and_without_samples(gpu: Harness) -> None:
    bundle = gpu.own(
        gpu.device.create_draw_bundle("all", lambda drawing: paint(gpu, drawing, triangles(*PATCHES)))
    )
    plain, resolved = gpu.target(), gpu.target()
    for color, resolve in (plain, None), (multisampled(gpu), resolved):
        with gpu.encoder.render_pass("replay", color, resolve=resolve) as render_pass:
            render_pass.execute_bundle(bundle)
    gpu.expect(plain, picture(*PATCHES))
    gpu.expect(resolved, picture(*PATCHES))
