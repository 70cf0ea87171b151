"""Litematica's schematics (.litematic): any number of regions, each with a palette of its own."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce

from game.world.box import BlockPos, Box
from game.world.entity import BlockEntity, Entity
from game.world.formats.contents import Contents
from game.world.formats.entity_tags import read_block_entity, read_each, read_entity
from game.world.formats.faults import FormatError
from game.world.formats.legacy_names import read_palette
from game.world.formats.limits import MAX_VOLUME, check_volume
from game.world.formats.nbt import Compound
from game.world.formats.packing import unpack_spanning, warn_of_excess
from game.world.formats.structure import Structure
from game.world.formats.volume import VERSION_1_12_2, VERSION_1_13_2, Volume, is_before_flattening

_MIN_BITS = 2
_FIRST_FLATTENED_FORMAT = 5


def read_litematic(root: Compound, name: object) -> Structure:
    """The structure in a litematic's root compound."""
    is_flattened = root.get("Version", _FIRST_FLATTENED_FORMAT) >= _FIRST_FLATTENED_FORMAT
    data_version = int(root.get("MinecraftDataVersion", VERSION_1_13_2 if is_flattened else VERSION_1_12_2))
    regions = list(root["Regions"].values())
    if not regions:
        raise FormatError("it has no regions")
    if sum(check_volume([abs(side) for side in _vector(region["Size"])]) for region in regions) > MAX_VOLUME:
        raise FormatError(f"its regions together are past the limit of {MAX_VOLUME:,} blocks")
    volumes = [_read_blocks(region, data_version, name) for region in regions]
    block_entities, entities = [], []
    for region, volume in zip(regions, volumes, strict=True):
        block_entities += _read_block_entities(region, volume.origin, name)
        entities += _read_entities(region, name)
    box = reduce(Box.union, (volume.box for volume in volumes))
    contents = Contents(data_version, volumes, block_entities, entities)
    structure = Structure("litematic", box, contents, is_dated="MinecraftDataVersion" in root)
    if is_before_flattening(data_version):
        structure.modernize()
    return structure


def _vector(tag: Compound) -> BlockPos:
    return int(tag["x"]), int(tag["y"]), int(tag["z"])


def _read_blocks(region: Compound, data_version: int, name: object) -> Volume:
    """A negative size runs backwards from the position. Blocks are always stored from the minimum corner."""
    size = _vector(region["Size"])
    x, y, z = (at + min(side + 1, 0) for at, side in zip(_vector(region["Position"]), size, strict=True))
    width, height, depth = map(abs, size)
    palette = read_palette(region["BlockStatePalette"], data_version)
    bits = max(_MIN_BITS, (len(palette) - 1).bit_length())
    indices = unpack_spanning(region["BlockStates"], width * height * depth, bits)
    # The last long is padded, and some tools write one more.
    warn_of_excess(name, (len(region["BlockStates"]) - 2) * 64 // bits, len(indices))
    return Volume((x, y, z), palette, indices.reshape(height, depth, width))


def _read_block_entities(region: Compound, corner: BlockPos, name: object) -> list[BlockEntity]:
    """They count from the minimum corner. The first version of the format nests their fields."""
    tags = region.get("TileEntities")
    return read_each(tags, lambda tag: read_block_entity({**tag.pop("TileNBT", {}), **tag}, corner), name)


def _read_entities(region: Compound, name: object) -> list[Entity]:
    """They count from the region's position, which need not be its minimum corner."""
    dx, dy, dz = _vector(region["Position"])

    def read(tag: Compound) -> Entity:
        nested = "EntityData" in tag
        entity = (
            read_entity(tag["EntityData"], (tag["x"], tag["y"], tag["z"])) if nested else read_entity(tag)
        )
        x, y, z = entity.position
        return replace(entity, position=(x + dx, y + dy, z + dz))

    return read_each(region.get("Entities"), read, name)
