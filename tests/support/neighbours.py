"""Programs that use Pearl beside another OpenGL library, run by `python -c` with DISPLAY set.

The other library makes its context current once, as such programs do, and never again.
"""

from itertools import product

import moderngl

import pearl
from pearl.api import WindowSpec
from pearl.conformance.drawing import HIGH, LOW, MIDDLE, RED, paint, painted, picture, triangles
from pearl.conformance.harness import Harness


def glfw_context(api="NATIVE_CONTEXT_API"):
    import glfw

    assert glfw.init()
    glfw.window_hint(glfw.CONTEXT_CREATION_API, getattr(glfw, api))
    window = glfw.create_window(32, 32, "Neighbour", None, None)
    glfw.make_context_current(window)
    context = moderngl.create_context(context=Loader(glfw.get_proc_address))
    return context, context.screen


class Loader:
    def __init__(self, load):
        self.load_opengl_function = lambda name: int(load(name) or 0)


def moderngl_context(**settings):
    context = moderngl.create_context(standalone=True, **settings)
    return context, context.simple_framebuffer((32, 32))


NEIGHBOURS = {
    "glfw on glx": glfw_context,
    "glfw on egl": lambda: glfw_context("EGL_CONTEXT_API"),
    "moderngl on glx": moderngl_context,
    "moderngl on egl": lambda: moderngl_context(backend="egl"),
}


def neighbour_draws(framebuffer, shade):
    framebuffer.clear(shade / 255, 0.2, 1.0)
    assert framebuffer.read((0, 0, 1, 1)) == bytes([shade, 51, 255])


def pearl_draws(gpu, rect):
    target = painted(gpu, triangles((rect, RED)))
    gpu.encoder.submit()
    gpu.expect(target, picture((rect, RED)))
    return target


def present(device, texture):
    device.surface.configure(*device.surface.window.framebuffer_size)
    assert device.surface.acquire_next_texture()
    device.surface.blit_from_texture(texture)
    device.surface.present()


def take_turns(neighbour, pearl_first):
    """One device is made before or after the neighbour's context, and then one of every other kind."""
    framebuffer = None if pearl_first else NEIGHBOURS[neighbour]()[1]
    windows = [None, WindowSpec("Pearl", 32, 32)][:: -1 if pearl_first == "with a window" else 1]
    for backend, window in product(("opengl", "vulkan"), windows):
        with pearl.create_device(backend, window=window, fallback=False) as device:
            gpu = Harness(device, backend)
            pearl_draws(gpu, LOW)
            framebuffer = framebuffer or NEIGHBOURS[neighbour]()[1]
            for shade, rect in enumerate((MIDDLE, HIGH)):
                neighbour_draws(framebuffer, shade)
                target = pearl_draws(gpu, rect)
                if window:
                    present(device, target)
            assert device.debug_messages() == []
        neighbour_draws(framebuffer, 99)


def overlapping_passes():
    """Two devices' passes end in the order in which they began, and the neighbour still has the thread."""
    _, framebuffer = glfw_context()
    with pearl.create_device("opengl") as one, pearl.create_device("opengl") as two:
        gpus = [Harness(device, "opengl") for device in (one, two)]
        targets = [gpu.target() for gpu in gpus]
        passes = [gpu.encoder.render_pass("open", target) for gpu, target in zip(gpus, targets, strict=True)]
        for gpu, drawing, rect in zip(gpus, passes, (LOW, HIGH), strict=True):
            paint(gpu, drawing, triangles((rect, RED)))
            drawing.close()
        neighbour_draws(framebuffer, 1)
        for gpu, target, rect in zip(gpus, targets, (LOW, HIGH), strict=True):
            gpu.expect(target, picture((rect, RED)))


def inside_a_qt_widget(pearl_first):
    """Pearl draws in the middle of each `paintGL`, between two of the widget's own clears."""
    from PySide6.QtOpenGLWidgets import QOpenGLWidget
    from PySide6.QtWidgets import QApplication

    gpus, rects, faults = [], [LOW, MIDDLE, HIGH, LOW], []

    def start():
        gpus.append(Harness(pearl.create_device("opengl", fallback=False), "opengl"))

    class Widget(QOpenGLWidget):
        def paintGL(self):  # noqa: N802
            gl, color_buffer = self.context().functions(), 0x4000
            gl.glClearColor(1, 0, 0, 1)
            gl.glClear(color_buffer)
            try:
                if not gpus:
                    start()
                pearl_draws(gpus[0], rects[frame])
            except Exception as fault:  # Qt would only print it.
                faults.append(fault)
            gl.glClearColor(0, frame / 255, 1, 1)
            gl.glClear(color_buffer)

    if pearl_first:
        start()
    application, widget, frame = QApplication(), Widget(), 0
    widget.show()
    for frame in range(len(rects)):
        widget.update()
        application.processEvents()
        assert widget.grabFramebuffer().pixelColor(5, 5).getRgb() == (0, frame, 255, 255)
    assert gpus
    assert faults == []
    gpus[0].device.close()
