"""A skin that is painted by part, side and place, as its shape lays those out."""

from collections.abc import Iterator

import numpy as np

from game.assets.resources import Pixels
from game.assets.shapes.cube import Face
from game.assets.shapes.library import ShapeLibrary
from game.assets.shapes.shape import Shape
from game.builtin.pack.art.fields import Field, Mask
from game.builtin.pack.art.paint import toned
from game.builtin.pack.files import open_packs

TOP, BOTTOM, RIGHT, FRONT, LEFT, BACK = "min_y", "max_y", "min_x", "min_z", "max_x", "max_z"
AROUND = (RIGHT, FRONT, LEFT, BACK)

_WAVES = 12


class Skin:
    """A clear skin. Its arrays say, for each texel, where on the shape it will be seen."""

    def __init__(self, shape: Shape | str) -> None:
        """`shape` may be the name of one of the built-in pack's."""
        shape = ShapeLibrary(open_packs()).get(shape) if isinstance(shape, str) else shape
        width, height = shape.texture_size
        self.pixels: Pixels = np.zeros((height, width, 4), np.uint8)
        self._shape = shape
        self.points = np.zeros((height, width, 3))
        """In its part's space."""
        self.row, self.rows_below, self.column, self.edge = np.zeros((4, height, width))
        """Texels from the top of its side, from the bottom, from the left, and from the nearest border."""
        for face, area in self._sides("", None, ()):
            self._map(face, area)
        self.x, self.y, self.z = np.moveaxis(self.points, -1, 0)
        self._roundness = np.minimum(self.edge, 2) * 0.45 - 0.5

    def on(self, part: str = "", *sides: str, cube: int | None = None) -> Mask:
        """The texels of the parts whose names contain `part`: of these sides and that cube, or of all."""
        mask = np.zeros(self.row.shape, bool)
        for _, area in self._sides(part, cube, sides):
            mask[area] = True
        return mask

    def noise(self, seed: int, size: float = 1.0) -> Field:
        """Blotches about `size` texels across that run on from one side to the next. Mostly within ±1."""
        rng = np.random.default_rng(seed)
        waves = np.sin(self.points @ rng.normal(0, 2 / size, (3, _WAVES)) + rng.uniform(0, 7, _WAVES))
        return np.asarray(waves.sum(axis=-1) / np.sqrt(_WAVES))

    def paint(self, color: int, where: Mask, tone: Field | float = 0, grain: float = 0.7) -> None:
        """A colour with a grain, a little darker toward the borders of each side."""
        tones = tone + grain * self.noise(color, 1.3) + self._roundness
        self.pixels[where] = toned(color, tones[where])

    def erase(self, where: Mask) -> None:
        """Holes."""
        self.pixels[where] = 0

    def sketch(self, part: str, side: str, rows: str, top: int = 0, cube: int = 0, **colors: int) -> None:
        """Pixel art across the middle of a side, with white space between its rows.

        A dot leaves what is there, and a letter is the colour of that name.
        """
        _, area = next(self._sides(part, cube, (side,)))
        texels = self.pixels[area]
        for y, row in enumerate(rows.split(), top):
            for x, mark in enumerate(row, (texels.shape[1] - len(row)) // 2):
                if mark != ".":
                    texels[y, x] = (*colors[mark].to_bytes(3), 255)

    def _sides(
        self, part: str, cube: int | None, sides: tuple[str, ...]
    ) -> Iterator[tuple[Face, tuple[slice, slice]]]:
        # A mirrored cube mostly borrows the texels of one that is not.
        plain = {each.uv for owner in self._shape.walk() for each in owner.cubes if not each.mirror}
        cubes = (
            each
            for candidate in self._shape.walk()
            for index, each in enumerate(candidate.cubes)
            if part in candidate.name and cube in (None, index) and not (each.mirror and each.uv in plain)
        )
        for face in (face for each in cubes for face in each.faces() if face.side in sides or not sides):
            us, vs = zip(*face.texels, strict=True)
            yield face, (slice(int(min(vs)), int(max(vs))), slice(int(min(us)), int(max(us))))

    def _map(self, face: Face, area: tuple[slice, slice]) -> None:
        height, width = self.row[area].shape
        rows, columns = np.mgrid[:height, :width]
        self.row[area], self.rows_below[area], self.column[area] = rows, height - 1 - rows, columns
        self.edge[area] = np.minimum.reduce([rows, height - 1 - rows, columns, width - 1 - columns])
        top_right, top_left, bottom_left, _ = np.array(face.corners)
        down = (rows[::-1] if face.side == BOTTOM else rows)[..., np.newaxis]
        across = (columns[..., np.newaxis] + 0.5) / width
        self.points[area] = (
            top_left + across * (top_right - top_left) + (down + 0.5) / height * (bottom_left - top_left)
        )
