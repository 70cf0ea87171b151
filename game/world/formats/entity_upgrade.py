"""Brings the fields that show in a picture to one form, today's, so that renderers know no versions.

- Text is a string, or `StyledText`: `CustomName`, a text display's `text`, and
  the four `messages` in a sign's `front_text` and `back_text`.
- An item is `{"id", "count"}` with its `components` or `tag`. A mob's are in `equipment`, by slot.
- A banner's `patterns` are `{"pattern", "color"}`, by name.
- A spawner's mob is `SpawnData.entity`, and a falling block is `BlockState` with `Name` and `Properties`.
- Riders are entities of their own. A rider has its `Vehicle`'s id, and the vehicle has `Ridden`.
- A hanging entity's `Facing` is a `Direction` number.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from game.world.block_state import BlockState, namespaced
from game.world.blocks import DYES
from game.world.direction import Direction
from game.world.entity import BlockEntity, Entity
from game.world.formats.entity_tags import read_entity, resource_id
from game.world.formats.legacy_blocks import numbered_block, numbered_item, old_block_number
from game.world.formats.nbt import Compound
from game.world.formats.riders import seat
from game.world.formats.text import read_text
from game.world.formats.volume import is_before_flattening, read_state
from game.world.upgrade import upgrade

_RENAMED_ENTITIES = {
    "minecraft:commandblock_minecart": "minecraft:command_block_minecart",
    "minecraft:ender_crystal": "minecraft:end_crystal",
    "minecraft:evocation_fangs": "minecraft:evoker_fangs",
    "minecraft:evocation_illager": "minecraft:evoker",
    "minecraft:eye_of_ender_signal": "minecraft:eye_of_ender",
    "minecraft:fireworks_rocket": "minecraft:firework_rocket",
    "minecraft:illusion_illager": "minecraft:illusioner",
    "minecraft:potion": "minecraft:splash_potion",
    "minecraft:snowman": "minecraft:snow_golem",
    "minecraft:villager_golem": "minecraft:iron_golem",
    "minecraft:vindication_illager": "minecraft:vindicator",
    "minecraft:xp_bottle": "minecraft:experience_bottle",
    "minecraft:xp_orb": "minecraft:experience_orb",
    "minecraft:zombie_pigman": "minecraft:zombified_piglin",
}
_SLOTS_BY_OLD_FIELD = {
    "Equipment": ("mainhand", "feet", "legs", "chest", "head"),
    "HandItems": ("mainhand", "offhand"),
    "ArmorItems": ("feet", "legs", "chest", "head"),
}
_OLD_FACINGS = (Direction.SOUTH, Direction.WEST, Direction.NORTH, Direction.EAST)
PATTERNS_BY_CODE = {
    "b": "base",
    "bl": "square_bottom_left",
    "br": "square_bottom_right",
    "tl": "square_top_left",
    "tr": "square_top_right",
    "bs": "stripe_bottom",
    "ts": "stripe_top",
    "ls": "stripe_left",
    "rs": "stripe_right",
    "cs": "stripe_center",
    "ms": "stripe_middle",
    "drs": "stripe_downright",
    "dls": "stripe_downleft",
    "ss": "small_stripes",
    "cr": "cross",
    "sc": "straight_cross",
    "bt": "triangle_bottom",
    "tt": "triangle_top",
    "bts": "triangles_bottom",
    "tts": "triangles_top",
    "ld": "diagonal_left",
    "rd": "diagonal_up_right",
    "lud": "diagonal_up_left",
    "rud": "diagonal_right",
    "mc": "circle",
    "mr": "rhombus",
    "vh": "half_vertical",
    "hh": "half_horizontal",
    "bo": "border",
    "vhr": "half_vertical_right",
    "hhb": "half_horizontal_bottom",
    "cbo": "curly_border",
    "gra": "gradient",
    "gru": "gradient_up",
    "bri": "bricks",
    "glb": "globe",
    "cre": "creeper",
    "sku": "skull",
    "flo": "flower",
    "moj": "mojang",
    "pig": "piglin",
}
_SIGN_LINES = 4


def upgrade_entity(entity: Entity, data_version: int | None) -> list[Entity]:
    """The entity in today's form, and after it those that ride it or that it rides."""
    data = dict(entity.data)
    if "CustomName" in data:
        data["CustomName"] = read_text(data["CustomName"], data_version)
    if item := data.pop("Item", None):
        data["Item"] = _item(item, data_version)
    if equipment := _equipment(data, data_version):
        data["equipment"] = equipment
    if entity.id == "minecraft:text_display":
        data["text"] = read_text(data.get("text"), data_version)
    elif entity.id == "minecraft:item_display" and "id" in data.get("item", ()):
        data["item"] = _item(data["item"], data_version)
    elif entity.id == "minecraft:falling_block":
        state = upgrade(_falling_state(data), data_version)
        data["BlockState"] = {"Name": state.name, "Properties": dict(state.properties)}
    elif entity.id == "minecraft:item_frame" and is_before_flattening(data_version):
        data["Facing"] = int(_OLD_FACINGS[data.get("Facing", data.get("Direction", 0)) & 3])
    riders, mount = data.pop("Passengers", ()), data.pop("Riding", None)
    entity = replace(entity, id=_RENAMED_ENTITIES.get(entity.id, entity.id), data=data)
    entities = [entity]
    for place, tag in enumerate(riders):
        rider = read_entity(tag, tag.get("Pos") or entity.position)
        rider.position = seat(rider, entity, place, len(riders), is_saved=bool(tag.get("Pos")))
        data["Ridden"], rider.data["Vehicle"] = 1, entity.id
        entities += upgrade_entity(rider, data_version)
    if mount:  # Before 1.9 the rider held its vehicle.
        vehicle = read_entity(mount, entity.position)
        x, y, z = entity.position
        vehicle.position = x, 2 * y - seat(entity, vehicle, 0, 1, is_saved=False)[1], z
        vehicle.data["Ridden"], data["Vehicle"] = 1, vehicle.id
        entities += upgrade_entity(vehicle, data_version)
    return entities


