import numpy as np
import pytest

from game.entities.collector import FULL_BRIGHT, pack_light
from game.rendertypes import sheets
from game.world.blocks import all_blocks
from game.world.entity import BlockEntity
from game.world.facts import facts_of
from game.world.world import World
from tests.support.submissions import (
    bounds,
    dispatcher_for,
    skin_of,
    submit_block,
    submit_block_entity,
)


@pytest.fixture(scope="module")
def dispatcher():
    return dispatcher_for()


@pytest.mark.parametrize(
    ("block", "low", "high"),
    [
        ("chest[facing=south]", (1, 0, 1), (15, 14, 16)),
        ("ender_chest[facing=west]", (0, 0, 1), (15, 14, 15)),
        ("chest[facing=north,type=left]", (1, 0, 0), (16, 14, 15)),
        ("chest[facing=north,type=right]", (0, 0, 0), (15, 14, 15)),
        ("red_bed[part=head,facing=east]", (0, 0, 0), (16, 9, 16)),
        ("shulker_box[facing=west]", (0, 0, 0), (16, 16, 16)),
        ("skeleton_skull", (4, 0, 4), (12, 8, 12)),
        ("creeper_wall_head[facing=north]", (4, 4, 8), (12, 12, 16)),
        ("bell", (4, 4, 4), (12, 13, 12)),
        ("conduit", (5, 5, 5), (11, 11, 11)),
        ("decorated_pot", (1, 0, 1), (15, 19.9, 15)),
        ("oak_wall_sign[facing=south]", (0, 13 / 3, 1 / 3), (16, 37 / 3, 5 / 3)),
        ("oak_wall_hanging_sign[facing=east]", (6, 0, 0), (10, 16, 16)),
        ("copper_golem_statue[facing=south]", (1, 0, 3), (15, 24, 14)),
    ],
)
def test_each_fills_the_space_that_it_does_in_the_game(dispatcher, block, low, high):
    assert bounds(*submit_block(dispatcher, block)) == pytest.approx(np.array([low, high]), abs=0.02)


@pytest.mark.parametrize(
    ("block", "render_type", "skin"),
    [
        ("trapped_chest[type=left]", sheets.CHEST, "chest/trapped_left"),
        ("waxed_exposed_copper_chest", sheets.CHEST, "chest/copper_exposed"),
        ("light_blue_bed", sheets.BED, "bed/light_blue"),
        ("light_gray_shulker_box", sheets.SHULKER_BOX, "shulker/shulker_light_gray"),
        ("dark_oak_wall_hanging_sign", sheets.SIGN, "signs/hanging/dark_oak"),
        ("bell", sheets.SOLID_BLOCK, "bell/bell_body"),
    ],
)
def test_sheets_and_skins(dispatcher, block, render_type, skin):
    (call,) = submit_block(dispatcher, block)
    assert (call.render_type, skin_of(call)) == (render_type, f"entity/{skin}")


@pytest.mark.parametrize("version", [None, "26.1"])
def test_every_block_without_a_model_is_drawn_from_its_state_alone(vanilla_pack, version):
    dispatcher = dispatcher_for(*[vanilla_pack(version)] if version else [])
    bakery = dispatcher.resources.bakery
    for block in all_blocks().values():
        if facts_of(block.default_state).block_entity and not bakery.bake(block.default_state).parts:
            calls = submit_block(dispatcher, block.name)
            assert calls or block.name == "minecraft:moving_piston", block.name
            for call in (call for call in calls if call.model):
                assert bakery.packs.packs[0].has(f"textures/{skin_of(call)}.png"), block.name


def test_both_halves_of_a_double_chest_take_the_brighter_light(dispatcher):
    world = World(min_y=0, height=16)
    for x, block in enumerate(["chest[facing=north,type=left]", "chest[facing=north,type=right]", "torch"]):
        world.set_block(x, 0, 0, block)
    lights = [submit_block_entity(dispatcher, world, (x, 0, 0))[0].light for x in (0, 1)]
    assert lights == [pack_light(13, 15)] * 2


