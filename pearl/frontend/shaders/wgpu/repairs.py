"""SPIR-V that is valid but that wgpu's reader refuses or misreads, put another way."""

from collections.abc import Iterator
from itertools import count

from pearl.frontend.shaders import spirv
from pearl.frontend.shaders.spirv import Instruction, Op

# In GLSL.std.450, the only extended set that glslang imports here: normalize, faceforward, reflect and refract.
_ONLY_OF_VECTORS, _REFRACT = range(69, 73), 72
_PLAIN_TYPES = (Op.TYPE_BOOL, Op.TYPE_INT, Op.TYPE_FLOAT, Op.TYPE_VECTOR, Op.TYPE_MATRIX)
_AFFECTED = frozenset({Op.CONSTANT, Op.UNDEF, Op.S_NEGATE, Op.S_MOD, Op.OUTER_PRODUCT, Op.EXT_INST})
_SAMPLING = frozenset(range(Op.IMAGE_SAMPLE_IMPLICIT_LOD, Op.IMAGE_DREF_GATHER + 1)) - {Op.IMAGE_FETCH}
_OF_IMAGES = _SAMPLING | {Op.TYPE_IMAGE, Op.TYPE_SAMPLED_IMAGE, Op.SAMPLED_IMAGE}
_EXPONENT_BITS, _SIGN_BIT, _LARGEST_FLOAT, _HALF = 0x7F800000, 0x80000000, 0x7F7FFFFF, 0x3F000000


def repair(module: spirv.Module) -> None:
    """Put another way each instruction that wgpu would get wrong."""
    repairer = _Repairer(module)
    module.rewrite(_AFFECTED, repairer.rewrite)
    module.rewrite(_OF_IMAGES, repairer.rewrite_arrays)
    code, ops = module.instructions, [op for op, _ in module.instructions]
    for index in reversed([index for index, op in enumerate(ops) if op == Op.SWITCH]):
        code[index - 1 : index + 1] = repairer.switch(code[index - 1], code[index])
    first_function = ops.index(Op.FUNCTION)
    code[first_function:first_function] = repairer.declarations


