"""A window's swapchain."""

from contextlib import ExitStack
from typing import NamedTuple

from pearl.api import (
    BackendCreationError,
    CreationFailure,
    NativeWindow,
    PresentMode,
    SurfaceConfiguration,
    SurfaceError,
    WindowSpec,
    WindowSystem,
)
from pearl.backends.canvas import open_canvas
from pearl.backends.cocoa import Cocoa
from pearl.backends.libraries import Library, x11_display
from pearl.backends.vulkan import tables
from pearl.backends.vulkan.adapter import Adapter
from pearl.backends.vulkan.bind_groups import BindGroups
from pearl.backends.vulkan.native import NULL, Pointer, Structs, ffi, lib
from pearl.backends.vulkan.queue import Queue
from pearl.backends.vulkan.resources import View
from pearl.backends.vulkan.utility import Blit, Frame
from pearl.frontend.backend import SurfaceBackend

# Not the sRGB ones that a surface prefers, which would change the bytes on their way to the screen.
_PLAIN_FORMATS = (lib.WGPUTextureFormat_BGRA8Unorm, lib.WGPUTextureFormat_RGBA8Unorm)
_ACQUIRED = (
    lib.WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal,
    lib.WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal,
)
# A covered window gives the first on Metal, and may give the second elsewhere. Its swapchain is still good.
_NOT_NOW = (lib.WGPUSurfaceGetCurrentTextureStatus_Occluded, lib.WGPUSurfaceGetCurrentTextureStatus_Timeout)


class Capabilities(NamedTuple):
    """How one adapter can present to one window."""

    format: int
    present_modes: frozenset[PresentMode]


class Screen:
    """A window and wgpu's surface on it, which come before the device: not every adapter can present."""

    def __init__(self, instance: Pointer, window: WindowSpec | NativeWindow, cleanup: ExitStack) -> None:
        self.canvas = open_canvas(window, cleanup)
        structs = Structs()
        try:
            descriptor = structs.new("SurfaceDescriptor", nextInChain=_source(structs, self.canvas.native))
        except OSError as error:
            raise BackendCreationError(
                CreationFailure.PLATFORM_ERROR, f"The window is out of reach: {error}.", "Check its handles."
            ) from error
        self.native = lib.wgpuInstanceCreateSurface(instance, descriptor)
        cleanup.callback(lib.wgpuSurfaceRelease, self.native)

    def capabilities(self, adapter: Adapter) -> Capabilities | None:
        """None if the adapter cannot present here."""
        found = ffi.new("WGPUSurfaceCapabilities *")
        if lib.wgpuSurfaceGetCapabilities(self.native, adapter.native, found) != lib.WGPUStatus_Success:
            return None
        formats = [found.formats[index] for index in range(found.formatCount)]
        modes = [found.presentModes[index] for index in range(found.presentModeCount)]
        lib.wgpuSurfaceCapabilitiesFreeMembers(found[0])
        offered = frozenset(mode for mode, number in tables.PRESENT_MODES.items() if number in modes)
        return next((Capabilities(format, offered) for format in _PLAIN_FORMATS if format in formats), None)


