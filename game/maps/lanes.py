"""Deals out tiles so that each worker goes on beside its last ones, whose chunks it may still have."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

from game.maps.projection import Tile


class Lanes:
    """Runs of neighbours. Whoever has finished theirs takes the far half of the longest that is left."""

    def __init__(self, tiles: Sequence[Tile], count: int, most: int) -> None:
        size = max(math.ceil(len(tiles) / count), 1)
        self._lanes = [deque(tiles[start : start + size]) for start in range(0, len(tiles), size)]
        self._unclaimed = deque(self._lanes)
        self._lane_of: dict[Tile, deque[Tile]] = {}
        self._most = most

    def take(self, after: Iterable[Tile] = ()) -> list[Tile]:
        """The next few, for whoever has done the tiles `after`. There are none only when all are taken."""
        own = [self._lane_of.pop(tile) for tile in after]
        lane = own[0] if own else self._unclaimed.popleft() if self._unclaimed else deque()
        if not lane:
            longest = max(self._lanes, key=len, default=lane)
            lane = deque(reversed([longest.pop() for _ in range(math.ceil(len(longest) / 2))]))
            self._lanes = [*filter(None, self._lanes), lane]
        # Near its end half is left, so that the workers can finish together.
        count = min(self._most, len(lane), max(math.ceil(len(lane) / 2), self._most // 3))
        taken = [lane.popleft() for _ in range(count)]
        self._lane_of.update(dict.fromkeys(taken, lane))
        return taken
