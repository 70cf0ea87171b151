"""What one camera sees of a level."""

from typing import TYPE_CHECKING

from game.level.entities import LevelEntities
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.profiling.profiler import Profiler
from game.progress import Progress, no_progress
from game.terrain.filtering import for_shaders, usable
from game.terrain.resident import ResidentTerrain
from game.terrain.view import TerrainView
from game.terrain.visibility.occlusion import Raster

if TYPE_CHECKING:
    from game.entities.entity_path import EntityPath
    from game.level.sun.shadows import ShadowMaps


class LevelView:
    """Terrain and entities, culled for one camera. Each frame, `update` every view before you `prepare` any."""

    def __init__(self, resources: LoadedPacks, resident: ResidentTerrain) -> None:
        self._resources = resources
        self.terrain = TerrainView(resident)
        self.entities = LevelEntities(resources, resident.world)
        self._shadow_maps: ShadowMaps | None = None
        self.shadows: ShadowMaps | None = None
        """The sun's, if the last update's frame has any."""

    def update(self, frame: Frame, profiler: Profiler, progress: Progress = no_progress) -> None:
        """Cull the resident terrain for a frame's camera, and mesh what that shows."""
        terrain = self.terrain
        terrain.profiler, terrain.cull = profiler, frame.cull
        terrain.sort_translucent = not frame.order_independent
        filtering = for_shaders(frame.filtering, self._resources.shaders.terrain_version)
        terrain.filtering = usable(filtering, self._resources.system.device.info)
        # A pack's shaders may move vertices or cut holes, and then any block may show.
        size = None if self._resources.pack_shaders else frame.resolution
        raster = Raster(*size, mipmapped=not filtering) if size else None
        terrain.update(frame.camera, raster, wait=frame.wait, progress=progress)
        self.shadows = None
        if frame.sun_shadows:
            from game.level.sun.shadows import ShadowMaps

            maps = self._shadow_maps = self._shadow_maps or ShadowMaps(
                self._resources, terrain, self.entities
            )
            with profiler.section("sun_shadows"):
                self.shadows = maps if maps.update(frame, progress) else None

    def prepare(self, frame: Frame, profiler: Profiler) -> "EntityPath | None":
        """Make `terrain` ready for a pass, and give the path that draws the entities in view, if there are any."""
        self.terrain.catch_up()
        block_entities = self.terrain.visible_block_entities(self._resources.renderers.reaches_far)
        stand_in = self._resources.sun_pipelines.receiver if self.shadows else None
        return self.entities.prepare(frame, block_entities, profiler, stand_in)

    def close(self) -> None:
        """Release what is its own. The meshes stay."""
        self.terrain.close()
        if self._shadow_maps:
            self._shadow_maps.close()
