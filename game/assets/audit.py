"""Reads every file of the packs that were given, as a picture that needed it would, to find the broken ones."""

from __future__ import annotations

from collections.abc import Callable, Mapping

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
    count = 0
    for stack, readers in (packs, assets), (registries.packs, data):
        for pack in stack.user_packs:
            for file in pack.ids():
                with packs.faults.forgiven():
                    count += 1  # A broken file counts too.
                    count -= not _read(pack, file, readers)
    return count


def _read(pack: Pack, file: str, readers: dict[str, _Reader]) -> bool:
    """Whether it is a kind of file that Pearl reads."""
    namespace, path = file.split(":", 1)
    if path.startswith("textures/") and path.endswith(".png") and (texture := pack.find(file)):
        metadata = pack.find(f"{file}.mcmeta")
        texture.image()
        if path.startswith(("textures/block/", "textures/item/")):
            frames_and_animation(texture, metadata)
        elif metadata:
            metadata.json()
        return True
    if path.startswith("font/") and path.endswith(".zip") and (glyphs := pack.find(file)):
        parse_unihex(glyphs)
        return True
    for folder, read in readers.items():
        if path.startswith(folder) and path.endswith(".json") and (resource := pack.find(file)):
            read(resource, f"{namespace}:{path.removeprefix(folder).removesuffix('.json')}")
            return True
    return False
