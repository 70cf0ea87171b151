"""Where the Vulkan backend starts."""

from pearl.api import NativeWindow, WindowSpec
from pearl.frontend.backend import DeviceBackend, GpuBackend


class VulkanBackend(GpuBackend):
    """Makes devices on Vulkan, or on Metal where that is what the system has."""

    def create_device(
        self, window: WindowSpec | NativeWindow | None, adapter: str | int | None
    ) -> DeviceBackend:
        # Importing it loads wgpu's library, which may raise BackendCreationError.
        from pearl.backends.vulkan.device import VulkanDevice

        return VulkanDevice(window, adapter)

    def create_device_in(self, window: NativeWindow, adapter: str | int | None) -> DeviceBackend:
        return self.create_device(window, adapter)
