"""A village across a lake, under mountains, in a world without end."""

from game.builtin.generator.source import generated_world
from game.builtin.scenes.scene import Scene
from game.world.world import Viewpoint

SEED = 189
MORNING = 3000


def build() -> Scene:
    """The seed is one that puts mountains behind the village."""
    world = generated_world(SEED)
    world.viewpoint = Viewpoint((-3.0, 77.0, 37.0), 181.0, 6.0)
    world.time = MORNING
    return Scene(world, distance=12)
