"""Trees and boulders. Each stands on the block at its origin."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping
from random import Random
from types import MappingProxyType

from game.builtin.generator.blueprint import Blueprint, Material

REACH = 7
"""Nothing here spreads farther from its trunk."""


def _blob(
    plan: Blueprint,
    centre: tuple[int, int, int],
    radius: float,
    tall: float,
    material: Material,
    chance: Random,
) -> None:
    """A ragged ellipsoid, which leaves what is already there."""
    across, up = range(-int(radius), int(radius) + 1), range(-int(tall), int(tall) + 1)
    for dx, dy, dz in itertools.product(across, up, across):
        at = centre[0] + dx, centre[1] + dy, centre[2] + dz
        if (
            math.hypot(dx / radius, dy / tall, dz / radius) < chance.uniform(0.88, 1.08)
            and at not in plan.blocks
        ):
            plan.set(*at, material)


def _round_tree(wood: str, height: int, radius: float, tall: float, chance: Random) -> Blueprint:
    tree = Blueprint()
    tree.fill((0, 1, 0), (0, height, 0), f"{wood}_log")
    _blob(tree, (0, height, 0), radius, tall, f"{wood}_leaves", chance)
    return tree


def _spreading_tree(wood: str, chance: Random) -> Blueprint:
    height = chance.randint(7, 9)
    tree = _round_tree(wood, height, 3.6, 2.4, chance)
    for turns in chance.sample(range(4), 3):
        bough, y, length = Blueprint(), chance.randint(4, height - 2), chance.randint(2, 3)
        bough.fill((1, y, 0), (length, y, 0), f"{wood}_log[axis=x]")
        _blob(bough, (length + 1, y + 1, chance.randint(-1, 1)), 2.9, 1.9, f"{wood}_leaves", chance)
        tree.add(bough, turns=turns)
    return tree


def _spruce(chance: Random) -> Blueprint:
    tree, height = Blueprint(), chance.randint(8, 14)
    tree.fill((0, 1, 0), (0, height - 2, 0), "spruce_log")
    for y in range(3, height + 2):
        from_top = height - y
        _blob(
            tree,
            (0, y, 0),
            max(0.5, 0.7 + 0.24 * from_top + (from_top % 2) * 0.8),
            0.5,
            "spruce_leaves",
            chance,
        )
    return tree


def _mound(material: Material, chance: Random) -> Blueprint:
    mound = Blueprint()
    _blob(mound, (0, 1, 0), chance.uniform(1.4, 2.2), 1.5, material, chance)
    return mound


KINDS: Mapping[str, Callable[[Random], Blueprint]] = MappingProxyType(
    {
        "oak": lambda chance: _round_tree("oak", chance.randint(5, 6), chance.uniform(2.7, 3.4), 2.5, chance),
        "great oak": lambda chance: _spreading_tree("oak", chance),
        "birch": lambda chance: _round_tree("birch", chance.randint(6, 8), 2.5, 3.4, chance),
        "cherry": lambda chance: _spreading_tree("cherry", chance),
        "spruce": _spruce,
        "bush": lambda chance: _mound(("azalea_leaves", "flowering_azalea_leaves"), chance),
        "boulder": lambda chance: _mound(("mossy_cobblestone", "andesite", "cobblestone"), chance),
    }
)
