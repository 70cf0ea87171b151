"""Recording a bundle: an ordinary validating pass, over a backend that only notes its calls."""

from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn, cast

from pearl.api import Rect, RenderPass
from pearl.api.arguments import wrong_type
from pearl.api.rules import Rule
from pearl.frontend.arguments import driver_label
from pearl.frontend.attachments import Attachments
from pearl.frontend.backend import Bundle, PassTargets, RenderPassBackend
from pearl.frontend.buffers import Span
from pearl.frontend.bundles import FrontendBundle, Uses
from pearl.frontend.context import Context
from pearl.frontend.geometry import Column, Geometry
from pearl.frontend.loose_uniforms import Take
from pearl.frontend.pipelines import FrontendPipeline
from pearl.frontend.render_pass import FrontendRenderPass
from pearl.frontend.textures import FrontendTextureView
from pearl.frontend.transient import FrontendTransientMemory

_NOT_KEPT = ("push_debug_group", "pop_debug_group", "end")


def record_bundle(
    context: Context, transient: FrontendTransientMemory, label: str, draw: Callable[[RenderPass], object]
) -> FrontendBundle:
    """Check the arguments of `GpuDevice.create_draw_bundle`, and record the bundle."""
    call = "create_draw_bundle"
    context.enter_outside_pass(call)
    bundle = Bundle(driver_label(call, label))
    if not callable(draw):
        raise wrong_type(call, "draw", draw, "a function that takes a pass")
    with transient.kept() as memory, _RecordingPass(context, bundle, transient.take) as recording:
        draw(recording)
    return FrontendBundle(context, bundle, recording.recorded_draws, recording.uses, memory)


def _left_to_replay(bundle: Bundle, uses: Uses, view: FrontendTextureView) -> FrontendTextureView:
    """The whole view, for the bundle's next call to bind. Which levels are filled may change until a replay."""
    if len(view.texture.filled) < view.texture.mip_levels > 1:
        uses.unfinished.setdefault(view, []).append(len(bundle.calls))
    return view


class _Tape:
    """Takes any call that a `RenderPassBackend` does."""

    def __init__(self, bundle: Bundle) -> None:
        self._calls = bundle.calls

    def __getattr__(self, method: str) -> Callable[..., None]:
        if method in _NOT_KEPT:
            return lambda *_: None
        return lambda *arguments: self._calls.append((method, arguments))


class _RecordingGeometry(Geometry):
    """Keeps each check of a buffer's contents, to be made again when those change."""

    def __init__(self, context: Context, backend: RenderPassBackend, uses: Uses) -> None:
        super().__init__(context, backend)
        self._uses = uses

    def _keep(self, check: Callable[..., object], call: str, *arguments: Any) -> None:
        bound = Geometry(self._context, self._backend)
        vars(bound).update(vars(self))
        check(bound, call, *arguments)
        self._uses.content_checks.append(lambda call: check(bound, call, *arguments))
        if self.index_span is not None:
            self._uses.inspected[self.index_span.buffer] = None

    def check_indexed(self, call: str, count: int, first: int, base_vertex: int) -> None:
        self._keep(Geometry.check_indexed, call, count, first, base_vertex)

    def check_indexed_runs(self, call: str, counts: Column, firsts: Column, bases: Column) -> None:
        self._keep(Geometry.check_indexed_runs, call, counts, firsts, bases)

    def check_records(self, call: str, span: Span, fields: int) -> bool:
        self._keep(Geometry.check_records, call, span, fields)
        self._uses.inspected[span.buffer] = None
        return True  # Records that draw nothing now may draw something at a replay.


class _RecordingPass(FrontendRenderPass):
    """A pass without attachments. Its first pipeline decides the colour formats; depth waits for a replay."""

    def __init__(self, context: Context, bundle: Bundle, take: Take) -> None:
        nothing = Attachments(PassTargets(bundle.label, (), None, 0, 0, Rect(0, 0, 0, 0)))
        super().__init__(context, bundle.label, nothing, cast(RenderPassBackend, _Tape(bundle)), take)
        self._bundle = bundle
        self.uses = Uses()
        self.recorded_draws = 0
        self._geometry = _RecordingGeometry(context, self._backend, self.uses)
        self._uniforms.reach = partial(_left_to_replay, bundle, self.uses)

    def _check_colors(self, call: str, pipeline: FrontendPipeline) -> None:
        if self._pipeline is None:
            self._bundle.color_formats = self._color_formats = pipeline.color_formats
        super()._check_colors(call, pipeline)

    def _check_depth(self, call: str, pipeline: FrontendPipeline) -> None:
        pass

    def _prepare(self, call: str, *, indexed: bool) -> None:
        super()._prepare(call, indexed=indexed)
        pipeline, uses = self._pipeline, self.uses
        assert pipeline is not None
        uses.pipelines[pipeline] = uses.resources[pipeline] = None
        for name, resources in self._uniforms.used_by(pipeline).items():
            uses.resources.update(dict.fromkeys(resources))
            if isinstance(view := resources[0], FrontendTextureView):
                uses.sampled.setdefault(view.texture, {})[view] = name

    def set_vertex_buffer(self, slot: int, buffer: Any) -> None:
        super().set_vertex_buffer(slot, buffer)
        self.uses.resources.update(dict.fromkeys(self._geometry.buffers))

    def set_index_buffer(self, buffer: Any, index_type: Any) -> None:
        super().set_index_buffer(buffer, index_type)
        self.uses.resources.update(dict.fromkeys(self._geometry.buffers))

    def _records(self, call: str, commands: Any, draw_count: int, fields: int) -> Span | None:
        if span := super()._records(call, commands, draw_count, fields):
            self.uses.resources[span.buffer] = None
        return span

    def _refuse(self, call: str) -> NoReturn:
        self._enter(call)
        raise Rule.BUNDLE_COMMAND.error(call, label=self.label)

    def enable_scissor(self, x: int, y: int, width: int, height: int) -> None:
        self._refuse("enable_scissor")

    def disable_scissor(self) -> None:
        self._refuse("disable_scissor")

    def set_viewport(self, x: int, y: int, width: int, height: int) -> None:
        self._refuse("set_viewport")

    def set_stencil_reference(self, reference: int) -> None:
        self._refuse("set_stencil_reference")

    def execute_bundle(self, bundle: Any) -> None:
        self._refuse("execute_bundle")

    def end(self) -> None:
        # Nothing has been drawn, so nothing counts in the device's statistics.
        self.recorded_draws, self._draw_calls = self._draw_calls, 0
        self._context.render_passes -= 1
        super().end()
