"""How much of a picture's terrain is drawn, and what the space between a world's chunks costs."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import game
from benchmarks.harness import SHARED, STRUCTURES, Result, vanilla_pack
from benchmarks.peers import measure
from benchmarks.scaling import write_region
from tests.support import saves

RELEASED_TRIANGLES = (
    (STRUCTURES / "large_schematic.schem", 7_888_214, 1 / 4),
    (SHARED / "samples/worlds/1.17.1-natural", 2_238_716, 1 / 2),
)
"""What the first release drew for each, and the share of that to stay under."""
PICTURE = "import sys, game; game.render(sys.argv[1], size=(1024, 1024), distance={})"


def _triangles() -> Iterator[Result]:
    with game.Renderer(pack=vanilla_pack()) as renderer:
        for source, released, share in RELEASED_TRIANGLES:
            renderer.render(source, size=(1024, 1024), isometric=True)
            drawn = renderer.stats.triangles
            yield Result(f"Triangles for {source.name}", drawn / 1e6, "5bb979d", released / 1e6, "M", share)


def _worlds(folder: Path) -> Iterator[tuple[str, Path, int | None]]:
    """A small world, and then three that show about as much of theirs, each with the distance to draw."""
    five = write_region(folder / "five/r.0.0.mca", 5, 1)
    yield "small", write_region(folder / "small/r.0.0.mca", 5, 2).parent, None
    layouts = {
        "ten chunks, 7,000 blocks apart": ([(0, 0), (14, 14)], None),
        "10,000 regions": (np.ndindex(100, 100), 2),
    }
    for name, (regions, distance) in layouts.items():
        (folder / name).mkdir()
        for x, z in regions:
            (folder / name / f"r.{x}.{z}.mca").hardlink_to(five)
        yield name, folder / name, distance
    air = [saves.section(y) for y in range(-4, 20)]
    void = saves.write_region(
        folder / "air/r.0.0.mca", {at: saves.chunk(*at, air) for at in np.ndindex(32, 32)}
    )
    (folder / "void").mkdir()
    for x, z in np.ndindex(3, 3):
        (folder / f"void/r.{x}.{z}.mca").hardlink_to(five if x == z == 2 else void)
    yield "a void of nine regions", folder / "void", 2


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        names, paths, distances = zip(*_worlds(Path(scratch)), strict=True)
        commands = [
            (sys.executable, "-c", PICTURE.format(distance), path)
            for path, distance in zip(paths, distances, strict=True)
        ]
        rounds = [[measure(*command) for command in commands] for _ in range(3)]
    small, *others = np.median([[(each.seconds, each.megabytes) for each in turn] for turn in rounds], axis=0)
    for name, (seconds, megabytes) in zip(names[1:], others, strict=True):
        yield Result(f"A world of {name}: time", seconds, "ten chunks", small[0], "s", at_most=1.5)
        yield Result(f"A world of {name}: memory", megabytes, "ten chunks", small[1], "MB", at_most=1.25)
    yield from _triangles()
