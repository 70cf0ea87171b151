"""What is particular to the Vulkan backend. What every backend must do is in the conformance suite."""

import signal

import numpy as np
import pytest

import pearl
from pearl.api import (
    BindGroupLayout,
    BufferUsage,
    DeviceLostError,
    Glsl,
    GpuFormat,
    IndexType,
    RenderPipeline,
    ShaderError,
    TextureUsage,
    UniformType,
)
from pearl.backends.vulkan import bind_groups
from pearl.backends.vulkan.backend import VulkanBackend
from pearl.backends.vulkan.native import Structs, ffi, lib
from tests.support.processes import (
    run_python,
)
from tests.support.systems import linux

COVER = Glsl(
    "void main() { gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1); }"
)
LAYOUTS = [BindGroupLayout.of(Tint=UniformType.UNIFORM_BUFFER)]
TINTED = "uniform Tint { vec4 tint; }; layout(location = 0) out vec4 color; void main() { color = tint; }"


class Scene(VulkanBackend):
    """A device that paints one pixel, with its backend laid open."""

    def __init__(self, strict=True):
        self.device = pearl.create_device(self, strict=strict)
        self.encoder = self.device.create_command_encoder()
        usage = TextureUsage.RENDER_ATTACHMENT | TextureUsage.COPY_SRC
        self.target = self.device.create_texture("target", usage, GpuFormat.RGBA8_UNORM, 1, 1)
        self.pipeline = self.compile(TINTED)

    def create_device(self, window, adapter):
        self.backend = super().create_device(window, adapter)
        return self.backend

    def compile(self, fragment):
        return self.device.compile_pipeline(RenderPipeline("p", COVER, Glsl(fragment, "p.fsh"), (), LAYOUTS))

    def tints(self, *reds, usage=BufferUsage.UNIFORM):
        data = np.zeros((len(reds), 64), np.float32)
        data[:, 0] = np.divide(reds, 255)
        return self.device.create_buffer("tints", usage, data=data)

    def paint(self, *blocks):
        with self.encoder.render_pass("paint", self.target) as drawing:
            drawing.set_pipeline(self.pipeline)
            for block in blocks:
                drawing.set_uniform("Tint", block)
                drawing.draw(3)
        return self.encoder.read_texture(self.target)[0, 0, 0]


@pytest.fixture
def scene():
    scene = Scene()
    with scene.device:
        yield scene


def test_slices_of_one_buffer_share_a_bind_group_across_passes(scene):
    tints, cache = scene.tints(10, 20, 30), scene.backend.bind_groups
    assert scene.paint(tints.slice(0, 16)) == 10
    made = cache.misses
    assert scene.paint(tints.slice(256, 16), tints.slice(512, 16)) == 30
    assert (cache.misses, cache.hits) == (made, made)


def test_the_cache_lets_go_of_a_closed_buffer(scene):
    tints = scene.tints(10)
    scene.paint(tints)
    held = len(scene.backend.bind_groups)
    tints.close()
    for _ in range(3):
        scene.encoder.submit()
    assert len(scene.backend.bind_groups) == held - 1


def test_a_full_cache_makes_room_even_in_a_pass(scene, monkeypatch):
    monkeypatch.setattr(bind_groups, "MAX_CACHED", 3)
    assert scene.paint(*(scene.tints(red) for red in range(1, 11))) == 10
    assert len(scene.backend.bind_groups) == 3
    assert scene.device.debug_messages() == []


def test_invalid_commands_on_a_lenient_device_are_dropped_and_reported(caplog):
    scene = Scene(strict=False)
    with scene.device:
        scene.paint(scene.tints(10, usage=BufferUsage.VERTEX))
        assert "Commands were dropped" in caplog.text
        assert "Buffer with 'tints' label" in scene.device.debug_messages()[0]
        assert scene.paint(scene.tints(20)) == 20


def test_an_indirect_draw_from_an_index_slice_keeps_the_state_of_its_pass(scene):
    device, usage = scene.device, TextureUsage.RENDER_ATTACHMENT | TextureUsage.COPY_SRC
    target = device.create_texture("row", usage, GpuFormat.RGBA8_UNORM, 3, 1)
    indices = device.create_buffer("indices", BufferUsage.INDEX, data=np.array([0, 0, 1, 2], np.uint16))
    record = scene.encoder.transient_memory.upload(np.array([3, 1, 0, 0, 0], np.uint32))
    with (
        scene.encoder.render_pass("p", target, clear_color=(0.2, 0, 0, 0)) as drawing,
        drawing.debug_group("g"),
    ):
        drawing.set_pipeline(scene.pipeline)
        drawing.set_index_buffer(indices.slice(2), IndexType.SHORT)
        for x, red in ((0, 10), (2, 30)):
            drawing.enable_scissor(x, 0, 1, 1)
            drawing.set_uniform("Tint", scene.tints(red))
            drawing.draw_indexed_indirect(record)
    assert scene.encoder.read_texture(target)[0, :, 0].tolist() == [10, 51, 30]
    assert device.debug_messages() == []


