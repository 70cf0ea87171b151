"""The pipelines of models and items."""

from game.rendertypes.layouts import OVERLAY
from game.rendertypes.pipelines.snippets import (
    ADDS_LIGHT,
    CUTOUT,
    EMISSIVE,
    LIT,
    NO_CULL,
    NO_DEPTH_WRITE,
    OPAQUE,
    TEXTURED,
    TRANSLUCENT,
    blended,
    defined,
    family,
    pipeline,
)
from pearl.api import BlendFunction, RenderPipeline
from pearl.toolkit import DefaultVertexFormat

_OVERLAY = RenderPipeline.builder().with_layouts(OVERLAY).build_snippet()
_NO_OVERLAY = defined("NO_OVERLAY")
_TWO_SIDED = RenderPipeline.builder(NO_CULL).with_define("PER_FACE_LIGHTING").build_snippet()
_GLOWING = RenderPipeline.builder(
    EMISSIVE, ADDS_LIGHT, _NO_OVERLAY, defined("NO_CARDINAL_LIGHTING")
).build_snippet()

_UNLIT = family("entity", DefaultVertexFormat.ENTITY, TEXTURED)
_ENTITY = family("entity", DefaultVertexFormat.ENTITY, TEXTURED, LIT, _OVERLAY)
_ITEM = family("item", DefaultVertexFormat.ENTITY, TEXTURED, LIT, _OVERLAY)

ENTITY_SOLID = pipeline("entity_solid", _ENTITY, OPAQUE)
ENTITY_CUTOUT_CULL = pipeline("entity_cutout_cull", _ENTITY, OPAQUE, CUTOUT)
ENTITY_CUTOUT = pipeline("entity_cutout", _ENTITY, OPAQUE, CUTOUT, _TWO_SIDED)
ARMOR_CUTOUT_NO_CULL = pipeline("armor_cutout_no_cull", _ENTITY, OPAQUE, CUTOUT, _TWO_SIDED, _NO_OVERLAY)
ENTITY_TRANSLUCENT = pipeline("entity_translucent", _ENTITY, TRANSLUCENT, CUTOUT, _TWO_SIDED)
BANNER_PATTERN = pipeline("banner_pattern", _ENTITY, TRANSLUCENT, NO_CULL, _NO_OVERLAY, NO_DEPTH_WRITE)
EYES = pipeline("eyes", _UNLIT, _GLOWING, blended(BlendFunction.LIGHTNING), NO_DEPTH_WRITE)
ENERGY_SWIRL = pipeline(
    "energy_swirl",
    _UNLIT,
    _GLOWING,
    blended(BlendFunction.ADDITIVE),
    CUTOUT,
    NO_CULL,
    NO_DEPTH_WRITE,
    defined("APPLY_TEXTURE_MATRIX"),
)
ITEM_TRANSLUCENT = pipeline("item_translucent", _ITEM, TRANSLUCENT, CUTOUT)

PIPELINES = (
    ENTITY_SOLID,
    ENTITY_CUTOUT_CULL,
    ENTITY_CUTOUT,
    ARMOR_CUTOUT_NO_CULL,
    ENTITY_TRANSLUCENT,
    BANNER_PATTERN,
    EYES,
    ENERGY_SWIRL,
    ITEM_TRANSLUCENT,
)
