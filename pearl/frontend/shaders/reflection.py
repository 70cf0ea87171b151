"""What a SPIR-V module declares: its inputs, outputs, uniform blocks and samplers."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import count

from pearl.api.arguments import aligned
from pearl.api.blocks import BlockMember, UniformBlock
from pearl.api.formats import GpuFormat
from pearl.api.shaders import UniformType
from pearl.frontend.shaders import spirv
from pearl.frontend.shaders.names import as_written
from pearl.frontend.shaders.spirv import Decoration, Instruction, Op, Storage

_DIM_2D, _DIM_3D, _DIM_CUBE, _DIM_BUFFER = 1, 2, 3, 5
# What follows `sampler` in each type that can be bound, by SPIR-V's dimension and whether it is arrayed.
SAMPLER_SHAPES = {
    (_DIM_2D, False): "2D",
    (_DIM_2D, True): "2DArray",
    (_DIM_3D, False): "3D",
    (_DIM_CUBE, False): "Cube",
    (_DIM_BUFFER, False): "Buffer",
}
_MORE_THAN_ANY_DEVICE_TAKES = 64
_BLOCK_PADDING = 16
_QUALIFIERS = {Decoration.FLAT: "flat", Decoration.NO_PERSPECTIVE: "noperspective"}


class ScalarKind(Enum):
    """The kind of number that a shader sees, by its GLSL name."""

    FLOAT = "float"
    SINT = "int"
    UINT = "uint"

    @staticmethod
    def of(format: GpuFormat) -> "ScalarKind":
        """What a format reads as."""
        return ScalarKind[format.kind] if format.is_integer else ScalarKind.FLOAT

    @property
    def prefix(self) -> str:
        """What goes before `vec4` or `sampler2D`."""
        return "" if self is ScalarKind.FLOAT else self.value[0]

    def vector(self, components: int) -> str:
        """The GLSL type of so many of these numbers."""
        return self.value if components == 1 else f"{self.prefix}vec{components}"


@dataclass(frozen=True, slots=True)
class Variable:
    """One location of an input or output.

    A matrix, array or struct has several, named like `m[1]` or `s.a`.
    """

    name: str
    location: int
    kind: ScalarKind
    components: int
    interpolation: str

    @property
    def declared_as(self) -> str:
        """Its interpolation and type, as GLSL spells them."""
        return f"{self.interpolation} {self.kind.vector(self.components)}".strip()


@dataclass(frozen=True, slots=True)
class Resource:
    """A uniform block of `size` bytes, or a sampler. `type` is None for what no pipeline can bind."""

    name: str
    type: UniformType | None
    size: int = 0
    kind: ScalarKind = ScalarKind.FLOAT
    shape: str = ""
    shadow: bool = False


@dataclass(frozen=True, slots=True)
class Reflection:
    """All that one stage declares, used or not, but for built-in variables.

    `most_scalars` is how many numbers its largest type holds.
    """

    inputs: tuple[Variable, ...]
    outputs: tuple[Variable, ...]
    resources: tuple[Resource, ...]
    most_scalars: int


def reflect(module: bytes) -> Reflection:
    """Read a module's declarations."""
    declarations = _Declarations(module)
    return Reflection(
        tuple(declarations.interface(Storage.INPUT)),
        tuple(declarations.interface(Storage.OUTPUT)),
        tuple(declarations.resources()),
        declarations.most_scalars(),
    )


def reflect_blocks(module: bytes, booleans: Container[tuple[str, str]]) -> list[UniformBlock]:
    """A module's uniform blocks. SPIR-V has a bool as a uint, so `booleans` names them, by type and member."""
    return list(_Declarations(module).blocks(booleans))


