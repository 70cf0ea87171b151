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


def shown(picture: Image.Image) -> Image.Image | None:
    """A tile's picture, `plain`, or None if it shows nothing."""
    return plain(picture) if picture.mode == "RGB" or picture.getbbox() else None


def joined(tile: Tile, children: Mapping[Tile, Image.Image]) -> Image.Image | None:
    """From the children that are `shown`. Each pixel is the mean of four, weighted by their opacity."""
    half, is_opaque = TILE_SIDE // 2, [each.mode for each in children.values()] == ["RGB"] * 4
    picture = Image.new("RGB" if is_opaque else "RGBA", (TILE_SIDE, TILE_SIDE))
    for child, each in children.items():
        picture.paste(each.reduce(2), ((child.x - 2 * tile.x) * half, (child.y - 2 * tile.y) * half))
    return shown(picture)


def shrink(tile: Tile, children: Mapping[Tile, bytes]) -> bytes | None:
    """A tile's file, from the files of those of its children that have one."""
    picture = joined(tile, {child: Image.open(io.BytesIO(data)) for child, data in children.items()})
    return encode_png(picture) if picture else None
