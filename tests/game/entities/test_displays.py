import math

import numpy as np
import pytest

import game
from game.camera import Camera
from game.entities.collector import TextMode, pack_light
from game.entities.objects.maps import map_pixels
from game.world.formats.entity_upgrade import upgrade_entity
from tests.support.packs import flat, folder_pack, unihex_font
from tests.support.saves import chunk, section, write_nbt, write_region
from tests.support.submissions import OVERHEAD, dispatcher_for, submit_entities, submit_mob

QUARTER_ABOUT_Y = [0, math.sqrt(0.5), 0, math.sqrt(0.5)]
STONE = {"Name": "stone"}


@pytest.fixture(scope="module")
def dispatcher():
    return dispatcher_for()


@pytest.fixture(scope="module", params=["opengl", "vulkan"])
def renderer(request):
    with game.Renderer(request.param, no_fallback=True) as renderer:
        yield renderer


@pytest.mark.parametrize(
    ("transformation", "expected"),
    [
        # East is doubled, then turned to north, then moved.
        ({"scale": [2, 3, 4], "left_rotation": QUARTER_ABOUT_Y, "translation": [0, 1, 0]}, (0, 1, -2)),
        ({"scale": [2, 3, 4], "right_rotation": QUARTER_ABOUT_Y}, (0, 0, -4)),
        ({"left_rotation": {"angle": math.pi / 2, "axis": [0, 0, 5]}}, (0, 1, 0)),
        ([2, 0, 0, 5, 1, 1, 0, 6, 0, 0, 1, 7, 0, 0, 0, 1], (7, 7, 7)),
        ({"left_rotation": [0, 0, 0, 0], "scale": "large"}, (1, 0, 0)),
    ],
)
def test_a_transformation_turns_scales_turns_and_moves(dispatcher, transformation, expected):
    (call,) = submit_mob(dispatcher, "block_display", block_state=STONE, transformation=transformation)
    assert call.pose.transform_position(1, 0, 0) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("billboard", "yaw", "pitch"),
    [("fixed", 10, 20), ("vertical", 250, 20), ("horizontal", 10, -40), ("center", 250, -40)],
)
def test_a_billboard_takes_angles_from_the_camera(dispatcher, billboard, yaw, pitch):
    camera = Camera((0, 0, 0), 70, 40, ortho_height=10, near=-10)
    display = game.Entity(
        "block_display", (0, 0, 0), (10, 20), {"block_state": STONE, "billboard": billboard}
    )
    (call,) = submit_entities(dispatcher, [display], camera=camera)
    assert call.pose.transform_position(0, 0, 1) == pytest.approx(
        Camera((0, 0, 0), yaw, pitch).forward, abs=1e-6
    )


def test_brightness_and_the_colour_of_the_glow(dispatcher):
    data = {"brightness": {"block": 3, "sky": 99}, "Glowing": 1, "glow_color_override": 0x00FF00}
    (call,) = submit_mob(dispatcher, "item_display", item="apple", **data)
    assert (call.light, call.outline_color) == (pack_light(3, 15), 0xFF00FF00)


def test_a_display_that_reaches_into_view_from_outside_is_drawn(dispatcher):
    camera = Camera((0, 0, 0), 0)
    for shift, count in (0, 0), (40, 1):
        data = {"block_state": STONE, "transformation": {"translation": [0, 0, shift]}}
        assert (
            len(
                submit_entities(
                    dispatcher, [game.Entity("block_display", (0, 0, -30), data=data)], camera=camera
                )
            )
            == count
        )


def test_text_is_wrapped_aligned_and_stands_on_its_plate(dispatcher):
    data = {
        "text": "AAA AA\nA",
        "line_width": 30,
        "alignment": "right",
        "text_opacity": -128,
        "see_through": 1,
    }
    plate, *lines = (
        call.text for call in submit_mob(dispatcher, "text_display", background=-0xFF0100, **data)
    )
    assert [(line.text, line.x, line.y) for line in lines] == [
        ("AAA", -8, -29),
        ("AA", -2, -19),
        ("A", 4, -9),
    ]
    assert (plate.x, plate.y, plate.plate, plate.background) == (-8, -29, (-1, -1, 18, 29), 0xFF00FF00)
    assert {(line.color, line.mode) for line in lines} == {(0x80FFFFFF, TextMode.SEE_THROUGH)}


