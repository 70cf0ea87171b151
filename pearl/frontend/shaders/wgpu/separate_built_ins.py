"""SPIR-V with the block `gl_PerVertex` split into one variable for each member that is used.

wgpu copies an output into a private variable, and gives every struct the offsets that only a buffer's may have.
For that block, Vulkan's validation layer would report VUID-StandaloneSpirv-None-10684 in every vertex shader.
"""

from collections.abc import Iterator

from pearl.frontend.shaders import spirv
from pearl.frontend.shaders.spirv import Decoration, Instruction, Op, Storage

_AFFECTED = frozenset(
    {Op.ENTRY_POINT, Op.NAME, Op.MEMBER_NAME, Op.DECORATE, Op.MEMBER_DECORATE}
    | {Op.TYPE_STRUCT, Op.TYPE_POINTER, Op.CONSTANT, Op.VARIABLE, Op.ACCESS_CHAIN}
)


def separate_built_ins(module: spirv.Module) -> None:
    """Make `gl_Position` and its like variables of their own."""
    splitter = _Splitter(module)
    if splitter.block is not None:
        module.rewrite(_AFFECTED, splitter.rewrite)


class _Splitter:
    def __init__(self, module: spirv.Module) -> None:
        self.ids = module.ids
        self.block: int | None = None
        self._struct = self._pointer = 0
        self._member_types: list[int] = []
        self._constants: dict[int, int] = {}
        self._variables: dict[int, int] = {}  # By the number of the member that each stands for.
        for instruction in (each for each in module.instructions if each.op in _AFFECTED):
            match instruction:
                case Op.MEMBER_DECORATE, [struct, _, Decoration.BUILT_IN, _]:
                    self._struct = struct
                case Op.TYPE_STRUCT, [self._struct, *members]:
                    self._member_types = members
                case Op.TYPE_POINTER, [result, Storage.OUTPUT, self._struct]:
                    self._pointer = result
                case Op.VARIABLE, [self._pointer, result, _]:
                    self.block = result
                case Op.CONSTANT, [_, result, value]:
                    self._constants[result] = value
                case Op.ACCESS_CHAIN, [_, _, self.block, member, *_]:
                    self._variables.setdefault(self._constants[member], next(self.ids))

    def rewrite(self, instruction: Instruction) -> Iterator[Instruction]:
        op, operands = instruction
        match instruction:
            case Op.ENTRY_POINT, _:
                # The interface follows the model, the function and the two words of the name "main".
                others = [each for each in operands[4:] if each != self.block]
                yield Instruction(op, [*operands[:4], *others, *self._variables.values()])
            case Op.MEMBER_DECORATE, [self._struct, member, *decoration]:
                if member in self._variables:
                    yield Instruction(Op.DECORATE, [self._variables[member], *decoration])
            case ((Op.NAME | Op.MEMBER_NAME | Op.DECORATE | Op.TYPE_STRUCT | Op.TYPE_POINTER), [id, *_]) if (
                id in (self._struct, self._pointer, self.block)
            ):
                pass
            case Op.VARIABLE, [_, self.block, _]:
                for member, variable in self._variables.items():
                    pointer = next(self.ids)
                    yield Instruction(Op.TYPE_POINTER, [pointer, Storage.OUTPUT, self._member_types[member]])
                    yield Instruction(op, [pointer, variable, Storage.OUTPUT])
            case Op.ACCESS_CHAIN, [type, result, self.block, member, *rest]:
                yield Instruction(op, [type, result, self._variables[self._constants[member]], *rest])
            case _:
                yield instruction
