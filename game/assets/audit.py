"""Reads every file of the packs that were given, as a picture that needed it would, to find the broken ones."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from game.assets.bakery import ModelBakery
from game.assets.blockstates import parse_definition
from game.assets.font import Font
from game.assets.glyph_providers import parse_unihex
from game.assets.items import ItemBakery
from game.assets.packs import Pack, PackStack
from game.assets.registries import parse_biome, parse_dimension_type
from game.assets.resources import Resource
from game.assets.sprites import frames_and_animation
from game.assets.variants import parse_asset_id, parse_equipment, parse_painting, parse_trim_material

_Reader = Callable[[Resource, str], object]
"""Takes the file, and the name that other files know it by."""


def read_every_file(packs: PackStack, more: Mapping[str, _Reader] | None = None) -> int:
    """The number of files read. The broken ones are then in `packs.faults`. `more` has readers by folder."""
    bakery = ModelBakery(packs)
    items, font, registries = ItemBakery(bakery), Font(packs), bakery.registries()
    assets: dict[str, _Reader] = {
        "blockstates/": lambda resource, _: parse_definition(resource),
        "models/": lambda _, name: bakery.models.get(name),
        "items/": lambda _, name: items.definition(name),
        "font/": lambda _, name: font.providers(name),
        "atlases/": lambda _, name: bakery.sprites.sources.origin(name),
        "equipment/": lambda resource, _: parse_equipment(resource),
        **(more or {}),
    }
    data: dict[str, _Reader] = {
        "worldgen/biome/": lambda _, name: registries.get("worldgen/biome", name, parse_biome),
        "dimension_type/": lambda _, name: registries.get("dimension_type", name, parse_dimension_type),
        "painting_variant/": lambda _, name: registries.get("painting_variant", name, parse_painting),
        "banner_pattern/": lambda _, name: registries.get("banner_pattern", name, parse_asset_id),
        "trim_pattern/": lambda _, name: registries.get("trim_pattern", name, parse_asset_id),
        "trim_material/": lambda _, name: registries.get("trim_material", name, parse_trim_material),
    }
    checks = [
        check
        for stack, readers in ((packs, assets), (registries.packs, data))
        for pack in stack.user_packs
        for file in pack.ids()
        if (check := _check_for(pack, file, readers))
    ]
    for check in checks:
        with packs.faults.forgiven():
            check()
    return len(checks)


def _check_for(pack: Pack, file: str, readers: dict[str, _Reader]) -> Callable[[], object] | None:
    """None for a kind of file that Pearl does not read."""
    namespace, path = file.split(":", 1)
    if path.startswith("textures/") and path.endswith(".png"):
        return partial(_read_texture, pack, file)
    if path.startswith("font/") and path.endswith(".zip"):
        return lambda: (glyphs := pack.find(file)) and parse_unihex(glyphs)
    folder = next(filter(path.startswith, readers), None)
    if folder is None or not path.endswith(".json"):
        return None
    name = f"{namespace}:{path.removeprefix(folder).removesuffix('.json')}"
    return lambda: (resource := pack.find(file)) and readers[folder](resource, name)


def _read_texture(pack: Pack, file: str) -> None:
    if texture := pack.find(file):
        metadata = pack.find(f"{file}.mcmeta")
        texture.image()
        if file.partition(":")[2].startswith(("textures/block/", "textures/item/")):
            frames_and_animation(texture, metadata)
        elif metadata:
            metadata.json()
