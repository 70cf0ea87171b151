"""Pearl's own entity renderers, by entity id. Living mobs are not here: they are files in the packs."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from game.assets.shapes.gear import BOAT_WOODS
from game.entities.objects.armor_stands import ArmorStandRenderer
from game.entities.objects.displays import DisplayRenderer, block_content, item_content, text_content
from game.entities.objects.dropped_items import DroppedItemRenderer
from game.entities.objects.item_frames import ItemFrameRenderer
from game.entities.objects.loose_blocks import FallingBlockRenderer, TntRenderer
from game.entities.objects.paintings import PaintingRenderer
from game.entities.objects.particles import ParticleEmitterRenderer
from game.entities.objects.vehicles import BoatRenderer, MinecartRenderer
from game.entities.render_state import EntityRenderer
from game.world.block_state import namespaced

_OBJECTS: Mapping[str, EntityRenderer[Any]] = {
    "armor_stand": ArmorStandRenderer(),
    "block_display": DisplayRenderer(block_content),
    "boat": BoatRenderer(),
    "chest_boat": BoatRenderer(has_chest=True),
    "chest_minecart": MinecartRenderer("chest", load_height=8),
    "command_block_minecart": MinecartRenderer("command_block"),
    "falling_block": FallingBlockRenderer(),
    "furnace_minecart": MinecartRenderer("furnace"),
    "glow_item_frame": ItemFrameRenderer("block/glow_item_frame", glows=True),
    "hopper_minecart": MinecartRenderer("hopper", load_height=1),
    "item": DroppedItemRenderer(),
    "item_display": DisplayRenderer(item_content),
    "item_frame": ItemFrameRenderer("block/item_frame"),
    "minecart": MinecartRenderer(),
    "painting": PaintingRenderer(),
    "pearl:particles": ParticleEmitterRenderer(),
    "spawner_minecart": MinecartRenderer("spawner"),
    "text_display": DisplayRenderer(text_content),
    "tnt": TntRenderer(),
    "tnt_minecart": MinecartRenderer("tnt"),
}


def _boats() -> Iterator[tuple[str, BoatRenderer]]:
    for wood in BOAT_WOODS:
        vessel = "raft" if wood == "bamboo" else "boat"
        yield f"{wood}_{vessel}", BoatRenderer(wood)
        yield f"{wood}_chest_{vessel}", BoatRenderer(wood, has_chest=True)


ENTITY_RENDERERS: Mapping[str, EntityRenderer[Any]] = MappingProxyType(
    {namespaced(name): renderer for name, renderer in (*_OBJECTS.items(), *_boats())}
)
