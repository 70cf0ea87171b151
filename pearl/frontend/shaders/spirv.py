"""A SPIR-V module as a list of instructions, with the few of the format's numbers that Pearl uses."""

from array import array
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import count
from typing import NamedTuple

HEADER_WORDS = 5
ID_BOUND_WORD = 3


class Op:
    """Opcodes."""

    UNDEF = 1
    NAME = 5
    MEMBER_NAME = 6
    EXT_INST = 12
    ENTRY_POINT = 15
    TYPE_VOID = 19
    TYPE_BOOL = 20
    TYPE_INT = 21
    TYPE_FLOAT = 22
    TYPE_VECTOR = 23
    TYPE_MATRIX = 24
    TYPE_IMAGE = 25
    TYPE_SAMPLER = 26
    TYPE_SAMPLED_IMAGE = 27
    TYPE_ARRAY = 28
    TYPE_STRUCT = 30
    TYPE_POINTER = 32
    TYPE_FUNCTION = 33
    CONSTANT_TRUE = 41
    CONSTANT_FALSE = 42
    CONSTANT = 43
    CONSTANT_COMPOSITE = 44
    CONSTANT_NULL = 46
    FUNCTION = 54
    FUNCTION_PARAMETER = 55
    FUNCTION_CALL = 57
    VARIABLE = 59
    LOAD = 61
    STORE = 62
    ACCESS_CHAIN = 65
    DECORATE = 71
    MEMBER_DECORATE = 72
    COMPOSITE_CONSTRUCT = 80
    COMPOSITE_EXTRACT = 81
    SAMPLED_IMAGE = 86
    IMAGE_SAMPLE_IMPLICIT_LOD = 87
    IMAGE_FETCH = 95
    IMAGE_DREF_GATHER = 97
    BITCAST = 124
    S_NEGATE = 126
    I_ADD = 128
    F_ADD = 129
    I_SUB = 130
    S_REM = 138
    S_MOD = 139
    VECTOR_TIMES_SCALAR = 142
    OUTER_PRODUCT = 147
    SELECT = 169
    I_EQUAL = 170
    SHIFT_RIGHT_ARITHMETIC = 195
    BITWISE_AND = 199
    SWITCH = 251


class Decoration:
    """Decorations."""

    BLOCK = 2
    ROW_MAJOR = 4
    ARRAY_STRIDE = 6
    MATRIX_STRIDE = 7
    BUILT_IN = 11
    NO_PERSPECTIVE = 13
    FLAT = 14
    LOCATION = 30
    BINDING = 33
    DESCRIPTOR_SET = 34
    OFFSET = 35


class Storage:
    """Storage classes."""

    UNIFORM_CONSTANT = 0
    INPUT = 1
    UNIFORM = 2
    OUTPUT = 3
    FUNCTION = 7


class Instruction(NamedTuple):
    """An opcode and the words that follow it."""

    op: int
    operands: list[int]


def decode(module: bytes) -> Iterator[Instruction]:
    """The instructions after the header."""
    words = memoryview(module).cast("I")
    position = HEADER_WORDS
    while position < len(words):
        length, op = divmod(words[position], 1 << 16)
        yield Instruction(op, words[position + 1 : position + length].tolist())
        position += length


class Module:
    """A module under rewriting. `ids` gives numbers that it does not use yet."""

    def __init__(self, module: bytes) -> None:
        self._header = array("I", module[: 4 * HEADER_WORDS])
        self.ids = count(self._header[ID_BOUND_WORD])
        self.instructions = list(decode(module))

    def encode(self) -> bytes:
        """The module as it now stands."""
        words = self._header.tolist()
        words[ID_BOUND_WORD] = next(self.ids)
        for op, operands in self.instructions:
            words.append((len(operands) + 1) << 16 | op)
            words += operands
        return array("I", words).tobytes()

    def rewrite(self, ops: Container[int], change: Callable[[Instruction], Iterable[Instruction]]) -> None:
        """Put what `change` gives in place of each instruction that has one of these opcodes."""
        rewritten: list[Instruction] = []
        for instruction in self.instructions:
            if instruction.op in ops:
                rewritten += change(instruction)
            else:
                rewritten.append(instruction)
        self.instructions = rewritten


def string(operands: list[int]) -> str:
    """A literal string operand."""
    return array("I", operands).tobytes().partition(b"\0")[0].decode()
