"""Makes OpenGL devices."""

from contextlib import ExitStack

from pearl.api import DeviceType, NativeWindow, WindowSpec
from pearl.backends.canvas import Canvas, open_canvas
from pearl.backends.opengl.context import GlContext, contexts
from pearl.backends.opengl.device import GlDevice
from pearl.backends.opengl.heuristics import device_type
from pearl.frontend.backend import DeviceBackend, GpuBackend, choose_adapter


class GlBackend(GpuBackend):
    """Only headless on Linux is there a choice of adapter; elsewhere the system picks the one."""

    def create_device(
        self, window: WindowSpec | NativeWindow | None, adapter: str | int | None
    ) -> DeviceBackend:
        with ExitStack() as cleanup:
            canvas = None if window is None else open_canvas(window, cleanup)
            context = _choose_context(canvas, adapter)
            cleanup.callback(context.close)
            with context.borrowed():
                device = GlDevice(context, canvas)
            device.cleanup = cleanup.pop_all()
        return device

    def create_device_in(self, window: NativeWindow, adapter: str | int | None) -> DeviceBackend:
        return self.create_device(window, adapter)


def _choose_context(canvas: Canvas | None, adapter: str | int | None) -> GlContext:
    # An adapter tells its name only to a context, so each gets one, and the losers are closed.
    made: list[GlContext] = []
    adapters: list[tuple[str, DeviceType]] = []
    try:
        for context in contexts(None if canvas is None else canvas.native):
            made.append(context)
            adapters.append((context.renderer, device_type(context.vendor, context.renderer)))
            if adapter is None and adapters[-1][1] is DeviceType.DISCRETE:
                break
        return made.pop(choose_adapter(adapters, adapter))
    finally:
        for loser in made:
            loser.close()
