"""A pipeline as an immutable record, and the builder that composes one from snippets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self, TypeAlias

from pearl.api.arguments import instance, instances, wrong_type
from pearl.api.blocks import UniformBlock
from pearl.api.formats import GpuFormat, PrimitiveTopology
from pearl.api.resources import GpuResource
from pearl.api.rules import MAX_COLOR_TARGETS, MAX_VERTEX_ATTRIBUTES, MAX_VERTEX_BUFFERS, Rule
from pearl.api.shaders import BindGroupLayout, Glsl, UniformDescription, UniformType
from pearl.api.states import BlendFunction, ColorTargetState, ColorWrite, DepthStencilState, PolygonMode
from pearl.api.vertex import VertexFormat

ShaderDefines: TypeAlias = Mapping[str, str | int | float | bool]
"""Macros by name. True defines a flag, and False leaves the name undefined."""


@dataclass(frozen=True, eq=False)
class RenderPipeline:
    """All that says how a draw rasterises. Pipelines compare by identity.

    A shader is an id for a `ShaderSource` to look up, or `Glsl` in place. `vertex_bindings` has the
    format of each vertex buffer slot. With `cull`, clockwise triangles are dropped.
    """

    location: str
    vertex_shader: str | Glsl
    fragment_shader: str | Glsl
    vertex_bindings: Sequence[VertexFormat] = ()
    bind_group_layouts: Sequence[BindGroupLayout] = ()
    color_targets: Sequence[ColorTargetState] = (ColorTargetState(),)
    depth_stencil: DepthStencilState | None = None
    topology: PrimitiveTopology = PrimitiveTopology.TRIANGLES
    polygon_mode: PolygonMode = PolygonMode.FILL
    cull: bool = True
    defines: ShaderDefines = field(default_factory=dict)

    def __post_init__(self) -> None:
        call = f'RenderPipeline("{self.location}")'
        for name, kind in (
            ("vertex_bindings", VertexFormat),
            ("bind_group_layouts", BindGroupLayout),
            ("color_targets", ColorTargetState),
        ):
            object.__setattr__(self, name, instances(call, name, getattr(self, name), kind))
        if not isinstance(self.defines, Mapping):
            raise wrong_type(call, "defines", self.defines, "a mapping of names to values")
        object.__setattr__(self, "defines", MappingProxyType(dict(self.defines)))
        _check_targets(call, self.color_targets, self.depth_stencil)
        _check_vertex_bindings(call, self.vertex_bindings)
        _check_unique(call, (uniform.name for uniform in self.uniforms))

    @cached_property
    def uniforms(self) -> tuple[UniformDescription, ...]:
        """The uniforms of all the layouts, each once. A uniform's place here is its binding."""
        return tuple(dict.fromkeys(u for layout in self.bind_group_layouts for u in layout.uniforms))

    @staticmethod
    def builder(*snippets: "Snippet") -> "PipelineBuilder":
        """Start from snippets. A later one's settings win; layouts and defines add up."""
        return PipelineBuilder(snippets)

    def with_defines(self, location: str, **defines: str | int | float | bool) -> "RenderPipeline":
        """A variant of this pipeline, under another name, with more defines."""
        return replace(self, location=location, defines={**self.defines, **defines})


def _check_targets(call: str, targets: Sequence[ColorTargetState], depth: DepthStencilState | None) -> None:
    if len(targets) > MAX_COLOR_TARGETS or not (targets or depth):
        raise Rule.PIPELINE_TARGET_COUNT.error(call, count=len(targets), limit=MAX_COLOR_TARGETS)
    for index, target in enumerate(targets):
        format = instance(call, f"the format of colour target {index}", target.format, GpuFormat)
        if format.is_depth or not format.is_renderable:
            raise Rule.PIPELINE_TARGET_FORMAT.error(call, index=index, format=format.name)


def _check_vertex_bindings(call: str, bindings: Sequence[VertexFormat]) -> None:
    names = [element.name for binding in bindings for element in binding.elements]
    if len(names) > MAX_VERTEX_ATTRIBUTES:
        raise Rule.PIPELINE_ATTRIBUTE_COUNT.error(call, count=len(names), limit=MAX_VERTEX_ATTRIBUTES)
    if len(bindings) > MAX_VERTEX_BUFFERS:
        raise Rule.PIPELINE_VERTEX_BUFFER_COUNT.error(call, count=len(bindings), limit=MAX_VERTEX_BUFFERS)
    _check_unique(call, names)


