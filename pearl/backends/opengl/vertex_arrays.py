"""Vertex array objects: one for each layout of attributes, pointed at new buffers as draws need."""

from collections.abc import Mapping
from typing import NamedTuple

from pearl.api import RenderPipeline
from pearl.backends.opengl.constants import GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER
from pearl.backends.opengl.functions import delete, generate
from pearl.backends.opengl.resources import GlBuffer
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.tables import number_type
from pearl.frontend.backend import ShaderProgram


class _Input(NamedTuple):
    location: int
    channels: int
    type: int
    integer: bool
    normalized: bool
    offset: int


class _Slot(NamedTuple):
    number: int
    stride: int
    divisor: int
    inputs: tuple[_Input, ...]


VertexLayout = tuple[_Slot, ...]


def vertex_layout(pipeline: RenderPipeline, program: ShaderProgram) -> VertexLayout:
    """How a pipeline reads its vertex buffers. Pipelines that agree share a vertex array."""
    inputs: dict[int, list[_Input]] = {}
    for attribute in program.attributes:
        format = attribute.element.format
        inputs.setdefault(attribute.slot, []).append(
            _Input(
                attribute.location,
                format.channels,
                number_type(format),
                format.is_integer,
                format.is_normalized,
                attribute.element.offset,
            )
        )
    return tuple(
        _Slot(number, format.stride, int(format.per_instance), tuple(inputs[number]))
        for number, format in enumerate(pipeline.vertex_bindings)
        if number in inputs
    )


class _VertexArray:
    def __init__(self, state: GlState, layout: VertexLayout) -> None:
        gl = state.gl
        self.name = generate(gl.GenVertexArrays)
        self.sources: dict[int, tuple[GlBuffer, int]] = {}
        self.indices: GlBuffer | None = None
        state.set(gl.BindVertexArray, self.name)
        for slot in layout:
            for each in slot.inputs:
                gl.EnableVertexAttribArray(each.location)
                gl.VertexAttribDivisor(each.location, slot.divisor)

    def holds(self, buffer: GlBuffer) -> bool:
        return buffer is self.indices or any(source is buffer for source, _ in self.sources.values())


class VertexArrays:
    """The cache. Keying it by buffers too would make it grow with every slice of transient memory."""

    def __init__(self, state: GlState) -> None:
        self._state = state
        self._arrays: dict[VertexLayout, _VertexArray] = {}

    def bind(
        self, layout: VertexLayout, sources: Mapping[int, tuple[GlBuffer, int]], indices: GlBuffer | None
    ) -> None:
        """Bind an array that reads each slot from its buffer and offset."""
        state, gl = self._state, self._state.gl
        array = self._arrays.get(layout) or self._arrays.setdefault(layout, _VertexArray(state, layout))
        state.set(gl.BindVertexArray, array.name)
        for slot in layout:
            source = sources.get(slot.number)
            if source is not None and array.sources.get(slot.number) != source:
                array.sources[slot.number] = source
                self._point(slot, *source)
        if indices is not None and indices is not array.indices:
            array.indices = indices
            gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.name)

    def _point(self, slot: _Slot, buffer: GlBuffer, start: int) -> None:
        gl = self._state.gl
        self._state.bind_buffer(GL_ARRAY_BUFFER, buffer.name)
        for location, channels, kind, integer, normalized, offset in slot.inputs:
            if integer:
                gl.VertexAttribIPointer(location, channels, kind, slot.stride, start + offset)
            else:
                gl.VertexAttribPointer(location, channels, kind, normalized, slot.stride, start + offset)

    def delete_all(self, state: GlState) -> None:
        """Delete every array."""
        while self._arrays:
            delete(state.gl.DeleteVertexArrays, self._arrays.popitem()[1].name)
        state.forget()

    def release(self, buffer: GlBuffer) -> None:
        """Delete a buffer, and the arrays that would keep it alive."""
        for layout in [layout for layout, array in self._arrays.items() if array.holds(buffer)]:
            delete(self._state.gl.DeleteVertexArrays, self._arrays.pop(layout).name)
        buffer.release(self._state)