def test_a_saved_display_has_its_text_and_item_in_todays_form():
    (text,) = upgrade_entity(
        game.Entity("text_display", (0, 0, 0), data={"text": '{"text":"Hi","bold":true}'}), 3700
    )
    (item,) = upgrade_entity(
        game.Entity("item_display", (0, 0, 0), data={"item": {"id": "grass", "Count": 1}}), 3465
    )
    assert (text.data["text"], text.data["text"].styles[0].bold) == ("Hi", True)
    assert item.data["item"] == {"id": "minecraft:short_grass", "count": 1}


def test_arrays_in_data_may_be_replaced_and_changed_in_place(dispatcher):
    placing = {"translation": [1, 0, 0]}
    display = game.Entity("block_display", (0, 0, 0), data={"block_state": STONE, "transformation": placing})

    def east():
        return submit_entities(dispatcher, [display])[0].pose.translation[0]

    assert east() == 1
    for step in 2, 3:
        placing["translation"] = np.array([step, 0.0, 0.0])
        assert east() == step
    placing["translation"] += 1
    assert east() == 4
    (state,) = dispatcher.extract_entities(game.World(), [display], OVERHEAD, 0)
    assert dispatcher.extract_entities(game.World(), [display], OVERHEAD, 1) == [state]


def seen_from_the_south(renderer, world, features):
    """What is within half a block of (8.5, 8.5, 8), at 64 pixels to the block."""
    camera = (8.5, 8.5, 8 + 0.5 / math.tan(math.radians(5)), 180, 0)
    return np.asarray(
        renderer.render(world, size=(64, 64), camera=camera, fov=10, features=features, time=6000)
    )[..., :3]


@pytest.mark.parametrize("features", ["submit", "buffer-source"])
def test_styled_text_and_glyphs_of_another_page_are_drawn(tmp_path, features):
    world = game.World.from_array(np.zeros((16, 16, 4), int), ["black_concrete"])
    text = [{"text": "仓", "color": "#ff0000"}, {"text": "仓", "color": "#00ff00"}]
    data = {
        "text": text,
        "background": 0,
        "transformation": {"scale": [1.25] * 3},
        "brightness": {"sky": 15, "block": 15},
    }
    world.add_entity(game.Entity("text_display", (8.5, 8.5, 8), data=data))
    with game.Renderer(pack=[folder_pack(tmp_path, unihex_font({0x4ED3: "FF" * 32}))]) as renderer:
        pixels = seen_from_the_south(renderer, world, features)
    for channel, left in (
        (0, 16),
        (1, 34),
    ):  # Each is 8 font pixels square, and 9 apart. A font pixel is 2 here.
        rows, columns = np.nonzero(pixels[..., channel] > 200)
        assert (rows.min(), rows.max(), columns.min(), columns.max()) == (14, 29, left, left + 15)


@pytest.mark.parametrize("features", ["submit", "buffer-source"])
@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("item_display", {"item": "red_concrete"}),
        ("item_display", {"item": "redstone", "transformation": {"scale": [2] * 3}}),
        (
            "text_display",
            {
                "text": {"text": "#", "color": "red"},
                "background": 0,
                "transformation": {"scale": [4] * 3, "translation": [0, -0.5, 0]},
            },
        ),
    ],
)
def test_what_is_behind_a_text_displays_background_shows_through_it(renderer, features, kind, data):
    world = game.World.from_array(np.zeros((16, 16, 4), int), ["black_concrete"])
    pane = {"text": " ", "transformation": {"scale": [20] * 3, "translation": [0, -2, 0]}}
    world.add_entity(game.Entity("text_display", (8.5, 8.5, 8), data=pane))
    world.add_entity(game.Entity(kind, (8.5, 8.5, 6), data=data))
    veiled = seen_from_the_south(renderer, world, features)[..., 0]
    world.remove_entity(world.entities()[0])
    bare = seen_from_the_south(renderer, world, features)[..., 0]
    assert bare.max() > 80
    assert veiled == pytest.approx(bare * (1 - 0x40 / 255), abs=2)


def test_absent_items_and_glyphs_are_listed_and_warned_of(renderer, caplog):
    world = game.World.from_array(np.zeros((2, 1, 2), int), ["stone"])
    world.add_entity(game.Entity("item", (1, 1, 1), data={"Item": "mod:wand", "CustomName": "é仓"}))
    for _ in range(2):
        renderer.render(world, size=(32, 32), camera=(1, 1.5, 4, 180, 0))
        assert (renderer.stats.missing_items, renderer.stats.missing_glyphs) == (["mod:wand"], ["仓"])
    world.remove_entity(*world.entities())
    renderer.render(world, size=(32, 32))
    assert (renderer.stats.missing_items, renderer.stats.missing_glyphs) == ([], [])
    assert "items: mod:wand. No font has 仓 (U+4ED3)." in caplog.text


