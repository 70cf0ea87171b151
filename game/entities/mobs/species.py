"""The game's mobs: each one's layers, gait and size."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from game.assets.dyes import DYE_COLORS, opaque
from game.assets.shapes import animals, creatures, humanoids
from game.assets.shapes.shape import Shape
from game.entities.assets import EntityAssets
from game.entities.fields import Fields
from game.entities.items import ItemStack
from game.entities.mobs import gaits
from game.entities.mobs.equipment import Equipment
from game.entities.mobs.layer import MobLayer
from game.entities.mobs.renderer import MobRenderer

_CREEPER_AURA = creatures.CREEPER.inflated(2)
_WHITE_WOOL = 0xFFE6E6E6


def _creeper(data: Fields, _: EntityAssets) -> list[MobLayer]:
    layers = [MobLayer(creatures.CREEPER, "entity/creeper/creeper")]
    if data.get("powered").flag():
        layers.append(MobLayer(_CREEPER_AURA, "entity/creeper/creeper_armor", "energy_swirl", 0xFF808080))
    return layers


def _sheep(data: Fields, resources: EntityAssets) -> list[MobLayer]:
    dye = data.get("Color").dye("white")
    color = _WHITE_WOOL if dye == "white" else opaque(DYE_COLORS[dye], 0.75)
    layers = [MobLayer(animals.SHEEP, "entity/sheep/sheep")]
    if dye != "white" and (undercoat := resources.find_skin("entity/sheep/sheep_wool_undercoat")):
        layers.append(MobLayer(animals.SHEEP, undercoat, color=color, order=1))
    if not data.get("Sheared").flag():
        layers.append(MobLayer(animals.WOOL, "entity/sheep/sheep_wool", color=color))
    return layers


def _by_climate(
    animal: str, shapes: Mapping[str, Shape], old_shape: Shape, data: Fields, resources: EntityAssets
) -> list[MobLayer]:
    """The variant's skin by its name from 26.1 on, by that from 1.21.5 on, or the single one from before."""
    folder = f"minecraft:entity/{animal}"
    choices = {
        name: shapes.get(climate, shapes["temperate"])
        for climate in (data.get("variant").path("temperate"), "temperate")
        for name in (f"{folder}/{animal}_{climate}", f"{folder}/{climate}_{animal}")
    }
    skin = resources.skin(*choices, f"{folder}/{animal}")
    return [MobLayer(choices.get(skin, old_shape), skin)]


def _bat(_: Fields, resources: EntityAssets) -> list[MobLayer]:
    skin = resources.skin("entity/bat/bat")
    return [MobLayer(creatures.OLD_BAT if _is_old_bat(skin, resources) else creatures.BAT, skin)]


