"""A level's entities and block entities, on whichever path a frame asks for."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from game.camera import Camera
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.profiling.profiler import Profiler
from game.world.entity import BlockEntity, Entity
from game.world.world import World

if TYPE_CHECKING:
    from game.entities.entity_path import EntityPath, StandIn

BOSS_RANGE = 160
"""In blocks: as far as the game tells a player of a wither, and shows its bar."""


class LevelEntities:
    """Loads none of the entities' code until a frame has something for it to draw."""

    def __init__(self, resources: LoadedPacks, world: World) -> None:
        self._resources = resources
        self._world = world
        self._paths: dict[str, EntityPath] = {}
        self._current: EntityPath | None = None
        self._listed: object = None
        self._in_range: list[Entity] = []
        self._withers: list[Entity] = []

    @property
    def without_model(self) -> Mapping[str, int]:
        """How many of the last frame's entities have no renderer, by id."""
        return self._current.dispatcher.without_model if self._current else {}

    def take_missing(self) -> tuple[set[str], set[str]]:
        """The items and the characters that stand-ins have been drawn for since the last call."""
        items: set[str] = set()
        glyphs: set[str] = set()
        for path in self._paths.values():
            for taken, noted in (
                (items, path.dispatcher.resources.missing_items),
                (glyphs, path.resources.missing_glyphs),
            ):
                taken |= noted
                noted.clear()
        return items, glyphs

    def has_wither_near(self, frame: Frame) -> bool:
        """Whether one is near enough to darken the sky, in view or not."""
        if frame.no_entities or not self._of_the_world(frame):
            return False
        return any(math.dist(each.position, frame.camera.position) < BOSS_RANGE for each in self._withers)

    def prepare(
        self,
        frame: Frame,
        block_entities: Sequence[BlockEntity],
        profiler: Profiler,
        stand_in: "StandIn | None" = None,
        camera: Camera | None = None,
    ) -> "EntityPath | None":
        """The path, ready to draw the frame, or None if there is nothing for it.

        With a `camera`, those in range of the frame's own are drawn as that one sees them.
        """
        self._current = None
        entities = self.in_range(frame)
        marks = frame.hovered or frame.breaking or frame.chunk_borders or frame.particles
        if not (entities or block_entities or marks):
            return None

        from game.entities.entity_path import FeatureFrame

        if frame.features not in self._paths:
            self._paths[frame.features] = self._new_path(frame.features)
        path = self._current = self._paths[frame.features]
        features = FeatureFrame(
            self._world,
            camera or frame.camera,
            frame.animation_ticks,
            entities,
            block_entities,
            frame.particles,
            hovered=frame.hovered,
            breaking=frame.breaking,
            hitboxes=frame.hitboxes,
            line_scale=frame.line_scale,
            chunk_borders=frame.chunk_borders,
            order_independent=frame.order_independent,
            shadows=stand_in is None,  # The sun's take the place of the round ones.
            stand_in=stand_in,
        )
        path.prepare(features, profiler)
        return path

    def _new_path(self, name: str) -> "EntityPath":
        from game.entities.dispatcher import EntityRenderDispatcher

        resources = self._resources
        dispatcher = EntityRenderDispatcher(resources.bakery, resources.font, resources.renderers)
        if name == "submit":
            from game.features.path import SubmitPath

            return SubmitPath(resources.features, dispatcher)
        from game.buffersource.path import BufferSourcePath

        return BufferSourcePath(resources.features, dispatcher)

    def in_range(self, frame: Frame) -> list[Entity]:
        """Those that a frame may show."""
        entities = [] if frame.no_entities else self._of_the_world(frame)
        return [*entities, frame.avatar] if frame.avatar else entities

    def _of_the_world(self, frame: Frame) -> list[Entity]:
        x, _, z = frame.camera.block_position
        centre, reach = (x >> 4, z >> 4), frame.distance
        listed = self._world.entity_revision, reach, reach and centre
        if listed != self._listed:
            self._listed = listed
            self._in_range = [
                entity
                for entity in self._world.entities()
                if reach is None or math.dist(entity.chunk, centre) <= reach
            ]
            self._withers = [entity for entity in self._in_range if entity.id == "minecraft:wither"]
        return self._in_range
