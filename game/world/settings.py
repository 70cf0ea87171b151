"""What a saved world says of itself that bears on how it looks."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from game.files import PackFiles


@dataclass(frozen=True, eq=False)
class WorldSettings:
    """The defaults are those of a structure, or of a world made in memory."""

    data_packs: tuple[PackFiles, ...] = ()
    """Those in the world's own folder that are switched on, later over earlier."""
    dimension_types: Mapping[str, str | Mapping[str, Any]] = field(default_factory=dict)
    """By dimension: the id of its type, or the type itself."""
    flat_dimensions: frozenset[str] = frozenset()
    """Those that the superflat generator made, void worlds among them."""
    map_colors: Callable[[int], bytes | None] | None = None
    """Reads the 128 rows of 128 colour numbers of the map with that id."""
