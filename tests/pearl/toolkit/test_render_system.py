import pickle
import struct
import threading
from itertools import product

import numpy as np
import pytest

from pearl.api import (
    AddressMode,
    FilterMode,
    Glsl,
    IndexType,
    PrimitiveTopology,
    RenderPipeline,
    ShaderError,
    ShaderStage,
)
from pearl.toolkit import (
    BufferBuilder,
    DefaultVertexFormat,
    DynamicTransforms,
    Fog,
    Globals,
    Lighting,
    PipelineReloadError,
    Projection,
    RenderSystem,
    RenderTarget,
    orthographic,
)
from pearl.toolkit.indices import sequential_indices

QUADS, FAN = PrimitiveTopology.QUADS, PrimitiveTopology.TRIANGLE_FAN
VERTEX = """#version 330
#extension GL_ARB_separate_shader_objects : require
layout(std140) uniform Projection { mat4 ProjMat; };
layout(location = 0) in vec3 Position;
void main() { gl_Position = ProjMat * vec4(Position, 1); }"""
FRAGMENT = """#version 330
#extension GL_ARB_separate_shader_objects : require
layout(std140) uniform Fog { vec4 FogColor; };
layout(location = 0) out vec4 color;
void main() { color = %s; }"""


class Shaders:
    """Fragment shaders by id, each given as the expression of its colour."""

    def __init__(self, **colors):
        self.colors = {"plain": "FogColor", **colors}
        self.threads = set()

    def get_shader(self, id, stage):
        self.threads.add(threading.current_thread())
        return Glsl(VERTEX) if stage is ShaderStage.VERTEX else Glsl(FRAGMENT % self.colors[id], f"{id}.fsh")

    def get_include(self, id):
        return None


def pipeline_of(shader="plain", topology=QUADS):
    builder = RenderPipeline.builder().with_shaders(shader).with_uniform("Projection").with_uniform("Fog")
    return builder.with_vertex_bindings(DefaultVertexFormat.POSITION).with_topology(topology).build(shader)


def columns(*xs, topology=QUADS):
    builder = BufferBuilder(DefaultVertexFormat.POSITION, topology)
    builder.add_vertices(Position=[[(x, 0, 0), (x + 1, 0, 0), (x + 1, 1, 0), (x, 1, 0)] for x in xs])
    return builder.build()


@pytest.fixture
def system(device):
    with RenderSystem(device, Shaders()) as system:
        system.projection = Projection(orthographic(0, 4, 0, 1, -1, 1))
        system.fog = Fog((1, 0, 0, 1))
        yield system
    assert not device.live_resources()
    assert not device.debug_messages()


@pytest.fixture
def target(system):
    with RenderTarget(system.device, "row", 4, 1, depth=False) as target:
        yield target


def begin(system, target, pipeline):
    render_pass = target.render_pass("test", clear_color=(0, 0, 0, 0))
    render_pass.set_pipeline(system.get_compiled_pipeline(pipeline))
    system.bind_default_uniforms(render_pass)
    return render_pass


def reds(target):
    return target.read_pixels()[0, :, 0].tolist()


def test_default_uniforms_change_within_a_pass_and_last_across_frames(system, target):
    pipeline = pipeline_of()
    for _ in range(5):
        with begin(system, target, pipeline) as render_pass:
            with system.saved_default_uniforms():
                system.fog = Fog((0.2, 0, 0, 1))
                system.projection = Projection(orthographic(-2, 2, 0, 1, -1, 1))
                system.bind_default_uniforms(render_pass)
                system.draw_mesh(render_pass, columns(0))
            system.bind_default_uniforms(render_pass)
            system.draw_mesh(render_pass, columns(0))
        system.end_frame()
        assert reds(target) == [255, 0, 51, 0]


def test_sequential_indices_grow_while_a_pass_is_open(system, target):
    with begin(system, target, pipeline_of()) as render_pass:
        system.draw_mesh(render_pass, columns(0))
        small, small_type = system.get_sequential_buffer(QUADS).get_buffer(4)
        system.draw_mesh(render_pass, columns(*[9] * 17_000, 3))
    assert (small_type, system.get_sequential_buffer(QUADS).get_buffer(4)[1]) == (
        IndexType.SHORT,
        IndexType.INT,
    )
    assert not small.closed
    system.end_frame()
    assert small.closed
    assert reds(target) == [255, 0, 0, 255]


