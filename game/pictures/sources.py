"""What a picture can be taken of, and how each kind is opened."""

import logging
import os
from collections.abc import Hashable
from os import PathLike
from pathlib import Path

from game.builtin.scenes.catalogue import SCENES, build_scene
from game.builtin.scenes.scene import Scene
from game.errors import InputError
from game.files import expanded
from game.pictures.framing import DEFAULT_DISTANCE
from game.world.dimensions import END, NETHER, OVERWORLD
from game.world.world import World, dimension_id

Source = str | PathLike[str] | World
"""A sample scene's name, the path of a structure, a region or a world, or a `World`."""

log = logging.getLogger(__name__)


def open_scene(source: Source, dimension: str | None = None) -> Scene:
    """The source's world, with the render distance that suits it."""
    if isinstance(source, World):
        if dimension and dimension_id(dimension) != source.dimension:
            raise InputError(
                f"This World is in {source.dimension}. Choose its dimension when it is made or opened."
            )
        return Scene(
            source, DEFAULT_DISTANCE if source.is_saved or source.chunk_positions() is None else None
        )
    if not isinstance(source, str | PathLike):
        raise InputError(f"A source is a scene's name, a path or a World, not {type(source).__name__}.")
    scene = (
        _sample(source, dimension)
        if isinstance(source, str) and source in SCENES
        else _read(source, dimension)
    )
    if not scene.world.is_saved and scene.world.dimension not in (OVERWORLD, NETHER, END):
        raise InputError(
            f"{source}: it can be drawn in the overworld, the_nether or the_end, not in {dimension}"
        )
    return scene


def _sample(name: str, dimension: str | None) -> Scene:
    if Path(name).is_file() or Path(name, "level.dat").exists():
        log.warning("%s is the sample scene. For the file or folder of that name, say ./%s", name, name)
    scene = build_scene(name)
    if dimension:
        scene.world.dimension = dimension_id(dimension)
    return scene


def _read(source: str | PathLike[str], dimension: str | None) -> Scene:
    from game.world.formats.source import open_source

    path = expanded(source)
    if not os.path.lexists(path):
        is_a_name = isinstance(source, str) and source == path.stem
        scenes = f", nor a sample scene ({', '.join(SCENES)})" if is_a_name else ""
        raise InputError(f"{path}: there is no such file or folder{scenes}")
    return open_scene(open_source(path, dimension))


def located_source(source: str | PathLike[str]) -> str:
    """A source for a worker, which may stand in another folder."""
    return source if isinstance(source, str) and source in SCENES else str(expanded(source).absolute())


def identity(source: Source) -> Hashable:
    """What tells one source from another, or from an earlier file of its name. A saved world watches its own."""
    if not isinstance(source, str | PathLike) or source in SCENES:
        return id(source) if isinstance(source, World) else repr(source)
    path = Path(os.path.realpath(expanded(source)))
    try:
        return path if path.is_dir() else (path, (status := path.stat()).st_mtime_ns, status.st_size)
    except OSError:
        return object()  # Equal to nothing, so that the reader is the one to report it.
