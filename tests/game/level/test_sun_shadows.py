"""Shadows from the sun and the moon. The floors are flat grey, so that a pixel says how much light it has."""

import dataclasses
import math
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

import game
from game.camera import Camera
from game.level.frame import Frame
from game.level.level_renderer import LevelRenderer
from game.level.loaded_packs import LoadedPacks
from game.level.sun.shadows import PATIENCE
from game.pictures import tiles
from game.profiling.profiler import Profiler
from pearl.toolkit import RenderTarget
from tests.support.pictures import flat_blocks, pixels, write_pack, write_schem
from tests.support.processes import run_python

GREY = 160
SIDE = 32
SCALE = 8
LEAN, LEAD = math.radians(35), math.radians(25)
PLAN = {"pitch": 90, "scale": SCALE, "margin": 0}


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    files = flat_blocks(grey=(GREY, GREY, GREY, 255), veil=(GREY, GREY, GREY, 200))
    faces = files["test/models/block/grey.json"]["elements"][0]["faces"]
    faces |= {side: faces["up"] | {"cullface": side} for side in ("down", "north", "south", "east", "west")}
    return write_pack(tmp_path_factory.mktemp("flat"), files)


@pytest.fixture(scope="module")
def renderer(backend, pack):
    with game.Renderer(backend, no_fallback=True, pack=pack) as renderer:
        yield renderer


def yard(pole=0, side=SIDE):
    """A floor whose top is at y = 1, with a pole on its block (16, 16)."""
    blocks = np.zeros((side, 1 + pole, side), int)
    blocks[:, 0] = blocks[16, :, 16] = 1
    return game.World.from_array(blocks, ["air", "test:grey"])


def light(renderer, world, **options):
    """By pixel: its red with shadows, over its red without."""
    shaded, plain = (
        pixels(renderer.render(world, sun_shadows=on, **options))[..., 0] for on in (True, False)
    )
    return shaded / np.maximum(plain, 1)


def shadow_of(height, ticks):
    """East and south from its foot, by the game's clock and the path that the manual gives."""
    day = (ticks - 6000) / 24000 % 1
    angle = (2 * day + (1 - math.cos(math.pi * day)) / 2) / 3 * math.tau
    angle += LEAD * math.cos(angle) ** 2
    return height * math.tan(angle) / math.cos(LEAN), -height * math.tan(LEAN)


def off_the_shadow(start, end):
    """By pixel of a plan: how far outside the square at (16, 16) it is, as that slides from `start` to `end`."""
    z, x = (np.indices((SIDE * SCALE,) * 2) + 0.5) / SCALE - 16.5
    return (
        np.min([np.maximum(abs(x - dx), abs(z - dz)) for dx, dz in np.linspace(start, end, 100)], axis=0)
        - 0.5
    )


@pytest.mark.parametrize("ticks", [1500, 6000, 9500, 18000])
def test_a_poles_shadow_is_where_trigonometry_puts_it_and_nothing_else_is_shaded(renderer, ticks):
    lit = light(renderer, yard(pole=6), time=ticks, **PLAN)
    off, is_floor = off_the_shadow((0, 0), shadow_of(6, ticks)), off_the_shadow((0, 0), (0, 0)) > 0
    # A low sun draws out the soft edge at the tip, too.
    assert lit[is_floor & (off_the_shadow((0, 0), shadow_of(5.7, ticks)) < -0.3)].max() < 0.65
    assert lit[off > 0.35].min() > 1.05
    assert lit[~is_floor].min() > 1.05
    is_dark = is_floor & (lit < (lit.min() + lit.max()) / 2)
    assert is_dark.sum() == pytest.approx((is_floor & (off < 0)).sum(), rel=0.1)


def test_the_same_holds_in_perspective_and_far_from_the_origin(renderer):
    far, world = 20_000_000, game.World()
    for x, z in np.ndindex(SIDE, SIDE):
        world.set_block(far + x, 0, far + z, "test:grey")
    for y in range(6):
        world.set_block(far + 16, 1 + y, far + 16, "test:grey")
    fov, size = 2 * math.degrees(math.atan(16 / 60)), (SIDE * SCALE,) * 2
    lit = light(renderer, world, camera=(far + 16, 61, far + 16, 180, 90), fov=fov, size=size, time=6000)
    off, is_floor = off_the_shadow((0, 0), shadow_of(6, 6000)), off_the_shadow((0, 0), (0, 0)) > 0.2
    assert lit[is_floor & (off < -0.3)].max() < 0.65
    assert lit[is_floor & (off > 0.35)].min() > 1.05


