"""The pipelines of text in the world."""

from game.rendertypes.pipelines.snippets import (
    LIT,
    NO_DEPTH_TEST,
    POLYGON_OFFSET,
    TEXTURED,
    TRANSLUCENT,
    defined,
    depth,
    family,
    pipeline,
)
from pearl.toolkit import DefaultVertexFormat

_TEXT = family("text", DefaultVertexFormat.POSITION_COLOR_TEX_LIGHTMAP, TEXTURED, LIT, TRANSLUCENT)

TEXT = pipeline("text", _TEXT)
TEXT_POLYGON_OFFSET = pipeline("text_polygon_offset", _TEXT, depth(POLYGON_OFFSET))
TEXT_SEE_THROUGH = pipeline("text_see_through", _TEXT, NO_DEPTH_TEST, defined("IS_SEE_THROUGH"))

PIPELINES = (TEXT, TEXT_POLYGON_OFFSET, TEXT_SEE_THROUGH)
