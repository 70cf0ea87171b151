"""From a schematic to a 1024² PNG, beside nucleation, with the same files and the same zipped pack."""

import compileall
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import STRUCTURES, TURNS, Result, vanilla_pack
from benchmarks.peers import Process, in_turns, measure, nucleation, nucleation_seconds, zipped
from benchmarks.peers.likeness import check_alike

CHECKOUT = Path(__file__).resolve().parents[1]
PEARL = Path(sys.executable).with_name("pearl")
HILLS, LARGE = STRUCTURES / "hills-64.schem", STRUCTURES / "large_schematic.schem"
PITCH = 35.26
"""nucleation's, so that the two pictures can be compared."""
FURTHER = f"""
import statistics, sys, time, game
from game.pictures.encoding import encode
from pathlib import Path
pack, folder, *copies = sys.argv[1:]
in_a_batch, one_by_one, view = [], [], dict(size=(1024, 1024), pitch={PITCH})
note_end = lambda *_: in_a_batch.append(time.perf_counter())
game.render_many(copies, folder, pack=pack, progress=note_end, **view)
with game.Renderer(pack=pack) as renderer:
    for copy in copies:
        Path(folder, "one.png").write_bytes(encode([renderer.render(copy, **view)], "PNG"))
        one_by_one.append(time.perf_counter())
for ends in one_by_one, in_a_batch:
    print(statistics.median(later - earlier for earlier, later in zip(ends, ends[1:])))
"""


def run() -> Iterator[Result]:
    for package in "game", "pearl":  # As installing does.
        compileall.compile_dir(CHECKOUT / package, quiet=1)
    pack = zipped(vanilla_pack())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        out, peer_out = folder / "pearl.png", folder / "nucleation.png"
        caches = {"PEARL_CACHE_DIR": str(folder / "cache")}

        def pearl(structure: Path, backend: str = "auto") -> Process:
            options = (
                "--pack",
                pack,
                "--size=1024x1024",
                f"--pitch={PITCH}",
                "--backend",
                backend,
                "--no-fallback",
            )
            return measure(PEARL, "render", structure, *options, "-o", out, env=caches)

        def both(structure: Path, backend: str = "auto") -> tuple[Process, Process]:
            runs = pearl(structure, backend), nucleation("render", structure, pack, peer_out)
            check_alike(out, peer_out)
            out.unlink()
            peer_out.unlink()
            return runs

        first, _ = both(HILLS)
        both(HILLS, "vulkan")
        for backend in "opengl", "vulkan":
            ours, theirs = in_turns(partial(both, HILLS, backend), 9)
            work = f"Cold process, hills-64, {backend}"
            yield Result(f"{work}: time", ours.seconds, "nucleation", theirs.seconds, "s", 0.8)
            yield Result(f"{work}: memory", ours.megabytes, "nucleation", theirs.megabytes, "MB", 1.3)
        yield Result(
            "The very first run, kernels compiling", first.seconds, "nucleation", theirs.seconds, "s", 7
        )

        # Copies, so that Pearl reads, lights and meshes each one afresh.
        copies = [shutil.copy(HILLS, folder / f"{number}.schem") for number in range(10)]
        command = sys.executable, "-c", FURTHER, pack, folder / "out", *copies
        turns = [
            [
                *map(float, measure(*command, env=caches).output.split()),
                nucleation_seconds("render-again", HILLS, pack, peer_out),
            ]
            for _ in range(TURNS)
        ]
        for picture in (folder / "out").iterdir():
            check_alike(picture, peer_out)
        *further, again = map(statistics.median, zip(*turns, strict=True))
        for way, seconds in zip(("one by one", "in a batch"), further, strict=True):
            yield Result(
                f"A further structure in a running process, {way}", seconds, "nucleation", again, "s", 0.12
            )

        pearl(LARGE)
        ours, theirs = in_turns(partial(both, LARGE), TURNS)
        yield Result(
            "Cold process, large_schematic: time", ours.seconds, "nucleation", theirs.seconds, "s", 0.1
        )
        yield Result(
            "Cold process, large_schematic: memory",
            ours.megabytes,
            "nucleation",
            theirs.megabytes,
            "MB",
            0.08,
        )
