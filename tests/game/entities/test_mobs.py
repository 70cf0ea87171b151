import numpy as np
import pytest

from game.entities.collector import NO_OVERLAY, WHITE, pack_overlay
from game.rendertypes import render_types, sheets
from game.world.entity import Entity, Route
from tests.support.submissions import (
    MOBS,
    bounds,
    dispatcher_for,
    positions,
    skin_of,
    submit_entities,
    submit_mob,
    write_model,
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


def test_hurt_and_glowing(dispatcher):
    (plain,), (marked,) = submit_mob(dispatcher, "pig"), submit_mob(dispatcher, "pig", HurtTime=4, Glowing=1)
    assert (plain.overlay, plain.outline_color) == (NO_OVERLAY, 0)
    assert (marked.overlay, marked.outline_color) == (pack_overlay(hurt=True), WHITE)


@pytest.mark.parametrize("version", ["1.16.1", "1.21.4", "26.1"])
def test_every_mob_wears_the_packs_own_skins_and_they_fit(vanilla_pack, version):
    dispatcher = dispatcher_for(vanilla_pack(version))
    (pack,) = dispatcher.resources.bakery.packs.user_packs
    armor = {"chest": "iron_chestplate", "legs": "leather_leggings"}
    for mob in set(MOBS) - ({"glow_squid"} if version == "1.16.1" else set()):
        for variant in "temperate", "cold", "warm":
            calls = submit_mob(dispatcher, mob, equipment=armor, powered=1, variant=variant)
            for call in calls:
                height, width, _ = pack.find(f"textures/{skin_of(call)}.png").image().shape
                assert call.model.shape.texture_size == (width, height), skin_of(call)


@pytest.mark.parametrize("version", ["1.16.1", "26.1"])
@pytest.mark.parametrize("mob", ["pig", "cow", "sheep", "creeper", "spider"])
def test_each_face_of_a_solid_mob_lies_wholly_on_paint(vanilla_pack, version, mob):
    dispatcher = dispatcher_for(vanilla_pack(version))
    body = submit_mob(dispatcher, mob)[0]
    alpha = dispatcher.resources.bakery.packs.image(f"textures/{skin_of(body)}.png")[..., 3]
    texels = write_model(body.model, [body.state], [body.pose])["UV0"].reshape(-1, 4, 2) * alpha.shape[::-1]
    areas = np.hstack([texels.min(axis=1), texels.max(axis=1)]).astype(int)
    painted = [(alpha[top:bottom, left:right] > 0).mean() for left, top, right, bottom in areas]
    assert painted.count(1) >= len(painted) - 2  # The hidden backs of a snout and an udder are blank.
