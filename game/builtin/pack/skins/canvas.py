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


def _blotches(points: Field, seed: int, size: float) -> Field:
    rng = np.random.default_rng(seed)
    waves = np.sin(points @ rng.normal(0, 2 / size, (3, _WAVES)) + rng.uniform(0, 7, _WAVES))
    return np.asarray(waves.sum(axis=-1) / np.sqrt(_WAVES))


def _own_faces(shape: Shape) -> Iterator[tuple[str, int, Face, tuple[slice, slice]]]:
    """Each face with its part, cube and texels, but for mirrored cubes that borrow the texels of others."""
    plain = {(cube.uv, cube.size) for part in shape.walk() for cube in part.cubes if not cube.mirror}
    for part in shape.walk():
        for index, cube in enumerate(part.cubes):
            for face in () if cube.mirror and (cube.uv, cube.size) in plain else cube.faces():
                us, vs = zip(*face.texels, strict=True)
                yield (
                    part.name,
                    index,
                    face,
                    (slice(int(min(vs)), int(max(vs))), slice(int(min(us)), int(max(us)))),
                )


class Skin:
    """A clear skin. Its arrays say, for each texel, where on the shape it will be seen."""

    def __init__(self, shape: Shape | str) -> None:
        """`shape` may be the name of one of the built-in pack's."""
        shape = ShapeLibrary(open_packs()).get(shape) if isinstance(shape, str) else shape
        width, height = shape.texture_size
        self.pixels: Pixels = np.zeros((height, width, 4), np.uint8)
        self._faces = list(_own_faces(shape))
        self.points = np.zeros((height, width, 3))
        """In its part's space."""
        self.row, self.rows_below, self.column, self.edge = np.zeros((4, height, width))
        """Texels from the top of its side, from the bottom, from the left, and from the nearest border."""
        for *_, face, area in self._faces:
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
        return _blotches(self.points, seed, size)

    def paint(self, color: int, where: Mask, tone: Field | float = 0, grain: float = 0.7) -> None:
        """A colour with a grain, a little darker toward the borders of each side."""
        tones = (tone + self._roundness)[where] + grain * _blotches(self.points[where], color, 1.3)
        self.pixels[where] = toned(color, tones)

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
        for name, index, face, area in self._faces:
            if part in name and cube in (None, index) and (face.side in sides or not sides):
                yield face, area

    def _map(self, face: Face, area: tuple[slice, slice]) -> None:
        height, width = self.row[area].shape
        rows, columns = np.arange(height)[:, np.newaxis], np.arange(width)
        self.row[area], self.rows_below[area], self.column[area] = rows, height - 1 - rows, columns
        self.edge[area] = np.minimum(np.minimum(rows, rows[::-1]), np.minimum(columns, columns[::-1]))
        top_right, top_left, bottom_left, _ = np.array(face.corners)
        down = (rows[::-1] if face.side == BOTTOM else rows)[..., np.newaxis]
        across = (columns[..., np.newaxis] + 0.5) / width
        self.points[area] = (
            top_left + across * (top_right - top_left) + (down + 0.5) / height * (bottom_left - top_left)
        )
