"""Makes a tile of a lower zoom level from the four below it."""

import io
from collections.abc import Mapping

from PIL import Image

from game.maps.projection import TILE_SIDE, Tile
from game.pictures.png import encode_png


def plain(picture: Image.Image) -> Image.Image:
    """Without its alpha if it is opaque throughout, which makes all that follows cheaper."""
    is_opaque = picture.mode == "RGBA" and picture.getchannel("A").getextrema()[0] == 255
    return picture.convert("RGB") if is_opaque else picture


def file_of(picture: Image.Image) -> bytes | None:
    """A tile's PNG, or None if it shows nothing."""
    return encode_png(plain(picture)) if picture.mode == "RGB" or picture.getbbox() else None


def halved(picture: Image.Image) -> Image.Image:
    """Each pixel is the mean of four, weighted by their opacity."""
    return picture.reduce(2)


def shrink(tile: Tile, children: Mapping[Tile, bytes]) -> bytes | None:
    """A tile's file, from the files of those of its children that have one."""
    picture = Image.new("RGBA", (2 * TILE_SIDE, 2 * TILE_SIDE))
    for child, data in children.items():
        place = (child.x - 2 * tile.x) * TILE_SIDE, (child.y - 2 * tile.y) * TILE_SIDE
        picture.paste(Image.open(io.BytesIO(data)), place)
    return file_of(halved(plain(picture)))
