"""Functions without shadow samplers among their parameters, since wgpu forgets that such a sampler compares.

A function gets a copy for each set of uniforms that it is called with, which names them outright.
"""

from pearl.frontend.shaders.edits import declared
from pearl.frontend.shaders.syntax import Code, Declaration, Function, Node, declarations_in
from pearl.frontend.shaders.tokens import Tokens, at, closing, joined, renamed, replaced, split

_Arguments = tuple[tuple[int, Declaration], ...]


def without_shadow_parameters(code: Code) -> Code:
    """The code with each such function replaced by its copies."""
    generic = [node for node in code if isinstance(node, Function) and _shadow_parameters(node)]
    if not generic:
        return code
    uniforms = [each for each in declared(code, "uniform") if _is_shadow(each)]
    copier = _Copier(generic, uniforms)
    plain = {
        node: copier.calling_copies(node) for node in code if node not in generic and node not in uniforms
    }
    # A function may come before the uniform that it now names.
    result: list[Node] = [*uniforms]
    for node in code:
        result += [plain[node]] if node in plain else copier.copies.get(node, [])
    return tuple(result)


def _is_shadow(declaration: Declaration) -> bool:
    return declaration.is_opaque and declaration.type.endswith("Shadow")


def _shadow_parameters(function: Function) -> dict[int, Declaration]:
    parameters = enumerate(split(function.parameters))
    return {
        place: each for place, tokens in parameters for each in declarations_in(tokens) if _is_shadow(each)
    }


class _Copier:
    def __init__(self, generic: list[Function], uniforms: list[Declaration]) -> None:
        self._generic = generic
        self._callees = {function.head[-1] for function in generic}
        self._uniforms: dict[Tokens, Declaration] = {(each.name,): each for each in uniforms}
        self._names: dict[tuple[str, _Arguments], str] = {}
        self.copies: dict[Node, list[Node]] = {}

    def calling_copies(self, node: Node) -> Node:
        if not isinstance(node, Function):
            return node
        body = node.body
        for index in reversed(range(len(body))):
            if body[index] in self._callees and at(body, index + 1) == "(":
                end = closing(body, index + 1)
                given = split(body[index + 2 : end])
                shadows = tuple(
                    (n, self._uniforms[each]) for n, each in enumerate(given) if each in self._uniforms
                )
                if shadows:
                    rest = joined(each for each in given if each not in self._uniforms)
                    body = replaced(body, index, end, (self._copy(body[index], shadows), "(", *rest))
        return Function(node.head, node.parameters, body, node.line)

    def _copy(self, callee: str, shadows: _Arguments) -> str:
        """The name of the copies of a function's overloads and prototypes that take these uniforms."""
        if (callee, shadows) not in self._names:
            name = self._names[callee, shadows] = f"pearl_shadowed{len(self._names)}"
            for function in self._generic:
                taken = _shadow_parameters(function)
                types = [(place, each.type) for place, each in taken.items()]
                if function.head[-1] == callee and types == [(place, each.type) for place, each in shadows]:
                    rest = joined(each for n, each in enumerate(split(function.parameters)) if n not in taken)
                    body = renamed(function.body, {taken[place].name: each.name for place, each in shadows})
                    copy = self.calling_copies(
                        Function((*function.head[:-1], name), rest, body, function.line)
                    )
                    self.copies.setdefault(function, []).append(copy)
        return self._names[callee, shadows]
