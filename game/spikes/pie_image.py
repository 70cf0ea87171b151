"""Draws pie charts into a picture, with no GPU."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from game.assets.font import Font
from game.profiling.pie import BACKGROUND, Label, PieLayout


def pie_image(layouts: Sequence[PieLayout], font: Font, scale: int = 2) -> Image.Image:
    """The charts side by side, with `scale` pixels to each font pixel."""
    size = sum(layout.width for layout in layouts) * scale, max(layout.height for layout in layouts) * scale
    image = Image.new("RGBA", size, _rgba(BACKGROUND))
    canvas, glyphs, left = ImageDraw.Draw(image), Image.fromarray(font.image[..., 3]), 0
    for layout in layouts:
        for corners, color in layout.triangles:
            canvas.polygon([((left + x) * scale, y * scale) for x, y in corners], _rgba(color))
        for label in layout.labels:
            _write(image, label._replace(x=left + label.x), font, glyphs, scale)
        left += layout.width
    return image


def _write(image: Image.Image, label: Label, font: Font, glyphs: Image.Image, scale: int) -> None:
    pen = label.x - font.width(label.text) if label.right_aligned else label.x
    for glyph in map(font.own_glyph, label.text):
        size = round(glyph.width * scale), round(glyph.height * scale)
        if all(size):
            mask = glyphs.crop(glyph.texels).resize(size, Image.Resampling.NEAREST)
            image.paste(_rgba(label.color), (round(pen * scale), round((label.y + glyph.top) * scale)), mask)
        pen += glyph.advance


def _rgba(argb: int) -> tuple[int, int, int, int]:
    alpha, red, green, blue = argb.to_bytes(4)
    return red, green, blue, alpha
