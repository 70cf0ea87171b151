"""Finds the entry that saved data names or spells out, and a banner's or a shield's patterns."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from game.assets.dyes import DYE_COLORS, opaque
from game.assets.resources import Json
from game.assets.variants import in_folder, parse_asset_id
from game.entities.assets import EntityAssets
from game.entities.fields import Fields

T = TypeVar("T")

MAX_PATTERNS = 16


def variant(stored: Fields, registry: str, parse: Callable[[Json], T], resources: EntityAssets) -> T | None:
    """None if it is spelt out wrongly, or if no data pack defines its name."""
    if isinstance(stored.value, dict):
        try:
            return parse(stored.value)
        except (KeyError, TypeError, ValueError, AttributeError):
            return None
    return resources.registries.get(registry, name, parse) if (name := stored.identifier()) else None


def heraldry(base: str, patterns: Fields, folder: str, resources: EntityAssets) -> Iterator[tuple[str, int]]:
    """Each layer's skin in `folder` and its colour, from the `base` dye up."""
    layers = [("base", base)]
    for stored in patterns.elements()[:MAX_PATTERNS]:
        named = stored.get("pattern")
        asset = variant(named, "banner_pattern", parse_asset_id, resources) or named.identifier()
        layers.append((asset, stored.get("color").dye("white")))
    for asset, dye in layers:
        if skin := resources.find_skin(in_folder(folder, asset)):
            yield skin, opaque(DYE_COLORS.get(dye, 0xFFFFFF))
        elif asset:
            resources.warn(f"No pack has the pattern {in_folder(folder, asset)}. It is left out.")
