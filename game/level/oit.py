"""Order-independent transparency: three passes over the translucent things, and one that composites."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.errors import InputError
from game.rendertypes.pipelines.oit import DEPTH_BOUNDS_TARGET, SUM_TARGET, OitPipelineSet, supports_oit
from game.rendertypes.pipelines.screen import OIT_COMPOSITE
from pearl.api import (
    Color,
    ColorAttachment,
    DepthAttachment,
    RenderPass,
    RenderPassDescriptor,
    RenderPipeline,
    ShaderSource,
)
from pearl.toolkit import (
    FrameGraphBuilder,
    RenderSystem,
    RenderTarget,
    RenderTargetDescriptor,
    ResourceHandle,
)

Variant = Callable[[RenderPipeline], RenderPipeline]
"""Gives the pipeline to use in place of a translucent one."""
DrawTranslucent = Callable[[RenderPass, Variant], None]
Target = ResourceHandle[RenderTarget]

NO_BOUNDS = (-3e38, 0.0, 0.0, 0.0)
ZERO = (0.0, 0.0, 0.0, 0.0)


class OrderIndependentTransparency:
    """Blends translucent things by their depth in each pixel, whatever order they are drawn in."""

    def __init__(self, system: RenderSystem, shaders: ShaderSource) -> None:
        self._system = system
        self._shaders = shaders
        self._sets: dict[RenderPipeline, OitPipelineSet] = {}

    def add_to_frame(
        self, graph: FrameGraphBuilder, main: Target, size: tuple[int, int], draw: DrawTranslucent
    ) -> None:
        """Declare the passes. `draw` is called once for each stage, and must draw the same each time."""
        info = self._system.device.info
        if not info.float32_blendable:
            raise InputError(f"{info.name} cannot blend 32-bit floats, as OIT must. Use sorted transparency.")
        bounds = graph.create_internal(
            "OIT depth bounds", RenderTargetDescriptor(*size, DEPTH_BOUNDS_TARGET.format, clear_color=None)
        )
        coarse, fine, sums = (
            graph.create_internal(name, RenderTargetDescriptor(*size, SUM_TARGET.format, clear_color=None))
            for name in ("OIT coarse wavelets", "OIT fine wavelets", "OIT sums")
        )
        coefficients = {"Coeff0": coarse, "Coeff1": fine}
        stages: list[tuple[str, list[Target], Color, dict[str, Target]]] = [
            ("depth_bounds", [bounds], NO_BOUNDS, {}),
            ("transmittance", [coarse, fine], ZERO, {"DepthBoundsSampler": bounds}),
            ("accumulate", [sums], ZERO, {"DepthBoundsSampler": bounds, **coefficients}),
        ]
        for stage, outputs, clear, inputs in stages:
            run = partial(self._draw_stage, stage, main, outputs, clear, inputs, draw)
            graph.add_pass(f"oit_{stage}", run, reads=[main, *inputs.values()], writes=outputs)
        inputs = {"Sampler0": sums, **coefficients}
        graph.add_pass(
            "oit_composite", partial(self._composite, main, inputs), reads=inputs.values(), writes=[main]
        )

    def stages(self, pipeline: RenderPipeline) -> OitPipelineSet | None:
        """The pipelines that draw in this one's place, if its shaders have the stages."""
        if pipeline not in self._sets and supports_oit(self._system.device, pipeline, self._shaders):
            self._sets[pipeline] = OitPipelineSet.of(pipeline)
        return self._sets.get(pipeline)

    def _variant(self, stage: str, pipeline: RenderPipeline) -> RenderPipeline:
        if (stages := self.stages(pipeline)) is None:
            # A plain mistake in it is the better thing to report.
            self._system.get_compiled_pipeline(pipeline)
            raise InputError(
                f"The pack's shader {pipeline.fragment_shader} does not include <minecraft:oit.glsl>, "
                "or includes the game's inner oit_ files, which Pearl does not have. "
                "So it cannot draw with order-independent transparency. Use sorted transparency."
            )
        variant: RenderPipeline = getattr(stages, stage)
        return variant

    def _draw_stage(
        self,
        stage: str,
        main: Target,
        outputs: Sequence[Target],
        clear: Color,
        inputs: Mapping[str, Target],
        draw: DrawTranslucent,
    ) -> None:
        colors = [ColorAttachment(output.get().color, clear) for output in outputs]
        depth = main.get().depth
        descriptor = RenderPassDescriptor(f"OIT {stage}", colors, DepthAttachment(depth) if depth else None)
        with self._system.encoder.create_render_pass(descriptor) as render_pass:
            self._bind(render_pass, inputs)
            draw(render_pass, partial(self._variant, stage))

    def _composite(self, main: Target, inputs: Mapping[str, Target]) -> None:
        with self._system.encoder.render_pass("OIT composite", main.get().color) as render_pass:
            render_pass.set_pipeline(self._system.get_compiled_pipeline(OIT_COMPOSITE))
            self._bind(render_pass, inputs)
            render_pass.draw(3)

    def _bind(self, render_pass: RenderPass, inputs: Mapping[str, Target]) -> None:
        self._system.bind_default_uniforms(render_pass)
        for name, target in inputs.items():
            render_pass.set_uniform(name, target.get().color, self._system.samplers.clamp_to_edge())
