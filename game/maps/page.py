"""The page that shows a map, and the facts about the map that it goes by."""

import html
import itertools
import json
from collections.abc import Iterable
from importlib import resources
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from game.files import write_file
from game.maps.heights import NOTHING, STEPS_A_BLOCK, cell_side
from game.maps.painter import MapDesign
from game.maps.projection import FULL_ZOOM, TILE_SIDE, Tile

PAGE = "index.html"
_LEAFLET = "leaflet.js", "leaflet.css"
PAGE_FILES = PAGE, *_LEAFLET
_PLAIN_BACKGROUND = 0.08, 0.09, 0.11

Runs = dict[int, dict[int, list[list[int]]]]
"""[z][x] -> the first and last y of each run of tiles."""


def runs_of(tiles: Iterable[Tile]) -> Runs:
    """Tiles, which come in order, in little room."""
    runs: Runs = {}
    for (z, x), column in itertools.groupby(tiles, lambda tile: tile[:2]):
        found = runs.setdefault(z, {})[x] = []
        for tile in column:
            if found and found[-1][1] == tile.y - 1:
                found[-1][1] = tile.y
            else:
                found.append([tile.y, tile.y])
    return runs


def bounds_of(runs: Runs) -> list[int] | None:
    """The left, top, right and bottom of all tiles, in pixels at full zoom."""
    if not (columns := runs.get(FULL_ZOOM)):
        return None
    top, bottom = min(each[0][0] for each in columns.values()), max(each[-1][1] for each in columns.values())
    return [TILE_SIDE * each for each in (min(columns), top, max(columns) + 1, bottom + 1)]


def least_zoom(bounds: list[int] | None) -> int:
    """The level at which the whole map is no larger than a tile."""
    side = int(np.ptp(np.reshape(bounds, (2, 2)), axis=0).max()) if bounds else TILE_SIDE
    return max(FULL_ZOOM - (side // TILE_SIDE - 1).bit_length(), 0)


def describe(name: str, dimension: str, design: MapDesign, runs: Runs) -> dict[str, Any]:
    """What `map.json` says of a map."""
    projection, bounds = design.projection, bounds_of(runs)
    return {
        "name": name,
        "dimension": dimension,
        "view": design.own["view"],
        "scale": projection.scale,
        "tile_size": TILE_SIDE,
        "min_zoom": least_zoom(bounds),
        "max_zoom": FULL_ZOOM,
        "bounds": bounds,
        "projection": (projection.matrix + 0).tolist(),
    }


def write_page(folder: Path, facts: dict[str, Any], design: MapDesign, runs: Runs) -> None:
    """The page, with its own copy of Leaflet. It holds the facts itself, since from a file it could fetch none."""
    for name in _LEAFLET:
        write_file(folder / name, resources.files("xstatic.pkg.leaflet").joinpath("data", name).read_bytes())
    heights = {"cell": cell_side(facts["scale"]), "steps": STEPS_A_BLOCK, "nothing": NOTHING}
    data = facts | {"runs": runs, "heights": heights if facts["view"] == "isometric" else None}
    color = design.options["background"] or _PLAIN_BACKGROUND
    page = Template(
        resources.files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    ).substitute(
        title=html.escape(facts["name"]),
        background=f"#{bytes(round(255 * each) for each in color).hex()}",
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
    write_file(folder / PAGE, page.encode(errors="replace"))
