"""What the Vulkan backend makes of drivers that are not here, whose answers are faked."""

import sys
from dataclasses import replace

import pytest

import pearl
from pearl.api import BackendCreationError, CreationFailure, GpuFormat, TextureUsage, ValidationError
from pearl.backends.null import NullBackend
from pearl.backends.vulkan import adapter, tables
from pearl.backends.vulkan.diagnosis import Gpu, explain, survey
from pearl.backends.vulkan.lost_index_offset import loses_index_offset
from pearl.backends.vulkan.native import ffi, lib
from tests.support.processes import run_python


@pytest.fixture
def vulkan():
    with pearl.create_device("vulkan", fallback=False) as device:
        yield device


class Overridden:
    def __init__(self, **functions):
        vars(self).update(functions)

    def __getattr__(self, name):
        return getattr(lib, name)


@pytest.mark.parametrize(
    ("result", "gpus", "reason", "says"),
    [
        (-9, [], "NO_DEVICE", "no device"),
        (0, [], "NO_DEVICE", "no device"),
        (-6, [], "INSTANCE_CREATION_FAILED", "VkResult -6"),
        (0, [Gpu("Tesla", (1, 3), False)], "NO_GRAPHICS_QUEUE", "Tesla"),
        (0, [Gpu("Tesla", (1, 3), False), Gpu("Mali", (1, 0), True)], "DEVICE_VERSION_TOO_LOW", "Mali"),
        (0, [Gpu("Haswell", (1, 2), True)], "KNOWN_PROBLEMATIC", "Haswell"),
    ],
)
def test_each_failure_has_its_own_reason(result, gpus, reason, says):
    error = explain(result, gpus)
    assert error.reason is CreationFailure[f"VULKAN_{reason}"]
    assert says in error.problem


@pytest.mark.skipif(sys.platform == "darwin", reason="Metal has no loader")
def test_a_gpu_that_wgpu_hides_is_named(vulkan, monkeypatch):
    result, gpus = survey()
    assert (
        result,
        [gpu.draws and gpu.version >= (1, 1) for gpu in gpus if gpu.name == vulkan.info.name],
    ) == (
        0,
        [True],
    )
    monkeypatch.setattr(adapter, "lib", Overridden(wgpuInstanceEnumerateAdapters=lambda *_: 0))
    with pytest.raises(BackendCreationError) as caught:
        pearl.create_device("vulkan", fallback=False)
    assert any(gpu.name in caught.value.attempts["vulkan"].problem for gpu in gpus)


def test_the_driver_says_whether_it_is_metal(vulkan):
    names = ffi.new("WGPUAdapterInfo *", {"backendType": lib.WGPUBackendType_Metal})
    assert vulkan.backend.context.adapter._describe(names).driver == "Metal"
    assert vulkan.info.driver.startswith("Metal" if sys.platform == "darwin" else "Vulkan")


def test_a_format_that_the_driver_lacks_is_not_called_a_lack_of_memory(vulkan, monkeypatch):
    usage = TextureUsage.RENDER_ATTACHMENT
    with monkeypatch.context() as patch:
        patch.setattr(tables, "texture_format", lambda _: lib.WGPUTextureFormat_RGB9E5Ufloat)
        with pytest.raises(ValidationError, match=r'texture-format.*"sky".*no RGBA32_FLOAT for RENDER_ATT'):
            vulkan.create_texture("sky", usage, GpuFormat.RGBA32_FLOAT, 4, 4)
    vulkan.create_texture("sky", usage, GpuFormat.RGBA32_FLOAT, 4, 4).close()


@pytest.mark.parametrize(
    ("name", "driver", "needed"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", "Vulkan Mesa 22.3.6 (LLVM 15.0.6)", True),
        ("llvmpipe (LLVM 15.0.7, 256 bits)", "Vulkan Mesa 23.1.1 (LLVM 15.0.7)", True),
        ("llvmpipe (LLVM 15.0.7, 256 bits)", "Vulkan Mesa 23.2.1-1ubuntu3.1~22.04.3 (LLVM 15.0.7)", False),
        ("llvmpipe (LLVM 23.1.1, 256 bits)", "Vulkan Mesa 26.2.3 (LLVM 23.1.1)", False),
        ("AMD Radeon RX 580 (RADV POLARIS10)", "Vulkan Mesa 22.3.6", False),
    ],
)
def test_only_older_lavapipe_has_its_indirect_draws_read_back(name, driver, needed):
    info = NullBackend().create_device(None, None).info
    assert loses_index_offset(replace(info, name=name, driver=driver)) is needed


@pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb")
def test_a_covered_window_keeps_its_swapchain_and_an_outdated_one_does_not(display):
    code = """
        import pearl
        from pearl.api import WindowSpec
        from pearl.backends.vulkan import surface
        from tests.pearl.backends.vulkan.test_other_drivers import Overridden, lib

        def refuse(_, frame):
            frame.status = getattr(lib, f"WGPUSurfaceGetCurrentTextureStatus_{status}")

        made = []
        surface.lib = Overridden(
            wgpuSurfaceGetCurrentTexture=refuse,
            wgpuSurfaceConfigure=lambda *each: made.append(lib.wgpuSurfaceConfigure(*each)),
        )
        with pearl.create_device("vulkan", window=WindowSpec("", 32, 32), fallback=False) as device:
            device.surface.configure(32, 32)
            for status in "Occluded", "Occluded", "Timeout", "Outdated", "Occluded":
                assert not device.surface.acquire_next_texture()
                print(len(made))
    """
    assert run_python(code, DISPLAY=display).stdout.split() == ["1", "1", "1", "1", "2"]
