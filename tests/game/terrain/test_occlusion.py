"""Leaving out single hidden blocks."""

import dataclasses

import numpy as np
import pytest

from game.camera import ISOMETRIC_PITCH, Camera
from game.terrain.visibility import culler, occlusion
from game.terrain.visibility.occlusion import Raster
from game.world.entity import BlockEntity
from game.world.world import World
from tests.support.terrain import ASPECT, CORNERS, PALETTE, caverns, random_cameras, world_of

RASTER = Raster(96, 64)


@pytest.fixture(autouse=True)
def _however_few_sections(monkeypatch):
    monkeypatch.setattr(culler, "LEAST_OCCLUDED", 0)


def sponge(seed):
    """Blocks of every kind, strewn so loosely that each section can be seen through."""
    random = np.random.default_rng(seed)
    kinds = np.where(random.random((36, 36, 36)) < 0.7, 1, random.integers(2, len(PALETTE), (36, 36, 36)))
    return World.from_array(kinds * (random.random(kinds.shape) < 0.3), PALETTE, (12, 12, 12))


def awkward_cameras():
    """Along the axes and the diagonals, where samples fall on edges; and for one tile of a large picture."""
    for yaw, pitch in (0, 90), (90, 0), (135, ISOMETRIC_PITCH), (45, -45):
        camera = Camera((0, 0, 0), yaw, pitch, ASPECT, ortho_height=1).framing(CORNERS)
        yield dataclasses.replace(camera, ortho_height=64)
        yield dataclasses.replace(camera, tile=(-0.1, 0.05, 0.05, 0.2))
    yield Camera((32, 70, 32), 0, 90, ASPECT)
    yield Camera((32, 32, -8), 0, 0, ASPECT, tile=(-0.5, 0, 0, 0.5))


@pytest.mark.parametrize(("make_world", "samples"), [(caverns, 1 << 20), (sponge, 1 << 20), (sponge, 1600)])
def test_leaving_out_hidden_blocks_never_changes_the_picture(stage, monkeypatch, make_world, samples):
    monkeypatch.setattr(occlusion, "MOST_SAMPLES", samples)
    world = make_world(8)
    terrain = stage.terrain(world)
    whole, by_section = stage.view_of(terrain.resident, cull=False), stage.view_of(terrain.resident)
    saved = 0
    for camera in *random_cameras(world, 13, 6), *awkward_cameras():
        picture = stage.picture(terrain, camera, raster=RASTER)
        assert np.array_equal(picture, stage.picture(whole, camera)), camera
        by_section.update(camera, wait=True)
        saved += terrain.stats.triangles < 0.8 * by_section.stats.triangles
    assert saved >= 4


def test_a_first_mesh_has_only_what_shows_and_the_next_view_gets_the_rest(stage):
    world = sponge(9)
    whole = stage.terrain(world, cull=False)
    first = Camera((30, 40, -20), 5, 10, ASPECT)
    for second, wait in (dataclasses.replace(first, position=(33, 42, -20)), True), (first, False):
        terrain = stage.terrain(world)
        assert np.array_equal(stage.picture(terrain, first, raster=RASTER), stage.picture(whole, first))
        assert terrain.stats.buffer_bytes < whole.stats.buffer_bytes
        picture = stage.picture(terrain, second, raster=RASTER) if wait else stage.settle(terrain, second)
        assert np.array_equal(picture, stage.picture(whole, second))


@pytest.mark.parametrize("ortho_height", [None, 12])
def test_a_wall_hides_the_block_behind_it_but_not_the_one_behind_its_window(null_stage, ortho_height):
    wall = {(x, y, 4): "stone" for x in range(4, 13) for y in range(4, 13)} | {(8, 8, 4): "air"}
    camera, counts = Camera((8.5, 8.5, -9), 0, 0, ASPECT, ortho_height=ortho_height), []
    for behind in {}, {(5, 8, 9): "dirt"}, {(8, 8, 9): "dirt"}:
        terrain = null_stage.terrain(world_of(wall | behind))
        null_stage.frame(terrain, camera, raster=RASTER, wait=True)
        counts.append(terrain.stats.triangles)
    assert counts[0] == counts[1] < counts[2]


@pytest.mark.parametrize(("yaw", "pitch"), [(135, ISOMETRIC_PITCH), (0, 90), (200, 55)])
def test_leaves_hide_things_only_when_they_are_too_small_for_holes(stage, yaw, pitch):
    blocks = np.random.default_rng(1).choice(3, (24, 12, 24), p=(0.2, 0.75, 0.05))
    terrain = stage.terrain(World.from_array(blocks, ["air", "oak_leaves", "glowstone"]))
    whole, shares = stage.view_of(terrain.resident, cull=False), []
    camera = Camera((0, 0, 0), yaw, pitch, ASPECT, ortho_height=1).framing(CORNERS * (3 / 8, 3 / 16, 3 / 8))
    for scale in 1.07, 1.4, 1.6, 1.8, 2, 2.3, 2.7:
        camera = dataclasses.replace(camera, ortho_height=RASTER.height / scale)
        assert np.array_equal(stage.picture(terrain, camera, raster=RASTER), stage.picture(whole, camera)), (
            scale
        )
        shares.append(terrain.stats.triangles / whole.stats.triangles)
    assert shares[0] < 0.7 * shares[-1]
    smallest = dataclasses.replace(camera, ortho_height=RASTER.height / 1.07)
    terrain.update(smallest, RASTER._replace(mipmapped=False), wait=True)
    assert terrain.stats.triangles / whole.stats.triangles > shares[0]


def test_blocks_that_are_gone_hide_nothing_where_a_block_entity_is_left(null_stage):
    world = world_of({(8, 8, 8): "stone", (8, 8, 24): "dirt"})
    terrain, camera = null_stage.terrain(world), Camera((8.5, 8.5, -9), 0, 0, ASPECT)
    null_stage.frame(terrain, camera, raster=RASTER, wait=True)
    world.set_block(8, 8, 8, "air")
    world.add_block_entity(BlockEntity("some_mod:marker", (8, 8, 8)))
    null_stage.frame(terrain, camera, raster=RASTER, wait=True)
    assert terrain.stats.triangles > 0
