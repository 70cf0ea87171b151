"""What the formulas in a mob's file can ask about a mob and about the packs."""

from typing import Any

import numpy as np

from game.assets.dyes import DYE_COLORS, opaque
from game.assets.formulas import Scope
from game.assets.resources import Pixels
from game.entities.assets import EntityAssets
from game.entities.fields import Fields
from game.entities.items import ItemStack
from game.entities.mobs.armor import filed_layers, own_asset
from game.entities.mobs.condition import is_baby, is_left_handed
from game.entities.profiles import player_skin
from game.world.entity import Entity


def common_traits(data: Fields) -> dict[str, Any]:
    """Those that every mob has."""
    worn = data.get("equipment")
    facts = {
        "baby": is_baby(data),
        "riding": data.get("Vehicle"),
        "ridden": data.get("Ridden").flag() or data.get("Passengers").elements(),
        "in_bed": data.get("sleeping_pos", "SleepingX"),
        "left_handed": is_left_handed(data),
        "armored": worn.get("head", "chest", "legs", "feet"),
    }
    return {name: float(bool(fact)) for name, fact in facts.items()}


def data_functions(entity: Entity, resources: EntityAssets) -> Scope:
    """Each takes a path, as `Fields.at` does."""
    at = Fields(entity.data).at

    def item(path: str) -> str:
        stack = ItemStack.read(at(path))
        return stack.id.removeprefix("minecraft:") if stack else ""

    def item_color(path: str, default: float = 0xFFFFFF) -> float:
        stack = ItemStack.read(at(path))
        return float(default if stack is None or stack.dyed_color is None else stack.dyed_color)

    def equipment_asset(path: str, kind: str, usual: str = "") -> str:
        stack = ItemStack.read(at(path))
        asset = stack and (own_asset(stack) or Fields(usual).identifier())
        return asset if asset and filed_layers(asset, kind, resources) else ""

    def variant(path: str) -> str:
        """An id in the data pack's file for this mob's `variant`."""
        name, registry = at("variant").identifier(), f"{entity.id.partition(':')[2]}_variant"
        entry = resources.registries.get(registry, name, dict) if name else None
        return Fields(entry).at(path).identifier().removeprefix("minecraft:")

    return {
        "has": lambda path: float(bool(at(path))),
        "flag": lambda path, default=0: float(at(path).flag(default=bool(default))),
        "number": lambda path, default=0: float(at(path).number(default)),
        "text": lambda path, default="": at(path).text(default),
        "id": lambda path, default="": at(path).identifier(default).removeprefix("minecraft:"),
        "dye": lambda path, default="": at(path).dye(default),
        "block": lambda path: str(at(path).block("air")) if at(path) else "",
        "lists": lambda path, value: float(any(each.value == value for each in at(path).elements())),
        "variant": variant,
        "item": item,
        "equipment_asset": equipment_asset,
        "glints": lambda path: float(bool((stack := ItemStack.read(at(path))) and stack.foil)),
        "player_skin": lambda path: player_skin(at(path), resources).texture,
        "is_slim": lambda path: float(player_skin(at(path), resources).is_slim),
        "item_color": item_color,
    }


def pack_functions(resources: EntityAssets) -> Scope:
    """These give the same answer for every mob."""

    def texels(skin: str) -> Pixels:
        sprites, found = resources.bakery.sprites, resources.find_skin(skin)
        return sprites[sprites.id_of(found)].frames[0] if found else np.zeros((1, 1, 4), np.uint8)

    def painted(skin: str, across: float, down: float) -> float:
        height, width, _ = texels(skin).shape
        return float(texels(skin)[int(down % 1 * height), int(across % 1 * width), 3] > 0)

    def dye_color(dye: str | float, brightness: float = 1) -> float:
        name = Fields(dye if isinstance(dye, str) else int(dye)).dye("white")
        return float(opaque(DYE_COLORS[name], brightness) & 0xFFFFFF)

    return {
        "painted": painted,
        "aspect": lambda skin: texels(skin).shape[1] / texels(skin).shape[0],
        "dye_color": dye_color,
    }
