"""Finds the tiles that are out of date, and puts them in jobs."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from game.maps.ledger import Ledger
from game.maps.painter import MapDesign, PatchJob
from game.maps.projection import FULL_ZOOM, TILE_SIDE, Projection, Tile
from game.maps.stamps import STAMPED, Stamped, Survey
from game.world.box import ChunkPos

MOST_SAMPLES = 2048
"""Along a patch's side, unless one tile has more."""
MOST_BLOCKS = {"top": 256, "isometric": 160}
"""Likewise. An isometric patch also needs the chunks whose depths lie behind it."""
STRIP = 3
"""Patches are drawn in strips this many wide, downwards, so that the chunks which they share are still at hand."""


class Plan:
    """A tile's stamp is the sum of those of the chunks that reach it. It is due if the ledger has another."""

    def __init__(self, design: MapDesign, survey: Survey, ledger: Ledger) -> None:
        self._projection, self._survey, self._ledger = design.projection, survey, ledger
        most = (
            MOST_SAMPLES / design.options["supersample"],
            MOST_BLOCKS[design.own["view"]] * design.projection.scale,
        )
        z = FULL_ZOOM - max(math.floor(math.log2(min(most) / TILE_SIDE)), 0)
        self._regions: dict[Tile, list[ChunkPos]] = defaultdict(list)
        for region in survey.regions:
            for patch in _reached(design.projection, survey.in_region(region), z):
                self._regions[patch].append(region)
        patches = sorted({*self._regions, *ledger.patches(z)}, key=lambda at: (at.x // STRIP, at.y, at.x))
        self.patches = [patch for patch in patches if self._due(patch, self.stamps(patch))]
        """Those that have work, in the order to do it."""

    def stamps(self, patch: Tile) -> dict[Tile, int]:
        """Those of a patch's tiles at full zoom. It is 0 for one that no chunk reaches."""
        rows, levels = self._chunks(patch), FULL_ZOOM - patch.z
        prints = self._projection.footprints(rows["chunk"])[:, :, None]
        edges = np.reshape(patch.rect[:2], (2, 1)) + TILE_SIDE * np.arange(1 << levels)
        meets = (prints[:, :2] < edges + TILE_SIDE) & (prints[:, 2:] > edges)
        sums = (meets[:, 1].T * rows["stamp"]) @ meets[:, 0].astype(np.uint64)
        return dict(zip(patch.below(levels), sums.view(np.int64).ravel().tolist(), strict=True))

    def job(self, patch: Tile) -> PatchJob:
        """The work on one of `patches`."""
        stamps = self.stamps(patch)
        tiles = due = self._due(patch, stamps)
        kept = {tile for tile, stamp in stamps.items() if stamp}.difference(due)
        for _ in range(FULL_ZOOM - patch.z):
            kept = {tile.parent for tile in kept}
            due = sorted({tile.parent for tile in due} - kept)
            tiles = tiles + due
        return PatchJob(patch, tiles, self._chunks(patch)["chunk"].copy())

    def _due(self, patch: Tile, stamps: dict[Tile, int]) -> list[Tile]:
        noted = self._ledger.stamps_in(patch)
        return [tile for tile, stamp in stamps.items() if stamp != noted.get(tile, 0)]

    def _chunks(self, patch: Tile) -> Stamped:
        regions = map(self._survey.in_region, self._regions.get(patch, ()))
        rows = np.concatenate([np.zeros(0, STAMPED), *regions])
        return rows[self._projection.reach(patch.rect, rows["chunk"])]


def _reached(projection: Projection, rows: Stamped, z: int) -> Iterator[Tile]:
    """The tiles of a level that any of these chunks reach."""
    prints = projection.footprints(rows["chunk"]) / (TILE_SIDE << FULL_ZOOM - z)
    spans = np.unique(np.hstack([np.floor(prints[:, :2]), np.ceil(prints[:, 2:])]).astype(int), axis=0)
    reached = {
        (x, y)
        for left, top, right, bottom in spans.tolist()
        for x in range(left, right)
        for y in range(top, bottom)
    }
    return (Tile(z, x, y) for x, y in reached)
