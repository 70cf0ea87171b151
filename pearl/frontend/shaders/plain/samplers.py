"""Samplers out of arrays and structs, since each needs a binding of its own.

`material.diffuse` becomes one name. A struct keeps its other members, and a function that takes one gets a
further parameter for each of its samplers. An index that is not constant chooses between copies of the call.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from pearl.frontend.shaders.edits import declared
from pearl.frontend.shaders.names import escaped
from pearl.frontend.shaders.syntax import Declaration, Function, Node, declarations_in
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import (
    Tokens,
    at,
    closing,
    enclosing,
    joined,
    line_of,
    next_of,
    on_line,
    replaced,
    split,
)
from pearl.frontend.shaders.types import Types

FILLER = Declaration("int", "pearl_filler")
"""The member of a struct that had only samplers, since none may be empty."""

_MOST_TOKENS = 50_000
_Scope: TypeAlias = Mapping[str, Declaration]


class _Path(NamedTuple):
    """What a name with its fields and indices reaches. `choice` is its first index that is not constant."""

    part: Declaration
    end: int
    choice: tuple[int, Declaration] | None


def with_single_samplers(text: ShaderText) -> ShaderText:
    """The text with every sampler in a variable of its own."""
    splitter = _Splitter(text)
    return text.with_code(tuple(new for node in text.code for new in splitter.split(node)))


class _Splitter:
    def __init__(self, text: ShaderText) -> None:
        self._text, self._types = text, Types(text)
        self._uniforms = self._bundles(declared(text.code, "uniform"))

    def _bundles(self, variables: list[Declaration]) -> _Scope:
        """Those that have samplers inside, by name."""
        return {
            each.name: self._types.resolved(each)
            for each in variables
            if self._types.holds_samplers(each) and (each.sizes or not each.is_opaque)
        }

    def split(self, node: Node) -> Iterator[Node]:
        match node:
            case Declaration(members=tuple(members)) if "struct" in node.qualifiers:
                yield replace(node, members=tuple(m for m in members if not m.is_opaque) or (FILLER,))
            case Declaration() if "uniform" in node.qualifiers and node.name in self._uniforms:
                yield from self._apart(node)
            case Declaration(value=(first, *rest)):
                yield replace(node, value=self._expanded((on_line(first, node.line), *rest), self._uniforms))
            case Function():
                yield self._function(node)
            case _:
                yield node

    def _apart(self, bundle: Declaration) -> Iterator[Declaration]:
        if not bundle.is_opaque:
            yield bundle
        for sampler in self._types.parts(self._types.resolved(bundle), samplers=True):
            yield Declaration(sampler.type, escaped(sampler.name), bundle.qualifiers, line=bundle.line)

    def _function(self, function: Function) -> Function:
        scope, parameters = dict(self._uniforms), []
        for number, tokens in enumerate(split(function.parameters)):
            own = [replace(p, name=p.name or f"pearl_unnamed{number}") for p in declarations_in(tokens)]
            for parameter in own:
                scope.pop(parameter.name, None)
            bundle = self._bundles(own)
            scope |= bundle
            parameters += [part.tokens() for part in self._apart(own[0])] if bundle else [tokens]
        return replace(function, parameters=joined(parameters), body=self._expanded(function.body, scope))

    def _expanded(self, tokens: Tokens, scope: _Scope) -> Tokens:
        index = 0
        while scope and index < len(tokens):
            before = at(tokens, index - 1)
            if tokens[index] not in scope or before == ".":
                index += 1
            elif before.isidentifier() and before not in ("return", "else", "do"):
                tokens, index = self._shadowed(tokens, index, scope)
            else:
                tokens, index = self._use(tokens, index, scope[tokens[index]])
        return tokens

    def _shadowed(self, tokens: Tokens, index: int, scope: _Scope) -> tuple[Tokens, int]:
        """A local variable has a bundle's name, from the end of its declaration to the end of its block."""
        start, end = next_of(tokens, index, (";",)), next_of(tokens, index, ("}", ")"))
        start = min(start, end)
        others = {name: bundle for name, bundle in scope.items() if name != tokens[index]}
        inside = *self._expanded(tokens[index + 1 : start], scope), *self._expanded(tokens[start:end], others)
        return (*tokens[: index + 1], *inside, *tokens[end:]), index + 1 + len(inside)

    def _use(self, tokens: Tokens, start: int, bundle: Declaration) -> tuple[Tokens, int]:
        """Rewrite the use of a bundle at `start`, and say where to read on."""
        part, end, choice = self._path(tokens, start, bundle)
        if not self._types.holds_samplers(part):
            return tokens, start + 1
        if part.sizes and tokens[end : end + 4] == (".", "length", "(", ")"):
            return replaced(tokens, start, end + 4, (str(self._types.number(part.sizes[0], part)),)), start
        if choice:
            return self._chosen(tokens, start, *choice)
        data = [] if part.is_opaque else [tokens[start:end]]
        samplers = [(escaped(sampler.name),) for sampler in self._types.parts(part, samplers=True)]
        return replaced(tokens, start, end, joined(data + samplers)), start + 1

    def _path(self, tokens: Tokens, start: int, part: Declaration) -> _Path:
        end, choice = start + 1, None
        while True:
            members = {member.name: member for member in part.members or ()}
            if part.sizes and at(tokens, end) == "[":
                last = closing(tokens, end)
                index = self._types.evaluate(tokens[end + 1 : last])
                choice = choice or ((end, part) if index is None else None)
                part, end = replace(part, name=f"{part.name}[{index}]", sizes=part.sizes[1:]), last + 1
            elif not part.sizes and at(tokens, end) == "." and (member := members.get(at(tokens, end + 1))):
                part, end = replace(member, name=f"{part.name}.{member.name}"), end + 2
            else:
                return _Path(part, end, choice)

    def _chosen(self, tokens: Tokens, start: int, bracket: int, array: Declaration) -> tuple[Tokens, int]:
        """The call around `start`, once for each value of the index that opens at `bracket`."""
        opening, last = enclosing(tokens, start), closing(tokens, bracket)
        while at(tokens, opening) == "(" and not at(tokens, opening - 1).isidentifier():
            opening = enclosing(tokens, opening)
        index = tokens[bracket + 1 : last]
        if (
            at(tokens, opening) != "("
            or {"++", "--", "=", "+=", "-="} & set(index)
            or len(tokens) > _MOST_TOKENS
        ):
            raise self._text.error_on(
                line_of(tokens, start),
                f"a sampler in '{array.name}' cannot be chosen this way. Work the index out in a statement "
                "of its own, and pass the sampler straight to a function.",
            )
        end = closing(tokens, opening) + 1
        *calls, otherwise = (
            (*tokens[opening - 1 : bracket + 1], str(number), *tokens[last:end])
            for number in range(self._types.number(array.sizes[0], array) or 1)
        )
        arms = (("int", "(", *index, ")", "==", str(n), "?", *call, ":") for n, call in enumerate(calls))
        choices = ("(", *(token for arm in arms for token in arm), *otherwise, ")")
        return replaced(tokens, opening - 1, end, choices), opening
