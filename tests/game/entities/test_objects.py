import numpy as np
import pytest

from game.assets.shapes.paintings import PAINTING_SIZES
from game.entities.catalogue import ENTITY_RENDERERS
from game.entities.items import ItemStack, ItemStackRenderState
from game.rendertypes import render_types, sheets
from game.world.entity import Entity
from game.world.world import World
from pearl.toolkit import PoseStack
from tests.support.submissions import Recorder, bounds, dispatcher_for, skin_of, submit_entities, submit_mob


@pytest.fixture(scope="module")
def dispatcher():
    return dispatcher_for()


@pytest.mark.parametrize("version", [None, "26.1"])
def test_every_entity_has_a_skin_of_the_size_that_its_shape_expects(vanilla_pack, version):
    dispatcher = dispatcher_for(*[vanilla_pack(version)] if version else [])
    calls = [call for id in ENTITY_RENDERERS for call in submit_mob(dispatcher, id)]
    calls += [submit_mob(dispatcher, "painting", variant=name)[0] for name in PAINTING_SIZES]
    calls += submit_mob(dispatcher, "item", Item="shield")
    for call in calls:
        if call.model and call.render_type.setup.texture and skin_of(call) != "painting/back":
            height, width, _ = dispatcher.resources.bakery.packs.image(f"textures/{skin_of(call)}.png").shape
            texels = {"end_crystal": 2, "fishing_hook": 0.5}.get(skin_of(call).rpartition("/")[2], 1)
            assert call.model.shape.texture_size == (width / texels, height / texels), skin_of(call)


@pytest.mark.parametrize(
    ("position", "data", "low", "high"),
    [
        ((0, 0, 0), {"variant": "minecraft:kebab", "facing": 0}, (0, 0, 0), (16, 16, 1)),
        ((0, 0, 0), {"variant": "pool", "facing": 2}, (-16, 0, 15), (16, 16, 16)),
        ((0, 0, 0), {"Motive": "SkullAndRoses", "Facing": 3}, (0, 0, -16), (1, 32, 16)),
        ((0, 0, 0), {"Motive": "Aztec2", "Dir": 2}, (0, 0, 0), (16, 16, 1)),
        ((1, 0.5, 1 / 32), {"variant": "sea", "facing": 0}, (0, 0, 0), (32, 16, 1)),
    ],
)
def test_a_painting_covers_whole_blocks_of_the_wall_behind_it(dispatcher, position, data, low, high):
    calls = submit_entities(dispatcher, [Entity("painting", position, data=data)])
    assert bounds(*calls) == pytest.approx(np.array([low, high]), abs=0.01)


def test_an_armor_stand_holds_its_pose_and_shows_the_parts_that_it_is_told_to(dispatcher):
    assert bounds(*submit_mob(dispatcher, "armor_stand")) == pytest.approx(
        np.array([(-6, 0, -6), (6, 30, 6)]), abs=0.05
    )
    pointing = submit_mob(
        dispatcher, "armor_stand", ShowArms=1, NoBasePlate=1, Pose={"RightArm": [-90, 0, 0]}
    )
    (_, lowest, _), (_, _, farthest) = bounds(*pointing)
    assert (lowest, farthest) == pytest.approx((1, 10), abs=0.1)


def test_an_invisible_armor_stand_shows_only_its_gear(dispatcher):
    gear = {"head": "iron_helmet", "mainhand": "stick"}
    wood, helmet, stick = submit_mob(dispatcher, "armor_stand", Invisible=1, equipment=gear)
    assert (wood.model.vertex_count, helmet.model.vertex_count, stick.kind) == (0, 48, "item")


def test_stands_in_one_pose_share_a_model(dispatcher):
    first, second = (submit_mob(dispatcher, "armor_stand", Pose={"Head": [9, 0, 0]})[0] for _ in range(2))
    assert first.model is second.model


@pytest.mark.parametrize(("rail", "size"), [("north_south", (16, 10, 20)), ("east_west", (20, 10, 16))])
def test_a_minecart_lies_along_its_rail_whatever_its_yaw(dispatcher, rail, size):
    world = World()
    world.set_block(0, 0, 0, f"powered_rail[shape={rail}]")
    chest, cart = submit_entities(dispatcher, [Entity("chest_minecart", (0.5, 0.0625, 0.5), (33, 0))], world)
    assert np.ptp(bounds(cart), axis=0) == pytest.approx(size, abs=0.01)
    assert skin_of(chest) == "entity/chest/normal"


def test_a_boat_points_along_its_yaw_and_keeps_the_water_out(dispatcher):
    hull, mask = submit_mob(dispatcher, "boat", Type="birch")
    assert (skin_of(hull), mask.render_type) == ("entity/boat/birch", render_types.WATER_MASK)
    assert np.ptp(bounds(mask), axis=0) == pytest.approx((16, 3, 28), abs=0.01)
    assert [skin_of(call) for call in submit_mob(dispatcher, "bamboo_chest_raft")] == [
        "entity/chest_boat/bamboo"
    ]


def test_a_falling_block_takes_its_biomes_tint(dispatcher):
    world = World.from_array(np.zeros((1, 1, 1), int), ["stone"])
    world.set_biome("swamp")
    world.load()
    leaves = Entity("falling_block", (0.5, 5, 0.5), data={"BlockState": "oak_leaves"})
    assert submit_entities(dispatcher, [leaves], world)[0].block.tint == 0x6A7039


@pytest.mark.parametrize(
    ("item", "sheet"),
    [
        ("iron_pickaxe", sheets.TRANSLUCENT_CULL_BLOCK),
        ("stone", sheets.CUTOUT_BLOCK),
        ("torch", sheets.CUTOUT_BLOCK),
        ("red_stained_glass", sheets.TRANSLUCENT_ITEM),
    ],
)
def test_items_take_the_sheets_that_they_do_in_1_16(dispatcher, item, sheet):
    assert submit_mob(dispatcher, "item", Item=item)[0].render_type == sheet


@pytest.mark.parametrize(("item", "pieces"), [("red_bed", 2), ("blue_banner", 3), ("shield", 1)])
def test_large_items_are_whole_and_fit_their_icons(dispatcher, item, pieces):
    recorder = Recorder()
    icon = ItemStackRenderState.resolve(ItemStack(f"minecraft:{item}"), "gui", dispatcher.resources)
    icon.submit(PoseStack(), recorder, light=0)
    assert len(recorder.calls) == pieces
    assert 6 < np.abs(bounds(*recorder.calls)[:, :2]).max() <= 8


@pytest.mark.parametrize("item", ["crossbow", "clock", "compass", "enchanted_golden_apple"])
def test_items_whose_sprite_has_another_name_are_found(vanilla_pack, item):
    assert dispatcher_for(vanilla_pack("1.21.4")).resources.items.stand_in(f"minecraft:{item}").model.flat


def test_a_glowing_chest_item_has_an_outline(dispatcher):
    assert submit_mob(dispatcher, "item", Item="chest", Glowing=1)[0].outline_color == 0xFFFFFFFF
