"""What an animation reads and writes: the motion of many instances, and the poses of their parts."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError

Floats = NDArray[np.float32]

# The channels of a part's pose: where its pivot is, in pixels; its turn, in radians; and its scale.
X, Y, Z, X_ROT, Y_ROT, Z_ROT, X_SCALE, Y_SCALE, Z_SCALE = range(9)
CHANNELS = ("x", "y", "z", "x_rot", "y_rot", "z_rot", "x_scale", "y_scale", "z_scale")


class Motion(NamedTuple):
    """All that one instance's animation depends on. Angles are in radians."""

    age: float = 0.0
    """Ticks."""
    walk_position: float = 0.0
    """How far through its stride the mob is: about four for each block walked."""
    walk_speed: float = 0.0
    """From 0 when standing to 1 when running."""
    head_yaw: float = 0.0
    """Relative to the body."""
    head_pitch: float = 0.0
    action: float = 0.0
    """From 0 to 1, with a meaning of the model's own: a bow drawn, a lid open, a bat at rest."""


class Motions(NamedTuple):
    """The fields of `Motion`, each as an array with one value an instance."""

    age: Floats
    walk_position: Floats
    walk_speed: Floats
    head_yaw: Floats
    head_pitch: Floats
    action: Floats


STILL = Motion()


class _Channel:
    def __init__(self, row: int) -> None:
        self._row = row

    def __get__(self, pose: "PartPose", owner: type) -> Floats:
        values: Floats = pose.channels[self._row]
        return values

    def __set__(self, pose: "PartPose", value: NDArray[np.floating] | float) -> None:
        pose.channels[self._row] = value


class PartPose:
    """One part's pose in every instance. Each attribute is an array; assign an array or a number to it."""

    __slots__ = ("channels",)

    x, y, z = _Channel(X), _Channel(Y), _Channel(Z)
    x_rot, y_rot, z_rot = _Channel(X_ROT), _Channel(Y_ROT), _Channel(Z_ROT)
    x_scale, y_scale, z_scale = _Channel(X_SCALE), _Channel(Y_SCALE), _Channel(Z_SCALE)

    def __init__(self, channels: Floats) -> None:
        self.channels = channels


class Rig:
    """The poses of a model's parts by name, at rest until an animation moves them."""

    __slots__ = ("channels", "indices")

    def __init__(self, indices: Mapping[str, int], channels: Floats) -> None:
        self.indices = indices
        self.channels = channels
        """Indexed by part, channel and instance."""

    def __getitem__(self, name: str) -> PartPose:
        if name not in self.indices:
            raise InputError(
                f"an animation moves the part {name!r}, but its shape has {', '.join(self.indices)}"
            )
        return PartPose(self.channels[self.indices[name]])


Animation = Callable[[Rig, Motions], None]
"""Moves the parts of every instance at once."""