class _Repairer:
    def __init__(self, module: spirv.Module) -> None:
        self.ids = module.ids
        self.declarations: list[Instruction] = []
        self._types = {
            (op, *operands[1:]): operands[0] for op, operands in module.instructions if op in _PLAIN_TYPES
        }
        self._float = self._types.get((Op.TYPE_FLOAT, 32), 0)
        self._arrayed: set[int] = set()

    def rewrite(self, instruction: Instruction) -> Iterator[Instruction]:
        match instruction:
            # `1.0 / 0.0` is folded to infinity, for which the largest float has to do.
            case Op.CONSTANT, [type, result, bits] if (
                type == self._float and bits & _EXPONENT_BITS == _EXPONENT_BITS
            ):
                yield Instruction(Op.CONSTANT, [type, result, bits & _SIGN_BIT | _LARGEST_FLOAT])
            case Op.UNDEF, operands:  # What a function gives when a path through it has no `return`.
                self.declarations.append(Instruction(Op.CONSTANT_NULL, operands))
            case Op.S_NEGATE, [type, result, value]:
                yield Instruction(Op.I_SUB, [type, result, self._declare(Op.CONSTANT_NULL, type), value])
            case Op.S_MOD, operands:
                yield from self._modulo(*operands)
            case Op.OUTER_PRODUCT, operands:
                yield from self._outer_product(*operands)
            case Op.EXT_INST, [self._float, result, set, number, *values] if number in _ONLY_OF_VECTORS:
                yield from self._along_one_axis(result, set, number, values)
            case _:
                yield instruction

    def rewrite_arrays(self, instruction: Instruction) -> Iterator[Instruction]:
        """Follow arrays of textures from their types to their lookups."""
        match instruction:
            case Op.TYPE_IMAGE, [result, _, _, _, 1, *_]:
                self._arrayed.add(result)
                # wgpu aborts the process at a `texelFetch` from an array if the module has no `ivec2`.
                self._type(Op.TYPE_VECTOR, self._type(Op.TYPE_INT, 32, 1), 2)
            case (Op.TYPE_SAMPLED_IMAGE, [result, type]) | (Op.SAMPLED_IMAGE, [type, result, *_]):
                if type in self._arrayed:
                    self._arrayed.add(result)
            case op, [type, result, image, place, *rest] if op in _SAMPLING and image in self._arrayed:
                # wgpu cuts the layer's fraction off, where GLSL takes the nearest.
                u, v, layer, raised, moved = (next(self.ids) for _ in range(5))
                for index, part in enumerate((u, v, layer)):
                    yield Instruction(Op.COMPOSITE_EXTRACT, [self._float, part, place, index])
                half, vec3 = (
                    self._declare(Op.CONSTANT, self._float, _HALF),
                    self._type(Op.TYPE_VECTOR, self._float, 3),
                )
                yield Instruction(Op.F_ADD, [self._float, raised, layer, half])
                yield Instruction(Op.COMPOSITE_CONSTRUCT, [vec3, moved, u, v, raised])
                instruction = Instruction(op, [type, result, image, moved, *rest])
        yield instruction

    def _modulo(self, type: int, result: int, value: int, divisor: int) -> Iterator[Instruction]:
        """wgpu works it out in floats, and for scalars alone. Here a negative remainder gains the divisor."""
        remainder, is_negative, gain = next(self.ids), next(self.ids), next(self.ids)
        shift = self._declare(Op.CONSTANT, self._type(Op.TYPE_INT, 32, 0), 31)
        op, _, components = self._parts(type)
        if op == Op.TYPE_VECTOR:
            shifts = self._type(op, self._type(Op.TYPE_INT, 32, 0), components)
            shift = self._declare(Op.CONSTANT_COMPOSITE, shifts, *[shift] * components)
        yield Instruction(Op.S_REM, [type, remainder, value, divisor])
        yield Instruction(Op.SHIFT_RIGHT_ARITHMETIC, [type, is_negative, remainder, shift])
        yield Instruction(Op.BITWISE_AND, [type, gain, is_negative, divisor])
        yield Instruction(Op.I_ADD, [type, result, remainder, gain])

    def _outer_product(self, type: int, result: int, column: int, row: int) -> Iterator[Instruction]:
        """wgpu swaps the sides of one that is not square, which crashes the driver."""
        _, column_type, columns = self._parts(type)
        products = [next(self.ids) for _ in range(columns)]
        for index, product in enumerate(products):
            factor = next(self.ids)
            yield Instruction(Op.COMPOSITE_EXTRACT, [self._float, factor, row, index])
            yield Instruction(Op.VECTOR_TIMES_SCALAR, [column_type, product, column, factor])
        yield Instruction(Op.COMPOSITE_CONSTRUCT, [type, result, *products])

    def _along_one_axis(self, result: int, set: int, number: int, values: list[int]) -> Iterator[Instruction]:
        """A function of directions that was given single floats, as the x of the same for vectors."""
        pair, zero = self._type(Op.TYPE_VECTOR, self._float, 2), self._declare(Op.CONSTANT, self._float, 0)
        *vectors, whole = (next(self.ids) for _ in range(len(values) + (number != _REFRACT)))
        for vector, value in zip(vectors, values, strict=False):
            yield Instruction(Op.COMPOSITE_CONSTRUCT, [pair, vector, value, zero])
        yield Instruction(Op.EXT_INST, [pair, whole, set, number, *vectors, *values[len(vectors) :]])
        yield Instruction(Op.COMPOSITE_EXTRACT, [self._float, result, whole, 0])

    def switch(self, merge: Instruction, switch: Instruction) -> Iterator[Instruction]:
        """wgpu moves `default` to the end, which changes what falls through.

        So it becomes a case in its place.
        """
        selector, default, *pairs = switch.operands
        end, cases = merge.operands[0], dict(zip(pairs[::2], pairs[1::2], strict=True))
        # glslang numbers the arms' labels in the order of the source.
        if default == end or all(label < default for label in cases.values()):
            yield from (merge, switch)
            return
        boolean, integer = self._type(Op.TYPE_BOOL), self._type(Op.TYPE_INT, 32, 1)
        spare = next(number for number in count() if number not in cases)
        value, chosen = next(self.ids), self._declare(Op.CONSTANT, integer, spare)
        yield Instruction(Op.BITCAST, [integer, value, selector])
        for number in cases:
            is_case, otherwise, chosen = next(self.ids), chosen, next(self.ids)
            yield Instruction(
                Op.I_EQUAL, [boolean, is_case, value, self._declare(Op.CONSTANT, integer, number)]
            )
            yield Instruction(Op.SELECT, [integer, chosen, is_case, value, otherwise])
        in_order = sorted((cases | {spare: default}).items(), key=lambda case: case[1])
        yield merge
        yield Instruction(Op.SWITCH, [chosen, end, *(word for case in in_order for word in case)])

    def _declare(self, op: int, type: int, *value: int) -> int:
        result = next(self.ids)
        self.declarations.append(Instruction(op, [type, result, *value]))
        return result

    def _parts(self, type: int) -> tuple[int, ...]:
        return next(parts for parts, id in self._types.items() if id == type)

    def _type(self, op: int, *details: int) -> int:
        if (op, *details) not in self._types:
            self._types[op, *details] = result = next(self.ids)
            self.declarations.append(Instruction(op, [result, *details]))
        return self._types[op, *details]
