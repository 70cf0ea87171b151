"""Packs as people have them: broken files, odd pictures, atlases, filters and wrong folders."""

import struct
import zlib

import numpy as np
import pytest

from game.assets.audit import read_every_file
from game.assets.bakery import ModelBakery
from game.assets.packs import Faults
from game.assets.resources import Resource
from game.assets.sprites import MISSING_SPRITE, SpriteLibrary
from game.builtin.pack.files import open_packs
from game.world.block_state import BlockState
from tests.support.packs import element, encoded, flat, folder_pack, left_out, one_block, zip_pack

BLOCK = BlockState("test:block")
RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
SKIN, MODEL, STATES = (
    "test:textures/block/skin.png",
    "test:models/block/model.json",
    "test:blockstates/block.json",
)


@pytest.fixture
def packs_of(tmp_path):
    return lambda *packs: open_packs(folder_pack(tmp_path / str(n), files) for n, files in enumerate(packs))


def colors_of(bakery):
    return [tuple(bakery.sprites[sprite].frames[0, 0, 0]) for sprite in bakery.bake(BLOCK).quads()["sprite"]]


@pytest.mark.parametrize(
    "broken",
    [
        {STATES: b'{"variants": {{'},
        {MODEL: {"parent": "test:block/model"}},
        {MODEL: b""},
        {SKIN: encoded(flat(BLUE))[:45], f"{SKIN}.mcmeta": {"animation": {"width": 99}}},
        {SKIN: flat(BLUE), f"{SKIN}.mcmeta": b"{"},
        {f"{SKIN}.mcmeta": {"animation": {"width": 99}}},
    ],
)
def test_the_pack_below_serves_for_a_broken_file(packs_of, caplog, broken):
    bakery = ModelBakery(packs_of(one_block(element(), texture=flat(RED)), broken))
    with left_out(caplog, "/1/assets/test/"):
        assert colors_of(bakery) == [RED] * 6
    assert len(caplog.messages) == 1


def test_a_check_lists_every_broken_file_once_and_warns_of_none(tmp_path, caplog):
    broken = {
        "blockstates/a.json": {},
        "models/block/b.json": {"elements": 3},
        "items/c.json": {"model": {}},
        "font/d.json": {"providers": [{}]},
        "atlases/blocks.json": {"sources": [{"type": "filter", "pattern": {"path": "("}}]},
        "textures/entity/e.png": b"",
        "textures/block/f.png.mcmeta": {"animation": {"frametime": "slow"}},
        "/data/demo/worldgen/biome/g.json": {"temperature": 1},
    }
    sound = {"textures/block/f.png": flat(RED), "models/block/child.json": {"parent": "block/b"}}
    packs = open_packs([zip_pack(tmp_path / "pack.zip", broken | sound)], Faults(quiet=True))
    assert read_every_file(packs) == len(broken | sound) - 1  # A texture and its metadata are one.
    blamed = sorted(message.split(":")[0].rpartition("/")[2] for message in packs.faults.messages)
    assert blamed == sorted(name.rpartition("/")[2] for name in broken)
    assert not caplog.messages


def chunk(kind, body, checksum=None):
    return (
        struct.pack(">I", len(body)) + kind + body + (checksum or struct.pack(">I", zlib.crc32(kind + body)))
    )


def png(width, depth, color_type, row, *extras, checksum=None):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, 1, depth, color_type, 0, 0, 0), checksum)
    pixels = chunk(b"IDAT", zlib.compress(b"\0" + row), checksum)
    return b"\x89PNG\r\n\x1a\n" + header + b"".join(extras) + pixels + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    "data",
    [
        png(1, 8, 6, bytes(RED), checksum=b"oops"),
        png(1, 8, 6, bytes(RED), chunk(b"zTXt", b"XML\0\0" + zlib.compress(bytes(8 << 20)))),
        png(1, 8, 6, bytes(RED), chunk(b"iCCP", b"no profile")),
        png(1, 8, 6, bytes(RED))[:-12],
        png(1, 8, 6, bytes(RED))[:-20] + b"oops" * 2 + chunk(b"IEND", b""),
    ],
    ids=["checksums", "long text", "bad profile", "no end", "the stream's checksum"],
)
def test_only_a_pngs_picture_matters(data):
    assert Resource("a.png", data).image().tolist() == [[list(RED)]]


@pytest.mark.parametrize(
    ("depth", "row", "grey"), [(1, 0b0100_0000, 0), (2, 0b1001_0000, 170), (4, 0x51, 85)]
)
def test_greys_of_few_bits_keep_their_clear_colour(depth, row, grey):
    shown, clear = Resource("a.png", png(2, depth, 0, bytes([row]), chunk(b"tRNS", b"\0\1"))).image()[0]
    assert (shown.tolist(), clear[3]) == ([grey, grey, grey, 255], 0)


def test_sixteen_bit_rgb_keeps_its_clear_colour():
    clear = bytes([1, 2, 3, 4, 5, 6])
    image = Resource("a.png", png(2, 16, 2, clear + bytes(6), chunk(b"tRNS", clear))).image()
    assert image[0, :, 3].tolist() == [0, 255]


def test_a_model_with_its_own_elements_needs_no_parent(packs_of):
    assert (
        colors_of(ModelBakery(packs_of(one_block(element(), texture=flat(RED), parent="gone")))) == [RED] * 6
    )
    assert ModelBakery(packs_of(one_block(parent="gone"), one_block(parent="gone"))).bake(BLOCK).missing