RED, BLUE, GREEN = 4 * 4 + 2, 12 * 4 + 2, 7 * 4 + 2


def test_a_maps_colours_are_bases_in_four_shades():
    numbers = bytes([0, 3, 8 * 4, 8 * 4 + 1, 8 * 4 + 2, 8 * 4 + 3, 61 * 4 + 2, 255]).ljust(128 * 128, b"\0")
    snow = [[level] * 3 + [255] for level in (180, 220, 255, 135)]
    assert map_pixels(numbers)[0, :8].tolist() == [[0] * 4, [0] * 4, *snow, [0x7F, 0xA7, 0x96, 255], [0] * 4]


def saved_world(folder, file, colors, **more):
    write_region(folder / "region/r.0.0.mca", {(0, 0): chunk(0, 0, [section(0, {(0, 0, 0): "stone"})])})
    write_nbt(folder / "level.dat", {"Data": {"DataVersion": 4189}})
    write_nbt(folder / file, {"data": {"colors": colors, **more}})
    return game.open_source(folder)


@pytest.mark.parametrize(
    ("features", "file", "item", "turns"),
    [
        ("submit", "data/map_7.dat", {"tag": {"map": 7}}, 0),
        ("buffer-source", "data/minecraft/maps/7.dat", {"components": {"minecraft:map_id": 7}}, 5),
    ],
)
def test_a_framed_map_shows_its_picture_upright_and_turns_clockwise(
    renderer, tmp_path, features, file, item, turns
):
    colors = np.array([[RED, BLUE], [GREEN, GREEN]], np.uint8).repeat(64, 0).repeat(64, 1)
    world = saved_world(tmp_path, file, colors.tobytes())
    data = {"Facing": 3, "ItemRotation": turns, "Item": {"id": "filled_map", **item}}
    world.add_entity(game.Entity("glow_item_frame", (8.5, 8.5, 8.03), data=data))
    corners = seen_from_the_south(renderer, world, features)[::63, ::63]
    assert np.array_equal(corners.argmax(axis=2), np.rot90([[0, 2], [1, 1]], -turns))


def test_banners_frames_and_targets_are_marked_where_they_lie(tmp_path):
    banners = [{"Pos": {"X": 1040, "Y": 0, "Z": -20}, "Color": "red"}, {"pos": np.array([0, 0, 0], np.int32)}]
    frames = [{"pos": np.array([1000, 0, 0], np.int32), "rotation": 0}]
    place = {"xCenter": 1000, "zCenter": 0, "scale": 1}
    world = saved_world(
        tmp_path / "world", "data/map_0.dat", bytes(128 * 128), banners=banners, frames=frames, **place
    )
    kinds = ("red_banner", "frame", "woodland_mansion")
    icons = {
        f"textures/map/decorations/{kind}.png": flat((n, 0, 0, 255), 8) for n, kind in enumerate(kinds, 1)
    }
    dispatcher = dispatcher_for(folder_pack(tmp_path / "pack", icons))
    item = {"id": "filled_map", "tag": {"map": 0, "Decorations": [{"type": 8, "x": 900.0, "z": 100.0}]}}
    _, call = submit_entities(dispatcher, [game.Entity("item_frame", (0, 0, 0), data={"Item": item})], world)
    expected = np.zeros((128, 128))
    expected[50:58, 80:88], expected[60:68, 60:68], expected[110:118, 10:18] = 1, 2, 3
    assert np.array_equal(
        dispatcher.resources.bakery.packs.pictures[call.render_type.setup.texture.id][..., 0], expected
    )


def test_a_damaged_map_shows_as_an_item_with_one_warning(tmp_path, caplog):
    world = saved_world(tmp_path, "data/map_0.dat", b"short")
    stacks = ({"id": "filled_map", "tag": {"map": number}} for number in (0, 0, 1))
    frames = [game.Entity("item_frame", (0, 0, 0), data={"Item": stack}) for stack in stacks]
    assert [call.kind for call in submit_entities(dispatcher_for(), frames, world)] == [
        "block_model",
        "item",
    ] * 3
    (warning,) = caplog.messages
    assert "map_0.dat is skipped" in warning
    assert "it has 5 colours" in warning
