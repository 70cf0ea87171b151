"""The pipelines of the terrain's three layers, each for indirect and for direct multi-draws."""

from functools import cache

from game.rendertypes.layouts import BLOCK, DEFAULT_UNIFORMS, LIGHTMAP, TEXTURE
from pearl.api import BindGroupLayout, BlendFunction, PrimitiveTopology, RenderPipeline, VertexFormat
from pearl.toolkit import DefaultVertexFormat

_TERRAIN = (
    RenderPipeline.builder()
    .with_shaders("minecraft:core/terrain")
    .with_layouts(DEFAULT_UNIFORMS, BindGroupLayout.of(TerrainUniform=BLOCK), TEXTURE, LIGHTMAP)
    .with_topology(PrimitiveTopology.QUADS)
    .with_depth_stencil()
    .with_define("MULTIDRAW_TERRAIN")
    .build_snippet()
)
_FORMATS = DefaultVertexFormat.TERRAIN, DefaultVertexFormat.CHUNK_INSTANCE
_PLACED_VERTEX = VertexFormat.of(
    per_instance=False, **{element.name: element.format for each in _FORMATS for element in each.elements}
)


def _layers(suffix: str, *formats: VertexFormat) -> tuple[RenderPipeline, RenderPipeline, RenderPipeline]:
    solid, cutout, translucent = (
        RenderPipeline.builder(_TERRAIN).with_vertex_bindings(*formats) for _ in range(3)
    )
    solid.with_define("PEARL_OPAQUE")
    cutout.with_define("PEARL_OPAQUE").with_define("ALPHA_CUTOUT", 0.5)
    translucent.with_define("ALPHA_CUTOUT", 0.1).with_color_target(blend=BlendFunction.TRANSLUCENT)
    return (
        solid.build(f"minecraft:pipeline/solid_terrain{suffix}"),
        cutout.build(f"minecraft:pipeline/cutout_terrain{suffix}"),
        translucent.build(f"minecraft:pipeline/translucent_terrain{suffix}"),
    )


DIRECT_PIPELINES = _layers("_multidraw/direct", _PLACED_VERTEX)
"""By layer. Each vertex carries its section's position."""
INDIRECT_PIPELINES = _layers("_multidraw", *_FORMATS)
"""By layer. A section's position is an instance's attribute."""


@cache  # Pipelines compare by identity, so a new one would be compiled again.
def filtered(pipeline: RenderPipeline) -> RenderPipeline:
    """The pipeline for an atlas that is bound with a linear filter, as it is in the game."""
    return pipeline.with_defines(f"{pipeline.location}/filtered", PEARL_FILTERED=True)


@cache
def unfogged(pipeline: RenderPipeline) -> RenderPipeline:
    """The pipeline for a frame without fog, which a software driver draws a tenth sooner."""
    return pipeline.with_defines(f"{pipeline.location}/unfogged", PEARL_UNFOGGED=True)


PIPELINES = (*DIRECT_PIPELINES, *INDIRECT_PIPELINES)
