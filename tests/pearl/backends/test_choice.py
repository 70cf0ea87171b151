import os
import subprocess
import sys
from dataclasses import replace

import pytest

import pearl
from pearl.api import BackendCreationError, CreationFailure, DeviceType, NoBackendError
from pearl.backends.null import NullBackend
from pearl.backends.opengl.backend import GlBackend
from pearl.backends.vulkan.backend import VulkanBackend
from pearl.frontend.backend import choose_adapter

NO_DRIVERS = {
    "__EGL_VENDOR_LIBRARY_FILENAMES": os.devnull,
    "VK_ICD_FILENAMES": os.devnull,
    "VK_DRIVER_FILES": os.devnull,
}


@pytest.fixture(autouse=True)
def no_preference(monkeypatch):
    monkeypatch.delenv("PEARL_BACKEND", raising=False)


@pytest.fixture
def tried(monkeypatch):
    """The drivers that were asked, in order. Those named in `tried.broken` fail; the rest give a null device."""

    class Tried(list):
        broken = ()
        types = {}  # noqa: RUF012

    names = Tried()

    def starter(name):
        def create_device(self, window, adapter):
            names.append(name)
            if name in names.broken:
                raise BackendCreationError(CreationFailure.OTHER, f"{name} is absent.", f"Install {name}.")
            device = NullBackend().create_device(window, adapter)
            device.info = replace(device.info, name=name, device_type=names.types.get(name, DeviceType.OTHER))
            return device

        return create_device

    monkeypatch.setattr(GlBackend, "create_device", starter("opengl"))
    monkeypatch.setattr(VulkanBackend, "create_device", starter("vulkan"))
    return names


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    """Installs a package whose entry point "chalk" has the given target."""

    def install(target):
        folder = tmp_path / "chalk-1.0.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text("Name: chalk\nVersion: 1.0\n")
        (folder / "entry_points.txt").write_text(f"[pearl.backends]\nchalk = {target}\n")
        monkeypatch.syspath_prepend(tmp_path)

    return install


def run_python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("preference", "broken", "order"),
    [
        ("auto", [], ["opengl"]),
        ("auto", ["opengl"], ["opengl", "vulkan"]),
        ("vulkan", [], ["vulkan"]),
        ("vulkan", ["vulkan"], ["vulkan", "opengl"]),
    ],
)
def test_a_preference_falls_back_with_a_warning(tried, caplog, preference, broken, order):
    tried.broken = broken
    pearl.create_device(preference).close()
    assert tried == order
    assert caplog.messages == [
        f"Using {order[-1]}, since {n} could not start. {n} is absent. Install {n}." for n in broken
    ]


@pytest.mark.parametrize(
    ("preference", "opengl", "vulkan", "chosen"),
    [
        ("auto", "CPU", "INTEGRATED", "vulkan"),
        ("auto", "CPU", "CPU", "opengl"),
        ("auto", "CPU", None, "opengl"),
        ("auto", "INTEGRATED", "DISCRETE", "opengl"),
        ("opengl", "CPU", "DISCRETE", "opengl"),
    ],
)
def test_auto_takes_a_gpu_over_software(tried, monkeypatch, caplog, preference, opengl, vulkan, chosen):
    monkeypatch.setattr("pearl.backends.choice._GPU_FILES", ["null"])
    tried.types = {"opengl": DeviceType[opengl], "vulkan": vulkan and DeviceType[vulkan]}
    tried.broken = [] if vulkan else ["vulkan"]
    with pearl.create_device(preference) as device:
        assert device.info.name == chosen
    assert caplog.messages == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows its GPUs as files")
def test_with_no_sign_of_a_gpu_vulkan_is_not_started_to_look_for_one(tried, monkeypatch):
    monkeypatch.setattr("pearl.backends.choice._GPU_FILES", [])
    monkeypatch.setattr(os, "environ", {})
    tried.types = {"opengl": DeviceType.CPU}
    pearl.create_device().close()
    assert tried == ["opengl"]


def test_without_fallback_only_the_named_backend_is_tried(tried):
    tried.broken = ["vulkan"]
    with pytest.raises(BackendCreationError, match="Install vulkan"):
        pearl.create_device("vulkan", fallback=False)
    assert tried == ["vulkan"]


