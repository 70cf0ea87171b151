"""What a mob carries outside its hands: an enderman's block, a mooshroom's mushrooms, a fox's item."""

from typing import NamedTuple

from game.entities.assets import EntityAssets
from game.entities.collector import SubmitNodeCollector
from game.entities.fields import Fields
from game.entities.items import ItemStack, ItemStackRenderState
from game.entities.model import Model
from game.entities.render_state import Attachment
from game.world.block_state import BlockState
from pearl.toolkit import Pose, PoseStack


class _Block(NamedTuple):
    state: BlockState

    def submit_placed(
        self, pose_stack: PoseStack, collector: SubmitNodeCollector, light: int, outline_color: int = 0
    ) -> None:
        collector.submit_block(pose_stack, self.state, light, outline_color=outline_color)


class Carried(NamedTuple):
    """A block, or the item at a path in the mob's data, with its middle at `pose` in a part's space."""

    part: str
    pose: Pose
    scale: float = 1.0
    item: str = ""
    block: BlockState | None = None

    def attachment(self, data: Fields, model: Model, resources: EntityAssets) -> Attachment | None:
        """None if there is no such item, or no such part in this model."""
        if self.part not in model.indices:
            return None
        place = PoseStack(self.pose)
        place.scale(-self.scale, -self.scale, self.scale)
        if self.block:
            place.translate(-0.5, -0.5, -0.5)
            return Attachment(model, model.indices[self.part], place.last().matrix, _Block(self.block))
        if stack := ItemStack.read(data.at(self.item)):
            item = ItemStackRenderState.resolve(stack, "ground", resources)
            place.mul_pose(item.pose)
            return Attachment(model, model.indices[self.part], place.last().matrix, item)
        return None
