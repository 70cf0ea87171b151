"""Loose uniforms as one block for each stage, with the values that they start with."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pearl.api.blocks import UniformBlock
from pearl.api.shaders import ShaderStage
from pearl.frontend.shaders import spirv
from pearl.frontend.shaders.build import compile_code
from pearl.frontend.shaders.edits import declared, rewrite, rewrite_expressions
from pearl.frontend.shaders.names import as_written, escaped
from pearl.frontend.shaders.program import CompiledStage
from pearl.frontend.shaders.spirv import Op
from pearl.frontend.shaders.syntax import Code, Declaration, Node, Verbatim, snippet
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import renamed, words

BLOCK_NAMES = {ShaderStage.VERTEX: "pearl_VertexUniforms", ShaderStage.FRAGMENT: "pearl_FragmentUniforms"}
_DRIVERS_OWN_LAYOUTS = ((escaped("shared"),), ("packed",))
_INITIAL = "pearl_initial_"


def without_unused(text: ShaderText) -> ShaderText:
    """The text without the samplers and blocks that it never names again, which OpenGL asks no one to bind."""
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
                needed.append(replace(node, name=_INITIAL + node.name, qualifiers=("const",), layout=()))
                if node.sizes == ((),):
                    member = replace(member, sizes=(words(f"{_INITIAL}{node.name}.length()"),))
            members.append(member)
        elif _is_definition(node) or (isinstance(node, Verbatim) and node.words[0] != "invariant"):
            needed.append(node)
        else:
            others.append(node)
    layout, line = (words("column_major"),), members[0].line
    block = Declaration(BLOCK_NAMES[stage], "", ("uniform",), layout, members=tuple(members), line=line)
    return *code[:first], *needed, block, *others, *code[last:]


def _is_loose(node: Node) -> bool:
    is_plain = isinstance(node, Declaration) and node.members is None and not node.is_opaque
    return is_plain and node in declared((node,), "uniform")


def _is_definition(node: Node) -> bool:
    return isinstance(node, Declaration) and not {"struct", "const"}.isdisjoint(node.qualifiers)


def initial_values(stage: CompiledStage, block: UniformBlock) -> dict[str, bytes]:
    """The scalars of each member that has an initial value. The compiler works them out, in a shader apart."""
    constants = [each for each in declared(stage.code, "const") if each.name.startswith(_INITIAL)]
    if not constants:
        return {}
    copies = [
        replace(each, name=f"{each.name}_copy", qualifiers=(), value=(each.name,)) for each in constants
    ]
    code: Code = (*filter(_is_definition, stage.code), *copies, *snippet("void main() {}"))
    values = {}
    for constant, scalars in zip(constants, _stored(compile_code(stage, code, stage.stage, {})), strict=True):
        uniform = as_written(constant.name.removeprefix(_INITIAL))
        for name, member in block.members.items():
            if name == uniform or name.startswith((f"{uniform}.", f"{uniform}[")):
                size = (member.count or 1) * member.columns * member.rows
                values[name], scalars = np.array(scalars[:size], np.uint32).tobytes(), scalars[size:]
    return values


def _stored(module: bytes) -> list[list[int]]:
    """The words of each constant that a module stores, in order."""
    constants: dict[int, list[int]] = {}
    stored = []
    for instruction in spirv.decode(module):
        match instruction:
            case Op.CONSTANT, [_, result, *bits]:
                constants[result] = bits
            case ((Op.CONSTANT_TRUE | Op.CONSTANT_FALSE) as op, [_, result]):
                constants[result] = [int(op == Op.CONSTANT_TRUE)]
            case Op.CONSTANT_COMPOSITE, [_, result, *parts]:
                constants[result] = [word for part in parts for word in constants[part]]
            case Op.STORE, [_, value, *_]:
                stored.append(constants[value])
    return stored
