"""The files in `data/`: the built-in pack's mobs, shapes and gaits."""

from pathlib import Path
from types import MappingProxyType

DATA = Path(__file__).with_name("data")

_SHELVES = {"mobs": "mobs", "objects": "mobs", "shapes": "shapes", "gaits": "gaits"}
"""Arrows and the like are kept apart from the living, but are files of the same kind."""

FILES = MappingProxyType(
    {
        f"{shelf}/{path.stem}": path.read_bytes
        for folder, shelf in _SHELVES.items()
        for path in (DATA / folder).iterdir()
    }
)
