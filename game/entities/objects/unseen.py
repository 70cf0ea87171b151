"""Entities that the game does not draw."""

from game.entities.assets import EntityAssets
from game.entities.collector import SubmitNodeCollector
from game.entities.fields import Fields
from game.entities.render_state import EntityRenderer, EntityRenderState
from game.world.entity import Entity
from pearl.toolkit import PoseStack

_LARGEST = 256


class UnseenRenderer(EntityRenderer[EntityRenderState]):
    """A marker, or an interaction: that has a hitbox, `side` blocks each way unless its data says otherwise."""

    names_placed = False

    def __init__(self, side: float = 0) -> None:
        self._side = side

    def extract(self, entity: Entity, resources: EntityAssets) -> EntityRenderState:
        sides = (Fields(entity.data).get(name).number(self._side) for name in ("width", "height"))
        width, height = (min(abs(side), _LARGEST) for side in sides)
        return EntityRenderState(width=width, height=height)

    def submit(self, state: EntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        pass
