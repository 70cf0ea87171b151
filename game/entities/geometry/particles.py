"""Particles: squares that face the camera."""

from collections.abc import Sequence

import numpy as np

from game.entities.collector import ParticleGroup
from game.entities.geometry.arrays import corners, halves, rgba
from game.entities.geometry.context import Output

_SQUARE = ((-1, 1), (-1, -1), (1, -1), (1, 1))


def write_particles(out: Output, groups: Sequence[ParticleGroup]) -> None:
    """The opaque groups, and then the translucent ones."""
    square = (_SQUARE @ out.camera.axes[:2]).astype(np.float32)
    for group in sorted(groups, key=lambda group: group.render_type.has_blending):
        uvs = corners(out.resources.sheet.named_rects(group.sprites))
        out.buffers.get_buffer(group.render_type).add_vertices(
            Position=group.positions[:, np.newaxis] + group.sizes[:, np.newaxis, np.newaxis] * square,
            UV0=uvs[group.sprite_indices],
            Color=rgba(group.colors)[:, np.newaxis],
            UV2=halves(group.lights)[:, np.newaxis],
        )
