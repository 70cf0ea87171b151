"""What is asked of a pack's files. It lies below `game.assets` because a world carries data packs of its own."""

from collections.abc import Iterable
from typing import Protocol


class PackFiles(Protocol):
    """Files by their path from the pack's root, such as `assets/minecraft/textures/block/stone.png`."""

    name: str

    def has(self, path: str) -> bool:
        """Whether the file exists."""

    def read(self, path: str) -> bytes:
        """The bytes of a file that exists."""

    def paths(self) -> Iterable[str]:
        """Every file's path."""

    def close(self) -> None:
        """Lets go of whatever is held open."""
