from dataclasses import replace

import pytest

from game.buffersource.render_buffers import FIXED_BUFFERS
from game.rendertypes import render_types, sheets
from game.rendertypes.buffer_source import BufferSource
from game.rendertypes.render_type import RenderSetup, RenderType
from game.rendertypes.render_types import LINES
from pearl.api import PrimitiveTopology

ZOMBIE = render_types.entity_cutout_no_cull("minecraft:entity/zombie/zombie")
BAT = render_types.entity_cutout_no_cull("minecraft:entity/bat")


def source_and_uploads(**options):
    uploads = []
    source = BufferSource(FIXED_BUFFERS, **options)
    return source.begin(lambda render_type, mesh: uploads.append((render_type, mesh.vertex_count))), uploads


def write(source, *types):
    for render_type in types:
        source.get_buffer(render_type).reserve(4)


def test_there_are_seventeen_distinct_fixed_buffers_and_one_fallback():
    source, _ = source_and_uploads()
    assert len({source.get_buffer(each) for each in FIXED_BUFFERS}) == 17
    assert source.get_buffer(ZOMBIE) is source.get_buffer(LINES) is source.get_buffer(sheets.TRANSLUCENT_ITEM)


def test_types_that_differ_only_in_texture_are_distinct():
    source, uploads = source_and_uploads()
    write(source, ZOMBIE, render_types.entity_cutout_no_cull("minecraft:entity/zombie/zombie"), BAT)
    assert uploads == [(ZOMBIE, 8)]
    assert sheets.BANNER != sheets.SHIELD


def test_asking_for_a_fixed_type_ends_the_fallback():
    source, uploads = source_and_uploads()
    write(source, ZOMBIE, sheets.CHEST, ZOMBIE)
    source.end_batch()
    assert uploads == [(ZOMBIE, 4), (ZOMBIE, 4), (sheets.CHEST, 4)]


def test_with_a_separate_last_state_it_does_not():
    source, uploads = source_and_uploads(separate_fallback_state=True)
    write(source, ZOMBIE, sheets.CHEST, ZOMBIE, sheets.CHEST, BAT)
    source.end_batch()
    assert uploads == [(ZOMBIE, 8), (BAT, 4), (sheets.CHEST, 8)]


def test_ending_one_type_leaves_the_others():
    source, uploads = source_and_uploads()
    write(source, sheets.CHEST, sheets.BED, ZOMBIE)
    source.end_batch(BAT)
    source.end_batch(sheets.SIGN)
    assert uploads == []
    source.end_batch(sheets.CHEST)
    assert (uploads, source.last_state) == ([(sheets.CHEST, 4)], ZOMBIE)
    source.end_batch(ZOMBIE)
    assert (uploads[1:], source.last_state) == ([(ZOMBIE, 4)], None)


def test_ending_all_takes_the_fallback_and_then_the_fixed_buffers_in_their_order():
    source, uploads = source_and_uploads()
    write(source, *reversed(FIXED_BUFFERS), ZOMBIE)
    source.end_batch()
    assert [render_type for render_type, _ in uploads] == [ZOMBIE, *FIXED_BUFFERS]
    assert not source.started


def test_an_empty_batch_is_not_uploaded():
    source, uploads = source_and_uploads()
    source.get_buffer(ZOMBIE)
    source.end_batch()
    assert uploads == []


@pytest.mark.parametrize(("topology", "counts"), [("QUADS", [8]), ("TRIANGLE_STRIP", [4, 4])])
def test_strips_are_not_joined(topology, counts):
    pipeline = replace(render_types.LEASH.setup.pipeline, topology=PrimitiveTopology[topology])
    source, uploads = source_and_uploads()
    write(source, *[RenderType("rope", RenderSetup(pipeline))] * 2)
    source.end_batch()
    assert [count for _, count in uploads] == counts


def test_begin_drops_what_a_failed_frame_left():
    source, uploads = source_and_uploads()
    write(source, sheets.CHEST, ZOMBIE)
    source.begin(lambda *batch: uploads.append(batch[1].vertex_count))
    write(source, sheets.CHEST, ZOMBIE)
    source.end_batch()
    assert uploads == [4, 4]
