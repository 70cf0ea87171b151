"""The profiler's pie chart, as shapes and labels that a picture or a window can draw."""

import math
import textwrap
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from game.profiling.profiler import ROOT, UNSPECIFIED, ProfileNode

Point = tuple[float, float]

WIDTH = 340
RADIUS = 160
ROW_HEIGHT = 10
MARGIN = 10
BACKGROUND = 0xC8000000
_WHITE = 0xFFFFFFFF
_SQUASH = 0.5
_THICKNESS = 10
_CENTRE = (WIDTH / 2, MARGIN + 2 * ROW_HEIGHT + RADIUS * _SQUASH)
_LEGEND_TOP = int(_CENTRE[1] + RADIUS * _SQUASH) + _THICKNESS + MARGIN
_COLUMN_WIDTH = 50
_STEPS_A_TURN = 96
_LONGEST_CAPTION = 60


class Triangle(NamedTuple):
    """Three corners and a colour, as 0xAARRGGBB."""

    corners: tuple[Point, Point, Point]
    color: int


class Label(NamedTuple):
    """A line of text whose top is at `y`, and whose left end is at `x` unless it is `right_aligned`."""

    text: str
    x: float
    y: float
    color: int
    right_aligned: bool = False


class PieLayout(NamedTuple):
    """In font pixels from the top left. Fill the box with BACKGROUND, then draw each list in its order."""

    width: int
    height: int
    triangles: list[Triangle]
    labels: list[Label]


def section_color(name: str) -> int:
    """The colour that the game gives a section, from Java's hash of its name."""
    hashed = 0
    for character in name:
        hashed = (31 * hashed + ord(character)) & 0xFFFFFF
    return 0xFF000000 | (hashed & 0xAAAAAA) + 0x444444


@dataclass
class PieChart:
    """Which section is shown. `path` is dotted and leaves out the root, as in `gameRenderer.level`."""

    path: str = ""

    def press(self, digit: int, root: ProfileNode) -> None:
        """Go into the slice with that number, or for 0 out of this section."""
        slices = self._shown(root).slices()
        if digit == 0:
            self.path = self.path.rpartition(".")[0]
        elif digit <= len(slices) and slices[digit - 1].name != UNSPECIFIED:
            self.path = f"{self.path}.{slices[digit - 1].name}".lstrip(".")

    def layout(self, root: ProfileNode, caption: str = "") -> PieLayout:
        """The pie, and under it each slice's share of this section and of the whole frame."""
        shown, right = self._shown(root), WIDTH - MARGIN
        title = f"[0] {ROOT}.{self.path}" if self.path else ROOT
        labels = [
            Label(title, MARGIN, MARGIN, _WHITE),
            Label(_percent(shown, root), right, MARGIN, _WHITE, True),
        ]
        if caption:
            labels.append(
                Label(textwrap.shorten(caption, _LONGEST_CAPTION), MARGIN, MARGIN + ROW_HEIGHT, _WHITE)
            )
        rims: list[Triangle] = []
        tops: list[Triangle] = []
        start, y = 0.0, _LEGEND_TOP
        for number, piece in enumerate(shown.slices(), 1):
            color, end = section_color(piece.name), start + _share(piece, shown)
            rims += _rim(max(start, 0.25), min(end, 0.75), color)
            tops += [Triangle((_CENTRE, a, b), color) for a, b in _arc(start, end)]
            labels += [
                Label(f"[{'?' if piece.name == UNSPECIFIED else number}] {piece.name}", MARGIN, y, color),
                Label(_percent(piece, shown), right - _COLUMN_WIDTH, y, color, True),
                Label(_percent(piece, root), right, y, color, True),
            ]
            start, y = end, y + ROW_HEIGHT
        return PieLayout(WIDTH, y + MARGIN, rims + tops, labels)

    def _shown(self, root: ProfileNode) -> ProfileNode:
        """A section that these frames never entered is shown empty, since it may come back."""
        return root.find(self.path) or ProfileNode(self.path, 0)


def _share(part: ProfileNode, whole: ProfileNode) -> float:
    return part.nanoseconds / whole.nanoseconds if whole.nanoseconds else 0.0


def _percent(part: ProfileNode, whole: ProfileNode) -> str:
    return f"{_share(part, whole):.2%}"


def _arc(start: float, end: float) -> list[tuple[Point, Point]]:
    """The chords between two fractions of a turn, clockwise from the top."""
    steps = math.ceil((end - start) * _STEPS_A_TURN)
    if steps <= 0:
        return []
    angles = (math.tau * (start + (end - start) * step / steps) for step in range(steps + 1))
    x, y = _CENTRE
    return list(pairwise((x + RADIUS * math.sin(a), y - RADIUS * _SQUASH * math.cos(a)) for a in angles))


def _rim(start: float, end: float, color: int) -> list[Triangle]:
    """The side of a slice, half as bright as its top."""
    dark = 0xFF000000 | color >> 1 & 0x7F7F7F
    triangles: list[Triangle] = []
    for a, b in _arc(start, end):
        below_a, below_b = (a[0], a[1] + _THICKNESS), (b[0], b[1] + _THICKNESS)
        triangles += Triangle((a, b, below_b), dark), Triangle((a, below_b, below_a), dark)
    return triangles
