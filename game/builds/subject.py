"""The part of a source that a job works on."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, cast

from game.builtin.scenes.scene import Scene
from game.errors import InputError
from game.pictures.options import Options, RendererOptions, RenderOptions, parse_options, split_options
from game.pictures.parts import Cut, Part
from game.pictures.sources import Source, open_scene


class Subject(NamedTuple):
    """What a job works on."""

    scene: Scene
    part: Part
    options: Options
    settings: RendererOptions


def open_subject(source: Source, given: Mapping[str, object], allowed: Collection[str]) -> Subject:
    """The part that a framed picture would show. The options are checked before the source is read."""
    for name in given:
        if name in RenderOptions.__annotations__ and name not in allowed:
            raise InputError(f"The option {name} is for pictures, and does not apply here.")
    settings, rest = split_options(given)
    options = parse_options(rest)
    scene = open_scene(source, options["dimension"])
    cut = Cut.of(scene, options | {"isometric": True})
    return Subject(scene, Part(scene.world, cut), options, cast(RendererOptions, settings))
