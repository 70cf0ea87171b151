"""Every option of a picture, declared once.

The typed dictionaries here give editors and mypy the keywords of `game.render`. The `Option` beside each type gives
the command line its flag and help, and `parse_options` its check and default.
"""

import difflib
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    Never,
    TypedDict,
    TypeVar,
    cast,
    get_args,
)

from game.errors import InputError
from game.pictures import forms
from game.pictures.forms import FLAG, Form
from game.world.entity import EYE_HEIGHT
from game.world.settings import Weather

if TYPE_CHECKING:
    from game.entities.registry import EntityRenderers

MAX_SIDE = 65_535
MAX_PIXELS = 1 << 29
MAX_SUPERSAMPLE = 8
MAX_DISTANCE = 64
MAX_ORBIT_FRAMES = 3600
MAX_COORDINATE = 2**30

DEVICE, PACKS, VIEW, WHAT, HOW = "Device", "Packs", "View", "What to draw", "How to draw it"
"""The panels of a command's help."""

PackPath = str | PathLike[str]
Text = TypeVar("Text")
"""Stands in the type of an option that a caller may also give as text. It is `Never` once that has been read."""

_POSE = forms.numbers("X,Y,Z,YAW,PITCH", "five numbers", -MAX_COORDINATE, MAX_COORDINATE)
_TELEPORT = re.compile(r"\s*/?(?:execute in (?P<dimension>\S+) run )?tp @s (?P<player>.*)", re.DOTALL)
"""The command that F3+C copies."""
_RIVALS = (("camera", "player"), ("background", "transparent"), ("scale", "fov"))


class Option(NamedTuple):
    """An option, less its name and type. By default a flag is off, and one that `repeats` is empty."""

    panel: str
    help: str
    form: Form = FLAG
    default: object = None
    repeats: bool = False


class _AdapterOptions(TypedDict, total=False):
    no_fallback: Annotated[bool, Option(DEVICE, "Fail if that backend cannot start.")]
    adapter: Annotated[
        str | int | None, Option(DEVICE, "A GPU, by its index or a part of its name.", forms.NAME)
    ]


class _BackendOption(TypedDict, total=False):
    backend: Annotated[
        str,
        Option(DEVICE, "auto, opengl, vulkan or a plugin's name. Also PEARL_BACKEND.", forms.NAME, "auto"),
    ]


class DeviceOptions(_BackendOption, _AdapterOptions, total=False):
    """Which GPU draws."""


class PackOptions(TypedDict, total=False):
    """Which resource packs lie over the built-in one."""

    pack: Annotated[
        PackPath | Iterable[PackPath] | None,
        Option(
            PACKS,
            "A folder, zip or client jar, or 'installed' for the launcher's newest. Repeat it: later ones win.",
            forms.PATHS,
            repeats=True,
        ),
    ]
    pack_shaders: Annotated[bool, Option(PACKS, "Let the packs replace core shaders and post chains.")]


class RendererKeywords(_AdapterOptions, PackOptions, total=False):
    """What a `Renderer` takes after its backend, which may be given by position."""

    renderers: "EntityRenderers | None"


class RendererOptions(_BackendOption, RendererKeywords, total=False):
    """Those that make a `Renderer`, and so hold for all its pictures."""


