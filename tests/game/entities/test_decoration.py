"""What blocks hold, what armour and shields bear, and data packs' kinds of each."""

import numpy as np
import pytest

from game.assets.audit import read_every_file
from game.assets.dyes import DYE_COLORS
from game.builtin.pack.files import open_packs
from game.rendertypes import sheets
from game.world.world import World
from tests.support.packs import flat, folder_pack
from tests.support.submissions import (
    bounds,
    dispatcher_for,
    skin_of,
    submit_block,
    submit_block_entity,
    submit_mob,
)

RED = flat((255, 0, 0, 255), 64, 32)


@pytest.fixture(scope="module")
def dispatcher():
    return dispatcher_for()


def stack(name, **components):
    return {"id": name, "components": {f"minecraft:{key}": value for key, value in components.items()}}


def worn(dispatcher, **equipment):
    return submit_mob(dispatcher, "armor_stand", equipment=equipment)[1:]


def corners(call):
    return call.pose.transform_positions(call.quads["position"]).reshape(-1, 3)


def middle(call):
    return (corners(call).min(axis=0) + corners(call).max(axis=0)) / 2


def test_a_framed_banner_shows_its_cloth_and_a_pot_its_front(dispatcher):
    def framed(item):
        calls = submit_mob(dispatcher, "item_frame", Item=item, Facing=3)
        return [each for each in calls if each.kind.startswith("model")]

    pole, cloth, _ = framed("red_banner")
    assert bounds(cloth)[0, 2] == pytest.approx(bounds(pole)[1, 2], abs=0.01)
    pot = framed(stack("decorated_pot", pot_decorations=[*["brick"] * 3, "skull_pottery_sherd"]))
    nearest = max(pot, key=lambda side: bounds(side)[0, 2])
    assert skin_of(nearest) == "entity/decorated_pot/skull_pottery_pattern"


def test_a_shelf_shows_its_slots_from_left_to_right(dispatcher):
    items = [{"id": "stone", "Slot": 2}, {"id": "dirt", "Slot": 0}, {"id": "apple", "Slot": 7}]
    right, left = submit_block(dispatcher, "oak_shelf[facing=south]", Items=items)
    assert middle(left) == pytest.approx((3 / 16, 0.5, 0.25), abs=1e-5)
    assert middle(right) == pytest.approx((13 / 16, 0.5, 0.25), abs=1e-5)
    (low, _) = submit_block(dispatcher, "oak_shelf[facing=east]", Items=items, align_items_to_bottom=1)
    assert corners(low)[:, 1].min() == pytest.approx(0.25)
    assert middle(low)[[0, 2]] == pytest.approx((0.25, 3 / 16), abs=1e-5)
    assert submit_block(dispatcher, "oak_shelf") == []


def test_food_lies_flat_on_a_campfires_corners(dispatcher):
    calls = submit_block(
        dispatcher, "soul_campfire", Items=[{"id": "beef", "Slot": slot} for slot in range(4)]
    )
    places = {
        tuple(round(16 * axis) for axis in call.pose.transform_position(0.5, 0.5, 0.5)) for call in calls
    }
    assert places == {(x, 7, z) for x in (3, 13) for z in (3, 13)}
    assert all(np.ptp(corners(call)[:, 1]) < 1 / 32 for call in calls)


def test_a_vaults_reward_turns_inside_it(dispatcher):
    data = {"shared_data": {"display_item": {"id": "diamond"}}}
    (first,), (later,) = (submit_block(dispatcher, "vault", time=time, **data) for time in (0, 9))
    assert 0 < corners(first).min() < corners(first).max() < 1
    assert np.ptp(corners(first)[:, 0]) == pytest.approx(np.ptp(corners(later)[:, 2]))


