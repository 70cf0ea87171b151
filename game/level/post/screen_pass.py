"""A pass of Pearl's own that reads one target and covers another."""

from pearl.api import RenderPipeline
from pearl.toolkit import FrameGraphBuilder, RenderSystem, RenderTarget, ResourceHandle


def add_screen_pass(
    graph: FrameGraphBuilder,
    system: RenderSystem,
    pipeline: RenderPipeline,
    source: ResourceHandle[RenderTarget],
    output: ResourceHandle[RenderTarget],
    *,
    depth: bool = False,
) -> None:
    """Declare it. `InSampler` is the source's colour, or its depth."""

    def run() -> None:
        texture = (depth and source.get().depth) or source.get().color
        with system.encoder.render_pass(pipeline.location, output.get().color) as render_pass:
            render_pass.set_pipeline(system.get_compiled_pipeline(pipeline))
            system.bind_default_uniforms(render_pass)
            render_pass.set_uniform("InSampler", texture, system.samplers.clamp_to_edge())
            render_pass.draw(3)

    graph.add_pass(pipeline.location, run, reads=[source], writes=[output])
