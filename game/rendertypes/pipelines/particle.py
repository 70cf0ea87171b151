"""The pipelines of particles, rain and snow."""

from game.rendertypes.pipelines.snippets import (
    LIT,
    NO_CULL,
    NO_DEPTH_WRITE,
    OPAQUE,
    TEXTURED,
    TRANSLUCENT,
    family,
    pipeline,
)
from pearl.toolkit import DefaultVertexFormat

_PARTICLE = family("particle", DefaultVertexFormat.PARTICLE, TEXTURED, LIT)

OPAQUE_PARTICLE = pipeline("opaque_particle", _PARTICLE, OPAQUE)
TRANSLUCENT_PARTICLE = pipeline("translucent_particle", _PARTICLE, TRANSLUCENT)
WEATHER = pipeline("weather", _PARTICLE, TRANSLUCENT, NO_CULL, NO_DEPTH_WRITE)

PIPELINES = (OPAQUE_PARTICLE, TRANSLUCENT_PARTICLE, WEATHER)
