"""The files in `data/`: the built-in pack's mobs, shapes and gaits."""

from pathlib import Path
from types import MappingProxyType

DATA = Path(__file__).with_name("data")

FILES = MappingProxyType(
    {
        f"{folder}/{path.stem}": path.read_bytes
        for folder in ("mobs", "shapes", "gaits")
        for path in (DATA / folder).iterdir()
    }
)
