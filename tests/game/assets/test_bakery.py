import copy
import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.assets.bakery import ModelBakery
from game.assets.quads import NO_CULLFACE, NO_TINT, Layer
from game.assets.sprites import MISSING_SPRITE
from game.builtin.pack.files import open_packs
from game.errors import InputError
from game.world.block_state import BlockState
from game.world.direction import Direction
from tests.support.packs import FACES, element, flat, folder_pack, left_out, one_block

BLOCK = BlockState("test:block")


@pytest.fixture
def bakery_of(tmp_path):
    numbers = itertools.count()
    return lambda *packs: ModelBakery(
        open_packs(folder_pack(tmp_path / str(next(numbers)), files) for files in packs)
    )


@pytest.fixture
def quads_of(bakery_of):
    return lambda *elements, **options: bakery_of(one_block(*elements, **options)).bake(BLOCK).quads()


def heights(model):
    """Tells apart the parts made by `numbered_models`."""
    return sorted(round(float(part.alternatives[0]["position"][..., 1].max()) * 16) for part in model.parts)


def numbered_models(count):
    textures = {"all": "block/stone"}
    return {
        f"models/m{n}.json": {"textures": textures, "elements": [element(end=(16, n, 16))]}
        for n in range(1, count + 1)
    }


def world_aligned_uv(quad):
    """The UVs that a face shows by default, from the format's description."""
    x, y, z = quad["position"].T
    return np.stack(
        [(x, 1 - z), (x, z), (1 - x, 1 - y), (x, 1 - y), (z, 1 - y), (1 - z, 1 - y)][quad["face"]], axis=1
    )


def test_faces_wind_outwards_and_show_the_part_of_the_texture_they_cover(quads_of):
    quads = quads_of(element((1, 2, 3), (9, 12, 14)))
    assert quads["face"].tolist() == list(range(6))
    assert (quads["position"].min(axis=(0, 1)) * 16).tolist() == [1, 2, 3]
    assert (quads["position"].max(axis=(0, 1)) * 16).tolist() == [9, 12, 14]
    for quad in quads:
        a, b, c, _ = quad["position"]
        assert tuple(np.sign(np.cross(b - a, c - a))) == Direction(quad["face"]).offset
        assert np.allclose(quad["uv"], world_aligned_uv(quad))


def test_a_face_keeps_its_options(quads_of):
    marked = element(faces=["up"], face={"cullface": "east", "tintindex": 1}, shade=False, light_emission=9)
    fields = quads_of(marked, element(faces=["up"], face={"cullface": "bottom"}), texture=flat(255))[
        ["cullface", "tint", "shade", "emission"]
    ]
    assert fields.tolist() == [(Direction.EAST, 1, False, 9), (NO_CULLFACE, NO_TINT, True, 0)]


def test_shading_as_if_facing_up_is_no_shading(quads_of):
    assert not quads_of(element(shade_direction_override="up"))["shade"].any()


def test_texture_rotation_is_clockwise(quads_of):
    (quad,) = quads_of(element(faces=["south"], face={"uv": [0, 0, 8, 4], "rotation": 90}))
    top_right = quad["position"].tolist().index([1, 1, 1])
    assert quad["uv"][top_right].tolist() == [0, 0]
    assert quad["uv"][(top_right + 2) % 4].tolist() == [0.5, 0.25]


@pytest.mark.parametrize(
    ("variant", "before", "after"),
    [
        ({"y": 90}, "north", "east"),
        ({"x": 90}, "up", "north"),
        ({"x": 90, "y": -90}, "up", "west"),
        ({"z": 90}, "up", "east"),
    ],
)
def test_a_variant_turns_faces_and_cullfaces_clockwise(quads_of, variant, before, after):
    (quad,) = quads_of(element(faces=[before], face={"cullface": before}), variant=variant)
    assert quad["face"] == quad["cullface"] == Direction.named(after)
    assert np.allclose(quad["position"].mean(axis=0), 0.5 + np.array(Direction.named(after).offset) / 2)


@pytest.mark.parametrize(("x", "y"), list(itertools.product((0, 90, 180, 270), repeat=2)))
def test_uvlock_keeps_textures_aligned_with_the_world(quads_of, x, y):
    for quad in quads_of(element((1, 2, 3), (9, 12, 14)), variant={"x": x, "y": y, "uvlock": True}):
        assert np.allclose(quad["uv"], world_aligned_uv(quad))
        assert quad["uv"][0].tolist() == quad["uv"].min(axis=0).tolist()


