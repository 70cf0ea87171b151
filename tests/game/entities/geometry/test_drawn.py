"""Each of the fourteen submit methods, and the level's marks, drawn by both paths on both backends."""

import numpy as np
import pytest

from game.camera import Camera
from game.entities.collector import (
    FULL_BRIGHT,
    Hitbox,
    Hitboxes,
    Leash,
    MovingBlock,
    NameTag,
    ParticleGroup,
    ShadowPiece,
    Text,
    pack_light,
    pack_overlay,
)
from game.rendertypes import render_types, sheets
from game.world.block_state import BlockState
from game.world.entity import BlockEntity
from game.world.world import World
from pearl.api import Rect
from tests.support.studio import CUBE, GREY, SOUTH_LIGHT, WHITE_SKIN, at, near, painted, picture

STONE = BlockState.of("stone")
LIT = 255 * SOUTH_LIGHT
RED = 0xFFFF0000


@pytest.fixture
def draw(studio, path_type):
    return lambda script=lambda *_: None, **frame: picture(studio, path_type, script, **frame)


@pytest.fixture
def quads(studio):
    return studio.bakery.bake(STONE).quads()


def test_hitbox(draw):
    hitboxes = Hitboxes([Hitbox((-1, -1, -1), (1, 1, 1), RED)], eye_height=0.5, view=(0.6, -0.8, 0))
    pixels = draw(lambda pose, collector: collector.submit_hitbox(pose, hitboxes))
    assert [at(pixels, *edge) for edge in [(-1, 0), (1, 0), (0, 1), (0, -1)]] == [(255, 0, 0)] * 4
    assert at(pixels, 0.6, -0.3) == (0, 0, 255)
    assert at(pixels, -0.5, 0) == near(GREY)
    assert painted(pixels)[32, :24].sum() in (2, 3)  # A line is 2.5 pixels wide.


def test_a_line_that_passes_behind_the_eye_keeps_its_width(draw):
    hitboxes = Hitboxes([Hitbox((0, -1, -20), (0, -1, 20), RED)], eye_height=0, view=(0, 0, 0))
    pixels = draw(
        lambda pose, collector: collector.submit_hitbox(pose, hitboxes), camera=Camera((0, 0, 8), 180)
    )
    assert set((pixels[36:] == (255, 0, 0)).all(axis=2).sum(axis=1)) <= {2, 3}


def test_shadow(draw):
    def script(pose, collector):
        pose.rotate_x(90)
        collector.submit_shadow(pose, 1.0, [ShadowPiece(-1, 0, -1, 0.5), ShadowPiece(0, 0, -1, 0.25)])

    pixels = draw(script)
    assert (at(pixels, -0.5, 0.5), at(pixels, 0.5, 0.5)) == (near([64] * 3), near([96] * 3))
    assert painted(pixels).sum() == 2 * 16 * 16


@pytest.mark.parametrize("see_through", [True, False])
def test_name_tag_shows_through_a_wall_unless_it_sneaks(draw, see_through):
    def script(pose, collector):
        with pose:
            pose.translate(0, 0, 3)
            pose.scale(4, 4, 1)
            collector.submit_model(CUBE, None, pose, WHITE_SKIN, FULL_BRIGHT, color=RED)
        collector.submit_name_tag(pose, NameTag("HHHHHHHH", 1.0, see_through=see_through))

    rows, columns = np.nonzero(draw(script)[..., 1] > 100)
    if see_through:  # Its top is one block up, and 7 font pixels are 2.8 of these.
        assert (rows.min(), rows.max()) == (16, 18)
        assert columns.mean() == pytest.approx(31.5, abs=1.5)
    else:
        assert not len(rows)


def write_text(text):
    def script(pose, collector):
        pose.scale(1 / 16, -1 / 16, 1 / 16)
        collector.submit_text(pose, text)

    return script


def glyph_mask(font, character, x, y):
    glyph = font.glyph(character)
    left, top, right, bottom = glyph.texels
    mask, y = np.zeros((64, 64), bool), y + int(glyph.top)
    mask[y : y + bottom - top, x : x + right - left] = font.image[top:bottom, left:right, 3] > 0
    return mask


def test_text_with_its_shadow_and_background(draw, studio):
    pixels = draw(write_text(Text("F", 2, 3, 0xFFFC0000, drop_shadow=True, background=0xFF0000FF)))
    letter = glyph_mask(studio.font, "F", 34, 35)
    assert letter.any()
    assert np.array_equal((pixels == (252, 0, 0)).all(axis=2), letter)
    assert np.array_equal((pixels == (63, 0, 0)).all(axis=2), glyph_mask(studio.font, "F", 35, 36) & ~letter)
    assert tuple(pixels[34, 33]) == (0, 0, 255)


