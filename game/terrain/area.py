"""Which chunks are drawn, and the column of the grid that each one has."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.world.box import ChunkPos

NO_COLUMN = -1


@dataclass(frozen=True)
class Area:
    """The chunks that are `listed`, however far apart, or else those within `distance` of the `centre`."""

    listed: frozenset[ChunkPos] = frozenset()
    centre: ChunkPos = (0, 0)
    distance: int | None = None
    """In chunks, from any point of the centre one."""
    cut: bool = True
    """Whether the world ends at the edge, so that walls show there, as they must when seen from outside."""

    @property
    def count(self) -> int:
        """How many columns it has."""
        return len(self.listed) if self.distance is None else (2 * self.distance + 3) ** 2

    @cached_property
    def places(self) -> NDArray[np.int64]:
        """[column] -> its chunk's x and z. A disc's square wraps around, so chunks keep their columns."""
        if self.distance is None:
            return np.array(sorted(self.listed), np.int64).reshape(-1, 2)
        side = 2 * self.distance + 3
        low = np.subtract(self.centre, side // 2)
        return np.asarray(low + (np.indices((side, side)).reshape(2, -1).T - low) % side)

    @cached_property
    def columns(self) -> dict[ChunkPos, int]:
        """The column of each chunk."""
        return {(x, z): column for column, (x, z) in enumerate(self.places.tolist())}

    @cached_property
    def around(self) -> NDArray[np.intp]:
        """[column, 1 + dx, 1 + dz] -> the column that lies there, or NO_COLUMN."""
        keys = (self.places[:, 0] << 32) + self.places[:, 1]
        order, steps = keys.argsort(), np.arange(-1, 2)
        wanted = keys[:, None, None] + (steps[:, None] << 32) + steps
        found = order.take(np.searchsorted(keys[order], wanted), mode="clip")
        return np.where(keys[found] == wanted, found, NO_COLUMN)

    @cached_property
    def drawn(self) -> NDArray[np.bool_]:
        """By column: whether its chunk is drawn."""
        if self.distance is None:
            return np.ones(self.count, np.bool_)
        gaps = (np.abs(self.places - self.centre) - 1).clip(0)
        return np.asarray((gaps**2).sum(axis=1) < self.distance**2)

    @cached_property
    def needed(self) -> NDArray[np.bool_]:
        """By column: whether its chunk is drawn, or its blocks bear on one that is."""
        return self.drawn if self.cut else self.with_neighbours(self.drawn)

    def needs(self, x: int, z: int) -> bool:
        """`needed` for one chunk, which may lie anywhere."""
        return (x, z) in self.columns and bool(self.needed[self.columns[x, z]])

    def with_neighbours(self, marks: NDArray[np.bool_], *, outside: bool = False) -> NDArray[np.bool_]:
        """Marks by column, spread to the eight columns around each. `outside` is the mark where there is none."""
        padded = np.concatenate([marks, np.full_like(marks[:1], outside)])
        return np.asarray(padded[self.around].any(axis=(1, 2)))
