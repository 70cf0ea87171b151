"""A stack's components in today's form, whichever version stored them."""

from game.assets.item_colors import EFFECT_COLORS
from game.entities.fields import Fields
from game.world.formats.entity_upgrade import PATTERNS_BY_CODE

_FROM_TAG = {
    "base_color": "BlockEntityTag.Base",
    "block_state": "BlockStateTag",
    "bundle_contents": "Items",
    "charged_projectiles": "ChargedProjectiles",
    "custom_model_data": "CustomModelData",
    "custom_name": "display.Name",
    "damage": "Damage",
    "dyed_color": "display.color",
    "enchantments": "Enchantments|ench",
    "lodestone_tracker": "LodestonePos",
    "map_color": "display.MapColor",
    "map_decorations": "Decorations",
    "map_id": "map",
    "pot_decorations": "BlockEntityTag.sherds",
    "profile": "SkullOwner",
    "trim": "Trim",
    "unbreakable": "Unbreakable",
}
"""Where an item's `tag` had each, before 1.20.5."""

_TOOL_USES = {"wooden": 59, "stone": 131, "copper": 190, "iron": 250, "golden": 32, "diamond": 1561}
_ARMOR_STRENGTHS = {"leather": 5, "copper": 11, "chainmail": 15, "iron": 15, "golden": 7, "diamond": 33}
DURABILITIES = {
    **{
        f"{material}_{tool}": uses
        for material, uses in (_TOOL_USES | {"netherite": 2031}).items()
        for tool in ("sword", "spear", "pickaxe", "axe", "shovel", "hoe")
    },
    **{
        f"{material}_{piece}": strength * uses
        for material, strength in (_ARMOR_STRENGTHS | {"netherite": 37, "turtle": 25}).items()
        for piece, uses in (("helmet", 11), ("chestplate", 16), ("leggings", 15), ("boots", 13))
    },
    **dict.fromkeys(("brush", "fishing_rod", "flint_and_steel", "wolf_armor"), 64),
    "bow": 384,
    "crossbow": 465,
    "elytra": 432,
    "mace": 500,
    "shears": 238,
    "shield": 336,
    "trident": 250,
    "carrot_on_a_stick": 25,
    "warped_fungus_on_a_stick": 100,
}
"""The `max_damage` that an item has by default."""


def read_components(stack: Fields) -> dict[str, object]:
    """By name, without `minecraft:`."""
    stored = stack.get("components").value
    if isinstance(stored, dict):
        found = {str(name).removeprefix("minecraft:"): value for name, value in stored.items()}
    else:
        found = _from_tag(tag) if (tag := stack.get("tag")) else {}
    if isinstance(number := Fields(found.get("custom_model_data")).value, int | float):
        found["custom_model_data"] = {"floats": [number]}
    if isinstance(found.get("potion_contents"), str):
        found["potion_contents"] = {"potion": found["potion_contents"]}
    for name, inner in ("dyed_color", "rgb"), ("enchantments", "levels"):
        if wrapped := Fields(found.get(name)).get(inner):
            found[name] = wrapped.value
    return found


def _from_tag(tag: Fields) -> dict[str, object]:
    found = {name: value.value for name, path in _FROM_TAG.items() if (value := tag.at(path))}
    effects = tag.get("custom_potion_effects", "CustomPotionEffects").elements()
    if effects or tag.get("Potion", "CustomPotionColor"):
        found["potion_contents"] = {
            "potion": tag.get("Potion").value,
            "custom_color": tag.get("CustomPotionColor").value,
            "custom_effects": [_effect(each) for each in effects],
        }
    if colors := tag.at("Explosion.Colors"):
        found["firework_explosion"] = {"colors": colors.value}
    if layers := tag.at("BlockEntityTag.Patterns").elements():
        found["banner_patterns"] = [
            {"pattern": PATTERNS_BY_CODE.get(each.get("Pattern").text()), "color": each.get("Color").dye("")}
            for each in layers
        ]
    return found


def _effect(stored: Fields) -> object:
    if not stored.get("Id"):
        return stored.value
    name = dict(enumerate(EFFECT_COLORS, 1)).get(stored.get("Id").integer())
    return {"id": name, "amplifier": stored.get("Amplifier").value}
