"""Every type of entity, and those that do not live held to minecraft-data's sizes and the game's skins."""

from collections import defaultdict

import numpy as np
import pytest

import game
from game.entities.decorations import extract_entity
from game.world.entity import Entity
from tests.game.entities.test_mob_facts import SIZES, STRAY_TEXELS, VERSIONS, texels_of
from tests.support.submissions import OBJECTS, dispatcher_for, skin_of, submit_entities, submit_mob

_LIFELESS = """
    acacia_boat=1.375x0.5625 acacia_chest_boat=1.375x0.5625 area_effect_cloud=6x0.5 armor_stand=0.5x1.975
    arrow=0.5x0.5 bamboo_chest_raft=1.375x0.5625 bamboo_raft=1.375x0.5625 birch_boat=1.375x0.5625
    birch_chest_boat=1.375x0.5625 block_display=0x0 breeze_wind_charge=0.3125x0.3125 cherry_boat=1.375x0.5625
    cherry_chest_boat=1.375x0.5625 chest_minecart=0.98x0.7 command_block_minecart=0.98x0.7
    dark_oak_boat=1.375x0.5625 dark_oak_chest_boat=1.375x0.5625 dragon_fireball=1x1 egg=0.25x0.25
    ender_pearl=0.25x0.25 end_crystal=2x2 evoker_fangs=0.5x0.8 experience_bottle=0.25x0.25
    experience_orb=0.5x0.5 eye_of_ender=0.25x0.25 falling_block=0.98x0.98 fireball=1x1
    firework_rocket=0.25x0.25 furnace_minecart=0.98x0.7 glow_item_frame=0.5x0.5 hopper_minecart=0.98x0.7
    interaction=0x0 item=0.25x0.25 item_display=0x0 item_frame=0.5x0.5 jungle_boat=1.375x0.5625
    jungle_chest_boat=1.375x0.5625 leash_knot=0.375x0.5 lightning_bolt=0x0 llama_spit=0.25x0.25
    mangrove_boat=1.375x0.5625 mangrove_chest_boat=1.375x0.5625 marker=0x0 minecart=0.98x0.7
    oak_boat=1.375x0.5625 oak_chest_boat=1.375x0.5625 ominous_item_spawner=0.25x0.25 painting=0.5x0.5
    pale_oak_boat=1.375x0.5625 pale_oak_chest_boat=1.375x0.5625 splash_potion=0.25x0.25
    lingering_potion=0.25x0.25 shulker_bullet=0.3125x0.3125 small_fireball=0.3125x0.3125 snowball=0.25x0.25
    spawner_minecart=0.98x0.7 spectral_arrow=0.5x0.5 spruce_boat=1.375x0.5625 spruce_chest_boat=1.375x0.5625
    text_display=0x0 tnt=0.98x0.98 tnt_minecart=0.98x0.7 trident=0.5x0.5 wind_charge=0.3125x0.3125
    wither_skull=0.3125x0.3125 fishing_bobber=0.25x0.25
"""
LIFELESS = {
    name: tuple(map(float, size.split("x"))) for name, size in (each.split("=") for each in _LIFELESS.split())
}
"""The other entities of 26.1, from minecraft-data (PrismarineJS, MIT)."""

INVISIBLE = {"interaction", "marker"}
SIZED_BY_THEIR_DATA = {"glow_item_frame", "interaction", "item_frame", "painting"}
CONTENTS = {
    "block_display": {"block_state": {"Name": "stone"}},
    "item": {"Item": "apple"},
    "item_display": {"item": "apple"},
    "ominous_item_spawner": {"item": "apple"},
    "text_display": {"text": "Hello"},
}
SPARE_PAINT = {
    "arrow": "has the back of each sheet, from 1.21.2 on",
    "wind_charge": "tiles, and slides over the boxes",
    "trident": "has a drawing of the whole trident beside the boxes",
    "wither": "is the wither's, with the skull in one corner",
    "lead_knot": "has a loose end that no box wears",
}


def test_each_of_the_157_types_is_drawn_or_invisible_and_earns_no_warning(caplog):
    dispatcher, kinds = dispatcher_for(), [*SIZES, *LIFELESS]
    assert len(set(kinds)) == 157
    unseen = {kind for kind in kinds if not submit_mob(dispatcher, kind, **CONTENTS.get(kind, {}))}
    assert unseen == INVISIBLE
    submit_entities(dispatcher, [Entity(kind, (0, 0, 0)) for kind in kinds])
    assert (dispatcher.without_model, caplog.messages) == ({}, [])


def test_what_does_not_live_has_the_games_hitbox():
    resources = dispatcher_for().resources
    for kind in LIFELESS.keys() - SIZED_BY_THEIR_DATA:
        state = extract_entity(Entity(kind, (0, 0, 0)), resources)
        assert (state.width, state.height) == pytest.approx(LIFELESS[kind]), kind


@pytest.mark.parametrize("version", VERSIONS)
def test_the_boxes_wear_the_paint_of_the_games_skins_and_each_has_some(vanilla_pack, version):
    dispatcher, worn = dispatcher_for(vanilla_pack(version)), defaultdict(set)
    calls = [call for kind in (*OBJECTS, "end_crystal") for call in submit_mob(dispatcher, kind)]
    calls += submit_mob(dispatcher, "armor_stand", equipment={"chest": "elytra"})[1:]
    for call in calls:
        worn[skin_of(call)].add(call.model.shape)
    (pack,) = dispatcher.resources.bakery.packs.user_packs
    files = {skin: pack.find(f"textures/{skin}.png") for skin in worn}
    absent = [skin for skin, file in files.items() if not file]
    assert absent == ["entity/projectiles/wind_charge"] * (version == "1.16.1")
    for skin in worn.keys() - absent:
        alpha = files[skin].image()[..., 3] > 0
        cubes = [(cube, shape) for shape in worn[skin] for part in shape.walk() for cube in part.cubes]
        masks = [texels_of([cube], shape, alpha) for cube, shape in cubes]
        assert all(alpha[mask].any() for mask in masks), skin
        spare = (alpha & ~np.any(masks, axis=0)).sum() / alpha.sum()
        assert spare <= STRAY_TEXELS or any(name in skin for name in SPARE_PAINT), skin


@pytest.mark.extended
def test_no_sample_leaves_an_entity_out(shared):
    dispatcher, count = dispatcher_for(), 0
    for path in [*shared.glob("samples/structures/*"), *shared.glob("samples/worlds/*")]:
        world = game.open_source(path)
        world.load()
        submit_entities(dispatcher, world.entities(), world)
        assert dispatcher.without_model == {}, path.name
        count += len(world.entities())
    assert count > 500
