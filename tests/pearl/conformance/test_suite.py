"""The whole suite on each real backend, and the features that keep it from skipping."""

from dataclasses import asdict, replace
from xml.etree import ElementTree

import numpy as np
import pytest

import pearl
from pearl.conformance import run
from pearl.conformance.runner import CASES
from pearl.frontend.backend import GpuBackend
from tests.support.opengl import MACOS_OPENGL
from tests.support.processes import run_python
from tests.support.systems import linux


def run_suite(folder, backend, *options, **environment):
    """The cases that passed, and the reasons for the skips. Any other outcome fails the test."""
    report = folder / "report.xml"
    code = "import sys, pearl.conformance as c; sys.exit(c.run(sys.argv[1], options=['-q', *sys.argv[2:]]))"
    run_python(code, backend, f"--artifacts={folder}", f"--junit-xml={report}", *options, **environment)
    cases = ElementTree.parse(report).findall(".//testcase")
    passed = [case.get("classname") for case in cases if case.find("skipped") is None]
    return passed, {skip.get("message") for case in cases for skip in case.iter("skipped")}


def lacking(backend, *features):
    return {f"{backend} does not declare {feature}" for feature in features}


def test_the_suite_passes(backend, tmp_path):
    passed, skips = run_suite(tmp_path, backend)
    assert sum("validation" not in module for module in passed) >= 300
    assert all(reason.startswith(f"{backend} does not declare ") for reason in skips)


@linux("Mesa")
def test_the_suite_passes_on_an_opengl_like_that_of_macos(tmp_path):
    _, skips = run_suite(tmp_path, "opengl", **MACOS_OPENGL)
    assert skips >= lacking("opengl", "is_z_zero_to_one", "non_zero_first_instance", "multi_draw_indirect")


@linux("Mesa")
def test_the_sample_pictures_hold_on_an_opengl_like_that_of_macos(tmp_path):
    code = """
        import sys, game, numpy
        from game.builtin.scenes.catalogue import SCENES
        with game.Renderer(backend="opengl", no_fallback=True) as renderer:
            pictures = {name: renderer.render(name, size=(240, 160), distance=3) for name in SCENES}
        numpy.savez(sys.argv[1], **pictures)
    """
    run_python(code, tmp_path / "full.npz")
    run_python(code, tmp_path / "macos.npz", **MACOS_OPENGL)
    with np.load(tmp_path / "full.npz") as full, np.load(tmp_path / "macos.npz") as macos:
        changed = {name: (full[name] != macos[name]).any(axis=2).mean() for name in full}
    assert "village" in changed
    assert max(changed.values()) <= 0.005, changed


def test_the_window_cases_pass(backend, display, tmp_path):
    passed, skips = run_suite(tmp_path, backend, "--window", "-m", "window", DISPLAY=display)
    assert passed
    assert not skips


def test_mesa_offers_the_features_that_the_suite_relies_on(backend, device):
    if "llvmpipe" not in device.info.name:
        pytest.skip("the driver is not Mesa's software one")
    promised = {"wireframe_fill_mode", "draw_indirect", "multi_draw_indirect", "non_zero_first_instance"}
    if backend == "opengl":
        promised |= {"multi_draw_direct_separate", "persistent_mapping"}
    assert {name for name, offered in asdict(device.info.features).items() if offered} >= promised
    assert device.info.is_z_zero_to_one


def test_the_suite_passes_with_the_alignment_of_real_hardware(backend, tmp_path):
    """Mesa's software drivers align uniforms to 16 bytes, and most others to 256."""

    class Aligned(GpuBackend):
        def create_device(self, window, adapter):
            device = pearl.load_backend(backend).create_device(window, adapter)
            limits = replace(device.info.limits, min_uniform_offset_alignment=256)
            device.info = replace(device.info, limits=limits)
            return device

    paths = [CASES / f"{module}.py" for module in ("buffers", "uniforms", "validation_draws")]
    assert run(Aligned(), paths=paths, options=["--assert=plain", f"--artifacts={tmp_path}"]) == 0


def test_both_flavours_of_direct_multi_draw_pass_once_declared(backend, tmp_path):
    """No driver here has the interleaved flavour, and Vulkan's passes fall back on the interface's own loops."""

    class Declaring(GpuBackend):
        def create_device(self, window, adapter):
            device = pearl.load_backend(backend).create_device(window, adapter)
            both = {"multi_draw_direct_interleaved": True, "multi_draw_direct_separate": True}
            limits = replace(device.info.limits, max_multi_draw_direct_interleaved_draw_count=16)
            device.info = replace(device.info, features=replace(device.info.features, **both), limits=limits)
            return device

    report = tmp_path / "report.xml"
    options = ["-k", "multi_draw", "--assert=plain", f"--artifacts={tmp_path}", f"--junit-xml={report}"]
    assert run(Declaring(), paths=[CASES / "draws.py"], options=options) == 0
    assert ElementTree.parse(report).find(".//skipped") is None
