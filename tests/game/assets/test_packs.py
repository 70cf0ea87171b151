import io
import json
import struct
import zipfile
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from game.assets import launcher
from game.assets.pack_files import MAX_FILE_BYTES
from game.assets.pack_metadata import NEWEST_FORMAT, active_overlays
from game.assets.resources import Resource
from game.builtin.pack.files import open_packs
from game.errors import InputError
from tests.support.packs import encoded, flat, folder_pack, left_out, zip_pack
from tests.support.systems import posix

FILES = {"texts/a.json": {"from": "pack"}, "mod:texts/b.json": {"from": "mod"}}


@pytest.mark.parametrize(
    "make",
    [
        lambda tmp: folder_pack(tmp / "pack", FILES),
        lambda tmp: folder_pack(tmp / "outer/My Pack", FILES).parent,
        lambda tmp: zip_pack(tmp / "pack.zip", FILES),
        lambda tmp: zip_pack(tmp / "client.jar", FILES | {"/net/Main.class": b""}),
        lambda tmp: zip_pack(tmp / "pack.zip", FILES, around="My Pack/v2/"),
        lambda tmp: zip_pack(
            tmp / "pack.zip", {"/__MACOSX/assets/._a": b"", "/p/assets/x": b""} | _under("p", FILES)
        ),
    ],
)
def test_every_container_gives_the_same_resources(tmp_path, make):
    with open_packs([make(tmp_path)]) as packs:
        assert packs.json("texts/a.json") == packs.json("minecraft:texts/a.json") == {"from": "pack"}
        assert packs.json("mod:texts/b.json") == {"from": "mod"}
        assert packs.find("texts/b.json") is None
        assert packs.user_packs[0].ids("texts/") == ["minecraft:texts/a.json", "mod:texts/b.json"]


def _under(folder, files):
    paths = {name: name.replace(":", "/") if ":" in name else f"minecraft/{name}" for name in files}
    return {f"/{folder}/assets/{paths[name]}": content for name, content in files.items()}


def test_a_zip_with_backslashes_is_read(tmp_path):
    path = zip_pack(tmp_path / "pack.zip", {"/assets\\minecraft\\a.json": {"n": 1}})
    assert open_packs([path]).json("a.json") == {"n": 1}


def test_later_packs_lie_over_earlier_ones_and_all_over_the_built_in_one(tmp_path):
    lower = folder_pack(tmp_path / "lower", {"a.json": {"n": 1}, "b.json": {"n": 1}, "new.json": {"n": 1}})
    upper = folder_pack(tmp_path / "upper", {"a.json": {"n": 2}, "old.json": {"n": 2}})
    packs = open_packs([lower, upper])
    assert [resource.json()["n"] for resource in packs.find_all("a.json")] == [2, 1]
    assert packs.json("b.json") == {"n": 1}
    assert packs.json("new.json", "old.json") == {"n": 2}
    assert packs.find("blockstates/stone.json").source.startswith("built-in pack")


def test_overlays_apply_by_format_with_later_ones_on_top(tmp_path):
    entries = [
        {"directory": "first", "formats": [20, 999]},
        {"directory": "second", "min_format": [70, 0], "max_format": 999},
        {"directory": "old", "formats": {"min_inclusive": 1, "max_inclusive": 19}},
    ]
    files = {"/pack.mcmeta": {"pack": {"pack_format": 15}, "overlays": {"entries": entries}}}
    files |= {f"{name}.json": {"in": "base"} for name in "abc"}
    files |= _under("first", {"a.json": {"in": "first"}, "b.json": {"in": "first"}})
    files |= _under("second", {"a.json": {"in": "second"}}) | _under("old", {"c.json": {"in": "old"}})
    packs = open_packs([zip_pack(tmp_path / "pack.zip", files)])
    assert [packs.json(f"{name}.json")["in"] for name in "abc"] == ["second", "first", "base"]


def test_an_old_pack_is_read_as_by_the_newest_game_it_knew():
    entries = [
        {"directory": "then", "formats": 34},
        {"directory": "before", "formats": [15, 33]},
        {"directory": "future", "formats": [NEWEST_FORMAT + 1, 9999]},
    ]
    assert active_overlays({"pack": {"supported_formats": [15, 34]}, "overlays": {"entries": entries}}) == [
        "then"
    ]


@pytest.mark.parametrize(
    "metadata", [b'{"pack": ', {"overlays": {"entries": [{"directory": "../secret", "formats": [0, 999]}]}}]
)
def test_bad_metadata_costs_only_the_overlays(tmp_path, caplog, metadata):
    folder_pack(tmp_path / "secret", {"a.json": {"n": "secret"}})
    packs = open_packs([folder_pack(tmp_path / "pack", {"/pack.mcmeta": metadata, "a.json": {"n": 1}})])
    assert packs.json("a.json") == {"n": 1}
    assert "pack.mcmeta" in caplog.text


