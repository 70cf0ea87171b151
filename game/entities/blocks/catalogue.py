"""Pearl's own block-entity renderers, by block-entity id."""

from collections.abc import Mapping
from types import MappingProxyType

from game.entities.blocks import (
    banners,
    beacons,
    books,
    conduits,
    figures,
    furniture,
    holders,
    pistons,
    portals,
    signs,
)
from game.entities.drawable import BlockEntityKind

BLOCK_ENTITY_RENDERERS: Mapping[str, BlockEntityKind] = MappingProxyType(
    {
        "minecraft:banner": BlockEntityKind(banners.banner),
        "minecraft:beacon": BlockEntityKind(beacons.beacon, reach=beacons.BEAM_HEIGHT, cached=False),
        "minecraft:bed": BlockEntityKind(furniture.bed),
        "minecraft:bell": BlockEntityKind(furniture.bell),
        "minecraft:brushable_block": BlockEntityKind(holders.brushable_block),
        "minecraft:campfire": BlockEntityKind(holders.campfire),
        "minecraft:chest": BlockEntityKind(furniture.chest),
        "minecraft:conduit": BlockEntityKind(conduits.conduit, cached=False),
        "minecraft:copper_golem_statue": BlockEntityKind(figures.copper_golem_statue),
        "minecraft:decorated_pot": BlockEntityKind(furniture.decorated_pot),
        "minecraft:enchanting_table": BlockEntityKind(books.enchanting_table),
        "minecraft:end_gateway": BlockEntityKind(portals.end_gateway),
        "minecraft:end_portal": BlockEntityKind(portals.end_portal),
        "minecraft:ender_chest": BlockEntityKind(furniture.chest),
        "minecraft:hanging_sign": BlockEntityKind(signs.hanging_sign),
        "minecraft:lectern": BlockEntityKind(books.lectern),
        "minecraft:mob_spawner": BlockEntityKind(figures.spawner),
        "minecraft:piston": BlockEntityKind(pistons.moving_piston),
        "minecraft:shelf": BlockEntityKind(holders.shelf),
        "minecraft:shulker_box": BlockEntityKind(furniture.shulker_box),
        "minecraft:sign": BlockEntityKind(signs.sign),
        "minecraft:skull": BlockEntityKind(figures.head),
        "minecraft:trapped_chest": BlockEntityKind(furniture.chest),
        "minecraft:trial_spawner": BlockEntityKind(figures.spawner),
        "minecraft:vault": BlockEntityKind(holders.vault),
    }
)
