"""sRGB formats: bytes that stand for light, by the curve of IEC 61966-2-1."""

import numpy as np
import pytest
from numpy.typing import ArrayLike, NDArray

from pearl.api import (
    BlendFunction,
    ColorTargetState,
    GpuFormat,
    Rect,
)
from pearl.conformance import Harness
from pearl.conformance.cases.sampling import sampled
from pearl.conformance.drawing import (
    GREEN,
    LOW,
    MIDDLE,
    NOTHING,
    RED,
    WHITE,
    WHOLE,
    cover,
    cover_pipeline,
    noise,
    paint,
    picture,
    triangles,
    unit,
)
from pearl.conformance.harness import HEIGHT, WIDTH

pytestmark = pytest.mark.requires("srgb_formats")
SRGB = GpuFormat.RGBA8_SRGB


def decoded(texels: ArrayLike) -> NDArray[np.float64]:
    """The light of sRGB bytes, from 0 to 1. Alpha has no curve."""
    values = np.asarray(texels) / 255
    light = np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)
    return np.concatenate([light[..., :3], values[..., 3:]], axis=-1)


def encoded(light: ArrayLike) -> NDArray[np.float64]:
    """The inverse of `decoded`, unrounded."""
    values = np.asarray(light)
    curved = np.where(values <= 0.0031308, values * 12.92, 1.055 * values ** (1 / 2.4) - 0.055)
    return np.concatenate([curved[..., :3] * 255, values[..., 3:] * 255], axis=-1)


def test_a_shader_reads_light(gpu: Harness) -> None:
    texels = noise(SRGB, HEIGHT, WIDTH)
    expression, wide = "texelFetch(Image, texel, 0)", GpuFormat.RGBA32_FLOAT
    target = sampled(gpu, expression, gpu.texture(texels, SRGB), gpu.sampler(), format=wide)
    gpu.expect(target, decoded(texels), 0.004)


@pytest.mark.parametrize("region", [WHOLE, MIDDLE], ids=["whole", "part"])
def test_clears_and_draws_write_light(gpu: Harness, region: Rect) -> None:
    target = gpu.target(SRGB)
    gpu.encoder.clear_color_texture(target, unit(GREEN), region)
    with gpu.encoder.render_pass("paint", target) as render_pass:
        paint(gpu, render_pass, triangles((LOW, RED)), color_targets=[ColorTargetState(SRGB)])
    gpu.expect(target, encoded(picture((region, GREEN), (LOW, RED)) / 255), 1.5)


def test_blending_adds_light(gpu: Harness) -> None:
    target = gpu.target(SRGB)
    gpu.encoder.write_to_texture(target, np.full((HEIGHT, WIDTH, 4), 100, np.uint8))
    pipeline = cover_pipeline(
        gpu, "vec4(0.25)", color_targets=[ColorTargetState(SRGB, BlendFunction.ADDITIVE)]
    )
    cover(gpu, target, pipeline)
    gpu.expect(target, encoded(decoded([100] * 4) + 0.25), 1.5)


def test_writes_copies_and_reads_keep_every_byte(gpu: Harness) -> None:
    texels = np.arange(256, dtype=np.uint8).repeat(4).reshape(16, 16, 4)
    target = gpu.target(SRGB, (16, 16))
    gpu.encoder.clear_color_texture(target, unit(RED))
    gpu.encoder.copy_texture_to_texture(gpu.texture(texels, SRGB), target)
    gpu.expect(target, texels)


@pytest.mark.requires("mipmap_generation")
def test_mipmaps_average_light(gpu: Harness) -> None:
    texture = gpu.shaped(SRGB, size=(2, 1), mip_levels=2, data=np.array([[NOTHING, WHITE]], np.uint8))
    gpu.expect(texture, encoded([0.5] * 4), 1.5, mip_level=1)
