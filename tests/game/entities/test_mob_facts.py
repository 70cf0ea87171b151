"""The built-in mobs, held to facts from outside: minecraft-data's sizes, and the game's own skins."""

from collections import defaultdict
from fnmatch import fnmatchcase
from functools import cache

import numpy as np
import pytest

from game.world.entity import Entity
from tests.support.mobs import ADULTS, BABIES
from tests.support.submissions import MOBS, bounds, dispatcher_for, skin_of, submit_mob

_SIZES = """
    allay=0.35x0.6 armadillo=0.7x0.65 axolotl=0.75x0.42 bat=0.5x0.9 bee=0.7x0.6 blaze=0.6x1.8 bogged=0.6x1.99
    breeze=0.6x1.77 camel=1.7x2.375 camel_husk=1.7x2.375 cat=0.6x0.7 cave_spider=0.7x0.5 chicken=0.4x0.7
    cod=0.5x0.3 copper_golem=0.49x0.98 cow=0.9x1.4 creaking=0.9x2.7 creeper=0.6x1.7 dolphin=0.9x0.6
    donkey=1.39648x1.5 drowned=0.6x1.95 elder_guardian=1.9975x1.9975 enderman=0.6x2.9 endermite=0.4x0.3
    ender_dragon=16x8 evoker=0.6x1.95 fox=0.6x0.7 frog=0.5x0.5 ghast=4x4 happy_ghast=4x4 giant=3.6x12
    glow_squid=0.8x0.8 goat=0.9x1.3 guardian=0.85x0.85 hoglin=1.39648x1.4 horse=1.39648x1.6 husk=0.6x1.95
    illusioner=0.6x1.95 iron_golem=1.4x2.7 llama=0.9x1.87 magma_cube=0.52x0.52 mannequin=0.6x1.8
    mooshroom=0.9x1.4 mule=1.39648x1.6 nautilus=0.875x0.95 ocelot=0.6x0.7 panda=1.3x1.25 parched=0.6x1.99
    parrot=0.5x0.9 phantom=0.9x0.5 pig=0.9x0.9 piglin=0.6x1.95 piglin_brute=0.6x1.95 pillager=0.6x1.95
    polar_bear=1.4x1.4 pufferfish=0.7x0.7 rabbit=0.49x0.6 ravager=1.95x2.2 salmon=0.7x0.4 sheep=0.9x1.3
    shulker=1x1 silverfish=0.4x0.3 skeleton=0.6x1.99 skeleton_horse=1.39648x1.6 slime=0.52x0.52 sniffer=1.9x1.75
    snow_golem=0.7x1.9 spider=1.4x0.9 squid=0.8x0.8 stray=0.6x1.99 strider=0.9x1.7 tadpole=0.4x0.3
    trader_llama=0.9x1.87 tropical_fish=0.5x0.4 turtle=1.2x0.4 vex=0.4x0.8 villager=0.6x1.95 vindicator=0.6x1.95
    wandering_trader=0.6x1.95 warden=0.9x2.9 witch=0.6x1.95 wither=0.9x3.5 wither_skeleton=0.7x2.4 wolf=0.6x0.85
    zoglin=1.39648x1.4 zombie=0.6x1.95 zombie_horse=1.39648x1.6 zombie_nautilus=0.875x0.95
    zombie_villager=0.6x1.95 zombified_piglin=0.6x1.95 player=0.6x1.8
"""
SIZES = {
    name: tuple(map(float, size.split("x"))) for name, size in (each.split("=") for each in _SIZES.split())
}
"""Every living entity of 26.1 but the armour stand, from minecraft-data (PrismarineJS, MIT)."""

VERSIONS = [
    "26.1",
    *(pytest.param(each, marks=pytest.mark.extended) for each in ("1.16.1", "1.21.4", "1.21.11")),
]

UNLIKE_THEIR_HITBOXES = {
    "is flat in a tall hitbox": "tadpole ender_dragon",
    "has an antenna, ears or bristles far above it": "copper_golem rabbit silverfish",
}