def test_banner_patterns_lie_on_the_cloth_in_order(dispatcher):
    patterns = [
        {"pattern": "minecraft:cross", "color": "red"},
        {"pattern": "mod:unknown"},
        {"pattern": "border"},
    ]
    _, cloth, *layers = submit_block(dispatcher, "blue_banner", patterns=patterns)
    assert [(skin_of(call), call.color) for call in layers] == [
        ("entity/banner/base", 0xFF3C44AA),
        ("entity/banner/cross", 0xFFB02E26),
        ("entity/banner/border", 0xFFF9FFFE),
    ]
    assert cloth.order < layers[0].order < layers[1].order < layers[2].order
    assert all(
        (call.model, call.state, call.pose) == (cloth.model, cloth.state, cloth.pose) for call in layers
    )


def test_sign_text_is_centred_on_its_own_side_and_cut_to_fit(dispatcher):
    width = dispatcher.resources.font.width
    front = {"messages": ["", '{"text":1}', "", "m" * 99]}
    back = {"messages": ["back"], "color": "red", "has_glowing_text": 1}
    _, second, fourth, behind = submit_block(
        dispatcher, "oak_sign[rotation=0]", front_text=front, back_text=back
    )
    assert second.text[:4] == ('{"text":1}', -width('{"text":1}') / 2, -10, 0xFF000000)
    assert fourth.text.text == "m" * int(90 // width("m"))
    assert second.pose.tz > 0.5 + 1 / 24
    assert behind.pose.tz < 0.5 - 1 / 24
    assert (behind.text.color, behind.text.outline, behind.text.light) == (
        0xFFFF0000,
        0xFF660000,
        FULL_BRIGHT,
    )


def test_new_data_or_a_new_state_shows_in_the_next_frame(dispatcher):
    world = World(min_y=0, height=16)
    world.set_block(0, 0, 0, "oak_sign")
    assert len(submit_block_entity(dispatcher, world)) == 1
    world.get_block_entity(0, 0, 0).data["front_text"] = {"messages": ["new"]}
    assert submit_block_entity(dispatcher, world)[1].text.text == "new"
    world.set_block(0, 0, 0, "birch_sign")
    assert skin_of(submit_block_entity(dispatcher, world)[0]) == "entity/signs/birch"


def test_a_spawners_mob_turns_inside_its_cage(dispatcher):
    spawn = {"entity": {"id": "minecraft:skeleton"}}
    (early, bow), (late, _) = (submit_block(dispatcher, "spawner", time, SpawnData=spawn) for time in (0, 9))
    assert bow.kind == "item"
    assert ((bounds(early) > 0) & (bounds(early) < 16)).all()
    assert bounds(late)[:, 2] == pytest.approx(16 - bounds(early)[::-1, 2])
    assert not submit_block(dispatcher, "spawner", SpawnData={"entity": {"id": "mod:ghost"}})
    assert not submit_block(dispatcher, "spawner")


def test_a_chests_data_left_on_another_block_is_not_drawn(dispatcher):
    world = World(min_y=0, height=16)
    world.set_block(0, 0, 0, "oak_slab[type=top]")
    world.add_block_entity(BlockEntity("chest", (0, 0, 0)))
    assert not submit_block_entity(dispatcher, world)


def test_a_lectern_shows_its_book_only_if_it_has_one(dispatcher):
    assert [len(submit_block(dispatcher, f"lectern[has_book={has}]")) for has in ("false", "true")] == [0, 1]


class Written(dict):
    def add_vertices(self, **attributes):
        self.update(attributes)


def beam_cores(dispatcher, world):
    cores = []
    for call in submit_block_entity(dispatcher, world, (1, 1, 1))[::2]:
        call.write(call.pose, written := Written())
        cores.append(
            (written["Position"][..., 1].min(), [round(255 * each) for each in written["Color"][:3]])
        )
    return cores


def test_a_beam_needs_a_base_and_open_sky_and_mixes_the_glass_it_passes(dispatcher):
    world = World.from_array(np.zeros((3, 1, 3), int), ["iron_block"])
    for y, block in ((1, "beacon"), (3, "red_stained_glass"), (6, "blue_stained_glass_pane"), (8, "glass")):
        world.set_block(1, y, 1, block)
    world.load()
    assert beam_cores(dispatcher, world) == [(1, [255] * 3), (3, [0xB0, 0x2E, 0x26]), (6, [118, 57, 104])]
    for position, block in (((1, 9, 1), "stone"), ((0, 0, 0), "dirt")):
        before = world.get_block(*position)
        world.set_block(*position, block)
        assert not beam_cores(dispatcher, world)
        world.set_block(*position, before)
