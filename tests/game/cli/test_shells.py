"""What Windows's shells leave to the program. Other systems get the same."""

import os
import subprocess
import sys

import pytest
from platformdirs import user_cache_dir

from game.cli.app import run
from tests.support.pictures import write_schem


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_wildcards_are_expanded_and_brackets_are_letters(tmp_path):
    (folder := tmp_path / "builds [old]").mkdir()
    for name in "a.schem", "b [2].schem", "c.litematic":
        write_schem(folder / name, ["minecraft:stone"])
    assert run(["render", str(folder / "*.schem"), "-o", "gallery", "--size", "8x8"]) == 0
    assert sorted(path.name for path in (tmp_path / "gallery").iterdir()) == ["a.png", "b [2].png"]


def test_a_wildcard_that_matches_nothing_is_named(capsys):
    assert run(["render", "*.schem", "-o", "gallery"]) == 2
    assert "*.schem: there is no such file" in capsys.readouterr().err


def test_a_tilde_is_the_home_folder_in_any_path(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    write_schem(home / "a.schem", ["minecraft:stone"])
    monkeypatch.setenv("PEARL_CACHE_DIR", os.environ.get("PEARL_CACHE_DIR") or user_cache_dir("pearl"))
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    assert run(["render", "~/*.schem", "-o", "~/a.png", "--stats=~/a.json", "--size", "8x8"]) == 0
    assert run(["render", "~/a.schem", "-o~/b.png", "--size", "8x8"]) == 0
    assert sorted(path.name for path in home.iterdir()) == ["a.json", "a.png", "a.schem", "b.png"]


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    write_schem(tmp_path / "城堡.schem", ["mod:µ×城"])
    (tmp_path / "坏.schem").write_text("no")

    def inspect(name):
        command = [sys.executable, "-m", "game", "inspect", name]
        return subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)

    assert "µ×城" in inspect("城堡.schem").stdout.decode()
    assert "坏.schem" in inspect("坏.schem").stderr.decode()
