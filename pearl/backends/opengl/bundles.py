"""A bundle as a flat list of the driver's calls, nearly all of which are made from machine code."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any, cast

from pearl.api import BufferUsage, Rect
from pearl.backends.call_loop import MOST_ARGUMENTS, Calls
from pearl.backends.opengl.drawing import GlDrawing
from pearl.backends.opengl.functions import Functions
from pearl.backends.opengl.images import Images
from pearl.backends.opengl.resources import GlBuffer
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.textures import GlSampler, GlTextureView
from pearl.backends.opengl.vertex_arrays import VertexArrays
from pearl.frontend.backend import Bundle


class _Tape:
    """Stands in for the entry points, and notes each call. Only those that make names reach the driver now."""

    def __init__(self, gl: Functions) -> None:
        self._gl = gl
        self._calls: list[tuple[Any, ...]] = []
        """Each is a function or its address, and then its arguments."""

    def __getattr__(self, name: str) -> Any:
        function = getattr(self._gl, name)
        if not name.startswith("Gen"):
            function = partial(self._note, self._gl.address_if_integral(name, MOST_ARGUMENTS) or function)
        setattr(self, name, function)
        return function

    def _note(self, *call: object) -> None:
        self._calls.append(call)

    def finish(self) -> list[Callable[[], object]]:
        """The steps that make the calls."""
        steps: list[Callable[[], object]] = []
        for by_address, run in groupby(self._calls, lambda call: isinstance(call[0], int)):
            calls = list(run)
            steps += [Calls.of(calls).run] if by_address else [partial(call[0], *call[1:]) for call in calls]
        self._calls = []
        return steps


class GlBundle(GlDrawing):
    """Draws once through a tape and an empty shadow, so that the tape sets all the state that it needs.

    It has vertex arrays of its own, which the tape points at their buffers.
    """

    def __init__(self, state: GlState, images: Images, bundle: Bundle, stencil_reference: int) -> None:
        self._real, self._tape = state, _Tape(state.gl)
        taped = state.through(cast(Functions, self._tape))
        super().__init__(taped, images, VertexArrays(taped), stencil_reference)
        self.copied_views: dict[GlTextureView, None] = {}
        self.texel_textures = self._texel_textures
        bundle.replay(self)
        self._steps = self._tape.finish()

    def _new_scratch(self, label: str, size: int) -> GlBuffer:
        return GlBuffer(self._real, label, BufferUsage.COPY_DST, size)

    def bind_texture(self, binding: int, view: GlTextureView, sampler: GlSampler) -> None:
        super().bind_texture(binding, view, sampler)
        if view.copy is not None:
            self.copied_views[view] = None

    def set_scissor(self, rect: Rect) -> None:
        raise AssertionError("A bundle has no scissor.")

    def end(self) -> None:
        pass

    def run(self, state: GlState) -> None:
        """Make the calls."""
        state.forget()
        for step in self._steps:
            step()

    def release(self, state: GlState) -> None:
        """Delete the vertex arrays, and the copies of slices."""
        self._arrays.delete_all(state)
        for buffer in self._scratch_buffers:
            buffer.release(state)
