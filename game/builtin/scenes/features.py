"""A yard with something for each of the fourteen submit methods."""

from typing import Any

from game.builtin.scenes.props import GROUND, fill_box, meadow, place_with_data
from game.builtin.scenes.scene import Scene
from game.world.entity import Entity
from game.world.world import Viewpoint, World

_POST = (-3, GROUND, 2)
_BROKEN = (-4, GROUND, -2)
_ENCHANTED = {"minecraft:enchantment_glint_override": True}
_SIGN = ("Pearl", "14 kinds of", "submit node,", "in 12 steps")


def build() -> Scene:
    """Hitboxes are one of the kinds, so they are on."""
    world = meadow(radius=64)
    fill_box(world, (-7, GROUND, -3), (7, GROUND + 4, -3), "stone_bricks")
    _mobs(world)
    _objects(world)
    _block_entities(world)
    world.viewpoint = Viewpoint((0.5, GROUND + 3.2, 5.6), 180.0, 17.0)
    return Scene(world, distance=4, hitboxes=True, hovered=_BROKEN, breaking={_BROKEN: 6})


def _add(world: World, id: str, x: float, up: float, z: float, yaw: float = 0.0, **data: Any) -> None:
    world.add_entity(Entity(id, (x, GROUND + up, z), (yaw, 0.0), data))


def _mobs(world: World) -> None:
    """Models, with shadows, a name tag, a flame and a leash."""
    armed = {
        "mainhand": {"id": "diamond_sword", "components": _ENCHANTED},
        "head": {"id": "golden_helmet"},
        "chest": {"id": "iron_chestplate", "components": _ENCHANTED},
    }
    _add(world, "player", 0.5, 0, 1.4, -35, CustomName="Pearl", equipment=armed)
    _add(world, "zombie", -1.2, 0, 0.3, -45, Fire=100)
    _add(world, "skeleton", 2.2, 0, 0.3, -25)
    _add(world, "creeper", 3.9, 0, -0.8, 10, powered=True)
    _add(world, "spider", 4.0, 0, 1.5, 20, Glowing=True)
    _add(world, "pig", -4.9, 0, 0.1, -20, leash=list(_POST))
    world.set_block(*_POST, "oak_fence")


def _objects(world: World) -> None:
    """Items, the three kinds of block, and particles."""
    _add(world, "item", -1.0, 0, 2.6, Item={"id": "golden_apple"})
    _add(world, "item", 2.0, 0, 2.6, Item={"id": "crafting_table", "count": 20})
    _add(world, "item_frame", -1.5, 3.5, -1.97, Item={"id": "iron_pickaxe"}, Facing=3)
    _add(world, "falling_block", -5.5, 3.2, -1.2, BlockState={"Name": "sand"})
    _add(world, "tnt", 4.6, 3.0, -1.2)
    _add(world, "pearl:particles", -3.5, 3.2, -1.0, Particle="flame", Count=40)
    world.set_block(*_BROKEN, "oak_planks")


def _block_entities(world: World) -> None:
    """Text, model parts, and a beam of custom geometry."""
    lines = {"messages": list(_SIGN), "color": "white", "has_glowing_text": True}
    place_with_data(world, (0, GROUND + 3, -2), "spruce_wall_sign[facing=south]", front_text=lines)
    stripes = [{"pattern": "stripe_center", "color": "white"}, {"pattern": "border", "color": "yellow"}]
    place_with_data(world, (2, GROUND + 3, -2), "blue_wall_banner[facing=south]", patterns=stripes)
    world.set_block(-4, GROUND + 1, -2, "skeleton_skull[rotation=8]")
    world.set_block(-5, GROUND, -2, "chest[facing=south]")
    world.set_block(-5, GROUND + 1, -2, "bell[facing=south]")
    fill_box(world, (6, GROUND - 1, -2), (8, GROUND - 1, 0), "iron_block")
    world.set_block(7, GROUND, -1, "beacon")
