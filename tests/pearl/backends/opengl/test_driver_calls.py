"""What the OpenGL backend asks of the driver, and how it takes the driver's failures."""

import subprocess
import sys

import moderngl
import pytest

import pearl
from pearl.api import (
    BufferUsage,
    DeviceLostError,
    FilterMode,
    Glsl,
    GpuOutOfMemoryError,
    HintsAndWorkarounds,
    PrimitiveTopology,
    RenderPipeline,
    ShaderError,
)
from pearl.backends.opengl import heuristics
from pearl.backends.opengl.constants import (
    GL_BUFFER,
    GL_CONTEXT_LOST,
    GL_OUT_OF_MEMORY,
    GL_PROGRAM,
    GL_TEXTURE,
    GL_WAIT_FAILED,
)
from pearl.backends.opengl.functions import ffi, query
from pearl.backends.opengl.systems.interface import best_context
from pearl.conformance.drawing import (
    COVER_VERTEX,
    HIGH,
    LOW,
    RED,
    paint,
    paint_pipeline,
    painted,
    picture,
    triangles,
)
from pearl.conformance.harness import Harness
from tests.support.opengl import count_calls

TIMEOUT_EXPIRED = 0x911B


@pytest.fixture
def gpu():
    with pearl.create_device("opengl", fallback=False) as device:
        yield Harness(device, "opengl")


@pytest.fixture
def gl(gpu):
    return gpu.device.backend.state.gl


def report_once(gl, error):
    errors = [error]
    gl.GetError = lambda: errors.pop() if errors else 0


def test_a_repeated_frame_sets_no_state_and_makes_no_object(gpu, gl):
    names = ["UseProgram", "Enable", "Disable", "ColorMaski", "Viewport", "Scissor", "BindFramebuffer"]
    counts = count_calls(
        gl, *names, "GenFramebuffers", "GenVertexArrays", "VertexAttribPointer", "DrawArrays"
    )
    target, pipeline, vertices = gpu.target(), paint_pipeline(gpu), gpu.buffer(triangles((LOW, RED)))
    frames = []
    for _ in range(2):
        counts.clear()
        with gpu.encoder.render_pass("frame", target, clear_color=(0, 0, 0, 0)) as drawing:
            drawing.set_pipeline(pipeline)
            drawing.set_vertex_buffer(0, vertices)
            drawing.draw(6)
        gpu.encoder.submit()
        frames.append(dict(counts))
    assert frames[0]["GenFramebuffers"] == frames[0]["GenVertexArrays"] == 1
    assert frames[1] == {"DrawArrays": 1}
    gpu.expect(target, picture((LOW, RED)))


def test_the_caches_let_go_of_what_is_closed(gpu, gl):
    counts = count_calls(gl, "GenFramebuffers", "DeleteFramebuffers", "GenVertexArrays", "DeleteVertexArrays")
    painted(gpu, triangles((LOW, RED)))
    gpu.close()
    for _ in range(3):
        gpu.encoder.submit()
    assert counts == dict.fromkeys(counts, 1)
    assert len(counts) == 4


def test_labels_reach_the_driver(gpu, gl):
    get_label = ffi.cast("void (*)(unsigned, unsigned, int, void *, char *)", gl._load("glGetObjectLabel"))
    text = ffi.new("char[64]")
    for kind, name, label in (
        (GL_BUFFER, gpu.device.create_buffer("fog ring", BufferUsage.UNIFORM, 16).handle.name, b"fog ring"),
        (GL_TEXTURE, gpu.target().handle.name, b"case target"),
        (GL_PROGRAM, paint_pipeline(gpu).handle._program.glo, b"case pipeline"),
    ):
        with gpu.device.backend.context.borrowed():
            get_label(kind, name, len(text), ffi.NULL, text)
        assert ffi.string(text) == label


def test_debug_groups_reach_the_drivers_callback(gpu, gl):
    debug_output, push, pop = 0x92E0, 0x8269, 0x826A
    heard = []

    @ffi.callback("void (*)(unsigned, unsigned, unsigned, unsigned, int, char *, void *)")
    def hear(source, kind, id, severity, length, message, user):
        heard.append((kind, ffi.string(message, length).decode()))

    with gpu.device.backend.context.borrowed():
        ffi.cast("void (*)(void *, void *)", gl._load("glDebugMessageCallback"))(hear, ffi.NULL)
        gl.Enable(debug_output)
    encoder = gpu.encoder
    with (
        encoder.debug_group("frame"),
        encoder.render_pass("sky", gpu.target()) as drawing,
        drawing.debug_group("sun"),
    ):
        pass
    with gpu.device.backend.context.borrowed():
        gl.Disable(debug_output)
    names = ["frame", "sky", "sun"]
    assert heard == [(push, name) for name in names] + [(pop, name) for name in reversed(names)]


def test_a_strip_without_indices_is_not_restarted_at_any_of_its_vertices(gpu, gl):
    restart_indices = []
    gl.PrimitiveRestartIndex = restart_indices.append
    painted(gpu, triangles((LOW, RED)), topology=PrimitiveTopology.TRIANGLE_STRIP)
    assert restart_indices == [0xFFFFFFFF]


@pytest.mark.parametrize(("latest", "asked"), [((4, 6), (4, 6)), ((4, 5), (4, 1)), ((4, 0), (3, 3))])
@pytest.mark.parametrize("can_be_robust", [True, False])
def test_the_best_context_that_the_driver_has_is_asked_for(latest, asked, can_be_robust):
    def create(request):
        return request[:2] <= latest and (can_be_robust or not request.robust) and request

    assert best_context(create) == (*asked, can_be_robust, True)


