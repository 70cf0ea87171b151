"""The stencil. It cannot be read, so each case draws where it holds a value."""

from typing import Any

import numpy as np
import pytest

from pearl.api import (
    CompareOp,
    DepthStencilState,
    GpuFormat,
    GpuTexture,
    Rect,
    RenderPass,
    StencilFace,
    StencilOp,
    StencilState,
)
from pearl.conformance import Harness
from pearl.conformance.cases.sampling import sampled
from pearl.conformance.cases.shadows import COMPARISONS
from pearl.conformance.drawing import (
    BLUE,
    GREEN,
    HIGH,
    LOW,
    MIDDLE,
    PATCHES,
    RED,
    WHITE,
    WHOLE,
    paint,
    picture,
    triangles,
)

pytestmark = pytest.mark.requires("stencil")
BOTH = GpuFormat.D32_FLOAT_S8_UINT
EQUAL = StencilState(StencilFace(CompareOp.EQUAL))


def stencilled(
    gpu: Harness, render_pass: RenderPass, records: Any, stencil: StencilState, reference: int, **fields: Any
) -> None:
    """Draw with a stencil state, and by default a depth test that always passes."""
    state = DepthStencilState(fields.pop("compare", CompareOp.ALWAYS_PASS), write=False, stencil=stencil)
    render_pass.set_stencil_reference(reference)
    paint(gpu, render_pass, records, depth_stencil=state, **fields)


def expect_stencil(gpu: Harness, depth: GpuTexture, value: int, *rects: Rect) -> None:
    """Fail unless the stencil holds `value` in these rectangles, and nowhere else."""
    target = gpu.target()
    with gpu.encoder.render_pass("show", target, depth) as render_pass:
        stencilled(gpu, render_pass, triangles((WHOLE, WHITE)), EQUAL, value)
    gpu.expect(target, picture(*((rect, WHITE) for rect in rects)))


def cleared(
    gpu: Harness, value: int, area: Rect | None = None, depth: GpuTexture | None = None
) -> GpuTexture:
    """A texture with part of its stencil cleared."""
    depth = depth or gpu.target(BOTH)
    gpu.encoder.render_pass("clear", None, depth, clear_stencil=value, area=area).close()
    return depth


def test_a_new_stencil_is_zero(gpu: Harness) -> None:
    expect_stencil(gpu, gpu.target(BOTH), 0, WHOLE)


@pytest.mark.parametrize("area", [WHOLE, MIDDLE], ids=["whole", "part"])
def test_depth_and_stencil_are_cleared_apart(gpu: Harness, area: Rect) -> None:
    depth = gpu.target(BOTH)
    gpu.encoder.clear_depth_texture(depth, 0.25)
    cleared(gpu, 200, area, depth)
    gpu.expect(depth, 0.25)
    gpu.encoder.clear_depth_texture(depth, 0.75, area)
    expect_stencil(gpu, depth, 200, area)


def test_a_copy_takes_the_stencil_along_and_a_sampler_reads_the_depth(gpu: Harness) -> None:
    source, copy = cleared(gpu, 7, HIGH), gpu.target(BOTH)
    gpu.encoder.clear_depth_texture(source, 0.2)
    gpu.encoder.copy_texture_to_texture(source, copy)
    expect_stencil(gpu, copy, 7, HIGH)
    gpu.expect(sampled(gpu, "texelFetch(Image, texel, 0).rrrr", copy, gpu.sampler()), 51)


@pytest.mark.parametrize("compare", CompareOp, ids=lambda each: each.name)
def test_the_reference_is_compared_with_the_stored_value(gpu: Harness, compare: CompareOp) -> None:
    target = gpu.target()
    with gpu.encoder.render_pass("compare", target, cleared(gpu, 5)) as render_pass:
        stencilled(gpu, render_pass, triangles(*PATCHES)[:6], StencilState(StencilFace(compare)), 4)
        render_pass.set_vertex_buffer(0, gpu.buffer(triangles(*PATCHES)))
        for patch in 1, 2:
            render_pass.set_stencil_reference(4 + patch)
            render_pass.draw(6, first_vertex=6 * patch)
    gpu.expect(
        target,
        picture(*(patch for patch, passes in zip(PATCHES, COMPARISONS[compare], strict=True) if passes)),
    )


