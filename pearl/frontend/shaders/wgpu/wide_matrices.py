"""wgpu packs a matrix of two rows tighter than std140 does.

One of four rows has the right stride. So a block is declared with those, under other names, and the shader
reads a copy that is cut down.
"""

from collections.abc import Iterator
from dataclasses import replace

from pearl.frontend.shaders.edits import rewrite
from pearl.frontend.shaders.syntax import Code, Declaration
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import words
from pearl.frontend.shaders.types import Types

TWO_ROW_TYPES = {"mat2": "mat2x4", "mat2x2": "mat2x4", "mat3x2": "mat3x4", "mat4x2": "mat4x4"}


def widened(text: ShaderText, code: Code) -> Code:
    """A rewriting of the text's code, with no two-row matrix in any block."""
    return rewrite(code, "uniform", _Widener(text).block)


def _is_narrow(variable: Declaration) -> bool:
    return variable.type in TWO_ROW_TYPES or any(map(_is_narrow, variable.members or ()))


class _Widener:
    def __init__(self, text: ShaderText) -> None:
        self._text, self._types = text, Types(text)
        self._twins: set[str] = set()

    def block(self, block: Declaration) -> Iterator[Declaration]:
        members = tuple(map(self._types.resolved, block.members or ()))
        narrow = [member for member in members if _is_narrow(member)]
        for member in narrow:
            if ("row_major",) in (*block.layout, *member.layout):
                message = (
                    f"on wgpu a two-row matrix cannot be row_major, as in '{member.name}'. Give it four rows."
                )
                raise self._text.error_on(member.line, message)
            yield from self._twin_structs(member)
        if not narrow:
            yield block
        elif block.name:
            own = replace(block, type=f"pearl_struct_{block.name}", members=members)
            bare = tuple(replace(member, qualifiers=(), layout=()) for member in block.members or ())
            yield replace(block, name=f"pearl_{block.name}", members=tuple(map(self._wide, members)))
            yield Declaration(own.type, "", ("struct",), members=bare)
            yield self._copy(own)
        else:
            renamed = (replace(m, name=f"pearl_{m.name}") if m in narrow else m for m in members)
            yield replace(block, members=tuple(map(self._wide, renamed)))
            yield from map(self._copy, narrow)

    def _wide(self, variable: Declaration) -> Declaration:
        twin = f"pearl_wide_{variable.type}" if _is_narrow(variable) else variable.type
        return replace(variable, type=TWO_ROW_TYPES.get(variable.type, twin), members=None)

    def _twin_structs(self, variable: Declaration) -> Iterator[Declaration]:
        if variable.members and _is_narrow(variable) and variable.type not in self._twins:
            self._twins.add(variable.type)
            for member in variable.members:
                yield from self._twin_structs(member)
            members = tuple(map(self._wide, variable.members))
            yield Declaration(self._wide(variable).type, "", ("struct",), members=members)

    def _copy(self, variable: Declaration) -> Declaration:
        value = words(self._cut(variable, f"pearl_{variable.name}"))
        return Declaration(
            variable.type, variable.name, sizes=variable.sizes, value=value, line=variable.line
        )

    def _cut(self, variable: Declaration, path: str) -> str:
        """The GLSL for a variable's value, made from its wide twin at `path`."""
        if not _is_narrow(variable):
            return path
        if variable.sizes:
            element = replace(variable, sizes=variable.sizes[1:])
            length = self._types.number(variable.sizes[0], variable)
            parts = [self._cut(element, f"{path}[{i}]") for i in range(length)]
        else:
            parts = [self._cut(member, f"{path}.{member.name}") for member in variable.members or ()] or [
                path
            ]
        return f"{variable.type}{'[]' * len(variable.sizes)}({', '.join(parts)})"
