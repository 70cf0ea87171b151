"""Draws one view's shadow maps, and hands them to the passes that receive them."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from game.assets.quads import Layer
from game.errors import InputError
from game.level.entities import LevelEntities
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.level.sun import light
from game.level.sun.atlas import Atlas, lay_out
from game.level.sun.cascades import HEADROOM, MOST_CASCADES, Cascade, Scenery, fit, light_camera
from game.profiling.profiler import Profiler
from game.progress import Progress
from game.terrain.meshing.records import SECTION_SIZE
from game.terrain.view import TerrainView
from game.terrain.view_area import ViewArea
from game.terrain.visibility.occlusion import Raster
from pearl.api import CompareOp, FilterMode, GpuTexture, Rect, RenderPass
from pearl.toolkit import Projection

NEEDED_FEATURES = "comparison_samplers", "viewport"
TICKS_A_STEP = 10
"""The light moves in steps of this, since a lattice that turned in every frame would make edges crawl."""
USUAL_ROWS = 720
"""For a frame that does not give its resolution."""
PATIENCE = 1, 4, 16, 16
"""By cascade: after how many of a window's frames a new mesh casts its shadow."""


@dataclass
class _Map:
    """One cascade, from frame to frame."""

    view: TerrainView
    patience: int
    cascade: Cascade | None = None
    drawn_as: object = None
    """Where and how its terrain was last drawn, to be kept."""
    meshes: object = None
    frames_behind: int = 0

    def is_due(self, drawn_as: object, meshes: object) -> bool:
        """Whether to draw the kept terrain again in this frame."""
        self.frames_behind += meshes != self.meshes
        if drawn_as == self.drawn_as and self.frames_behind < self.patience:
            return False
        self.drawn_as, self.meshes, self.frames_behind = drawn_as, meshes, 0
        return True


