"""The checks of a pipeline against what its shaders declare. Each fault is an error at the declaration."""

from pearl.api.errors import ShaderError
from pearl.api.pipeline import RenderPipeline
from pearl.api.rules import MAX_COLOR_TARGETS, MAX_VERTEX_ATTRIBUTES
from pearl.api.shaders import UniformDescription, UniformType
from pearl.frontend.shaders.names import as_written
from pearl.frontend.shaders.program import Attribute, Binding, CompiledStage
from pearl.frontend.shaders.reflection import SAMPLER_SHAPES, Resource, ScalarKind, Variable

# What OpenGL 3.3 and WebGPU both promise, so that a pipeline that works on one device works on all.
MAX_VARYINGS = 16
MAX_UNIFORMS_OF_A_STAGE = {
    UniformType.UNIFORM_BUFFER: 12,
    UniformType.COMBINED_IMAGE_SAMPLER: 16,
    UniformType.TEXEL_BUFFER: 4,
}

_LAYOUT_ENTRIES = {
    UniformType.UNIFORM_BUFFER: "UniformType.UNIFORM_BUFFER",
    UniformType.COMBINED_IMAGE_SAMPLER: "UniformType.COMBINED_IMAGE_SAMPLER",
    UniformType.TEXEL_BUFFER: "its GpuFormat",
}

# Far past this, the compilers overflow their sizes, and take the process with them.
MAX_SCALARS_OF_AN_ARRAY = 2**18


def limit_arrays(stage: CompiledStage) -> None:
    """Refuse an array too large to hand to a driver."""
    if (scalars := stage.reflection.most_scalars) > MAX_SCALARS_OF_AN_ARRAY:
        raise ShaderError(
            f"an array holds {scalars:,} numbers, and the most is {MAX_SCALARS_OF_AN_ARRAY:,}.", stage.name
        )


def match_uniforms(
    pipeline: RenderPipeline, vertex: CompiledStage, fragment: CompiledStage
) -> tuple[Binding, ...]:
    """Pair each declared block and sampler with its place in the pipeline's layouts."""
    in_vertex, in_fragment = _resources(pipeline, vertex), _resources(pipeline, fragment)
    for name in in_fragment:
        if name in in_vertex and in_vertex[name] != in_fragment[name]:
            raise fragment.error_about(name, f"'{name}' is declared differently in {vertex.name}.")
    declared = in_vertex | in_fragment
    return tuple(
        Binding(
            name=uniform.name,
            type=uniform.type,
            index=index,
            in_vertex=uniform.name in in_vertex,
            in_fragment=uniform.name in in_fragment,
            size=resource.size,
            kind=resource.kind,
            cube=resource.shape == "Cube",
            format=uniform.format,
            shape=resource.shape,
            shadow=resource.shadow,
        )
        for index, uniform in enumerate(pipeline.uniforms)
        if (resource := declared.get(uniform.name))
    )


def _resources(pipeline: RenderPipeline, stage: CompiledStage) -> dict[str, Resource]:
    offered = {uniform.name: uniform for uniform in pipeline.uniforms}
    resources = stage.reflection.resources
    for resource in resources:
        if fault := _resource_fault(pipeline, resource, offered.get(resource.name)):
            raise stage.error_about(resource.name, f"'{resource.name}' {fault}")
    for type, limit in MAX_UNIFORMS_OF_A_STAGE.items():
        for extra in [resource for resource in resources if resource.type is type][limit:]:
            raise stage.error_about(
                extra.name, f"'{extra.name}' passes a stage's limit of {limit} {type.name}s."
            )
    return {resource.name: resource for resource in resources}


