"""Identifiers for names that a compiler would not take, which give their authors' spelling back."""

import re

_MARK = "pearl_as_"
_SIGNS = {".": "_0of", "[": "_0at", "]": "_0end"}
_ESCAPED = re.compile(rf"\b{_MARK}\w+")


def escaped(name: str) -> str:
    """An identifier for a keyword such as `sampler`, or a path such as `lights[0].shadow`."""
    return _MARK + name.translate(str.maketrans(_SIGNS))


def as_written(text: str) -> str:
    """A name or a message, with each `escaped` name in it as it was."""
    return _ESCAPED.sub(_original, text) if _MARK in text else text


def _original(found: re.Match[str]) -> str:
    name = found[0].replace(_MARK, "")
    for sign, spelling in _SIGNS.items():
        name = name.replace(spelling, sign)
    return name
