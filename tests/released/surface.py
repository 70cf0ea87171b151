"""Describes the public surface, as one entry for each dotted name or flag.

`make record-release` runs this file, which writes `surface.json` beside it. That is the promise to which
`test_surface.py` holds every later commit.
"""

import ast
import dataclasses
import enum
import inspect
import json
import re
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Unpack, get_args, get_origin

import game
from game.cli import commands
from game.pictures.forms import FLAG
from game.pictures.options import declared
from tests.released.breaks import breaks

RECORD = Path(__file__).with_name("surface.json")
BACKEND_INTERFACE = "pearl.frontend.backend"
MODULES = (
    "game",
    "pearl",
    "pearl.api",
    "pearl.toolkit",
    "pearl.window",
    "pearl.conformance",
    "pearl.lockstep",
    "pearl.backends.null",
    BACKEND_INTERFACE,
)
OPERATORS = {f"__{name}__" for name in ("call", "contains", "enter", "exit", "getitem", "iter", "len")}


def surface():
    """All that could be public. Of `game`'s classes, `promised` keeps only a part."""
    entries = describe_command("$ pearl", commands._app(()))
    for module in map(import_module, MODULES):
        for name in module.__all__:
            entries |= describe(f"{module.__name__}.{name}", getattr(module, name))
    return entries


def promised(entries, pages):
    """The entries, less those members of `game`'s classes that no page about the class names."""
    named = [_code_words(page) for page in pages]

    def is_promised(path, entry):
        match path.split("."):
            case "game", owner, member if member not in {*OPERATORS, "close"} and not entry.get("field"):
                return any({owner, member} <= words for words in named)
        return True

    return {path: entry for path, entry in entries.items() if is_promised(path, entry)}


def describe(path, value):
    """The entries of one public name."""
    if inspect.isclass(value):
        return _describe_class(path, value)
    return {path: {"parameters": _parameters(value)} if inspect.isfunction(value) else {}}


def describe_command(path, command):
    """The entries of a command, its flags and its subcommands."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each.param_type_name == "option"]
    entries = {
        path: {
            "arguments": [{"required": each.required, "many": each.nargs == -1} for each in arguments],
            "required": sorted(each.opts[0] for each in options if each.required),
        }
    }
    for option in options:
        takes = "nothing" if option.is_flag else "values" if option.multiple else "a value"
        for flag in option.opts + option.secondary_opts:
            entries[f"{path} {flag}"] = {"takes": takes, "default": _text(option.to_info_dict()["default"])}
    for name, subcommand in getattr(command, "commands", {}).items():
        entries |= describe_command(f"{path} {name}", subcommand)
    return entries


def _describe_class(path, cls):
    if issubclass(cls, enum.Enum):
        members = cls.__members__.items()
        return {path: {}} | {f"{path}.{name}": _describe_enum_member(each) for name, each in members}
    own = [base for base in cls.__mro__ if base.__module__.split(".")[0] == cls.__module__.split(".")[0]]
    annotated = {name for base in own for name in inspect.get_annotations(base)}
    names = annotated.union(*map(vars, own), *map(_set_on_self, own))
    names = sorted(name for name in names if not name.startswith("_") or name in OPERATORS)
    entry = {}
    if issubclass(cls, BaseException):
        entry["caught_as"] = [base.__name__ for base in cls.__mro__[1:-2]]
    if issubclass(cls, tuple):
        entry["unpacks_as"] = list(cls._fields)
    is_protocol = getattr(cls, "_is_protocol", False)
    is_implemented = is_protocol or (inspect.isabstract(cls) and path.startswith(BACKEND_INTERFACE))
    if is_implemented:
        unset = {name for name in annotated if not hasattr(cls, name)}
        entry["required"] = names if is_protocol else sorted(cls.__abstractmethods__ | unset)
    elif not inspect.isabstract(cls):
        maker = cls.__new__ if issubclass(cls, tuple) else cls.__init__
        entry["parameters"] = _parameters(maker)[1:] if inspect.isfunction(maker) else []
    return {path: entry} | {f"{path}.{name}": _describe_member(cls, name, is_implemented) for name in names}


def _describe_enum_member(member):
    """Other values are records of Pearl's own, which a program reaches by the member's attributes."""
    return {"value": member.value} if isinstance(member.value, int | str) else {}


def _describe_member(cls, name, is_implemented):
    member = inspect.getattr_static(cls, name, None)
    if name in getattr(cls, "_fields", ()) or name in getattr(cls, "__dataclass_fields__", ()):
        return {"field": True}
    if isinstance(member, classmethod | staticmethod):
        return {"parameters": _parameters(getattr(cls, name)), "on_class": True}
    if inspect.isfunction(member):
        # Pearl calls what others implement, so there even an optional parameter cannot be added.
        return {"called_with" if is_implemented else "parameters": _parameters(member)[1:]}
    return {}


def _parameters(function):
    """Each as `[name, kind]`, or `[name, kind, default]`. Typed `**options` are listed one by one too."""
    parameters = inspect.signature(function).parameters.values()
    return [
        [each.name, each.kind.name.lower(), *([] if each.default is each.empty else [_text(each.default)])]
        for each in parameters
    ] + [
        [name, "keyword_only", _text(default)]
        for each in parameters
        if get_origin(each.annotation) is Unpack
        for name, default in _keywords(*get_args(each.annotation))
    ]


def _keywords(group):
    group = get_origin(group) or group
    options = declared(group)
    for name in group.__annotations__:
        option = options.get(name)
        yield name, option and (False if option.form is FLAG else option.default)


def _text(value):
    """A default as text that is the same in every run, and stays so when a record gains a field."""
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if dataclasses.is_dataclass(value):
        return f"{type(value).__name__}(...)"
    if isinstance(value, tuple):
        return f"({', '.join(map(_text, value))})"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(_text, value)))}}}"
    return repr(value.as_posix()) if isinstance(value, Path) else re.sub(r" at 0x\w+", "", repr(value))


def _set_on_self(cls):
    """The attributes that the methods of a class give its instances."""
    return {
        node.attr
        for definition in _syntax(cls.__module__).body
        if isinstance(definition, ast.ClassDef) and definition.name == cls.__name__
        for node in ast.walk(definition)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if isinstance(node.value, ast.Name) and node.value.id == "self"
    }


@cache
def _syntax(module):
    return ast.parse(inspect.getsource(sys.modules[module]))


def _code_words(page):
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`.*?`", page, flags=re.DOTALL))))


def record():
    """Promise today's surface, unless it breaks the last promise."""
    entries = surface()
    released = json.loads(RECORD.read_text("utf-8"))
    if broken := breaks(released, entries):
        sys.exit("\n".join(["Not recorded, since this breaks the last release:", *broken]))
    root = Path(game.__file__).parents[1]
    pages = [page.read_text("utf-8") for page in [root / "README.md", *root.glob("docs/*.md")]]
    paths = sorted({*released, *promised(entries, pages)})
    lines = ",\n".join(f"{json.dumps(path)}: {json.dumps(entries[path])}" for path in paths)
    RECORD.write_text(f"{{\n{lines}\n}}\n", "utf-8")


if __name__ == "__main__":
    record()
