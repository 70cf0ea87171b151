"""Mobs as files in a pack."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from game.assets.formulas import MATHS, Formula
from game.builtin.pack.files import open_packs
from game.errors import InputError
from game.level.pack_check import check_packs
from game.world.entity import Entity
from tests.support.submissions import bounds, dispatcher_for, skin_of, submit_entities, submit_mob

BOX = {
    "parts": {
        "body": {"pivot": [0, 24, 0], "cubes": [{"origin": [-2, -8, -3], "size": [4, 8, 6], "uv": [0, 0]}]}
    }
}
BLOB = {"shape": BOX, "skin": "demo:entity/blob"}


def pack_of(folder, files):
    """`files` has JSON by its path under the pack's root, or None for a plain skin."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            Image.new("RGBA", (64, 64), "red").save(path)
        else:
            path.write_text(json.dumps(content))
    return folder


def with_blob(folder, **fields):
    files = {"assets/demo/pearl/mobs/blob.json": BLOB | fields, "assets/demo/textures/entity/blob.png": None}
    return dispatcher_for(pack_of(folder, files))


def test_a_plain_mob_is_one_file(tmp_path):
    (call,) = submit_mob(with_blob(tmp_path, scale=2), "demo:blob")
    assert skin_of(call) == "demo:entity/blob"
    assert bounds(call) == pytest.approx(np.array([(-4, 0, -6), (4, 16, 6)]), abs=0.05)


def test_traits_choose_layers_colours_parts_and_poses(tmp_path):
    dispatcher = with_blob(
        tmp_path,
        traits={
            "hue": "dye('Look.hue|Color', 'white')",
            "flat": "flag('Flat')",
            "gone": "number('Size') > 3",
        },
        layers=[{"if": "hue != 'white'", "skin": "demo:entity/blob", "color": "dye_color(hue)"}],
        hide={"bo*": "gone"},
        gait=["if flat: body.x_rot = pi / 2"],
    )
    assert len(submit_mob(dispatcher, "demo:blob")) == 1
    assert submit_mob(dispatcher, "demo:blob", Look={"hue": "red"}, Color=11)[1].color == 0xFFB02E26
    assert submit_mob(dispatcher, "demo:blob", Color=11)[1].color == 0xFF3C44AA
    assert bounds(*submit_mob(dispatcher, "demo:blob", Flat=1))[1] == pytest.approx((2, 3, 8), abs=0.05)
    assert submit_mob(dispatcher, "demo:blob", Size=4)[0].model.vertex_count == 0


def test_mobs_that_differ_only_in_colour_share_one_model():
    sheep = [Entity("sheep", (0, 0, 0), data={"Color": color}) for color in range(16)]
    assert len({call.model for call in submit_entities(dispatcher_for(), sheep)}) == 2


def test_a_file_that_names_itself_changes_the_one_in_the_pack_below(tmp_path):
    files = {
        "assets/minecraft/pearl/mobs/creeper.json": {"parent": "creeper", "scale": 2},
        "assets/minecraft/pearl/shapes/creeper.json": {"parent": "creeper", "parts": {"head": None}},
    }
    body, _ = submit_mob(dispatcher_for(pack_of(tmp_path, files)), "creeper", powered=1)
    assert bounds(body)[1, 1] == pytest.approx(2 * 18, abs=0.05)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"sise": 1}, "a mob has no field 'sise'"),
        ({"format": 2}, "it is for a later Pearl"),
        ({"shape": "pgi"}, "no pack has a usable shape 'pgi'"),
        ({"shape": "../../pig"}, "no pack has a usable shape"),
        (
            {"shape": {"parts": {"a": {"cubes": [{"origin": [0, 0]}]}}}},
            "'origin' in a cube of the part 'a' must be 3",
        ),
        ({"size": [1]}, "'size' must be 2 numbers"),
        ({"scale": "big"}, "in 'big': nothing is named 'big'"),
        ({"scale": "number('Size')"}, "nothing is named 'number'"),
        ({"scale": "pi.real"}, "a formula cannot hold 'pi.real'"),
        ({"traits": {"age": 1}}, "a trait cannot be named 'age'"),
        ({"skin": "entity/{"}, "cannot be read"),
        ({"render_type": "shiny"}, "there is no render type 'shiny'"),
        ({"gait": ["body.spin = 1"]}, "a gait cannot set 'body.spin'"),
        ({"gait": ["if age > 1: body.x = 1"]}, "nothing is named 'age'"),
        ({"gait": ["trot"]}, "no pack has a usable gait 'trot'"),
        ({"layers": [{"skin": "a"}] * 65}, "'layers' is limited to 64"),
    ],
)
def test_a_mistake_is_named_once_and_the_pack_below_serves(tmp_path, caplog, fields, cause):
    dispatcher = dispatcher_for(pack_of(tmp_path, {"assets/minecraft/pearl/mobs/pig.json": BLOB | fields}))
    for _ in range(2):
        assert skin_of(*submit_mob(dispatcher, "pig")) == "entity/pig/pig_temperate"
    (message,) = caplog.messages
    assert re.search(f"pearl/mobs/pig.json: .*{re.escape(cause)}", message)


