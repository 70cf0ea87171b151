import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import pearl

pytest_plugins = ["tests.support.browser"]

SHARED = Path(__file__).resolve().parents[2] / "shared"

collect_ignore = ["drivers"]  # They take minutes, and fetch what they run on: `make test-drivers`.

settings.register_profile(
    "pearl",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("pearl")

# Whether a kernel compiles depends on the disk cache, so its notice must not count among a test's warnings.
logging.getLogger("game.kernels").setLevel(logging.ERROR)


def pytest_addoption(parser):
    parser.addoption("--rewrite-looks", action="store_true", help="replace reference pictures that differ")


@pytest.fixture(scope="session")
def shared():
    """The folder of real worlds, structures and packs that lies beside the checkout."""
    if not SHARED.is_dir():
        reason = "the sample files are not beside the checkout, in ../shared"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    return SHARED


@pytest.fixture(scope="session")
def vanilla_pack(shared):
    """Call it with a version for a folder of that version's own models and textures."""

    if os.name != "posix":
        pytest.skip("it needs POSIX's shell")

    def folder(version="1.21.4"):
        return Path(subprocess.check_output([shared / "tools/vanilla-pack", version], text=True).strip())

    return folder


@pytest.fixture(scope="session", params=["opengl", "vulkan"])
def backend(request):
    return request.param


@pytest.fixture
def device(backend):
    with pearl.create_device(backend, fallback=False) as device:
        yield device


@pytest.fixture
def null_device():
    with pearl.create_device("null", fallback=False) as device:
        yield device


@pytest.fixture(scope="session")
def display():
    """The DISPLAY of a virtual 1280x800 screen. Open windows on it from a subprocess."""
    if sys.platform != "linux":
        pytest.skip("it needs Linux's Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()
