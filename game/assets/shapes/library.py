"""Shapes by name, read from `pearl/shapes/` in the packs when first asked for. docs/mobs.md has the format."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from math import radians

from game.assets.documents import Shelf, listed, number, numbers, section, text, texts
from game.assets.packs import PackStack
from game.assets.resources import Json
from game.assets.shapes.cube import SIDES, Cube
from game.assets.shapes.shape import ModelPart, Shape

MAX_CUBES = 4096
MAX_PARTS = 1024

_SHAPE_FIELDS = ("parent", "texture_size", "parts", "inflate", "keep")
_PART_FIELDS = ("pivot", "rotation", "scale", "cubes", "children")
_CUBE_FIELDS = ("origin", "size", "uv", "inflate", "mirror", "sides")


class ShapeLibrary:
    """Hands out one object for each shape."""

    def __init__(self, packs: PackStack) -> None:
        self._shelf = Shelf(packs, "shape", lambda document, _: self.read(document))
        self._derived: dict[tuple[Shape, float, tuple[str, ...]], Shape] = {}

    def find(self, name: str) -> Shape | None:
        """The shape of a name such as `pig` or `mymod:crab`, if a pack has it."""
        return self._shelf.find(name)

    def get(self, name: str) -> Shape:
        """As `find`, for a name that a file gives. Raises ValueError if no pack has it."""
        return self._shelf.get(name)

    def read(self, document: object) -> Shape:
        """The shape that a JSON object describes. Raises ValueError for a mistake in it."""
        fields = section(document, "a shape", _SHAPE_FIELDS)
        base = self.get(text(fields["parent"], "'parent'")) if "parent" in fields else Shape(())
        size = numbers(fields.get("texture_size", list(base.texture_size)), "'texture_size'", 2)
        if min(size) < 1:
            raise ValueError(f"'texture_size' must be at least 1 by 1, not {list(size)}")
        shape = _checked(_parts(fields.get("parts", {}), base.parts), size)
        keep = texts(fields["keep"], "'keep'") if "keep" in fields else None
        if keep is None and "inflate" not in fields:
            return shape
        return shape.inflated(number(fields.get("inflate", 0), "'inflate'"), keep)

    def inflated(self, shape: Shape, amount: float, keep: tuple[str, ...]) -> Shape:
        """As `Shape.inflated`, but the same object each time."""
        key = shape, amount, keep
        if key not in self._derived:
            self._derived[key] = shape.inflated(amount, keep)
        return self._derived[key]

    def without(self, shape: Shape, patterns: tuple[str, ...]) -> Shape:
        """The shape with no cubes in the parts whose names match a pattern, in which `*` is anything."""
        names = tuple(part.name for part in shape.walk())
        keep = tuple(name for name in names if not any(fnmatchcase(name, each) for each in patterns))
        return shape if keep == names else self.inflated(shape, 0, keep)


def _checked(parts: Sequence[ModelPart], texture_size: tuple[int, int]) -> Shape:
    every = [part for root in parts for part in root.walk()]
    if len(every) > MAX_PARTS or sum(len(part.cubes) for part in every) > MAX_CUBES:
        raise ValueError(f"a shape is limited to {MAX_PARTS:,} parts and {MAX_CUBES:,} cubes")
    names = [part.name for part in every]
    if not names:
        raise ValueError("a shape needs a part")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ValueError(f"two parts are named {twice!r:.60}")
    return Shape(parts, texture_size)


def _parts(described: object, inherited: Sequence[ModelPart]) -> list[ModelPart]:
    """The inherited parts with these laid over them by name. A null takes one away."""
    parts = {part.name: part for part in inherited}
    for name, fields in section(described, "a set of parts").items():
        if fields is None:
            parts.pop(name, None)
        else:
            what = f"the part {name!r:.60}"
            parts[name] = _part(section(fields, what, _PART_FIELDS), parts.get(name, ModelPart(name)), what)
    return list(parts.values())


def _part(fields: Json, part: ModelPart, what: str) -> ModelPart:
    if "rotation" in fields:
        x, y, z = map(radians, numbers(fields["rotation"], f"'rotation' in {what}", 3))
        part = replace(part, rotation=(x, y, z))
    if "cubes" in fields:
        cubes = listed(fields["cubes"], f"'cubes' in {what}")
        part = replace(part, cubes=[_cube(each, f"a cube of {what}") for each in cubes])
    return replace(
        part,
        pivot=numbers(fields.get("pivot", list(part.pivot)), f"'pivot' in {what}", 3),
        scale=number(fields.get("scale", part.scale), f"'scale' in {what}"),
        children=_parts(fields.get("children", {}), part.children),
    )


def _cube(described: object, what: str) -> Cube:
    fields = section(described, what, _CUBE_FIELDS)
    sides = texts(fields.get("sides", list(SIDES)), f"'sides' in {what}")
    if unknown := set(sides) - set(SIDES):
        raise ValueError(f"{what} has no side {min(unknown)!r:.60}: its sides are {', '.join(SIDES)}")
    return Cube(
        numbers(fields.get("origin"), f"'origin' in {what}", 3),
        numbers(fields.get("size"), f"'size' in {what}", 3),
        numbers(fields.get("uv"), f"'uv' in {what}", 2),
        number(fields.get("inflate", 0), f"'inflate' in {what}"),
        bool(number(fields.get("mirror", False), f"'mirror' in {what}")),
        sides,
    )
