"""Which faces a block gets, and how they are lit and tinted."""

import itertools

import numpy as np
import pytest

from game.assets.quads import Layer
from game.assets.tints import TintKind
from game.terrain.meshing.randomness import first_int, first_long, position_seed
from game.terrain.meshing.records import DOWN, EAST, NO_DIRECTION, NORMALS, SOUTH, UP, WEST
from game.world.biomes import biome_id
from tests.support.packs import biome_colors
from tests.support.terrain import caverns, world_of

WOOL = "white_wool"
HERE, BESIDE = (15, 4, 4), (16, 4, 4)  # In different sections.


def floor(block=WOOL):
    return {(x, 0, z): block for x in range(10, 22) for z in range(10, 22)}


def test_a_lone_cube_has_one_face_each_way_with_the_games_shade(mesh):
    quads = mesh(world_of({HERE: WOOL}))
    assert quads.facings.tolist() == [0, 1, 2, 3, 4, 5]
    assert quads.colors[:, 0, 0].tolist() == pytest.approx(
        255 * np.array([0.5, 1, 0.8, 0.8, 0.6, 0.6]), abs=1
    )


def test_the_nether_lights_tops_and_bottoms_alike(mesh):
    quads = mesh(world_of({HERE: WOOL}, dimension="the_nether"))
    assert quads.colors[[DOWN, UP], 0, 0].tolist() == [int(255 * 0.9)] * 2


def test_every_quad_with_a_facing_is_wound_to_face_that_way(mesh):
    quads = mesh(caverns(1, size=(32, 32, 32)))
    corners = quads.positions[quads.facings != NO_DIRECTION]
    normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    assert np.allclose(normals, NORMALS[quads.facings[quads.facings != NO_DIRECTION]])


def test_only_the_facings_asked_for_are_meshed(mesh):
    world = caverns(1, size=(32, 32, 32))
    whole, some = mesh(world), mesh(world, facings=1 << UP | 1 << WEST)
    assert np.array_equal(some.positions, whole.positions[np.isin(whole.facings, (UP, WEST))])


@pytest.mark.parametrize(
    ("block", "neighbour", "shown"),
    [
        ("stone", "dirt", False),
        ("stone", "oak_slab", True),
        ("oak_slab", "stone", False),
        ("oak_slab", "oak_slab", False),
        ("oak_slab", "oak_slab[type=top]", True),
        ("stone", "glass", True),
        ("glass", "stone", False),
        ("glass", "glass", False),
        ("red_stained_glass", "red_stained_glass", False),
        ("red_stained_glass", "blue_stained_glass", True),
        ("oak_leaves", "oak_leaves", True),
        ("stone", "oak_leaves", True),
        ("stone", "water", True),
        ("stone", "barrier", True),
        ("stone", "some_mod:unknown", False),
    ],
)
def test_a_face_is_hidden_only_by_what_covers_it(mesh, block, neighbour, shown):
    assert bool(mesh(world_of({HERE: block, BESIDE: neighbour})).of(HERE, EAST)) == shown


def test_a_slab_hides_the_top_under_it_but_not_the_bottom_over_it(mesh):
    quads = mesh(world_of({(4, 3, 4): "stone", (4, 4, 4): "oak_slab", (4, 5, 4): "stone"}))
    assert not quads.of((4, 3, 4), UP)
    assert quads.of((4, 5, 4), DOWN)


def test_a_wall_that_is_see_through_from_behind_hides_nothing(mesh):
    assert mesh(world_of({HERE: "test:facade", BESIDE: "stone"})).of(BESIDE, WEST)


def test_translucent_decals_share_a_plane_only_if_they_are_the_same_size(mesh):
    half, whole, twin = mesh(world_of({HERE: "test:decals"})).positions[:, 0, 1]
    assert whole == twin == pytest.approx(4 + 1 / 16, abs=0.005)
    assert abs(half - whole) > 0.0004


def test_a_solid_mass_is_only_its_surface(mesh):
    quads = mesh(world_of(dict.fromkeys(itertools.product(range(13, 19), repeat=3), "stone")))
    assert len(quads) == 6 * 6 * 6


@pytest.mark.parametrize(
    ("block", "layer"),
    [("stone", Layer.SOLID), ("glass", Layer.CUTOUT), ("red_stained_glass", Layer.TRANSLUCENT)],
)
def test_layers(mesh, block, layer):
    assert set(mesh(world_of({HERE: block})).layers) == {layer}


@pytest.mark.parametrize(
    ("walls", "dark_cells"),
    [([], 0), ([(16, 16)], 1), ([(16, 15)], 1), ([(16, 15), (16, 16)], 2), ([(16, 15), (15, 16)], 3)],
)
def test_each_full_block_at_a_corner_takes_a_fifth_of_its_brightness(mesh, walls, dark_cells):
    quads = mesh(world_of(floor() | {(x, 1, z): "stone" for x, z in walls}))
    (top,) = quads.of((15, 0, 15), UP)
    brightness = quads.corners(top, quads.colors[..., 0])
    assert brightness[16, 1, 16] == pytest.approx(255 * (1 - dark_cells / 5), abs=1)
    assert brightness[15, 1, 15] == 255
    assert (quads.sky_light[top] == 15).all()  # The walls' darkness inside plays no part.


