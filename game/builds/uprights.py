"""Flowers, crops, ladders and other blocks of upright faces alone, which leave no pixel from above."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from PIL import Image

from game.assets.bakery import ModelBakery
from game.assets.quads import quad_normals
from game.assets.tints import WHITE, block_tint
from game.world.chunk import Chunk
from game.world.state_table import StateTable

_LEAST_AREA = 1e-3
"""Of a block's top. It is a quarter of a texel."""


class Uprights:
    """Gives each such block the texture of its largest face, for a guide to lay flat."""

    def __init__(self, states: StateTable, bakery: ModelBakery, side: int) -> None:
        self._states, self._bakery, self._side = states, bakery, side
        self._picture = cache(self._make_picture)

    def in_layer(self, chunks: Iterable[Chunk], y: int) -> Iterator[tuple[int, int, Image.Image]]:
        """The x, z and picture of each at this height."""
        for chunk in chunks:
            blocks = chunk.blocks[y - chunk.min_y]
            for state_id in np.unique(blocks).tolist():
                if picture := self._picture(state_id):
                    for z, x in np.argwhere(blocks == state_id).tolist():
                        yield 16 * chunk.x + x, 16 * chunk.z + z, picture

    def _make_picture(self, state_id: int) -> Image.Image | None:
        state = self._states[state_id]
        if self._states.hidden[state_id] or not len(quads := self._bakery.bake(state).quads()):
            return None
        areas = quad_normals(quads["position"]) / 2
        if areas[:, 1].max() > _LEAST_AREA:
            return None
        quad = quads[np.linalg.norm(areas, axis=1).round(3).argmax()]
        tint = block_tint(state).color if quad["tint"] >= 0 else WHITE
        texels = (
            self._bakery.sprites[int(quad["sprite"])].frames[0] * np.array([*tint.to_bytes(3), 255]) // 255
        )
        return Image.fromarray(texels.astype(np.uint8)).resize((self._side,) * 2, Image.Resampling.BOX)
