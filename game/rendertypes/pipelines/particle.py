"""The pipelines of particles."""

from game.rendertypes.pipelines.snippets import (
    LIT,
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

PIPELINES = (OPAQUE_PARTICLE, TRANSLUCENT_PARTICLE)
