"""Something built, as loose blocks that can be turned, combined, and then put into a world."""

from __future__ import annotations

import itertools
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.world.block_state import BlockState
from game.world.box import BlockPos, Box
from game.world.connections import connect
from game.world.direction import HORIZONTAL
from game.world.state_table import AIR_ID, StateTable
from game.world.world import World

Material = str | tuple[str, ...]
"""A block state, or several that are mixed at random."""

_COMPASS = tuple(side.label for side in HORIZONTAL)


class Stamp(NamedTuple):
    """A blueprint as an array of ids, indexed [y, z, x], whose first element lies at `low`."""

    low: BlockPos
    ids: NDArray[np.uint16]

    def press(self, at: BlockPos, blocks: NDArray[np.uint16], box: Box, *, only_into_air: bool) -> None:
        """Copies all but its air, moved by `at`, into the array `blocks`, which covers `box`."""
        low = self.low[0] + at[0], self.low[1] + at[1], self.low[2] + at[2]
        height, depth, width = self.ids.shape
        if shared := box.intersection(Box.of_size(low, (width, height, depth))):
            target, ids = blocks[shared.slices(box.low)], self.ids[shared.slices(low)]
            np.copyto(target, ids, where=target == AIR_ID if only_into_air else ids != AIR_ID)


class Blueprint:
    """Fences, panes, walls and stairs need not say how they join: that is worked out at the end."""

    def __init__(self) -> None:
        self.blocks: dict[BlockPos, str] = {}

    def set(self, x: int, y: int, z: int, material: Material) -> None:
        """Places one block."""
        if not isinstance(material, str):
            material = material[(x * 7349 + y * 3511 + z * 9151) ** 2 % 10007 % len(material)]
        self.blocks[x, y, z] = material

    def fill(self, corner: BlockPos, opposite: BlockPos, material: Material) -> None:
        """Fills the box between two corners."""
        box = Box.between(corner, opposite)
        for x, y, z in itertools.product(*(range(a, b + 1) for a, b in zip(box.low, box.high, strict=True))):
            self.set(x, y, z, material)

    def ring(self, corner: BlockPos, opposite: BlockPos, material: Material) -> None:
        """Fills the four sides of the box between two corners."""
        (x0, y0, z0), (x1, y1, z1) = corner, opposite
        for x in x0, x1:
            self.fill((x, y0, z0), (x, y1, z1), material)
        for z in z0, z1:
            self.fill((x0, y0, z), (x1, y1, z), material)

    def stack(self, x: int, y: int, z: int, *materials: Material) -> None:
        """Places blocks one on another, from `y` up."""
        for up, material in enumerate(materials):
            self.set(x, y + up, z, material)

    def add(self, part: Blueprint, at: BlockPos = (0, 0, 0), turns: int = 0) -> None:
        """Copies `part` here, after quarter turns clockwise about its origin. One turn makes south west."""
        for (x, y, z), state in part.blocks.items():
            for _ in range(turns % 4):
                x, z = -z, x
            self.blocks[at[0] + x, at[1] + y, at[2] + z] = _turned(state, turns % 4)

    def add_all_round(self, side: Blueprint) -> None:
        """Copies `side` here four times, facing each way."""
        for turns in range(4):
            self.add(side, turns=turns)

    def stamp(self, states: StateTable) -> Stamp:
        """Its blocks as ids in `states`, joined to each other."""
        positions = np.array(list(self.blocks))
        low = positions.min(axis=0)
        x, y, z = (positions - low + 1).T
        padded = np.zeros((y.max() + 2, z.max() + 2, x.max() + 2), np.uint16)
        padded[y, z, x] = states.ids_of(self.blocks.values())
        return Stamp((int(low[0]), int(low[1]), int(low[2])), connect(padded, states))

    def build_in(self, world: World, at: BlockPos = (0, 0, 0)) -> None:
        """Places its blocks in a world, any air that it was given included."""
        (x0, y0, z0), ids = self.stamp(world.states)
        for x, y, z in self.blocks:
            world.set_block(at[0] + x, at[1] + y, at[2] + z, world.states[ids.item(y - y0, z - z0, x - x0)])


@lru_cache(maxsize=4096)
def _turned(text: str, turns: int) -> str:
    state = BlockState.parse(text)
    if (facing := state.get("facing")) in _COMPASS:
        state = state.with_properties(facing=_COMPASS[(_COMPASS.index(facing) + turns) % 4])
    if turns % 2 and state.get("axis") in ("x", "z"):
        state = state.with_properties(axis="z" if state.get("axis") == "x" else "x")
    return str(state)
