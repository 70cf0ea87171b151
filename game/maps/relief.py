"""Shades a top view's slopes, as if the sun stood in the north-west."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.maps.projection import Projection, Rect
from game.world.chunk import Chunk
from game.world.state_table import StateTable
from game.world.world import World

STRENGTH = 0.3
"""The most by which a slope is brighter or darker than flat ground."""
HALF_SLOPE = 2
"""The rise, in blocks, that gets half of that."""
_FLAT = 128


def with_relief(picture: Image.Image, world: World, projection: Projection, rect: Rect) -> Image.Image:
    """The picture of a world's loaded chunks in a rectangle of the map, shaded block by block."""
    if not (chunks := world.loaded_chunks()):
        return picture
    places = np.array([(chunk.x, chunk.z) for chunk in chunks])
    corner, (width, depth) = places.min(axis=0), np.ptp(places, axis=0) + 1
    ground = np.full((16 * depth, 16 * width), np.nan, np.float32)
    for chunk, (x, z) in zip(chunks, 16 * (places - corner), strict=True):
        ground[z : z + 16, x : x + 16] = _ground(chunk, world.states)
    rises = np.zeros_like(ground)
    rises[1:] += np.nan_to_num(np.diff(ground, axis=0))
    rises[:, 1:] += np.nan_to_num(np.diff(ground, axis=1))
    by_block = np.rint(_FLAT * (1 + STRENGTH * rises / (np.abs(rises) + HALF_SLOPE))).astype(np.uint8)

    to_block = np.linalg.inv(projection.matrix[:, ::2])
    affine = np.column_stack([to_block, to_block @ rect[:2] - 16 * corner]).ravel().tolist()
    shades = Image.fromarray(by_block).transform(rect.size, Image.Transform.AFFINE, affine, fillcolor=_FLAT)
    pixels = np.array(picture)
    for channel in np.moveaxis(pixels, 2, 0)[:3]:
        channel[...] = np.minimum(np.multiply(channel, np.asarray(shades), dtype=np.uint16) // _FLAT, 255)
    return Image.fromarray(pixels)


def _ground(chunk: Chunk, states: StateTable) -> NDArray[np.float64]:
    """[z, x] -> the height of the highest whole block or fluid, or NaN. A flower makes no hill."""
    heights = np.full((16, 16), np.nan)
    for section in np.flatnonzero(chunk.occupied_sections())[::-1].tolist():
        blocks = chunk.blocks[16 * section : 16 * section + 16][::-1]
        is_ground = states.cube.take(blocks) | (states.fluid.take(blocks) != 0)
        found = np.isnan(heights) & is_ground.any(axis=0)
        heights[found] = (16 * section + 15 - is_ground.argmax(axis=0))[found]
        if not np.isnan(heights).any():
            break
    return heights
