"""What a newcomer gets wrong first is refused with words that say what to do."""

import copy
import pickle
import threading
from array import array

import numpy as np
import pytest

import pearl
from pearl.api import (
    BackendCreationError,
    BufferUsage,
    Glsl,
    GpuFormat,
    RenderPipeline,
    ShaderError,
    ValidationError,
    VertexFormat,
    WindowSpec,
)
from pearl.conformance import Harness
from pearl.conformance.drawing import COVER_VERTEX, tint_pipeline
from pearl.frontend.backend import GpuBackend
from pearl.toolkit import UniformRing
from tests.support.processes import run_python

SHADERS = Glsl(COVER_VERTEX), Glsl("layout(location = 0) out vec4 color; void main() { color = vec4(1); }")


@pytest.fixture
def gpu(null_device):
    return Harness(null_device, "null")


def in_a_pass(gpu):
    return gpu.encoder.render_pass("mistaken", gpu.target())


class PlainText:
    def get_shader(self, id, stage):
        return COVER_VERTEX

    def get_include(self, id):
        return COVER_VERTEX


def tinting(gpu):
    drawing = in_a_pass(gpu)
    drawing.set_pipeline(tint_pipeline(gpu))
    return drawing


MISTAKES = {
    "Wrap source text in Glsl": lambda gpu: gpu.device.compile_pipeline(
        RenderPipeline("p", COVER_VERTEX, "f")
    ),
    "Pass what compile_pipeline returns": lambda gpu: in_a_pass(gpu).set_pipeline(
        RenderPipeline("p", *SHADERS)
    ),
    "Pass what create_sampler returns": lambda gpu: in_a_pass(gpu).set_uniform("Image", gpu.target()),
    "transient_memory.upload": lambda gpu: tinting(gpu).set_uniform("Tint", np.ones(4, np.float32)),
    "numpy.asarray": lambda gpu: gpu.buffer([1.0, 2.0]),
    "an array of int64": lambda gpu: gpu.buffer(np.arange(3, dtype=np.int64)),
    "must be a GpuFormat": lambda gpu: VertexFormat.of(Position="vec2"),
    "must be a sequence": lambda gpu: RenderPipeline("p", *SHADERS, VertexFormat.of(At=GpuFormat.R32_FLOAT)),
    "must be a ColorTargetState": lambda gpu: RenderPipeline(
        "p", *SHADERS, color_targets=[GpuFormat.R8_UNORM]
    ),
    "must be a mapping": lambda gpu: RenderPipeline("p", *SHADERS, defines=["FOG"]),
    "an instance of GpuBackend": lambda gpu: pearl.create_device(GpuBackend),
    "Pass the contents as data=": lambda gpu: gpu.device.create_buffer("b", BufferUsage.VERTEX, bytes(4)),
    "must be an AddressMode": lambda gpu: gpu.sampler(address_u="repeat"),
    "must be a Snippet": lambda gpu: RenderPipeline.builder(RenderPipeline("p", *SHADERS)),
    "stride is 0": lambda gpu: gpu.buffer(16).slice().split(4, 0),
    "title is 640": lambda gpu: WindowSpec(640, 480),
    "width is 320.0": lambda gpu: WindowSpec("half", 640 / 2),
    "get_shader: .* Return Glsl": lambda gpu: gpu.device.compile_pipeline(
        RenderPipeline("p", "a", "a"), PlainText()
    ),
    "get_include: .* Return Glsl": lambda gpu: gpu.device.compile_pipeline(
        RenderPipeline("p", SHADERS[0], Glsl("#include <a>")), PlainText()
    ),
}


@pytest.mark.parametrize("words", MISTAKES)
def test_a_wrong_type_is_told_its_mend(gpu, words):
    with pytest.raises(ValidationError, match=words):
        MISTAKES[words](gpu)


@pytest.mark.parametrize(
    ("fragment", "words"),
    [
        (
            Glsl("\nvoid main() { gl_FragColor = vec4(1); }"),
            'fragment shader of pipeline "p":2: .* Declare layout',
        ),
        (Glsl("void main() { gl_FragData[0] = vec4(1); }"), "'gl_FragData' is not in core GLSL"),
        (
            Glsl("layout(location = 0) in vec2 uv; void main() {}"),
            'vertex shader of pipeline "p" puts out nothing',
        ),
        (
            Glsl("uniform sampler2D Image; void main() {}"),
            r"Add BindGroupLayout.of\(Image=UniformType.COMBINED",
        ),
        ("sky.fsh", "Pass a ShaderSource"),
    ],
    ids=["gl_FragColor", "gl_FragData", "varying", "layout", "file name"],
)
def test_a_wrong_shader_is_told_its_stage_and_its_mend(null_device, fragment, words):
    with pytest.raises(ShaderError, match=words):
        null_device.compile_pipeline(RenderPipeline("p", SHADERS[0], fragment))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_resource_has_no_twin_to_free_it_twice(gpu, duplicate):
    with pytest.raises(TypeError, match='"case buffer"> cannot be copied'):
        duplicate(gpu.buffer(4))


def test_text_that_is_not_unicode_is_a_shader_error(null_device):
    with pytest.raises(ShaderError):
        null_device.compile_pipeline(RenderPipeline("p", SHADERS[0], Glsl("void main() {} \udc80")))


def test_a_uniform_is_as_long_as_its_bytes_and_not_its_items(null_device):
    assert UniformRing(null_device).write(array("f", [1, 2, 3, 4])).size == 16


def test_a_thread_that_gets_the_id_of_a_devices_ended_one_is_a_stranger():
    outcomes = []

    def use():
        outcomes[0]._context.owner = threading.get_ident()  # As the system may hand it out again.
        try:
            outcomes[0].create_buffer("late", BufferUsage.VERTEX, 4)
        except ValidationError as error:
            outcomes.append(error.rule)

    for work in (lambda: outcomes.append(pearl.create_device("null")), use):
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
    assert outcomes[1:] == ["device-thread"]


def test_a_backend_that_gives_no_device_is_told_so():
    class Forgetful(GpuBackend):
        def create_device(self, window, adapter):
            pass

    with pytest.raises(BackendCreationError, match="gave a NoneType with no info, encoder, surface"):
        pearl.create_device(Forgetful())


def test_python_may_exit_with_devices_forgotten_and_a_pass_open(backend):
    code = """
        import gc, sys, pearl
        from pearl.conformance.drawing import LOW, RED, Harness, paint, triangles
        for _ in range(3):
            gpu = Harness(pearl.create_device(sys.argv[1], fallback=False), sys.argv[1])
            gpu.encoder.submit()
            paint(gpu, gpu.encoder.render_pass("open", gpu.target()), triangles((LOW, RED)))
            gc.collect()
    """
    assert run_python(code, backend).stderr == ""


def test_completion_offers_the_public_names():
    assert set(pearl.__all__) <= set(dir(pearl))
