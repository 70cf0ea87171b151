"""Finds the blocks that opaque blocks hide, from front to back, before anything is meshed or drawn."""

import math
from concurrent.futures import Executor
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.camera import Camera
from game.kernels import helper, kernel
from game.terrain.columns import Columns
from game.terrain.grid import SectionGrid, Slots
from game.terrain.meshing.records import ROWS, SECTION_SIZE, Record, Records
from game.terrain.survey import LEANING, LEAVES, SURFACE, WALLS
from game.terrain.visibility.silhouettes import OPEN, SCREEN, Depths, shows

SNAP = 1 / 16
"""In pixels: the most that a rasteriser may move a vertex, since the specifications promise it four bits."""
ROUNDING = 1e-6
"""What float32 may lose of a position on its way through the vertex shader, as a share of it."""
MOST_SAMPLES = 3 << 20
"""A larger picture is tested in squares of several pixels."""
BRICK = 4
"""Cubes of this many blocks a side are tested before their blocks are."""
BRICKS = SECTION_SIZE // BRICK
BRICK_BITS = (1 << BRICK) - 1

Position = tuple[int, int, int]
SIGHTED = np.dtype(
    [
        ("origin", "i8", (3,)),  # Counted from the eye's block.
        ("slot", "i8"),
        ("overhang", "f8"),
        ("closed", "i8"),  # The mask that hides things besides WALLS: LEAVES, or WALLS again.
    ]
)


class Raster(NamedTuple):
    """The pixels that a view is drawn into, with one sample in the middle of each."""

    width: int
    height: int
    mipmapped: bool = True
    """Whether textures are sampled at their plain level of detail, so that small foliage has no holes."""


