"""Shader text, where it comes from, and the uniforms that it may declare."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from pearl.api.formats import GpuFormat


class ShaderStage(Enum):
    """The two programmable stages."""

    VERTEX = "vertex"
    FRAGMENT = "fragment"


@dataclass(frozen=True, slots=True)
class Glsl:
    """The text of a shader or an include. Errors call it by `name`, or else by its stage and pipeline."""

    text: str
    name: str = ""


class ShaderSource(Protocol):
    """Finds shader text by id. It may be asked from several threads at once.

    It may also have a method `get_adaptation(pipeline)`, which gives an `Adaptation` or None.
    """

    def get_shader(self, id: str, stage: ShaderStage) -> Glsl | None:
        """One stage of the shader that a pipeline names, or None if there is none."""

    def get_include(self, id: str) -> Glsl | None:
        """The file that `#include <id>` names, or None if there is none."""


@dataclass(frozen=True, slots=True)
class AdaptedStage:
    """A stage's shader, with more `defines`, and the `adapter` that stands between it and the pipeline."""

    shader: str | Glsl
    adapter: Glsl | None = None
    defines: Mapping[str, str | int | float | bool] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Adaptation:
    """How to build a pipeline from shaders that were written for other inputs than it has.

    `relaxed` reads both stages as Minecraft did before 26.3, by OpenGL's rules and with `#moj_import`.
    """

    vertex: AdaptedStage
    fragment: AdaptedStage
    relaxed: bool = False


class GlslDirective(NamedTuple):
    """A line such as `#version 330`, whose `name` is `version`."""

    line: int
    name: str
    text: str


class GlslVariable(NamedTuple):
    """An input, an output or a uniform. `kind` is `in`, `out`, `block`, `sampler` or `loose`."""

    line: int
    name: str
    kind: str
    has_location: bool


class GlslOutline(NamedTuple):
    """What one file holds in any of its branches, less comments. `words` are the tokens of its code."""

    directives: tuple[GlslDirective, ...] = ()
    variables: tuple[GlslVariable, ...] = ()
    words: frozenset[str] = frozenset()


class UniformType(Enum):
    """What kind of resource a uniform takes."""

    UNIFORM_BUFFER = auto()
    COMBINED_IMAGE_SAMPLER = auto()
    TEXEL_BUFFER = auto()


@dataclass(frozen=True, slots=True)
class UniformDescription:
    """A uniform block or sampler, by its name in the shader. Only a texel buffer has a `format`."""

    name: str
    type: UniformType
    format: GpuFormat | None = None


@dataclass(frozen=True, slots=True)
class BindGroupLayout:
    """A set of uniforms that pipelines share."""

    uniforms: tuple[UniformDescription, ...]

    @staticmethod
    def of(**uniforms: UniformType | GpuFormat) -> "BindGroupLayout":
        """Uniforms by name, as in `of(Fog=UniformType.UNIFORM_BUFFER)`. A format means a texel buffer."""
        return BindGroupLayout(
            tuple(
                UniformDescription(name, UniformType.TEXEL_BUFFER, kind)
                if isinstance(kind, GpuFormat)
                else UniformDescription(name, kind)
                for name, kind in uniforms.items()
            )
        )
