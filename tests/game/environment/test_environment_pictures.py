import numpy as np
import pytest

import game
from game.environment.lightmap import LightmapInfo
from game.level.loaded_packs import LoadedPacks
from tests.support.pictures import pixels, write_pack

SIZE = 65
MIDDLE = SIZE // 2, SIZE // 2
PLAINS_SKY = (120, 167, 255)


@pytest.fixture(scope="module")
def look(backend, tmp_path_factory):
    phases = np.zeros((2, 4, 4), np.uint8)
    phases[..., 1], phases[..., 3] = np.arange(8).reshape(2, 4) * 30 + 20, 255
    clouds = np.zeros((256, 256, 4), np.uint8)
    clouds[20, 15] = 255  # At tick 6000 it has drifted 180 blocks, to x 0..12 and z 240..252.
    textures = {
        "sun": np.full((4, 4, 4), (100, 0, 0, 255), np.uint8),
        "moon_phases": phases,
        "clouds": clouds,
    }
    textures["end_sky"] = np.full((4, 4, 4), (255, 0, 255, 255), np.uint8)
    files = {f"minecraft/textures/environment/{name}.png": texels for name, texels in textures.items()}
    with game.Renderer(
        backend, no_fallback=True, pack=write_pack(tmp_path_factory.mktemp("sky"), files)
    ) as renderer:

        def look(yaw=0, pitch=-90, at=(0.5, 70, 0.5), world=None, **options):
            world = world or game.World()
            return pixels(renderer.render(world, size=(SIZE, SIZE), camera=(*at, yaw, pitch), **options))

        yield look


def test_the_noon_sun_is_overhead_and_adds_to_the_sky(look):
    picture = look()
    assert picture[0, 0] == pytest.approx(PLAINS_SKY, abs=6)
    assert picture[MIDDLE] - picture[0, 0] == pytest.approx((100, 0, 0), abs=2)
    # It is 60 wide at a distance of 100.
    assert (picture[SIZE // 2, :, 0] > 200).sum() == pytest.approx(
        SIZE * 0.3 / np.tan(np.radians(35)), abs=1.5
    )


def test_the_sun_sets_in_the_west_in_a_red_glow(look):
    west, east = look(90, 0, time=12786), look(-90, 0, time=12786)
    assert west[MIDDLE][0] == 255
    assert west[SIZE // 2, 2, 0] > west[SIZE // 2, 2, 2] + 60
    assert east[SIZE // 2, 2, 0] < east[SIZE // 2, 2, 2]


@pytest.mark.parametrize("day", [0, 3, 5])
def test_the_midnight_moon_shows_its_phase(look, day):
    assert np.median(look(time=18000 + 24000 * day, fov=10)[..., 1]) == pytest.approx(20 + 30 * day, abs=2)


def test_stars_come_out_at_night_only(look):
    def specks(time):
        red = look(0, -45, time=time, fov=20, supersample=4)[..., 0]
        return (red > np.median(red) + 8).sum()

    assert specks(6000) == 0
    assert specks(18000) > 2


def test_the_dark_disc_shows_only_from_below_sea_level(look):
    assert look(0, 90, at=(0, 20, 0), distance=8)[MIDDLE].max() <= 255 * 16 / 128 + 1  # Its fog.
    assert look(0, 90, at=(0, 70, 0), distance=8)[MIDDLE].min() > 150


def test_a_cloud_is_where_its_texel_is_and_drifts_west(look):
    sky = look(0, 90, at=(100, 210, 246))[MIDDLE]
    cover = 0.8 * (1 - 13.67 / 768)
    assert look(0, 90, at=(6, 210, 246))[MIDDLE] == pytest.approx(sky + cover * (255 - sky), abs=2)
    assert (look(0, 90, at=(6, 210, 246), time=6400)[MIDDLE] == sky).all()
    assert look(0, 90, at=(-6, 210, 246), time=6400)[MIDDLE][0] > sky[0] + 40


@pytest.mark.parametrize(
    ("at", "yaw", "shade"), [((6, 194, 230), 0, 0.8), ((22, 194, 246), 90, 0.9), ((6, 194, 246), 90, 0.9)]
)
def test_a_clouds_sides_are_shaded_from_outside_and_from_within(look, at, yaw, shade):
    sky = look(yaw, 0, at=(100, 194, 100))[MIDDLE]
    assert look(yaw, 0, at=at)[MIDDLE] == pytest.approx(sky + 0.79 * (255 * shade - sky), abs=2)


def test_the_nether_is_all_fog_and_the_end_is_a_dim_box(look):
    nether, end = game.World(dimension="the_nether"), game.World(dimension="the_end")
    assert (look(world=nether) == (0x33, 0x08, 0x08)).all()
    assert (look(world=end) == (40, 0, 40)).all()


def test_water_and_lava_fog_the_view(look):
    def inside(fluid):
        world = game.World.from_array(np.zeros((9, 9, 9), int), [fluid], origin=(-4, 66, -4))
        return look(0, 0, world=world)[MIDDLE]

    assert inside("lava") == pytest.approx((153, 26, 0), abs=1)
    red, green, blue = inside("water")
    assert blue > green + 40 > red + 50


def test_thick_fog_runs_from_10_blocks_to_96(look):
    def wall_at(distance, **options):
        world = game.World.from_array(np.zeros((9, 9, 1), int), ["black_concrete"], origin=(-4, 66, distance))
        return look(0, 0, at=(0.5, 70.5, 0), world=world, fov=2, **options).mean(axis=(0, 1))

    fog = look(thick_fog=True)[MIDDLE]
    assert wall_at(53, thick_fog=True) == pytest.approx((wall_at(53) + fog) / 2, abs=2)


def test_the_lightmap_follows_the_light_curve(device):
    resources = LoadedPacks(device)
    black, red, green = (0, 0, 0), (1, 0, 0), (0, 1, 0)
    info = LightmapInfo(
        0.5, 1, brightness=0, block_light_tint=red, sky_light_color=green, ambient_color=black
    )
    resources.lightmap.update(info)
    texels = resources.system.encoder.read_texture(resources.textures.lightmap)
    resources.close()
    level = np.arange(16) / 15
    strength = 255 * level / (4 - 3 * level)
    assert texels[0, :, 0] == pytest.approx(strength, abs=0.6)
    assert texels[:, 0, 1] == pytest.approx(strength / 2, abs=0.6)
    assert not device.live_resources()