@pytest.mark.parametrize(("written", "variable"), [("##a", "#a"), ("a", "a"), ("#Top Side!", "Top Side!")])
def test_a_face_loses_one_hash_and_no_more(packs_of, written, variable):
    files = one_block(
        element(face={"texture": written}), texture=flat(RED), textures={variable: "test:block/skin"}
    )
    assert colors_of(ModelBakery(packs_of(files))) == [RED] * 6


def test_a_model_lists_the_textures_that_it_lacks(packs_of):
    faces = element(faces=["up"]), element(faces=["down"], face={"texture": "#unset"})
    baked = ModelBakery(packs_of(one_block(*faces, textures={"all": "test:gone"}))).bake(BLOCK)
    assert baked.missing_textures == {"test:gone", "test:block/model#unset"}


def test_a_filter_hides_the_packs_below_but_not_its_own_files(packs_of):
    lower = {
        "textures/a/one.png": flat(RED),
        "textures/b/one.png": flat(RED),
        "mod:textures/a/one.png": flat(RED),
    }
    metadata = {"filter": {"block": [{"namespace": "minecraft", "path": "textures/a/.*"}, {"path": "dirt"}]}}
    packs = packs_of(lower, {"/pack.mcmeta": metadata, "textures/a/two.png": flat(BLUE)})
    names = "textures/a/one.png", "textures/a/two.png", "textures/b/one.png", "mod:textures/a/one.png"
    assert [packs.find(name) is not None for name in names] == [False, True, True, True]
    assert ModelBakery(packs).bake(BlockState("minecraft:dirt")).missing


HALVES = np.concatenate([flat(RED, 2), flat(GREEN, 2)], axis=1)
PAINT = {"type": "paletted_permutations", "textures": ["art/halves"], "palette_key": "art/key"}
RIGHT_HALF = {"sprite": "cut", "x": 1, "y": 0, "width": 1, "height": 1}


@pytest.mark.parametrize(
    ("source", "sprite", "row"),
    [
        (
            {"type": "single", "resource": "art/halves", "sprite": "mod:alias"},
            "mod:alias",
            [RED, RED, GREEN, GREEN],
        ),
        (
            {"type": "minecraft:directory", "source": "art", "prefix": "x/"},
            "x/halves",
            [RED, RED, GREEN, GREEN],
        ),
        (
            {"type": "unstitch", "resource": "art/halves", "divisor_x": 2, "regions": [RIGHT_HALF]},
            "cut",
            [GREEN] * 2,
        ),
        (
            PAINT | {"permutations": {"blue": "art/blue"}},
            "art/halves_blue",
            [(0, 0, 255, 51)] * 2 + [GREEN] * 2,
        ),
    ],
)
def test_an_atlas_says_where_a_sprite_comes_from(packs_of, source, sprite, row):
    art = {"halves": HALVES, "key": flat(RED, 1), "blue": flat((0, 0, 255, 51), 1)}
    files = {f"textures/art/{name}.png": image for name, image in art.items()}
    sprites = SpriteLibrary(packs_of(files, {"atlases/blocks.json": {"sources": [source]}}))
    assert list(map(tuple, sprites[sprites.id_of(sprite)].frames[0, 0])) == row


def test_an_atlas_filter_removes_only_what_came_before_it(packs_of):
    sources = [{"type": "filter", "pattern": {"path": "_n$"}}, {"type": "single", "resource": "b_n"}]
    files = {f"textures/{name}.png": flat(RED) for name in ("a_n", "b_n", "c")}
    sprites = SpriteLibrary(packs_of(files | {"atlases/blocks.json": {"sources": sources}}))
    assert [sprites.id_of(name) == MISSING_SPRITE for name in ("a_n", "b_n", "c")] == [True, False, False]


@pytest.mark.parametrize("make", [folder_pack, zip_pack])
@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("/Faithful/assets/minecraft/textures/a.png", "it has Faithful/assets/minecraft/textures/, but"),
        ("/assets/assets/minecraft/textures/a.png", "it has assets/assets/minecraft/textures/, but"),
        ("/assets/textures/block/a.png", "looks for assets/NAMESPACE/textures/"),
        ("/assets/Minecraft/models/a.json", "in lower case"),
        ("/assets/minecraft/optifine/ctm/textures/a.png", "does not read its optifine"),
        ("/pack.png", "no assets and no data"),
        ("/data/demo/worldgen/biome/a.json", None),
        ("/assets/demo/textures/a.png", None),
    ],
)
def test_a_pack_that_supplies_nothing_says_why(tmp_path, caplog, make, path, reason):
    open_packs([make(tmp_path / "pack", {"/pack.mcmeta": {}, path: b""})]).close()
    assert [reason in message for message in caplog.messages] == ([True] if reason else [])


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"minecraft:models/block/dirt.json": {"parent": "block/rare"}}, "builds on a file that no pack has"),
        ({"minecraft:blockstates/dirt.json": {"variants": {"": {"model": "block/rare"}}}}, "block/rare"),
    ],
)
def test_what_needs_a_model_of_the_games_jar_gives_way_to_the_pack_below(packs_of, caplog, files, warning):
    bakery = ModelBakery(packs_of(files))
    model = bakery.bake(BlockState("minecraft:dirt"))
    assert not model.missing
    assert {bakery.sprites[sprite].name for sprite in model.quads()["sprite"]} == {"minecraft:block/dirt"}
    assert caplog.text.count(warning) == 1
