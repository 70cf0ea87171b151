"""Entities and block entities, as plain data."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from game.errors import InputError
from game.world.block_state import namespaced
from game.world.box import BlockPos, ChunkPos

EYE_HEIGHT = 1.62
"""Of a standing player, above the feet that the debug screen and the game's files give."""


@dataclass(frozen=True, slots=True)
class Route:
    """A closed loop that an entity walks as time passes."""

    points: tuple[tuple[float, float, float], ...]
    speed: float = 0.05
    """Blocks a tick."""
    start: float = 0.0
    """The blocks already walked at tick 0."""

    def __post_init__(self) -> None:
        _finite((self.speed, self.start), 2, "a route's speed and start")
        if not isinstance(self.points, Collection) or not len(self.points):
            raise InputError(f"a route's points must be one or more (x, y, z), not {self.points!r:.80}")
        points = tuple(_finite(point, 3, "each point of a route") for point in self.points)
        object.__setattr__(self, "points", points)


@dataclass(slots=True, eq=False)
class Entity:
    """A mob, a dropped item or the like. `data` holds its other fields under the game's NBT names.

    Its fields may be changed in place, and the next picture shows that.
    """

    id: str
    position: tuple[float, float, float]
    rotation: tuple[float, float] = (0.0, 0.0)
    """Yaw and pitch in degrees, as on the game's debug screen."""
    data: dict[str, Any] = field(default_factory=dict)
    route: Route | None = None

    def __post_init__(self) -> None:
        self.id = namespaced(self.id)
        x, y, z = _finite(self.position, 3, f"the position of {self.id}")
        yaw, pitch = _finite(self.rotation, 2, f"the rotation of {self.id}")
        self.position, self.rotation = (x, y, z), (yaw, pitch)
        if not isinstance(self.data, dict):
            raise InputError(f"the data of {self.id} must be a dict, not {self.data!r:.80}")
        if not isinstance(self.route, Route | None):
            raise InputError(f"the route of {self.id} must be a Route, not {self.route!r:.80}")

    @property
    def chunk(self) -> ChunkPos:
        """The chunk that holds it."""
        return math.floor(self.position[0]) >> 4, math.floor(self.position[2]) >> 4


@dataclass(slots=True, eq=False)
class BlockEntity:
    """The data of a sign, a chest or the like. `data` holds its fields under the game's NBT names."""

    id: str
    position: BlockPos
    data: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.id = namespaced(self.id)


def holding(item: str | None) -> dict[str, Any]:
    """The data of a mob that has this item in its main hand, or nothing."""
    return {"equipment": {"mainhand": {"id": item or "air"}}}


def _finite(given: Iterable[float], count: int, what: str) -> tuple[float, ...]:
    try:
        numbers = tuple(given)
        if len(numbers) == count and all(map(math.isfinite, numbers)):
            return tuple(map(float, numbers))
    except (TypeError, OverflowError):
        pass
    raise InputError(f"{what} must be {count} finite numbers, not {given!r:.80}")
