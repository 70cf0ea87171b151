"""What a running window spares its frames: compiling, and the calls that stall macOS's OpenGL."""

import threading
import warnings
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest

import game
import pearl
from game.camera import Camera
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.viewer.viewer import Viewer
from pearl.window import Key
from tests.support.opengl import MACOS_OPENGL, count_calls
from tests.support.pictures import GLSL, write_pack
from tests.support.player import Player
from tests.support.processes import run_python


def small_viewer(device, packs=(), **frame):
    world = game.World.from_array([[[0, 1]]], ["stone", "ice"])
    world.add_entity(game.Entity("minecraft:pig", (0.5, 1, 1)))
    frame = replace(Frame(camera=Camera((0.5, 2, -3))), **frame)
    return closing(Viewer(partial(LoadedPacks, device, packs, pack_shaders=bool(packs)), world, frame))


def pack_that_shows_depth(folder):
    """It is older than 26.2, so its chain reads a copy of the depth that is turned round."""
    step = {
        "vertex_shader": "core/screenquad",
        "fragment_shader": "mine:depth",
        "inputs": [{"sampler_name": "In", "target": "main", "use_depth_buffer": True}],
        "output": "main",
    }
    shader = (
        "uniform sampler2D InSampler; out vec4 color; void main() { color = texture(InSampler, vec2(0)); }"
    )
    files = {"mine/post_effect/depth.json": {"passes": [step]}, "mine/shaders/depth.fsh": GLSL + shader}
    return write_pack(folder, files)


@pytest.mark.parametrize(
    "switches",
    [
        {},
        {"filtering": "rgss"},
        {"post": "mine:depth"},
        pytest.param(
            {"filtering": "anisotropic", "order_independent": True, "sun_shadows": True},
            marks=pytest.mark.extended,
        ),
        pytest.param({"order_independent": True, "sun_shadows": True}, marks=pytest.mark.extended),
    ],
)
def test_no_pipeline_is_compiled_in_a_pass_and_nothing_is_dropped(null_device, switches, tmp_path):
    packs = [pack_that_shows_depth(tmp_path)] if "post" in switches else []
    prepare, compile = null_device.prepare_pipeline, null_device.compile_pipeline
    threads, in_a_pass = set(), []

    def noting_prepare(pipeline, source):
        if pipeline.location.endswith("/clouds"):
            threads.add(threading.current_thread())
        return prepare(pipeline, source)

    def noting_compile(*arguments):
        compiled = compile(*arguments)
        if null_device._context.open_pass:
            in_a_pass.append(compiled.label)
        return compiled

    null_device.prepare_pipeline, null_device.compile_pipeline = noting_prepare, noting_compile
    with (
        warnings.catch_warnings(record=True, action="always", category=ResourceWarning) as dropped,
        small_viewer(null_device, packs, **switches) as viewer,
    ):
        player, first = Player(viewer), viewer.stage
        player.picture()
        for key in Key.B, Key.G, Key.T:
            player.press(Key.F3, key)
        player.picture()
        assert viewer.stage is not first
    assert in_a_pass == []
    assert len(threads - {threading.current_thread()}) == 2
    assert [str(each.message) for each in dropped] == []


def count_stalling_calls():
    with pearl.create_device("opengl", fallback=False) as device, small_viewer(device) as viewer:
        assert not device.info.features.persistent_mapping
        player = Player(viewer)
        for _ in range(3):
            player.picture()
        assert viewer.stage.resources.clouds._face_count
        names = "BufferSubData", "BufferData", "GenTextures", "DeleteTextures", "TexBuffer"
        counts = count_calls(device.backend.state.gl, *names)
        player.frame(0.02)
        assert set(counts) == {"TexBuffer"}, counts
        assert device.debug_messages() == []


def test_a_frame_on_opengl_4_1_makes_no_buffer_and_writes_none_in_use():
    run_python("from tests.game.viewer.test_steady_frames import *; count_stalling_calls()", **MACOS_OPENGL)
