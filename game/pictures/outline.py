"""The points that a framed picture must show."""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from functools import cache, reduce

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.assets.bakery import ModelBakery
from game.camera import Camera
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.world.box import Box
from game.world.chunk import Chunk, occupied_box
from game.world.world import World

Points = NDArray[np.float64]

STRAY_DISTANCE = 4
"""Files hold entities far from any block, such as an arrow overhead, which must not shrink the picture."""
FARTHEST = 32
"""What is drawn farther than this from the blocks and the entities, such as a beacon's beam, is cut off."""
_ENTITY_REACH, _BLOCK_REACH = 16, 4
"""What stands this far inside the picture's edge is not worth measuring."""


def corners(lows: ArrayLike, highs: ArrayLike) -> Points:
    """The eight corners of a box, or of each of many."""
    takes_high = np.array(list(itertools.product((False, True), repeat=3)))[:, np.newaxis]
    return np.where(takes_high, highs, lows).reshape(-1, 3).astype(np.float64)


def outline(world: World, frame: Frame, packs: LoadedPacks | None, *, turns: bool) -> Points:
    """The corners of a box around each chunk's blocks, and whatever is drawn outside those boxes.

    The frame's camera gives only the angles and the kind of lens, and `turns` says that its yaw will change.
    Without packs no model can be measured, and an entity counts as a point.
    """
    boxes = {
        chunk: box for chunk in world.loaded_chunks() if (box := occupied_box(chunk.blocks, chunk.origin))
    }
    near = reduce(Box.union, boxes.values()).grown(STRAY_DISTANCE) if boxes else None
    entities = [] if frame.no_entities else world.entities()
    entities = [each for each in entities if near is None or each.position in near]
    blocks = np.concatenate([np.empty((0, 3)), *map(_box_corners, boxes.values())])
    rough = np.concatenate([blocks, np.reshape([each.position for each in entities], (-1, 3))])
    if not len(rough):
        return corners(0, 1)
    if packs is None:
        return rough if boxes else corners(rough.min(axis=0) - 1, rough.max(axis=0) + 1)

    edge = _Edge(blocks, frame.camera, everywhere=turns or not frame.camera.is_orthographic or not boxes)
    chunks = [chunk for chunk, box in boxes.items() if edge.is_near(_box_corners(box), _BLOCK_REACH).any()]
    points = [blocks, *_overhangs(world, chunks, packs.bakery)]
    placed = [each for chunk in chunks for each in chunk.block_entities.values()]
    placed = list(itertools.compress(placed, edge.is_near([each.position for each in placed], _BLOCK_REACH)))
    entities = list(
        itertools.compress(entities, edge.is_near([each.position for each in entities], _ENTITY_REACH))
    )
    if entities or placed:
        from game.level.measuring import drawn_points

        low, high = rough.min(axis=0) - FARTHEST, rough.max(axis=0) + FARTHEST
        seeing_all = dataclasses.replace(frame, camera=frame.camera.framing(corners(low, high)))
        drawn = drawn_points(packs, world, seeing_all, entities, placed)
        points.append(drawn[((low <= drawn) & (drawn <= high)).all(axis=1)])
    found = np.concatenate(points)
    return found if len(found) else corners(0, 1)


class _Edge:
    """The rectangle that some points fill in an orthographic picture."""

    def __init__(self, points: Points, camera: Camera, *, everywhere: bool) -> None:
        self._axes = camera.axes[:2].T
        seen = points @ self._axes
        self._low = np.full(2, np.inf) if everywhere else seen.min(axis=0)
        self._high = np.full(2, -np.inf) if everywhere else seen.max(axis=0)

    def is_near(self, places: ArrayLike, reach: float) -> NDArray[np.bool_]:
        """For each place, whether something of that reach could pass the rectangle's edge from there."""
        seen = np.reshape(places, (-1, 3)) @ self._axes
        return np.asarray(((seen - reach < self._low) | (seen + reach > self._high)).any(axis=1))


def _overhangs(world: World, chunks: Sequence[Chunk], bakery: ModelBakery) -> Iterator[Points]:
    """The corners of the models that stand out of their cells, as fire and many packs' models do."""

    @cache
    def overhang(state_id: int) -> tuple[Points, Points] | None:
        parts = bakery.bake(world.states[state_id]).parts
        vertices = [quads["position"].reshape(-1, 3) for part in parts for quads in part.alternatives]
        points = np.concatenate([[(0, 0, 0), (1, 1, 1)], *vertices]).round(3)
        low, high = points.min(axis=0), points.max(axis=0) - 1
        return (low, high) if low.any() or high.any() else None

    for chunk in chunks:
        for state_id in np.flatnonzero(np.bincount(chunk.blocks.ravel())).tolist():
            if (past := overhang(state_id)) and (box := occupied_box(chunk.blocks == state_id, chunk.origin)):
                yield corners(box.low + past[0], box.high + past[1] + 1)


def _box_corners(box: Box) -> Points:
    return corners(box.low, np.add(box.high, 1))
