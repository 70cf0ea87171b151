"""Short ways to write a model's elements. Lengths are sixteenths of a block.

A face is painted with a block texture's name, a template's `#variable`, or the result of `crop` or `tinted`.
"""

from __future__ import annotations

from typing import TypeAlias

from game.assets.resources import Json
from game.world.direction import Direction

Bounds: TypeAlias = tuple[float, float, float, float, float, float]
"""The lowest x, y and z, then the highest."""
Paint: TypeAlias = str | Json

WHOLE: Bounds = (0, 0, 0, 16, 16, 16)


def crop(texture: str, left: float, top: float, right: float, bottom: float, rotation: int = 0) -> Json:
    """A chosen rectangle of a texture. Otherwise a face shows the part that it would on a whole block."""
    return {"texture": texture, "uv": [left, top, right, bottom], "rotation": rotation}


def whole(texture: str, rotation: int = 0) -> Json:
    """All of a texture, stretched over the face."""
    return crop(texture, 0, 0, 16, 16, rotation)


def tinted(paint: Paint) -> Json:
    """The paint, multiplied by the block's tint."""
    return _face(paint) | {"tintindex": 0}


def box(bounds: Bounds, sides: Paint | None = None, ends: Paint | None = None, **faces: Paint | None) -> Json:
    """A box. `ends` are its top and bottom, by default as its sides, and a named face overrides both.

    Faces without paint or area are left out. Those on the block's boundary can be culled.
    """
    start, end = bounds[:3], bounds[3:]
    painted = {}
    for direction in Direction:
        axis = (1, 2, 0)[direction // 2]
        paint = faces.get(direction.label, ends or sides if axis == 1 else sides)
        if paint is not None and all(start[other] != end[other] for other in range(3) if other != axis):
            on_boundary = end[axis] == 16 if direction % 2 else start[axis] == 0
            painted[direction.label] = _face(paint) | ({"cullface": direction.label} if on_boundary else {})
    return {"from": list(start), "to": list(end), "faces": painted}


def post(width: float, bottom: float, top: float) -> Bounds:
    """The bounds of a square column in the middle of the block."""
    return 8 - width / 2, bottom, 8 - width / 2, 8 + width / 2, top, 8 + width / 2


def sheet(bounds: Bounds, paint: Paint) -> Json:
    """An unshaded plane that is seen from both sides, with each texel in the same place on both."""
    front = _face(paint)
    left, top, right, bottom = front.setdefault("uv", [0, 0, 16, 16])
    back, beneath = front | {"uv": [right, top, left, bottom]}, front | {"uv": [left, bottom, right, top]}
    return unshaded(box(bounds, front, north=back, east=back, down=beneath))


def cross(paint: Paint, width: float = 20, bottom: float = 0, top: float = 16) -> list[Json]:
    """Two sheets along the block's diagonals."""
    low, high = 8 - width / 2, 8 + width / 2
    planes = (low, bottom, 8, high, top, 8), (8, bottom, low, 8, top, high)
    return [tilted(sheet(bounds, paint), "y", 45) for bounds in planes]


def walls(width: float, thickness: float, bottom: float, top: float) -> list[Bounds]:
    """The bounds of the four walls of an open vessel."""
    low, high = 8 - width / 2, 8 + width / 2
    inner_low, inner_high = low + thickness, high - thickness
    return [
        (low, bottom, low, high, top, inner_low),
        (low, bottom, inner_high, high, top, high),
        (low, bottom, inner_low, inner_low, top, inner_high),
        (inner_high, bottom, inner_low, high, top, inner_high),
    ]


def tilted(
    element: Json, axis: str, angle: float, origin: tuple[float, ...] = (8, 8, 8), *, rescale: bool = False
) -> Json:
    """The element turned. Its faces no longer lie on the boundary, so none is culled."""
    faces = {
        name: {k: v for k, v in face.items() if k != "cullface"} for name, face in element["faces"].items()
    }
    rotation = {"axis": axis, "angle": angle, "origin": list(origin), "rescale": rescale}
    return element | {"faces": faces, "rotation": rotation}


def unshaded(element: Json) -> Json:
    """The element, equally bright on all sides."""
    return element | {"shade": False}


def _face(paint: Paint) -> Json:
    return {"texture": paint} if isinstance(paint, str) else dict(paint)
