"""Fits shadow maps to what a camera sees.

A map's texels lie on a lattice that is fixed to the world, and their size depends only on the whole picture's lens
and size. A view merely chooses a window on that lattice. So tiles join, and shadows keep still as the camera moves.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.camera import Camera
from game.terrain.visibility.frustum import REACH

Points = NDArray[np.float64]
Span = tuple[Points, Points]
"""The least and the greatest coordinates, along the light's right, its up, and the way to it."""

MOST_CASCADES = 4
RADIUS_RATIO = 3
FINEST_TEXEL = 1 / 32
"""In blocks. An edge is three texels soft, so this keeps it soft from close by."""
COARSEST_TEXEL = 1 / 2
"""Of a parallel view. With more, the shadow of a single block would be lost."""
PIXELS_A_TEXEL = 1.25
TEXELS_A_ROW = 2
"""A cascade's side, in texels for each row of a picture in perspective."""
LEAST_SIDE, MOST_SIDE = 1024, 3072
MOST_PARALLEL_SIDE = 8192
STEP = 32
"""A window's edges are at multiples of this many texels, so that an orbit seldom needs a new texture."""
BORDER = 8
"""Texels around the receivers, for the filter and the bias."""
SLACK = 48
"""More of them, in a map that is to serve a moving eye for some frames."""
LONGEST_SHADOW = 2048
DEEPEST_VIEW = 1200
"""How far into a world that is drawn whole there are shadows, in perspective. More would blur the near ones."""
HEADROOM = 64
"""How far beyond the blocks an entity may be, and still cast a shadow."""
DEPTH_STEP = 16
PAST_THE_FOG = 1.25
"""The fog ends in a cylinder, whose rim is farther from the eye than its wall."""
RAYS = 9
BULGE = 1.04
"""What a sphere may stick out between the rays that stand for it."""


@dataclass(frozen=True)
class Cascade:
    """One shadow map."""

    camera: Camera
    size: tuple[int, int]
    room: tuple[int, int]
    """What is set aside for it in a texture."""
    texel: float
    """In blocks."""
    radius: float
    """It serves what is nearer to the eye than this, and beyond the cascade before it."""


class Need(NamedTuple):
    """What a cascade must cover, and how finely."""

    span: Span
    texel: float
    radius: float


class Scenery(NamedTuple):
    """What there is to shade."""

    receivers: Points
    """The middles of the sections and the entities that may be in view."""
    corners: Points
    """Those of the box around all blocks."""
    distance: int | None


def light_camera(direction: Points) -> Camera:
    """One that looks along the rays of a light in this direction."""
    x, y, z = direction.tolist()
    return Camera((0, 0, 0), math.degrees(math.atan2(x, -z)), math.degrees(math.asin(y)))


