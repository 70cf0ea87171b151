"""Draws one view's shadow maps, and hands them to the passes that receive them."""

import itertools
from dataclasses import replace

import numpy as np

from game.assets.quads import Layer
from game.camera import Camera
from game.errors import InputError
from game.level.entities import LevelEntities
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.level.sun import light
from game.level.sun.cascades import HEADROOM, MOST_CASCADES, Cascade, Scenery, fit, light_camera
from game.profiling.profiler import Profiler
from game.progress import Progress
from game.terrain.meshing.records import SECTION_SIZE
from game.terrain.view import TerrainView
from game.terrain.visibility.occlusion import Raster
from pearl.api import CompareOp, FilterMode, GpuFormat, GpuTexture, Rect, RenderPass, TextureUsage
from pearl.toolkit import Projection

TICKS_A_STEP = 10
"""The light moves in steps of this, since a lattice that turned in every frame would make edges crawl."""
USUAL_ROWS = 720
"""For a frame that does not give its resolution."""
ATLAS_STEP = 512
_USAGE = (
    TextureUsage.RENDER_ATTACHMENT
    | TextureUsage.TEXTURE_BINDING
    | TextureUsage.COPY_SRC
    | TextureUsage.COPY_DST
)


class ShadowMaps:
    """Each frame: `update` after the view's terrain, `draw` before its entities are prepared, and then `bind`."""

    def __init__(self, resources: LoadedPacks, terrain: TerrainView, entities: LevelEntities) -> None:
        device = resources.system.device
        features = device.info.features
        if lacking := [name for name in ("comparison_samplers", "viewport") if not getattr(features, name)]:
            raise InputError(
                f"{device.info.name} cannot draw sun shadows: its backend lacks {' and '.join(lacking)}. "
                "Use another backend, or leave out --sun-shadows."
            )
        self._resources, self._terrain, self._entities = resources, terrain, entities
        self._views = [TerrainView(terrain.resident) for _ in range(MOST_CASCADES)]
        self._sampler = device.create_sampler(
            min_filter=FilterMode.LINEAR,
            mag_filter=FilterMode.LINEAR,
            compare=CompareOp.GREATER_THAN_OR_EQUAL,
        )
        self._atlases: dict[str, GpuTexture] = {}
        self._cascades: list[Cascade] = []
        self._kept: dict[int, object] = {}

    def update(self, frame: Frame, progress: Progress) -> bool:
        """Fit the maps to the view, and mesh what the light sees. Says whether there are any shadows."""
        world = self._terrain.resident.world
        atmosphere = frame.atmosphere(world, self._resources.bakery.registries(world))
        if not (atmosphere.has_day and atmosphere.dimension.has_sky_light):
            return False
        daylight = atmosphere.daylight
        self._daylight = replace(daylight, ticks=daylight.ticks // TICKS_A_STEP * TICKS_A_STEP)
        self._light = light_camera(self._daylight.light_direction)
        self._cascades = []
        if light.strength(self._daylight) and (scenery := self._scenery(frame)):
            _, bottom, _, top = frame.camera.tile
            height = frame.resolution[1] if frame.resolution else USUAL_ROWS
            rows = round(height * 2 / (top - bottom) / frame.line_scale)
            limit = self._resources.system.device.info.limits.max_texture_size
            self._cascades = fit(frame.camera, rows, self._light, scenery, limit)
        for cascade, view in zip(self._cascades, self._views, strict=False):
            view.cull, view.sort_translucent = frame.cull, False
            view.update(cascade.camera, Raster(*cascade.size), wait=frame.wait, progress=progress)
        return bool(self._cascades)

    def draw(self, frame: Frame) -> None:
        """Draw the maps. No pass may be open."""
        system = self._resources.system
        widths = [-(-each.size[0] // ATLAS_STEP) * ATLAS_STEP for each in self._cascades]
        starts = [0, *itertools.accumulate(widths)]
        size = starts[-1], -(-max(each.size[1] for each in self._cascades) // ATLAS_STEP) * ATLAS_STEP
        maps = [
            (each, Rect(start, 0, *each.size)) for each, start in zip(self._cascades, starts, strict=False)
        ]
        self._atlas = self._texture("sun shadows", size)
        with system.saved_default_uniforms():
            for index, (cascade, place) in enumerate(maps):
                system.projection = Projection(cascade.camera.projection)
                system.globals = system.globals.seen_from(*cascade.camera.position)
                self._draw_terrain(index, self._atlas, place)
                self._draw_entities(frame, cascade.camera, self._views[index], place)
        colors = light.colors(self._daylight, light.strength(self._daylight))
        self._uniform = light.SunShadows.of(frame.camera, self._light, maps, size, colors)

    def bind(self, render_pass: RenderPass) -> None:
        """Give a pass what the receivers' pipelines read."""
        self._resources.system.bind_uniform(render_pass, self._uniform)
        render_pass.set_uniform("ShadowSampler", self._atlas, self._sampler)

    def close(self) -> None:
        """Release the maps."""
        for each in self._sampler, *self._atlases.values(), *self._views:
            each.close()

    def _scenery(self, frame: Frame) -> Scenery | None:
        area = self._terrain.resident.view_area
        if area is None:
            return None
        places = [each.position for each in self._entities.in_range(frame)]
        sections = self._terrain.visible_origins + SECTION_SIZE / 2
        receivers = np.concatenate([sections, np.reshape(places, (-1, 3))])
        low, high = np.add(area.grid.bounds, [[0], [1]]) * float(SECTION_SIZE)
        corners = np.array(list(itertools.product(*zip(low, high, strict=True))))
        is_near = (np.abs(receivers - (low + high) / 2) < (high - low) / 2 + HEADROOM).all(axis=1)
        return Scenery(receivers[is_near], corners, frame.distance)

    def _texture(self, label: str, size: tuple[int, int]) -> GpuTexture:
        texture = self._atlases.get(label)
        if texture is None or (texture.width, texture.height) != size:
            if texture:
                texture.close()
            create = self._resources.system.device.create_texture
            texture = self._atlases[label] = create(label, _USAGE, GpuFormat.D32_FLOAT, *size)
            self._kept.clear()
        return texture

    def _pass(self, atlas: GpuTexture, place: Rect, clear: float | None) -> RenderPass:
        system = self._resources.system
        render_pass = system.encoder.render_pass("sun shadows", None, atlas, clear_depth=clear, area=place)
        render_pass.set_viewport(*place)
        system.bind_default_uniforms(render_pass)
        return render_pass

    def _draw_terrain(self, index: int, atlas: GpuTexture, place: Rect) -> None:
        view = self._views[index]
        view.catch_up()
        with self._pass(atlas, place, 0.0) as render_pass:
            for layer in Layer.SOLID, Layer.CUTOUT:
                view.draw(render_pass, layer, self._resources.sun_pipelines.depth_only)

    def _draw_entities(self, frame: Frame, camera: Camera, view: TerrainView, place: Rect) -> None:
        bare = replace(frame, order_independent=False, hitboxes=False, chunk_borders=False, hovered=None, breaking={}, particles=())
        caster = self._resources.sun_pipelines.caster
        if path := self._entities.prepare(bare, view.visible_block_entities(), Profiler(), caster, camera):
            with self._pass(self._atlas, place, None) as render_pass:
                path.draw_solid(render_pass)
                path.draw_translucent(render_pass)
