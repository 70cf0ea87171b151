"""2D arrays and 3D textures, views of one layer or face, and mirrored addressing."""

from typing import Any

import numpy as np
import pytest

from pearl.api import (
    AddressMode,
    DepthStencilState,
    FilterMode,
    GpuFormat,
    GpuTexture,
    TextureUsage,
)
from pearl.conformance import Harness
from pearl.conformance.cases.sampling import sampled
from pearl.conformance.comparison import expect
from pearl.conformance.drawing import (
    COVER_VERTEX,
    LOW,
    NOTHING,
    PATCHES,
    SAMPLER,
    WHITE,
    centres,
    cover,
    cover_pipeline,
    noise,
    paint,
    picture,
    triangles,
    unit,
)
from pearl.conformance.harness import HEIGHT, SAMPLED, WIDTH

RGBA8, DEPTH = GpuFormat.RGBA8_UNORM, GpuFormat.D32_FLOAT
DRAWN = SAMPLED | TextureUsage.RENDER_ATTACHMENT
CUBE = DRAWN | TextureUsage.CUBEMAP_COMPATIBLE
arrays, volumes = pytest.mark.requires("texture_arrays"), pytest.mark.requires("texture_3d")
layer_views = pytest.mark.requires("layer_views")
each_shape = pytest.mark.parametrize(
    "shape", [pytest.param("layers", marks=arrays), pytest.param("depth", marks=volumes)]
)


def stack(gpu: Harness, shape: str, count: int, format: GpuFormat = RGBA8, **options: Any) -> GpuTexture:
    """An array or a volume."""
    options[shape] = count
    return gpu.shaped(format, **options)


@each_shape
@pytest.mark.parametrize("format", [RGBA8, GpuFormat.RG8_SNORM], ids=lambda each: each.name)
def test_each_layer_is_written_copied_and_read_alone(gpu: Harness, shape: str, format: GpuFormat) -> None:
    texels, patch = noise(format, 4, HEIGHT, WIDTH), noise(format, LOW.height, LOW.width, seed=1)
    texture = stack(gpu, shape, 4, format, data=texels)
    gpu.encoder.write_to_texture(texture, patch, layer=1, region=LOW)
    gpu.encoder.copy_buffer_to_texture(gpu.buffer(patch), texture, layer=2, region=LOW)
    flat = gpu.target(format)
    gpu.encoder.copy_texture_to_texture(texture, flat, source_layer=1)
    gpu.encoder.copy_texture_to_texture(flat, texture, destination_layer=3)
    texels[1:3, :2, 1:4] = patch
    for layer, source in enumerate((0, 1, 2, 1)):
        expect(gpu.encoder.read_texture(texture, layer=layer), texels[source])


@each_shape
def test_new_layers_are_zeroed(gpu: Harness, shape: str) -> None:
    gpu.expect(stack(gpu, shape, 4, mip_levels=2), NOTHING, mip_level=1, face=1)


@arrays
@pytest.mark.parametrize("count", [1, 3])
def test_an_array_is_sampled_at_the_nearest_layer(gpu: Harness, count: int) -> None:
    texels = noise(RGBA8, count, HEIGHT, WIDTH)
    expression = "texture(Image, vec3(gl_FragCoord.xy / vec2(13, 7), texel.x % 4 + 0.1 * texel.y - 0.3))"
    texture, sampler = gpu.shaped(layers=count, data=texels), gpu.sampler(mag_filter=FilterMode.LINEAR)
    target = sampled(gpu, expression, texture, sampler, "uniform sampler2DArray Image;")
    rows, columns = np.indices((HEIGHT, WIDTH))
    gpu.expect(target, texels[np.minimum(columns % 4, count - 1), rows, columns], 2)


@arrays
def test_a_texel_is_fetched_from_an_array_by_a_shader_with_no_ivec2(gpu: Harness) -> None:
    texels, target = noise(RGBA8, 3, HEIGHT, WIDTH), gpu.target()
    fragment = """uniform sampler2DArray Image; layout(location = 0) out vec4 color;
        void main() { color = texelFetch(Image, ivec3(gl_FragCoord.xy, 2), 0); }"""
    image = gpu.shaped(layers=3, data=texels), gpu.sampler()
    cover(gpu, target, gpu.pipeline(COVER_VERTEX, fragment, {"Image": SAMPLER}), Image=image)
    gpu.expect(target, texels[2])


