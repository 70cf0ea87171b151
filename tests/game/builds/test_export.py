import base64
import io
import json
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import game
from game.camera import ISOMETRIC_PITCH, Camera
from game.cli.app import run
from game.entities.catalogue import ENTITY_RENDERERS
from game.environment.lightmap import LightmapInfo
from game.level.loaded_packs import LoadedPacks
from game.pictures.framing import ISOMETRIC_YAW, Shot
from game.pictures.options import parse_options
from game.pictures.outline import corners
from game.pictures.sources import open_scene
from tests.support.packs import flat, folder_pack
from tests.support.submissions import MOBS, OBJECTS

NODE = Path(__file__).parents[3] / "build/node"
COMPONENTS = {5121: np.uint8, 5123: np.uint16, 5126: np.float32}


class Model:
    """A .glb file, read by the specification."""

    def __init__(self, path):
        data = path.read_bytes()
        magic, version, size, text_size = struct.unpack_from("<4sIII", data)
        assert (magic, version, size) == (b"glTF", 2, len(data))
        self.json, self.binary = json.loads(data[20 : 20 + text_size]), data[28 + text_size :]

    def array(self, index):
        accessor = self.json["accessors"][index]
        view, kind = (
            self.json["bufferViews"][accessor["bufferView"]],
            np.dtype(COMPONENTS[accessor["componentType"]]),
        )
        width = 1 if accessor["type"] == "SCALAR" else int(accessor["type"][-1])
        start = view["byteOffset"] + accessor.get("byteOffset", 0)
        strides = view.get("byteStride", width * kind.itemsize), kind.itemsize
        values = np.ndarray((accessor["count"], width), kind, self.binary, start, strides)
        return values / np.iinfo(kind).max if accessor.get("normalized") else values

    def triangles(self, mesh, attribute="POSITION"):
        (primitives,) = (each["primitives"] for each in self.json["meshes"] if each["name"] == mesh)
        parts = [self.array(p["attributes"][attribute])[self.array(p["indices"]).ravel()] for p in primitives]
        return np.concatenate(parts).reshape(-1, 3, parts[0].shape[1])

    def image(self, index=0):
        view = self.json["bufferViews"][self.json["images"][index]["bufferView"]]
        return np.asarray(Image.open(io.BytesIO(self.binary[view["byteOffset"] :][: view["byteLength"]])))


def world_of(*blocks, at=(0, 0, 0)):
    world = game.World()
    for x, block in enumerate(blocks):
        world.set_block(at[0] + x, *at[1:], block)
    return world


@pytest.fixture
def exported(tmp_path):
    def exported(world, **options):
        game.export(world, tmp_path / "model.glb", **options)
        return Model(tmp_path / "model.glb")

    return exported


def volume(triangles):
    """Of a closed surface. It is positive if the triangles face outward."""
    return np.linalg.det(triangles.astype(float)).sum() / 6


def test_two_blocks_far_out_are_a_closed_box_at_the_origin(exported):
    model = exported(world_of("stone", "stone", at=(29_000_015, 70, -5)))
    triangles = model.triangles("solid blocks")
    assert (len(triangles), volume(triangles)) == (20, pytest.approx(2))
    assert [triangles.min(axis=(0, 1)).tolist(), triangles.max(axis=(0, 1)).tolist()] == [
        [0, 0, 0],
        [2, 1, 1],
    ]
    assert model.json["asset"]["extras"]["origin"] == [29_000_015, 70, -5]
    assert (model.triangles("solid blocks", "COLOR_0") == 1).all()


def test_more_quads_than_one_primitive_holds(exported):
    checkers = np.indices((32, 16, 16)).sum(axis=0) % 2
    triangles = exported(game.World.from_array(checkers, ["air", "stone"])).triangles("solid blocks")
    assert (len(triangles), volume(triangles)) == (12 * 4096, pytest.approx(4096))


def test_each_layer_has_its_alpha_mode_sharp_texels_and_linear_tint(exported, tmp_path):
    pack = folder_pack(tmp_path / "pack", {"textures/block/stone.png": flat((10, 200, 30, 255))})
    model = exported(world_of("stone", "spruce_leaves", "red_stained_glass"), pack=pack)
    modes = {material["name"]: material["alphaMode"] for material in model.json["materials"]}
    assert modes == {"solid blocks": "OPAQUE", "cutout blocks": "MASK", "translucent blocks": "BLEND"}
    assert model.json["samplers"][0]["magFilter"] == 9728
    u, v = (
        (model.triangles("solid blocks", "TEXCOORD_0").mean(axis=1) * model.image().shape[1::-1])
        .astype(int)
        .T
    )
    assert (model.image()[v, u] == (10, 200, 30, 255)).all()
    spruce = ((np.array([0x61, 0x99, 0x61]) / 255 + 0.055) / 1.055) ** 2.4
    assert np.allclose(model.triangles("cutout blocks", "COLOR_0")[..., :3], spruce, atol=0.004)


def test_baked_light_has_the_games_shade_and_needs_no_lamp(exported):
    model = exported(world_of("stone"), baked_light=True)
    shades = np.unique(model.triangles("solid blocks", "COLOR_0")[..., 0])
    assert np.allclose(shades, ((np.array([0.5, 0.6, 0.8, 1]) + 0.055) / 1.055) ** 2.4, atol=0.01)
    assert "KHR_materials_unlit" in model.json["materials"][0]["extensions"]


