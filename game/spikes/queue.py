"""Render queues in the speedrunners' notation, and the frames that have them."""

import math
import re
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np

from game.camera import Camera
from game.entities.entity_path import FeatureFrame
from game.errors import InputError
from game.world.entity import BlockEntity, Entity, holding
from game.world.world import World

MOBS = MappingProxyType(
    {"z": "zombie", "s": "spider", "k": "skeleton", "v": "silverfish", "p": "creeper", "b": "bat"}
)
"""A small letter is the mob, and its capital a spawner of it."""
CHEST, DROPPED_TOOL = "C", "i"
TOOL = "minecraft:iron_pickaxe"
PLAYERS = MappingProxyType({"e": None, "t": TOOL, "d": "minecraft:dirt"})
"""The player, who is drawn only in a third-person view, by what is in the hand."""
MAX_LENGTH = 256
_LETTERS = frozenset([*MOBS, *map(str.upper, MOBS), CHEST, DROPPED_TOOL, *PLAYERS])
_SPACING = 2


def parse_queue(text: str) -> tuple[str, ...]:
    """The letters of a queue such as `[v, C, Z]`. Brackets, commas and spaces are optional."""
    letters = tuple(re.sub(r"[\s,\[\]∅]", "", text))
    if len(letters) > MAX_LENGTH:
        raise InputError(f"The queue has {len(letters)} entries, and the limit is {MAX_LENGTH}.")
    if unknown := [letter for letter in letters if letter not in _LETTERS]:
        mobs = ", ".join(f"{letter} ({name})" for letter, name in MOBS.items())
        raise InputError(
            f"The queue {text[:80]!r} has the unknown letter {unknown[0]!r}. Use {mobs}, "
            f"their capitals for spawners, {CHEST} for a chest, {DROPPED_TOOL} for a dropped tool, "
            "and for the player in third person e (empty hand), t (a tool) or d (a block of dirt)."
        )
    # Entities are always drawn before block entities, wherever they were written.
    return tuple(sorted(letters, key=str.isupper))


@dataclass(frozen=True)
class Setup:
    """A queue, and the switches that it is drawn with."""

    queue: tuple[str, ...]
    hitboxes: bool = False
    hover: bool = False
    shadows: bool = False
    chunk_borders: bool = False
    separate_fallback_state: bool = False

    def __str__(self) -> str:
        return f"[{', '.join(self.queue)}]"

    def frame(self) -> FeatureFrame:
        """The queue's things in rows on a stone floor, all in view from above."""
        per_row = math.isqrt(len(self.queue)) + 1
        side = _SPACING * per_row + 1
        world = World.from_array(np.zeros((side, 1, side), np.uint8), ["stone"])
        entities, block_entities = [], []
        for index, letter in enumerate(self.queue):
            z, x = (_SPACING * cell + 1 for cell in divmod(index, per_row))
            if letter.islower():
                entities.append(_entity(letter, (x + 0.5, 1.0, z + 0.5)))
            else:
                block_entities.append(_place_block_entity(world, letter, (x, 1, z)))
        world.load()
        return FeatureFrame(
            world,
            Camera((side / 2, side + 2.0, side / 2), pitch=90.0, fov=90.0),
            entities=entities,
            block_entities=block_entities,
            hovered=(0, 0, 0) if self.hover else None,
            hitboxes=self.hitboxes,
            shadows=self.shadows,
            chunk_borders=self.chunk_borders,
        )


def _entity(letter: str, position: tuple[float, float, float]) -> Entity:
    if letter == DROPPED_TOOL:
        return Entity("item", position, data={"Item": {"id": TOOL}})
    if letter in PLAYERS:
        return Entity("player", position, data=holding(PLAYERS[letter]))
    return Entity(MOBS[letter], position)


def _place_block_entity(world: World, letter: str, position: tuple[int, int, int]) -> BlockEntity:
    if letter == CHEST:
        world.set_block(*position, "chest")
        return BlockEntity("chest", position)
    world.set_block(*position, "spawner")
    return BlockEntity("mob_spawner", position, {"SpawnData": {"entity": {"id": MOBS[letter.lower()]}}})
