"""Finds the block under the crosshair."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.assets.bakery import ModelBakery
from game.camera import Camera
from game.world.block_state import AIR, BlockState
from game.world.box import BlockPos
from game.world.world import World

REACH = 24.0


class Hit(NamedTuple):
    """A block, and the outward normal of the face that the ray met."""

    position: BlockPos
    state: BlockState
    normal: BlockPos
    distance: float

    @property
    def in_front(self) -> BlockPos:
        """Where a block placed against that face goes."""
        (x, y, z), (dx, dy, dz) = self.position, self.normal
        return x + dx, y + dy, z + dz


def pick(
    world: World,
    bakery: ModelBakery,
    camera: Camera,
    reach: float = REACH,
    counts: Callable[[World, int], bool] | None = None,
) -> Hit | None:
    """The first loaded block whose model's box the line of sight meets. It passes through fluids.

    `counts` says by a state's id whether the line can meet it at all.
    """
    origin, way = np.array(camera.position), camera.forward
    for x, y, z in _cells_along(camera, reach):
        if world.chunk(x >> 4, z >> 4) is None or (state := world.get_block(x, y, z)) == AIR:
            continue
        if counts and not counts(world, world.states.id_of(state)):
            continue
        corners = bakery.bake(state).quads()["position"].reshape(-1, 3)
        if len(corners):
            box = np.array([corners.min(axis=0), corners.max(axis=0)])
        elif world.get_block_entity(x, y, z):
            box = np.array([(0.0, 0.0, 0.0), (1.0, 1.0, 1.0)])
        else:
            continue
        if entry := _entry(box + ((x, y, z) - origin), way):
            return Hit((x, y, z), state, *entry)
    return None


def _cells_along(camera: Camera, reach: float) -> Iterator[BlockPos]:
    """The blocks that the line of sight passes through, nearest first, out to `reach`."""
    cell, way = list(camera.block_position), camera.forward.tolist()

    def distance_out(axis: int) -> float:
        return (cell[axis] + (way[axis] > 0) - camera.position[axis]) / way[axis] if way[axis] else math.inf

    while True:
        yield cell[0], cell[1], cell[2]
        axis = min(range(3), key=distance_out)
        if distance_out(axis) > reach:
            return
        cell[axis] += 1 if way[axis] > 0 else -1


def _entry(box: NDArray[np.float64], way: NDArray[np.float64]) -> tuple[BlockPos, float] | None:
    """The normal and the distance at which a ray from the origin enters a box of a low and a high corner."""
    entries, exits = np.sort(box / np.where(way == 0, 1e-30, way), axis=0)
    axis = int(entries.argmax())
    if not 0 <= entries[axis] <= exits.min():
        return None
    x, y, z = (-int(np.sign(way[axis])) if each == axis else 0 for each in range(3))
    return (x, y, z), float(entries[axis])
