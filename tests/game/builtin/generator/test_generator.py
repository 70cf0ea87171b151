from collections import Counter

import numpy as np
import pytest

from game.builtin.generator.blueprint import Blueprint
from game.builtin.generator.noise import random_at, smooth_noise
from game.builtin.generator.source import VILLAGE_SPACING, generated_world
from game.builtin.generator.village import lay_out
from game.world.blocks import all_blocks
from game.world.world import World

FAR = 29_999_000 >> 4


def names(world, chunk):
    """Ids depend on the order in which states turn up, so chunks are compared by their states."""
    return np.array([hash(state) for state in world.states])[chunk.blocks]


def census(world, positions):
    world.load(positions)
    totals = np.bincount(np.concatenate([world.chunk(*position).blocks.ravel() for position in positions]))
    counts = Counter()
    for state, total in zip(world.states, totals, strict=False):
        counts[state.path] += total
    return +counts


@pytest.mark.parametrize("start", [-40, 29_999_900])
def test_noise_is_the_same_through_any_window(start):
    whole = smooth_noise(1, (range(start, start + 200), range(200)), (5, 7))
    part = smooth_noise(1, (range(start + 33, start + 50), range(101, 190)), (5, 7))
    assert (whole[33:50, 101:190] == part).all()
    assert abs(whole.mean()) < 0.15
    assert whole.std() == pytest.approx(1, abs=0.15)


def test_random_numbers_are_uniform():
    counts, _ = np.histogram(random_at(3, range(-100, 100), range(200)), bins=10, range=(0, 1))
    assert counts == pytest.approx([4000] * 10, rel=0.06)


def test_chunks_follow_from_the_seed_in_any_order():
    positions = [(0, -1), (3, -4), (FAR, -FAR)]
    forwards, backwards, other = generated_world(5), generated_world(5), generated_world(6)
    for position in reversed(positions):
        backwards.load_chunk(*position)
    for position in positions:
        first, second = forwards.load_chunk(*position), backwards.chunk(*position)
        assert (names(forwards, first) == names(backwards, second)).all()
        assert (first.light == second.light).all()
    assert (names(forwards, first) != names(other, other.load_chunk(*position))).any()


def test_the_land_has_a_little_of_everything():
    world = generated_world(189)
    found = census(world, [(x, z) for x in range(-4, 4) for z in range(-8, 2)])
    wanted = {"water", "sand", "coal_ore", "lava", "oak_log", "spruce_leaves", "poppy", "snow_block", "wheat"}
    assert wanted | {"dirt_path", "bell", "lantern", "glass_pane", "dark_oak_stairs"} <= found.keys()
    assert {f"minecraft:{name}" for name in found} <= all_blocks().keys()
    assert any((chunk.blocks[10:30] == 0).any() for chunk in world.loaded_chunks())
    assert len({biome for chunk in world.loaded_chunks() for biome in chunk.biomes[0].flat}) >= 4


def test_there_are_more_villages():
    world, middle = generated_world(1), VILLAGE_SPACING >> 4
    for x in range(middle - 10, middle + 11, 4):
        for z in range(-10, 11, 4):
            world.get_block(16 * x, 0, 16 * z)
    assert any(state.path == "bell" for state in world.states)


def test_walkers_keep_their_feet_on_the_ground():
    site = lay_out(2)
    routes = [entity.route for entity in site.entities if entity.route]
    assert len(routes) > 10
    assert all(y == site.ground(x, z) + 1 for route in routes for x, y, z in route.points)


def test_a_blueprint_turns_and_joins_up():
    part, plan, world = Blueprint(), Blueprint(), World()
    part.stack(1, 0, 2, "oak_stairs[facing=south]", "oak_log[axis=x]")
    part.fill((3, 0, 0), (4, 0, 0), "oak_fence")
    plan.add(part, (10, 0, 0), turns=1)
    plan.build_in(world, (0, 5, 0))
    assert (world.get_block(8, 5, 1).get("facing"), world.get_block(8, 6, 1).get("axis")) == ("west", "z")
    assert [world.get_block(10, 5, 3).get(side) for side in ("south", "north", "east")] == [
        "true",
        "false",
        "false",
    ]
