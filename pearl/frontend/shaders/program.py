"""What a backend receives for a pipeline: resolved GLSL, SPIR-V, and what the shaders declare."""

from dataclasses import dataclass

from pearl.api.formats import GpuFormat
from pearl.api.shaders import ShaderStage, UniformType
from pearl.api.vertex import VertexFormatElement
from pearl.frontend.shaders.reflection import Reflection, ScalarKind
from pearl.frontend.shaders.text import ShaderText


@dataclass(frozen=True)
class CompiledStage(ShaderText):
    """One stage. In `spirv` samplers are combined, and each uniform is in set 0 at its `Binding.index`."""

    stage: ShaderStage
    spirv: bytes
    reflection: Reflection


@dataclass(frozen=True, slots=True)
class Binding:
    """A uniform that the shaders declare. `index` is its place in `RenderPipeline.uniforms`.

    A block has a `size` in bytes. A sampler has the `kind` of number it gives, and a `shape`: "2D",
    "2DArray", "3D" or "Cube", for which `cube` is also set. A `shadow` sampler compares. A texel buffer has a
    `kind` and a `format`.
    """

    name: str
    type: UniformType
    index: int
    in_vertex: bool
    in_fragment: bool
    size: int
    kind: ScalarKind
    cube: bool
    format: GpuFormat | None
    shape: str = "2D"
    shadow: bool = False


@dataclass(frozen=True, slots=True)
class Attribute:
    """The vertex input at `location` reads `element` from the vertex buffer in `slot`."""

    name: str
    location: int
    slot: int
    element: VertexFormatElement


@dataclass(frozen=True, slots=True)
class ShaderProgram:
    """A pipeline's two stages, checked against it and against each other."""

    vertex: CompiledStage
    fragment: CompiledStage
    bindings: tuple[Binding, ...]
    attributes: tuple[Attribute, ...]
