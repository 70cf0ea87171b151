"""Blocks that a piston was moving when the world was saved."""

from typing import NamedTuple

from game.entities.collector import MovingBlock, SubmitNodeCollector, Vector
from game.entities.drawable import BlockEntityRenderState, Drawable, Site
from game.world.block_state import BlockState
from game.world.direction import Direction
from pearl.toolkit import PoseStack


class _Pushed(NamedTuple):
    block: BlockState
    offset: Vector = (0, 0, 0)

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        pose_stack.translate(*self.offset)
        collector.submit_moving_block(pose_stack, MovingBlock(self.block, state.light))


def moving_piston(site: Site) -> list[Drawable]:
    """The block on its way into this cell. A piston that draws back is its base, and a head on the move."""
    data = site.data
    if not data.get("blockState"):
        return []
    block, is_extending = data.get("blockState").block("minecraft:air"), data.get("extending").flag()
    facing = Direction(data.get("facing").integer() % len(Direction))
    left = 1 - min(max(data.get("progress").number(), 0), 1)
    x, y, z = (step * (-left if is_extending else left) for step in facing.offset)
    if block.path == "piston_head":  # Its rod is short while it would stick out behind the base.
        return [_Pushed(block.with_properties(short=str(left >= 0.5).lower()), (x, y, z))]
    if is_extending or not (data.get("source").flag() and block.path.endswith("piston")):
        return [_Pushed(block, (x, y, z))]
    kind = "sticky" if block.path == "sticky_piston" else "normal"
    head = {"facing": block.get("facing"), "short": str(left <= 0.5).lower(), "type": kind}
    return [
        _Pushed(BlockState.of("piston_head", head), (x, y, z)),
        _Pushed(block.with_properties(extended="true")),
    ]
