"""Textures: what they start with, and writes, copies and readbacks with tight rows."""

import numpy as np
import pytest

from pearl.api import DepthStencilState, GpuFormat, Rect
from pearl.conformance import Harness, expect
from pearl.conformance.drawing import (
    HIGH,
    LOW,
    MIDDLE,
    RED,
    WHOLE,
    noise,
    paint,
    picture,
    triangles,
    window,
)
from pearl.conformance.harness import COPIED, HEIGHT, SAMPLED, WIDTH

RGBA8 = GpuFormat.RGBA8_UNORM
COLOR_FORMATS = [each for each in GpuFormat if each.is_texture_format and not (each.is_depth or each.feature)]
# One format for each size of texel.
SIZES = [GpuFormat.R8_UNORM, GpuFormat.RG8_UNORM, RGBA8, GpuFormat.RGBA16_FLOAT, GpuFormat.RGBA32_FLOAT]
MIP_SHAPES = [(7, 13), (3, 6), (1, 3), (1, 1)]

each_size = pytest.mark.parametrize("format", SIZES, ids=lambda each: each.name)


@pytest.mark.parametrize(
    "format", [*SIZES, GpuFormat.RG16_SINT, GpuFormat.D32_FLOAT], ids=lambda each: each.name
)
def test_a_new_texture_is_zeroed(gpu: Harness, format: GpuFormat) -> None:
    gpu.texture(np.full((64, 64, 4), 255, np.uint8)).close()
    for _ in range(3):
        gpu.encoder.submit()  # Its memory is now free to be handed out again.
    texture = gpu.target(format, mip_levels=3)
    for level in range(3):
        gpu.expect(texture, 0, mip_level=level)


@pytest.mark.parametrize("format", COLOR_FORMATS, ids=lambda each: each.name)
def test_every_format_reads_back_as_it_was_made(gpu: Harness, format: GpuFormat) -> None:
    texels = noise(format, HEIGHT, WIDTH)
    gpu.expect(gpu.texture(texels, format), texels)


@pytest.mark.parametrize("width", [1, 2, 3, 63, 64, 65, 257])
@pytest.mark.parametrize("format", [GpuFormat.R8_UNORM, RGBA8], ids=lambda each: each.name)
def test_rows_are_tight_at_any_width(gpu: Harness, format: GpuFormat, width: int) -> None:
    texture, texels = gpu.target(format, (width, 3)), noise(format, 3, width)
    gpu.encoder.write_to_texture(texture, texels)
    gpu.expect(texture, texels)


@each_size
@pytest.mark.parametrize("by", ["write", "buffer", "texture"])
def test_filling_a_region_keeps_the_rest(gpu: Harness, format: GpuFormat, by: str) -> None:
    texels, patch = noise(format, HEIGHT, WIDTH), noise(format, HIGH.height, HIGH.width, seed=1)
    texture = gpu.texture(texels, format)
    if by == "write":
        gpu.encoder.write_to_texture(texture, patch, region=HIGH)
    elif by == "buffer":
        source = gpu.buffer(bytes(16) + patch.tobytes() + bytes(4))
        gpu.encoder.copy_buffer_to_texture(source.slice(16), texture, region=HIGH)
    else:
        gpu.encoder.copy_texture_to_texture(gpu.texture(patch, format), texture, to=(HIGH.x, HIGH.y))
    texels[window(HIGH)] = patch
    gpu.expect(texture, texels)


@each_size
@pytest.mark.parametrize("region", [Rect(3, 2, 3, 4), Rect(0, 1, 12, 5)], ids=str)
def test_a_copy_to_a_buffer_writes_tight_rows_and_no_more(
    gpu: Harness, format: GpuFormat, region: Rect
) -> None:
    texels, buffer = noise(format, HEIGHT, WIDTH), gpu.buffer(b"\xee" * 1024, COPIED)
    gpu.encoder.copy_texture_to_buffer(gpu.texture(texels, format), buffer.slice(16), region=region)
    expected = (b"\xee" * 16 + texels[window(region)].tobytes()).ljust(1024, b"\xee")
    expect(gpu.encoder.read_buffer(buffer), list(expected))


def test_a_copy_takes_a_region_to_another_place(gpu: Harness) -> None:
    texels, destination = noise(RGBA8, HEIGHT, WIDTH), gpu.target()
    gpu.encoder.copy_texture_to_texture(gpu.texture(texels), destination, region=MIDDLE, to=(10, 3))
    expected = np.zeros_like(texels)
    expected[window(MIDDLE._replace(x=10, y=3))] = texels[window(MIDDLE)]
    gpu.expect(destination, expected)


