"""Draw bundles."""

from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from pearl.api import (
    BlendFunction,
    ColorTargetState,
    GpuFormat,
    IndexType,
    Rect,
    RenderPass,
)
from pearl.conformance import Harness
from pearl.conformance.drawing import (
    BLUE,
    GREEN,
    MIDDLE,
    PATCHES,
    RED,
    SAMPLER,
    WHITE,
    WHOLE,
    bundle_of,
    cover_pipeline,
    paint,
    paint_pipeline,
    picture,
    quads,
    replayed,
    tint,
    tint_pipeline,
    triangles,
)
from pearl.conformance.harness import HEIGHT

QUAD = np.array([0, 1, 2, 2, 3, 0], np.uint16)


def test_a_bundle_draws_the_same_in_each_frame_with_or_without_depth(gpu: Harness) -> None:
    def draw(drawing: RenderPass) -> None:
        paint(gpu, drawing, triangles(PATCHES[0]))
        paint(gpu, drawing, triangles(*PATCHES[1:]), cull=False)

    bundle = bundle_of(gpu, draw)
    for depth in None, gpu.target(GpuFormat.D32_FLOAT), None:
        gpu.expect(replayed(gpu, bundle, depth), picture(*PATCHES))
        gpu.encoder.submit()


def test_each_draw_has_its_own_slice_and_transient_memory_lasts(gpu: Harness) -> None:
    pipeline = tint_pipeline(gpu, color_targets=[ColorTargetState(blend=BlendFunction.ADDITIVE)])

    def draw(drawing: RenderPass) -> None:
        drawing.set_pipeline(pipeline)
        for color in (1, 0, 0, 0), (0, 20, 0, 0), (0, 0, 30, 4):
            drawing.set_uniform("Tint", gpu.encoder.transient_memory.upload(tint(color)))
            drawing.draw(3)

    bundle = bundle_of(gpu, draw)
    for _ in range(5):
        gpu.encoder.transient_memory.upload(bytes(4096))
        gpu.encoder.submit()
    gpu.expect(replayed(gpu, bundle), (1, 20, 30, 4))


def test_a_replay_reads_buffers_and_textures_as_they_are_then(gpu: Harness) -> None:
    texture, words = gpu.target(size=(2, 2), mip_levels=2), gpu.buffer(1024)
    declarations = "uniform sampler2D Image; uniform samplerBuffer Words;"
    layout: dict[str, Any] = {"Image": SAMPLER, "Words": GpuFormat.RGBA8_UNORM}
    pipeline = cover_pipeline(
        gpu, "texel.x < 4 ? texture(Image, vec2(0)) : texelFetch(Words, 0)", declarations, layout
    )

    def draw(drawing: RenderPass) -> None:
        drawing.set_pipeline(pipeline)
        drawing.set_uniform("Image", gpu.view(texture, base_mip_level=1), gpu.sampler())
        drawing.set_uniform("Words", words.slice(512, 4))
        drawing.draw(3)

    bundle = bundle_of(gpu, draw)
    for left, right in (RED, GREEN), (BLUE, WHITE):
        gpu.encoder.write_to_texture(texture, bytes(left), mip_level=1)
        gpu.encoder.write_to_buffer(words.slice(512), bytes(right))
        gpu.expect(replayed(gpu, bundle), picture((Rect(0, 0, 4, HEIGHT), left), background=right))


def test_the_pass_keeps_its_state_and_its_scissor_bounds_the_bundle(gpu: Harness) -> None:
    def start(drawing: RenderPass, records: Any, indices: NDArray[Any], **fields: Any) -> None:
        drawing.set_pipeline(paint_pipeline(gpu, **fields))
        drawing.set_vertex_buffer(0, gpu.buffer(records))
        drawing.set_index_buffer(gpu.buffer(indices), IndexType(indices.itemsize))
        drawing.draw_indexed(6)

    backwards = QUAD[::-1].astype(np.uint32)
    bundle = bundle_of(gpu, lambda drawing: start(drawing, quads((WHOLE, GREEN)), backwards, cull=False))
    target = gpu.target()
    with gpu.encoder.render_pass("around", target) as render_pass:
        start(render_pass, quads(PATCHES[0], PATCHES[2]), QUAD)
        render_pass.enable_scissor(*MIDDLE)
        render_pass.execute_bundle(bundle)
        render_pass.disable_scissor()
        render_pass.draw_indexed(6, base_vertex=4)
    gpu.expect(target, picture(*PATCHES))


@pytest.mark.requires("multi_draw_indirect")
@pytest.mark.parametrize("lead", [0, 4], ids=["first indices", "later indices"])
def test_indirect_records_may_change_between_replays(gpu: Harness, lead: int) -> None:
    records, indices = gpu.buffer(40), gpu.buffer(bytes(lead) + QUAD.tobytes())

    def draw(drawing: RenderPass) -> None:
        drawing.set_pipeline(paint_pipeline(gpu))
        drawing.set_vertex_buffer(0, gpu.buffer(quads(*PATCHES)))
        drawing.set_index_buffer(indices.slice(lead), IndexType.SHORT)
        drawing.draw_indexed_indirect(records, 2)

    bundle = bundle_of(gpu, draw)
    for first in 0, 1:
        gpu.encoder.write_to_buffer(records, np.array([(6, 1, 0, 4 * n, 0) for n in (first, 2)], np.uint32))
        gpu.expect(replayed(gpu, bundle), picture(PATCHES[first], PATCHES[2]))