class SceneOptions(TypedDict, Generic[Text], total=False):
    """What a window and a still picture have in common. None leaves the choice to the source."""

    size: Annotated[
        tuple[int, int] | Text,
        Option(VIEW, "In pixels; 1280x720 by default.", forms.size(MAX_SIDE, MAX_PIXELS), (1280, 720)),
    ]
    camera: Annotated[
        tuple[float, float, float, float, float] | Text | None,
        Option(
            VIEW,
            "The eye. The game's debug screen shows the feet: give those to --player.",
            _POSE,
        ),
    ]
    player: Annotated[
        tuple[float, float, float, float, float] | Text | None,
        Option(VIEW, "The feet, as on the debug screen, or the text that F3+C copies.", _POSE),
    ]
    fov: Annotated[
        float | None, Option(VIEW, "The vertical field of view; 70.", forms.number("DEGREES", 1, 170))
    ]
    yaw: Annotated[
        float | None,
        Option(
            VIEW, "Turn the view: 0 looks south.", forms.number("DEGREES", -1e9, 1e9, "an angle in degrees")
        ),
    ]
    pitch: Annotated[
        float | None, Option(VIEW, "Tilt the view: 90 looks straight down.", forms.number("DEGREES", -90, 90))
    ]
    distance: Annotated[
        int | None, Option(WHAT, "The render distance.", forms.number("CHUNKS", 1, MAX_DISTANCE, whole=True))
    ]
    dimension: Annotated[str | None, Option(WHAT, "Such as the_nether.", forms.ID)]
    time: Annotated[
        float | None,
        Option(
            WHAT,
            "6000 is noon and 18000 midnight.",
            forms.number("TICKS", 0, 2**53, "a number of ticks, 0 or more"),
        ),
    ]
    weather: Annotated[
        Weather | None,
        Option(
            WHAT, "By default the world's own. In the cold, rain is snow.", forms.one_of(*get_args(Weather))
        ),
    ]
    crop: Annotated[
        tuple[int, int, int, int, int, int] | Text | None,
        Option(
            WHAT,
            "Only this box, corners included.",
            forms.numbers(
                "X1,Y1,Z1,X2,Y2,Z2", "six whole numbers", -MAX_COORDINATE, MAX_COORDINATE, whole=True
            ),
        ),
    ]
    hide: Annotated[
        Sequence[str],
        Option(WHAT, "Leave out these blocks and entities, as in 'dirt,*_leaves'.", forms.IDS, repeats=True),
    ]
    only: Annotated[Sequence[str], Option(WHAT, "Leave out all but these.", forms.IDS, repeats=True)]
    no_entities: Annotated[bool, Option(WHAT, "Leave out mobs, item frames and all other entities.")]
    lighting: Annotated[
        Literal["game", "even"] | None,
        Option(
            HOW,
            "In even light nothing is too dark to read. A framed structure has it.",
            forms.one_of("game", "even"),
        ),
    ]
    sun_shadows: Annotated[bool, Option(HOW, "Let the sun or the moon cast shadows.")]
    features: Annotated[
        Literal["submit", "buffer-source"],
        Option(HOW, "The entity path; submit.", forms.one_of("submit", "buffer-source"), "submit"),
    ]
    transparency: Annotated[
        Literal["sorted", "oit"],
        Option(HOW, "How glass and water blend; sorted.", forms.one_of("sorted", "oit"), "sorted"),
    ]
    filtering: Annotated[
        Literal["none", "rgss", "anisotropic"] | None,
        Option(
            HOW,
            "One of the game's ways to filter blocks' textures; the nearest texel.",
            forms.one_of("none", "rgss", "anisotropic"),
        ),
    ]
    post: Annotated[str | None, Option(HOW, "blur, creeper, invert, spider or a pack's chain.", forms.ID)]
    hitboxes: Annotated[bool, Option(HOW, "Show entities' hitboxes.")]
    night_vision: Annotated[bool, Option(HOW, "Light up the dark.")]
    thick_fog: Annotated[bool, Option(HOW, "The fog of a boss fight.")]
    boss_darkening: Annotated[
        bool, Option(HOW, "The gloom of a boss fight. A wither nearby brings it anyway.")
    ]
    no_cull: Annotated[bool, Option(HOW, "Draw hidden sections too.")]


class StillOptions(SceneOptions[Text], total=False):
    """With what only a still picture has."""

    isometric: Annotated[bool, Option(VIEW, "Frame what is in range from outside.")]
    supersample: Annotated[
        int,
        Option(VIEW, "Average N by N samples a pixel.", forms.number("N", 1, MAX_SUPERSAMPLE, whole=True), 1),
    ]
    transparent: Annotated[bool, Option(VIEW, "Leave the background clear.")]
    background: Annotated[
        tuple[float, float, float] | Text | None,
        Option(VIEW, "A plain colour in place of the sky.", forms.COLOR),
    ]
    scale: Annotated[
        float | None,
        Option(
            VIEW,
            "Frame it with this many pixels to a block. Without --size, the size follows.",
            forms.number("PIXELS", 0.01, 4096),
        ),
    ]
    margin: Annotated[
        float | None,
        Option(
            VIEW,
            "How much of a framed picture is empty on each side; about 2.",
            forms.number("PERCENT", 0, 49),
        ),
    ]


