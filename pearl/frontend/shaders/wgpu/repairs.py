"""SPIR-V that is valid but that wgpu's reader refuses or misreads, put another way."""

from collections.abc import Iterator
from itertools import count

from pearl.frontend.shaders import spirv
from pearl.frontend.shaders.spirv import Instruction, Op

_NORMALIZE, _SIGN = 69, 6  # In GLSL.std.450, the only extended set that glslang imports here.
_SCALAR_TYPES = (Op.TYPE_BOOL, Op.TYPE_INT, Op.TYPE_FLOAT)
_EXPONENT_BITS, _SIGN_BIT, _LARGEST_FLOAT = 0x7F800000, 0x80000000, 0x7F7FFFFF


def repair(module: spirv.Module) -> None:
    """Do away with undefined values, infinite constants, negated unsigneds and misplaced defaults."""
    repairer = _Repairer(module)
    module.rewrite({Op.CONSTANT, Op.UNDEF, Op.S_NEGATE, Op.EXT_INST}, repairer.rewrite)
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
            (op, *operands[1:]): operands[0] for op, operands in module.instructions if op in _SCALAR_TYPES
        }
        self._float = self._types.get((Op.TYPE_FLOAT, 32))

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
            case Op.EXT_INST, [type, result, set, number, value] if (type, number) == (
                self._float,
                _NORMALIZE,
            ):
                yield Instruction(Op.EXT_INST, [type, result, set, _SIGN, value])
            case _:
                yield instruction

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

    def _type(self, op: int, *details: int) -> int:
        if (op, *details) not in self._types:
            self._types[op, *details] = result = next(self.ids)
            self.declarations.append(Instruction(op, [result, *details]))
        return self._types[op, *details]
