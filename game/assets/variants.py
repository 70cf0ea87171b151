"""The files that say how equipment is worn, and data packs' kinds of painting, banner pattern and trim.

Saved data may spell an entry out in place of naming it, in the same fields.
"""

from collections.abc import Mapping
from typing import NamedTuple

from game.assets.packs import PackStack
from game.assets.resources import Json, Resource, integer, reference, resource_in
from game.assets.shapes.paintings import LARGEST_PAINTING

MAX_EQUIPMENT_LAYERS = 16


def in_folder(folder: str, name: str) -> str:
    """`mod:painting/sunset` for `painting` and `mod:sunset`."""
    return resource_in(folder, name, "")


class Painting(NamedTuple):
    """Its size is in blocks."""

    texture: str
    width: int
    height: int


def parse_painting(document: Json) -> Painting:
    """A file of `painting_variant/`."""
    width, height = (
        min(max(integer(document, side, 1), 1), LARGEST_PAINTING) for side in ("width", "height")
    )
    return Painting(in_folder("painting", parse_asset_id(document)), width, height)


def parse_asset_id(document: Json) -> str:
    """A file of `banner_pattern/` or `trim_pattern/`."""
    return reference(document["asset_id"])


class TrimMaterial(NamedTuple):
    """The name of a palette, and those that take its place on armour of the same stuff."""

    palette: str
    on_armor: Mapping[str, str]


def parse_trim_material(document: Json) -> TrimMaterial:
    """A file of `trim_material/`."""
    overrides = document.get("override_armor_assets") or document.get("override_armor_materials", {})
    palettes = {reference(armor): _bare(palette) for armor, palette in overrides.items()}
    return TrimMaterial(_bare(document["asset_name"]), palettes)


def _bare(name: str) -> str:
    return reference(name).partition(":")[2]


class EquipmentLayer(NamedTuple):
    """A dyeable layer with no `undyed` colour shows only when it is dyed."""

    texture: str
    is_dyeable: bool = False
    undyed: int | None = None


def read_equipment(packs: PackStack, name: str) -> dict[str, list[EquipmentLayer]] | None:
    """The layers of an asset such as `iron`, by what wears them: `humanoid`, `wings`, `horse_body` and so on."""
    files = (resource_in(folder, name, ".json") for folder in ("equipment", "models/equipment"))
    return packs.read(parse_equipment, *files)


def parse_equipment(resource: Resource) -> dict[str, list[EquipmentLayer]]:
    """A file of `equipment/`."""
    with resource.parsing() as document:
        if any(len(layers) > MAX_EQUIPMENT_LAYERS for layers in document["layers"].values()):
            raise ValueError(f"equipment is limited to {MAX_EQUIPMENT_LAYERS} layers of each type")
        return {kind: [_layer(kind, each) for each in layers] for kind, layers in document["layers"].items()}


def _layer(kind: str, layer: Json) -> EquipmentLayer:
    texture = reference(in_folder(f"entity/equipment/{kind}", layer["texture"]))
    dyeable = layer.get("dyeable", {})
    undyed = integer(dyeable, "color_when_undyed") & 0xFFFFFF if "color_when_undyed" in dyeable else None
    return EquipmentLayer(texture, "dyeable" in layer, undyed)
