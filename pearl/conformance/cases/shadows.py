"""Comparison samplers."""

from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from pearl.api import (
    CompareOp,
    FilterMode,
    GpuFormat,
    Rect,
    TextureUsage,
)
from pearl.conformance import Harness
from pearl.conformance.cases.sampling import sampled
from pearl.conformance.harness import SAMPLED, WIDTH

pytestmark = pytest.mark.requires("comparison_samplers")
DEPTH = GpuFormat.D32_FLOAT
DRAWN = SAMPLED | TextureUsage.RENDER_ATTACHMENT
SHADOW = "uniform sampler2DShadow Image;"
# Below, at and above a depth of a half, by turns.
REFERENCE = "0.25 * float(texel.x % 3 + 1)"

COMPARISONS = {
    CompareOp.NEVER_PASS: (False, False, False),
    CompareOp.LESS_THAN: (True, False, False),
    CompareOp.EQUAL: (False, True, False),
    CompareOp.LESS_THAN_OR_EQUAL: (True, True, False),
    CompareOp.GREATER_THAN: (False, False, True),
    CompareOp.NOT_EQUAL: (True, False, True),
    CompareOp.GREATER_THAN_OR_EQUAL: (False, True, True),
    CompareOp.ALWAYS_PASS: (True, True, True),
}
"""Whether a new value passes when it is below, at and above the stored one."""


def stripes(compare: CompareOp) -> NDArray[Any]:
    """What comparing `REFERENCE` with a half draws."""
    return np.resize([255 * passes for passes in COMPARISONS[compare]], (WIDTH, 1))


@pytest.mark.parametrize("compare", CompareOp, ids=lambda each: each.name)
def test_the_reference_is_compared_with_the_texel(gpu: Harness, compare: CompareOp) -> None:
    depth = gpu.target(DEPTH)
    gpu.encoder.clear_depth_texture(depth, 0.5)
    expression = f"vec4(texture(Image, vec3(0.5, 0.5, {REFERENCE})))"
    gpu.expect(sampled(gpu, expression, depth, gpu.sampler(compare=compare), SHADOW), stripes(compare))


@pytest.mark.parametrize(
    "lookup",
    [
        "texture(Image, at)",
        "textureLod(Image, at, 0.0)",
        "textureProj(Image, vec4(at, 1.0) * 2.0)",
        "textureOffset(Image, at - vec3(0.5, 0, 0), ivec2(1, 0))",
        "lit(Image, at)",
        "twice(at, Image) / 2.0",
    ],
)
def test_a_linear_filter_blends_the_answers_and_not_the_depths(gpu: Harness, lookup: str) -> None:
    depth, linear = gpu.target(DEPTH, (2, 1)), FilterMode.LINEAR
    gpu.encoder.clear_depth_texture(depth, 0.9, Rect(1, 0, 1, 1))
    sampler = gpu.sampler(min_filter=linear, mag_filter=linear, compare=CompareOp.LESS_THAN)
    declarations = f"""float lit(sampler2DShadow, vec3);
    float twice(vec3 place, sampler2DShadow map) {{ return lit(map, place) + lit(map, place); }}
    {SHADOW}
    #define at vec3(0.25 + float(texel.x) / 24.0, 0.5, 0.5)
    float lit(sampler2DShadow map, vec3 place) {{ return texture(map, place); }}"""
    target = sampled(gpu, f"vec4({lookup})", depth, sampler, declarations)
    gpu.expect(target, np.linspace(0, 255, WIDTH)[:, np.newaxis], 2)


@pytest.mark.requires("layer_views")
@pytest.mark.parametrize(
    "shape", ["Cube", pytest.param("2DArray", marks=pytest.mark.requires("texture_arrays"))]
)
def test_cubes_and_arrays_compare_too(gpu: Harness, shape: str) -> None:
    if shape == "Cube":
        depth = gpu.shaped(DEPTH, DRAWN | TextureUsage.CUBEMAP_COMPATIBLE, (4, 4))
    else:
        depth = gpu.shaped(DEPTH, DRAWN, layers=5)
    gpu.encoder.clear_depth_texture(gpu.view(depth, layer=4), 0.5)
    expression, compare = f"vec4(texture(Image, vec4(0, 0, 3.6, {REFERENCE})))", CompareOp.GREATER_THAN
    target = sampled(
        gpu, expression, depth, gpu.sampler(compare=compare), f"uniform sampler{shape}Shadow Image;"
    )
    gpu.expect(target, stripes(compare))
