"""A live view of a world: it takes input and draws frames, and knows nothing of the window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.profiling.pie import PieChart
from game.profiling.profiler import Profiler
from game.terrain.dispatcher import RebuildMode
from game.viewer import overlays
from game.viewer.controls import Controls
from game.viewer.debug_text import debug_lines
from game.viewer.hand import Hand
from game.viewer.hud import HOTBAR_HEIGHT, add_crosshair
from game.viewer.notices import Notices
from game.viewer.perspective import Perspective, place_player
from game.viewer.picking import Hit, pick
from game.viewer.player import DEGREES_PER_PIXEL, IsDown, flown, turned
from game.viewer.reloader import Reloader
from game.viewer.screenshots import save_screenshot
from game.viewer.stage import Stage
from game.viewer.switches import Switches
from game.viewer.timing import Timing
from game.viewer.view_text import as_options
from game.world.entity import Entity
from game.world.world import World
from pearl.toolkit import RenderTarget
from pearl.window import Action, ButtonEvent, CursorEvent, Event, Key, KeyEvent, MouseButton, ScrollEvent

LONGEST_STEP = 0.25
"""In seconds. A stalled frame does not fling the camera."""
PIXELS_PER_SCALE = 640, 360
"""The GUI is doubled for each such size that the window holds."""


class Viewer:
    """Each frame: `handle` every event, `advance`, `draw`, show `target`, and `end_frame`.

    Attributes:
        frame: The time and the switches of the present frame. Its camera is the player's eye.
        shown: That frame as it is drawn, which differs in a third-person view.
        copied: Text for the clipboard, until the window takes it.
        once_loaded: Called and removed when all in range has first been read. Each may give a notice.
        pointer_free: Whether the mouse is a pointer, or else turns the camera.
    """

    def __init__(
        self,
        load: Callable[[], LoadedPacks],
        world: World,
        frame: Frame,
        *,
        trace: bool = False,
        rebuild_mode: RebuildMode = RebuildMode.PLAYER_AFFECTED,
    ) -> None:
        self.frame = self.shown = replace(frame, wait=False)
        self.switches = Switches(hitboxes=frame.hitboxes, cull=frame.cull, night_vision=frame.night_vision)
        self.controls = Controls(world, frame, rebuild_mode)
        self.hand = Hand(self.controls.slicer)
        self.timing = Timing(trace=trace)
        self.pie = PieChart()
        self.notices = Notices()
        self.pointer_free = False
        self.draw_calls = 0
        self.copied: str | None = None
        self.once_loaded: list[Callable[[], str | None]] = []
        self.reloader = Reloader(lambda: Stage(load, self._world, frame))
        self._device = self.stage.resources.system.device
        self.target = RenderTarget(self._device, "main", 1, 1)
        self._player = Entity("player", (0, 0, 0))
        self._is_striking = False
        self._hit: Hit | None = None
        self._cursor = 0.0, 0.0
        self._wants_screenshot = self._wants_copy = False

    @property
    def stage(self) -> Stage:
        """The packs and meshes that draw now."""
        return self.reloader.stage

    @property
    def _world(self) -> World:
        return self.controls.slicer.world

    def handle(self, event: Event) -> None:
        """Follow one input event."""
        match event:
            case KeyEvent():
                self._on_key(event)
            case ButtonEvent(button, Action.PRESS):
                self._on_click(button)
            case ButtonEvent(MouseButton.LEFT, Action.RELEASE):
                self._is_striking = False
            case ScrollEvent(_, notches):
                self.hand.select(self.hand.selected - round(notches))
            case CursorEvent(x, y, dx, dy):
                self._cursor = x, y
                if not self.pointer_free:
                    camera = turned(self.frame.camera, dx * DEGREES_PER_PIXEL, dy * DEGREES_PER_PIXEL)
                    self.frame = replace(self.frame, camera=camera)

    def advance(self, seconds: float, is_down: IsDown, size: tuple[int, int]) -> None:
        """Let time pass with some keys held, and get ready for a frame of `size` pixels."""
        seconds, switches, controls = min(seconds, LONGEST_STEP), self.switches, self.controls
        self.target.resize(*size)
        camera = replace(flown(self.frame.camera, is_down, seconds), aspect=size[0] / size[1])
        controls.clock.advance(seconds)
        cracks = self.hand.crack(controls.clock.age)
        self._hit = pick(self._world, self.stage.resources.bakery, camera)
        if self._hit and self._is_striking and not self.pointer_free:
            self._strike(self._hit)
        self.frame = replace(
            self.frame,
            camera=camera,
            resolution=self.target.size,
            ticks=controls.clock.ticks,
            age=controls.clock.age,
            weather=controls.weather,
            hitboxes=switches.hitboxes,
            chunk_borders=switches.chunk_borders,
            cull=switches.cull,
            night_vision=switches.night_vision,
            hovered=self._hit.position if self._hit and switches.hud else None,
        )
        self.shown = self._seen(replace(self.frame, breaking={**self.frame.breaking, **cracks}))
        if self._wants_copy:
            self._wants_copy, self.copied = False, as_options(self.shown, controls.slicer.crop())
            self.notices.add(f"Copied: {self.copied}")
        self.notices.age(seconds)
        self._follow_with_stage()

    def draw(self, profiler: Profiler) -> None:
        """Draw the level and the HUD into `target`."""
        before = self._device.statistics.draw_calls
        self._draw(self.stage, profiler)
        self.draw_calls = self._device.statistics.draw_calls - before
        if self._wants_screenshot:
            self._wants_screenshot = False
            self.notices.add(save_screenshot(self.target))

    def end_frame(self) -> None:
        """Submit the frame."""
        self.stage.resources.system.end_frame()

    def close(self) -> None:
        """Release everything but the device."""
        with self.target:
            self.reloader.close()

    def _seen(self, frame: Frame) -> Frame:
        perspective, eye = self.controls.perspective, frame.camera
        camera = perspective.camera(eye, self._world, self.stage.resources.bakery)
        is_within = perspective is Perspective.FIRST_PERSON
        return replace(
            frame,
            camera=camera,
            avatar=None if is_within else place_player(self._player, eye, self.hand.item),
            particles=self.hand.particles(camera, frame.animation_ticks),
        )

    def _follow_with_stage(self) -> None:
        while self.once_loaded and not self.stage.is_busy:
            self.notices.add(self.once_loaded.pop()())
        if self.reloader.advance(self.shown, partial(self._draw, profiler=Profiler())):
            self.notices.add("Reloaded packs and shaders")
        captured = self.stage.level.terrain.captured or self.shown.camera
        self.stage.turn_to(self._world, self.shown)
        terrain = self.stage.level.terrain
        terrain.captured = captured if self.switches.frustum_captured else None
        terrain.rebuild_mode = self.controls.rebuild_mode

    def _on_key(self, event: KeyEvent) -> None:
        switches, had_portrait = self.switches, self.switches.portrait
        self.notices.add(switches.handle(event))
        if not switches.f3_held:
            self.notices.add(self.controls.handle(event, self.frame.camera.block_position[1]))
        if switches.portrait != had_portrait:
            self.pointer_free = switches.portrait
        if event.action is not Action.PRESS:
            return
        if switches.f3_held:
            self._on_chord(event.key)
        elif event.key is Key.F:
            self.hand.swap()
        if event.key is Key.F2:
            self._wants_screenshot = True
        elif event.key is Key.ESCAPE:
            self.pointer_free, switches.portrait = not (self.pointer_free or switches.portrait), False
        elif event.key.digit is not None and switches.pie:
            self.pie.press(event.key.digit, self.timing.results)
        elif event.key.digit:
            self.hand.select(event.key.digit - 1)

    def _on_chord(self, key: Key) -> None:
        if key is Key.T:
            self.reloader.start(self.controls.clock.age)
        elif key is Key.M:
            self.notices.add(self.controls.change_rebuild_mode())
        elif key is Key.C:
            self._wants_copy = True  # Of the next frame, which will have followed any keys before this one.

    def _strike(self, hit: Hit) -> None:
        self.hand.strike(hit, self.stage.resources.bakery.bake(hit.state).particle, self.controls.clock.age)

    def _on_click(self, button: MouseButton) -> None:
        frame, bakery = self.frame, self.stage.resources.bakery
        self._is_striking |= button is MouseButton.LEFT and not self.pointer_free
        if self.pointer_free:
            self.pointer_free = self.switches.portrait
        elif hit := pick(self._world, bakery, frame.camera):
            if button is MouseButton.LEFT:
                self._strike(hit)
            elif button is MouseButton.RIGHT:
                self.hand.place(hit, frame.camera, self.controls.clock.age)
            elif button is MouseButton.MIDDLE:
                self.hand.copy(hit)

    def _draw(self, stage: Stage, profiler: Profiler) -> None:
        frame = self.shown
        if self.switches.hud and not frame.avatar:
            light = stage.level.world.light_at(np.array([frame.camera.block_position])).item()
            frame = replace(frame, hand=partial(stage.hud.draw_held_item, self.hand, frame, light))
        stage.resources.features.sheet.begin_frame(frame.animation_ticks)
        with profiler.section("gameRenderer"):
            with profiler.section("level"):
                stage.level.update_terrain(frame, profiler)
                stage.level.draw(self.target, frame, profiler)
            if self.switches.hud:
                with profiler.section("gui"):
                    self._draw_gui(stage)

    def _draw_gui(self, stage: Stage) -> None:
        switches, hud, size, system = self.switches, stage.hud, self.target.size, stage.resources.system
        scale = max(1, min(side // least for side, least in zip(size, PIXELS_PER_SCALE, strict=True)))
        canvas = hud.canvas(size, scale)
        hud.add_hotbar(canvas, self.hand, scale)
        if switches.portrait:
            hud.add_portrait(canvas, self.hand, self._cursor, self.frame.animation_ticks, scale)
        elif not self.shown.avatar:
            add_crosshair(canvas)
        if switches.debug_text:
            lines = debug_lines(
                stage.level, self.frame, self.controls, self._hit, self.timing.frame_seconds, self.draw_calls
            )
            overlays.draw_lines(canvas, lines, overlays.MARGIN)
        if switches.pie:
            overlays.draw_pie(canvas, self.pie.layout(self.timing.results))
        bottom = canvas.height - 2 * HOTBAR_HEIGHT
        overlays.draw_notices(canvas, self.notices.lines, self.reloader.error, bottom)
        with system.encoder.render_pass("gui", self.target.color) as render_pass:
            canvas.draw(system, render_pass)
