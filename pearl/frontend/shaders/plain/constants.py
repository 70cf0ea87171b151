"""The values of constant expressions, which the compiler works out in a shader apart.

OpenGL takes any built-in function of constants as a constant. glslang leaves a few unevaluated, so those calls
are replaced by their results.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pearl.api import ShaderError, ShaderStage
from pearl.frontend.shaders import spirv
from pearl.frontend.shaders.build import compile_code
from pearl.frontend.shaders.spirv import Op
from pearl.frontend.shaders.syntax import Code, Declaration, Function, Node
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import Tokens, at, closing, replaced, split, words

_Numbers = NDArray[Any]
_UNEVALUATED: dict[str, Callable[..., Any]] = {
    "transpose": np.transpose,
    "inverse": np.linalg.inv,
    "determinant": np.linalg.det,
    "matrixCompMult": np.multiply,
    **{name: getattr(np, name) for name in ("sinh", "cosh", "tanh")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sinh", "cosh", "tanh")},
    "floatBitsToInt": lambda numbers: numbers.view(np.int32),
    "floatBitsToUint": lambda numbers: numbers.view(np.uint32),
    "intBitsToFloat": lambda numbers: numbers.view(np.float32),
    "uintBitsToFloat": lambda numbers: numbers.view(np.float32),
}
_TYPES = {"f": ("float", "vec"), "i": ("int", "ivec"), "u": ("uint", "uvec")}


def is_definition(node: Node) -> bool:
    """Whether it is a struct or a constant, which is all that a constant expression can name."""
    return isinstance(node, Declaration) and not {"struct", "const"}.isdisjoint(node.qualifiers)


def evaluated(text: ShaderText, code: Iterable[Node], stage: ShaderStage, expression: Tokens) -> Any:
    """A constant's numpy scalars, in lists nested as its parts are. It may name the definitions in `code`."""
    # A choice that the compiler cannot make puts the constant in the module, whatever its type.
    body = *words("{ bool pearl_unknown; pearl_unknown ?"), *expression, ":", *expression, ";", "}"
    main = Function(("void", "main"), (), body)
    types: dict[int, type[np.generic]] = {}
    values: dict[int, Any] = {}
    for instruction in spirv.decode(compile_code(text, (*filter(is_definition, code), main), stage, {})):
        match instruction:
            case Op.TYPE_FLOAT, [result, 32]:
                types[result] = np.float32
            case Op.TYPE_INT, [result, 32, signed]:
                types[result] = np.int32 if signed else np.uint32
            case Op.CONSTANT, [type_id, result, bits] if type_id in types:
                values[result] = np.uint32(bits).view(types[type_id])
            case ((Op.CONSTANT_TRUE | Op.CONSTANT_FALSE) as op, [_, result]):
                values[result] = np.uint32(op == Op.CONSTANT_TRUE)
            case Op.CONSTANT_COMPOSITE, [_, result, *parts]:
                values[result] = [values.get(part) for part in parts]
            case (Op.SELECT, [*_, chosen]) | (Op.STORE, [_, chosen]):
                return values.get(chosen)
    return None


def as_bytes(value: Any) -> bytes:
    """What `evaluated` gave, as its scalars end to end."""
    return b"".join(map(as_bytes, value)) if isinstance(value, list) else bytes(value.tobytes())


def folded(text: ShaderText, stage: ShaderStage) -> ShaderText:
    """The text with results in place of those calls, in the values of its constants and loose uniforms."""
    functions = _UNEVALUATED.keys() - text.functions
    if functions.isdisjoint(text.tokens):
        return text
    code: Code = ()
    for node in text.code:
        if isinstance(node, Declaration) and not {"const", "uniform"}.isdisjoint(node.qualifiers):
            value = node.value
            for index in reversed(range(len(value))):
                if value[index] in functions and at(value, index + 1) == "(":
                    value = _with_result(text, code, stage, value, index)
            code += (replace(node, value=value),)
        else:
            code += (node,)
    return text.with_code(code)


def _with_result(text: ShaderText, code: Code, stage: ShaderStage, value: Tokens, call: int) -> Tokens:
    """A call that has no finite result stays, for the compiler to report."""
    end = closing(value, call + 1)
    with suppress(ShaderError, ValueError, TypeError), np.errstate(all="ignore"):
        evaluated(text, code, stage, value[call : end + 1])  # The compiler checks the arguments' types.
        arguments = [np.array(evaluated(text, code, stage, each)) for each in split(value[call + 2 : end])]
        result = np.asarray(_UNEVALUATED[value[call]](*arguments))
        if np.isfinite(result).all():
            return replaced(value, call, end + 1, words(_constructor(result)))
    return value


def _constructor(numbers: _Numbers) -> str:
    scalar, vector = _TYPES[numbers.dtype.kind]
    sides = "x".join(map(str, numbers.shape))
    type = {0: scalar, 1: vector}.get(numbers.ndim, "mat") + sides
    return (
        f"{type}({', '.join(repr(number) + 'u' * (scalar == 'uint') for number in numbers.ravel().tolist())})"
    )
