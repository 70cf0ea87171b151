"""Text with a style for each character."""

from __future__ import annotations

from typing import NamedTuple, Self, SupportsIndex


class Style(NamedTuple):
    """How a character is drawn."""

    color: int | None = None
    """0xRRGGBB. Without it, the character has the colour of its sign, name or display."""
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    strikethrough: bool = False
    obfuscated: bool = False
    font: str = "minecraft:default"
    shadow_color: int | None = None
    """0xAARRGGBB, for text that has a shadow."""


PLAIN = Style()


class StyledText(str):
    """A string that also has styles, which its slices keep. It equals its plain words."""

    __slots__ = ("styles",)
    styles: tuple[Style, ...]

    def __new__(cls, words: str, styles: tuple[Style, ...] = ()) -> Self:
        text = super().__new__(cls, words)
        text.styles = styles
        return text

    def __getitem__(self, key: SupportsIndex | slice) -> str:
        words = super().__getitem__(key)
        return StyledText(words, self.styles[key]) if isinstance(key, slice) else words


def styles_of(text: str) -> tuple[Style, ...]:
    """One for each character."""
    return text.styles if isinstance(text, StyledText) else (PLAIN,) * len(text)
