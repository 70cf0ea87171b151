"""A shader as a list of its declarations and functions, whose expressions and bodies stay tokens.

That is as much of a tree as rewriting needs. What does not parse is kept `Verbatim`, so the compiler is still
the one to report a mistake.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from pearl.frontend.shaders.tokens import (
    Tokens,
    UnbalancedError,
    at,
    closing,
    joined,
    line_of,
    next_of,
    on_line,
    split,
    words,
)

INTERPOLATIONS = frozenset({"flat", "smooth", "noperspective", "centroid", "sample"})
PRECISIONS = frozenset({"lowp", "mediump", "highp"})
_STORAGES = frozenset({"const", "in", "out", "inout", "uniform", "buffer", "attribute", "varying"})
_OTHER_QUALIFIERS = {"invariant", "precise", "readonly", "writeonly", "coherent", "volatile", "restrict"}
_QUALIFIERS = INTERPOLATIONS | PRECISIONS | _STORAGES | _OTHER_QUALIFIERS
_OPAQUE_TYPE = re.compile(r"[iu]?(?:sampler|texture|image)(?:[123]D|Cube|Buffer)\w*|sampler(?:Shadow)?")


@dataclass(frozen=True, slots=True)
class Declaration:
    """One variable, member, parameter, struct or block. `float a, b;` is two.

    A struct or block has `members` and is named by `type`, and a block's `name` is its instance's, if any.
    `layout` has an entry such as `location = 0` for each, and `sizes` what is in each pair of brackets.
    """

    type: str
    name: str = ""
    qualifiers: Tokens = ()
    layout: tuple[Tokens, ...] = ()
    sizes: tuple[Tokens, ...] = ()
    value: Tokens = ()
    members: "tuple[Declaration, ...] | None" = None
    line: int | None = None

    @property
    def title(self) -> str:
        """The name that the pipeline and the other stage know it by."""
        return self.name if self.members is None else self.type

    @property
    def is_opaque(self) -> bool:
        """Whether it is a sampler or an image."""
        return self.members is None and bool(_OPAQUE_TYPE.fullmatch(self.type))

    def setting(self, key: str) -> Tokens | None:
        """What follows `key =` in its layout, or None if the key is not there."""
        return next((entry[2:] for entry in self.layout if entry[:1] == (key,)), None)

    def with_layout(self, **settings: int | None) -> "Declaration":
        """With these entries of its layout set, or for None, removed."""
        kept = (entry for entry in self.layout if at(entry, 0) not in settings)
        added = ((key, "=", str(value)) for key, value in settings.items() if value is not None)
        return replace(self, layout=(*kept, *added))

    def tokens(self) -> Tokens:
        """Its GLSL, up to the semicolon or comma."""
        parts = ["layout", "(", *joined(self.layout), ")"] if self.layout else []
        parts += *self.qualifiers, self.type
        if self.members is not None:
            parts += "{", *flatten(self.members), "}"
        if self.name:
            parts.append(self.name)
        for size in self.sizes:
            parts += "[", *size, "]"
        if self.value:
            parts += "=", *self.value
        return on_line(parts[0], self.line), *parts[1:]


@dataclass(frozen=True, slots=True)
class Function:
    """A function, or a prototype, whose `body` is a semicolon. `head` is its return type and its name."""

    head: Tokens
    parameters: Tokens
    body: Tokens
    line: int | None = None

    def tokens(self) -> Tokens:
        """Its GLSL."""
        return on_line(self.head[0], self.line), *self.head[1:], "(", *self.parameters, ")", *self.body


@dataclass(frozen=True, slots=True)
class Verbatim:
    """Anything else, such as `precision highp float;`."""

    words: Tokens
    line: int | None = None

    def tokens(self) -> Tokens:
        """Its GLSL."""
        return on_line(self.words[0], self.line), *self.words[1:]


Node: TypeAlias = Declaration | Function | Verbatim
Code: TypeAlias = tuple[Node, ...]


class _MalformedError(Exception):
    """The tokens are not a declaration."""


def parse(tokens: Tokens) -> Code:
    """The nodes of a shader."""
    nodes: list[Node] = []
    start = 0
    while start < len(tokens):
        try:
            found, start = _next_nodes(tokens, start)
        except UnbalancedError:
            found, start = [Verbatim(tokens[start:], line_of(tokens, start))], len(tokens)
        nodes += found
    return tuple(nodes)


def snippet(glsl: str) -> Code:
    """The nodes of GLSL that Pearl adds."""
    return parse(words(glsl))


def flatten(code: Iterable[Node]) -> Tokens:
    """The tokens of some nodes."""
    tokens: list[str] = []
    for node in code:
        tokens += node.tokens()
        if isinstance(node, Declaration):
            tokens.append(";")
    return tuple(tokens)


def declarations_in(tokens: Tokens, line: int | None = None) -> list[Declaration]:
    """What a parameter, or one statement without its semicolon, declares. Nothing, if it is malformed."""
    with suppress(_MalformedError, UnbalancedError):
        return list(_declarations(tokens, line))
    return []


def _next_nodes(tokens: Tokens, start: int) -> tuple[list[Node], int]:
    line = line_of(tokens, start)
    mark = next_of(tokens, start, (";", "=", "{"))
    if at(tokens, mark - 1) == ")" and at(tokens, mark) in (";", "{"):
        opening = next_of(tokens, start, ("(",))
        if opening > start + 1 and closing(tokens, opening) == mark - 1:
            end = (closing(tokens, mark) if tokens[mark] == "{" else mark) + 1
            return [
                Function(tokens[start:opening], tokens[opening + 1 : mark - 1], tokens[mark:end], line)
            ], end
    end = next_of(tokens, mark, (";",))
    found = declarations_in(tokens[start:end], line) if end < len(tokens) else []
    is_whole = found and all(each.name or each.members is not None for each in found)
    return [*found] if is_whole else [Verbatim(tokens[start : end + 1], line)], end + 1


def _declarations(tokens: Tokens, line: int | None) -> Iterator[Declaration]:
    qualifiers, layout, index = _qualifiers(tokens)
    type, members = at(tokens, index), None
    if type == "struct":
        index += at(tokens, index + 1) != "{"
        members, end = _members(tokens, index + 1, line)
        type = f"pearl_struct_{at(tokens, end)}" if tokens[index] == "struct" else tokens[index]
        yield Declaration(type, qualifiers=("struct",), members=members, line=line)
        if end == len(tokens):
            return
        members, index = None, end
    elif not type.isidentifier() or type == "precision":
        raise _MalformedError
    elif at(tokens, index + 1) == "{":
        members, index = _members(tokens, index + 1, line)
    else:
        index += 1
    inner_sizes, index = _sizes(tokens, index)
    while True:
        name = at(tokens, index)
        if members is None and name and (found := line_of(tokens, index)) is not None:
            line = found
        sizes, index = _sizes(tokens, index + 1)
        end = next_of(tokens, index, (",",))
        has_value = at(tokens, index) == "=" and end > index + 1
        if (name and not name.isidentifier()) or (end > index and not has_value):
            raise _MalformedError
        value = tokens[index + 1 : end]
        yield Declaration(type, name, qualifiers, layout, sizes + inner_sizes, value, members, line)
        if end >= len(tokens):
            return
        index = end + 1


def _qualifiers(tokens: Tokens) -> tuple[Tokens, tuple[Tokens, ...], int]:
    qualifiers: list[str] = []
    layout: list[Tokens] = []
    index = 0
    while True:
        if tokens[index : index + 2] == ("layout", "("):
            end = closing(tokens, index + 1)
            layout += split(tokens[index + 2 : end])
            index = end
        elif at(tokens, index) in _QUALIFIERS:
            qualifiers.append(str(tokens[index]))
        else:
            return tuple(qualifiers), tuple(layout), index
        index += 1


def _members(tokens: Tokens, opening: int, line: int | None) -> tuple[tuple[Declaration, ...], int]:
    if at(tokens, opening) != "{":
        raise _MalformedError
    members: list[Declaration] = []
    start, last = opening + 1, closing(tokens, opening)
    while start < last:
        end = next_of(tokens, start, (";", "{"))
        if end > last or tokens[end] == "{":
            raise _MalformedError
        members += _declarations(tokens[start:end], line if (own := line_of(tokens, start)) is None else own)
        start = end + 1
    return tuple(members), last + 1


def _sizes(tokens: Tokens, index: int) -> tuple[tuple[Tokens, ...], int]:
    sizes = []
    while at(tokens, index) == "[":
        end = closing(tokens, index)
        sizes.append(tokens[index + 1 : end])
        index = end + 1
    return tuple(sizes), index
