"""Buffers: what they start with, writes, copies, mapping and transient memory."""

import numpy as np
import pytest
from numpy.typing import NDArray

from pearl.api import BufferUsage, GpuFormat, IndexType
from pearl.conformance import Harness, expect
from pearl.conformance.drawing import (
    PAINT_FORMAT,
    PATCHES,
    RED,
    cover,
    noise,
    paint_pipeline,
    picture,
    tint,
    tint_pipeline,
    triangles,
)
from pearl.conformance.harness import READ_BY_GPU

MAPPED = READ_BY_GPU | BufferUsage.MAP_WRITE


def random_bytes(size: int, seed: int = 0) -> NDArray[np.uint8]:
    return noise(GpuFormat.R8_UINT, size, seed=seed).ravel()


@pytest.mark.parametrize("mapped", [False, True], ids=["plain", "mapped"])
@pytest.mark.parametrize("size", [4, 1000, 1 << 20])
def test_a_new_buffer_is_zeroed(gpu: Harness, size: int, mapped: bool) -> None:
    gpu.buffer(np.full(size, 255, np.uint8)).close()
    for _ in range(3):
        gpu.encoder.submit()  # Its memory is now free to be handed out again.
    expect(gpu.encoder.read_buffer(gpu.buffer(size, MAPPED) if mapped else gpu.buffer(size)), 0)


@pytest.mark.parametrize("mapped", [False, True], ids=["plain", "mapped"])
@pytest.mark.parametrize("size", [1, 6, 256, 70_001])
def test_a_buffer_starts_with_its_data(gpu: Harness, size: int, mapped: bool) -> None:
    data = random_bytes(size)
    expect(gpu.encoder.read_buffer(gpu.buffer(data, MAPPED) if mapped else gpu.buffer(data)), data)


def test_short_data_is_followed_by_zeros(gpu: Harness) -> None:
    buffer = gpu.own(gpu.device.create_buffer("short", BufferUsage.COPY_SRC, 16, data=b"\1\2\3\4\5"))
    expect(gpu.encoder.read_buffer(buffer), [1, 2, 3, 4, 5] + [0] * 11)


@pytest.mark.parametrize(("offset", "size"), [(0, 4), (4, 12), (260, 512), (1000, 27), (0, 1027)])
def test_a_write_changes_its_range_alone(gpu: Harness, offset: int, size: int) -> None:
    contents, data = random_bytes(1027), random_bytes(size, seed=1)
    buffer = gpu.buffer(contents)
    gpu.encoder.write_to_buffer(buffer.slice(offset), data)
    contents[offset : offset + size] = data
    expect(gpu.encoder.read_buffer(buffer), contents)


def test_a_write_takes_its_data_at_the_call(gpu: Harness) -> None:
    buffer, data = gpu.buffer(64), random_bytes(64)
    gpu.encoder.write_to_buffer(buffer, data)
    data[:] = 0
    expect(gpu.encoder.read_buffer(buffer), random_bytes(64))


@pytest.mark.parametrize(("start", "to", "size"), [(0, 0, 512), (4, 260, 12), (508, 0, 4), (100, 36, 400)])
def test_a_copy_changes_its_range_alone(gpu: Harness, start: int, to: int, size: int) -> None:
    data, contents = random_bytes(512), random_bytes(512, seed=1)
    destination = gpu.buffer(contents)
    gpu.encoder.copy_to_buffer(gpu.buffer(data).slice(start, size), destination.slice(to))
    contents[to : to + size] = data[start : start + size]
    expect(gpu.encoder.read_buffer(destination), contents)


@pytest.mark.parametrize(("offset", "size"), [(4, 8), (256, 256), (500, 12)])
def test_a_slice_reads_back(gpu: Harness, offset: int, size: int) -> None:
    data = random_bytes(512)
    expect(gpu.encoder.read_buffer(gpu.buffer(data).slice(offset, size)), data[offset : offset + size])


