"""Preprocessed GLSL as words and signs, which is the form in which all of it is rewritten.

A token is a `str`. The first of each line remembers which line that was, so code that is moved or repeated is
still blamed on its author's line, and a token that Pearl adds joins the line before it.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TypeAlias

Tokens: TypeAlias = tuple[str, ...]

_TOKEN = re.compile(
    r"[A-Za-z_]\w*|\.?\d(?:[eE][-+]|[\w.])*|<<=?|>>=?|\+\+|--|&&|\|\||\^\^|[-+*/%<>=!&|^]=|\S"
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NEEDLESS_SPACES = (" ;", " ,", " (", "( ", " )", " [", "[ ", " ]")


class LineStart(str):
    """A token that begins a line. Lines count from 0."""

    line: int


class UnbalancedError(Exception):
    """A bracket is never closed, which is left for the compiler to report."""


def on_line(token: str, line: int | None) -> str:
    """The token, as the first of a line. With None it stays where it is."""
    if line is None:
        return token
    start = LineStart(token)
    start.line = line
    return start


def line_of(tokens: Tokens, index: int) -> int | None:
    """The line that a token is on, if it or any before it begins one."""
    before = (tokens[each] for each in range(index, -1, -1))
    return next((token.line for token in before if type(token) is LineStart), None)


def words(snippet: str) -> Tokens:
    """The tokens of GLSL that Pearl adds, which has no lines of its own."""
    return tuple(_TOKEN.findall(snippet))


def tokenize(body: str) -> Tokens:
    """The tokens of a shader's text."""
    tokens: list[str] = []
    for line, text in enumerate(body.split("\n")):
        if found := _TOKEN.findall(text):
            found[0] = on_line(found[0], line)
            tokens += found
    return tuple(tokens)


def spell(tokens: Tokens) -> tuple[str, list[int]]:
    """Tokens as text, and the line that each of its lines came from."""
    pieces, origins = list(tokens), [line_of(tokens, 0) or 0 if tokens else 0]
    for index, start in [each for each in enumerate(tokens) if type(each[1]) is LineStart]:
        if isinstance(start, LineStart) and start.line != origins[-1]:
            pieces[index] = f"\n{start}"
            origins.append(start.line)
    text = " ".join(pieces)
    for spaced in _NEEDLESS_SPACES:
        text = text.replace(spaced, spaced.strip())
    return text, origins


def at(tokens: Tokens, index: int) -> str:
    """A token, or "" beyond either end."""
    return tokens[index] if 0 <= index < len(tokens) else ""


def find(tokens: Tokens, word: str) -> Iterator[int]:
    """Each place where a token stands."""
    index = -1
    for _ in range(tokens.count(word)):
        index = tokens.index(word, index + 1)
        yield index


def closing(tokens: Tokens, opening: int) -> int:
    """Where the bracket at `opening` is closed."""
    opener, end, depth = tokens[opening], opening, 1
    while depth:
        start = end + 1
        try:
            end = tokens.index(_CLOSERS[opener], start)
        except ValueError:
            raise UnbalancedError from None
        depth += tokens[start:end].count(opener) - 1
    return end


def enclosing(tokens: Tokens, index: int, stops: Tokens = ()) -> int:
    """Where the innermost bracket around a token opens, or a nearer one of `stops` stands. -1 if neither."""
    depth = 0
    for before in range(index - 1, -1, -1):
        token = tokens[before]
        if not depth and (token in _CLOSERS or token in stops):
            return before
        depth += (token in _CLOSERS.values()) - (token in _CLOSERS)
    return -1


def next_of(tokens: Tokens, start: int, stops: Tokens) -> int:
    """Where the first of `stops` stands from `start` on, outside any further bracket, or else the end."""
    while start < len(tokens) and tokens[start] not in stops:
        start = (closing(tokens, start) if tokens[start] in _CLOSERS else start) + 1
    return start


def split(tokens: Tokens) -> list[Tokens]:
    """What the outermost commas separate."""
    parts, start = [], 0
    while start < len(tokens):
        end = next_of(tokens, start, (",",))
        parts.append(tokens[start:end])
        start = end + 1
    return parts


def joined(parts: Iterable[Tokens]) -> Tokens:
    """The parts with commas between."""
    return tuple(token for part in parts for token in (",", *part))[1:]


def replaced(tokens: Tokens, start: int, end: int, new: Tokens) -> Tokens:
    """The tokens with `new`, on the same line, in place of those from `start` to before `end`."""
    return (*tokens[:start], on_line(new[0], line_of(tokens, start)), *new[1:], *tokens[end:])


def without(tokens: Tokens, unwanted: Collection[str]) -> Tokens:
    """The tokens less some words. One that began a line leaves that to the next."""
    kept: list[str] = []
    line = None
    for token in tokens:
        line = token.line if type(token) is LineStart else line
        if token not in unwanted:
            kept.append(on_line(token, line))
            line = None
    return tuple(kept)


def renamed(
    tokens: Tokens, names: Mapping[str, str], *, fields: bool = False, calls: bool | None = None
) -> Tokens:
    """The tokens with each of `names` replaced by its GLSL.

    A struct's fields, and what follows a dot, are replaced only with `fields`. `calls` chooses those that are
    called, or that are not.
    """
    if names.keys().isdisjoint(tokens):
        return tokens
    result: list[str] = []
    in_struct = False
    for index, token in enumerate(tokens):
        in_struct = token == "struct" or (in_struct and token != "}")
        is_field = token in names and (tokens[index - 1] == "." or (in_struct and tokens[index - 1] != "["))
        is_meant = token in names and (fields or not is_field)
        if is_meant and calls in (None, at(tokens, index + 1) == "("):
            first, *rest = words(names[token])
            result += on_line(first, token.line if type(token) is LineStart else None), *rest
        else:
            result.append(token)
    return tuple(result)
