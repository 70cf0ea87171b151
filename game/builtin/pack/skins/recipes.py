"""Mobs' skins, painted from the recipes in `data/skins/`. docs/extending.md describes those."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from game.assets.formulas import MATHS, Formula
from game.assets.resources import Json, Pixels
from game.builtin.pack.art.paint import darker, lighter
from game.builtin.pack.art.palette import DYE_COLORS, SOOT
from game.builtin.pack.skins.canvas import AROUND, BACK, BOTTOM, FRONT, LEFT, RIGHT, TOP, Skin
from game.builtin.pack.stored import DATA

_SIDES = {"top": TOP, "bottom": BOTTOM, "right": RIGHT, "front": FRONT, "left": LEFT, "back": BACK}
_COMMON = {
    "around": "around",
    "k": SOOT,
    "w": 0xF2EEE4,
    "darker": lambda color, amount: darker(int(color), amount),
    "lighter": lambda color, amount: lighter(int(color), amount),
}


def _painted(name: str, recipe: Json, colors: Json) -> Pixels:
    skin = Skin(recipe["shape"])
    scope = {**MATHS, **_SIDES, **_COMMON}
    scope |= {each: getattr(skin, each) for each in ("x", "y", "z", "row", "rows_below", "column", "edge")}
    scope["v"], scope["u"] = np.indices(skin.row.shape)
    for each, color in (recipe.get("colors", {}) | colors).items():
        scope[each] = Formula.read(color, name)(scope)
    scope |= _brushes(skin, scope)
    for stroke in recipe["strokes"]:
        Formula.read(stroke, name)(scope)
    return skin.pixels


def _brushes(skin: Skin, colors: Mapping[str, Any]) -> dict[str, Callable[..., Any]]:
    def mask(where: Any) -> Any:
        return np.broadcast_to(where, skin.row.shape) != 0

    def on(part: str = "", *which: str | float) -> Any:
        sides = [
            side
            for each in which
            if isinstance(each, str)
            for side in (AROUND if each == "around" else [each])
        ]
        cube = next((int(each) for each in which if isinstance(each, float)), None)
        return skin.on(part, *sides, cube=cube).astype(float)

    def paint(color: float, where: Any, tone: Any = 0, grain: float = 0.7, alpha: float = 255) -> None:
        skin.paint(int(color), mask(where), tone, grain)
        skin.pixels[mask(where), 3] = alpha

    def sketch(part: str, side: str, rows: str, top: float = 0, cube: float = 0) -> None:
        marks = {mark: int(colors[mark]) for mark in rows if mark.isalpha()}
        skin.sketch(part, side, rows, int(top), int(cube), **marks)

    return {
        "on": on,
        "paint": paint,
        "sketch": sketch,
        "erase": lambda where: skin.erase(mask(where)),
        "noise": lambda seed, size=1: skin.noise(int(seed), size),
    }


def _painters() -> Iterator[tuple[str, Callable[[], Pixels]]]:
    for path in sorted((DATA / "skins").glob("*.json")):
        for recipe in json.loads(path.read_bytes()):
            for name, colors in recipe["skins"].items():
                dyed = (
                    {dye: {"dye": color} for dye, color in DYE_COLORS.items()}
                    if "{dye}" in name
                    else {"": {}}
                )
                for dye, more in dyed.items():
                    yield (
                        name.format(dye=dye).removeprefix("entity/"),
                        partial(_painted, name, recipe, colors | more),
                    )


TEXTURES: Mapping[str, Callable[[], Pixels]] = dict(_painters())
"""By path under `textures/entity/`."""
