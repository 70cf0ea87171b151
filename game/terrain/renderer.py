"""Draws a world's blocks."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from game.assets.bakery import ModelBakery
from game.assets.quads import Layer
from game.camera import Camera
from game.errors import InputError
from game.profiling.profiler import Profiler
from game.progress import Progress, no_progress
from game.rendertypes.atlas_texture import AtlasTexture
from game.rendertypes.pipelines.terrain import MULTI_DRAW_PIPELINES, SECTION_PIPELINES
from game.rendertypes.texture_manager import TextureManager
from game.terrain.dispatcher import RebuildMode
from game.terrain.draws import DrawList, draw_list
from game.terrain.grid import Area
from game.terrain.meshing.records import SECTION_SIZE
from game.terrain.meshing.tables import BlockTables
from game.terrain.painter import TerrainUniform, can_multi_draw
from game.terrain.view_area import ViewArea, Workers
from game.world.box import SectionPos
from game.world.entity import BlockEntity
from game.world.world import World
from pearl.api import FilterMode, RenderPass, RenderPipeline
from pearl.toolkit import RenderSystem

MOST_WORKERS = 8


@dataclass(frozen=True, slots=True)
class TerrainStats:
    """Figures for the latest update."""

    sections_total: int = 0
    """Those in range that hold anything but air."""
    sections_drawn: int = 0
    """Those of them that culling left."""
    sections_pending: int = 0
    """Those that wait for a mesh."""
    triangles: int = 0
    buffer_bytes: int = 0


class TerrainRenderer:
    """Each frame, call `update` while no pass is open, and then `draw` for each layer.

    Attributes:
        cull: Whether to leave out what cannot be seen. It makes no difference to the picture.
        sort_translucent: Whether translucent quads are drawn from back to front.
        rebuild_mode: Which sections a frame waits for.
        captured: A camera to cull for in place of the real one, so that one can fly out and see the result.
    """

    def __init__(
        self,
        system: RenderSystem,
        world: World,
        bakery: ModelBakery,
        textures: TextureManager,
        *,
        workers: int | None = None,
        profiler: Profiler | None = None,
    ) -> None:
        self.world = world
        self.profiler = profiler or Profiler()
        self.cull = True
        self.sort_translucent = True
        self.rebuild_mode = RebuildMode.PLAYER_AFFECTED
        self.captured: Camera | None = None
        self._system = system
        self._textures = textures
        self._pipelines = MULTI_DRAW_PIPELINES if can_multi_draw(system.device.info) else SECTION_PIPELINES
        self._tables = BlockTables(world, bakery, system.device.info.limits.max_texture_size)
        self._atlas = AtlasTexture(system.device, self._tables.atlas.texture, "block atlas")
        self._workers = Workers.start(workers or min(os.cpu_count() or 1, MOST_WORKERS))
        self._area: ViewArea | None = None
        self._whole: Area | None = None
        self._edits: set[SectionPos] = set()
        self._listed: object = None
        self._lists = [DrawList()] * len(Layer)
        self._block_entities: list[BlockEntity] | None = None
        world.listeners.append(self._note_edits)

    def update(
        self,
        camera: Camera,
        *,
        distance: int | None = None,
        tick: int = 0,
        wait: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        """Get ready to draw what a camera sees.

        Args:
            distance: How many chunks around the camera to draw. None draws the whole world.
            tick: The time, for animated textures.
            wait: Finish all that the view needs, so that the picture depends on nothing but the world and
                the arguments. Otherwise this does a frame's share, and leaves the rest to workers.
        """
        with self.profiler.section("terrain_setup"):
            self.world.settle()
            area = self._area_for(camera, distance)
            if self._edits:
                area.take_edits(self._edits, camera)
                self._edits = set()
            area.load(progress, wait=wait)
            area.culler.update(self.captured or camera, cull=self.cull, wait=wait)
            self.profiler.pop_push("compile_sections")
            if wait:
                area.dispatcher.finish(area.culler.view, progress)
            else:
                area.dispatcher.update(area.culler, camera, self.rebuild_mode)
            self.profiler.pop_push("translucent_sort")
            if self.sort_translucent:
                area.sorter.update(area.culler.view, camera, wait=wait)
            self.profiler.pop_push("draw_lists")
            self._list_draws(area)
            self.profiler.pop_push("textures")
            atlas = self._atlas.atlas = self._tables.atlas.texture
            atlas.animate(tick)
            self._texture = self._atlas.upload()
            self._uniform = TerrainUniform(camera.view_rotation, atlas.size)

    def draw(
        self,
        render_pass: RenderPass,
        layer: Layer,
        variant: Callable[[RenderPipeline], RenderPipeline] | None = None,
    ) -> None:
        """Draw a layer into a pass that has the default uniforms. `variant` picks another pipeline for it."""
        if self._area is None or not self._lists[layer].batches:
            return
        system, pipeline = self._system, self._pipelines[layer]
        render_pass.set_pipeline(system.get_compiled_pipeline(variant(pipeline) if variant else pipeline))
        system.bind_uniform(render_pass, self._uniform)
        render_pass.set_uniform("Sampler0", self._texture, system.samplers.clamp_to_edge(mipmaps=True))
        render_pass.set_uniform(
            "Sampler2", self._textures.lightmap, system.samplers.clamp_to_edge(FilterMode.LINEAR)
        )
        self._area.painter.draw(render_pass, self._lists[layer])

    def has(self, layer: Layer) -> bool:
        """Whether `draw` has anything to draw of a layer."""
        return bool(self._lists[layer].batches)

    @property
    def is_busy(self) -> bool:
        """Whether later updates would change the picture even if nothing moved."""
        area = self._area
        return area is None or any(
            (
                area.columns.is_busy,
                area.culler.is_busy,
                area.dispatcher.pending,
                self.sort_translucent and area.sorter.is_busy,
            )
        )

    @property
    def stats(self) -> TerrainStats:
        """Figures for the latest update."""
        if self._area is None:
            return TerrainStats()
        sections = self._area.grid.sections
        return TerrainStats(
            sections_total=int((sections["occupied"] & sections["ready"]).sum()),
            sections_drawn=len(self._area.culler.view.slots),
            sections_pending=self._area.dispatcher.pending,
            triangles=sum(each.triangles for each in self._lists),
            buffer_bytes=self._area.storage.capacity,
        )

    def missing_models(self) -> list[str]:
        """The ids of the blocks in range that get the missing model."""
        return self._tables.missing_models(self._area.columns.state_ids().tolist()) if self._area else []

    def visible_block_entities(self) -> list[BlockEntity]:
        """Those that may be seen, in the order of the walk. It is the same list while the view stays."""
        if self._block_entities is None:
            self._block_entities = self._area.block_entities() if self._area else []
        return self._block_entities

    def close(self) -> None:
        """Stop the workers, and release every buffer and the atlas."""
        if self._note_edits in self.world.listeners:
            self.world.listeners.remove(self._note_edits)
        self._workers.stop()
        if self._area:
            self._area.close()
            self._area = None
        self._atlas.close()

    def _note_edits(self, sections: set[SectionPos]) -> None:
        self._edits |= sections
        self._whole = None

    def _area_for(self, camera: Camera, distance: int | None) -> ViewArea:
        if distance is None:
            area = self._whole = self._whole or self._whole_area()
        else:
            x, _, z = camera.block_position
            area = Area.around((x // SECTION_SIZE, z // SECTION_SIZE), distance, cut=camera.is_orthographic)
        if self._area is None or not self._area.follow(area):
            replacement = ViewArea(self._system, self.world, self._tables, self._workers, area)
            if self._area:
                self._area.close()
            self._area, self._edits = replacement, set()
        return self._area

    def _whole_area(self) -> Area:
        positions = self.world.chunk_positions()
        if positions is None:
            raise InputError("a world without end cannot be drawn whole: give a view distance, or crop it")
        return Area.holding(positions)

    def _list_draws(self, area: ViewArea) -> None:
        view, sort = area.culler.view, self.sort_translucent
        if self._listed != (view, area.storage.revision, sort):
            self._listed = view, area.storage.revision, sort
            self._lists = [
                draw_list(area.grid.sections, view, int(layer), sort=sort and layer is Layer.TRANSLUCENT)
                for layer in Layer
            ]
            self._block_entities = None
