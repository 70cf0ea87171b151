"""What renderers draw through: the fourteen submit methods, and the plain records that they take.

`game.buffersource` fills this interface by writing vertices at once, in call order; `game.features` by
storing nodes and drawing them later, grouped. Either way a pose is snapshotted by the call, and everything
else that was passed must be left unchanged until the frame is drawn.

Colours are 0xAARRGGBB. Light and overlay are packed as their two 16-bit vertex attributes lie in memory.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from game.rendertypes.render_type import RenderType
    from game.world.block_state import BlockState
    from pearl.toolkit import Pose, PoseStack, VertexConsumer

Vector = tuple[float, float, float]

WHITE = 0xFFFFFFFF
NAME_TAG_SCALE = 0.025
"""Blocks to a font pixel."""
USUAL_REACH = 2.0
"""How far a block entity draws from the middle of its block. It is enough for a banner and a dragon's head."""


def pack_light(block: int, sky: int) -> int:
    """The UV2 attribute for light levels of 0 to 15."""
    return block << 4 | sky << 20


def pack_overlay(flash: float = 0.0, *, hurt: bool = False) -> int:
    """The UV1 attribute for a white flash of 0 to 1, or for the red of a hurt mob."""
    return int(flash * 15) | (3 if hurt else 10) << 16


FULL_BRIGHT = pack_light(15, 15)
NO_OVERLAY = pack_overlay()


class BulkModel(Protocol):
    """A model, or a part of one, that makes the vertices of many instances at once."""

    @property
    def vertex_count(self) -> int:
        """The vertices of one instance, four to a quad."""

    def write(
        self,
        out: NDArray[np.void],
        states: Sequence[Any],
        poses: NDArray[np.float32],
        lights: NDArray[np.uint32],
        overlays: NDArray[np.uint32],
        colors: NDArray[np.uint32],
        /,
    ) -> None:
        """Fill `out`, in the entity vertex format, with one animated instance for each state."""


class Hitbox(NamedTuple):
    """A wireframe box, relative to the pose."""

    minimum: Vector
    maximum: Vector
    color: int = WHITE

    @classmethod
    def around(cls, pose: Pose, corner: Vector, opposite: Vector) -> Hitbox:
        """A box that `pose` has moved, and turned by right angles."""
        xs, ys, zs = zip(pose.transform_position(*corner), pose.transform_position(*opposite), strict=True)
        return cls((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))


class Hitboxes(NamedTuple):
    """An entity's boxes, and the line two blocks long that shows where it looks."""

    boxes: Sequence[Hitbox]
    eye_height: float
    view: Vector


class ShadowPiece(NamedTuple):
    """The top of one block under an entity: its lowest corner relative to the pose, and its size."""

    x: float
    y: float
    z: float
    alpha: float
    size_x: float = 1.0
    size_z: float = 1.0


class Leash(NamedTuple):
    """A rope between two points, relative to the pose."""

    start: Vector
    end: Vector
    start_light: int = FULL_BRIGHT
    end_light: int = FULL_BRIGHT


class TextMode(Enum):
    """How text meets the depth buffer."""

    NORMAL = auto()
    SEE_THROUGH = auto()
    POLYGON_OFFSET = auto()


class Text(NamedTuple):
    """One line, in font pixels from its top left corner, with y growing downwards. It may be `StyledText`."""

    text: str
    x: float = 0.0
    y: float = 0.0
    color: int = WHITE
    light: int = FULL_BRIGHT
    mode: TextMode = TextMode.NORMAL
    drop_shadow: bool = False
    background: int = 0
    outline: int = 0
    plate: tuple[float, float, float, float] | None = None
    """The left, top, right and bottom of the background, where it is not just around the line."""


class NameTag(NamedTuple):
    """A name that faces the camera, `height` above the pose."""

    text: str
    height: float
    light: int = FULL_BRIGHT
    see_through: bool = True


class MovingBlock(NamedTuple):
    """A block that is lit as terrain is: shaded by direction, each face by the light of the cell it faces."""

    state: BlockState
    light: int
    face_lights: Sequence[int] | None = None
    """In the order of `Direction`. Without it, every face takes `light`."""
    tint: int | None = None
    """The biome's colour, for grass, leaves and the like. Without it, they have their colour as items."""


