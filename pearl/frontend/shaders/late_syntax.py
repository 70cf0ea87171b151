"""A scalar's swizzle and a vector's `length()`, as GLSL before 420 can say them.

Both need the type of what stands before the dot. That is known for a name which the shader always declares
alike, a call of one, a constructor, and one component of a vector. The rest is left for the driver to refuse.
Names are not followed through scopes, so this is only for text that a driver has refused as it stood.
"""

from collections import defaultdict
from collections.abc import Mapping

from pearl.frontend.shaders.syntax import parse
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import Tokens, at, enclosing, next_of, replaced
from pearl.frontend.shaders.types import Shape, shape_of

_COMPONENTS = frozenset("xyzwrgbastpq")
_OF_A_SCALAR = frozenset(letter * times for letter in "xrs" for times in (1, 2, 3, 4))
_Shapes = Mapping[str, Shape | None]


def without_late_syntax(text: ShaderText) -> ShaderText:
    """The text with a constructor for each scalar's swizzle, and a number for each such length."""
    tokens, shapes, dot = text.tokens, _declared_shapes(text.tokens), 0
    while (dot := dot + 1) < len(tokens):
        word = at(tokens, dot + 1)
        if tokens[dot] != "." or not (word in _OF_A_SCALAR or word == "length"):
            continue
        start, shape = _operand(tokens, dot - 1, shapes)
        if shape and word == "length" and shape.rows > 1 and tokens[dot + 2 : dot + 4] == ("(", ")"):
            length = shape.columns if shape.columns > 1 else shape.rows
            tokens, dot = replaced(tokens, start, dot + 4, (str(length),)), start
        elif shape and word != "length" and shape.rows == 1:
            constructor = (shape._replace(rows=len(word)).column,) * (len(word) > 1)
            tokens = replaced(tokens, start, dot + 2, (*constructor, "(", *tokens[start:dot], ")"))
    return text.with_code(parse(tokens))


def _declared_shapes(tokens: Tokens) -> _Shapes:
    """The shape of each variable, field and function whose name has just one, and is never an array's."""
    found: dict[str, set[Shape | None]] = defaultdict(set)
    for index, token in enumerate(tokens[:-1]):
        place = index + 1
        if token == "]" and tokens[place].isidentifier():
            found[tokens[place]].add(None)
        elif token.isidentifier() and token not in ("return", "else", "do", "case"):
            # The names of one declaration. In a list of parameters, two words follow each comma.
            while at(tokens, place).isidentifier() and not at(tokens, place + 1).isidentifier():
                found[tokens[place]].add(None if at(tokens, place + 1) == "[" else shape_of(token))
                end = place if at(tokens, place + 1) == "(" else next_of(tokens, place, (",", ";", ")", "{"))
                if at(tokens, end) != "," or at(tokens, end + 2).isidentifier():
                    break
                place = end + 1
    return {name: shapes.pop() for name, shapes in found.items() if len(shapes) == 1}


def _operand(tokens: Tokens, last: int, shapes: _Shapes) -> tuple[int, Shape | None]:
    """Where the postfix expression that ends at `last` starts, and its shape if that is known."""
    word = at(tokens, last)
    if word in (")", "]"):
        opening = enclosing(tokens, last)
        before = at(tokens, opening - 1)
        if word == "]":
            return _operand(tokens, opening - 1, shapes)[0], None
        if before.isidentifier() and before != "return":
            return opening - 1, shape_of(before) or shapes.get(before)
        start, shape = _operand(tokens, last - 1, shapes)
        return opening, shape if start == opening + 1 else None
    if at(tokens, last - 1) != ".":
        return last, shapes.get(word)
    start, whole = _operand(tokens, last - 2, shapes)
    if whole:
        return start, whole._replace(rows=len(word))
    return start, None if _COMPONENTS.issuperset(word) else shapes.get(word)
