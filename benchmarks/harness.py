"""What every benchmark shares. A benchmark is a module here whose `run()` yields `Result`s."""

import resource
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
STRUCTURES = SHARED / "samples/structures"
TURNS = 5
"""How often Pearl and a peer in another process take turns, so that a slow spell of the machine hits both."""


@dataclass(frozen=True)
class Result:
    """Pearl's figure beside a peer's, from the same run. Lower is better for both."""

    work: str
    ours: float
    peer: str
    theirs: float
    unit: str
    at_most: float | None = None
    """The target for ours / theirs; None where the figure is only reported."""

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs

    @property
    def missed(self) -> bool:
        return self.at_most is not None and self.ratio > self.at_most


def medians(
    *works: Callable[[], object], rounds: int = 9, clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """The median seconds of each work. They take turns, so that drift hits all alike; one round warms up."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds + 1):
        for work, taken in zip(works, times, strict=True):
            start = clock()
            work()
            taken.append(clock() - start)
    return [statistics.median(taken[1:]) for taken in times]


def peak_megabytes() -> float:
    """The most memory that this process has held so far."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def vanilla_pack(version: str = "1.21.4") -> Path:
    """The folder of the game's own models and textures."""
    return Path(subprocess.check_output([SHARED / "tools/vanilla-pack", version], text=True).strip())
