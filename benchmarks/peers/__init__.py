"""Runs other tools in environments of their own, which are made on first use under `build/peers`."""

import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
BUILD = HERE.parents[1] / "build/peers"
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - start, usage.ru_maxrss, usage.ru_utime + usage.ru_stime)
sys.exit(status != 0)
"""
"""On Linux a process starts with its parent's peak memory as its own, so a small one must stand between."""


@dataclass(frozen=True)
class Process:
    """What a whole process cost, and what it printed."""

    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float


def measure(*command: object, env: dict[str, str] | None = None) -> Process:
    """Run a command to its end, for its wall time and peak resident memory."""
    arguments = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    printed = subprocess.check_output(arguments, text=True, env=os.environ | (env or {}))
    output, seconds, kilobytes, cpu_seconds = printed.rsplit(" ", 3)
    return Process(float(seconds), int(kilobytes) / 1024, output, float(cpu_seconds))


def in_turns(turn: Callable[[], Sequence[Process]], rounds: int) -> list[Process]:
    """The median time and memory of each."""
    runs = zip(*(turn() for _ in range(rounds)), strict=True)
    return [
        Process(
            statistics.median(run.seconds for run in each),
            statistics.median(run.megabytes for run in each),
            "",
            statistics.median(run.cpu_seconds for run in each),
        )
        for each in runs
    ]


def environment(name: str, *requirements: str, python: str = sys.executable) -> Path:
    """The interpreter of an environment that holds the requirements."""
    folder = BUILD / name
    if not (folder / "installed").exists():
        subprocess.run([python, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/python", "-m", "pip", "install", "-q", *requirements], check=True)
        (folder / "installed").touch()
    return folder / "bin/python"


def zipped(pack: Path) -> Path:
    """A pack folder as a zip, the only form that nucleation reads."""
    archive = BUILD / f"{pack.name}.zip"
    if not archive.exists():
        shutil.make_archive(str(BUILD / pack.name), "zip", pack)
    return archive


def nucleation(job: str, structure: Path, pack_zip: Path, *arguments: object) -> Process:
    """Run one job of `nucleation_jobs.py`. Its wheel needs Python 3.12: PEER_PYTHON names one."""
    default = sys.executable if sys.version_info >= (3, 12) else "python3.12"
    python = environment("nucleation", "nucleation==0.12.*", python=os.environ.get("PEER_PYTHON", default))
    return measure(python, HERE / "nucleation_jobs.py", job, structure, pack_zip, *arguments)


def nucleation_seconds(job: str, structure: Path, pack_zip: Path, *arguments: object) -> float:
    """The median seconds that a repeated job reports for itself."""
    return json.loads(nucleation(job, structure, pack_zip, *arguments).output)
