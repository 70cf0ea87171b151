"""What terrain looks like on the real backends."""

import numpy as np
import pytest

from game.camera import ISOMETRIC_PITCH, Camera
from game.terrain import storage
from game.terrain.dispatcher import RebuildMode
from game.world.world import World
from tests.support.terrain import ASPECT, BACKGROUND, CORNERS, PALETTE, caverns, random_cameras, world_of

OUTSIDE = Camera((0, 0, 0), 135, ISOMETRIC_PITCH, ASPECT, ortho_height=1).framing(CORNERS)


def middle(picture):
    return picture[32, 48, :3].tolist()


@pytest.mark.parametrize(("yaw", "position", "shade"), [(0, (0.5, 0.5, -2), 0.8), (90, (3, 0.5, 0.5), 0.6)])
def test_a_face_is_its_texture_times_its_shade(stage, yaw, position, shade):
    picture = stage.picture(
        stage.terrain(world_of({(0, 0, 0): "white_wool"})), Camera(position, yaw, 0, ASPECT)
    )
    assert middle(picture) == pytest.approx([255 * shade] * 3, abs=1)
    assert tuple(picture[0, 0]) == BACKGROUND


def test_an_animated_texture_follows_the_tick(stage):
    terrain, camera = (
        stage.terrain(world_of({(0, 0, 0): "sea_lantern"})),
        Camera((0.5, 3, 0.5), 0, 90, ASPECT),
    )
    colors = [middle(stage.picture(terrain, camera, tick=tick)) for tick in (0, 10, 29)]
    assert colors == [[255, 0, 0], [0, 255, 0], [255, 0, 0]]


@pytest.mark.parametrize("ortho_height", [None, 4])
@pytest.mark.parametrize("red_x", [2, 17], ids=["one section", "two sections"])
def test_glass_blends_from_back_to_front_from_either_side(stage, red_x, ortho_height):
    terrain = stage.terrain(world_of({(0, 0, 0): "blue_stained_glass", (red_x, 0, 0): "red_stained_glass"}))
    red, blue, alpha = np.array([255 * 0.6, 0, 0]), np.array([0, 0, 255 * 0.6]), 128 / 255
    for x, yaw, near, far in (-3, 270, blue, red), (21, 90, red, blue):
        camera = Camera((x, 0.5, 0.5), yaw, 0, ASPECT, fov=10, ortho_height=ortho_height)
        expected = alpha * near + (1 - alpha) * (alpha * far + (1 - alpha) * np.array(BACKGROUND[:3]))
        assert middle(stage.settle(terrain, camera)) == pytest.approx(expected, abs=2)


@pytest.mark.parametrize("distance", [None, 2])
def test_culling_never_changes_the_picture(stage, distance):
    world = caverns(5)
    culled, whole = stage.terrain(world), stage.terrain(world, cull=False)
    saved = 0
    for camera in random_cameras(world, 11, 16):
        pictures = [stage.picture(terrain, camera, distance=distance) for terrain in (culled, whole)]
        assert np.array_equal(*pictures), camera
        saved += culled.stats.triangles < whole.stats.triangles / 3
    assert saved > 8


def test_no_hole_shows_while_the_walk_is_out_of_date(stage):
    world = caverns(5)
    terrain = stage.terrain(world, cull=False, sort_translucent=False)
    cameras = list(random_cameras(world, 12, 8))
    expected = [stage.picture(terrain, camera) for camera in cameras]
    terrain.cull = True
    for camera, picture in zip(cameras, expected, strict=True):
        assert np.array_equal(stage.picture(terrain, camera, wait=False), picture), camera


