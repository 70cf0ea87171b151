"""Reading textures in shaders: formats, the 32 samplers, mip levels, views and cubes."""

from itertools import product
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from pearl.api import AddressMode, FilterMode, GpuFormat, GpuSampler, GpuTexture, ViewLike
from pearl.conformance import Harness
from pearl.conformance.drawing import (
    BLUE,
    COVER,
    GREEN,
    LOW,
    PAINT_FRAGMENT,
    PATCHES,
    RED,
    SAMPLER,
    WHITE,
    as_shader_reads,
    centres,
    cover,
    cover_pipeline,
    glsl_prefix,
    noise,
    picture,
    widest,
)
from pearl.conformance.harness import HEIGHT, WIDTH

RGBA8 = GpuFormat.RGBA8_UNORM
NEAREST, LINEAR = FilterMode.NEAREST, FilterMode.LINEAR
LEVEL_COLORS = (RED, GREEN, BLUE, WHITE)
IMAGE = "uniform sampler2D Image;"
PAIR = "uniform sampler2D Left; uniform sampler2D Right;"


def sampled(
    gpu: Harness,
    expression: str,
    view: ViewLike,
    sampler: GpuSampler,
    declarations: str = IMAGE,
    format: GpuFormat = RGBA8,
) -> GpuTexture:
    """A target covered with an expression that reads `Image`."""
    target = gpu.target(format)
    pipeline = cover_pipeline(gpu, expression, declarations, {"Image": SAMPLER}, format)
    cover(gpu, target, pipeline, Image=(view, sampler))
    return target


def flat_levels(gpu: Harness) -> GpuTexture:
    """An 8×8 texture whose four levels are each of one colour."""
    return gpu.texture(
        [np.full((8 >> n, 8 >> n, 4), color, np.uint8) for n, color in enumerate(LEVEL_COLORS)]
    )


def filtered(
    texels: NDArray[Any], uv: NDArray[np.float64], modes: tuple[AddressMode, AddressMode], filter: FilterMode
) -> NDArray[np.float64]:
    """What a sampler reads from one level, by the formulas that OpenGL and Vulkan share."""
    size = np.array(texels.shape[1::-1])
    repeats = [mode is AddressMode.REPEAT for mode in modes]
    place = uv * size - 0.5 if filter is LINEAR else np.floor(uv * size)
    result = np.zeros((*uv.shape[:2], 4))
    for step in product((0, 1), repeat=2):
        cell = np.floor(place).astype(int) + step
        weight = (1 - np.abs(place - cell)).prod(axis=2, keepdims=True)
        cell = np.where(repeats, cell % size, cell.clip(0, size - 1))
        result += weight * texels[cell[..., 1], cell[..., 0]]
    return result


@pytest.mark.parametrize(
    "format",
    [each for each in GpuFormat if each.is_texture_format and not (each.is_depth or each.feature)],
    ids=lambda each: each.name,
)
def test_every_format_is_sampled(gpu: Harness, format: GpuFormat) -> None:
    texels = noise(format, HEIGHT, WIDTH)
    expression = "texture(Image, gl_FragCoord.xy / vec2(textureSize(Image, 0)))"
    declaration = f"uniform {glsl_prefix(format)}sampler2D Image;"
    target = sampled(gpu, expression, gpu.texture(texels, format), gpu.sampler(), declaration, widest(format))
    gpu.expect(target, as_shader_reads(texels, format), 1e-4)


@pytest.mark.parametrize(
    "expression", ["texelFetch(Image, texel, 0)", "texture(Image, gl_FragCoord.xy / vec2(13, 7))"]
)
def test_depth_is_sampled_as_red(gpu: Harness, expression: str) -> None:
    depth = gpu.target(GpuFormat.D32_FLOAT)
    gpu.encoder.clear_depth_texture(depth, 0.2)
    gpu.encoder.clear_depth_texture(depth, 0.6, LOW)
    target = sampled(gpu, f"{expression}.rrrr", depth, gpu.sampler())
    gpu.expect(target, picture((LOW, [153] * 4), background=[51] * 4))