SPARE_PAINT = {
    # The share of a skin that no box may wear, where it is more than stray texels.
    "tiles, and slides over the mob": {"*_armor": 0.7, "breeze_wind": 0.7},
    "has an opaque background": {"parrot_*": 0.75},
    "has backs for the wings, which are drawn as one sheet": {"bat": 0.35},
    "has arms and a hood that show only in a fight": {"evoker": 0.22, "illusioner": 0.11, "vindicator": 0.24},
    "has the legs that a sleeping fox hides": {"*fox*sleep*": 0.12},
    "has chests that it never wears": {
        "horse_*": 0.2,
        "llama_*": 0.2,
        "white": 0.2,
        "brown": 0.2,
        "gray": 0.2,
    },
    "has a villager's crossed arms": {
        **dict.fromkeys(("armorer", "leatherworker", "mason", "nitwit", "weaponsmith"), 0.37),
        "plains": 0.41,
    },
    "has leftovers of an earlier design": {
        **dict.fromkeys(("wither", "wither_invulnerable", "magmacube"), 0.28),
        **dict.fromkeys(("phantom", "witch", "*cold*chicken*", "chicken_cold"), 0.13),
        **dict.fromkeys(("parched", "pig_cold", "cold_pig", "brown_mooshroom", "armadillo_baby"), 0.08),
        **dict.fromkeys(("snifflet", "salmon", "tropical_a_pattern_4"), 0.08),
    },
}
STRAY_TEXELS = 0.055

HOLES = {
    # By skin, the parts that the game's skin leaves partly clear.
    "bones, twigs and rags": {
        **dict.fromkeys(("*skeleton*", "stray", "bogged", "parched", "creaking"), "*"),
        "horse_zombie": "mane tail",
        "zoglin*": "right_hind_leg",
        "zombified_piglin*": "head right_ear*",
        "allay": "body",
        "vex": "*",
        "phantom": "*wing_tip",
    },
    "a box on which something thinner is drawn": {
        "bee*": "*antenna bone",
        "*chicken*": "*leg head",
        "parrot*": "*leg",
        "pufferfish": "*fin",
        "silverfish": "tuft*",
        "bat": "*wing *tip body head",
        "horse_*": "tail",
        "donkey*": "mane tail dock",
        "mule*": "mane tail dock",
        "*guardian*": "body tail_2",
        "breeze": "head",
        "goat*": "body",
    },
    "sides that lie against another box, or open on one": {
        **dict.fromkeys(("*nautilus*", "shulker*", "sniff*", "*frog*"), "*"),
        **dict.fromkeys(("*pig*", "enderman"), "head"),
        **dict.fromkeys(("*cow*", "*mooshroom*", "drowned", "happy_ghast_baby"), "body"),
        "wolf*": "body head",
        "camel*": "head hump body",
        "ravager": "head mouth",
        "cat/*": "head",
    },
    "what only its clothes paint": {"*villager*": "brim body", "wandering_trader": "brim"},
}


def exceptions(table, skin):
    """What a table has for a skin, which is known by its name or by its folder and name."""
    names = skin.rpartition("/")[2], skin.removeprefix("entity/")
    entries = (entry for reason in table.values() for entry in reason.items())
    return [value for pattern, value in entries if any(fnmatchcase(name, pattern) for name in names)]


@cache
def wardrobe(pack):
    """The alpha of each of the pack's skins that a mob can wear, the shapes that wear it, and the bodies' skins."""
    dispatcher, worn, bodies = dispatcher_for(pack), defaultdict(set), set()
    for mob, data in ADULTS + BABIES:
        calls = [call for call in submit_mob(dispatcher, mob, **data) if call.kind == "model"]
        bodies.add((skin_of(calls[0]), calls[0].model.shape))
        for call in calls:
            worn[skin_of(call)].add(call.model.shape)
    (game,) = dispatcher.resources.bakery.packs.user_packs
    files = {skin: game.find(f"textures/{skin}.png") for skin in worn}
    return {skin: file.image()[..., 3] > 0 for skin, file in files.items() if file}, worn, bodies, game


def texels_of(cubes, shape, alpha):
    scale, mask = alpha.shape[1] / shape.texture_size[0], np.zeros_like(alpha)
    assert alpha.shape[0] == scale * shape.texture_size[1]
    for face in (face for cube in cubes for face in cube.faces()):
        us, vs = ([int(each * scale) for each in axis] for axis in zip(*face.texels, strict=True))
        mask[min(vs) : max(vs), min(us) : max(us)] = True
    return mask


