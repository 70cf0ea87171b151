import numpy as np
import pytest

from game.world.direction import Direction
from tests.support.items import Items
from tests.support.packs import flat, folder_pack


@pytest.fixture
def items_of(tmp_path):
    return lambda files: Items(folder_pack(tmp_path, files))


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
    items = Items(*[request.getfixturevalue("vanilla_pack")(version)] if version else [])
    for name in ("bow", "diamond_sword", "apple", "poppy", "torch", "rail", "glass_pane"):
        assert items.bake(name).flat, name
    for name in ("stone", "oak_fence", "oak_stairs", "glass", "chest"):
        assert not items.bake(name).flat, name
    assert items.bake("stone").transform("ground")[0, 0] == 0.25
    assert items.tints("oak_leaves") == [0x48B518]
    items.bake("mod:unknown"), items.bake("../../x")
    assert items.missing == {"mod:unknown", "minecraft:../../x"}


def test_a_very_fine_outline_is_followed_coarsely(items_of):
    sprite = flat(0, 512)
    sprite[::2, ::2] = 255  # At full resolution this outline has a quarter of a million edges.
    assert len(items_of({"textures/item/mesh.png": sprite}).bake("mesh").quads) == 6
