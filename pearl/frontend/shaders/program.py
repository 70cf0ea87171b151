"""What a backend receives for a pipeline: resolved GLSL, SPIR-V, and what the shaders declare."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pearl.api.blocks import UniformBlock
from pearl.api.formats import GpuFormat
from pearl.api.shaders import ShaderStage, UniformType
from pearl.api.vertex import VertexFormatElement
from pearl.frontend.shaders.reflection import Reflection, ScalarKind, reflect_blocks
from pearl.frontend.shaders.syntax import Declaration
from pearl.frontend.shaders.text import ShaderText


@dataclass(frozen=True)
class CompiledStage(ShaderText):
    """One stage. In `spirv` samplers are combined, and each uniform is in set 0 at its `Binding.index`."""

    stage: ShaderStage
    spirv: bytes
    reflection: Reflection

    @cached_property
    def blocks(self) -> Mapping[str, UniformBlock]:
        """The members of its uniform blocks, which few programs ask for."""
        booleans = {
            (node.type, member.name)
            for node in self.code
            if isinstance(node, Declaration)
            for member in node.members or ()
            if member.type in ("bool", "bvec2", "bvec3", "bvec4")
        }
        return {block.name: block for block in reflect_blocks(self.spirv, booleans)}


class LooseBlock(NamedTuple):
    """The block that holds a stage's loose uniforms, its `Binding.index`, and the bytes that it starts with."""

    binding: int
    layout: UniformBlock
    initial: bytes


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