@pytest.mark.parametrize("mipmaps", [False, True], ids=["one level", "mipmaps"])
@pytest.mark.parametrize(
    "filters", list(product(FilterMode, repeat=2)), ids=lambda pair: f"{pair[0].name}-{pair[1].name}"
)
@pytest.mark.parametrize(
    "modes",
    list(product((AddressMode.REPEAT, AddressMode.CLAMP_TO_EDGE), repeat=2)),
    ids=lambda pair: f"{pair[0].name}-{pair[1].name}",
)
def test_the_32_samplers(
    gpu: Harness,
    modes: tuple[AddressMode, AddressMode],
    filters: tuple[FilterMode, FilterMode],
    mipmaps: bool,
) -> None:
    levels = [noise(RGBA8, 4, 8), noise(RGBA8, 2, 4, seed=1)]
    sampler = gpu.own(gpu.device.create_sampler(*modes, *filters, mipmaps=mipmaps))
    # Odd columns are minified and even ones magnified. The steps keep well clear of texel edges.
    expression = (
        "textureLod(Image, gl_FragCoord.xy * vec2(3, 6) / 16.0 - vec2(0.5, 1), texel.x % 2 == 1 ? 1.0 : -1.0)"
    )
    uv = centres() * (3, 6) / 16 - (0.5, 1)
    expected = filtered(levels[0], uv, modes, filters[1])
    expected[:, 1::2] = filtered(levels[mipmaps], uv, modes, filters[0])[:, 1::2]
    gpu.expect(sampled(gpu, expression, gpu.texture(levels), sampler), expected, 2)


@pytest.mark.parametrize("level", range(4))
def test_the_level_follows_the_derivatives(gpu: Harness, level: int) -> None:
    expression = f"texture(Image, gl_FragCoord.xy * {2**level / 8})"
    gpu.expect(sampled(gpu, expression, flat_levels(gpu), gpu.sampler(mipmaps=True)), LEVEL_COLORS[level], 1)


def test_mipmaps_blend_two_levels(gpu: Harness) -> None:
    target = sampled(gpu, "textureLod(Image, vec2(0.5), 1.5)", flat_levels(gpu), gpu.sampler(mipmaps=True))
    gpu.expect(target, np.mean([GREEN, BLUE], axis=0), 2)


@pytest.mark.parametrize("levels", [1, 2])
def test_a_short_chain_of_levels_is_complete(gpu: Harness, levels: int) -> None:
    texture = gpu.texture([np.full((8 >> n, 8 >> n, 4), LEVEL_COLORS[n], np.uint8) for n in range(levels)])
    target = sampled(gpu, "textureLod(Image, vec2(0.5), 9.0)", texture, gpu.sampler(mipmaps=True))
    gpu.expect(target, LEVEL_COLORS[levels - 1])


@pytest.mark.parametrize(("base", "count"), [(0, 1), (1, 1), (1, 2), (2, 2), (3, 1)])
def test_a_view_bounds_the_levels(gpu: Harness, base: int, count: int) -> None:
    view = gpu.own(gpu.device.create_texture_view(flat_levels(gpu), base, count))
    target = sampled(gpu, "textureLod(Image, vec2(0.5), float(texel.x))", view, gpu.sampler(mipmaps=True))
    gpu.expect(target, [LEVEL_COLORS[base + min(x, count - 1)] for x in range(WIDTH)])


def test_fetch_and_size_count_levels_from_the_view(gpu: Harness) -> None:
    view = gpu.own(gpu.device.create_texture_view(flat_levels(gpu), 1))
    sizes = "vec2(textureSize(Image, 0).x, textureSize(Image, 2).y)"
    expression = f"vec4(texelFetch(Image, ivec2(1), 1).rg, {sizes} / 255)"
    gpu.expect(sampled(gpu, expression, view, gpu.sampler(mipmaps=True)), (*BLUE[:2], 4, 1))


def test_two_views_of_one_texture_in_a_draw(gpu: Harness) -> None:
    texture, sampler, target = flat_levels(gpu), gpu.sampler(), gpu.target()
    left, right = (gpu.own(gpu.device.create_texture_view(texture, base, 1)) for base in (2, 1))
    expression = "vec4(texture(Left, vec2(0.5)).rg, texture(Right, vec2(0.5)).ba)"
    pipeline = cover_pipeline(gpu, expression, PAIR, {"Left": SAMPLER, "Right": SAMPLER})
    cover(gpu, target, pipeline, Left=(left, sampler), Right=(right, sampler))
    gpu.expect(target, BLUE[:2] + GREEN[2:])