def test_a_find_comes_out_as_the_sand_is_brushed(dispatcher):
    assert submit_block(dispatcher, "suspicious_sand[dusted=0]", item="stone") == []
    heights = [
        middle(*submit_block(dispatcher, f"suspicious_gravel[dusted={n}]", item="stone"))[1] for n in (1, 3)
    ]
    assert 0.75 < heights[0] < heights[1] < 1
    (east,) = submit_block(dispatcher, "suspicious_sand[dusted=3]", item="stone", hit_direction=5)
    assert middle(east) == pytest.approx((heights[1], 0.5, 0.5))


def test_a_pushed_block_is_on_its_way(dispatcher):
    def pushed(name, **data):
        state = {"Name": name, "Properties": {"facing": "east"} if "piston" in name else {}}
        calls = submit_block(dispatcher, "moving_piston", blockState=state, facing=5, progress=0.25, **data)
        return [(str(call.block.state).removeprefix("minecraft:"), call.pose.translation) for call in calls]

    assert pushed("stone", extending=1) == [("stone", (-0.75, 0, 0))]
    assert pushed("stone", extending=0) == [("stone", (0.75, 0, 0))]
    assert pushed("sticky_piston", source=1) == [
        ("piston_head[facing=east,short=false,type=sticky]", (0.75, 0, 0)),
        ("sticky_piston[extended=true,facing=east]", (0, 0, 0)),
    ]
    assert submit_block(dispatcher, "moving_piston") == []


def test_a_shield_has_its_colour_and_patterns_in_either_form(dispatcher):
    new = stack("shield", base_color="blue", banner_patterns=[{"pattern": "cross", "color": "red"}])
    old = {
        "id": "shield",
        "tag": {"BlockEntityTag": {"Base": 11, "Patterns": [{"Pattern": "cr", "Color": 14}]}},
    }
    for shield in new, old:
        board, *layers = worn(dispatcher, offhand=shield)
        assert skin_of(board) == "entity/shield/shield_base"
        assert [(skin_of(each), each.color & 0xFFFFFF, each.render_type, each.order) for each in layers] == [
            ("entity/shield/base", DYE_COLORS["blue"], sheets.SHIELD, 1),
            ("entity/shield/cross", DYE_COLORS["red"], sheets.SHIELD, 2),
        ]
    assert [*map(skin_of, worn(dispatcher, offhand="shield"))] == ["entity/shield/shield_base_nopattern"]


def test_a_trim_lies_on_its_armour_and_is_darker_on_its_own_metal(dispatcher):
    trim = {"pattern": "minecraft:rib", "material": "minecraft:gold"}
    calls = worn(
        dispatcher,
        chest=stack("golden_chestplate", trim=trim),
        legs={"id": "iron_leggings", "tag": {"Trim": trim}},
    )
    assert [(skin_of(each), each.order) for each in calls] == [
        ("entity/equipment/humanoid/gold", 0),
        ("trims/entity/humanoid/rib_gold_darker", 1),
        ("entity/equipment/humanoid_leggings/iron", 0),
        ("trims/entity/humanoid_leggings/rib_gold", 1),
    ]
    assert calls[0].model is calls[1].model


def test_the_games_trims_take_their_materials_colours(vanilla_pack):
    dispatcher = dispatcher_for(vanilla_pack("26.1"))
    _, trim = worn(dispatcher, head=stack("iron_helmet", trim={"pattern": "eye", "material": "redstone"}))
    texels = dispatcher.resources.bakery.sprites.sources.image(skin_of(trim))
    red, green, blue, _ = texels[texels[..., 3] > 0].T.astype(int)
    assert ((red > 2 * green) & (red > 2 * blue)).all()


def test_what_no_pack_has_is_left_out_with_one_warning(caplog):
    dispatcher, boots = dispatcher_for(), stack("iron_boots", trim={"pattern": "mod:zig", "material": "gold"})
    for _ in range(2):
        assert len(worn(dispatcher, feet=boots, chest="mod:tin_chestplate")) == 1
    assert caplog.messages == [
        "No pack has the equipment mod:tin. It is left out.",
        "No pack has the armour trim mod:zig in gold. It is left out.",
    ]


