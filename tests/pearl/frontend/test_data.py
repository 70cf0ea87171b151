"""Data that has the right number of bytes is stored as it was meant, or refused."""

import array
import struct

import numpy as np
import pytest
from pyglm import glm

import pearl
from pearl.api import BufferUsage, GpuFormat, TextureUsage, ValidationError
from pearl.backends.null import Recorder
from pearl.conformance import Harness
from pearl.conformance.drawing import SAMPLER, cover, cover_pipeline
from pearl.toolkit import Std140Layout, UniformRing

MOVE = glm.translate(glm.vec3(5, 6, 7))
MOVE_IN_GLSL = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1]
RGBA8, HALVES = GpuFormat.RGBA8_UNORM, GpuFormat.RGBA16_FLOAT


@pytest.fixture
def null():
    with pearl.create_device("null") as device, Harness(device, "null") as harness:
        yield harness


def stored(null, data, usage=BufferUsage.VERTEX):
    return null.encoder.read_buffer(null.buffer(data, usage | BufferUsage.COPY_SRC))


def texels(null, data, format=RGBA8, size=(3, 2)):
    return null.encoder.read_texture(null.shaped(format, size=size, data=data))


@pytest.mark.parametrize(
    ("value", "numbers"),
    [
        (MOVE, MOVE_IN_GLSL),
        (glm.array(MOVE, MOVE), MOVE_IN_GLSL * 2),
        (glm.mat2x3(1, 2, 3, 4, 5, 6), [1, 2, 3, 4, 5, 6]),
        (glm.array(glm.vec2(1, 2), glm.vec2(3, 4)), [1, 2, 3, 4]),
        (glm.vec3(1, 2, 3), [1, 2, 3]),
        (MOVE.to_bytes(), MOVE_IN_GLSL),
        (memoryview(np.float32([[1, 3], [2, 4]]).T), [1, 2, 3, 4]),
        (array.array("f", [1, 2]), [1, 2]),
        (np.array([1.5, -2], ">f4"), [1.5, -2]),
        (memoryview(np.array([1.5, -2], ">f4")), [1.5, -2]),
        (np.array([((1, 2), 3)], [("place", ">f4", 2), ("size", "<f4")]), [1, 2, 3]),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_buffer_holds_floats_as_a_shader_reads_them(null, value, numbers):
    assert stored(null, value).view(np.float32).tolist() == numbers


def test_every_way_into_a_buffer_keeps_a_matrix_in_columns(null):
    written, ring = null.buffer(64), null.own(UniformRing(null.device))
    null.encoder.write_to_buffer(written, MOVE)
    for part in (
        written.slice(),
        null.encoder.transient_memory.upload(MOVE),
        ring.write(MOVE),
        *ring.write_many(glm.array(MOVE)),
    ):
        assert part.buffer.shadow[part.offset :][:64].view(np.float32).tolist() == MOVE_IN_GLSL


def test_std140_packs_matrices_in_columns():
    layout = Std140Layout(One="mat4", Small="mat3", Listed="mat4[2]", Wide="mat4")
    packed = layout.pack(MOVE, glm.mat3(*range(9)), [MOVE, MOVE], glm.dmat4(MOVE))
    padded = [0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0]
    assert np.frombuffer(packed, np.float32).tolist() == MOVE_IN_GLSL + padded + MOVE_IN_GLSL * 3


@pytest.mark.parametrize("doubles", [glm.dmat4(), array.array("d", [1]), np.ones(2, ">f8")], ids=type)
def test_doubles_are_refused_however_they_come(null, doubles):
    with pytest.raises(ValidationError, match="float32"):
        stored(null, doubles)


def test_a_record_of_doubles_is_refused_unless_they_ride_beside_its_floats(null):
    for fields in ([("place", float, 3), ("color", "u1", 4)], [("corners", int, 3)]):
        with pytest.raises(ValidationError, match="float32"):
            stored(null, np.zeros(2, fields))
    assert len(stored(null, np.zeros(2, [("place", "f4", 3), ("born", float)]))) == 2 * (12 + 8)


@pytest.mark.parametrize(
    ("fields", "values", "layout", "usage"),
    [
        ([("place", "i2", 2), ("born", "f8")], [(1, 2), 3], "=2hd", BufferUsage.VERTEX),
        ([("home", "f8", 2), ("size", "f2", 2)], [(1, 2), (3, 4)], "=2d2e", BufferUsage.VERTEX),
        ([("centre", "f8", 2), ("zoom", "f8")], [(1, 2), 3], "=3d", BufferUsage.UNIFORM),
        ([("centre", "f8", 2), ("steps", "i4")], [(1, 2), 3], "=2di", BufferUsage.UNIFORM),
    ],
)
def test_doubles_are_kept_beside_other_attributes_and_in_a_block(null, fields, values, layout, usage):
    record = np.array([tuple(values)], fields)
    assert stored(null, record, usage).tobytes() == struct.pack(layout, *np.hstack(values))


def test_big_endian_words_are_numbers_as_indices_and_bytes_as_colours(null):
    words = np.array([0x01020304], ">u4")
    assert stored(null, words, BufferUsage.INDEX).view(np.uint32).tolist() == [0x01020304]
    assert stored(null, words).tolist() == texels(null, words, size=(1, 1)).ravel().tolist() == [1, 2, 3, 4]
    assert texels(null, words, GpuFormat.R32_UINT, (1, 1)).item() == 0x01020304


@pytest.mark.parametrize(
    ("dtype", "format"), [(">f4", GpuFormat.RGBA32_FLOAT), (">f2", HALVES), (">u2", GpuFormat.RGBA16_UINT)]
)
def test_big_endian_texels_keep_their_values(null, dtype, format):
    values = np.arange(24).reshape(2, 3, 4)
    assert np.array_equal(texels(null, values.astype(dtype), format), values)


BYTES = np.arange(24, dtype=np.uint8)


@pytest.mark.parametrize(
    "data",
    [
        BYTES.tobytes(),
        bytearray(BYTES),
        BYTES,
        BYTES.reshape(2, 12),
        BYTES.reshape(6, 4),
        BYTES.reshape(1, 2, 3, 4),
        BYTES.view(np.int8),
        BYTES.view(np.uint32).reshape(2, 3),
        BYTES.view(">u4"),
        BYTES.view([(channel, "u1") for channel in "rgba"]).reshape(2, 3),
        np.asfortranarray(BYTES.reshape(2, 3, 4)),
    ],
    ids=lambda each: f"{getattr(each, 'dtype', 'bytes')}{getattr(each, 'shape', '')}",
)
def test_each_honest_spelling_of_texels_gives_the_same_texture(null, data):
    assert texels(null, data).ravel().tolist() == list(range(24))


def test_raw_bytes_fit_any_format(null):
    raw = struct.pack("<24e", *range(24))
    for data in raw, np.frombuffer(raw, np.uint8).reshape(2, 3, 8):
        assert texels(null, data, HALVES).ravel().tolist() == list(range(24))


@pytest.mark.parametrize(
    ("data", "format", "words"),
    [
        (np.ones((2, 3), np.float32), RGBA8, "float32.*holds uint8"),
        (np.ones((2, 3, 4), np.float32), RGBA8, "float32.*holds uint8"),
        (array.array("f", [1] * 6), RGBA8, "float32.*holds uint8"),
        (np.ones((2, 3, 4), np.uint16), HALVES, "uint16.*holds float16"),
        (np.ones((2, 3, 2), np.float32), HALVES, "float32.*holds float16"),
        (np.ones((2, 3), np.float32), GpuFormat.R32_UINT, "float32.*holds uint32"),
        (np.ones((2, 3), np.int32), GpuFormat.R32_FLOAT, "int32.*holds float32"),
        (np.ones((3, 2, 4), np.uint8), RGBA8, "2 rows of 3"),
        (np.ones((3, 2), np.uint32), RGBA8, "2 rows of 3"),
        (np.ones((3, 2), np.float32), GpuFormat.R32_FLOAT, "2 rows of 3"),
        (np.ones((3, 8), np.uint8), RGBA8, "2 rows of 3"),
        (np.ones((4, 2, 3), np.uint8), RGBA8, "row, column, channel"),
    ],
)
def test_texels_that_would_be_garbage_are_refused(null, data, format, words):
    with pytest.raises(ValidationError, match=words):
        texels(null, data, format)
    with pytest.raises(ValidationError, match=words):
        null.encoder.write_to_texture(null.shaped(format, size=(3, 2)), data)


def test_a_list_of_levels_is_taken_as_it_is_and_an_empty_level_is_named_once(null, caplog):
    first = np.ones((4, 4, 4), np.uint8)
    texture = null.shaped(usage=TextureUsage.TEXTURE_BINDING, size=(4, 4), mip_levels=3, data=[first])
    assert "generate_mipmaps" not in [call.name for call in Recorder.of(null.device).calls]
    pipeline = cover_pipeline(null, "texture(Image, vec2(0))", "uniform sampler2D Image;", {"Image": SAMPLER})
    for mipmaps, warnings in (False, 0), (True, 1), (True, 1):
        cover(null, null.target(), pipeline, Image=(texture, null.sampler(mipmaps=mipmaps)))
        assert caplog.text.count("level 1 was never filled") == warnings


def test_a_list_of_faces_is_not_taken_for_levels(null):
    faces, cube = [np.zeros((2, 2, 4), np.uint8)] * 6, TextureUsage.CUBEMAP_COMPATIBLE
    with pytest.raises(ValidationError, match=r"numpy\.stack"):
        null.device.create_texture("sky", cube, RGBA8, 2, 2, data=faces)
