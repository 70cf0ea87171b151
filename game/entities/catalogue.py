"""Pearl's own entity renderers, by entity id. Mobs, arrows and the like are files in the packs instead."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from game.assets.shapes.gear import BOAT_WOODS
from game.entities.objects.armor_stands import ArmorStandRenderer
from game.entities.objects.billboards import OrbRenderer, SpriteRenderer, ThrownItemRenderer
from game.entities.objects.crystals import CrystalRenderer
from game.entities.objects.displays import DisplayRenderer, block_content, item_content, text_content
from game.entities.objects.dropped_items import DroppedItemRenderer
from game.entities.objects.item_frames import ItemFrameRenderer
from game.entities.objects.lightning import LightningRenderer
from game.entities.objects.loose_blocks import FallingBlockRenderer, TntRenderer
from game.entities.objects.paintings import PaintingRenderer
from game.entities.objects.particles import EffectCloudRenderer, ParticleEmitterRenderer
from game.entities.objects.unseen import UnseenRenderer
from game.entities.objects.vehicles import BoatRenderer, MinecartRenderer
from game.entities.render_state import EntityRenderer
from game.world.block_state import namespaced

_THROWN_ITEMS = (
    *("egg", "ender_pearl", "experience_bottle", "firework_rocket"),
    *("lingering_potion", "snowball", "splash_potion"),
)
_OBJECTS: Mapping[str, EntityRenderer[Any]] = {
    "area_effect_cloud": EffectCloudRenderer(),
    "armor_stand": ArmorStandRenderer(),
    "block_display": DisplayRenderer(block_content),
    "boat": BoatRenderer(),
    "chest_boat": BoatRenderer(has_chest=True),
    "chest_minecart": MinecartRenderer("chest", load_height=8),
    "command_block_minecart": MinecartRenderer("command_block"),
    "dragon_fireball": SpriteRenderer("entity/enderdragon/dragon_fireball", 1, 2, lift=0.5, is_lit=True),
    "end_crystal": CrystalRenderer(),
    "experience_orb": OrbRenderer("entity/experience/experience_orb", 0.5, 0.3, lift=0.175),
    "eye_of_ender": ThrownItemRenderer("ender_eye", is_lit=True),
    "falling_block": FallingBlockRenderer(),
    "fireball": ThrownItemRenderer("fire_charge", 1, 3, is_lit=True),
    "fishing_bobber": SpriteRenderer("entity/fishing/fishing_hook", 0.25, 0.5),
    "furnace_minecart": MinecartRenderer("furnace"),
    "glow_item_frame": ItemFrameRenderer("block/glow_item_frame", glows=True),
    "hopper_minecart": MinecartRenderer("hopper", load_height=1),
    "interaction": UnseenRenderer(1),
    "item": DroppedItemRenderer(),
    "item_display": DisplayRenderer(item_content),
    "item_frame": ItemFrameRenderer("block/item_frame"),
    "lightning_bolt": LightningRenderer(),
    "marker": UnseenRenderer(),
    "minecart": MinecartRenderer(),
    "ominous_item_spawner": ThrownItemRenderer(is_lit=True, spins=True),
    "painting": PaintingRenderer(),
    "pearl:particles": ParticleEmitterRenderer(),
    "small_fireball": ThrownItemRenderer("fire_charge", 0.3125, 0.75, is_lit=True),
    "spawner_minecart": MinecartRenderer("spawner"),
    "text_display": DisplayRenderer(text_content),
    "tnt": TntRenderer(),
    "tnt_minecart": MinecartRenderer("tnt"),
    **{name: ThrownItemRenderer(name) for name in _THROWN_ITEMS},
}


def _boats() -> Iterator[tuple[str, BoatRenderer]]:
    for wood in BOAT_WOODS:
        vessel = "raft" if wood == "bamboo" else "boat"
        yield f"{wood}_{vessel}", BoatRenderer(wood)
        yield f"{wood}_chest_{vessel}", BoatRenderer(wood, has_chest=True)


ENTITY_RENDERERS: Mapping[str, EntityRenderer[Any]] = MappingProxyType(
    {namespaced(name): renderer for name, renderer in (*_OBJECTS.items(), *_boats())}
)
