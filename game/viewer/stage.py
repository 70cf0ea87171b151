"""All that a reload replaces."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace

from game.level.frame import ENTITY_OUTLINE, Frame
from game.level.level_renderer import LevelRenderer
from game.level.loaded_packs import LoadedPacks
from game.rendertypes.pipelines.catalogue import PIPELINES
from game.rendertypes.pipelines.oit import can_stand_in_for
from game.viewer.hud import Hud
from game.world.world import World
from pearl.api import RenderPipeline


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
            opened.callback(self.level.close)
            self._opened = opened.pop_all()

    def close(self) -> None:
        """Release it all."""
        self._opened.close()


def _catalogue(resources: LoadedPacks, frame: Frame) -> Iterator[RenderPipeline]:
    """All that frames like this one may draw with. One that does not compile says so if it is ever used."""
    if frame.sun_shadows:
        for each in _catalogue(resources, replace(frame, sun_shadows=False)):
            yield resources.sun_pipelines.receiver(each)
        yield from filter(None, map(resources.sun_pipelines.caster, PIPELINES))
        return
    yield from PIPELINES
    if frame.order_independent and resources.system.device.info.float32_blendable:
        for whole in filter(can_stand_in_for, PIPELINES):
            # Entities are drawn in two parts, and terrain and clouds whole.
            yield resources.features.opaque_part(whole)
            for each in whole, resources.features.translucent_part(whole):
                yield from resources.oit.stages(each) or ()