def test_one_level_is_sampled_while_the_next_is_drawn(gpu: Harness) -> None:
    texture, sampler = gpu.target(size=(8, 8), mip_levels=4), gpu.sampler()
    views = [gpu.own(gpu.device.create_texture_view(texture, level, 1)) for level in range(4)]
    pipeline = cover_pipeline(gpu, "texelFetch(Image, texel * 2, 0).gbar", IMAGE, {"Image": SAMPLER})
    texels = noise(RGBA8, 8, 8)
    gpu.encoder.write_to_texture(texture, texels)
    for level in range(1, 4):
        cover(gpu, views[level], pipeline, Image=(views[level - 1], sampler))
    for level in range(4):
        gpu.expect(texture, np.roll(texels[:: 1 << level, :: 1 << level], -level, axis=2), mip_level=level)


def test_a_view_sees_later_writes(gpu: Harness) -> None:
    texture = flat_levels(gpu)
    view = gpu.own(gpu.device.create_texture_view(texture, 3))
    before = sampled(gpu, "texture(Image, vec2(0.5))", view, gpu.sampler())
    gpu.encoder.write_to_texture(texture, bytes(RED), mip_level=3)
    gpu.expect(sampled(gpu, "texture(Image, vec2(0.5))", view, gpu.sampler()), RED)
    gpu.expect(before, WHITE)


def test_one_texture_with_two_samplers_in_a_draw(gpu: Harness) -> None:
    texture, target = gpu.texture(np.array([[RED, GREEN]], np.uint8)), gpu.target()
    # Samplers are also passed to a function, which a backend that splits them must follow.
    declarations = PAIR + "vec4 beyond(sampler2D image) { return texture(image, vec2(1.25, 0.5)); }"
    expression = "vec4(beyond(Left).rg, beyond(Right).ba)"
    pipeline = cover_pipeline(gpu, expression, declarations, {"Left": SAMPLER, "Right": SAMPLER})
    repeating = gpu.sampler(address_u=AddressMode.REPEAT)
    cover(gpu, target, pipeline, Left=(texture, repeating), Right=(texture, gpu.sampler()))
    gpu.expect(target, RED[:2] + GREEN[2:])


@pytest.mark.parametrize("changed", ["texture", "sampler"])
def test_a_binding_changes_between_draws(gpu: Harness, changed: str) -> None:
    target, clamping = gpu.target(), gpu.sampler()
    if changed == "texture":
        pairs = [(gpu.texture(np.array([[color]], np.uint8)), clamping) for _, color in PATCHES]
    else:
        texture = gpu.texture(np.array([[WHITE, BLUE], [GREEN, RED]], np.uint8))
        samplers = (
            clamping,
            gpu.sampler(address_u=AddressMode.REPEAT),
            gpu.sampler(address_v=AddressMode.REPEAT),
        )
        pairs = [(texture, sampler) for sampler in samplers]
    with gpu.encoder.render_pass("bindings", target) as render_pass:
        render_pass.set_pipeline(cover_pipeline(gpu, "texture(Image, vec2(1.25))", IMAGE, {"Image": SAMPLER}))
        for (rect, _), pair in zip(PATCHES, pairs, strict=True):
            render_pass.set_uniform("Image", *pair)
            render_pass.enable_scissor(*rect)
            render_pass.draw(3)
    gpu.expect(target, picture(*PATCHES))


def test_the_vertex_stage_samples(gpu: Harness) -> None:
    vertex = f"""{IMAGE}
    layout(location = 0) flat out vec4 color;
    void main() {{ {COVER} color = texture(Image, vec2(0.75, 0.5)); }}"""
    target, texture = gpu.target(), gpu.texture(np.array([[RED, GREEN]], np.uint8))
    cover(
        gpu, target, gpu.pipeline(vertex, PAINT_FRAGMENT, {"Image": SAMPLER}), Image=(texture, gpu.sampler())
    )
    gpu.expect(target, GREEN)


