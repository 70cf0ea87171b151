"""The chunks and meshes of a world that are kept for drawing, whoever looks at them."""

import os
import weakref

from game.assets.bakery import ModelBakery
from game.assets.quads import BakedModel
from game.camera import Camera
from game.errors import InputError
from game.progress import Progress, no_progress
from game.rendertypes.atlas_texture import AtlasTexture
from game.rendertypes.texture_manager import TextureManager
from game.terrain.area import Area
from game.terrain.filtering import ANISOTROPY, Filtering
from game.terrain.meshing.records import SECTION_SIZE
from game.terrain.meshing.tables import BlockTables
from game.terrain.view_area import TerrainThreads, ViewArea
from game.world.box import SectionPos
from game.world.world import World
from pearl.api import FilterMode, GpuSampler, RenderPass
from pearl.toolkit import RenderSystem

MOST_WORKERS = 8


class ResidentTerrain:
    """Each frame, call `update` once, and then update and draw any number of `TerrainView`s of it."""

    def __init__(
        self,
        system: RenderSystem,
        world: World,
        bakery: ModelBakery,
        textures: TextureManager,
        *,
        workers: int | None = None,
        normals: bool = False,
        tables: BlockTables | None = None,
    ) -> None:
        self.system = system
        self.world = world
        self.workers = TerrainThreads.start(workers or min(os.cpu_count() or 1, MOST_WORKERS))
        self.view_area: ViewArea | None = None
        """What is in range. It is replaced, with all its meshes, when the range changes other than by sliding."""
        self._textures = textures
        if tables is None or not tables.serves(world):
            tables = BlockTables(world, bakery, system.device.info.limits.max_texture_size, normals=normals)
        self.tables = tables
        """Once this is closed, the next terrain of the same packs may be given them."""
        self._atlas = AtlasTexture(system.device, self.tables.atlas.texture, "block atlas")
        self._anisotropic: GpuSampler | None = None
        self._whole: Area | None = None
        self._edits: set[SectionPos] = set()
        # The world holds only the set, or it would keep a dropped renderer and its device alive.
        world.listeners.append(self._edits.update)
        self._stop_listening = weakref.finalize(self, world.listeners.remove, self._edits.update)

    def update(
        self,
        camera: Camera,
        *,
        distance: int | None = None,
        tick: int = 0,
        wait: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        """Take in edits and the chunks around a camera, and bring the atlas up to date. No pass may be open.

        Args:
            distance: How many chunks around the camera to keep. None keeps the whole world.
            tick: The time, for animated textures.
            wait: Load all that is in range. Otherwise this does a frame's share, and leaves the rest to workers.
        """
        self.world.settle()
        if self._edits:
            self._whole = None
        view_area = self._view_area_for(camera, distance)
        if self._edits:
            view_area.take_edits(self._edits, camera)
            self._edits.clear()
        view_area.load(progress, wait=wait)
        atlas = self._atlas.atlas = self.tables.atlas.texture
        atlas.animate(tick)
        self._texture = self._atlas.upload()

    @property
    def atlas_size(self) -> tuple[int, int]:
        """In texels."""
        return self._atlas.atlas.size

    def bind_textures(self, render_pass: RenderPass, filtering: Filtering | None = None) -> None:
        """Give a pass the atlas and the lightmap."""
        samplers, filter = self.system.samplers, FilterMode.LINEAR if filtering else FilterMode.NEAREST
        sampler = samplers.clamp_to_edge(filter, mipmaps=True)
        if filtering == "anisotropic":
            sampler = self._anisotropic = self._anisotropic or self.system.device.create_sampler(
                min_filter=filter, mag_filter=filter, mipmaps=True, max_anisotropy=ANISOTROPY
            )
        render_pass.set_uniform("Sampler0", self._texture, sampler)
        render_pass.set_uniform(
            "Sampler2", self._textures.lightmap, samplers.clamp_to_edge(FilterMode.LINEAR)
        )

    def models(self) -> list[tuple[str, BakedModel]]:
        """The block id and the model of each state in range."""
        return self.tables.models(self.view_area.columns.state_ids().tolist() if self.view_area else ())

    def missing_models(self) -> list[str]:
        """The ids of the blocks in range that a cube stands in for."""
        return sorted({name for name, model in self.models() if model.missing})

    def close(self) -> None:
        """Stop the workers, and release every mesh and the atlas."""
        self._stop_listening()
        if self._anisotropic:
            self._anisotropic.close()
        self.workers.stop()
        if self.view_area:
            self.view_area.close()
            self.view_area = None
        self._atlas.close()

    def _view_area_for(self, camera: Camera, distance: int | None) -> ViewArea:
        if distance is None:
            area = self._whole = self._whole or self._whole_area()
        else:
            x, _, z = camera.block_position
            centre = x // SECTION_SIZE, z // SECTION_SIZE
            area = Area(centre=centre, distance=distance, cut=camera.is_orthographic)
        if self.view_area is None or not self.view_area.follow(area):
            replacement = ViewArea(self.system, self.world, self.tables, self.workers, area)
            if self.view_area:
                self.view_area.close()
            self.view_area = replacement
            self._edits.clear()
        return self.view_area

    def _whole_area(self) -> Area:
        positions = self.world.chunk_positions()
        if positions is None:
            raise InputError("a world without end cannot be drawn whole: give a view distance, or crop it")
        area = Area(frozenset(positions) or frozenset({(0, 0)}))
        # The grid's own object compares at once, where an equal one would be gone through in every frame.
        return self.view_area.grid.area if self.view_area and self.view_area.grid.area == area else area
