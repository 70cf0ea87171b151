"""The dark discs under entities."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from game.entities.collector import FULL_BRIGHT, NO_OVERLAY, ShadowPiece
from game.entities.geometry.arrays import corners, halves, place
from game.entities.geometry.context import Output
from game.rendertypes import render_types
from pearl.toolkit import Pose


def write_shadows(out: Output, nodes: Sequence[tuple[Pose, float, Sequence[ShadowPiece]]]) -> None:
    """One quad for each piece, showing its share of a disc of the node's radius."""
    poses, radii, pieces = zip(*nodes, strict=True)
    counts = [len(each) for each in pieces]
    values = np.fromiter(chain.from_iterable(chain.from_iterable(pieces)), np.float32)
    x, y, z, alpha, size_x, size_z = values.reshape(-1, len(ShadowPiece._fields)).T
    ground = corners(np.column_stack([x, z, x + size_x, z + size_z]))
    colors = np.ones((len(alpha), 1, 4), np.float32)
    colors[:, 0, 3] = alpha
    out.buffers.get_buffer(render_types.ENTITY_SHADOW).add_vertices(
        Position=place(np.insert(ground, 1, y[:, np.newaxis], axis=2), poses, counts),
        Color=colors,
        UV0=ground / (2 * np.repeat(radii, counts))[:, np.newaxis, np.newaxis] + 0.5,
        UV1=halves(NO_OVERLAY),
        UV2=halves(FULL_BRIGHT),
        Normal=(0, 1, 0),
    )
