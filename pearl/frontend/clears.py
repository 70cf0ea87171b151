"""A clear as a draw, for a driver that can clear only whole attachments."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pearl.api import (
    BindGroupLayout,
    ColorTargetState,
    CompareOp,
    DepthStencilState,
    Glsl,
    GpuFormat,
    RenderPipeline,
    UniformType,
)
from pearl.frontend.shaders import ScalarKind, ShaderProgram, build_program

COVER = Glsl("""
layout(location = 0) out vec2 uv;
void main() {
    uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.5, 1.0);
}""")
_CLEAR = Glsl("""
uniform Clear { VECTOR value; };
#ifdef DEPTH
void main() { gl_FragDepth = value.x; }
#else
layout(location = 0) out VECTOR color;
void main() { color = value; }
#endif""")
_NUMPY_TYPES = {ScalarKind.FLOAT: np.float32, ScalarKind.SINT: np.int32, ScalarKind.UINT: np.uint32}


def clear_by_drawing(
    format: GpuFormat, value: Sequence[float]
) -> tuple[RenderPipeline, ShaderProgram, NDArray[np.uint8]]:
    """A pipeline, its program, and the bytes of its one block, whose binding is 0.

    Three vertices drawn with them fill the scissor of a pass that has one attachment, of this format.
    """
    return *_pipeline(format), np.resize(value, 4).astype(_NUMPY_TYPES[ScalarKind.of(format)]).view(np.uint8)


@cache
def _pipeline(format: GpuFormat) -> tuple[RenderPipeline, ShaderProgram]:
    pipeline = RenderPipeline(
        f"clear {format.name}",
        COVER,
        _CLEAR,
        bind_group_layouts=[BindGroupLayout.of(Clear=UniformType.UNIFORM_BUFFER)],
        color_targets=[] if format.is_depth else [ColorTargetState(format)],
        depth_stencil=DepthStencilState(CompareOp.ALWAYS_PASS) if format.is_depth else None,
        defines={"VECTOR": ScalarKind.of(format).vector(4), "DEPTH": format.is_depth},
    )
    return pipeline, build_program(pipeline)
