"""The rewriting that every shader gets, whatever its backend, so that drivers cannot differ over it.

Some of it takes back what GLSL 420 allowed, which glslang reads in any version and a Mac's OpenGL in none.
"""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle

from pearl.api.shaders import ShaderStage
from pearl.frontend.shaders.edits import rewrite, unheeded
from pearl.frontend.shaders.syntax import (
    INTERPOLATIONS,
    PRECISIONS,
    Code,
    Declaration,
    declarations_in,
    parse,
    snippet,
)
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
    replaced,
    split,
)
from pearl.frontend.shaders.types import shape_of

_Structs = Mapping[str, Sequence[Declaration]]
# The order of qualifiers before GLSL 420. Storage is 0.
_RANKS = {
    "invariant": -3,
    **dict.fromkeys(INTERPOLATIONS, -2),
    "centroid": -1,
    **dict.fromkeys(PRECISIONS, 1),
}


def portable(text: ShaderText, stage: ShaderStage) -> Code:
    """A rewriting of the text's code."""
    tokens = _without_variable_constants(_without_initialiser_lists(text.tokens), text.functions)
    code = text.code if tokens is text.tokens else parse(tokens)
    # The layouts decide bindings, and not every OpenGL reads them.
    code = rewrite(code, "uniform", lambda uniform: [uniform.with_layout(set=None, binding=None)])
    # Index 0 is the default, and wgpu takes any index for dual-source blending.
    code = rewrite(
        code, "out", lambda out: [out.with_layout(index=None) if out.setting("index") == ("0",) else out]
    )
    # Redeclaring the depth only promises which way it moves, in words that OpenGL 4.1 lacks.
    code = tuple(
        _in_order(node) if isinstance(node, Declaration) else node
        for node in code
        if not (isinstance(node, Declaration) and node.name == "gl_FragDepth")
    )
    if stage is ShaderStage.FRAGMENT:
        return code
    if "gl_PointSize" in tokens:  # Some drivers obey it unasked, and they clip larger points differently.
        code = unheeded(code, "gl_PointSize")
    return _with_invariant_position(code)


def _in_order(variable: Declaration) -> Declaration:
    if len(variable.qualifiers) < 2:
        return variable
    return replace(
        variable, qualifiers=tuple(sorted(variable.qualifiers, key=lambda word: _RANKS.get(word, 0)))
    )


def _with_invariant_position(code: Code) -> Code:
    """Glint and decals test for the very depth that another program drew, which only this promises."""
    redeclared = (
        i for i, node in enumerate(code, 1) if isinstance(node, Declaration) and node.type == "gl_PerVertex"
    )
    place = next(redeclared, 0)
    return *code[:place], *snippet("invariant gl_Position;"), *code[place:]


def _without_variable_constants(tokens: Tokens, functions: Container[str]) -> Tokens:
    """The tokens without `const` on a local variable whose value is not known until the shader runs."""
    constants: set[str] = set()
    needless = []
    with suppress(UnbalancedError):
        for start in find(tokens, "const"):
            statement = tokens[start : next_of(tokens, start, (";", ")"))]
            variables = [each for each in declarations_in(statement) if each.value]
            constants.update(each.name for each in variables)
            if any(_varies(each.value, constants, functions) for each in variables):
                constants.difference_update(each.name for each in variables)
                needless += [start] * (enclosing(tokens, start) >= 0)
    for start in reversed(needless):
        tokens = replaced(tokens, start, start + 2, tokens[start + 1 : start + 2])
    return tokens


def _varies(value: Tokens, constants: Container[str], functions: Container[str]) -> bool:
    """Whether an expression surely reads a variable, or calls one of the shader's functions."""
    for index, token in enumerate(value):
        if token in functions:
            return True
        is_name = token.isidentifier() and token not in ("true", "false") and not token.startswith("gl_Max")
        if is_name and token not in constants and at(value, index - 1) != ".":
            # Brackets may belong to an array's constructor, and an array's length is constant.
            end = index + 1
            while at(value, end) == "[":
                end = closing(value, end) + 1
            if at(value, end) != "(" and "length" not in value[end:]:
                return True
    return False


def _without_initialiser_lists(tokens: Tokens) -> Tokens:
    """The tokens with a constructor in place of each `= { ... }`."""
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
