import shutil
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import game
from game.assets.bakery import ModelBakery
from game.builtin.pack.files import open_packs
from game.camera import Camera
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.viewer.picking import pick
from game.viewer.player import flown
from game.viewer.viewer import Viewer
from pearl.window import CursorEvent, Key, Modifiers, MouseButton, ScrollEvent
from tests.support.pictures import GLSL, flat_blocks, write_pack
from tests.support.player import Player

RED, BLUE = (250, 0, 0, 255), (0, 0, 250, 255)
OVERHEAD = Camera((0.5, 3.5, 0.5), pitch=90)


@pytest.fixture
def world():
    return game.World.from_array([[[0]]], ["test:floor"])


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "pack", flat_blocks(floor=RED))


@pytest.fixture
def player(device, world, pack):
    with closing(
        Viewer(partial(LoadedPacks, device, [pack], pack_shaders=True), world, Frame(camera=OVERHEAD))
    ) as viewer:
        yield Player(viewer)
    assert not device.live_resources()


@pytest.fixture
def blind_player(null_device, world, pack):
    with closing(Viewer(partial(LoadedPacks, null_device, [pack]), world, Frame(camera=OVERHEAD))) as viewer:
        player = Player(viewer)
        player.picture()
        yield player


@pytest.mark.parametrize(
    ("keys", "position"),
    [
        ({Key.W}, (-11, 0, 0)),
        ({Key.D}, (0, 0, -11)),
        ({Key.SPACE, Key.LEFT_CONTROL}, (0, 44, 0)),
        ({Key.S, Key.LEFT_SHIFT}, (11 / 2**0.5, -11 / 2**0.5, 0)),
        ({Key.W, Key.S}, (0, 0, 0)),
    ],
)
def test_flight_is_level_and_as_fast_in_every_direction(keys, position):
    camera = flown(Camera((0, 0, 0), yaw=90, pitch=60), keys.__contains__, 1)
    assert camera.position == pytest.approx(position, abs=1e-9)


def test_the_line_of_sight_passes_over_a_slab_and_through_water():
    world = game.World()
    for z, state in enumerate(["water", "stone_slab", "stone"], 1):
        world.set_block(-1, 0, z, state)
    world.settle()
    bakery = ModelBakery(open_packs())
    assert pick(world, bakery, Camera((-0.5, 0.75, 0.5)))[::2] == ((-1, 0, 3), (0, 0, -1))
    assert pick(world, bakery, Camera((-0.5, 0.25, 0.5))).position == (-1, 0, 2)
    assert pick(world, bakery, Camera((-0.5, 5, 2.5), pitch=90)).in_front == (-1, 1, 2)
    assert pick(world, bakery, Camera((-0.5, 50, 2.5), pitch=90)) is None


def test_blocks_are_placed_copied_and_broken(blind_player, world):
    blind_player.press(Key.DIGIT_4)
    blind_player.viewer.handle(ScrollEvent(0, 1))
    blind_player.click(MouseButton.RIGHT)
    assert str(world.get_block(0, 1, 0)) == "minecraft:oak_log[axis=y]"
    blind_player.click(MouseButton.LEFT)
    blind_player.wait(0.5)
    blind_player.click(MouseButton.MIDDLE)
    assert world.get_block(0, 1, 0).name == "minecraft:air"
    assert blind_player.viewer.hand.held.name == "test:floor"
    blind_player.frame(0.1)
    assert len(blind_player.viewer.shown.particles) == 1


def test_a_free_pointer_neither_turns_nor_breaks(blind_player, world):
    viewer = blind_player.viewer
    blind_player.press(Key.ESCAPE)
    viewer.handle(CursorEvent(0, 0, 100, 0))
    blind_player.click(MouseButton.LEFT)
    blind_player.wait(0.5)
    assert (viewer.frame.camera.yaw, world.get_block(0, 0, 0).name, viewer.pointer_free) == (
        0,
        "test:floor",
        False,
    )
    viewer.handle(CursorEvent(0, 0, 100, 500))
    assert (viewer.frame.camera.yaw, viewer.frame.camera.pitch) == (15, 90)


