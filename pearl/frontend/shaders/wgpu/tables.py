"""A large global array that is filled at fixed places, as a variable for each place and a function that picks one.

wgpu starts every variable at zero, with a store for each number. For a hundred structs, the time that lavapipe
22.3 takes to compile those stores runs to minutes.
"""

from dataclasses import replace

from pearl.frontend.shaders.edits import rewrite_expressions
from pearl.frontend.shaders.syntax import Code, Declaration, Function, flatten, snippet
from pearl.frontend.shaders.tokens import Tokens, at, closing, enclosing, find, replaced

_LEAST_LENGTH = 32
_WRITES = frozenset({"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"})


def without_tables(code: Code) -> Code:
    """The code with each such array taken apart."""
    for node in code:
        if isinstance(node, Declaration) and _is_large(node) and (places := _places(code, node)) is not None:
            code = _taken_apart(code, node, places)
    return code


def _is_large(variable: Declaration) -> bool:
    size = "".join(variable.sizes[0]) if len(variable.sizes) == 1 else ""
    return not (variable.qualifiers or variable.value) and size.isdecimal() and int(size) >= _LEAST_LENGTH


def _places(code: Code, array: Declaration) -> set[str] | None:
    """The fixed indices that it is used with. None if it may be written at any other, or is used whole."""
    tokens, places = flatten(node for node in code if node is not array), set()
    writers = {"modf", "frexp"} | {
        node.head[-1]
        for node in code
        if isinstance(node, Function) and {"out", "inout"} & set(node.parameters)
    }
    for index in find(tokens, array.name):
        before = at(tokens, index - 1)
        if (
            at(tokens, index + 1) != "["
            or before == "."
            or (before.isidentifier() and before not in ("return", "else"))
        ):
            return None
        if _is_fixed(tokens, index):
            places.add(str(tokens[index + 2]))
            continue
        end = index + 1
        while at(tokens, end) in ("[", "."):
            end = closing(tokens, end) + 1 if tokens[end] == "[" else end + 2
        if (
            at(tokens, end) in _WRITES
            or before in ("++", "--")
            or at(tokens, enclosing(tokens, index) - 1) in writers
        ):
            return None
    return places


def _is_fixed(tokens: Tokens, index: int) -> bool:
    return at(tokens, index + 2).isdecimal() and at(tokens, index + 3) == "]"


def _taken_apart(code: Code, array: Declaration, places: set[str]) -> Code:
    prefix = f"pearl_table_{array.name}"

    def change(tokens: Tokens) -> Tokens:
        for index in reversed(list(find(tokens, array.name))):
            end = closing(tokens, index + 1)
            picked = (prefix, "(", "int", "(", *tokens[index + 2 : end], ")", ")")
            fixed = (f"{prefix}_{tokens[index + 2]}",)
            tokens = replaced(tokens, index, end + 1, fixed if _is_fixed(tokens, index) else picked)
        return tokens

    ordered = sorted(places)
    parts = [replace(array, name=f"{prefix}_{place}", sizes=()) for place in (*ordered, "rest")]
    picks = " ".join(f"if (i == {place}) it = {prefix}_{place};" for place in ordered)
    picker = snippet(
        f"{array.type} {prefix}(int i) {{ {array.type} it = {prefix}_rest; {picks} return it; }}"
    )
    place = code.index(array)
    return *code[:place], *parts, *picker, *rewrite_expressions(code[place + 1 :], change)
