"""Keeps one view's list of visible sections up to date, walking on a thread of its own."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.camera import Camera
from game.terrain.columns import Columns
from game.terrain.grid import SectionGrid, Slots
from game.terrain.meshing.records import ALL_FACINGS, SECTION_SIZE
from game.terrain.visibility.frustum import in_frustum
from game.terrain.visibility.occlusion import Occluder, Raster
from game.terrain.visibility.walk import UNREACHED, Pivot, nearest_first, walk
from game.world.box import Box

LEAST_OCCLUDED = 128
"""With fewer sections in view, drawing the hidden blocks costs less than finding them."""


@dataclass(frozen=True, eq=False)
class VisibleSections:
    """The sections to draw. These compare by identity."""

    slots: Slots
    """In order of steps from the camera. A ray meets sections in this order, so reversed it suits blending."""
    facings: NDArray[np.uint8]
    """For each, a bit for every facing that can be seen."""
    blocks: NDArray[np.uint16] | None = None
    """For each, the mask of the blocks that may be seen. None stands for all."""


class Standpoint(NamedTuple):
    """All that a walk's result depends on."""

    pivot: Pivot
    revision: int


class Culler:
    """Culls one grid. While the latest walk is out of date it goes by the frustum alone, so no hole shows."""

    def __init__(
        self, grid: SectionGrid, columns: Columns, walker: ThreadPoolExecutor, occluder: Occluder
    ) -> None:
        self.visible = VisibleSections(np.zeros(0, np.intp), np.zeros(0, np.uint8))
        self.ranks = np.full(grid.count, UNREACHED, np.int32)
        """By slot: when the latest walk came to each section."""
        self.worth_meshing: NDArray[np.bool_] = self.ranks != UNREACHED
        """By slot: whether a turn of the head could show it."""
        self.candidates = self.visible.slots
        """What the frustum chose the visible sections from, in the same order."""
        self._grid = grid
        self._columns = columns
        self._walker = walker
        self._occluder = occluder
        self._walking: tuple[Standpoint, Future[NDArray[np.int32]]] | None = None
        self._walked: Standpoint | None = None
        self._candidates_key: object = None
        self._visible_key: object = None

    @property
    def is_busy(self) -> bool:
        """Whether a walk is under way."""
        return self._walking is not None

    def update(self, camera: Camera, *, cull: bool, wait: bool, raster: Raster | None) -> None:
        """Bring `visible` up to date. It stays the same object for as long as nothing changes."""
        visible_key = camera, cull, raster, self._columns.revision
        if visible_key == self._visible_key and not self.is_busy:
            return
        standpoint = Standpoint(self._pivot(camera), self._columns.revision)
        self._walk(standpoint, wait)
        occlude = cull and not self._sees_through_walls(camera)
        candidates_key = standpoint, self._walked, occlude
        if candidates_key != self._candidates_key:
            self.worth_meshing = (self.ranks != UNREACHED) | (not occlude)
            # Culling only ever leaves some out of this one order.
            drawable = np.flatnonzero(self._columns.drawable)
            self.candidates = nearest_first(drawable, self._grid.origins, standpoint.pivot)
            if standpoint == self._walked:
                self.candidates = self.candidates[self.worth_meshing[self.candidates]]
        self._visible_key, self._candidates_key = visible_key, candidates_key
        if cull:
            self.visible = VisibleSections(*in_frustum(self._grid.origins, self.candidates, camera))
            if raster and occlude and len(self.visible.slots) >= LEAST_OCCLUDED and self._is_walled(camera):
                self._leave_out_hidden(camera, raster)
        else:
            self.visible = VisibleSections(
                self.candidates, np.full(len(self.candidates), ALL_FACINGS, np.uint8)
            )

    def _leave_out_hidden(self, camera: Camera, raster: Raster) -> None:
        slots, facings = self.visible.slots, self.visible.facings
        blocks = self._occluder.shown_blocks(slots, camera, raster)
        kept = blocks.any(axis=1) | self._columns.surveys["has_block_entities"][slots]
        self.visible = VisibleSections(slots[kept], facings[kept], blocks[kept])

    def _is_walled(self, camera: Camera) -> bool:
        """Whether no ray enters the ground through the area's edge where that has no faces."""
        area, (x, _, z) = self._grid.area, camera.block_position
        return area.cut or (
            not camera.is_orthographic and (x // SECTION_SIZE, z // SECTION_SIZE) == area.centre
        )

    def _pivot(self, camera: Camera) -> Pivot:
        """Where rays come from, at most one section outside the grid."""
        low, high = self._grid.bounds
        if camera.is_orthographic:
            x, y, z = np.where(camera.forward > 0, low - 1, high + 1).tolist()
        else:
            places = zip(camera.block_position, low.tolist(), high.tolist(), strict=True)
            x, y, z = (min(max(at // SECTION_SIZE, least - 1), most + 1) for at, least, most in places)
        return x, y, z

    def _walk(self, standpoint: Standpoint, wait: bool) -> None:
        """Take in a walk that has ended, and start another if the standpoint has changed."""
        while self._walking or standpoint != self._walked:
            if self._walking is None:
                known = self._grid.area, self._grid.origins, self._columns.surveys.copy()
                self._walking = standpoint, self._walker.submit(walk, *known, standpoint.pivot)
            if not (wait or self._walking[1].done()):
                return
            self._walked, self.ranks, self._walking = self._walking[0], self._walking[1].result(), None

    def _sees_through_walls(self, camera: Camera) -> bool:
        """Whether rays may start inside a block. From there the ground is see-through: it has no faces."""
        if camera.is_orthographic:
            return self._near_plane_cuts_walls(camera)
        reach = camera.near * math.hypot(
            1, math.tan(math.radians(camera.fov / 2)) * math.hypot(1, camera.aspect)
        )
        low, high = ([math.floor(at + side) for at in camera.position] for side in (-reach, reach))
        return next(self._columns.walls_in(Box.between(low, high)), None) is not None

    def _near_plane_cuts_walls(self, camera: Camera) -> bool:
        """Whether any wall is not wholly beyond an orthographic camera's near plane."""

        def come_too_near(corners: NDArray[np.integer], size: int) -> NDArray[np.bool_]:
            nearest = corners + size * (camera.forward < 0)
            return np.asarray((nearest - camera.position) @ camera.forward <= camera.near)

        origins = self._grid.origins[self._columns.surveys["occupied"]]
        suspects = origins[come_too_near(origins, SECTION_SIZE)].tolist()
        boxes = (Box.of_size((x, y, z), (SECTION_SIZE,) * 3) for x, y, z in suspects)
        return any(come_too_near(walls, 1).any() for box in boxes for walls in self._columns.walls_in(box))
