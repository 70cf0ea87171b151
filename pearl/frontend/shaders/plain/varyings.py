"""Inputs and outputs as OpenGL treats them: located as they come, joined by name, and filled up if narrow."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

from pearl.api.errors import ShaderError
from pearl.frontend.shaders.edits import around_main, declared, demoted, rewrite, without_invariance
from pearl.frontend.shaders.names import as_written, escaped
from pearl.frontend.shaders.syntax import INTERPOLATIONS, Code, Declaration
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.types import Shape, Types, shape_of

_FILLING = ("0", "0", "0", "1")


def with_attributes(text: ShaderText, channels: Mapping[str, int] | None) -> ShaderText:
    """A vertex stage with its inputs located. `channels` has those of each element, if formats were given."""
    code = _located(text, "in")
    if channels is None:
        return text.with_code(code)
    offered = {name.partition("[")[0] for name in channels}
    code = demoted(code, [each for each in _unused(text, code, "in") if as_written(each.name) not in offered])
    before = []
    for input in declared(code, "in"):
        shape, given = shape_of(input.type), channels.get(as_written(input.name), 4)
        if shape and given < shape.rows:
            narrow = replace(input, name=escaped(input.name), type=shape._replace(rows=given).column)
            code = *demoted(code, [input]), narrow
            before.append(f"{input.name} = {_filled(narrow.name, given, shape)};")
    return text.with_code(around_main(code, before, ()))


def with_outputs(text: ShaderText) -> ShaderText:
    """A fragment stage with its outputs located, and each with four channels, so that any target takes it."""
    code, types, after = _located(text, "out"), Types(text), []
    for output in declared(code, "out"):
        shape = shape_of(output.type)
        if shape and shape.rows < 4:
            wide = shape._replace(rows=4)
            code = *demoted(code, [output]), replace(output, name=escaped(output.name), type=wide.column)
            for part in types.parts(output):
                index = part.name.removeprefix(output.name)
                after.append(f"{escaped(output.name)}{index} = {_filled(part.name, shape.rows, wide)};")
    return text.with_code(around_main(code, (), after))


def _filled(value: str, rows: int, shape: Shape) -> str:
    return f"{shape.column}({', '.join((value, *_FILLING[rows : shape.rows]))})"


def _located(text: ShaderText, direction: str) -> Code:
    types = Types(text)
    taken = {
        types.number(location, variable) + step
        for variable in declared(text.code, direction)
        if (location := variable.setting("location")) is not None
        for step in range(types.locations(variable))
    }

    def place(variable: Declaration) -> list[Declaration]:
        if (location := variable.setting("location")) is not None:
            # Before GLSL 440 a location has to be one plain number.
            return [variable.with_layout(location=types.number(location, variable))]
        size = types.locations(variable)
        first = next(start for start in count() if taken.isdisjoint(range(start, start + size)))
        taken.update(range(first, first + size))
        return [variable.with_layout(location=first)]

    return rewrite(text.code, direction, place)


def _unused(text: ShaderText, code: Code, direction: str) -> list[Declaration]:
    mentions = Counter(text.tokens)
    return [
        variable
        for variable in declared(code, direction)
        if all(mentions[each.name] < 2 for each in ([variable] if variable.name else variable.members or ()))
    ]


class _Side:
    """One stage's varyings. A block's members each become one, since old drivers take no located block."""

    def __init__(self, text: ShaderText, direction: str) -> None:
        self.text, self.types, self._direction = text, Types(text), direction
        self.varyings = declared(text.code, direction)
        self._located: dict[Declaration, Declaration] = {}
        self._added: list[Declaration] = []
        self._copies: list[str] = []

    def pieces(self, varying: Declaration) -> dict[str, Declaration]:
        """What is passed for a varying, by the names that the two stages share."""
        if varying.members is None:
            return {"": varying}
        instances = self.types.parts(replace(varying, members=None))
        return {
            f"{instance.name.removeprefix(varying.name)}.{member.name}": replace(
                member,
                name=f"{instance.name}.{member.name}".lstrip("."),
                qualifiers=(*varying.qualifiers, *member.qualifiers),
            )
            for instance in instances
            for member in varying.members
        }

    def spelled(self, piece: Declaration) -> str:
        """Its type, with its sizes worked out."""
        return piece.type + "".join(f"[{self.types.number(size, piece)}]" for size in piece.sizes)

    def connect(self, varying: Declaration, piece: Declaration, location: int, reader: Declaration) -> None:
        """Pass a piece at a location, interpolated as the fragment stage's `reader` asks."""
        kept = [word for word in reader.qualifiers if word in INTERPOLATIONS]
        passed = replace(piece, qualifiers=(*kept, self._direction), layout=()).with_layout(location=location)
        if piece is varying:
            self._located[varying] = passed
        else:
            self._added.append(replace(passed, name=escaped(piece.name)))
            names = piece.name, escaped(piece.name)
            self._copies.append("{} = {};".format(*(names if self._direction == "in" else names[::-1])))

    def finished(self) -> ShaderText:
        """The stage, in which all that was not connected is a plain variable."""
        # Old drivers want both stages to agree on invariance, and no depth rests on a varying's.
        code = without_invariance(self.text.code, self.varyings)
        code = demoted(code, [each for each in self.varyings if each not in self._located])
        code = *rewrite(code, self._direction, lambda varying: [self._located[varying]]), *self._added
        before, after = (self._copies, []) if self._direction == "in" else ([], self._copies)
        return self.text.with_code(around_main(code, before, after))


def joined(
    vertex: ShaderText, fragment: ShaderText
) -> tuple[ShaderText, ShaderText, list[tuple[str, ShaderError]]]:
    """Both stages with their varyings located, and a fault for each variable that must not then be read."""
    writer, reader, location, faults = _Side(vertex, "out"), _Side(fragment, "in"), 0, []
    unused = _unused(fragment, fragment.code, "in")
    for input in (each for each in reader.varyings if each not in unused):
        output = next(_partners(writer, reader, input), None)
        given = writer.pieces(output) if output else {}
        for key, piece in reader.pieces(input).items():
            theirs, ours = writer.spelled(given[key]) if key in given else None, reader.spelled(piece)
            if output and theirs == ours:
                writer.connect(output, given[key], location, piece)
                reader.connect(input, piece, location, piece)
                location += reader.types.locations(piece)
                continue
            others = ", ".join(each.title for each in writer.varyings) or "nothing"
            fault = f"has it as a {theirs}" if theirs else f"has no output of that name. It puts out {others}"
            message = f"the input '{input.title}{key}' is a {ours}, but {vertex.name} {fault}."
            faults.append((input.name or piece.name, fragment.error_on(piece.line, message)))
    return writer.finished(), reader.finished(), faults


def _partners(writer: _Side, reader: _Side, input: Declaration) -> Iterator[Declaration]:
    """The outputs that may feed an input: one with its location, if both have one, and then by name."""
    if (wanted := input.setting("location")) is not None:
        for output in writer.varyings:
            own = output.setting("location")
            if own is not None and writer.types.number(own, output) == reader.types.number(wanted, input):
                yield output
    yield from (output for output in writer.varyings if output.title == input.title)
