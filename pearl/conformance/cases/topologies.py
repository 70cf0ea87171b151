"""How vertices join: every topology, primitive restart and wireframe."""

import numpy as np
import pytest
from numpy.typing import ArrayLike

from pearl.api import GpuTexture, IndexType, PolygonMode, PrimitiveTopology, Rect
from pearl.conformance import Harness
from pearl.conformance.drawing import (
    BLUE,
    GREEN,
    HIGH,
    LOW,
    MIDDLE,
    PAINT_FORMAT,
    PAINT_FRAGMENT,
    PAINT_VERTEX,
    PATCHES,
    RED,
    WHOLE,
    Records,
    centres,
    corners,
    paint,
    paint_pipeline,
    painted,
    picture,
    quads,
    triangles,
    vertices,
)
from pearl.conformance.harness import HEIGHT, WIDTH
from pearl.toolkit.indices import sequential_indices

STRIP_ORDER = [0, 1, 3, 2]

each_index_type = pytest.mark.parametrize("index_type", IndexType, ids=lambda each: each.name)


def indexed(
    gpu: Harness, records: Records, indices: ArrayLike, topology: PrimitiveTopology, index_type: IndexType
) -> GpuTexture:
    target, stored = gpu.target(), np.asarray(indices).astype(index_type.dtype)
    with gpu.encoder.render_pass("indexed", target) as render_pass:
        render_pass.set_pipeline(paint_pipeline(gpu, topology=topology))
        render_pass.set_vertex_buffer(0, gpu.buffer(records))
        render_pass.set_index_buffer(gpu.buffer(stored), index_type)
        render_pass.draw_indexed(len(stored))
    return target


def across(row: int) -> list[tuple[float, float]]:
    """A line along a row's centres. Its ends are off the target, since drivers differ on end texels.

    It runs towards greater x. The other way, a driver that clips it at the edge may leave out the last texel.
    """
    return [(-2, row + 0.5), (WIDTH + 2, row + 0.5)]


def test_points_are_one_texel(gpu: Harness) -> None:
    points = vertices([(0.5, 0.5), (12.5, 1.5), (3.5, 6.5)], [RED, GREEN, BLUE])
    expected = picture((Rect(0, 0, 1, 1), RED), (Rect(12, 1, 1, 1), GREEN), (Rect(3, 6, 1, 1), BLUE))
    gpu.expect(painted(gpu, points, topology=PrimitiveTopology.POINTS), expected)


def test_debug_lines_join_pairs(gpu: Harness) -> None:
    lines = vertices([*across(1), *across(4)], [RED, RED, GREEN, GREEN])
    expected = picture((Rect(0, 1, WIDTH, 1), RED), (Rect(0, 4, WIDTH, 1), GREEN))
    gpu.expect(painted(gpu, lines, topology=PrimitiveTopology.DEBUG_LINES), expected)


def test_a_debug_line_strip_joins_neighbours(gpu: Harness) -> None:
    path = vertices([*across(1), (WIDTH + 2, -2), (3.5, -2), (3.5, HEIGHT + 2)], RED)
    expected = picture((Rect(0, 1, WIDTH, 1), RED), (Rect(3, 0, 1, HEIGHT), RED))
    gpu.expect(painted(gpu, path, topology=PrimitiveTopology.DEBUG_LINE_STRIP), expected)


def test_a_triangle_covers_the_centres_inside_it(gpu: Harness) -> None:
    x, y = np.moveaxis(centres(), 2, 0)
    inside = (x > 1) & (y > 1) & ((x - 1) / 10 + (y - 1) / 5 < 1)
    gpu.expect(painted(gpu, vertices([(1, 1), (11, 1), (1, 6)], RED)), inside[..., np.newaxis] * RED)


def test_left_over_vertices_draw_nothing(gpu: Harness) -> None:
    gpu.expect(painted(gpu, triangles((LOW, RED), (HIGH, BLUE))[:8]), picture((LOW, RED)))


def test_a_triangle_strip_keeps_its_winding(gpu: Harness) -> None:
    strip = vertices([(x, y) for y in (1, 2, 5) for x in (2, 9)], RED)
    gpu.expect(
        painted(gpu, strip, topology=PrimitiveTopology.TRIANGLE_STRIP), picture((Rect(2, 1, 7, 4), RED))
    )


@each_index_type
@pytest.mark.parametrize(
    "topology", [PrimitiveTopology.QUADS, PrimitiveTopology.LINES], ids=lambda each: each.name
)
def test_quads_and_wide_lines_take_the_shared_indices(
    gpu: Harness, topology: PrimitiveTopology, index_type: IndexType
) -> None:
    records = quads(*PATCHES)
    if topology is PrimitiveTopology.LINES:
        records = records.reshape(-1, 4)[:, STRIP_ORDER].ravel()
    gpu.expect(
        indexed(gpu, records, sequential_indices(topology, 12), topology, index_type), picture(*PATCHES)
    )


