"""One block's files while they are being designed, and the usual ways to turn a model."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Callable, Iterable
from typing import TypeAlias

from game.assets.resources import Json
from game.world.blocks import all_blocks

Shown: TypeAlias = str | Json | list[Json]
"""What a state shows: a model's name, a turned model, or several to pick from at random."""

YAW = {"north": 0, "east": 90, "south": 180, "west": 270}


def model_of(elements: Iterable[Json], particle: str | None = None) -> Json:
    """A model file. Each texture that a face names becomes a variable, and by default the first its particle."""
    elements = [
        element | {"faces": {k: dict(v) for k, v in element["faces"].items()}} for element in elements
    ]
    textures = {}
    for face in (face for element in elements for face in element["faces"].values()):
        texture = face["texture"]
        particle = particle or texture
        if not texture.startswith("#"):
            textures[texture], face["texture"] = f"block/{texture}", f"#{texture}"
    if particle:
        textures["particle"] = particle if particle.startswith("#") else f"block/{particle}"
    occluded = all(element.get("shade", True) for element in elements)
    return {"parent": "block/block", "ambientocclusion": occluded, "textures": textures, "elements": elements}


class BlockDesign:
    """Collects a block's models, which are named after it, and its block-state file."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.material = name.removeprefix("waxed_").removeprefix("infested_")
        """The block that this one looks like."""
        self.properties = all_blocks()[f"minecraft:{name}"].properties
        self.models: dict[str, Json] = {}
        self.blockstate: Json = {}

    def shape(self, suffix: str, *elements: Json, particle: str | None = None) -> str:
        """Adds a model with elements of its own, and gives its name."""
        return self._add(suffix, model_of(elements, particle))

    def like(self, suffix: str, template: str, **textures: str) -> str:
        """Adds a model that fills in a template's textures, and gives its name."""
        named = {variable: f"block/{texture}" for variable, texture in textures.items()}
        return self._add(suffix, {"parent": f"block/{template}", "textures": named})

    def always(self, shown: Shown) -> None:
        """Every state shows the same."""
        self.variants(lambda: shown)

    def variants(self, pick: Callable[..., Shown]) -> None:
        """Asks `pick` about each combination of the properties that its parameters are named after.

        It gets numbers as ints and flags as bools.
        """
        names = list(inspect.signature(pick).parameters)
        self.variants_over(names, lambda state: pick(**{name: _typed(state[name]) for name in names}))

    def variants_over(self, names: list[str], pick: Callable[[dict[str, str]], Shown]) -> None:
        """Asks `pick` about each combination of the named properties."""
        variants = self.blockstate["variants"] = {}
        for values in itertools.product(*(self.properties[name] for name in names)):
            state = dict(zip(names, values, strict=True))
            variants[",".join(f"{name}={state[name]}" for name in sorted(names))] = _applied(pick(state))

    def part(self, shown: Shown, **when: str | list[Json]) -> None:
        """Adds a part that is shown while the conditions hold."""
        part = {"apply": _applied(shown)} | ({"when": when} if when else {})
        self.blockstate.setdefault("multipart", []).append(part)

    def _add(self, suffix: str, model: Json) -> str:
        self.models[self.name + suffix] = model
        return f"block/{self.name}{suffix}"


def _typed(value: str) -> str | int | bool:
    return int(value) if value.isdigit() else {"true": True, "false": False}.get(value, value)


def _applied(shown: Shown) -> Json | list[Json]:
    return {"model": shown} if isinstance(shown, str) else shown


def show(model: str, x: int = 0, y: int = 0, *, uvlock: bool = False) -> Json:
    """A model turned clockwise about x and then y."""
    return {"model": model, "x": x % 360, "y": y % 360, "uvlock": uvlock}


def spun(model: str) -> list[Json]:
    """A model turned at random about y, which hides the repeats in a large area."""
    return [show(model, y=yaw) for yaw in YAW.values()]


def turned(model: str, facing: str, drawn: str = "north", *, uvlock: bool = False) -> Json:
    """A model that was drawn facing one way, turned to face another. Only from north can it face up or down."""
    pitch = {"up": 270, "down": 90}.get(facing, 0)
    return show(model, pitch, YAW.get(facing, 0) - YAW[drawn], uvlock=uvlock)


def pointed(model: str, facing: str) -> Json:
    """A model that was drawn pointing up, turned to point any way."""
    return show(model, {"up": 0, "down": 180}.get(facing, 90), YAW.get(facing, 0))


def along(model: str, axis: str) -> Json:
    """An upright model laid along an axis."""
    return pointed(model, {"x": "east", "y": "up", "z": "north"}[axis])


def mounted(model: str, face: str, facing: str) -> Json:
    """A model that was drawn on the floor facing north, put on the floor, a wall or the ceiling."""
    return show(
        model, {"floor": 0, "wall": 90, "ceiling": 180}[face], YAW[facing] + 180 * (face == "ceiling")
    )
