"""One camera's view of the resident terrain: what it sees, in which order, and its draws."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.assets.quads import Layer
from game.camera import Camera
from game.profiling.profiler import Profiler
from game.progress import Progress, no_progress
from game.rendertypes.pipelines.terrain import DIRECT_PIPELINES, INDIRECT_PIPELINES, filtered, unfogged
from game.terrain.dispatcher import RebuildMode
from game.terrain.draws import DrawList, draw_list, without_hidden
from game.terrain.filtering import Filtering
from game.terrain.painter import TerrainUniform, can_draw_indirectly
from game.terrain.resident import ResidentTerrain
from game.terrain.sorting import TranslucencySorter
from game.terrain.view_area import ViewArea
from game.terrain.visibility.culler import Culler
from game.terrain.visibility.occlusion import Occluder, Raster
from game.world.entity import BlockEntity
from pearl.api import DeviceType, RenderPass, RenderPipeline


@dataclass(frozen=True, slots=True)
class TerrainStats:
    """Figures for a view's latest update."""

    sections_total: int = 0
    """Those in range that hold anything but air."""
    sections_drawn: int = 0
    """Those of them that culling left."""
    sections_pending: int = 0
    """Those that wait for a mesh."""
    triangles: int = 0
    buffer_bytes: int = 0


@dataclass
class _Sight:
    """All that a view knows of one `ViewArea`."""

    of: ViewArea
    culler: Culler
    sorter: TranslucencySorter
    waiting: int = 0
    listed_for: object = None
    lists: tuple[DrawList, ...] = (DrawList(),) * len(Layer)
    """By layer."""
    block_entities: list[BlockEntity] | None = None
    far_ids: frozenset[str] = frozenset()


