"""Shields and tridents as items. Each lies about the origin, where an item's `display` expects it."""

from game.assets.shapes import gear
from game.entities.assets import EntityAssets
from game.entities.drawable import Drawable, PlacedModel
from game.entities.fields import Fields
from game.entities.variants import heraldry
from game.rendertypes import sheets
from game.rendertypes.render_types import ENTITY_GLINT_DIRECT, entity_solid
from pearl.toolkit import Pose

_UPRIGHT = Pose.from_matrix(((1, 0, 0, 0), (0, -1, 0, 0), (0, 0, -1, 0), (0, 0, 0, 1)))


def shield(components: Fields, resources: EntityAssets, *, foil: bool) -> list[Drawable]:
    """Bare, or with a banner's colour and patterns."""
    base = components.get("base_color")
    patterns = components.get("banner_patterns")
    is_painted = bool(base or patterns.elements())
    skin = "entity/shield/shield_base" if is_painted else "entity/shield/shield_base_nopattern"
    board = PlacedModel.of(resources, gear.SHIELD, skin, sheets.SOLID_BLOCK, _UPRIGHT)
    layers = heraldry(base.dye("white"), patterns, "entity/shield", resources) if is_painted else ()
    painted = [
        board._replace(render_type=sheets.SHIELD, sprite=pattern, color=color, order=order)
        for order, (pattern, color) in enumerate(layers, start=1)
    ]
    return [board, *painted, *_glint(board, len(painted) + 1) * foil]


def trident(resources: EntityAssets, *, foil: bool) -> list[Drawable]:
    """One that is held. In a frame or on the ground it is a sprite."""
    shape = resources.shapes.get("trident")
    pole = PlacedModel.of(resources, shape, "entity/trident/trident", entity_solid, _UPRIGHT)
    return [pole, *_glint(pole, 1) * foil]


def _glint(placed: PlacedModel, order: int) -> list[PlacedModel]:
    return [placed._replace(render_type=ENTITY_GLINT_DIRECT, sprite=None, order=order)]
