"""The forms that an option's value can have. Each reads a Python value or the command line's text."""

import math
import re
from collections.abc import Callable
from os import PathLike
from typing import Any, NamedTuple


class Form(NamedTuple):
    """`wanted` ends the sentence "It must be...". `read` raises a `ValueError` or `TypeError` if it is not."""

    metavar: str
    wanted: str
    read: Callable[[Any], Any]


ID = Form("ID", "text", str)
"""Only the packs or the world can judge it."""
NAME = Form("NAME", "a name", lambda value: value)
"""Only `pearl.create_device` can judge it."""


def _paths(value: Any) -> tuple[str | PathLike[str], ...]:
    paths = (value,) if isinstance(value, str | PathLike) else tuple(value)
    if not all(isinstance(path, str | PathLike) for path in paths):
        raise TypeError
    return paths


PATHS = Form("PATH", "a path, or a list of paths", _paths)


def one_of(*choices: object) -> Form:
    """One of a few words."""
    *others, last = words = [str(choice).lower() for choice in choices]
    return Form(
        "|".join(words), f"{', '.join(others)} or {last}", lambda value: choices[choices.index(value)]
    )


FLAG = one_of(True, False)


def number(metavar: str, low: float, high: float, wanted: str = "", *, whole: bool = False) -> Form:
    """A number from `low` to `high`. A `metavar` such as CHUNKS is its unit."""

    def read(value: Any) -> float:
        result = float(value)
        if not low <= result <= high or (whole and not result.is_integer()):
            raise ValueError
        return int(result) if whole else result

    unit = f" {metavar.lower()}" if len(metavar) > 1 else ""
    return Form(metavar, wanted or f"from {low:,} to {high:,}{unit}", read)


def numbers(metavar: str, wanted: str, low: float, high: float, *, whole: bool = False) -> Form:
    """As many numbers as `metavar` names."""
    count, each = len(metavar.split(",")), number("N", low, high, whole=whole)

    def read(value: Any) -> tuple[float, ...]:
        result = tuple(map(each.read, _parts(value) if isinstance(value, str) else value))
        if len(result) != count:
            raise ValueError
        return result

    return Form(metavar, f"{wanted}: {metavar}", read)


def size(longest: int, most: int) -> Form:
    """A width and a height, with a limit on each and on their product."""
    sides = numbers("W,H", "", 1, longest, whole=True)

    def read(value: Any) -> object:
        result = sides.read(value)
        if math.prod(result) > most:
            raise ValueError
        return result

    return Form("WxH", f"WxH, with sides from 1 to {longest:,} and at most {most:,} pixels", read)


def _color(value: Any) -> tuple[float, ...]:
    from PIL import ImageColor

    if isinstance(value, str) and not re.fullmatch(r"[\d\s]*,.*", value):
        # A shell takes a bare # for a comment, so it may be left out.
        value = ImageColor.getrgb(re.sub(r"^(?=[\da-fA-F]{6}$)", "#", value.strip()))
    return tuple(each / 255 for each in numbers("R,G,B", "", 0, 255, whole=True).read(value))


COLOR = Form("COLOR", "an opaque colour such as white, #20242c or 32,36,44", _color)
"""It is read into channels from 0 to 1."""


def _ids(value: Any) -> tuple[str, ...]:
    text = value if isinstance(value, str) else ",".join(value)
    ids = tuple(text.lower().replace(",", " ").split())
    if not all(re.fullmatch(r"([\w*.-]+:)?[\w*./-]+", id) for id in ids):
        raise ValueError
    return ids


IDS = Form("IDS", "ids with no properties, such as dirt,*_leaves", _ids)


def _parts(value: str) -> list[str]:
    return re.split(r"\s*[,/xX×\s]\s*", value.strip())
