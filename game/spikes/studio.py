"""Draws entities with no level around them, as the spike lab and the benchmarks do."""

from collections.abc import Sequence
from os import PathLike

from game.entities.dispatcher import EntityRenderDispatcher
from game.entities.entity_path import EntityPath, FeatureFrame
from game.entities.registry import EntityRenderers
from game.level.loaded_packs import LoadedPacks
from game.profiling.profiler import Profiler
from pearl.api import GpuDevice
from pearl.api.resources import Closeable
from pearl.toolkit import Globals, Projection, RenderTarget

BACKDROP = (0.5, 0.5, 0.5, 1.0)


class Studio(LoadedPacks, Closeable):
    """A level's resources with a target, under a white lightmap. Closing it leaves the device open."""

    def __init__(
        self, device: GpuDevice, width: int, height: int, packs: Sequence[str | PathLike[str]] = ()
    ) -> None:
        super().__init__(device, packs)
        self.target = RenderTarget(device, "studio", width, height)

    def dispatcher(self, renderers: EntityRenderers | None = None) -> EntityRenderDispatcher:
        """A new dispatcher, for a path to draw through."""
        return EntityRenderDispatcher(self.bakery, self.font, renderers)

    def draw(self, path: EntityPath, frame: FeatureFrame, profiler: Profiler | None = None) -> None:
        """Draw and submit one whole frame into `target`, under the game's section names."""
        system, profiler = self.system, profiler or Profiler()
        system.projection = Projection(frame.camera.projection)
        system.globals = Globals(screen_size=self.target.size).seen_from(*frame.camera.position)
        profiler.start_frame()
        with profiler.section("gameRenderer"), profiler.section("level"):
            path.prepare(frame, profiler)
            with self.target.render_pass("studio", clear_color=BACKDROP, clear_depth=0.0) as render_pass:
                system.bind_default_uniforms(render_pass)
                path.draw_solid(render_pass)
                path.draw_translucent(render_pass)
        with profiler.section("updateDisplay"):
            system.end_frame()
        profiler.end_frame()

    def close(self) -> None:
        self.target.close()
        super().close()