def test_when_all_fail_the_error_lists_each_attempt(tried):
    tried.broken = ["opengl", "vulkan"]
    with pytest.raises(
        NoBackendError, match=r"(?s)vulkan: vulkan is absent.*opengl: opengl is absent"
    ) as caught:
        pearl.create_device("vulkan")
    assert list(caught.value.attempts) == ["vulkan", "opengl"]


def test_the_variable_stands_in_for_auto_only(tried, monkeypatch):
    monkeypatch.setenv("PEARL_BACKEND", "vulkan")
    pearl.create_device().close()
    pearl.create_device("opengl").close()
    assert tried == ["vulkan", "opengl"]


def test_a_misspelt_name_does_not_fall_back(tried):
    with pytest.raises(BackendCreationError, match=r'"vulcan".*auto, opengl, vulkan or null'):
        pearl.create_device("vulcan")
    assert tried == []


def test_another_package_adds_a_backend(plugin):
    plugin("pearl.backends.null:NullBackend")
    assert pearl.backend_names() == ["opengl", "vulkan", "chalk"]
    with pearl.create_device("chalk", fallback=False) as device:
        assert device.info.name == "Null device"


@pytest.mark.parametrize(
    ("target", "says"),
    [("chalk_absent:Backend", "could not be loaded"), ("builtins:dict", "not a GpuBackend")],
)
def test_a_broken_plugin_is_a_creation_error(plugin, target, says):
    plugin(target)
    with pytest.raises(BackendCreationError, match=says):
        pearl.create_device("chalk", fallback=False)


def test_a_plugin_that_raises_is_named_and_fallen_back_from(plugin, tried, tmp_path, caplog):
    (tmp_path / "chalk_unfinished.py").write_text(
        "from pearl.frontend.backend import GpuBackend\n"
        "class Chalk(GpuBackend):\n"
        "    def create_device(self, window, adapter): raise OSError('no board')\n"
    )
    plugin("chalk_unfinished:Chalk")
    pearl.create_device("chalk").close()
    assert tried == ["opengl"]
    assert f"OSError at {tmp_path / 'chalk_unfinished.py'}:3: no board" in caplog.text


ADAPTERS = [
    ("llvmpipe", DeviceType.CPU),
    ("Iris Xe", DeviceType.INTEGRATED),
    ("RTX 4090", DeviceType.DISCRETE),
]


@pytest.mark.parametrize(
    ("wanted", "index"), [(None, 2), (0, 0), ("1", 1), ("IRIS", 1), ("4090", 2), ("i", 1)]
)
def test_an_adapter_is_chosen_by_index_name_or_strength(wanted, index):
    assert choose_adapter(ADAPTERS, wanted) == index


@pytest.mark.parametrize("wanted", [3, -1, "Radeon"])
def test_a_missing_adapter_lists_those_there_are(wanted):
    with pytest.raises(BackendCreationError, match='0 "llvmpipe", 1 "Iris Xe", 2 "RTX 4090"'):
        choose_adapter(ADAPTERS, wanted)


def test_a_real_adapter_is_found_by_its_name(device, backend):
    with pearl.create_device(backend, fallback=False, adapter=device.info.name[:6]) as again:
        assert again.info == device.info
    with pytest.raises(BackendCreationError, match="no adapter"):
        pearl.create_device(backend, fallback=False, adapter="abacus")


@pytest.mark.skipif(sys.platform != "linux", reason="hides the drivers through the Linux loaders")
def test_with_no_driver_python_lives_on_and_hears_what_to_install():
    code = """
import pearl, pearl.api
try:
    pearl.create_device()
except pearl.api.NoBackendError as error:
    print(error.attempts["opengl"].reason.name, error)
"""
    said = run_python(code, **NO_DRIVERS)
    assert all(text in said for text in ("OPENGL_MISSING", "libegl1", "mesa-vulkan-drivers"))


def test_a_backend_is_imported_only_when_chosen():
    code = "import pearl, sys; pearl.create_device('opengl'); print({'wgpu', 'glfw'} & set(sys.modules))"
    assert run_python(code) == "set()\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_fork_is_refused_the_driver_that_its_parent_started():
    code = """
import os, pearl, pearl.api
pearl.create_device("opengl").close()
if not os.fork():
    try:
        pearl.create_device("opengl", fallback=False)
    except pearl.api.BackendCreationError as error:
        print(error.mend, flush=True)
    os._exit(0)
os.wait()
"""
    assert "spawn" in run_python(code)