def test_mapping_to_read_waits_for_the_copy(gpu: Harness) -> None:
    data, readback = random_bytes(256), gpu.buffer(256, BufferUsage.MAP_READ | BufferUsage.COPY_DST)
    gpu.encoder.copy_to_buffer(gpu.buffer(data), readback)
    with readback.map(8, 100) as view:
        expect(view.data, data[8:108])


@pytest.mark.parametrize("flush", ["write", "flush", "close"])
@pytest.mark.parametrize(("offset", "size"), [(0, 64), (5, 2), (61, 3)])
def test_mapped_bytes_arrive_once_flushed(gpu: Harness, offset: int, size: int, flush: str) -> None:
    contents, data = random_bytes(128), random_bytes(size, seed=1)
    buffer, copy = gpu.buffer(contents, MAPPED), gpu.buffer(128)
    view = gpu.own(buffer.map(32, 64))
    if flush == "write":
        view.write(offset, data)
    else:
        view.data[offset : offset + size] = data
        view.flush(offset, size) if flush == "flush" else view.close()
    gpu.encoder.copy_to_buffer(buffer, copy)
    contents[32 + offset :][:size] = data
    expect(gpu.encoder.read_buffer(copy), contents)


@pytest.mark.stage("geometry")
def test_a_mapping_stays_open_while_a_pass_draws_from_it(gpu: Harness) -> None:
    target, size = gpu.target(), 6 * PAINT_FORMAT.stride
    view = gpu.own(gpu.buffer(3 * size, MAPPED).map())
    with gpu.encoder.render_pass("mapped", target) as render_pass:
        render_pass.set_pipeline(paint_pipeline(gpu))
        render_pass.set_vertex_buffer(0, view.slice)
        for index, patch in enumerate(PATCHES):
            view.write(index * size, triangles(patch))
            render_pass.draw(6, first_vertex=6 * index)
    gpu.expect(target, picture(*PATCHES))


@pytest.mark.stage("bindings")
def test_a_mapped_range_is_rewritten_once_the_gpu_is_done_with_it(gpu: Harness) -> None:
    view, pipeline = gpu.own(gpu.buffer(16, MAPPED).map()), tint_pipeline(gpu)
    targets = {color: gpu.target() for _, color in PATCHES}
    for color, target in targets.items():
        view.write(0, tint(color))
        cover(gpu, target, pipeline, Tint=view.slice)
        gpu.own(gpu.encoder.create_fence()).wait()
    for color, target in targets.items():
        gpu.expect(target, color)


@pytest.mark.stage("geometry")
def test_transient_vertices_and_indices_are_made_inside_a_pass(gpu: Harness) -> None:
    target, memory = gpu.target(), gpu.encoder.transient_memory
    with gpu.encoder.render_pass("transient", target) as render_pass:
        render_pass.set_pipeline(paint_pipeline(gpu))
        for patch in PATCHES:
            render_pass.set_vertex_buffer(0, memory.upload(triangles(patch), 4))
            render_pass.set_index_buffer(memory.upload(np.arange(6, dtype=np.uint16), 4), IndexType.SHORT)
            render_pass.draw_indexed(6)
    gpu.expect(target, picture(*PATCHES))


@pytest.mark.stage("bindings")
def test_transient_memory_is_filled_in_place(gpu: Harness) -> None:
    target = gpu.target()
    with gpu.encoder.transient_memory.allocate(16) as view:
        view.data.view(np.float32)[:] = tint(RED)
    cover(gpu, target, tint_pipeline(gpu), Tint=view.slice)
    gpu.expect(target, RED)


@pytest.mark.parametrize("size", [64, 700_000, 3 << 20])
def test_transient_memory_lasts_until_its_frame_is_done(gpu: Harness, size: int) -> None:
    frames = 6
    results = gpu.buffer(frames * 2 * 4)
    for number in range(frames * 2):
        upload = gpu.encoder.transient_memory.upload(np.full(size // 4, number + 1, np.uint32))
        gpu.encoder.copy_to_buffer(upload.slice(size - 4), results.slice(4 * number))
        if number % 2:
            gpu.encoder.submit()
    expect(gpu.encoder.read_buffer(results).view(np.uint32), np.arange(frames * 2) + 1)
