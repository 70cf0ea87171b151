"""Redstone parts, rails and pistons."""

from __future__ import annotations

from game.assets.resources import Json
from game.builtin.pack.blocks.boxes import box, crop, cross, post, sheet, tilted, tinted, walls
from game.builtin.pack.blocks.cubes import arrowed
from game.builtin.pack.blocks.design import YAW, BlockDesign, mounted, show, turned
from game.builtin.pack.blocks.materials import cut_from
from game.builtin.pack.blocks.templates import torch

_RAIL_POSES = {
    "north_south": ("", "rail_flat", 0),
    "east_west": ("", "rail_flat", 90),
    "ascending_north": ("_raised_ne", "template_rail_raised_ne", 0),
    "ascending_east": ("_raised_ne", "template_rail_raised_ne", 90),
    "ascending_south": ("_raised_sw", "template_rail_raised_sw", 0),
    "ascending_west": ("_raised_sw", "template_rail_raised_sw", 90),
    "south_east": ("_corner", "rail_curved", 0),
    "south_west": ("_corner", "rail_curved", 90),
    "north_west": ("_corner", "rail_curved", 180),
    "north_east": ("_corner", "rail_curved", 270),
}


def _rail(block: BlockDesign) -> None:
    def pick(state: dict[str, str]) -> Json:
        suffix, template, yaw = _RAIL_POSES[state["shape"]]
        on = "_on" * (state.get("powered") == "true")
        texture = "rail_corner" if suffix == "_corner" else block.name + on
        return show(block.like(on + suffix, template, rail=texture), y=yaw)

    block.variants_over([name for name in ("powered", "shape") if name in block.properties], pick)


def _wire(block: BlockDesign) -> None:
    joined = "side|up"
    bends = [{one: joined, other: joined} for one in ("north", "south") for other in ("east", "west")]
    dot = block.shape("_dot", sheet(post(16, 0.3, 0.3), tinted("redstone_dust_dot")))
    block.part(dot, OR=[dict.fromkeys(YAW, "none"), *bends])
    arm = block.shape(
        "_side", sheet((0, 0.2, 0, 16, 0.2, 8), tinted(crop("redstone_dust_line0", 0, 0, 16, 8)))
    )
    climb = block.shape("_up", sheet((0, 0, 0.2, 16, 16, 0.2), tinted("redstone_dust_line0")))
    for side in YAW:
        block.part(turned(arm, side), **{side: joined})
        block.part(turned(climb, side), **{side: "up"})


def _button(block: BlockDesign) -> None:
    texture = cut_from(block.name, "_button").side
    block.like("_inventory", "button_inventory", texture=texture)

    def pick(face: str, facing: str, powered: bool) -> Json:
        pose = "_pressed" * powered
        return mounted(block.like(pose, f"button{pose}", texture=texture), face, facing)

    block.variants(pick)


def _pressure_plate(block: BlockDesign) -> None:
    texture = cut_from(block.name, "_pressure_plate").side
    up, down = (
        block.like("", "pressure_plate_up", texture=texture),
        block.like("_down", "pressure_plate_down", texture=texture),
    )
    if "power" in block.properties:
        block.variants(lambda power: down if power else up)
    else:
        block.variants(lambda powered: down if powered else up)


def _lever(block: BlockDesign) -> None:
    def pick(face: str, facing: str, powered: bool) -> Json:
        handle = tilted(torch("lever", 8, 1, 8), "x", -40 if powered else 40, (8, 1, 8))
        # The game's names for these two models are the wrong way round.
        model = block.shape(
            "" if powered else "_on", box((5, 0, 4, 11, 3, 12), "cobblestone"), handle, particle="lever"
        )
        return mounted(model, face, facing)

    block.variants(pick)


def _small_torch(lit: bool, x: float, z: float, height: float = 5) -> Json:
    return torch("redstone_torch" if lit else "redstone_torch_off", x, 2, z, height)


def _diode_base(block: BlockDesign, powered: bool) -> Json:
    return box(post(16, 0, 2), "smooth_stone", up=block.name + "_on" * powered)


def _repeater(block: BlockDesign) -> None:
    def pick(delay: int, facing: str, locked: bool, powered: bool) -> Json:
        z = 5 + 2 * delay
        slider = box((2, 2, z - 1, 14, 4, z + 1), "bedrock") if locked else _small_torch(powered, 8, z)
        suffix = f"_{delay}tick" + "_on" * powered + "_locked" * locked
        return turned(
            block.shape(suffix, _diode_base(block, powered), _small_torch(powered, 8, 3), slider),
            facing,
            "south",
        )

    block.variants(pick)


def _comparator(block: BlockDesign) -> None:
    def pick(facing: str, mode: str, powered: bool) -> Json:
        subtracts = mode == "subtract"
        torches = (
            _small_torch(powered, 5, 12),
            _small_torch(powered, 11, 12),
            _small_torch(subtracts, 8, 3, 3),
        )
        model = block.shape("_on" * powered + "_subtract" * subtracts, _diode_base(block, powered), *torches)
        return turned(model, facing, "south")

    block.variants(pick)