@pytest.mark.parametrize(
    "format",
    [
        GpuFormat.RGBA16_FLOAT,
        pytest.param(GpuFormat.RGBA32_FLOAT, marks=pytest.mark.requires("float32_filterable")),
    ],
    ids=lambda each: each.name,
)
def test_float_textures_are_filtered(gpu: Harness, format: GpuFormat) -> None:
    texture = gpu.texture(np.array([[(-8, 0, 100, 1), (8, 2, 300, 1)]], format.dtype), format)
    sampler = gpu.sampler(min_filter=LINEAR, mag_filter=LINEAR)
    target = sampled(gpu, "texture(Image, vec2(0.375, 0.5))", texture, sampler, format=GpuFormat.RGBA32_FLOAT)
    gpu.expect(target, (-4, 0.5, 150, 1), 0.01)


def test_the_declared_anisotropy_keeps_a_flat_colour(gpu: Harness) -> None:
    most = gpu.device.info.limits.max_anisotropy
    sampler = gpu.sampler(min_filter=LINEAR, mag_filter=LINEAR, mipmaps=True, max_anisotropy=most)
    texture = gpu.texture([np.full((8 >> n, 8 >> n, 4), GREEN, np.uint8) for n in range(4)])
    gpu.expect(sampled(gpu, "texture(Image, gl_FragCoord.xy * vec2(0.5, 0.1))", texture, sampler), GREEN, 1)


@pytest.mark.parametrize(
    ("face", "direction"),
    list(enumerate(["1, -t, -s", "-1, -t, s", "s, 1, t", "s, -1, -t", "s, -t, 1", "-s, -t, -1"])),
    ids=["+x", "-x", "+y", "-y", "+z", "-z"],
)
def test_cube_faces_have_the_standard_order_and_axes(gpu: Harness, face: int, direction: str) -> None:
    faces = noise(RGBA8, 6, 2, 2)
    declarations = f"uniform samplerCube Image; vec3 toward(float s, float t) {{ return vec3({direction}); }}"
    expression = "textureLod(Image, toward(texel.x % 2 - 0.5, texel.y % 2 - 0.5), 0.0)"
    target = sampled(gpu, expression, gpu.texture(faces), gpu.sampler(), declarations)
    gpu.expect(target, np.tile(faces[face], (4, 7, 1))[:HEIGHT, :WIDTH])


def test_cubes_are_filtered_across_their_seams(gpu: Harness) -> None:
    faces = np.zeros((6, 4, 4, 4), np.uint8)
    faces[0], faces[4] = RED, BLUE
    sampler = gpu.sampler(min_filter=LINEAR, mag_filter=LINEAR)
    target = sampled(
        gpu, "texture(Image, vec3(1, 0, 1))", gpu.texture(faces), sampler, "uniform samplerCube Image;"
    )
    gpu.expect(target, np.mean([RED, BLUE], axis=0), 2)


def test_a_view_of_a_cube_starts_at_its_base_level(gpu: Harness) -> None:
    cube = gpu.texture(
        [np.full((6, side, side, 4), color, np.uint8) for side, color in [(2, RED), (1, BLUE)]]
    )
    view, declarations = gpu.own(gpu.device.create_texture_view(cube, 1)), "uniform samplerCube Image;"
    gpu.expect(sampled(gpu, "texture(Image, vec3(0, 0, 1))", view, gpu.sampler(), declarations), BLUE)


@pytest.mark.parametrize("by", ["nothing", "a clear", "a texture", "a buffer"])
def test_a_view_that_was_sampled_follows_its_texture(gpu: Harness, by: str) -> None:
    texture, green = gpu.target(size=(2, 2), mip_levels=2), np.array([[GREEN]], np.uint8)
    view, sampler = gpu.own(gpu.device.create_texture_view(texture, 1)), gpu.sampler()
    gpu.encoder.write_to_texture(texture, bytes(RED), mip_level=1)
    before = sampled(gpu, "texture(Image, vec2(0.5))", view, sampler)
    if by == "a clear":
        gpu.encoder.clear_color_texture(view, np.divide(GREEN, 255).tolist())
    elif by == "a texture":
        gpu.encoder.copy_texture_to_texture(gpu.texture(green), texture, destination_mip_level=1)
    elif by == "a buffer":
        gpu.encoder.copy_buffer_to_texture(gpu.buffer(green), texture, mip_level=1)
    gpu.expect(sampled(gpu, "texture(Image, vec2(0.5))", view, sampler), RED if by == "nothing" else GREEN)
    gpu.expect(before, RED)
