"""The half of the validating pass that takes state, and readies it for a draw."""

from threading import get_ident
from typing import Any

from pearl.api import (
    BufferRange,
    CompiledRenderPipeline,
    GpuBufferSlice,
    GpuFormat,
    GpuResource,
    GpuSampler,
    IndexType,
    Rect,
    RenderPass,
    UniformValue,
    ViewLike,
)
from pearl.api.resources import RunSlice
from pearl.api.rules import Rule
from pearl.frontend.arguments import contains, integer, rect
from pearl.frontend.attachments import Attachments
from pearl.frontend.backend import MOVE, RenderPassBackend
from pearl.frontend.backlog import Backlog
from pearl.frontend.context import Context
from pearl.frontend.debug_groups import DebugGroupStack
from pearl.frontend.geometry import Geometry
from pearl.frontend.loose_uniforms import LooseUniforms, Take, not_a_resource
from pearl.frontend.pipelines import FrontendPipeline
from pearl.frontend.uniforms import Uniforms


class PassState(RenderPass):
    """Checks state once, when it changes. `_ready` says that a draw has only its own numbers to check."""

    __slots__ = (
        "_alignment",
        "_attached",
        "_backend",
        "_backlog",
        "_color_formats",
        "_context",
        "_draw_calls",
        "_geometry",
        "_groups",
        "_instance_limit",
        "_loose",
        "_movable",
        "_note",
        "_owner",
        "_pipeline",
        "_pipeline_bound",
        "_ready",
        "_runs",
        "_shortcuts",
        "_targets",
        "_uniforms",
        "_vertex_limit",
        "label",
    )

    def __init__(
        self, context: Context, label: str, attachments: Attachments, backend: RenderPassBackend, take: Take
    ) -> None:
        self.label = label
        self._context = context
        self._targets = targets = attachments.targets
        self._attached = attachments.views
        self._color_formats = tuple(color.format for color in targets.colors)
        self._backend = backend
        self._groups = DebugGroupStack(self._backend)
        self._backlog = Backlog(backend)
        self._note = self._backlog.note
        self._loose = LooseUniforms(context, self._backend, self._backlog, take)
        self._shortcuts = self._loose.shortcuts
        self._uniforms = Uniforms(context, self._backend, attachments.views)
        self._geometry = Geometry(context, self._backend)
        self._pipeline: FrontendPipeline | None = None
        self._alignment = context.info.limits.min_uniform_offset_alignment
        self._draw_calls = 0
        self._ready = self._pipeline_bound = False
        self._movable, self._runs = self._uniforms.movable, self._uniforms.runs
        self._vertex_limit = self._instance_limit = 0
        self._owner = context.owner
        context.open_pass = self

    def _enter(self, call: str) -> None:
        self._context.enter(call)
        if self._context.open_pass is not self:
            raise Rule.PASS_CLOSED.error(call, label=self.label)
        self._backlog.flush()

    def set_pipeline(self, pipeline: CompiledRenderPipeline) -> None:
        call = "set_pipeline"
        self._enter(call)
        chosen = self._context.own(call, pipeline, FrontendPipeline)
        if chosen is self._pipeline:
            return
        self._check_colors(call, chosen)
        self._pipeline = chosen
        self.recheck()

    def _check_colors(self, call: str, pipeline: FrontendPipeline) -> None:
        if pipeline.color_formats != self._color_formats:
            raise Rule.PIPELINE_ATTACHMENTS.error(
                call,
                label=pipeline.label,
                targets=_names(pipeline.color_formats),
                attachments=_names(self._color_formats),
            )

    def _check_depth(self, call: str, pipeline: FrontendPipeline) -> None:
        state, depth = pipeline.pipeline.depth_stencil, self._targets.depth
        if state is None:
            return
        if depth is None:
            raise Rule.DRAW_NO_DEPTH.error(call, pipeline=pipeline.label, label=self.label)
        if state.stencil and not depth.format.has_stencil:
            raise Rule.DRAW_NO_STENCIL.error(call, pipeline=pipeline.label, label=self.label)

    def set_uniform(
        self, name: str, value: BufferRange | ViewLike | UniformValue, sampler: GpuSampler | None = None
    ) -> None:
        # The next slice of a ring, once a draw, is the hottest call there is: keep its path free of calls.
        given: Any = value
        if type(given) in self._runs:
            block = self._runs[type(given)]
            if name == block.name and sampler is None and get_ident() == self._owner:
                block.offset = offset = given[1]
                note = self._note  # Called in place, it would be looked for as a method first.
                note((MOVE, block.binding, offset, 0))
                return
        elif type(name) is not str or sampler is not None or get_ident() != self._owner:
            pass
        elif name in self._shortcuts:
            if self._loose.write(name, value, self._draw_calls):
                return
        elif name in self._movable:
            if type(given) is GpuBufferSlice:
                block, offset = self._movable[name], given.offset
                if (
                    given.buffer is block.buffer
                    and given.size == block.size
                    and type(offset) is int
                    and 0 <= offset <= block.last_offset
                    and not offset % self._alignment
                ):
                    block.offset, note = offset, self._note
                    note((MOVE, block.binding, offset, 0))
                    return
            elif isinstance(given, RunSlice) and self._uniforms.trust_run(name, given):
                self.set_uniform(name, given)
                return
        self._enter("set_uniform")
        if sampler is None and not isinstance(value, GpuResource | GpuBufferSlice):
            self._loose.set(self._pipeline, name, value, self._draw_calls)
        elif self._pipeline and type(name) is str and name in self._pipeline.uniforms:
            raise not_a_resource("set_uniform", self._pipeline, name)
        else:
            self._uniforms.set(name, value, sampler)
            self._ready = False

    def set_vertex_buffer(self, slot: int, buffer: BufferRange) -> None:
        self._enter("set_vertex_buffer")
        self._geometry.set_vertex_buffer(slot, buffer)
        self._ready = False

    def set_index_buffer(self, buffer: BufferRange, index_type: IndexType) -> None:
        self._enter("set_index_buffer")
        self._geometry.set_index_buffer(buffer, index_type)
        self._ready = False

    def enable_scissor(self, x: int, y: int, width: int, height: int) -> None:
        call = "enable_scissor"
        self._enter(call)
        scissor = rect(call, "scissor", (x, y, width, height), least_side=0)
        if not contains(self._targets.area, scissor):
            raise Rule.SCISSOR_AREA.error(call, region=scissor, area=self._targets.area)
        self._backend.set_scissor(scissor)

    def disable_scissor(self) -> None:
        self._enter("disable_scissor")
        self._backend.set_scissor(self._targets.area)

    def set_viewport(self, x: int, y: int, width: int, height: int) -> None:
        call, targets = "set_viewport", self._targets
        self._enter(call)
        self._context.require(call, "viewport")
        viewport = rect(call, "viewport", (x, y, width, height))
        if not contains(Rect(0, 0, targets.width, targets.height), viewport):
            raise Rule.VIEWPORT_AREA.error(call, region=viewport, width=targets.width, height=targets.height)
        self._backend.set_viewport(viewport)

    def set_stencil_reference(self, reference: int) -> None:
        call = "set_stencil_reference"
        self._enter(call)
        self._context.require(call, "stencil")
        self._backend.set_stencil_reference(integer(call, "reference", reference, 0, 0xFF))

    def push_debug_group(self, label: str) -> None:
        self._enter("push_debug_group")
        self._groups.push(label)

    def pop_debug_group(self) -> None:
        self._enter("pop_debug_group")
        self._groups.pop()

    def recheck(self) -> None:
        """Trust nothing: the pipeline changed, a resource closed, or another device had a turn."""
        self._ready = self._pipeline_bound = False
        self._uniforms.unbind()
        self._loose.unbind()
        self._geometry.forget()

    def _prepare(self, call: str, *, indexed: bool) -> None:
        """Check and bind all that has changed since the last draw."""
        self._enter(call)
        pipeline, geometry, strict = self._pipeline, self._geometry, self._context.strict
        if pipeline is None:
            raise Rule.DRAW_NO_PIPELINE.error(call, label=self.label)
        if indexed and geometry.index_span is None:
            raise Rule.DRAW_NO_INDEX_BUFFER.error(call, label=self.label)
        if strict and pipeline.needs_indices and not indexed:
            topology = pipeline.pipeline.topology.name
            raise Rule.DRAW_NEEDS_INDICES.error(call, pipeline=pipeline.label, topology=topology)
        if self._ready:
            return
        # First, since making room may release what the program dropped, which calls for a recheck.
        rings = [] if self._pipeline_bound else self._loose.fill(call, pipeline, self._uniforms.names)
        if strict:
            self._context.own(call, pipeline, FrontendPipeline)
            self._check_depth(call, pipeline)
            geometry.measure(call, pipeline)
        if not self._pipeline_bound:
            self._backend.set_pipeline(pipeline.handle)
            self._loose.bind(rings, self._draw_calls)
            self._pipeline_bound = True
        self._uniforms.bind(call, pipeline)
        self._vertex_limit = 0 if pipeline.needs_indices else geometry.vertices.limit
        self._instance_limit = geometry.instances.limit
        self._ready = True

    def close(self) -> None:
        if self._context.open_pass is self:
            self._context.enter("close")
            try:
                self._groups.check_balanced(f'closing the pass "{self.label}"')
            finally:
                self.end()

    def __exit__(self, *exception: object) -> None:
        # Groups that an error left open are not worth hiding that error for.
        if exception[0] is not None and self._context.open_pass is self:
            self._context.enter("close")
            self.end()
        self.close()

    def end(self) -> None:
        """End the pass, however it stands."""
        self.recheck()
        self._context.open_pass = None
        self._context.draw_calls += self._draw_calls
        self._context.render_passes += 1
        try:
            try:
                self._backlog.flush()
            finally:
                self._groups.unwind()
                self._backend.end()
        finally:
            waiting, self._context.after_pass = self._context.after_pass, []
            for work in waiting:
                work()


def _names(formats: tuple[GpuFormat, ...]) -> str:
    return f"[{', '.join(format.name for format in formats)}]"
