"""A linked program, and the fixed-function state that goes with it."""

import moderngl

from pearl.api import (
    BlendFunction,
    ColorWrite,
    DepthStencilState,
    PolygonMode,
    RenderPipeline,
    ShaderError,
    StencilState,
    UniformType,
)
from pearl.backends.opengl.constants import (
    GL_BACK,
    GL_CULL_FACE,
    GL_CURRENT_PROGRAM,
    GL_DEPTH_TEST,
    GL_FILL,
    GL_FRONT,
    GL_FRONT_AND_BACK,
    GL_INVALID_INDEX,
    GL_LINE,
    GL_POLYGON_OFFSET_FILL,
    GL_POLYGON_OFFSET_LINE,
    GL_PRIMITIVE_RESTART,
    GL_PROGRAM,
    GL_STENCIL_TEST,
)
from pearl.backends.opengl.functions import query
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.tables import (
    BLEND_FACTORS,
    BLEND_OPS,
    COMPARE_OPS,
    STENCIL_OPS,
    TOPOLOGIES,
    texel_format,
)
from pearl.backends.opengl.vertex_arrays import vertex_layout
from pearl.frontend.backend import ShaderProgram, glsl_for_opengl
from pearl.frontend.shaders.late_syntax import without_late_syntax
from pearl.frontend.shaders.text import ShaderText

_CHANNELS = (ColorWrite.RED, ColorWrite.GREEN, ColorWrite.BLUE, ColorWrite.ALPHA)


class GlPipeline:
    """A pipeline. `units` has the block binding point or texture unit of each of Pearl's bindings."""

    def __init__(self, state: GlState, pipeline: RenderPipeline, program: ShaderProgram) -> None:
        self._pipeline = pipeline
        self._program = _link(state, pipeline, program)
        self._masks = [
            [channel in target.write_mask for channel in _CHANNELS] for target in pipeline.color_targets
        ]
        self.mode = TOPOLOGIES[pipeline.topology]
        self.restarts = pipeline.topology.is_strip
        self.layout = vertex_layout(pipeline, program)
        self.units = _assign_units(state, self._program.glo, program)
        self.texel_formats = {b.index: texel_format(b.format).internal for b in program.bindings if b.format}
        state.label(GL_PROGRAM, self._program.glo, pipeline.location)

    def apply(self, state: GlState, stencil_reference: int) -> None:
        """Make the context draw this way."""
        gl, pipeline = state.gl, self._pipeline
        state.set(gl.UseProgram, self._program.glo)
        state.toggle(GL_CULL_FACE, bool(pipeline.cull))
        state.toggle(GL_PRIMITIVE_RESTART, self.restarts)
        state.set(
            gl.PolygonMode,
            GL_FRONT_AND_BACK,
            GL_FILL if pipeline.polygon_mode is PolygonMode.FILL else GL_LINE,
        )
        for index, target in enumerate(pipeline.color_targets):
            state.set_at(gl.ColorMaski, index, *self._masks[index])
            state.toggle_blend(index, target.blend is not None)
            if target.blend is not None:
                _apply_blend(state, index, target.blend)
        state.toggle(GL_DEPTH_TEST, pipeline.depth_stencil is not None)
        if pipeline.depth_stencil is not None:
            _apply_depth(state, pipeline.depth_stencil)
        stencil = pipeline.depth_stencil.stencil if pipeline.depth_stencil else None
        state.toggle(GL_STENCIL_TEST, stencil is not None)
        if stencil is not None:
            _apply_stencil(state, stencil, stencil_reference)

    def release(self, state: GlState) -> None:
        """Delete the program."""
        state.gl.UseProgram(0)  # The one in use would only be marked for deletion.
        self._program.release()
        state.forget()