def test_a_shader_that_only_wgpu_refuses_is_a_shader_error(scene):
    with pytest.raises(ShaderError, match=r"p\.fsh: wgpu refuses"):
        scene.compile("#version 400\n" + TINTED.replace("= tint", "= vec4(dvec4(tint) * 2.0)"))
    assert scene.paint(scene.tints(10)) == 10


def test_a_lost_device_says_so_and_can_be_closed(scene):
    tints = scene.tints(10)
    lib.wgpuDeviceDestroy(scene.backend.context.device)
    for call in (lambda: scene.tints(20), lambda: scene.paint(tints), scene.encoder.submit):
        with pytest.raises(DeviceLostError, match="create another"):
            call()


@linux("limit on memory")
def test_running_out_of_memory_leaves_the_device_usable():
    code = """
        import resource
        import pearl
        from pearl.api import *

        with pearl.create_device("vulkan", fallback=False) as device:
            in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (in_use + 2**30, resource.RLIM_INFINITY))
            for data in (None, b"data"):
                try:
                    device.create_buffer("huge", BufferUsage.VERTEX, 3 * 2**29, data=data)
                except GpuOutOfMemoryError as error:
                    print(error)
            small = device.create_buffer("small", BufferUsage.COPY_SRC, data=b"fine")
            print(device.create_command_encoder().read_buffer(small).tobytes().decode())
    """
    *errors, last = run_python(code).stdout.splitlines()
    assert errors == [f'The GPU ran out of memory while making buffer "huge" of {3 * 2**29} bytes.'] * 2
    assert last == "fine"


def test_ctrl_c_inside_a_callback_still_reaches_the_program(scene):
    context, structs = scene.backend.context, Structs()
    interrupted = context.callback("QueueWorkDone", lambda *_: signal.raise_signal(signal.SIGINT))["callback"]
    interrupted(0, structs.text(""), structs.new("Color"), structs.new("Color"))
    with pytest.raises(KeyboardInterrupt):
        scene.encoder.submit()


@linux("variables that hide drivers")
def test_with_no_driver_the_error_says_what_to_install(tmp_path):
    code = """
        import pearl
        try:
            pearl.create_device("vulkan", fallback=False)
        except pearl.api.BackendCreationError as error:
            print(error.reason.name, error)
    """
    nothing = tmp_path / "none.json"
    output = run_python(code, VK_ICD_FILENAMES=nothing, VK_DRIVER_FILES=nothing).stdout
    assert output.startswith("VULKAN_NO_DEVICE")
    assert "mesa-vulkan-drivers" in output


def test_a_warm_start_is_silent_and_loads_nothing_slow(scene):
    code = """
        import sys
        import pearl

        pearl.create_device("vulkan", fallback=False).close()
        print(sorted({"wgpu", "glfw", "pycparser", "slangpy", "moderngl"} & sys.modules.keys()))
    """
    result = run_python(code, XDG_RUNTIME_DIR=None)
    assert (result.stdout, result.stderr) == ("[]\n", "")


def test_rows_of_any_width_go_to_and_from_buffers_never_written():
    """wgpu aborts when it must zero a range that is not aligned, so this has a process of its own."""
    code = """
        import itertools
        import pearl
        from pearl.api import *

        with pearl.create_device("vulkan", fallback=False) as device:
            encoder = device.create_command_encoder()
            for width, height, offset in itertools.product((1, 2, 3, 5, 7), (1, 3, 4), (0, 4)):
                size, ones = width * height, b"\\1" * width * height
                source, target = (device.create_buffer("new", ~BufferUsage.MAP_WRITE, 64) for _ in range(2))
                usage = TextureUsage.COPY_SRC | TextureUsage.COPY_DST
                texture = device.create_texture("t", usage, GpuFormat.R8_UNORM, width, height, data=ones)
                if size % 4 == 0:
                    encoder.copy_texture_to_buffer(texture, target.slice(offset))
                    assert encoder.read_buffer(target).tobytes() == (bytes(offset) + ones).ljust(64, b"\\0")
                encoder.copy_buffer_to_texture(source.slice(offset), texture)
                print(encoder.read_texture(texture).max())
    """
    assert run_python(code).stdout.split() == ["0"] * 30


def test_a_buffer_is_no_larger_than_a_dynamic_offset_reaches():
    with pearl.create_device("vulkan", fallback=False) as device:
        adapter = device.backend.context.adapter
        adapter.limits.maxBufferSize = 1 << 52
        limits = adapter._describe(ffi.new("WGPUAdapterInfo *")).limits
    assert limits.max_memory_allocation_size == 2**31 - 16


def test_a_lenient_device_passes_over_draws_that_would_abort_wgpu():
    scene = Scene(strict=False)
    with scene.device:
        indices = scene.device.create_buffer("indices", BufferUsage.INDEX, 4)
        with scene.encoder.render_pass("p", scene.target, clear_color=(0.2, 0, 0, 0)) as drawing:
            drawing.set_pipeline(scene.pipeline)  # Its block is never set.
            drawing.set_index_buffer(indices.slice(4), IndexType.SHORT)
            drawing.draw(3)
            drawing.draw_indexed(3)
        assert scene.encoder.read_texture(scene.target)[0, 0].tolist() == [51, 0, 0, 0]
        assert scene.device.debug_messages() == []
