import inspect
import re

import pytest
from mypy import api as mypy

import game
from game.pictures.options import RendererOptions, RenderOptions, declared, parse_options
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


def test_a_renderer_takes_the_options_that_are_declared_for_it():
    assert set(inspect.signature(game.Renderer).parameters) == set(RendererOptions.__annotations__)


PROGRAM = """import game
game.render("a", size=(1, 2), camera="1,2,3,4,5", pack=["b"], backend="vulkan", transparency="oit")
game.render("a", supersampel=2)
game.render_many(["a"], "b", size=3)
game.Renderer().render("a", backend="vulkan")
game.Renderer().render_frames("a", transparency="none")
"""


@pytest.mark.extended
def test_mypy_knows_the_keywords(monkeypatch, tmp_path):
    monkeypatch.chdir(REPOSITORY)  # For the settings, and the cache that `make lint` has filled.
    (tmp_path / "program.py").write_text(PROGRAM)
    report, _, _ = mypy.run([str(tmp_path / "program.py")])
    assert re.findall(r"program.py:(\d+): error", report) == ["3", "4", "5", "6"], report