def test_without_uvlock_the_texture_turns_with_the_model(quads_of):
    (quad,) = quads_of(element(faces=["up"]), variant={"y": 90})
    assert quad["uv"][quad["position"].tolist().index([1, 1, 0])].tolist() == [0, 0]


def test_rescale_stretches_a_diagonal_from_corner_to_corner(quads_of):
    def ends(rescale):
        rotation = {"origin": [8, 8, 8], "axis": "y", "angle": 45, "rescale": rescale}
        (quad,) = quads_of(element((0, 0, 8), (16, 16, 8), ["south"], rotation=rotation))
        return quad["position"][[0, 2]]

    inset = (1 - 0.5**0.5) / 2
    assert np.allclose(ends(True), [[0, 1, 1], [1, 0, 0]], atol=1e-6)
    assert np.allclose(ends(False), [[inset, 1, 1 - inset], [1 - inset, 0, inset]], atol=1e-6)


def test_rotation_about_several_axes_goes_from_x_to_z(quads_of):
    (quad,) = quads_of(element(faces=["up"], rotation={"origin": [8, 8, 8], "x": 90, "y": 90}))
    assert quad["face"] == Direction.EAST  # Right-handed: up goes south about x, and south goes east about y.


def test_faces_without_area_are_dropped(quads_of):
    assert quads_of(element((0, 4, 0), (16, 4, 16)))["face"].tolist() == [Direction.DOWN, Direction.UP]


def test_a_child_inherits_elements_and_fills_in_variables(bakery_of):
    files = one_block(element(), textures={"all": "#skin", "particle": "#all"}, ambientocclusion=False)
    files["test:models/block/parent.json"] = files["test:models/block/model.json"]
    files["test:models/block/model.json"] = {
        "parent": "test:block/parent",
        "textures": {"skin": "test:block/skin"},
    }
    bakery = bakery_of(files)
    model = bakery.bake(BLOCK)
    assert {bakery.sprites[sprite].name for sprite in model.quads()["sprite"]} == {"test:block/skin"}
    assert (model.particle, model.ambient_occlusion, model.missing) == ("test:block/skin", False, False)


def test_the_layer_follows_the_texels_that_a_face_shows(quads_of):
    texture = flat((9, 9, 9, 255))
    texture[0, 8, 3], texture[8, 0, 3] = 0, 128
    areas = [0, 0, 8, 8], [16, 0, 8, 8], [0, 0, 16, 16]
    quads = quads_of(*(element(faces=["up"], face={"uv": uv}) for uv in areas), texture=texture)
    assert quads["layer"].tolist() == [Layer.SOLID, Layer.CUTOUT, Layer.TRANSLUCENT]


def test_a_texture_object_can_force_blending(quads_of):
    quads = quads_of(element(), textures={"all": {"sprite": "test:block/skin", "force_translucent": True}})
    assert set(quads["layer"]) == {Layer.TRANSLUCENT}
    assert MISSING_SPRITE not in quads["sprite"]


@pytest.mark.parametrize("textures", [{}, {"all": "#b", "b": "#all"}, {"all": "block/absent"}])
def test_an_unresolved_texture_is_the_missing_one(quads_of, textures):
    assert set(quads_of(element(), textures=textures)["sprite"]) == {MISSING_SPRITE}


def test_variants_weights_and_shared_results(bakery_of):
    variants = {"b=2,a=1": {"model": "m1"}, "a=2": [{"model": "m2", "weight": 3}, {"model": "m1"}]}
    bakery = bakery_of(numbered_models(2) | {"test:blockstates/block.json": {"variants": variants}})
    first, second = (bakery.bake(BlockState.parse(f"test:block[a={a},b=2,c=3]")) for a in (1, 2))
    assert (heights(first), heights(second), second.parts[0].weights) == ([1], [2], (3, 1))
    assert second.parts[0].alternatives[1] is first.parts[0].alternatives[0]
    assert bakery.bake(BlockState.parse("test:block[a=1,b=2,c=4]")) is first


