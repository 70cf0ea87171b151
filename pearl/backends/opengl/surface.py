"""A window's default framebuffer as a surface."""

from pearl.api import PresentMode, Rect, SurfaceConfiguration, SurfaceError
from pearl.backends.canvas import Canvas
from pearl.backends.opengl.constants import GL_BACK, GL_DRAW_FRAMEBUFFER
from pearl.backends.opengl.context import current
from pearl.backends.opengl.images import Images
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.textures import GlTextureView
from pearl.frontend.backend import SurfaceBackend, TextureRegion

_DEFAULT_FRAMEBUFFER = 0


class GlSurface(SurfaceBackend):
    """Blits to the back buffer and swaps."""

    def __init__(self, state: GlState, images: Images, canvas: Canvas) -> None:
        self.context = state.context
        self._state, self._images, self._native = state, images, state.context.native
        self._canvas, self.window = canvas, canvas.window
        self.present_modes = frozenset({PresentMode.IMMEDIATE, PresentMode.FIFO})
        self._size = 1, 1

    @current
    def configure(self, configuration: SurfaceConfiguration) -> None:
        self._canvas.configure(configuration.width, configuration.height)
        self._native.attach(configuration.width, configuration.height)
        self._state.forget()  # A context's first window resets its viewport and scissor.
        self._native.set_swap_interval(int(configuration.present_mode is PresentMode.FIFO))

    def acquire(self) -> bool:
        self._size = self.window.framebuffer_size
        return self._canvas.takes_frames()

    @current
    def blit(self, view: GlTextureView, width: int, height: int) -> None:
        self._native.attach(*self._size)
        # A context that was first bound without its window starts with no buffer to draw into.
        self._state.set_at(self._state.gl.BindFramebuffer, GL_DRAW_FRAMEBUFFER, _DEFAULT_FRAMEBUFFER)
        self._state.gl.DrawBuffer(GL_BACK)
        source = TextureRegion(view.texture, view.base, view.layer or 0, Rect(0, 0, width, height))
        self._images.blit(source, _DEFAULT_FRAMEBUFFER, Rect(0, 0, *self._size))

    @current
    def present(self) -> None:
        self._native.attach(*self._size)
        if not self._native.swap():
            self._state.check("presenting")
            raise SurfaceError(
                "The window system would not take a frame. The window may have been destroyed."
            )
