"""The clock, slices, third-person views, cracks and the copied view."""

import shlex
from contextlib import ExitStack, closing
from functools import partial

import numpy as np
import pytest
from PIL import Image

import game
from game.builtin.scenes.scene import Scene
from game.camera import Camera
from game.cli.app import run
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.pictures.options import parse_options
from game.pictures.sources import open_scene
from game.progress import no_progress
from game.terrain.dispatcher import RebuildMode
from game.viewer.clock import Clock
from game.viewer.slicer import Slicer
from game.viewer.start import first_frame
from game.viewer.viewer import Viewer
from game.world.box import Box
from pearl.window import Action, ButtonEvent, Key, MouseButton
from tests.support.pictures import flat_blocks, pixels, write_pack, write_schem
from tests.support.player import SIZE, Player

RED, GREEN, BLUE = (250, 0, 0, 255), (0, 250, 0, 255), (0, 0, 250, 255)
OVERHEAD = Camera((0.5, 5.5, 0.5), pitch=90)
BESIDE_THE_CROSSHAIR = 140, 190


@pytest.fixture
def tower():
    return game.World.from_array([[[0], [1], [2]]], ["test:red", "test:green", "test:blue"])


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "pack", flat_blocks(red=RED, green=GREEN, blue=BLUE))


@pytest.fixture
def play(pack):
    with ExitStack() as opened:

        def play(device, world, frame=None, **settings):
            viewer = Viewer(
                partial(LoadedPacks, device, [pack]), world, frame or Frame(camera=OVERHEAD), **settings
            )
            player = Player(opened.enter_context(closing(viewer)))
            player.picture()
            return player

        yield play


def test_a_structures_clock_stands_still_while_its_animations_go_on(null_device, play, tower):
    player = play(null_device, tower)
    player.wait(1)
    assert (player.viewer.shown.ticks, player.viewer.shown.animation_ticks) == (6000, 6020)
    player.press(Key.P)
    player.wait(1)
    assert player.viewer.shown.ticks == 6020


def test_a_worlds_clock_runs_until_it_is_stopped_and_can_be_set(null_device, play, tower):
    tower.time = 6000
    player, seen = play(null_device, tower), []
    for key in Key.W, Key.P, Key.RIGHT_BRACKET, Key.T, Key.LEFT_BRACKET:
        player.press(key)
        player.wait(0.25)
        seen.append(player.viewer.shown.ticks)
    assert seen == [6005, 6005, 7000, 12000, 11000]
    assert player.viewer.notices.lines == ["Time: 11000 (17:00), stopped"]


def test_the_hour_before_the_first_day_is_its_last():
    clock = Clock(0, 0, runs=False)
    clock.step(-1)
    assert str(clock) == "Time: 23000 (5:00), stopped"


def test_keys_take_layers_off_and_put_them_back(device, play, tower):
    player = play(device, tower)

    def top_after(*keys):
        for key in keys:
            player.press(key)
        return tuple(player.picture()[BESIDE_THE_CROSSHAIR])

    assert top_after(Key.PAGE_DOWN) == GREEN
    assert top_after(Key.PAGE_DOWN, Key.PAGE_DOWN) == RED
    assert top_after(Key.PAGE_UP) == GREEN
    assert top_after(Key.PAGE_UP) == BLUE
    assert player.viewer.stage.level.world is tower
    player.press(Key.PAGE_DOWN)
    player.frame()
    player.viewer.close()
    assert not device.live_resources()


@pytest.mark.extended
def test_an_edit_in_a_slice_outlasts_it_and_a_reload_keeps_it(null_device, play, tower):
    player = play(null_device, tower)
    player.press(Key.PAGE_DOWN)
    player.press(Key.F3, Key.T)
    player.picture()
    assert player.viewer.stage.level.world.get_block(0, 2, 0).path == "air"
    player.click(MouseButton.RIGHT)  # There is a block there, although it is not shown.
    player.click(MouseButton.LEFT)
    player.wait(0.5)
    player.press(Key.HOME)
    player.picture()
    assert [player.viewer.stage.level.world.get_block(0, y, 0).path for y in range(3)] == [
        "red",
        "air",
        "blue",
    ]


def test_one_layer_alone_goes_from_the_bottom_to_the_very_top(tower):
    slicer = Slicer(tower)
    slicer.single_out(eye_y=9)
    assert [slicer.world.get_block(0, y, 0).path for y in range(3)] == ["air", "green", "air"]
    slicer.step(1, eye_y=9)
    assert str(slicer) == "Layers: only y = 2"
    assert slicer.crop() == Box((0, 2, 0), (0, 2, 0))


