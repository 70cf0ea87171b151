"""The Qt and Dear ImGui examples, used through a real X server's mouse and keyboard."""

import os
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import ImageGrab

from tests.support.on_screen import until
from tests.support.processes import REPOSITORY

pytestmark = [pytest.mark.extended, pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb")]
SKY, ORANGE = (51, 102, 153), (255, 153, 51)


class Desktop:
    def __init__(self, backend, display, folder):
        self.display, self.output = display, folder / "output"
        self.variables = os.environ | {"PEARL_BACKEND": backend, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        self.variables["XDG_RUNTIME_DIR"], self.variables["LC_ALL"] = str(folder), "C.UTF-8"

    @contextmanager
    def running(self, name, *arguments):
        command = [sys.executable, REPOSITORY / "examples" / f"{name}.py", *arguments]
        with (
            self.output.open("w") as output,
            subprocess.Popen(command, env=self.variables, stdout=output, stderr=output) as process,
        ):
            try:
                yield process
            finally:
                process.terminate()
                print(self.said())

    def said(self):
        return self.output.read_text(encoding="utf-8")

    def do(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(command, env=self.variables, text=True, timeout=20).strip()

    def where(self, color):
        return (np.asarray(ImageGrab.grab(xdisplay=self.display)) == color).all(axis=2)

    def shows_triangle(self, degrees):
        """Whether the sky has the example's triangle in it, but for a pixel along each edge."""
        orange = self.where(ORANGE)
        rows, columns = np.nonzero(self.where(SKY))
        if not len(rows):
            return False
        orange = orange[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        y, x = np.indices(orange.shape) + 0.5 - np.reshape(orange.shape, (2, 1, 1)) / 2
        corners = np.radians(degrees + np.array([0, 120, 240]))
        inside = np.min([-np.sin(turn) * x - np.cos(turn) * y for turn in corners], axis=0)
        inside += 0.2 * min(orange.shape)  # The radius of the circle that touches the edges.
        return orange[inside > 1].all() and not orange[inside < -1].any()


@pytest.fixture
def desktop(backend, display, tmp_path):
    return Desktop(backend, display, tmp_path)


def test_the_triangle_follows_qts_slider_and_its_windows_size(desktop):
    with desktop.running("qt_window"):
        until(lambda: desktop.shows_triangle(0))
        window = desktop.do("search", "--onlyvisible", "--name", "Pearl in Qt")
        desktop.do("windowfocus", "--sync", window, "key", "End")
        until(lambda: desktop.shows_triangle(180))
        desktop.do("windowsize", window, 300, 600)
        until(lambda: desktop.where(SKY).any(axis=1).sum() > 500 and desktop.shows_triangle(180))
    assert desktop.said() == ""


def test_typing_editing_and_the_clipboard_work_in_imgui(desktop):
    with desktop.running("imgui_window"):
        until(lambda: 100_000 < desktop.where(SKY).sum() < 480 * 360 - 10_000)
        window = desktop.do("search", "--onlyvisible", "--name", "^Pearl$")
        desktop.do("windowfocus", "--sync", window, "mousemove", "--window", window, 80, 55, "click", 1)
        desktop.do("type", "Pearl 3!x")
        # xdotool's "ctrl+a" lets go of Ctrl first, which ImGui may take in the same frame as the press of A.
        desktop.do("key", "BackSpace", "keydown", "ctrl", "key", "a", "c", "keyup", "ctrl")
        desktop.do("key", "Home", "Right", "keydown", "ctrl", "key", "v", "keyup", "ctrl", "key", "Return")
        until(desktop.said)
    assert desktop.said() == "PPearl 3!earl 3!\n"


@pytest.mark.parametrize(("name", "option"), [("qt_window", "--seconds=1"), ("imgui_window", "--frames=3")])
def test_an_example_closes_cleanly(desktop, name, option):
    with desktop.running(name, option) as process:
        assert process.wait(60) == 0
    assert desktop.said() == ""
