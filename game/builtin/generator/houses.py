"""Timber-framed houses. The floor is at y = 0, the middle at x = z = 0, and the door faces south."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from game.builtin.generator.blueprint import Blueprint, Material

STOREY = 4
RUBBLE = ("cobblestone", "cobblestone", "stone_bricks", "andesite", "mossy_cobblestone")

_POTS = ("potted_red_tulip", "potted_dandelion", "potted_cornflower", "potted_allium")


class HouseStyle(NamedTuple):
    """The materials of a house. `roof` and `trim` are what comes before `_stairs` and `_slab`."""

    plaster: Material
    timber: str
    roof: str
    trim: str
    joinery: str


STYLES = (
    HouseStyle("calcite", "dark_oak_log", "brick", "dark_oak", "spruce"),
    HouseStyle("smooth_sandstone", "spruce_log", "deepslate_tile", "spruce", "spruce"),
    HouseStyle("calcite", "stripped_dark_oak_log", "mangrove", "dark_oak", "oak"),
    HouseStyle("birch_planks", "spruce_log", "granite", "spruce", "spruce"),
    HouseStyle("calcite", "spruce_log", "oxidized_cut_copper", "spruce", "dark_oak"),
)


def cottage(style: HouseStyle, chance: Random) -> Blueprint:
    """One storey, with its gable to the street."""
    house = wing(style, 3, 4, storeys=1, chance=chance)
    house.add(doorway(style), (0, 0, 4))
    house.add(_chimney(STOREY + 5), (chance.choice((-2, 2)), 0, -2))
    return house


def town_house(style: HouseStyle, chance: Random) -> Blueprint:
    """Two storeys, the lower of stone."""
    house = wing(style, 3, 4, storeys=2, chance=chance)
    house.add(doorway(style), (0, 0, 4))
    house.add(_chimney(2 * STOREY + 5), (chance.choice((-2, 2)), 0, -1))
    return house


def farmhouse(style: HouseStyle, chance: Random, storeys: int = 1) -> Blueprint:
    """A long range with a cross gable in front."""
    house, side = Blueprint(), chance.choice((-3, 3))
    house.add(wing(style, 3, 6, storeys, chance), (0, 0, -1), turns=1)
    front = wing(style, 3, 3, storeys, chance)
    front.blocks = {
        at: state for at, state in front.blocks.items() if at[2] > 0 or _clears_range(at, storeys)
    }
    house.add(front, (side, 0, 2))
    house.add(doorway(style), (side, 0, 5))
    house.add(_chimney(storeys * STOREY + 6), (-side - side // 3, 0, -2))
    return house


def inn(style: HouseStyle, chance: Random) -> Blueprint:
    """A farmhouse of two storeys."""
    return farmhouse(style, chance, storeys=2)


def wing(style: HouseStyle, half_width: int, half_length: int, storeys: int, chance: Random) -> Blueprint:
    """Four walls under a roof whose ridge runs north to south."""
    part = Blueprint()
    part.fill((-half_width, -2, -half_length), (half_width, 0, half_length), RUBBLE)
    for storey in range(storeys):
        floor = storey * STOREY
        part.fill(
            (1 - half_width, floor, 1 - half_length), (half_width - 1, floor, half_length - 1), "oak_planks"
        )
        part.set(0, floor + 1, 0, "lantern")
        plaster = RUBBLE if storey < storeys - 1 else style.plaster
        for turns, (half, out) in enumerate([(half_width, half_length), (half_length, half_width)] * 2):
            part.add(_wall(style, plaster, half, out, chance), (0, floor, 0), turns)
    part.add(gabled_roof(style, half_width, half_length), (0, storeys * STOREY, 0))
    return part


def gabled_roof(style: HouseStyle, half_width: int, half_length: int) -> Blueprint:
    """From its eaves at y = 0, overhanging the walls by a block all round."""
    half, edge = Blueprint(), half_length + 1
    for y, x in enumerate(range(half_width + 1, 0, -1)):
        half.fill((x, y, -half_length), (x, y, half_length), f"{style.roof}_stairs[facing=west]")
        for z in -edge, edge:
            half.set(x, y, z, f"{style.trim}_stairs[facing=west]")
            half.set(x - 1, y, z, f"{style.trim}_stairs[facing=east,half=top]")
        if y:
            half.fill((1 - x, y, half_length), (x - 1, y, half_length), style.plaster)
    half.stack(0, 1, half_length, "glass_pane", "glass_pane")
    half.fill((0, half_width + 1, -edge), (0, half_width + 1, edge), f"{style.trim}_slab")
    roof = Blueprint()
    roof.add(half)
    roof.add(half, turns=2)
    for z, facing in (-edge, "north"), (edge, "south"):
        roof.stack(0, half_width, z, f"{style.trim}_planks", f"{style.trim}_stairs[facing={facing}]")
    roof.set(0, 1, 0, "lantern")
    return roof


def doorway(style: HouseStyle) -> Blueprint:
    """A door in a wall at z = 0, under a little canopy."""
    door = Blueprint()
    leaf = f"{style.joinery}_door[facing=north,half="
    door.stack(0, 1, 0, f"{leaf}lower]", f"{leaf}upper]", f"{style.trim}_planks")
    door.stack(0, 0, 1, "stone_bricks", "air", "air", f"{style.trim}_slab[type=top]")
    for x in -1, 1:
        door.fill((x, 1, 0), (x, 3, 0), style.timber)
        door.stack(x, 1, 1, "air", "air", f"{style.trim}_slab")
    door.set(1, 2, 1, "lantern[hanging=true]")
    return door


def _wall(style: HouseStyle, plaster: Material, half: int, out: int, chance: Random) -> Blueprint:
    """One storey of the wall at z = `out`: posts, a beam, and a window in each bay."""
    wall = Blueprint()
    wall.fill((-half, 1, out), (half, STOREY - 1, out), plaster)
    wall.fill((-half, STOREY, out), (half, STOREY, out), f"{style.timber}[axis=x]")
    for x in (-half, half, 0) if half > 3 else (-half, half):
        wall.fill((x, 1, out), (x, STOREY, out), style.timber)
    for x in (-(half // 2), half // 2) if half > 3 else (0,):
        wide = half != 4
        wall.fill((x - wide, 2, out), (x + wide, 3 if wide else 2, out), "glass_pane")
        if not wide:
            for side in -1, 1:
                wall.set(x + side, 2, out + 1, f"{style.joinery}_trapdoor[facing=south,open=true]")
        if chance.random() < 0.6:
            wall.fill((x - wide, 1, out + 1), (x + wide, 1, out + 1), "flowering_azalea_leaves")
        else:
            wall.stack(
                x, 1, out + 1, f"{style.joinery}_trapdoor[facing=south,half=top]", chance.choice(_POTS)
            )
    return wall


def _chimney(height: int) -> Blueprint:
    chimney = Blueprint()
    chimney.fill((0, 1, 0), (0, height - 1, 0), RUBBLE)
    chimney.stack(0, height, 0, "cobblestone_wall", "flower_pot")
    return chimney


def _clears_range(at: tuple[int, int, int], storeys: int) -> bool:
    """Whether a block of the cross gable lies above the slope of the long range's roof."""
    _, y, z = at
    return z >= -3 and y > storeys * STOREY + 1 - z - (z == 0)
