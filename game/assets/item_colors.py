"""The colours of items that the game keeps in its code, as 0xRRGGBB."""

from collections.abc import Iterable, Sequence
from types import MappingProxyType

from game.assets.resources import Json
from game.assets.tints import WHITE, block_tint
from game.world.block_state import BlockState
from game.world.blocks import all_blocks
from game.world.upgrade import upgrade

UNDYED_LEATHER = 0xA06540
WATER_IN_A_BOTTLE = 0x385DC6


def _table(text: str) -> MappingProxyType[str, tuple[int, ...]]:
    rows = (entry.split(":") for entry in text.split())
    return MappingProxyType({name: tuple(int(each, 16) for each in colors) for name, *colors in rows})


EFFECT_COLORS = _table("""
    speed:33EBFF slowness:8BAFE0 haste:D9C043 mining_fatigue:4A4217 strength:FFC700 instant_health:F82423
    instant_damage:A9656A jump_boost:FDFF84 nausea:551D4A regeneration:CD5CAB resistance:9146F0
    fire_resistance:FF9900 water_breathing:98DAC0 invisibility:F6F6F6 blindness:1F1F23 night_vision:C2FF66
    hunger:587653 weakness:484D48 poison:87A363 wither:736156 health_boost:F87D23 absorption:2552A5
    saturation:F82423 glowing:94A061 levitation:CEFFFF luck:59C106 unluck:C0A44D slow_falling:F3CFB9
    conduit_power:1DC2D1 dolphins_grace:88A3BE bad_omen:0B6138 hero_of_the_village:44FF44 darkness:292721
    trial_omen:16A6A6 raid_omen:DE4058 wind_charged:BDC9FF weaving:78695A oozing:99FFA3 infested:8C9B8C
""")
"""In the order of the numbers that effects had before 1.20.2, from 1."""

EGG_COLORS = _table("""
    allay:00DAFF:00ADFF armadillo:AD716D:824848 axolotl:FBC1E3:A62D74 bat:4C3E30:0F0F0F bee:EDC343:43241B
    blaze:F6B201:FFF87E bogged:8A9C72:314D1B breeze:AF94DF:9166DF camel:FCC369:CB9337 camel_husk:7C6C50:4C4030
    cat:EFC88E:957256 cave_spider:0C424E:A80E0E chicken:A1A1A1:FF0000 cod:C1A76A:E5C48B
    copper_golem:D07C54:58A890 cow:443626:A1A1A1 creaking:5F5F5F:FC7812 creeper:0DA70B:000000
    dolphin:223B4D:F9F9F9 donkey:534539:867566 drowned:8FF1D7:799C65 elder_guardian:CECCBA:747693
    ender_dragon:1C1C1C:E079FA enderman:161616:000000 endermite:161616:6E6E6E evoker:959B9B:1E1C1A
    fox:D5B69F:CC6920 frog:D07444:FFC77C ghast:F9F9F9:BCBCBC glow_squid:095656:85F1BC goat:A5947C:55493E
    guardian:5A8272:F17D30 happy_ghast:F9F9F9:8CC8E0 hoglin:C66E55:5F6464 horse:C09E7D:EEE500
    husk:797061:E6CC94 iron_golem:DBCDC2:74A332 llama:C09E7D:995F40 magma_cube:340000:FCFC00
    mooshroom:A00F10:B7B7B7 mule:1B0200:51331D nautilus:E8D8C0:B05838 ocelot:EFDE7D:564434
    panda:E7E7E7:1B1B22 parched:C8B484:6C5C3C parrot:0DA70B:FF0000 phantom:43518A:88FF00 pig:F0A5A2:DB635F
    piglin:995F40:F9F3A4 piglin_brute:592A10:F9F3A4 pillager:532F36:959B9B polar_bear:EEEEDE:D5D6CD
    pufferfish:F6B201:37C3F2 rabbit:995F40:734831 ravager:757470:5B5049 salmon:A00F10:0E8474
    sheep:E7E7E7:FFB5B5 shulker:946794:4D3852 silverfish:6E6E6E:303030 skeleton:C1C1C1:494949
    skeleton_horse:68684F:E5E5D8 slime:51A03E:7EBF6E sniffer:871E09:25AB70 snow_golem:D9F2F2:81A4A4
    spider:342D27:A80E0E squid:223B4D:708899 stray:617677:DDEAEA strider:9C3436:4D494D tadpole:6D533D:160A00
    trader_llama:EAA430:456296 tropical_fish:EF6915:FFF9EF turtle:E7E7E7:00AFAF vex:7A90A4:E8EDF1
    villager:563C33:BD8B72 vindicator:959B9B:275E61 wandering_trader:456296:EAA430 warden:0F4649:39D6E0
    witch:340000:51A03E wither:141414:4D72A0 wither_skeleton:141414:474D4D wolf:D7D3D3:CEAF96
    zoglin:C66E55:E6E6E6 zombie:00AFAF:799C65 zombie_horse:315234:97C284 zombie_nautilus:6C9478:3C5C58
    zombie_villager:563C33:799C65 zombified_piglin:EA9393:4C7129
""")
"""A spawn egg's shell and spots. Those of mobs after 1.21.4, when eggs got pictures of their own, are Pearl's."""

_EFFECT_OF_POTION = {
    "harming": "instant_damage",
    "healing": "instant_health",
    "leaping": "jump_boost",
    "swiftness": "speed",
}


def potion_effects(potion: str) -> list[tuple[str, int]]:
    """The effects of a potion such as `long_swiftness`, each with its level."""
    name, strong = potion.removeprefix("long_").removeprefix("strong_"), potion.startswith("strong_")
    if name == "turtle_master":
        return [("slowness", 4 + 2 * strong), ("resistance", 3 + strong)]
    return [(_EFFECT_OF_POTION.get(name, name), 4 if potion == "strong_slowness" else 1 + strong)]


def blend(colors: Iterable[tuple[int, int]], default: int) -> int:
    """The mean of colours with weights."""
    weighted = [((color & WHITE).to_bytes(3), weight) for color, weight in colors]
    if not (total := sum(weight for _, weight in weighted)):
        return default
    return int.from_bytes(sum(rgb[i] * weight for rgb, weight in weighted) // total for i in range(3))


def built_in_tints(item_id: str) -> Sequence[Json]:
    """An item's sources of tints, as a definition would give them, for packs from before 1.21.4."""
    name, plain = item_id.removeprefix("minecraft:"), {"value": WHITE}
    if name.startswith("leather_"):
        return [{"type": "dye", "default": UNDYED_LEATHER}]
    if name.endswith("potion") or name == "tipped_arrow":
        return [{"type": "potion", "default": WATER_IN_A_BOTTLE}]
    if name.endswith("_spawn_egg"):
        return [{"value": color} for color in EGG_COLORS.get(name.removesuffix("_spawn_egg"), ())]
    overlays = {
        "filled_map": ("map_color", 0x46402E),
        "firework_star": ("firework", 0x8A8A8A),
        "wolf_armor": ("dye", 0xC08078),
    }
    if name in overlays:
        return [plain, dict(zip(("type", "default"), overlays[name], strict=True))]
    block = upgrade(BlockState(item_id))
    return [{"value": block_tint(block).color}] if block.name in all_blocks() else []
