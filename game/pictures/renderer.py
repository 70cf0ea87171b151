"""Pictures from Python: `render` for one, and `Renderer` for many."""

import dataclasses
import io
from collections.abc import Hashable, Iterable
from contextlib import ExitStack
from functools import partial
from typing import Self, Unpack

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import pearl
from game.builtin.scenes.scene import Scene
from game.camera import Camera
from game.files import expanded
from game.level.frame import Frame
from game.level.level_renderer import LevelRenderer
from game.level.loaded_packs import LoadedPacks
from game.pictures.encoding import encode
from game.pictures.framing import Shot, choose_view
from game.pictures.options import (
    Options,
    PackPath,
    PictureOptions,
    RendererKeywords,
    RenderOptions,
    parse_options,
    parse_settings,
    split_options,
)
from game.pictures.parts import Cut, Part
from game.pictures.sources import Source, identity, open_scene
from game.pictures.staging import frame_for
from game.pictures.stats import Stats
from game.pictures.tally import count_frame, note_shortfall, warn_of_shortfall
from game.pictures.tiles import draw_in_tiles, tile_side
from game.profiling.profiler import Profiler
from game.progress import Progress, no_progress
from game.terrain.meshing.mesher import load_mesher_ahead
from game.terrain.meshing.tables import BlockTables
from game.world.world import World
from pearl.api import GpuDevice, WindowSpec
from pearl.toolkit import RenderTarget


def render(
    source: Source, *, progress: Progress = no_progress, **options: Unpack[RenderOptions]
) -> Image.Image:
    """A picture of a sample scene, a structure, a region, a world or a `World`.

    The options are the command line's, with underscores: `size=(800, 600)`, `pack=["a.zip"]`, `no_cull=True`.
    """
    settings, picture = split_options(options)
    parse_options(picture)
    with Renderer(**settings) as renderer:
        return renderer.render(source, progress=progress, **picture)


def located_packs(packs: Iterable[PackPath]) -> list[str]:
    """The packs for a worker, which may stand in another folder."""
    return ["installed" if each == "installed" else str(expanded(each).absolute()) for each in packs]


def open_device(
    backend: str, no_fallback: bool, adapter: str | int | None, window: WindowSpec | None = None
) -> GpuDevice:
    """The device that the command line's options ask for."""
    return pearl.create_device(backend, window=window, fallback=not no_fallback, adapter=adapter)


def _is_outdated(source: Source, scene: Scene) -> bool:
    """A caller's own `World` may have edits, and cannot be opened again."""
    return not isinstance(source, World) and scene.world.files_have_changed()


