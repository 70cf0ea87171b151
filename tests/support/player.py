"""Using a viewer with no window."""

import time

from pearl.window import Action, ButtonEvent, KeyEvent, Modifiers

SIZE = 400, 300


class Player:
    """Drives a viewer as its window would."""

    def __init__(self, viewer):
        self.viewer = viewer

    def frame(self, seconds=0.0):
        viewer, profiler = self.viewer, self.viewer.timing.profiler
        profiler.start_frame()
        viewer.advance(seconds, lambda key: False, SIZE)
        viewer.draw(profiler)
        viewer.end_frame()
        profiler.end_frame()

    def picture(self):
        deadline = time.monotonic() + 120
        self.frame()
        while self.viewer.reloader.is_busy or self.viewer.stage.is_busy:
            assert time.monotonic() < deadline
            self.frame()
        self.frame()  # The crosshair finds a block only in the frame after its chunk has arrived.
        return self.viewer.target.read_pixels().astype(int)

    def press(self, *keys, modifiers=Modifiers.NONE):
        for action, order in (Action.PRESS, keys), (Action.RELEASE, keys[::-1]):
            for key in order:
                self.viewer.handle(KeyEvent(key, action, modifiers))

    def click(self, button):
        for action in Action.PRESS, Action.RELEASE:
            self.viewer.handle(ButtonEvent(button, action))

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.frame(0.25)
