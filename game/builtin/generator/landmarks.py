"""The rest of what a village has. Each stands on y = 0 around x = z = 0, and faces south."""

from __future__ import annotations

import itertools
import math
from random import Random

from game.builtin.generator.blueprint import Blueprint
from game.builtin.generator.houses import RUBBLE, STYLES, HouseStyle, doorway, gabled_roof

_ASHLAR = ("smooth_sandstone", "smooth_sandstone", "sandstone", "cut_sandstone")
_CHAPEL = HouseStyle(_ASHLAR, "stone_bricks", "brick", "dark_oak", "dark_oak")


def chapel() -> Blueprint:
    """A bell tower with a copper spire, and a nave to its east."""
    nave = Blueprint()
    nave.fill((-3, -2, -6), (3, 0, 6), _ASHLAR)
    nave.ring((-3, 1, -6), (3, 6, 6), _ASHLAR)
    for z, (x, facing) in itertools.product((-4, -1, 2), ((-1, "east"), (1, "west"))):
        nave.stack(3 * x, 2, z, *(f"{dye}_stained_glass_pane" for dye in ("blue", "red", "yellow")))
        nave.stack(4 * x, 0, z - 1, *[_ASHLAR] * 4, f"stone_brick_stairs[facing={facing}]")
    nave.add(gabled_roof(_CHAPEL, 3, 6), (0, 6, 0))
    nave.set(0, 1, 0, "lantern")
    church = Blueprint()
    church.add(nave, (8, 0, -1), turns=1)
    church.fill((-3, -2, -3), (3, 0, 3), _ASHLAR)
    church.add_all_round(_tower_side())
    church.fill((-2, 14, -2), (2, 14, 2), "spruce_planks")
    church.stack(0, 15, 0, "lantern", "air", "bell[attachment=ceiling]", "dark_oak_planks")
    church.stack(0, 26, 0, *["oxidized_cut_copper"] * 3, "stone_brick_wall", "lightning_rod")
    church.add(doorway(_CHAPEL), (0, 0, 3))
    return church


def _tower_side() -> Blueprint:
    side = Blueprint()
    side.fill((-3, 1, 3), (3, 19, 3), _ASHLAR)
    side.fill((3, 1, 3), (3, 19, 3), "stone_bricks")
    side.fill((-3, 1, 3), (3, 2, 3), RUBBLE)
    for y in 6, 13, 19:
        side.fill((-4, y, 4), (4, y, 4), "stone_brick_stairs[facing=north,half=top]")
    side.stack(0, 8, 3, *["light_blue_stained_glass_pane"] * 3)
    side.fill((-1, 15, 3), (1, 17, 3), "air")
    side.fill((-1, 15, 3), (1, 15, 3), "dark_oak_fence")
    for x, facing in (-1, "west"), (1, "east"):
        side.set(x, 18, 3, f"sandstone_stairs[facing={facing},half=top]")
    side.set(0, 18, 3, "air")
    side.fill((-4, 20, 4), (4, 20, 4), "oxidized_cut_copper_slab")
    for out, low, high in (3, 20, 21), (2, 21, 23), (1, 23, 26):
        side.fill((-out, low, out), (out, high - 1, out), "oxidized_cut_copper")
        side.fill((-out, high, out), (out, high, out), "oxidized_cut_copper_stairs[facing=north]")
    return side


def windmill() -> Blueprint:
    """A round tower that tapers, with four sails."""
    mill = Blueprint()
    for x, y, z in itertools.product(range(-4, 5), range(-2, 20), range(-4, 5)):
        if y < 15 and math.hypot(x, z) < 4.2 - 0.1 * max(y, 0):
            mill.set(x, y, z, RUBBLE if y < 4 else "spruce_planks" if y in (4, 10) else "calcite")
        elif y >= 15 and math.hypot(x, z) < 3.7 - 0.75 * (y - 15):
            mill.set(x, y, z, "dark_oak_planks")
    mill.add(doorway(STYLES[0]), (0, 0, 4))
    mill.stack(0, 6, 3, "black_stained_glass", "black_stained_glass")
    hub = 14
    mill.fill((0, hub, 2), (0, hub, 5), "dark_oak_log[axis=z]")
    for (dx, dy), along in itertools.product(((1, 1), (1, -1), (-1, -1), (-1, 1)), range(1, 8)):
        x, y = dx * along, hub + dy * along
        mill.set(x, y, 5, "dark_oak_planks")
        for back in range(1, 1 + (along > 2) + (along > 5)):
            mill.set(x - back * dx, y, 5, "white_wool")
            mill.set(x, y - back * dy, 5, "white_wool")
    return mill


def well() -> Blueprint:
    """Under a roof on four posts."""
    side = Blueprint()
    side.fill((-1, 0, 1), (1, 1, 1), RUBBLE)
    side.fill((-1, 1, 2), (1, 1, 2), "stone_brick_stairs[facing=north]")
    side.stack(1, 2, 1, "cobblestone_wall", "spruce_fence")
    side.fill((-2, 4, 2), (2, 4, 2), "deepslate_tile_slab")
    side.fill((-1, 4, 1), (1, 4, 1), "deepslate_tiles")
    side.set(0, 5, 1, "deepslate_tile_slab")
    plan = Blueprint()
    plan.add_all_round(side)
    plan.stack(0, 0, 0, "water", "water", "air", "lantern[hanging=true]", "spruce_planks", "deepslate_tiles")
    return plan