@volumes
@pytest.mark.parametrize(
    ("mode", "slices"), [(AddressMode.CLAMP_TO_EDGE, [3, 3]), (AddressMode.REPEAT, [0, 1])]
)
def test_a_volume_blends_its_slices_and_addresses_the_third_axis(
    gpu: Harness, mode: AddressMode, slices: list[int]
) -> None:
    texels, linear = noise(RGBA8, 4, HEIGHT, WIDTH), FilterMode.LINEAR
    sampler = gpu.sampler(min_filter=linear, mag_filter=linear, address_w=mode)
    expression = "texture(Image, vec3(gl_FragCoord.xy / vec2(13, 7), texel.x < 6 ? 0.5 : 1.25))"
    target = sampled(gpu, expression, gpu.shaped(depth=4, data=texels), sampler, "uniform sampler3D Image;")
    gpu.expect(target, np.hstack([texels[1:3].mean(axis=0)[:, :6], texels[slices].mean(axis=0)[:, 6:]]), 2)


@each_shape
def test_a_view_of_a_later_level_keeps_the_shape(gpu: Harness, shape: str) -> None:
    levels = [
        noise(RGBA8, 4, 2 * HEIGHT, 2 * WIDTH),
        noise(RGBA8, 4 if shape == "layers" else 2, HEIGHT, WIDTH, seed=1),
    ]
    view = gpu.view(
        stack(gpu, shape, 4, size=(2 * WIDTH, 2 * HEIGHT), mip_levels=2, data=levels), base_mip_level=1
    )
    declaration = f"uniform sampler{'2DArray' if shape == 'layers' else '3D'} Image;"
    gpu.expect(
        sampled(gpu, "texelFetch(Image, ivec3(texel, 1), 0)", view, gpu.sampler(), declaration), levels[1][1]
    )


@arrays
@layer_views
def test_one_pass_draws_into_layers_of_colour_and_depth(gpu: Harness) -> None:
    colors, depths = gpu.shaped(usage=DRAWN, layers=3), gpu.shaped(DEPTH, DRAWN, layers=2)
    color, depth = gpu.view(colors, layer=2), gpu.view(depths, layer=1)
    with gpu.encoder.render_pass("layer", color, depth, clear_color=unit(WHITE)) as render_pass:
        paint(gpu, render_pass, triangles(*PATCHES), depth_stencil=DepthStencilState())
    gpu.expect(colors, picture(*PATCHES, background=WHITE), face=2)
    gpu.expect(depths, picture(*((rect, [0.5]) for rect, _ in PATCHES), background=[0]), 1e-6, face=1)
    gpu.expect(colors, NOTHING, face=0)
    gpu.expect(depths, 0, face=0)


@arrays
@layer_views
def test_one_layer_is_sampled_while_another_is_drawn_into(gpu: Harness) -> None:
    texels = noise(RGBA8, 3, HEIGHT, WIDTH)
    texture = gpu.shaped(usage=DRAWN, layers=3, data=texels)
    pipeline = cover_pipeline(
        gpu, "texelFetch(Image, texel, 0)", "uniform sampler2D Image;", {"Image": SAMPLER}
    )
    cover(gpu, gpu.view(texture, layer=0), pipeline, Image=(gpu.view(texture, layer=2), gpu.sampler()))
    gpu.expect(texture, texels[2])


@layer_views
@pytest.mark.parametrize("format", [RGBA8, DEPTH], ids=lambda each: each.name)
def test_a_cube_is_drawn_into_face_by_face_and_then_sampled(gpu: Harness, format: GpuFormat) -> None:
    cube = gpu.shaped(format, CUBE, (4, 4))
    for face in range(6):
        view, value = gpu.view(cube, face=face), (face + 1) * 40 / 255
        if format.is_depth:
            gpu.encoder.clear_depth_texture(view, value)
        else:
            cover(gpu, view, cover_pipeline(gpu, f"vec4({value})"))
    expression = "texture(Image, mat3(texel.x % 2 == 0 ? 1.0 : -1.0)[texel.x / 2 % 3]).rrrr"
    target = sampled(gpu, expression, cube, gpu.sampler(), "uniform samplerCube Image;")
    gpu.expect(target, ((np.arange(WIDTH) % 6 + 1) * 40)[:, np.newaxis], 1)


@pytest.mark.requires("mirrored_addressing")
@pytest.mark.parametrize("axis", [0, 1], ids=["u", "v"])
def test_every_other_repeat_is_mirrored(gpu: Harness, axis: int) -> None:
    texels, sides = noise(RGBA8, 2, 4), np.array([4, 2])
    modes = {f"address_{name}": AddressMode.REPEAT for name in "uv"} | {
        f"address_{'uv'[axis]}": AddressMode.MIRRORED_REPEAT
    }
    expression = "texture(Image, (gl_FragCoord.xy - 3.0) / vec2(4, 2))"
    turns, cells = np.divmod(centres().astype(int) - 3, sides)
    cells[..., axis] = np.where(turns % 2, sides - 1 - cells, cells)[..., axis]
    target = sampled(gpu, expression, gpu.texture(texels), gpu.sampler(**modes))
    gpu.expect(target, texels[cells[..., 1], cells[..., 0]])
