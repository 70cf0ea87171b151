"""The coordinate contract: row order, winding, built-in values, scissor and render area."""

import numpy as np
import pytest

from pearl.api import ColorTargetState, GpuFormat, PrimitiveTopology, Rect
from pearl.conformance import Harness, expect
from pearl.conformance.drawing import (
    BLUE,
    GREEN,
    HIGH,
    LOW,
    MIDDLE,
    NOTHING,
    PATCHES,
    RED,
    SAMPLER,
    WHITE,
    WHOLE,
    centres,
    cover,
    cover_pipeline,
    noise,
    paint,
    paint_pipeline,
    painted,
    picture,
    triangles,
    vertices,
    window,
)
from pearl.conformance.harness import HEIGHT, WIDTH

FLOATS = GpuFormat.RGBA32_FLOAT
# Passes on the clip position of a triangle that covers the target, as a texture coordinate.
UV_VERTEX = """
layout(location = 0) out vec2 uv;
void main() {
    uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.5, 1.0);
}
"""
UV_FRAGMENT = "layout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 result;\n"


def test_clip_y_of_minus_one_is_row_zero(gpu: Harness) -> None:
    gpu.expect(painted(gpu, triangles(*PATCHES)), picture(*PATCHES))


@pytest.mark.parametrize("size", [(1, 1), (13, 7), (3, 65), (257, 2)], ids=str)
def test_frag_coord_counts_from_row_zero(gpu: Harness, size: tuple[int, int]) -> None:
    target = gpu.target(FLOATS, size)
    cover(gpu, target, cover_pipeline(gpu, "gl_FragCoord", format=FLOATS))
    gpu.expect(target, np.dstack([centres(*size), np.full((*size[::-1], 2), (0.5, 1.0))]), 1e-5)


def test_derivatives_grow_with_column_and_row(gpu: Harness) -> None:
    target = gpu.target(FLOATS)
    main = "void main() { result = vec4(dFdx(uv.x), dFdy(uv.y), dFdx(uv.y), dFdy(gl_FragCoord.y)); }"
    cover(gpu, target, gpu.pipeline(UV_VERTEX, UV_FRAGMENT + main, color_targets=[ColorTargetState(FLOATS)]))
    gpu.expect(target, (1 / WIDTH, 1 / HEIGHT, 0, 1), 1e-4)


@pytest.mark.parametrize("drawn", [False, True], ids=["uploaded", "drawn"])
@pytest.mark.stage("bindings")
def test_texture_v_of_zero_is_row_zero(gpu: Harness, drawn: bool) -> None:
    texels = picture(*PATCHES).astype(np.uint8)
    source, target = painted(gpu, triangles(*PATCHES)) if drawn else gpu.texture(texels), gpu.target()
    main = "uniform sampler2D Image; void main() { result = texture(Image, uv); }"
    pipeline = gpu.pipeline(UV_VERTEX, UV_FRAGMENT + main, {"Image": SAMPLER})
    cover(gpu, target, pipeline, Image=(source, gpu.sampler()))
    gpu.expect(target, texels)


@pytest.mark.parametrize("cull", [True, False], ids=["culling", "not culling"])
def test_counter_clockwise_is_front(gpu: Harness, cull: bool) -> None:
    records = np.concatenate([triangles((LOW, RED)), triangles((HIGH, RED))[::-1]])
    fragment = "layout(location = 0) out vec4 result; void main() { result = vec4(gl_FrontFacing, 0, 1, 1); }"
    expected = picture((LOW, (255, 0, 255, 255)), (HIGH, NOTHING if cull else (0, 0, 255, 255)))
    gpu.expect(painted(gpu, records, fragment=fragment, cull=cull), expected)


@pytest.mark.parametrize("first", range(3))
def test_the_first_vertex_gives_flat_values(gpu: Harness, first: int) -> None:
    records = np.roll(vertices([(0, 0), (2 * WIDTH, 0), (0, 2 * HEIGHT)], [RED, GREEN, BLUE]), -first)
    gpu.expect(painted(gpu, records), (RED, GREEN, BLUE)[first])


@pytest.mark.stage("geometry")
def test_the_first_vertex_of_a_line_gives_flat_values(gpu: Harness) -> None:
    line = vertices([(-1, 2.5), (WIDTH + 1, 2.5)], [RED, GREEN])
    target = painted(gpu, line, topology=PrimitiveTopology.DEBUG_LINES)
    gpu.expect(target, picture((Rect(0, 2, WIDTH, 1), RED)))


