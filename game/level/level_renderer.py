"""Draws one frame of a world, as a frame graph of passes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from game.assets.quads import Layer
from game.environment.atmosphere import Atmosphere
from game.environment.daylight import TICKS_PER_DAY
from game.environment.lightmap import LightmapInfo
from game.environment.weather import Downpour
from game.level.frame import CLOUDS, ENTITY_OUTLINE, LAYERS, MAIN, TRANSLUCENT, WEATHER, Frame
from game.level.level_view import LevelView
from game.level.loaded_packs import LoadedPacks
from game.level.oit import Target, Variant
from game.profiling.profiler import Profiler
from game.progress import Progress, no_progress
from game.rendertypes.pipelines.screen import ENTITY_OUTLINE_BLIT
from game.rendertypes.prepared import Batch
from game.rendertypes.shader_manager import TRANSPARENCY
from game.terrain.meshing.tables import BlockTables
from game.terrain.resident import ResidentTerrain
from game.world.world import World
from pearl.api import RenderPass, ValidationError
from pearl.toolkit import (
    Fog,
    FrameGraphBuilder,
    Globals,
    Lighting,
    Projection,
    RenderTarget,
    RenderTargetDescriptor,
)

if TYPE_CHECKING:
    from game.entities.entity_path import EntityPath

SEA_LEVEL = 63
MENU_BLUR_RADIUS = 5
NETHER_LIGHTING = Lighting(light1_direction=(-0.16169, -0.80845, 0.56592))
"""One of the two lights comes from below, where the lava is."""


class LevelRenderer:
    """One world with its meshes. After `draw`, and any drawing of its own, the caller ends the frame."""

    def __init__(self, resources: LoadedPacks, world: World, tables: BlockTables | None = None) -> None:
        self.resources = resources
        self.world = world
        self.resident = ResidentTerrain(
            resources.system,
            world,
            resources.bakery,
            resources.textures,
            normals=resources.shaders.wants_terrain_normals,
            tables=tables,
        )
        self._views: list[LevelView] = []
        self.view = self.add_view()
        """The main camera's."""
        self.terrain, self.entities = self.view.terrain, self.view.entities

    def add_view(self) -> LevelView:
        """A further view of the same meshes, for the sun or a second picture. It is closed with the level."""
        self._views.append(LevelView(self.resources, self.resident))
        return self._views[-1]

    def update_terrain(self, frame: Frame, profiler: Profiler, progress: Progress = no_progress) -> None:
        """Load what is around a frame's camera, and update the main view. Call it before any other view's."""
        with profiler.section("terrain_setup"):
            self.resident.update(
                frame.camera,
                distance=frame.distance,
                tick=int(frame.animation_ticks),
                wait=frame.wait,
                progress=progress,
            )
        self.view.update(frame, profiler, progress)

    def draw(
        self, target: RenderTarget, frame: Frame, profiler: Profiler, view: LevelView | None = None
    ) -> list[str]:
        """Fill `target` with a view, in premultiplied colours, and return the names of the passes that ran."""
        if frame.resolution not in (None, target.size):
            raise ValueError(
                f"A frame culled for {frame.resolution} pixels cannot be drawn at {target.size}."
            )
        try:
            return self._draw(target, frame, profiler, view or self.view)
        except ValidationError:
            self.resources.check_uniforms()  # If a pack's shader is to blame, this names its line.
            raise

    def close(self) -> None:
        """Stop the workers and release the meshes."""
        for view in self._views:
            view.close()
        self.resident.close()

    def _draw(self, target: RenderTarget, frame: Frame, profiler: Profiler, view: LevelView) -> list[str]:
        resources = self.resources
        atmosphere = frame.atmosphere(self.world, resources.bakery.registries(self.world))
        if _is_in_the_open(frame) and view.entities.has_wither_near(frame):
            atmosphere = replace(atmosphere, boss_darkening=True)
        self._set_default_uniforms(target, frame, atmosphere, rgss=view.terrain.filtering == "rgss")
        with profiler.section("lightTex"):
            resources.lightmap.update(
                LightmapInfo.under(atmosphere, night_vision=frame.night_vision, even=frame.even_light)
            )
        if view.shadows:
            # Before the graph, since they have the entities prepared for the light's cameras.
            with profiler.section("sun_shadows"):
                view.shadows.draw(frame)
        path = view.prepare(frame, profiler)
        passes = _Passes(self, view, target, frame, atmosphere, path, profiler)

        graph = FrameGraphBuilder()
        main = graph.import_external(MAIN, target)
        outline = graph.create_internal(ENTITY_OUTLINE, RenderTargetDescriptor(*target.size))
        targets = {MAIN: main, ENTITY_OUTLINE: outline}

        def add(name: str, run: Callable[[], object], writes: Target = main, *reads: Target) -> None:
            graph.add_pass(name, run, reads=reads, writes=[writes])

        add("main", passes.main)
        if frame.order_independent:
            resources.oit.add_to_frame(graph, main, target.size, passes.translucent)
        if resources.shaders.has_transparency_chain:
            from game.level.post.pack_chains import add_layers

            targets |= add_layers(graph, resources.system, main, target.size, path, passes.layer)
            resources.add_effect(graph, TRANSPARENCY, target.size, targets, transparent=frame.transparent)
        add("entity_outline", lambda: passes.silhouettes(outline.get()), outline)
        if path and path.has_outlines:
            resources.post_chain(ENTITY_OUTLINE).add_to_frame(graph, target.size, targets)
            add("entity_outline_blit", lambda: passes.glow(outline.get()), main, outline)
        if hand := frame.hand:
            add("hand", lambda: hand(target))
        for id in resources.shaders.post_effects(frame.post):
            if id != TRANSPARENCY or not resources.shaders.has_transparency_chain:
                resources.add_effect(graph, id, target.size, targets, transparent=frame.transparent)
        return graph.execute(resources.system.target_pool)

    def _set_default_uniforms(
        self, target: RenderTarget, frame: Frame, atmosphere: Atmosphere, *, rgss: bool
    ) -> None:
        system, camera = self.resources.system, frame.camera
        system.projection = Projection(camera.projection)
        system.fog = atmosphere.fog if _is_in_the_open(frame) else Fog()
        system.lighting = NETHER_LIGHTING if atmosphere.dimension.lit_from_below else Lighting()
        system.globals = Globals(
            game_time=frame.animation_ticks / TICKS_PER_DAY % 1,
            screen_size=target.size,
            menu_blur_radius=MENU_BLUR_RADIUS,
            use_rgss=rgss,
        ).seen_from(*camera.position)