def test_text_outline_surrounds_the_letter(draw, studio):
    pixels = draw(write_text(Text("F", outline=RED)))
    around = [glyph_mask(studio.font, "F", 32 + x, 32 + y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    assert np.array_equal((pixels == (255, 0, 0)).all(axis=2), np.any(around, axis=0) & ~around[4])


@pytest.mark.parametrize("yaw", [180, 90, 30])
def test_flame_faces_the_camera(draw, yaw):
    camera = Camera((0, 0, 0), yaw, ortho_height=4, near=-8)
    pixels = draw(lambda pose, collector: collector.submit_flame(pose, 1 / 1.4, 0.4), camera=camera)
    assert at(pixels, 0, 0.7) == (255, 128, 0)
    assert painted(pixels).sum() == 16 * 22  # One sheet, a block wide and 1.4 high.


def test_leash_sags_and_has_two_strands(draw):
    def script(pose, collector):
        pose.scale(1, 4, 1)
        collector.submit_leash(pose, Leash((-1.5, -0.25, 0), (1.5, 0.25, 0)))

    pixels = draw(script)
    assert painted(pixels)[40, 32]  # Half way along, it has risen by a quarter.
    assert not painted(pixels)[32, 32]
    assert np.unique(pixels[painted(pixels)], axis=0).tolist() == [[89, 71, 54], [128, 102, 76]]


def test_model_with_colour_and_hurt_overlay(draw):
    def script(pose, collector):
        collector.submit_model(CUBE, None, pose, WHITE_SKIN, FULL_BRIGHT, color=0xFF00FF00)
        pose.translate(1.25, 0, 0)
        collector.submit_model(CUBE, None, pose, WHITE_SKIN, FULL_BRIGHT, pack_overlay(hurt=True))

    pixels, kept = draw(script), 178 / 255
    assert at(pixels, 0, 0) == near((0, LIT, 0))
    assert at(pixels, 1.25, 0) == near((255 * (1 - kept) + LIT * kept, LIT * kept, LIT * kept))
    assert painted(pixels).sum() == 2 * 16 * 16


def test_model_parts_take_their_own_sprites_from_one_sheet(draw):
    def script(pose, collector):
        collector.submit_model_part(CUBE, pose, sheets.CHEST, FULL_BRIGHT, sprite="minecraft:block/green")
        pose.translate(1.25, 0, 0)
        collector.submit_model_part(CUBE, pose, sheets.CHEST, FULL_BRIGHT, sprite="minecraft:block/white")

    pixels = draw(script)
    assert (at(pixels, 0, 0), at(pixels, 1.25, 0)) == (near((0, LIT, 0)), near([LIT] * 3))


def test_block_is_lit_as_an_entity(draw):
    pixels = draw(lambda pose, collector: collector.submit_block(pose, STONE, FULL_BRIGHT))
    assert at(pixels, 0.5, 0.5) == near([LIT] * 3)
    assert painted(pixels).sum() == 16 * 16


def test_moving_block_is_lit_as_terrain_by_the_light_that_each_face_meets(draw, studio):
    encoder, lightmap = studio.system.encoder, studio.textures.lightmap
    encoder.clear_color_texture(lightmap, (1, 0, 0, 1), Rect(3, 5, 1, 1))
    lights = [FULL_BRIGHT] * 3 + [pack_light(block=3, sky=5)] + [FULL_BRIGHT] * 2
    pixels = draw(
        lambda pose, collector: collector.submit_moving_block(pose, MovingBlock(STONE, FULL_BRIGHT, lights))
    )
    encoder.clear_color_texture(lightmap, (1, 1, 1, 1))
    assert at(pixels, 0.5, 0.5) == near((0.8 * 255, 0, 0))


def test_block_model_is_tinted(draw, quads):
    pixels = draw(
        lambda pose, collector: collector.submit_block_model(
            pose, sheets.SOLID_BLOCK, quads, FULL_BRIGHT, tint=RED
        )
    )
    assert at(pixels, 0.5, 0.5) == near((LIT, 0, 0))


@pytest.mark.parametrize(
    "sheet", [sheets.CUTOUT_BLOCK, sheets.TRANSLUCENT_CULL_BLOCK, sheets.TRANSLUCENT_ITEM], ids=str
)
def test_item_glint_adds_its_square(draw, quads, sheet):
    def script(pose, collector):
        collector.submit_item(pose, sheet, quads, FULL_BRIGHT, tints=(RED,), foil=True)
        pose.translate(-1.5, 0, 0)
        collector.submit_item(pose, sheet, quads, FULL_BRIGHT, tints=(RED,))

    pixels = draw(script)
    assert (at(pixels, 0.5, 0.5), at(pixels, -1, 0.5)) == (near((LIT, 0, 128 * 128 / 255)), near((LIT, 0, 0)))


def test_custom_geometry(draw):
    def write(pose, consumer):
        for x, y in (0, 0), (1, 0), (1, 1), (0, 1):
            consumer.add_vertex(*pose.transform_position(x, y, 0)).set_color(0, 1, 1).set_light(FULL_BRIGHT)

    pixels = draw(lambda pose, collector: collector.submit_custom_geometry(pose, render_types.LEASH, write))
    assert at(pixels, 0.5, 0.5) == (0, 255, 255)
    assert painted(pixels).sum() == 16 * 16


def test_particle_group(draw):
    group = ParticleGroup(
        render_types.OPAQUE_PARTICLE,
        ["minecraft:block/white", "minecraft:block/green"],
        sprite_indices=np.array([0, 1]),
        positions=np.array([(-1, 0, -8), (1, 1, -8)], np.float32),
        sizes=np.array([0.25, 0.5], np.float32),
        colors=np.array([RED, 0xFFFFFFFF], np.uint32),
        lights=np.full(2, FULL_BRIGHT, np.uint32),
    )
    for pixels in (
        draw(lambda pose, collector: collector.submit_particle_group(group)),
        draw(particles=[group]),
    ):
        assert (at(pixels, -1, 0), at(pixels, 1, 1)) == ((255, 0, 0), (0, 255, 0))
        assert painted(pixels).sum() == 8 * 8 + 16 * 16


def test_things_with_nothing_to_show_draw_nothing(draw):
    def script(pose, collector):
        collector.submit_text(pose, Text(" "))
        collector.submit_block(pose, BlockState.of("air"), FULL_BRIGHT)
        collector.submit_moving_block(pose, MovingBlock(BlockState.of("air"), FULL_BRIGHT))
        collector.submit_shadow(pose, 0.5, [])
        collector.submit_flame(pose, 0.0, 0.0)

    assert not painted(draw(script, hovered=(0, 0, 0), breaking={(0, 0, 0): 9})).any()


def world_of(block):
    return World.from_array(np.zeros((1, 1, 1), int), [block])


def test_hovered_block_is_outlined(draw):
    pixels = draw(world=world_of("stone"), hovered=(0, 0, 0))
    rows, columns = np.nonzero(painted(pixels))
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (15, 32, 31, 48)
    assert at(pixels, 0.5, 0.5) == near(GREY)


def test_cracks_multiply_what_is_under_them(draw):
    pixels = draw(world=world_of("stone"), breaking={(0, 0, 0): 9})
    assert at(pixels, 0.5, 0.5) == near([2 * 128 * 64 / 255] * 3)
    assert painted(pixels).sum() == 16 * 16


def test_cracks_follow_a_block_entitys_model(draw):
    frame = {"world": world_of("chest[facing=south]"), "block_entities": [BlockEntity("chest", (0, 0, 0))]}
    whole, cracked = draw(**frame), draw(**frame, breaking={(0, 0, 0): 9})
    assert at(cracked, 0.3, 0.3) == near(np.multiply(at(whole, 0.3, 0.3), 2 * 64 / 255))
    assert at(cracked, 0.5, 0.95) == near(GREY)  # A chest is 14 pixels high.


def test_chunk_borders_have_a_line_every_two_blocks(draw):
    pixels = draw(chunk_borders=True, camera=Camera((8, 8, 8), 180, ortho_height=8, far=12))
    assert [tuple(pixels[36, x]) for x in (16, 32, 48)] == [(255, 255, 0)] * 3
    assert [tuple(pixels[y, 36]) for y in (16, 32, 48)] == [(255, 255, 0)] * 3
    assert tuple(pixels[40, 40]) == near(GREY)


def test_an_end_portals_stars_lie_deep_behind_it(studio, path_type):
    world = World(min_y=0, height=16)
    world.fill(np.zeros((6, 1, 6), int), ["end_portal"], (-3, 0, -3))
    portals = [world.get_block_entity(x, 0, z) for x in range(-3, 3) for z in range(-3, 3)]

    def stars(height):
        camera = Camera((0, 0.75 + height, 0), pitch=90, fov=2 * np.degrees(np.arctan(2 / height)))
        return picture(studio, path_type, lambda *_: None, camera=camera, world=world, block_entities=portals)

    # Both views frame the same square of the surface, so anything painted on it would look alike.
    close, far = stars(2), stars(6)
    assert min(close.max(), far.max()) > 60
    assert (abs(close - far).max(axis=2) > 10).mean() > 0.03
