"""Data that brings out every look of the game's mobs, under the names that the game saves it by."""

from itertools import product

from game.world.blocks import DYES
from tests.support.submissions import MOBS

OWNER = {"Owner": [1, 2, 3, 4]}
SADDLE = {"equipment": {"saddle": "saddle"}}
METALS = ("copper", "iron", "golden", "diamond", "netherite")
CLIMATES = ("temperate", "cold", "warm")
HORSES = ("horse", "skeleton_horse", "zombie_horse")
VILLAGERS = ("villager", "zombie_villager")
_BREEDERS = (
    "armadillo axolotl bee camel cat chicken cow dolphin donkey drowned fox glow_squid goat happy_ghast hoglin "
    "horse husk llama mooshroom mule nautilus ocelot panda pig piglin polar_bear rabbit sheep skeleton_horse "
    "sniffer squid strider trader_llama turtle villager wolf zoglin zombie zombie_horse zombie_villager "
    "zombified_piglin"
)
BREEDERS = _BREEDERS.split()
"""Those that have babies."""

_COATS = "pale ashen black chestnut rusty snowy spotted striped woods"
_CATS = "tabby black red siamese british_shorthair calico persian ragdoll white jellie all_black"
_GENES = "normal lazy worried playful brown weak aggressive"
_HOMES = "plains desert jungle savanna snow swamp taiga"
_JOBS = (
    "armorer butcher cartographer cleric farmer fisherman fletcher leatherworker librarian mason nitwit "
    "shepherd toolsmith weaponsmith"
)


def wearing(item, **more):
    return {"equipment": {"body": {"id": item, **more}}}


_DYED = {"minecraft:dyed_color": 0x3060C0}
_LOOKS = [
    (MOBS, [{}]),
    (("pig", "cow", "chicken", "frog", "zombie_nautilus"), [{"variant": each} for each in CLIMATES]),
    (
        ("pig", "strider", "camel", "camel_husk", "donkey", "mule", "nautilus", *HORSES),
        [SADDLE | {"Ridden": 1}],
    ),
    (("donkey", "mule", "llama"), [{"ChestedHorse": 1}]),
    (("horse",), [{"Variant": coat + 256 * (coat % 5)} for coat in range(7)]),
    (("horse",), [wearing(f"{metal}_horse_armor") for metal in (*METALS, "leather")]),
    (("nautilus",), [wearing(f"{metal}_nautilus_armor") for metal in METALS]),
    (("llama",), [wearing(f"{dye}_carpet") for dye in DYES]),
    (("happy_ghast",), [wearing(f"{dye}_harness") for dye in DYES]),
    (("llama", "parrot", "axolotl"), [{"Variant": number} for number in range(5)]),
    (
        ("wolf",),
        [{"variant": coat} | mood for coat, mood in product(_COATS.split(), ({}, OWNER, {"AngerTime": 9}))],
    ),
    (
        ("wolf",),
        [wearing("wolf_armor", components=_DYED | {"minecraft:damage": each}) for each in (9, 30, 60)],
    ),
    (("cat",), [{"variant": coat} | OWNER for coat in _CATS.split()]),
    (("fox",), [{"Type": kind, "Sleeping": asleep} for kind, asleep in product(("red", "snow"), (0, 1))]),
    (("mooshroom",), [{"Type": "brown"}]),
    (("sheep",), [{"Color": 11}]),
    (("panda",), [{"MainGene": gene, "HiddenGene": gene} for gene in _GENES.split()]),
    (("rabbit",), [{"CustomName": "Toast"}, *({"RabbitType": number} for number in (1, 2, 3, 4, 5, 99))]),
    (("bee",), [{"AngerTime": angry, "HasNectar": nectar} for angry, nectar in product((0, 1), repeat=2)]),
    (("pufferfish",), [{"PuffState": 1}, {"PuffState": 2}]),
    (
        ("tropical_fish",),
        [{"Variant": large + 256 * marks + (1 << 16)} for large, marks in product((0, 1), range(6))],
    ),
    (("shulker",), [{"Color": number} for number in range(16)]),
    (("turtle",), [{"has_egg": 1}]),
    (("armadillo",), [{"state": "scared"}]),
    (("creeper",), [{"powered": 1}]),
    (("wither",), [{"Invul": 100}, {"Health": 100}]),
    (("iron_golem",), [{"Health": health} for health in (10, 40, 70)]),
    (("copper_golem",), [{"weather_state": stage} for stage in ("exposed", "weathered", "oxidized")]),
    (("player",), [{"profile": {"model": "slim"}}]),
    (VILLAGERS, [{"VillagerData": {"type": home}} for home in _HOMES.split()]),
    (
        VILLAGERS,
        [{"VillagerData": {"profession": job, "level": n % 5 + 1}} for n, job in enumerate(_JOBS.split())],
    ),
]
ADULTS = [(mob, data) for mobs, looks in _LOOKS for mob in mobs for data in looks]
BABIES = [(mob, data | {"Age": -1}) for mob, data in ADULTS if mob in BREEDERS]
