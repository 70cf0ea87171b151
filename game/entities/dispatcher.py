"""Finds each entity's renderer, and keeps its render state up to date."""

from collections import Counter
from collections.abc import Sequence

from game.assets.bakery import ModelBakery
from game.assets.font import Font
from game.camera import Camera
from game.entities.assets import EntityAssets
from game.entities.blocks.dispatcher import BlockEntityRenderDispatcher
from game.entities.decorations import extract_entity
from game.entities.leashes import Leashes
from game.entities.passengers import seats_on
from game.entities.registry import EntityRenderers
from game.entities.render_state import EntityRenderState
from game.entities.roster import Roster
from game.entities.snapshots import is_same, snapshot
from game.world.entity import Entity
from game.world.world import World


class EntityRenderDispatcher:
    """Feeds either entity path. It remembers what it has read of the entities that it was last given."""

    def __init__(self, bakery: ModelBakery, font: Font, renderers: EntityRenderers | None = None) -> None:
        self.renderers = renderers or EntityRenderers()
        self.resources = EntityAssets(bakery, font, self.renderers)
        self.without_model: Counter[str] = Counter()
        """How many of the entities last given, in view or not, have no renderer, by id."""
        self.forget()

    def forget(self) -> None:
        """Read every entity and block entity afresh, as is needed when the renderers have changed."""
        self.block_entities = BlockEntityRenderDispatcher(self.resources)
        self._read: list[tuple[Entity, str, object, object]] = []
        self._roster = Roster([], [])
        self._enrol([])

    def extract_entities(
        self, world: World, entities: Sequence[Entity], camera: Camera, time: float, *, shadows: bool = True
    ) -> list[EntityRenderState]:
        """The states of those entities that are in view at `time` ticks, in the order given.

        They are good until the next call, which updates them in place.
        """
        self.resources.world = world
        self.resources.registries = self.resources.bakery.registries(world)
        if not is_same([(each, each.id, each.route, each.data) for each in entities], self._read):
            self._enrol(entities)
        if not self._roster.states:
            return []
        states = self._roster.update(world, camera, time, shadows=shadows)
        self._leashes.update()
        return states

    def _enrol(self, entities: Sequence[Entity]) -> None:
        unchanged = {
            each: data for each, id, _, data in self._read if is_same((each.id, each.data), (id, data))
        }
        known = dict(zip(self._roster.entities, self._roster.states, strict=True))
        seats = seats_on(entities)
        states = {
            each: known.get(each) if each in unchanged else extract_entity(each, self.resources)
            for each in (*entities, *(seat.rider for seat in seats))
        }
        drawn = {entity: state for entity, state in states.items() if state}
        self.without_model = Counter(entity.id for entity in states if entity not in drawn)
        self._roster = Roster(
            list(drawn), list(drawn.values()), [each for each in seats if each.rider in drawn]
        )
        self._leashes = Leashes(self._roster)
        self._read = [
            (each, each.id, each.route, unchanged.get(each) or snapshot(each.data)) for each in entities
        ]
