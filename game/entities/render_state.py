"""An entity's render state, and the renderer that extracts and submits it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from game.entities.animation import STILL, Floats, Motion
from game.entities.assets import EntityAssets
from game.entities.collector import FULL_BRIGHT, Hitbox, Leash, ShadowPiece, SubmitNodeCollector
from game.entities.fields import Fields
from game.entities.model import Model
from game.world.box import BlockPos
from game.world.entity import Entity
from game.world.world import World
from pearl.toolkit import Pose, PoseStack


class Attachable(Protocol):
    """An item or a block, ready to draw."""

    def submit_placed(
        self, pose_stack: PoseStack, collector: SubmitNodeCollector, light: int, outline_color: int = 0
    ) -> None:
        """Draw it in the pose's unit cube."""


class Attachment(NamedTuple):
    """An item that moves with one part of a model. `matrix` places it in that part's space."""

    model: Model
    part: int
    matrix: Floats
    item: Attachable


@dataclass(slots=True, eq=False, kw_only=True)
class EntityRenderState:
    """What is needed to draw one entity. A renderer extracts it once; the dispatcher updates it each frame."""

    width: float
    height: float
    eye_height: float = 0.0
    box: Hitbox | None = None
    """Its hitbox, where that does not stand on its position."""
    shadow_radius: float = 0.0
    reach: float = 1.0
    """How far past its hitbox it may be seen, in blocks."""
    action: float = 0.0
    """The `action` of its motion."""
    attachments: Sequence[Attachment] = ()
    is_lit: bool = False
    """Whether it has full block light wherever it is, as a blaze has."""

    quad_counts: tuple[int, int] = (0, 0)
    """Those of its items, in full detail and in the next, if it heeds `detail`."""

    # Set by the dispatcher, once.
    renderer: EntityRenderer[Any] = field(init=False)
    name: str = ""
    on_fire: bool = False
    outline_color: int = 0
    leash_holder: Fields | None = None
    knot: EntityRenderState | None = None
    """Around the post that it is tied to. The game makes it when it loads the mob."""

    # Set by the dispatcher, each frame.
    position: Sequence[float] = (0.0, 0.0, 0.0)
    """Relative to the camera."""
    is_near: bool = True
    """Whether it is close enough for its name to show."""
    detail: int = 0
    """Which of `OUTLINE_STEPS` its items take. It is above 0 only when many nearer items are in view."""
    camera_rotation: tuple[float, float] = (180.0, 0.0)
    """The camera's yaw and pitch, for what turns to face it."""
    yaw: float = 0.0
    light: int = FULL_BRIGHT
    motion: Motion = STILL
    attachment_poses: Sequence[Pose] = ()
    shadow_pieces: Sequence[ShadowPiece] = ()
    leash: Leash | None = None


State = TypeVar("State", bound=EntityRenderState)


class EntityRenderer(ABC, Generic[State]):
    """Draws one kind of entity. The dispatcher adds the name tag, flames, leash, shadow and hitbox."""

    names_placed: ClassVar[bool] = True
    """Whether one that has no `Health` shows its name unasked. Command blocks name markers to find them."""

    @abstractmethod
    def extract(self, entity: Entity, resources: EntityAssets) -> State:
        """Work out all that does not change from frame to frame."""

    @abstractmethod
    def submit(self, state: State, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        """Draw it with its feet at the pose's origin. The pose is restored afterwards."""


class Observer(EntityRenderer[State]):
    """A renderer of something whose looks depend on the blocks around it."""

    @abstractmethod
    def observe(self, state: State, world: World, block: BlockPos) -> None:
        """Update the state of an entity that is in view, and in that block. It is called every frame."""
