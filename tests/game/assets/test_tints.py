import numpy as np
import pytest

from game.assets.tints import TintKind, block_tint
from game.builtin.pack.files import open_packs
from game.world.biomes import all_biomes, biome_id
from game.world.block_state import BlockState
from tests.support.packs import biome_colors, folder_pack


@pytest.mark.parametrize(
    ("state", "kind"),
    [
        ("grass_block", "GRASS"),
        ("vine", "FOLIAGE"),
        ("leaf_litter", "DRY_FOLIAGE"),
        ("water_cauldron", "WATER"),
    ],
)
def test_blocks_that_take_a_biomes_colour(state, kind):
    assert block_tint(BlockState.parse(state)).kind is TintKind[kind]


@pytest.mark.parametrize(
    ("state", "color"),
    [
        ("cherry_leaves", 0xFFFFFF),
        ("birch_leaves", 0x80A755),
        ("redstone_wire[power=0]", 0x4C0000),
        ("redstone_wire[power=15]", 0xFF3200),
        ("melon_stem[age=0]", 0x00FF00),
        ("melon_stem[age=7]", 0xE0C71C),
    ],
)
def test_blocks_with_a_colour_of_their_own(state, color):
    assert block_tint(BlockState.parse(state)) == (TintKind.CONSTANT, color)


def test_a_biomes_climate_picks_from_the_packs_colour_map(tmp_path):
    rows, columns = np.mgrid[:256, :256].astype(np.uint8)
    pack = folder_pack(tmp_path, {"textures/colormap/grass.png": np.dstack([columns, rows, rows * 0])})
    grass = biome_colors(open_packs([pack]))[:, TintKind.GRASS]
    assert grass[biome_id("desert")].tolist() == [0, 255, 0]
    assert grass[biome_id("plains")].tolist() == [50, 173, 0]  # Temperature 0.8 and downfall 0.4.
    assert bytes(grass[biome_id("badlands")]) == all_biomes()[biome_id("badlands")].grass_color.to_bytes(3)


def test_the_games_colour_maps_give_its_published_colours(vanilla_pack):
    colors = biome_colors(open_packs([vanilla_pack()]))
    assert [bytes(color).hex() for color in colors[biome_id("plains"), [1, 2, 4]]] == [
        "91bd59",
        "77ab2f",
        "3f76e4",
    ]
    assert bytes(colors[biome_id("dark_forest"), TintKind.GRASS]).hex() == "507a32"
