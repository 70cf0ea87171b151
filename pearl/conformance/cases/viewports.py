"""The viewport."""

import pytest

from pearl.api import (
    Rect,
)
from pearl.conformance import Harness
from pearl.conformance.drawing import (
    BLUE,
    HIGH,
    LOW,
    MIDDLE,
    RED,
    WHOLE,
    centres,
    cover,
    cover_pipeline,
    paint,
    picture,
    tint,
    tint_pipeline,
    triangles,
    vertices,
)
from pearl.conformance.harness import HEIGHT

pytestmark = pytest.mark.requires("viewport")


def test_clip_space_fills_the_viewport_the_right_way_up(gpu: Harness) -> None:
    target = gpu.target()
    with gpu.encoder.render_pass("viewports", target) as render_pass:
        render_pass.set_viewport(*MIDDLE)
        # The lower left quarter of clip space.
        paint(gpu, render_pass, vertices([(6.5, 3.5), (-30, 3.5), (6.5, -30)], RED))
        render_pass.set_viewport(*HIGH)
        paint(gpu, render_pass, triangles((WHOLE, BLUE)))
    gpu.expect(target, picture((Rect(5, 1, 1, 2), RED), (HIGH, BLUE)))


def test_it_clips_and_leaves_frag_coord_and_the_scissor_alone(gpu: Harness) -> None:
    target = gpu.target()
    with gpu.encoder.render_pass("clipped", target) as render_pass:
        render_pass.set_viewport(*HIGH)
        render_pass.enable_scissor(0, 0, 10, HEIGHT)
        render_pass.set_pipeline(cover_pipeline(gpu, "vec4(texel, 0, 0) / 255.0"))
        render_pass.draw(3)
    expected = picture()
    expected[4:, 8:10, :2] = centres()[4:, 8:10] - 0.5
    gpu.expect(target, expected)


def test_the_next_pass_starts_with_the_whole_target(gpu: Harness) -> None:
    target = gpu.target()
    with gpu.encoder.render_pass("small", target) as render_pass:
        render_pass.set_viewport(*LOW)
    cover(gpu, target, tint_pipeline(gpu), Tint=gpu.buffer(tint(RED)))
    gpu.expect(target, RED)
