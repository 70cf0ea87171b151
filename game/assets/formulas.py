"""The arithmetic in data files. It is spelt as in Python, but can only work on the names that it is given.

A value is text, a float, or an array of floats with one for each instance. True is 1 and false is 0.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import reduce
from types import MappingProxyType
from typing import Any

import numpy as np

from game.errors import InputError

MAX_LENGTH = 400
"""Of a formula, and of any text that it makes."""
MAX_DEPTH = 40

Scope = Mapping[str, Any]
_Evaluator = Callable[[Scope], Any]


def _pick(index: float, *choices: Any) -> Any:
    return choices[int(index) % len(choices)]


def _between(whole: str, start: str, end: str) -> str:
    fits = whole.startswith(start) and whole.endswith(end)
    return whole.removeprefix(start).removesuffix(end) if fits else ""


MATHS: Scope = MappingProxyType(
    {
        "pi": np.pi,
        "deg": np.pi / 180,
        "abs": lambda x: np.abs(x),
        "sin": lambda x: np.sin(x),
        "cos": lambda x: np.cos(x),
        "floor": lambda x: np.floor(x),
        "hypot": lambda x, y: np.hypot(x, y),
        "min": lambda *each: reduce(np.minimum, each),
        "max": lambda *each: reduce(np.maximum, each),
        "pick": _pick,
        "between": _between,
    }
)
"""What every formula can use. numpy's functions are wrapped, since they would write to an extra argument."""