@pytest.mark.parametrize(
    "data",
    [
        b'\xef\xbb\xbf{"a": [1, 2]}',
        b'// note\r\n{\r\n\t"a": [1, /* one more */ 2,],\r\n}\r\n',
        b"{a: [1, 2.0]}",
        b'{"a": 0, "a": [1, 2]}}',
        '{"a": [1, 2]} // café'.encode("cp1252"),
    ],
)
def test_json_as_people_save_it(data):
    assert Resource("file", data).json() == {"a": [1, 2]}


@pytest.mark.parametrize(
    ("data", "value"),
    [
        (b'{0: "1: a", /* " */ 2x : 3}', {"0": "1: a", "2x": 3}),
        (b'{"a": "two\r\nlines // \\" too",}', {"a": 'two\r\nlines // " too'}),
        (rb'{"a": "\ud800a\ud83d\ude00"}', {"a": "\ufffda\U0001f600"}),
    ],
)
def test_json_that_only_the_game_takes(data, value):
    assert Resource("file", data).json() == value


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{\n "a": 1\n "b": 2\n}', "file:3: not valid JSON: Expected comma or '}'"),
        (b"", "file:1: not valid JSON"),
        (b"[1]", "file: expected a JSON object"),
        (b'{"a":' * 10_000, "nesting"),
        (b" " * (17 << 20), "limited to 16 MB"),
        (b'{"a":[' + b"{}," * 500_000 + b"]}", "limited to 500,000 objects and arrays"),
    ],
    ids=["comma", "empty", "list", "deep", "long", "wide"],
)
def test_bad_json_names_the_file_and_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        Resource("file", data).json()


def _paletted():
    image = Image.new("P", (1, 1), 1)
    image.putpalette([0, 0, 0, 10, 20, 30])
    image.info["transparency"] = bytes([255, 40])
    return image


@pytest.mark.parametrize(
    ("image", "texel"),
    [
        (Image.new("RGB", (1, 1), (1, 2, 3)), [1, 2, 3, 255]),
        (Image.new("L", (1, 1), 90), [90, 90, 90, 255]),
        (Image.new("LA", (1, 1), (90, 7)), [90, 90, 90, 7]),
        (Image.new("1", (1, 1), 1), [255, 255, 255, 255]),
        (Image.new("I;16", (1, 1), 0x8080), [128, 128, 128, 255]),
        (_paletted(), [10, 20, 30, 40]),
    ],
)
def test_every_kind_of_png_becomes_rgba(image, texel):
    assert Resource("file", encoded(image)).image().tolist() == [[texel]]


def test_bad_images_name_the_file():
    png = encoded(np.arange(1024, dtype=np.uint8).reshape(16, 16, 4))
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + png[24:29]
    huge = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    for data, cause in (
        (b"text", "not a readable PNG"),
        (png[:50], "not a readable PNG"),
        (huge, "past the limit"),
    ):
        with pytest.raises(InputError, match=f"skin.png: .*{cause}"):
            Resource("skin.png", data).image()