@pytest.mark.parametrize(("wall", "brightness"), [("glass", 255), ("oak_slab", 255), ("oak_leaves", 204)])
def test_only_blocks_that_fill_their_cell_dim_a_corner_and_glass_does_not(mesh, wall, brightness):
    quads = mesh(world_of(floor() | {(16, 1, 16): wall}))
    (top,) = quads.of((15, 0, 15), UP)
    assert quads.corners(top, quads.colors[..., 0])[16, 1, 16] == pytest.approx(brightness, abs=1)


def test_a_partial_face_takes_its_share_of_the_corners(mesh):
    quads = mesh(world_of(floor() | {(15, 1, 15): "oak_slab"}))
    (side,) = quads.of((15, 1, 15), SOUTH)
    brightness = quads.corners(side, quads.colors[..., 0])
    # Two of the four cells at the foot are floor, and none at the top of the block.
    assert brightness[15, 1, 16] == pytest.approx(255 * 0.8 * 0.6, abs=1)
    assert brightness[15, 1.5, 16] == pytest.approx(255 * 0.8 * (0.6 + 1) / 2, abs=1)


def test_light_at_a_corner_is_the_mean_of_its_four_cells(mesh):
    quads = mesh(world_of(floor() | {(12, 1, 15): "glowstone"}))
    (top,) = quads.of((15, 0, 15), UP)
    light = quads.corners(top, quads.block_light)
    assert light[15, 1, 15] == (13 + 12 + 12 + 11) / 4
    assert light[16, 1, 16] == (12 + 11 + 11 + 10) / 4


def test_a_lamp_is_lit_flat_and_fully(mesh):
    quads = mesh(world_of(floor() | {(15, 1, 15): "glowstone"}))
    (side,) = quads.of((15, 1, 15), SOUTH)
    assert set(quads.block_light[side]) == {15}
    assert set(quads.colors[side].ravel()) == {int(255 * 0.8)}


def test_tint_blends_over_five_blocks_between_biomes(mesh, packs):
    world = world_of(floor("grass_block"))
    for z in 0, 1:
        world.load_chunk(1, z).biomes[...] = biome_id("swamp")
    plains, swamp = biome_colors(packs)[[biome_id("plains"), biome_id("swamp")], TintKind.GRASS].astype(int)
    quads = mesh(world)
    for x, swampy in zip(range(13, 19), range(6), strict=True):
        (top,) = quads.of((x, 0, 15), UP)
        assert quads.colors[top, 0].tolist() == ((plains * (5 - swampy) + swamp * swampy) // 5).tolist()


def test_a_fixed_tint_ignores_the_biome(mesh):
    quads = mesh(world_of({HERE: "birch_leaves"}))
    assert quads.colors[UP, 0].tolist() == [0x80, 0xA7, 0x55]


def test_the_random_numbers_are_javas():
    # new Random(0).nextLong() is -4962768465676381896, and new Random(42).nextInt() is -1170105035.
    assert first_long(0) == -4962768465676381896 % 2**48
    assert first_int(42, 10) == (-1170105035 % 2**32 >> 1) % 10
    assert first_int(42, 16) == -1170105035 % 2**32 >> 28
    assert position_seed(1, 0, 0) == (3129871**2 * 42317861 + 3129871 * 11) % 2**64 >> 16


@pytest.mark.parametrize("start", [0, -30_000_000])
def test_variants_go_by_position_and_weight(mesh, start):
    blocks = [(start + x, 5, z) for x in range(20) for z in range(20)]
    quads = mesh(world_of(dict.fromkeys(blocks, "dirt")))
    rare = [quads.sprite(*quads.of(block, UP))[0] == "rare_dirt" for block in blocks]
    assert rare == [first_int(position_seed(*block), 5) == 4 for block in blocks]
    assert np.mean(rare) == pytest.approx(1 / 5, abs=0.06)


def test_a_plant_is_moved_by_its_column(mesh):
    seed = position_seed(3, 0, 7)
    offset = ((seed & 15) / 15 - 0.5) / 2, ((seed >> 4 & 15) / 15 - 1) / 5, ((seed >> 8 & 15) / 15 - 0.5) / 2
    for y in 2, 20:
        quads = mesh(world_of({(3, y, 7): "short_grass"}))
        assert quads.positions.mean(axis=(0, 1)) == pytest.approx(
            np.add((3.5, y + 0.5, 7.5), offset), abs=1e-5
        )
        assert set(quads.colors.ravel()) == {255}  # Its model asks for no shade.
