"""Small saved worlds to make maps of, and a map's tiles joined into one picture."""

import json

import numpy as np
from PIL import Image

from tests.support.saves import chunk, section, write_region


def land(x, z, fill="stone", blocks=(), **more):
    """A chunk that is solid from y 0 to 15, with `blocks` on it."""
    return chunk(x, z, [section(0, fill=fill), section(1, blocks)], **more)


def write_world(folder, chunks, dimension=""):
    """`chunks` are root compounds."""
    regions = {}
    for root in chunks:
        x, z = root["xPos"], root["zPos"]
        regions.setdefault((x >> 5, z >> 5), {})[x, z] = root
    for (x, z), roots in regions.items():
        write_region(folder / dimension / f"region/r.{x}.{z}.mca", roots)
    return folder


def facts(folder):
    return json.loads((folder / "map.json").read_text())


def tiles(folder):
    """Each tile's bytes, by its z, x and y."""
    files = folder.glob("tiles/*/*/*.png")
    return {tuple(map(int, (*file.parts[-3:-1], file.stem))): file.read_bytes() for file in files}


def pixels(folder, left, top, width, height, level=0):
    """[row, column, RGBA] of a part of the map, so many levels from full zoom."""
    picture, z = Image.new("RGBA", (width, height)), facts(folder)["max_zoom"] - level
    for file in folder.glob(f"tiles/{z}/*/*.png"):
        with Image.open(file) as tile:
            picture.paste(tile, (256 * int(file.parent.name) - left, 256 * int(file.stem) - top))
    return np.asarray(picture).astype(int)