def _check_unique(call: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise Rule.PIPELINE_DUPLICATE_NAME.error(call, name=name, count=count)


@dataclass(frozen=True, slots=True)
class Snippet:
    """Part of a pipeline, made by `PipelineBuilder.build_snippet`."""

    settings: Mapping[str, Any]
    bind_group_layouts: tuple[BindGroupLayout, ...]
    defines: ShaderDefines


class PipelineBuilder:
    """Collects a pipeline's fields, in a chain of calls. Get one from `RenderPipeline.builder`."""

    def __init__(self, snippets: Iterable[Snippet]) -> None:
        self._settings: dict[str, Any] = {}
        self._layouts: list[BindGroupLayout] = []
        self._defines: dict[str, str | int | float | bool] = {}
        for snippet in instances("RenderPipeline.builder", "snippets", snippets, Snippet):
            self._set(**snippet.settings).with_layouts(*snippet.bind_group_layouts)
            self._defines.update(snippet.defines)

    def _set(self, **settings: object) -> Self:
        self._settings.update(settings)
        return self

    def with_location(self, location: str) -> Self:
        """Name the pipeline."""
        return self._set(location=location)

    def with_shaders(self, id: str) -> Self:
        """Take both stages from one shader id."""
        return self._set(vertex_shader=id, fragment_shader=id)

    def with_vertex_shader(self, shader: str | Glsl) -> Self:
        """Set the vertex stage."""
        return self._set(vertex_shader=shader)

    def with_fragment_shader(self, shader: str | Glsl) -> Self:
        """Set the fragment stage."""
        return self._set(fragment_shader=shader)

    def with_define(self, name: str, value: str | int | float | bool = True) -> Self:
        """Add a macro."""
        self._defines[name] = value
        return self

    def with_layouts(self, *layouts: BindGroupLayout) -> Self:
        """Add sets of uniforms."""
        self._layouts += [layout for layout in layouts if layout not in self._layouts]
        return self

    def with_uniform(self, name: str) -> Self:
        """Add one uniform block."""
        return self.with_layouts(BindGroupLayout.of(**{name: UniformType.UNIFORM_BUFFER}))

    def with_sampler(self, name: str) -> Self:
        """Add one sampled texture."""
        return self.with_layouts(BindGroupLayout.of(**{name: UniformType.COMBINED_IMAGE_SAMPLER}))

    def with_vertex_bindings(self, *formats: VertexFormat) -> Self:
        """Set the format of each vertex buffer slot."""
        return self._set(vertex_bindings=formats)

    def with_topology(self, topology: PrimitiveTopology) -> Self:
        """Set how vertices join."""
        return self._set(topology=topology)

    def with_color_targets(self, *targets: ColorTargetState) -> Self:
        """Set all the colour targets; none makes a depth-only pipeline."""
        return self._set(color_targets=targets)

    def with_color_target(
        self,
        format: GpuFormat = GpuFormat.RGBA8_UNORM,
        blend: BlendFunction | None = None,
        write_mask: ColorWrite = ColorWrite.ALL,
    ) -> Self:
        """Set the one and only colour target."""
        return self.with_color_targets(ColorTargetState(format, blend, write_mask))

    def with_depth_stencil(self, state: DepthStencilState | None = DepthStencilState.DEFAULT) -> Self:
        """Set the depth state; None neither tests nor writes."""
        return self._set(depth_stencil=state)

    def with_polygon_mode(self, mode: PolygonMode) -> Self:
        """Fill or outline triangles."""
        return self._set(polygon_mode=mode)

    def with_cull(self, cull: bool) -> Self:
        """Drop or keep back faces."""
        return self._set(cull=cull)

    def build_snippet(self) -> Snippet:
        """Freeze what has been said so far, for other pipelines to start from."""
        return Snippet(
            MappingProxyType(dict(self._settings)),
            tuple(self._layouts),
            MappingProxyType(dict(self._defines)),
        )

    def build(self, location: str | None = None) -> RenderPipeline:
        """Make the pipeline, named `location` if that is given."""
        settings = self._settings if location is None else {**self._settings, "location": location}
        for name in ("location", "vertex_shader", "fragment_shader"):
            if name not in settings:
                raise Rule.PIPELINE_INCOMPLETE.error(f'build("{settings.get("location", "")}")', field=name)
        return RenderPipeline(**settings, bind_group_layouts=self._layouts, defines=self._defines)


class PreparedPipeline:
    """A pipeline whose shaders are compiled to SPIR-V and checked, but which no driver has seen yet."""

    __slots__ = ()

    pipeline: RenderPipeline


class CompiledRenderPipeline(GpuResource):
    """A pipeline that one device can draw with.

    `pipeline` has every field, inferred ones too. `blocks` has the layout of each uniform block, and
    `uniforms` the GLSL type of each loose uniform.
    """

    __slots__ = ()

    pipeline: RenderPipeline
    blocks: Mapping[str, UniformBlock]
    uniforms: Mapping[str, str]
