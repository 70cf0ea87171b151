"""Turns a picture's options into the frame that a level draws."""

from game.builtin.scenes.scene import Scene
from game.camera import Camera
from game.environment.daylight import NOON
from game.level.frame import Frame
from game.pictures.options import Options


def frame_for(scene: Scene, options: Options, camera: Camera, distance: int | None) -> Frame:
    """A still frame. A world seen from within keeps its own time; one framed from outside is shown at noon."""
    own_time = None if camera.is_orthographic else scene.world.time
    return Frame(
        camera=camera,
        ticks=next(time for time in (options.time, own_time, NOON) if time is not None),
        distance=distance,
        cull=not options.no_cull,
        features=options.features,
        order_independent=options.transparency == "oit",
        post=options.post,
        transparent=options.transparent,
        night_vision=options.night_vision,
        thick_fog=options.thick_fog,
        hitboxes=options.hitboxes or scene.hitboxes,
        line_scale=options.supersample,
        hovered=scene.hovered,
        breaking=scene.breaking,
    )
