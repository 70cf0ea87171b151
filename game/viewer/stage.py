"""All that a reload replaces."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace

from game.level.frame import ENTITY_OUTLINE, Frame
from game.level.level_renderer import LevelRenderer
from game.level.loaded_packs import LoadedPacks
from game.profiling.profiler import Profiler
from game.rendertypes.pipelines import screen, terrain
from game.rendertypes.pipelines.catalogue import PIPELINES
from game.rendertypes.pipelines.oit import can_stand_in_for
from game.terrain.filtering import for_shaders
from game.viewer.hud import Hud
from game.world.world import World
from pearl.api import RenderPipeline

LONGEST_TURN_TICKS = 40
"""A wide view takes long to mesh, so after this long a new slice is shown as far as it is done."""


class Stage:
    """One reading of the packs and shaders, with the world's meshes and the HUD made from it.

    Workers start on its pipelines at once. Whoever draws with it finishes those first.
    """

    def __init__(self, load: Callable[[], LoadedPacks], world: World, frame: Frame) -> None:
        with ExitStack() as opened:
            self.resources = load()
            opened.callback(self.resources.close)
            self.resources.compile_pack_shaders()
            for id in ENTITY_OUTLINE, *self.resources.shaders.post_effects(frame.post):
                self.resources.post_chain(id)
            self.resources.system.pipelines.prepare(_catalogue(self.resources, frame))
            self.hud = Hud(self.resources)
            opened.callback(self.hud.close)
            self.level = LevelRenderer(self.resources, world)
            opened.callback(lambda: self.level.close())
            self._incoming: LevelRenderer | None = None
            self._deadline = 0.0
            opened.callback(self._drop_incoming)
            self._opened = opened.pop_all()

    @property
    def is_busy(self) -> bool:
        """Whether later frames would show more of the terrain, or another slice of it."""
        return self._incoming is not None or self.level.terrain.is_busy

    def turn_to(self, world: World, frame: Frame) -> None:
        """Do a frame's share of meshing `world`, if the level shows another. That one stays until it is done."""
        if self._incoming and self._incoming.world is not world:
            self._drop_incoming()
        if self.level.world is world:
            return
        if self._incoming is None:
            self._incoming = LevelRenderer(self.resources, world)
            self._deadline = frame.animation_ticks + LONGEST_TURN_TICKS
        self._incoming.update_terrain(frame, Profiler())
        if not self._incoming.terrain.is_busy or frame.animation_ticks > self._deadline:
            self.level, self._incoming = self._incoming, self.level
            self._drop_incoming()

    def close(self) -> None:
        """Release it all."""
        self._opened.close()

    def _drop_incoming(self) -> None:
        if self._incoming:
            self._incoming.close()
            self._incoming = None


def _catalogue(resources: LoadedPacks, frame: Frame) -> Iterator[RenderPipeline]:
    """All that frames like this one may draw with. One that does not compile says so if it is ever used."""
    if frame.sun_shadows:
        for each in _catalogue(resources, replace(frame, sun_shadows=False)):
            yield each  # For the hand, and for when the sun is down.
            yield resources.sun_pipelines.receiver(each)
        yield from filter(None, map(resources.sun_pipelines.caster, PIPELINES))
        return
    pipelines = list(PIPELINES)
    if for_shaders(frame.filtering, resources.shaders.terrain_version):
        pipelines = [terrain.filtered(each) if each in terrain.PIPELINES else each for each in pipelines]
    yield from pipelines
    if resources.pack_shaders:
        yield from (screen.COPY_ALPHA, screen.FORWARD_DEPTH)  # They go around a pack's post chains.
    if frame.order_independent and resources.system.device.info.float32_blendable:
        for whole in filter(can_stand_in_for, pipelines):
            # Entities are drawn in two parts, and terrain and clouds whole.
            yield resources.features.opaque_part(whole)
            for each in whole, resources.features.translucent_part(whole):
                yield from resources.oit.stages(each) or ()
