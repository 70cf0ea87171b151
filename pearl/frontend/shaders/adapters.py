"""Puts an adapter between a shader and its pipeline. `docs/shaders.md` says what an adapter's names mean."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pearl.api.shaders import ShaderStage
from pearl.frontend.shaders.edits import around_main, declared, rewrite, rewrite_expressions
from pearl.frontend.shaders.names import escaped
from pearl.frontend.shaders.syntax import Code, Declaration, Function, flatten, parse
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import Tokens, joined, renamed, words
from pearl.frontend.shaders.types import shape_of

_VALUE, _OUTPUT = "pearl_for_", "pearl_out_"
_Values = dict[str, Declaration]


def adapted(text: ShaderText, adapter: ShaderText, stage: ShaderStage) -> ShaderText:
    """The shader, reading what the adapter gives it, and with its outputs passed through the adapter."""
    own = parse(words(adapter.body))
    # The adapter's attributes keep their names for the pipeline, and leave them free for the shader.
    attributes = {
        each.name: escaped(each.name) for each in declared(own, "in") if stage is ShaderStage.VERTEX
    }
    own = parse(renamed(flatten(own), attributes))
    given = [node for node in own if isinstance(node, Declaration) and node.name.startswith(_VALUE)]
    values = {each.name.removeprefix(_VALUE): each for each in given}
    mentions, blocks = Counter(text.tokens), {name.partition("_")[0] for name in values}

    code = rewrite(
        text.code,
        "uniform",
        lambda uniform: (
            as_globals(uniform, mentions, values) if uniform.members and uniform.type in blocks else [uniform]
        ),
    )
    code = rewrite(code, "in", lambda input: [_fed(input, values.get(f"in_{input.name}"))])
    for name in values.keys() & mentions.keys() & {"gl_FragCoord"}:
        code = rewrite_expressions(
            code, lambda tokens: renamed(tokens, {"gl_FragCoord": _VALUE + "gl_FragCoord"})
        )
        code = values[name], *code

    endings = {node.head[-1] for node in own if isinstance(node, Function)}
    after = [
        f"{variable} = {_OUTPUT}{name}({variable});"
        for name, variable in _outputs(text, stage)
        if _OUTPUT + name in endings
    ]
    rest = tuple(node for node in own if node not in given)
    used = Counter(flatten((*rest, *code)))
    places = {escaped(each.name): each.layout for each in declared(text.code, "in")}
    rest = rewrite(
        rest, "in", lambda input: [replace(input, layout=places.get(input.name, ()))] * (used[input.name] > 1)
    )
    # Its functions come last, since a shader may redeclare a built-in only before that is used.
    first = (node for node in rest if not isinstance(node, Function))
    last = (node for node in rest if isinstance(node, Function))
    return text.with_code(around_main((*first, *code, *last), (), after))


def as_globals(block: Declaration, mentions: Counter[str], values: _Values) -> list[Declaration]:
    """A uniform block as plain variables. A member has the value `Block_member`, or else zero."""
    members = [
        replace(each, qualifiers=(), layout=(), value=_value(each, values.get(f"{block.type}_{each.name}")))
        for each in block.members or ()
    ]
    if not block.name:
        return [each for each in members if mentions[each.name] > 1]
    type, starts = f"pearl_struct_{block.name}", [each.value for each in members]
    fields = tuple(replace(each, value=()) for each in members)
    start = (type, "(", *joined(starts), ")") if all(starts) else ()
    return [
        Declaration(type, "", ("struct",), members=fields, line=block.line),
        Declaration(type, block.name, value=start, line=block.line),
    ]


def zero(variable: Declaration) -> Tokens:
    """Zero, for a number, a vector or a matrix."""
    return words(f"{variable.type}(0)") if shape_of(variable.type) and not variable.sizes else ()


def _value(variable: Declaration, given: Declaration | None) -> Tokens:
    return (str(variable.type), "(", *given.value, ")") if given and not variable.sizes else zero(variable)


def _fed(input: Declaration, given: Declaration | None) -> Declaration:
    """An input of another kind of number is left as it is, to be refused."""
    theirs, ours = shape_of(input.type), given and shape_of(given.type)
    if not (theirs and ours and theirs.prefix == ours.prefix):
        return input
    return replace(input, qualifiers=(), layout=(), value=_value(input, given))


def _outputs(text: ShaderText, stage: ShaderStage) -> Iterator[tuple[str, str]]:
    """Each output that an adapter may change: the adapter's name for it, and the shader's."""
    code: Code = text.code
    built_in = "gl_Position" if stage is ShaderStage.VERTEX else "gl_FragDepth"
    if any(isinstance(node, Function) and built_in in node.body for node in code):
        yield built_in, built_in
    if stage is ShaderStage.FRAGMENT:
        firsts = [each for each in declared(code, "out") if each.setting("location") in (None, ("0",))]
        yield from (("color", each.name) for each in firsts[:1] if each.type == "vec4" and not each.sizes)