def test_what_is_not_a_pack_is_refused_by_name(tmp_path):
    whole = zip_pack(tmp_path / "whole.zip", FILES).read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[:-30])
    (tmp_path / "empty").mkdir()
    zip_pack(tmp_path / "world.zip", {"/level.dat": b""})
    causes = {"absent": "no such pack", "cut.zip": "cut off", "empty": "no assets", "world.zip": "no assets"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            open_packs([tmp_path / name])


def test_compression_that_the_game_does_not_read_is_refused(tmp_path, caplog):
    with zipfile.ZipFile(tmp_path / "pack.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("assets/minecraft/a.json", b"{}")
    with left_out(caplog, r"a\.json: .* Deflate"):
        open_packs([tmp_path / "pack.zip"]).find("a.json")


def test_a_file_that_unpacks_past_the_limit_is_refused_unread(tmp_path, caplog):
    with zipfile.ZipFile(tmp_path / "pack.zip", "w") as archive:
        archive.writestr("assets/minecraft/big.png", b"")
        archive.getinfo("assets/minecraft/big.png").file_size = MAX_FILE_BYTES + 1
    with left_out(caplog, r"big\.png: files in a pack are limited to 128 MB"):
        open_packs([tmp_path / "pack.zip"]).find("big.png")


@pytest.mark.parametrize(
    "resource_id", ["../../../secret.json", "..:../secret.json", "a\\..\\b", "/secret.json"]
)
def test_an_id_cannot_leave_the_pack(tmp_path, resource_id):
    (tmp_path / "secret.json").write_text("{}")
    with pytest.raises(InputError, match="outside the pack"):
        open_packs([folder_pack(tmp_path / "pack", FILES)]).find(resource_id)


@posix("symbolic links")
def test_a_link_cannot_leave_the_pack(tmp_path, caplog):
    (tmp_path / "secret.json").write_text("{}")
    assets = folder_pack(tmp_path / "pack", FILES) / "assets/minecraft"
    (assets / "file.json").symlink_to(tmp_path / "secret.json")
    (assets / "folder").symlink_to(tmp_path)
    (assets / "inside.json").symlink_to(assets / "texts/a.json")
    packs = open_packs([tmp_path / "pack"])
    assert packs.json("inside.json") == {"from": "pack"}
    for resource_id in ("file.json", "folder/secret.json"):
        with left_out(caplog, "a link to a file outside the pack"):
            assert packs.find(resource_id) is None


def test_installed_is_the_newest_version_and_not_the_last_name_or_date(tmp_path, monkeypatch):
    monkeypatch.setattr(launcher, "launcher_folders", lambda: [tmp_path])
    with pytest.raises(InputError, match="no client jar in"):
        open_packs(["installed"])
    for name, version in (("1.21.10", 4556), ("1.21.4", 4189), ("1.8.9", None)):
        facts = {"/version.json": json.dumps({"world_version": version}).encode()} if version else {}
        zip_pack(tmp_path / f"versions/{name}/{name}.jar", {"textures/a.png": flat(0)} | facts)
    zip_pack(tmp_path / "versions/loader/loader.jar", {"/version.json": {"world_version": 9999}})
    (tmp_path / "versions/loader/partial.jar").write_bytes(b"")
    assert open_packs(["installed"]).user_packs[0].name.endswith("1.21.10.jar")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("blocks/planks_big_oak", "block/dark_oak_planks"),
        ("blocks/log_birch_top", "block/birch_log_top"),
        ("blocks/glass_pane_top_silver", "block/light_gray_stained_glass_pane_top"),
        ("blocks/wheat_stage_3", "block/wheat_stage3"),
        ("blocks/gravel", "block/gravel"),
        ("items/gold_sword", "item/golden_sword"),
    ],
)
def test_a_pack_from_before_the_renaming_gives_its_textures_but_not_its_models(tmp_path, old, new):
    files = {"textures/blocks/stone.png": b"", f"textures/{old}.png": b"old", "models/block/torch.json": {}}
    packs = open_packs([zip_pack(tmp_path / "pack.zip", files | {f"textures/{old}.png.mcmeta": b"meta"})])
    assert packs.find(f"textures/{new}.png").data == b"old"
    assert packs.find(f"textures/{new}.png.mcmeta").data == b"meta"
    assert packs.find("models/block/torch.json").source.startswith("built-in pack")


def test_old_files_left_in_a_new_pack_do_not_make_it_old(tmp_path):
    files = {"textures/blocks/stone.png": b"old", "textures/block/stone.png": b"new"}
    assert open_packs([folder_pack(tmp_path, files)]).find("textures/block/stone.png").data == b"new"


EDITS = st.lists(st.tuples(st.floats(0, 1, exclude_max=True), st.integers(0, 255)), min_size=1, max_size=4)


def _mutated(data, edits):
    data = bytearray(data)
    for place, value in edits:
        data[int(place * len(data))] = value
    return bytes(data)


@settings(max_examples=200)
@given(edits=EDITS, in_the_picture=st.booleans())
def test_damaged_bytes_give_a_picture_or_an_input_error(tmp_path_factory, edits, in_the_picture):
    png, path = encoded(_paletted()), tmp_path_factory.getbasetemp() / "damaged.zip"
    zip_pack(path, {"a.png": _mutated(png, edits) if in_the_picture else png})
    if not in_the_picture:
        path.write_bytes(_mutated(path.read_bytes(), edits))
    try:
        with open_packs([path]) as packs:
            image = packs.image("a.png")
        outcome = image is None or image.shape == (1, 1, 4)
    except InputError as error:
        outcome = "damaged.zip" in str(error)
    assert outcome


def test_sixteen_bit_grey_keeps_its_clear_colour():
    file = io.BytesIO()
    Image.fromarray(np.array([[0x8000, 0x1234]], np.uint16)).save(file, "PNG", transparency=0x1234)
    assert Resource("a.png", file.getvalue()).image().tolist() == [[[128, 128, 128, 255], [18, 18, 18, 0]]]


@pytest.mark.parametrize(("name", "cause"), [("manifest.json", "Bedrock"), ("Inner.zip", r"give Inner\.zip")])
def test_what_is_often_taken_for_a_pack(tmp_path, name, cause):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / name).touch()
    for path in tmp_path / "folder", zip_pack(tmp_path / "a.zip", {f"/{name}": b""}):
        with pytest.raises(InputError, match=f"{path.name}: .*{cause}"):
            open_packs([path])
