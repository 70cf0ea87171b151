import logging

import numpy as np
import pytest

import game
from game.assets.atlas import TextureAtlas
from game.pictures import tiles
from tests.support.pictures import flat_blocks, lopsided_world, pixels, write_pack, write_schem

RED = (200, 40, 20)


@pytest.fixture(scope="module")
def renderer(backend, tmp_path_factory):
    files = flat_blocks(red=(*RED, 255), blue=(0, 0, 250, 255), veil=(*RED, 128))
    with game.Renderer(
        backend, no_fallback=True, pack=write_pack(tmp_path_factory.mktemp("flat"), files)
    ) as renderer:
        yield renderer


def one_block(name):
    return game.World.from_array([[[0]]], [name])


def test_north_is_up_and_east_is_right_when_looking_down_to_the_north(renderer):
    world = one_block("test:red")
    world.set_block(1, 0, -1, "test:blue")
    picture = pixels(renderer.render(world, size=(8, 8), camera=(1, 2, 0, 180, 90), fov=90))
    assert (picture[4:, :4] == RED).all()
    assert (picture[:4, 4:] == (0, 0, 250)).all()


def test_a_structure_is_framed_from_the_south_east_and_yaw_turns_it(renderer):
    world = one_block("test:red")
    world.set_block(3, 0, 3, "test:blue")

    def blue_is_lower(**options):
        picture = pixels(renderer.render(world, size=(40, 40), **options))
        red, blue = (np.argwhere((picture == color).all(axis=2))[:, 0].mean() for color in (RED, (0, 0, 250)))
        return blue > red

    assert blue_is_lower()
    assert not blue_is_lower(yaw=-45)


@pytest.mark.parametrize(("block", "alpha"), [("test:red", 255), ("test:veil", 128)])
def test_a_clear_background_leaves_edges_their_colour(renderer, block, alpha):
    picture = pixels(renderer.render(one_block(block), size=(32, 32), transparent=True, supersample=4))
    assert picture[0, 0, 3] == 0
    assert picture[..., 3].max() == alpha
    rim = picture[(picture[..., 3] > 40) & (picture[..., 3] < alpha)]
    assert len(rim) > 10
    assert np.abs(rim[:, :3] - RED).max() <= 6


def test_supersampling_is_the_mean_of_a_larger_picture(renderer):
    world = lopsided_world()
    large = pixels(renderer.render(world, size=(90, 60))).reshape(20, 3, 30, 3, 3).mean(axis=(1, 3))
    assert np.abs(pixels(renderer.render(world, size=(30, 20), supersample=3)) - large).max() <= 1


@pytest.mark.parametrize("camera", [None, (5, 3, 4, 135, 10)])
def test_tiles_join_into_the_same_picture(renderer, monkeypatch, camera):
    world = lopsided_world()
    whole = pixels(renderer.render(world, size=(150, 101), camera=camera))
    monkeypatch.setattr(tiles, "TILE_SIDE", 64)
    tiled = pixels(renderer.render(world, size=(150, 101), camera=camera))
    assert (np.abs(tiled - whole).max(axis=2) > 6).mean() < 0.005


def test_a_picture_may_be_wider_than_any_texture(renderer):
    width = renderer.device.info.limits.max_texture_size + 3
    picture = pixels(renderer.render(one_block("test:red"), size=(width, 16)))
    assert np.flatnonzero((picture == RED).all(axis=2).any(axis=0)).mean() == pytest.approx(width / 2, abs=1)


def test_an_orbit_is_an_animation_of_even_turns(renderer):
    world = lopsided_world()
    animation = renderer.render(world, size=(40, 30), orbit=4)
    assert animation.n_frames == 4
    animation.seek(2)
    half_turn = pixels(renderer.render(world, size=(40, 30), yaw=315))
    assert (np.abs(pixels(animation) - half_turn).max(axis=2) > 2).mean() < 0.02


def test_a_picture_does_not_depend_on_those_before_it(renderer, backend):
    renderer.render(one_block("oak_leaves"), size=(20, 10), time=18000, transparency="oit", post="blur")
    fresh = game.render(lopsided_world(), size=(60, 40), backend=backend)
    assert renderer.render(lopsided_world(), size=(60, 40)).tobytes() == fresh.tobytes()