def upgrade_block_entity(block_entity: BlockEntity, data_version: int | None) -> BlockEntity:
    """The block entity, changed in place to today's form. It is known by its fields: some files omit ids."""
    data = block_entity.data
    if "Text1" in data:
        data["front_text"] = {
            "messages": [data.pop(f"Text{line + 1}", "") for line in range(_SIGN_LINES)],
            "color": data.pop("Color", "black"),
            "has_glowing_text": data.pop("GlowingText", 0),
        }
    for side in "front_text", "back_text":
        if side in data:
            lines = [*data[side].get("messages", ()), *[""] * _SIGN_LINES][:_SIGN_LINES]
            messages = [read_text(line, data_version) for line in lines]
            data[side] = {"color": "black", "has_glowing_text": 0, **data[side], "messages": messages}
    if "CustomName" in data:
        data["CustomName"] = read_text(data["CustomName"], data_version)
    if "Patterns" in data:
        data["patterns"] = [_banner_layer(layer, data_version) for layer in data.pop("Patterns")]
    if "SpawnData" in data or "EntityId" in data:
        data["SpawnData"] = {"entity": _spawned_mob(data)}
    return block_entity


def _item(stored: Compound, data_version: int | None) -> Compound:
    item = {key: value for key, value in stored.items() if key not in ("Count", "Damage")}
    if is_before_flattening(data_version):
        name = numbered_item(stored["id"], stored.get("Damage", 0))
        item["tag"] = {
            "map" if name.endswith("filled_map") else "Damage": stored.get("Damage", 0),
            **item.get("tag", {}),
        }
        if cloth := item["tag"].get("BlockEntityTag"):
            item["tag"]["BlockEntityTag"] = _with_todays_dyes(cloth)
    else:
        name = upgrade(BlockState.of(stored["id"]), data_version).name
    return item | {"id": namespaced(name), "count": stored.get("count", stored.get("Count", 1))}


def _with_todays_dyes(cloth: Compound) -> Compound:
    """Before 1.13, banners and shields counted their dyes from black."""
    changed = dict(cloth)
    if "Base" in cloth:
        changed["Base"] = 15 - cloth["Base"]
    if "Patterns" in cloth:
        changed["Patterns"] = [{**each, "Color": 15 - each.get("Color", 0)} for each in cloth["Patterns"]]
    return changed


def _equipment(data: Compound, data_version: int | None) -> Compound:
    worn = dict(data.pop("equipment", {}))
    for field, slots in _SLOTS_BY_OLD_FIELD.items():
        worn |= zip(slots, data.pop(field, ()), strict=False)
    return {slot: _item(item, data_version) for slot, item in worn.items() if "id" in item}


def _falling_state(data: Compound) -> BlockState:
    if "BlockState" in data:
        return read_state(data["BlockState"])
    number = old_block_number(data.get("Block", "")) or data.get("TileID") or data.get("Tile")
    return numbered_block(number & 0xFFF, data.get("Data", 0) & 15) if number else BlockState.of("sand")


def _banner_layer(layer: Compound, data_version: int | None) -> Compound:
    code: str = layer["Pattern"]
    dye = 15 - layer["Color"] if is_before_flattening(data_version) else layer["Color"]
    return {
        "pattern": namespaced(PATTERNS_BY_CODE.get(code, code)),
        "color": DYES[dye & 15],
    }


def _spawned_mob(data: Compound) -> dict[str, Any]:
    spawn = data.get("SpawnData", {})
    mob = spawn.get("entity", spawn)
    stored = mob.get("id") or data.pop("EntityId", None)
    if not stored:
        return {}
    return {**mob, "id": _RENAMED_ENTITIES.get(resource_id(stored), resource_id(stored))}
