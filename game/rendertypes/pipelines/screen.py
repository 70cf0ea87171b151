"""The pipelines that lay one target over another."""

from game.rendertypes.layouts import GLOBALS, OIT_COEFFICIENTS, TEXTURE
from pearl.api import BlendFunction, ColorWrite, GpuFormat, RenderPipeline

SCREEN_QUAD = (
    RenderPipeline.builder()
    .with_vertex_shader("minecraft:core/screenquad")
    .with_layouts(GLOBALS)
    .build_snippet()
)

ENTITY_OUTLINE_BLIT = (
    RenderPipeline.builder(SCREEN_QUAD)
    .with_fragment_shader("minecraft:core/blit_screen")
    .with_sampler("InSampler")
    # Not the game's ENTITY_OUTLINE_BLIT, which keeps alpha and so would lose a glow on a clear background.
    .with_color_target(blend=BlendFunction.TRANSLUCENT)
    .build("minecraft:pipeline/entity_outline_blit")
)
OIT_COMPOSITE = (
    RenderPipeline.builder(SCREEN_QUAD)
    # Not core/oit_composite: a pack's would read the coefficients in the game's encoding, which is not ours.
    .with_fragment_shader("minecraft:pearl/oit_composite")
    .with_layouts(TEXTURE, OIT_COEFFICIENTS)
    .with_color_target(blend=BlendFunction.TRANSLUCENT_PREMULTIPLIED_ALPHA)
    .build("minecraft:pipeline/oit_composite")
)

_COPY = (
    RenderPipeline.builder(SCREEN_QUAD)
    .with_fragment_shader("minecraft:pearl/copy")
    .with_sampler("InSampler")
    .build_snippet()
)
ADD_COVERAGE = (
    RenderPipeline.builder(_COPY)
    .with_color_target(blend=BlendFunction.TRANSLUCENT)
    .build("minecraft:pearl/add_coverage")
)
COPY_ALPHA = (
    RenderPipeline.builder(_COPY)
    .with_color_target(write_mask=ColorWrite.ALPHA)
    .build("minecraft:pearl/copy_alpha")
)
FORWARD_DEPTH = (
    RenderPipeline.builder(_COPY)
    .with_fragment_shader("minecraft:pearl/forward_depth")
    .with_color_target(GpuFormat.R32_FLOAT)
    .build("minecraft:pearl/forward_depth")
)

PIPELINES = (ENTITY_OUTLINE_BLIT, OIT_COMPOSITE)
