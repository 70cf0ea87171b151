"""What a saved world says of itself that bears on how it looks."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from game.world.packs import PackFiles

Weather = Literal["clear", "rain", "thunder"]


class Marker(NamedTuple):
    """A sign on a map, such as `red_banner`, at a place in the world."""

    kind: str
    x: float
    z: float
    yaw: float = 180
    """At 180 it stands upright."""


class SavedMap(NamedTuple):
    """A map that a player has made."""

    colors: bytes
    """128 rows of 128 colour numbers."""
    centre: tuple[int, int] = (0, 0)
    blocks_a_pixel: int = 1
    markers: tuple[Marker, ...] = ()


@dataclass(frozen=True, eq=False)
class WorldSettings:
    """The defaults are those of a structure, or of a world made in memory."""

    data_packs: tuple[PackFiles, ...] = ()
    """Those in the world's own folder that are switched on, later over earlier."""
    dimension_types: Mapping[str, str | Mapping[str, Any]] = field(default_factory=dict)
    """By dimension: the id of its type, or the type itself."""
    flat_dimensions: frozenset[str] = frozenset()
    """Those that the superflat generator made, void worlds among them."""
    read_map: Callable[[int], SavedMap | None] | None = None
    """Reads the map with that id."""
    weather: Weather = "clear"
