"""Items that no model file describes: shields, tridents, and the blocks that a block-entity renderer draws."""

from collections.abc import Sequence
from typing import NamedTuple

from game.entities.assets import EntityAssets
from game.entities.collector import SubmitNodeCollector
from game.entities.drawable import BlockEntityKind, BlockEntityRenderState, Drawable, PlacedModel, Site
from game.entities.fields import Fields
from game.entities.gear import shield, trident
from game.rendertypes import render_types
from game.world.block_state import BlockState
from game.world.facts import facts_of
from game.world.upgrade import upgrade
from pearl.toolkit import Pose, PoseStack

_BLOCK_DATA = {"patterns": "banner_patterns", "profile": "profile", "sherds": "pot_decorations"}
"""The component that holds each field of a block entity."""
_TEXTURE_FOLDERS = {"bed": "bed/", "chest": "chest/", "shulker_box": "shulker/", "head": ""}
_NO_DATA = Fields({})


class _Moved(NamedTuple):
    drawable: Drawable
    pose: Pose

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        pose_stack.mul_pose(self.pose)
        self.drawable.submit(state, pose_stack, collector)


def block_drawables(
    block: BlockState, resources: EntityAssets, data: Fields = _NO_DATA
) -> Sequence[Drawable]:
    """What draws a block that has no quads, such as a chest, away from any world. Nothing for the others."""
    kind: BlockEntityKind | None = resources.renderers.for_block_entity(facts_of(block).block_entity)
    if kind is None or resources.bakery.bake(block).parts:
        return ()
    return kind.render(Site(block, data, resources))


def special_drawables(
    special: Fields, components: Fields, resources: EntityAssets, *, foil: bool
) -> Sequence[Drawable]:
    """What draws a definition's `special` model in the unit cube. Its `type` may also be an item's id."""
    kind = special.get("type").text()
    if kind == "shield":
        return shield(components, resources, foil=foil)
    if kind == "trident":
        return trident(resources, foil=foil)
    block = upgrade(BlockState(Fields(_block_name(kind, special)).identifier("minecraft:air")))
    data = Fields(
        {field: each.value for field, name in _BLOCK_DATA.items() if (each := components.get(name))}
    )
    pose = special.get("pose").text() or components.at("block_state.copper_golem_pose").text("standing")
    properties = {"facing": "south", "rotation": "0", "copper_golem_pose": pose}
    if block.path.endswith(("_head", "_skull")):
        properties = {"rotation": "8"}
    elif block.path == "decorated_pot":  # Its front is on the side that it faces away from.
        properties = {"facing": "north"}
    elif block.path.endswith("shulker_box"):
        properties = {"facing": special.get("orientation").text("up")}

    def drawn(**more: str) -> list[Drawable]:
        pieces = block_drawables(upgrade(BlockState.of(block.name, properties | more)), resources, data)
        return [_retextured(each, kind, special, resources) for each in pieces]

    if not block.path.endswith("_bed"):
        return drawn()
    part = special.get("part").text()
    head, foot = (drawn(part=each) if part in ("", each) else [] for each in ("head", "foot"))
    return [*head, *(_Moved(each, Pose(tz=-1.0)) for each in foot)]


def _block_name(kind: str, special: Fields) -> str:
    match kind:
        case "banner":
            return f"{special.get('color').dye('white')}_banner"
        case "bed":
            return "red_bed"
        case "head":
            mob = special.get("kind").text()
            return f"{mob}_skull" if mob.endswith("skeleton") else f"{mob}_head"
        case "standing_sign" | "hanging_sign":
            return f"{special.get('wood_type').path('oak')}_{kind.removeprefix('standing_')}"
        case "copper_golem_statue":
            stage = next(
                (s for s in ("exposed", "weathered", "oxidized") if s in special.get("texture").text()), ""
            )
            return f"{stage}_{kind}".lstrip("_")
    return kind


def _retextured(piece: Drawable, kind: str, special: Fields, resources: EntityAssets) -> Drawable:
    name = special.get("texture").identifier()
    if not (name and kind in _TEXTURE_FOLDERS and isinstance(piece, PlacedModel)):
        return piece
    skin = resources.skin(name.replace(":", f":entity/{_TEXTURE_FOLDERS[kind]}"))
    if piece.sprite:
        return piece._replace(sprite=skin)
    return piece._replace(render_type=resources.shared(render_types.entity_cutout_no_cull(skin)))
