"""The markers on maps, each 8 texels a side."""

from functools import partial

from game.assets.resources import Pixels
from game.builtin.pack.art.fields import Mask, line, rect
from game.builtin.pack.art.paint import fill, outlined
from game.builtin.pack.art.palette import DYE_COLORS, LEAF, REDSTONE

_CROSS = line(1, 1, 6, 6) | line(6, 1, 1, 6)


def _marker(color: int, shape: Mask) -> Pixels:
    return (fill(color, shape) + outlined())()[:8, :8].copy()


TEXTURES = {
    **{
        f"{dye}_banner": partial(_marker, color, rect(2, 1, 6, 6) | rect(3, 6, 5, 7))
        for dye, color in DYE_COLORS.items()
    },
    "frame": partial(_marker, LEAF, rect(3, 1, 5, 3) | rect(2, 3, 6, 7)),
    "red_x": partial(_marker, REDSTONE, _CROSS),
    "target_x": partial(_marker, 0xF0F0F0, _CROSS),
}