def test_a_fan_takes_the_shared_indices(gpu: Harness) -> None:
    fan, records = PrimitiveTopology.TRIANGLE_FAN, vertices([(10, 5), *corners(HIGH), corners(HIGH)[0]], RED)
    gpu.expect(indexed(gpu, records, sequential_indices(fan, 6), fan, IndexType.SHORT), picture((HIGH, RED)))


def test_index_65535_is_a_vertex_in_a_list(gpu: Harness) -> None:
    records = np.zeros(65536, PAINT_FORMAT.dtype)
    records[-4:] = quads((MIDDLE, GREEN))
    indices = np.array([0, 1, 3, 3, 1, 2]) + 65532
    target = indexed(gpu, records, indices, PrimitiveTopology.TRIANGLES, IndexType.SHORT)
    gpu.expect(target, picture((MIDDLE, GREEN)))


@each_index_type
def test_the_largest_index_restarts_a_triangle_strip(gpu: Harness, index_type: IndexType) -> None:
    indices = [*STRIP_ORDER, -1, *np.add(STRIP_ORDER, 4), -1, *np.add(STRIP_ORDER, 8)]
    target = indexed(gpu, quads(*PATCHES), indices, PrimitiveTopology.TRIANGLE_STRIP, index_type)
    gpu.expect(target, picture(*PATCHES))


@each_index_type
def test_the_largest_index_restarts_a_line_strip(gpu: Harness, index_type: IndexType) -> None:
    lines = vertices([*across(1), *across(4)], RED)
    target = indexed(gpu, lines, [0, 1, -1, 2, 3], PrimitiveTopology.DEBUG_LINE_STRIP, index_type)
    gpu.expect(target, picture((Rect(0, 1, WIDTH, 1), RED), (Rect(0, 4, WIDTH, 1), RED)))


@pytest.mark.requires("wireframe_fill_mode")
def test_wireframe_draws_edges_and_ends_with_its_pipeline(gpu: Harness) -> None:
    # Two edges follow the centres of row 1 and column 2. The third misses the target.
    target, outline = gpu.target(), vertices([(2.5, 1.5), (60, 1.5), (2.5, 60)], RED)
    with gpu.encoder.render_pass("wireframe", target) as render_pass:
        # Clipping may add edges on the target's border, and the corner's texel belongs to either edge.
        for scissor in Rect(3, 0, WIDTH - 4, HEIGHT - 1), Rect(0, 2, 3, HEIGHT - 3):
            render_pass.enable_scissor(*scissor)
            paint(gpu, render_pass, outline, polygon_mode=PolygonMode.WIREFRAME)
        render_pass.enable_scissor(*HIGH)
        paint(gpu, render_pass, triangles((WHOLE, BLUE)))
    gpu.expect(
        target, picture((Rect(3, 1, WIDTH - 4, 1), RED), (Rect(2, 2, 1, HEIGHT - 3), RED), (HIGH, BLUE))
    )


@pytest.mark.requires("wireframe_fill_mode")
def test_wireframe_is_culled(gpu: Harness) -> None:
    gpu.expect(painted(gpu, triangles((MIDDLE, RED))[::-1], polygon_mode=PolygonMode.WIREFRAME), 0)


@pytest.mark.requires("primitive_id")
def test_the_primitive_id_counts_a_draws_triangles(gpu: Harness) -> None:
    fragment = (
        "layout(location = 0) out vec4 result; void main() { result = vec4(gl_PrimitiveID / 2 + 1) / 255.0; }"
    )
    numbered = [(rect, (number,) * 4) for number, (rect, _) in enumerate(PATCHES, 1)]
    gpu.expect(painted(gpu, triangles(*PATCHES), fragment=fragment), picture(*numbered))


def test_a_point_is_one_texel_whatever_size_the_shader_gives_it(gpu: Harness) -> None:
    target = gpu.target()
    vertex = PAINT_VERTEX.replace("color = Color;", "color = Color; gl_PointSize = 5.0;")
    pipeline = gpu.pipeline(
        vertex, PAINT_FRAGMENT, vertex_bindings=[PAINT_FORMAT], topology=PrimitiveTopology.POINTS
    )
    with gpu.encoder.render_pass("point", target) as render_pass:
        render_pass.set_pipeline(pipeline)
        render_pass.set_vertex_buffer(0, gpu.buffer(vertices([(4.5, 2.5)], RED)))
        render_pass.draw(1)
    gpu.expect(target, picture((Rect(4, 2, 1, 1), RED)))
