"""The cost of a draw, with validation on, beside moderngl and wgpu's public API.

Every contender draws the same 5,000 triangles, each with its own place and colour, and the pictures are
compared. Recording runs from the upload of that data to the end of the pass; a frame adds the submit and the
wait.
"""

from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

import pearl
from benchmarks.harness import Result, medians
from pearl.api import (
    BindGroupLayout,
    BufferUsage,
    Glsl,
    GpuDevice,
    GpuFormat,
    RenderPass,
    RenderPipeline,
    TextureUsage,
    UniformType,
    VertexFormat,
)
from pearl.api.arguments import aligned
from pearl.toolkit.ring import UniformRing

DRAWS = 5_000
SIDE = 256
ROUNDS = 21

_random = np.random.default_rng(0)
# For each draw: x, y and two spare floats, then a colour. Places are whole pixels, so every driver fills
# alike.
DATA = np.hstack(
    [_random.integers(0, SIDE, (DRAWS, 4)) * 2 / SIDE - 1, _random.integers(0, 256, (DRAWS, 4)) / 255]
)
DATA = DATA.astype(np.float32)
CORNERS = np.array([(0.1, 0.1), (3.3, 0.1), (0.1, 3.3)], np.float32) * 2 / SIDE

_VERTEX = """#version 330
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) in vec2 Position;
#ifdef INSTANCED
layout(location = 1) in vec4 Place;
layout(location = 2) in vec4 Color;
#else
layout(std140) uniform Draw { vec4 Place; vec4 Color; };
#endif
layout(location = 0) flat out vec4 tint;
void main() { tint = Color; gl_Position = vec4(Position + Place.xy, 0.5, 1.0); }"""
_FRAGMENT = """#version 330
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) flat in vec4 tint;
layout(location = 0) out vec4 color;
void main() { color = tint; }"""
_WGSL = """
struct Draw { place: vec4f, color: vec4f }
struct Vertex { @builtin(position) position: vec4f, @location(0) @interpolate(flat) tint: vec4f }
@group(0) @binding(0) var<uniform> draw: Draw;
@vertex fn vertex(@location(0) position: vec2f) -> Vertex {
    return Vertex(vec4f((position + draw.place.xy) * vec2f(1, -1), 0.5, 1), draw.color);
}
@fragment fn fragment(in: Vertex) -> @location(0) vec4f { return in.tint; }"""


class Contender(Protocol):
    def record(self) -> None: ...
    def finish(self) -> None: ...
    def picture(self) -> bytes: ...


class PearlDraws:
    """A new slice of the uniform ring for each draw."""

    def __init__(self, device: GpuDevice) -> None:
        self.encoder = device.create_command_encoder()
        usage = TextureUsage.RENDER_ATTACHMENT | TextureUsage.COPY_SRC
        self.target = device.create_texture("target", usage, GpuFormat.RGBA8_UNORM, SIDE, SIDE)
        self.corners = device.create_buffer("corners", BufferUsage.VERTEX, data=CORNERS)
        self.ring = UniformRing(device)
        self.pipeline = device.compile_pipeline(self.describe())

    def describe(self) -> RenderPipeline:
        corners = VertexFormat.of(Position=GpuFormat.RG32_FLOAT)
        layout = BindGroupLayout.of(Draw=UniformType.UNIFORM_BUFFER)
        return RenderPipeline("draws", Glsl(_VERTEX), Glsl(_FRAGMENT), [corners], [layout])

    def record(self) -> None:
        with self.encoder.render_pass("draws", self.target, clear_color=(0, 0, 0, 0)) as drawing:
            drawing.set_pipeline(self.pipeline)
            drawing.set_vertex_buffer(0, self.corners)
            for block in self.ring.write_many(DATA):
                drawing.set_uniform("Draw", block)
                drawing.draw(3)

    def finish(self) -> None:
        self.ring.end_frame()
        self.encoder.submit()
        with self.encoder.create_fence() as fence:
            fence.wait()

    def picture(self) -> bytes:
        return self.encoder.read_texture(self.target).tobytes()


