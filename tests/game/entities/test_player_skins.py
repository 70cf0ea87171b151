"""The skins that heads' and mannequins' profiles name."""

import base64
import json

import numpy as np
import pytest
from PIL import Image

import game
from game.assets import launcher, packs
from game.builtin.pack.files import open_packs
from tests.support.packs import encoded, flat, zip_pack
from tests.support.submissions import dispatcher_for, skin_of, submit_block, submit_mob

DIGEST = "abc"
CACHED = "9f04f41a848514162050e3d68c1a7abb441dc2b5"
"""printf 'a\\0b\\0c\\0' | sha1sum"""
UUID = "00000001-0000-0002-ffff-ffff00000004"
SKIN = flat((200, 0, 0, 255), 64)


def signed(digest=DIGEST, **more):
    skin = {"url": f"http://textures.example/texture/{digest}", **more}
    return base64.b64encode(json.dumps({"textures": {"SKIN": skin}}).encode()).decode().rstrip("=")


def profile(digest=DIGEST, **more):
    return {
        "name": "Some_One",
        "id": [1, 2, -1, 4],
        "properties": [{"name": "textures", "value": signed(digest, **more)}],
    }


def skins(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encoded(content))
    return folder


@pytest.mark.parametrize("file", ["abc.png", "ab/abc", f"9f/{CACHED}", f"{UUID}.png", "some_ONE.PNG"])
def test_a_head_finds_its_skin_by_any_name_in_either_form(tmp_path, caplog, file):
    dispatcher = dispatcher_for(skins(tmp_path, {file: SKIN}))
    old = {"Name": "Some_One", "Id": UUID, "Properties": {"textures": [{"Value": signed()}]}}
    for data in {"profile": profile()}, {"SkullOwner": old}:
        (head,) = submit_block(dispatcher, "player_wall_head", **data)
        assert skin_of(head).startswith("pearl:skin/")
    assert caplog.messages == []


def test_a_mannequin_takes_its_build_from_its_profile_and_a_worn_head_its_skin(tmp_path):
    dispatcher = dispatcher_for(skins(tmp_path, {"abc.png": SKIN, "other.png": SKIN}))
    hat = {"id": "player_head", "components": {"minecraft:profile": "Other"}}
    slim = profile(metadata={"model": "slim"})
    body, head = submit_mob(dispatcher, "mannequin", profile=slim, equipment={"head": hat})
    assert (skin_of(body), skin_of(head)) == ("pearl:skin/abc", "pearl:skin/other")
    assert body.model.shape is dispatcher.resources.shapes.get("player_slim")


def test_installed_brings_the_launchers_cache(tmp_path, monkeypatch):
    for module in launcher, packs:
        monkeypatch.setattr(module, "launcher_folders", lambda: [tmp_path])
    zip_pack(tmp_path / "versions/1/1.jar", {"textures/block/stone.png": SKIN})
    skins(tmp_path / "assets/skins", {f"9f/{CACHED}": SKIN})
    (head,) = submit_block(dispatcher_for("installed"), "player_head", profile=profile())
    assert skin_of(head) == f"pearl:skin/{CACHED}"


def test_a_skin_that_is_not_found_is_the_default_for_its_uuid_with_one_warning(vanilla_pack, caplog):
    dispatcher = dispatcher_for(vanilla_pack("26.1"))
    heads = [
        submit_block(dispatcher, "player_head", profile=profile() | {"id": [0, 0, 0, n]}) for n in (1, 15, -1)
    ]
    assert [skin_of(*each).removeprefix("entity/player/") for each in heads] == [
        "slim/ari",
        "wide/steve",
        "wide/zuri",
    ]
    assert len(caplog.messages) == 1


def test_a_skin_from_before_1_8_gets_left_limbs_and_loses_its_opaque_hat(tmp_path):
    old = flat((10, 10, 10, 255), 64, 32)
    old[20, 40], old[20, 4], old[8, 8] = (1, 0, 0, 255), (2, 0, 0, 255), (3, 0, 0, 0)
    skin = open_packs([skins(tmp_path, {"old.png": old})]).image("pearl:textures/skin/old.png")
    assert (skin[52, 43, 0], skin[52, 23, 0]) == (1, 2)  # The arm's outside, and the leg's front.
    assert skin[8, 8].tolist() == [3, 0, 0, 255]
    assert not skin[:16, 32:].any()


def test_a_file_that_is_no_skin_is_named(tmp_path, caplog):
    assert open_packs([skins(tmp_path, {"a.png": flat(255, 50)})]).image("pearl:textures/skin/a.png") is None
    assert "a.png: a skin is 64x64 or 64x32, or a multiple, not 50x50" in caplog.text


@pytest.mark.parametrize("count", [12, pytest.param(1132, marks=pytest.mark.extended)])
@pytest.mark.parametrize("path", ["submit", "buffer-source"])
def test_a_wall_of_heads_shows_each_ones_skin(tmp_path, count, path):
    world, side = game.World(min_y=0, height=16), int(count**0.5) + 1
    for number in range(count):
        color = (40 + 16 * (number % 12), 40 + 16 * (number // 12 % 12), 40 + 16 * (number // 144), 255)
        Image.fromarray(flat(color, 64)).save(tmp_path / f"{number:x}.png")
        position = number % side, 0, number // side
        world.set_block(*position, "player_head")
        world.get_block_entity(*position).data["profile"] = profile(f"{number:x}")
    view = {"isometric": True, "yaw": 0, "pitch": 90, "scale": 8, "transparent": True}
    picture = np.asarray(game.render(world, pack=[tmp_path], features=path, **view))
    assert len(np.unique(picture[picture[..., 3] == 255], axis=0)) == count
