"""The integer expressions of `#if` and `#elif`."""

import operator
import re
from collections.abc import Callable, Iterable

from pearl.frontend.shaders.macros import DirectiveError

_INTEGER = re.compile(r"(?:0[xX](?P<hex>[0-9a-fA-F]+)|(?P<octal>0[0-7]*)|(?P<decimal>[1-9]\d{0,18}))[uU]?")
_BASES = {"hex": 16, "octal": 8, "decimal": 10}


def _divide(left: int, right: int) -> int:
    return int(left / right)  # C rounds toward zero.


_UNARY: dict[str, Callable[[int], int]] = {
    "+": operator.pos,
    "-": operator.neg,
    "~": operator.invert,
    "!": operator.not_,
}
_BINARY_BY_PRECEDENCE: tuple[dict[str, Callable[[int, int], int]], ...] = (
    {"||": lambda left, right: bool(left or right)},
    {"&&": lambda left, right: bool(left and right)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"<<": lambda left, right: left << right % 32, ">>": lambda left, right: left >> right % 32},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _divide, "%": lambda left, right: left - right * _divide(left, right)},
)
_DECIDED_BY = {"||": True, "&&": False}


def evaluate(tokens: Iterable[str]) -> bool:
    """Whether an expression, its macros already expanded, is true. A name that is left counts as 0."""
    return whole_number(tokens) != 0


def whole_number(tokens: Iterable[str]) -> int:
    """The value of such an expression."""
    pending = [token for token in tokens if not token.isspace()][::-1]
    value = _binary(pending, 0, matters=True)
    if pending:
        raise DirectiveError(f"unexpected '{pending[-1]}' in the condition")
    return value


def _binary(pending: list[str], level: int, *, matters: bool) -> int:
    """`matters` is false on the far side of a decided `||` or `&&`, where dividing by zero is no fault."""
    if level == len(_BINARY_BY_PRECEDENCE):
        return _operand(pending, matters=matters)
    operators = _BINARY_BY_PRECEDENCE[level]
    value = _binary(pending, level + 1, matters=matters)
    while pending and pending[-1] in operators:
        symbol = pending.pop()
        right = _binary(pending, level + 1, matters=matters and _DECIDED_BY.get(symbol) != bool(value))
        if right == 0 and symbol in "/%":
            if matters:
                raise DirectiveError("the condition divides by zero")
        else:
            value = _wrap(operators[symbol](value, right))
    return value


def _operand(pending: list[str], *, matters: bool) -> int:
    if not pending:
        raise DirectiveError("the condition ends too soon")
    token = pending.pop()
    if token in _UNARY:
        return int(_UNARY[token](_operand(pending, matters=matters)))
    if token == "(":
        value = _binary(pending, 0, matters=matters)
        if not pending or pending.pop() != ")":
            raise DirectiveError("the condition lacks a ')'")
        return value
    if token.isidentifier():
        return 0
    if (number := _INTEGER.fullmatch(token)) and (base := number.lastgroup):
        return _wrap(int(number[base], _BASES[base]))
    raise DirectiveError(f"a condition takes whole numbers, not '{token}'")


def _wrap(value: int) -> int:
    return (value + 2**31) % 2**32 - 2**31