def fit(
    eye: Camera,
    rows: int,
    light: Camera,
    scenery: Scenery,
    max_texture_size: int,
    earlier: Sequence[Cascade] | None = None,
) -> list[Cascade]:
    """From near to far. `rows` is the height of the whole picture, in finished pixels.

    A window gives its `earlier` cascades. Those that still serve are kept, and new ones have some slack.
    """
    top = float((scenery.corners @ light.axes[2]).max()) + HEADROOM
    if eye.ortho_height is not None:
        texel = min(max(FINEST_TEXEL, _rounded(PIXELS_A_TEXEL * eye.ortho_height / rows)), COARSEST_TEXEL)
        span = _in_prism(eye, light, scenery.receivers)
        side = min(MOST_PARALLEL_SIDE, max_texture_size)
        return [_cascade(light, Need(span, texel, math.inf), top, side, BORDER)] if span else []
    side = min(max(TEXELS_A_ROW * rows, LEAST_SIDE), MOST_SIDE, max_texture_size // MOST_CASCADES)
    cascades, border = [], BORDER if earlier is None else BORDER + SLACK
    for need in _shells(eye, light, scenery, side - 2 * (STEP + BORDER + SLACK)):
        kept = next((each for each in earlier or () if _serves(each, light, need)), None)
        # Each has the same room whichever way the eye turns, so that the texture stays.
        cascades.append(kept or replace(_cascade(light, need, top, side, border), room=(side, side)))
    return cascades


def _rounded(length: float) -> float:
    """To a quarter of an octave, so that rounding cannot give two tiles different lattices."""
    return float(2 ** (round(4 * math.log2(length)) / 4))


def _shells(eye: Camera, light: Camera, scenery: Scenery, texels: int) -> Iterator[Need]:
    """Each shell around the eye that has receivers."""
    if scenery.distance is None:
        nearest = np.clip(eye.position, scenery.corners.min(axis=0), scenery.corners.max(axis=0))
        to_corners = np.linalg.norm(scenery.corners - eye.position, axis=1)
        farthest = _rounded(
            1.1 * min(float(to_corners.max()), math.dist(nearest, eye.position) + DEEPEST_VIEW)
        )
    else:
        farthest = 16 * scenery.distance * PAST_THE_FOG
    spread = math.tan(math.radians(eye.fov / 2))
    half_angle = math.atan(spread * math.hypot(1, eye.aspect))
    chord = math.hypot(math.sin(half_angle), math.cos(half_angle) - 1 / RADIUS_RATIO)
    width = BULGE * max(2 * math.sin(half_angle), chord, 1)
    whole = math.dist(scenery.corners.min(axis=0), scenery.corners.max(axis=0)) + 2 * REACH

    radii = [float(farthest)]
    while len(radii) < MOST_CASCADES and min(width * radii[0], whole) / texels > FINEST_TEXEL * 1.25:
        radii.insert(0, radii[0] / RADIUS_RATIO)
    rays = _rays(eye, spread) @ light.axes.T
    origin = light.axes @ eye.position
    distances = np.linalg.norm(np.subtract(scenery.receivers, eye.position), axis=1)
    for inner, outer in zip([0.0, *radii], radii, strict=False):
        near = np.abs(distances - (inner + outer) / 2) < (outer - inner) / 2 + REACH * math.sqrt(3)
        if near.any():
            shell = origin + np.concatenate([rays * (inner / BULGE), rays * (outer * BULGE)])
            low, high = _around(scenery.receivers[near], light)
            low, high = np.maximum(low, shell.min(axis=0)), np.minimum(high, shell.max(axis=0))
            if (low < high).all():
                yield Need((low, high), max(FINEST_TEXEL, min(width * outer, whole) / texels), outer)


def _rays(eye: Camera, spread: float) -> Points:
    """Unit vectors through a grid of points on the tile, at even angles."""
    left, bottom, right, top = eye.tile
    across, up = (
        np.tan(np.linspace(math.atan(low * scale), math.atan(high * scale), RAYS))
        for low, high, scale in ((left, right, spread * eye.aspect), (bottom, top, spread))
    )
    rays = np.stack(np.broadcast_arrays(across[:, None], up, -1.0), axis=2).reshape(-1, 3) @ eye.axes
    return np.asarray(rays / np.linalg.norm(rays, axis=1, keepdims=True))


def _around(middles: Points, light: Camera) -> Span:
    seen, reach = middles @ light.axes.T, REACH * np.abs(light.axes).sum(axis=1)
    return seen.min(axis=0) - reach, seen.max(axis=0) + reach


def _in_prism(eye: Camera, light: Camera, middles: Points) -> Span | None:
    """Around those parts of the receivers that lie in a parallel camera's tile."""
    half = np.multiply((eye.aspect, 1), (eye.ortho_height or 0) / 2)
    seen, reach = np.subtract(middles, eye.position) @ eye.axes.T, REACH * np.abs(eye.axes).sum(axis=1)
    low = np.maximum(seen - reach, (*half * eye.tile[:2], -np.inf))
    high = np.minimum(seen + reach, (*half * eye.tile[2:], np.inf))
    inside = (low < high).all(axis=1)
    if not inside.any():
        return None
    turn = eye.axes @ light.axes.T
    centres = (low + high)[inside] / 2 @ turn + light.axes @ eye.position
    reaches = (high - low)[inside] / 2 @ np.abs(turn)
    least, most = _around(middles[inside], light)
    return np.maximum(least, (centres - reaches).min(axis=0)), np.minimum(
        most, (centres + reaches).max(axis=0)
    )


def _serves(cascade: Cascade, light: Camera, need: Need) -> bool:
    camera = cascade.camera
    if (camera.yaw, camera.pitch, cascade.texel, cascade.radius) != (light.yaw, light.pitch, *need[1:]):
        return False
    offsets = np.subtract(need.span, light.axes @ camera.position)
    is_within = np.abs(offsets[:, :2]) / need.texel + BORDER <= np.divide(cascade.size, 2)
    return bool(is_within.all() and -camera.far < offsets[0, 2] and offsets[1, 2] <= 0)


def _cascade(light: Camera, need: Need, top: float, side: int, border: int) -> Cascade:
    """The window around a span. Only where that would be more than `side` across are its texels made larger."""
    (low, high), texel, radius = need
    first = np.floor((low[:2] / texel - border) / STEP) * STEP
    size = np.ceil((high[:2] / texel + border) / STEP) * STEP - first
    if size.max() > side:
        return _cascade(light, need._replace(texel=texel * 2**0.25), top, side, border)
    far = DEPTH_STEP * math.floor((low[2] - border * texel) / DEPTH_STEP - 1)
    near = DEPTH_STEP * math.ceil(min(max(top, high[2]), high[2] + LONGEST_SHADOW) / DEPTH_STEP)
    x, y, z = (np.append((first + size / 2) * texel, near) @ light.axes).tolist()
    width, height = map(int, size)
    camera = replace(
        light, position=(x, y, z), aspect=width / height, ortho_height=height * texel, near=0, far=near - far
    )
    return Cascade(camera, (width, height), (width, height), texel, radius)