def _of_numbers(operate: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Python would also join and format text with these, to any length."""

    def checked(first: Any, second: Any) -> Any:
        if isinstance(first, str | tuple):
            raise TypeError(f"{first!r:.60} is not a number")
        return operate(first, second)

    return checked


_ARITHMETIC: Mapping[type, Callable[[Any, Any], Any]] = {
    ast.Add: _of_numbers(operator.add),
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: _of_numbers(operator.mod),
}
_COMPARISONS: Mapping[type, Callable[[Any, Any], Any]] = {
    ast.Eq: lambda a, b: a == b,
    ast.NotEq: lambda a, b: a != b,
    ast.Lt: lambda a, b: a < b,
    ast.LtE: lambda a, b: a <= b,
    ast.Gt: lambda a, b: a > b,
    ast.GtE: lambda a, b: a >= b,
    ast.In: lambda a, b: a in b,
    ast.NotIn: lambda a, b: a not in b,
}


class Formula:
    """One expression. `source` names its file in messages."""

    __slots__ = ("_evaluate", "_node", "names", "source")

    def __init__(self, node: ast.expr, source: str) -> None:
        if _depth(node) > MAX_DEPTH:
            raise ValueError(f"a formula is limited to {MAX_DEPTH} operations one inside another")
        self._node, self.source = node, source
        self.names = frozenset(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
        self._evaluate = _evaluator(node)

    @classmethod
    def read(cls, written: object, source: str) -> "Formula":
        """From text or a bare number. Raises ValueError for a mistake in it."""
        if not isinstance(written, str | int | float):
            raise ValueError(f"a formula must be text or a number, not {written!r:.60}")
        statement = parse(str(written))
        if not isinstance(statement, ast.Expr):
            raise ValueError(f"{written!r} is not a formula")
        return cls(statement.value, source)

    @classmethod
    def template(cls, written: str, source: str) -> "Formula":
        """From text with formulas in braces, such as `entity/wolf/wolf_{coat}`."""
        return cls.read(f'f"""{written}"""' if "{" in written else repr(written), source)

    def ending(self, suffix: str) -> "Formula":
        """A template with more text at its end."""
        return Formula(ast.JoinedStr([ast.FormattedValue(self._node, -1), ast.Constant(suffix)]), self.source)

    def __call__(self, scope: Scope) -> Any:
        try:
            return self._evaluate(scope)
        except KeyError as error:
            raise self.error(f"nothing is named {error}") from None
        except (TypeError, ValueError, ArithmeticError, AttributeError) as error:
            raise self.error(str(error)) from None

    def plain(self, scope: Scope) -> float | str:
        """Its value, which must be a number or text."""
        value = self(scope)
        if not isinstance(value, str | float):
            raise self.error(f"it must give a number or text, not {value!r:.60}")
        return value

    def number(self, scope: Scope, low: float = -1e6, high: float = 1e6) -> float:
        """Its value, which must be a number, brought within these bounds."""
        value = self(scope)
        if not isinstance(value, float):
            raise self.error(f"it must give a number, not {value!r:.60}")
        return float(min(high, max(low, value)))  # In this order, what is not a number becomes `low`.

    def error(self, cause: str) -> InputError:
        """An error that names the file and the formula."""
        return InputError(f"{self.source}: in {ast.unparse(self._node)!r}: {cause}")


def parse(line: str) -> ast.stmt:
    """The one statement on a line. Raises ValueError if there is not just one."""
    if len(line) > MAX_LENGTH:
        raise ValueError(f"a formula is limited to {MAX_LENGTH} characters, but {line!r:.60} has {len(line)}")
    try:
        (statement,) = ast.parse(line.strip()).body
    except (SyntaxError, ValueError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it must be one formula"
        raise ValueError(f"{line!r} cannot be read: {cause}") from None
    return statement


def _depth(node: ast.AST) -> int:
    depth, level = 0, [node]
    while level:
        depth, level = depth + 1, [child for each in level for child in ast.iter_child_nodes(each)]
    return depth


def _joined(pieces: list[Any]) -> str:
    return "".join(each if isinstance(each, str) else f"{each:.12g}" for each in pieces)[:MAX_LENGTH]


def _evaluator(node: ast.expr) -> _Evaluator:
    match node:
        case ast.Constant(value=str() | int() | float() as written):
            constant = written if isinstance(written, str) else float(written)
            return lambda _: constant
        case ast.Name(id=name):
            return lambda scope: scope[name]
        case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
            arguments = [_evaluator(each) for each in args]
            return lambda scope: scope[name](*[each(scope) for each in arguments])
        case ast.Tuple(elts=elements):
            members = [_evaluator(each) for each in elements]
            return lambda scope: tuple(each(scope) for each in members)
        case ast.JoinedStr(values=values):
            pieces = [_evaluator(each) for each in values]
            return lambda scope: _joined([each(scope) for each in pieces])
        case ast.FormattedValue(value=inner, conversion=-1, format_spec=None):
            return _evaluator(inner)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
            operate, first, second = _ARITHMETIC[type(op)], _evaluator(left), _evaluator(right)
            return lambda scope: operate(first(scope), second(scope))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            value = _evaluator(operand)
            return lambda scope: -value(scope)
    return _logic(node)


def _logic(node: ast.expr) -> _Evaluator:
    match node:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            value = _evaluator(operand)
            return lambda scope: _choose(value(scope), 0.0, 1.0)
        case ast.IfExp(test=test, body=body, orelse=otherwise):
            condition, yes, no = _evaluator(test), _evaluator(body), _evaluator(otherwise)
            return lambda scope: _choose(condition(scope), yes(scope), no(scope))
        case ast.BoolOp(op=op, values=values):
            terms, join = [_evaluator(each) for each in values], _both if type(op) is ast.And else _either
            return lambda scope: reduce(join, [each(scope) for each in terms])
        case ast.Compare(left=left, ops=ops, comparators=others) if {*map(type, ops)} <= _COMPARISONS.keys():
            terms, tests = (
                [_evaluator(each) for each in (left, *others)],
                [_COMPARISONS[type(op)] for op in ops],
            )
            return lambda scope: _compare(tests, [each(scope) for each in terms])
    raise ValueError(f"a formula cannot hold {ast.unparse(node)!r}")


def _choose(condition: Any, yes: Any, no: Any) -> Any:
    if isinstance(condition, np.ndarray):
        return np.where(condition, yes, no)
    return yes if condition else no


def _both(first: Any, second: Any) -> Any:
    return _choose(first, second, first)


def _either(first: Any, second: Any) -> Any:
    return _choose(first, first, second)


def _compare(tests: list[Callable[[Any, Any], Any]], values: list[Any]) -> Any:
    result: Any = 1.0
    for test, first, second in zip(tests, values, values[1:], strict=False):
        result = result * test(first, second)
    return result
