import json
import os
import subprocess
import sys

import pytest
from PIL import Image

import game
from game.builtin.scenes.catalogue import SCENES
from game.cli.app import run
from game.cli.commands import COMMANDS
from tests.support.pictures import write_schem
from tests.support.systems import linux

PEARL = [sys.executable, "-m", "game"]
NO_DRIVERS = {
    "VK_ICD_FILENAMES": "/absent.json",
    "__EGL_VENDOR_LIBRARY_FILENAMES": "/absent.json",
    "DISPLAY": "",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_schem(tmp_path / "stone.schem", ["minecraft:stone"] * 2)
    write_schem(tmp_path / "gold.schem", ["minecraft:gold_block"] * 3)
    return tmp_path


def pearl(line):
    return run(line.split())


def test_the_picture_and_its_figures(backend, folder):
    options = f"--backend {backend} --no-fallback --size 40x30 --stats s.json --profile p.json"
    assert pearl(f"render stone.schem -o a.png {options}") == 0
    assert (
        Image.open("a.png").tobytes() == game.render("stone.schem", size=(40, 30), backend=backend).tobytes()
    )
    stats = json.loads((folder / "s.json").read_text())
    # Two blocks in a row show the camera two tops, two sides and one end.
    expected = {
        "backend": backend,
        "sections_total": 1,
        "sections_drawn": 1,
        "triangles": 10,
        "missing_models": [],
    }
    assert {key: stats[key] for key in expected} == expected
    assert stats["draw_calls"] > 0
    assert set(stats["seconds"]) == {"load", "mesh", "draw", "encode"}
    sections = {event["name"] for event in json.loads((folder / "p.json").read_text())["traceEvents"]}
    assert {"root", "gameRenderer", "level", "terrain_setup", "terrain"} <= sections


@pytest.mark.parametrize(
    ("ending", "format"), [("gif", "GIF"), ("webp", "WEBP"), ("png", "PNG"), ("apng", "PNG")]
)
def test_an_orbit_takes_its_format_from_the_ending(ending, format):
    assert pearl(f"render gold.schem -o turn.{ending} --orbit 3 --size 32x32 --transparent") == 0
    with Image.open(f"turn.{ending}") as image:
        assert (image.format, image.n_frames, image.convert("RGBA").getpixel((0, 0))[3]) == (format, 3, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.schem -o old.png", "absent.schem: there is no such file"),
        ("vilage -o old.png", "nor a sample scene (village"),
        ("cut.schem -o old.png", "cut.schem: "),
        ("stone.schem -o old.png --pack absent.zip", "absent.zip"),
        ("stone.schem -o old.png --size big", "size must be WxH"),
        ("stone.schem -o old.png --backend metal", 'no backend named "metal"'),
        ("stone.schem -o old.png --stats absent/s.json", "the folder absent does not exist"),
        ("stone.schem -o old.png --dimension moon", "not in moon"),
        ("stone.schem -o old.png --orbit 3600 --size 4000x4000", "An orbit is at most"),
        ("stone.schem -o new.bmp", "must end in one of .png"),
        ("stone.schem -o new.jpg --transparent", "a JPEG can be neither"),
        ("stone.schem -o stone.schem", "never writes to one"),
        ("stone.schem -o new.jpg --size 65535x1", "at most 65,500 pixels"),
        ("stone.schem -o old.png --stats old.png", "named for two outputs"),
        pytest.param(f"stone.schem -o {'a' * 300}.png", "File name too long", id="long name"),
        ("~absent.schem -o old.png", "~absent.schem: there is no such file"),
        ("stone.schem gold.schem -o out --ending /../a.png", "must end in one of .png"),
        ("stone.schem gold.schem -o old.png", "old.png: cannot be made a folder"),
    ],
)
def test_a_mistake_is_one_message_and_changes_no_file(folder, capsys, arguments, message):
    (folder / "cut.schem").write_bytes((folder / "stone.schem").read_bytes()[:60])
    (folder / "old.png").write_bytes(b"old")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert pearl(f"render {arguments}") == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("jobs", [1, 2])
