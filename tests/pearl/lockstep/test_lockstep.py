import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import pearl
from pearl.api import BackendCreationError, GpuFormat, HintsAndWorkarounds, WindowSpec
from pearl.backends.null import NullBackend
from pearl.backends.null.backend import NULL_INFO
from pearl.conformance import Harness, run
from pearl.conformance.drawing import (
    HIGH,
    LOW,
    PAINT_FORMAT,
    PAINT_FRAGMENT,
    PAINT_VERTEX,
    RED,
    picture,
    triangles,
)
from pearl.lockstep import DivergenceError, LockstepBackend
from tests.support import faulty_backends
from tests.support.processes import REPOSITORY


@pytest.fixture
def beside(tmp_path, request):
    def beside(fault, **options):
        backend = LockstepBackend("vulkan", fault, artifacts=tmp_path, **options)
        device = pearl.create_device(backend)
        request.addfinalizer(device.close)
        return Harness(device, backend)

    return beside


def draw_low(gpu, target):
    pipeline = gpu.pipeline(PAINT_VERTEX, PAINT_FRAGMENT, vertex_bindings=[PAINT_FORMAT])
    with gpu.encoder.render_pass("scene", target) as render_pass:
        render_pass.push_debug_group("closed")
        render_pass.pop_debug_group()
        render_pass.push_debug_group("walls")
        render_pass.set_pipeline(pipeline)
        render_pass.set_vertex_buffer(0, gpu.buffer(triangles((HIGH, RED), (LOW, RED))).slice(96))
        render_pass.draw(6)
        render_pass.pop_debug_group()


def test_the_report_has_the_place_the_state_and_three_images(beside, tmp_path):
    gpu = beside(faulty_backends.FlippedY())
    target = gpu.target()
    gpu.encoder.clear_color_texture(target, (0, 0, 0, 0))
    gpu.encoder.push_debug_group("frame")
    with pytest.raises(DivergenceError) as caught:
        draw_low(gpu, target)
    lines = [line.strip() for line in str(caught.value).splitlines()]
    assert lines[:4] == [
        'vulkan and opengl first part in pass 2, "scene", at draw 1 of 1.',
        "pipeline: case pipeline",
        "call: draw(vertex_count=6, instance_count=1, first_vertex=0, first_instance=0)",
        "debug groups: frame > walls",
    ]
    assert 'vertex buffer 0: buffer="case buffer", offset=96, size=96' in lines
    first, second, difference = (
        np.asarray(Image.open(tmp_path / f"{n}.png")) for n in ("first", "second", "difference")
    )
    right = picture((LOW, RED))[..., :3]
    assert (first == right[::-1]).all()
    assert (second == right).all()
    assert (difference == (255, 0, 0)).all(axis=2).sum() == 12
    gpu.expect(target, picture((LOW, RED)))  # The first backend's, and there is no second report.


def test_a_callback_takes_the_place_of_the_error(beside):
    found = []
    gpu = beside(faulty_backends.ClearsIgnoreTheArea(), on_divergence=found.append)
    for _ in range(2):
        gpu.encoder.clear_color_texture(gpu.target(), (1, 1, 1, 1), HIGH)
    assert [(each.pass_number, each.draw, each.pipeline) for each in found] == [(1, 0, None)]


def test_a_wrong_upload_shows_in_a_readback(beside):
    gpu = beside(faulty_backends.RowsPaddedToFourBytes())
    gpu.encoder.write_to_texture(texture := gpu.target(GpuFormat.R8_UNORM), bytes(range(91)))
    with pytest.raises(DivergenceError, match="in a readback"):
        gpu.encoder.read_texture(texture)


def test_the_device_offers_only_what_both_do():
    weak = replace(
        NULL_INFO,
        features=replace(NULL_INFO.features, draw_indirect=False),
        limits=replace(NULL_INFO.limits, max_texture_size=64, min_uniform_offset_alignment=512),
        hints=HintsAndWorkarounds(write_to_buffer_is_slow=True),
        timer_queries=False,
    )
    with pearl.create_device(LockstepBackend("null", NullBackend(weak))) as device:
        assert replace(device.info, name=weak.name, backend_name="null") == weak
        assert device.info.features.wireframe_fill_mode is True


def test_the_first_backend_has_the_window():
    with pearl.create_device("lockstep:null,null", window=WindowSpec("test", 13, 7)) as device:
        device.surface.configure(*device.surface.window.framebuffer_size)
        with Harness(device, "null") as gpu:
            assert device.surface.acquire_next_texture()
            device.surface.blit_from_texture(gpu.target())
            device.surface.present()


@pytest.mark.parametrize(
    ("name", "words"),
    [("lockstep:opengl", "two backends"), ("lockstep:null,vulcan", 'no backend named "vulcan"')],
)
def test_a_wrong_name_never_falls_back(name, words):
    with pytest.raises(BackendCreationError, match=words):
        pearl.create_device(name)


@pytest.mark.parametrize(
    ("name", "code"), [pytest.param("lockstep", 0, marks=pytest.mark.extended), ("lockstep:opengl,null", 1)]
)
def test_the_variable_checks_a_program_that_knows_nothing_of_it(name, code, tmp_path):
    command, variables = (
        [sys.executable, REPOSITORY / "examples/triangle.py"],
        os.environ | {"PEARL_BACKEND": name},
    )
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True, timeout=120)
    assert done.returncode == code, done.stderr
    assert ("at draw 1 of 1" in done.stderr) == (tmp_path / "pearl-lockstep/first.png").exists() == bool(code)


@pytest.mark.extended
def test_lockstep_carries_every_call_of_the_suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # These modules make no call that the others do not.
    same_calls = "validation_ or sampling.py or blending.py or vertex_input.py or clears.py or dialect.py"
    cases = f"multisampling.py or not ({same_calls})"
    assert run("lockstep", options=["--assert=plain", "--no-isolate", "-k", cases]) == 0
