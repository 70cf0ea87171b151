import re
from itertools import product

import numpy as np
import pytest

import game
from game.builtin.pack.stored import FILES
from game.entities.collector import NO_OVERLAY, WHITE, pack_overlay
from game.rendertypes import render_types, sheets
from game.world.entity import Entity, Route
from game.world.formats.entity_upgrade import upgrade_entity
from game.world.world import World
from tests.support.mobs import ADULTS, BABIES
from tests.support.packs import flat, folder_pack
from tests.support.submissions import (
    MOBS,
    OVERHEAD,
    bounds,
    dispatcher_for,
    positions,
    skin_of,
    submit_entities,
    submit_mob,
)


@pytest.fixture(scope="module")
def dispatcher():
    return dispatcher_for()


@pytest.mark.parametrize(
    ("mob", "height"),
    [
        ("zombie", 32.5),
        ("skeleton", 32.5),
        ("player", 32.5 * 15 / 16),
        ("creeper", 26),
        ("pig", 16),
        ("cow", 25),
    ],
)
def test_mobs_stand_on_the_ground_at_the_games_height(dispatcher, mob, height):
    low, high = bounds(submit_mob(dispatcher, mob)[0])
    assert low[1] == pytest.approx(0, abs=0.3)
    assert high[1] == pytest.approx(height, abs=0.05)


@pytest.mark.parametrize(("yaw", "ahead"), [(0, (0, 0, 1)), (90, (-1, 0, 0)), (180, (0, 0, -1))])
def test_a_pigs_snout_points_along_its_yaw(dispatcher, yaw, ahead):
    assert (positions(*submit_mob(dispatcher, "pig", yaw)) @ ahead).max() == pytest.approx(15 / 16)


@pytest.mark.parametrize(
    ("mob", "data", "types"),
    [
        ("zombie", {}, ["entity_cutout_no_cull"]),
        ("bat", {}, ["entity_cutout_no_cull"]),
        ("spider", {}, ["entity_cutout_no_cull", "eyes"]),
        ("creeper", {}, ["entity_cutout_no_cull"]),
        ("creeper", {"powered": 1}, ["entity_cutout_no_cull", "energy_swirl"]),
        ("sheep", {"Sheared": 1}, ["entity_cutout_no_cull"]),
    ],
)
def test_layers(dispatcher, mob, data, types):
    assert [call.render_type.name for call in submit_mob(dispatcher, mob, **data)] == types


