"""Adds a post chain's passes to a frame graph."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from game.level.post.config import SAMPLER_INFO_SIZE, InputConfig, PassConfig, PostChainConfig, TargetConfig
from game.level.post.screen_pass import add_screen_pass
from game.rendertypes.pipelines.screen import FORWARD_DEPTH
from game.rendertypes.shader_versions import Version
from game.rendertypes.texture_manager import TextureManager
from pearl.api import FilterMode, GpuFormat, GpuTexture, PrimitiveTopology
from pearl.toolkit import (
    FrameGraphBuilder,
    Projection,
    RenderSystem,
    RenderTarget,
    RenderTargetDescriptor,
    ResourceHandle,
    orthographic,
)

Handles = Mapping[str, ResourceHandle[RenderTarget]]


class PostChain:
    """A chain, with the targets that it keeps from frame to frame."""

    def __init__(self, system: RenderSystem, textures: TextureManager, config: PostChainConfig) -> None:
        self.config = config
        self._system = system
        self._textures = textures
        inputs = (input for each in config.passes for input in each.inputs)
        self._read_depths = sorted({input.source for input in inputs if input.use_depth})
        self._persistent: dict[str, RenderTarget] = {}

    def add_to_frame(self, graph: FrameGraphBuilder, size: tuple[int, int], external: Handles) -> None:
        """Declare the passes, for a frame of `size` whose own targets are `external`."""
        handles, sizes = dict(external), dict.fromkeys(external, size)
        for name, target in self.config.targets.items():
            sizes[name] = target.width or size[0], target.height or size[1]
            handles[name] = self._declare_target(graph, name, target, sizes[name])
        depths: Handles = handles
        if self.config.version < Version.V26_2:
            depths = {
                name: self._forward_depth(graph, handles[name], sizes[name]) for name in self._read_depths
            }
        for each in self.config.passes:
            label, sources = each.pipeline.location, dict(handles)
            if any(input.source == each.output and not input.use_depth for input in each.inputs):
                # No pass may sample what it draws into, so this one reads a copy.
                descriptor = RenderTargetDescriptor(*sizes[each.output], clear_color=None)
                sources[each.output] = copy = graph.create_internal(f"{each.output} copy", descriptor)
                run = partial(self._copy, handles[each.output], copy)
                graph.add_pass(f"{label} copy", run, reads=[handles[each.output]], writes=[copy])
            inputs = [
                None if input.is_texture else (depths if input.use_depth else sources)[input.source]
                for input in each.inputs
            ]
            run = partial(self._draw, each, inputs, handles[each.output])
            graph.add_pass(label, run, reads=filter(None, inputs), writes=[handles[each.output]])

    def close(self) -> None:
        """Release the persistent targets."""
        while self._persistent:
            self._persistent.popitem()[1].close()

    def _declare_target(
        self, graph: FrameGraphBuilder, name: str, config: TargetConfig, size: tuple[int, int]
    ) -> ResourceHandle[RenderTarget]:
        depth = name in self._read_depths
        if not config.persistent:
            handle = graph.create_internal(name, RenderTargetDescriptor(*size, depth=depth, clear_color=None))
            graph.add_pass(f"clear {name}", lambda: handle.get().clear(config.clear_color), writes=[handle])
            return handle
        target = self._persistent.get(name)
        if target is None or target.size != size:
            if target is not None:
                target.close()
            target = self._persistent[name] = RenderTarget(self._system.device, name, *size, depth=depth)
            target.clear(config.clear_color)
        return graph.import_external(name, target)

    def _forward_depth(
        self, graph: FrameGraphBuilder, source: ResourceHandle[RenderTarget], size: tuple[int, int]
    ) -> ResourceHandle[RenderTarget]:
        """A target whose colour is another's depth, as it was before the game reversed it."""
        descriptor = RenderTargetDescriptor(*size, GpuFormat.R32_FLOAT, clear_color=None)
        forward = graph.create_internal("forward depth", descriptor)
        add_screen_pass(graph, self._system, FORWARD_DEPTH, source, forward, depth=True)
        return forward

    def _copy(self, source: ResourceHandle[RenderTarget], copy: ResourceHandle[RenderTarget]) -> None:
        self._system.encoder.copy_texture_to_texture(source.get().color, copy.get().color)

    def _draw(
        self,
        config: PassConfig,
        inputs: list[ResourceHandle[RenderTarget] | None],
        output: ResourceHandle[RenderTarget],
    ) -> None:
        system, canvas = self._system, output.get().color
        textures = [self._texture(input, handle) for input, handle in zip(config.inputs, inputs, strict=True)]
        sizes = np.array([(texture.width, texture.height) for texture in (canvas, *textures)], np.float32)
        blocks = {**config.uniforms, "SamplerInfo": sizes.tobytes().ljust(SAMPLER_INFO_SIZE, b"\0")}
        with system.encoder.render_pass(config.pipeline.location, canvas) as render_pass:
            render_pass.set_pipeline(system.get_compiled_pipeline(config.pipeline))
            system.bind_default_uniforms(render_pass)
            if is_square := config.pipeline.topology is PrimitiveTopology.QUADS:
                lens = orthographic(0, canvas.width, 0, canvas.height, -1000, 1000)
                system.bind_uniform(render_pass, Projection(lens))
            for name, data in blocks.items():
                render_pass.set_uniform(name, system.uniforms.write(data))
            for input, texture in zip(config.inputs, textures, strict=True):
                filter = FilterMode.LINEAR if input.bilinear else FilterMode.NEAREST
                render_pass.set_uniform(input.sampler, texture, system.samplers.clamp_to_edge(filter))
            if is_square:
                render_pass.draw_indexed(
                    system.get_sequential_buffer(PrimitiveTopology.QUADS).bind(render_pass, 4)
                )
            else:
                render_pass.draw(3)

    def _texture(self, input: InputConfig, handle: ResourceHandle[RenderTarget] | None) -> GpuTexture:
        if handle is None:
            return self._textures.get(input.source)
        target = handle.get()
        return target.depth if input.use_depth and target.depth else target.color
