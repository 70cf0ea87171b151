"""Running Python on another driver or system, by `tools/on-driver.sh`."""

import subprocess
import sys

import numpy as np
from PIL import Image

import game
from tests.support.processes import REPOSITORY

VILLAGE = ["render", "village", "--size=320x180", "--distance=4", "--no-fallback", "-o", "village.png"]


def python_on(driver, folder, *arguments, exit_code=0):
    """All that it prints."""
    command = [REPOSITORY / "tools/on-driver.sh", driver, *([] if driver == "wine" else [sys.executable])]
    done = subprocess.run(
        [*command, *arguments],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=900,
    )
    assert done.returncode == exit_code, done.stdout[-20_000:]
    return done.stdout


def pearl_on(driver, folder, *arguments, exit_code=0):
    return python_on(driver, folder, "-m", "game", *arguments, exit_code=exit_code)


def share_unlike_this_machines(folder):
    """How much of the picture that VILLAGE wrote is more than 8 levels off the one drawn here."""
    there = np.asarray(Image.open(folder / "village.png").convert("RGB"), int)
    here = np.asarray(game.render("village", size=(320, 180), distance=4).convert("RGB"), int)
    return (abs(there - here).max(axis=2) > 8).mean()
