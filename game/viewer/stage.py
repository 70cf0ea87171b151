"""All that a reload replaces."""

from collections.abc import Callable
from contextlib import ExitStack

from game.level.level_renderer import LevelRenderer
from game.level.loaded_packs import LoadedPacks
from game.viewer.hud import Hud
from game.world.world import World


class Stage:
    """One reading of the packs and shaders, with the world's meshes and the HUD made from it."""

    def __init__(self, load: Callable[[], LoadedPacks], world: World, post: str | None) -> None:
        with ExitStack() as opened:
            self.resources = load()
            opened.callback(self.resources.close)
            self.resources.compile_pack_shaders()
            if post:
                self.resources.post_chain(post)
            self.hud = Hud(self.resources)
            opened.callback(self.hud.close)
            self.level = LevelRenderer(self.resources, world)
            opened.callback(self.level.close)
            self._opened = opened.pop_all()

    def close(self) -> None:
        """Release it all."""
        self._opened.close()
