"""Sponge schematics (.schem), versions 1 to 3, as WorldEdit writes them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from game.world.biomes import BiomeTable
from game.world.block_state import AIR, BlockState
from game.world.box import BlockPos, Box
from game.world.formats.contents import Contents
from game.world.formats.entity_tags import read_block_entity, read_each, read_entity
from game.world.formats.faults import FormatError
from game.world.formats.legacy_names import named_block
from game.world.formats.limits import check_volume
from game.world.formats.nbt import Compound
from game.world.formats.packing import count_varints, unpack_varints, warn_of_excess
from game.world.formats.schematic import declared_size, moved_into_box
from game.world.formats.structure import Structure
from game.world.formats.volume import VERSION_1_12_2, VERSION_1_13_2, Volume
from game.world.state_table import MAX_STATES


def read_sponge(root: Compound, name: object) -> Structure:
    """The structure in a schematic's root compound."""
    size = declared_size(root)
    count = check_volume(size)
    blocks = root.get("Blocks", {}) if root.get("Version", 1) >= 3 else root
    volumes = (
        [_read_blocks(blocks, size, name)] if blocks else []
    )  # Version 3 may hold only entities or biomes.
    has_old_names = any(_is_old(state) for volume in volumes for state in volume.palette)
    block_entity_tags = blocks.get("BlockEntities") or blocks.get("TileEntities")
    entities = read_each(root.get("Entities"), lambda tag: read_entity(_unwrapped(tag)), name)
    contents = Contents(
        int(root.get("DataVersion", VERSION_1_12_2 if has_old_names else VERSION_1_13_2)),
        volumes,
        read_each(block_entity_tags, lambda tag: read_block_entity(_unwrapped(tag)), name),
        moved_into_box(entities, size, root.get("Offset", (0, 0, 0))),
    )
    box = Box.of_size((0, 0, 0), size)
    structure = Structure("sponge", box, contents, is_dated="DataVersion" in root)
    structure.biomes = _read_biomes(root, structure.biome_table, *size) if count else None
    if has_old_names:
        volumes[0].palette = [named_block(state) for state in volumes[0].palette]
        structure.modernize()
    return structure


def _read_blocks(blocks: Compound, size: BlockPos, name: object) -> Volume:
    width, height, length = size
    data = blocks["Data" if "Data" in blocks else "BlockData"]
    indices = unpack_varints(data, width * height * length)
    warn_of_excess(name, count_varints(data), len(indices))
    palette = [BlockState.parse(text) if text else AIR for text in _by_index(blocks["Palette"])]
    return Volume((0, 0, 0), palette, indices.reshape(height, length, width))


def _is_old(state: BlockState) -> bool:
    """Whether only a game before 1.13 spells it so. Tools write either spelling for those games."""
    return state.name.startswith("minecraft:") and bool(state.get("variant") or state.get("color"))


def _unwrapped(tag: Compound) -> Compound:
    """Version 3 keeps the game's own fields under `Data`, beside the id and the position."""
    if not isinstance(tag.get("Data"), dict):
        return tag
    return {**tag["Data"], **{key: value for key, value in tag.items() if key != "Data"}}


def _by_index(palette: Compound) -> list[str]:
    """The palette's names in the order of their indices, with "" in any gaps."""
    if not all(0 <= index < MAX_STATES for index in palette.values()):
        raise FormatError(f"its palette has an index outside 0 to {MAX_STATES - 1:,}")
    names = {index: text for text, index in palette.items()}
    return [names.get(index, "") for index in range(max(names, default=-1) + 1)]


def _read_biomes(
    root: Compound, table: BiomeTable, width: int, height: int, length: int
) -> NDArray[np.uint8] | None:
    if "Biomes" in root:
        palette, data = root["Biomes"]["Palette"], root["Biomes"]["Data"]
    elif "BiomePalette" in root:
        palette, data, height = root["BiomePalette"], root["BiomeData"], 1
    else:
        return None
    ids = table.ids_of(name or "plains" for name in _by_index(palette))
    return ids[unpack_varints(data, width * height * length)].reshape(height, length, width)