def _resource_fault(
    pipeline: RenderPipeline, resource: Resource, offered: UniformDescription | None
) -> str | None:
    if resource.type is None:
        samplers = ", ".join(f"sampler{shape}" for shape in SAMPLER_SHAPES.values())
        return f"cannot be bound. A uniform is one block, or one of {samplers}."
    if offered is None:
        names = ", ".join(uniform.name for uniform in pipeline.uniforms) or "nothing"
        return (
            f'is not in the layouts of pipeline "{pipeline.location}", which have {names}. '
            f"Add BindGroupLayout.of({resource.name}={_LAYOUT_ENTRIES[resource.type]})."
        )
    if offered.type is not resource.type:
        return (
            f'is a {resource.type.name}, but pipeline "{pipeline.location}" has it as a {offered.type.name}.'
        )
    if offered.format and ScalarKind.of(offered.format) is not resource.kind:
        return f"gives {resource.kind.value}, which its format {offered.format.name} does not hold."
    return None


def match_attributes(pipeline: RenderPipeline, vertex: CompiledStage) -> tuple[Attribute, ...]:
    """Pair each vertex input with the element of its name."""
    offered = {
        element.name: (slot, element)
        for slot, format in enumerate(pipeline.vertex_bindings)
        for element in format.elements
    }
    attributes = []
    for input in vertex.reflection.inputs:
        _check_location(vertex, input, MAX_VERTEX_ATTRIBUTES)
        if as_written(input.name) not in offered:
            raise vertex.error_about(
                input.name,
                f"the input '{input.name}' is not in the vertex formats of pipeline "
                f'"{pipeline.location}", which have {", ".join(offered) or "nothing"}.',
            )
        slot, element = offered[as_written(input.name)]
        kind, channels = ScalarKind.of(element.format), element.format.channels
        if input.kind is not kind or input.components > channels:
            raise vertex.error_about(
                input.name,
                f"the input '{input.name}' is a {input.declared_as}, "
                f"but its format {element.format.name} gives a {kind.vector(channels)}.",
            )
        attributes.append(Attribute(input.name, input.location, slot, element))
    return tuple(attributes)


def match_varyings(vertex: CompiledStage, fragment: CompiledStage) -> None:
    """Each fragment input must have a vertex output of the same type at its location."""
    outputs = {output.location: output for output in vertex.reflection.outputs}
    for output in outputs.values():
        _check_location(vertex, output, MAX_VARYINGS)
    for input in fragment.reflection.inputs:
        given = outputs.get(input.location)
        if given is None or given.declared_as != input.declared_as:
            raise fragment.error_about(
                input.name,
                f"the input '{input.name}' is a {input.declared_as} at location {input.location}, where "
                f"{vertex.name} puts out {f'a {given.declared_as}' if given else 'nothing'}.",
            )


def match_targets(pipeline: RenderPipeline, fragment: CompiledStage) -> None:
    """Each colour target that is written must have an output with its kind of number and all its channels."""
    outputs = {output.location: output for output in fragment.reflection.outputs}
    for location, target in enumerate(pipeline.color_targets):
        kind = ScalarKind.of(target.format)
        channels = 4 if target.blend else target.format.channels  # Blending may read alpha.
        output = outputs.get(location)
        if output is None and not target.write_mask:
            continue
        if output is None or output.kind is not kind or output.components < channels:
            raise fragment.error_about(
                output.name if output else "",
                f'colour target {location} of pipeline "{pipeline.location}" is {target.format.name}, '
                f"and needs a {kind.vector(channels)} output at location {location}, "
                f"not {f'a {output.declared_as}' if output else 'none'}.",
            )


def limit_locations(vertex: CompiledStage, fragment: CompiledStage) -> None:
    """Refuse an input or output that no pipeline could have a format for."""
    for input in vertex.reflection.inputs:
        _check_location(vertex, input, MAX_VERTEX_ATTRIBUTES)
    for output in fragment.reflection.outputs:
        _check_location(fragment, output, MAX_COLOR_TARGETS)


def _check_location(stage: CompiledStage, variable: Variable, limit: int) -> None:
    if variable.location >= limit:
        raise stage.error_about(
            variable.name,
            f"'{variable.name}' is at location {variable.location}, and the last is {limit - 1}.",
        )
