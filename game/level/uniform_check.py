"""Finds a uniform that a shader declares as more, or other, than it will be given.

Compiling cannot see that, so the pipeline is drawn once on the null device, which checks and does not run.
"""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

import pearl
from game.environment.clouds import CloudInfo
from game.environment.lightmap import LightmapInfo
from game.rendertypes.recording_source import RecordingSource
from game.rendertypes.shader_manager import is_from_a_pack
from game.terrain.painter import TerrainUniform
from pearl.api import (
    BufferUsage,
    ColorAttachment,
    GpuDevice,
    GpuFormat,
    IndexType,
    RenderPassDescriptor,
    RenderPipeline,
    ShaderError,
    ShaderSource,
    UniformType,
    ValidationError,
)
from pearl.toolkit import (
    DynamicTransforms,
    Fog,
    Globals,
    Lighting,
    Projection,
    RenderTarget,
    SamplerCache,
)

_BLOCKS = Globals, Projection, Fog, Lighting, DynamicTransforms, TerrainUniform, CloudInfo, LightmapInfo
BLOCK_SIZES = MappingProxyType({block.__name__: block.LAYOUT.size for block in _BLOCKS})
"""The bytes of each block that the frame fills."""

_ANY_BUFFER = BufferUsage.UNIFORM | BufferUsage.UNIFORM_TEXEL_BUFFER | BufferUsage.VERTEX | BufferUsage.INDEX
_BUFFER_SIZE = 256


class Misfit(NamedTuple):
    """A uniform's name, and the error that blames its declaration."""

    name: str
    error: ShaderError


def find_misfit(
    pipeline: RenderPipeline, source: ShaderSource, block_sizes: Mapping[str, int] = BLOCK_SIZES
) -> Misfit | None:
    """The first uniform that a draw would refuse. A pipeline that does not compile raises `ShaderError`."""
    recording = RecordingSource(source)
    with pearl.create_device("null", fallback=False) as device:
        try:
            _rehearse(device, pipeline, recording, block_sizes)
        except ValidationError as error:
            name = next((each.name for each in pipeline.uniforms if f'"{each.name}"' in error.message), None)
            if name is None:
                raise
            if name in block_sizes:
                cause = f"the block {name} is larger than the {block_sizes[name]} bytes that it is given"
            else:
                cause = f"{name} is given a 2D texture of floats, so it must be a sampler2D"
            return Misfit(name, ShaderError(cause, *_declaration(name, recording)))
    return None


def _rehearse(
    device: GpuDevice, pipeline: RenderPipeline, source: ShaderSource, block_sizes: Mapping[str, int]
) -> None:
    compiled = device.compile_pipeline(replace(pipeline, depth_stencil=None), source)
    with ExitStack() as made:

        def attachment(format: GpuFormat) -> ColorAttachment:
            return ColorAttachment(made.enter_context(RenderTarget(device, "", 1, 1, format=format)).color)

        made.enter_context(compiled)
        zeros = bytes(max(_BUFFER_SIZE, *block_sizes.values()))
        buffer = made.enter_context(device.create_buffer("", _ANY_BUFFER, data=zeros))
        sampled = made.enter_context(RenderTarget(device, "", 1, 1)).color
        sampler = made.enter_context(SamplerCache(device)).clamp_to_edge()
        descriptor = RenderPassDescriptor(
            "", [attachment(target.format) for target in pipeline.color_targets]
        )
        with device.create_command_encoder().create_render_pass(descriptor) as render_pass:
            render_pass.set_pipeline(compiled)
            for each in pipeline.uniforms:
                if each.type is UniformType.COMBINED_IMAGE_SAMPLER:
                    render_pass.set_uniform(each.name, sampled, sampler)
                else:
                    render_pass.set_uniform(each.name, buffer.slice(0, block_sizes.get(each.name)))
            for slot in range(len(pipeline.vertex_bindings)):
                render_pass.set_vertex_buffer(slot, buffer)
            render_pass.set_index_buffer(buffer, IndexType.SHORT)
            render_pass.draw_indexed(6)


def _declaration(name: str, recording: RecordingSource) -> tuple[str, int | None]:
    """The file and line of a uniform, in a pack's file rather than in one of Pearl's."""
    for file in sorted(recording.files, key=lambda file: not is_from_a_pack(file.name)):
        for variable in pearl.outline_glsl(file).variables:
            if variable.name == name:
                return file.name, variable.line
    return recording.files[0].name, None
