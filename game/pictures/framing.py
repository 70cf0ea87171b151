"""Chooses the camera, and the part of the world that it shows."""

import dataclasses
import logging
import math
from dataclasses import dataclass

import numpy as np

from game.builtin.scenes.scene import Scene
from game.camera import ISOMETRIC_PITCH, Camera, frame_slack
from game.errors import InputError
from game.level.loaded_packs import LoadedPacks
from game.pictures.options import MAX_PIXELS, MAX_SIDE, Options, check_orbit
from game.pictures.outline import Points, corners, outline
from game.pictures.staging import frame_for
from game.progress import Progress
from game.world.box import Box, ChunkPos
from game.world.middle import are_more_than, middle_of
from game.world.world import Viewpoint, World

DEFAULT_DISTANCE = 12
ISOMETRIC_YAW = 135.0
"""From the south-east."""
NORTH_UP_YAW = 180.0
"""From straight above, a picture lies as a map does. From straight below it is square too."""
MAX_FRAMED_CHUNKS = 4096
LEAST_FAR_PLANE = 2048.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shot:
    """The cameras of a picture's frames, with the size and the render distance that go with them."""

    cameras: list[Camera]
    size: tuple[int, int]
    distance: int | None
    is_framed: bool = True
    """Whether it shows the world from outside, and not from a viewpoint."""

    @property
    def camera(self) -> Camera:
        """The first frame's."""
        return self.cameras[0]


def chosen_box(scene: Scene, options: Options) -> Box | None:
    """What the options crop or, for a framed picture, what is in range. None is the whole world."""
    world = scene.world
    if options["crop"]:
        return Box.between(options["crop"][:3], options["crop"][3:])
    if viewpoint_of(scene, options) and not options["isometric"]:
        return None
    positions = world.chunk_positions()
    distance = options["distance"]
    if distance is None and (positions is None or options["camera"]):
        distance = scene.distance or DEFAULT_DISTANCE
    elif (
        distance is None
        and scene.distance
        and positions is not None
        and are_more_than(positions, MAX_FRAMED_CHUNKS)
    ):
        distance = math.isqrt(MAX_FRAMED_CHUNKS) // 2
        log.warning("Only the chunks within %d of the middle are framed. Choose with --crop.", distance)
    if distance is None:
        return None
    x, z = middle_chunk(scene, options)
    low, high = ((x - distance) * 16, world.min_y, (z - distance) * 16), (x + distance + 1, z + distance + 1)
    return Box(low, (high[0] * 16 - 1, world.min_y + world.height - 1, high[1] * 16 - 1))


def choose_view(
    scene: Scene,
    part: World,
    options: Options,
    progress: Progress,
    packs: LoadedPacks | None = None,
    *,
    keep_size: bool = True,
) -> Shot:
    """The view of `part`, the world cut down to its `chosen_box`. Framing it loads all of it.

    With `packs`, the framing fits what their models draw. Unless `keep_size`, a scale decides the size.
    """
    size, frames = options["size"], options["orbit"] or 1
    aspect = size[0] / size[1]
    viewpoint = viewpoint_of(scene, options)
    if viewpoint and not options["isometric"]:
        distance = options["distance"] or scene.distance
        angles = _angles(options, viewpoint.yaw, viewpoint.pitch)
        camera = Camera(viewpoint.position, *angles, aspect, options["fov"] or Camera.fov)
        camera = dataclasses.replace(camera, far=_far_plane(camera, part, distance))
        return Shot(_turntable(camera, frames), size, distance, is_framed=False)

    part.load(progress=progress)
    usual = NORTH_UP_YAW if options["pitch"] in (90, -90) else ISOMETRIC_YAW, ISOMETRIC_PITCH
    angles = _angles(options, *(options["camera"][3:] if options["camera"] else usual))
    camera = Camera((0, 0, 0), *angles, aspect, ortho_height=1)
    if options["fov"] and not options["isometric"]:
        camera = dataclasses.replace(camera, fov=options["fov"], ortho_height=None)
    points = outline(part, frame_for(scene, options, camera, None), packs, turns=frames > 1)
    if frames > 1:
        points = corners(points.min(axis=0), points.max(axis=0))  # Its middle stays put as it turns.
    margin = None if options["margin"] is None else options["margin"] / 100
    cameras = [each.framing(points, margin) for each in _turntable(camera, frames)]
    if not camera.is_orthographic:
        return Shot(cameras, size, None)
    height = max(each.ortho_height or 0 for each in cameras)
    if scale := options["scale"]:
        size = size if keep_size else _size_at(scale, cameras, points, margin)
        height = size[1] / scale
    return Shot(
        [dataclasses.replace(each, ortho_height=height, aspect=size[0] / size[1]) for each in cameras],
        size,
        None,
    )


def _angles(options: Options, yaw: float, pitch: float) -> tuple[float, float]:
    return (
        yaw if options["yaw"] is None else options["yaw"],
        pitch if options["pitch"] is None else options["pitch"],
    )


def _turntable(camera: Camera, frames: int) -> list[Camera]:
    return [dataclasses.replace(camera, yaw=camera.yaw + 360 * frame / frames) for frame in range(frames)]


def _size_at(scale: float, cameras: list[Camera], points: Points, margin: float | None) -> tuple[int, int]:
    """Each margin is whole pixels, so that from above the blocks' edges fall between pixels."""
    spans = np.max([np.ptp(points @ camera.axes[:2].T, axis=0) for camera in cameras], axis=0) * scale
    filled, margins = np.ceil(np.round([spans, spans * (frame_slack(margin) - 1) / 2], 2))
    width, height = (max(int(side), 1) for side in filled + 2 * margins)
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise InputError(
            f"At scale {scale:g} the picture would be {width}x{height}, past the limit of {MAX_SIDE:,} a side "
            f"or {MAX_PIXELS:,} pixels. Ask for a smaller scale, or a crop."
        )
    check_orbit((width, height), len(cameras))
    return width, height


def viewpoint_of(scene: Scene, options: Options) -> Viewpoint | None:
    """Where the picture is taken from, or None if the world is to be framed from outside."""
    if options["camera"]:
        x, y, z, yaw, pitch = options["camera"]
        return Viewpoint((x, y, z), yaw, pitch)
    own = scene.world.viewpoint
    if own is None or options["crop"] or scene.world.load_chunk(*_chunk_of(own)) is None:
        return None
    return own


def _chunk_of(viewpoint: Viewpoint) -> ChunkPos:
    x, _, z = viewpoint.position
    return math.floor(x) >> 4, math.floor(z) >> 4


def middle_chunk(scene: Scene, options: Options) -> ChunkPos:
    """The viewpoint's chunk, or else one with blocks near the middle of them all."""
    viewpoint = viewpoint_of(scene, options)
    return _chunk_of(viewpoint) if viewpoint else middle_of(scene.world)


def _far_plane(camera: Camera, world: World, distance: int | None) -> float:
    """Beyond the sky and the clouds, and beyond all of a world that is drawn whole."""
    x, y, z = camera.position
    positions = (world.chunk_positions() or ()) if distance is None else ()
    across = max((math.dist((x, z), (16 * cx, 16 * cz)) for cx, cz in positions), default=0.0)
    return LEAST_FAR_PLANE + across + abs(y - world.min_y) + world.height
