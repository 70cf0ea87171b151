import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import game
from game import Cube, MobLayer, MobRenderer, ModelPart, Shape
from game.camera import Camera
from game.entities.animation import Rig
from game.entities.collector import pack_light
from game.entities.registry import EntityRenderers
from game.entities.routes import RouteTable
from game.errors import InputError
from game.world.blocks import all_blocks
from game.world.entity import Entity, Route
from game.world.world import World
from tests.support.submissions import dispatcher_for, skin_of, submit_block, submit_entities, submit_mob

BLOB = Shape([ModelPart("body", [Cube((-8, 8, -8), (16, 16, 16), (0, 0))])])
SQUARE = ((0, 0, 0), (4, 0, 0), (4, 0, 4), (0, 0, 4))


@pytest.fixture
def dispatcher():
    return dispatcher_for()


@pytest.fixture
def floor():
    world = World.from_array(np.zeros((8, 1, 8), int), ["stone"])
    world.load()
    return world


def test_decorations_follow_the_body_in_the_games_order(dispatcher, floor):
    spider = Entity("spider", (4, 1, 4), data={"CustomName": '"[1]"', "Fire": 20, "leash": [1, 1, 1]})
    calls = submit_entities(dispatcher, [spider], floor, hitbox=True)
    assert [call.kind for call in calls] == [
        "model",
        "model",
        "name_tag",
        "leash",
        "model",
        "flame",
        "shadow",
        "hitbox",
    ]
    assert calls[2].name_tag.text == '"[1]"'
    assert calls[3].leash.end == pytest.approx((-2.5, 0.575, -2.5))
    assert calls[7].hitboxes.boxes[0][:2] == ((-0.7, 0, -0.7), (0.7, 0.9, 0.7))
    assert calls[7].pose.translation == (4, 1, 4)


@pytest.mark.parametrize(
    ("data", "distance", "shown"),
    [
        ({}, 63, True),
        ({}, 65, False),
        ({"Health": 10}, 5, False),
        ({"Health": 10, "CustomNameVisible": 1}, 5, True),
    ],
)
def test_when_a_name_shows(dispatcher, data, distance, shown):
    pig = Entity("pig", (0, 0, distance), data={"CustomName": "Wilbur", **data})
    assert (submit_entities(dispatcher, [pig], camera=Camera((0, 0, 0)))[-1].kind == "name_tag") is shown


def test_a_leash_follows_a_holder_that_walks(dispatcher):
    holder = Entity("player", (0, 0, 0), data={"UUID": [1, 2, 3, 4]}, route=Route(SQUARE, speed=1))
    held = Entity("pig", (0, 0, -2), data={"leash": {"UUID": [1, 2, 3, 4]}})
    assert submit_entities(dispatcher, [holder, held], time=3)[-1].leash.end == pytest.approx((3, 0.9, 2))
    assert [call.kind for call in submit_entities(dispatcher, [held])] == ["model"]


def test_light_comes_from_the_world_and_fire_is_bright(dispatcher, floor):
    floor.set_block(1, 1, 4, "torch")
    floor.load()
    pigs = [Entity("pig", (4.5, 1, 4.5), data={"Fire": fire}) for fire in (-1, 1)]
    lights = [call.light for call in submit_entities(dispatcher, pigs, floor) if call.kind == "model"]
    assert lights == [pack_light(14 - 3, 15), pack_light(15, 15)]


@pytest.mark.parametrize(
    ("position", "pieces"),
    [
        ((4.5, 1, 4.5), [(-0.5, 0, -0.5, 0.5)]),
        ((4.25, 1.5, 4.5), [(-1.25, -0.5, -0.5, 0.375), (-0.25, -0.5, -0.5, 0.375)]),
        ((0.25, 1, 4.5), [(-0.25, 0, -0.5, 0.5)]),
        ((4.5, 3, 4.5), []),
    ],
)
def test_shadows_lie_on_the_blocks_beneath_and_fade_with_height(dispatcher, floor, position, pieces):
    calls = submit_entities(dispatcher, [Entity("zombie", position)], floor)
    assert [piece[:4] for call in calls[1:] for piece in call.pieces] == pieces


def test_only_what_is_in_view_is_drawn_and_all_without_a_model_are_counted(dispatcher):
    entities = [Entity(name, (0, 0, z)) for name in ("pig", "mod:ghost") for z in (-10, 10)]
    (call,) = submit_entities(dispatcher, entities, camera=Camera((0, 0, 0)))
    assert call.pose.tz == 10
    assert dispatcher.without_model == {"mod:ghost": 2}


def test_changes_to_an_entity_show_in_the_next_frame(dispatcher):
    sheep = Entity("sheep", (0, 0, 0))
    assert len(submit_entities(dispatcher, [sheep])) == 2
    sheep.position, sheep.data["Sheared"] = (5, 0, 0), 1
    (body,) = submit_entities(dispatcher, [sheep])
    assert body.pose.tx == 5


