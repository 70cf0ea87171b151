"""The state that paintings and vehicles share: a few pieces that keep still."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.entities.collector import SubmitNodeCollector
from game.entities.drawable import BlockEntityRenderState, Drawable
from game.entities.render_state import EntityRenderState
from pearl.toolkit import PoseStack


@dataclass(slots=True, eq=False, kw_only=True)
class PropState(EntityRenderState):
    """An entity that is drawn as block entities are."""

    drawables: Sequence[Drawable]

    def submit(self, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        """Draw each piece about the pose's origin."""
        pieces = BlockEntityRenderState(self.drawables, light=self.light, outline_color=self.outline_color)
        pieces.submit(pose_stack, collector)
