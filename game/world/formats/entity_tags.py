"""Reads entities and block entities out of their tags, leaving their fields as they are stored."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from game.errors import InputError
from game.world.box import BlockPos
from game.world.entity import BlockEntity, Entity
from game.world.formats.faults import MALFORMED, FormatError
from game.world.formats.limits import MAX_COORDINATE
from game.world.formats.nbt import Compound

T = TypeVar("T")

_WORD_START = re.compile("(?<=[a-z])(?=[A-Z])")
_IRREGULAR_IDS = {  # Before 1.11, ids were CamelCase. Most only changed their case.
    "Airportal": "end_portal",
    "Cauldron": "brewing_stand",
    "Control": "command_block",
    "DLDetector": "daylight_detector",
    "EnchantTable": "enchanting_table",
    "EnderCrystal": "end_crystal",
    "EntityHorse": "horse",
    "FallingSand": "falling_block",
    "FireworksRocketEntity": "firework_rocket",
    "LavaSlime": "magma_cube",
    "MinecartChest": "chest_minecart",
    "MinecartCommandBlock": "command_block_minecart",
    "MinecartFurnace": "furnace_minecart",
    "MinecartHopper": "hopper_minecart",
    "MinecartRideable": "minecart",
    "MinecartSpawner": "spawner_minecart",
    "MinecartTNT": "tnt_minecart",
    "MushroomCow": "mooshroom",
    "Music": "noteblock",
    "Ozelot": "ocelot",
    "PigZombie": "zombie_pigman",
    "PrimedTnt": "tnt",
    "RecordPlayer": "jukebox",
    "SnowMan": "snowman",
    "Structure": "structure_block",
    "ThrownEgg": "egg",
    "ThrownEnderpearl": "ender_pearl",
    "ThrownExpBottle": "experience_bottle",
    "ThrownPotion": "splash_potion",
    "Trap": "dispenser",
    "WitherBoss": "wither",
    "XPOrb": "xp_orb",
}
_PLACE_KEYS = frozenset({"id", "Id", "x", "y", "z", "Pos", "Rotation"})


def resource_id(stored: str) -> str:
    """The id of an entity or block entity in the lower-case form that they have had since 1.11."""
    if ":" in stored:
        return stored
    return f"minecraft:{_IRREGULAR_IDS.get(stored) or _WORD_START.sub('_', stored).lower()}"


def read_entity(tag: Compound, position: Sequence[float] | None = None) -> Entity:
    """The entity in `tag`, at `position` if the file keeps that apart."""
    x, y, z = (float(at) for at in position or tag["Pos"])
    yaw, pitch = (float(angle) for angle in tag.get("Rotation") or (0, 0))
    if not all(abs(number) < MAX_COORDINATE for number in (x, y, z, yaw, pitch)):
        raise FormatError("an entity is outside the world")
    return Entity(_id_of(tag), (x, y, z), (yaw, pitch), _fields_of(tag))


def read_block_entity(tag: Compound, origin: BlockPos = (0, 0, 0)) -> BlockEntity:
    """The block entity in `tag`, whose position counts from `origin`. Its id is `minecraft:` if it has none."""
    x, y, z = tag["Pos"] if "Pos" in tag else (tag["x"], tag["y"], tag["z"])
    position = origin[0] + int(x), origin[1] + int(y), origin[2] + int(z)
    return BlockEntity(_id_of(tag), position, _fields_of(tag))


def read_each(tags: Iterable[Any] | None, read: Callable[[Any], T], where: object) -> list[T]:
    """`read` of each tag. Those that make no sense are skipped with one warning, which names `where`."""
    results, skipped = [], 0
    for tag in tags or ():
        try:
            results.append(read(tag))
        except (FormatError, InputError, *MALFORMED):
            skipped += 1
    if skipped:
        logging.getLogger(__name__).warning(
            "%s: skipped %d damaged entities or block entities", where, skipped
        )
    return results


def _id_of(tag: Compound) -> str:
    stored = tag.get("Id") or tag.get("id", "")
    if not isinstance(stored, str):
        raise FormatError("an id is not text")
    return resource_id(stored)


def _fields_of(tag: Compound) -> Compound:
    return {key: tag[key] for key in tag if key not in _PLACE_KEYS}