class PearlBundle(PearlDraws):
    """The same draws, recorded once. Each frame uploads their data, aligned as the ring's is, and replays them."""

    def __init__(self, device: GpuDevice) -> None:
        super().__init__(device)
        self.strided = _strided(device.info.limits.min_uniform_offset_alignment)
        self.blocks = device.create_buffer(
            "blocks", BufferUsage.UNIFORM | BufferUsage.COPY_DST, self.strided.nbytes
        )
        self.bundle = device.create_draw_bundle("draws", self.draw)

    def draw(self, drawing: RenderPass) -> None:
        drawing.set_pipeline(self.pipeline)
        drawing.set_vertex_buffer(0, self.corners)
        for block in self.blocks.slice().split(DATA[0].nbytes, self.strided[0].nbytes):
            drawing.set_uniform("Draw", block)
            drawing.draw(3)

    def record(self) -> None:
        self.strided[:, : DATA.shape[1]] = DATA
        self.encoder.write_to_buffer(self.blocks, self.strided)
        with self.encoder.render_pass("draws", self.target, clear_color=(0, 0, 0, 0)) as drawing:
            drawing.execute_bundle(self.bundle)


class PearlIndirect(PearlDraws):
    """One indirect multi-draw, whose records pick each draw's data by their first instance."""

    def __init__(self, device: GpuDevice) -> None:
        super().__init__(device)
        self.records = np.array([(3, 1, 0, draw) for draw in range(DRAWS)], np.uint32)

    def describe(self) -> RenderPipeline:
        corners = VertexFormat.of(Position=GpuFormat.RG32_FLOAT)
        draws = VertexFormat.of(per_instance=True, Place=GpuFormat.RGBA32_FLOAT, Color=GpuFormat.RGBA32_FLOAT)
        shaders = Glsl(_VERTEX), Glsl(_FRAGMENT)
        return RenderPipeline("indirect", *shaders, [corners, draws], defines={"INSTANCED": True})

    def record(self) -> None:
        upload = self.encoder.transient_memory.upload
        with self.encoder.render_pass("indirect", self.target, clear_color=(0, 0, 0, 0)) as drawing:
            drawing.set_pipeline(self.pipeline)
            drawing.set_vertex_buffer(0, self.corners)
            drawing.set_vertex_buffer(1, upload(DATA))
            drawing.draw_indirect(upload(self.records), DRAWS)


class ModernglDraws:
    def __init__(self) -> None:
        import moderngl

        self.context = context = moderngl.create_context(standalone=True, backend="egl")
        self.target = context.simple_framebuffer((SIDE, SIDE))
        program = context.program(_VERTEX, _FRAGMENT)
        self.vertex_array = context.vertex_array(program, context.buffer(CORNERS), "Position")
        self.strided = _strided(context.info["GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT"])
        self.blocks = context.buffer(reserve=self.strided.nbytes, dynamic=True)

    def record(self) -> None:
        with self.context:
            self.strided[:, : DATA.shape[1]] = DATA
            self.blocks.write(self.strided)
            self.target.use()
            self.target.clear()
            blocks, vertex_array, size = self.blocks, self.vertex_array, DATA[0].nbytes
            for offset in range(0, self.strided.nbytes, self.strided[0].nbytes):
                blocks.bind_to_uniform_block(0, offset=offset, size=size)
                vertex_array.render(vertices=3)

    def finish(self) -> None:
        with self.context:
            self.context.finish()

    def picture(self) -> bytes:
        with self.context:
            return bytes(self.target.read(components=4))


class ModernglIndirect(ModernglDraws):
    """The indirect multi-draw with nothing around it: what the driver itself spends inside the call."""

    def __init__(self) -> None:
        super().__init__()
        context = self.context
        program = context.program(_VERTEX.replace("#ifdef INSTANCED", "#if 1"), _FRAGMENT)
        self.data = context.buffer(DATA, dynamic=True)
        sources = [(context.buffer(CORNERS), "2f", "Position"), (self.data, "4f 4f/i", "Place", "Color")]
        self.vertex_array = context.vertex_array(program, sources)
        # moderngl's records have five words, indexed or not.
        self.records = context.buffer(np.array([(3, 1, 0, draw, 0) for draw in range(DRAWS)], np.uint32))

    def record(self) -> None:
        with self.context:
            self.data.write(DATA)
            self.target.use()
            self.target.clear()
            self.vertex_array.render_indirect(self.records, count=DRAWS)