def test_every_mob_of_the_game_is_there_at_its_size():
    dispatcher, grown = dispatcher_for(), {"PuffState": 2}
    assert sorted(SIZES) == MOBS
    unlike = {}
    for mob, size in SIZES.items():
        entity = Entity(mob, (0, 0, 0), data=grown)
        renderer = dispatcher.renderers.for_entity(entity, dispatcher.resources)
        assert (renderer.width, renderer.height) == pytest.approx(size, abs=1e-4), mob
        top = (
            bounds(*(call for call in submit_mob(dispatcher, mob, **grown) if call.kind == "model"))[1, 1]
            / 16
        )
        if not 0.7 < top / size[1] < 1.5:
            unlike[mob] = round(float(top / size[1]), 2)
    assert sorted(unlike) == sorted(" ".join(UNLIKE_THEIR_HITBOXES.values()).split()), unlike


@pytest.mark.parametrize("version", VERSIONS)
def test_the_boxes_wear_all_the_paint_of_the_games_skins(vanilla_pack, version):
    alphas, worn, _, _ = wardrobe(vanilla_pack(version))
    spare = {}
    for skin, alpha in alphas.items():
        masks = [
            texels_of([c for part in each.walk() for c in part.cubes], each, alpha) for each in worn[skin]
        ]
        share = (alpha & ~np.any(masks, axis=0)).sum() / max(alpha.sum(), 1)
        if share > max([STRAY_TEXELS, *exceptions(SPARE_PAINT, skin)]):
            spare[skin] = round(share, 2)
    assert spare == {}


@pytest.mark.parametrize("version", VERSIONS)
def test_no_solid_box_lies_on_clear_texels(vanilla_pack, version):
    """Sheets and outer layers, such as a hat, are clear wherever the artist likes."""
    alphas, _, bodies, _ = wardrobe(vanilla_pack(version))
    holes = set()
    for skin, shape in (each for each in bodies if each[0] in alphas):
        allowed = " ".join(exceptions(HOLES, skin)).split()
        for part in shape.walk():
            solid = [cube for cube in part.cubes if all(cube.size) and cube.inflate < 0.2]
            is_whole = alphas[skin][texels_of(solid, shape, alphas[skin])].all()
            if not (is_whole or any(fnmatchcase(part.name, each) for each in allowed)):
                holes.add((skin, part.name))
    assert holes == set()


def test_some_mob_wears_each_of_the_games_skins_and_none_falls_back_on_a_built_in_one(vanilla_pack):
    alphas, worn, _, game = wardrobe(vanilla_pack("26.1"))
    assert alphas.keys() == worn.keys()
    folders = {skin.rpartition("/")[0] for skin in worn} - {"entity/player/slim", "entity/player/wide"}
    files = (each.removeprefix("minecraft:textures/") for each in game.ids("textures/entity/"))
    skins = {each.removesuffix(".png") for each in files if each.endswith(".png")}
    unworn = {each.rpartition("/")[2] for each in skins - worn.keys() if each.rpartition("/")[0] in folders}
    of_other_entities = {
        "bee_stinger",
        "dragon_fireball",
        "evoker_fangs",
        "guardian_beam",
        "llama_spit",
        "spark",
    }
    never_saved = {
        *("dragon_exploding", "ghast_shooting", "happy_ghast_ropes", "vex_charging", "strider_cold"),
        *("strider_cold_baby", "warden_heart", "warden_pulsating_spots_1", "warden_pulsating_spots_2"),
    }
    assert unworn == of_other_entities | never_saved


@pytest.mark.extended
@pytest.mark.parametrize(("version", "first_absent"), [("1.16.1", "piglin_brute"), ("1.21.4", "happy_ghast")])
def test_with_an_older_pack_only_later_mobs_keep_their_built_in_skins(vanilla_pack, version, first_absent):
    by_age = (
        "piglin_brute axolotl glow_squid goat allay frog tadpole warden camel sniffer armadillo bogged breeze "
        "creaking happy_ghast copper_golem camel_husk nautilus parched zombie_nautilus"
    )
    dispatcher = dispatcher_for(vanilla_pack(version))
    (game,) = dispatcher.resources.bakery.packs.user_packs
    skins = [(mob, skin_of(submit_mob(dispatcher, mob, **data)[0])) for mob, data in ADULTS + BABIES]
    built_in = {mob for mob, skin in skins if not game.has(f"textures/{skin}.png")}
    assert built_in == set(by_age[by_age.index(first_absent) :].split())
