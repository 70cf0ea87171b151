"""The changes to a shader's tree that more than one rewriting needs. Each gives new code."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from pearl.frontend.shaders.syntax import Code, Declaration, Function, Node, Verbatim
from pearl.frontend.shaders.tokens import Tokens, on_line, renamed, words


def declared(code: Code, qualifier: str) -> list[Declaration]:
    """The shader's own declarations that have a qualifier, such as `uniform`. Built-ins are left out."""
    return [node for node in code if isinstance(node, Declaration) and _has(node, qualifier)]


def _has(declaration: Declaration, qualifier: str) -> bool:
    return qualifier in declaration.qualifiers and not declaration.title.startswith("gl_")


def rewrite(code: Code, qualifier: str, change: Callable[[Declaration], Iterable[Node]]) -> Code:
    """The code with each declaration that has a qualifier replaced by what `change` gives for it."""
    result: list[Node] = []
    for node in code:
        result += change(node) if isinstance(node, Declaration) and _has(node, qualifier) else [node]
    return tuple(result)


def rewrite_expressions(code: Code, change: Callable[[Tokens], Tokens]) -> Code:
    """The code with `change` applied to its functions' parameters and bodies, and to its initialisers and sizes."""

    def changed(node: Node) -> Node:
        if isinstance(node, Function):
            return Function(node.head, change(node.parameters), change(node.body), node.line)
        if isinstance(node, Declaration) and (node.value or node.sizes):
            return replace(node, value=change(node.value), sizes=tuple(map(change, node.sizes)))
        return node

    return tuple(map(changed, code))


def unheeded(code: Code, built_in: str) -> Code:
    """The code with a plain global in place of a built-in float."""
    name = built_in.replace("gl_", "pearl_")
    return Declaration("float", name), *rewrite_expressions(
        code, lambda each: renamed(each, {built_in: name})
    )


def around_main(code: Code, before: Sequence[str], after: Sequence[str]) -> Code:
    """The code with a new `main`, which runs the old one between these statements."""
    names = {node.head[-1] for node in code if isinstance(node, Function)}
    if "main" not in names or not (before or after):
        return code
    inner = next(name for number in count() if (name := f"pearl_main{number}") not in names)
    nodes: list[Node] = []
    late: list[str] = []
    for node in code:
        if isinstance(node, Function):
            nodes.append(replace(node, head=renamed(node.head, {"main": inner})))
        elif before and isinstance(node, Declaration) and _starts_late(node):
            late += on_line(node.name, node.line), "=", *node.value, ";"
            nodes.append(replace(node, value=()))
        else:
            nodes.append(node)
    body = "{", *words(" ".join(before)), *late, *words(" ".join((f"{inner}();", *after))), "}"
    return *nodes, Function(("void", "main"), (), body)


def _starts_late(variable: Declaration) -> bool:
    """Whether a global's initialiser can wait for the statements before `main`, whose results it may read."""
    return bool(variable.value) and not variable.qualifiers and all(variable.sizes)


def demoted(code: Code, varyings: Iterable[Declaration]) -> Code:
    """The code with these inputs or outputs as plain globals, under the same names."""
    chosen = set(varyings)
    result: list[Node] = []
    for node in without_invariance(code, chosen):
        result += _as_globals(node) if isinstance(node, Declaration) and node in chosen else [node]
    return tuple(result)


def without_invariance(code: Code, varyings: Iterable[Declaration]) -> Code:
    """The code without the statements that declare these varyings invariant."""
    statements = {("invariant", varying.name, ";") for varying in varyings}
    return tuple(node for node in code if not (isinstance(node, Verbatim) and node.words in statements))


def _as_globals(varying: Declaration) -> list[Declaration]:
    bare = replace(varying, qualifiers=(), layout=(), members=None)
    if varying.members is None:
        return [bare]
    members = [replace(member, qualifiers=(), layout=()) for member in varying.members]
    if not varying.name:
        return members
    type = f"pearl_struct_{varying.name}"
    return [
        Declaration(type, "", ("struct",), members=tuple(members), line=varying.line),
        replace(bare, type=type),
    ]