def test_f3_acts_alone_only_if_no_other_key_came_with_it(blind_player):
    switches = blind_player.viewer.switches
    blind_player.press(Key.F3, Key.B)
    blind_player.press(Key.F3, Key.U)
    blind_player.frame()
    assert (switches.debug_text, blind_player.viewer.frame.hitboxes) == (False, True)
    assert blind_player.viewer.stage.level.terrain.captured.position == OVERHEAD.position
    blind_player.press(Key.F3, modifiers=Modifiers.SHIFT)
    assert (switches.debug_text, switches.pie) == (True, True)
    blind_player.press(Key.F3)
    assert (switches.debug_text, switches.pie) == (False, False)


def test_digits_walk_the_pie_while_it_shows(blind_player):
    viewer = blind_player.viewer
    viewer.timing.note_frame(1)
    blind_player.press(Key.F3, modifiers=Modifiers.SHIFT)
    number = [each.name for each in viewer.timing.results.slices()].index("gameRenderer") + 1
    blind_player.press(Key[f"DIGIT_{number}"])
    assert (viewer.pie.path, viewer.hand.selected) == ("gameRenderer", 0)
    blind_player.press(Key.DIGIT_0)
    assert viewer.pie.path == ""


def test_the_hovered_block_is_outlined_and_the_crosshair_inverts(player):
    with_hud = player.picture()
    player.press(Key.F1)
    plain = player.picture()
    assert tuple(plain[150, 200]) == RED
    assert tuple(with_hud[150, 200, :3]) == (5, 255, 255)
    edge = (plain[130] == RED).all(axis=1).argmax()
    assert with_hud[130, edge, 0] < 200
    assert (with_hud[130, edge + 4] == RED).all()


def test_a_reload_shows_the_new_pack_and_a_broken_one_leaves_the_old_picture(player, pack, caplog):
    def floor_after_reload(files):
        write_pack(pack, files)
        player.press(Key.F3, Key.T)
        return tuple(player.picture()[130, 190])

    assert floor_after_reload(flat_blocks(floor=BLUE)) == BLUE
    shader = "minecraft/shaders/core/entity.fsh"
    assert floor_after_reload(flat_blocks(floor=RED) | {shader: GLSL + "void main() { oops; }"}) == BLUE
    assert "entity.fsh:3" in player.viewer.reloader.error
    assert (player.picture()[..., :3] == (255, 96, 96)).all(axis=2).sum() > 200
    (pack / "assets" / shader).unlink()
    broken_model = {"test/models/block/floor.json": {"parent": "test:block/floor"}}
    assert floor_after_reload(broken_model) not in (BLUE, RED)  # It costs only itself.
    assert any("floor.json" in message for message in caplog.messages)
    assert floor_after_reload(flat_blocks(floor=RED)) == RED
    assert player.viewer.reloader.error is None


def test_a_zip_that_is_rewritten_serves_as_it_was_until_a_reload_succeeds(device, world, tmp_path):
    def zipped(**colors):
        return Path(
            shutil.make_archive(
                tmp_path / "zipped", "zip", write_pack(tmp_path / "pack", flat_blocks(**colors))
            )
        )

    archive = zipped(floor=RED, later=BLUE)
    load = partial(LoadedPacks, device, [archive], copy_zips=True)
    with closing(Viewer(load, world, Frame(camera=OVERHEAD))) as viewer:
        player = Player(viewer)
        player.picture()
        archive.write_bytes(b"PK, and half written")
        player.press(Key.F3, Key.T)
        assert "the old packs stay" in viewer.reloader.error
        world.set_block(0, 0, 0, "test:later")  # Its files have not been read yet.
        assert tuple(player.picture()[130, 190]) == BLUE
        zipped(later=RED)
        player.press(Key.F3, Key.T)
        assert tuple(player.picture()[130, 190]) == RED
