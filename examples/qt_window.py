"""Pearl presents into a PySide6 window, under a slider that turns a triangle. It needs `pip install PySide6`."""

import argparse
import math

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QSurface, QWindow
from PySide6.QtWidgets import QApplication, QSlider, QVBoxLayout, QWidget

import pearl
from pearl.api import Glsl, NativeWindow, RenderPipeline, WindowSystem
from pearl.toolkit import RenderTarget

VERTEX = """#version 410
layout(std140) uniform View { vec2 scale; float angle; };
void main() {
    float turn = angle + radians(120.0) * gl_VertexIndex;
    gl_Position = vec4(0.8 * scale * vec2(-sin(turn), cos(turn)), 0.0, 1.0);
}"""
FRAGMENT = """#version 410
layout(location = 0) out vec4 result;
void main() { result = vec4(1.0, 0.6, 0.2, 1.0); }"""
PIPELINE = (
    RenderPipeline.builder()
    .with_vertex_shader(Glsl(VERTEX))
    .with_fragment_shader(Glsl(FRAGMENT))
    .with_uniform("View")
    .build("triangle")
)
SKY = (0.2, 0.4, 0.6, 1.0)
SYSTEMS = {
    "xcb": WindowSystem.X11,
    "wayland": WindowSystem.WAYLAND,
    "windows": WindowSystem.WIN32,
    "cocoa": WindowSystem.COCOA,
}


class PearlView(QWindow):
    """A window that Qt lays out and Pearl paints. The device is made when it is first shown."""

    def __init__(self) -> None:
        super().__init__()
        self.system = SYSTEMS[QApplication.platformName()]
        # Either type keeps Qt from painting here or making a context, and suits both backends.
        on_mac = self.system is WindowSystem.COCOA
        self.setSurfaceType(
            QSurface.SurfaceType.OpenGLSurface if on_mac else QSurface.SurfaceType.VulkanSurface
        )
        self.device = None
        self.degrees = 0

    def turn_to(self, degrees: int) -> None:
        self.degrees = degrees
        self.requestUpdate()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Expose, QEvent.Type.UpdateRequest) and self.isExposed():
            self.draw()
        return super().event(event)

    def start(self) -> None:
        on_wayland = self.system is WindowSystem.WAYLAND
        display = QApplication.instance().nativeInterface().display() if on_wayland else 0
        self.device = pearl.create_device(window=NativeWindow(self.system, self.winId(), display))
        self.pipeline = self.device.compile_pipeline(PIPELINE)
        self.target = RenderTarget(self.device, "frame", 1, 1, depth=False)

    def draw(self) -> None:
        if self.device is None:
            self.start()
        surface, encoder = self.device.surface, self.device.create_command_encoder()
        width, height = (self.size() * self.devicePixelRatio()).toTuple()
        if surface.configuration is None or self.target.size != (width, height):
            surface.configure(width, height)
            self.target.resize(width, height)
        side = min(width, height)
        view = np.array([side / width, side / height, math.radians(self.degrees), 0], np.float32)
        with self.target.render_pass("triangle", clear_color=SKY) as render_pass:
            render_pass.set_pipeline(self.pipeline)
            render_pass.set_uniform("View", encoder.transient_memory.upload(view))
            render_pass.draw(3)
        if surface.acquire_next_texture():
            surface.blit_from_texture(self.target.color)
            surface.present()
        else:
            self.requestUpdate()
        encoder.submit()

    def stop(self) -> None:
        if self.device is not None:
            self.device.close()
            self.device = None


class MainWindow(QWidget):
    def __init__(self) -> None:
        super().__init__(windowTitle="Pearl in Qt")
        self.view = PearlView()
        slider = QSlider(Qt.Orientation.Horizontal, maximum=180)
        slider.valueChanged.connect(self.view.turn_to)
        layout = QVBoxLayout(self)
        layout.addWidget(QWidget.createWindowContainer(self.view), stretch=1)
        layout.addWidget(slider)
        slider.setFocus()
        self.resize(480, 400)

    def closeEvent(self, event: QCloseEvent) -> None:  # noqa: N802
        self.view.stop()  # The device must go before its window does.


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, help="close the window after so long")
    seconds = parser.parse_args().seconds
    application = QApplication()
    window = MainWindow()
    window.show()
    if seconds is not None:
        QTimer.singleShot(round(1000 * seconds), window.close)
    application.exec()
