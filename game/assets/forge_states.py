"""Forge's block-state files from before 1.13, in which each property changes a part of some defaults."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

from game.assets.resources import Json

MAX_COMBINATIONS = 32768


def forge_variants(document: Json) -> Iterator[tuple[str, list[list[Json]]]]:
    """Each variant's key, as the game would spell it, and its parts, each a list of alternatives."""
    defaults, properties = document.get("defaults", {}), []
    for key, value in document.get("variants", {}).items():
        if "inventory" in key.split(","):
            continue
        if isinstance(value, dict) and "=" not in key and _is_a_property(value):
            properties.append([(f"{key}={name}", section) for name, section in value.items()])
        else:
            yield (
                key,
                _parts([_merged(defaults, each) for each in (value if isinstance(value, list) else [value])]),
            )
    if math.prod(map(len, properties)) > MAX_COMBINATIONS:
        raise ValueError(f"a block-state file is limited to {MAX_COMBINATIONS:,} combinations of properties")
    for combination in itertools.product(*properties):
        section = _merged(defaults, *(section for _, section in combination))
        if properties or "model" in section:
            yield ",".join(term for term, _ in combination), _parts([section])


def _is_a_property(value: Json) -> bool:
    has_fields = "textures" in value or "custom" in value
    return bool(value) and not has_fields and all(isinstance(each, dict) for each in value.values())


def _merged(*sections: Json) -> Json:
    """Later fields replace earlier ones, but textures, submodels and custom data add up."""
    merged: Json = {"textures": {}, "submodel": {}, "custom": {}}
    for section in sections:
        submodel = section.get("submodel") or {}
        named = {submodel: {"model": submodel}} if isinstance(submodel, str) else submodel
        added = {key: section.get(key) or {} for key in ("textures", "custom")} | {"submodel": named}
        merged |= section | {key: merged[key] | more for key, more in added.items()}
    return merged


def _parts(alternatives: list[Json]) -> list[list[Json]]:
    """A submodel turns with its variant, and takes its textures."""
    first = alternatives[0]
    extras = (each[0] if isinstance(each, list) else each for each in first["submodel"].values() if each)
    parts = [alternatives, *([_merged(first | {"model": None}, extra)] for extra in extras)]
    return [drawn for part in parts if (drawn := [each for each in part if each.get("model")])]
