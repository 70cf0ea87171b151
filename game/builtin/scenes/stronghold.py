"""A stronghold's portal room, seen from its doorway: the silverfish spawner, with chests on both sides."""

import numpy as np

from game.builtin.scenes.props import fill_box, place_with_data
from game.builtin.scenes.scene import Scene
from game.environment.daylight import NOON
from game.world.entity import Entity, Route
from game.world.world import Viewpoint, World

# The room runs along z, with its door at the high end and its middle at x = 0.
_LOW, _HIGH = (-6, 0, -16), (6, 8, 2)
_BRICKS = ("stone_bricks", "mossy_stone_bricks", "cracked_stone_bricks")


def build() -> Scene:
    """The room alone."""
    world = World(min_y=0, height=32)
    _walls(world)
    _portal(world)
    _inhabitants(world)
    world.viewpoint, world.time = Viewpoint((2.6, 5.4, 0.2), 165.0, 24.0), NOON
    return Scene(world, distance=4)


def _walls(world: World) -> None:
    bricks = np.random.default_rng(116).choice(
        len(_BRICKS), np.subtract(_HIGH, _LOW) + 1, p=(0.55, 0.27, 0.18)
    )
    world.fill(bricks, _BRICKS, _LOW)
    fill_box(world, (-5, 1, -15), (5, 7, 1), "air")
    for z in range(-13, 0, 2):
        for x in -5, 5:
            fill_box(world, (x, 3, z), (x, 4, z), "iron_bars[north=true,south=true]")
            world.set_block(x, 5, z - 1, f"wall_torch[facing={'east' if x < 0 else 'west'}]")
    for x in -5, 5:
        fill_box(world, (x, 0, -3), (x, 0, -1), "lava")
    for x in -2, 2:
        world.set_block(x, 5, -15, "wall_torch[facing=south]")


def _portal(world: World) -> None:
    for step in range(3):
        z = -4 - step
        fill_box(world, (-1, 1, -7), (1, 1 + step, z), "stone_bricks")
        fill_box(world, (-1, 1 + step, z), (1, 1 + step, z), "stone_brick_stairs[facing=north]")
    fill_box(world, (-2, 1, -12), (2, 1, -8), "stone_bricks")
    fill_box(world, (-1, 1, -11), (1, 1, -9), "lava")
    for along in range(-1, 2):
        frames = {
            "north": (along, -8),
            "south": (along, -12),
            "east": (-2, along - 10),
            "west": (2, along - 10),
        }
        for facing, (x, z) in frames.items():
            has_eye = str((x + 2 * z) % 5 == 0).lower()
            world.set_block(x, 3, z, f"end_portal_frame[facing={facing},eye={has_eye}]")
    place_with_data(world, (0, 4, -7), "spawner", SpawnData={"entity": {"id": "minecraft:silverfish"}})


def _inhabitants(world: World) -> None:
    world.set_block(-3, 1, -4, "chest[facing=south]")
    world.set_block(4, 1, -7, "chest[facing=west,type=left]")
    world.set_block(4, 1, -8, "chest[facing=west,type=right]")
    world.set_block(-4, 1, -14, "chest[facing=south]")
    for position in (-2, 1, -3), (2, 1, -4), (3, 1, -9):
        world.set_block(*position, "torch")
    scurry = ((-1.5, 1.0, -2.5), (2.5, 1.0, -2.8), (1.0, 1.0, -1.4))
    for start in 0.0, 3.2, 6.0:
        world.add_entity(Entity("silverfish", scurry[0], route=Route(scurry, 0.08, start)))
    world.add_entity(Entity("zombie", (-4.0, 1.0, -6.5), (-25.0, 0.0)))
    world.add_entity(Entity("skeleton", (2.9, 1.0, -5.0), (-30.0, 0.0)))
