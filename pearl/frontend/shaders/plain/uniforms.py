"""Loose uniforms as one block for each stage, with the values that they start with."""

from collections import Counter
from dataclasses import replace

from pearl.api.blocks import UniformBlock
from pearl.api.shaders import ShaderStage
from pearl.frontend.shaders.edits import declared, rewrite, rewrite_expressions
from pearl.frontend.shaders.names import as_written, escaped
from pearl.frontend.shaders.plain.constants import as_bytes, evaluated, is_definition
from pearl.frontend.shaders.program import CompiledStage
from pearl.frontend.shaders.syntax import Code, Declaration, Node, Verbatim
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import Tokens, renamed, words

BLOCK_NAMES = {ShaderStage.VERTEX: "pearl_VertexUniforms", ShaderStage.FRAGMENT: "pearl_FragmentUniforms"}
_DRIVERS_OWN_LAYOUTS = ((escaped("shared"),), ("packed",))
_INITIAL = "pearl_initial_"
_WORD = 4


def without_unused(text: ShaderText) -> ShaderText:
    """The text without the samplers and blocks that it never names again, which may be of any type."""
    mentions = Counter(text.tokens)

    def used(uniform: Declaration) -> list[Declaration]:
        names = [uniform.name] if uniform.name else [member.name for member in uniform.members or ()]
        is_refused = uniform.setting("push_constant") is not None
        is_kept = is_refused or _is_loose(uniform) or any(mentions[name] > 1 for name in names)
        layout = tuple(entry for entry in uniform.layout if entry not in _DRIVERS_OWN_LAYOUTS)
        return [replace(uniform, layout=layout).with_layout(location=None)] if is_kept else []

    return text.with_code(rewrite(text.code, "uniform", used))


def gathered(vertex: ShaderText, fragment: ShaderText) -> tuple[ShaderText, ShaderText]:
    """Both stages, each with a block where its first loose uniform was."""
    first, second = (
        {u.name for u in declared(t.code, "uniform") if _is_loose(u)} for t in (vertex, fragment)
    )
    # OpenGL links no two blocks that have a member of the same name.
    names = {name: escaped(name) for name in first & second}
    code = rewrite_expressions(fragment.code, lambda tokens: renamed(tokens, names, calls=False))
    code = rewrite(
        code, "uniform", lambda uniform: [replace(uniform, name=names.get(uniform.name, uniform.name))]
    )
    return (
        vertex.with_code(_with_block(vertex.code, ShaderStage.VERTEX)),
        fragment.with_code(_with_block(code, ShaderStage.FRAGMENT)),
    )


def _with_block(code: Code, stage: ShaderStage) -> Code:
    """What the block's members need is moved before it. Each initial value stays, as a constant."""
    places = [index for index, node in enumerate(code) if _is_loose(node)]
    if not places:
        return code
    first, last = places[0], places[-1] + 1
    needed: list[Node] = []
    members, others = [], []
    for node in code[first:last]:
        if isinstance(node, Declaration) and _is_loose(node):
            member = replace(node, qualifiers=(), layout=(), value=())
            if node.value:
                constant = replace(node, name=_INITIAL + node.name, qualifiers=("const",), layout=())
                needed.append(constant)
                member = replace(member, sizes=_sizes(constant))
            members.append(member)
        elif is_definition(node) or (isinstance(node, Verbatim) and node.words[0] != "invariant"):
            needed.append(node)
        else:
            others.append(node)
    layout, line = (words("column_major"),), members[0].line
    block = Declaration(BLOCK_NAMES[stage], "", ("uniform",), layout, members=tuple(members), line=line)
    return *code[:first], *needed, block, *others, *code[last:]


def _is_loose(node: Node) -> bool:
    is_plain = isinstance(node, Declaration) and node.members is None and not node.is_opaque
    return is_plain and node in declared((node,), "uniform")


def initial_values(stage: CompiledStage, block: UniformBlock) -> dict[str, bytes]:
    """The scalars of each member that has an initial value."""
    constants = [each for each in declared(stage.code, "const") if each.name.startswith(_INITIAL)]
    if not constants:
        return {}
    members = tuple(replace(each, qualifiers=(), value=(), sizes=_sizes(each)) for each in constants)
    together = Declaration(_INITIAL, qualifiers=("struct",), members=members)
    expression = words(f"{_INITIAL}({', '.join(each.name for each in constants)})")
    values = {}
    for constant, value in zip(
        constants, evaluated(stage, (*stage.code, together), stage.stage, expression), strict=True
    ):
        uniform, scalars = as_written(constant.name.removeprefix(_INITIAL)), as_bytes(value)
        for name, member in block.members.items():
            if name == uniform or name.startswith((f"{uniform}.", f"{uniform}[")):
                size = (member.count or 1) * member.columns * member.rows * _WORD
                values[name], scalars = scalars[:size], scalars[size:]
    return values


def _sizes(constant: Declaration) -> tuple[Tokens, ...]:
    """Its sizes, for a member, which cannot leave one to its value."""
    return (words(f"{constant.name}.length()"),) if constant.sizes == ((),) else constant.sizes