def test_a_world_without_end_is_sliced_from_the_eye_down():
    slicer = Slicer(open_scene("village").world)
    slicer.step(-1, eye_y=20)
    assert slicer.world.chunk_positions() is None
    assert [slicer.world.get_block(900, y, 900).path == "air" for y in (20, 21)] == [False, True]


@pytest.mark.extended
def test_the_copied_options_draw_what_the_window_shows(backend, device, play, pack, tmp_path):
    source = tmp_path / "row.schem"
    write_schem(source, ["test:red", "oak_stairs", "test:blue"])
    part, frame = first_frame(open_scene(source), parse_options({"size": SIZE}), no_progress)
    player = play(device, part.world, frame)
    for key in Key.F1, Key.T, Key.END:
        player.press(key)
    shown = player.picture()[..., :3]
    player.press(Key.F3, Key.C)
    player.frame()
    options = [
        "--size",
        "400x300",
        "--pack",
        str(pack),
        "--backend",
        backend,
        *shlex.split(player.viewer.copied),
    ]
    assert run(["render", str(source), "-o", str(tmp_path / "again.png"), *options]) == 0
    assert (abs(pixels(Image.open(tmp_path / "again.png"))[..., :3] - shown).max(axis=2) > 2).mean() < 0.002


@pytest.mark.parametrize("features", ["submit", pytest.param("buffer-source", marks=pytest.mark.extended)])
def test_third_person_stands_four_blocks_off_or_before_a_wall_and_shows_the_player(device, play, features):
    world = game.World.from_array(np.zeros((5, 5, 1), int), ["black_concrete"], origin=(-2, -2, 3))
    world.set_block(0, 0, -2, "poppy")
    player = play(device, world, Frame(camera=Camera((0.5, 0.5, 0.5)), features=features))
    player.press(Key.F1)
    assert player.picture()[160, 200, :3].max() < 40
    player.press(Key.F5)
    assert player.picture()[160, 200, :3].max() > 50
    assert player.viewer.shown.camera.position == pytest.approx((0.5, 0.5, -3.5))
    player.press(Key.F5)
    player.frame()
    camera = player.viewer.shown.camera
    assert (*camera.position, *camera.forward) == pytest.approx((0.5, 0.5, 2.9, 0, 0, -1))
    assert player.viewer.frame.camera.position == (0.5, 0.5, 0.5)


def test_the_player_holds_a_block_a_tool_or_nothing(null_device, play, tower):
    player, draws = play(null_device, tower), []
    player.press(Key.F5)
    for _ in range(3):
        player.frame()
        draws.append((player.viewer.hand.item, player.viewer.draw_calls))
        player.press(Key.F)
    empty = draws[2][1]
    assert draws == [
        ("minecraft:stone_bricks", empty + 1),
        ("minecraft:iron_pickaxe", empty + 1),
        (None, empty),
    ]


def test_a_block_cracks_before_it_goes_and_a_held_button_digs_on(device, play, tower):
    player = play(device, tower)
    player.press(Key.F1)
    player.viewer.handle(ButtonEvent(MouseButton.LEFT, Action.PRESS))
    cracked = []
    for _ in range(2):
        player.frame(0.225)
        cracked.append((player.picture()[120:180, 170:230, 2] < 200).sum())
    assert 0 < cracked[0] < cracked[1]
    assert player.viewer.shown.breaking == {(0, 2, 0): 9}
    player.wait(0.5)
    assert tower.get_block(0, 2, 0).path == "air"
    assert player.viewer.shown.breaking == {(0, 1, 0): 5}


def test_the_rebuild_mode_is_chosen_at_the_start_and_by_a_key(null_device, play, tower):
    player = play(null_device, tower, rebuild_mode=RebuildMode.NEARBY)
    assert player.viewer.stage.level.terrain.rebuild_mode is RebuildMode.NEARBY
    player.press(Key.F3, Key.M)
    player.frame()
    assert player.viewer.stage.level.terrain.rebuild_mode is RebuildMode.THREADED


@pytest.mark.parametrize(
    "option", [{"hide": "blue,bleu"}, pytest.param({"only": "red,green,bleu"}, marks=pytest.mark.extended)]
)
def test_hidden_blocks_are_not_shown_and_a_misspelled_id_is_noticed(device, play, tower, option):
    options = parse_options({"camera": (*OVERHEAD.position, 0, 90), **option})
    part, frame = first_frame(Scene(tower), options, no_progress)
    player = play(device, part.world, frame)
    player.viewer.once_loaded.append(part.warn_of_unmatched)
    assert tuple(player.picture()[BESIDE_THE_CROSSHAIR]) == GREEN
    (notice,) = player.viewer.notices.lines
    assert "here is bleu." in notice
