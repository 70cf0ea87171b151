"""The nine draw entry points, instancing, and the built-in indices that shaders see."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pytest
from numpy.typing import ArrayLike

from pearl.api import (
    ColorTargetState,
    GpuBufferSlice,
    GpuFormat,
    IndexedDraw,
    IndexType,
    PrimitiveTopology,
    RenderPass,
    VertexFormat,
)
from pearl.conformance import Harness
from pearl.conformance.drawing import (
    BLOCK,
    PAINT_FRAGMENT,
    PATCHES,
    TO_CLIP,
    WHITE,
    paint_pipeline,
    picture,
    quads,
    tint,
    triangles,
)
from pearl.conformance.harness import HEIGHT, WIDTH
from pearl.toolkit.indices import QUAD_CORNERS

# Vertex v of instance i is a point at column v and row i. It shows both built-in indices, and an attribute
# of each rate, which is 100 + v and 200 + i.
PROBE_VERTEX = f"""{TO_CLIP}
layout(location = 0) in int OfVertex;
layout(location = 1) in int OfInstance;
layout(location = 0) flat out ivec4 color;
void main() {{
    gl_Position = to_clip(vec2(OfVertex - 100, OfInstance - 200) + 0.5, 0.5);
    color = ivec4(gl_VertexIndex, gl_InstanceIndex, OfVertex, OfInstance);
}}
"""
PROBE_FORMATS = (
    VertexFormat.of(OfVertex=GpuFormat.R32_SINT),
    VertexFormat.of(OfInstance=GpuFormat.R32_SINT, per_instance=True),
)
INDICES = (3, 0, 4, 1, 5, 2, 8, 6)

requires = pytest.mark.requires
first_instance = requires("non_zero_first_instance")
each_index_type = pytest.mark.parametrize("index_type", IndexType, ids=lambda each: each.name)


@contextmanager
def probe(
    gpu: Harness, *expected: tuple[ArrayLike, ArrayLike], index_type: IndexType = IndexType.SHORT
) -> Iterator[RenderPass]:
    """A pass that is ready to draw points, and must draw just these groups of (vertices, instances)."""
    target = gpu.target(GpuFormat.RGBA32_SINT)
    pipeline = gpu.pipeline(
        PROBE_VERTEX,
        PAINT_FRAGMENT.replace("vec4", "ivec4"),
        vertex_bindings=PROBE_FORMATS,
        color_targets=[ColorTargetState(target.format)],
        topology=PrimitiveTopology.POINTS,
    )
    # Every binding is a slice, so that each draw must add its own offsets to the slice's.
    indices = gpu.buffer(np.array([9, 9, *INDICES], index_type.dtype)).slice(2 * index_type.size)
    with gpu.encoder.render_pass("probe", target) as render_pass:
        render_pass.set_pipeline(pipeline)
        render_pass.set_vertex_buffer(0, gpu.buffer(np.arange(99, 100 + WIDTH, dtype=np.int32)).slice(4))
        render_pass.set_vertex_buffer(1, gpu.buffer(np.arange(198, 200 + HEIGHT, dtype=np.int32)).slice(8))
        render_pass.set_index_buffer(indices, index_type)
        yield render_pass
    texels = np.zeros((HEIGHT, WIDTH, 4))
    for group in expected:
        vertex, instance = np.meshgrid(*group)
        texels[instance, vertex] = np.dstack([vertex, instance, 100 + vertex, 200 + instance])
    gpu.expect(target, texels)


def commands(gpu: Harness, *records: tuple[int, ...], offset: int = 0) -> GpuBufferSlice:
    """Indirect records, `offset` bytes into a buffer."""
    return gpu.buffer(b"\1" * offset + np.array(records, np.int32).tobytes()).slice(offset)


def picked(count: int, first: int, base: int) -> list[int]:
    """The vertices of an indexed draw."""
    return [index + base for index in INDICES[first : first + count]]


DRAWS = pytest.mark.parametrize(
    "draw",
    [
        (5, 1, 0, 0),
        (4, 1, 9, 0),
        (3, 4, 2, 0),
        pytest.param((2, 1, 0, 5), marks=first_instance),
        pytest.param((3, 2, 6, 3), marks=first_instance),
    ],
    ids=str,
)
INDEXED_DRAWS = pytest.mark.parametrize(
    "draw",
    [
        (3, 1, 0, 0, 0),
        (3, 1, 3, 0, 0),
        (4, 1, 1, 6, 0),
        (2, 3, 6, -5, 0),
        pytest.param((3, 2, 2, 4, 5), marks=first_instance),
    ],
    ids=str,
)


@DRAWS
def test_draw(gpu: Harness, draw: tuple[int, int, int, int]) -> None:
    count, instances, first, start = draw
    with probe(gpu, (range(first, first + count), range(start, start + instances))) as render_pass:
        render_pass.draw(*draw)


@each_index_type
@INDEXED_DRAWS
def test_draw_indexed(gpu: Harness, draw: tuple[int, int, int, int, int], index_type: IndexType) -> None:
    count, instances, first, base, start = draw
    expected = picked(count, first, base), range(start, start + instances)
    with probe(gpu, expected, index_type=index_type) as render_pass:
        render_pass.draw_indexed(*draw)


@requires("draw_indirect")
@DRAWS
def test_draw_indirect(gpu: Harness, draw: tuple[int, int, int, int]) -> None:
    count, instances, first, start = draw
    with probe(gpu, (range(first, first + count), range(start, start + instances))) as render_pass:
        render_pass.draw_indirect(commands(gpu, draw, offset=4))


@requires("draw_indirect")
@each_index_type
@INDEXED_DRAWS
def test_draw_indexed_indirect(
    gpu: Harness, draw: tuple[int, int, int, int, int], index_type: IndexType
) -> None:
    count, instances, first, base, start = draw
    expected = picked(count, first, base), range(start, start + instances)
    with probe(gpu, expected, index_type=index_type) as render_pass:
        render_pass.draw_indexed_indirect(commands(gpu, draw, offset=4))


@requires("draw_indirect", "multi_draw_indirect")
@pytest.mark.parametrize("offset", [0, 36])
def test_indirect_records_are_16_bytes(gpu: Harness, offset: int) -> None:
    records = commands(gpu, (2, 1, 0, 0), (0, 1, 3, 0), (3, 2, 5, 0), (1, 1, 12, 0), offset=offset)
    with probe(gpu, ([0, 1], [0]), ([5, 6, 7], [0, 1])) as render_pass:
        render_pass.draw_indirect(records, 3)


@requires("draw_indirect", "multi_draw_indirect", "non_zero_first_instance")
@pytest.mark.parametrize("offset", [0, 36])
def test_indexed_indirect_records_are_20_bytes(gpu: Harness, offset: int) -> None:
    draws = (2, 1, 0, 0, 6), (8, 0, 0, 0, 0), (3, 2, 2, 7, 1), (1, 1, 0, 0, 0)
    with probe(gpu, (picked(2, 0, 0), [6]), (picked(3, 2, 7), [1, 2])) as render_pass:
        render_pass.draw_indexed_indirect(commands(gpu, *draws, offset=offset), 3)


@requires("draw_indirect")
def test_indirect_records_come_from_transient_memory(gpu: Harness) -> None:
    with probe(gpu, ([1], [0]), ([4], [0])) as render_pass:
        for first in 1, 4:
            render_pass.draw_indirect(
                gpu.encoder.transient_memory.upload(np.array([1, 1, first, 0], np.int32), 4)
            )


@requires("multi_draw_direct_interleaved")
def test_multi_draw(gpu: Harness) -> None:
    with probe(gpu, ([1, 2, 8, 9, 10], [0])) as render_pass:
        render_pass.multi_draw([(8, 3), (5, 0), (1, 2)])


@requires("multi_draw_direct_separate")
def test_multi_draw_separate(gpu: Harness) -> None:
    with probe(gpu, ([1, 2, 8, 9, 10], [0])) as render_pass:
        render_pass.multi_draw_separate([8, 5, 1], [3, 0, 2])


@requires("multi_draw_direct_interleaved")
@each_index_type
def test_multi_draw_indexed(gpu: Harness, index_type: IndexType) -> None:
    with probe(gpu, (picked(2, 1, 8) + picked(2, 6, -5), [0]), index_type=index_type) as render_pass:
        render_pass.multi_draw_indexed([(1, 2, 8), (0, 0, 0), (6, 2, -5)])


@requires("multi_draw_direct_separate")
@each_index_type
def test_multi_draw_indexed_separate(gpu: Harness, index_type: IndexType) -> None:
    with probe(gpu, (picked(2, 1, 8) + picked(2, 6, -5), [0]), index_type=index_type) as render_pass:
        render_pass.multi_draw_indexed_separate([1, 0, 6], [2, 0, 2], [8, 0, -5])


def test_draw_multiple_indexed(gpu: Harness) -> None:
    with probe(gpu, (picked(2, 1, 8) + picked(2, 6, -5), [0])) as render_pass:
        render_pass.draw_multiple_indexed([IndexedDraw(2, 1, 8), IndexedDraw(0), IndexedDraw(2, 6, -5)])


@pytest.mark.stage("bindings")
def test_draw_multiple_indexed_binds_buffers_and_uniforms_for_each_draw(gpu: Harness) -> None:
    fragment = """layout(std140) uniform Tint { vec4 tint; };
    layout(location = 0) out vec4 result;
    void main() { result = tint; }"""
    target, index_types = gpu.target(), (IndexType.SHORT, IndexType.INT, IndexType.SHORT)
    draws = [
        IndexedDraw(
            6,
            vertex_buffer=gpu.buffer(quads((rect, WHITE))),
            index_buffer=gpu.buffer(np.array(QUAD_CORNERS, index_type.dtype)),
            index_type=index_type,
            uniforms={"Tint": gpu.buffer(tint(color))},
        )
        for (rect, color), index_type in zip(PATCHES, index_types, strict=True)
    ]
    with gpu.encoder.render_pass("several", target) as render_pass:
        render_pass.set_pipeline(paint_pipeline(gpu, fragment, uniforms={"Tint": BLOCK}))
        render_pass.draw_multiple_indexed(draws)
    gpu.expect(target, picture(*PATCHES))


def test_empty_draws_draw_nothing(gpu: Harness) -> None:
    with probe(gpu, ([2], [0])) as render_pass:
        render_pass.draw(0)
        render_pass.draw(3, 0)
        render_pass.draw_indexed(0)
        render_pass.draw_indexed(3, 0)
        render_pass.draw_multiple_indexed([])
        render_pass.draw(1, first_vertex=2)


@first_instance
def test_a_first_instance_and_base_vertex_do_not_linger(gpu: Harness) -> None:
    with probe(gpu, (picked(1, 0, 7), [4]), ([5], [0]), (picked(2, 0, 0), [0, 1])) as render_pass:
        render_pass.draw_indexed(1, 1, 0, 7, 4)
        render_pass.draw(1, first_vertex=5)
        render_pass.draw_indexed(2, 2)


def test_making_resources_between_draws_disturbs_no_binding(gpu: Harness) -> None:
    with probe(gpu, (picked(4, 0, 0), [0])) as render_pass:
        render_pass.draw_indexed(2)
        gpu.buffer(np.full(8, 7, np.uint16))
        gpu.encoder.transient_memory.upload(np.full(8, 7, np.uint16))
        gpu.texture(np.ones((2, 2, 4), np.uint8))
        gpu.target(GpuFormat.D32_FLOAT)
        paint_pipeline(gpu, cull=False)
        render_pass.draw_indexed(2, first_index=2)


def test_indices_beyond_16_bits(gpu: Harness) -> None:
    target, records = gpu.target(), np.concatenate([quads(PATCHES[0]).repeat(20_000), triangles(*PATCHES)])
    with gpu.encoder.render_pass("wide", target) as render_pass:
        render_pass.set_pipeline(paint_pipeline(gpu))
        render_pass.set_vertex_buffer(0, gpu.buffer(records))
        render_pass.set_index_buffer(gpu.buffer(np.arange(80_000, 80_006, dtype=np.uint32)), IndexType.INT)
        render_pass.draw_indexed(6)
        render_pass.set_index_buffer(gpu.buffer(np.arange(12, dtype=np.uint16)), IndexType.SHORT)
        render_pass.draw_indexed(12, base_vertex=80_006)
    gpu.expect(target, picture(*PATCHES))


def test_another_slice_of_the_same_indices_is_bound_between_draws(gpu: Harness) -> None:
    indices = gpu.buffer(np.array(INDICES, np.uint16))
    with probe(gpu, ([INDICES[0], INDICES[4]], [0])) as render_pass:
        for first in (0, 4):
            render_pass.set_index_buffer(indices.slice(first * IndexType.SHORT.size), IndexType.SHORT)
            render_pass.draw_indexed(1)


@requires("draw_indirect")
@pytest.mark.parametrize("skipped", [0, 2], ids=["whole indices", "a slice"])
def test_indirect_and_direct_draws_take_turns_inside_a_debug_group(gpu: Harness, skipped: int) -> None:
    indices = gpu.buffer(np.array([9] * skipped + [*INDICES], np.uint16)).slice(2 * skipped)
    with probe(gpu, (picked(6, 0, 0), [0])) as render_pass, render_pass.debug_group("turns"):
        render_pass.set_index_buffer(indices, IndexType.SHORT)
        for first in 0, 3:
            render_pass.draw_indexed(1, first_index=first)
            render_pass.draw_indexed_indirect(commands(gpu, (1, 1, first + 1, 0, 0)))
            render_pass.draw_indexed_indirect(commands(gpu, (1, 1, first + 2, 0, 0)))


@requires("multi_draw_direct_separate")
def test_multi_draws_follow_a_direct_draw(gpu: Harness) -> None:
    with probe(gpu, ([1, 2, 7, *picked(2, 0, 8)], [0])) as render_pass:
        render_pass.draw(1, first_vertex=7)
        render_pass.multi_draw_separate([1, 2], [1, 1])
        render_pass.multi_draw_indexed_separate([0, 1], [1, 1], [8, 8])


def test_empty_slices_may_be_bound_while_nothing_reads_them(gpu: Harness) -> None:
    nothing = gpu.buffer(4).slice(4)
    with probe(gpu, ([2, 3], [0])) as render_pass:
        render_pass.draw(1, first_vertex=2)
        render_pass.set_index_buffer(nothing, IndexType.INT)
        render_pass.set_vertex_buffer(2, nothing)
        render_pass.draw(1, first_vertex=3)


@requires("draw_indirect")
@pytest.mark.parametrize("strict", [True, False], ids=["strict", "lax"])
def test_indices_and_records_are_copied_out_of_textures(gpu: Harness, strict: bool) -> None:
    """A strict device reads them back to check them, so only a lax one leaves the copies to its backend."""
    gpu = gpu if strict else gpu.another(strict=False)
    indices, record = gpu.buffer(16), gpu.buffer(20)
    for buffer, words in (indices, [1, 7, 9, 2]), (record, [2, 1, 1, 0, 0]):
        texture = gpu.texture(np.array(words, np.uint32).reshape(1, -1, 1), GpuFormat.R32_UINT)
        gpu.encoder.copy_texture_to_buffer(texture, buffer)
    with probe(gpu, ([7, 9], [0])) as render_pass:
        render_pass.set_index_buffer(indices, IndexType.INT)
        render_pass.draw_indexed_indirect(record)
    assert not gpu.device.debug_messages()
