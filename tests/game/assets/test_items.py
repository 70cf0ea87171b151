import numpy as np
import pytest

from game.assets.bakery import ModelBakery
from game.assets.items import ItemBakery
from game.builtin.pack.files import open_packs
from game.world.direction import Direction
from tests.support.packs import flat, folder_pack


@pytest.fixture
def items_of(tmp_path):
    return lambda files: ItemBakery(ModelBakery(open_packs([folder_pack(tmp_path, files)])))


@pytest.mark.parametrize("scale", [1, 4])
def test_a_sprite_gets_a_front_a_back_and_a_rim_around_its_outline(items_of, scale):
    sprite = flat(0, 16 * scale)
    sprite[2 * scale : 5 * scale, 4 * scale : 10 * scale] = 255
    quads = items_of({"textures/item/bar.png": sprite}).bake("bar").quads
    boxes = {
        Direction(q["face"]).label: (np.r_[q["position"].min(0), q["position"].max(0)] * 16).tolist()
        for q in quads
    }
    assert len(quads) == 6
    assert boxes == {
        "south": [0, 0, 8.5, 16, 16, 8.5],
        "north": [0, 0, 7.5, 16, 16, 7.5],
        "up": [4, 14, 7.5, 10, 14, 8.5],
        "down": [4, 11, 7.5, 10, 11, 8.5],
        "west": [4, 11, 7.5, 4, 14, 8.5],
        "east": [10, 11, 7.5, 10, 14, 8.5],
    }
    columns, rows = (quads["uv"][2:] * 16 * scale).astype(int).T
    assert sprite[rows, columns].all()


def test_a_definition_gives_the_resting_model_with_its_tints(items_of):
    resting = {
        "type": "minecraft:model",
        "model": "item/layered",
        "tints": [{"type": "dye", "default": -0xEFDFD0}],
    }
    chosen = {"type": "select", "cases": [], "fallback": {"type": "composite", "models": [resting]}}
    model = {"parent": "item/generated", "textures": {"layer0": "block/stone", "layer1": "block/dirt"}}
    files = {
        "items/coat.json": {"model": {"type": "condition", "on_false": chosen}},
        "models/item/layered.json": model,
    }
    item = items_of(files).bake("coat")
    assert item.flat
    assert {(tint, *color) for tint, color in zip(item.quads["tint"], item.colors.tolist(), strict=True)} == {
        (0, 0x10, 0x20, 0x30, 255),
        (1, 255, 255, 255, 255),
    }


def test_a_display_transform_scales_then_turns_from_z_to_x_then_moves(items_of):
    placing = {"rotation": [90, 90, 0], "translation": [16, 0, 0], "scale": [4, 2, 2]}
    model = {"parent": "block/stone", "display": {"thirdperson_righthand": placing}}
    item = items_of({"models/item/thing.json": model}).bake("thing")
    east_face = np.array([1, 0.5, 0.5, 1])  # It goes north about y, and north goes up about x.
    assert np.allclose(east_face @ item.transform("thirdperson_righthand"), [1, 2, 0, 1])
    assert np.allclose(east_face @ item.transform("thirdperson_lefthand"), [-1, -2, 0, 1])
    assert np.allclose(east_face @ item.transform("head"), [0.5, 0, 0, 1])


@pytest.mark.parametrize("version", [None, "1.21.4"])
def test_items_without_models_come_from_their_sprite_or_their_block(request, version):
    packs = open_packs([request.getfixturevalue("vanilla_pack")(version)] if version else [])
    items = ItemBakery(ModelBakery(packs))
    for name in ("bow", "diamond_sword", "apple", "poppy", "torch", "rail", "glass_pane"):
        assert (items.bake(name).flat, items.bake(name).missing) == (True, False), name
    for name in ("stone", "oak_fence", "oak_stairs", "glass", "chest"):
        assert (items.bake(name).flat, items.bake(name).missing) == (False, False), name
    assert items.bake("stone").transform("ground")[0, 0] == 0.25
    assert items.bake("oak_leaves").colors[0].tolist() == [0x48, 0xB5, 0x18, 255]
    assert items.bake("mod:unknown").missing
    assert items.bake("../../x").missing


def test_a_very_fine_outline_is_followed_coarsely(items_of):
    sprite = flat(0, 512)
    sprite[::2, ::2] = 255  # At full resolution this outline has a quarter of a million edges.
    assert len(items_of({"textures/item/mesh.png": sprite}).bake("mesh").quads) == 6


@pytest.mark.parametrize("name", ["potion", "splash_potion", "lingering_potion"])
def test_a_potion_is_a_tinted_draught_in_a_bottle(items_of, name):
    item = items_of({}).bake(name)
    assert not item.missing
    assert {bytes(color[:3]).hex() for color in item.colors[item.quads["tint"] == 0]} == {"385dc6"}
    assert (item.colors[item.quads["tint"] == 1] == 255).all()
