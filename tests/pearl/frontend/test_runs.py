"""A run of draws skips most of the checks, and must refuse all that the first draw would."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pearl
from pearl.api import GpuBufferSlice, GpuOutOfMemoryError, ValidationError
from pearl.backends.null import Recorder
from pearl.backends.null.render_pass import NullRenderPass
from pearl.conformance import Harness
from pearl.conformance.drawing import PATCHES, paint, tint_pipeline, triangles
from pearl.toolkit import UniformRing

STEP, COUNT = 256, 300


@pytest.fixture
def null():
    with pearl.create_device("null") as device, Harness(device, "null") as harness:
        yield harness


@pytest.fixture
def drawing(null):
    with null.encoder.render_pass("run", null.target()) as render_pass:
        render_pass.set_pipeline(tint_pipeline(null))
        yield render_pass


def draw_with(drawing, slices):
    for each in slices:
        drawing.set_uniform("Tint", each)
        drawing.draw(3)


def test_each_slice_reaches_the_backend_and_the_last_outlives_the_pipeline(null, drawing):
    slices = null.buffer(STEP * COUNT).slice().split(16, STEP)
    assert slices[2] == GpuBufferSlice(slices[0].buffer, 2 * STEP, 16)
    draw_with(drawing, slices)
    drawing.set_uniform("Other", slices[5])
    drawing.set_pipeline(tint_pipeline(null))
    drawing.draw(3)
    calls = Recorder.of(null.device).calls
    moves = [call.arguments[1] for call in calls if call.name == "move_uniform_buffer"]
    binds = [call.arguments[2] for call in calls if call.name == "bind_uniform_buffer"]
    assert (moves, binds) == ([*range(STEP, STEP * COUNT, STEP)], [0, STEP * (COUNT - 1)])


def test_a_slice_made_from_one_of_a_run_is_checked(null, drawing):
    slices = null.buffer(STEP * COUNT).slice().split(16, STEP)
    draw_with(drawing, slices[:4])
    for forged in slices[0]._replace(offset=4), type(slices[0])(slices[0].buffer, 4, 16):
        with pytest.raises(ValidationError, match="uniform-offset-alignment"):
            drawing.set_uniform("Tint", forged)


def test_a_run_that_is_misaligned_or_too_long_is_not_trusted(null, drawing):
    buffer = null.buffer(STEP * COUNT)
    with pytest.raises(ValidationError, match="uniform-offset-alignment"):
        draw_with(drawing, buffer.slice().split(16, STEP // 2)[::2] + buffer.slice().split(16, STEP // 2))
    with pytest.raises(ValidationError, match="buffer-range"):
        draw_with(drawing, buffer.slice(0, buffer.size + STEP).split(16, STEP))


def test_a_run_ends_with_its_buffer_and_belongs_to_its_thread(null, drawing):
    slices = null.buffer(STEP * COUNT).slice().split(16, STEP)
    draw_with(drawing, slices[:4])
    with ThreadPoolExecutor(1) as pool:
        for call in pool.submit(drawing.draw, 3), pool.submit(drawing.set_uniform, "Tint", slices[4]):
            assert call.exception().rule == "device-thread"
    slices[0].buffer.close()
    for call in lambda: drawing.draw(3), lambda: drawing.set_uniform("Tint", slices[4]):
        with pytest.raises(ValidationError, match="resource-closed"):
            call()


def test_a_repeated_draw_is_checked_again_against_a_smaller_buffer(null, drawing):
    paint(null, drawing, triangles(*PATCHES))
    for _ in range(3):
        drawing.draw(18)
    drawing.set_vertex_buffer(0, null.buffer(triangles(PATCHES[0])))
    for _ in range(3):
        drawing.draw(6)
    with pytest.raises(ValidationError, match="draw-vertex-range"):
        drawing.draw(18)


def test_the_ring_hands_out_a_list_of_its_own_each_time(null):
    with UniformRing(null.device) as ring:
        for frame in range(7):
            slices = ring.write_many(np.full((COUNT, 4), frame, np.float32))
            assert len(slices) == COUNT
            assert slices[-1].buffer.shadow[slices[-1].offset :][:4].view(np.float32) == frame
            slices.clear()
            ring.end_frame()


def test_a_pass_ends_although_the_draws_that_it_held_back_fail(null, monkeypatch):
    def fail(self, steps):
        raise GpuOutOfMemoryError("no room")

    monkeypatch.setattr(NullRenderPass, "run_steps", fail)
    ended = []
    monkeypatch.setattr(NullRenderPass, "end", lambda self: ended.append(self))
    render_pass = null.encoder.render_pass("run", null.target())
    paint(null, render_pass, triangles(*PATCHES))
    with pytest.raises(GpuOutOfMemoryError, match="no room"):
        render_pass.close()
    assert len(ended) == 1