def test_changes_inside_a_field_and_to_the_route_show_too(dispatcher):
    zombie = Entity("zombie", (0, 0, 0), data={"equipment": {}})
    assert len(submit_entities(dispatcher, [zombie])) == 1
    zombie.data["equipment"]["head"] = "iron_helmet"
    assert len(submit_entities(dispatcher, [zombie])) == 2
    zombie.route = Route(SQUARE, speed=1)
    assert submit_entities(dispatcher, [zombie], time=3)[0].pose.tx == pytest.approx(3)


def test_numpy_values_count_as_plain_ones(dispatcher):
    plain, numpy = (
        submit_mob(dispatcher, "sheep", Color=red, leash=post)
        for red, post in ((14, [1, 0, 1]), (np.int64(14), np.array([1, 0, 1])))
    )
    assert (numpy[1].color, numpy[2].leash) == (plain[1].color, plain[2].leash)


def test_a_leash_to_a_post_in_another_world_is_left_out(dispatcher):
    assert [call.kind for call in submit_mob(dispatcher, "pig", leash=[-1400, 70, 300])] == ["model"]


@pytest.mark.parametrize("height", [2.5, 2.96875])
def test_a_frame_under_a_ceiling_takes_the_light_of_its_own_block(dispatcher, floor, height):
    floor.set_block(4, 3, 4, "stone")
    floor.load()
    (frame,) = submit_entities(dispatcher, [Entity("item_frame", (4.5, height, 4.5))], floor)
    assert frame.light == pack_light(0, 14)


def test_routes_are_walked_in_loops_facing_forwards():
    routes = [Route(SQUARE, 0.5), Route(SQUARE, 0.5, start=20), Route(SQUARE, -0.5), Route(((9, 9, 9),))]
    walkers = RouteTable(routes).at(4)
    assert np.allclose(walkers.positions, [(2, 0, 0), (4, 0, 2), (0, 0, 2), (9, 9, 9)])
    assert np.allclose(walkers.yaws[:3], [-90, 0, 0])
    assert walkers.speeds.tolist() == [0.5, 0.5, 0.5, 0]


@pytest.mark.parametrize(("count", "copies"), [(0, 0), (1, 1), (2, 2), (16, 2), (17, 3), (33, 4), (64, 5)])
def test_a_bigger_dropped_stack_shows_more_copies(dispatcher, count, copies):
    assert len(submit_mob(dispatcher, "item", Item={"id": "apple", "count": count})) == copies


def test_a_dropped_chest_is_drawn_as_a_chest(dispatcher):
    assert [skin_of(call) for call in submit_mob(dispatcher, "item", Item="chest")] == ["entity/chest/normal"]


@pytest.mark.parametrize(
    ("facing", "wall"),
    list(
        enumerate([(0.5, 1, 0.5), (0.5, 0, 0.5), (0.5, 0.5, 1), (0.5, 0.5, 0), (1, 0.5, 0.5), (0, 0.5, 0.5)])
    ),
)
def test_an_item_frame_lies_against_the_side_opposite_its_facing(dispatcher, facing, wall):
    frame, item = submit_mob(dispatcher, "item_frame", Facing=facing, Item="stick")
    assert frame.render_type.name == "entity_solid"
    assert frame.pose.transform_position(0.5, 0.5, 1) == pytest.approx(wall)
    assert np.linalg.norm(np.subtract(item.pose.transform_position(0.5, 0.5, 0.5), wall)) == pytest.approx(
        1 / 16
    )


def test_a_falling_block_keeps_its_state(dispatcher):
    (call,) = submit_mob(
        dispatcher, "falling_block", BlockState={"Name": "anvil", "Properties": {"facing": "east"}}
    )
    assert str(call.block.state) == "minecraft:anvil[facing=east]"
    assert call.pose.translation == (-0.5, 0, -0.5)


def test_particles_rise_and_repeat_after_their_lifetime(dispatcher):
    emitter = Entity("pearl:particles", (0, 0, 0), data={"Particle": "smoke", "Count": 50, "Spread": 0})
    now, soon, later = (submit_entities(dispatcher, [emitter], time=time)[0].group for time in (0, 3, 30))
    assert now.positions.shape == (50, 3)
    assert np.median(soon.positions[:, 1] - now.positions[:, 1]) == pytest.approx(0.12, abs=0.01)
    assert np.allclose(later.positions, now.positions, atol=1e-4)