class PictureOptions(StillOptions[Text], total=False):
    """All that may differ between two pictures of one `Renderer`."""

    orbit: Annotated[
        int | None, Option(VIEW, "Make a turntable.", forms.number("FRAMES", 1, MAX_ORBIT_FRAMES, whole=True))
    ]


class RenderOptions(RendererOptions, PictureOptions[str], total=False):
    """The keywords of `game.render`."""


Options = PictureOptions[Never]
"""A picture's options once they are checked: every one is there, in its Python form."""


def declared(group: type) -> dict[str, Option]:
    """A group's options by name, less those that only Python can give."""
    hints = group.__annotations__.items()
    return {name: hint.__metadata__[0] for name, hint in hints if hasattr(hint, "__metadata__")}


def read_options(group: type, given: Mapping[str, object]) -> dict[str, Any]:
    """Each of a group's options, checked, or else its default. An `InputError` names one that is wrong."""
    options = declared(group)
    for name in given:
        if name not in options:
            raise InputError(_unknown(name, [*options]))
    return {name: _read(name, option, given.get(name)) for name, option in options.items()}


def parse_options(given: Mapping[str, object]) -> Options:
    """A picture's options, checked alone and together. A `player` becomes the `camera` at its eyes."""
    if copied := _TELEPORT.fullmatch(str(given.get("player"))):
        given = {
            **given,
            "player": copied["player"],
            "dimension": given.get("dimension") or copied["dimension"],
        }
    values = read_options(PictureOptions, given)
    for one, other in _RIVALS:
        if values[one] and values[other]:
            raise InputError(f"Give either {one} or {other}, not both.")
    options = cast(Options, values)
    if options["player"]:
        x, y, z, yaw, pitch = options["player"]
        options["camera"] = x, y + EYE_HEIGHT, z, yaw, pitch
    options["isometric"] |= options["scale"] is not None
    check_orbit(options["size"], options["orbit"])
    return options


def check_orbit(size: tuple[int, int], frames: int | None) -> None:
    """Refuse more frames than memory should be asked to hold."""
    if math.prod(size) * (frames or 1) > MAX_PIXELS:
        raise InputError(
            f"An orbit is at most {MAX_PIXELS:,} pixels in all. Ask for fewer frames, or smaller ones."
        )


def parse_settings(given: Mapping[str, Any]) -> dict[str, Any]:
    """All the options that make a `Renderer`, checked. `pack` becomes a tuple of paths."""
    rest = dict(given)
    return {"renderers": rest.pop("renderers", None)} | read_options(RendererOptions, rest)


def split_options(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """`parse_settings` of the options that make a `Renderer`, and the rest as they were given."""
    settings = {name: value for name, value in options.items() if name in RendererOptions.__annotations__}
    return parse_settings(settings), {name: value for name, value in options.items() if name not in settings}


def _unknown(name: str, known: list[str]) -> str:
    if name in RendererOptions.__annotations__:
        return f"{name} is chosen when the Renderer is made, not for each picture."
    if name in PictureOptions.__annotations__ and "backend" in known:
        return f"{name} is chosen for each picture, not when the Renderer is made."
    nearest = difflib.get_close_matches(name, [*known, *RendererOptions.__annotations__], 1)
    return f"There is no option {name!r}." + "".join(f" Did you mean {near}?" for near in nearest)


def _read(name: str, option: Option, value: object) -> object:
    if value is None:
        return False if option.form is FLAG else () if option.repeats else option.default
    try:
        return option.form.read(value)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"{name.replace('_', '-')} must be {option.form.wanted}, not {value!r:.80}."
        ) from None
