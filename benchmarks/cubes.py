"""5,000 moving cubes in Pearl, with validation on, and in pygfx: as separate draws, and instanced.

A frame moves every cube, gives each a model matrix, draws, and reads the pixels back. The last pictures must
agree. pygfx is a scene graph, and so does more for each object than Pearl's user, who writes the loop.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import pearl
from benchmarks.harness import TURNS, Result
from benchmarks.peers import HERE, environment, measure
from benchmarks.peers import cube_field as field
from pearl.api import Glsl, GpuFormat, PrimitiveTopology, RenderPass, RenderPipeline, VertexFormat
from pearl.toolkit import (
    BufferBuilder,
    DefaultVertexFormat,
    Projection,
    RenderSystem,
    RenderTarget,
    perspective,
)

BACKENDS = "Vulkan", "OpenGL"
MOST_PIXELS_THAT_DIFFER = 0.01

_VERTEX = """#version 410
layout(std140) uniform Projection { mat4 ProjMat; };
layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;
#ifdef INSTANCED
layout(location = 2) in vec4 X;
layout(location = 3) in vec4 Y;
layout(location = 4) in vec4 Z;
layout(location = 5) in vec4 W;
#define Model mat4(X, Y, Z, W)
#else
layout(std140) uniform Cube { mat4 Model; };
#endif
layout(location = 0) out vec4 tint;
void main() { tint = Color; gl_Position = ProjMat * (Model * vec4(Position, 1.0)); }"""
_FRAGMENT = """#version 410
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;
void main() { color = tint; }"""

_CUBE = (
    RenderPipeline.builder()
    .with_vertex_shader(Glsl(_VERTEX))
    .with_fragment_shader(Glsl(_FRAGMENT))
    .with_uniform("Projection")
    .with_vertex_bindings(DefaultVertexFormat.POSITION_COLOR)
    .with_topology(PrimitiveTopology.QUADS)
    .with_depth_stencil()
    .build_snippet()
)
_COLUMNS = VertexFormat.of(per_instance=True, **dict.fromkeys("XYZW", GpuFormat.RGBA32_FLOAT))


class Separate:
    """One draw for each cube, with its matrix in a slice of the uniform ring."""

    pipeline = RenderPipeline.builder(_CUBE).with_uniform("Cube").build("separate")

    def __init__(self, system: RenderSystem) -> None:
        builder = BufferBuilder(DefaultVertexFormat.POSITION_COLOR)
        builder.add_vertices(Position=field.CORNERS, Color=field.COLORS)
        self.system = system
        self.cube = system.upload_mesh("cube", builder.build())
        self.target = RenderTarget(system.device, "cubes", *field.SIZE)
        self.matrices = np.tile(np.eye(4, dtype=np.float32), (field.COUNT, 1, 1))
        system.projection = Projection(
            perspective(field.FOV, field.SIZE[0] / field.SIZE[1], field.NEAR, field.FAR)
        )

    def frame(self, places: NDArray[np.float32]) -> NDArray[np.uint8]:
        self.matrices[:, 3, :3] = places
        with self.target.render_pass("cubes", clear_color=(0, 0, 0, 0), clear_depth=0) as render_pass:
            render_pass.set_pipeline(self.system.get_compiled_pipeline(self.pipeline))
            self.system.bind_default_uniforms(render_pass)
            self.draw(render_pass)
        self.system.end_frame()
        return self.target.read_pixels()

    def draw(self, render_pass: RenderPass) -> None:
        for block in self.system.uniforms.write_many(self.matrices):
            render_pass.set_uniform("Cube", block)
            self.cube.draw(render_pass)


class Instanced(Separate):
    """One draw, with the matrices as instance data."""

    pipeline = (
        RenderPipeline.builder(_CUBE)
        .with_vertex_bindings(DefaultVertexFormat.POSITION_COLOR, _COLUMNS)
        .with_define("INSTANCED")
        .build("instanced")
    )

    def draw(self, render_pass: RenderPass) -> None:
        render_pass.set_vertex_buffer(1, self.system.encoder.transient_memory.upload(self.matrices))
        self.cube.draw(render_pass, field.COUNT)


def _pygfx(way: str) -> tuple[float, NDArray[np.uint8]]:
    """The seconds of a frame, and the last picture."""
    python = environment("pygfx", "pygfx==0.17.*")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "picture.npy")
        return float(measure(python, HERE / "pygfx_cubes.py", way, out).output), np.load(out)


def _turn(way: str, cubes: type[Separate]) -> list[float]:
    """The seconds of a frame in pygfx, and then on each backend."""
    theirs, their_picture = _pygfx(way)
    seconds = [theirs]
    for backend in BACKENDS:
        with pearl.create_device(backend.lower(), fallback=False) as device, RenderSystem(device) as system:
            ours, picture = field.time_frames(cubes(system).frame)
        differs = np.abs(picture.astype(int) - their_picture).max(axis=2) > 2
        if differs.mean() > MOST_PIXELS_THAT_DIFFER:
            raise AssertionError(f"{differs.mean():.1%} of the pixels differ from pygfx's.")
        seconds.append(ours)
    return seconds


def run() -> Iterator[Result]:
    for way, cubes in ("separate", Separate), ("instanced", Instanced):
        theirs, *ours = np.median([_turn(way, cubes) for _ in range(TURNS)], axis=0) * 1e3
        for backend, milliseconds in zip(BACKENDS, ours, strict=True):
            yield Result(f"{backend}, {field.COUNT:,} cubes, {way}", milliseconds, "pygfx", theirs, "ms")
