"""The baked quad, and the models that are made of them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Float = TypeVar("Float", np.float32, np.float64)


class Layer(IntEnum):
    """How a quad's texels are drawn: all of them, those at least half opaque, or blended."""

    SOLID = 0
    CUTOUT = 1
    TRANSLUCENT = 2


NO_CULLFACE = -1
NO_TINT = -1

QUAD = np.dtype(
    [
        ("position", np.float32, (4, 3)),  # In blocks; counter-clockwise from outside, top left first.
        ("uv", np.float32, (4, 2)),  # 0..1 within the sprite, v downwards.
        ("sprite", np.int32),  # An id in the SpriteLibrary.
        ("face", np.uint8),  # The Direction nearest to the normal.
        ("cullface", np.int8),  # The Direction whose neighbour can hide it, or NO_CULLFACE.
        ("tint", np.int8),  # The model's tint index, or NO_TINT.
        ("shade", np.bool_),  # Whether directional shade applies.
        ("layer", np.uint8),  # A Layer.
        ("emission", np.uint8),  # The least light it is drawn with, 0..15.
    ],
    align=True,
)
Quads: TypeAlias = NDArray[np.void]


@dataclass(frozen=True, slots=True, eq=False)
class BakedPart:
    """One piece of a block. Each position shows one of the alternatives, picked by weight.

    States that look alike share the same objects, so identity is a good cache key.
    """

    alternatives: tuple[Quads, ...]
    weights: tuple[int, ...]


@dataclass(frozen=True, slots=True, eq=False)
class BakedModel:
    """What a block state looks like. It has no quads for air, fluids and what a block entity draws."""

    parts: tuple[BakedPart, ...]
    ambient_occlusion: bool
    particle: str
    """The name of the sprite that the block's particles show."""
    missing: bool = False
    """Whether the missing model, or a cube of its particle's texture, stands in for all or part of it."""
    missing_textures: frozenset[str] = frozenset()
    """The textures that no pack has, and as `model#variable` those that its models leave unset."""

    def quads(self) -> Quads:
        """The first alternative of every part, for a block that is drawn apart from the terrain."""
        return np.concatenate([np.empty(0, QUAD), *(part.alternatives[0] for part in self.parts)])


def quad_normals(corners: NDArray[Float]) -> NDArray[Float]:
    """From [quad, corner, axis]. Each is twice as long as its quad's area."""
    return np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
