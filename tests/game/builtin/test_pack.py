"""The built-in pack, alone and against the game's own assets."""

import itertools
import shutil

import numpy as np
import pytest

from game.assets.bakery import ModelBakery
from game.assets.packs import Pack
from game.assets.quads import Layer
from game.assets.sprites import MISSING_SPRITE
from game.builtin.pack.files import BuiltinFiles, open_packs
from game.world.block_state import BlockState
from game.world.blocks import all_blocks
from game.world.facts import facts_of
from tests.support.packs import flat, folder_pack

STATES = [state for block in all_blocks().values() for state in block.states()]


@pytest.fixture(scope="module")
def builtin():
    return ModelBakery(open_packs())


@pytest.fixture(scope="module")
def vanilla(vanilla_pack):
    return ModelBakery(open_packs([vanilla_pack("26.1")]))


def bounds(model):
    """In sixteenths, within the block."""
    corners = model.quads()["position"].reshape(-1, 3).clip(0, 1) * 16
    return np.r_[corners.min(axis=0), corners.max(axis=0)]


def sprite_names(bakery, state):
    return {bakery.sprites[sprite].name for sprite in bakery.bake(BlockState.parse(state)).quads()["sprite"]}


def test_every_state_of_every_block_is_drawn_with_textures_that_exist(builtin, caplog):
    for model, state in {builtin.bake(state): state for state in STATES}.items():
        assert MISSING_SPRITE not in model.quads()["sprite"], state
        assert builtin.sprites.id_of(model.particle) != MISSING_SPRITE or not model.parts, state
    assert not builtin.missing_models
    assert not caplog.text
    for block in all_blocks().values():
        facts = facts_of(block.default_state)
        drawn = any(builtin.bake(state).parts for state in block.states())
        assert drawn != facts.hidden or facts.block_entity, block.name


def test_the_games_assets_draw_every_state_and_are_empty_where_the_built_in_pack_is(builtin, vanilla):
    for state in STATES:
        assert bool(vanilla.bake(state).parts) == bool(builtin.bake(state).parts), state
    assert not vanilla.missing_models


def test_shapes_fill_the_space_that_the_games_do(builtin, vanilla):
    looser = (
        "_fan",
        "_stem",
        "propagule",
        "fire",
        "tripwire",
        "hook",
        "pitcher_plant",
        "_egg",
        "d_bamboo",
        "e_moss_carpet",
    )
    pairs = {
        (builtin.bake(state), vanilla.bake(state)): state
        for state in STATES
        if not state.name.endswith(looser)
    }
    for (ours, theirs), state in pairs.items():
        if ours.parts:
            assert np.abs(bounds(ours) - bounds(theirs)).max() < 3.1, state


def test_stairs_have_the_games_corners(builtin, vanilla):
    def treads(model):
        quads = model.quads()
        return sorted(map(tuple, quads[quads["face"] < 2]["position"].mean(axis=1).round(3).tolist()))

    for state in all_blocks()["minecraft:oak_stairs"].states():
        assert treads(builtin.bake(state)) == treads(vanilla.bake(state)), state


def test_opaque_cubes_have_no_holes_and_glass_is_in_its_layer(builtin):
    for block in all_blocks().values():
        if facts_of(block.default_state).solid:
            quads = builtin.bake(block.default_state).quads()
            assert set(quads[quads["layer"] == Layer.SOLID]["cullface"]) == set(range(6)), block.name
    for name, layer in (
        ("glass", Layer.CUTOUT),
        ("oak_leaves", Layer.CUTOUT),
        ("red_stained_glass", Layer.TRANSLUCENT),
    ):
        assert set(builtin.bake(BlockState.of(name)).quads()["layer"]) == {layer}


def test_every_picture_is_made_the_same_each_time_and_shows_something():
    pack = Pack(BuiltinFiles())
    folders = ("block", "item", "particle", "misc", "environment", "colormap", "font")
    pictures = [
        each for each in pack.ids("textures/") if each.split("/")[1] in folders and each.endswith(".png")
    ]
    assert len(pictures) > 1000
    for index, picture in enumerate(pictures):
        assert pack.find(picture).image()[..., 3].any(), picture
        assert index % 20 or pack.find(picture) == pack.find(picture)


def test_block_textures_have_the_games_names_and_none_of_its_pictures(builtin, vanilla):
    (game,) = vanilla.packs.user_packs
    for sprite in (builtin.sprites[builtin.sprites.id_of(each)] for each in _block_textures()):
        assert game.has(sprite.name.replace(":", ":textures/") + ".png"), sprite.name
        assert not np.array_equal(sprite.frames, vanilla.sprites[vanilla.sprites.id_of(sprite.name)].frames)


def _block_textures():
    ids = Pack(BuiltinFiles()).ids("textures/block/")
    return [
        each.removeprefix("minecraft:textures/").removesuffix(".png") for each in ids if each.endswith(".png")
    ]


@pytest.mark.parametrize(
    "name", ["water_still", "water_flow", "lava_still", "lava_flow", "fire_0", "nether_portal"]
)
def test_fluids_and_fire_move(builtin, name):
    sprite = builtin.sprites[builtin.sprites.id_of(f"block/{name}")]
    assert len(sprite.animation.steps) == len(sprite.frames) > 1
    assert not any(np.array_equal(*pair) for pair in itertools.pairwise(sprite.frames))


def test_a_pack_of_one_texture_repaints_the_whole_family(tmp_path):
    bakery = ModelBakery(
        open_packs([folder_pack(tmp_path, {"textures/block/oak_planks.png": flat((1, 2, 3, 255))})])
    )
    for name in ("planks", "stairs", "slab", "fence", "fence_gate", "button", "pressure_plate"):
        for sprite in bakery.bake(BlockState.of(f"oak_{name}")).quads()["sprite"]:
            assert bakery.sprites[sprite].frames[0, 0, 0].tolist() == [1, 2, 3, 255]


def test_a_pack_of_models_alone_is_turned_as_the_game_turns_it(tmp_path, vanilla, vanilla_pack):
    models = "assets/minecraft/models"
    shutil.copytree(vanilla_pack("26.1") / models, tmp_path / models)
    mixed = ModelBakery(open_packs([tmp_path]))
    names = (
        "oak_door oak_stairs oak_trapdoor oak_fence_gate glass_pane wall_torch ladder rail lever bell anvil"
    )
    for state in (state for name in names.split() for state in all_blocks()[f"minecraft:{name}"].states()):
        assert np.allclose(bounds(mixed.bake(state)), bounds(vanilla.bake(state)), atol=1e-3), state


def test_round_trees_lies_over_the_built_in_pack(shared):
    bakery = ModelBakery(open_packs([shared / "samples/packs/round-trees.zip"]))
    assert len(bakery.bake(BlockState.parse("oak_log[axis=x]")).quads()) > 6
    assert sprite_names(bakery, "oak_log[axis=x]") == {
        "minecraft:block/oak_log",
        "minecraft:block/oak_log_top",
    }


def test_an_old_game_pack_leaves_new_blocks_to_the_built_in_pack(vanilla_pack):
    bakery = ModelBakery(open_packs([vanilla_pack("1.16.1")]))
    for block in all_blocks().values():
        assert MISSING_SPRITE not in bakery.bake(block.default_state).quads()["sprite"], block.name
    assert sprite_names(bakery, "short_grass") == {"minecraft:block/grass"}
    assert "minecraft:block/water_still" in sprite_names(bakery, "water_cauldron[level=2]")
