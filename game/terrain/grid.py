"""Gives every section in range a slot, by which the other parts index what they know of it."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.terrain.area import Area
from game.terrain.meshing.records import SECTION_SIZE

Slots = NDArray[np.intp]
"""A slot is `column * layers + layer`, where layers count up from the world's floor."""
Item = TypeVar("Item", bound=np.generic)

MAX_SECTIONS = 1 << 22


def read_only(array: NDArray[Item]) -> NDArray[Item]:
    """An array as its owner shows it to others: they see each change, and can make none."""
    view = array.view()
    view.flags.writeable = False
    return view


class SectionGrid:
    """Where each slot's section lies. A section keeps its slot for as long as it is inside the area."""

    def __init__(self, area: Area, min_y: int, height: int) -> None:
        self.min_y = min_y
        self.layers = height // SECTION_SIZE
        self.count = area.count * self.layers
        if self.count > MAX_SECTIONS:
            raise InputError(
                f"an area of {area.count:,} chunks has more than {MAX_SECTIONS:,} sections, "
                "which is Pearl's limit: crop the world, or lower the view distance"
            )
        self.move(area)

    def move(self, area: Area) -> None:
        """Become an area with as many columns. Arrays that were handed out keep the old places."""
        origins = np.empty((area.count, self.layers, 3), np.int32)
        origins[..., ::2] = area.places[:, None] * SECTION_SIZE
        origins[..., 1] = self.min_y + SECTION_SIZE * np.arange(self.layers)
        self.area = area
        self.origins = read_only(origins.reshape(-1, 3))
        """By slot: the section's lowest block."""
        corners = origins[:, 0].min(axis=0), origins[:, -1].max(axis=0)
        self.bounds = read_only(np.array(corners) // SECTION_SIZE)
        """The least and the greatest section coordinates."""

    def column(self, x: int, z: int) -> slice:
        """The slots of a chunk's sections, from the bottom up."""
        first = self.area.columns[x, z] * self.layers
        return slice(first, first + self.layers)

    def slot(self, x: int, y: int, z: int) -> int:
        """The slot of the section at these section coordinates."""
        return self.area.columns[x, z] * self.layers + y - self.min_y // SECTION_SIZE

    def slots_of(self, columns: NDArray[np.bool_]) -> Slots:
        """The slots of the marked columns."""
        return np.flatnonzero(columns.repeat(self.layers))

    def distances(self, slots: Slots, point: tuple[float, float, float]) -> NDArray[np.float64]:
        """From the middle of each section to a point."""
        return np.asarray(np.linalg.norm(self.origins[slots] + SECTION_SIZE / 2 - point, axis=1))
