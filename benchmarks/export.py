"""A .glb of a schematic with the game's pack, from the file on disk to the file on disk, beside nucleation's."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import game
from benchmarks.harness import STRUCTURES, TURNS, Result, medians, vanilla_pack
from benchmarks.peers import measure, nucleation, nucleation_seconds, zipped

AT_MOST = 1 / 3


def run() -> Iterator[Result]:
    pack = zipped(vanilla_pack())
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "model.glb")
        hills = STRUCTURES / "hills-64.schem"
        # nucleation's has ambient occlusion, so Pearl's has baked light.
        command = sys.executable, "-m", "game", "export", "--baked-light", "--pack", pack, "-o", out
        for source, turns in (hills, TURNS), (STRUCTURES / "large_schematic.schem", 1):
            measure(*command, hills)  # Fills the cache of kernels.
            runs = [
                (measure(*command, source), nucleation("export", source, pack, out)) for _ in range(turns)
            ]
            ours, theirs = np.median([[run.seconds for run in pair] for pair in runs], axis=0)
            yield Result(f"export {source.stem}, whole process", ours, "nucleation", theirs, "s", AT_MOST)

        exporter = game.Exporter(pack=pack)

        def again() -> None:
            exporter.export(hills, out, baked_light=True)

        # Both keep the pack loaded between these.
        pairs = [
            (*medians(again), nucleation_seconds("export-again", hills, pack, out)) for _ in range(TURNS)
        ]
        exporter.close()
        ours, theirs = np.median(pairs, axis=0) * 1000
        yield Result("export hills-64 again, in one process", ours, "nucleation", theirs, "ms", AT_MOST)