@pytest.mark.parametrize(
    "format", [GpuFormat.RGBA8_SNORM, GpuFormat.RG16_SINT, GpuFormat.R32_UINT], ids=lambda each: each.name
)
def test_signed_and_integer_texels_are_copied_unchanged(gpu: Harness, format: GpuFormat) -> None:
    texels, destination = noise(format, HEIGHT, WIDTH), gpu.target(format)
    gpu.encoder.copy_texture_to_texture(gpu.texture(texels, format), destination)
    gpu.expect(destination, texels)


@pytest.mark.stage("triangles")
def test_copies_and_readbacks_ignore_the_last_scissor(gpu: Harness) -> None:
    source, destination = gpu.target(), gpu.target()
    with gpu.encoder.render_pass("scissored", source) as render_pass:
        paint(gpu, render_pass, triangles((WHOLE, RED)))
        render_pass.enable_scissor(*LOW)
        render_pass.draw(6)
    gpu.encoder.copy_texture_to_texture(source, destination)
    gpu.expect(destination, RED)


@pytest.mark.parametrize("by", ["creation", "write", "buffer"])
def test_each_mip_level_holds_its_own_texels(gpu: Harness, by: str) -> None:
    levels = [noise(RGBA8, *shape, seed=level) for level, shape in enumerate(MIP_SHAPES)]
    texture = gpu.texture(levels) if by == "creation" else gpu.target(mip_levels=len(levels))
    for level, texels in enumerate(levels):
        if by == "write":
            gpu.encoder.write_to_texture(texture, texels, mip_level=level)
        elif by == "buffer":
            gpu.encoder.copy_buffer_to_texture(gpu.buffer(texels), texture, mip_level=level)
    for level, texels in enumerate(levels):
        gpu.expect(texture, texels, mip_level=level)


def test_a_copy_goes_between_levels_of_one_texture(gpu: Harness) -> None:
    levels = [noise(RGBA8, *shape, seed=level) for level, shape in enumerate(MIP_SHAPES)]
    texture = gpu.texture(levels)
    gpu.encoder.copy_texture_to_texture(
        texture, texture, source_mip_level=2, destination_mip_level=1, to=(1, 2)
    )
    levels[1][2:3, 1:4] = levels[2]
    for level, texels in enumerate(levels):
        gpu.expect(texture, texels, mip_level=level)


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.stage("triangles")
def test_drawing_into_one_level_fills_that_level_alone(gpu: Harness, level: int) -> None:
    texture = gpu.target(size=(WIDTH << level, HEIGHT << level), mip_levels=4)
    with gpu.encoder.render_pass(
        "level", gpu.own(gpu.device.create_texture_view(texture, level))
    ) as render_pass:
        paint(gpu, render_pass, triangles((LOW, RED)))
    for each in range(4):
        gpu.expect(texture, picture((LOW, RED)) if each == level else 0, mip_level=each)


@pytest.mark.parametrize("face", range(6))
@pytest.mark.parametrize("by", ["write", "buffer", "texture"])
def test_one_face_of_one_level_of_a_cube_is_replaced(gpu: Harness, face: int, by: str) -> None:
    levels, patch = [noise(RGBA8, 6, 6, 6), noise(RGBA8, 6, 3, 3, seed=1)], noise(RGBA8, 3, 3, seed=2)
    cube = gpu.texture(levels)
    if by == "write":
        gpu.encoder.write_to_texture(cube, patch, mip_level=1, face=face)
    elif by == "buffer":
        gpu.encoder.copy_buffer_to_texture(gpu.buffer(patch), cube, mip_level=1, face=face)
    else:
        gpu.encoder.copy_texture_to_texture(
            gpu.texture(patch), cube, destination_mip_level=1, destination_face=face
        )
    levels[1][face] = patch
    for level, each in np.ndindex(2, 6):
        gpu.expect(cube, levels[level][each], mip_level=level, face=each)


def test_a_cube_face_is_copied_out(gpu: Harness) -> None:
    faces = noise(RGBA8, 6, 5, 5)
    cube, flat, buffer = gpu.texture(faces), gpu.target(size=(5, 5)), gpu.buffer(faces[0].nbytes, COPIED)
    gpu.encoder.copy_texture_to_texture(cube, flat, source_face=3)
    gpu.encoder.copy_texture_to_buffer(cube, buffer, face=4)
    gpu.expect(flat, faces[3])
    expect(gpu.encoder.read_buffer(buffer).reshape(5, 5, 4), faces[4])


