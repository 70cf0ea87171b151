"""The layers of one piece of armour, or of an elytra: by its `equipment/` file, with its trim and glint."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from game.assets.dyes import opaque
from game.assets.item_colors import UNDYED_LEATHER
from game.assets.resources import qualify
from game.assets.shapes.shape import Shape
from game.assets.variants import (
    EquipmentLayer,
    in_folder,
    parse_asset_id,
    parse_trim_material,
    read_equipment,
)
from game.entities.assets import EntityAssets
from game.entities.collector import WHITE
from game.entities.fields import Fields
from game.entities.items import ItemStack
from game.entities.mobs.layer import MobLayer
from game.entities.variants import variant

_LEGS = ("right_leg", "left_leg")
PIECES = {  # In the order in which the game draws them: slot, the ending of the id, thickness and parts.
    "chest": ("_chestplate", 1.0, ("body", "right_arm", "left_arm")),
    "legs": ("_leggings", 0.5, ("body", *_LEGS)),
    "feet": ("_boots", 0.9, _LEGS),
    "head": ("_helmet", 1.0, ("head", "hat")),
}
_ASSETS = {"minecraft:golden": "minecraft:gold", "minecraft:turtle": "minecraft:turtle_scute"}
_ELYTRA = "minecraft:elytra"
_WITH_DARKER_TRIM = ("copper", "diamond", "gold", "iron", "netherite")


def _files(resources: EntityAssets) -> Callable[[str], dict[str, list[EquipmentLayer]] | None]:
    return cache(partial(read_equipment, resources.bakery.packs))


def own_asset(stack: ItemStack) -> str:
    """The equipment asset that the stack's `equippable` component names, if it does."""
    return stack.component("equippable").get("asset_id", "model").identifier()


def filed_layers(asset: str, kind: str, resources: EntityAssets) -> list[EquipmentLayer] | None:
    """An asset's layers of a type such as `humanoid`. None if no pack has its file."""
    layers = resources.kept(_files)(asset)
    return None if layers is None else layers.get(kind, [])


def asset_in(slot: str, stack: ItemStack) -> str:
    """The equipment asset that a stack shows as in a slot. Empty for what is not worn there."""
    if equippable := stack.component("equippable"):
        return own_asset(stack) if equippable.get("slot").text(slot) == slot else ""
    if stack.id == _ELYTRA:
        return _ELYTRA if slot == "chest" else ""
    material = stack.id.removesuffix(PIECES[slot][0])
    return "" if material == stack.id else _ASSETS.get(material, material)


def worn_layers(slot: str, stack: ItemStack, build: str, resources: EntityAssets) -> Iterator[MobLayer]:
    """`build` names the shape that armour is grown from."""
    if not (asset := asset_in(slot, stack)):
        return
    _, thickness, parts = PIECES[slot]
    kind = "humanoid_leggings" if slot == "legs" else "humanoid"
    shape = resources.shapes.inflated(resources.shapes.get(build), thickness, parts)
    dye = stack.dyed_color
    plates = list(equipment_skins(asset, kind, dye, resources))
    if plates and (trim := _trim(stack, asset, kind, resources)):
        plates.append((trim, WHITE))
    wings = list(equipment_skins(asset, "wings", dye, resources)) if slot == "chest" else []
    yield from _layers(shape, plates, "glint" * stack.foil)
    if wings:
        yield from _layers(resources.shapes.get("elytra"), wings, "wings_glint" * stack.foil)
    elif not plates:
        resources.warn(f"No pack has the equipment {asset}. It is left out.")


def _layers(shape: Shape, skins: list[tuple[str, int]], glint: str) -> Iterator[MobLayer]:
    for order, (skin, color) in enumerate(skins):
        yield MobLayer(shape, skin, "armor", color, order)
    if skins and glint:
        yield MobLayer(shape, skins[0][0], glint, order=len(skins))


def equipment_skins(
    asset: str, kind: str, dye: int | None, resources: EntityAssets
) -> Iterator[tuple[str, int]]:
    """Each layer's skin and colour. Packs from before 1.21.2 have no files for this, only textures."""
    layers = filed_layers(asset, kind, resources)
    if layers is None:
        texture, is_leather = in_folder(f"entity/equipment/{kind}", asset), asset == "minecraft:leather"
        layers = [EquipmentLayer(texture, is_leather, UNDYED_LEATHER), EquipmentLayer(f"{texture}_overlay")]
    for texture, is_dyeable, undyed in layers:
        color = (undyed if dye is None else dye) if is_dyeable else WHITE
        if color is not None and (skin := resources.find_skin(texture, _older_name(texture, kind))):
            yield skin, opaque(color)


def _older_name(texture: str, kind: str) -> str:
    namespace, name = texture.partition(":")[0], texture.rpartition("/")[2]
    if kind == "wings":
        return "entity/elytra" if name == "elytra" else texture
    if not kind.startswith("humanoid"):
        return texture
    material = name.removesuffix("_overlay")
    ending = f"_layer_{2 if kind == 'humanoid_leggings' else 1}{name.removeprefix(material)}"
    return f"{namespace}:models/armor/{material.removesuffix('_scute')}{ending}"


def _trim(stack: ItemStack, asset: str, kind: str, resources: EntityAssets) -> str | None:
    """The sprite that an atlas makes of the pattern and the material's palette."""
    trim = stack.component("trim")
    named = trim.get("pattern")
    pattern = variant(named, "trim_pattern", parse_asset_id, resources) or named.identifier()
    if not pattern:
        return None
    palette = _palette(trim.get("material"), asset, resources)
    old = in_folder("trims/models/armor", pattern) + "_leggings" * (kind == "humanoid_leggings")
    new = in_folder(f"trims/entity/{kind}", pattern)
    for base in filter(None, (resources.find_skin(new, old), new)):
        sprite = f"{base}_{palette}"
        if resources.bakery.sprites.sources.origin(sprite).change or resources.find_skin(sprite):
            return sprite
    resources.warn(f"No pack has the armour trim {pattern} in {palette or 'no material'}. It is left out.")
    return None


def _palette(material: Fields, asset: str, resources: EntityAssets) -> str:
    if defined := variant(material, "trim_material", parse_trim_material, resources):
        return defined.on_armor.get(asset, defined.palette)
    name = material.path()
    return f"{name}_darker" if name in _WITH_DARKER_TRIM and qualify(name) == asset else name
