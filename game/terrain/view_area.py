"""One area of one world, on its way from chunks to meshes."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from game.camera import Camera
from game.progress import Progress
from game.terrain.area import Area
from game.terrain.columns import LOADS_AT_ONCE, Columns
from game.terrain.dispatcher import SectionDispatcher
from game.terrain.grid import SectionGrid
from game.terrain.meshing.mesher import Mesher
from game.terrain.meshing.tables import BlockTables
from game.terrain.painter import Painter, can_draw_indirectly
from game.terrain.storage import MeshStorage
from game.world.box import SectionPos
from game.world.world import World
from pearl.toolkit import RenderSystem

IMPORTANT_DISTANCE = 32
"""An edit to a section whose middle is this near the camera counts as the player's."""


@dataclass(frozen=True)
class TerrainThreads:
    """The threads of one renderer. Each kind of work has its own, so that none waits behind another."""

    count: int
    meshers: ThreadPoolExecutor
    loaders: ThreadPoolExecutor
    walker: ThreadPoolExecutor

    @classmethod
    def start(cls, count: int) -> "TerrainThreads":
        """With `count` threads for meshing, and as many for finding what can be seen."""
        pools = (("mesher", count), ("loader", LOADS_AT_ONCE), ("walker", count))
        return cls(count, *(ThreadPoolExecutor(size, f"terrain {name}") for name, size in pools))

    def stop(self) -> None:
        """Drop what has not started, and wait for the rest."""
        pools = self.meshers, self.loaders, self.walker
        for pool in pools:
            pool.shutdown(wait=False, cancel_futures=True)
        for pool in pools:
            pool.shutdown()


class ViewArea:
    """A grid, and all the parts that views of it share. They are replaced together when its size changes."""

    def __init__(
        self, system: RenderSystem, world: World, tables: BlockTables, workers: TerrainThreads, area: Area
    ) -> None:
        self.grid = grid = SectionGrid(area, world.min_y, world.height)
        self.columns = Columns(world, grid, tables, workers.loaders)
        self.storage = MeshStorage(system.device, grid, placed=not can_draw_indirectly(system.device.info))
        mesher = Mesher(self.columns.chunk_at, world.outside_light, tables)
        self.dispatcher = SectionDispatcher(grid, mesher, self.storage, workers.meshers, workers.count)
        self.painter = Painter(system, grid, self.storage)
        self._tables = tables
        self._packed_for: object = None

    def follow(self, area: Area) -> bool:
        """Become this area, if that only takes sliding along. Says whether it did."""
        current = self.grid.area
        if area == current:
            return True
        if area.cut or current.cut or area.distance != current.distance:
            return False
        self.dispatcher.forget(self.columns.move(area))
        self.painter.place_sections()
        return True

    def take_edits(self, edited: set[SectionPos], camera: Camera) -> None:
        """Mark edited sections dirty, and those near the camera important."""
        inside = [(x, y, z) for x, y, z in edited if self.grid.area.needs(x, z)]
        self.dispatcher.mark_dirty(self.columns.survey_again({(x, z) for x, _, z in inside}))
        slots = np.array([self.grid.slot(*section) for section in inside], np.intp)
        are_near = self.grid.distances(slots, camera.position) < IMPORTANT_DISTANCE
        self.dispatcher.mark_dirty(slots, important=are_near)
        self.dispatcher.forget(slots[~self.columns.surveys["occupied"][slots]])

    def load(self, progress: Progress, *, wait: bool) -> None:
        """Take in chunks and put their sprites in the atlas. If that moves others, every mesh is dropped."""
        columns = self.columns
        if columns.is_busy:
            self.dispatcher.mark_dirty(columns.load_all(progress) if wait else columns.stream())
        if self._packed_for != (columns.revision, wait):
            self._packed_for = columns.revision, wait
            if self._tables.pack_sprites(columns.state_ids(), tidy=wait):
                self.dispatcher.start_over()

    def close(self) -> None:
        """Give up its jobs and release its buffers."""
        self.dispatcher.cancel_all()
        self.storage.close()
        self.painter.close()
