"""What a `pack.mcmeta` says: which overlay folders apply, and what it filters out."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from typing import TypeAlias

from game.assets.resources import Json, qualify, stays_inside

NEWEST_FORMAT = 97
"""The resource pack format of the newest game that Pearl follows."""

IdPattern: TypeAlias = Callable[[str], bool]


def id_pattern(section: Json) -> IdPattern:
    """Whether an id has a match for both of a filter's regular expressions, `namespace` and `path`."""
    try:
        patterns = [re.compile(section.get(key, "")) for key in ("namespace", "path")]
    except re.error as error:
        raise ValueError(f"{error.pattern!r:.60} is not a regular expression: {error.msg}") from None
    return lambda id: all(map(re.Pattern.search, patterns, qualify(id).split(":", 1)))


def active_overlays(metadata: Json, newest: int | None = NEWEST_FORMAT) -> list[str]:
    """The overlay folders to search before the pack's own, topmost first.

    A pack is read as by the newest game it was made for, so an old pack keeps the overlays it needs.
    `newest` is the last format that is understood, if there is a last.
    """
    newest = newest or sys.maxsize
    overlays = [
        (entry["directory"], formats)
        for entry in metadata.get("overlays", {}).get("entries", [])
        if (formats := formats_of(entry, "formats")).start <= newest
    ]
    ranges = [
        formats_of(metadata.get("pack", {}), "supported_formats"),
        *(formats for _, formats in overlays),
    ]
    target = min(newest, max(formats.stop - 1 for formats in ranges))
    folders = [folder for folder, formats in reversed(overlays) if target in formats]
    for folder in folders:
        if not stays_inside(f"minecraft:{folder}"):
            raise ValueError(f"the overlay {folder!r} names a folder outside the pack")
    return folders


def formats_of(section: Json, older_key: str) -> range:
    """The major formats that a section covers, in any of the ways that the game has spelled them."""
    if "min_format" in section and "max_format" in section:
        low, high = (_major(section[key]) for key in ("min_format", "max_format"))
        return range(low, high + 1)
    formats = section.get(older_key, section.get("pack_format", 0))
    if isinstance(formats, dict):
        formats = [formats["min_inclusive"], formats["max_inclusive"]]
    if not isinstance(formats, list):
        formats = [formats]
    return range(int(formats[0]), int(formats[-1]) + 1)


def _major(version: int | list[int]) -> int:
    return int(version[0] if isinstance(version, list) else version)