class ParticleGroup(NamedTuple):
    """Squares that face the camera. Each array has one row for each particle."""

    render_type: RenderType
    sprites: Sequence[str]
    """Texture ids, such as `minecraft:particle/flame`."""
    sprite_indices: NDArray[np.integer[Any]]
    positions: NDArray[np.float32]
    """Relative to the camera."""
    sizes: NDArray[np.float32]
    """Half of each side."""
    colors: NDArray[np.uint32]
    lights: NDArray[np.uint32]


class OrderedSubmitNodeCollector(ABC):
    """The fourteen things that can be drawn. An `outline_color` other than 0 makes the thing glow."""

    __slots__ = ()

    @abstractmethod
    def submit_hitbox(self, pose_stack: PoseStack, hitboxes: Hitboxes) -> None:
        """Wireframe boxes and a view line."""

    @abstractmethod
    def submit_shadow(self, pose_stack: PoseStack, radius: float, pieces: Sequence[ShadowPiece]) -> None:
        """A dark disc around the pose, laid on the tops of the blocks below."""

    @abstractmethod
    def submit_name_tag(self, pose_stack: PoseStack, name_tag: NameTag) -> None:
        """A name. The pose must hold no rotation."""

    @abstractmethod
    def submit_text(self, pose_stack: PoseStack, text: Text) -> None:
        """A line of text in the pose's xy plane, one font pixel to the unit, with z toward the reader."""

    @abstractmethod
    def submit_flame(self, pose_stack: PoseStack, width: float, height: float) -> None:
        """The fire around a burning entity of that size. The pose must hold no rotation."""

    @abstractmethod
    def submit_leash(self, pose_stack: PoseStack, leash: Leash) -> None:
        """A sagging rope of 24 segments."""

    @abstractmethod
    def submit_model(
        self,
        model: BulkModel,
        state: object,
        pose_stack: PoseStack,
        render_type: RenderType,
        light: int,
        overlay: int = NO_OVERLAY,
        color: int = WHITE,
        sprite: str | None = None,
        outline_color: int = 0,
    ) -> None:
        """A model, animated by `state`. `sprite` names its skin where the render type draws from a sheet."""

    @abstractmethod
    def submit_model_part(
        self,
        part: BulkModel,
        pose_stack: PoseStack,
        render_type: RenderType,
        light: int,
        overlay: int = NO_OVERLAY,
        color: int = WHITE,
        sprite: str | None = None,
        outline_color: int = 0,
    ) -> None:
        """A part of a model, at rest: its state is None."""

    @abstractmethod
    def submit_block(
        self,
        pose_stack: PoseStack,
        state: BlockState,
        light: int,
        overlay: int = NO_OVERLAY,
        outline_color: int = 0,
    ) -> None:
        """A block state in the pose's unit cube, lit as an entity is."""

    @abstractmethod
    def submit_moving_block(self, pose_stack: PoseStack, block: MovingBlock) -> None:
        """A block state in the pose's unit cube, lit as terrain is."""

    @abstractmethod
    def submit_block_model(
        self,
        pose_stack: PoseStack,
        render_type: RenderType,
        quads: NDArray[np.void],
        light: int,
        overlay: int = NO_OVERLAY,
        tint: int = WHITE,
        outline_color: int = 0,
    ) -> None:
        """Baked quads, of which those with a tint index take `tint`. Keep the array: it is a cache key."""

    @abstractmethod
    def submit_item(
        self,
        pose_stack: PoseStack,
        render_type: RenderType,
        quads: NDArray[np.void],
        light: int,
        overlay: int = NO_OVERLAY,
        tints: tuple[int, ...] = (),
        foil: bool = False,
        outline_color: int = 0,
    ) -> None:
        """An item's baked quads, tinted by index, with a glint if `foil`. The array is a cache key."""

    @abstractmethod
    def submit_custom_geometry(
        self,
        pose_stack: PoseStack,
        render_type: RenderType,
        write: Callable[[Pose, VertexConsumer], None],
    ) -> None:
        """Whatever `write(pose, consumer)` adds, in the render type's vertex format."""

    @abstractmethod
    def submit_particle_group(self, group: ParticleGroup) -> None:
        """A batch of particles."""


class SubmitNodeCollector(OrderedSubmitNodeCollector):
    """The collector that renderers are handed. Its own methods submit at order 0."""

    __slots__ = ()

    @abstractmethod
    def order(self, order: int) -> OrderedSubmitNodeCollector:
        """The collector of another order. Lower orders are drawn first; the 1.16 path has only call order."""
