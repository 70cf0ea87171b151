"""Where a picture is taken from."""

import dataclasses
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pearl.toolkit import orthographic, perspective

Point = tuple[float, float, float]

ISOMETRIC_PITCH = 30.0
"""As the game shows blocks. At the true 35.26 degrees, corners line up and shapes are hard to read."""
FRAME_MARGIN = 1.04


def frame_slack(margin: float | None) -> float:
    """How many times as wide as its subject a picture is, if `margin` of it is empty on each side."""
    return FRAME_MARGIN if margin is None else 1 / (1 - 2 * margin)


@dataclass(frozen=True)
class Camera:
    """An eye and its lens, with angles in degrees as on the game's debug screen.

    Yaw 0 looks south (+z) and 90 west; pitch 90 looks straight down. Matrices take row vectors that are
    relative to `position`, so that float32 is enough however far out the camera stands.
    """

    position: Point
    yaw: float = 0.0
    pitch: float = 0.0
    aspect: float = 1.0
    """Width over height of the whole picture."""
    fov: float = 70.0
    """The vertical field of view of a perspective camera."""
    ortho_height: float | None = None
    """How many blocks the picture spans from top to bottom. None makes the camera a perspective one."""
    near: float = 0.05
    far: float = 1024.0
    tile: tuple[float, float, float, float] = (-1.0, -1.0, 1.0, 1.0)
    """The part of the whole picture to draw: left, bottom, right and top, from -1 to 1."""

    @property
    def is_orthographic(self) -> bool:
        """Whether all rays run along `forward`."""
        return self.ortho_height is not None

    @cached_property
    def axes(self) -> NDArray[np.float64]:
        """The world directions of the picture's right, its up, and backwards out of it, as rows."""
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        sin_yaw, cos_yaw, sin_pitch, cos_pitch = (
            math.sin(yaw),
            math.cos(yaw),
            math.sin(pitch),
            math.cos(pitch),
        )
        return np.array(
            [
                (-cos_yaw, 0.0, -sin_yaw),
                (-sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch),
                (sin_yaw * cos_pitch, sin_pitch, -cos_yaw * cos_pitch),
            ]
        )

    @property
    def forward(self) -> NDArray[np.float64]:
        """The unit vector along which the camera looks."""
        return -self.axes[2, :]

    @property
    def block_position(self) -> tuple[int, int, int]:
        """The block that the camera stands in."""
        x, y, z = self.position
        return math.floor(x), math.floor(y), math.floor(z)

    @cached_property
    def view_rotation(self) -> NDArray[np.float32]:
        """From camera-relative world space to view space: the shaders' ModelViewMat."""
        matrix = np.identity(4, np.float32)
        matrix[:3, :3] = self.axes.T
        return matrix

    @cached_property
    def projection(self) -> NDArray[np.float32]:
        """From view space to clip space, with reversed depth: the shaders' ProjMat."""
        if self.ortho_height is None:
            lens = perspective(self.fov, self.aspect, self.near, self.far)
        else:
            up = self.ortho_height / 2
            lens = orthographic(-up * self.aspect, up * self.aspect, -up, up, self.near, self.far)
        left, bottom, right, top = self.tile
        crop = np.diag([2 / (right - left), 2 / (top - bottom), 1.0, 1.0])
        crop[3, :2] = (left + right) / (left - right), (bottom + top) / (bottom - top)
        return np.asarray(lens @ crop, np.float32)

    @cached_property
    def frustum_planes(self) -> NDArray[np.float64]:
        """Six rows (a, b, c, d). A camera-relative point is in view where ax + by + cz + d >= 0 for all."""
        x, y, z, w = (self.view_rotation.astype(np.float64) @ self.projection).T
        planes = np.array([w + x, w - x, w + y, w - y, z, w - z])
        return np.asarray(planes / np.linalg.norm(planes[:, :3], axis=1, keepdims=True), np.float64)

    def framing(self, points: NDArray[np.floating], margin: float | None = None) -> Self:
        """A camera with these angles and this kind of lens that stands outside the points and shows them all.

        `margin` is the least share of the picture that stays empty on each side.
        """
        slack = frame_slack(margin)
        seen = points @ self.axes.T
        low, high = seen.min(axis=0), seen.max(axis=0)
        centre = (low + high) / 2
        half_width, half_height, half_depth = ((high - low) / 2).tolist()
        if self.is_orthographic:
            distance = half_depth + 16
            height, far = 2 * slack * max(half_height, half_width / self.aspect), 2 * distance
        else:
            # The ball around the points leaves room enough, unless more is asked for.
            filled = min(self.aspect, 1) / (1 if margin is None else slack)
            half_angle = math.atan(math.tan(math.radians(self.fov / 2)) * filled)
            distance = np.linalg.norm(seen - centre, axis=1).max() / math.sin(half_angle)
            height, far = None, 2 * distance + self.far
        x, y, z = (centre @ self.axes - self.forward * distance).tolist()
        return dataclasses.replace(self, position=(x, y, z), ortho_height=height, far=far)
