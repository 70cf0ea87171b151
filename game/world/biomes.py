"""The game's biomes, with their climate and colours, and the ids that a world's chunks store for biomes."""

from __future__ import annotations

import logging
import threading
from collections.abc import Iterable, Mapping
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.world.block_state import namespaced
from game.world.tables import read_table

PLAINS = 0
"""The id of the biome that structures and new worlds get."""
MAX_BIOMES = 255
"""Ids are bytes, and the mesher keeps the last for where there is no chunk."""
DARK_FOREST_MIX = 0x28340A

_log = logging.getLogger(__name__)
_DRY_HEAT = 2.0
"""The temperature of the game's deserts, savannas, badlands and Nether, where nothing falls."""
_MERGED = {  # Biomes that 1.18 renamed, or merged into another.
    "badlands": "badlands_plateau modified_badlands_plateau",
    "bamboo_jungle": "bamboo_jungle_hills",
    "birch_forest": "birch_forest_hills",
    "dark_forest": "dark_forest_hills",
    "desert": "desert_hills desert_lakes",
    "forest": "wooded_hills",
    "jungle": "jungle_hills modified_jungle",
    "mushroom_fields": "mushroom_field_shore",
    "nether_wastes": "nether",
    "old_growth_birch_forest": "tall_birch_forest tall_birch_hills",
    "old_growth_pine_taiga": "giant_tree_taiga giant_tree_taiga_hills",
    "old_growth_spruce_taiga": "giant_spruce_taiga giant_spruce_taiga_hills",
    "snowy_plains": "snowy_tundra snowy_mountains",
    "snowy_taiga": "snowy_taiga_hills snowy_taiga_mountains",
    "sparse_jungle": "jungle_edge modified_jungle_edge",
    "stony_shore": "stone_shore",
    "swamp": "swamp_hills",
    "taiga": "taiga_hills taiga_mountains",
    "warm_ocean": "deep_warm_ocean",
    "windswept_forest": "wooded_mountains",
    "windswept_gravelly_hills": "gravelly_mountains modified_gravelly_mountains",
    "windswept_hills": "mountains mountain_edge",
    "windswept_savanna": "shattered_savanna shattered_savanna_plateau",
    "wooded_badlands": "wooded_badlands_plateau modified_wooded_badlands_plateau",
}


class Biome(NamedTuple):
    """A biome. Colours are 0xRRGGBB."""

    name: str
    temperature: float
    downfall: float
    grass_color: int | None
    """None where the pack's colour map gives it, by temperature and downfall."""
    foliage_color: int | None
    water_color: int
    fog_color: int | None
    """None where the dimension's type gives it."""
    grass_mix: int | None = None
    """A colour that is averaged with the grass colour, as in a dark forest."""
    dry_foliage_color: int | None = None
    sky_color: int | None = None
    """None where the dimension's type gives it, or else the temperature."""
    has_precipitation: bool = True


class BiomeTable:
    """Gives each biome of one world a uint8 id. The game's own come first. Safe to share between threads."""

    def __init__(self) -> None:
        self.names = [biome.name for biome in all_biomes()]
        self._ids = dict(_ids_by_name())
        self._is_full = False
        self._lock = threading.Lock()

    def ids_of(self, names: Iterable[str]) -> NDArray[np.uint8]:
        """A new name gets the next id. Nothing that is drawn may depend on their order."""
        return np.array([self._id_of(name.removeprefix("minecraft:")) for name in names], np.uint8)

    def _id_of(self, name: str) -> int:
        if name not in self._ids:
            with self._lock:
                if name not in self._ids and len(self.names) < MAX_BIOMES:
                    self.names.append(namespaced(name))
                    self._ids[name] = len(self.names) - 1
                elif name not in self._ids and not self._is_full:
                    self._is_full = True
                    _log.warning("Biomes past the limit of %d in one picture look like plains.", MAX_BIOMES)
        return self._ids.get(name, PLAINS)


@cache
def all_biomes() -> tuple[Biome, ...]:
    """Every biome of the game's own. Its place here is its id."""
    rows = sorted(read_table("biomes")["biomes"].items(), key=lambda row: row[0] != "plains")
    return tuple(
        Biome(
            f"minecraft:{name}",
            temperature,
            downfall,
            grass or None,
            foliage or None,
            water,
            fog,
            grass_mix=DARK_FOREST_MIX if name == "dark_forest" else None,
            has_precipitation=temperature < _DRY_HEAT and "end" not in name.split("_") and name != "the_void",
        )
        for name, (temperature, downfall, grass, foliage, water, fog) in rows
    )


def biome_id(name: str) -> int:
    """The id of the biome with this name, today's or older. An unknown one is plains."""
    return _ids_by_name().get(name.removeprefix("minecraft:"), PLAINS)


@cache
def biome_ids_by_number() -> bytes:
    """Pearl's id for each of the 256 numbers that files held before 1.18."""
    names = read_table("biomes")["numbers"]
    return bytes(biome_id(names.get(str(number), "plains")) for number in range(256))


@cache
def _ids_by_name() -> Mapping[str, int]:
    ids = {biome.name.removeprefix("minecraft:"): index for index, biome in enumerate(all_biomes())}
    return MappingProxyType(ids | {old: ids[new] for new, olds in _MERGED.items() for old in olds.split()})
