"""Framing, light and what is left out."""

import json

import numpy as np
import pytest

import game
from game.cli.app import run
from game.pictures.options import parse_options
from game.world.selection import Selection
from tests.support.pictures import flat_blocks, pixels, write_pack, write_schem

RED, BLUE = (200, 40, 20), (0, 0, 250)


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    faces = {side: {"texture": "#all"} for side in ("up", "north", "south", "east", "west")}
    files = flat_blocks(red=(*RED, 255), blue=(*BLUE, 255))
    for name, corner in ("cube", [16, 16, 16]), ("mast", [32, 32, 16]):
        element = {"from": [0, 0, 0], "to": corner, "shade": False, "faces": faces}
        model = {"ambientocclusion": False, "textures": {"all": "test:block/red"}, "elements": [element]}
        files[f"test/models/block/{name}.json"] = model
        files[f"test/blockstates/{name}.json"] = {"variants": {"": {"model": f"test:block/{name}"}}}
    return write_pack(tmp_path_factory.mktemp("flat"), files)


@pytest.fixture(scope="module")
def renderer(backend, pack):
    with game.Renderer(backend, no_fallback=True, pack=pack) as renderer:
        yield renderer


def slab(width, depth):
    """Red, with a blue block in the north-east corner."""
    world = game.World.from_array(np.zeros((width, 1, depth), int), ["test:red"])
    world.set_block(width - 1, 0, 0, "test:blue")
    return world


def gaps(picture):
    """The clear pixels at the top, the bottom, the left and the right."""
    drawn = pixels(picture)[..., 3] > 0
    rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    return rows[0], picture.height - 1 - rows[-1], columns[0], picture.width - 1 - columns[-1]


def test_a_plan_has_north_up_and_its_size_from_the_scale(renderer):
    picture = pixels(renderer.render(slab(5, 3), pitch=90, scale=4, margin=0))
    expected = np.full((12, 20, 3), RED)
    expected[:4, 16:] = BLUE
    assert np.array_equal(picture, expected)


def test_a_scale_holds_in_a_given_size_and_through_an_orbit(renderer):
    assert gaps(renderer.render(slab(5, 3), pitch=90, scale=4, size=(40, 20), transparent=True)) == (
        4,
        4,
        10,
        10,
    )
    frames = renderer.render_frames(slab(5, 3), pitch=90, scale=4, margin=0, orbit=4, transparent=True)
    assert [gaps(frame) for frame in frames] == [(4, 4, 0, 0), (0, 0, 4, 4)] * 2


def test_the_margin_is_a_share_of_the_picture(renderer):
    options = {"pitch": 90, "margin": 10, "transparent": True}
    assert gaps(renderer.render(slab(4, 4), size=(50, 50), **options)) == (5, 5, 5, 5)
    assert gaps(renderer.render(slab(4, 4), scale=10, **options)) == (5, 5, 5, 5)
    assert min(gaps(renderer.render(slab(4, 4), size=(50, 50), fov=40, margin=30, transparent=True))) >= 15


def test_pitch_tilts_a_view_from_within(renderer):
    tilted = renderer.render(slab(4, 4), size=(16, 16), camera=(2, 4, 2, 0, 0), pitch=60)
    assert tilted.tobytes() == renderer.render(slab(4, 4), size=(16, 16), camera=(2, 4, 2, 0, 60)).tobytes()


@pytest.mark.parametrize("view", [{"pitch": 90}, {"camera": (0.5, 4, 0.5, 0, 90)}])
def test_the_background_replaces_the_sky(renderer, view):
    picture = pixels(renderer.render(slab(1, 1), size=(32, 16), background="#102030", **view))
    assert (picture[:, :4] == (16, 32, 48)).all()
    assert tuple(picture[8, 16]) == BLUE


def standing(*things):
    world = game.World.from_array([[[0]]], ["stone"])
    for thing in things:
        if isinstance(thing, game.Entity):
            world.add_entity(thing)
        else:
            world.set_block(0, 1, 0, thing)
    return world


@pytest.mark.parametrize(
    "thing",
    [
        "red_banner",
        "dragon_head[rotation=6]",
        "copper_golem_statue",
        "test:mast",
        game.Entity("enderman", (0.5, 1, 0.5)),
        game.Entity("spider", (0.5, 1, 0.5)),
        game.Entity("pig", (0.5, 1, 0.5), data={"CustomName": "A pig with a very long name"}),
    ],
    ids=lambda thing: getattr(thing, "id", thing),
)
def test_the_framing_fits_what_stands_out_of_its_block(renderer, thing):
    """Square on, the box around a shape is no looser than the shape. A skin may have clear texels at its edge."""
    picture = renderer.render(standing(thing), scale=20, yaw=180, pitch=0, margin=10, transparent=True)
    across, down = (side / 10 for side in picture.size)
    assert gaps(picture) == pytest.approx((down, down, across, across), abs=2)


