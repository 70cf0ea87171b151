"""Time and memory at ten times the chunks and ten times the blocks, and the memory of a whole region.

Each picture is drawn by a process of its own, after one of a tiny source. The ratios count only the time and the
memory that the second picture adds: with the process's own in both figures, they could not fail.
"""

import struct
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbtlib
import numpy as np

from benchmarks.harness import SHARED, STRUCTURES, Result
from benchmarks.peers import measure

REGION = SHARED / "samples/worlds/1.21-villeolof/region/r.0.0.mca"
FINISHED_SIDE = 10
"""The sample's chunks up to this x and z are all finished."""
SECTOR = 4096
SAVED_AT = 1_700_000_000
"""Overviewer skips a chunk that has no timestamp."""
DRAW = """
import sys, time, game
from benchmarks.harness import peak_megabytes
with game.Renderer(no_fallback=True) as renderer:
    renderer.render(sys.argv[1], size=(1024, 1024))
    start, baseline = time.perf_counter(), peak_megabytes()
    renderer.render(sys.argv[2], size=(1024, 1024))
    print(time.perf_counter() - start, baseline)
"""


def write_region(path: Path, width: int, depth: int) -> Path:
    """A region of that many chunks, which repeats the real ones of the sample."""
    sample, header, body = REGION.read_bytes(), bytearray(2 * SECTOR), bytearray()
    for x, z in np.ndindex(width, depth):
        (location,) = struct.unpack_from(">I", sample, 4 * (x % FINISHED_SIDE + z % FINISHED_SIDE * 32))
        start, sectors = divmod(location, 256)
        struct.pack_into(">I", header, 4 * (x + z * 32), (2 + len(body) // SECTOR) << 8 | sectors)
        struct.pack_into(">I", header, SECTOR + 4 * (x + z * 32), SAVED_AT)
        body += sample[start * SECTOR : (start + sectors) * SECTOR]
    path.parent.mkdir()
    path.write_bytes(header + body)
    return path


def write_schematic(path: Path, width: int, length: int) -> Path:
    """That many blocks of the hills, repeated side by side. Their palette is small, so each index is one byte."""
    file = nbtlib.load(STRUCTURES / "hills-64.schem")
    root = file["Schematic"]
    blocks = np.asarray(root["Blocks"]["Data"]).reshape(root["Height"], root["Length"], root["Width"])
    blocks = blocks.take(range(length), 1, mode="wrap").take(range(width), 2, mode="wrap")
    root["Height"], root["Length"], root["Width"] = map(nbtlib.Short, blocks.shape)
    root["Blocks"]["Data"] = nbtlib.ByteArray(blocks.ravel())
    file.save(path)
    return path


def draw(path: Path, warm_up: Path) -> tuple[float, float, float]:
    """The seconds and the megabytes that the picture adds, and the whole process's peak."""
    run = measure(sys.executable, "-c", DRAW, warm_up, path)
    seconds, baseline = map(float, run.output.split())
    return seconds, run.megabytes - baseline, run.megabytes


def tenfold(what: str, small: Path, large: Path, warm_up: Path) -> Iterator[Result]:
    one, ten = np.median([(draw(small, warm_up), draw(large, warm_up)) for _ in range(3)], axis=0)
    yield Result(f"Time at ten times the {what}", ten[0], "a tenth", one[0], "s", at_most=12)
    yield Result(f"Memory at ten times the {what}", ten[1], "a tenth", one[1], "MB", at_most=5)


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tiny, small, large, whole = (
            write_region(folder / f"{width}x{depth}/r.0.0.mca", width, depth)
            for width, depth in ((2, 2), (9, 10), (30, 30), (32, 32))
        )
        yield from tenfold("chunks (900)", small, large, warm_up=tiny)
        sides = (16, 16), (128, 128), (512, 320)
        corner, *hills = (write_schematic(folder / f"{each[0]}.schem", *each) for each in sides)
        yield from tenfold("blocks (6.2 million)", *hills, warm_up=corner)
        *_, peak = draw(whole, tiny)
        yield Result("Memory for a whole region", peak, "the limit", 2000, "MB", at_most=1)