def stall(dye: str) -> Blueprint:
    """A market stall with a striped awning."""
    plan = Blueprint()
    for x, z in itertools.product((-2, 2), (-1, 1)):
        plan.fill((x, 1, z), (x, 3, z), "oak_fence")
    for x in range(-2, 3):
        color = "white" if x % 2 else dye
        plan.fill((x, 4, -1), (x, 4, 1), f"{color}_carpet")
        plan.set(x, 3, 2, f"{color}_wool")
        plan.set(x, 4, 0, f"{color}_wool")
        plan.set(x, 4, -1, f"{color}_wool")
    for x, wares in zip((-1, 0, 1), ("melon", "barrel[facing=up]", "pumpkin"), strict=True):
        plan.set(x, 1, 1, wares)
    return plan


def lamp_post() -> Blueprint:
    """A lantern on a bracket."""
    post = Blueprint()
    post.stack(0, 1, 0, "cobblestone_wall", "spruce_fence", "spruce_fence", "spruce_fence")
    post.stack(1, 3, 0, "lantern[hanging=true]", "spruce_fence")
    return post


def field(half_width: int, half_depth: int, crops: tuple[str, ...]) -> Blueprint:
    """Strips of crops between ditches, inside a kerb of logs."""
    plan = Blueprint()
    for x in range(1 - half_width, half_width):
        strip, row = divmod(x + half_width, 5)
        near, far = (x, 0, 1 - half_depth), (x, 0, half_depth - 1)
        plan.fill(near, far, "farmland[moisture=7]" if row else "water")
        if row:
            plan.fill((x, 1, near[2]), (x, 1, far[2]), crops[strip % len(crops)])
    plan.ring((-half_width, 0, -half_depth), (half_width, 0, half_depth), "stripped_oak_wood")
    plan.stack(1, 1, 0, "oak_fence", "hay_block", "carved_pumpkin[facing=south]")
    plan.set(0, 2, 0, "oak_fence")
    plan.set(2, 2, 0, "oak_fence")
    return plan


def paddock(half_width: int, half_depth: int) -> Blueprint:
    """A fence with a gate, hay and a trough."""
    plan = Blueprint()
    plan.ring((-half_width, 1, -half_depth), (half_width, 1, half_depth), "oak_fence")
    plan.set(0, 1, -half_depth, "oak_fence_gate[facing=south]")
    for x, z in itertools.product((-half_width, half_width), (-half_depth, half_depth)):
        plan.stack(x, 1, z, "oak_log", "lantern")
    plan.stack(half_width - 1, 1, 1 - half_depth, "hay_block", "hay_block[axis=x]")
    plan.set(half_width - 2, 1, 1 - half_depth, "hay_block[axis=z]")
    plan.set(half_width - 1, 1, 3 - half_depth, "water_cauldron[level=3]")
    return plan


def jetty(length: int) -> Blueprint:
    """Planks on piles, running south, with a landing at the end."""
    plan = Blueprint()
    plan.fill((-1, 0, 0), (1, 0, length), "spruce_slab[type=top]")
    plan.fill((-3, 0, length - 2), (3, 0, length), "spruce_slab[type=top]")
    for x, z in [*itertools.product((-2, 2), range(2, length - 3, 4)), (-3, length), (3, length)]:
        plan.fill((x, -7, z), (x, 0, z), "spruce_log")
        plan.stack(x, 1, z, "spruce_fence", *["lantern"] * (z == length))
    plan.stack(-3, 1, length - 2, "barrel[facing=up]")
    plan.set(3, 1, length - 2, "chest[facing=west]")
    return plan


def sailing_boat(chance: Random) -> Blueprint:
    """Its keel is at y = 0, in the water's top layer."""
    boat = Blueprint()
    boat.fill((-3, 0, 0), (3, 0, 0), "spruce_planks")
    for z, facing in (-1, "south"), (1, "north"):
        boat.fill((-2, 0, z), (2, 0, z), f"dark_oak_stairs[facing={facing},half=top,waterlogged=true]")
        boat.fill((-2, 1, z), (2, 1, z), "dark_oak_slab")
    for x, facing in (-3, "west"), (3, "east"):
        boat.set(x, 1, 0, f"dark_oak_stairs[facing={facing}]")
    boat.set(4, 1, 0, "dark_oak_slab[type=top]")
    boat.fill((1, 1, 0), (1, 8, 0), "spruce_fence")
    stripe = chance.choice(("red", "blue", "orange"))
    for y, length in enumerate((4, 3, 3, 2, 1), start=3):
        boat.fill((0, y, 0), (1 - length, y, 0), f"{stripe if y == 4 else 'white'}_wool")
    return boat
