"""A world with what it takes to show it well."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.world.box import BlockPos
from game.world.world import World


@dataclass(frozen=True)
class Scene:
    """A world is seen from its `viewpoint` at its `time`, or framed from outside where it has no viewpoint."""

    world: World
    distance: int | None = None
    """The render distance in chunks that suits it. None draws all of it, which an endless world cannot."""
    hitboxes: bool = False
    """Whether it shows hitboxes without being asked to."""
    hovered: BlockPos | None = None
    """The block that a still picture outlines."""
    breaking: Mapping[BlockPos, int] = field(default_factory=dict)
    """How far each block is broken, from 0 to 9."""
