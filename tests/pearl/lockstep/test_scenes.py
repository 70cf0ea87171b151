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

# The planted faults that show in this scene.
FAULTS = """FlippedY WrongWinding NoCulling EqualDepthFails IndexOffsetIgnored IndicesCachedByBufferAlone
    MappingNeverFlushed RepeatClamps""".split()  # noqa: SIM905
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


def test_a_tolerance_that_is_given_forgives_nothing_even_if_it_is_the_default(tmp_path):
    done = on_swiftshader(tmp_path, f"compare features --size {SIZE} --tolerance 0.05")
    assert done.returncode == 1
    assert "past the tolerance of 0.05%" in done.stdout


@pytest.mark.parametrize("fault", ["Faultless", *FAULTS])
def test_a_fault_shows_through_another_rasterisers_noise(fault, by_swiftshader):
    picture = game.render("features", size=SIZE, backend=getattr(faulty_backends, fault)())
    assert Difference(by_swiftshader, picture).passed == (fault == "Faultless")