@pytest.mark.parametrize("kept", [False, True], ids=["transient", "uploaded"])
@pytest.mark.parametrize(
    "mesh", [columns(1, 3).sort_quads(), columns(1, topology=FAN)], ids=["sorted quads", "fan"]
)
def test_meshes_are_drawn(system, target, mesh, kept):
    with (
        system.upload_mesh("mesh", mesh) as uploaded,
        begin(system, target, pipeline_of("plain", mesh.topology)) as p,
    ):
        uploaded.draw(p) if kept else system.draw_mesh(p, mesh)
    assert reds(target) == [0, 255, 0, 255 if mesh.topology is QUADS else 0]


def test_a_reload_swaps_only_if_every_required_pipeline_compiles(system, target):
    plain, first, second = pipeline_of(), pipeline_of("first"), pipeline_of("second")
    old = system.get_compiled_pipeline(plain)
    alive = system.device.live_resources()
    with pytest.raises(PipelineReloadError, match=r"(?s)first.fsh:5.*second.fsh:5") as caught:
        system.reload_pipelines(Shaders(first="oops", second="no"), [plain, first, second])
    assert list(pickle.loads(pickle.dumps(caught.value)).faults) == ["first", "second"]
    assert system.get_compiled_pipeline(plain) is old
    assert system.device.live_resources() == alive

    shaders = Shaders(plain="FogColor * 0.4", first="oops")
    assert list(system.reload_pipelines(shaders, optional=[first])) == [first]
    assert old.closed
    with begin(system, target, plain) as render_pass:
        system.draw_mesh(render_pass, columns(0))
    assert reds(target) == [102, 0, 0, 0]
    assert threading.current_thread() not in shaders.threads
    with pytest.raises(ShaderError, match="oops"):
        system.get_compiled_pipeline(first)


def test_fenced_tasks_run_in_order_and_stop_at_an_unsignalled_fence(null_device, monkeypatch):
    system, ran = RenderSystem(null_device), []
    for number in range(3):
        system.queue_fenced_task(lambda number=number: ran.append(number))
    second = null_device.live_resources()[-2]
    monkeypatch.setattr(second, "wait", lambda timeout: timeout is None)
    system.end_frame()
    assert ran == [0]
    system.execute_pending_tasks(wait=True)
    assert ran == [0, 1, 2]
    assert second.closed


def test_there_are_32_samplers_before_any_that_mirror(null_device):
    samplers = RenderSystem(null_device).samplers
    assert len(null_device.live_resources()) == 32
    for *modes, mipmaps in product(AddressMode, AddressMode, FilterMode, FilterMode, (False, True)):
        assert samplers.get(*modes, mipmaps=mipmaps).state == (*modes, mipmaps, 1)
    assert (
        samplers.repeat(FilterMode.LINEAR).state[:4] == (AddressMode.REPEAT,) * 2 + (FilterMode.LINEAR,) * 2
    )
    assert samplers.clamp_to_edge().state.address_v is AddressMode.CLAMP_TO_EDGE


@pytest.mark.parametrize(
    ("topology", "expected"),
    [
        (QUADS, [0, 1, 2, 2, 3, 0, 4, 5, 6, 6, 7, 4]),
        (PrimitiveTopology.LINES, [0, 1, 2, 3, 2, 1, 4, 5, 6, 7, 6, 5]),
        (FAN, [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7]),
        (PrimitiveTopology.TRIANGLE_STRIP, list(range(8))),
    ],
)
def test_index_patterns(topology, expected):
    assert sequential_indices(topology, 8).tolist() == expected


@pytest.mark.parametrize(
    ("block", "offsets"),
    [
        (Globals, [0, 12, 16, 28, 32, 40, 44]),
        (Fog, [0, 16, 20, 24, 28, 32, 36]),
        (Lighting, [0, 16]),
        (DynamicTransforms, [0, 64, 128, 144]),
    ],
)
def test_blocks_have_the_games_offsets(block, offsets):
    assert list(block.LAYOUT.offsets.values()) == offsets
    assert len(block().data) == block.LAYOUT.size


def test_globals_keep_a_far_cameras_fraction():
    data = Globals(game_time=0.5, screen_size=(8, 9)).seen_from(29_999_999.25, -0.5, 3).data
    assert struct.unpack("<3if3ff2f2i", data) == (29_999_999, -1, 3, 1, -0.25, -0.5, 0, 0.5, 8, 9, 0, 0)


def test_a_record_keeps_the_values_it_was_made_with():
    matrix = np.eye(4, dtype=np.float32)
    record = Projection(matrix)
    matrix[:] = 0
    assert record.data == np.eye(4, dtype=np.float32).tobytes()
