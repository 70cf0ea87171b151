"""One of every block, in the game's order, on a grid."""

import math

from game.builtin.scenes.props import fill_box
from game.builtin.scenes.scene import Scene
from game.environment.daylight import NOON
from game.world.block_state import AIR_NAMES, BlockState
from game.world.blocks import Block, all_blocks
from game.world.world import World

_FLOOR = 64
_SPACING = 2
_SHOWN = {"waterlogged": "false", "lit": "true", "facing": "south"}
"""Values that show a block better than its default does."""


def build() -> Scene:
    """It has no viewpoint, so it is framed whole."""
    blocks = [block for block in all_blocks().values() if block.name not in AIR_NAMES]
    side = math.isqrt(len(blocks) - 1) + 1
    world = World(min_y=_FLOOR, height=16)
    rows = -(-len(blocks) // side)
    far_corner = _SPACING * side - 1, _FLOOR, _SPACING * rows - 1
    fill_box(world, (-1, _FLOOR, -1), far_corner, "light_gray_concrete")
    for index, block in enumerate(blocks):
        row, column = divmod(index, side)
        for up, state in enumerate(_exhibit(block), start=1):
            world.set_block(_SPACING * column, _FLOOR + up, _SPACING * row, state)
    world.time = NOON
    return Scene(world)


def _exhibit(block: Block) -> list[BlockState]:
    """The block, fully grown, and above it its upper half if it has one."""
    values = {key: value for key, value in _SHOWN.items() if value in block.properties.get(key, ())}
    if "age" in block.properties:
        values["age"] = block.properties["age"][-1]
    if "north" in block.properties and block.name.endswith(("vine", "lichen", "sculk_vein", "resin_clump")):
        values["north"] = "true"  # They are nothing without a face to cling to.
    state = block.default_state.with_properties(**values)
    return [state, state.with_properties(half="upper")] if state.get("half") == "lower" else [state]
