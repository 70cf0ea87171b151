"""Things that are seen through each other: rows of stained glass, an aquarium, and panes that cross."""

from game.builtin.generator.blueprint import Blueprint
from game.builtin.scenes.props import fill_box
from game.builtin.scenes.scene import Scene
from game.environment.daylight import NOON
from game.world.entity import Entity
from game.world.world import Viewpoint, World

_FLOOR = 64
_SEA = 100
_RAINBOW = ("red", "orange", "yellow", "lime", "cyan", "blue", "purple")


def build() -> Scene:
    """Everything straddles the borders of sections, where a wrong order would show."""
    court = _court()
    for step, dye in enumerate(_RAINBOW):
        x, z = 2 * step - 17, 5 - 3 * step
        court.fill((x, 1, z), (x + 4, 4 + step, z), f"{dye}_stained_glass")
    court.add(_aquarium(), (7, 0, -5))
    court.add(_crossed_panes("magenta", "light_blue"), (-3, 0, 4))
    court.add(_crossed_panes("yellow", "green"), (11, 0, 4))
    for x, block in enumerate(("ice", "slime_block", "honey_block", "tinted_glass")):
        court.fill((1 + 2 * x, 1, 6), (1 + 2 * x, 2, 6), block)
    world = World(min_y=_FLOOR - 16, height=48)
    for y, layer in enumerate(("sand", "water", "water"), start=_FLOOR - 3):
        fill_box(world, (-_SEA, y, -_SEA), (_SEA, y, _SEA), layer)
    court.build_in(world, (0, _FLOOR, 0))
    world.add_entity(Entity("sheep", (-13.0, _FLOOR + 1.0, 3.5), (-40.0, 0.0)))
    world.add_entity(Entity("drowned", (5.5, _FLOOR + 1.0, -2.5), (20.0, 0.0)))
    world.viewpoint, world.time = Viewpoint((1.0, _FLOOR + 8.5, 16.5), 173.0, 17.0), NOON
    return Scene(world, distance=5)


def _court() -> Blueprint:
    """A chequered floor, so that every tint shows against light and dark."""
    court = Blueprint()
    court.fill((-20, -2, -18), (20, 0, 10), "smooth_quartz")
    for x in range(-19, 20):
        for z in range(-17 + x % 2, 10, 2):
            court.set(x, 0, z, "polished_andesite")
    return court


def _aquarium() -> Blueprint:
    """Water behind stained glass, with waterlogged blocks and a second glass inside it."""
    tank = Blueprint()
    tank.fill((-5, 0, -4), (5, 0, 4), "sand")
    tank.fill((-5, 1, -4), (5, 6, 4), "water")
    tank.ring((-5, 1, -4), (5, 6, 4), "glass")
    tank.fill((1, 1, 4), (5, 6, 4), "pink_stained_glass")
    tank.fill((-1, 1, -1), (1, 9, 1), "orange_stained_glass")
    tank.fill((0, 1, 0), (0, 8, 0), "sea_lantern")
    for x, z in (-3, -2), (3, -2), (-4, 1):
        tank.stack(x, 1, z, "kelp_plant", "kelp_plant", "kelp_plant", "kelp")
    for x, coral in enumerate(("fire", "tube", "horn")):
        tank.stack(x + 1, 1, 2 + x % 2, f"{coral}_coral_block", f"{coral}_coral")
    tank.set(-3, 1, 3, "prismarine_stairs[facing=north,waterlogged=true]")
    return tank


def _crossed_panes(first: str, second: str) -> Blueprint:
    cross = Blueprint()
    cross.fill((-2, 1, 0), (2, 4, 0), f"{first}_stained_glass_pane")
    cross.fill((0, 1, -2), (0, 4, 2), f"{second}_stained_glass_pane")
    return cross
