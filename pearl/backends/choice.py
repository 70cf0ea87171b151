"""Which backend serves: names, entry points, the order of preference, and fallback."""

import logging
import os
import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from traceback import extract_tb
from types import MappingProxyType

from pearl.api import (
    BackendCreationError,
    CreationFailure,
    DeviceType,
    GpuDevice,
    NativeWindow,
    NoBackendError,
    WindowSpec,
)
from pearl.api.arguments import wrong_type
from pearl.frontend.backend import DeviceBackend, GpuBackend
from pearl.frontend.device import FrontendDevice
from pearl.frontend.turns import Turn

_log = logging.getLogger(__name__)

_ENTRY_POINT_GROUP = "pearl.backends"
_DRIVERS = ("opengl", "vulkan")
_GPU_FILES = ("dri/render*", "nvidia*", "dxg", "mali*", "kgsl*")
_BUILT_IN = MappingProxyType(
    {
        "opengl": "pearl.backends.opengl.backend:GlBackend",
        "vulkan": "pearl.backends.vulkan.backend:VulkanBackend",
        "null": "pearl.backends.null:NullBackend",
        "lockstep": "pearl.lockstep:LockstepBackend",
    }
)


def create_device(
    backend: str | GpuBackend = "auto",
    *,
    window: WindowSpec | NativeWindow | None = None,
    fallback: bool = True,
    strict: bool = True,
    adapter: str | int | None = None,
) -> GpuDevice:
    """Make a device: headless, with the window that a `WindowSpec` describes, or in a `NativeWindow`.

    `backend` is a preference: if it fails and `fallback` is on, OpenGL and then Vulkan are tried, with a
    warning. "auto" means the variable PEARL_BACKEND, or else OpenGL, unless only Vulkan has a GPU. A
    `GpuBackend` object is used as it is, with no fallback. `adapter` is an index or part of a name.
    Without `strict`, draws are not checked against the pipeline and the buffers.
    """
    if not isinstance(window, WindowSpec | NativeWindow | None):
        raise wrong_type("create_device", "window", window, "a WindowSpec or a NativeWindow")
    if not isinstance(adapter, str | int | None):
        raise wrong_type("create_device", "adapter", adapter, "a name or an index")
    Turn.of_this_thread().pass_to(None)
    if isinstance(backend, GpuBackend):
        return FrontendDevice(_open(backend, window, adapter), strict=strict)
    if not isinstance(backend, str):
        raise wrong_type("create_device", "backend", backend, "a name or an instance of GpuBackend")
    attempts: dict[str, BackendCreationError] = {}
    preference = (os.environ.get("PEARL_BACKEND") or "auto") if backend == "auto" else backend
    for name in _candidates(preference, fallback):
        try:
            device = _start(name, window, adapter)
        except BackendCreationError as error:
            attempts[name] = error
        else:
            if (preference, name, adapter) == ("auto", "opengl", None) and _is_second_best(device):
                _log.info("Using vulkan, since OpenGL has only %s, which is software.", device.info.name)
                device.close()
                return create_device("vulkan", window=window, strict=strict)
            for failed, cause in attempts.items():
                _log.warning("Using %s, since %s could not start. %s", name, failed, cause)
            return FrontendDevice(device, strict=strict)
    raise NoBackendError(attempts)


def backend_names() -> list[str]:
    """The backends that draw: Pearl's two, then those that other packages add. "null" and "lockstep" are not."""
    return [*_DRIVERS, *sorted(_plugins().keys() - _BUILT_IN.keys())]


def load_backend(name: str) -> GpuBackend:
    """Import the backend of this name, or raise `BackendCreationError`."""
    target = _target(name)
    try:
        backend = resolve_name(target)(*_in_lockstep(name))
    except BackendCreationError:
        raise
    except Exception as error:  # Importing runs another package's code, which may raise anything.
        problem = f"{target} could not be loaded: {type(error).__name__}: {error}."
        raise BackendCreationError(CreationFailure.OTHER, problem, "Install its package again.") from error
    if not isinstance(backend, GpuBackend):
        mend = f"Point the entry point {name} at a subclass of pearl.frontend.backend.GpuBackend."
        raise BackendCreationError(CreationFailure.OTHER, f"{target} is not a GpuBackend.", mend)
    return backend