@pytest.mark.stage("geometry")
def test_varyings_match_by_location_and_follow_perspective(gpu: Harness) -> None:
    vertex = """
    layout(location = 3) out float corrected;
    layout(location = 1) noperspective out float straight;
    void main() {
        vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
        corrected = straight = corner.x;
        gl_Position = vec4(corner * 2.0 - 1.0, 0.5, 1.0) * (1.0 + 3.0 * corner.x);
    }"""
    fragment = """
    layout(location = 1) noperspective in float b;
    layout(location = 3) in float a;
    layout(location = 0) out vec4 result;
    void main() { result = vec4(a, b, gl_FragCoord.w, 0); }"""
    target = gpu.target(FLOATS)
    state = {"color_targets": [ColorTargetState(FLOATS)], "topology": PrimitiveTopology.TRIANGLE_STRIP}
    with gpu.encoder.render_pass("perspective", target) as render_pass:
        render_pass.set_pipeline(gpu.pipeline(vertex, fragment, None, **state))
        render_pass.draw(4)
    across = centres()[..., 0] / WIDTH
    inverse_w = 1 - across + across / 4
    gpu.expect(target, np.dstack([across / 4 / inverse_w, across, inverse_w, 0 * across]), 1e-3)


def test_an_early_return_still_gets_the_contract(gpu: Harness) -> None:
    vertex = """
    void main() {
        gl_Position = vec4(gl_VertexIndex == 1 ? 99.0 : -1.0, gl_VertexIndex == 2 ? -99.0 : -5.0 / 7.0, 0.25, 1.0);
        if (gl_VertexIndex < 3) return;
        gl_Position = vec4(0.0);
    }"""
    fragment = "layout(location = 0) out vec4 result; void main() { result = vec4(gl_FragCoord.z * 0.8); }"
    target = gpu.target()
    cover(gpu, target, gpu.pipeline(vertex, fragment, cull=False))
    gpu.expect(target, picture((Rect(0, 0, WIDTH, 1), (51, 51, 51, 51))))


def test_a_discarded_fragment_leaves_no_mark(gpu: Harness) -> None:
    fragment = """layout(location = 0) out vec4 result;
    void main() { if (gl_FragCoord.y > 2.0) discard; result = vec4(1); }"""
    gpu.expect(
        painted(gpu, triangles((WHOLE, RED)), fragment=fragment), picture((Rect(0, 0, WIDTH, 2), WHITE))
    )


@pytest.mark.parametrize("scissor", [LOW, HIGH, WHOLE, Rect(12, 0, 1, 1), Rect(4, 3, 0, 0)], ids=str)
def test_scissor_counts_from_row_zero(gpu: Harness, scissor: Rect) -> None:
    target = gpu.target()
    with gpu.encoder.render_pass("scissor", target) as render_pass:
        render_pass.enable_scissor(*scissor)
        paint(gpu, render_pass, triangles((WHOLE, RED)))
    gpu.expect(target, picture((scissor, RED)))


def test_scissor_changes_between_draws_and_ends_with_the_pass(gpu: Harness) -> None:
    target, pipeline = gpu.target(), paint_pipeline(gpu)
    buffer = gpu.buffer(triangles((WHOLE, RED), (WHOLE, GREEN), (HIGH, BLUE)))
    for draws in [(0, LOW), (6, MIDDLE)], [(12, None)]:
        with gpu.encoder.render_pass("scissors", target) as render_pass:
            render_pass.set_pipeline(pipeline)
            render_pass.set_vertex_buffer(0, buffer)
            for first, scissor in draws:
                if scissor:
                    render_pass.enable_scissor(*scissor)
                render_pass.draw(6, first_vertex=first)
    gpu.expect(target, picture(*PATCHES))


def test_disabling_the_scissor_gives_back_the_render_area(gpu: Harness) -> None:
    target = gpu.target()
    with gpu.encoder.render_pass("area", target, area=HIGH) as render_pass:
        render_pass.enable_scissor(HIGH.x, HIGH.y, 1, 1)
        render_pass.disable_scissor()
        paint(gpu, render_pass, triangles((WHOLE, RED)))
    gpu.expect(target, picture((HIGH, RED)))


def test_the_render_area_crops_and_does_not_scale(gpu: Harness) -> None:
    target = gpu.target()
    with gpu.encoder.render_pass("area", target, area=Rect(2, 1, 4, 3)) as render_pass:
        paint(gpu, render_pass, triangles(*PATCHES))
    gpu.expect(target, picture((Rect(2, 1, 2, 1), RED), (Rect(5, 1, 1, 3), GREEN)))


def test_the_viewport_follows_each_pass(gpu: Harness) -> None:
    small, large = gpu.target(), gpu.target(size=(2 * WIDTH, 3 * HEIGHT))
    for target in large, small:
        with gpu.encoder.render_pass("viewport", target) as render_pass:
            paint(gpu, render_pass, triangles(*PATCHES))
    gpu.expect(small, picture(*PATCHES))
    gpu.expect(large, picture(*PATCHES).repeat(3, axis=0).repeat(2, axis=1))


@pytest.mark.parametrize("region", [LOW, MIDDLE, HIGH], ids=str)
def test_a_readback_region_counts_from_row_zero(gpu: Harness, region: Rect) -> None:
    texels = noise(GpuFormat.RGBA8_UNORM, HEIGHT, WIDTH)
    expect(gpu.encoder.read_texture(gpu.texture(texels), region=region), texels[window(region)])
