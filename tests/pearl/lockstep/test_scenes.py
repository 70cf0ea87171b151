"""The default of `pearl compare`, on scenes: quiet between two rasterisers, and not fooled by a fault."""

import subprocess
import sys

import pytest
from PIL import Image

import game
from pearl.lockstep import Difference
from tests.support import faulty_backends
from tests.support.processes import REPOSITORY

pytestmark = pytest.mark.extended

# The faintest of the planted faults that show in this scene: each changes 1 to 2% of it.
FAULTS = ["NoCulling", "EqualDepthFails", "IndicesCachedByBufferAlone", "RepeatClamps"]
SIZE = "320x180"


def on_swiftshader(folder, line):
    command = [REPOSITORY / "tools/on-driver.sh", "swiftshader", sys.executable, "-m", "game", *line.split()]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)


@pytest.fixture(scope="module")
def by_swiftshader(tmp_path_factory):
    folder = tmp_path_factory.mktemp("swiftshader")
    done = on_swiftshader(
        folder, f"render features --size {SIZE} --backend vulkan --no-fallback -o right.png"
    )
    assert done.returncode == 0, done.stderr
    return Image.open(folder / "right.png")


def test_llvmpipe_and_swiftshader_never_part(tmp_path):
    done = on_swiftshader(tmp_path, f"compare features --size {SIZE} --transparency oit --locate")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "are forgiven" in done.stdout
    assert "never part" in done.stdout


@pytest.mark.parametrize("fault", ["Faultless", *FAULTS])
def test_a_fault_shows_through_another_rasterisers_noise(fault, by_swiftshader):
    picture = game.render("features", size=SIZE, backend=getattr(faulty_backends, fault)())
    assert Difference(by_swiftshader, picture).passed == (fault == "Faultless")