def test_parents_that_go_round_are_refused(tmp_path, caplog):
    files = {
        f"assets/demo/pearl/mobs/{name}.json": {"parent": f"demo:{other}"} for name, other in ("ab", "ba")
    }
    assert submit_mob(dispatcher_for(pack_of(tmp_path, files)), "demo:a") == []
    assert "no pack has a usable mob 'demo:a'" in caplog.text


def test_check_pack_reads_these_files(tmp_path, device):
    files = {f"assets/demo/pearl/{kind}/a.json": {"oops": 1} for kind in ("mobs", "shapes", "gaits")}
    packs = open_packs([pack_of(tmp_path, files)])
    assert check_packs(packs, [device]).files == len(packs.faults.messages) == 3


def test_a_value_of_the_wrong_kind_names_its_file_and_formula(tmp_path):
    with pytest.raises(InputError, match=r"blob\.json: in 'kind': it must give a number, not 'x'"):
        submit_mob(with_blob(tmp_path, traits={"kind": "'x'"}, scale="kind"), "demo:blob")


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1 + 2 * 3 - 7 // 2 % 2", 6),
        ("1 < 2 <= 2 and not 0", 1),
        ("'' or 'b'", "b"),
        ("pick(-1, 'a', 'b', 'c')", "c"),
        ("f'n_{1 + 1}'", "n_2"),
        ("between('iron_horse_armor', '', '_horse_armor')", "iron"),
        ("max(1, 3, 2) if 'a' in ('a', 'b') else 0", 3),
    ],
)
def test_formulas_mean_what_they_do_in_python(written, value):
    assert Formula.read(written, "file")(MATHS) == value


@pytest.mark.parametrize(
    "written",
    [
        "open('x')",
        "[1]",
        "9 ** 9",
        "lambda: 1",
        "'a' * 9",
        "'%9d' % 1",
        "'a' + 'a'",
        "f'{1:9}'",
        "-" * 99 + "1",
        "1" * 401,
    ],
)
def test_formulas_can_do_nothing_else(written):
    with pytest.raises((ValueError, InputError)):
        Formula.read(written, "file")(MATHS)


@pytest.mark.parametrize(
    ("mob", "entry", "data"),
    [
        ("wolf", {"assets": {"wild": "other", "tame": "demo:entity/odd"}}, {"Owner": [1, 2, 3, 4]}),
        ("wolf", {"wild_texture": "demo:entity/odd"}, {}),
        ("cat", {"asset_id": "demo:entity/odd"}, {}),
        ("frog", {"asset_id": "demo:entity/odd"}, {}),
        ("chicken", {"asset_id": "demo:entity/odd"}, {"Age": -1}),
        ("cow", {"asset_id": "other", "baby_asset_id": "demo:entity/odd"}, {"Age": -1}),
        ("zombie_nautilus", {"asset_id": "demo:entity/odd"}, {}),
    ],
)
def test_a_data_packs_variant_gives_the_skin(tmp_path, mob, entry, data):
    files = {f"data/demo/{mob}_variant/odd.json": entry, "assets/demo/textures/entity/odd.png": None}
    dispatcher = dispatcher_for(pack_of(tmp_path, files))
    assert skin_of(submit_mob(dispatcher, mob, variant="demo:odd", **data)[0]) == "demo:entity/odd"
    assert skin_of(submit_mob(dispatcher, mob, variant="demo:unknown", **data)[0]).startswith("entity/")


def test_a_data_packs_variant_gives_the_shape_and_wins_over_a_higher_packs_usual_skin(tmp_path):
    entry = {"asset_id": "demo:entity/odd", "model": "cold"}
    below = {"data/demo/pig_variant/odd.json": entry, "assets/demo/textures/entity/odd.png": None}
    above = {"assets/minecraft/textures/entity/pig/pig_temperate.png": None}
    dispatcher = dispatcher_for(pack_of(tmp_path / "below", below), pack_of(tmp_path / "above", above))
    (call,) = submit_mob(dispatcher, "pig", variant="demo:odd")
    assert (skin_of(call), call.model.shape) == (
        "demo:entity/odd",
        dispatcher.resources.shapes.get("pig_cold"),
    )


def test_a_mods_profession_is_in_the_mods_namespace(tmp_path):
    dispatcher = dispatcher_for(
        pack_of(tmp_path, {"assets/demo/textures/entity/villager/profession/baker.png": None})
    )
    calls = submit_mob(dispatcher, "villager", VillagerData={"profession": "demo:baker"})
    assert skin_of(calls[1]) == "demo:entity/villager/profession/baker"


def test_nothing_of_the_mobs_is_loaded_for_a_picture_without_any():
    code = (
        "import sys; from game.builtin.pack.files import open_packs; import game.entities.entity_path\n"
        "assert open_packs().image('textures/entity/chest/normal.png') is not None\n"
        "print(*[each for each in sys.modules if each.endswith(('.mobs', '.formulas', '.recipes', '.stored'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