class TerrainView:
    """Each frame, after the resident terrain's `update`, call this one's, and then `draw` for each layer.

    Attributes:
        cull: Whether to leave out what cannot be seen. It makes no difference to the picture.
        sort_translucent: Whether translucent quads are drawn from back to front.
        filtering: How the atlas is sampled. None takes the nearest texel, which is fastest.
        rebuild_mode: Which sections a frame waits for.
        captured: A camera to cull for in place of the real one, so that one can fly out and see the result.
    """

    def __init__(self, resident: ResidentTerrain) -> None:
        self.resident = resident
        self.profiler = Profiler()
        self.cull = True
        self.filtering: Filtering | None = None
        self.sort_translucent = True
        self.rebuild_mode = RebuildMode.PLAYER_AFFECTED
        self.captured: Camera | None = None
        is_indirect = can_draw_indirectly(resident.system.device.info)
        self._pipelines = INDIRECT_PIPELINES if is_indirect else DIRECT_PIPELINES
        self._last_sight: _Sight | None = None

    def update(
        self,
        camera: Camera,
        raster: Raster | None = None,
        *,
        wait: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        """Find what a camera sees, and have it meshed and put in order. No pass may be open.

        Args:
            raster: What the view will be drawn into, if that is known. Single hidden blocks are then left out too.
            wait: Finish all that the view needs, so that the picture depends on nothing but the world and
                the arguments. Otherwise this does a frame's share, and leaves the rest to workers.
        """
        sight = self._sight or self._new_sight()
        self._camera, self._wait = camera, wait
        self._uniform = TerrainUniform(camera.view_rotation, self.resident.atlas_size)
        # A GPU draws a live frame's hidden blocks sooner than the CPU could find them.
        is_worth_it = wait or self.resident.system.device.info.device_type is DeviceType.CPU
        if (
            not is_worth_it
            or self.captured
            or (not wait and sight.of.dispatcher.are_outdated(sight.culler.visible.slots))
        ):
            raster = None
        with self.profiler.section("terrain_setup"):
            sight.culler.update(self.captured or camera, cull=self.cull, wait=wait, raster=raster)
        with self.profiler.section("compile_sections"):
            if wait:
                sight.of.dispatcher.finish(sight.culler.visible, progress)
            sight.waiting = 0 if wait else sight.of.dispatcher.update(sight.culler, camera, self.rebuild_mode)
        self._arrange(sight)

    def catch_up(self) -> None:
        """Follow any meshes that another view's `update` has replaced since this one's. No pass may be open."""
        if (sight := self._sight) and sight.listed_for != self._listing(sight):
            self._arrange(sight)

    def draw(
        self,
        render_pass: RenderPass,
        layer: Layer,
        variant: Callable[[RenderPipeline], RenderPipeline] | None = None,
    ) -> None:
        """Draw a layer into a pass that has the default uniforms. `variant` picks another pipeline for it."""
        sight = self._sight
        if sight is None or not sight.lists[layer].by_buffer:
            return
        if sight.listed_for != self._listing(sight):
            raise RuntimeError(
                "The meshes have changed since this view's update. Call catch_up before the pass."
            )
        system, pipeline = self.resident.system, self._pipelines[layer]
        pipeline = filtered(pipeline) if self.filtering else pipeline
        pipeline = pipeline if system.fog.color[3] else unfogged(pipeline)
        render_pass.set_pipeline(system.get_compiled_pipeline(variant(pipeline) if variant else pipeline))
        system.bind_uniform(render_pass, self._uniform)
        self.resident.bind_textures(render_pass, self.filtering)
        sight.of.painter.draw(render_pass, sight.lists[layer], sight.sorter.index_buffers)

    def has(self, layer: Layer) -> bool:
        """Whether `draw` has anything to draw of a layer."""
        return bool(self._sight and self._sight.lists[layer].by_buffer)

    @property
    def is_busy(self) -> bool:
        """Whether later updates would change the picture even if nothing moved."""
        sight = self._sight
        return sight is None or any(
            (
                sight.of.columns.is_busy,
                sight.culler.is_busy,
                sight.waiting + sight.of.dispatcher.under_way,
                self.sort_translucent and sight.sorter.is_busy,
            )
        )

    @property
    def stats(self) -> TerrainStats:
        """Figures for the latest update."""
        if (sight := self._sight) is None:
            return TerrainStats()
        return TerrainStats(
            sections_total=int(sight.of.columns.drawable.sum()),
            sections_drawn=len(sight.culler.visible.slots),
            sections_pending=sight.waiting + sight.of.dispatcher.under_way,
            triangles=sum(each.triangles for each in sight.lists),
            buffer_bytes=sight.of.storage.capacity,
        )

    @property
    def visible_origins(self) -> NDArray[np.int32]:
        """The lowest block of each section that culling left."""
        sight = self._sight
        return sight.of.grid.origins[sight.culler.visible.slots] if sight else np.zeros((0, 3), np.int32)

    def visible_block_entities(
        self, reaches_far: Callable[[str], bool] = lambda _: False
    ) -> list[BlockEntity]:
        """Those of the visible sections in the order of the walk, and then all in range whose id `reaches_far`.

        It is the same list while the view stays.
        """
        if (sight := self._sight) is None:
            return []
        columns = sight.of.columns
        far = frozenset(filter(reaches_far, columns.block_entity_ids))
        if sight.block_entities is None or far != sight.far_ids:
            sight.far_ids, slots = far, sight.culler.visible.slots
            slots = slots[columns.surveys["has_block_entities"][slots]]
            origins = sight.of.grid.origins[slots[sight.culler.ranks[slots].argsort(kind="stable")]]
            found = [each for origin in origins.tolist() for each in columns.block_entities_at(*origin)]
            sight.block_entities = [each for each in found if each.id not in far] + columns.block_entities_of(
                far
            )
        return sight.block_entities

    def close(self) -> None:
        """Release its orders of translucent quads. The meshes stay."""
        if self._last_sight:
            self._last_sight.sorter.close()
            self._last_sight = None

    @property
    def _sight(self) -> _Sight | None:
        """None until the view has been updated for the area that is now resident."""
        sight = self._last_sight
        return sight if sight and sight.of is self.resident.view_area else None

    def _new_sight(self) -> _Sight:
        self.close()
        resident, area = self.resident, self.resident.view_area
        if area is None:
            raise RuntimeError("Update the resident terrain before any view of it.")
        workers = resident.workers
        occluder = Occluder(area.grid, area.columns, workers.walker, workers.count)
        culler = Culler(area.grid, area.columns, workers.walker, occluder)
        self._last_sight = _Sight(
            area, culler, TranslucencySorter(resident.system.device, area.grid, area.storage)
        )
        return self._last_sight

    def _listing(self, sight: _Sight) -> object:
        """All that the draw lists depend on."""
        return sight.culler.visible, sight.of.storage.revision, self.sort_translucent

    def _arrange(self, sight: _Sight) -> None:
        visible, sort = sight.culler.visible, self.sort_translucent
        with self.profiler.section("translucent_sort"):
            if sort:
                sight.sorter.update(visible, self._camera, wait=self._wait)
        with self.profiler.section("draw_lists"):
            if sight.listed_for != self._listing(sight):
                sight.listed_for, sight.block_entities = self._listing(sight), None
                sight.lists = tuple(self._list(sight, layer) for layer in Layer)

    def _list(self, sight: _Sight, layer: Layer) -> DrawList:
        storage, visible = sight.of.storage, sight.culler.visible
        if layer is Layer.TRANSLUCENT:
            return draw_list(storage.places, visible, int(layer), sort=self.sort_translucent)
        draws = draw_list(storage.places, visible, int(layer), sort=False)
        if visible.blocks is not None and sight.of.dispatcher.are_whole(visible.slots):
            return without_hidden(draws, visible, storage.owners)
        return draws
