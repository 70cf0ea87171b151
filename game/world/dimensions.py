"""How a dimension looks, which the game calls its type."""

from __future__ import annotations

from types import MappingProxyType
from typing import Literal, NamedTuple

OVERWORLD = "minecraft:overworld"
NETHER = "minecraft:the_nether"
END = "minecraft:the_end"


class DimensionType(NamedTuple):
    """The defaults are the overworld's. Colours are 0xRRGGBB."""

    sky: Literal["overworld", "end", "none"] = "overworld"
    has_sky_light: bool = True
    has_ceiling: bool = False
    lit_from_below: bool = False
    """Whether faces that look down are as bright as those that look up."""
    ambient_color: int = 0x0A0A0A
    """The light where there is none."""
    fixed_time: int | None = None
    biome: str = "minecraft:plains"
    """Stands in where there is no chunk."""
    fog_color: int | None = None
    """In a biome that has none of its own, as from 1.21.11."""
    sky_color: int | None = None


_NETHER = DimensionType("none", False, True, True, 0x302821, biome="minecraft:nether_wastes")
_END = DimensionType("end", False, ambient_color=0x3F473F, biome="minecraft:the_end")
DIMENSION_TYPES = MappingProxyType({OVERWORLD: DimensionType(), NETHER: _NETHER, END: _END})
