"""The options of a map: its own, and those of a picture that apply."""

import math
from collections.abc import Mapping
from typing import Annotated, Literal, TypedDict, cast

from game.camera import ISOMETRIC_PITCH
from game.environment.daylight import NOON, Daylight
from game.errors import InputError
from game.pictures import forms
from game.pictures.framing import ISOMETRIC_YAW, NORTH_UP_YAW
from game.pictures.options import (
    HOW,
    VIEW,
    WHAT,
    Option,
    Options,
    RenderOptions,
    declared,
    parse_options,
    read_options,
)

NOT_FOR_MAPS = frozenset(
    {
        "size",
        "camera",
        "player",
        "fov",
        "isometric",
        "margin",
        "orbit",
        "post",
        "thick_fog",
        "transparent",
        "weather",
    }
)
LEAST_PITCH = 15
"""From lower down, one pixel's ray passes over more chunks than a worker should hold."""
TALLEST_CASTER, LONGEST_SHADOW = 128, 256
"""In blocks. The shadow of what stands higher above the ground, or one that is longer, may end at a tile's edge."""
CHUNK_REACH = 16
"""How far to the side, in blocks, a chunk may change the picture: by its light or its entities.

A tile loads the chunks that come this near to it, and is redrawn when one of them changes.
"""

_USUAL = {"top": (NORTH_UP_YAW, 90.0, 4.0), "isometric": (ISOMETRIC_YAW, ISOMETRIC_PITCH, 8.0)}
"""Each view's yaw, pitch and scale."""


class OwnOptions(TypedDict, total=False):
    """What only a map has."""

    view: Annotated[
        Literal["top", "isometric"],
        Option(VIEW, "From where it is seen; top.", forms.one_of("top", "isometric"), "top"),
    ]
    keep_roof: Annotated[bool, Option(WHAT, "Leave the Nether its roof.")]
    no_relief: Annotated[bool, Option(HOW, "Do not shade the slopes of a top view.")]


class MapOptions(RenderOptions, OwnOptions, total=False):
    """The keywords of `game.map`, which refuses those in NOT_FOR_MAPS."""


def parse_map_options(given: Mapping[str, object]) -> tuple[OwnOptions, Options]:
    """A map's own options and its pictures', checked, and with the view's defaults filled in."""
    for name in NOT_FOR_MAPS.intersection(given):
        raise InputError(f"The option {name} is for pictures, and does not apply to a map.")
    names = declared(OwnOptions)
    own = cast(OwnOptions, read_options(OwnOptions, {name: given.get(name) for name in names}))
    options = parse_options({name: value for name, value in given.items() if name not in names})
    yaw, pitch, scale = _USUAL[own["view"]]
    if options["pitch"] is None:
        options["pitch"] = pitch
    elif own["view"] == "top" and options["pitch"] != pitch:
        raise InputError("A top view looks straight down. To tilt it, choose the view isometric.")
    elif options["pitch"] < LEAST_PITCH:
        raise InputError(f"A map's pitch must be from {LEAST_PITCH} to 90 degrees, not {options['pitch']:g}.")
    options["yaw"] = yaw if options["yaw"] is None else options["yaw"] % 360
    options["scale"] = options["scale"] or scale
    options["isometric"] = True
    return own, options


def shadow_of(options: Options) -> tuple[int, int]:
    """How much farther than CHUNK_REACH a chunk's shadow may fall, along x and z."""
    if not options["sun_shadows"]:
        return 0, 0
    x, y, z = Daylight(
        NOON if options["time"] is None else options["time"], leans=True
    ).light_direction.tolist()
    length = TALLEST_CASTER / max(y, TALLEST_CASTER * math.hypot(x, z) / LONGEST_SHADOW)
    return round(-x * length), round(-z * length)
