"""A cavern with a mine bridge over a pool, in the endless rock under the generated world."""

from random import Random

import numpy as np

from game.builtin.generator.blueprint import Blueprint
from game.builtin.generator.noise import random_at, smooth_noise
from game.builtin.generator.source import generated_world
from game.builtin.scenes.scene import Scene
from game.world.box import BlockPos
from game.world.entity import Entity, Route
from game.world.world import Viewpoint, World

SEED = 4
_SPANS = range(-32, 33), range(12, 48), range(-32, 33)
"""The part of the world that the cavern replaces, along x, y and z."""
_CENTRE, _RADII = (0, 29, 0), (25, 12, 27)
_POOL, _DECK = 21, 26
_ROCK = ("stone", "andesite", "tuff", "dripstone_block")
_FLOOR_PLANTS = ("short_grass",) * 8 + ("moss_carpet",) * 6 + ("flowering_azalea", "fern", "amethyst_cluster")


def build() -> Scene:
    """The camera sees little of the rock that is loaded around it."""
    world = generated_world(SEED)
    _hollow_out(world)
    _bridge().build_in(world, (0, _DECK, -2))
    deck = _DECK + 1.0
    world.add_entity(
        Entity("skeleton", (-4.5, deck, -1.5), route=Route(((-4.5, deck, -1.5), (9.5, deck, -1.5))))
    )
    world.add_entity(Entity("zombie", (4.5, deck, -1.5), (40.0, 0.0)))
    for x, y, z in (-4.0, 31.0, 9.0), (5.0, 33.0, 4.0):
        world.add_entity(
            Entity("bat", (x, y, z), route=Route(((x, y, z), (x + 5, y + 1, z - 3), (x, y, z - 5)), 0.15))
        )
    world.viewpoint = Viewpoint((13.0, 31.5, 10.0), 135.0, 14.0)
    return Scene(world, distance=8)


def _hollow_out(world: World) -> None:
    x, y, z = np.ix_(*_SPANS)
    reach = sum(
        ((axis - centre) / radius) ** 2
        for axis, centre, radius in zip((x, y, z), _CENTRE, _RADII, strict=True)
    )
    hollow = reach + 0.14 * smooth_noise(SEED, _SPANS, (5, 5, 5)) < 1
    luck, strata = random_at(SEED, *_SPANS), smooth_noise(SEED + 1, _SPANS, (8, 3, 8))
    floor, ceiling = ~hollow & np.roll(hollow, -1, axis=1), ~hollow & np.roll(hollow, 1, axis=1)
    is_wet = np.broadcast_to(y <= _POOL, hollow.shape)
    layers = {
        "water": hollow & is_wet,
        "air": hollow,
        "sea_lantern": floor & (y < _POOL - 1) & (luck < 0.03),
        "clay": floor & is_wet,
        "moss_block": floor & (y < _DECK + 1),
        "shroomlight": (floor | ceiling) & (luck < 0.02),
        "iron_ore": luck > 0.985,
        "copper_ore": luck > 0.975,
    }
    rock = len(layers) + np.clip(strata + 1, 0, len(_ROCK) - 1).astype(int)
    low = _SPANS[0].start, _SPANS[1].start, _SPANS[2].start
    world.fill(np.select(list(layers.values()), range(len(layers)), rock), [*layers, *_ROCK], low)
    chance = Random(SEED)
    for left, level, near in np.argwhere(floor & ~is_wet & (y <= _DECK) & (luck < 0.35)) + low:
        world.set_block(left, level + 1, near, chance.choice(_FLOOR_PLANTS))
    for cell in np.argwhere(ceiling & (luck > 0.02) & (luck < 0.09)) + low:
        is_vine = chance.random() < 0.7
        _hang(
            world, tuple(cell), _vine(chance.randint(2, 7)) if is_vine else _stalactite(chance.randint(1, 4))
        )


def _hang(world: World, ceiling: BlockPos, from_tip: list[str]) -> None:
    x, y, z = ceiling
    for below, state in enumerate(reversed(from_tip), start=1):
        if world.get_block(x, y - below, z).path != "air":
            break
        world.set_block(x, y - below, z, state)


def _vine(length: int) -> list[str]:
    return ["cave_vines[berries=true]", *["cave_vines_plant"] * (length - 1)]


def _stalactite(length: int) -> list[str]:
    widths = ("tip", "frustum", "middle", "base")[:length]
    return [f"pointed_dripstone[vertical_direction=down,thickness={width}]" for width in widths]


def _bridge() -> Blueprint:
    """It runs east and west, and tunnels into the walls at both ends."""
    bridge = Blueprint()
    bridge.fill((-30, 1, -1), (30, 3, 1), "air")
    bridge.fill((-30, 0, -1), (30, 0, 1), "oak_planks")
    bridge.fill((-30, 1, 0), (30, 1, 0), "rail[shape=east_west]")
    for x in range(-28, 29, 7):
        bridge.fill((x, 4, -2), (x, 4, 2), "oak_slab")
        for z in -2, 2:
            bridge.fill((x, -10, z), (x, 0, z), "spruce_log")
            bridge.fill((x, 1, z), (x, 3, z), "oak_fence")
        bridge.set(x, 3, 1, "lantern[hanging=true]")
    bridge.set(2, 1, -1, "chest[facing=south]")
    bridge.set(-8, 3, 1, "cobweb")
    return bridge
