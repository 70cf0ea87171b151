"""wgpu packs a matrix of two rows tighter than std140 does, and swaps the sides of an oblong `row_major` one.

A column-major one of four rows has the right stride. So a block is declared with those, under other names,
and the shader reads a copy that is cut down, and transposed if need be.
"""

from collections.abc import Iterator
from dataclasses import replace

from pearl.frontend.shaders.syntax import Code, Declaration, Node, Verbatim, declarations_in
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import words
from pearl.frontend.shaders.types import Shape, Types, shape_of

SIGNS = ("mat2", "mat2x2", "mat3x2", "mat4x2", "row_major")
"""A shader with none of these words has nothing to widen."""

_BY_ROWS, _BY_COLUMNS = ("row_major",), ("column_major",)


def widened(text: ShaderText, code: Code) -> Code:
    """A rewriting of the text's code, with no matrix in any block that wgpu would misread."""
    widener, by_rows = _Widener(text), False
    result: list[Node] = []
    for node in code:
        if isinstance(node, Verbatim) and node.words[-2:] == ("uniform", ";"):
            for default in declarations_in((*node.words[:-1], "Later")):
                by_rows = _is_by_rows(default, by_rows)
        if isinstance(node, Declaration) and "uniform" in node.qualifiers:
            result += widener.block(node, _is_by_rows(node, by_rows))
        else:
            result.append(node)
    return tuple(result)


def _is_by_rows(variable: Declaration, inherited: bool) -> bool:
    orders = [entry for entry in variable.layout if entry in (_BY_ROWS, _BY_COLUMNS)]
    return orders[-1] == _BY_ROWS if orders else inherited


def _matrix(variable: Declaration) -> Shape | None:
    shape = shape_of(variable.type)
    return shape if shape and shape.columns > 1 else None


def _is_misread(variable: Declaration, by_rows: bool) -> bool:
    if shape := _matrix(variable):
        return shape.rows == 2 or (by_rows and shape.rows != shape.columns)
    return any(_is_misread(member, by_rows) for member in variable.members or ())


def _is_rebuilt(variable: Declaration, by_rows: bool) -> bool:
    """Whether a copy takes it apart. glslang cannot hand a constructor a block's struct that has a bool."""
    if shape := _matrix(variable):
        return shape.rows == 2 or by_rows
    members = variable.members or ()
    return any(member.type.startswith(("bool", "bvec")) or _is_rebuilt(member, by_rows) for member in members)


class _Widener:
    def __init__(self, text: ShaderText) -> None:
        self._types = Types(text)
        self._twins: set[str] = set()

    def block(self, block: Declaration, by_rows: bool) -> Iterator[Declaration]:
        members = [(self._types.resolved(each), _is_by_rows(each, by_rows)) for each in block.members or ()]
        if not any(_is_misread(*member) for member in members):
            yield block
            return
        wide, values, copies = [], [], []
        for member, by_rows in members:
            if not (block.name or _is_misread(member, by_rows)):
                wide.append(replace(member, members=None))
                continue
            yield from self._twin_structs(member, by_rows)
            name = member.name if block.name else f"pearl_{member.name}"
            layout = member.layout + (_BY_COLUMNS,) * (by_rows and _is_rebuilt(member, by_rows))
            wide.append(replace(self._wide(member, by_rows), name=name, layout=layout))
            values.append(self._cut(member, by_rows, f"pearl_{block.name}.{name}" if block.name else name))
            copies.append(replace(member, qualifiers=(), layout=(), members=None))
        yield replace(block, name=block.name and f"pearl_{block.name}", members=tuple(wide))
        if block.name:
            type = f"pearl_struct_{block.name}"
            yield Declaration(type, "", ("struct",), members=tuple(copies))
            yield Declaration(type, block.name, value=words(f"{type}({', '.join(values)})"), line=block.line)
        else:
            yield from (replace(copy, value=words(value)) for copy, value in zip(copies, values, strict=True))

    def _wide(self, variable: Declaration, by_rows: bool) -> Declaration:
        type = variable.type
        if _is_rebuilt(variable, by_rows):
            if shape := _matrix(variable):
                type = f"mat{shape.rows if by_rows else shape.columns}x4"
            else:
                type = f"pearl_{'turned' if by_rows else 'wide'}_{type}"
        return replace(variable, type=type, members=None)

    def _twin_structs(self, variable: Declaration, by_rows: bool) -> Iterator[Declaration]:
        twin = self._wide(variable, by_rows).type
        if variable.members and twin != variable.type and twin not in self._twins:
            self._twins.add(twin)
            for member in variable.members:
                yield from self._twin_structs(member, by_rows)
            members = tuple(self._wide(member, by_rows) for member in variable.members)
            yield Declaration(twin, "", ("struct",), members=members)

    def _cut(self, variable: Declaration, by_rows: bool, path: str) -> str:
        """The GLSL for a variable's value, made from its wide twin at `path`."""
        if not _is_rebuilt(variable, by_rows):
            return path
        if variable.sizes:
            element = replace(variable, sizes=variable.sizes[1:])
            length = self._types.number(variable.sizes[0], variable)
            parts = [self._cut(element, by_rows, f"{path}[{i}]") for i in range(length)]
        elif variable.members:
            parts = [self._cut(member, by_rows, f"{path}.{member.name}") for member in variable.members]
        else:
            parts = [f"transpose({path})" if by_rows else path]
        return f"{variable.type}{'[]' * len(variable.sizes)}({', '.join(parts)})"
