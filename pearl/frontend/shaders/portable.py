"""The rewriting that every shader gets, whatever its backend, so that drivers cannot differ over it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle

from pearl.api.shaders import ShaderStage
from pearl.frontend.shaders.edits import rewrite, rewrite_expressions
from pearl.frontend.shaders.syntax import Code, Declaration, declarations_in, parse, snippet
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import (
    Tokens,
    UnbalancedError,
    at,
    closing,
    enclosing,
    find,
    joined,
    next_of,
    renamed,
    replaced,
    split,
)
from pearl.frontend.shaders.types import shape_of

_Structs = Mapping[str, Sequence[Declaration]]


def portable(text: ShaderText, stage: ShaderStage) -> Code:
    """A rewriting of the text's code."""
    tokens = without_initialiser_lists(text.tokens)
    code = text.code if tokens is text.tokens else parse(tokens)
    # The layouts decide bindings, and not every OpenGL reads them.
    code = rewrite(code, "uniform", lambda uniform: [uniform.with_layout(set=None, binding=None)])
    if stage is ShaderStage.FRAGMENT:
        return code
    if "gl_PointSize" in tokens:  # Some drivers obey it unasked, and they clip larger points differently.
        code = rewrite_expressions(code, lambda each: renamed(each, {"gl_PointSize": "pearl_point_size"}))
        code = *snippet("float pearl_point_size;"), *code
    return _with_invariant_position(code)


def _with_invariant_position(code: Code) -> Code:
    """Glint and decals test for the very depth that another program drew, which only this promises."""
    redeclared = (
        i for i, node in enumerate(code, 1) if isinstance(node, Declaration) and node.type == "gl_PerVertex"
    )
    place = next(redeclared, 0)
    return *code[:place], *snippet("invariant gl_Position;"), *code[place:]


def without_initialiser_lists(tokens: Tokens) -> Tokens:
    """The tokens with a constructor in place of each `= { ... }`, which macOS's OpenGL does not read."""
    openings = [index for index in find(tokens, "{") if at(tokens, index - 1) == "="]
    growth = 0
    try:
        structs = _structs(tokens) if openings else {}
        for original in openings:
            opening = original + growth
            end = closing(tokens, opening) + 1
            statement = tokens[_statement_start(tokens, opening) : end]
            for variable in declarations_in(statement)[-1:]:
                constructor = _constructor(variable, variable.value, structs)
                tokens = replaced(tokens, opening, end, constructor)
                growth += len(constructor) - (end - opening)
    except (UnbalancedError, RecursionError):
        pass  # The compiler says what is wrong.
    return tokens


def _statement_start(tokens: Tokens, index: int) -> int:
    start = enclosing(tokens, index, (";", "}"))
    opening = enclosing(tokens, start) if at(tokens, start) == "}" else 0
    ends_a_struct = "struct" in (at(tokens, opening - 1), at(tokens, opening - 2))
    if ends_a_struct and at(tokens, opening) == "{":
        return enclosing(tokens, opening, (";", "}")) + 1
    return start + 1


def _structs(tokens: Tokens) -> _Structs:
    statements = (tokens[start : next_of(tokens, start, (";",))] for start in find(tokens, "struct"))
    return {
        each.type: each.members for found in statements for each in declarations_in(found) if each.members
    }


def _constructor(variable: Declaration, value: Tokens, structs: _Structs) -> Tokens:
    if at(value, 0) != "{":
        return value
    if variable.sizes:
        parts: Sequence[Declaration] = [replace(variable, sizes=variable.sizes[1:])]
    elif shape := shape_of(variable.type):
        parts = [Declaration(shape.column)]
    else:
        parts = structs.get(variable.type, [variable])
    brackets = (token for size in variable.sizes for token in ("[", *size, "]"))
    arguments = (_constructor(part, each, structs) for each, part in zip(split(value[1:-1]), cycle(parts)))
    return str(variable.type), *brackets, "(", *joined(arguments), ")"
