"""Generated mip levels, and those that were never filled."""

from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from pearl.api import (
    GpuFormat,
    RenderPass,
    TextureUsage,
)
from pearl.conformance import Harness
from pearl.conformance.cases.sampling import IMAGE, sampled
from pearl.conformance.drawing import (
    BLUE,
    GREEN,
    RED,
    SAMPLER,
    bundle_of,
    cover_pipeline,
    noise,
    replayed,
    unit,
)
from pearl.conformance.harness import SAMPLED

RGBA8 = GpuFormat.RGBA8_UNORM
generates = pytest.mark.requires("mipmap_generation")


def halved(texels: NDArray[Any], axes: tuple[int, ...]) -> NDArray[Any]:
    """The mean of each pair along these axes, where there is a pair."""
    for axis in axes:
        if (side := texels.shape[axis]) > 1:
            texels = (texels.take(range(0, side, 2), axis) / 2) + (texels.take(range(1, side, 2), axis) / 2)
    return texels


@generates
@pytest.mark.parametrize(
    "format", [GpuFormat.R8_UNORM, RGBA8, GpuFormat.RG16_FLOAT], ids=lambda each: each.name
)
def test_each_level_is_the_mean_of_the_one_before(gpu: Harness, format: GpuFormat) -> None:
    texels, texture = noise(format, 4, 16), gpu.shaped(format, size=(16, 4), mip_levels=5)
    gpu.encoder.write_to_texture(texture, texels)
    gpu.encoder.generate_mipmaps(texture)
    for level in range(5):
        gpu.expect(texture, texels, level, mip_level=level)
        texels = halved(texels, (0, 1))


@generates
@pytest.mark.parametrize(
    "shape",
    [
        "cube",
        pytest.param("layers", marks=pytest.mark.requires("texture_arrays")),
        pytest.param("depth", marks=pytest.mark.requires("texture_3d")),
    ],
)
def test_only_a_volume_mixes_its_layers(gpu: Harness, shape: str) -> None:
    texels = noise(RGBA8, 6, 4, 4)
    options: dict[str, Any] = (
        {"usage": SAMPLED | TextureUsage.CUBEMAP_COMPATIBLE} if shape == "cube" else {shape: 6}
    )
    texture = gpu.shaped(size=(4, 4), mip_levels=2, data=texels, **options)
    for layer, expected in enumerate(halved(texels, (0, 1, 2) if shape == "depth" else (1, 2))):
        gpu.expect(texture, expected, 1.5, mip_level=1, face=layer)


@generates
def test_levels_follow_what_was_drawn_and_odd_sizes_keep_a_flat_colour(gpu: Harness) -> None:
    target = gpu.target(mip_levels=4)
    for color in RED, GREEN:
        gpu.encoder.clear_color_texture(target, unit(color))
        gpu.encoder.generate_mipmaps(target)
    gpu.expect(target, GREEN, 1, mip_level=3)


@generates
def test_a_texture_made_in_a_pass_gets_its_levels_when_the_pass_ends(gpu: Harness) -> None:
    texels = noise(RGBA8, 2, 2)
    with gpu.encoder.render_pass("open", gpu.target()):
        texture = gpu.shaped(size=(2, 2), mip_levels=2, data=texels)
    gpu.expect(texture, texels.mean(axis=(0, 1)), 1, mip_level=1)


@pytest.mark.parametrize("filled", [1, 2])
def test_a_sampler_stops_at_the_last_level_that_was_filled(gpu: Harness, filled: int) -> None:
    levels = [np.full((8 >> n, 8 >> n, 4), color, np.uint8) for n, color in enumerate((RED, GREEN)[:filled])]
    texture = gpu.shaped(size=(8, 8), mip_levels=4, data=levels)
    gpu.expect(
        sampled(gpu, "textureLod(Image, vec2(0.5), 3.0)", texture, gpu.sampler(mipmaps=True)),
        levels[-1][0, 0],
    )


def test_a_bundle_samples_the_levels_that_are_filled_when_it_is_replayed(gpu: Harness) -> None:
    texture = gpu.shaped(size=(4, 4), mip_levels=3)
    pipeline = cover_pipeline(gpu, "textureLod(Image, vec2(0.5), 2.0)", IMAGE, {"Image": SAMPLER})

    def draw(drawing: RenderPass) -> None:
        drawing.set_pipeline(pipeline)
        drawing.set_uniform("Image", texture, gpu.sampler(mipmaps=True))
        drawing.draw(3)

    bundle = bundle_of(gpu, draw)
    for level, color in enumerate((RED, GREEN, BLUE)):
        texels = np.full((4 >> level, 4 >> level, 4), color, np.uint8)
        gpu.encoder.write_to_texture(texture, texels, mip_level=level)
        gpu.expect(replayed(gpu, bundle), color)
