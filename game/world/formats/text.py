"""The words and styles of a sign's line or a name, however its version of the game encoded them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from game.world.block_state import namespaced
from game.world.text import PLAIN, Style, StyledText

MAX_TEXT_CHARACTERS = 32_768
"""Where a text is cut off. A command holds no more."""

_TEXT_AS_NBT = 4290
"""The data version, shortly before 1.21.5, from which text is stored as tags rather than as JSON."""
_FORMATTING_CODE = re.compile("§(.?)", re.DOTALL)
_COLORS = {
    "black": 0x000000,
    "dark_blue": 0x0000AA,
    "dark_green": 0x00AA00,
    "dark_aqua": 0x00AAAA,
    "dark_red": 0xAA0000,
    "dark_purple": 0xAA00AA,
    "gold": 0xFFAA00,
    "gray": 0xAAAAAA,
    "dark_gray": 0x555555,
    "blue": 0x5555FF,
    "green": 0x55FF55,
    "aqua": 0x55FFFF,
    "red": 0xFF5555,
    "light_purple": 0xFF55FF,
    "yellow": 0xFFFF55,
    "white": 0xFFFFFF,
}
_COLORS_BY_CODE = dict(zip("0123456789abcdef", _COLORS.values(), strict=True))
_FLAGS_BY_CODE = {"k": "obfuscated", "l": "bold", "m": "strikethrough", "n": "underlined", "o": "italic"}
_HEX_COLOR = re.compile("#[0-9a-fA-F]{1,6}")
_ARGUMENT = re.compile(r"%(?:([1-9])\$)?s")


def read_text(stored: Any, data_version: int | None = _TEXT_AS_NBT) -> str:
    """The words of a component, as `StyledText` if any has a style. Its actions are dropped."""
    if isinstance(stored, StyledText):
        return stored
    is_json = isinstance(stored, str) and (data_version or 0) < _TEXT_AS_NBT
    return _text_of_json(stored) if is_json else _text(stored)


@lru_cache(maxsize=256)
def _text_of_json(text: str) -> str:
    if text.startswith(('"', "{", "[")) or text == "null":
        with suppress(ValueError, RecursionError):
            return _text(json.loads(text))
    return _text(text)  # Before 1.8 a line was the text itself.


def _text(component: Any) -> str:
    words: list[str] = []
    styles: list[Style] = []
    for run, style in _runs(component):
        words.append(run[: MAX_TEXT_CHARACTERS - len(styles)])
        styles += [style] * len(words[-1])
        if len(styles) == MAX_TEXT_CHARACTERS:
            break
    return StyledText("".join(words), tuple(styles)) if set(styles) - {PLAIN} else "".join(words)


def _runs(component: Any) -> Iterator[tuple[str, Style]]:
    pending = [(component, PLAIN)]
    while pending:
        part, style = pending.pop()
        if isinstance(part, list | tuple) and part:  # The first is the parent of the others.
            inherited = _styled(style, part[0]) if isinstance(part[0], Mapping) else style
            pending += [*((each, inherited) for each in reversed(part[1:])), (part[0], style)]
        elif isinstance(part, Mapping):
            style, extra = _styled(style, part), part.get("extra")
            parts = [*_content(part), *(extra if isinstance(extra, list | tuple) else [extra])]
            pending += ((each, style) for each in reversed(parts))
        elif isinstance(part, str | int | float):
            yield from _coded(str(part), style)


def _content(part: Mapping[str, Any]) -> list[Any]:
    # A list in NBT that mixes strings and compounds wraps each string under the empty name.
    key = next((key for key in ("text", "", "fallback", "translate", "keybind") if key in part), "text")
    own, arguments = part.get(key), part.get("with")
    if not (isinstance(own, str) and isinstance(arguments, list)):
        return [own]
    pieces: list[Any] = _ARGUMENT.split(own)
    unused = dict(enumerate(arguments))  # Each is used once, or nested ones could multiply without end.
    for turn, place in enumerate(range(1, len(pieces), 2)):
        pieces[place] = unused.pop(int(pieces[place]) - 1 if pieces[place] else turn, None)
    return pieces


def _styled(outer: Style, part: Mapping[str, Any]) -> Style:
    changes: dict[str, Any] = {
        flag: part[flag] not in (0, "false")
        for flag in _FLAGS_BY_CODE.values()
        if isinstance(part.get(flag), int | str)
    }
    if isinstance(color := part.get("color"), str):
        changes["color"] = (
            int(color[1:], 16) if _HEX_COLOR.fullmatch(color) else _COLORS.get(color, outer.color)
        )
    if isinstance(font := part.get("font"), str):
        changes["font"] = namespaced(font)
    if isinstance(shadow := part.get("shadow_color"), int):
        changes["shadow_color"] = shadow & 0xFFFFFFFF
    return outer._replace(**changes) if changes else outer


def _coded(words: str, outer: Style) -> Iterator[tuple[str, Style]]:
    """Follows the `§` codes that plugins and old versions write."""
    first, *rest = _FORMATTING_CODE.split(words)
    yield first, (style := outer)
    for code, run in zip(map(str.lower, rest[::2]), rest[1::2], strict=True):
        if code in _COLORS_BY_CODE:
            style = Style(_COLORS_BY_CODE[code], font=outer.font)
        elif code in _FLAGS_BY_CODE:
            style = _styled(style, {_FLAGS_BY_CODE[code]: True})
        elif code == "r":
            style = outer
        yield run, style