def test_a_beam_and_a_stray_do_not_shrink_the_picture(renderer):
    world = standing("beacon", game.Entity("pig", (0.5, 25, 0.5)))
    world.add_block_entity(game.BlockEntity("beacon", (0, 1, 0), {"Levels": 1}))
    assert renderer.render(world, scale=10, yaw=0, pitch=0, margin=0).size == (10, 20)


def test_a_framed_structure_is_legible_under_its_roof(renderer):
    world = game.World.from_array(np.zeros((41, 3, 41), int), ["stone"])
    world.fill(np.zeros((1, 1, 40), int), ["air"], (20, 1, 1))
    world.set_block(20, 1, 1, "test:cube")

    def far_wall(**options):
        return pixels(renderer.render(world, scale=1, yaw=180, pitch=0, margin=0, **options))[1, 20, 0]

    assert far_wall() == far_wall(lighting="even", time=18000) > 0.6 * RED[0]
    assert far_wall(lighting="game") == far_wall(time=18000) < 0.15 * RED[0]


def test_hide_and_only_give_the_picture_of_what_is_left(renderer):
    def picture(world, **options):
        return renderer.render(world, size=(24, 24), lighting="game", **options).tobytes()

    world = slab(3, 3)
    world.add_entity(game.Entity("pig", (1.5, 1, 1.5)))
    assert picture(world, no_entities=True) == picture(slab(3, 3)) != picture(world)
    world.fill(np.zeros((3, 1, 3), int), ["oak_planks"], (0, 3, 0))
    assert picture(world, hide="*_planks, minecraft:pig") == picture(slab(3, 3))
    assert picture(world, only=["test:*", "pig"], hide=["PIG"]) == picture(slab(3, 3))


@pytest.mark.parametrize(
    ("hide", "left"),
    [
        ("water", ["air", "oak_fence", "short_grass"]),
        ("oak_fence", ["water", "water", "short_grass"]),
        ("grass", ["water", "oak_fence", "air"]),
    ],
)
def test_water_is_hidden_apart_from_the_block_that_holds_it(hide, left):
    whole = game.World.from_array([[[0, 1, 2]]], ["water", "oak_fence[waterlogged=true]", "short_grass"])
    world = whole.selected(Selection([hide]))
    assert [world.get_block(0, 0, z).path for z in range(3)] == left
    assert (world.get_block(0, 0, 1).get("waterlogged") == "true") == (hide == "grass")


def test_the_flags_repeat_and_a_misspelled_id_is_named(tmp_path, capsys):
    write_schem(file := tmp_path / "row.schem", ["minecraft:stone", "minecraft:dirt", "minecraft:sand"])
    flags = [
        "--backend=null",
        "--size=8x8",
        "--hide=dirt,stome",
        "--hide=sand",
        f"--stats={tmp_path}/stats.json",
    ]
    assert run(["render", str(file), "-o", str(tmp_path / "out.png"), *flags]) == 0
    assert json.loads((tmp_path / "stats.json").read_text())["triangles"] == 6
    assert "No block or entity here is stome." in capsys.readouterr().err


def test_a_players_eyes_are_above_the_feet_that_the_game_copies():
    copied = parse_options(
        {"player": "/execute in minecraft:the_nether run tp @s 1.50 64.00 -2.25 -450.30 12.00\n"}
    )
    assert copied["camera"] == pytest.approx((1.5, 65.62, -2.25, -450.3, 12))
    assert copied["dimension"] == "minecraft:the_nether"
    assert parse_options({"player": "1.5 / 64 / -2.25, -450.3 / 12"})["camera"] == copied["camera"]


@pytest.mark.parametrize(
    "color", ["teal", "#008080", "008080", "0, 128,128", "rgb(0,128,128)", (0, 128, 128)]
)
def test_a_colour_has_many_spellings(color):
    assert parse_options({"background": color})["background"] == (0, 128 / 255, 128 / 255)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"background": "#00808080"}, "an opaque colour"),
        ({"background": "red", "transparent": True}, "either background or transparent"),
        ({"camera": (0,) * 5, "player": (0,) * 5}, "either camera or player"),
        ({"hide": "oak_log[axis=y]"}, "no properties"),
        ({"margin": 50}, "from 0 to 49 percent"),
        ({"scale": 4096}, "Ask for a smaller scale"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(game.InputError, match=message):
        game.render(slab(30, 1), backend="null", **options)


def test_from_straight_below_a_picture_is_square_too(renderer):
    assert renderer.render(slab(5, 3), pitch=-90, scale=4, margin=0).size == (20, 12)