def test_the_sun_is_drawn_where_the_shadows_come_from(renderer):
    east, south = shadow_of(1, 6000)
    yaw, pitch = math.degrees(math.atan2(east, -south)), -math.degrees(math.atan2(1, math.hypot(east, south)))
    options = {"camera": (0, 300, 0, yaw, pitch), "size": (65, 65), "time": 6000}
    sun = pixels(renderer.render(yard(), sun_shadows=True, **options))[..., 0] > 250
    assert np.argwhere(sun).mean(axis=0) == pytest.approx((32, 32), abs=1)


def test_an_edge_is_soft(renderer):
    lit = light(renderer, yard(pole=3), **PLAN | {"scale": 64, "crop": (15, 0, 13, 20, 4, 17)})
    across = lit[round(2.5 * 64)]
    assert 8 <= ((across > lit.min() + 0.05) & (across < lit.max() - 0.05)).sum() <= 32


@pytest.mark.parametrize("ticks", [0, 3000, 11500])
def test_open_ground_has_no_acne_in_any_cascade(renderer, ticks):
    options = {"camera": (2, 3, 2, -45, 25), "size": (200, 120), "time": ticks, "transparent": True}
    picture = pixels(renderer.render(yard(side=96), sun_shadows=True, **options))
    ground = picture[picture[..., 3] == 255]
    assert len(ground) > 10_000
    assert np.ptp(ground, axis=0).max() <= 1


@pytest.mark.parametrize("ticks", [6000, 10500])
def test_no_light_comes_through_a_wall_or_under_it(renderer, ticks):
    world = yard()
    for along, y in np.ndindex(SIDE, 12):
        world.set_block(4, 1 + y, along, "test:grey")
        world.set_block(along, 1 + y, 27, "test:grey")
    # The corner that the two walls keep from a south-western sun, open to the sky.
    lit = light(renderer, world, camera=(8, 3, 24, 45, 25), size=(160, 120), time=ticks, fov=50)
    assert lit.max() < 0.78


def test_a_closed_room_looks_as_it_does_without(renderer):
    blocks = np.pad(np.zeros((5, 4, 5), int), 1, constant_values=1)
    room = game.World.from_array(blocks, ["air", "stone"])
    assert (light(renderer, room, camera=(3, 3, 3, 45, 20), size=(64, 64), lighting="even") == 1).all()


@pytest.mark.extended
def test_leaves_let_some_light_through_and_stained_glass_all(renderer):
    shares = []
    for name in "stone", "oak_leaves[persistent=true]", "red_stained_glass":
        world = yard()
        world.set_block(16, 5, 16, name)
        lit = light(renderer, world, **PLAN | {"scale": 32, "crop": (14, 0, 10, 22, 6, 17)})
        shares.append((lit[0, 0] - lit[: 5 * 32]).sum() / 32**2)
    assert shares[0] > 1.03 * shares[1] > 0.3
    assert shares[2] < 0.01


@pytest.mark.parametrize(("features", "transparency"), [("submit", "sorted"), ("buffer-source", "oit")])
def test_entities_and_what_is_translucent_take_part(renderer, features, transparency):
    options = PLAN | {"features": features, "transparency": transparency}
    east, south = shadow_of(6.5, 6000)
    world = yard()
    world.add_entity(game.Entity("pig", (8.5, 7, 24.5)))
    world.add_entity(game.Entity("mannequin", (16.5, 6.5, 24.5)))
    world.set_block(24, 7, 24, "chest")
    for x, z in np.ndindex(SIDE, 3):
        world.set_block(x, 8, 10 + z, "test:grey")
    world.add_entity(game.Entity("pig", (12.5, 1, 6.5)))
    world.set_block(20, 1, 6, "test:veil")
    lit = light(renderer, world, **options)

    def at(x, z):
        return lit[round(z * SCALE), round(x * SCALE)]

    for x in 8.5, 16.5, 24.5:
        assert at(x + east, 24.5 + south) < 0.65
        assert at(x, 24.5) > 1
    assert at(12.5, 6.5) < 0.7
    assert at(20.5, 6.5) < 0.7


