"""MCEdit schematics (.schematic), which number their blocks as the game did before 1.13."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from game.world.box import BlockPos, Box
from game.world.entity import Entity
from game.world.formats.contents import Contents
from game.world.formats.entity_tags import read_block_entity, read_each, read_entity
from game.world.formats.faults import FormatError
from game.world.formats.legacy_blocks import numbered_volume
from game.world.formats.limits import check_volume
from game.world.formats.nbt import Compound
from game.world.formats.packing import unpack_nibbles, warn_of_excess
from game.world.formats.structure import Structure


def read_schematic(root: Compound, name: object) -> Structure:
    """The structure in a schematic's root compound."""
    if root.get("Materials", "Alpha") != "Alpha":
        raise FormatError(f"its blocks are numbered for {root['Materials']!r:.40}, not for Java Edition")
    size = width, height, length = declared_size(root)
    count = check_volume(size)
    if min(len(root["Blocks"]), len(root["Data"])) < count:
        raise FormatError(f"its block data is too short for its {count:,} blocks")
    warn_of_excess(name, len(root["Blocks"]), count)
    numbers = np.frombuffer(root["Blocks"], np.uint8, count).astype(np.uint16)
    if "AddBlocks" in root or "Add" in root:
        numbers |= _high_bits(root, count).astype(np.uint16) << 8
    data = np.frombuffer(root["Data"], np.uint8, count)
    shape = height, length, width
    entities = read_each(root.get("Entities"), read_entity, name)
    contents = Contents(
        None,
        [numbered_volume((0, 0, 0), numbers.reshape(shape), data.reshape(shape), _names_by_number(root))],
        read_each(root.get("TileEntities"), read_block_entity, name),
        moved_into_box(entities, size, [root.get(f"WEOrigin{axis}", 0) for axis in "XYZ"]),
    )
    structure = Structure("schematic", Box.of_size((0, 0, 0), size), contents, is_dated=False)
    structure.modernize()
    return structure


def declared_size(root: Compound) -> BlockPos:
    """The size along x, y and z, which both kinds of schematic store as unsigned shorts."""
    width, height, length = (root[key] for key in ("Width", "Height", "Length"))
    return _unsigned(width), _unsigned(height), _unsigned(length)


def moved_into_box(entities: list[Entity], size: BlockPos, world_origin: Sequence[int]) -> list[Entity]:
    """Entities counted from the minimum corner.

    The formats ask for that, but WorldEdit long wrote world positions, and no field says which a file has.
    The reading that puts more of them inside the schematic is taken.
    """
    x, y, z = world_origin
    moved = [replace(e, position=(e.position[0] - x, e.position[1] - y, e.position[2] - z)) for e in entities]
    box = Box.of_size((0, 0, 0), size).grown(1)
    return max(entities, moved, key=lambda reading: sum(entity.position in box for entity in reading))


def _high_bits(root: Compound, count: int) -> NDArray[np.uint8]:
    """Numbers past 255 keep their high four bits apart, and each tool packs those in its own way."""
    stored = root.get("AddBlocks") or root.get("Add", b"")
    if len(stored) == count > 2:  # A byte for each block.
        return np.frombuffer(stored, np.uint8)
    pairs = count // 2 + 1
    halves = unpack_nibbles(stored.ljust(pairs, b"\0"), 2 * pairs).reshape(pairs, 2)
    # WorldEdit fills the low half of a byte first; the others, the high half.
    return (halves if "WEOffsetX" in root else halves[:, ::-1]).reshape(-1)[:count]


def _names_by_number(root: Compound) -> dict[int, str]:
    """A modded game numbers its blocks as it likes, so Schematica and some editors save the names."""
    numbers = root.get("SchematicaMapping") or root.get("BlockMapping") or {}
    names = {int(number): name for number, name in root.get("BlockIDs", {}).items()}
    return names | {number: name for name, number in numbers.items()}


def _unsigned(short: int) -> int:
    return short & 0xFFFF if short < 0 else int(short)
