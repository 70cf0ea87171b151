"""Checks that Pearl's dependencies resolve for each system, and that an install on Linux stays small.

uv does the resolving, since pip reads the dependencies' markers only as the machine that it runs on would.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
MOST_MEGABYTES = 375


class System(NamedTuple):
    """`built` has the packages that are known to have no wheel there. All others must have one."""

    name: str
    platform: str
    built: tuple[str, ...] = ()
    newest_python: str = "3.15"


SYSTEMS = (
    System("Linux x86-64, glibc 2.28", "x86_64-manylinux_2_28"),
    System("Linux ARM, glibc 2.28", "aarch64-manylinux_2_28", built=("moderngl",)),
    System("macOS 13, Intel", "x86_64-apple-darwin", newest_python="3.13"),  # numba 0.62 was its last.
    System("macOS 13, Apple silicon", "aarch64-apple-darwin"),
    System("Windows x86-64", "x86_64-pc-windows-msvc", newest_python="3.14"),  # slangpy has no later wheel.
)
BUILT_BY_PYTHON = {
    "3.11": (),
    "3.12": (),
    "3.13": (),
    "3.14": ("moderngl",),
    "3.15": ("moderngl", "glcontext", "lz4", "pyjson5"),
}


def uv(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"}
    command = [sys.executable, "-m", "uv", "pip", *arguments, "-q", "--python", sys.executable]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def refusal(system: System, python: str) -> str:
    """Why Pearl cannot be installed there, or nothing."""
    built = [f"--no-binary={name}" for name in {*system.built, *BUILT_BY_PYTHON[python]}]
    where = f"--python-platform={system.platform}", f"--python-version={python}"
    done = uv("compile", CHECKOUT / "pyproject.toml", *where, "--only-binary=:all:", *built)
    return f"{system.name}, Python {python}: {done.stderr}" if done.returncode else ""


def installed_megabytes() -> float:
    """The size of Pearl and all that it needs, unpacked, before any bytecode is made."""
    with tempfile.TemporaryDirectory() as folder:
        done = uv("install", CHECKOUT, "--target", folder)
        if done.returncode:
            sys.exit(done.stderr)
        return sum(file.lstat().st_size for file in Path(folder).rglob("*") if file.is_file()) / 1e6


def main() -> None:
    pairs = [(each, python) for each in SYSTEMS for python in BUILT_BY_PYTHON if python <= each.newest_python]
    with ThreadPoolExecutor(4) as pool:
        tries = [pool.submit(refusal, system, python) for system, python in pairs]
    if refusals := [text for each in tries if (text := each.result())]:
        sys.exit("\n".join(refusals))
    print(f"The dependencies resolve for {len(pairs)} pairs of system and Python.")
    size = installed_megabytes()
    print(f"An install takes {size:.0f} MB.")
    if sys.platform == "linux" and size > MOST_MEGABYTES:
        sys.exit(f"That is more than {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
