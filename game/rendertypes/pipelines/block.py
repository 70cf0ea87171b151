"""The pipelines of blocks that are not part of the terrain, and of beacon beams and end portals."""

from game.rendertypes.pipelines.snippets import (
    CUTOUT,
    FEATURE,
    LIT,
    NO_DEPTH_WRITE,
    OPAQUE,
    TEXTURED,
    TRANSLUCENT,
    defined,
    family,
    pipeline,
)
from pearl.api import RenderPipeline
from pearl.toolkit import DefaultVertexFormat

_BLOCK = family("block", DefaultVertexFormat.BLOCK, TEXTURED, LIT)
_BEAM = family("rendertype_beacon_beam", DefaultVertexFormat.BLOCK, TEXTURED)

SOLID_BLOCK = pipeline("solid_block", _BLOCK, OPAQUE)
CUTOUT_BLOCK = pipeline("cutout_block", _BLOCK, OPAQUE, defined("ALPHA_CUTOUT", 0.5))
TRANSLUCENT_BLOCK = pipeline("translucent_block", _BLOCK, TRANSLUCENT, CUTOUT)
BEACON_BEAM_OPAQUE = pipeline("beacon_beam_opaque", _BEAM, OPAQUE)
BEACON_BEAM_TRANSLUCENT = pipeline("beacon_beam_translucent", _BEAM, TRANSLUCENT, NO_DEPTH_WRITE)
END_PORTAL = pipeline(
    "end_portal",
    RenderPipeline.builder(FEATURE, TEXTURED, OPAQUE)
    .with_vertex_bindings(DefaultVertexFormat.POSITION_COLOR)
    .with_shaders("minecraft:pearl/end_portal")
    .build_snippet(),
)

PIPELINES = (
    SOLID_BLOCK,
    CUTOUT_BLOCK,
    TRANSLUCENT_BLOCK,
    BEACON_BEAM_OPAQUE,
    BEACON_BEAM_TRANSLUCENT,
    END_PORTAL,
)
