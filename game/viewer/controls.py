"""The keys that change what the window shows: the time, the weather, the layers and the point of view."""

from collections.abc import Iterable
from typing import TypeVar, get_args

from game.environment.daylight import NOON
from game.level.frame import Frame
from game.terrain.dispatcher import RebuildMode
from game.viewer.clock import Clock
from game.viewer.perspective import Perspective
from game.viewer.slicer import Slicer
from game.world.settings import Weather
from game.world.world import World
from pearl.window import Action, Key, KeyEvent

Choice = TypeVar("Choice")

REPEATING = frozenset({Key.LEFT_BRACKET, Key.RIGHT_BRACKET, Key.PAGE_DOWN, Key.PAGE_UP})


class Controls:
    """A structure has no time of its own, so its clock starts out stopped."""

    def __init__(self, world: World, frame: Frame, rebuild_mode: RebuildMode) -> None:
        self.clock = Clock(frame.ticks, frame.ticks, runs=world.is_saved or world.time is not None)
        self.slicer = Slicer(world)
        self.weather = frame.weather
        self.perspective = Perspective.FIRST_PERSON
        self.rebuild_mode = rebuild_mode

    def handle(self, event: KeyEvent, eye_y: int) -> str | None:
        """Follow a key that came without F3. Returns a notice for the player if it was one of these."""
        if event.action is Action.RELEASE or (event.action is Action.REPEAT and event.key not in REPEATING):
            return None
        if event.key is Key.R:
            self.weather = after(self.weather, get_args(Weather))
            return f"Weather: {self.weather}"
        if event.key is Key.F5:
            self.perspective = after(self.perspective, Perspective)
            return f"View: {self.perspective.value}"
        return self._set_clock(event.key) or self._slice(event.key, eye_y)

    def change_rebuild_mode(self) -> str:
        """Go on to the next, and say so."""
        self.rebuild_mode = after(self.rebuild_mode, RebuildMode)
        return f"Rebuild mode: {self.rebuild_mode.value}"

    def _set_clock(self, key: Key) -> str | None:
        match key:
            case Key.P:
                self.clock.runs = not self.clock.runs
            case Key.LEFT_BRACKET | Key.RIGHT_BRACKET:
                self.clock.step(1 if key is Key.RIGHT_BRACKET else -1)
            case Key.T:
                self.clock.step(1, NOON)
            case _:
                return None
        return str(self.clock)

    def _slice(self, key: Key, eye_y: int) -> str | None:
        match key:
            case Key.PAGE_DOWN | Key.PAGE_UP:
                self.slicer.step(1 if key is Key.PAGE_UP else -1, eye_y)
            case Key.END:
                self.slicer.single_out(eye_y)
            case Key.HOME:
                self.slicer.restore()
            case _:
                return None
        return str(self.slicer)


def after(current: Choice, choices: Iterable[Choice]) -> Choice:
    """The next choice, and after the last the first."""
    ring = list(choices)
    return ring[(ring.index(current) + 1) % len(ring)]
