"""Turns a picture's options into the frame that a level draws."""

import dataclasses
from typing import Any

from game.builtin.scenes.scene import Scene
from game.camera import Camera
from game.environment.daylight import NOON, Daylight
from game.level.frame import Frame
from game.pictures.options import Options


def frame_for(
    scene: Scene, options: Options, camera: Camera, distance: int | None, *, framed: bool = False
) -> Frame:
    """A still frame. An option goes by itself to the field of its own name, and the rest are worked out here.

    A world seen from within keeps its own time and weather; one framed from outside is shown at a clear noon.
    """
    own_time = None if camera.is_orthographic else scene.world.time
    fields = {field.name for field in dataclasses.fields(Frame)}
    handed_on: dict[str, Any] = {name: value for name, value in options.items() if name in fields}
    handed_on["camera"] = camera
    ticks = next(time for time in (options["time"], own_time, NOON) if time is not None)
    # Whoever asks for the night, the Nether or the End wants its light.
    by_day = Daylight(ticks).brightness == 1 and scene.world.has_sky_light
    lighting = options["lighting"] or ("even" if framed and by_day and not scene.world.is_saved else "game")
    return dataclasses.replace(
        Frame(**handed_on),
        ticks=ticks,
        weather=options["weather"] or ("clear" if camera.is_orthographic else scene.world.settings.weather),
        even_light=lighting == "even",
        distance=distance,
        cull=not options["no_cull"],
        order_independent=options["transparency"] == "oit",
        hitboxes=options["hitboxes"] or scene.hitboxes,
        line_scale=options["supersample"],
        hovered=scene.hovered,
        breaking=scene.breaking,
    )
