"""What someone who writes their own cases gets from the plugin."""

import gc
import os
import subprocess
import sys
import warnings
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from pearl.conformance import Harness, expect

CASES = """
import pytest
from pearl.api import BufferUsage, Rect

def test_passes(gpu):
    gpu.expect(gpu.target(), 0)

def test_wrong_texel(gpu):
    target = gpu.target(size=(4, 2))
    gpu.encoder.clear_color_texture(target, (0, 1, 0, 1), Rect(3, 0, 1, 1))
    gpu.expect(target, 0)

def test_leaks(device):
    device.create_buffer("forgotten", BufferUsage.VERTEX, 4)

def test_leaves_a_pass_open(gpu):
    gpu.encoder.render_pass("open", gpu.target())

def test_follows_the_failures(gpu):
    gpu.expect(gpu.target(), 0)

@pytest.mark.requires("multi_draw_direct_separate")
def test_needs_a_feature(gpu):
    assert gpu.device.info.features.multi_draw_direct_separate

@pytest.mark.requires("telepathy")
def test_misspells_a_feature(gpu):
    pass
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Where a user's cases have been run by plain pytest."""
    folder = tmp_path_factory.mktemp("user")
    (folder / "test_mine.py").write_text(CASES)
    (folder / "conftest.py").write_text('pytest_plugins = ["pearl.conformance"]')
    command = [sys.executable, "-m", "pytest", "--junit-xml=report.xml"]
    subprocess.run(
        command, cwd=folder, env=os.environ | {"PYTEST_ADDOPTS": ""}, capture_output=True, timeout=120
    )
    return folder


@pytest.mark.parametrize(
    ("case", "outcome"),
    [
        ("passes", ""),
        ("wrong_texel", "at x=3, y=0: [0, 255, 0, 255], expected [0, 0, 0, 0]"),
        ("leaks", 'left open: <buffer "forgotten">'),
        ("leaves_a_pass_open", 'the pass "open" is still open'),
        ("follows_the_failures", ""),
        ("misspells_a_feature", "requires('telepathy')"),
    ],
)
def test_each_case_runs_on_every_backend(folder, backend, case, outcome):
    result = ElementTree.parse(folder / "report.xml").find(f".//testcase[@name='test_{case}[{backend}]']")
    messages = [child.get("message") for child in result]
    assert len(messages) == bool(outcome)
    assert outcome in "".join(messages)


def test_a_skip_follows_the_declared_feature(folder, backend, device):
    result = ElementTree.parse(folder / "report.xml").find(f".//*[@name='test_needs_a_feature[{backend}]']")
    offered = device.info.features.multi_draw_direct_separate
    assert [child.tag for child in result] == ([] if offered else ["skipped"])


def test_a_failure_writes_three_upright_images(folder, backend):
    images = folder / "pearl-conformance" / f"test_mine.test_wrong_texel-{backend}"
    for name, color in ("expected", (0, 0, 0)), ("actual", (0, 255, 0)), ("difference", (255, 0, 0)):
        texels = np.zeros((2, 4, 3))
        texels[1, 3] = color
        assert (np.asarray(Image.open(images / f"{name}.png"))[::64, ::64] == texels).all()


def test_expect_heeds_its_tolerance_and_refuses_nan():
    expect(np.array([0, 255], np.uint8), [1, 254], 1)
    with pytest.raises(AssertionError, match=r"1 of 2 values .*\n  at \[1\]: 255, expected 0"):
        expect(np.array([0, 255], np.uint8), 0, 1)
    with pytest.raises(AssertionError, match="nan"):
        expect(np.nan, 0, 1e9)


def test_what_a_second_device_made_is_closed_with_the_case(device, backend):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        with Harness(device, backend) as gpu:
            gpu.another().buffer(4)
            gc.collect()
    assert [each.message for each in caught] == []
