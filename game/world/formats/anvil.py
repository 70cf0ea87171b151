"""One saved chunk, in any of the layouts from 1.8 on. The layout is told from the fields, chunk by chunk."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.world.biomes import BiomeTable, biome_ids_by_number
from game.world.block_state import AIR
from game.world.box import ChunkPos
from game.world.formats.contents import Contents
from game.world.formats.entity_tags import read_block_entity, read_each, read_entity
from game.world.formats.faults import FormatError
from game.world.formats.legacy_blocks import numbered_volume
from game.world.formats.nbt import Compound
from game.world.formats.packing import Indices, unpack_longs, unpack_nibbles
from game.world.formats.stored_chunk import BIOME_CELLS, SECTION, Layers, StoredChunk
from game.world.formats.volume import Volume, read_state

_BLOCKS = 16**3
_FINISHED = (
    "full",
    "fullchunk",
    "postprocessed",
    "finalized",
    "mobs_spawned",
)  # All but the first are 1.13's.
_FINISHED_BEFORE_UPGRADE = ("full", "heightmaps", "spawn")
_SEPARATE_LIGHT_ENGINE = 1901
"""The data version, shortly before 1.14, from which light is valid only where `isLightOn` says so."""


@dataclass(frozen=True, slots=True)
class Names:
    """What the numbers of one world stand for."""

    blocks: Mapping[int, str] = field(default_factory=dict)
    """Those that a modded game from before 1.13 gave its blocks."""
    biomes: BiomeTable = field(default_factory=BiomeTable)
    """Those that Pearl gives its biomes."""


def body_of(root: Compound) -> Compound:
    """The compound with the chunk's fields: before 1.18 they were under `Level`."""
    body: Compound = root.get("Level", root)
    return body


def holds_blocks(body: Compound) -> bool:
    """False for a chunk from the folder `entities` or `poi`, whose files look like those of `region`."""
    return any(key in body for key in ("Status", "sections", "xPos")) or isinstance(
        body.get("Sections"), list
    )


def block_section_heights(root: Compound) -> list[int]:
    """The y of each section that stores blocks. Since 1.18 that is every one, which gives the world's height."""
    keys = ("block_states", "Palette", "Blocks")
    return [_section_y(section) for section in _sections(root) if any(key in section for key in keys)]


def read_chunk(root: Compound, position: ChunkPos, where: object, names: Names) -> StoredChunk | None:
    """The chunk in `root`, or None if the game had not finished generating it."""
    body = body_of(root)
    if not holds_blocks(body):
        raise FormatError("it holds no blocks")
    if not _is_finished(body):
        return None
    data_version = int(root["DataVersion"]) if "DataVersion" in root else None
    sections = {_section_y(section): section for section in _sections(root)}
    x, z = position
    stored = (_read_blocks(section, (x << 4, y << 4, z << 4), names) for y, section in sections.items())
    volumes = [volume for volume in stored if volume]
    # A region file that was renamed moves its chunks, but their block entities still hold the old place.
    shift = (x - int(body.get("xPos", x))) << 4, 0, (z - int(body.get("zPos", z))) << 4
    block_entity_tags = body.get("block_entities") or body.get("TileEntities")
    contents = Contents(
        data_version,
        volumes,
        read_each(block_entity_tags, lambda tag: read_block_entity(tag, shift), where),
        read_each(body.get("entities") or body.get("Entities"), read_entity, where),
    )
    is_numbered = any("Blocks" in section for section in sections.values())
    return StoredChunk(
        contents,
        is_numbered,
        lacks_connections=is_numbered or bool(body.get("UpgradeData", {}).get("Indices")),
        biomes=_read_biomes(body, sections, names.biomes),
        sky_light=_read_light(sections, "SkyLight"),
        block_light=_read_light(sections, "BlockLight"),
        is_lit=_is_lit(body, data_version),
    )


def _is_lit(body: Compound, data_version: int | None) -> bool:
    if (data_version or 0) >= _SEPARATE_LIGHT_ENGINE:
        return bool(body.get("isLightOn"))
    return bool(body.get("LightPopulated", "Status" in body))  # In 1.13, every finished chunk is.