def test_an_elytra_hangs_behind_the_back(dispatcher):
    (wings,) = worn(dispatcher, chest="elytra")
    (left, _, back), (right, _, front) = bounds(wings)
    assert (skin_of(wings), left) == ("entity/equipment/wings/elytra", pytest.approx(-right, abs=1e-4))
    assert back < front < 0


@pytest.mark.parametrize("folder", ["equipment", "models/equipment"])
def test_an_equipment_file_says_what_is_worn(tmp_path, folder):
    layers = [
        {"texture": "demo:a", "dyeable": {"color_when_undyed": 0x102030}},
        {"texture": "demo:b", "dyeable": {}},
    ]
    files = {
        f"demo:textures/entity/equipment/{name}.png": RED
        for name in ("humanoid/a", "humanoid/b", "horse_body/a", "horse_body/b")
    }
    files[f"demo:{folder}/robe.json"] = {"layers": {"humanoid": layers, "horse_body": layers}}
    dispatcher, robe = dispatcher_for(folder_pack(tmp_path, files)), {"slot": "head", "asset_id": "demo:robe"}
    (plain,) = worn(dispatcher, head=stack("paper", equippable=robe))
    assert (skin_of(plain), plain.color) == ("demo:entity/equipment/humanoid/a", 0xFF102030)
    assert [
        each.color for each in worn(dispatcher, head=stack("paper", equippable=robe, dyed_color=255))
    ] == [0xFF0000FF] * 2
    assert worn(dispatcher, feet=stack("paper", equippable=robe)) == []
    horse = submit_mob(dispatcher, "horse", equipment={"body": stack("paper", equippable=robe)})
    assert [(skin_of(each), each.color) for each in horse[1:]] == [
        ("demo:entity/equipment/horse_body/a", 0xFF102030)
    ]
    dyed = {"body": stack("paper", equippable=robe, dyed_color=255)}
    _, *coats = submit_mob(dispatcher, "zombie_horse", equipment=dyed)
    assert [(skin_of(each)[-1], each.color, each.order) for each in coats] == [
        ("a", 0xFF0000FF, 0),
        ("b", 0xFF0000FF, 1),
    ]


def test_a_data_pack_adds_paintings_banner_patterns_and_trims(tmp_path):
    source = {"type": "paletted_permutations", "textures": ["demo:trims/entity/humanoid/z"]}
    source |= {"palette_key": "trims/color_palettes/trim_palette", "permutations": {"rust": "demo:rust"}}
    files = {
        "/data/demo/painting_variant/dawn.json": {"asset_id": "demo:sun", "width": 3, "height": 2},
        "/data/demo/banner_pattern/wave.json": {"asset_id": "demo:w"},
        "/data/demo/trim_pattern/zig.json": {"asset_id": "demo:z"},
        "/data/demo/trim_material/tin.json": {
            "asset_name": "gold",
            "override_armor_assets": {"iron": "rust"},
        },
        "atlases/armor_trims.json": {"sources": [source]},
    }
    names = "painting/sun", "entity/banner/w", "trims/entity/humanoid/z", "rust"
    dispatcher = dispatcher_for(
        folder_pack(tmp_path, files | {f"demo:textures/{name}.png": RED for name in names})
    )
    picture, _ = submit_mob(dispatcher, "painting", variant="demo:dawn")
    assert skin_of(picture) == "demo:painting/sun"
    assert np.ptp(bounds(picture), axis=0)[:2] == pytest.approx((48, 32))
    for pattern in "demo:wave", {"asset_id": "demo:w"}:
        banner = submit_block(dispatcher, "red_banner", patterns=[{"pattern": pattern, "color": "lime"}])
        assert skin_of(banner[-1]) == "demo:entity/banner/w"
    _, trim = worn(dispatcher, feet=stack("iron_boots", trim={"pattern": "demo:zig", "material": "demo:tin"}))
    assert skin_of(trim) == "demo:trims/entity/humanoid/z_rust"