def test_after_edits_the_picture_is_that_of_a_fresh_build(stage):
    random = np.random.default_rng(2)
    blocks = np.zeros((40, 40, 40), np.uint8)
    blocks[:, :15] = 1
    world = World.from_array(blocks, PALETTE)
    terrain, camera = stage.terrain(world), Camera((4, 24, 4), 315, 30, ASPECT)
    for _ in range(5):
        stage.frame(terrain, camera)
        for position in random.integers((12, 12, 12), (21, 19, 21), (25, 3)).tolist():
            blocks[tuple(position)] = state = random.integers(len(PALETTE)) * (random.random() < 0.7)
            world.set_block(*position, PALETTE[state])
            if random.random() < 0.2:
                stage.frame(terrain, camera)
        fresh = stage.terrain(World.from_array(blocks, PALETTE))
        assert np.array_equal(stage.picture(terrain, camera), stage.picture(fresh, camera))


def test_an_edit_may_lie_beyond_what_there_was(stage):
    world = world_of({(0, 0, 0): "stone"})
    terrain, camera = stage.terrain(world), Camera((100.5, 3, 0.5), 0, 90, ASPECT)
    assert middle(stage.picture(terrain, camera)) == list(BACKGROUND[:3])
    world.set_block(100, 0, 0, "white_wool")
    assert middle(stage.picture(terrain, camera)) == [255, 255, 255]
    world.set_block(100, 0, 0, "air")
    assert middle(stage.picture(terrain, camera)) == list(BACKGROUND[:3])


@pytest.mark.parametrize("mode", RebuildMode)
def test_frames_after_a_flight_come_to_the_still_picture(stage, mode):
    world = caverns(6, size=(160, 32, 48))
    terrain = stage.terrain(world, rebuild_mode=mode)
    for x in 150, 120, 90, 60, 30, 90, 75:
        camera = Camera((x, 26.3, 20), 80, 25, ASPECT)
        stage.frame(terrain, camera, distance=2)
    live = stage.settle(terrain, camera, distance=2).astype(int)
    still = stage.picture(stage.terrain(world), camera, distance=2)
    # The two atlases may be laid out differently, which can tip a pixel on the edge of a texel.
    assert (np.abs(live - still).max(axis=2) > 2).mean() < 0.002


def test_thirty_million_blocks_out_looks_the_same(stage):
    pictures = []
    for start in 0, 29_999_984, -29_999_984:
        blocks = np.random.default_rng(4).random((20, 6, 20)) < 0.3
        world = World.from_array(blocks, ["air", "stone"], (start, 0, start))
        camera = Camera((start + 3.125, 9.5, start + 1.375), 320, 35, ASPECT)
        pictures.append(stage.picture(stage.terrain(world), camera, distance=3))
    assert (pictures[0] != BACKGROUND).any(axis=2).mean() > 0.3
    assert all(np.array_equal(pictures[0], picture) for picture in pictures[1:])


def test_a_device_without_indirect_draws_gives_the_same_picture(stage, monkeypatch):
    world = caverns(5)
    expected = stage.picture(stage.terrain(world), OUTSIDE)
    for module in "view", "view_area", "painter":
        monkeypatch.setattr(f"game.terrain.{module}.can_draw_indirectly", lambda info: False)
    assert np.array_equal(stage.picture(stage.terrain(world), OUTSIDE), expected)


def test_translucent_quads_survive_the_move_to_a_larger_buffer(stage, monkeypatch):
    world = caverns(5)
    expected = stage.picture(stage.terrain(world), OUTSIDE)
    monkeypatch.setattr(storage, "FIRST_TRANSLUCENT_BYTES", 1024)
    assert np.array_equal(stage.picture(stage.terrain(world), OUTSIDE), expected)


def test_meshes_follow_the_atlas_when_it_grows(stage, monkeypatch):
    monkeypatch.setattr("game.assets.atlas._FIRST_SIZE", 64)
    world = world_of({(0, 0, 0): "white_wool"})
    terrain, camera = stage.terrain(world), Camera((0.5, 3, 0.5), 0, 90, ASPECT)
    stage.settle(terrain, camera)
    for x, block in enumerate(PALETTE):
        world.set_block(x, 40, 12, block)
    assert middle(stage.settle(terrain, camera)) == [255, 255, 255]