class Renderer:
    """Keeps a device, the packs, and the last source's meshes between pictures. Use it from one thread.

    Attributes:
        device: The `GpuDevice` that draws.
        stats: The figures of the last picture.
    """

    def __init__(self, backend: str = "auto", **options: Unpack[RendererKeywords]) -> None:
        settings = parse_settings({"backend": backend, **options})
        self._level: LevelRenderer | None = None
        self._scene: tuple[Hashable, Scene] | None = None
        self._part: Part | None = None
        self._tables: BlockTables | None = None
        with ExitStack() as opened:
            self.device = opened.enter_context(
                open_device(settings["backend"], settings["no_fallback"], settings["adapter"])
            )
            self._resources = LoadedPacks(
                self.device,
                settings["pack"],
                pack_shaders=settings["pack_shaders"],
                renderers=settings["renderers"],
            )
            opened.callback(self._resources.close)
            opened.callback(self.drop_level)
            self._target = opened.enter_context(RenderTarget(self.device, "picture", 1, 1))
            self._opened = opened.pop_all()
        self.stats = self._new_stats()

    def render(
        self, source: Source, *, progress: Progress = no_progress, **options: Unpack[PictureOptions[str]]
    ) -> Image.Image:
        """As `game.render`, less the options that made this renderer. With `orbit` the image is animated."""
        frames = self.render_frames(source, progress=progress, **options)
        return frames[0] if len(frames) == 1 else Image.open(io.BytesIO(encode(frames, "PNG")))

    def render_frames(
        self,
        source: Source,
        *,
        progress: Progress = no_progress,
        profiler: Profiler | None = None,
        **options: Unpack[PictureOptions[str]],
    ) -> list[Image.Image]:
        """Each frame of an `orbit` as an image of its own, or else a list of the one picture."""
        wanted = parse_options(options)
        self.stats = stats = self._new_stats()
        self._resources.forget_past_frames()
        for id in self._resources.shaders.post_effects(wanted["post"]):
            self._resources.post_chain(id)  # A mistake in one is raised before any long work.
        with stats.stage("load"):
            scene = self._open(source, wanted["dimension"])
            load_mesher_ahead()
            part = self._part_of(scene, Cut.of(scene, wanted), editable=isinstance(source, World))
            keep_size = options.get("size") is not None
            view = choose_view(scene, part.world, wanted, progress, self._resources, keep_size=keep_size)
        pictures = self.shoot(scene, part.world, view, wanted, progress, profiler)
        part.warn_of_unmatched()
        warn_of_shortfall(stats, source)
        return pictures

    def shoot(
        self,
        scene: Scene,
        world: World,
        view: Shot,
        options: Options,
        progress: Progress = no_progress,
        profiler: Profiler | None = None,
    ) -> list[Image.Image]:
        """For Pearl's own jobs, which choose the world and the cameras themselves. `stats` adds up over calls."""
        wanted: Options = options | {"size": view.size}
        has_effects = bool(self._resources.shaders.post_effects(wanted["post"]))
        side = tile_side(wanted, self.device.info.limits.max_texture_size, has_effects=has_effects)
        try:
            level = self._level_of(world)
            frame = frame_for(scene, wanted, view.camera, view.distance, framed=view.is_framed)
            draw = partial(self._draw, level, frame, progress, profiler or Profiler())
            pictures: list[Image.Image] = []
            for camera in view.cameras:
                with self.stats.stage("draw"):
                    pictures.append(draw_in_tiles(draw, self._target, camera, wanted, side, progress))
                progress("Frames", len(pictures), len(view.cameras))
        except BaseException:
            self._tables = None  # They, and the level, may be half built.
            self.drop_level()
            raise
        note_shortfall(self.stats, level)
        return pictures

    @property
    def packs(self) -> LoadedPacks:
        """For Pearl's own jobs."""
        return self._resources

    def read_depth(self) -> NDArray[np.float32]:
        """For Pearl's own jobs: that of each sample of the last tile drawn, from 1 at the near plane to 0."""
        return self._target.read_depth()

    def close(self) -> None:
        """Release the device and all that is on it."""
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _new_stats(self) -> Stats:
        return Stats(self.device.info.backend_name, self.device.info.name)

    def _open(self, source: Source, dimension: str | None) -> Scene:
        key = identity(source), dimension
        if self._scene is None or self._scene[0] != key or _is_outdated(source, self._scene[1]):
            self.drop_level()
            self._scene = self._part = self._tables = None  # Frees the last world before the next is read.
            self._scene = key, open_scene(source, dimension)
        return self._scene[1]

    def _part_of(self, scene: Scene, cut: Cut, *, editable: bool) -> Part:
        """A part may be a copy, so it serves again only if the caller cannot have edited the world."""
        if editable or self._part is None or self._part.cut != cut:
            self._part = Part(scene.world, cut)
        return self._part

    def _level_of(self, world: World) -> LevelRenderer:
        if self._level is None or self._level.world is not world:
            self.drop_level()
            self._level = LevelRenderer(self._resources, world, self._tables)
            self._tables = self._level.resident.tables
        return self._level

    def drop_level(self) -> None:
        """For Pearl's own jobs: let go of the last world and its meshes."""
        if self._level:
            self._level.close()
            self._level = None

    def _draw(
        self, level: LevelRenderer, frame: Frame, progress: Progress, profiler: Profiler, camera: Camera
    ) -> None:
        frame = dataclasses.replace(frame, camera=camera, resolution=self._target.size)
        before = self.device.statistics.draw_calls
        profiler.start_frame()
        with profiler.section("gameRenderer"), profiler.section("level"):
            with self.stats.stage("mesh"):
                level.update_terrain(frame, profiler, progress)
            level.draw(self._target, frame, profiler)
        with profiler.section("submit"):
            self._resources.system.end_frame()
        profiler.end_frame()
        count_frame(self.stats, level, self.device.statistics.draw_calls - before)