def test_the_lightmap_worked_out_here_is_the_shaders(device):
    packs, info = LoadedPacks(device), LightmapInfo(sky_factor=0.6, sky_light_color=(0.5, 0.6, 1.0))
    packs.lightmap.update(info)
    drawn = device.create_command_encoder().read_texture(packs.textures.lightmap)
    packs.close()
    assert np.allclose(np.asarray(drawn).reshape(16, 16, 4)[..., :3], info.colors() * 255, atol=1)


def test_entities_and_block_entities_need_no_gpu(exported, monkeypatch):
    monkeypatch.setenv("PEARL_BACKEND", "absent")
    world = world_of("chest")
    chest = exported(world).triangles("entities")
    assert np.allclose(np.ptp(chest, axis=(0, 1)), np.array([14, 14, 15]) / 16, atol=0.01)
    world.add_entity(game.Entity("minecraft:zombie", (5.5, 0, 0.5)))
    assert exported(world).triangles("entities")[..., 1].max() == pytest.approx(2, abs=0.05)
    assert len(exported(world, no_entities=True).triangles("entities")) == len(chest)


def test_every_kind_of_entity_that_has_a_surface_is_exported(exported):
    unseen = {"interaction", "lightning_bolt", "marker", "area_effect_cloud", "pearl:particles"}
    kinds = sorted(
        {*MOBS, *OBJECTS, *(each.removeprefix("minecraft:") for each in ENTITY_RENDERERS)} - unseen
    )
    data = {"Item": "apple", "item": "apple", "block_state": "stone", "text": "Hi"}
    world = world_of("stone")
    for number, kind in enumerate(kinds):
        world.add_entity(game.Entity(kind, (number % 13 * 32, 0, number // 13 * 32), data=data))
    x, _, z = np.rint(exported(world).triangles("entities")[:, 0] / 32).astype(int).T
    assert [kinds[number] for number in np.unique(x + 13 * z)] == kinds


def test_what_cannot_be_exported_leaves_no_file(tmp_path, capsys):
    assert run(["export", "village", "-o", str(tmp_path / "a.obj")]) == 2
    assert "must end in .glb" in capsys.readouterr().err
    with pytest.raises(game.InputError, match="nothing to export"):
        game.export(world_of("barrier"), tmp_path / "a.glb")
    assert not list(tmp_path.iterdir())


@pytest.mark.extended
@pytest.mark.parametrize("baked_light", [False, True])
def test_khronos_validator_finds_no_fault(tmp_path, baked_light):
    game.export("features", tmp_path / "a.glb", baked_light=baked_light)
    script = """require("gltf-validator").validateBytes(new Uint8Array(fs.readFileSync(process.argv[1])))
        .then(report => console.log(JSON.stringify(report.issues)))"""
    issues = json.loads(subprocess.check_output(["node", "-e", script, tmp_path / "a.glb"], cwd=NODE))
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"][:5]


@pytest.mark.extended
def test_three_js_draws_the_picture_that_pearl_does(tmp_path, chromium):
    """It blends in another order and has no mipmaps, no shadows and no glint, so the two cannot be the same."""
    scene, side = open_scene("village"), 600
    x, y, z = map(int, scene.world.viewpoint.position)
    world = scene.world.cropped((x - 24, y - 24, z - 24), (x + 24, y + 24, z + 24)).read_whole()
    game.export(world, tmp_path / "model.glb", baked_light=True)
    box = world.block_bounds()
    camera = Camera((0, 0, 0), ISOMETRIC_YAW, ISOMETRIC_PITCH, ortho_height=1).framing(
        corners(box.low, box.high)
    )
    with game.Renderer() as renderer:
        (ours,) = renderer.shoot(
            scene, world, Shot([camera], (side, side), None), parse_options({"background": "black"})
        )

    page = chromium.new_page()
    files = {"": Path(__file__).with_name("three.html"), "model.glb": tmp_path / "model.glb"}
    page.route(
        "http://localhost/**",
        lambda r: r.fulfill(path=files.get(n := r.request.url.split("/", 3)[3], NODE / n)),
    )
    page.goto("http://localhost/")
    eye, forward = np.subtract(camera.position, box.low).tolist(), camera.forward.tolist()
    view = {"side": side, "span": camera.ortho_height, "eye": eye, "forward": forward, "background": 0}
    theirs = Image.open(io.BytesIO(base64.b64decode(page.evaluate("view => draw(view)", view)))).convert(
        "RGB"
    )
    ours.save(tmp_path / "ours.png")
    theirs.save(tmp_path / "theirs.png")
    one, other = (np.asarray(each.reduce(4)).astype(int) for each in (ours, theirs))
    assert np.abs(one - other)[one.any(axis=2) | other.any(axis=2)].mean() < 5


def test_what_an_export_cannot_draw_is_listed_for_that_export_alone(tmp_path, caplog):
    world = world_of("stone")
    world.add_entity(game.Entity("item", (0, 1, 0), data={"Item": {"id": "mod:gadget", "count": 1}}))
    world.add_entity(game.Entity("text_display", (0, 2, 0), data={"text": "漢"}))
    with game.Exporter() as exporter:
        stats = exporter.export(world, tmp_path / "a.glb")
        assert (stats.missing_items, stats.missing_glyphs) == (["mod:gadget"], ["漢"])
        assert "mod:gadget" in caplog.text
        assert not exporter.export(world_of("chest"), tmp_path / "a.glb").missing_glyphs
