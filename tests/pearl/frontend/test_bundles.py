import sys

import numpy as np
import pytest

import pearl
from pearl.api import ValidationError
from pearl.backends.null import Recorder
from pearl.conformance import Harness
from pearl.conformance.drawing import bundle_of, replayed, tint_pipeline

POINT = """#version 330
uniform float x;
void main() {
    vec2 corner = vec2(x + float(gl_VertexID == 1), gl_VertexID == 2);
    gl_Position = vec4(corner * vec2(2.0 / 13.0, 40) - 1.0, 0, 1);
}"""
GREY = """#version 330
uniform float grey;
out vec4 color;
void main() { color = vec4(grey / 255.0); }"""


@pytest.fixture(params=["opengl", "vulkan"], scope="module")
def real(request):
    with (
        pearl.create_device(request.param, fallback=False) as device,
        Harness(device, request.param) as harness,
    ):
        yield harness


def stripes(gpu, repeats):
    pipeline = gpu.own(gpu.device.compile_glsl(POINT, GREY))

    def draw(drawing):
        drawing.set_pipeline(pipeline)
        for column in [*range(13)] * repeats:
            drawing.set_uniform("x", column)
            drawing.set_uniform("grey", 10 * column)
            drawing.draw(3)

    return bundle_of(gpu, draw)


def test_loose_uniforms_keep_the_values_that_they_were_recorded_with(real):
    bundle = stripes(real, 100)
    for _ in range(5):
        real.encoder.transient_memory.upload(bytes(1 << 20))
        real.encoder.submit()
    real.expect(replayed(real, bundle), 10 * np.arange(13)[:, np.newaxis])
    assert real.device.debug_messages() == []


def test_a_replay_runs_no_python_for_each_draw(real):
    def python_calls(bundle):
        calls = []
        with real.encoder.render_pass("replay", real.target()) as render_pass:
            render_pass.execute_bundle(bundle)
            sys.setprofile(lambda frame, event, _: calls.append(event))
            render_pass.execute_bundle(bundle)
            sys.setprofile(None)
        return len(calls)

    assert python_calls(stripes(real, 50)) < python_calls(stripes(real, 1)) + 50


def test_only_replays_count_as_draws_and_closing_gives_the_memory_back():
    with pearl.create_device("null") as device, Harness(device, "null") as gpu:
        pipeline, slices = tint_pipeline(gpu), []

        def draw(drawing):
            slices.append(gpu.encoder.transient_memory.upload(bytes(16)))
            drawing.set_pipeline(pipeline)
            drawing.set_uniform("Tint", slices[0])
            for _ in range(3):
                drawing.draw(3)

        bundle = bundle_of(gpu, draw)
        assert (bundle.draw_calls, device.statistics.draw_calls, device.statistics.render_passes) == (3, 0, 0)
        replayed(gpu, bundle)
        assert device.statistics.draw_calls == 3
        bundle.close()
        with pytest.raises(ValidationError, match="transient-expired"):
            gpu.encoder.read_buffer(slices[0])
        gpu.encoder.read_buffer(gpu.buffer(4))
        released = [call.arguments[0] for call in Recorder.of(device).calls if call.name == "release"]
        assert slices[0].buffer.handle in released


def test_an_error_while_recording_leaves_the_device_ready():
    with pearl.create_device("null") as device:
        with pytest.raises(ValidationError, match="draw-no-pipeline"):
            device.create_draw_bundle("broken", lambda drawing: drawing.draw(3))
        device.create_command_encoder().submit()
        assert device.live_resources() == []
