"""Strict reading of the files in Pearl's own formats, in which a misspelt field is an error."""

import math
from collections.abc import Callable, Collection
from typing import Any, Generic, TypeVar

from game.assets.packs import PackStack
from game.assets.resources import Json, Resource, qualify, resource_in, stays_inside

FORMAT = 1
"""The newest version of these formats, and the one that a file is taken for if it names none."""
MAX_PARENTS = 16
"""How long a chain of files may be in which each takes after, or takes in, the next."""

_LARGEST_NUMBER = 1e6

T = TypeVar("T")


class Shelf(Generic[T]):
    """The files of one kind, such as those in `pearl/shapes/`, each read once by `read(document, source)`.

    A file with a mistake costs one warning, and the pack below serves. So it does for a file that names itself.
    """

    def __init__(self, packs: PackStack, kind: str, read: Callable[[Json, str], T]) -> None:
        self._packs, self._kind, self._read = packs, kind, read
        self._by_name: dict[str, T | None] = {}
        self._by_source: dict[str, T | None] = {}
        self._open: list[str] = []

    def find(self, name: str) -> T | None:
        """What the topmost sound file of this name holds."""
        if self._open:
            return self._search(name)
        if name not in self._by_name:
            self._by_name[name] = self._search(name)
        return self._by_name[name]

    def get(self, name: str) -> T:
        """As `find`, for a name that a file gives. Raises ValueError if no pack has it."""
        if (found := self.find(name)) is None:
            raise ValueError(f"no pack has a usable {self._kind} {name!r:.80}")
        return found

    def _search(self, name: str) -> T | None:
        if not stays_inside(qualify(name)):
            return None
        if len(self._open) > MAX_PARENTS:
            raise ValueError(f"a chain of files that name each other is limited to {MAX_PARENTS}")
        files = self._packs.find_all(resource_in(f"pearl/{self._kind}s", name, ".json"))
        loaded = (self._load(file) for file in files if file.source not in self._open)
        return next((each for each in loaded if each is not None), None)

    def _load(self, file: Resource) -> T | None:
        if file.source not in self._by_source:
            self._open.append(file.source)
            made = None
            try:
                with self._packs.faults.forgiven(), file.parsing() as document:
                    if number(document.pop("format", FORMAT), "'format'") > FORMAT:
                        raise ValueError(f"it is for a later Pearl: this one reads format {FORMAT}")
                    made = self._read(document, file.source)
            finally:
                self._open.pop()
            self._by_source[file.source] = made
        return self._by_source[file.source]


def section(value: object, what: str, known: Collection[str] | None = None) -> Json:
    """A JSON object with none but the `known` fields. A `note` is for people, and is left out."""
    if not isinstance(value, dict):
        raise ValueError(f"{what} must be an object, not {value!r:.60}")
    fields = {name: each for name, each in value.items() if name != "note"}
    if known is not None and (unknown := [name for name in fields if name not in known]):
        raise ValueError(f"{what} has no field {unknown[0]!r:.60}: its fields are {', '.join(known)}")
    return fields


def listed(value: object, what: str) -> list[Any]:
    """A JSON array."""
    if not isinstance(value, list):
        raise ValueError(f"{what} must be a list, not {value!r:.60}")
    return value


def text(value: object, what: str) -> str:
    """A JSON string."""
    if not isinstance(value, str):
        raise ValueError(f"{what} must be text, not {value!r:.60}")
    return value


def texts(value: object, what: str) -> tuple[str, ...]:
    """A list of strings, or one string alone."""
    return tuple(text(each, what) for each in (value if isinstance(value, list) else [value]))


def number(value: object, what: str) -> float:
    """A number of a size that makes sense in a model."""
    if not (isinstance(value, int | float) and math.isfinite(value) and abs(value) <= _LARGEST_NUMBER):
        raise ValueError(f"{what} must be a number within a million of 0, not {value!r:.60}")
    return value


def numbers(value: object, what: str, count: int) -> Any:
    """A tuple of `count` numbers."""
    if len(each := listed(value, what)) != count:
        raise ValueError(f"{what} must be {count} numbers, not {value!r:.60}")
    return tuple(number(one, f"each of {what}") for one in each)
