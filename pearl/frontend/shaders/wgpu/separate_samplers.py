"""SPIR-V with each combined sampler split into a texture and a sampler, the only form that wgpu reads.

Each pointer to a combined sampler becomes a pointer to its texture and gains a twin that points to a sampler:
as a variable, a parameter and an argument. A load of one becomes two loads, joined where they are used.
"""

from collections.abc import Iterator

from pearl.frontend.shaders import spirv
from pearl.frontend.shaders.spirv import Decoration, Instruction, Op, Storage

_DECLARING = frozenset({Op.TYPE_SAMPLED_IMAGE, Op.TYPE_POINTER, Op.VARIABLE, Op.FUNCTION_PARAMETER})
_AFFECTED = _DECLARING | {Op.DECORATE, Op.TYPE_FUNCTION, Op.FUNCTION_CALL, Op.LOAD}


def separate_samplers(module: spirv.Module) -> None:
    """Put each sampler at the binding after its texture's."""
    if any(op == Op.TYPE_SAMPLED_IMAGE for op, _ in module.instructions):
        module.rewrite(_AFFECTED, _Splitter(module).rewrite)


class _Splitter:
    def __init__(self, module: spirv.Module) -> None:
        self.ids = module.ids
        self._sampler_type, self._sampler_pointer = next(self.ids), next(self.ids)
        self._declared = False
        self._image_of: dict[int, int] = {}
        self._pointers: set[int] = set()
        self._twins: dict[int, int] = {}
        for instruction in (each for each in module.instructions if each.op in _DECLARING):
            match instruction:
                case Op.TYPE_SAMPLED_IMAGE, [result, image]:
                    self._image_of[result] = image
                case Op.TYPE_POINTER, [result, _, target] if target in self._image_of:
                    self._pointers.add(result)
                case ((Op.VARIABLE | Op.FUNCTION_PARAMETER), [type, result, *_]) if type in self._pointers:
                    self._twins[result] = next(self.ids)

    def rewrite(self, instruction: Instruction) -> Iterator[Instruction]:
        op, operands = instruction
        match instruction:
            case Op.DECORATE, [target, (Decoration.BINDING | Decoration.DESCRIPTOR_SET) as mark, value] if (
                target in self._twins
            ):
                yield instruction
                yield Instruction(op, [self._twins[target], mark, value + (mark == Decoration.BINDING)])
            case Op.TYPE_POINTER, [result, storage, target] if result in self._pointers:
                yield Instruction(op, [result, storage, self._image_of[target]])
                yield from self._declare_sampler_once()
            case Op.TYPE_FUNCTION, _:
                twin_types = dict.fromkeys(self._pointers, self._sampler_pointer)
                yield Instruction(op, _with_twins(operands, twin_types))
            case ((Op.VARIABLE | Op.FUNCTION_PARAMETER), [_, result, *rest]) if result in self._twins:
                yield instruction
                yield Instruction(op, [self._sampler_pointer, self._twins[result], *rest])
            case Op.FUNCTION_CALL, _:
                yield Instruction(op, _with_twins(operands, self._twins))
            case Op.LOAD, [type, result, pointer, *_] if pointer in self._twins:
                image, sampler = next(self.ids), next(self.ids)
                yield Instruction(op, [self._image_of[type], image, pointer])
                yield Instruction(op, [self._sampler_type, sampler, self._twins[pointer]])
                yield Instruction(Op.SAMPLED_IMAGE, [type, result, image, sampler])
            case _:
                yield instruction

    def _declare_sampler_once(self) -> Iterator[Instruction]:
        if not self._declared:
            self._declared = True
            yield Instruction(Op.TYPE_SAMPLER, [self._sampler_type])
            yield Instruction(
                Op.TYPE_POINTER, [self._sampler_pointer, Storage.UNIFORM_CONSTANT, self._sampler_type]
            )


def _with_twins(ids: list[int], twins: dict[int, int]) -> list[int]:
    return [each for id in ids for each in ((id, twins[id]) if id in twins else (id,))]
