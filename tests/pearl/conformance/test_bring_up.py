"""What the author of an unfinished backend gets from a run."""

import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import pearl
from pearl.conformance import run
from pearl.conformance.expectations import read_expectations
from pearl.conformance.stages import CASES, STAGES, stage_of
from pearl.frontend.backend import GpuBackend
from tests.support.faulty_backends import Forwarding

MINE = r"""
import ctypes, os, pytest
from pearl.api import Rect

def test_aborts(gpu):
    os.write(2, b"<script>panicked</script>\n")
    os.abort()

def test_wrong_texel(gpu):
    target = gpu.target(size=(4, 2))
    gpu.encoder.clear_color_texture(target, (0, 1, 0, 1), Rect(3, 0, 1, 1))
    gpu.expect(target, 0)

@pytest.mark.parametrize("number", range(20))
def test_unwritten(gpu, number):
    raise NotImplementedError

def test_hangs_with_the_gil(gpu):
    ctypes.PyDLL(None).sleep(1000)

def test_known(gpu):
    os._exit(0)

def test_mended(gpu):
    pass

@pytest.mark.stage("buffers")
def test_written_last(gpu):
    pass
"""
KNOWN = "test_known[*]  # The driver gives up.\n\n# Fixed\n# upstream.\nmended\ntest_renamed\n"


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    folder = tmp_path_factory.mktemp("author")
    (folder / "mine.py").write_text(MINE)
    (folder / "known.txt").write_text(KNOWN)
    options = "--backend null --timeout 3 --expect-failures known.txt --report out.html -- --junitxml out.xml"
    command = [sys.executable, "-m", "game", "conformance", "mine.py", *options.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    done.folder = folder
    return done


posix = pytest.mark.skipif(sys.platform == "win32", reason="the cases call the C library")


@posix
def test_a_crash_and_a_hang_are_named_and_the_run_goes_on(done):
    assert done.returncode == 1
    assert re.search(
        r"1 x a crash \(Abort.*\) in test_aborts, mine.py:7\n  mine.py::test_aborts\[null]", done.stdout
    )
    assert "<script>panicked</script>" in done.stdout
    assert "1 x a hang in test_hangs_with_the_gil" in done.stdout
    assert " 23 failed, 1 passed, 1 xfailed, 1 xpassed in " in done.stdout.splitlines()[-1]


@posix
def test_each_cause_is_told_once_and_each_stage_is_counted(done):
    assert "20 x NotImplementedError in test_unwritten" in done.stdout
    assert done.stdout.count("raise NotImplementedError") == 1
    assert re.search(r"\nbuffers +1 +\. +\. +\. +\.\ncontract +1 +23 +1 +\. +\.\nall +2 +23 +1 ", done.stdout)


@posix
def test_expectations_that_no_longer_hold_are_listed(done):
    assert re.search(r"but passed =+\nFixed upstream.\n  mine.py::test_mended\[null]\n", done.stdout)
    assert re.search(r"match no case =+\nknown.txt:6: test_renamed\n", done.stdout)


@posix
def test_pytest_gets_what_follows_the_dashes_and_hears_of_crashes(done):
    cases = ElementTree.parse(done.folder / "out.xml").findall(".//testcase")
    assert [case.get("name") for case in cases[:2]] == ["test_written_last[null]", "test_aborts[null]"]
    assert len(cases) == 26
    assert "panicked" in cases[1].find("failure").text


@posix
@pytest.mark.extended
def test_the_report_stands_alone_in_a_browser(done, open_page, tmp_path):
    page = open_page((done.folder / "out.html").rename(tmp_path / "moved.html"))
    assert "Null device" in page.locator("table").first.inner_text()
    assert page.locator(".tally tr").last.inner_text().split() == ["all", "2", "23", "1", "0", "0"]
    assert page.get_by_text("<script>panicked</script>").is_visible()
    lowest_right_texel = """images => images.map(image => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d");
        canvas.drawImage(image, 1 - image.naturalWidth, 1 - image.naturalHeight);
        return [image.alt, image.checkVisibility(), ...canvas.getImageData(0, 0, 1, 1).data];
    })"""
    assert page.locator("img").evaluate_all(lowest_right_texel) == [
        ["expected", True, 0, 0, 0, 255],
        ["actual", True, 0, 255, 0, 255],
        ["difference", True, 255, 0, 0, 255],
    ]
    known = page.locator("details", has_text="test_known")
    known.locator("summary").click()
    assert "exit code 0" in known.inner_text()


STUBS = """
from pearl.backends.null.backend import NULL_INFO
from pearl.frontend.backend import CommandEncoderBackend, DeviceBackend, GpuBackend

def stubbed(interface):
    def stub(name):
        def method(*_):
            raise NotImplementedError(name)
        return method
    return type("Stubs", (interface,), {name: stub(name) for name in interface.__abstractmethods__})()

class Backend(GpuBackend):
    def create_device(self, window, adapter):
        device = stubbed(DeviceBackend)
        device.info, device.encoder, device.surface = NULL_INFO, stubbed(CommandEncoderBackend), None
        return device
"""


@pytest.mark.extended
def test_a_backend_of_nothing_but_stubs_is_told_where_to_begin(tmp_path):
    (tmp_path / "stubs.py").write_text(STUBS)
    (tmp_path / "stubs-1.dist-info").mkdir()
    (tmp_path / "stubs-1.dist-info/METADATA").write_text("Name: stubs\n")
    (tmp_path / "stubs-1.dist-info/entry_points.txt").write_text("[pearl.backends]\nstubs = stubs:Backend\n")
    command = [sys.executable, "-m", "game", "conformance", "--backend=stubs", "-x", "--", "--assert=plain"]
    variables = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert re.search(r"failures by cause =+\n1 x NotImplementedError .*: create_buffer\n", done.stdout), (
        done.stderr
    )


def test_a_list_is_read_as_an_editor_on_windows_saves_it(tmp_path):
    (tmp_path / "known.txt").write_bytes(KNOWN.replace("\n", "\r\n").encode("utf-8-sig"))
    known, mended, _ = read_expectations(tmp_path / "known.txt")
    assert (known.reason, mended.reason) == ("The driver gives up.", "Fixed upstream.")
    assert known.matches("a.py::test_known[vulkan-3]")
    assert not known.matches("a.py::test_known_too[vulkan]")


def test_a_pattern_needs_a_reason(tmp_path):
    (tmp_path / "known.txt").write_text("# About this file.\n\ndepth.py\n")
    with pytest.raises(pytest.UsageError, match=r"known.txt:3: give a reason"):
        read_expectations(tmp_path / "known.txt")


# What docs/conformance.md tells an author to write for each stage.
NEW_METHODS = {
    "buffers": """create_buffer create_mapped_buffer flush_mapped write_buffer copy_buffer read_buffer
        submit wait release debug_messages close""",
    "textures": """create_texture write_texture read_texture copy_texture copy_buffer_to_texture
        copy_texture_to_buffer""",
    "clears": "create_texture_view begin_pass end",
    "triangles": "create_pipeline set_pipeline set_vertex_buffer set_scissor draw",
    "geometry": "set_index_buffer draw_indexed",
    "bindings": "create_sampler bind_texture bind_uniform_buffer move_uniform_buffer bind_texel_buffer",
}


class Unfinished(GpuBackend):
    """OpenGL with the methods of the stages that the run has reached, and no others."""

    stage = "buffers"

    def create_device(self, window, adapter):
        return Forwarding(pearl.load_backend("opengl").create_device(window, adapter), self)

    def __getattr__(self, name):
        stages = list(STAGES)
        needs = next((stage for stage, names in NEW_METHODS.items() if name in names.split()), None)
        if needs is None:
            raise AttributeError(name)

        def method(good, *arguments, **named):
            if stages.index(needs) > stages.index(self.stage):
                raise NotImplementedError(name)
            result = getattr(good, name)(*arguments, **named)
            return Forwarding(result, self) if name == "begin_pass" else result

        return method


def test_the_first_failure_is_the_next_thing_to_build(tmp_path, capsys):
    paths = [CASES / f"{module}.py" for module in ("blending", "textures", "buffers")]
    assert run(Unfinished(), paths=paths, options=["-x", "--assert=plain", f"--artifacts={tmp_path}"]) == 1
    output = capsys.readouterr().out
    assert re.search(r"1 x NotImplementedError .*: create_texture\n  textures.py::", output)
    assert re.search(r"\nbuffers +\d+ +\. +\. +\. +\.\ntextures +\. +1 ", output)


@pytest.mark.extended
def test_no_early_stage_needs_a_method_of_a_later_one(tmp_path):
    """If this fails, give the case `@pytest.mark.stage` with the stage of the method that it needs."""
    backend = Unfinished()
    options = ["--stage=geometry", "--assert=plain", f"--artifacts={tmp_path}", "-p", __name__]
    assert run(backend, options=options) == 0
    assert backend.stage == "geometry"


def pytest_runtest_setup(item):
    """A hook of the inner run, which loads this module as a plugin."""
    item.callspec.params["pearl_backend"].stage = stage_of(item)
