"""A cold start and whole frames beside the first release, and OpenGL 4.1 beside the driver's best."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.harness import STRUCTURES, TURNS, Result
from benchmarks.peers import BUILD, HERE, Process, in_turns, measure
from tests.support.opengl import MACOS_OPENGL

CHECKOUT = HERE.parents[1]
RELEASE = "5bb979d"
ROUNDS = 3


class Figures(NamedTuple):
    """What `village_frames.py` prints."""

    calls: float
    wall: float
    cpu: float
    turning: float


def released() -> dict[str, str]:
    """The environment that runs the first release, with the libraries that only it needs."""
    folder = BUILD / RELEASE
    if not (folder / "typer").exists():
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        install = sys.executable, "-m", "pip", "install", "-q", "--upgrade", "--target", folder
        subprocess.run([*install, "--no-deps", "slangpy>=0.33,<0.44", "pyrr", "multipledispatch"], check=True)
        subprocess.run([*install, "typer>=0.16,<0.29"], check=True)
    return {"PYTHONPATH": str(folder)}


def village_frames(distance: int, *environments: dict[str, str]) -> list[Figures]:
    """The medians for each environment."""
    command = sys.executable, "-P", HERE / "village_frames.py", distance
    rounds = [[measure(*command, env=each).output.split() for each in environments] for _ in range(ROUNDS)]
    return [Figures(*row) for row in np.median(np.array(rounds, float), axis=0)]


def cold_pictures(*environments: dict[str, str]) -> Iterator[Result]:
    """A process that draws a structure with no mobs, now and at the release."""
    hills = STRUCTURES / "hills-64.schem"
    script = "import sys, game; game.render(sys.argv[1], size=(256, 256))"

    def both(*arguments: object) -> list[Process]:
        return [measure(sys.executable, "-P", *arguments, env=each) for each in environments]

    with tempfile.TemporaryDirectory() as scratch:
        command_line = "-m", "game", "render", hills, "--size=256x256", "-o", f"{scratch}/hills.png"
        for way, arguments in ("the command", command_line), ("game.render", ("-c", script, hills)):
            both(*arguments)  # Fills the caches.
            now, then = in_turns(partial(both, *arguments), 3 * TURNS)
            yield Result(f"A cold picture with no mobs, by {way}", now.seconds, RELEASE, then.seconds, "s", 1)


def run() -> Iterator[Result]:
    today = {"PYTHONPATH": str(CHECKOUT)}
    yield from cold_pictures(today, released())
    ours, old = village_frames(12, today, released())
    yield Result("A frame of village at distance 12", ours.wall * 1e3, RELEASE, old.wall * 1e3, "ms", 0.6)
    yield Result("The same as the camera turns", ours.turning * 1e3, RELEASE, old.turning * 1e3, "ms")
    direct, indirect = village_frames(16, today | MACOS_OPENGL, today)
    work = "OpenGL 4.1, village at distance 16"
    yield Result(f"{work}: draw calls", direct.calls, "allowed", 100, "calls", at_most=1)
    yield Result(f"{work}: CPU time", direct.cpu * 1e3, "indirect draws", indirect.cpu * 1e3, "ms", 1.5)
