"""A bundle as a flat list of the driver's calls, which the interpreter's own loops make one after another."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import cycle, starmap
from typing import Any, cast

from pearl.api import BufferUsage, Rect
from pearl.backends.opengl.constants import GL_UNIFORM_BUFFER
from pearl.backends.opengl.drawing import GlDrawing
from pearl.backends.opengl.functions import Functions, size_argument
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
        self._calls: list[tuple[Any, tuple[object, ...]]] = []

    def __getattr__(self, name: str) -> Any:
        function = getattr(self._gl, name)
        setattr(self, name, function if name.startswith("Gen") else partial(self.note, function))
        return getattr(self, name)

    def note(self, function: Any, *arguments: object) -> None:
        self._calls.append((function, arguments))

    def finish(self) -> list[Iterator[object]]:
        """An iterator for each call, whose next step makes it. Those of one function are the same, and endless."""
        functions = {id(function): function for function, _ in self._calls}
        arguments: dict[int, list[tuple[object, ...]]] = {key: [] for key in functions}
        shared: dict[tuple[object, ...], tuple[object, ...]] = {}
        for function, given in self._calls:
            arguments[id(function)].append(shared.setdefault((id(function), *given), given))
        steps = {key: starmap(function, cycle(arguments[key])) for key, function in functions.items()}
        calls, self._calls = self._calls, []
        return [steps[id(function)] for function, _ in calls]


class GlBundle(GlDrawing):
    """Draws once through a tape and an empty shadow, so that the tape sets all the state that it needs.

    It has vertex arrays of its own, which the tape points at their buffers.
    """

    def __init__(self, state: GlState, images: Images, bundle: Bundle, stencil_reference: int) -> None:
        self._real, self._tape = state, _Tape(state.gl)
        taped = state.through(cast(Functions, self._tape))
        super().__init__(taped, images, VertexArrays(taped), stencil_reference)
        self._sizes = cache(size_argument)
        self._binders = cache(lambda buffer: partial(self._note_range, buffer))
        self.copied_views: dict[GlTextureView, None] = {}
        self.texel_textures = self._texel_textures
        bundle.replay(self)
        self._steps = self._tape.finish()

    def _range_binder(self, buffer: GlBuffer) -> Callable[[int, int, int], None]:
        return self._binders(buffer)

    def _note_range(self, buffer: GlBuffer, point: int, offset: int, size: int) -> None:
        """The buffer's own `bind_range` would run Python at each replay."""
        self._tape.BindBufferRange(
            GL_UNIFORM_BUFFER, point, buffer.name, self._sizes(offset), self._sizes(size)
        )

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
        deque(map(next, self._steps), 0)

    def release(self, state: GlState) -> None:
        """Delete the vertex arrays, and the copies of slices."""
        self._arrays.delete_all(state)
        for buffer in self._scratch_buffers:
            buffer.release(state)
