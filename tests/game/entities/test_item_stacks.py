import numpy as np
import pytest

import game
from game.entities.fields import Fields
from game.entities.items import ItemStack
from game.entities.roster import QUADS_FOR_EACH_DETAIL
from pearl.toolkit import PoseStack
from tests.support.items import Items
from tests.support.packs import flat, folder_pack, left_out
from tests.support.submissions import Recorder, dispatcher_for, skin_of, submit_entities

MODELS = {
    f"models/item/{name}.json": {"parent": "item/generated", "textures": {"layer0": f"item/{name}"}}
    for name in ("apple", "bread", "coal")
}
APPLE, BREAD, COAL = (
    {"type": "minecraft:model", "model": f"item/{name}"} for name in ("apple", "bread", "coal")
)


def defined(tmp_path, model, name="iron_sword", **more):
    return Items(folder_pack(tmp_path, MODELS | {f"items/{name}.json": {"model": model}} | more))


def condition(name, **more):
    return {"type": "condition", "property": name, "on_true": APPLE, "on_false": COAL, **more}


def select(name, when, **more):
    return {
        "type": "select",
        "property": name,
        "cases": [{"when": when, "model": APPLE}],
        "fallback": COAL,
        **more,
    }


def dispatch(name, threshold, **more):
    entries = [{"threshold": 1e6, "model": BREAD}, {"threshold": threshold, "model": APPLE}]
    return {"type": "range_dispatch", "property": name, "entries": entries, "fallback": COAL, **more}


@pytest.mark.parametrize(
    ("node", "component", "chosen", "other"),
    [
        (condition("custom_model_data", index=1), "custom_model_data", {"flags": [0, 1]}, {"flags": [1]}),
        (condition("minecraft:damaged"), "damage", 1, 0),
        (condition("broken"), "damage", 249, 248),
        (condition("has_component", component="minecraft:dyed_color"), "dyed_color", 0, None),
        (
            condition("component", predicate="custom_data", value={"a": 1}),
            "custom_data",
            {"a": 1, "b": 2},
            {"a": 2},
        ),
        (condition("component", predicate="damage", value={"durability": {"max": 50}}), "damage", 200, 199),
        (
            condition(
                "component", predicate="enchantments", value=[{"enchantments": "smite", "levels": {"min": 2}}]
            ),
            "enchantments",
            {"levels": {"minecraft:smite": 2}},
            {"minecraft:smite": 1, "minecraft:looting": 3},
        ),
        (
            select("custom_model_data", ["x", "y"]),
            "custom_model_data",
            {"strings": ["y"]},
            {"strings": ["z", "y"]},
        ),
        (select("trim_material", "minecraft:gold"), "trim", {"material": "gold"}, {"material": "iron"}),
        (
            select("charge_type", "rocket"),
            "charged_projectiles",
            [{"id": "firework_rocket"}],
            [{"id": "arrow"}],
        ),
        (select("block_state", "5", block_state_property="age"), "block_state", {"age": "5"}, {"age": "4"}),
        (select("component", "Sting", component="custom_name"), "custom_name", '{"text":"Sting"}', "Stung"),
        (
            select("component", {"smite": 1}, component="enchantments"),
            "enchantments",
            {"minecraft:smite": 1},
            {},
        ),
        (dispatch("custom_model_data", 7), "custom_model_data", {"floats": [7.0]}, {"floats": [6.5]}),
        (dispatch("custom_model_data", 0.7), "custom_model_data", {"floats": [np.float32(0.7)]}, 0),
        (dispatch("custom_model_data", 14, scale=2), "custom_model_data", 7, 6),
        (dispatch("damage", 0.5), "damage", 125, 124),
        (dispatch("damage", 125, normalize=False), "damage", 125, 124),
    ],
)
def test_a_component_chooses_the_model(tmp_path, node, component, chosen, other):
    items = defined(tmp_path, node)
    assert items.sprites("iron_sword", components={f"minecraft:{component}": chosen}) == ["apple"]
    assert items.sprites("iron_sword", components={f"minecraft:{component}": other}) == ["coal"]
    for junk in "text", -1, [[]], {"flags": 3, "floats": "a", "levels": 1}:
        assert len(items.sprites("iron_sword", components={component: junk})) == 1


def test_item_model_names_the_definition_and_the_context_chooses_within_it(tmp_path):
    items = defined(tmp_path, select("display_context", ["gui", "fixed"]), "chair")
    chair = {"minecraft:item_model": "minecraft:chair"}
    assert [items.sprites("paper", each, components=chair) for each in ("fixed", "head")] == [
        ["apple"],
        ["coal"],
    ]
    assert items.sprites("paper") == ["paper"]
    assert items.sprites("paper", components={"item_model": "my.mod:absent"}) == ["minecraft:missingno"]
    assert items.missing == {"my.mod:absent"}


def test_each_part_of_a_composite_has_its_own_tints_and_place(tmp_path):
    moved = BREAD | {
        "tints": [{"type": "constant", "value": [1, 0, 0]}],
        "transformation": {"translation": [0, 2, 0]},
    }
    dyed = APPLE | {"tints": [{"type": "dye", "default": -0xEFDFD0}]}
    items, recorder = (
        defined(tmp_path, {"type": "composite", "models": [dyed, {"type": "empty"}, moved]}),
        Recorder(),
    )
    items.resolve("iron_sword", "ground").submit(PoseStack(), recorder, 0)
    first, second = recorder.calls
    assert (first.tints[0], second.tints[0]) == (0xFF102030, 0xFFFF0000)
    assert np.subtract(second.pose.translation, first.pose.translation) == pytest.approx(
        (0, 1, 0)
    )  # At half size.