class _Declarations:
    """The part of a module before its first function. Names and decorations are by (id, member or None)."""

    def __init__(self, module: bytes) -> None:
        self._names: dict[tuple[int, int | None], str] = defaultdict(str)
        self._decorations: dict[tuple[int, int | None], dict[int, int]] = defaultdict(dict)
        self._types: dict[int, Instruction] = {}
        self._constants: dict[int, int] = {}
        self._variables: list[tuple[int, int, int]] = []
        for op, operands in spirv.decode(module):
            if op == Op.FUNCTION:
                break
            self._note(op, operands)

    def _note(self, op: int, operands: list[int]) -> None:
        match op, operands:
            case Op.NAME, [target, *name]:
                self._names[target, None] = spirv.string(name)
            case Op.MEMBER_NAME, [target, member, *name]:
                self._names[target, member] = spirv.string(name)
            case Op.DECORATE, [target, decoration, *values]:
                self._decorations[target, None][decoration] = values[0] if values else 0
            case Op.MEMBER_DECORATE, [target, member, decoration, *values]:
                self._decorations[target, member][decoration] = values[0] if values else 0
            case Op.CONSTANT, [_, result, value, *_]:
                self._constants[result] = value
            case Op.VARIABLE, [pointer, result, storage, *_]:
                self._variables.append((result, self._types[pointer].operands[1], storage))
            case _, [result, *rest] if Op.TYPE_VOID <= op <= Op.TYPE_FUNCTION:
                self._types[result] = Instruction(op, rest)

    def most_scalars(self) -> int:
        counts: dict[int, int] = defaultdict(lambda: 1)
        for type, declaration in self._types.items():
            match declaration:
                case ((Op.TYPE_VECTOR | Op.TYPE_MATRIX), [part, parts]):
                    counts[type] = counts[part] * parts
                case Op.TYPE_ARRAY, [element, length]:
                    counts[type] = counts[element] * self._constants.get(length, 1)
                case Op.TYPE_STRUCT, members:
                    counts[type] = sum(counts[member] for member in members)
        return max(counts.values(), default=1)

    def interface(self, wanted: int) -> Iterator[Variable]:
        for variable, type, storage in self._variables:
            decorations = self._decorations[variable, None]
            built_in = Decoration.BUILT_IN in decorations | self._decorations[type, 0]
            if storage == wanted and not built_in:
                locations = count(decorations.get(Decoration.LOCATION, 0))
                for name, leaf, marks in self._leaves(self._names[variable, None], type, decorations):
                    if Decoration.LOCATION in marks and Decoration.LOCATION not in decorations:
                        locations = count(marks.pop(Decoration.LOCATION))
                    op, operands = self._types[leaf]
                    scalar, components = operands if op == Op.TYPE_VECTOR else (leaf, 1)
                    interpolation = " ".join(word for mark, word in _QUALIFIERS.items() if mark in marks)
                    yield Variable(
                        name.lstrip("."), next(locations), self._kind(scalar), components, interpolation
                    )

    def _leaves(
        self, name: str, type: int, marks: dict[int, int]
    ) -> Iterator[tuple[str, int, dict[int, int]]]:
        """The scalars and vectors inside a type, each with the decorations that reach it."""
        match self._types[type]:
            case Op.TYPE_MATRIX, [column, columns]:
                for index in range(columns):
                    yield f"{name}[{index}]", column, marks
            case Op.TYPE_ARRAY, [element, length]:
                for index in range(min(self._constants.get(length, 1), _MORE_THAN_ANY_DEVICE_TAKES)):
                    yield from self._leaves(f"{name}[{index}]", element, marks)
            case Op.TYPE_STRUCT, members:
                for index, member in enumerate(members):
                    inner = marks | self._decorations[type, index]
                    yield from self._leaves(f"{name}.{self._names[type, index]}", member, inner)
            case _:
                yield name, type, marks

    def resources(self) -> Iterator[Resource]:
        for variable, type, storage in self._variables:
            name = self._names[variable, None]
            if storage == Storage.UNIFORM and Decoration.BLOCK in self._decorations[type, None]:
                size = self._size(type, {})
                yield Resource(self._names[type, None], UniformType.UNIFORM_BUFFER, size)
            elif storage == Storage.UNIFORM_CONSTANT and self._types[type].op == Op.TYPE_SAMPLED_IMAGE:
                yield self._sampler(name, self._types[type].operands[0])
            elif storage in (Storage.UNIFORM, Storage.UNIFORM_CONSTANT):
                yield Resource(self._names[type, None] or name, None)

    def blocks(self, booleans: Container[tuple[str, str]]) -> Iterator[UniformBlock]:
        def members(name: str, type: int, like: BlockMember) -> Iterator[tuple[str, BlockMember]]:
            match self._types[type]:
                case Op.TYPE_STRUCT, types:
                    for index, inner in enumerate(types):
                        marks, own = self._decorations[type, index], self._names[type, index]
                        scalar = "bool" if (self._names[type, None], own) in booleans else ""
                        offset, by_rows = (
                            like.offset + marks[Decoration.OFFSET],
                            Decoration.ROW_MAJOR in marks,
                        )
                        yield from members(
                            f"{name}.{own}", inner, BlockMember(offset, scalar, row_major=by_rows)
                        )
                case Op.TYPE_ARRAY, [inner, length] if self._types[inner].op in (
                    Op.TYPE_STRUCT,
                    Op.TYPE_ARRAY,
                ):
                    stride = self._decorations[type, None][Decoration.ARRAY_STRIDE]
                    for index in range(self._constants.get(length, 1)):
                        offset = like.offset + index * stride
                        yield from members(f"{name}[{index}]", inner, replace(like, offset=offset))
                case Op.TYPE_ARRAY, [inner, length]:
                    yield from members(name, inner, replace(like, count=self._constants.get(length, 1)))
                case Op.TYPE_MATRIX, [column, columns]:
                    yield from members(name, column, replace(like, columns=columns))
                case Op.TYPE_VECTOR, [inner, rows]:
                    yield from members(name, inner, replace(like, rows=rows))
                case _:
                    scalar, by_rows = (
                        like.scalar or self._kind(type).value,
                        like.row_major and like.columns > 1,
                    )
                    yield as_written(name[1:]), replace(like, scalar=scalar, row_major=by_rows)

        for _, type, storage in self._variables:
            if storage == Storage.UNIFORM and Decoration.BLOCK in self._decorations[type, None]:
                name, size = (
                    as_written(self._names[type, None]),
                    aligned(self._size(type, {}), _BLOCK_PADDING),
                )
                yield UniformBlock(name, size, dict(members("", type, BlockMember(0, ""))))

    def _sampler(self, name: str, image: int) -> Resource:
        scalar, dimension, shadow, arrayed, multisampled, *_ = self._types[image].operands
        shape = SAMPLER_SHAPES.get((dimension, bool(arrayed)))
        if shape is None or multisampled:
            return Resource(name, None)
        type = UniformType.TEXEL_BUFFER if dimension == _DIM_BUFFER else UniformType.COMBINED_IMAGE_SAMPLER
        return Resource(name, type, kind=self._kind(scalar), shape=shape, shadow=bool(shadow))

    def _kind(self, scalar: int) -> ScalarKind:
        op, operands = self._types[scalar]
        if op != Op.TYPE_INT:
            return ScalarKind.FLOAT
        _, signed = operands
        return ScalarKind.SINT if signed else ScalarKind.UINT

    def _size(self, type: int, member: dict[int, int]) -> int:
        """Bytes up to the end of the last value. `member` has the decorations of the struct member it is."""
        match self._types[type]:
            case Op.TYPE_STRUCT, members:
                last = self._decorations[type, len(members) - 1]
                return last[Decoration.OFFSET] + self._size(members[-1], last)
            case Op.TYPE_ARRAY, [_, length]:
                return self._decorations[type, None][Decoration.ARRAY_STRIDE] * self._constants.get(length, 1)
            case Op.TYPE_MATRIX, [column, columns]:
                vectors = self._types[column].operands[1] if Decoration.ROW_MAJOR in member else columns
                return member[Decoration.MATRIX_STRIDE] * vectors
            case Op.TYPE_VECTOR, [scalar, components]:
                return self._size(scalar, member) * components
        bits = self._types[type].operands[0]
        return bits // 8
