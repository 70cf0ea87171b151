"""The pytest side: options, fixtures, feature skips, and the checks that follow every case."""

import re
from argparse import BooleanOptionalAction
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import pytest

import pearl
from pearl.api import DeviceInfo, GpuDevice
from pearl.conformance.comparison import MismatchError
from pearl.conformance.harness import Harness
from pearl.conformance.isolation import Supervisor
from pearl.conformance.page import Page
from pearl.conformance.results import Results, backend_id
from pearl.conformance.runner import BACKEND_OBJECTS
from pearl.conformance.session import NEW_DEVICE, Session
from pearl.conformance.stages import STAGES
from pearl.conformance.summary import Summary
from pearl.frontend.backend import GpuBackend
from pearl.frontend.device import FrontendDevice

_PASSED = pytest.StashKey[bool]()
_HARNESS = pytest.StashKey[Harness]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pearl", "Pearl's conformance suite")
    group.addoption("--backend", action="append", default=[], help="repeatable; by default every backend")
    group.addoption("--adapter", help="an index, or part of a name")
    group.addoption("--artifacts", default="pearl-conformance", help="the folder for the images of failures")
    group.addoption("--window", action="store_true", help="also run the cases that open a window")
    group.addoption("--stage", choices=list(STAGES), help="run no stage after this one")
    group.addoption("--expect-failures", action="append", default=[], help="a file of PATTERN  # reason")
    group.addoption("--report", help="write the results as one web page")
    group.addoption("--tally", action="store_true", help="end with the causes of failure and a tally")
    group.addoption("--isolate", action=BooleanOptionalAction, help="survive a case that crashes or hangs")
    group.addoption("--case-timeout", type=float, default=60, help="seconds until an isolated case has hung")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "requires(*features): skip on a device that lacks any of these")
    config.addinivalue_line("markers", "window: opens a window, so it is run only with --window")
    config.addinivalue_line("markers", "stage(name): run with this stage")
    results, options, register = Results(), config.option, config.pluginmanager.register
    register(results)
    register(Session(config, results))
    if options.tally:
        register(Summary(results))
    # pytest-xdist has workers of its own, and a debugger needs the terminal.
    if hasattr(config, "workerinput"):
        return
    if options.report:
        register(Page(results, Path(options.report).absolute()))
    if options.isolate and not any(
        config.getoption(name, None) for name in ("numprocesses", "usepdb", "trace")
    ):
        register(Supervisor(config.stash.get(BACKEND_OBJECTS, [])))


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "pearl_backend" in metafunc.fixturenames:
        config = metafunc.config
        chosen = [*config.getoption("backend"), *config.stash.get(BACKEND_OBJECTS, [])]
        backends = chosen or pearl.backend_names()
        metafunc.parametrize("pearl_backend", backends, ids=backend_id)


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if not config.getoption("window"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("window")])
        items[:] = [item for item in items if not item.get_closest_marker("window")]


@pytest.fixture(scope="session")
def pearl_devices() -> Iterator[dict[str | GpuBackend, GpuDevice]]:
    """One device a backend. Cases share it, which is quick and shows state that leaks from one to the next."""
    devices: dict[str | GpuBackend, GpuDevice] = {}
    yield devices
    for device in devices.values():
        device.close()


@pytest.fixture
def gpu(
    request: pytest.FixtureRequest,
    pearl_backend: str | GpuBackend,
    pearl_devices: dict[str | GpuBackend, GpuDevice],
) -> Iterator[Harness]:
    """The harness of a strict, headless device. A case that takes it runs once for each backend."""
    adapter = request.config.getoption("adapter")
    if pearl_backend not in pearl_devices:
        pearl_devices[pearl_backend] = pearl.create_device(pearl_backend, fallback=False, adapter=adapter)
        request.node.stash[NEW_DEVICE] = pearl_devices[pearl_backend].info
    device = pearl_devices[pearl_backend]
    for marker in request.node.iter_markers("requires"):
        _skip_without(device.info, marker.args)
    harness = request.node.stash[_HARNESS] = Harness(device, pearl_backend, adapter)
    yield harness
    if not request.node.stash.get(_PASSED, False):
        # A failure may leave a pass open or the device lost, which must not fail the cases that follow.
        # If closing fails too, that is the same fault over again.
        for leftover in (harness, pearl_devices.pop(pearl_backend)):
            with suppress(Exception):
                leftover.close()


@pytest.fixture
def device(gpu: Harness) -> GpuDevice:
    """The device itself. Close what you make with it, or hand that to `gpu.own`."""
    return gpu.device


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    __tracebackhide__ = True
    try:
        yield
    except MismatchError as mismatch:
        if mismatch.is_picture:
            mismatch.add_note(_save_images(item, mismatch))
        raise
    if _HARNESS in item.stash:
        _check_aftermath(item.stash[_HARNESS])
        item.stash[_PASSED] = True


def _skip_without(info: DeviceInfo, features: tuple[str, ...]) -> None:
    flags = {name: value for name, value in asdict(info).items() if isinstance(value, bool)}
    flags |= asdict(info.features)
    for feature in features:
        if feature not in flags:
            pytest.fail(f"requires({feature!r}): a device declares only {', '.join(flags)}", pytrace=False)
        if not flags[feature]:
            pytest.skip(f"{info.backend_name} does not declare {feature}")


def _check_aftermath(harness: Harness) -> None:
    harness.close()
    # Drivers find some errors only when the commands run.
    with harness.encoder.create_fence() as fence:
        fence.wait()
    harness.encoder.submit()
    if messages := harness.device.debug_messages():
        pytest.fail("\n".join(["the driver reported:", *messages]), pytrace=False)
    dropped = harness.device.last_dropped if isinstance(harness.device, FrontendDevice) else None
    if left := ", ".join(map(repr, harness.device.live_resources())) or dropped:
        pytest.fail(f"the case left open: {left}", pytrace=False)


def _save_images(item: pytest.Item, mismatch: MismatchError) -> str:
    name = re.sub(r"[^\w.]+", "-", f"{item.path.stem}.{item.name}").strip("-")
    folder = Path(item.config.getoption("artifacts"), name).resolve()
    try:
        mismatch.save_images(folder)
    except OSError as error:
        return f"The images could not be written: {error}"
    return f"Expected, actual and difference images are in {folder}"