@pytest.mark.parametrize(
    ("operation", "before", "after"),
    [
        (StencilOp.KEEP, 6, 6),
        (StencilOp.ZERO, 6, 0),
        (StencilOp.REPLACE, 6, 77),
        (StencilOp.INVERT, 6, 249),
        (StencilOp.INCREMENT_CLAMP, 6, 7),
        (StencilOp.INCREMENT_CLAMP, 255, 255),
        (StencilOp.INCREMENT_WRAP, 255, 0),
        (StencilOp.DECREMENT_CLAMP, 6, 5),
        (StencilOp.DECREMENT_CLAMP, 0, 0),
        (StencilOp.DECREMENT_WRAP, 0, 255),
    ],
)
def test_each_operation(gpu: Harness, operation: StencilOp, before: int, after: int) -> None:
    depth = cleared(gpu, before, LOW, cleared(gpu, 100))
    with gpu.encoder.render_pass("operate", gpu.target(), depth) as render_pass:
        stencilled(gpu, render_pass, triangles((LOW, RED)), StencilState(StencilFace(on_pass=operation)), 77)
    expect_stencil(gpu, depth, after, LOW)


def test_each_outcome_has_its_own_operation(gpu: Harness) -> None:
    depth = cleared(gpu, 20, LOW, cleared(gpu, 10))
    gpu.encoder.clear_depth_texture(depth, 1.0, MIDDLE)
    face = StencilFace(CompareOp.EQUAL, StencilOp.INCREMENT_WRAP, StencilOp.ZERO, StencilOp.INVERT)
    with gpu.encoder.render_pass("outcomes", gpu.target(), depth) as render_pass:
        stencilled(
            gpu, render_pass, triangles(*PATCHES), StencilState(face), 10, compare=CompareOp.GREATER_THAN
        )
    for rect, value in (LOW, 0), (MIDDLE, 245), (HIGH, 11):
        expect_stencil(gpu, depth, value, rect)


def test_back_faces_have_their_own_state(gpu: Harness) -> None:
    depth, records = gpu.target(BOTH), np.concatenate([triangles((LOW, RED)), triangles((HIGH, RED))[::-1]])
    state = StencilState(
        StencilFace(on_pass=StencilOp.INCREMENT_WRAP), StencilFace(on_pass=StencilOp.DECREMENT_WRAP)
    )
    with gpu.encoder.render_pass("faces", gpu.target(), depth) as render_pass:
        stencilled(gpu, render_pass, records, state, 0, cull=False)
    expect_stencil(gpu, depth, 1, LOW)
    expect_stencil(gpu, depth, 255, HIGH)


def test_the_masks_choose_the_bits(gpu: Harness) -> None:
    depth = cleared(gpu, 0b0101)
    state = StencilState(StencilFace(CompareOp.EQUAL, StencilOp.REPLACE), read_mask=0b0011, write_mask=0b1000)
    with gpu.encoder.render_pass("masks", gpu.target(), depth) as render_pass:
        stencilled(gpu, render_pass, triangles((LOW, RED)), state, 0b11001)
    expect_stencil(gpu, depth, 0b1101, LOW)
    expect_stencil(gpu, cleared(gpu, 0b0010, None, depth), 0b0010, WHOLE)  # A clear has no mask.


def test_a_pipeline_without_a_stencil_state_ignores_the_stencil(gpu: Harness) -> None:
    target = gpu.target()
    with gpu.encoder.render_pass("mixed", target, cleared(gpu, 1)) as render_pass:
        stencilled(gpu, render_pass, triangles((LOW, RED)), EQUAL, 2)
        paint(gpu, render_pass, triangles((MIDDLE, GREEN)), depth_stencil=DepthStencilState())
        paint(gpu, render_pass, triangles((HIGH, BLUE)))
    gpu.expect(target, picture(*PATCHES[1:]))


def test_a_bundle_uses_the_reference_of_its_pass(gpu: Harness) -> None:
    state, target = DepthStencilState(stencil=EQUAL), gpu.target()
    bundle = gpu.own(
        gpu.device.create_draw_bundle(
            "all", lambda drawing: paint(gpu, drawing, triangles((WHOLE, RED)), depth_stencil=state)
        )
    )
    with gpu.encoder.render_pass(
        "replay", target, cleared(gpu, 2, HIGH, cleared(gpu, 1, LOW))
    ) as render_pass:
        for reference in 1, 2:
            render_pass.set_stencil_reference(reference)
            render_pass.execute_bundle(bundle)
    gpu.expect(target, picture((LOW, RED), (HIGH, RED)))
