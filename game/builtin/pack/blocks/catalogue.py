"""Every block's block-state file and models, designed when they are first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from game.assets.resources import Json
from game.builtin.pack.blocks import building, cubes, furniture, lights, plants, redstone
from game.builtin.pack.blocks.design import BlockDesign
from game.builtin.pack.blocks.templates import templates
from game.world.blocks import all_blocks

_FAMILIES = tuple(
    (pattern, family)
    for module in (plants, redstone, lights, furniture, building, cubes)
    for family, patterns in module.FAMILIES
    for pattern in patterns.split()
)
"""A pattern is a block's name, or a part of one with a star at either end. The first match counts."""


def _matches(name: str, pattern: str) -> bool:
    if pattern.startswith("*"):
        return name.endswith(pattern[1:])
    return name.startswith(pattern[:-1]) if pattern.endswith("*") else name == pattern


@cache
def _design(name: str) -> BlockDesign:
    design = BlockDesign(name)
    next((family for pattern, family in _FAMILIES if _matches(name, pattern)), cubes.cube)(design)
    return design


def _is_block(name: str) -> bool:
    return f"minecraft:{name}" in all_blocks()


class _BlockStates(Mapping[str, Callable[[], Json]]):
    def __getitem__(self, name: str) -> Callable[[], Json]:
        if not _is_block(name):
            raise KeyError(name)
        return _design(name).blockstate.copy

    def __iter__(self) -> Iterator[str]:
        return (name.removeprefix("minecraft:") for name in all_blocks())

    def __len__(self) -> int:
        return len(all_blocks())


class _Models(Mapping[str, Callable[[], Json]]):
    def __getitem__(self, name: str) -> Callable[[], Json]:
        """A block's models start with its name, so only those few blocks have to be designed."""
        owner = name
        while owner:
            if _is_block(owner) and name in _design(owner).models:
                return _design(owner).models[name].copy
            owner = owner.rpartition("_")[0]
        return templates()[name].copy

    def __iter__(self) -> Iterator[str]:
        yield from templates()
        for block in BLOCK_STATES:
            yield from _design(block).models

    def __len__(self) -> int:
        return sum(1 for _ in self)


BLOCK_STATES = _BlockStates()
MODELS = _Models()
