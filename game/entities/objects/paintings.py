"""Paintings."""

import re

from game.assets.shapes.paintings import PAINTING_SIZES, painting_shapes
from game.assets.variants import Painting, parse_painting
from game.entities.assets import EntityAssets
from game.entities.collector import Hitbox, SubmitNodeCollector
from game.entities.drawable import PlacedModel
from game.entities.fields import Fields
from game.entities.objects.props import PropState
from game.entities.render_state import EntityRenderer
from game.entities.variants import variant
from game.rendertypes import sheets
from game.world.entity import Entity
from pearl.toolkit import PoseStack

_HALF_DEPTH = 1 / 32
_WORD_START = re.compile("(?<=[a-z])(?=[A-Z])")


class PaintingRenderer(EntityRenderer[PropState]):
    """A picture whose middle is at the entity. At whole coordinates, it hangs in that block instead."""

    def extract(self, entity: Entity, resources: EntityAssets) -> PropState:
        data = Fields(entity.data)
        texture, width, height = _variant(data.get("variant", "Motive"), resources)
        stack, is_in_block = PoseStack(), all(axis % 1 == 0 for axis in entity.position)
        if is_in_block:
            stack.translate(0.5, 0.5, 0.5)
        stack.rotate_y(-_yaw(data, entity))
        if is_in_block:  # A side of even length reaches farther up, or to the viewer's right.
            stack.translate((1 - width % 2) / 2, (1 - height % 2) / 2, _HALF_DEPTH - 0.5)
        stack.scale(1, -1, -1)
        pose, corner = stack.last(), (width / 2, height / 2, _HALF_DEPTH)
        picture, boards = painting_shapes(width, height)
        return PropState(
            width=0.0,
            height=0.0,
            reach=max(width, height) + 1,
            box=Hitbox.around(pose, corner, (-corner[0], -corner[1], -corner[2])),
            drawables=[
                PlacedModel.of(resources, picture, texture, sheets.PAINTING, pose),
                PlacedModel.of(resources, boards, "painting/back", sheets.PAINTING, pose),
            ],
        )

    def submit(self, state: PropState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        state.submit(pose_stack, collector)


def _variant(stored: Fields, resources: EntityAssets) -> Painting:
    """A data pack's, one that is spelt out, or one of the game's: before 1.13, named in CamelCase."""
    if defined := variant(stored, "painting_variant", parse_painting, resources):
        return defined
    name = _WORD_START.sub("_", stored.text().removeprefix("minecraft:")).lower()
    if name not in PAINTING_SIZES:
        if name:
            resources.warn(f"No data pack defines the painting {stored.text()!r}. Another is drawn.")
        name = "kebab"  # The game's own choice.
    return Painting(f"painting/{name}", *PAINTING_SIZES[name])


def _yaw(data: Fields, entity: Entity) -> float:
    """Quarter turns from south are stored. The oldest files have `Dir`, with north and south swapped."""
    if quarters := data.get("facing", "Facing", "Direction"):
        return 90 * (quarters.integer() % 4)
    if quarters := data.get("Dir"):
        return 90 * ((2 - quarters.integer()) % 4)
    return 90 * round(Fields(entity.rotation[0]).number() / 90)
