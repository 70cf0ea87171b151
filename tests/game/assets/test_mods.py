"""What mods' jars hold that the game's own packs do not."""

import numpy as np
import pytest

from game.assets.bakery import ModelBakery
from game.assets.quads import NO_TINT
from game.assets.tints import TintKind, block_tint
from game.builtin.pack.files import open_packs
from game.world.block_state import BlockState
from game.world.direction import Direction
from tests.support.packs import element, flat, left_out, one_block, zip_pack

MODEL = "test:models/block/model.json"
SHAPES = b"""mtllib paint.mtl
v 0 1 0\r
v 0 1 1
v 1 1 1
v 1 1 0
vt 0 0.25
vt 0 1
vt 1 1
o lid
usemtl by variable
f 1/1/1 2/2/1 3/3/1 4/3/1
o flap
usemtl by_name
f -2 -3 -4
"""
PAINT = b"newmtl by variable\nmap_Kd #all\nnewmtl by_name\nforge_TintIndex 0\nmap_Kd block/stone"
OBJ = {"test:models/block/a.obj": SHAPES, "test:models/block/paint.mtl": PAINT}


@pytest.fixture
def bake(tmp_path):
    def bake(files, state="test:block"):
        bakery = ModelBakery(
            open_packs([zip_pack(tmp_path / "mod.jar", files | {"/META-INF/mods.toml": b""})])
        )
        model = bakery.bake(BlockState.parse(state))
        return model, model.quads(), [bakery.sprites[sprite].name for sprite in model.quads()["sprite"]]

    return bake


def obj_block(**options):
    return one_block(loader="neoforge:obj", model="test:models/block/a.obj", **options) | OBJ


def test_an_obj_model_gives_quads_and_triangles_with_their_materials(bake):
    _, quads, sprites = bake(obj_block(flip_v=True))
    assert quads["position"].tolist() == [
        [[0, 1, 0], [0, 1, 1], [1, 1, 1], [1, 1, 0]],
        [[1, 1, 1], [0, 1, 1], [0, 1, 0], [0, 1, 0]],
    ]
    assert quads["uv"][0].tolist() == [[0, 0.75], [0, 0], [1, 0], [1, 0]]
    assert quads[["face", "tint"]].tolist() == [(Direction.UP, NO_TINT), (Direction.DOWN, 0)]
    assert sprites == ["test:block/skin", "minecraft:block/stone"]


def test_an_obj_model_turns_with_its_state_and_can_hide_a_group(bake):
    _, quads, _ = bake(obj_block(variant={"x": 180}, visibility={"flap": False}))
    assert (quads["face"].tolist(), quads["position"][..., 1].max()) == ([Direction.DOWN], 0)


def test_an_obj_face_may_come_before_its_corners(bake):
    early = b"mtllib paint.mtl\nusemtl by_name\nv 0 1 0\nf -1/1 2/2 3/2\nv 0 1 1\nv 1 1 1\nvt 0 0\nvt 1 1"
    _, quads, _ = bake(obj_block() | {"test:models/block/a.obj": early})
    assert quads["position"][0, :3].tolist() == [[0, 1, 0], [0, 1, 1], [1, 1, 1]]
    assert quads["uv"][0, :3].tolist() == [[0, 0], [1, 1], [1, 1]]


def test_forges_older_obj_models_have_ambient_maps_and_flip_in_their_block_state(bake):
    states = {
        "forge_marker": 1,
        "defaults": {"custom": {"flip-v": True}},
        "variants": {
            "inventory,type=a": [{"model": "block/sand"}],
            "type": {"a": {"model": "test:a.obj", "custom": {"ambient": False}}},
        },
    }
    paint = b"newmtl by variable\nmap_Ka block/dirt\nnewmtl by_name\nmap_Kd block/stone\nmap_Ka block/dirt"
    _, quads, sprites = bake(
        OBJ | {"test:blockstates/block.json": states, "test:models/block/paint.mtl": paint}
    )
    assert sprites == ["minecraft:block/dirt", "minecraft:block/stone"]
    assert quads["uv"][0].tolist() == [[0, 0.75], [0, 0], [1, 0], [1, 0]]


def test_a_broken_obj_file_is_named_with_its_line(bake, caplog):
    with left_out(caplog, r"a\.obj:2: not a valid OBJ statement"):
        assert bake(obj_block() | {"test:models/block/a.obj": b"v 0 0 0\nf 1 2 3"})[0].missing


def test_a_composite_models_children_have_their_own_textures(bake):
    children = {
        "own": {"textures": {"all": "block/dirt"}, "elements": [element(faces=["up"])]},
        "outer": {"elements": [element(faces=["down"])]},
        "hidden": {"parent": "block/stone"},
    }
    files = one_block(loader="forge:composite", children=children, visibility={"hidden": False})
    assert bake(files)[2] == ["minecraft:block/dirt", "test:block/skin"]