def _apply_blend(state: GlState, index: int, blend: BlendFunction) -> None:
    factors = [
        BLEND_FACTORS[factor]
        for factor in (blend.source_color, blend.dest_color, blend.source_alpha, blend.dest_alpha)
    ]
    operations = BLEND_OPS[blend.color_op], BLEND_OPS[blend.alpha_op]
    if state.can.independent_blend:
        state.set_at(state.gl.BlendFuncSeparatei, index, *factors)
        state.set_at(state.gl.BlendEquationSeparatei, index, *operations)
    else:
        state.set(state.gl.BlendFuncSeparate, *factors)
        state.set(state.gl.BlendEquationSeparate, *operations)


def _apply_stencil(state: GlState, stencil: StencilState, reference: int) -> None:
    gl = state.gl
    state.set(gl.StencilMask, int(stencil.write_mask))
    for side, face in zip((GL_FRONT, GL_BACK), stencil.faces, strict=True):
        state.set_at(
            gl.StencilFuncSeparate, side, COMPARE_OPS[face.compare], reference, int(stencil.read_mask)
        )
        operations = (STENCIL_OPS[each] for each in (face.on_fail, face.on_depth_fail, face.on_pass))
        state.set_at(gl.StencilOpSeparate, side, *operations)


def _apply_depth(state: GlState, depth: DepthStencilState) -> None:
    state.set(state.gl.DepthFunc, COMPARE_OPS[depth.compare])
    state.set(state.gl.DepthMask, depth.write)
    biased = bool(depth.bias_slope or depth.bias_constant)
    state.toggle(GL_POLYGON_OFFSET_FILL, biased)
    state.toggle(GL_POLYGON_OFFSET_LINE, biased)
    if biased:
        state.set(state.gl.PolygonOffset, float(depth.bias_slope), float(depth.bias_constant))


def _link(state: GlState, pipeline: RenderPipeline, program: ShaderProgram) -> moderngl.Program:
    can, driver = state.can, state.context.driver
    texts = [
        glsl_for_opengl(stage, clip_control=can.clip_control, draw_parameters=can.draw_parameters)
        for stage in (program.vertex, program.fragment)
    ]
    try:
        return _linked(driver, pipeline, texts)
    except ShaderError:
        if state.context.has(420, "GL_ARB_shading_language_420pack"):
            raise
    return _linked(driver, pipeline, [without_late_syntax(text) for text in texts])


def _linked(driver: moderngl.Context, pipeline: RenderPipeline, texts: list[ShaderText]) -> moderngl.Program:
    vertex, fragment = (text.source(version=min(text.version, driver.version_code)) for text in texts)
    try:
        return driver.program(vertex, fragment)
    except moderngl.Error as error:
        # moderngl's text is a headline, perhaps a stage's name, a line of "=", and the driver's log.
        heading, _, log = str(error).partition("=\n")
        for name, text in zip(("vertex_shader", "fragment_shader"), texts, strict=True):
            if name in heading:
                raise text.error(log) from None
        message = (
            f'the driver could not link pipeline "{pipeline.location}": {" ".join((log or heading).split())}'
        )
        raise ShaderError(message, texts[1].name) from None


def _assign_units(state: GlState, name: int, program: ShaderProgram) -> dict[int, int]:
    """Number blocks and textures from 0. One that the driver found unused keeps its number, to no effect."""
    gl = state.gl
    blocks = [binding for binding in program.bindings if binding.type is UniformType.UNIFORM_BUFFER]
    textures = [binding for binding in program.bindings if binding.type is not UniformType.UNIFORM_BUFFER]
    in_use = query(gl.GetIntegerv, GL_CURRENT_PROGRAM)  # A pass may be open.
    gl.UseProgram(name)
    for point, binding in enumerate(blocks):
        index = gl.GetUniformBlockIndex(name, binding.name.encode())
        if index != GL_INVALID_INDEX:
            gl.UniformBlockBinding(name, index, point)
    for unit, binding in enumerate(textures):
        gl.Uniform1i(gl.GetUniformLocation(name, binding.name.encode()), unit)
    gl.UseProgram(in_use)
    return {binding.index: unit for group in (blocks, textures) for unit, binding in enumerate(group)}