def _piston_section(near: int, far: int, front: str, back: str) -> Json:
    """The part of a piston that faces north between two depths."""
    up, down, west, east = (crop("piston_side", 0, near, 16, far, turn) for turn in (0, 180, 270, 90))
    return box((0, 0, near, 16, 16, far), north=front, south=back, up=up, down=down, west=west, east=east)


def _piston(block: BlockDesign) -> None:
    face = "piston_top_sticky" if block.name == "sticky_piston" else "piston_top"
    closed = block.shape("", _piston_section(0, 16, face, "piston_bottom"))
    base = block.shape("_base", _piston_section(4, 16, "piston_inner", "piston_bottom"))
    block.variants(lambda extended, facing: turned(base if extended else closed, facing))


def _piston_head(block: BlockDesign) -> None:
    def pick(facing: str, short: bool, type: str) -> Json:
        sticky = "_sticky" * (type == "sticky")
        rod = box((6, 6, 4, 10, 10, 16 if short else 20), crop("piston_side", 0, 0, 16, 4))
        return turned(
            block.shape(
                "_short" * short + sticky, _piston_section(0, 4, f"piston_top{sticky}", "piston_top"), rod
            ),
            facing,
        )

    block.variants(pick)


def _observer(block: BlockDesign) -> None:
    def pick(facing: str, powered: bool) -> Json:
        on = "_on" * powered
        return turned(
            block.shape(on, arrowed("observer_front", "observer_side", f"observer_back{on}", "observer_top")),
            facing,
        )

    block.variants(pick)


def _hopper(block: BlockDesign) -> None:
    iron = "hopper_outside"
    funnel = [box(post(16, 10, 11), iron, up="hopper_inside"), box(post(8, 4, 10), iron)]
    funnel += [box(wall, iron) for wall in walls(16, 2, 11, 16)]
    down = block.shape("", *funnel, box(post(4, 0, 4), iron))
    sideways = block.shape("_side", *funnel, box((6, 4, 0, 10, 8, 4), iron))
    block.variants(lambda facing: down if facing == "down" else turned(sideways, facing))


def _daylight_detector(block: BlockDesign) -> None:
    def pick(inverted: bool) -> str:
        kind = "_inverted" * inverted
        return block.shape(
            kind, box(post(16, 0, 6), "daylight_detector_side", up=f"daylight_detector{kind}_top")
        )

    block.variants(pick)


def _tripwire(block: BlockDesign) -> None:
    """A string without neighbours lies from north to south."""
    half = block.shape("_half", sheet((7.75, 1.5, 0, 8.25, 1.5, 8), crop("tripwire", 0, 4, 16, 6)))
    for side in YAW:
        alone = [dict.fromkeys(YAW, "false")] * (side in ("north", "south"))
        block.part(turned(half, side), OR=[{side: "true"}, *alone])


def _tripwire_hook(block: BlockDesign) -> None:
    def pick(attached: bool, facing: str) -> Json:
        arm = (
            box((7.25, 5, 10, 8.75, 6.5, 14), "oak_planks"),
            box((6.5, 5.25, 7, 9.5, 6.25, 10), "iron_block"),
        )
        lifted = (tilted(piece, "x", -10 if attached else 40, (8, 6, 14)) for piece in arm)
        return turned(
            block.shape("_attached" * attached, box((6, 1, 14, 10, 9, 16), "oak_planks"), *lifted), facing
        )

    block.variants(pick)


def _sculk_sensor(block: BlockDesign) -> None:
    base = [box(post(16, 0, 8), "sculk_sensor_side", up="sculk_sensor_top")]
    if block.name.startswith("calibrated"):
        base += cross("amethyst_cluster", 12, 8, 20)

    def pick(sculk_sensor_phase: str) -> str:
        phase = "_inactive" if sculk_sensor_phase == "inactive" else "_active"
        return block.shape(
            phase, *base, *cross(crop(f"sculk_sensor_tendril{phase}", 0, 8, 16, 16), 21, 8, 16)
        )

    block.variants(pick)


def _sculk_shrieker(block: BlockDesign) -> None:
    base = box(post(16, 0, 8), "sculk_shrieker_side", "sculk", up="sculk_shrieker_inner_top")
    jaws = (sheet(bounds, crop("sculk_shrieker_side", 1, 1, 15, 8)) for bounds in walls(14, 0, 8, 15))
    block.always(block.shape("", base, *jaws))


FAMILIES = (
    (_rail, "rail *_rail"),
    (_wire, "redstone_wire"),
    (_button, "*_button"),
    (_pressure_plate, "*_pressure_plate"),
    (_lever, "lever"),
    (_repeater, "repeater"),
    (_comparator, "comparator"),
    (_piston, "piston sticky_piston"),
    (_piston_head, "piston_head"),
    (_observer, "observer"),
    (_hopper, "hopper"),
    (_daylight_detector, "daylight_detector"),
    (_tripwire, "tripwire"),
    (_tripwire_hook, "tripwire_hook"),
    (_sculk_sensor, "*sculk_sensor"),
    (_sculk_shrieker, "sculk_shrieker"),
)
