"""The validating surface, which holds a program to the order configure, acquire, blit, present."""

from enum import Enum

from pearl.api import (
    GpuFormat,
    GpuSurface,
    PresentMode,
    SurfaceConfiguration,
    TextureShape,
    TextureUsage,
    ViewLike,
)
from pearl.api.arguments import instance
from pearl.api.rules import Rule
from pearl.frontend.arguments import integer
from pearl.frontend.backend import SurfaceBackend
from pearl.frontend.context import Context
from pearl.frontend.textures import view_of


class _Step(Enum):
    NEW = "not configured"
    IDLE = "between frames"
    ACQUIRED = "holding an empty frame"
    BLITTED = "holding a finished frame"


class FrontendSurface(GpuSurface):
    """Checks each step and hands it to the backend's surface."""

    def __init__(self, context: Context, backend: SurfaceBackend) -> None:
        self._context = context
        self._backend = backend
        self._step = _Step.NEW
        self.window = backend.window
        self.present_modes = backend.present_modes
        self.configuration = None

    def _enter(self, call: str, *allowed: _Step) -> None:
        self._context.enter_outside_pass(call)
        if self._step not in allowed:
            needed = " or ".join(step.value for step in allowed)
            raise Rule.SURFACE_ORDER.error(call, state=self._step.value, needed=needed)

    def configure(self, width: int, height: int, present_mode: PresentMode = PresentMode.FIFO) -> None:
        call = "configure"
        self._enter(call, _Step.NEW, _Step.IDLE)
        if instance(call, "present_mode", present_mode, PresentMode) not in self.present_modes:
            offered = ", ".join(sorted(mode.name for mode in self.present_modes))
            raise Rule.SURFACE_PRESENT_MODE.error(call, mode=present_mode.name, offered=offered)
        limit = self._context.info.limits.max_texture_size
        configuration = SurfaceConfiguration(
            integer(call, "width", width, 1, limit), integer(call, "height", height, 1, limit), present_mode
        )
        self._backend.configure(configuration)
        self.configuration, self._step = configuration, _Step.IDLE

    def acquire_next_texture(self) -> bool:
        self._enter("acquire_next_texture", _Step.IDLE)
        acquired = self._backend.acquire()
        if acquired:
            self._step = _Step.ACQUIRED
        return acquired

    def blit_from_texture(self, source: ViewLike) -> None:
        call = "blit_from_texture"
        self._enter(call, _Step.ACQUIRED, _Step.BLITTED)
        view = view_of(self._context, call, source, TextureUsage.TEXTURE_BINDING)
        format, faces = view.texture.format, view.texture.layers
        if format not in (GpuFormat.RGBA8_UNORM, GpuFormat.RGBA8_SRGB) or view.shape is not TextureShape.FLAT:
            raise Rule.SURFACE_BLIT_FORMAT.error(call, label=view.label, format=format.name, faces=faces)
        self._backend.blit(view.handle, *view.size)
        self._step = _Step.BLITTED

    def present(self) -> None:
        self._enter("present", _Step.BLITTED)
        self._step = _Step.IDLE
        self._backend.present()