class VulkanSurface(SurfaceBackend):
    """The swapchain is made when a frame is wanted, since a minimised window cannot have one.

    It always has the window's own size, which Vulkan insists on and which can change at any moment.
    """

    _present_mode: PresentMode

    def __init__(
        self, screen: Screen, capabilities: Capabilities, queue: Queue, bind_groups: BindGroups
    ) -> None:
        self._canvas, self.window = screen.canvas, screen.canvas.window
        self.present_modes = capabilities.present_modes
        self._native, self._format, self._queue = screen.native, capabilities.format, queue
        self._blit = Blit(queue, bind_groups, capabilities.format)
        self._swapchain_for: SurfaceConfiguration | None = None
        self._acquired = ExitStack()

    def configure(self, configuration: SurfaceConfiguration) -> None:
        self._canvas.configure(configuration.width, configuration.height)
        self._present_mode = configuration.present_mode

    def acquire(self) -> bool:
        if not self._canvas.takes_frames():
            return False
        wanted = SurfaceConfiguration(*self.window.framebuffer_size, self._present_mode)
        if max(wanted.width, wanted.height) > self._queue.context.adapter.info.limits.max_texture_size:
            raise SurfaceError(
                f"A window of {wanted.width}x{wanted.height} is larger than any texture can be."
            )
        if self._swapchain_for != wanted:
            self._make_swapchain(wanted)
        next_frame = ffi.new("WGPUSurfaceTexture *")
        lib.wgpuSurfaceGetCurrentTexture(self._native, next_frame)
        if next_frame.status == lib.WGPUSurfaceGetCurrentTextureStatus_Error:
            raise SurfaceError("The window system would not give a frame.")
        if next_frame.status not in _ACQUIRED:
            if next_frame.status not in _NOT_NOW:
                self._swapchain_for = None  # Outdated or lost: the next frame starts afresh.
            return False
        view = lib.wgpuTextureCreateView(next_frame.texture, NULL)
        self._acquired.callback(lib.wgpuTextureRelease, next_frame.texture)
        self._acquired.callback(lib.wgpuTextureViewRelease, view)
        self._frame = Frame(view, wanted.width, wanted.height)
        return True

    def blit(self, view: View, width: int, height: int) -> None:
        self._blit.draw(view, self._frame)

    def present(self) -> None:
        with self._acquired:
            self._queue.submit()
            if lib.wgpuSurfacePresent(self._native) != lib.WGPUStatus_Success:
                self._swapchain_for = None

    def close(self) -> None:
        """Give back any frame, and the swapchain."""
        self._acquired.close()
        self._blit.close()
        lib.wgpuSurfaceUnconfigure(self._native)

    def _make_swapchain(self, wanted: SurfaceConfiguration) -> None:
        self._queue.context.expect_valid("presenting")  # Configuring a lost device would abort.
        structs = Structs()
        configuration = structs.new(
            "SurfaceConfiguration",
            device=self._queue.context.device,
            format=self._format,
            usage=lib.WGPUTextureUsage_RenderAttachment,
            width=wanted.width,
            height=wanted.height,
            alphaMode=lib.WGPUCompositeAlphaMode_Auto,
            presentMode=tables.PRESENT_MODES[wanted.present_mode],
        )
        lib.wgpuSurfaceConfigure(self._native, configuration)
        self._swapchain_for = wanted


def _source(structs: Structs, window: NativeWindow) -> Pointer:
    """The window system's own handles, as wgpu wants them."""

    def address(value: int) -> Pointer:
        return ffi.cast("void *", value)

    match window.system:
        case WindowSystem.WIN32:
            program = Library("kernel32.dll", GetModuleHandleW="z:p").GetModuleHandleW(None)
            return structs.chained(
                "SurfaceSourceWindowsHWND", hinstance=address(program), hwnd=address(window.handle)
            )
        case WindowSystem.COCOA:
            return structs.chained("SurfaceSourceMetalLayer", layer=address(_metal_layer(window.handle)))
        case WindowSystem.WAYLAND:
            return structs.chained(
                "SurfaceSourceWaylandSurface", display=address(window.display), surface=address(window.handle)
            )
        case WindowSystem.X11:
            display = address(x11_display(window))
            return structs.chained("SurfaceSourceXlibWindow", display=display, window=window.handle)


def _metal_layer(handle: int) -> int:
    """The view's own layer, if its toolkit gave it one for Metal, or else a new one."""
    cocoa = Cocoa()
    view = cocoa.view_of(handle)
    layer = cocoa.send(view, "layer")
    if not cocoa.is_a(layer, "CAMetalLayer"):
        layer = cocoa.send(cocoa.named("CAMetalLayer"), "layer")
        cocoa.send(view, "setLayer:", layer)
        cocoa.send(view, "setWantsLayer:", True)
    return layer