def test_a_special_model_is_drawn_by_its_block_in_its_own_texture(tmp_path):
    special = {
        "type": "special",
        "base": "item/absent",
        "model": {"type": "minecraft:chest", "texture": "mod:safe"},
    }
    items, recorder = defined(tmp_path, special, "chest"), Recorder()
    items.resolve("chest").submit(PoseStack(), recorder, 0)
    assert {skin_of(call) for call in recorder.calls} == {"mod:entity/chest/safe"}


@pytest.mark.parametrize(
    "stored",
    [
        {"tag": {"BlockEntityTag": {"Patterns": [{"Pattern": "cr", "Color": 14}]}}},
        {"components": {"minecraft:banner_patterns": [{"pattern": "cross", "color": "red"}]}},
    ],
)
def test_a_banner_as_an_item_has_its_patterns(stored):
    recorder = Recorder()
    Items().resolve("blue_banner", **stored).submit(PoseStack(), recorder, 0)
    assert (skin_of(recorder.calls[-1]), recorder.calls[-1].color) == ("entity/banner/cross", 0xFFB02E26)


def test_a_definition_may_name_the_games_models_without_its_jar(tmp_path):
    parts = [{"type": "model", "model": name} for name in ("item/paper", "block/stone", "item/papre")]
    items = defined(tmp_path, {"type": "composite", "models": parts})
    assert items.sprites("iron_sword") == ["paper", "stone", "minecraft:missingno"]
    assert items.missing == {"minecraft:iron_sword"}


def test_a_broken_branch_costs_only_its_file(tmp_path, caplog):
    with left_out(caplog, r"iron_sword\.json: the field 'model' is missing"):
        assert defined(tmp_path, condition("broken", on_true={"type": "model"})).sprites("iron_sword") == [
            "iron_sword"
        ]


def test_the_last_override_that_holds_wins_unless_a_higher_pack_has_a_definition(tmp_path):
    overrides = [
        {"predicate": {"custom_model_data": 1}, "model": "item/apple"},
        {"predicate": {"damaged": 0, "damage": 3 / 1561}, "model": "item/bread"},
        {"predicate": {"pulling": 1}, "model": "item/coal"},
    ]
    model = MODELS["models/item/coal.json"] | {"overrides": overrides}
    old = folder_pack(tmp_path / "old", MODELS | {"models/item/diamond_hoe.json": model})
    new = folder_pack(tmp_path / "new", {"items/diamond_hoe.json": {"model": COAL}})
    tags = (
        {},
        {"CustomModelData": 2},
        {"CustomModelData": 2, "Damage": 2},
        {"CustomModelData": 2, "Damage": 3},
    )
    for items in Items(old), Items(new, old):
        assert [items.sprites("diamond_hoe", tag=tag)[0] for tag in tags] == [
            "coal",
            "apple",
            "apple",
            "bread",
        ]
    assert Items(old, new).sprites("diamond_hoe", tag=tags[1]) == ["coal"]


@pytest.mark.parametrize(
    ("name", "stored", "color"),
    [
        ("potion", {}, 0x385DC6),
        (
            "splash_potion",
            {"components": {"minecraft:potion_contents": "minecraft:strong_healing"}},
            0xF82423,
        ),
        ("lingering_potion", {"tag": {"Potion": "minecraft:long_swiftness"}}, 0x33EBFF),
        ("tipped_arrow", {"tag": {"Potion": "poison", "CustomPotionColor": 0x123456}}, 0x123456),
        # Four parts of slowness, 8BAFE0, to three of resistance, 9146F0.
        ("potion", {"components": {"potion_contents": {"potion": "turtle_master"}}}, 0x8D82E6),
        ("potion", {"tag": {"CustomPotionEffects": [{"Id": 12, "Amplifier": 1}]}}, 0xFF9900),
        ("leather_boots", {"tag": {"display": {"color": 0x00FF00}}}, 0x00FF00),
        ("leather_horse_armor", {"components": {"dyed_color": {"rgb": 0x0000FF}}}, 0x0000FF),
    ],
)
def test_the_colours_of_potions_and_leather(name, stored, color):
    assert Items().tints(name, **stored) == [color]


def test_old_and_new_stacks_have_the_same_components():
    old = {"id": "bow", "Count": 3, "tag": {"CustomModelData": 5, "Trim": {"material": "gold"}, "map": 4}}
    stack = ItemStack.read(Fields(old))
    assert stack.size == 3
    assert stack.components.value == {
        "custom_model_data": {"floats": [5]},
        "trim": {"material": "gold"},
        "map_id": 4,
    }


def test_a_heap_of_fine_items_has_a_bounded_count_of_quads_and_the_nearest_keep_their_outlines(tmp_path):
    sprite = flat(0, 128)
    sprite[np.hypot(*np.mgrid[-64:64, -64:64]) < 60] = 255
    dispatcher = dispatcher_for(folder_pack(tmp_path, {"textures/item/apple.png": sprite}))
    heap = [
        game.Entity("item", (0, n / 10, 0), data={"Item": {"id": "apple", "count": 64}}) for n in range(1500)
    ]
    counts = [len(call.quads) for call in submit_entities(dispatcher, heap) if call.kind == "item"]
    assert len(counts) == 5 * len(heap)
    assert counts == sorted(counts)  # The camera looks down.
    assert (counts[0], len(set(counts))) == (2, 3)
    assert counts[-1] == len(dispatcher.resources.items.stand_in("minecraft:apple").model.quads) > 200
    assert sum(counts) <= 2 * QUADS_FOR_EACH_DETAIL + 2 * len(counts)
