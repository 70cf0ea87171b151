"""What is loaded from one stack of packs, for one device."""

from collections.abc import Callable, Sequence
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

from game.assets.bakery import ModelBakery
from game.builtin.pack.files import open_packs
from game.entities.registry import EntityRenderers
from game.environment.lightmap import Lightmap
from game.level.frame import ENTITY_OUTLINE
from game.level.oit import OrderIndependentTransparency
from game.rendertypes.shader_manager import ShaderManager
from game.rendertypes.texture_manager import TextureManager
from pearl.api import GpuDevice
from pearl.toolkit import FrameGraphBuilder, RenderSystem

if TYPE_CHECKING:
    from game.assets.font import Font
    from game.entities.geometry.context import GeometryContext
    from game.environment.clouds import CloudRenderer
    from game.environment.sky import SkyRenderer
    from game.level.post.chain import Handles, PostChain
    from game.rendertypes.pipelines.sun import SunPipelines


class LoadedPacks:
    """Packs, shaders, textures and models, which any number of levels share.

    The parts that not every picture needs are imported and made on first use. To reload, make another.
    Files are read as they are needed, so whoever lets a pack's zip be rewritten meanwhile asks to `copy_zips`.
    """

    def __init__(
        self,
        device: GpuDevice,
        packs: Sequence[str | PathLike[str]] = (),
        *,
        pack_shaders: bool = False,
        renderers: EntityRenderers | None = None,
        copy_zips: bool = False,
    ) -> None:
        self.packs = open_packs(packs, copy_zips=copy_zips)
        self.renderers = renderers or EntityRenderers()
        self.shaders = ShaderManager(self.packs, pack_shaders=pack_shaders)
        self.bakery = ModelBakery(self.packs)
        self.system = RenderSystem(device, self.shaders)
        self.textures = TextureManager(device, self.packs)
        self.lightmap = Lightmap(self.system, self.textures.lightmap)
        self.oit = OrderIndependentTransparency(self.system, self.shaders)
        self.pack_shaders = pack_shaders
        self._chains: dict[str, PostChain] = {}
        self._closers: list[Callable[[], None]] = [self.packs.close, self.system.close, self.textures.close]

    @cached_property
    def sky(self) -> "SkyRenderer":
        """The sky's buffers."""
        from game.environment.sky import SkyRenderer

        sky = SkyRenderer(self.system, self.textures)
        self._closers.append(sky.close)
        return sky

    @cached_property
    def clouds(self) -> "CloudRenderer":
        """The clouds of the topmost pack that has any."""
        from game.environment.clouds import CloudRenderer

        clouds = CloudRenderer(self.system, self.packs)
        self._closers.append(clouds.close)
        return clouds

    @cached_property
    def font(self) -> "Font":
        """The default font."""
        from game.assets.font import Font

        return Font(self.packs)

    @cached_property
    def features(self) -> "GeometryContext":
        """What both entity paths draw with."""
        from game.entities.geometry.context import GeometryContext

        features = GeometryContext(self.system, self.textures, self.bakery, self.font)
        self._closers.append(features.close)
        return features

    @cached_property
    def sun_pipelines(self) -> "SunPipelines":
        """Those that cast and receive the sun's shadows."""
        from game.rendertypes.pipelines.sun import SunPipelines

        return SunPipelines(self.system.device, self.shaders if self.pack_shaders else None)

    def post_chain(self, id: str) -> "PostChain":
        """A chain, read and compiled whole, so that a mistake in it is raised before it is in a frame."""
        if id not in self._chains:
            from game.level.post.chain import PostChain
            from game.level.post.config import read_post_chain

            config = read_post_chain(self.shaders, id)
            for each in config.passes:
                each.check_uniforms(self.shaders)
                self.system.get_compiled_pipeline(each.pipeline)
            self._chains[id] = PostChain(self.system, self.textures, config)
            self._closers.append(self._chains[id].close)
        return self._chains[id]

    def add_effect(
        self,
        graph: FrameGraphBuilder,
        id: str,
        size: tuple[int, int],
        targets: "Handles",
        *,
        transparent: bool,
    ) -> None:
        """Declare the passes of a chain over the frame."""
        if self.shaders.is_a_shader_packs(id):
            from game.level.post.pack_chains import add_keeping_alpha

            add_keeping_alpha(graph, self.system, self.post_chain(id), size, targets, transparent=transparent)
        else:
            self.post_chain(id).add_to_frame(graph, size, targets)

    def compile_pack_shaders(self) -> None:
        """Compile all that the packs' shaders have changed, so that no fault waits for a later frame."""
        if self.pack_shaders:
            from game.level.pack_check import changed_pipelines

            changed = changed_pipelines(self.system.device, self.shaders)
            self.system.reload_pipelines(self.shaders, [pipeline for pipeline, _ in changed])
            self.check_uniforms()
            for id in ENTITY_OUTLINE, *self.shaders.post_effects(None):
                self.post_chain(id)

    def check_uniforms(self) -> None:
        """Raise a `ShaderError` if a pack's core shader that is in use declares more than the frame gives."""
        if self.pack_shaders:
            from game.level.uniform_check import find_misfit

            for pipeline in self.system.pipelines.pipelines:
                is_core = pipeline.location.startswith("minecraft:pipeline/")
                if is_core and (misfit := find_misfit(pipeline, self.shaders)):
                    raise misfit.error

    def forget_past_frames(self) -> None:
        """Empty the post chains' persistent targets, so that a picture does not depend on the last one."""
        for chain in self._chains.values():
            chain.close()

    def close(self) -> None:
        """Release everything but the device."""
        while self._closers:
            self._closers.pop()()