class Occluder:
    """Looks at a grid's blocks, with a strip of the picture for each of `threads`."""

    def __init__(self, grid: SectionGrid, columns: Columns, pool: Executor, threads: int) -> None:
        self._grid = grid
        self._columns = columns
        self._pool = pool
        self._threads = threads

    def shown_blocks(self, slots: Slots, camera: Camera, raster: Raster) -> NDArray[np.uint16]:
        """[index in `slots`, row] -> a bit for each block that may leave a pixel.

        No ray may start inside a wall. The more nearly the slots run from front to back, the more is hidden.
        """
        pixels = math.ceil(math.sqrt(raster.width * raster.height / MOST_SAMPLES))
        eye = np.array(camera.position, np.float64)
        if camera.is_orthographic:
            # Any point serves that lies, along each axis, on the side that the rays come from.
            low, high = self._grid.bounds
            eye = np.where(camera.forward > 0, low - 1, high + 2) * float(SECTION_SIZE)
        screen = _screen(camera, raster, pixels, eye)
        surveys = self._columns.surveys[slots]
        scale = (
            _largest_scale(screen["matrix"][0]) * pixels
            if camera.is_orthographic and raster.mipmapped
            else np.inf
        )
        sections = np.empty(len(slots), SIGHTED)
        sections["origin"], sections["slot"] = self._grid.origins[slots] - np.floor(eye), slots
        sections["overhang"] = surveys["overhang"]
        sections["closed"] = np.where(scale < surveys["closing_scale"], LEAVES, WALLS)

        def look(left: int, right: int) -> NDArray[np.uint16]:
            strip, shown = screen.copy(), np.zeros((len(slots), ROWS), np.uint16)
            strip["matrix"][..., 0] -= left * strip["matrix"][..., 2]
            depths = np.full((-(-raster.height // pixels), right - left), OPEN, np.uint16)
            look_at_sections(strip, depths, sections, self._columns.masks, shown)
            return shown

        edges = np.linspace(0, -(-raster.width // pixels), self._threads + 1).round().astype(int).tolist()
        others = self._pool.map(look, edges[1:-1], edges[2:])
        return reduce(np.bitwise_or, others, look(*edges[:2]))


def _screen(camera: Camera, raster: Raster, pixels: int, eye: NDArray[np.float64]) -> Records:
    """For a buffer whose sample (x, y) stands for a square of this many pixels a side."""
    width, height = raster.width / 2 / pixels, raster.height / 2 / pixels
    viewport = np.array([(width, 0, 0), (0, height, 0), (0, 0, 0), (width - 0.5, height - 0.5, 1)])
    matrix = camera.view_rotation.astype(np.float64) @ camera.projection @ viewport
    rounding = ROUNDING * np.abs(matrix[:3]).max() * (camera.far if camera.is_orthographic else 1)
    matrix[3] += (np.floor(eye) - camera.position) @ matrix[:3]
    screen = np.zeros(1, SCREEN)
    screen["matrix"], screen["eye"] = matrix, eye - np.floor(eye)
    screen["margin"] = ((pixels - 1) / 2 + SNAP) / pixels + rounding
    return screen


def _largest_scale(matrix: NDArray[np.float64]) -> float:
    """The most samples a block that any face has, measured as the least level of detail that a driver may take."""
    faces = matrix[[(1, 2), (0, 2), (0, 1)], :2]
    areas = np.abs(faces[:, 0, 0] * faces[:, 1, 1] - faces[:, 0, 1] * faces[:, 1, 0])
    return float((areas / np.abs(faces).max(axis=(1, 2))).max())


@kernel
def look_at_sections(
    screens: Records, depths: Depths, sections: Records, masks: NDArray[np.uint16], shown: NDArray[np.uint16]
) -> None:
    """Mark what shows of each SIGHTED row's section."""
    screen = screens[0]
    for index in range(len(sections)):
        section = sections[index]
        origin = section.origin[0], section.origin[1], section.origin[2]
        if cube_shows(screen, depths, origin, SECTION_SIZE, section.overhang, False):
            for brick in range(BRICKS**3):
                x, y, z = outwards(brick, origin, SECTION_SIZE)
                corner = BRICK * x, BRICK * y, BRICK * z
                look_at_brick(screen, depths, section, corner, masks[section.slot], shown[index])


@helper
def look_at_brick(
    screen: Record,
    depths: Depths,
    section: Record,
    corner: Position,
    masks: NDArray[np.uint16],
    shown: NDArray[np.uint16],
) -> None:
    """Mark what shows of the brick at a corner within its section, and draw its walls."""
    filled = leaning = 0
    for y in range(corner[1], corner[1] + BRICK):
        for z in range(corner[2], corner[2] + BRICK):
            filled |= masks[SURFACE, y * SECTION_SIZE + z] >> corner[0] & BRICK_BITS
            leaning |= masks[LEANING, y * SECTION_SIZE + z] >> corner[0] & BRICK_BITS
    low = section.origin[0] + corner[0], section.origin[1] + corner[1], section.origin[2] + corner[2]
    if not (filled and cube_shows(screen, depths, low, BRICK, section.overhang if leaning else 0.0, False)):
        return
    for block in range(BRICK**3):
        x, y, z = outwards(block, low, BRICK)
        row, bit = (corner[1] + y) * SECTION_SIZE + corner[2] + z, 1 << corner[0] + x
        if masks[SURFACE, row] & bit:
            overhang = section.overhang if masks[LEANING, row] & bit else 0.0
            hides = (masks[WALLS, row] | masks[section.closed, row]) & bit != 0 and not overhang
            if cube_shows(screen, depths, (low[0] + x, low[1] + y, low[2] + z), 1, overhang, hides):
                shown[row] |= bit


@helper
def outwards(number: int, low: Position, size: int) -> Position:
    """The place of one of the 4×4×4 parts of a cube, counting from the corner that is nearest to the eye."""
    x, z, y = number & 3, number >> 2 & 3, number >> 4
    return (
        3 - x if 2 * low[0] + size < 0 else x,
        3 - y if 2 * low[1] + size < 0 else y,
        3 - z if 2 * low[2] + size < 0 else z,
    )


@helper
def cube_shows(
    screen: Record, depths: Depths, low: Position, size: int, overhang: float, hides: bool
) -> bool:
    """`shows`, for the cube at a lowest block, grown by what its models overhang."""
    half = size / 2
    return shows(screen, depths, (low[0] + half, low[1] + half, low[2] + half), half + overhang, hides)