def test_many_sources_go_on_past_a_bad_one(folder, capsys, jobs):
    (folder / "bad.schem").write_text("no")
    (folder / "other").mkdir()
    write_schem(folder / "other/Stone.schem", ["minecraft:dirt"])
    sources = "stone.schem bad.schem gold.schem other/Stone.schem"
    assert pearl(f"render {sources} -o out --size 24x24 --jobs {jobs} --stats out/s.json") == 2
    assert sorted(path.name for path in (folder / "out").iterdir()) == [
        "Stone-2.png",
        "gold.png",
        "s.json",
        "stone.png",
    ]
    assert Image.open("out/gold.png").tobytes() == game.render("gold.schem", size=(24, 24)).tobytes()
    assert len(json.loads((folder / "out/s.json").read_text())) == 3
    summary, count, failure = capsys.readouterr().err.splitlines()[-3:]
    assert ("3 of 4" in summary, "1 failed" in count, "bad.schem" in failure) == (True, True, True)


@pytest.mark.parametrize("out", ["out", "v1.2/"])
def test_a_glob_that_matches_one_source_still_fills_a_folder(out):
    assert pearl(f"render stone.schem -o {out} --size 8x8 --ending webp") == 0
    assert Image.open(f"{out}/stone.webp").format == "WEBP"


def test_a_view_of_nothing_says_so(capsys):
    assert pearl("render stone.schem -o a.png --size 8x8 --camera=900,0,0,0,0 --distance 2") == 0
    assert "stone.schem: No blocks are in range" in capsys.readouterr().err


def test_many_sources_on_a_dask_cluster_whose_warnings_come_back_once(folder, capsys):
    from distributed import LocalCluster

    write_schem(folder / "odd.schem", ["mod:odd"])
    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        options = f"-o out --size 24x24 --scheduler {cluster.scheduler_address}"
        assert pearl(f"render stone.schem odd.schem gold.schem {options}") == 0
    assert capsys.readouterr().err.count("odd.schem: No pack has a model for mod:odd") == 1
    for name in "stone", "gold":
        assert (
            Image.open(f"out/{name}.png").tobytes() == game.render(f"{name}.schem", size=(24, 24)).tobytes()
        )


@linux("variables that hide drivers")
def test_no_driver_is_a_message_that_says_what_to_do():
    def without_drivers(*arguments):
        return subprocess.run(
            [*PEARL, *arguments], env=os.environ | NO_DRIVERS, capture_output=True, text=True
        )

    failed = without_drivers("render", "stone.schem", "-o", "a.png")
    assert failed.returncode == 2
    assert all(word in failed.stderr for word in ("opengl", "vulkan", "nstall"))
    assert "Traceback" not in failed.stderr
    reports = json.loads(without_drivers("devices", "--json").stdout)
    assert [(report["available"], bool(report["mend"])) for report in reports.values()] == [(False, True)] * 2


def test_devices_lists_both_backends(capsys):
    assert pearl("devices --json") == 0
    reports = json.loads(capsys.readouterr().out)
    assert {name: report["backend_name"] for name, report in reports.items()} == {
        "opengl": "opengl",
        "vulkan": "vulkan",
    }
    assert pearl("devices") == 0
    assert capsys.readouterr().out.count("max texture size: ") == 2


def test_compare_passes_like_pictures_and_fails_unlike_ones(capsys):
    assert pearl("compare stone.schem --size 40x30 --no-fallback") == 0
    assert "0 of 1200 pixels" in capsys.readouterr().out
    # The null backend clears and draws nothing.
    assert pearl("compare stone.schem --size 40x30 --backends opengl,null -o diff.png") == 1
    assert Image.open("diff.png").getpixel((20, 15)) == (255, 0, 0)


@pytest.mark.parametrize(
    ("flags", "code"), [("", 0), ("--levels 2", 1), ("--tolerance 0.05", 1), ("--tolerance 3", 0)]
)
def test_compare_forgives_a_moved_edge_unless_a_limit_is_given(flags, code, monkeypatch):
    def render(source, *, backend, **options):
        picture = Image.new("RGB", (40, 30))
        picture.paste("white", (0, 0, 20 + (backend == "vulkan"), 30))
        return picture

    monkeypatch.setattr("game.pictures.renderer.render", render)
    assert pearl(f"compare stone.schem {flags}") == code


def test_compare_locates_the_first_draw_that_differs(capsys):
    assert pearl("compare stone.schem --size 40x30 --backends opengl,null --locate --artifacts out") == 1
    assert '"lightmap", at draw 1 of 1.\n  pipeline: minecraft:pipeline/lightmap\n' in capsys.readouterr().out
    assert Image.open("out/difference.png").size == (16, 16)


def test_scenes_are_listed(capsys):
    assert pearl("scenes") == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(SCENES)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(capsys, command):
    assert pearl(f"{command} --help") == 0
    assert f"pearl {command}" in capsys.readouterr().out
