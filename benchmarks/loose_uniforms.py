"""The cost of a draw that sets a loose uniform, with validation on, beside moderngl doing the same.

Both take the same shaders, and their pictures are compared. The uniform is a `vec4` given as a tuple, or a `mat4`
given as an array.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

import pearl
from benchmarks.draws import CORNERS, DATA, DRAWS, ModernglDraws, PearlDraws, race
from benchmarks.harness import Result
from pearl.api import GpuDevice

_VERTEX = """#version 330 core
in vec2 Position; uniform {type} place; flat out vec4 tint;
void main() {{ vec4 row = {read}; tint = row.zwzw; gl_Position = vec4(Position + row.xy, 0.0, 1.0); }}"""
_FRAGMENT = """#version 330 core
flat in vec4 tint; out vec4 color;
void main() { color = tint; }"""

_ROWS = DATA[:, [0, 1, 4, 5]]
KINDS: dict[str, tuple[str, Sequence[Any]]] = {
    "vec4": (_VERTEX.format(type="vec4", read="place"), [tuple(row) for row in _ROWS.tolist()]),
    "mat4": (_VERTEX.format(type="mat4", read="place * vec4(0.25)"), [np.tile(row, (4, 1)) for row in _ROWS]),
}


class PearlLoose(PearlDraws):
    def __init__(self, device: GpuDevice, vertex: str, values: Sequence[Any]) -> None:
        super().__init__(device)
        self.pipeline.close()
        self.pipeline, self.values = device.compile_glsl(vertex, _FRAGMENT), values

    def record(self) -> None:
        with self.encoder.render_pass("loose", self.target, clear_color=(0, 0, 0, 0)) as drawing:
            drawing.set_pipeline(self.pipeline)
            drawing.set_vertex_buffer(0, self.corners)
            for value in self.values:
                drawing.set_uniform("place", value)
                drawing.draw(3)


class ModernglLoose(ModernglDraws):
    """As its manual has it: `value` for a tuple, and `write` for an array."""

    def __init__(self, vertex: str, values: Sequence[Any]) -> None:
        super().__init__()
        self.program: Any = self.context.program(vertex, _FRAGMENT)
        self.values = values
        self.vertex_array = self.context.vertex_array(self.program, self.context.buffer(CORNERS), "Position")

    def record(self) -> None:
        with self.context:
            self.target.use()
            self.target.clear()
            program, vertex_array = self.program, self.vertex_array
            if isinstance(self.values[0], tuple):
                for value in self.values:
                    program["place"].value = value
                    vertex_array.render(vertices=3)
            else:
                for value in self.values:
                    program["place"].write(value)
                    vertex_array.render(vertices=3)


def run() -> Iterator[Result]:
    for kind, (vertex, values) in KINDS.items():
        with pearl.create_device("opengl", fallback=False, strict=True) as device:
            ours, theirs = race(PearlLoose(device, vertex, values), ModernglLoose(vertex, values))
        work = f"OpenGL, {DRAWS:,} draws with a loose {kind}: record"
        yield Result(work, ours[0], "moderngl", theirs[0], "ms", 2)