def _is_old_bat(skin: str, resources: EntityAssets) -> bool:
    """The layout changed in 1.20.3 under the same name. The new one has a wing where the old is blank."""
    sprites = resources.bakery.sprites
    pixels = sprites[sprites.id_of(skin)].frames[0]
    height, width, _ = pixels.shape
    return not pixels[height * 23 // 64, width * 50 // 64, 3]


def _player(data: Fields, _: EntityAssets) -> list[MobLayer]:
    """The fields are those of a mannequin's profile."""
    profile = data.get("profile")
    is_slim = profile.get("model").text() == "slim"
    skin = profile.get("texture").identifier(
        "entity/player/slim/alex" if is_slim else "entity/player/wide/steve"
    )
    return [MobLayer(humanoids.SLIM_PLAYER if is_slim else humanoids.PLAYER, skin, "translucent")]


def _villager(data: Fields, resources: EntityAssets) -> list[MobLayer]:
    layers = [MobLayer(humanoids.VILLAGER, "entity/villager/villager")]
    for order, (kind, default) in enumerate((("type", "plains"), ("profession", "none")), start=1):
        if clothes := resources.find_skin(
            f"entity/villager/{kind}/{data.get('VillagerData').get(kind).path(default)}"
        ):
            layers.append(MobLayer(humanoids.VILLAGER, clothes, order=order))
    return layers


def _wolf(data: Fields, resources: EntityAssets) -> list[MobLayer]:
    coat = resources.find_skin(f"entity/wolf/wolf_{data.get('variant').path('pale')}")
    return [MobLayer(animals.WOLF, coat or "entity/wolf/wolf")]


def _is_resting(data: Fields) -> float:
    return data.get("BatFlags").integer() & 1


_ZOMBIE = MobRenderer(
    [MobLayer(humanoids.ZOMBIE, "entity/zombie/zombie")],
    gaits.zombie,
    height=1.95,
    baby=((0, 16, 0), 0.75),
    equipment=Equipment(),
)
_DROWNED = [
    MobLayer(humanoids.DROWNED, "entity/zombie/drowned"),
    MobLayer(humanoids.DROWNED.inflated(0.25), "entity/zombie/drowned_outer_layer"),
]
_SKELETON = MobRenderer(
    [MobLayer(humanoids.SKELETON, "entity/skeleton/skeleton")],
    gaits.humanoid,
    height=1.99,
    equipment=Equipment(ItemStack("minecraft:bow")),
)
_STRAY = [
    MobLayer(humanoids.SKELETON, "entity/skeleton/stray"),
    MobLayer(humanoids.HUMANOID.inflated(0.25), "entity/skeleton/stray_overlay"),
]
_SPIDER_EYES = MobLayer(creatures.SPIDER, "entity/spider/spider_eyes", "eyes")
_SPIDER = partial(MobRenderer, animation=gaits.spider, shadow_radius=0.8)
_CAVE_SPIDER = [MobLayer(creatures.SPIDER, "entity/spider/cave_spider"), _SPIDER_EYES]
_SILVERFISH = [MobLayer(creatures.SILVERFISH, "entity/silverfish/silverfish")]
_ENDERMAN = [
    MobLayer(humanoids.ENDERMAN, "entity/enderman/enderman"),
    MobLayer(humanoids.ENDERMAN, "entity/enderman/enderman_eyes", "eyes"),
]
_SQUID = partial(MobRenderer, animation=gaits.squid, width=0.8, height=0.8, shadow_radius=0.7)
_IRON_GOLEM = [MobLayer(humanoids.IRON_GOLEM, "entity/iron_golem/iron_golem")]
_CHICKEN = [MobLayer(animals.CHICKEN, "entity/chicken/chicken_temperate")]
_PLAYER = MobRenderer(_player, gaits.humanoid, scale=0.9375, equipment=Equipment())
_PIGS = {"temperate": animals.PIG, "cold": animals.COLD_PIG}
_COWS = {"temperate": animals.COW, "cold": animals.COLD_COW, "warm": animals.WARM_COW}
_GRAZER = partial(MobRenderer, animation=gaits.four_legs, width=0.9, shadow_radius=0.7)

MOBS = {
    "zombie": _ZOMBIE,
    "husk": replace(_ZOMBIE, layers=[MobLayer(humanoids.ZOMBIE, "entity/zombie/husk")], scale=1.0625),
    "drowned": replace(_ZOMBIE, layers=_DROWNED),
    "skeleton": _SKELETON,
    "stray": replace(_SKELETON, layers=_STRAY),
    "wither_skeleton": MobRenderer(
        [MobLayer(humanoids.SKELETON, "entity/skeleton/wither_skeleton")],
        gaits.humanoid,
        width=0.7,
        height=2.4,
        scale=1.2,
        equipment=Equipment(ItemStack("minecraft:stone_sword")),
    ),
    "spider": _SPIDER(
        [MobLayer(creatures.SPIDER, "entity/spider/spider"), _SPIDER_EYES], width=1.4, height=0.9
    ),
    "cave_spider": _SPIDER(_CAVE_SPIDER, width=0.7, height=0.5, shadow_radius=0.56, scale=0.7),
    "silverfish": MobRenderer(_SILVERFISH, gaits.silverfish, width=0.4, height=0.3, shadow_radius=0.3),
    "creeper": MobRenderer(_creeper, gaits.four_legs, height=1.7),
    "enderman": MobRenderer(_ENDERMAN, gaits.long_limbs, height=2.9),
    "bat": MobRenderer(_bat, gaits.bat, width=0.5, height=0.9, shadow_radius=0.25, action=_is_resting),
    "squid": _SQUID([MobLayer(creatures.SQUID, "entity/squid/squid")]),
    "glow_squid": _SQUID([MobLayer(creatures.SQUID, "entity/squid/glow_squid")]),
    "player": _PLAYER,
    "mannequin": _PLAYER,
    "villager": MobRenderer(_villager, gaits.two_legs, height=1.95, scale=0.9375),
    "pillager": MobRenderer(
        [MobLayer(humanoids.PILLAGER, "entity/illager/pillager")],
        gaits.humanoid,
        height=1.95,
        scale=0.9375,
        equipment=Equipment(ItemStack("minecraft:crossbow")),
    ),
    "iron_golem": MobRenderer(_IRON_GOLEM, gaits.two_legs, width=1.4, height=2.7, shadow_radius=0.7),
    "pig": _GRAZER(partial(_by_climate, "pig", _PIGS, animals.OLD_PIG), height=0.9, baby=((0, 4, 4), 1)),
    "cow": _GRAZER(partial(_by_climate, "cow", _COWS, animals.OLD_COW), height=1.4, baby=((0, 8, 6), 1)),
    "sheep": _GRAZER(_sheep, height=1.3, baby=((0, 8, 4), 1)),
    "wolf": MobRenderer(_wolf, gaits.four_legs, height=0.85, baby=((0, 5, 2), 1)),
    "chicken": MobRenderer(
        _CHICKEN, gaits.two_legs, width=0.4, height=0.7, shadow_radius=0.3, baby=((0, 5, 2), 1)
    ),
}