@pytest.mark.stage("output")
def test_depth_is_copied_to_a_texture_and_to_a_buffer(gpu: Harness) -> None:
    depth, copy = gpu.target(GpuFormat.D32_FLOAT), gpu.target(GpuFormat.D32_FLOAT)
    buffer, expected = gpu.buffer(WIDTH * HEIGHT * 4, COPIED), picture((LOW, [0.25]), background=[0.125])
    with gpu.encoder.render_pass("depth", gpu.target(), depth, clear_depth=0.125) as render_pass:
        paint(gpu, render_pass, triangles((LOW, RED), depth=0.25), depth_stencil=DepthStencilState.DEFAULT)
    gpu.encoder.copy_texture_to_texture(depth, copy)
    gpu.encoder.copy_texture_to_buffer(depth, buffer)
    gpu.expect(copy, expected, 1e-6)
    expect(gpu.encoder.read_buffer(buffer).view(np.float32).reshape(HEIGHT, WIDTH, 1), expected, 1e-6)


@pytest.mark.parametrize("long_axis", [0, 1], ids=["tall", "wide"])
def test_the_declared_texture_size_can_be_used(gpu: Harness, long_axis: int) -> None:
    side = gpu.device.info.limits.max_texture_size
    texels = noise(RGBA8, *((1, side) if long_axis else (side, 1)))
    gpu.expect(gpu.texture(texels), texels)


def test_levels_that_get_no_data_are_zeroed(gpu: Harness) -> None:
    first = noise(RGBA8, 4, 4)
    texture = gpu.own(gpu.device.create_texture("partial", SAMPLED, RGBA8, 4, 4, mip_levels=3, data=[first]))
    for level, expected in enumerate([first, np.zeros(4), np.zeros(4)]):
        gpu.expect(texture, expected, mip_level=level)


def test_a_mip_level_is_copied_to_a_buffer(gpu: Harness) -> None:
    levels = [noise(RGBA8, *shape, seed=level) for level, shape in enumerate(MIP_SHAPES)]
    buffer = gpu.buffer(levels[1].nbytes, COPIED)
    gpu.encoder.copy_texture_to_buffer(gpu.texture(levels), buffer, mip_level=1)
    expect(gpu.encoder.read_buffer(buffer).reshape(levels[1].shape), levels[1])


def test_texels_are_taken_at_the_call_and_each_readback_is_a_new_array(gpu: Harness) -> None:
    targets, texels = [gpu.target(), gpu.target()], np.empty((HEIGHT, WIDTH, 4), np.uint8)
    for seed, target in enumerate(targets):
        texels[:] = noise(RGBA8, HEIGHT, WIDTH, seed=seed)
        gpu.encoder.write_to_texture(target, texels)
    for seed, readback in enumerate([gpu.encoder.read_texture(target) for target in targets]):
        expect(readback, noise(RGBA8, HEIGHT, WIDTH, seed=seed))


@pytest.mark.parametrize("format", [GpuFormat.RGBA8_SNORM, GpuFormat.RG16_SINT], ids=lambda each: each.name)
def test_signed_texels_are_copied_to_a_buffer(gpu: Harness, format: GpuFormat) -> None:
    texels, buffer = noise(format, HEIGHT, WIDTH), gpu.buffer(b"\xee" * 128, COPIED)
    gpu.encoder.copy_texture_to_buffer(gpu.texture(texels, format), buffer.slice(8), region=HIGH)
    expected = (b"\xee" * 8 + texels[window(HIGH)].tobytes()).ljust(128, b"\xee")
    expect(gpu.encoder.read_buffer(buffer), list(expected))


@pytest.mark.parametrize("direction", ["into the texture", "out of the texture"])
def test_rows_that_need_no_padding_are_copied(gpu: Harness, direction: str) -> None:
    """Rows of 256 bytes suit every driver as they are, so a backend may take another path for them."""
    texels, region = noise(RGBA8, 5, 67), Rect(2, 1, 64, 3)
    texture, patch = gpu.texture(texels), noise(RGBA8, region.height, region.width, seed=1)
    rows = gpu.buffer(bytes(4) + patch.tobytes(), COPIED).slice(4)
    if direction == "into the texture":
        gpu.encoder.copy_buffer_to_texture(rows, texture, region=region)
        texels[window(region)] = patch
    else:
        gpu.encoder.copy_texture_to_buffer(texture, rows, region=region)
    gpu.expect(texture, texels)
    expect(gpu.encoder.read_buffer(rows).reshape(patch.shape), texels[window(region)])
