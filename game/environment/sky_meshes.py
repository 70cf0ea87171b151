"""The shapes in the sky, as they stand at noon around a camera at the origin."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.environment.atmosphere import SKY_RADIUS
from game.rendertypes.pipelines.environment import CELESTIAL, END_SKY, SKY, STARS, SUNRISE_SUNSET
from pearl.api import RenderPipeline
from pearl.toolkit import MeshData

DOME = 100.0
"""How far away the sun, the moon and the stars are drawn."""
STAR_COUNT = 780
STAR_SEED = 10842
END_SKY_TILES = 16
END_SKY_COLOR = (40, 40, 40, 255)

_SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def disc(height: float) -> MeshData:
    """A level fan above or below the camera, wide enough to end in full fog."""
    cos, sin = _circle(8)
    rim = np.column_stack([SKY_RADIUS * cos, np.full_like(cos, height), SKY_RADIUS * sin])
    return _mesh(SKY, Position=np.vstack([(0, height, 0), rim]))


def sunrise_fan() -> MeshData:
    """A glow that is solid on the eastern horizon and clear at its rim, which leans up toward the east."""
    cos, sin = _circle(16)
    rim = np.column_stack([120 * cos, 40 * cos, 120 * sin])
    colors = [(255, 255, 255, 255)] + [(255, 255, 255, 0)] * len(rim)
    return _mesh(SUNRISE_SUNSET, Position=np.vstack([(DOME, 0, 0), rim]), Color=colors)


def celestial_square(facing: int) -> MeshData:
    """A level square from -1 to 1, which a matrix sizes and places. `facing` -1 turns its picture round."""
    corners = np.array(_SQUARE)
    return _mesh(CELESTIAL, Position=np.insert(corners, 1, 0, axis=1), UV0=(facing * corners + 1) / 2)


def stars() -> MeshData:
    """Small squares in random places and at random turns, each facing the camera."""
    random = np.random.default_rng(STAR_SEED)
    toward = _unit(random.normal(size=(STAR_COUNT, 3)))
    right = _unit(np.cross(toward, random.normal(size=(STAR_COUNT, 3))))
    axes = np.stack([right, np.cross(toward, right)], axis=1) * random.uniform(0.15, 0.25, (STAR_COUNT, 1, 1))
    return _mesh(STARS, Position=(DOME * toward[:, np.newaxis] + np.array(_SQUARE) @ axes).reshape(-1, 3))


def end_box() -> MeshData:
    """A box around the camera, tiled with the End's noise."""
    faces = [
        np.roll([(side, *corner) for corner in _SQUARE], axis, axis=1)
        for axis in range(3)
        for side in (-1, 1)
    ]
    uvs = np.tile((np.array(_SQUARE) + 1) / 2 * END_SKY_TILES, (len(faces), 1))
    return _mesh(END_SKY, Position=DOME * np.vstack(faces), UV0=uvs, Color=END_SKY_COLOR)


def _circle(segments: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    angles = np.arange(segments + 1) % segments * (2 * np.pi / segments)
    return np.cos(angles), np.sin(angles)


def _unit(vectors: NDArray[np.floating]) -> NDArray[np.float64]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float64)


def _mesh(pipeline: RenderPipeline, **attributes: ArrayLike) -> MeshData:
    (format,) = pipeline.vertex_bindings
    vertices = np.zeros(np.shape(attributes["Position"])[0], format.dtype)
    for name, values in attributes.items():
        vertices[name] = values
    return MeshData(format, pipeline.topology, vertices)
