"""The pipelines of lines, leashes and lightning."""

from game.rendertypes.pipelines.snippets import (
    ADDS_LIGHT,
    LIT,
    NO_CULL,
    NO_DEPTH_WRITE,
    TRANSLUCENT,
    blended,
    family,
    pipeline,
)
from pearl.api import BlendFunction, PrimitiveTopology, RenderPipeline
from pearl.toolkit import DefaultVertexFormat

LINES = pipeline(
    "lines",
    family("rendertype_lines", DefaultVertexFormat.POSITION_COLOR_NORMAL_LINE_WIDTH, TRANSLUCENT, NO_CULL),
    RenderPipeline.builder().with_topology(PrimitiveTopology.LINES).build_snippet(),
)
# Quads rather than the game's strip, so that any number of leashes is one draw.
LEASH = pipeline(
    "leash", family("rendertype_leash", DefaultVertexFormat.POSITION_COLOR_LIGHTMAP, LIT, NO_CULL)
)
LIGHTNING = pipeline(
    "lightning",
    family("rendertype_lightning", DefaultVertexFormat.POSITION_COLOR, ADDS_LIGHT, NO_DEPTH_WRITE),
    blended(BlendFunction.LIGHTNING),
)

PIPELINES = (LINES, LEASH, LIGHTNING)