@pytest.mark.parametrize(
    ("properties", "parts"),
    [
        ("a=x,b=true", [1, 2, 3, 5]),
        ("a=y,b=false", [1, 2, 4]),
        ("a=z,b=false", [1, 4, 5]),
        ("a=y,b=true", [1, 2, 4, 6]),
    ],
)
def test_multipart_conditions(bakery_of, properties, parts):
    conditions = [
        {},
        {"a": "x|y"},
        {"a": "x", "b": True},
        {"a": "!x"},
        {"OR": [{"a": "x"}, {"a": "z"}]},
        {"AND": [{"b": "true"}, {"OR": [{"a": "y"}]}]},
    ]
    multipart = [{"when": when, "apply": {"model": f"m{n}"}} for n, when in enumerate(conditions, 1)]
    bakery = bakery_of(numbered_models(6) | {"test:blockstates/block.json": {"multipart": multipart}})
    assert heights(bakery.bake(BlockState.parse(f"test:block[{properties}]"))) == parts


def test_a_state_that_the_upper_pack_leaves_out_comes_from_the_lower(bakery_of):
    lower = numbered_models(2) | {"blockstates/oak_log.json": {"variants": {"": {"model": "m1"}}}}
    bakery = bakery_of(lower, {"blockstates/oak_log.json": {"variants": {"axis=y": {"model": "m2"}}}})
    assert heights(bakery.bake(BlockState.parse("oak_log"))) == [2]  # The default state is upright.
    assert heights(bakery.bake(BlockState.parse("oak_log[axis=x]"))) == [1]


def test_an_old_pack_draws_new_states_before_the_built_in_pack_does(bakery_of):
    wall = [
        {"when": {"up": "true"}, "apply": {"model": "m1"}},
        {"when": {"north": "true"}, "apply": {"model": "m2"}},
    ]
    files = {
        "blockstates/grass.json": {"variants": {"normal": {"model": "older"}}},
        "models/block/older.json": {"parent": "m3"},
        "blockstates/cobblestone_wall.json": {"multipart": wall},
        "textures/block/grass_path_top.png": flat((1, 2, 3, 255)),
    }
    bakery = bakery_of(numbered_models(3) | files)
    assert heights(bakery.bake(BlockState.parse("short_grass"))) == [3]
    assert heights(bakery.bake(BlockState.parse("cobblestone_wall[north=tall,up=true]"))) == [1, 2]
    assert bakery.sprites[bakery.sprites.id_of("block/dirt_path_top")].frames[0, 0, 0].tolist() == [
        1,
        2,
        3,
        255,
    ]
    assert bakery.bake(BlockState.parse("grass_path")) is bakery.bake(BlockState.parse("dirt_path"))


def test_unknown_blocks_and_absent_models_get_the_missing_model_and_are_recorded(bakery_of):
    bakery = bakery_of(one_block(parent="block/absent"))
    names = {"test:block", "mod:machine", "minecraft:../../x"}
    for name in names:
        model = bakery.bake(BlockState(name))
        assert model.missing
        assert model.quads()[["sprite", "cullface"]].tolist() == [
            (MISSING_SPRITE, side) for side in Direction
        ]
    assert bakery.bake(BlockState.parse("chest")).parts == ()
    assert bakery.missing_models == names


def test_only_what_a_state_needs_is_read(bakery_of):
    bakery = bakery_of(
        one_block(element()) | {"blockstates/dirt.json": b"broken", "textures/block/sand.png": b""}
    )
    assert len(bakery.bake(BLOCK).quads()) == 6
    assert len(bakery.sprites) == 2


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (one_block(parent="test:block/model"), "model.json: the model is its own parent"),
        (one_block(parent="a") | {"models/a.json": {"parent": "test:block/model"}}, "a.json: .* own parent"),
        (
            one_block(parent="n0") | {f"models/n{n}.json": {"parent": f"n{n + 1}"} for n in range(70)},
            "64 ancestors",
        ),
        (one_block(parent="../../../secret"), "model.json: .* outside the pack"),
        (one_block(textures={"all": "../../../secret"}), "model.json: .* outside the pack"),
        (one_block(variant={"model": "/etc/secret"}), "block.json: .* outside the pack"),
        (one_block({"to": [1, 1, 1]}), "model.json: the field 'from' is missing"),
        (one_block(element(start=(0, 0))), "model.json: 'from' must be a list of 3 numbers"),
        (one_block(element(start=(0, None, 0))), "model.json: 'from' must be a list of 3 numbers"),
        (one_block(element(), variant={"y": "n/a"}), "block.json: 'y' must be a whole number, not 'n/a'"),
        (one_block(element(faces=["top"])), "model.json: 'top' is not one of down, up"),
        (one_block(element(), variant={"y": 45}), "block.json: models turn in steps of 90"),
        (one_block(element(), texture=b"GIF89a"), "skin.png: not a readable PNG"),
        (
            one_block(*[element()] * 100)
            | {
                "test:blockstates/block.json": {"multipart": [{"apply": {"model": "test:block/model"}}] * 219}
            },
            "block.json: .* 131,072 faces",
        ),
    ],
)
def test_a_broken_file_gives_one_warning_that_names_the_file(bakery_of, files, message, caplog):
    with left_out(caplog, message):
        bakery_of(files).bake(BLOCK)


