"""`pearl map` of whole regions, beside Overviewer and beside itself. Each map is drawn by a cold process."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbtlib

from benchmarks.harness import Result, vanilla_pack
from benchmarks.peers import Process, in_turns, measure, zipped
from benchmarks.scaling import write_region

ISOMETRIC = "--view", "isometric", "--scale", "17"
"""Overviewer's blocks are 24 pixels wide."""
MOST_MEGABYTES = 700
ROUNDS = 3


def write_world(folder: Path, regions: int, chunks: int = 32) -> Path:
    """A square of so many regions a side, each of which repeats the sample's chunks."""
    folder.mkdir()
    first = write_region(folder / "region/r.0.0.mca", chunks, chunks)
    for index in range(1, regions**2):
        shutil.copy(first, first.with_name("r.{}.{}.mca".format(*divmod(index, regions))))
    numbers = {"version": 19133, "DataVersion": 3955, "SpawnX": 0, "SpawnY": 64, "SpawnZ": 0}
    data = {name: nbtlib.Int(number) for name, number in numbers.items()}
    data |= {"LevelName": nbtlib.String(folder.name), "LastPlayed": nbtlib.Long(0)}
    nbtlib.File({"Data": nbtlib.Compound(data)}, gzipped=True).save(folder / "level.dat")
    return folder


def pearl_map(world: Path, pack: Path, *options: str, cores: int = 2) -> Process:
    """A new map, on this many cores. Of several processes, the memory is the largest one's."""
    chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    with tempfile.TemporaryDirectory() as out:
        command = sys.executable, "-m", "game", "map", world, "-o", out, "--pack", pack, "--no-fallback"
        return measure("taskset", "-c", chosen, *command, *options)


def overviewer(copy: Path, world: Path, pack: Path) -> Process:
    """Its map with smooth lighting, in one process."""
    python = next((each for each in [copy / ".venv/bin/python"] if each.exists()), "python3")
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "config.py")
        config.write_text(
            f"worlds = {{'world': {str(world)!r}}}\ntexturepath = {str(pack)!r}\noutputdir = {scratch + '/map'!r}\n"
            "renders = {'day': {'world': 'world', 'dimension': 'overworld', 'title': 'Day', "
            "'rendermode': 'smooth_lighting'}}\n"
        )
        done = measure(python, copy / "overviewer.py", "--config", config, "--processes", 1, "--quiet")
        assert any(Path(scratch, "map/day").rglob("*/*.png")), "Overviewer drew no tiles"
        return done


def run() -> Iterator[Result]:
    pack = zipped(vanilla_pack("1.21.11"))  # Overviewer needs its textures.
    with tempfile.TemporaryDirectory() as scratch:
        pearl_map(write_world(Path(scratch, "small"), 1, 4), pack, *ISOMETRIC)  # Fills the cache of kernels.
        region, regions = write_world(Path(scratch, "one"), 1), write_world(Path(scratch, "four"), 2)
        peaks: list[float] = []

        def turn() -> list[Process]:
            runs = [
                pearl_map(region, pack, *ISOMETRIC),
                pearl_map(region, pack, "--scale", "1"),
                pearl_map(regions, pack, *ISOMETRIC),
                pearl_map(regions, pack, *ISOMETRIC, cores=1),
                pearl_map(regions, pack, *ISOMETRIC, "--jobs", "2"),
            ]
            peaks.extend(each.megabytes for each in runs)
            return runs

        one, top, four, alone, shared = in_turns(turn, ROUNDS)
        if copy := os.environ.get("PEER_OVERVIEWER"):
            theirs = overviewer(Path(copy), region, pack).cpu_seconds
            yield Result("An isometric map of a region, CPU", one.cpu_seconds, "Overviewer", theirs, "s", 0.1)
        else:
            print("Overviewer is left out: PEER_OVERVIEWER does not name a built copy.", file=sys.stderr)
        yield Result(
            "Its top view at scale 1, CPU", top.cpu_seconds, "isometric", one.cpu_seconds, "s", 1 / 3
        )
        yield Result("Four regions, CPU", four.cpu_seconds, "one", one.cpu_seconds, "s", 4.4)
        yield Result(
            "Four regions, two jobs on two cores", shared.seconds, "one on one", alone.seconds, "s", 1 / 1.7
        )
        yield Result("The most memory of any process", max(peaks), "the limit", MOST_MEGABYTES, "MB", 1)
