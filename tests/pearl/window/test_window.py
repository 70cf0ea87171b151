import glfw
import pytest

from pearl.api import PearlError, WindowSpec
from pearl.window import Action, Key, Modifiers, MouseButton, Window
from tests.support.processes import (
    VALIDATION_LAYER,
    requires_validation_layer,
    run_python,
    validation_findings,
)


def on_screen(display, check, **environment):
    return run_python(f"from tests.support.on_screen import *; {check}", DISPLAY=display, **environment)


def test_presented_bytes_reach_the_screen_through_modes_resizes_and_minimising(backend, display):
    assert on_screen(display, f"presentation({backend!r})").stderr == ""


def test_a_high_dpi_window_is_filled(backend, display):
    assert on_screen(display, f"high_dpi({backend!r})").stderr == ""


def test_a_lent_window_is_drawn_into_and_left_open(backend, display):
    result = on_screen(display, f"lent_window({backend!r})")
    assert ("has no such window" in result.stdout, result.stderr) == (True, "")


@requires_validation_layer
def test_vulkans_validation_layer_accepts_presentation(display):
    assert validation_findings(on_screen(display, "presentation('vulkan')", **VALIDATION_LAYER).stdout) == []


def test_real_keys_and_mouse_become_events(display):
    assert on_screen(display, "keys_and_mouse()").stderr == ""


def test_without_a_display_the_error_says_so(backend):
    code = f"""
        import pearl
        try:
            pearl.create_device({backend!r}, window=pearl.api.WindowSpec(), fallback=False)
        except pearl.api.BackendCreationError as error:
            print(error.reason.name, error)
    """
    result = run_python(code, DISPLAY=None, WAYLAND_DISPLAY=None)
    assert result.stdout.startswith("PLATFORM_ERROR")
    assert "no display" in result.stdout
    assert result.stderr == ""


def test_a_headless_device_has_no_window(device):
    with pytest.raises(PearlError, match="window"):
        Window.of(device)


@pytest.mark.parametrize("size", [(0, 10), (10, 100_000)])
def test_an_impossible_size_is_refused(size):
    with pytest.raises(PearlError, match="from 1 to 16384"):
        Window(WindowSpec("Test", *size))


def test_the_numbers_are_glfws():
    for enum, prefix in ((Key, "KEY_"), (Action, ""), (Modifiers, "MOD_")):
        for member in enum:
            assert member.value == getattr(glfw, prefix + member.name.removeprefix("DIGIT_"))
    assert MouseButton(glfw.MOUSE_BUTTON_MIDDLE) is MouseButton.MIDDLE
    assert (Key(glfw.KEY_F25), MouseButton(glfw.MOUSE_BUTTON_8)) == (Key.UNKNOWN, MouseButton.OTHER)


def test_digit_keys_know_their_digit():
    assert [key.digit for key in (Key.DIGIT_0, Key.KP_7, Key.F3, Key.A)] == [0, 7, None, None]
