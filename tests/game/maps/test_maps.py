"""What a map shows."""

import math

import numpy as np
import pytest

import game
from game.maps import chunks, painter, plan
from game.maps.options import parse_map_options
from game.maps.projection import Projection, Rect
from game.pictures.framing import Shot
from game.pictures.sources import open_scene
from tests.support.maps import facts, land, pixels, write_world
from tests.support.saves import chunk, section

THINGS = ["glass", "oak_leaves", "water", "glowstone", "oak_fence", "chest", "poppy", "gold_block", "stone"]


@pytest.fixture(scope="module")
def garden(tmp_path_factory):
    """Sixteen unlit chunks around the origin, in four regions, with all kinds of things on them and a tower."""
    random = np.random.default_rng(7)
    roots = []
    for x, z in np.ndindex(4, 4):
        places = random.integers(0, (16, 4, 16), (60, 3)).tolist()
        things = {tuple(place): THINGS[random.integers(len(THINGS))] for place in places}
        biome = "minecraft:swamp" if (x + z) % 2 else "minecraft:desert"
        sections = [section(0, fill="grass_block", biome=biome), section(1, things, biome=biome)]
        sections += [section(y, fill="bricks") for y in (2, 3, 4) if (x, z) == (2, 2)]
        cow = {"id": "minecraft:cow", "Pos": [16.0 * x - 31.9, 16.0, 16.0 * z - 31.9]}
        roots.append(chunk(x - 2, z - 2, sections, entities=[cow, cow | {"id": "mod:thing"}]))
    return write_world(tmp_path_factory.mktemp("garden"), roots)


def one_picture(source, rect, **options):
    _, options = parse_map_options(options)
    scene = open_scene(source)
    camera = Projection(options["yaw"], options["pitch"], options["scale"], -64, 320, 16).camera(rect)
    with game.Renderer() as renderer:
        shot = Shot([camera], rect.size, None)
        return np.asarray(renderer.shoot(scene, scene.world, shot, options | {"transparent": True})[0])


def test_a_top_view_is_the_picture_that_render_gives(garden, tmp_path, backend):
    options = {"scale": 16, "no_entities": True, "backend": backend}
    game.map(garden, tmp_path, no_relief=True, **options)
    whole = game.render(garden, pitch=90, size=(1024, 1024), transparent=True, **options)
    assert (
        np.abs(pixels(tmp_path, -512, -512, 1024, 1024) - np.asarray(whole)).max(axis=2) > 2
    ).mean() < 0.001


@pytest.mark.parametrize("view", ["top", "isometric"])
def test_small_pieces_join_without_seams(garden, tmp_path, monkeypatch, view):
    monkeypatch.setattr(plan, "MOST_SAMPLES", 256)
    monkeypatch.setattr(painter, "MOST_SECTIONS", 40)
    monkeypatch.setattr(chunks, "MOST_BYTES", 40_000)
    stats = game.map(garden, tmp_path, view=view, scale=5, no_relief=True)
    assert stats.entities_without_model == {"mod:thing": 16}
    whole = one_picture(garden, Rect(-256, -512, 256, 256), view=view, scale=5)
    joined = pixels(tmp_path, -256, -512, 512, 768)
    assert (whole[..., 3] > 0).sum() > 100_000
    # A sample that lies on a texel's edge may round to either side.
    assert (np.abs(joined - whole).max(axis=2) > 2).sum() < 50
    assert (joined[..., 3] != whole[..., 3]).sum() < 5


def test_a_lower_level_is_the_mean_of_the_one_below(garden, tmp_path):
    game.map(garden, tmp_path, scale=16)
    assert (facts(tmp_path)["min_zoom"], facts(tmp_path)["bounds"][:2]) == (17, [-768, -768])
    for level in 1, 2, 3:
        side = 512 >> level
        below = pixels(tmp_path, -2 * side, -2 * side, 4 * side, 4 * side, level - 1)
        means = below.reshape(2 * side, 2, 2 * side, 2, 4).mean(axis=(1, 3))
        assert np.abs(pixels(tmp_path, -side, -side, 2 * side, 2 * side, level) - means).max() <= 1


