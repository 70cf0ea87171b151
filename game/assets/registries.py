"""What data packs define: biomes, dimension types, and the variants that saved entities name."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.assets.elements import flag
from game.assets.packs import PackStack
from game.assets.resources import Json, Pixels, Resource, qualify, resource_in, stays_inside
from game.assets.tints import TintKind, biome_tints, climate_color
from game.world.biomes import DARK_FOREST_MIX, MAX_BIOMES, PLAINS, Biome, BiomeTable, all_biomes, biome_id
from game.world.dimensions import DIMENSION_TYPES, OVERWORLD, DimensionType
from game.world.packs import PackFiles
from game.world.world import World

T = TypeVar("T")

_SWAMP_GRASS = 0x6A7039


class Registries:
    """Reads each entry when it is first asked for. Safe to use from threads.

    A world's own data packs lie over the jars, as in the game, and under any other pack that was given.
    """

    def __init__(
        self, packs: PackStack, colormaps: Callable[[], list[Pixels]], own: Iterable[PackFiles]
    ) -> None:
        *given, base = packs.packs
        jars = [pack.files for pack in reversed(given) if pack.name.lower().endswith(".jar")]
        others = [pack.files for pack in reversed(given) if pack.files not in jars]
        self.packs = PackStack([*jars, *own, *others], base.files, packs.faults, "data")
        self._colormaps = colormaps
        self._entries: dict[tuple[str, str, object], Any] = {}
        self._tints: dict[str, NDArray[np.uint8]] = {}

    def get(self, registry: str, name: str, parse: Callable[[Json], T]) -> T | None:
        """`parse` of an entry, such as `mod:sunset` of `painting_variant`, or None if no pack has it.

        A missing or mistyped field in `parse` makes the file a broken one. Answers are kept, by `parse` too.
        """

        def read(resource: Resource) -> T:
            with resource.parsing() as document:
                return parse(document)

        if (key := (registry, name, parse)) not in self._entries:
            file = resource_in(registry, name, ".json")
            self._entries[key] = self.packs.read(read, file) if stays_inside(name) else None
        entry: T | None = self._entries[key]
        return entry

    def biome(self, name: str) -> Biome:
        """As a data pack defines it, or else as the game does. One that neither knows looks like plains."""
        defined = self.get("worldgen/biome", name, parse_biome) if self.packs.user_packs else None
        return (defined or all_biomes()[biome_id(name)])._replace(name=name)

    def biome_tints(self, name: str) -> NDArray[np.uint8]:
        """[TintKind] -> RGB."""
        if name not in self._tints:
            self._tints[name] = biome_tints(self.biome(name), *self._colormaps())
        return self._tints[name]

    def grass_color(self, temperature: float, downfall: float) -> int:
        """0xRRGGBB, for a climate."""
        return int.from_bytes(climate_color(self._colormaps()[0], temperature, downfall).tobytes())

    def biome_colors(self, biomes: BiomeTable) -> NDArray[np.uint8]:
        """[biome id, TintKind] -> RGB, for every id. Those that the table has yet to give out are plains."""
        colors = np.empty((MAX_BIOMES, len(TintKind), 3), np.uint8)
        tints = [self.biome_tints(name) for name in biomes.names]
        colors[: len(tints)], colors[len(tints) :] = tints, tints[PLAINS]
        return colors

    def dimension_type(self, world: World) -> DimensionType:
        """By the world's level.dat, or else by a pack's `dimension/`. An unknown one is like the overworld."""
        named = world.settings.dimension_types.get(world.dimension)
        kind = named or self.get("dimension", world.dimension, _type_of) or world.dimension
        if isinstance(kind, str):
            defined = self.get("dimension_type", kind, parse_dimension_type)
            return defined or DIMENSION_TYPES.get(qualify(kind), DIMENSION_TYPES[OVERWORLD])
        try:
            return parse_dimension_type(kind)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            return DIMENSION_TYPES.get(world.dimension, DIMENSION_TYPES[OVERWORLD])


def _type_of(dimension: Json) -> str | Json:
    kind = dimension["type"]
    return kind if isinstance(kind, dict) else qualify(kind)


def parse_biome(document: Json) -> Biome:
    """A file of `worldgen/biome/`. From 1.21.11 the colours of sky and fog are among its `attributes`."""
    effects = _visual(document) | document.get("effects", {})
    modifier = effects.get("grass_color_modifier")
    temperature, downfall = climate = float(document["temperature"]), float(document["downfall"])
    if not all(map(math.isfinite, climate)):
        raise ValueError("the temperature and the downfall must be finite")
    water = _color(effects, "water_color")
    return Biome(
        "",
        temperature,
        downfall,
        grass_color=_SWAMP_GRASS if modifier == "swamp" else _color(effects, "grass_color"),
        foliage_color=_color(effects, "foliage_color"),
        water_color=all_biomes()[PLAINS].water_color if water is None else water,
        fog_color=_color(effects, "fog_color"),
        grass_mix=DARK_FOREST_MIX if modifier == "dark_forest" else None,
        dry_foliage_color=_color(effects, "dry_foliage_color"),
        sky_color=_color(effects, "sky_color"),
        has_precipitation=flag(document.get("has_precipitation", document.get("precipitation") != "none")),
    )


def parse_dimension_type(document: Mapping[str, Any]) -> DimensionType:
    """A file of `dimension_type/`. Before 1.21.11, `effects` named the game's dimension that it looks like."""
    skybox, visual = document.get("skybox"), _visual(document)
    like = {"none": "the_nether", "end": "the_end"}.get(skybox or "") or document.get("effects", OVERWORLD)
    base = DIMENSION_TYPES.get(qualify(like), DIMENSION_TYPES[OVERWORLD])
    ambient = _color(visual, "ambient_light_color")
    if ambient is None:
        # The old number lifts darkness toward white. The Nether's 0.1 is already in its colour.
        lift = min(max(float(document.get("ambient_light", 0)) - (base.sky != "overworld") * 0.25, 0), 1)
        ambient = int.from_bytes(bytes(round(c + (255 - c) * lift) for c in base.ambient_color.to_bytes(3)))
    is_new = "skybox" in document or "attributes" in document
    return base._replace(
        has_sky_light=flag(document["has_skylight"]),
        has_ceiling=flag(document.get("has_ceiling")),
        lit_from_below=document.get("cardinal_light") == "nether" if is_new else base.lit_from_below,
        ambient_color=ambient,
        fixed_time=int(document["fixed_time"]) if "fixed_time" in document else None,
        fog_color=_color(visual, "fog_color"),
        sky_color=_color(visual, "sky_color"),
    )


def _visual(document: Mapping[str, Any]) -> Json:
    """The attributes under `visual/` that are plain values. The others modify a value, and are left out."""
    attributes = document.get("attributes", {}).items()
    return {key.partition("visual/")[2]: value for key, value in attributes if not isinstance(value, dict)}


def _color(section: Json, key: str) -> int | None:
    """A number, `#rrggbb`, or three numbers from 0 to 1."""
    match section.get(key):
        case None:
            return None
        case str(text):
            return (int(text[1:], 16) if text.startswith("#") else int(text)) & 0xFFFFFF
        case [red, green, blue]:
            return int.from_bytes(bytes(round(255 * min(max(each, 0), 1)) for each in (red, green, blue)))
        case number:
            return int(number) & 0xFFFFFF
