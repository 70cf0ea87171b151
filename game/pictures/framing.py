"""Chooses the camera, and the part of the world that it shows."""

import dataclasses
import itertools
import logging
import math
import statistics
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.builtin.scenes.scene import Scene
from game.camera import ISOMETRIC_PITCH, Camera
from game.pictures.options import Options
from game.progress import Progress
from game.world.box import Box, ChunkPos
from game.world.chunk import occupied_box
from game.world.world import Viewpoint, World

DEFAULT_DISTANCE = 12
ISOMETRIC_YAW = 135.0
"""From the south-east."""
MAX_FRAMED_CHUNKS = 4096
ENTITY_REACH = 4
LEAST_FAR_PLANE = 2048.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shot:
    """A camera, with the render distance that goes with it. `framed` has the points that it was fitted to."""

    camera: Camera
    distance: int | None
    framed: NDArray[np.float64] | None = None

    def turntable(self, frames: int) -> list[Camera]:
        """Cameras for one full turn: around what is framed at a steady scale, or else on the spot."""
        yaws = [self.camera.yaw + 360 * frame / frames for frame in range(frames)]
        cameras = [dataclasses.replace(self.camera, yaw=yaw) for yaw in yaws]
        if self.framed is None:
            return cameras
        box = _corners(self.framed.min(axis=0), self.framed.max(axis=0))  # Its middle stays put as it turns.
        cameras = [camera.framing(box) for camera in cameras]
        if not self.camera.is_orthographic:
            return cameras
        height = max(camera.ortho_height or 0 for camera in cameras)
        return [dataclasses.replace(camera, ortho_height=height) for camera in cameras]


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
    elif distance is None and positions and len(positions) > MAX_FRAMED_CHUNKS and scene.distance:
        distance = math.isqrt(MAX_FRAMED_CHUNKS) // 2
        log.warning("Only the chunks within %d of the middle are framed. Choose with --crop.", distance)
    if distance is None:
        return None
    x, z = middle_chunk(scene, options)
    low, high = ((x - distance) * 16, world.min_y, (z - distance) * 16), (x + distance + 1, z + distance + 1)
    return Box(low, (high[0] * 16 - 1, world.min_y + world.height - 1, high[1] * 16 - 1))


def choose_view(scene: Scene, part: World, options: Options, progress: Progress) -> Shot:
    """The view of `part`, the world cut down to its `chosen_box`. Framing it loads all of it."""
    aspect = options["size"][0] / options["size"][1]
    viewpoint = viewpoint_of(scene, options)
    if viewpoint and not options["isometric"]:
        distance = options["distance"] or scene.distance
        yaw = viewpoint.yaw if options["yaw"] is None else options["yaw"]
        camera = Camera(viewpoint.position, yaw, viewpoint.pitch, aspect, options["fov"] or Camera.fov)
        return Shot(dataclasses.replace(camera, far=_far_plane(camera, part, distance)), distance)

    part.load(progress=progress)
    outline = _outline(part)
    yaw, pitch = options["camera"][3:] if options["camera"] else (ISOMETRIC_YAW, ISOMETRIC_PITCH)
    camera = Camera(
        (0, 0, 0), yaw if options["yaw"] is None else options["yaw"], pitch, aspect, ortho_height=1
    )
    if options["fov"] and not options["isometric"]:
        camera = dataclasses.replace(camera, fov=options["fov"], ortho_height=None)
    return Shot(camera.framing(outline), None, outline)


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
    """The viewpoint's chunk, or else the one with blocks that is nearest to the middle of them all."""
    if viewpoint := viewpoint_of(scene, options):
        return _chunk_of(viewpoint)
    positions = sorted(scene.world.chunk_positions() or [(0, 0)])
    x, z = (statistics.median_low(axis) for axis in zip(*positions, strict=True))
    positions.sort(key=lambda position: math.dist(position, (x, z)))
    chunks = (scene.world.load_chunk(*position) for position in positions)
    return next(((chunk.x, chunk.z) for chunk in chunks if chunk and chunk.blocks.any()), positions[0])


def _outline(world: World) -> NDArray[np.float64]:
    """The corners of a box around each chunk's blocks and around each entity, which a picture must show."""
    boxes = [box for chunk in world.loaded_chunks() if (box := occupied_box(chunk.blocks, chunk.origin))]
    # Files hold strays, such as an arrow far overhead, which must not shrink the picture.
    reach = reduce(Box.union, boxes).grown(ENTITY_REACH) if boxes else None
    for entity in world.entities():
        if reach is None or entity.position in reach:
            x, y, z = map(math.floor, entity.position)
            boxes.append(Box((x, y, z), (x, y + 1, z)))
    if not boxes:
        boxes.append(Box((0, 0, 0), (0, 0, 0)))
    return _corners(np.array([box.low for box in boxes]), np.array([box.high for box in boxes]) + 1)


def _corners(lows: ArrayLike, highs: ArrayLike) -> NDArray[np.float64]:
    takes_high = np.array(list(itertools.product((False, True), repeat=3)))[:, np.newaxis]
    return np.where(takes_high, highs, lows).reshape(-1, 3).astype(np.float64)


def _far_plane(camera: Camera, world: World, distance: int | None) -> float:
    """Beyond the sky and the clouds, and beyond all of a world that is drawn whole."""
    x, y, z = camera.position
    positions = (world.chunk_positions() or ()) if distance is None else ()
    across = max((math.dist((x, z), (16 * cx, 16 * cz)) for cx, cz in positions), default=0.0)
    return LEAST_FAR_PLANE + across + abs(y - world.min_y) + world.height