def test_wool_takes_three_quarters_of_its_dye(dispatcher):
    _, wool = submit_mob(dispatcher, "sheep", Color=14)
    assert wool.color.to_bytes(4) == bytes([255, 0xB0 * 3 // 4, 0x2E * 3 // 4, 0x26 * 3 // 4])


def test_a_baby_zombie_is_half_as_tall_to_the_neck_with_a_head_of_three_quarters(dispatcher):
    _, high = bounds(*submit_mob(dispatcher, "zombie", IsBaby=1))
    assert high[1] == pytest.approx(12 + 8.5 * 0.75, abs=0.05)


def test_a_skeleton_has_a_bow_in_its_right_hand_unless_it_was_saved_without(dispatcher):
    _, bow = submit_mob(dispatcher, "skeleton")
    assert bow.render_type == sheets.TRANSLUCENT_CULL_BLOCK
    x, y, _ = bow.pose.transform_position(0.5, 0.5, 0.5)
    assert -0.5 < x < -0.2  # Facing south, its right is west.
    assert 0.5 < y < 1.1
    assert len(submit_mob(dispatcher, "skeleton", Health=20.0)) == 1


def test_held_items_follow_each_mobs_own_arm(dispatcher):
    loop = ((0, 0, -50), (0, 0, 50))
    mobs = [Entity("skeleton", (0, 0, 0), route=Route(loop, 0.25, start)) for start in (50, 51.2)]
    together = [call.pose for call in submit_entities(dispatcher, mobs) if call.kind == "item"]
    alone = [submit_entities(dispatcher, [mob])[1].pose for mob in mobs]
    assert np.allclose(together, alone)
    assert not np.allclose(together[0][:9], together[1][:9], atol=0.1)


def test_armour_comes_before_held_items_and_glints_if_enchanted(dispatcher):
    equipment = {
        "head": {
            "id": "minecraft:golden_helmet",
            "components": {"minecraft:enchantments": {"unbreaking": 1}},
        },
        "legs": {"id": "minecraft:leather_leggings", "tag": {"display": {"color": 0x102030}}},
        "offhand": {"id": "minecraft:stone"},
        "mainhand": {"id": "minecraft:iron_sword", "tag": {"Enchantments": [{"id": "sharpness"}]}},
    }
    _, legs, helmet, glint, sword, stone = submit_mob(dispatcher, "zombie", equipment=equipment)
    assert (skin_of(legs), legs.color) == ("entity/equipment/humanoid_leggings/leather", 0xFF102030)
    assert (skin_of(helmet), helmet.color) == ("entity/equipment/humanoid/gold", WHITE)
    assert bounds(helmet)[:, 1] == pytest.approx([24 - 1.5, 32 + 1.5], abs=0.05)
    assert (glint.render_type, glint.model) == (render_types.ARMOR_ENTITY_GLINT, helmet.model)
    assert (sword.foil, stone.foil, stone.render_type) == (True, False, sheets.CUTOUT_BLOCK)


def test_a_worn_skull_encloses_the_head(dispatcher):
    _, skull = submit_mob(dispatcher, "zombie", equipment={"head": "skeleton_skull"})
    assert bounds(skull) == pytest.approx(np.array([(-4.75, 24, -4.75), (4.75, 33.5, 4.75)]), abs=0.05)


def test_a_worn_head_looks_where_its_wearer_does(dispatcher):
    _, head = submit_mob(dispatcher, "zombie", equipment={"head": "piglin_head"})
    assert bounds(head)[:, 2] == pytest.approx([-4 * 1.1875, 5 * 1.1875], abs=0.05)  # The snout is 1 long.


@pytest.mark.parametrize("features", ["submit", "buffer-source"])
@pytest.mark.parametrize("mob", ["enderman", "creaking"])
def test_eyes_keep_their_colour_over_a_white_skin(tmp_path, mob, features):
    purple, skin = (204, 0, 250, 255), f"textures/entity/{mob}/{mob}"
    pack = folder_pack(tmp_path, {f"{skin}.png": flat(255, 64), f"{skin}_eyes.png": flat(purple, 64)})
    world = World(min_y=0, height=16)
    world.add_entity(Entity(mob, (0.5, 0, 0.5)))
    pixels = np.asarray(game.render(world, pack=[pack], size=(48, 48), transparent=True, features=features))
    assert np.unique(pixels[pixels[..., 3] > 0], axis=0).tolist() == [list(purple)]


def test_a_sheep_named_jeb_fades_to_the_next_dye_every_25_ticks(dispatcher):
    def wool(time=0, **data):
        calls = submit_entities(dispatcher, [Entity("sheep", (0, 0, 0), data=data)], time=time)
        return [each for each in calls if each.kind == "model"][-1].color

    jeb = {"CustomName": "jeb_", "Color": 7}
    assert [wool(25 * step, **jeb) for step in range(17)] == [wool(Color=step % 16) for step in range(17)]
    ends = [list(wool(Color=step).to_bytes(4)) for step in (1, 2)]
    assert list(wool(37.5, **jeb).to_bytes(4)) == pytest.approx(np.mean(ends, axis=0), abs=0.5)


def test_passengers_from_python_sit_where_a_files_do_and_follow_their_vehicle(dispatcher):
    stacked = {"id": "pig", "Passengers": [{"id": "zombie", "IsBaby": 1, "Health": 20}]}
    boat = Entity("oak_boat", (3, 1, 2), (90, 0), {"Passengers": [{"id": "skeleton", "Health": 20}, stacked]})

    def places(*entities, time=0):
        states = dispatcher.extract_entities(World(), entities, OVERHEAD, time)
        return np.array([state.position for state in states])

    riders = places(boat)
    assert riders[:, 0] == pytest.approx([3, 2.8, 3.6, 3.6])
    assert riders == pytest.approx(places(*upgrade_entity(boat, None)))
    assert places(boat) == pytest.approx(riders)
    boat.position = 3, 5, 2
    assert places(boat) == pytest.approx(riders + np.array((0, 4, 0)))
    boat.route = Route(((3, 1, 2), (-9, 1, 2)), speed=0.1)
    assert places(boat, time=50) == pytest.approx(riders - np.array((5, 0, 0)))


def test_a_mob_that_rides_itself_has_64_riders():
    data = {"id": "pig"}
    data["Passengers"] = [data, 5, {"id": 5}]
    assert len(submit_entities(dispatcher_for(), [Entity("pig", (0, 0, 0), data=data)])) == 65


def test_hurt_and_glowing(dispatcher):
    (plain,), (marked,) = submit_mob(dispatcher, "pig"), submit_mob(dispatcher, "pig", HurtTime=4, Glowing=1)
    assert (plain.overlay, plain.outline_color) == (NO_OVERLAY, 0)
    assert (marked.overlay, marked.outline_color) == (pack_overlay(hurt=True), WHITE)


@pytest.mark.parametrize("version", ["1.16.1", "1.21.4", "26.1"])
def test_armour_wears_the_packs_own_skins_and_they_fit(vanilla_pack, version):
    dispatcher = dispatcher_for(vanilla_pack(version))
    (pack,) = dispatcher.resources.bakery.packs.user_packs
    armor = {"chest": "iron_chestplate", "legs": "leather_leggings"}
    for mob, is_baby in product(("zombie", "zombie_villager", "piglin"), (0, 1)):
        for call in submit_mob(dispatcher, mob, equipment=armor, IsBaby=is_baby):
            height, width, _ = pack.find(f"textures/{skin_of(call)}.png").image().shape
            assert call.model.shape.texture_size == (width, height), skin_of(call)


def test_a_baby_has_its_own_shape_only_where_the_pack_has_its_skin(vanilla_pack):
    skins = [
        skin_of(*submit_mob(dispatcher_for(vanilla_pack(each)), "pig", Age=-1)) for each in ("1.21.4", "26.1")
    ]
    assert skins == ["entity/pig/pig", "entity/pig/pig_temperate_baby"]


@pytest.mark.parametrize(
    ("mob", "data", "skins"),
    [
        ("horse", {"Variant": 4 + 2 * 256}, "horse_black horse_markings_whitefield"),
        (
            "horse",
            {"SaddleItem": {"id": "saddle"}, "ArmorItem": {"id": "golden_horse_armor"}},
            "horse_white gold saddle",
        ),
        ("llama", {"Variant": 2, "DecorItem": {"id": "minecraft:lime_carpet"}}, "llama_brown lime"),
        ("pig", {"Saddle": 1}, "pig_temperate saddle"),
        ("cat", {"CatType": 3, "OwnerUUID": ""}, "cat_siamese"),
        ("wolf", {"variant": "minecraft:ashen", "Owner": [1, 2, 3, 4]}, "wolf_ashen wolf_collar"),
        ("panda", {"MainGene": "brown", "HiddenGene": "lazy"}, "panda"),
        ("rabbit", {"RabbitType": 99}, "rabbit_caerbannog"),
        ("tropical_fish", {"Variant": 65536 + 256 * 4 + 1}, "tropical_b tropical_b_pattern_5"),
        ("iron_golem", {"Health": 49}, "iron_golem iron_golem_crackiness_medium"),
        ("shulker", {"Color": 16}, "shulker"),
    ],
)
def test_saved_fields_choose_the_skins(dispatcher, mob, data, skins):
    assert [skin_of(call).rpartition("/")[2] for call in submit_mob(dispatcher, mob, **data)] == skins.split()


@pytest.mark.parametrize(
    "effects", [{"active_effects": [{"id": "minecraft:invisibility"}]}, {"ActiveEffects": [{"Id": 14}]}]
)
def test_an_invisible_mob_shows_only_its_eyes_and_its_gear(dispatcher, effects):
    (eyes,) = submit_mob(dispatcher, "spider", **effects)
    helmet, bow = submit_mob(
        dispatcher, "skeleton", equipment={"head": "iron_helmet", "mainhand": "bow"}, **effects
    )
    assert (eyes.render_type.name, helmet.render_type.name, bow.kind) == (
        "eyes",
        "armor_cutout_no_cull",
        "item",
    )


@pytest.mark.parametrize(
    ("attribute", "scale"),
    [
        ({"attributes": [{"id": "minecraft:scale", "base": 3.0}]}, 3),
        ({"Attributes": [{"Name": "minecraft:generic.scale", "Base": 99.0}]}, 16),
        (
            {
                "attributes": [
                    {"id": "scale", "modifiers": [{"operation": "add_multiplied_total", "amount": -0.5}]}
                ]
            },
            0.5,
        ),
    ],
)
def test_the_scale_attribute(dispatcher, attribute, scale):
    assert bounds(*submit_mob(dispatcher, "pig", **attribute)) == pytest.approx(
        scale * bounds(*submit_mob(dispatcher, "pig")), abs=0.01
    )


@pytest.mark.parametrize("name", ["Dinnerbone", "Grumm", "§cGrumm", {"text": "Grumm", "color": "red"}])
def test_two_names_turn_a_mob_over(dispatcher, name):
    low, high = bounds(*submit_mob(dispatcher, "creeper", CustomName=name, Health=20))
    assert (low[1], high[1]) == pytest.approx((1.8 * 16 - 26, 1.8 * 16), abs=0.05)


def test_a_sleeper_lies_along_its_bed(dispatcher):
    world = World(min_y=0, height=16)
    world.set_block(0, 0, 0, "red_bed[facing=east,part=head]")
    sleeper = Entity("villager", (0.5, 0.6875, 0.5), (33, 0), {"sleeping_pos": [0, 0, 0]})
    low, high = bounds(submit_entities(dispatcher, [sleeper], world)[0]) / 16
    assert -1.2 < low[0] < -1 < 0.8 < high[0] < 1  # From the foot to the pillow.
    assert (low[2] + high[2]) / 2 == pytest.approx(0.5, abs=0.01)


def test_a_riders_legs_point_forward(dispatcher):
    low, high = bounds(*submit_mob(dispatcher, "player", Vehicle="minecraft:horse"))
    assert low[1] > 6
    assert high[2] > 10


def test_an_enderman_holds_its_block_before_it(dispatcher):
    *_, block = submit_mob(dispatcher, "enderman", carriedBlockState={"Name": "minecraft:sand"})
    assert block.state.name == "minecraft:sand"
    assert block.pose.transform_position(0.5, 0.5, 0.5) == pytest.approx((0, 0.875, 0.77), abs=0.01)


@pytest.mark.parametrize(
    ("face", "up"), list(enumerate([(0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1), (1, 0, 0), (-1, 0, 0)]))
)
def test_a_shulker_opens_away_from_the_face_that_it_clings_to(dispatcher, face, up):
    shut, opened = (
        bounds(*submit_mob(dispatcher, "shulker", AttachFace=face, Peek=each)) for each in (0, 100)
    )
    assert shut == pytest.approx(np.array([(-8, 0, -8), (8, 16, 8)]), abs=0.05)
    assert (opened - shut).sum(axis=0) == pytest.approx(16 * np.array(up), abs=0.05)


def test_no_field_of_the_wrong_type_or_size_stops_a_mob(dispatcher):
    """Each field that any mob's file reads is given each kind of nonsense."""
    files = "".join(FILES[f"mobs/{mob}"]().decode() for mob in MOBS)
    paths = re.findall(r"\b(?:has|flag|number|text|id|dye|block|item|item_color|lists)\('([^']+)'", files)
    fields = {each.split(".")[0] for path in paths for each in path.split("|")} | {
        "attributes",
        "active_effects",
    }
    for value in -(2**62), 2**62, 0.5, float("nan"), "../a:b[", [[]], {"Name": "a", "Properties": {"=": ","}}:
        mobs = [Entity(mob, (0, 0, 0), data=dict.fromkeys(fields, value)) for mob in MOBS]
        states = dispatcher.extract_entities(World(), mobs, OVERHEAD, 0)
        assert len(states) == len(MOBS)


def picture_of(renderer, mobs, **options):
    world = World(min_y=0, height=16)
    world.set_block(0, 0, 0, "barrier")
    for mob in mobs:
        world.add_entity(mob)
    return np.asarray(renderer.render(world, **options), int)


@pytest.mark.parametrize("path", ["submit", "buffer-source"])
def test_an_invisible_mob_that_glows_is_its_outline_alone(path):
    options = {"size": (64, 64), "camera": (0, 1.8, 3, 180, 0), "features": path, "time": 6000}
    data = {"active_effects": [{"id": "invisibility"}], "Glowing": 1}
    with game.Renderer("opengl") as renderer:
        empty, ghost = (
            picture_of(renderer, mobs, **options) for mobs in ([], [Entity("creeper", (0, 1, 0), data=data)])
        )
    assert (ghost[32, 32] == empty[32, 32]).all()
    assert (ghost[32, :, :3].min(axis=1) > 245).any()


@pytest.mark.extended
def test_both_paths_draw_every_look_alike(backend):
    looks = [each for each in ADULTS + BABIES if each[0] not in ("giant", "ender_dragon", "ghast")]
    mobs = [Entity(mob, (n % 24 * 3, 1, n // 24 * 3), (30, 0), data) for n, (mob, data) in enumerate(looks)]
    with game.Renderer(backend, no_fallback=True) as renderer:
        first, second = (
            picture_of(renderer, mobs, size=(1024, 640), isometric=True, transparent=True, features=path)
            for path in ("submit", "buffer-source")
        )
        assert not renderer.stats.entities_without_model
        assert not renderer.stats.missing_textures
    assert (np.abs(first - second).max(axis=2) > 8).sum() < 0.005 * (first[..., 3] > 0).sum()
