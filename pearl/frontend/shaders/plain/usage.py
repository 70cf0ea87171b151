"""What a compiled stage really reads. OpenGL asks no one to bind or feed the rest."""

from dataclasses import replace

from pearl.frontend.shaders import spirv
from pearl.frontend.shaders.plain.uniforms import BLOCK_NAMES
from pearl.frontend.shaders.program import CompiledStage
from pearl.frontend.shaders.spirv import Op


def read_names(stage: CompiledStage) -> set[str]:
    """The variables that `main` and what it calls read, and the types of those that are blocks."""
    names: dict[int, str] = {}
    types: dict[int, int] = {}
    read: set[int] = set()
    for instruction in spirv.decode(stage.spirv):
        match instruction:
            case Op.NAME, [target, *name]:
                names[target] = spirv.string(name)
            case Op.TYPE_POINTER, [pointer, _, target]:
                types[pointer] = target
            case Op.VARIABLE, [pointer, variable, storage, *_] if storage != spirv.Storage.FUNCTION:
                types[variable] = types[pointer]
            case ((Op.LOAD | Op.ACCESS_CHAIN | Op.FUNCTION_CALL), [_, _, *operands]):
                read.update(types.keys() & operands)
    return {names[id] for variable in read for id in (variable, types[variable]) if id in names}


def without_unread(stage: CompiledStage, read: set[str]) -> CompiledStage:
    """The stage with no need of the samplers and blocks that are not in `read`."""
    kept = {*read, *BLOCK_NAMES.values()}
    resources = tuple(each for each in stage.reflection.resources if each.name in kept)
    return replace(stage, reflection=replace(stage.reflection, resources=resources))