FORGE_STATES = {
    "forge_marker": 1,
    "defaults": {"model": "test:model", "textures": {"all": "block/dirt"}},
    "variants": {
        "inventory": [{}],
        "facing": {"up": {}, "down": {"x": 180}},
        "lit": {"false": {}, "true": {"textures": {"all": "block/sand"}, "submodel": "test:a.obj"}},
    },
}


@pytest.mark.parametrize(
    ("state", "faces", "sprites"),
    [
        ("test:block", [Direction.UP], ["dirt"]),
        ("test:block[facing=down,lit=false]", [Direction.DOWN], ["dirt"]),
        (
            "test:block[facing=up,lit=true]",
            [Direction.UP, Direction.UP, Direction.DOWN],
            ["sand", "sand", "stone"],
        ),
    ],
)
def test_forges_older_block_states_combine_their_properties(bake, state, faces, sprites):
    files = one_block(element(faces=["up"])) | OBJ | {"test:blockstates/block.json": FORGE_STATES}
    _, quads, shown = bake(files, state)
    assert (quads["face"].tolist(), shown) == (faces, [f"minecraft:block/{name}" for name in sprites])


@pytest.mark.parametrize("more", [{}, {"loader": "test:pipe"}, {"parent": "builtin/entity"}])
def test_a_block_that_only_code_draws_is_a_cube_of_its_particle(bake, more):
    model, quads, sprites = bake(one_block() | {MODEL: {"textures": {"particle": "test:block/skin"}, **more}})
    assert model.missing
    assert (sprites, np.ptp(quads["position"])) == (["test:block/skin"] * 6, 1)


def test_a_block_with_no_particle_either_is_listed_and_not_drawn(bake):
    model, quads, _ = bake(one_block() | {MODEL: {}})
    assert (model.missing, len(quads)) == (True, 0)


@pytest.mark.parametrize(
    ("block", "kind"), [("willow_leaves", "FOLIAGE"), ("stone_sink", "WATER"), ("mossy_turf", "GRASS")]
)
def test_an_unknown_block_is_tinted_by_its_name(block, kind):
    assert block_tint(BlockState(f"test:{block}")).kind is TintKind[kind]


@pytest.mark.parametrize(("color", "tint"), [((120, 125, 120, 255), 0), ((240, 150, 190, 255), NO_TINT)])
def test_an_unknown_blocks_face_is_tinted_only_if_it_is_grey(bake, color, tint):
    _, quads, _ = bake(one_block(element(face={"tintindex": 0}), texture=flat(color)))
    assert quads["tint"].tolist() == [tint] * 6


@pytest.mark.parametrize(
    ("transform", "corner"),
    [
        ("identity", (0, 1, 0)),
        ({"translation": [1, 2, 3]}, (1, 3, 3)),
        ({"scale": 0.5}, (0.5, 1, 0.5)),
        ({"scale": [2, 3, 4], "origin": "corner"}, (0, 3, 0)),
        ({"rotation": {"y": 90}, "origin": "center"}, (0, 1, 1)),
        ({"rotation": [0, 1, 0, 1], "origin": [0.5, 0, 0.5]}, (0, 1, 1)),
        ({"rotation": [{"y": 90}, {"x": 90}], "origin": "corner"}, (1, 0, 0)),
        ({"rotation": [90, 0, 90], "origin": "corner"}, (-1, 0, 0)),
        ({"post_rotation": {"x": 90}, "scale": [1, 1, 2], "origin": "corner"}, (0, 0, 2)),
        ({"matrix": [[1, 2, 0, 5], [0, 1, 0, 0], [0, 0, 1, 0]]}, (7, 1, 0)),
    ],
)
def test_a_models_transform_moves_it(bake, transform, corner):
    _, quads, _ = bake(obj_block(transform=transform))
    assert quads["position"][0, 0] == pytest.approx(corner, abs=1e-6)


def test_a_forge_variants_transform_is_about_the_blocks_middle(bake):
    states = {
        "forge_marker": 1,
        "variants": {"normal": [{"model": "test:a.obj", "transform": {"scale": 0.5}}]},
    }
    _, quads, _ = bake(OBJ | {"test:blockstates/block.json": states})
    assert quads["position"][0, 0].tolist() == [0.25, 0.75, 0.25]


@pytest.mark.parametrize(
    "transform", [{"origin": "middle"}, {"scale": [1]}, {"rotation": "up"}, [[1, 0, 0, 0]]]
)
def test_a_bad_transform_costs_only_its_model(bake, transform, caplog):
    model, _, _ = bake(obj_block(transform=transform))
    assert model.missing
    assert "model.json" in caplog.text
