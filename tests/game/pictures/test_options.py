import re

import pytest
from mypy import api as mypy

import game
from game.pictures.options import RenderOptions, declared, parse_options
from tests.support.pictures import write_schem
from tests.support.processes import REPOSITORY


def test_text_and_python_values_read_alike():
    text = {"size": "64 × 48", "camera": "1, 2.5,-3 90 0", "distance": "3", "fov": "60", "post": None}
    values = {"size": [64, 48], "camera": (1, 2.5, -3, 90, 0), "distance": 3.0, "fov": 60}
    read = parse_options(text)
    assert read == parse_options(values)
    assert (read["size"], read["distance"], read["supersample"], read["no_cull"]) == ((64, 48), 3, 1, False)


def test_the_manual_has_every_option():
    flags = re.findall(r"`--([a-z-]+)", (REPOSITORY / "docs/rendering.md").read_text("utf-8"))
    assert set(declared(RenderOptions)) - {flag.replace("-", "_") for flag in flags} == set()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pack": 3}, "pack must be a path"),
        ({"pack": ["a.zip", None]}, "pack must be a path"),
        ({"pack_shaders": "no"}, "pack-shaders must be true or false"),
        ({"adaptor": 0}, "Did you mean adapter"),
        ({"size": (8, 8)}, "size is chosen for each picture"),
    ],
)
def test_a_renderers_options_are_checked_as_they_are_declared(options, message):
    with pytest.raises(game.InputError, match=message):
        game.Renderer("null", **options)


@pytest.mark.parametrize(
    "job",
    [
        lambda source, out, pack: game.render_many([source], out, pack=pack),
        lambda source, out, pack: game.layers(source, out, pack=pack),
        lambda source, out, pack: game.export(source, out / "../a.glb", pack=pack),
    ],
    ids=["render_many", "layers", "export"],
)
def test_packs_that_can_be_listed_only_once_are_not_lost(job, tmp_path):
    write_schem(tmp_path / "a.schem", ["minecraft:stone"])
    with pytest.raises(game.InputError, match="no such pack"):
        job(tmp_path / "a.schem", tmp_path / "out", iter([tmp_path / "absent"]))


PROGRAM = """import game
game.render("a", size=(1, 2), camera="1,2,3,4,5", pack=["b"], backend="vulkan", transparency="oit")
game.render("a", supersampel=2)
game.render_many(["a"], "b", size=3)
game.Renderer().render("a", backend="vulkan")
game.Renderer().render_frames("a", transparency="none")
game.Renderer("vulkan", pack="a", pack_shaders="no")
"""


@pytest.mark.extended
def test_mypy_knows_the_keywords(monkeypatch, tmp_path):
    monkeypatch.chdir(REPOSITORY)  # For the settings, and the cache that `make lint` has filled.
    (tmp_path / "program.py").write_text(PROGRAM)
    report, _, _ = mypy.run([str(tmp_path / "program.py")])
    assert re.findall(r"program.py:(\d+): error", report) == ["3", "4", "5", "6", "7"], report
