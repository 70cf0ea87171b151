import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image, ImageGrab

from game.cli.app import run
from tests.support.pictures import GLSL, flat_blocks, write_pack, write_schem

VIEW = [sys.executable, "-m", "game", "view"]
RED, BLUE, ERROR_RED, YELLOW = (250, 0, 0), (0, 0, 250), (255, 96, 96), (255, 255, 0)


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "the window never showed it"
        time.sleep(0.05)
    return result


class Desk:
    """The keyboard, the mouse and the screen of one window."""

    def __init__(self, display):
        self.display = display

    def find_window(self):
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "Pearl: floor")
        self.xdotool("windowmove", window, 0, 0, "windowfocus", "--sync", window)
        return window

    def xdotool(self, *words):
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.check_output(
            ["xdotool", *map(str, words)], env=environment, text=True, timeout=120
        ).strip()

    def count(self, color, box=(0, 0, 400, 300)):
        screen = np.asarray(ImageGrab.grab(box, xdisplay=self.display))
        return (screen[..., :3] == color).all(axis=2).sum()

    def beside_the_crosshair(self, color):
        return self.count(color, (185, 135, 195, 145)) == 100


def test_real_keys_and_clicks_in_a_real_window(backend, display, tmp_path):
    write_schem(tmp_path / "floor.schem", ["test:floor"])
    pack = write_pack(tmp_path / "pack", flat_blocks(floor=(*RED, 255)))
    options = (
        f"--backend {backend} --no-fallback --size 400x300 --pack pack --pack-shaders --camera=0.5,4,0.5,0,90"
    )
    environment = os.environ | {"DISPLAY": display}
    desk = Desk(display)
    desk.xdotool("mousemove", 390, 290)  # So the window opens under it, and X11 takes its focus for a moment.
    command = [*VIEW, "floor.schem", *options.split()]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            window = desk.find_window()
            until(lambda: desk.beside_the_crosshair(RED))

            desk.xdotool("key", "F2")
            (screenshot,) = until(lambda: list(tmp_path.glob("screenshots/*.png")))
            assert Image.open(screenshot).getpixel((190, 140)) == RED

            desk.xdotool("key", "bracketright", "F3+c")
            assert process.stdout.readline().startswith("--camera=0.5,4,0.5,0,90 --fov 70 --time 7000 ")

            for keys, color, box in (
                ("F3", (255, 255, 255), (0, 0, 200, 40)),
                ("F3+g", YELLOW, (0, 0, 400, 300)),
            ):
                assert desk.count(color, box) == 0
                desk.xdotool("key", keys)
                until(lambda: desk.count(color, box) > 50)  # noqa: B023
                desk.xdotool("key", keys)
                until(lambda: desk.count(color, box) == 0)  # noqa: B023

            desk.xdotool("click", 3)
            until(lambda: not desk.beside_the_crosshair(RED))
            desk.xdotool("click", 1)
            until(lambda: desk.beside_the_crosshair(RED))

            write_pack(pack, flat_blocks(floor=(*BLUE, 255)))
            desk.xdotool("key", "F3+t")
            until(lambda: desk.beside_the_crosshair(BLUE))

            desk.xdotool("windowsize", window, 200, 150)
            until(lambda: desk.count(BLUE, (90, 65, 96, 71)) == 36)
            desk.xdotool("windowsize", window, 400, 300)
            until(lambda: desk.beside_the_crosshair(BLUE))

            write_pack(pack, {"minecraft/shaders/core/terrain.fsh": GLSL + "broken"})
            desk.xdotool("key", "F3+t")
            until(lambda: desk.count(ERROR_RED) > 100)
            assert desk.beside_the_crosshair(BLUE)

            desk.xdotool("keydown", "w")
            until(lambda: desk.count(BLUE) == 0)
            assert process.poll() is None
        finally:
            desk.xdotool("keyup", "w")
            process.terminate()


def test_frames_come_before_the_endless_village_has_loaded(backend, display, tmp_path):
    options = (
        f"village --backend {backend} --no-fallback --size 64x48 --frames 3 --stats s.json --profile p.json"
    )
    subprocess.run([*VIEW, *options.split()], cwd=tmp_path, env=os.environ | {"DISPLAY": display}, check=True)
    events = json.loads((tmp_path / "p.json").read_text())["traceEvents"]
    assert sum(event["name"] == "root" for event in events) == 3
    assert json.loads((tmp_path / "s.json").read_text())["backend"] == backend


@pytest.mark.extended
def test_the_window_hides_blocks_and_warns_of_a_misspelled_id(display, tmp_path):
    write_schem(tmp_path / "row.schem", ["stone", "glass"])
    options = "row.schem --size 64x48 --frames 3 --rebuild nearby --hide glass,stnoe --stats s.json"
    environment = os.environ | {"DISPLAY": display}
    done = subprocess.run(
        [*VIEW, *options.split()], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0
    assert done.stderr.count("No block or entity here is stnoe.") == 1


def test_a_wrong_rebuild_mode_is_refused(capsys):
    assert run(["view", "glass", "--rebuild", "soon"]) == 2
    assert "threaded, player-affected or nearby" in capsys.readouterr().err


def test_with_no_display_it_points_to_render():
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    done = subprocess.run([*VIEW, "glass"], env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert "no display" in done.stderr
    assert "pearl render glass" in done.stderr