def test_check_pack_finds_a_broken_file_of_each_kind(tmp_path):
    registries = "painting_variant", "banner_pattern", "trim_pattern", "trim_material"
    files = {f"/data/demo/{each}/a.json": {"asset_id": "../up"} for each in registries}
    files["equipment/a.json"] = {"layers": {"humanoid": [{"texture": 3}]}}
    packs = open_packs([folder_pack(tmp_path, files)])
    read_every_file(packs)
    assert len(packs.faults.messages) == 5


@pytest.mark.parametrize(
    "odd", [None, -1, 2**70, float("nan"), "../x", [[], 1], {"asset_id": 3, "id": {}}, b"x"]
)
def test_any_field_may_hold_anything(dispatcher, odd):
    trim, layers = {"pattern": odd, "material": odd}, [{"pattern": odd, "color": odd}]
    gear = {
        "head": stack("iron_helmet", trim=trim, dyed_color=odd),
        "chest": stack("elytra", equippable={"asset_id": odd, "slot": odd}),
        "legs": stack("leather_leggings", trim={"pattern": "rib", "material": odd}, dyed_color=odd),
        "offhand": stack("shield", base_color=odd, banner_patterns=layers),
    }
    assert len(worn(dispatcher, **gear)) >= 3
    fields = "Items item hit_direction blockState facing progress shared_data profile patterns"
    for block in (
        "oak_shelf",
        "campfire",
        "vault",
        "suspicious_sand[dusted=1]",
        "moving_piston",
        "player_head",
    ):
        submit_block(dispatcher, block, **dict.fromkeys(fields.split(), odd))
    data = dict.fromkeys(
        ("beam_target", "Value", "Radius", "potion_contents", "Color", "Item", "width", "variant"), odd
    )
    for kind in "end_crystal", "experience_orb", "area_effect_cloud", "snowball", "painting":
        assert submit_mob(dispatcher, kind, **data)


@pytest.mark.parametrize(("frame", "skin"), [(15, "base"), (16, "closed_eye"), (42, "open_eye")])
def test_a_conduit_opens_within_its_frame_and_only_in_water(dispatcher, frame, skin):
    world = World(min_y=0, height=16)
    world.fill(np.zeros((3, 3, 3), int), ["water"], (1, 1, 1))
    world.set_block(2, 2, 2, "conduit[waterlogged=true]")
    ring = [(a, b) for a in range(5) for b in range(5) if {a, b} & {0, 4}]
    for place in sorted({each for a, b in ring for each in ((a, b, 2), (a, 2, b), (2, a, b))})[:frame]:
        world.set_block(*place, "sea_lantern")
    world.load()
    assert skin_of(submit_block_entity(dispatcher, world, (2, 2, 2))[-1]) == f"entity/conduit/{skin}"
    world.set_block(1, 1, 1, "air")
    assert [*map(skin_of, submit_block_entity(dispatcher, world, (2, 2, 2)))] == ["entity/conduit/base"]


def test_a_leash_is_knotted_around_its_post(dispatcher):
    knot = submit_mob(dispatcher, "pig", leash=[2, 0, 1])[-1]
    assert bounds(knot) == pytest.approx(np.array([(37, 6, 21), (43, 14, 27)]), abs=0.05)


def test_a_mannequins_cape_hangs_behind_it_unless_it_has_wings(dispatcher):
    caped = {"profile": {"cape": "entity/equipment/wings/elytra"}}
    _, cape = submit_mob(dispatcher, "mannequin", **caped)
    assert bounds(cape)[1, 2] == pytest.approx(-2 * 0.9375)
    assert len(submit_mob(dispatcher, "mannequin", equipment={"chest": "elytra"}, **caped)) == 2
