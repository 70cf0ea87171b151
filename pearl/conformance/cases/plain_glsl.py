"""`compile_glsl` and loose uniforms. They ask nothing new of a backend, but use it in ways of their own."""

from typing import Any

import numpy as np
import pytest

from pearl.api import ColorTargetState, CompiledRenderPipeline, GpuFormat
from pearl.api.rules import Rule
from pearl.conformance import Harness
from pearl.conformance.drawing import centres
from pearl.conformance.harness import HEIGHT, WIDTH
from pearl.conformance.rule_case import breaks

FLOATS = GpuFormat.RGBA32_FLOAT
COVER = "gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, -0.5, 1.0);"


def plain(gpu: Harness, fragment: str, vertex: str = f"void main() {{ {COVER} }}") -> CompiledRenderPipeline:
    fragment = f"out vec4 color; {fragment}"
    return gpu.own(gpu.device.compile_glsl(vertex, fragment, color_targets=[ColorTargetState(FLOATS)]))


def expect_color(gpu: Harness, pipeline: CompiledRenderPipeline, color: Any, values: dict[str, Any]) -> None:
    target = gpu.target(FLOATS)
    with gpu.encoder.render_pass("plain", target) as drawing:
        drawing.set_pipeline(pipeline)
        for name, value in values.items():
            drawing.set_uniform(name, value)
        drawing.draw(3)
    gpu.expect(target, np.broadcast_to(color, (HEIGHT, WIDTH, 4)), 1e-5)


def test_clip_depth_is_opengls(gpu: Harness) -> None:
    expect_color(gpu, plain(gpu, "void main() { color = vec4(gl_FragCoord.z); }"), 0.25, {})


def test_both_stages_share_a_loose_uniform_and_a_block_of_varyings(gpu: Harness) -> None:
    vertex = f"""uniform float scale = 3.0; out Data {{ flat int whole; vec2 pair; }} data;
        void main() {{ {COVER} data.whole = int(scale); data.pair = vec2(scale, 1); }}"""
    fragment = """uniform float scale; in Data { flat int whole; vec2 pair; };
        void main() { color = vec4(whole, pair, 1) * scale; }"""
    pipeline = plain(gpu, fragment, vertex)
    expect_color(gpu, pipeline, [9, 9, 3, 3], {})
    expect_color(gpu, pipeline, [4, 4, 2, 2], {"scale": 2})


def test_each_draw_keeps_the_value_that_it_was_made_with(gpu: Harness) -> None:
    # The block is large, so that the draws outgrow one buffer.
    fragment = """uniform vec2 place; uniform vec4 ballast[900];
        void main() { color = vec4(place, ballast[899].xy); }"""
    target, places = gpu.target(FLOATS), centres()
    with gpu.encoder.render_pass("plain", target) as drawing:
        drawing.set_uniform("ballast[899]", (7, 8, 0, 0))
        drawing.set_pipeline(plain(gpu, fragment))
        for x, y in places.reshape(-1, 2).tolist():
            drawing.enable_scissor(int(x), int(y), 1, 1)
            drawing.set_uniform("place", (-1.0, -1.0))
            drawing.set_uniform("place", (x, y))
            drawing.draw(3)
    gpu.expect(target, np.dstack([places, np.broadcast_to((7, 8), places.shape)]))


@pytest.mark.parametrize(
    ("declaration", "value", "read", "expected"),
    [
        ("mat2 m", [(1, 2), (3, 4)], "m[0], m[1]", [1, 2, 3, 4]),
        ("mat3 m", np.arange(9).reshape(3, 3), "m[2], m[0][1]", [6, 7, 8, 1]),
        ("ivec2 m[2]", [-1, 2, -3, 4], "m[0], m[1]", [-1, 2, -3, 4]),
        ("bvec4 m", (True, False, 0, 5), "m", [1, 0, 0, 1]),
    ],
    ids=["mat2", "mat3", "array", "bool"],
)
def test_loose_uniforms_of_each_layout(
    gpu: Harness, declaration: str, value: Any, read: str, expected: Any
) -> None:
    pipeline = plain(gpu, f"uniform {declaration}; void main() {{ color = vec4({read}); }}")
    expect_color(gpu, pipeline, expected, {"m": value})


TINTED = "uniform vec3 tint; void main() { color = vec4(tint, 1); }"


@breaks(Rule.UNIFORM_VALUE, '"tint" is a vec3', "[1, 1, 1, 1]")
def test_a_loose_uniform_takes_as_many_numbers_as_it_holds(gpu: Harness, broken: bool) -> None:
    expect_color(gpu, plain(gpu, TINTED), 1, {"tint": [1] * (3 + broken)})


@breaks(Rule.UNIFORM_NAME, '"tints"', "'tint'")
def test_a_slip_in_a_loose_uniforms_name_is_noticed(gpu: Harness, broken: bool) -> None:
    expect_color(gpu, plain(gpu, TINTED), 1, {"tints" if broken else "tint": (1, 1, 1), "for_later": 2})