def _is_in_the_open(frame: Frame) -> bool:
    """Whether there are sky and fog. Parallel rays would all meet one point of the sky."""
    return not (frame.camera.is_orthographic or frame.transparent or frame.background)


@dataclass(frozen=True)
class _Passes:
    """The bodies of one frame's passes."""

    level: LevelRenderer
    view: LevelView
    target: RenderTarget
    frame: Frame
    atmosphere: Atmosphere
    path: "EntityPath | None"
    profiler: Profiler

    @property
    def _shows_sky(self) -> bool:
        return _is_in_the_open(self.frame) and self.atmosphere.shows_sky

    @cached_property
    def _downpour(self) -> Downpour:
        level, frame = self.level, self.frame
        return Downpour(level.world, level.resources.bakery, frame.camera, frame.animation_ticks)

    def main(self) -> None:
        """The sky, what is solid and, unless OIT takes it, what is translucent."""
        level, path, profiler = self.level, self.path, self.profiler
        color = self.frame.background or self.atmosphere.fog_color
        shaders = level.resources.shaders
        # A shader pack's chain may tell by alpha where nothing is drawn.
        alpha = float(not any(map(shaders.is_a_shader_packs, shaders.post_effects(self.frame.post))))
        background = (0.0,) * 4 if self.frame.transparent else (*color, alpha)
        with self.target.render_pass("main", clear_color=background, clear_depth=0.0) as render_pass:
            level.resources.system.bind_default_uniforms(render_pass)
            if self._shows_sky:
                with profiler.section("sky"):
                    self._sky(render_pass)
            with profiler.section("terrain"):
                sunlit = self._sunlit(render_pass, lambda pipeline: pipeline)
                self.view.terrain.draw(render_pass, Layer.SOLID, sunlit)
                self.view.terrain.draw(render_pass, Layer.CUTOUT, sunlit)
            if path:
                path.draw_solid(render_pass)
                path.draw_translucent(render_pass)
            if not (self.frame.order_independent or shaders.has_transparency_chain):
                self.translucent(render_pass, lambda pipeline: pipeline)

    def translucent(self, render_pass: RenderPass, variant: Variant, layers: Sequence[str] = LAYERS) -> None:
        """Translucent terrain, clouds and weather, with the features that were left for OIT."""
        with self.profiler.section("translucent"):
            sunlit = self._sunlit(render_pass, variant)
            if self.path:
                self.path.draw_order_independent(render_pass, sunlit)
            if TRANSLUCENT in layers:
                self.view.terrain.draw(render_pass, Layer.TRANSLUCENT, sunlit)
        if self._shows_sky and self.atmosphere.has_day and CLOUDS in layers:
            with self.profiler.section("clouds"):
                self.level.resources.clouds.draw(render_pass, self.frame.camera, self.atmosphere, variant)
        if self.atmosphere.rain and WEATHER in layers:
            resources = self.level.resources
            with self.profiler.section("weather"):
                self._downpour.draw(render_pass, resources.system, resources.textures, variant)

    def layer(self, render_pass: RenderPass, name: str, features: Sequence[Batch]) -> None:
        """One of the layers that an older pack's `transparency` chain joins. OIT leaves them only features."""
        for batch in features:
            batch.draw(render_pass, self._sunlit(render_pass, lambda pipeline: pipeline))
        if not self.frame.order_independent:
            self.translucent(render_pass, lambda pipeline: pipeline, [name])

    def silhouettes(self, outline: RenderTarget) -> None:
        """What glows, in flat colours."""
        if self.path:
            with outline.render_pass("entity outline") as render_pass:
                self.level.resources.system.bind_default_uniforms(render_pass)
                self.path.draw_outlines(render_pass)

    def glow(self, outline: RenderTarget) -> None:
        """The finished outlines, over the level."""
        system = self.level.resources.system
        with system.encoder.render_pass("entity outline blit", self.target.color) as render_pass:
            render_pass.set_pipeline(system.get_compiled_pipeline(ENTITY_OUTLINE_BLIT))
            system.bind_default_uniforms(render_pass)
            render_pass.set_uniform("InSampler", outline.color, system.samplers.clamp_to_edge())
            render_pass.draw(3)

    def _sunlit(self, render_pass: RenderPass, variant: Variant) -> Variant:
        """Give a pass the sun's shadows, if there are any, and return the variant that receives them."""
        if self.view.shadows is None:
            return variant
        self.view.shadows.bind(render_pass)
        return lambda pipeline: self.level.resources.sun_pipelines.receiver(variant(pipeline))

    def _sky(self, render_pass: RenderPass) -> None:
        camera = self.frame.camera
        # Only a landscape has a sea level: a structure floats in the sky, whatever its height.
        world = self.level.world
        horizon = world.min_y if world.dimension in world.settings.flat_dimensions else SEA_LEVEL
        below_horizon = self.frame.distance is not None and camera.position[1] < horizon
        self.level.resources.sky.draw(render_pass, camera, self.atmosphere, below_horizon=below_horizon)
