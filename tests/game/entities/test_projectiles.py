"""Things that fly, float or strike."""

import numpy as np
import pytest

from game.camera import Camera
from game.world.entity import Entity
from game.world.formats.entity_tags import read_entity
from game.world.formats.entity_upgrade import upgrade_entity
from tests.support.submissions import (
    bounds,
    custom_positions,
    dispatcher_for,
    positions,
    skin_of,
    submit_entities,
    submit_mob,
)


@pytest.fixture(scope="module")
def dispatcher():
    return dispatcher_for()


@pytest.mark.parametrize(("kind", "length"), [("arrow", 12 * 0.9), ("trident", 27)])
@pytest.mark.parametrize(
    ("rotation", "flight"), [((0, 0), (0, 0, 1)), ((90, 0), (1, 0, 0)), ((30, -90), (0, -1, 0))]
)
def test_the_shaft_trails_behind_the_way_that_it_flew(dispatcher, kind, length, rotation, flight):
    along = positions(*submit_entities(dispatcher, [Entity(kind, (0, 0, 0), rotation)])) @ flight * 16
    assert along.min() == pytest.approx(-length, abs=0.05)
    assert 3 < along.max() < 4.1


def test_data_chooses_the_skin(dispatcher):
    skins = [
        skin_of(submit_mob(dispatcher, kind, **data)[0]).rpartition("/")[2]
        for kind, data in [
            ("arrow", {"item": {"id": "minecraft:tipped_arrow"}}),
            ("arrow", {"item": {"id": "minecraft:arrow"}}),
            ("wither_skull", {"dangerous": 1}),
        ]
    ]
    assert skins == ["arrow_tipped", "arrow", "wither_invulnerable"]


@pytest.mark.parametrize("kind", ["experience_orb", "fishing_bobber", "dragon_fireball"])
def test_a_sprite_faces_the_camera(dispatcher, kind):
    camera = Camera((0, 0, 0), yaw=40, pitch=25, ortho_height=10, near=-10)
    a, b, c, _ = positions(*submit_entities(dispatcher, [Entity(kind, (0, 0, 0))], camera=camera))
    normal = np.cross(b - a, c - b)
    assert normal / np.linalg.norm(normal) == pytest.approx(-camera.forward, abs=1e-5)


def test_an_orb_takes_the_icon_of_its_value(dispatcher):
    orbs = (submit_mob(dispatcher, "experience_orb", Value=value)[0] for value in (2, 3, 37, 30000))
    assert [orb.model.shape.parts[0].cubes[0].uv for orb in orbs] == [(0, 0), (16, 0), (0, 16), (32, 32)]


def test_a_crystal_has_its_slab_under_it_and_a_beam_to_its_target(dispatcher):
    assert bounds(submit_mob(dispatcher, "end_crystal")[0])[0, 1] == pytest.approx(-16)
    body, beam = submit_mob(dispatcher, "end_crystal", ShowBottom=0, beam_target=[10, 4, -7])
    assert bounds(body)[0, 1] > -8
    quads = custom_positions(beam).reshape(-1, 4, 3)
    assert quads[:, [1, 2]].mean(axis=(0, 1)) == pytest.approx((0, 1, 0), abs=1e-4)
    assert quads[:, [0, 3]].mean(axis=(0, 1)) == pytest.approx((10.5, 4.5, -6.5), abs=1e-4)
    assert len(submit_mob(dispatcher, "end_crystal", beam_target=[10_000, 4, -7])) == 1


def test_lightning_comes_from_the_sky_to_its_position(dispatcher):
    points = custom_positions(*submit_mob(dispatcher, "lightning_bolt"))
    assert (points[:, 1].min(), points[:, 1].max()) == (0, 128)
    assert abs(points[points[:, 1] == 0]).max() < 1


def test_a_cloud_fills_its_radius_in_its_potions_colour(dispatcher):
    (call,) = submit_mob(
        dispatcher, "area_effect_cloud", Radius=2, potion_contents={"custom_color": 0x123456}
    )
    assert 1.8 < np.hypot(*call.group.positions[:, ::2].T).max() <= 2
    assert set(call.group.colors) == {0xFF123456}


@pytest.mark.parametrize("kind", ["marker", "interaction", "area_effect_cloud"])
def test_a_name_that_commands_find_a_marker_by_does_not_show(dispatcher, kind):
    calls = submit_mob(dispatcher, kind, CustomName="spawn", Radius=0)
    assert [call for call in calls if call.kind != "particle_group" or len(call.group.positions)] == []


def test_old_ids_are_drawn(dispatcher):
    ids = (
        "ThrownEgg ThrownEnderpearl ThrownExpBottle ThrownPotion FireworksRocketEntity EyeOfEnderSignal XPOrb"
    )
    ids += " LeashKnot WitherSkull xp_bottle fireworks_rocket evocation_fangs commandblock_minecart potion"
    old = (read_entity({"id": each, "Pos": [0, 0, 0]}) for each in ids.split())
    submit_entities(dispatcher, [entity for each in old for entity in upgrade_entity(each, None)])
    assert dispatcher.without_model == {}
