"""Why wgpu found no adapter. It hides the GPUs that it cannot use without a word, so the loader is asked."""

import ctypes
import struct
import sys
from collections.abc import Sequence
from typing import NamedTuple

from pearl.api import BackendCreationError, CreationFailure
from pearl.backends.libraries import Library, integers, pointers

_INSTALL = (
    "Install your GPU's driver; with no GPU, on Debian or Ubuntu, mesa-vulkan-drivers and libvulkan1."
    if sys.platform == "linux"
    else "Install or update your GPU's driver."
)
_UPDATE = "Update its driver, or use OpenGL."
_INCOMPATIBLE_DRIVER = -9
_GRAPHICS_BIT = 0x1
_INSTANCE_CREATE_INFO = struct.pack("i60x", 1)  # Its type, and no layers or extensions.
_PROPERTIES = struct.Struct("I16x256s548x")  # Of VkPhysicalDeviceProperties, the version and the name.
_QUEUE_FAMILY = struct.Struct("I20x")  # Of VkQueueFamilyProperties, the flags.
_MOST_GPUS = 64


class Gpu(NamedTuple):
    """What the loader says of one. `draws` is about its first family of queues, the only one that wgpu tries."""

    name: str
    version: tuple[int, int]
    draws: bool


def why_no_adapter() -> BackendCreationError:
    """The error for an instance with no adapters."""
    if sys.platform == "darwin":
        return BackendCreationError(CreationFailure.VULKAN_NO_DEVICE, "Metal found no device.", "Use OpenGL.")
    try:
        return explain(*survey())
    except OSError:
        problem = "The Vulkan loader is missing."
        return BackendCreationError(CreationFailure.VULKAN_LOADER_MISSING, problem, _INSTALL)


def explain(result: int, gpus: Sequence[Gpu]) -> BackendCreationError:
    """The error for what `survey` found, given that wgpu took none of it."""
    if result not in (0, _INCOMPATIBLE_DRIVER):
        problem = f"The Vulkan loader would not start (VkResult {result})."
        mend = (
            "Check VK_INSTANCE_LAYERS and any overlay that adds a Vulkan layer, or install the driver again."
        )
        return BackendCreationError(CreationFailure.VULKAN_INSTANCE_CREATION_FAILED, problem, mend)
    if not gpus:
        return BackendCreationError(CreationFailure.VULKAN_NO_DEVICE, "Vulkan found no device.", _INSTALL)
    name, version, draws = max(gpus, key=lambda gpu: (gpu.draws, gpu.version))
    if not draws:
        problem = f"{name} has no Vulkan queue that Pearl can draw with."
        return BackendCreationError(CreationFailure.VULKAN_NO_GRAPHICS_QUEUE, problem, _UPDATE)
    if version < (1, 1):
        problem = f"{name} has Vulkan 1.0, and lacks the parts of 1.1 that Pearl needs."
        return BackendCreationError(CreationFailure.VULKAN_DEVICE_VERSION_TOO_LOW, problem, _UPDATE)
    # As Mesa's drivers for Haswell and for Direct3D 12 do: https://github.com/gfx-rs/wgpu/pull/4718
    problem = (
        f"wgpu will not use {name}, most likely because its driver says that it does not conform to Vulkan."
    )
    mend = f"{_UPDATE} To try it anyway, set WGPU_ALLOW_UNDERLYING_NONCOMPLIANT_ADAPTER=1."
    return BackendCreationError(CreationFailure.VULKAN_KNOWN_PROBLEMATIC, problem, mend)


def survey() -> tuple[int, list[Gpu]]:
    """The result of making an instance, and that instance's GPUs. Without a loader it raises `OSError`."""
    loader = Library(
        "vulkan-1.dll" if sys.platform == "win32" else "libvulkan.so.1",
        vkCreateInstance="i:ppp",
        vkDestroyInstance="v:pp",
        vkEnumeratePhysicalDevices="i:ppp",
        vkGetPhysicalDeviceProperties="v:pp",
        vkGetPhysicalDeviceQueueFamilyProperties="v:ppp",
    )
    instance, found, count = pointers(1), pointers(_MOST_GPUS), integers(_MOST_GPUS)
    if result := loader.vkCreateInstance(_INSTANCE_CREATE_INFO, None, instance):
        return result, []
    failed = loader.vkEnumeratePhysicalDevices(instance[0], count, found) < 0
    gpus = [] if failed else [_describe(loader, each) for each in found[: count[0]]]
    loader.vkDestroyInstance(instance[0], None)
    return 0, gpus


def _describe(loader: Library, gpu: int) -> Gpu:
    properties, family = (ctypes.create_string_buffer(each.size) for each in (_PROPERTIES, _QUEUE_FAMILY))
    loader.vkGetPhysicalDeviceProperties(gpu, properties)
    loader.vkGetPhysicalDeviceQueueFamilyProperties(gpu, integers(1), family)
    (version, name), (flags,) = _PROPERTIES.unpack(properties), _QUEUE_FAMILY.unpack(family)
    major, minor = version >> 22 & 0x7F, version >> 12 & 0x3FF
    return Gpu(name.partition(b"\0")[0].decode(errors="replace"), (major, minor), bool(flags & _GRAPHICS_BIT))
