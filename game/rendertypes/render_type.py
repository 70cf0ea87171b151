"""A RenderType: a pipeline dressed with its texture, its transforms and the rules for batching it."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.rendertypes.pipelines import decal
from pearl.api import PrimitiveTopology, RenderPipeline, VertexFormat

ATLAS_PREFIX = "minecraft:atlas/"
_CONNECTED = (
    PrimitiveTopology.TRIANGLE_STRIP,
    PrimitiveTopology.TRIANGLE_FAN,
    PrimitiveTopology.DEBUG_LINE_STRIP,
)


@dataclass(frozen=True, slots=True)
class TextureBinding:
    """What Sampler0 reads: a pack's texture, or a sheet of sprites if `id` is under `minecraft:atlas/`."""

    id: str
    blur: bool = False
    repeat: bool = False
    other_names: tuple[str, ...] = ()
    """What other versions of the game call it."""

    @property
    def is_sheet(self) -> bool:
        """Whether vertices address it in texels, which keep their meaning when the sheet grows."""
        return self.id.startswith(ATLAS_PREFIX)


@dataclass(frozen=True, slots=True)
class TextureTransform:
    """A scale, then a turn in degrees, then a slide of `speed` textures a tick."""

    scale: float = 1.0
    rotation: float = 0.0
    speed: tuple[float, float] = (0.0, 0.0)

    def matrix(self, ticks: float) -> NDArray[np.float32]:
        """The shaders' TextureMat at that time."""
        angle = math.radians(self.rotation)
        cos, sin = self.scale * math.cos(angle), self.scale * math.sin(angle)
        matrix = np.identity(4, np.float32)
        matrix[:2, :2] = (cos, sin), (-sin, cos)
        matrix[3, :2] = [speed * ticks % 1.0 for speed in self.speed]
        return matrix


class LayeringTransform(Enum):
    """How geometry is kept in front of a surface that it lies on."""

    NONE = auto()
    VIEW_OFFSET_Z = auto()

    def apply(self, model_view: NDArray[np.float32], *, orthographic: bool) -> NDArray[np.float32]:
        """Bring everything a little nearer along its own ray, so that it stays on the same pixels."""
        if self is LayeringTransform.NONE:
            return model_view
        nearer = model_view.copy()
        if orthographic:
            nearer[3, 2] += 1 / 128
        else:
            nearer[:, :3] *= 1 - 1 / 4096
        return nearer


@dataclass(frozen=True, slots=True)
class RenderSetup:
    """All that a render type adds to its pipeline. Its layouts ask for the lightmap and the overlay."""

    pipeline: RenderPipeline
    texture: TextureBinding | None = None
    texture_transform: TextureTransform = TextureTransform()
    layering: LayeringTransform = LayeringTransform.NONE
    affects_outline: bool = False
    sort_on_upload: bool = False


@dataclass(frozen=True)
class RenderType:
    """One kind of batch. Types compare by value, so two that differ only in texture are distinct."""

    name: str
    setup: RenderSetup
    _hash: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_hash", hash((self.name, self.setup)))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        # Both paths compare types for every model, and nearly always one of the first two tests settles it.
        return self is other or (
            isinstance(other, RenderType)
            and self._hash == other._hash
            and (self.name, self.setup) == (other.name, other.setup)
        )

    def __str__(self) -> str:
        return f"{self.name}({self.setup.texture.id if self.setup.texture else ''})"

    @cached_property
    def format(self) -> VertexFormat:
        """The layout of its vertices."""
        return self.setup.pipeline.vertex_bindings[0]

    @property
    def topology(self) -> PrimitiveTopology:
        """How its vertices join."""
        return self.setup.pipeline.topology

    @cached_property
    def sheet(self) -> str | None:
        """The id of the sheet that it draws from, if it does."""
        texture = self.setup.texture
        return texture.id if texture and texture.is_sheet else None

    @cached_property
    def has_blending(self) -> bool:
        """Whether it mixes with what is behind it, and so is drawn after all that does not."""
        return any(target.blend for target in self.setup.pipeline.color_targets)

    @property
    def sort_on_upload(self) -> bool:
        """Whether its quads must be drawn from far to near."""
        return self.setup.sort_on_upload

    @cached_property
    def can_consolidate_consecutive_geometry(self) -> bool:
        """Whether two runs of vertices may share a draw. Two strips or fans would be joined into one."""
        return self.topology not in _CONNECTED

    @cached_property
    def outline(self) -> "RenderType | None":
        """The type that draws the same geometry as a flat silhouette, for things that glow."""
        if not self.setup.affects_outline:
            return None
        pipeline = decal.OUTLINE_CULL if self.setup.pipeline.cull else decal.OUTLINE_NO_CULL
        return RenderType("outline", RenderSetup(pipeline, self.setup.texture))
