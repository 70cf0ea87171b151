"""The debug text, the pie and the notices, laid out on a canvas."""

import textwrap
from collections.abc import Iterable, Sequence

from game.assets.font import LINE_HEIGHT
from game.profiling import pie
from game.viewer.canvas import WHITE, Canvas

BACKING = 0x90303030
ERROR = 0xFFFF6060
MARGIN = 2
WIDEST_GLYPH = 6


def draw_lines(canvas: Canvas, lines: Iterable[str], top: float, color: int = WHITE) -> None:
    """Lines down the left edge, each on a dark strip."""
    for row, line in enumerate(lines):
        if line:
            y = top + row * LINE_HEIGHT
            canvas.fill(MARGIN - 1, y - 1, canvas.font.width(line) + 1, LINE_HEIGHT, BACKING)
            canvas.text(line, MARGIN, y, color)


def draw_notices(canvas: Canvas, notices: Sequence[str], error: str | None, bottom: float) -> None:
    """Notices that end at `bottom`, with any error in red above them."""
    columns = max(int(canvas.width) // WIDEST_GLYPH, 1)
    for text, color in ("\n".join(notices), WHITE), (error or "", ERROR):
        lines = [part for line in text.splitlines() for part in textwrap.wrap(line, columns)]
        lines = lines[: max(int(bottom) // LINE_HEIGHT, 0)]
        bottom -= len(lines) * LINE_HEIGHT
        draw_lines(canvas, lines, bottom, color)


def draw_pie(canvas: Canvas, layout: pie.PieLayout) -> None:
    """The profiler's chart, in the bottom right corner."""
    left, top = int(canvas.width) - layout.width - MARGIN, max(int(canvas.height) - layout.height - MARGIN, 0)
    canvas.fill(left, top, layout.width, layout.height, pie.BACKGROUND)
    for triangle in layout.triangles:
        canvas.triangle([(left + x, top + y) for x, y in triangle.corners], triangle.color)
    for label in layout.labels:
        x = label.x - canvas.font.width(label.text) if label.right_aligned else label.x
        canvas.text(label.text, left + x, top + label.y, label.color)
