import re
from pathlib import Path

import pytest

from tests.support.drivers import VILLAGE, pearl_on, python_on, share_unlike_this_machines
from tests.support.processes import REPOSITORY

HERE = Path(__file__).parent
WGPUS_OWN = {
    "VUID-StandaloneSpirv-None-10684",  # Any shader with an array or a struct among its variables.
    "VUID-vkCmdDraw-None-07839",  # It sets no stencil reference for a pipeline that does not read one.
    "WARNING-VkImageSubresourceRange-layerCount-compatibility",  # Its barriers for a 3D texture.
}


def findings(output):
    assert "Current Validation Enabled" in output
    return set(re.findall(r"Validation (?:Error|Warning): \[ (\S+) \]", output))


def test_swiftshader_passes_the_suite_under_a_current_validation_layer(tmp_path):
    output = pearl_on("swiftshader", tmp_path, "conformance", "--backend=vulkan", "--", "-s")
    assert "SwiftShader" in output
    assert findings(output) <= WGPUS_OWN


def test_swiftshader_draws_the_village_with_no_finding(tmp_path):
    assert not findings(pearl_on("swiftshader", tmp_path, *VILLAGE, "--backend=vulkan"))
    assert share_unlike_this_machines(tmp_path) < 0.05


def test_no_pipeline_of_the_game_brings_a_finding(tmp_path):
    code = """if True:
        import pearl
        from game.level.loaded_packs import LoadedPacks
        from game.rendertypes.pipelines.catalogue import PIPELINES
        with pearl.create_device("vulkan", fallback=False) as device:
            packs = LoadedPacks(device)
            for pipeline in PIPELINES:
                device.compile_pipeline(pipeline, packs.shaders).close()
            packs.close()
    """
    assert not findings(python_on("swiftshader", tmp_path, "-c", code))


@pytest.mark.parametrize("driver", ["zink", "softpipe"])
def test_another_opengl_passes_the_suite_but_for_its_own_faults(driver, tmp_path):
    known = f"--expect-failures={HERE / driver}.txt"
    assert f"opengl: {driver}" in pearl_on(driver, tmp_path, "conformance", "--backend=opengl", known)


def test_a_frame_reaches_the_screen_under_wayland(backend):
    python_on("wayland", REPOSITORY, "-m", "tests.drivers.wayland_client", backend)


def test_the_viewer_runs_under_wayland(backend, tmp_path):
    options = f"--backend={backend} --no-fallback --size=320x180 --distance=2 --frames=5 --stats=view.json"
    pearl_on("wayland", tmp_path, "view", "village", *options.split())
    assert f'"{backend}"' in (tmp_path / "view.json").read_text()