def _places(value):
    """Every (container, key) in a JSON value."""
    keys = value.keys() if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *_places(value[key])]]


ODD_VALUES = (
    None,
    True,
    -1,
    1e300,
    float("nan"),
    10**30,
    "",
    "#",
    "x" * 300,
    "a:b:c",
    "\0",
    [],
    [[]],
    {},
    {"x": {}},
)


@given(place=st.integers(0, 10_000), value=st.sampled_from(ODD_VALUES))
def test_any_wrong_value_gives_a_model_or_an_input_error(tmp_path_factory, place, value):
    face = {"uv": [0, 0, 16, 16], "rotation": 90, "cullface": "up", "tintindex": 0}
    rotation = {"origin": [8, 8, 8], "axis": "y", "angle": 22.5, "rescale": True}
    box = element(faces=FACES[:1], face=face, rotation=rotation, light_emission=1)
    files = copy.deepcopy(one_block(variant={"y": 90, "weight": 2}, parent="block/block", elements=[box]))
    files["test:textures/block/skin.png.mcmeta"] = {
        "animation": {"width": 8, "frames": [0, {"index": 1, "time": 2}]}
    }
    places = [each for content in files.values() for each in _places(content)]
    container, key = places[place % len(places)]
    container[key] = value
    pack = folder_pack(tmp_path_factory.mktemp("pack"), files)
    try:
        outcome = np.isfinite(ModelBakery(open_packs([pack])).bake(BLOCK).quads()["position"]).all()
    except InputError as error:
        outcome = str(error).startswith(str(pack))
    assert outcome


def test_a_block_of_unknown_defaults_takes_the_first_variant_that_fits(bakery_of):
    variants = {
        f"lit={lit},size={size}": {"model": "test:block/model", "y": 90 * size}
        for lit in "ab"
        for size in (0, 1)
    }
    bakery = bakery_of(
        one_block(element(end=(4, 16, 16))) | {"test:blockstates/block.json": {"variants": variants}}
    )
    assert bakery.bake(BlockState.parse("test:block[size=1]")) is bakery.bake(
        BlockState.parse("test:block[lit=a,size=1]")
    )
    assert not bakery.missing_models
    assert bakery.bake(BlockState.parse("test:block[size=2]")).missing


def test_a_mistyped_texture_variable_is_reported(bakery_of, caplog):
    bakery_of(one_block(element(face={"texture": "#All"}))).bake(BLOCK)
    assert caplog.messages == ["The model test:block/model gives no texture for #All."]


@pytest.mark.parametrize(
    ("block", "variant", "other"),
    [
        ("cauldron", "", "water_cauldron[level=2]"),
        ("cauldron", "level=0", "lava_cauldron"),
        ("stone_slab", "type=bottom", "smooth_stone_slab"),
    ],
)
def test_a_block_is_not_drawn_as_the_one_that_now_has_its_old_name(bakery_of, block, variant, other):
    lower = {f"blockstates/{BlockState.parse(other).path}.json": {"variants": {"": {"model": "m1"}}}}
    upper = {f"blockstates/{block}.json": {"variants": {variant: {"model": "m2"}}}}
    bakery = bakery_of(numbered_models(2) | lower, upper)
    assert heights(bakery.bake(BlockState.parse(block))) == [2]
    assert heights(bakery.bake(BlockState.parse(other))) == [1]


def test_an_old_spelling_counts_only_in_a_file_that_uses_it(bakery_of):
    cauldron = {f"level={level}": {"model": f"m{level + 1}"} for level in range(3)}
    wall = [{"apply": {"model": "m1"}}, {"when": {"north": "!none"}, "apply": {"model": "m2"}}]
    files = {
        "blockstates/cauldron.json": {"variants": cauldron},
        "blockstates/brick_wall.json": {"multipart": wall},
    }
    bakery = bakery_of(numbered_models(3) | files)
    assert heights(bakery.bake(BlockState.parse("water_cauldron[level=2]"))) == [3]
    assert heights(bakery.bake(BlockState.parse("brick_wall[north=none]"))) == [1]