class ShadowMaps:
    """Each frame: `update` after the view's terrain, `draw` before its entities are prepared, and then `bind`.

    A window keeps the terrain's depths for as long as they serve, and draws only the entities over a copy. A
    picture draws everything, so that it depends on no picture before it.
    """

    def __init__(self, resources: LoadedPacks, terrain: TerrainView, entities: LevelEntities) -> None:
        device = resources.system.device
        if lacking := [name for name in NEEDED_FEATURES if not getattr(device.info.features, name)]:
            raise InputError(
                f"{device.info.name} cannot draw sun shadows: its backend lacks {' and '.join(lacking)}. "
                "Use another backend, or leave out --sun-shadows."
            )
        self._resources, self._terrain, self._entities = resources, terrain, entities
        self._maps = [_Map(TerrainView(terrain.resident), PATIENCE[index]) for index in range(MOST_CASCADES)]
        self._atlas, self._kept = Atlas(device, "sun shadows"), Atlas(device, "terrain's sun shadows")
        linear, nearer = FilterMode.LINEAR, CompareOp.GREATER_THAN_OR_EQUAL
        self._sampler = device.create_sampler(min_filter=linear, mag_filter=linear, compare=nearer)

    def update(self, frame: Frame, progress: Progress) -> bool:
        """Fit the maps to the view, and mesh what the light sees. Says whether there are any shadows."""
        resident = self._terrain.resident
        atmosphere = frame.atmosphere(resident.world, self._resources.bakery.registries(resident.world))
        daylight = replace(
            atmosphere.daylight, ticks=atmosphere.daylight.ticks // TICKS_A_STEP * TICKS_A_STEP
        )
        strength = light.strength(replace(atmosphere, daylight=daylight))
        if not strength or resident.view_area is None:
            return False
        self._light, self._colors = light_camera(daylight.light_direction), light.colors(daylight, strength)
        self._area = resident.view_area

        _, bottom, _, top = frame.camera.tile
        height = frame.resolution[1] if frame.resolution else USUAL_ROWS
        rows = round(height * 2 / (top - bottom) / frame.line_scale)
        limit = self._resources.system.device.info.limits.max_texture_size
        earlier = None if frame.wait else [each.cascade for each in self._maps if each.cascade]
        cascades = fit(frame.camera, rows, self._light, self._scenery(frame, self._area), limit, earlier)
        for each, cascade in itertools.zip_longest(self._maps, cascades):
            each.cascade = cascade
            if cascade:
                each.view.cull, each.view.sort_translucent = frame.cull, False
                raster = Raster(*cascade.size) if frame.wait else None
                each.view.update(cascade.camera, raster, wait=frame.wait, progress=progress)
        return bool(cascades)

    def draw(self, frame: Frame) -> None:
        """Draw the maps. No pass may be open."""
        cascades = [each.cascade for each in self._maps if each.cascade]
        size, places = lay_out(cascades)
        self._texture = self._atlas.of_size(size)
        ground = self._texture if frame.wait else self._kept.of_size(size)
        in_use = list(zip(self._maps, cascades, places, strict=False))
        for each, cascade, place in in_use:
            each.view.catch_up()
            if frame.wait or each.is_due((cascade, place, ground, self._area), self._area.storage.revision):
                with self._pass(ground, cascade, place, clear=0.0) as render_pass:
                    for layer in Layer.SOLID, Layer.CUTOUT:
                        each.view.draw(render_pass, layer, self._resources.sun_pipelines.depth_only)
        if not frame.wait:
            self._resources.system.encoder.copy_texture_to_texture(ground, self._texture)
        for each, cascade, place in in_use:
            self._draw_entities(frame, cascade, each.view, place)
        maps = list(zip(cascades, places, strict=True))
        self._uniform = light.SunShadows.of(frame.camera, self._light, maps, size, self._colors)

    def bind(self, render_pass: RenderPass) -> None:
        """Give a pass what the receivers' pipelines read."""
        self._resources.system.bind_uniform(render_pass, self._uniform)
        render_pass.set_uniform("ShadowSampler", self._texture, self._sampler)

    def close(self) -> None:
        """Release the maps."""
        self._sampler.close()
        self._atlas.close()
        self._kept.close()
        for each in self._maps:
            each.view.close()

    def _scenery(self, frame: Frame, area: ViewArea) -> Scenery:
        low, high = np.add(area.grid.bounds, [[0], [1]]) * float(SECTION_SIZE)
        places = np.reshape([each.position for each in self._entities.in_range(frame)], (-1, 3))
        is_near = (np.abs(places - (low + high) / 2) < (high - low) / 2 + HEADROOM).all(axis=1)
        receivers = np.concatenate(
            [self._terrain.visible_origins + SECTION_SIZE / 2, places[is_near]], dtype=float
        )
        corners = np.array(list(itertools.product(*zip(low, high, strict=True))))
        return Scenery(receivers, corners, frame.distance)

    def _pass(
        self, atlas: GpuTexture, cascade: Cascade, place: Rect, clear: float | None = None
    ) -> RenderPass:
        system = self._resources.system
        render_pass = system.encoder.render_pass("sun shadows", None, atlas, clear_depth=clear, area=place)
        render_pass.set_viewport(*place)
        system.bind_default_uniforms(render_pass)
        system.bind_uniform(render_pass, Projection(cascade.camera.projection))
        system.bind_uniform(render_pass, system.globals.seen_from(*cascade.camera.position))
        return render_pass

    def _draw_entities(self, frame: Frame, cascade: Cascade, view: TerrainView, place: Rect) -> None:
        bare = replace(frame, hitboxes=False, chunk_borders=False, hovered=None, breaking={}, particles=())
        bare, caster = replace(bare, order_independent=False), self._resources.sun_pipelines.caster
        blocks = view.visible_block_entities()
        if path := self._entities.prepare(bare, blocks, Profiler(), caster, cascade.camera):
            with self._pass(self._texture, cascade, place) as render_pass:
                path.draw_solid(render_pass)
                path.draw_translucent(render_pass)
