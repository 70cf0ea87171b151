"""Chests, beds, shulker boxes, bells and decorated pots."""

from typing import NamedTuple

from game.assets.shapes import furniture
from game.entities.collector import SubmitNodeCollector, pack_light
from game.entities.drawable import BlockEntityRenderState, Drawable, PlacedModel, Site
from game.entities.fields import Fields
from game.rendertypes import sheets
from game.rendertypes.render_types import entity_solid
from game.world.box import BlockPos
from game.world.direction import Direction
from game.world.world import World
from pearl.toolkit import Pose, PoseStack

_BLOCK_LIGHT, _SKY_LIGHT = pack_light(15, 0), pack_light(0, 15)
_SHULKER_TURNS = {"down": (180, 0), "south": (90, 0), "north": (90, 180), "west": (90, 90), "east": (90, -90)}
"""About x, then z."""


def weathering(site: Site) -> str:
    """The ending of a copper block's skin: nothing, `_exposed`, `_weathered` or `_oxidized`."""
    stage = site.block.path.removeprefix("waxed_").partition("_")[0]
    return "" if stage == "copper" else f"_{stage}"


class _ChestHalf(NamedTuple):
    """Takes the brighter light of the two halves, so that no seam shows."""

    placed: PlacedModel
    world: World
    other_half: BlockPos

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        sky, block = self.world.get_light(*self.other_half)
        light = max(state.light & _BLOCK_LIGHT, pack_light(block, 0)) | max(
            state.light & _SKY_LIGHT, pack_light(0, sky)
        )
        self.placed.submit(state._replace(light=light), pose_stack, collector)


def chest(site: Site) -> list[Drawable]:
    """A chest of any kind, or one half of a double chest."""
    name, half = site.block.path, site.block.get("type", "single")
    if "copper" in name:
        skin = f"copper{weathering(site)}"
    else:
        skin = {"trapped_chest": "trapped", "ender_chest": "ender"}.get(name, "normal")
    if half != "single":
        skin += f"_{half}"
    stack = site.turned()
    stack.translate(-0.5, 0, -0.5)
    shape = furniture.CHESTS[half]
    placed = site.place(shape, f"entity/chest/{skin}", sheets.CHEST, stack.last())
    if half == "single" or site.world is None:
        return [placed]
    x, y, z = site.position
    left = Direction.named(site.block.get("facing")).clockwise
    dx, _, dz = (left if half == "left" else left.opposite).offset
    return [_ChestHalf(placed, site.world, (x + dx, y, z + dz))]


def bed(site: Site) -> list[Drawable]:
    """One half of a bed, unless the packs give it a block model, as the newest do."""
    if site.resources.bakery.bake(site.block).parts:
        return []
    stack = site.turned(0.5625)
    stack.rotate_y(180)
    stack.translate(-0.5, 0, -0.5)
    stack.rotate_x(90)
    shape = furniture.BEDS["head" if site.block.get("part") == "head" else "foot"]
    return [site.place(shape, f"entity/bed/{site.block.path.removesuffix('_bed')}", sheets.BED, stack.last())]


def shulker_box(site: Site) -> list[Drawable]:
    """A closed box with its lid toward `facing`."""
    color = site.block.path.removesuffix("shulker_box").rstrip("_")
    about_x, about_z = _SHULKER_TURNS.get(site.block.get("facing"), (0, 0))
    stack = PoseStack()
    stack.translate(0.5, 0.5, 0.5)
    stack.rotate_x(about_x)
    stack.rotate_z(about_z)
    stack.scale(0.9995, -0.9995, -0.9995)  # Just inside its block, clear of its neighbours' faces.
    stack.translate(0, -1, 0)
    skin = f"entity/shulker/shulker_{color}".rstrip("_")
    return [site.place(furniture.SHULKER_BOX, skin, sheets.SHULKER_BOX, stack.last())]


def bell(site: Site) -> list[Drawable]:
    """The bell itself. What it hangs from is the block's model."""
    return [site.place(furniture.BELL, "entity/bell/bell_body", sheets.SOLID_BLOCK, Pose())]


def decorated_pot(site: Site) -> list[Drawable]:
    """A pot, with its sherds' patterns on its sides."""
    stack = site.turned()
    stack.rotate_y(180)
    stack.translate(-0.5, 0, -0.5)
    pose = stack.last()
    sherds = site.data.get("sherds").elements() + [Fields(None)] * len(furniture.POT_SIDES)
    pieces: list[Drawable] = [
        site.place(furniture.POT, "entity/decorated_pot/decorated_pot_base", entity_solid, pose)
    ]
    for side, sherd in zip(furniture.POT_SIDES, sherds, strict=False):
        pattern = site.resources.find_skin(
            f"entity/decorated_pot/{sherd.path().replace('_sherd', '_pattern')}"
        )
        pieces.append(
            site.place(side, pattern or "entity/decorated_pot/decorated_pot_side", entity_solid, pose)
        )
    return pieces