def test_an_edit_shows_in_the_next_picture(renderer):
    world = one_block("test:red")
    renderer.render(world, size=(16, 16))
    world.set_block(0, 0, 0, "test:blue")
    assert (pixels(renderer.render(world, size=(16, 16))) == (0, 0, 250)).all(axis=2).any()


def test_the_figures_of_tiles_are_not_those_of_an_empty_corner(renderer, monkeypatch):
    monkeypatch.setattr(tiles, "TILE_SIDE", 32)
    renderer.render(one_block("red"), size=(640, 32))
    assert (renderer.stats.sections_drawn, renderer.stats.triangles) == (1, 6)


def test_a_crop_is_meshed_once_unless_its_world_can_be_edited(renderer, tmp_path):
    def level_of(source, crop=(0, 0, 0, 0, 0, 0), **options):
        renderer.render(source, size=(16, 16), crop=crop, **options)
        return renderer._level

    write_schem(file := tmp_path / "row.schem", ["minecraft:stone"] * 2)
    assert level_of(file) is level_of(file, yaw=45)
    assert level_of(file) is not level_of(file, crop=(1, 0, 0, 1, 0, 0))
    level_of(world := one_block("red"))
    world.set_block(0, 0, 0, "air")
    level_of(world)
    assert renderer.stats.triangles == 0


def test_crop_draws_only_its_box(renderer):
    world = one_block("test:red")
    world.set_block(0, 5, 0, "test:blue")
    cropped = renderer.render(world, size=(16, 16), crop=(3, 2, 3, -3, -2, -3))
    assert cropped.tobytes() == renderer.render(one_block("test:red"), size=(16, 16)).tobytes()


def test_what_has_no_model_is_summed_up_in_one_warning(caplog):
    world = one_block("mod:widget")
    for _ in range(2):
        world.add_entity(game.Entity("mod:ghost", (0.5, 1, 0.5)))
    with game.Renderer("null") as renderer, caplog.at_level(logging.WARNING):
        renderer.render(world, size=(8, 8))
    (warning,) = caplog.messages
    assert "mod:widget" in warning
    assert "2 mod:ghost" in warning
    assert (renderer.stats.missing_models, renderer.stats.triangles) == (["mod:widget"], 6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "12"}, "size must be WxH"),
        ({"size": (0, 5)}, "size must be WxH"),
        ({"size": (60000, 60000)}, "at most"),
        ({"camera": "1,2,3"}, "X,Y,Z,YAW,PITCH"),
        ({"camera": "nan,2,3,4,5"}, "X,Y,Z,YAW,PITCH"),
        ({"crop": (0, 0, 0, 1, 1, 1.5)}, "six whole numbers"),
        ({"features": "fast"}, "submit or buffer-source"),
        ({"distance": 1000}, "from 1 to 64"),
        ({"transparent": "no"}, "true or false"),
        ({"supersampel": 2}, "Did you mean supersample"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(game.InputError, match=message):
        game.render(game.World(), **options)


def test_every_public_name_can_be_imported():
    assert [getattr(game, name).__name__ for name in game.__all__] == game.__all__


@pytest.mark.parametrize("view", [{}, {"camera": (0.5, 3, -3, 0, 30)}], ids=["framed", "in fog"])
@pytest.mark.parametrize(
    "options", [{}, {"filtering": "rgss"}, {"sun_shadows": True}, {"transparency": "oit"}, {"post": "invert"}]
)
def test_a_second_picture_compiles_no_pipeline(renderer, view, options):
    world, pipelines = game.World.from_array([[[0, 1, 2]]], ["stone", "water", "chest"]), []
    for _ in range(2):
        renderer.render(world, size=(16, 16), **view, **options)
        pipelines.append(renderer.packs.system.pipelines.pipelines)
    assert pipelines[0] == pipelines[1]


def test_a_picture_after_one_that_was_interrupted_has_its_textures(renderer, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    world, view = one_block("test:red"), {"size": (4, 4), "camera": (0.5, 1.5, 0.5, 0, 90)}
    with monkeypatch.context() as patch:
        patch.setattr(TextureAtlas, "_paint", interrupt)
        with pytest.raises(KeyboardInterrupt):
            renderer.render(world, **view)
    assert (pixels(renderer.render(world, **view)) == RED).all()
