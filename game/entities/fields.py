"""Reads an entity's data, in which any field may be absent or of the wrong type."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import reduce

import numpy as np

from game.world.block_state import BlockState, namespaced
from game.world.blocks import DYES
from game.world.formats.text import read_text
from game.world.upgrade import upgrade

MAX_CHARACTERS = 256
"""Where text is cut off. A sign shows about 15 characters, and an anvil allows 50."""

_LARGEST_NUMBER = 2**63
_IDENTIFIER = re.compile("({0}:)?{0}(/{0})*".format("[a-z0-9_-][a-z0-9_.-]*"))


class Fields:
    """One value of NBT-like data. Asking for what it does not hold gives the default, as in the game."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value.tolist() if isinstance(value, np.generic | np.ndarray) else value

    def __bool__(self) -> bool:
        return self.value is not None

    def get(self, *names: str) -> Fields:
        """The field of the first name that is present: a field's names in different versions."""
        if isinstance(self.value, Mapping):
            return Fields(next((self.value[name] for name in names if name in self.value), None))
        return Fields(None)

    def at(self, paths: str) -> Fields:
        """The field at a path such as `VillagerData.type`. Of several parted by `|`, the first that is there."""
        found = (reduce(Fields.get, each.split("."), self) for each in paths.split("|"))
        return next(filter(None, found), Fields(None))

    def elements(self) -> list[Fields]:
        """The elements of a list."""
        return [Fields(each) for each in self.value] if isinstance(self.value, list | tuple) else []

    def number(self, default: float = 0) -> float:
        """A finite number, no larger than NBT's longest integer."""
        value = self.value
        return value if isinstance(value, int | float) and abs(value) <= _LARGEST_NUMBER else default

    def integer(self, default: int = 0) -> int:
        """A number, without its fraction."""
        return int(self.number(default))

    def flag(self, *, default: bool = False) -> bool:
        """A byte that is not zero."""
        return self.number(default) != 0

    def text(self, default: str = "") -> str:
        """A string, up to `MAX_CHARACTERS`."""
        return self.value[:MAX_CHARACTERS] if isinstance(self.value, str) else default

    def styled(self, most: int = MAX_CHARACTERS) -> str:
        """A text component, or a string with `§` codes. It is `StyledText` if it has any style."""
        return read_text(self.value)[:most]

    def identifier(self, default: str = "") -> str:
        """An id with its namespace. It is safe as part of a file's name in a pack."""
        return namespaced(self.text()) if _IDENTIFIER.fullmatch(self.text()) else default

    def path(self, default: str = "") -> str:
        """An id without its namespace."""
        return self.identifier().partition(":")[2] or default

    def dye(self, default: str) -> str:
        """A dye, stored by name or by number."""
        if isinstance(self.value, int):
            return DYES[self.value % len(DYES)]
        return self.text() if self.text() in DYES else default

    def block(self, default: str) -> BlockState:
        """A block state in today's spelling, from a bare id or a compound of a name and properties."""
        name = self.identifier() or self.get("Name", "id").identifier(default)
        stored = self.get("Properties", "properties").value
        properties = stored.items() if isinstance(stored, Mapping) else ()
        return upgrade(BlockState.of(name, {str(key): str(value) for key, value in properties}))

    def point(self) -> tuple[float, float, float] | None:
        """A list of three numbers, or a compound of X, Y and Z."""
        axes = self.elements() or [axis for name in "XYZ" if (axis := self.get(name))]
        return (axes[0].number(), axes[1].number(), axes[2].number()) if len(axes) == 3 else None
