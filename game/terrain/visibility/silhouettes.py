"""Draws cubes into a buffer of depths, and tests them against it, erring always on the side of the visible.

A depth is a number of steps from block to block, counted from the eye's. A ray never turns back along an axis, so
it meets blocks in the order of that number. A cube's silhouette is bounded by two of its edges along each axis.
Their lines are found in homogeneous coordinates, which serve both kinds of lens and need no clipping.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.kernels import helper
from game.terrain.meshing.records import Record

Vector = tuple[float, float, float]
Depths = NDArray[np.uint16]
OPEN = 0xFFFF
"""The depth of a sample that nothing covers."""

SCREEN = np.dtype(
    [
        ("matrix", "f8", (4, 3)),  # From blocks, counted from the eye's, to the buffer's x, y and w.
        ("eye", "f8", (3,)),  # Within its block.
        ("margin", "f8"),  # How far from its place, along x and y, a sample may really be taken.
        ("edges", "f8", (2, 6, 3)),  # Scratch: for LEFT and RIGHT, each line's SLOPE, OFFSET and SLACK.
        ("edge_counts", "i8", (2,)),
    ]
)
LEFT, RIGHT = range(2)
SLOPE, OFFSET, SLACK = range(3)
TINY = 1e-9


@helper
def shows(screen: Record, depths: Depths, centre: Vector, half: float, hides: bool) -> bool:
    """Whether any of a cube may be seen. One that `hides` is a single opaque block, and is drawn as well."""
    point = project(screen, centre)
    left, right = extent(screen, point, half, 0, depths.shape[1])
    top, bottom = extent(screen, point, half, 1, depths.shape[0])
    if left >= right or top >= bottom:
        return False
    depth = np.uint16(min(steps(centre[0], half) + steps(centre[1], half) + steps(centre[2], half), OPEN))
    if not hides and depths[(top + bottom) >> 1, (left + right) >> 1] >= depth:
        return True
    if is_covered(depths, left, right, top, bottom, depth):
        return False
    find_edges(screen, centre, point, half)
    seen = False
    for y in range(top, bottom):
        outer_left, inner_left = bounds(screen, LEFT, y, -left)
        outer_right, inner_right = bounds(screen, RIGHT, y, right - 1)
        if not seen and -outer_left <= outer_right:
            seen = not is_covered(depths, -outer_left, outer_right + 1, y, y + 1, depth)
            if seen and not hides:
                break
        if hides:
            for x in range(np.uint64(min(-inner_left, right)), np.uint64(max(inner_right + 1, 0))):
                depths[np.uint64(y), x] = min(depths[np.uint64(y), x], depth)
    return seen


@helper
def is_covered(depths: Depths, left: int, right: int, top: int, bottom: int, depth: np.uint16) -> bool:
    """Whether all of a rectangle has something nearer than a depth. Unsigned indices let the loop be vectorised."""
    for y in range(np.uint64(top), np.uint64(bottom)):
        farthest = np.uint16(0)
        for x in range(np.uint64(left), np.uint64(right)):
            farthest = max(farthest, depths[y, x])
        if farthest >= depth:
            return False
    return True


@helper
def steps(centre: float, half: float) -> int:
    """Along one axis, from the eye's block to the nearest that a cube reaches into."""
    return max(math.floor(centre - half), 1 - math.ceil(centre + half), 0)


@helper
def project(screen: Record, at: Vector) -> Vector:
    """A point's x, y and w."""
    m = screen.matrix
    return (
        at[0] * m[0, 0] + at[1] * m[1, 0] + at[2] * m[2, 0] + m[3, 0],
        at[0] * m[0, 1] + at[1] * m[1, 1] + at[2] * m[2, 1] + m[3, 1],
        at[0] * m[0, 2] + at[1] * m[1, 2] + at[2] * m[2, 2] + m[3, 2],
    )


@helper
def extent(screen: Record, point: Vector, half: float, along: int, size: int) -> tuple[int, int]:
    """The first column or row that a cube around a projected point may touch, and the one past its last."""
    m = screen.matrix
    reach = half * (abs(m[0, 2]) + abs(m[1, 2]) + abs(m[2, 2]))
    if point[2] - reach < TINY:
        return 0, size if point[2] + reach > 0 else 0
    middle, radius = point[along] / point[2], 0.0
    for axis in range(3):
        radius += abs(m[axis, along] - middle * m[axis, 2])
    radius = radius * half / (point[2] - reach) + screen.margin
    return math.ceil(min(max(middle - radius, 0), size)), math.floor(min(max(middle + radius + 1, 0), size))


@helper
def side(screen: Record, centre: Vector, half: float, axis: int) -> int:
    """1 or -1 where the eye is beyond one end of a cube along an axis, and 0 where it is between them."""
    offset = screen.eye[axis] - centre[axis]
    return 1 if offset > half else -1 if offset < -half else 0


@helper
def find_edges(screen: Record, centre: Vector, point: Vector, half: float) -> None:
    """Note the lines of a cube's silhouette in the screen's scratch."""
    screen.edge_counts[LEFT] = screen.edge_counts[RIGHT] = 0
    m = screen.matrix
    for axis in range(3):
        first, second = (axis + 1) % 3, (axis + 2) % 3
        p, q = side(screen, centre, half, first), side(screen, centre, half, second)
        if p or q:
            for turn in -1, 1:
                u = half * (p * (turn if q else 1) if p else turn)
                v = half * (q * (-turn if p else 1) if q else turn)
                corner = (
                    point[0] + u * m[first, 0] + v * m[second, 0],
                    point[1] + u * m[first, 1] + v * m[second, 1],
                    point[2] + u * m[first, 2] + v * m[second, 2],
                )
                add_edge(screen, corner, (m[axis, 0], m[axis, 1], m[axis, 2]), point)


@helper
def add_edge(screen: Record, corner: Vector, direction: Vector, inside: Vector) -> None:
    """Note the line `ax + by + c = 0` through a corner. An edge that is seen end on has none."""
    a = corner[1] * direction[2] - corner[2] * direction[1]
    b = corner[2] * direction[0] - corner[0] * direction[2]
    c = corner[0] * direction[1] - corner[1] * direction[0]
    if abs(direction[0]) + abs(direction[1]) + abs(direction[2]) < TINY:
        return
    if a * inside[0] + b * inside[1] + c * inside[2] < 0:
        a, b, c = -a, -b, -c
    which, scale = LEFT if a > 0 else RIGHT, 1 / max(abs(a), TINY**2)
    edge = screen.edges[which, screen.edge_counts[which]]
    edge[SLOPE], edge[OFFSET], edge[SLACK] = b * scale, c * scale, screen.margin * (abs(a) + abs(b)) * scale
    screen.edge_counts[which] += 1


@helper
def bounds(screen: Record, which: int, y: int, limit: int) -> tuple[int, int]:
    """The last x in a row that may be inside the silhouette, and the last that surely is. LEFT's are negated."""
    outer = inner = float(limit)
    for index in range(screen.edge_counts[which]):
        edge = screen.edges[which, index]
        x = edge[SLOPE] * y + edge[OFFSET]
        outer, inner = min(outer, x + edge[SLACK]), min(inner, x - edge[SLACK])
    return math.floor(max(outer, -OPEN)), math.floor(max(inner, -OPEN))
