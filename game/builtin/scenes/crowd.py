"""A thousand mobs of ten kinds, each walking its own small loop on a meadow."""

import random
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice

from game.builtin.scenes.props import GROUND, meadow
from game.builtin.scenes.scene import Scene
from game.world.entity import Entity, Route
from game.world.world import Viewpoint

KINDS = ("zombie", "skeleton", "spider", "silverfish", "creeper", "bat", "player", "pig", "cow", "sheep")
_CELL = 1.65
_FIRST_ROW = 16
_LOOP = ((-0.35, -0.35), (0.35, -0.35), (0.35, 0.35), (-0.35, 0.35))
_BAT_HEIGHT = 1.5


def build(mobs: int = 1000, kinds: Sequence[str] = KINDS) -> Scene:
    """The kinds are shuffled, as the game's own order of entities is no order at all."""
    world, chance = meadow(radius=96), random.Random(1000)
    kinds = list(islice(cycle(kinds), mobs))
    chance.shuffle(kinds)
    for kind, (x, z) in zip(kinds, _places(), strict=False):
        y = GROUND + (_BAT_HEIGHT if kind == "bat" else 0.0)
        loop = tuple((x + dx, y, z + dz) for dx, dz in _LOOP[:: chance.choice((1, -1))])
        route = Route(loop, speed=chance.uniform(0.02, 0.06), start=chance.uniform(0, 100))
        data = {"Color": chance.randrange(16)} if kind == "sheep" else {}
        world.add_entity(Entity(kind, (x, y, z), data=data, route=route))
    world.viewpoint = Viewpoint((0.0, GROUND + 16.0, 4.5), 180.0, 46.0)
    return Scene(world, distance=10)


def _places() -> Iterator[tuple[float, float]]:
    """Rows that widen as the view does, so that every mob is in it."""
    for row in count():
        width = _FIRST_ROW + 2 * row
        yield from ((_CELL * (column + 0.5 - width / 2), -_CELL * row) for column in range(width))
