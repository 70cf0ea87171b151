"""A recorded bundle, and the few checks that are left for each replay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from pearl.api import DrawBundle
from pearl.frontend.backend import Bundle, Handle, RenderPassBackend
from pearl.frontend.buffers import FrontendBuffer
from pearl.frontend.context import Context, Resource
from pearl.frontend.pipelines import FrontendPipeline
from pearl.frontend.textures import FrontendTexture, FrontendTextureView
from pearl.frontend.transient import KeptMemory
from pearl.frontend.uniforms import check_not_attached

_closed, _version = attrgetter("closed"), attrgetter("version")


@dataclass
class Uses:
    """What a bundle's draws rest on. `content_checks` looked into the `inspected` buffers.

    `unfinished` has the views with mip levels that may be empty, and the numbers of the calls that bind each.
    """

    resources: dict[Resource, None] = field(default_factory=dict)
    pipelines: dict[FrontendPipeline, None] = field(default_factory=dict)
    sampled: dict[FrontendTexture, dict[FrontendTextureView, str]] = field(default_factory=dict)
    unfinished: dict[FrontendTextureView, list[int]] = field(default_factory=dict)
    inspected: dict[FrontendBuffer, None] = field(default_factory=dict)
    content_checks: list[Callable[[str], object]] = field(default_factory=list)


class FrontendBundle(Resource, DrawBundle):
    """A bundle. It owns the transient `memory` that was taken while it was recorded."""

    kind, maker = "bundle", "create_draw_bundle"
    handle: Bundle

    def __init__(
        self, context: Context, calls: Bundle, draw_calls: int, uses: Uses, memory: KeptMemory
    ) -> None:
        super().__init__(context, calls.label, calls)
        self.claim.handles.clear()
        self.draw_calls = draw_calls
        # One pipeline of each kind is enough to hold against a pass.
        kinds = {_kind_of(pipeline): pipeline for pipeline in uses.pipelines}
        self.pipelines = list(kinds.values())
        self._uses, self._memory = uses, memory
        self._versions = list(map(_version, uses.inspected))
        self._outdated: list[Handle] = []

    def check(self, call: str, attachments: Sequence[FrontendTextureView]) -> None:
        """Refuse a replay if what the draws use has been closed or attached, or now points out of range."""
        uses = self._uses
        for resource in filter(_closed, uses.resources):
            raise resource.closed_error(call)
        for attachment in attachments:
            for view, name in uses.sampled.get(attachment.texture, {}).items():
                check_not_attached(call, name, view, attachments)
        if (versions := list(map(_version, uses.inspected))) != self._versions:
            for check in uses.content_checks:
                check(call)
            self._versions = versions

    def execute(self, backend: RenderPassBackend) -> None:
        """Have a backend's pass make the draws."""
        for view, numbers in self._uses.unfinished.items():
            self._rebind(numbers, view.filled_part().handle)
        if self.context.revision < 2:
            self.handle.replay(backend)
        else:
            backend.execute_bundle(self.handle)
            self.claim.handles[:] = *self._outdated, *self.handle.compiled.values()

    def _rebind(self, numbers: list[int], view: Handle) -> None:
        """Have these calls bind `view`. If they did not, the backend gets a new bundle to compile."""
        if self.handle.calls[numbers[0]][1][1] is not view:
            self._outdated += self.handle.compiled.values()
            self.handle = replace(self.handle, calls=[*self.handle.calls], compiled={})
            for number in numbers:
                method, (binding, _, sampler) = self.handle.calls[number]
                self.handle.calls[number] = method, (binding, view, sampler)

    def _retire(self) -> None:
        super()._retire()
        self._memory.close()


def _kind_of(pipeline: FrontendPipeline) -> tuple[bool, bool]:
    state = pipeline.pipeline.depth_stencil
    return state is not None, bool(state and state.stencil)
