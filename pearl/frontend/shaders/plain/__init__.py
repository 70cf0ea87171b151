"""GLSL as people write it for OpenGL, translated into the strict dialect. Each step is from text to text.

- `spelling` replaces the words that the two differ in.
- `constants` works out the constant calls that glslang does not.
- `samplers` takes samplers out of arrays and structs.
- `uniforms` gathers loose uniforms into a block.
- `varyings` gives out locations, and joins the stages by name.
- `usage` finds what the compiled stages never read.
- `inference` runs those steps, and fills in the pipeline's fields from what they find.
"""

from collections.abc import Collection
from typing import NamedTuple

from pearl.api import CompareOp, DepthStencilState

OPENGL_DEPTH_TEST = DepthStencilState(CompareOp.LESS_THAN)
"""What a pipeline with no colour to write does, unless it is told otherwise."""


class PlainOptions(NamedTuple):
    """What `compile_glsl` was told beside the pipeline. `given` names the fields that are not to be inferred."""

    given: Collection[str]
    per_instance: Collection[str]
    depth_zero_to_one: bool
