"""The pipelines that mark what is drawn already: glints, shadows, cracks, outlines and the water mask."""

from dataclasses import replace

from game.rendertypes.pipelines.snippets import (
    ADDS_LIGHT,
    NO_CULL,
    NO_DEPTH_TEST,
    NO_DEPTH_WRITE,
    POLYGON_OFFSET,
    TEXTURED,
    TRANSLUCENT,
    blended,
    depth,
    family,
    pipeline,
)
from pearl.api import BlendFactor, BlendFunction, ColorWrite, CompareOp, DepthStencilState, RenderPipeline
from pearl.toolkit import DefaultVertexFormat

_DOUBLED_PRODUCT = BlendFunction(
    BlendFactor.DST_COLOR, BlendFactor.SRC_COLOR, BlendFactor.ZERO, BlendFactor.ONE
)

GLINT = pipeline(
    "glint",
    family("glint", DefaultVertexFormat.POSITION_TEX, TEXTURED, ADDS_LIGHT, NO_CULL),
    blended(BlendFunction.GLINT),
    depth(DepthStencilState(CompareOp.EQUAL, write=False)),
)
ENTITY_SHADOW = pipeline(
    "entity_shadow",
    family("rendertype_entity_shadow", DefaultVertexFormat.ENTITY, TEXTURED),
    TRANSLUCENT,
    NO_DEPTH_WRITE,
)
CRUMBLING = pipeline(
    "crumbling",
    family("rendertype_crumbling", DefaultVertexFormat.BLOCK, TEXTURED),
    blended(_DOUBLED_PRODUCT),
    depth(replace(POLYGON_OFFSET, write=False)),
)
WATER_MASK = pipeline(
    "water_mask",
    family("rendertype_water_mask", DefaultVertexFormat.POSITION),
    RenderPipeline.builder().with_color_target(write_mask=ColorWrite.NONE).build_snippet(),
)

_OUTLINE = family("rendertype_outline", DefaultVertexFormat.POSITION_TEX_COLOR, TEXTURED, NO_DEPTH_TEST)
OUTLINE_CULL = pipeline("outline_cull", _OUTLINE)
OUTLINE_NO_CULL = pipeline("outline_no_cull", _OUTLINE, NO_CULL)

PIPELINES = (GLINT, ENTITY_SHADOW, CRUMBLING, WATER_MASK, OUTLINE_CULL, OUTLINE_NO_CULL)
