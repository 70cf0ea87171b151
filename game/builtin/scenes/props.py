"""Short ways to put things into a scene's world."""

from typing import Any

import numpy as np

from game.environment.daylight import NOON
from game.world.box import BlockPos
from game.world.entity import BlockEntity
from game.world.world import World

GROUND = 64
"""The height at which things stand on a `meadow`: above sea level, so that the horizon is not dark."""


def meadow(radius: int) -> World:
    """A square of grass about the origin, at noon."""
    world = World(min_y=GROUND - 16, height=48)
    fill_box(world, (-radius, GROUND - 1, -radius), (radius - 1, GROUND - 1, radius - 1), "grass_block")
    world.time = NOON
    return world


def fill_box(world: World, low: BlockPos, high: BlockPos, block: str) -> None:
    """Fill a box, both corners included."""
    world.fill(np.zeros(np.subtract(high, low) + 1, np.uint8), [block], low)


def place_with_data(world: World, position: BlockPos, block: str, **data: Any) -> None:
    """Place a block that has a block entity, and give that its NBT fields."""
    world.set_block(*position, block)
    if placed := world.get_block_entity(*position):
        world.add_block_entity(BlockEntity(placed.id, position, data))