def test_slopes_to_the_north_west_are_lit_across_patches_and_flat_ground_is_left(tmp_path):
    wall = {(0, y, z): "white_concrete" for y in range(2) for z in range(16)}
    world = write_world(tmp_path / "w", [land(-1, 0, "white_concrete"), land(0, 0, "white_concrete", wall)])
    rows = []
    for no_relief in False, True:
        game.map(world, tmp_path / "map", scale=1, no_relief=no_relief, time=13000)
        rows.append(pixels(tmp_path / "map", -3, 8, 7, 1)[0, :, 2])
    assert rows[0] / rows[1] == pytest.approx([1, 1, 1, 1.15, 0.85, 1, 1], abs=0.03)


def test_the_nether_loses_its_roof(tmp_path):
    bedrock = {(x, 15, z): "bedrock" for x, z in np.ndindex(16, 16)} | {(2, 5, 2): "lava"}
    pillar = {(8, y, 8): "netherrack" for y in range(16)}
    sections = [section(y, pillar, "gold_block" if y < 2 else "air") for y in range(7)]
    world = write_world(
        tmp_path / "w", [chunk(0, 0, [*sections, section(7, bedrock, "netherrack")])], "DIM-1"
    )
    game.map(world, tmp_path / "map", scale=1, no_relief=True)
    (red, green, blue, _), rock = pixels(tmp_path / "map", 0, 0, 16, 16)[[2, 8], [2, 8]]
    assert min(red, green) > max(blue + 40, 0.7 * red)
    assert rock[0] > 1.5 * rock[1]
    game.map(world, tmp_path / "map", scale=1, keep_roof=True)
    assert np.ptp(pixels(tmp_path / "map", 2, 2, 1, 1)[0, 0, :3]) < 15


@pytest.mark.parametrize("scale", [0.05, 0.3, 1])
def test_far_chunks_lie_where_the_scale_puts_them(tmp_path, scale):
    far = 1_800_000
    world = write_world(
        tmp_path / "w", [land(x + at, z - at) for at in (0, far) for x, z in np.ndindex(2, 2)]
    )
    game.map(world, tmp_path / "map", scale=scale)
    for at in 0, 16 * far:
        shown = pixels(tmp_path / "map", round(at * scale) - 4, round(-at * scale) - 4, 40, 40)[..., 3] > 0
        side = math.floor(32 * scale + 0.5)
        assert shown[4 : 4 + side, 4 : 4 + side].all()
        assert shown.sum() == side**2


def test_unfinished_chunks_are_left_out(tmp_path):
    unfinished = [land(x, 4, Status="minecraft:carvers") for x in (15, 16)]
    game.map(write_world(tmp_path / "w", [land(14, 4), *unfinished]), tmp_path / "map", scale=1)
    assert np.flatnonzero(pixels(tmp_path / "map", 0, 70, 512, 1)[0, :, 3]).tolist() == [*range(224, 240)]


def test_a_crop_a_background_and_a_world_in_memory(tmp_path):
    world = game.World.from_array(np.ones((40, 2, 40), int), ["air", "gold_block"])
    game.map(world, tmp_path, scale=1, crop=(4, 0, 6, 9, 9, 7), background="blue")
    is_gold = (pixels(tmp_path, 0, 0, 40, 40) != (0, 0, 255, 255)).any(axis=2)
    assert np.argwhere(is_gold).tolist() == [[z, x] for z in (6, 7) for x in range(4, 10)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"view": "side"}, "view must be top or isometric"),
        ({"size": (4, 4)}, "size is for pictures"),
        ({"pitch": 40}, "looks straight down"),
        ({"view": "isometric", "pitch": 0}, "from 15 to 90"),
        ({"scale": 0}, "scale must be"),
        ({"pack": "nowhere.zip"}, "no such pack"),
    ],
)
def test_a_wrong_option_is_refused_before_anything_is_written(garden, tmp_path, options, message):
    with pytest.raises(game.InputError, match=message):
        game.map(garden, tmp_path / "map", **options)
    assert not (tmp_path / "map").exists()