STACK = {
    "id": "leather_helmet",
    "count": 2,
    "components": {"minecraft:dyed_color": 5, "minecraft:enchantments": {}},
}
SOUND_DATA = {
    "zombie": {
        "equipment": {"head": STACK, "mainhand": STACK},
        "CustomName": "Z",
        "leash": [1, 2, 3],
        "Fire": 1,
    },
    "sheep": {"Color": 3, "Age": -1, "leash": {"UUID": [1, 2]}, "UUID": [1, 2]},
    "cow": {"variant": "cold"},
    "bat": {"BatFlags": 1},
    "player": {"profile": {"texture": "mod:skin", "model": "slim"}},
    "villager": {"VillagerData": {"type": "snow"}},
    "item": {"Item": STACK},
    "item_frame": {"Item": STACK, "Facing": 2, "ItemRotation": 1},
    "falling_block": {"BlockState": {"Name": "redstone_wire", "Properties": {"power": "3"}}},
    "pearl:particles": {"Particle": "smoke", "Count": 3, "Spread": 1},
    "armor_stand": {"Pose": {"Head": [1, 2, 3]}, "Invisible": 1, "equipment": {"mainhand": "shield"}},
    "painting": {"variant": {"asset_id": "mod:art", "width": 2, "height": 1}, "facing": 1},
    "minecart": {"DisplayState": {"Name": "chest"}, "DisplayOffset": 3},
    "boat": {"Type": "birch"},
    "wolf": {"variant": "snowy"},
    "oak_sign": {"front_text": {"messages": ["a"], "color": "red"}},
    "red_banner": {"patterns": [{"pattern": "cross", "color": "red"}]},
    "decorated_pot": {"sherds": ["brick"]},
    "spawner": {"SpawnData": {"entity": {"id": "pig", "Age": -1}}},
}
BAD_VALUES = (
    None,
    -1,
    2**63,
    10**400,
    1e300,
    np.arange(3),
    float("nan"),
    "",
    "../x",
    "a:b:c",
    "red_bed",
    "\0" * 999,
    b"x",
    [],
    [[]],
    {"": 1},
)


def damaged(value):
    """Copies of `value` with one part, at any depth, replaced by each bad value."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        for replacement in (*BAD_VALUES, *damaged(value[key])):
            changed = value.copy()
            changed[key] = replacement
            yield changed


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SOUND_DATA)
def test_damaged_data_is_drawn_as_well_as_it_can_be(dispatcher, name):
    submit = submit_block if f"minecraft:{name}" in all_blocks() else submit_mob
    results = [submit(dispatcher, name, **data) for data in damaged(SOUND_DATA[name])]
    assert any(results)
    assert all(np.isfinite(call.pose).all() for calls in results for call in calls if call.pose)


def test_an_entity_at_no_real_place_is_left_out(dispatcher):
    entities = [Entity("pig", (0, 0, 0)) for _ in range(3)]
    entities[0].position, entities[1].position = (np.nan, 0, 0), (0, np.inf, 0)
    entities[2].rotation = np.inf, 0
    assert len(submit_entities(dispatcher, entities)) == 1


def test_a_registry_changes_only_its_own_dispatcher(dispatcher):
    renderers = EntityRenderers()
    renderers.add_entity("pig", renderers.for_entity(Entity("creeper", (0, 0, 0)), dispatcher.resources))
    assert skin_of(submit_mob(dispatcher_for(renderers=renderers), "pig")[0]) == "entity/creeper/creeper"
    assert skin_of(submit_mob(dispatcher, "pig")[0]) == "entity/pig/pig_temperate"
    with pytest.raises(InputError, match=r"mod:skin must be uint8 .* float64 \(4, 4\)"):
        renderers.add_texture("mod:skin", np.zeros((4, 4)))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: EntityRenderers().add_entity("mod:a", BLOB), "mod:a needs a renderer .* not a Shape"),
        (lambda: EntityRenderers().add_block_entity("mod:a", BLOB), "mod:a needs a function"),
        (lambda: MobRenderer(MobLayer(BLOB, "mod:a")), "a list of one MobLayer or more"),
        (lambda: MobRenderer([]), "a list of one MobLayer or more"),
        (lambda: MobLayer(BLOB, "mod:a", "glass"), "'glass': use cutout, translucent"),
        (lambda: MobLayer(BLOB, "mod:a", color=0xFF0000), "0xff0000: use 0xAARRGGBB"),
        (lambda: Rig({"body": 0}, np.zeros((1, 9, 1)))["bdy"], "'bdy', but its shape has body"),
    ],
)
def test_mistakes_in_a_renderer_are_named(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake()


def test_what_is_added_between_two_pictures_shows_in_the_second(floor):
    def red_pixels(renderer):
        red, green, _ = np.asarray(renderer.render(floor, size=(64, 64)), int).T
        return (red > green + 100).sum()

    renderers = EntityRenderers()
    floor.add_entity(Entity("mod:blob", (4, 1, 4)))
    with game.Renderer(renderers=renderers) as renderer:
        assert red_pixels(renderer) == 0
        renderers.add_texture("mod:blob", Image.new("RGBA", (64, 32), "red"))
        renderers.add_entity("mod:blob", MobRenderer([MobLayer(BLOB, "mod:blob")]))
        assert red_pixels(renderer) > 5


def test_the_example_draws_its_own_mob_and_block_entity(tmp_path):
    example = Path(__file__).parents[3] / "examples/custom_mob.py"
    subprocess.run([sys.executable, example, tmp_path / "crabs.png"], check=True, timeout=300)
    red, green, blue = np.asarray(Image.open(tmp_path / "crabs.png").convert("RGB"), float).transpose(2, 0, 1)
    assert ((red > 2 * green) & (red > 3 * blue)).sum() > 1000
    assert ((green > 2 * red) & (green > blue)).sum() > 100