def test_running_out_of_memory_leaves_the_device_usable(gpu, gl):
    report_once(gl, GL_OUT_OF_MEMORY)
    with pytest.raises(GpuOutOfMemoryError, match="case target"):
        gpu.target()
    assert gpu.device.live_resources() == []
    gpu.expect(painted(gpu, triangles((LOW, RED))), picture((LOW, RED)))


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_real_lack_of_memory_is_our_error():
    code = """
import resource, pearl
from pearl.api import *
with pearl.create_device("opengl") as device:
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + (600 << 20), -1))
    for size in (1000 << 20, 1 << 20):
        try:
            print(device.create_buffer("big", BufferUsage.VERTEX, size).size >> 20)
        except GpuOutOfMemoryError:
            print("refused")
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert done.stdout.split() == ["refused", "1"], done.stderr


def test_a_lost_context_stays_lost_and_closes(gpu, gl):
    gpu.buffer(4)
    report_once(gl, GL_CONTEXT_LOST)
    for _ in range(2):
        with pytest.raises(DeviceLostError, match="create another"):
            gpu.encoder.submit()
    gpu.device.close()
    assert gpu.device.live_resources() == []


def test_a_failed_wait_is_a_lost_device(gpu, gl):
    gl.ClientWaitSync = lambda *_: GL_WAIT_FAILED
    with pytest.raises(DeviceLostError):
        gpu.encoder.create_fence().wait()


def test_starting_vulkan_in_mid_pass_loses_no_draw(gpu):
    target = gpu.target()
    with gpu.encoder.render_pass("interrupted", target) as drawing:
        paint(gpu, drawing, triangles((LOW, RED)))
        drawing.set_vertex_buffer(0, gpu.buffer(triangles((LOW, RED), (HIGH, RED))))
        drawing.draw(6)
        with pearl.create_device("vulkan", fallback=False):
            drawing.draw(6, first_vertex=6)
    gpu.expect(target, picture((LOW, RED), (HIGH, RED)))


@pytest.mark.skipif(sys.platform != "linux", reason="makes an EGL context")
def test_another_library_may_take_the_thread_between_passes(gpu):
    first = painted(gpu, triangles((LOW, RED)))
    foreign = moderngl.create_context(standalone=True, backend="egl")
    gpu.expect(first, picture((LOW, RED)))
    foreign.release()


@pytest.mark.skipif(sys.platform != "linux", reason="makes an EGL context")
def test_moderngl_keeps_its_own_default_context():
    foreign = moderngl.create_context(standalone=True, backend="egl")
    with pearl.create_device("opengl", fallback=False):
        assert moderngl.get_context() is foreign
    foreign.release()


@pytest.mark.parametrize("stage", ["vertex", "fragment"])
def test_a_fault_that_only_the_driver_finds_has_the_authors_file_and_line(gpu, stage):
    texts = {
        "vertex": COVER_VERTEX,
        "fragment": "layout(location = 0) out vec4 c; void main() { c = vec4(1); }",
    }
    texts[stage] += "\n// Mesa reserves this name, and glslang does not.\nfloat packed;"
    with pytest.raises(ShaderError) as caught:
        gpu.device.compile_pipeline(RenderPipeline("p", *(Glsl(text, name) for name, text in texts.items())))
    assert (caught.value.file, caught.value.line) == (stage, 3)
    gpu.expect(painted(gpu, triangles((LOW, RED))), picture((LOW, RED)))


def test_a_wait_gives_up_at_its_timeout_and_goes_on_without_one(gpu, gl):
    fence = gpu.encoder.create_fence()
    real, busy = gl.ClientWaitSync, [TIMEOUT_EXPIRED] * 3
    gl.ClientWaitSync = lambda *arguments: busy.pop() if busy else real(*arguments)
    assert not fence.signalled
    assert fence.wait()
    assert busy == []


def test_the_context_is_one_that_reports_a_reset(gpu, gl):
    strategy, lose_context_on_reset, guilty = 0x8256, 0x8252, 0x8253
    with gpu.device.backend.context.borrowed():
        assert query(gl.GetIntegerv, strategy) == lose_context_on_reset
    gpu.device.backend.state._reset_status = lambda: guilty
    with pytest.raises(DeviceLostError):
        gpu.encoder.submit()


def test_where_writes_are_slow_they_are_copies_and_still_in_order(monkeypatch):
    monkeypatch.setattr(
        heuristics, "hints", lambda *_, **__: HintsAndWorkarounds(write_to_buffer_is_slow=True)
    )
    with pearl.create_device("opengl", fallback=False) as device:
        encoder, usage = device.create_command_encoder(), BufferUsage.COPY_SRC | BufferUsage.COPY_DST
        first, second = (device.create_buffer("words", usage, 8) for _ in range(2))
        counts = count_calls(device.backend.state.gl, "BufferSubData")
        encoder.write_to_buffer(first, b"old word")
        encoder.copy_to_buffer(first, second)
        encoder.write_to_buffer(first.slice(4), b"news")
        assert [encoder.read_buffer(each).tobytes() for each in (first, second)] == [b"old news", b"old word"]
        assert (counts, device.debug_messages()) == ({}, [])


def test_a_driver_with_doubtful_anisotropy_says_so_once_it_is_used(monkeypatch, caplog):
    doubtful = HintsAndWorkarounds(anisotropy_has_known_issues=True)
    monkeypatch.setattr(heuristics, "hints", lambda *_, **__: doubtful)
    with pearl.create_device("opengl", fallback=False) as device:
        linear = {"min_filter": FilterMode.LINEAR, "mag_filter": FilterMode.LINEAR, "mipmaps": True}
        for level, warnings in (1, 0), (2, 1), (4, 1):
            device.create_sampler(**linear, max_anisotropy=level).close()
            assert len(caplog.messages) == warnings