def open_backend(
    backend: str | GpuBackend, window: WindowSpec | NativeWindow | None, adapter: str | int | None
) -> DeviceBackend:
    """The bare device of exactly this backend, with no frontend over it."""
    return _start(backend, window, adapter) if isinstance(backend, str) else _open(backend, window, adapter)


def _in_lockstep(name: str) -> list[str]:
    """The two names in "lockstep:A,B". No other name has any."""
    if not name.startswith("lockstep:"):
        return []
    names = [each.strip() for each in name.partition(":")[2].split(",")]
    if len(names) != 2:
        mend = "Write it as lockstep:opengl,vulkan."
        raise BackendCreationError(CreationFailure.OTHER, f'"{name}" does not name two backends.', mend)
    return names


def _plugins() -> dict[str, str]:
    from importlib.metadata import entry_points  # It takes 30 ms, which the built-in backends need not pay.

    return {point.name: point.value for point in entry_points(group=_ENTRY_POINT_GROUP)}


def _target(name: str) -> str:
    target = _BUILT_IN.get("lockstep" if _in_lockstep(name) else name) or _plugins().get(name)
    if target is None:
        mend = f"Choose auto, {', '.join(backend_names())} or null."
        raise BackendCreationError(CreationFailure.OTHER, f'There is no backend named "{name}".', mend)
    return target


def _candidates(preference: str, fallback: bool) -> list[str]:
    if preference == "auto":
        return list(_DRIVERS)
    _target(preference)  # A misspelt name is a mistake, not a reason to fall back.
    fallback = fallback and preference.partition(":")[0] != "lockstep"  # One backend would compare nothing.
    return list(dict.fromkeys([preference, *(_DRIVERS if fallback else ())]))


def _is_second_best(opengl: DeviceBackend) -> bool:
    """Whether OpenGL draws in software where Vulkan has hardware."""
    if opengl.info.device_type is not DeviceType.CPU or not _may_have_gpu():
        return False
    try:
        with closing(_start("vulkan", None, None)) as vulkan:
            return vulkan.info.device_type is not DeviceType.CPU
    except BackendCreationError:
        return False


def _may_have_gpu() -> bool:
    """Starting Vulkan only to ask would slow every run on a server with no GPU, where Linux has no file for one."""
    if sys.platform != "linux" or any(name.startswith("VK_") for name in os.environ):
        return True
    return any(any(Path("/dev").glob(pattern)) for pattern in _GPU_FILES)


def _start(name: str, window: WindowSpec | NativeWindow | None, adapter: str | int | None) -> DeviceBackend:
    if name in _DRIVERS and _first_process_to_start(name) != os.getpid():
        raise BackendCreationError(
            CreationFailure.PLATFORM_ERROR,
            f"This process is a fork of one that had used {name}, whose threads do not survive a fork.",
            'Start processes with the "spawn" method.',
        )
    try:
        return _open(load_backend(name), window, adapter)
    except Exception as error:
        if name in _BUILT_IN or isinstance(error, BackendCreationError):
            raise
        raise _plugin_failure(name, error) from error


def _plugin_failure(name: str, error: Exception) -> BackendCreationError:
    """A fault in another package's backend is a reason to fall back, and its author needs its place."""
    place = extract_tb(error.__traceback__)[-1]
    problem = f"It raised {type(error).__name__} at {place.filename}:{place.lineno}: {error}."
    mend = f"Choose another backend, or report this to the authors of {name}."
    return BackendCreationError(CreationFailure.OTHER, problem, mend)


def _open(
    backend: GpuBackend, window: WindowSpec | NativeWindow | None, adapter: str | int | None
) -> DeviceBackend:
    if isinstance(window, NativeWindow):
        device = backend.create_device_in(window, adapter)
    else:
        device = backend.create_device(window, adapter)
    if absent := [name for name in ("info", "encoder", "surface") if not hasattr(device, name)]:
        raise BackendCreationError(
            CreationFailure.OTHER,
            f"{type(backend).__name__}.create_device gave a {type(device).__name__} with no {', '.join(absent)}.",
            "Return a DeviceBackend that has set them all.",
        )
    return device


@cache
def _first_process_to_start(name: str) -> int:
    """A fork inherits this answer, just as it inherits the driver."""
    return os.getpid()
