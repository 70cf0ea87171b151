"""What was released keeps working. Additions pass; `make record-release` makes promises of them."""

import json
import sys
import types

import click
import pytest

from tests.released import surface
from tests.released.breaks import breaks


def test_nothing_that_was_released_is_broken():
    released = json.loads(surface.RECORD.read_text("utf-8"))
    found = breaks(released, surface.surface())
    assert not found, "\n".join(found)


@pytest.fixture
def described(tmp_path, monkeypatch):
    """The entries of the `X` that some source defines, as if it were in the backend interface."""

    def described(source):
        name = f"example_{len(list(tmp_path.iterdir()))}"
        module = types.ModuleType(name)
        module.__file__ = str(tmp_path / f"{name}.py")
        (tmp_path / f"{name}.py").write_text(source)
        monkeypatch.setitem(sys.modules, name, module)
        exec("import abc, dataclasses, enum, typing\n" + source, vars(module))
        return surface.describe(f"{surface.BACKEND_INTERFACE}.X", module.X)

    yield described
    surface._syntax.cache_clear()


FUNCTION = "def X({}): ..."
ENUM = "class X(enum.Enum):\n {}"
RECORD = "@dataclasses.dataclass\nclass X:\n {}"
TUPLE = "class X(typing.NamedTuple):\n {}"
CLASS = "class X:\n def __init__(self): {}"
ERROR = "class X({}): ..."
BACKEND = "class X(abc.ABC):\n @abc.abstractmethod\n def draw(self, count{}"


@pytest.mark.parametrize(
    ("form", "released", "compatible", "broken"),
    [
        (FUNCTION, "a, b", "a, b, c=0", "a, b, c"),
        (FUNCTION, "a, b", "a, b=0", "b, a"),
        (FUNCTION, "a, b=0", "a, b=0, *, c=0", "a, c=0, b=0"),
        (FUNCTION, "a=0", "a=0, **more", "a=1"),
        (FUNCTION, "a=0", "a=0, *more", "a"),
        (FUNCTION, "a, /", "b", "*, a"),
        (FUNCTION, "*, a, b", "b, a", "*, a"),
        (FUNCTION, "a", "a, *, b=0", "a, /"),
        (FUNCTION, "*a, **b", "*c, e=0, **d", "*a"),
        (ENUM, "A = 1; B = 2", "A = 1; C = 3; B = 2", "A = 1"),
        (ENUM, "A = 1; B = 2", "B = 2; A = 1", "A = 2; B = 1"),
        (RECORD, "a: int; b: int", "a: int; b: int; c: int = 0", "b: int; a: int"),
        (TUPLE, "a: int", "a: int = 0", "a: int; b: int = 0"),
        (CLASS, "self.a = 0", "...\n a = property()", "self._a = 0"),
        (ERROR, "LookupError", "KeyError", "ValueError"),
        (
            BACKEND,
            "): ...",
            "): ...\n def end(self): ...",
            "): ...\n @abc.abstractmethod\n def end(self): ...",
        ),
        (BACKEND, "): ...", "): ...\n info: int = 0", "): ...\n info: int"),
        (BACKEND, "): ...", ": int): ...", ", first=0): ..."),
    ],
)
def test_a_compatible_change_passes_and_a_break_does_not(described, form, released, compatible, broken):
    promise = described(form.format(released))
    assert breaks(promise, described(form.format(compatible))) == []
    assert breaks(promise, described(form.format(broken))) != []


def test_a_command_may_gain_only_what_is_optional():
    def described(*parameters):
        return surface.describe_command("x", click.Command("x", params=list(parameters)))

    source, size = click.Argument(["source"]), click.Option(["--size"], default=1)
    many, fast = click.Argument(["source"], nargs=-1, required=True), click.Option(["--fast"], is_flag=True)
    other, out = click.Argument(["other"]), click.Option(["--out"], required=True)
    assert breaks(described(source, size), described(many, size, fast)) == []
    assert breaks(described(source, size), described(source, other, out)) == [
        "x: arguments: there were 1, and are 2",
        "x: required: --out is new",
        "x --size: is gone",
    ]


def test_of_games_classes_only_fields_and_documented_members_are_promised():
    entries = {"game.A.field": {"field": True}, "game.A.told": {}, "game.A.untold": {}, "pearl.B.untold": {}}
    pages = ["An `A` is `told`, and untold.", "`untold`"]
    assert list(surface.promised(entries, pages)) == ["game.A.field", "game.A.told", "pearl.B.untold"]
