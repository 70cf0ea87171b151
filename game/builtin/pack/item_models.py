"""The parents of item models, which say where the game holds, drops and frames an item."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from game.assets.resources import Json

_CONTEXTS = {"right": "thirdperson_righthand", "left": "thirdperson_lefthand", "own": "firstperson_righthand"}
_STILL = (0, 0, 0)


def _placed(rotation: tuple[float, ...], translation: tuple[float, ...], scale: float) -> Json:
    return {"rotation": rotation, "translation": translation, "scale": [scale] * 3}


def _generated() -> Json:
    display = {
        "ground": _placed((0, 0, 0), (0, 2, 0), 0.5),
        "fixed": _placed((0, 180, 0), (0, 0, 0), 1),
        "head": _placed((0, 180, 0), (0, 13, 7), 1),
        "thirdperson_righthand": _placed((0, 0, 0), (0, 3, 1), 0.55),
        "firstperson_righthand": _placed((0, -90, 25), (1.1, 3.2, 1.1), 0.68),
    }
    return {"parent": "builtin/generated", "display": display}


def _handheld() -> Json:
    display = {
        "thirdperson_righthand": _placed((0, -90, 55), (0, 4, 0.5), 0.85),
        "thirdperson_lefthand": _placed((0, 90, -55), (0, 4, 0.5), 0.85),
    }
    return {"parent": "item/generated", "display": display}


def _bow() -> Json:
    display = {
        "thirdperson_righthand": _placed((-80, 260, -40), (-1, -2, 2.5), 0.9),
        "thirdperson_lefthand": _placed((-80, 80, 40), (-1, -2, 2.5), 0.9),
    }
    return {"parent": "item/generated", "textures": {"layer0": "item/bow"}, "display": display}


def _layered(*sprites: str) -> Json:
    textures = {f"layer{index}": f"item/{sprite}" for index, sprite in enumerate(sprites)}
    return {"parent": "item/generated", "textures": textures}


def _drawn_by_code(**placings: tuple[tuple[float, ...], tuple[float, ...], float]) -> Callable[[], Json]:
    display = {_CONTEXTS.get(name, name): _placed(*placing) for name, placing in placings.items()}
    return lambda: {"parent": "builtin/entity", "display": display}


MODELS = {
    "generated": _generated,
    "handheld": _handheld,
    "bow": _bow,
    **{
        bottle: partial(_layered, "potion_overlay", bottle)
        for bottle in ("potion", "splash_potion", "lingering_potion")
    },
    "tipped_arrow": partial(_layered, "tipped_arrow_head", "tipped_arrow_base"),
    "filled_map": partial(_layered, "filled_map", "filled_map_markings"),
    "firework_star": partial(_layered, "firework_star", "firework_star_overlay"),
    "shield": _drawn_by_code(
        right=((0, 90, 0), (10, 6, -4), 1),
        left=((0, 90, 0), (10, 6, 12), 1),
        own=((0, 180, 5), (-10, 2, -10), 1.25),
        gui=((15, -25, -5), (2, 3, 0), 0.65),
        fixed=((0, 180, 0), (-4.5, 4.5, -5), 0.55),
        ground=(_STILL, (2, 4, 2), 0.25),
    ),
    "trident_in_hand": _drawn_by_code(
        right=((0, 60, 0), (11, 17, -2), 1),
        left=((0, 60, 0), (3, 17, 12), 1),
        own=((0, -90, 25), (-3, 17, 1), 1),
    ),
    "template_bed": _drawn_by_code(
        right=((30, 160, 0), (0, 3, -2), 0.23),
        own=((30, 160, 0), (0, 3, 0), 0.375),
        gui=((30, 160, 0), (2, 3, 0), 0.53),
        fixed=((270, 0, 0), (0, 4, -2), 0.5),
        ground=(_STILL, (0, 1, 2), 0.25),
        head=((0, 180, 0), (0, 10, -8), 1),
    ),
    "template_banner": _drawn_by_code(
        right=((0, 90, 0), (0, 2, 0.5), 0.375),
        own=((0, 90, 0), _STILL, 0.375),
        gui=((30, 20, 0), (0, -3.25, 0), 0.53),
        fixed=((0, 180, 0), _STILL, 0.5),
        ground=(_STILL, (0, 1, 0), 0.25),
        head=((0, 180, 0), (0, 16, 7), 1.5),
    ),
    "template_chest": _drawn_by_code(
        right=((75, 315, 0), (0, 2.5, 0), 0.375),
        own=((0, 315, 0), _STILL, 0.4),
        gui=((30, 45, 0), _STILL, 0.625),
        fixed=((0, 180, 0), _STILL, 0.5),
        ground=(_STILL, (0, 3, 0), 0.25),
        head=((0, 180, 0), _STILL, 1),
    ),
    "template_skull": _drawn_by_code(
        right=((45, 45, 0), (0, 3, 0), 0.5),
        gui=((30, 45, 0), (0, 3, 0), 1),
        fixed=((0, 180, 0), (0, 4, 0), 1),
        ground=(_STILL, (0, 3, 0), 0.5),
    ),
}