def _is_finished(body: Compound) -> bool:
    """An old chunk that "Optimize World" has upgraded has all its blocks, but a status from before it had any.

    It waits for the game to extend it below y 0, and keeps the status to return to.
    """
    status = body.get("Status") or body.get("status", "full")  # In lower case from 26.4.
    former = body.get("below_zero_retrogen", {}).get("target_status", "")
    return (
        status.removeprefix("minecraft:") in _FINISHED
        or former.removeprefix("minecraft:") in _FINISHED_BEFORE_UPGRADE
    )


def _sections(root: Compound) -> list[Compound]:
    body = body_of(root)
    return [section for section in body.get("sections") or body.get("Sections") or () if section]


def _section_y(section: Compound) -> int:
    y = int(section["Y"])
    if not -128 <= y < 128:
        raise FormatError(f"it has a section at height {y * 16}")
    return y


def _read_blocks(section: Compound, origin: tuple[int, int, int], names: Names) -> Volume | None:
    if "Blocks" in section:
        numbers = np.frombuffer(section["Blocks"], np.uint8).astype(np.uint16)
        if "Add" in section:
            numbers |= unpack_nibbles(section["Add"], _BLOCKS).astype(np.uint16) << 8
        data = unpack_nibbles(section["Data"], _BLOCKS)
        return numbered_volume(origin, numbers.reshape(SECTION), data.reshape(SECTION), names.blocks)
    if "block_states" in section:
        entries, longs = section["block_states"]["palette"], section["block_states"].get("data")
    elif "Palette" in section:
        entries, longs = section["Palette"], section.get("BlockStates")
    else:
        return None
    palette = [read_state(entry) for entry in entries]
    if palette == [AIR]:
        return None
    return Volume(origin, palette, _indices(longs, _BLOCKS, len(palette), min_bits=4).reshape(SECTION))


def _indices(longs: Any, count: int, palette_size: int, min_bits: int) -> Indices:
    if palette_size == 1:
        return np.zeros(count, np.uint16)
    if longs is None:
        raise FormatError(f"a section has a palette of {palette_size} but no indices")
    return unpack_longs(longs, count, palette_size, min_bits)


def _read_light(sections: dict[int, Compound], key: str) -> Layers:
    stored = {y: section[key] for y, section in sections.items() if section.get(key)}
    return {y: unpack_nibbles(data, _BLOCKS).reshape(SECTION) for y, data in stored.items()}


def _read_biomes(body: Compound, sections: dict[int, Compound], table: BiomeTable) -> Layers:
    """By name in each section since 1.18; before, by number for the whole chunk, and before 1.15 by column."""
    if not body.get("Biomes"):
        return {
            y: _named_biomes(section["biomes"], table)
            for y, section in sections.items()
            if section.get("biomes")
        }
    numbers = np.array(list(body["Biomes"]), np.int64)
    numbers[(numbers < 0) | (numbers > 255)] = 255  # A mod's, which no vanilla biome has.
    ids = np.frombuffer(biome_ids_by_number(), np.uint8)[numbers]
    if len(ids) == 16 * 16:
        return {0: np.broadcast_to(ids.reshape(16, 16)[2::4, 2::4], BIOME_CELLS)}
    cells = ids.reshape(-1, *BIOME_CELLS)
    lowest = min((y for y, section in sections.items() if "Palette" in section), default=0)
    return dict(enumerate(cells, start=min(lowest, 0)))


def _named_biomes(container: Compound, table: BiomeTable) -> NDArray[np.uint8]:
    ids = table.ids_of(container["palette"])
    longs = container.get("data")
    if len(ids) == 1:
        return ids.repeat(64).reshape(BIOME_CELLS)
    if longs is not None and len(longs) >= _BLOCKS // 64:  # From 26.4, each block has a biome.
        return ids[_indices(longs, _BLOCKS, len(ids), min_bits=1)].reshape(SECTION)[2::4, 2::4, 2::4]
    return ids[_indices(longs, 64, len(ids), min_bits=1)].reshape(BIOME_CELLS)
