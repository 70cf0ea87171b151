"""Resource ids, and the bytes of one pack file read as JSON or as an image."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pyjson5
from numpy.typing import NDArray

from game.assets import png
from game.errors import InputError

Json: TypeAlias = dict[str, Any]
Pixels: TypeAlias = NDArray[np.uint8]
"""RGBA texels as [row, column, channel], with row 0 at the top."""

MAX_JSON_BYTES = 16 << 20
MAX_JSON_NESTING = 64
MAX_JSON_BRACKETS = 500_000
"""Each object or array takes up to a hundred times the memory of its brackets."""
MAX_TEXELS = 8192 * 4096

_LEAVES_THE_PACK = re.compile(r"(^|/)\.\.(/|$)|^/|[\\:\0]")
_TOKEN = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|(?P<string>"(?:[^"\\]|\\.)*+"?)|(?P<key>\b\d\w*+(?=\s*+:))', re.DOTALL
)


def qualify(resource_id: str) -> str:
    """The id with its namespace: `block/stone` is `minecraft:block/stone`."""
    return resource_id if ":" in resource_id[1:] else f"minecraft:{resource_id.removeprefix(':')}"


def resource_in(folder: str, name: str, suffix: str) -> str:
    """The id of the file behind a short name: `minecraft:textures/block/stone.png` for `block/stone`."""
    namespace, path = qualify(name).split(":", 1)
    return f"{namespace}:{folder}/{path}{suffix}"


def stays_inside(name: str) -> bool:
    """Whether an id or a relative path, on any system, can name only something inside a pack."""
    return not any(map(_LEAVES_THE_PACK.search, qualify(name).split(":", 1)))


def reference(name: str) -> str:
    """A name that a pack's file gives for another file, qualified. Raises ValueError if it leads outside."""
    if not stays_inside(name):
        raise ValueError(f"{name!r} names a file outside the pack")
    return qualify(name)


def integer(section: Json, key: str, default: int | None = None) -> int:
    """A field's whole number, which people also write as 1.0 or in quotes. Without a default it must be there."""
    value = section[key] if default is None else section.get(key, default)
    try:
        return int(value)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{key!r} must be a whole number, not {value!r:.60}") from None


@dataclass(frozen=True, slots=True)
class Resource:
    """One file of one pack. `source` names it in messages."""

    source: str
    data: bytes

    def text(self) -> str:
        """The file as UTF-8 text."""
        return self.data.decode("utf-8-sig", errors="replace")

    def json(self) -> Json:
        """The JSON object in the file. Comments, trailing commas and text after the object are let pass."""
        if len(self.data) > MAX_JSON_BYTES:
            raise InputError(f"{self.source}: JSON files are limited to {MAX_JSON_BYTES >> 20} MB")
        if self.data.count(b"{") + self.data.count(b"[") > MAX_JSON_BRACKETS:
            raise InputError(
                f"{self.source}: JSON files are limited to {MAX_JSON_BRACKETS:,} objects and arrays"
            )
        text = self.text()
        try:
            value = _decode(text)
        except pyjson5.Json5DecoderException as error:
            line, cause = _explain(error.message or "", text)
            raise InputError(f"{self.source}:{line}: not valid JSON: {cause}") from None
        if not isinstance(value, dict):
            raise InputError(f"{self.source}: expected a JSON object, found {type(value).__name__}")
        return value

    @contextmanager
    def parsing(self) -> Iterator[Json]:
        """Gives the JSON object, and blames this file for any field that proves absent or malformed."""
        document = self.json()
        try:
            yield document
        except KeyError as error:
            raise InputError(f"{self.source}: the field {error} is missing") from None
        except (ValueError, OverflowError) as error:
            raise InputError(f"{self.source}: {error}") from None
        except (TypeError, AttributeError, IndexError) as error:
            raise InputError(f"{self.source}: a field has the wrong type ({error})") from None

    def image_size(self) -> tuple[int, int]:
        """The width and height of the picture in the file, which is not decoded for this."""
        with self._as_png():
            width, height, *_ = png.read_header(self.data)
        if width * height > MAX_TEXELS:
            raise InputError(
                f"{self.source}: a texture of {width}x{height} is past the limit of {MAX_TEXELS:,} texels"
            )
        return width, height

    def image(self) -> Pixels:
        """The picture in the file as RGBA, whatever its colour type and depth."""
        self.image_size()
        with self._as_png():
            return png.decode(self.data)

    @contextmanager
    def _as_png(self) -> Iterator[None]:
        try:
            yield
        except (OSError, SyntaxError, ValueError) as error:
            raise InputError(f"{self.source}: not a readable PNG image: {error}") from None


def _decode(text: str) -> Any:
    """JSON5, or else what only the game takes. A file that is neither gets JSON5's complaint."""
    try:
        return pyjson5.decode(text, maxdepth=MAX_JSON_NESTING, some=True)
    except pyjson5.Json5DecoderException:
        with suppress(pyjson5.Json5DecoderException, ValueError):
            return pyjson5.decode(_TOKEN.sub(_as_json5, text), maxdepth=MAX_JSON_NESTING, some=True)
        raise


def _as_json5(token: re.Match[str]) -> str:
    """The game lets a bare key start with a digit, and a string hold line breaks and halves of surrogate pairs."""
    if token["string"]:
        whole = json.loads(token[0], strict=False).encode("utf-16", "surrogatepass")
        return json.dumps(whole.decode("utf-16", "replace"))
    return f'"{token[0]}"' if token["key"] else token[0]


def _explain(message: str, text: str) -> tuple[int, str]:
    """The line and the cause in a message such as `Expected b'comma' or U+007d near 7, found U+0031`."""
    position = re.search(r"(?: starting)? near (\d+)", message)
    line = text.count("\n", 0, max(int(position[1]) - 1, 0)) + 1 if position else 1
    cause = re.sub(r"b'(\w+)'", r"\1", message.replace(position[0], "") if position else message)
    return line, re.sub(r"U\+([0-9a-f]{4,6})", lambda code: repr(chr(int(code[1], 16))), cause)
