"""Pearl shares a thread with real GLFW, moderngl and Qt programs, whichever starts first."""

import sys

import pytest

from tests.support.neighbours import NEIGHBOURS
from tests.support.processes import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb")


def beside(display, program, **environment):
    return run_python(f"from tests.support.neighbours import *; {program}", DISPLAY=display, **environment)


def test_glfw_keeps_its_thread(display):
    assert beside(display, "take_turns('glfw on glx', True); overlapping_passes()").stderr == ""


@pytest.mark.extended
@pytest.mark.parametrize("pearl_first", [False, "with a window"])
@pytest.mark.parametrize("neighbour", NEIGHBOURS)
def test_both_libraries_draw_right_in_any_order(display, neighbour, pearl_first):
    assert beside(display, f"take_turns({neighbour!r}, {pearl_first!r})").stderr == ""


@pytest.mark.extended
@pytest.mark.parametrize(
    ("integration", "pearl_first"), [("xcb_glx", False), ("xcb_glx", True), ("xcb_egl", False)]
)
def test_pearl_and_a_qopenglwidget_both_draw_every_frame(display, integration, pearl_first):
    program = f"inside_a_qt_widget({pearl_first})"
    beside(display, program, QT_QPA_PLATFORM="xcb", QT_XCB_GL_INTEGRATION=integration)
