"""Lays out a village on the north shore of its lake. The streets are fixed; the seed picks the rest."""

from __future__ import annotations

from random import Random
from typing import Any

from game.builtin.generator import houses, landmarks, trees
from game.builtin.generator.plot import SEA_LEVEL, Plot, Point
from game.world.entity import Entity

_SOUTH, _WEST, _EAST = 0, 1, 3
"""The quarter turns that make a door face each way."""
_HOUSES = (  # Where, the half-width of the plot, which way it faces, and what may stand there.
    ((-12, -5), 5, _SOUTH, (houses.cottage, houses.town_house)),
    ((17, -6), 8, _SOUTH, (houses.inn, houses.farmhouse)),
    ((32, -1), 5, _SOUTH, (houses.cottage, houses.town_house)),
    ((-15, -22), 8, _SOUTH, (houses.inn, houses.farmhouse)),
    ((19, -23), 5, _WEST, (houses.town_house,)),
    ((34, -19), 5, _SOUTH, (houses.town_house, houses.cottage)),
    ((-16, -41), 5, _SOUTH, (houses.town_house, houses.cottage)),
    ((30, -39), 8, _SOUTH, (houses.farmhouse, houses.inn)),
    ((-48, 3), 8, _EAST, (houses.farmhouse,)),
)
_SQUARE, _CHAPEL, _MILL = (2, -12), (2, -34), (-35, -20)
_FIELDS = (
    ((-28, -3), 8, 5, ("wheat[age=7]",)),
    ((-50, -14), 5, 4, ("carrots[age=7]", "beetroots[age=3]")),
)
_PADDOCK = (45, 11)
_PADDOCK_SIZE = 6, 5
_JETTY = (2, 5)
_SHORE_ROAD = ((-41, 8), (-30, 6), (-14, 3), (2, 2), (20, 3), (33, 7), (38, 4), (45, 4))
_LANES = (
    (_JETTY, _SQUARE, (2, -29)),
    (_SQUARE, (-8, -14), (-24, -13), (-35, -13)),
    (_SQUARE, (10, -15), (24, -14), (34, -12)),
    ((13, -23), (2, -22)),
    ((2, -28), (-8, -33), (-16, -35)),
    ((2, -27), (16, -30), (30, -31)),
)
_LAMPS = ((-2, 4), (-19, 6), (13, 6), (28, 9), (-2, -26), (7, -18), (-29, -11))
_TREES = (
    ("cherry", ((-35, 11), (27, -10), (-8, -30))),
    ("great oak", ((-27, -36), (-42, -38), (47, -26), (-58, 20))),
    ("birch", ((-41, -6), (-47, -22), (-24, -27), (-6, -45), (54, 0), (20, -48))),
    ("spruce", ((-44, -32), (42, -48), (-30, -50), (8, -50), (-54, -26))),
    ("bush", ((-7, 0), (9, 0), (24, 9), (-43, 13), (9, -26), (-5, -21))),
)
_ROAD = "dirt_path"
_PAVING = ("stone_bricks", "andesite", "cobblestone", "polished_andesite", "gravel")
_PROFESSIONS = ("farmer", "librarian", "fisherman", "shepherd", "mason", "butcher")


def lay_out(seed: int) -> Plot:
    """One village, around x = z = 0."""
    plot, chance = Plot(seed), Random(seed)
    _level_plots(plot)
    for road in _SHORE_ROAD, *_LANES:
        plot.pave(road, 1.4, _ROAD)
    plot.pave([_SQUARE], 6.4, _PAVING)
    _plant(plot, chance)
    _raise_buildings(plot, chance)
    _launch(plot, chance)
    _populate(plot, chance)
    return plot


def _level_plots(plot: Plot) -> None:
    plot.level((_CHAPEL[0] + 5, _CHAPEL[1]), 10, 5)
    plot.level(_MILL, 5, 5)
    plot.level(_SQUARE, 6, 6)
    for at, half_width, turns, _ in _HOUSES:
        plot.level(at, *((6, half_width) if turns else (half_width, 6)))
    for at, half_width, half_depth, _ in _FIELDS:
        plot.level(at, half_width, half_depth)
    plot.level(_PADDOCK, *_PADDOCK_SIZE)


def _plant(plot: Plot, chance: Random) -> None:
    for kind, places in _TREES:
        for at in places:
            plot.build(trees.KINDS[kind](chance), at)
    for at, half_width, half_depth, crops in _FIELDS:
        plot.build(landmarks.field(half_width, half_depth, crops), at)


def _raise_buildings(plot: Plot, chance: Random) -> None:
    styles = chance.sample(houses.STYLES, len(houses.STYLES))
    for number, (at, _, turns, kinds) in enumerate(_HOUSES):
        plot.build(chance.choice(kinds)(styles[number % len(styles)], chance), at, turns)
    plot.build(landmarks.chapel(), _CHAPEL)
    plot.build(landmarks.windmill(), _MILL)
    plot.build(landmarks.well(), _SQUARE)
    plot.build(landmarks.stall(chance.choice(("red", "blue", "yellow"))), (-4, -17))
    plot.build(landmarks.paddock(*_PADDOCK_SIZE), _PADDOCK)
    for at in _LAMPS:
        plot.build(landmarks.lamp_post(), at)


def _launch(plot: Plot, chance: Random) -> None:
    plot.build(landmarks.jetty(12), _JETTY, y=SEA_LEVEL + 1)
    plot.build(landmarks.sailing_boat(chance), (14, 16), y=SEA_LEVEL)


def _populate(plot: Plot, chance: Random) -> None:
    def add(kind: str, loop: tuple[Point, ...], speed: float, **data: Any) -> None:
        route = plot.walk(loop, speed, start=chance.uniform(0, 200))
        plot.entities.append(Entity(kind, route.points[0], (chance.uniform(0, 360), 0), data, route))

    def graze(kind: str, around: Point, **data: Any) -> None:
        loop = tuple((around[0] + chance.randint(-4, 3), around[1] + chance.randint(-2, 3)) for _ in range(3))
        add(kind, loop, chance.uniform(0.01, 0.03), **data)

    for road in (
        _SHORE_ROAD[1:5],
        _SHORE_ROAD[2:6],
        _SHORE_ROAD[2:4],
        ((2, 4), (2, -8)),
        *(lane[1:] for lane in _LANES[1:3]),
    ):
        add("villager", road + road[-2:0:-1], 0.05, VillagerData={"profession": chance.choice(_PROFESSIONS)})
    for kind in "cow", "cow", "pig", "pig":
        graze(kind, _PADDOCK)
    for x, color in (-26, 0), (-22, 12), (-17, 0):
        graze("sheep", (x, 5), Color=color)
    graze("cow", (22, 4))
    for _ in range(3):
        graze("chicken", (10, 3))
    plot.entities.append(Entity("player", (_JETTY[0] + 0.5, SEA_LEVEL + 2.0, _JETTY[1] + 11.5), (20, 0)))
