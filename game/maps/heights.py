"""The height of what each pixel of an isometric view shows, which tells the page the block under the pointer."""

import base64

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from game.camera import Camera

STEPS_A_BLOCK = 8
NOTHING = -(1 << 15)
INWARDS = 0.25
"""How far, in blocks, a ray goes on after it has met a face, so as to be inside the block."""

Heights = NDArray[np.int16]


def cell_side(scale: float) -> int:
    """The side, in pixels, of the squares that have a height each: at most half a block."""
    return 1 << min(max(int(scale).bit_length() - 2, 0), 6)


def heights_of(depths: NDArray[np.float32], camera: Camera, samples: int) -> Heights:
    """A height for each square of this many samples a side, taken from the sample in its middle."""
    rows = np.arange(samples // 2, len(depths), samples)
    seen = depths[samples // 2 :: samples, samples // 2 :: samples]
    up = (0.5 - (rows + 0.5) / len(depths)) * (camera.ortho_height or 0)
    along = camera.far - seen * (camera.far - camera.near) + INWARDS
    heights = camera.position[1] + up[:, None] * camera.axes[1, 1] + along * camera.forward[1]
    return np.where(seen > 0, np.floor(heights * STEPS_A_BLOCK), NOTHING).astype(np.int16)


def script_of(x: int, y: int, heights: Heights) -> bytes:
    """A tile's heights as a script, which is all that a page opened from a file may read."""
    packed = base64.b64encode(isal_zlib.compress(heights.astype("<i2").tobytes()))
    return b'pearlHeights(%d, %d, "%s");\n' % (x, y, packed)
