"""Where the flight begins."""

from game.builtin.scenes.scene import Scene
from game.camera import Camera
from game.level.frame import Frame
from game.pictures.framing import choose_view, middle_chunk, viewpoint_of
from game.pictures.options import Options
from game.pictures.parts import Cut, Part
from game.pictures.staging import frame_for
from game.progress import Progress
from game.world.chunk import occupied_box

HEIGHT_OVER_GROUND = 24


def first_frame(scene: Scene, options: Options, progress: Progress) -> tuple[Part, Frame]:
    """As a still picture's, but always in perspective. A saved world is never loaded whole to frame it."""
    options = options | {"fov": options["fov"] or Camera.fov}
    if scene.world.is_saved and not (options["crop"] or viewpoint_of(scene, options)):
        x, z = middle_chunk(scene, options)
        chunk = scene.world.load_chunk(x, z)
        ground = chunk and occupied_box(chunk.blocks, chunk.origin)
        y = (ground.high[1] if ground else 0) + HEIGHT_OVER_GROUND
        options = options | {"camera": (16 * x + 8, y, 16 * z + 8, 0, 30)}
    part = Part(scene.world, Cut.of(scene, options))
    view = choose_view(scene, part.world, options, progress)
    return part, frame_for(scene, options, view.camera, view.distance, framed=view.is_framed)
