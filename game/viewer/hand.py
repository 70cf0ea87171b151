"""What the player holds, and breaking and placing blocks with it."""

from dataclasses import dataclass

import numpy as np

from game.camera import Camera
from game.entities.collector import WHITE, ParticleGroup, pack_light
from game.rendertypes.render_types import DESTROY_TYPES, OPAQUE_PARTICLE
from game.viewer.controls import after
from game.viewer.picking import Hit
from game.viewer.slicer import Slicer
from game.world.block_state import AIR, BlockState
from game.world.blocks import with_defaults
from game.world.box import BlockPos
from game.world.direction import Direction

HOTBAR = (
    "stone_bricks",
    "oak_planks",
    "oak_log",
    "oak_stairs",
    "glass",
    "red_stained_glass",
    "glowstone",
    "lantern",
    "chest",
)
TOOL = "minecraft:iron_pickaxe"
SWING_TICKS = 6
BREAK_TICKS = 10
DEBRIS_TICKS = 12
DEBRIS_COUNT = 24
GRAVITY = 0.02
REPLACED = ("air", "cave_air", "void_air", "water", "lava")
BY_YAW = (Direction.SOUTH, Direction.WEST, Direction.NORTH, Direction.EAST)


@dataclass(frozen=True)
class Debris:
    """The crumbs of a broken block."""

    position: BlockPos
    sprite: str
    light: int
    since: float

    def group(self, camera: Camera, ticks: float) -> ParticleGroup:
        """Where they have flown to by now."""
        age = ticks - self.since
        starts = np.random.default_rng(0).uniform(-0.4, 0.4, (DEBRIS_COUNT, 3))
        centre = np.add(self.position, (0.5, 0.5 + age * (0.12 - GRAVITY * age), 0.5)) - camera.position
        return ParticleGroup(
            OPAQUE_PARTICLE,
            [self.sprite],
            sprite_indices=np.zeros(DEBRIS_COUNT, np.intp),
            positions=(centre + starts * (1 + 0.12 * age)).astype(np.float32),
            sizes=np.full(DEBRIS_COUNT, 0.08 * (1 - age / DEBRIS_TICKS), np.float32),
            colors=np.full(DEBRIS_COUNT, WHITE, np.uint32),
            lights=np.full(DEBRIS_COUNT, self.light, np.uint32),
        )


class Hand:
    """Edits change the world in memory only, and never its files."""

    def __init__(self, slicer: Slicer) -> None:
        self.slots = [with_defaults(BlockState.parse(name)) for name in HOTBAR]
        self.selected = 0
        self._slicer = slicer
        self._holds = "block"
        self._cracking: dict[BlockPos, tuple[str, float]] = {}
        self._swung = -float(SWING_TICKS)
        self._debris: list[Debris] = []

    @property
    def held(self) -> BlockState:
        """The block in the selected slot."""
        return self.slots[self.selected]

    @property
    def item(self) -> str | None:
        """The id of what is seen in the hand."""
        return {"block": self.held.name, "tool": TOOL}.get(self._holds)

    def swap(self) -> None:
        """Change from the slot's block to a tool, from that to nothing, and from that to the block."""
        self._holds = after(self._holds, ("block", "tool", "nothing"))

    def select(self, slot: int) -> None:
        """Choose a slot. Past either end it comes round again."""
        self.selected = slot % len(self.slots)
        self._holds = "block"

    def copy(self, hit: Hit) -> None:
        """Put the hovered block in the selected slot."""
        self.slots[self.selected] = hit.state

    def strike(self, hit: Hit, sprite: str, ticks: float) -> None:
        """Start to break the hovered block. It cracks, and `BREAK_TICKS` later leaves crumbs of `sprite`."""
        self._cracking.setdefault(hit.position, (sprite, ticks))
        if not self.swing(ticks):
            self._swung = ticks

    def crack(self, ticks: float) -> dict[BlockPos, int]:
        """Remove the blocks whose time is up, and give how far each of the others is broken."""
        stages = {}
        for position, (sprite, since) in list(self._cracking.items()):
            if ticks - since < BREAK_TICKS:
                stages[position] = int((ticks - since) / BREAK_TICKS * len(DESTROY_TYPES))
                continue
            del self._cracking[position]
            self._slicer.set_block(position, AIR)
            sky, block = self._slicer.world.get_light(*position)
            self._debris.append(Debris(position, sprite, pack_light(block, sky), ticks))
        return stages

    def place(self, hit: Hit, camera: Camera, ticks: float) -> None:
        """Put the held block against the hovered face, if there is room."""
        slicer, position = self._slicer, hit.in_front
        has_room = position != camera.block_position and slicer.world.get_block(*position).path in REPLACED
        if self._holds == "block" and has_room and position[1] in slicer.layers:
            self._swung = ticks
            slicer.set_block(position, _oriented(self.held, hit, camera))

    def swing(self, ticks: float) -> float:
        """How far through a stroke the hand is, from 0 to 1; 0 at rest."""
        progress = (ticks - self._swung) / SWING_TICKS
        return progress if progress < 1 else 0.0

    def particles(self, camera: Camera, ticks: float) -> list[ParticleGroup]:
        """The crumbs that are still in the air."""
        self._debris = [each for each in self._debris if ticks - each.since < DEBRIS_TICKS]
        return [each.group(camera, ticks) for each in self._debris]


def _oriented(state: BlockState, hit: Hit, camera: Camera) -> BlockState:
    """A log lies along the face's normal, stairs climb away from the player, and other fronts face them."""
    if state.get("axis"):
        return state.with_properties(axis="xyz"[int(np.abs(hit.normal).argmax())])
    if state.get("facing"):
        ahead = BY_YAW[round(camera.yaw / 90) % 4]
        return state.with_properties(
            facing=(ahead if state.path.endswith("_stairs") else ahead.opposite).label
        )
    return state
