"""What rewriting must know of a shader's types before any compiler has seen it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pearl.frontend.shaders.conditions import whole_number
from pearl.frontend.shaders.macros import DirectiveError
from pearl.frontend.shaders.syntax import Declaration
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import Tokens

MOST_PARTS = 64
"""More samplers or locations than any device gives one variable."""

_VECTOR = re.compile(r"(?P<prefix>[iub]?)vec(?P<rows>[234])")
_MATRIX = re.compile(r"mat(?P<columns>[234])(?:x(?P<rows>[234]))?")
_SCALAR_PREFIXES = {"float": "", "int": "i", "uint": "u", "bool": "b"}
_SCALARS = {prefix: scalar for scalar, prefix in _SCALAR_PREFIXES.items()}


class Shape(NamedTuple):
    """A scalar, vector or matrix. `prefix` is what goes before `vec` for its kind of number."""

    prefix: str
    rows: int
    columns: int

    @property
    def column(self) -> str:
        """Its type, or that of a matrix's column."""
        return f"{self.prefix}vec{self.rows}" if self.rows > 1 else _SCALARS[self.prefix]


def shape_of(type: str) -> Shape | None:
    """The shape of a built-in type of 32-bit numbers."""
    if vector := _VECTOR.fullmatch(type):
        return Shape(vector["prefix"], int(vector["rows"]), 1)
    if matrix := _MATRIX.fullmatch(type):
        return Shape("", int(matrix["rows"] or matrix["columns"]), int(matrix["columns"]))
    return Shape(_SCALAR_PREFIXES[type], 1, 1) if type in _SCALAR_PREFIXES else None


class Types:
    """The structs and the whole constants at the top level of a shader."""

    def __init__(self, text: ShaderText) -> None:
        self.text = text
        self._structs: dict[str, tuple[Declaration, ...]] = {}
        self._with_samplers: set[str] = set()
        self._constants: dict[str, int] = {}
        for node in text.code:
            if isinstance(node, Declaration):
                self._note(node)

    def _note(self, node: Declaration) -> None:
        if node.members and "struct" in node.qualifiers:
            self._structs[node.type] = tuple(map(self.resolved, node.members))
            if any(map(self.holds_samplers, node.members)):
                self._with_samplers.add(node.type)
        is_whole = "const" in node.qualifiers and node.type in ("int", "uint") and not node.sizes
        if is_whole and (value := self.evaluate(node.value)) is not None:
            self._constants[node.name] = value

    def evaluate(self, expression: Tokens) -> int | None:
        """The value of sums of whole numbers and constants, or None for anything else."""
        known = [
            str(self._constants.get(token, token)) for token in expression if token not in ("int", "uint")
        ]
        with suppress(DirectiveError, RecursionError):
            return None if any(map(str.isidentifier, known)) else whole_number(known)
        return None

    def number(self, expression: Tokens, about: Declaration) -> int:
        """The value of an array's length or a location, in the declaration `about`."""
        value = self.evaluate(expression)
        if value is None or value < 0:
            raise self.text.error_on(
                about.line,
                f"'{about.name}' needs a whole number, or sums of those and of const ints, "
                f"where it has '{' '.join(expression)}'.",
            )
        return value

    def resolved(self, variable: Declaration) -> Declaration:
        """A variable with the members of its struct, if its type is one."""
        return replace(variable, members=self._structs.get(variable.type))

    def holds_samplers(self, variable: Declaration) -> bool:
        """Whether it is a sampler, or has one somewhere inside."""
        return variable.is_opaque or variable.type in self._with_samplers

    def parts(self, variable: Declaration, *, samplers: bool = False) -> list[Declaration]:
        """All inside a `resolved` variable that is no array or struct, or only its `samplers`.

        Each is named by its path, such as `lights[0].color`.
        """
        parts = list(islice(self._parts(variable, samplers), MOST_PARTS + 1))
        if len(parts) > MOST_PARTS:
            what = "samplers" if samplers else "locations"
            raise self.text.error_on(variable.line, f"'{variable.name}' takes more {what} than a stage has.")
        return parts

    def _parts(self, variable: Declaration, samplers: bool) -> Iterator[Declaration]:
        if samplers and not self.holds_samplers(variable):
            return
        name, sizes = variable.name, variable.sizes
        if sizes:
            for index in range(min(self.number(sizes[0], variable), MOST_PARTS + 1)):
                yield from self._parts(replace(variable, name=f"{name}[{index}]", sizes=sizes[1:]), samplers)
        elif variable.members:
            for member in variable.members:
                yield from self._parts(replace(member, name=f"{name}.{member.name}"), samplers)
        else:
            yield variable

    def locations(self, varying: Declaration) -> int:
        """How many locations an input or output takes."""
        shapes = (shape_of(part.type) for part in self.parts(self.resolved(varying)))
        return sum(shape.columns if shape else 1 for shape in shapes)
