import numpy as np
import pytest

import game
from game.assets.bakery import ModelBakery
from game.builtin.pack.files import open_packs
from game.camera import Camera
from game.environment.atmosphere import Atmosphere
from game.environment.lightmap import LightmapInfo
from game.environment.precipitation import falling
from tests.support.pictures import pixels, write_pack

EYE = 0.5, 66.5, 0.5


@pytest.fixture(scope="module")
def bakery():
    return ModelBakery(open_packs())


@pytest.fixture(scope="module")
def look(backend, tmp_path_factory):
    """Rain is a red band in every four blocks of height, and snow is all green."""
    rain, snow = np.zeros((2, 4, 1, 4), np.uint8)
    rain[0], snow[:] = (255, 0, 0, 255), (0, 255, 0, 255)
    files = {
        f"minecraft/textures/environment/{name}.png": each for name, each in [("rain", rain), ("snow", snow)]
    }
    pack = write_pack(tmp_path_factory.mktemp("weather"), files)
    with game.Renderer(backend, no_fallback=True, pack=pack) as renderer:

        def look(world, camera=(*EYE, 0, 0), **options):
            return pixels(renderer.render(world, size=(48, 48), camera=camera, **options))

        yield look


def ground(biome="plains", y=64):
    world = game.World.from_array(np.zeros((32, 1, 32), int), ["stone"], origin=(-16, y, -16))
    world.set_biome(biome)
    world.settle()
    return world


def air(world, bakery, **settings):
    return Atmosphere.around(
        Camera(EYE), world, bakery.registries(world), 6000, 8, thick_fog=False, **settings
    )


def is_red(picture):
    return picture[..., 0] > picture[..., 2] + 40


@pytest.mark.parametrize(
    ("block", "bottom"),
    [
        ("glass", 71),
        ("oak_leaves", 71),
        ("water", 71),
        ("chest", 71),
        ("barrier", 71),
        ("oak_slab", 70.5),
        ("oak_trapdoor", 70 + 3 / 16),
        ("poppy", 65),
        ("light", 65),
    ],
)
def test_the_fall_ends_on_the_first_block_with_a_top(bakery, block, bottom):
    world = ground()
    world.set_block(-3, 70, 2, block)
    world.settle()
    columns = falling(world, bakery, Camera(EYE))
    bottoms = dict(zip(map(tuple, columns.places.tolist()), columns.bottoms.tolist(), strict=True))
    assert len(bottoms) == 21 * 21
    assert bottoms.pop((-3, 2)) == bottom
    assert set(bottoms.values()) == {65}


# Windswept hills are at 0.2, so they freeze 0.05 / 0.00125 = 40 blocks above y = 80.
@pytest.mark.parametrize(
    ("biome", "y", "kinds"),
    [
        ("plains", 64, {False}),
        ("snowy_plains", 64, {True}),
        ("desert", 64, set()),
        ("the_void", 64, set()),
        ("windswept_hills", 117, {False}),
        ("windswept_hills", 121, {True}),
    ],
)
def test_the_biome_and_the_height_decide_what_falls(bakery, biome, y, kinds):
    assert set(falling(ground(biome, y), bakery, Camera((0, y + 1, 0))).is_snow.tolist()) == kinds


def test_rain_and_thunder_each_take_five_sixteenths_of_the_suns_light(bakery):
    lights = [
        LightmapInfo.under(air(ground(), bakery, weather=each)) for each in ("clear", "rain", "thunder")
    ]
    assert [each.sky_factor for each in lights] == pytest.approx(
        [0.24 + 0.76 * (11 / 16) ** n for n in range(3)]
    )


def test_the_sky_and_the_fog_darken_and_the_fog_closes_in_outdoors(bakery):
    clear, rain, thunder = (air(ground(), bakery, weather=each) for each in ("clear", "rain", "thunder"))
    for name in "sky_color", "fog_color", "cloud_color":
        assert sum(getattr(clear, name)) > sum(getattr(rain, name)) > sum(getattr(thunder, name))
    assert (rain.fog.environmental_start, rain.fog.environmental_end) == (-160, 768)
    cave = game.World.from_array(np.zeros((3, 3, 3), int), ["stone"], origin=(-1, 65, -1))
    cave.settle()
    assert air(cave, bakery, weather="rain").fog.environmental_start == 0


@pytest.mark.parametrize("transparency", ["sorted", "oit"])
def test_the_packs_rain_and_snow_fall_but_not_under_a_roof(look, transparency):
    world = ground()
    assert is_red(look(world, weather="rain", transparency=transparency)).mean() > 0.3
    red, green, _ = look(ground("snowy_plains"), weather="rain", transparency=transparency)[20, 24]
    assert green > red + 100
    world.fill(np.zeros((32, 1, 32), int), ["glass"], origin=(-16, 90, -16))
    assert not is_red(look(world, weather="rain", transparency=transparency)).any()


def test_rain_falls_through_one_hole_at_three_to_four_eighths_of_a_block_a_tick(look):
    world = ground()
    world.fill(np.zeros((32, 1, 32), int), ["glass"], origin=(-16, 90, -16))
    world.set_block(0, 90, 4, "air")

    def phase(time):
        # The picture is four blocks high where the column stands, which is one height of the texture.
        picture = look(world, (0.5, 70, 0.5, 0, 0), weather="rain", time=time, fov=53.13)
        return np.exp(2j * np.pi * np.flatnonzero(is_red(picture)[:, 24]) / 48).mean()

    blocks_down = np.angle(phase(6003) / phase(6000)) / (2 * np.pi) * 4
    assert 3 * 3 / 8 - 0.1 < blocks_down < 3 * 4 / 8 + 0.1


def test_a_desert_has_no_rain_and_no_sun_and_the_nether_no_weather(look):
    up = (*EYE, 0, -90)
    assert look(ground("desert"), up)[24, 24].min() > 240
    assert look(ground("desert"), up, weather="rain").max() < 200
    nether = game.World(dimension="the_nether")
    assert (look(nether, weather="thunder") == look(nether)).all()


def test_a_framed_picture_has_rain_only_when_it_is_asked_for(look):
    world = ground()
    world.settings = type(world.settings)(weather="rain")
    assert is_red(look(world)).any()
    assert not is_red(look(world, weather="clear")).any()
    assert not is_red(look(world, None)).any()
    assert is_red(look(world, None, weather="rain")).any()


def test_rain_leaves_no_sun_to_cast_shadows(look):
    world, down = ground("desert"), (0.5, 72, 0.5, 0, 90)
    world.set_block(0, 67, 0, "stone")
    assert abs(look(world, down, sun_shadows=True) - look(world, down)).max() > 10
    assert (look(world, down, sun_shadows=True, weather="rain") == look(world, down, weather="rain")).all()


def test_a_wither_nearby_darkens_the_fog_and_the_light(look):
    world = ground()
    plain, asked = look(world), look(world, boss_darkening=True)
    assert asked[24, 24] == pytest.approx(plain[24, 24] * (0.7, 0.6, 0.6), abs=2)
    assert (asked[-1, 24] < plain[-1, 24]).all()
    world.add_entity(wither := game.Entity("wither", (0, 66, -170)))
    assert (look(world) == plain).all()
    wither.position = 0, 66, -150
    assert (look(world) == asked).all()
