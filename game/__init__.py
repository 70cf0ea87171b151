"""Minecraft scenes, drawn through `pearl`."""

from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.assets.shapes.cube import Cube
    from game.assets.shapes.shape import ModelPart, Shape
    from game.builds.export.model import Exporter, export
    from game.builds.guide import GuideLayer, layers
    from game.builds.materials import Materials, materials
    from game.entities.mobs.layer import MobLayer
    from game.entities.mobs.renderer import MobRenderer
    from game.entities.registry import EntityRenderers
    from game.errors import InputError
    from game.maps.update import MapStats
    from game.maps.update import map as map
    from game.pictures.batch import Outcome, render_many
    from game.pictures.renderer import Renderer, render
    from game.pictures.stats import Stats
    from game.world.block_state import BlockState
    from game.world.entity import BlockEntity, Entity, Route
    from game.world.formats.source import open_source
    from game.world.world import Viewpoint, World

__all__ = [
    "BlockEntity",
    "BlockState",
    "Cube",
    "Entity",
    "EntityRenderers",
    "Exporter",
    "GuideLayer",
    "InputError",
    "MapStats",
    "Materials",
    "MobLayer",
    "MobRenderer",
    "ModelPart",
    "Outcome",
    "Renderer",
    "Route",
    "Shape",
    "Stats",
    "Viewpoint",
    "World",
    "export",
    "layers",
    "materials",
    "open_source",
    "render",
    "render_many",
]

_HOMES = MappingProxyType(
    {
        "assets.shapes.cube": ("Cube",),
        "assets.shapes.shape": ("ModelPart", "Shape"),
        "builds.export.model": ("Exporter", "export"),
        "builds.guide": ("GuideLayer", "layers"),
        "builds.materials": ("Materials", "materials"),
        "maps.update": ("MapStats", "map"),
        "pictures.batch": ("Outcome", "render_many"),
        "entities.mobs.layer": ("MobLayer",),
        "entities.mobs.renderer": ("MobRenderer",),
        "entities.registry": ("EntityRenderers",),
        "errors": ("InputError",),
        "pictures.stats": ("Stats",),
        "pictures.renderer": ("Renderer", "render"),
        "world.block_state": ("BlockState",),
        "world.entity": ("BlockEntity", "Entity", "Route"),
        "world.formats.source": ("open_source",),
        "world.world": ("Viewpoint", "World"),
    }
)


def __getattr__(name: str) -> object:
    # Each name is imported when it is first used, so that reading a world does not load the renderer.
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"game.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "map"]  # Not in `__all__`, where it would hide the built-in from `from game import *`.
