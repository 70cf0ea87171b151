"""A stage's GLSL, rewritten into what an OpenGL driver takes."""

from dataclasses import replace

from pearl.api.shaders import ShaderStage
from pearl.frontend.shaders.dialect import OPENGL_BUILT_INS
from pearl.frontend.shaders.edits import around_main, rewrite_expressions
from pearl.frontend.shaders.program import CompiledStage
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import renamed

_BUILT_INS = {new: old for old, new in OPENGL_BUILT_INS.items()}
_TO_MINUS_ONE_TO_ONE = "gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;"


def glsl_for_opengl(stage: CompiledStage, *, clip_control: bool, draw_parameters: bool) -> ShaderText:
    """The stage with OpenGL's built-ins. Its `source()` is for the driver, and its `error()` reads the log.

    Without `clip_control`, depth is moved to -1..1. Without `draw_parameters`, instances count from 0.
    """
    names = {name: own for name, own in _BUILT_INS.items() if name in stage.body}
    if stage.stage is ShaderStage.FRAGMENT or (clip_control and not names):
        return stage
    extensions = stage.extensions
    if draw_parameters and "gl_InstanceIndex" in names:
        names["gl_InstanceIndex"] = "(gl_InstanceID + gl_BaseInstanceARB)"
        extensions += ("#extension GL_ARB_shader_draw_parameters : enable",)
    code = rewrite_expressions(stage.code, lambda tokens: renamed(tokens, names))
    code = around_main(code, (), () if clip_control else [_TO_MINUS_ONE_TO_ONE])
    return replace(stage.with_code(code), extensions=extensions)