@pytest.mark.parametrize("camera", [None, (6, 9, 26, 225, 25)])
def test_tiles_join_into_the_same_picture(renderer, monkeypatch, camera):
    world, options = yard(pole=12), {"size": (200, 130), "camera": camera, "sun_shadows": True, "time": 9000}
    world.add_entity(game.Entity("cow", (12, 1, 20)))
    whole = pixels(renderer.render(world, **options))
    monkeypatch.setattr(tiles, "TILE_SIDE", 70)
    tiled = pixels(renderer.render(world, **options))
    assert (np.abs(tiled - whole).max(axis=2) > 1).mean() < 0.001


@pytest.mark.extended
def test_a_map_has_no_seams(pack, tmp_path, monkeypatch):
    blocks = np.zeros((96, 101, 96), int)
    blocks[:, 0] = blocks[8, :, 88] = 1
    world = game.World.from_array(blocks, ["air", "test:grey"])

    def drawn(name):
        game.map(world, tmp_path / name, pack=pack, scale=4, sun_shadows=True)
        files = sorted((tmp_path / name).glob("**/20/*/*.*"))
        return np.array([pixels(Image.open(file).convert("RGB"))[..., 0] for file in files])

    whole = drawn("whole")
    monkeypatch.setattr("game.maps.painter.MOST_SECTIONS", 0)
    assert np.abs(drawn("pieces") - whole).max() <= 2
    east, south = shadow_of(100, 6000)
    assert ((whole > 0) & (whole < GREY * 0.85)).sum() == pytest.approx(4**2 * (east - south), rel=0.25)


def test_a_window_keeps_its_maps_until_the_eye_the_blocks_or_the_sun_move(device, pack):
    world, profiler = yard(pole=4), Profiler()
    frame = Frame(
        camera=Camera((10, 6, 24), 225, 30), resolution=(96, 96), sun_shadows=True, transparent=True
    )
    with (
        closing(LoadedPacks(device, [pack])) as packs,
        closing(LevelRenderer(packs, world)) as level,
        RenderTarget(device, "view", 96, 96) as target,
    ):

        def draw(frame):
            before = device.statistics.draw_calls
            level.update_terrain(frame, profiler)
            level.draw(target, frame, profiler)
            packs.system.end_frame()
            return target.read_pixels().astype(int), device.statistics.draw_calls - before

        def check(frame):
            still, _ = draw(frame)
            live_frame = dataclasses.replace(frame, wait=False)
            draw(live_frame)
            while level.terrain.is_busy:
                draw(live_frame)
            live, calls = [draw(live_frame) for _ in range(max(PATIENCE) + 1)][-1]
            assert (np.abs(live - still).max(axis=2) > 2).mean() < 0.002
            assert calls == 1

        check(frame)
        world.set_block(14, 2, 20, "test:grey")
        check(frame)
        check(dataclasses.replace(frame, camera=Camera((24, 6, 8), 45, 30)))
        check(dataclasses.replace(frame, ticks=9000))


@pytest.mark.parametrize("options", [{"dimension": "the_nether"}, {"weather": "rain"}, {"time": 12785}])
def test_there_are_none_without_a_sun(renderer, tmp_path, options):
    write_schem(file := tmp_path / "row.schem", ["minecraft:stone"] * 2)
    shaded, plain = (renderer.render(file, size=(64, 64), sun_shadows=on, **options) for on in (True, False))
    assert shaded == plain


def test_a_device_that_lacks_a_feature_is_named(monkeypatch):
    with game.Renderer("null") as renderer:
        info = renderer.device.info
        lacking = dataclasses.replace(
            info, features=dataclasses.replace(info.features, comparison_samplers=False)
        )
        monkeypatch.setattr(type(renderer.device), "info", property(lambda _: lacking), raising=False)
        with pytest.raises(game.InputError, match="lacks comparison_samplers"):
            renderer.render("glass", size=(8, 8), sun_shadows=True)


def test_a_packs_shader_draws_as_it_is_with_a_warning(tmp_path, caplog):
    shader = "#version 330\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(1, 0, 0, 1); }"
    pack = write_pack(tmp_path, {"minecraft/shaders/core/terrain.fsh": shader})
    picture = game.render(yard(pole=3), pack=pack, pack_shaders=True, sun_shadows=True, **PLAN)
    assert (pixels(picture) == (255, 0, 0)).all()
    assert caplog.text.count("A pack replaces minecraft:core/terrain") == 1


@pytest.mark.extended
def test_none_of_it_is_imported_by_default():
    run_python(
        "import sys, game\n"
        "game.render(game.World.from_array([[[0]]], ['stone']), size=(8, 8))\n"
        "assert not [name for name in sys.modules if '.sun' in name]"
    )