class WgpuDraws:
    def __init__(self, adapter_name: str) -> None:
        import wgpu

        adapters = (
            each for each in wgpu.gpu.enumerate_adapters_sync() if each.info["backend_type"] != "OpenGL"
        )
        adapter = next(each for each in adapters if each.info["device"] == adapter_name)
        self.device = device = adapter.request_device_sync()
        self.target = device.create_texture(
            size=(SIDE, SIDE, 1), format="rgba8unorm", usage="RENDER_ATTACHMENT|COPY_SRC"
        )
        self.view = self.target.create_view()
        self.corners = device.create_buffer_with_data(data=CORNERS, usage="VERTEX")
        self.strided = _strided(device.limits["min-uniform-buffer-offset-alignment"])
        self.blocks = device.create_buffer(size=self.strided.nbytes, usage="UNIFORM|COPY_DST")
        layout = device.create_bind_group_layout(
            entries=[{"binding": 0, "visibility": "VERTEX", "buffer": {"has_dynamic_offset": True}}]
        )
        block = {"buffer": self.blocks, "offset": 0, "size": DATA[0].nbytes}
        self.group = device.create_bind_group(layout=layout, entries=[{"binding": 0, "resource": block}])
        module = device.create_shader_module(code=_WGSL)
        position = {"format": "float32x2", "offset": 0, "shader_location": 0}
        self.pipeline = device.create_render_pipeline(
            layout=device.create_pipeline_layout(bind_group_layouts=[layout]),
            vertex={"module": module, "buffers": [{"array_stride": 8, "attributes": [position]}]},
            fragment={"module": module, "targets": [{"format": "rgba8unorm"}]},
        )

    def record(self) -> None:
        self.strided[:, : DATA.shape[1]] = DATA
        self.device.queue.write_buffer(self.blocks, 0, self.strided)
        self.encoder = self.device.create_command_encoder()
        color = {"view": self.view, "load_op": "clear", "store_op": "store", "clear_value": (0, 0, 0, 0)}
        drawing, group = self.encoder.begin_render_pass(color_attachments=[color]), self.group
        drawing.set_pipeline(self.pipeline)
        drawing.set_vertex_buffer(0, self.corners)
        for offset in range(0, self.strided.nbytes, self.strided[0].nbytes):
            drawing.set_bind_group(0, group, [offset])
            drawing.draw(3)
        drawing.end()

    def finish(self) -> None:
        self.device.queue.submit([self.encoder.finish()])
        self.device.queue.on_submitted_work_done_sync()

    def picture(self) -> bytes:
        layout = {"bytes_per_row": SIDE * 4}
        return bytes(self.device.queue.read_texture({"texture": self.target}, layout, (SIDE, SIDE, 1)))


def _strided(alignment: int) -> NDArray[np.float32]:
    """Room for the blocks, as close together as a device lets them be."""
    return np.zeros((DRAWS, aligned(DATA[0].nbytes, alignment) // DATA.itemsize), np.float32)


def race(*contenders: Contender) -> list[tuple[float, float]]:
    """Each one's milliseconds to record, and for the whole frame."""
    seconds = medians(*(work for each in contenders for work in (each.record, each.finish)), rounds=ROUNDS)
    if len({each.picture() for each in contenders}) != 1:
        raise AssertionError("The contenders drew different pictures.")
    return [
        (record * 1e3, (record + rest) * 1e3)
        for record, rest in zip(seconds[::2], seconds[1::2], strict=True)
    ]


def run() -> Iterator[Result]:
    for backend, title, peer_name, record_target, frame_target in (
        ("vulkan", "Vulkan", "wgpu", 0.5, 1),
        ("opengl", "OpenGL", "moderngl", 1.4, 2),
    ):
        with pearl.create_device(backend, fallback=False, strict=True) as device:
            peers = (
                [WgpuDraws(device.info.name)]
                if backend == "vulkan"
                else [ModernglDraws(), ModernglIndirect()]
            )
            ours = PearlDraws(device), PearlBundle(device), PearlIndirect(device)
            direct, bundle, indirect, theirs, *bare = race(*ours, *peers)
        work = f"{title}, {DRAWS:,} draws"
        yield Result(f"{work}: record", direct[0], peer_name, theirs[0], "ms", record_target)
        yield Result(f"{work}: whole frame", direct[1], peer_name, theirs[1], "ms", frame_target)
        yield Result(f"{work} as a bundle: record", bundle[0], peer_name, theirs[0], "ms", 1)
        yield Result(f"{work} as a bundle: whole frame", bundle[1], peer_name, theirs[1], "ms")
        # A software OpenGL driver runs the vertex shaders inside the call, so there the peer is the bare call.
        peer, peer_record, at_most = (peer_name, bare[0][0], 1.2) if bare else ("one by one", direct[0], 0.1)
        yield Result(f"{work} as one indirect: record", indirect[0], peer, peer_record, "ms", at_most)
        yield Result(f"{work} as one indirect: whole frame", indirect[1], "one by one", direct[1], "ms")
